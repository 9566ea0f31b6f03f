/* A perfect hash: it gives each of a fixed set of keys a slot of its own, with few slots to spare.
 *
 * The method is PTHash's (Pibiri and Trani, 2021). Keys fall into small buckets. Largest first,
 * each bucket tries "pilots" 0, 1, 2 and so on, until one sends all its keys to free slots. A
 * lookup reads one pilot, and any other key gets some slot too. */
#ifndef FW_SEARCH_PATTERN_PERFECT_H
#define FW_SEARCH_PATTERN_PERFECT_H

#include "base/context.h"

typedef struct fw_perfect_hash {
    uint64_t multiplier; /* odd */
    uint64_t bucket_count;
    uint64_t slot_count;
    uint16_t *pilots;
} fw_perfect_hash;

static inline uint64_t fw_perfect_scatter(const fw_perfect_hash *hash, uint64_t key) {
    key *= hash->multiplier;
    return (key ^ key >> 32) * UINT64_C(0xBF58476D1CE4E5B9);
}

static inline size_t fw_perfect_bucket(const fw_perfect_hash *hash, uint64_t scattered) {
    return (size_t)((scattered >> 32) * hash->bucket_count >> 32);
}

static inline uint32_t fw_perfect_place(const fw_perfect_hash *hash, uint64_t scattered,
                                        uint64_t pilot) {
    uint64_t mixed = (scattered ^ pilot * UINT64_C(0x517CC1B727220A95)) * hash->multiplier;
    return (uint32_t)((mixed >> 32) * hash->slot_count >> 32);
}

static inline uint32_t fw_perfect_slot(const fw_perfect_hash *hash, uint64_t key) {
    uint64_t scattered = fw_perfect_scatter(hash, key);
    return fw_perfect_place(hash, scattered, hash->pilots[fw_perfect_bucket(hash, scattered)]);
}

/* Replaces keys by their slots. The pilots are read in a short loop, so that cache misses overlap.
 */
static inline void fw_perfect_slots(const fw_perfect_hash *hash, uint64_t *restrict keys,
                                    uint32_t *restrict pilots, size_t count) {
    const fw_perfect_hash own = *hash;
    for (size_t at = 0; at < count; at++) {
        keys[at] = fw_perfect_scatter(&own, keys[at]);
        pilots[at] = own.pilots[fw_perfect_bucket(&own, keys[at])];
    }
    for (size_t at = 0; at < count; at++) {
        keys[at] = fw_perfect_place(&own, keys[at], pilots[at]);
    }
}

/* The slots come in groups, and the last `reserved` of each group are never given out. */
typedef struct fw_slot_groups {
    size_t size;
    size_t reserved;
} fw_slot_groups;

/* The slots that a hash of so many keys has. */
size_t fw_perfect_slot_count(size_t keys, fw_slot_groups groups);

/* Builds the hash of fewer than 2^31 distinct keys. The same keys always give the same hash. */
fw_status fw_perfect_build(fw_pool *pool, const uint64_t *keys, size_t count, fw_slot_groups groups,
                           fw_perfect_hash *hash);

#endif
