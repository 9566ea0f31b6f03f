/* The ways to open a lock. Each finds the same path. */
#ifndef FW_LOCK_METHODS_H
#define FW_LOCK_METHODS_H

#include <inttypes.h>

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

/* Gives the reason when a side has run out of codes. */
static inline fw_status fw_lock_walled_in(fw_result *result, const fw_reach *reach) {
    uint64_t codes = reach->states[reach->last];
    return fw_result_none(result, "dead codes wall in the %s, in a region of %" PRIu64 " code%s",
                          reach->last == FW_FORWARD ? "start" : "target", codes,
                          codes == 1 ? "" : "s");
}

#endif
