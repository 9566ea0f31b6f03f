#include "search/pattern/perfect.h"

#include <string.h>

#include "base/bits.h"
#include "base/hash.h"

enum {
    KEYS_PER_BUCKET = 3,
    KEYS_PER_SPARE_SLOT = 48
};

typedef struct perfect_builder {
    fw_pool work;
    fw_perfect_hash *hash;
    uint32_t *starts;    /* of each bucket in `scattered`, and then the end of the last */
    uint64_t *scattered; /* the keys, by bucket */
    uint64_t *taken;     /* a bit a slot */
} perfect_builder;

size_t fw_perfect_slot_count(size_t keys, fw_slot_groups groups) {
    size_t usable = keys + keys / KEYS_PER_SPARE_SLOT;
    return fw_divide_up(usable, groups.size - groups.reserved) * groups.size;
}

static fw_status fill_buckets(perfect_builder *self, const uint64_t *keys, size_t count) {
    const fw_perfect_hash *hash = self->hash;
    FW_TRY(FW_NEW_ZEROED(&self->work, self->starts, (size_t)hash->bucket_count + 2));
    FW_TRY(FW_NEW(&self->work, self->scattered, count));
    for (size_t at = 0; at < count; at++) {
        self->starts[fw_perfect_bucket(hash, fw_perfect_scatter(hash, keys[at])) + 2]++;
    }
    for (size_t bucket = 0; bucket < hash->bucket_count; bucket++) {
        self->starts[bucket + 2] += self->starts[bucket + 1];
    }
    for (size_t at = 0; at < count; at++) {
        uint64_t scattered = fw_perfect_scatter(hash, keys[at]);
        self->scattered[self->starts[fw_perfect_bucket(hash, scattered) + 1]++] = scattered;
    }
    return FW_OK;
}

/* Takes the slots of all the keys, or of none. */
static bool try_pilot(perfect_builder *self, const uint64_t *keys, size_t count, uint64_t pilot) {
    for (size_t at = 0; at < count; at++) {
        uint32_t slot = fw_perfect_place(self->hash, keys[at], pilot);
        if (fw_bit(self->taken, slot)) {
            while (at-- > 0) {
                fw_bit_clear(self->taken, fw_perfect_place(self->hash, keys[at], pilot));
            }
            return false;
        }
        fw_bit_set(self->taken, slot);
    }
    return true;
}

static bool place_bucket(perfect_builder *self, size_t bucket, size_t size) {
    for (uint64_t pilot = 0; pilot <= UINT16_MAX; pilot++) {
        if (try_pilot(self, self->scattered + self->starts[bucket], size, pilot)) {
            self->hash->pilots[bucket] = (uint16_t)pilot;
            return true;
        }
    }
    return false;
}

static fw_status place_buckets(perfect_builder *self, fw_slot_groups groups, bool *placed) {
    const fw_perfect_hash *hash = self->hash;
    FW_TRY(FW_NEW_ZEROED(&self->work, self->taken, fw_bits_words((size_t)hash->slot_count)));
    for (size_t end = groups.size; end <= hash->slot_count; end += groups.size) {
        for (size_t slot = end - groups.reserved; slot < end; slot++) {
            fw_bit_set(self->taken, slot);
        }
    }
    size_t largest = 0;
    for (size_t bucket = 0; bucket < hash->bucket_count; bucket++) {
        largest = FW_MAX(largest, self->starts[bucket + 1] - self->starts[bucket]);
    }
    *placed = true;
    for (size_t size = largest; size > 0; size--) {
        for (size_t bucket = 0; *placed && bucket < hash->bucket_count; bucket++) {
            if (self->starts[bucket + 1] - self->starts[bucket] == size) {
                FW_TRY(fw_spend(self->work.context, 4 * (uint64_t)FW_PROBE_WORK));
                *placed = place_bucket(self, bucket, size);
            }
        }
    }
    return FW_OK;
}

fw_status fw_perfect_build(fw_pool *pool, const uint64_t *keys, size_t count, fw_slot_groups groups,
                           fw_perfect_hash *hash) {
    hash->bucket_count = fw_divide_up(count, KEYS_PER_BUCKET);
    hash->slot_count = fw_perfect_slot_count(count, groups);
    FW_TRY(FW_NEW_ZEROED(pool, hash->pilots, (size_t)hash->bucket_count));
    uint64_t seed = 0;
    /* A bucket that no pilot suits is rare, and another multiplier makes other buckets. */
    for (bool placed = false; !placed;) {
        perfect_builder self = {.work = fw_pool_make(pool->context), .hash = hash};
        hash->multiplier = fw_random(&seed) | 1;
        fw_status status = fill_buckets(&self, keys, count);
        status = status == FW_OK ? place_buckets(&self, groups, &placed) : status;
        FW_TRY(fw_pool_finish(&self.work, status));
    }
    return FW_OK;
}
