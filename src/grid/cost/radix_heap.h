/* A radix heap of cells (Ahuja, Mehlhorn, Orlin and Tarjan 1990), whose keys have digits of 6 bits.
 *
 * A cell lies at the level of the highest digit in which its key differs from the heap's base, in
 * the bucket of that digit. So buckets are narrow near the base and wide far from it, and keys of
 * any range need no tuning. Keys are not stored: whoever takes a bucket works them out again, and
 * pushes back the cells that are not yet due, which then land at a lower level. */
#ifndef FW_GRID_COST_RADIX_HEAP_H
#define FW_GRID_COST_RADIX_HEAP_H

#include "base/bits.h"
#include "base/context.h"
#include "kernels/relax.h"

enum {
    FW_CHUNK_CELLS = 253
};

/* A bucket is a list of chunks, of which only the first may have room. */
typedef struct fw_cell_chunk {
    struct fw_cell_chunk *next;
    uint32_t count; /* set once its bucket has been taken */
    uint32_t cells[FW_CHUNK_CELLS];
} fw_cell_chunk;

typedef struct fw_radix_bucket {
    uint32_t *tail;
    uint32_t *end; /* of the first chunk; NULL if there is none */
} fw_radix_bucket;

/* A zeroed one with a pool is empty. */
typedef struct fw_radix_heap {
    fw_pool *pool;
    uint64_t base; /* no key is lower; it may be lowered only while the heap is empty */
    uint64_t filled[FW_RADIX_LEVELS]; /* a bit for each bucket that has cells */
    fw_radix_bucket buckets[FW_NO_BUCKET];
    fw_cell_chunk *spare;
    size_t chunks;    /* made so far */
    uint32_t *sorted; /* by fw_radix_sort */
} fw_radix_heap;

fw_status fw_radix_add_chunk(fw_radix_heap *heap, size_t bucket);

static inline double fw_radix_base(const fw_radix_heap *heap) {
    return fw_lane_value(FW_LANE_REAL, &heap->base);
}

/* The kernel find_buckets tells where a cell belongs. */
static inline fw_status fw_radix_push(fw_radix_heap *heap, size_t at, uint32_t cell) {
    fw_radix_bucket *bucket = &heap->buckets[at];
    if (__builtin_expect(bucket->tail == bucket->end, 0)) {
        FW_TRY(fw_radix_add_chunk(heap, at));
    }
    *bucket->tail++ = cell;
    return FW_OK;
}

/* Takes out the lowest bucket, and moves the base up to its start. If that has fewer than `few`
 * cells, it adds those of the next buckets while they stay fewer. NULL if the heap is empty. */
fw_cell_chunk *fw_radix_take(fw_radix_heap *heap, size_t few);

/* Moves the first chunks of a list that was taken into `sorted`, roughly in the order of their
 * cells, which are below `size`. Neighbours then follow each other, and share cache lines. */
fw_status fw_radix_sort(fw_radix_heap *heap, fw_cell_chunk **chunks, size_t size, size_t *count);

/* Gives back the first chunk of a list that was taken, and returns the rest. */
static inline fw_cell_chunk *fw_radix_recycle(fw_radix_heap *heap, fw_cell_chunk *chunk) {
    fw_cell_chunk *rest = chunk->next;
    chunk->next = heap->spare;
    heap->spare = chunk;
    return rest;
}

#endif
