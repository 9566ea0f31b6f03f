#include "grid/cost/radix_heap.h"

enum {
    FIRST_CHUNKS = 16,
    MOST_CHUNKS_AT_ONCE = 1024,
    SORT_BINS = 512,
    MOST_SORTED = 1 << 21 /* enough for the whole front of a large volume */
};

static fw_cell_chunk *first_chunk(const fw_radix_bucket *bucket) {
    return (void *)((char *)(bucket->end - FW_CHUNK_CELLS) - offsetof(fw_cell_chunk, cells));
}

static fw_status make_spares(fw_radix_heap *heap) {
    size_t count = FW_MIN(heap->chunks / 4 + FIRST_CHUNKS, MOST_CHUNKS_AT_ONCE);
    fw_cell_chunk *chunks;
    FW_TRY(FW_NEW(heap->pool, chunks, count));
    for (size_t at = 0; at < count; at++) {
        chunks[at].next = at + 1 < count ? &chunks[at + 1] : NULL;
    }
    heap->spare = chunks;
    heap->chunks += count;
    return FW_OK;
}

fw_status fw_radix_add_chunk(fw_radix_heap *heap, size_t bucket) {
    FW_TRY(heap->spare ? FW_OK : make_spares(heap));
    fw_radix_bucket *own = &heap->buckets[bucket];
    fw_cell_chunk *chunk = heap->spare;
    heap->spare = chunk->next;
    chunk->next = own->end ? first_chunk(own) : NULL;
    chunk->count = FW_CHUNK_CELLS;
    *own = (fw_radix_bucket){chunk->cells, chunk->cells + FW_CHUNK_CELLS};
    fw_bit_set(heap->filled, bucket);
    return FW_OK;
}

static size_t lowest_bucket(const fw_radix_heap *heap, size_t level) {
    while (level < FW_RADIX_LEVELS && heap->filled[level] == 0) {
        level++;
    }
    return level < FW_RADIX_LEVELS ? level * FW_RADIX + fw_lowest_bit(heap->filled[level])
                                   : FW_NO_BUCKET;
}

/* Sets the count of a bucket's first chunk. */
static fw_cell_chunk *counted(const fw_radix_bucket *bucket) {
    fw_cell_chunk *chunk = first_chunk(bucket);
    chunk->count = (uint32_t)(bucket->tail - chunk->cells);
    return chunk;
}

static void empty(fw_radix_heap *heap, size_t bucket) {
    heap->buckets[bucket] = (fw_radix_bucket){0};
    heap->filled[bucket / FW_RADIX] ^= UINT64_C(1) << bucket % FW_RADIX;
}

static void top_up(fw_radix_heap *heap, fw_cell_chunk *taken, size_t level, size_t few) {
    for (size_t bucket; (bucket = lowest_bucket(heap, level)) != FW_NO_BUCKET;) {
        fw_cell_chunk *chunk = counted(&heap->buckets[bucket]);
        if (chunk->next || taken->count + chunk->count >= few) {
            chunk->count = FW_CHUNK_CELLS;
            return;
        }
        for (size_t at = 0; at < chunk->count; at++) {
            taken->cells[taken->count++] = chunk->cells[at];
        }
        (void)fw_radix_recycle(heap, chunk);
        empty(heap, bucket);
        level = bucket / FW_RADIX;
    }
}

fw_cell_chunk *fw_radix_take(fw_radix_heap *heap, size_t few) {
    size_t bucket = lowest_bucket(heap, 0);
    if (bucket == FW_NO_BUCKET) {
        return NULL;
    }
    size_t level = bucket / FW_RADIX;
    size_t shift = level * FW_RADIX_BITS;
    heap->base = (heap->base >> shift) / FW_RADIX * FW_RADIX + bucket % FW_RADIX;
    heap->base <<= shift;
    fw_cell_chunk *taken = counted(&heap->buckets[bucket]);
    empty(heap, bucket);
    if (!taken->next && taken->count < few) {
        top_up(heap, taken, level, few);
    }
    return taken;
}

fw_status fw_radix_sort(fw_radix_heap *heap, fw_cell_chunk **chunks, size_t size, size_t *count) {
    uint32_t starts[SORT_BINS + 1] = {0};
    unsigned shift = 0;
    while (size > (size_t)SORT_BINS << shift) {
        shift++;
    }
    fw_cell_chunk *end = *chunks;
    for (*count = 0; end && *count <= FW_MIN(size / 16, MOST_SORTED); end = end->next) {
        for (size_t at = 0; end->next && at < sizeof *end; at += FW_CACHE_LINE) {
            __builtin_prefetch((const char *)end->next + at);
        }
        for (size_t at = 0, cells = end->count; at < cells; at++) {
            starts[(end->cells[at] >> shift) + 1]++;
        }
        *count += end->count;
    }
    for (size_t bin = 0; bin < SORT_BINS; bin++) {
        starts[bin + 1] += starts[bin];
    }
    FW_TRY(FW_RESERVE(heap->pool, heap->sorted, *count));
    uint32_t *sorted = heap->sorted;
    for (fw_cell_chunk *chunk = *chunks; chunk != end; chunk = fw_radix_recycle(heap, chunk)) {
        for (size_t at = 0, cells = chunk->count; at < cells; at++) {
            sorted[starts[chunk->cells[at] >> shift]++] = chunk->cells[at];
        }
    }
    *chunks = end;
    return FW_OK;
}
