#include "search/space/shard.h"

enum {
    GROUP = 64 /* lookups whose cache misses are overlapped */
};

static inline uint32_t tag_of(const fw_shard *shard, uint64_t hash) {
    return (uint32_t)hash << shard->index_bits;
}

/* The index in a slot whose tag is the hash's; otherwise a number past the capacity. */
static inline size_t index_in(const fw_shard *shard, uint32_t slot, uint64_t hash) {
    return (uint32_t)((slot ^ tag_of(shard, hash)) - 1);
}

static inline uint32_t *slot_after(const fw_shard *shard, uint32_t *slot) {
    return slot + 1 == shard->slots + shard->slot_count ? shard->slots : slot + 1;
}

/* The slot that holds the state, or the empty one where it belongs. */
static inline uint32_t *probe(const fw_shard *shard, const char *state, uint64_t hash) {
    uint32_t *slot = fw_shard_home(shard, hash);
    for (; *slot != 0; slot = slot_after(shard, slot)) {
        size_t index = index_in(shard, *slot, hash);
        if (index < shard->capacity &&
            fw_state_equal(fw_state_at(&shard->list, index), state, shard->list.state_size)) {
            break;
        }
    }
    return slot;
}

size_t fw_shard_find(const fw_shard *shard, const char *state, uint64_t hash) {
    uint32_t slot = shard->slots ? *probe(shard, state, hash) : 0;
    return slot ? index_in(shard, slot, hash) : FW_ABSENT;
}

static inline void insert_group(fw_shard *shard, const char *states, const uint64_t *hashes,
                                size_t count) {
    size_t size = shard->list.state_size;
    for (size_t at = 0; at < count; at++) {
        __builtin_prefetch(fw_shard_home(shard, hashes[at]), 1);
        __builtin_prefetch(states + at * size);
    }
    for (size_t at = 0; at < count; at++) {
        size_t index = index_in(shard, *fw_shard_home(shard, hashes[at]), hashes[at]);
        __builtin_prefetch(fw_state_at(&shard->list, FW_MIN(index, shard->list.count)));
    }
    for (size_t at = 0; at < count; at++) {
        uint32_t *slot = probe(shard, states + at * size, hashes[at]);
        if (*slot == 0) {
            fw_state_copy(fw_state_at(&shard->list, shard->list.count++), states + at * size, size);
            *slot = tag_of(shard, hashes[at]) | (uint32_t)shard->list.count;
        }
    }
}

void fw_shard_insert(fw_shard *shard, const char *states, const uint64_t *hashes, size_t count) {
    fw_shard local = *shard; /* which the copied bytes cannot alias, so it stays in registers */
    for (size_t first = 0; first < count; first += GROUP) {
        insert_group(&local, states + first * local.list.state_size, hashes + first,
                     FW_MIN(count - first, GROUP));
    }
    shard->list.count = local.list.count;
}

static void index_group(const fw_shard *shard, size_t first, size_t count) {
    uint64_t hashes[GROUP];
    for (size_t at = 0; at < count; at++) {
        hashes[at] = fw_state_hash(fw_state_at(&shard->list, first + at), shard->list.state_size);
        __builtin_prefetch(fw_shard_home(shard, hashes[at]), 1);
    }
    for (size_t at = 0; at < count; at++) {
        uint32_t *slot = fw_shard_home(shard, hashes[at]);
        while (*slot != 0) {
            slot = slot_after(shard, slot);
        }
        *slot = tag_of(shard, hashes[at]) | (uint32_t)(first + at + 1);
    }
}

static fw_status move_states(fw_shard *shard) {
    fw_state_list *list = &shard->list;
    char *states = list->states;
    if (shard->planned != shard->capacity) {
        FW_TRY(FW_NEW(list->pool, states, fw_size_mul(shard->planned, list->state_size)));
    }
    list->count -= shard->dead;
    if (list->count > 0) {
        memmove(states, fw_state_at(list, shard->dead), list->count * list->state_size);
    }
    if (states != list->states) {
        fw_free(list->pool, list->states);
    }
    list->states = states;
    shard->newest -= shard->dead;
    shard->fresh -= shard->dead;
    shard->capacity = shard->planned;
    shard->dead = shard->planned = 0;
    return FW_OK;
}

fw_status fw_shard_rebuild(fw_shard *shard) {
    fw_free(shard->list.pool, shard->slots);
    shard->slots = NULL;
    FW_TRY(move_states(shard));
    shard->slot_count = shard->capacity + shard->capacity / 2 + 1;
    shard->index_bits = 64 - (unsigned)__builtin_clzll(shard->capacity);
    FW_TRY(FW_NEW(shard->list.pool, shard->slots, shard->slot_count));
    /* Untouched zero pages would fault twice: when first probed, and again when written. */
    memset(shard->slots, 0, shard->slot_count * sizeof *shard->slots);
    for (size_t first = 0; first < shard->list.count; first += GROUP) {
        index_group(shard, first, FW_MIN(shard->list.count - first, GROUP));
    }
    return FW_OK;
}

void fw_shard_free(fw_shard *shard) {
    fw_free(shard->list.pool, shard->list.states);
    fw_free(shard->list.pool, shard->slots);
    fw_free(shard->list.pool, shard->starts);
}
