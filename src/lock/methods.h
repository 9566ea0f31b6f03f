/* The ways to open a lock. Each finds the same path. */
#ifndef FW_LOCK_METHODS_H
#define FW_LOCK_METHODS_H

#include "lock/wheels.h"
#include "search/layers.h"

/* Neither end is dead. It lives in the search's pool of work. */
typedef struct fw_lock_query {
    const fw_lock *lock;
    const uint8_t *ends[2]; /* by fw_side */
} fw_lock_query;

/* Tries, briefly, for a path on which every move brings a wheel nearer. Such a path meets the lower
 * bound, so it is shortest. */
fw_status fw_lock_descend(fw_result *result, fw_pool *work, const fw_lock_query *query,
                          bool *found);

/* Whole layers as bitsets, and the bytes that they take. */
fw_status fw_lock_by_bitsets(fw_result *result, fw_pool *work, const fw_lock_query *query);
size_t fw_lock_bitset_bytes(const fw_lock *lock);

/* Depth first under the lower bound, for a lock of any size. */
fw_status fw_lock_by_guide(fw_result *result, fw_pool *work, const fw_lock_query *query);

/* Layers in hash sets; fails with LIMIT once a side has `most` codes. It finds only the number of
 * moves, and fw_lock_trace_by_probes then finds the paths. */
fw_status fw_lock_flood(fw_result *result, const fw_lock_query *query, uint64_t most);
fw_status fw_lock_trace_by_probes(fw_result *result, fw_pool *work, const fw_lock_query *query);

/* Sets the result's count, if some path meets the lower bound and at most `most` dead codes lie
 * between the ends. */
fw_status fw_lock_count_by_formula(fw_result *result, const fw_lock_query *query, size_t most);

/* Runs the layer loop from the two ends, and explains a "none". */
fw_status fw_lock_grow(fw_result *result, const fw_lock_query *query, void *self,
                       fw_status (*grow)(void *, fw_side, uint64_t, fw_growth *));

#endif
