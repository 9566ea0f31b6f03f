/* The two queues of a walk: first in, first out; and least key first. */
#ifndef FW_GRID_QUEUE_H
#define FW_GRID_QUEUE_H

#include <string.h>

#include "base/context.h"

/* Its owner reads items[head++] and writes items[tail++], in a type of its own. */
typedef struct fw_queue {
    void *items;
    size_t head;
    size_t tail;
} fw_queue;

/* Makes room for `more` items of `size` bytes. The items may move, and head and tail with them. */
static inline fw_status fw_queue_reserve(fw_pool *pool, fw_queue *queue, size_t more, size_t size) {
    if (queue->items && (queue->tail + more) * size <= fw_block_size(queue->items)) {
        return FW_OK;
    }
    queue->tail -= queue->head;
    if (queue->items) {
        memmove(queue->items, (char *)queue->items + queue->head * size, queue->tail * size);
    }
    queue->head = 0;
    return fw_reserve(pool, &queue->items, queue->items, 2 * queue->tail + more, size);
}

typedef struct fw_heap_entry {
    uint64_t key;
    size_t item;
} fw_heap_entry;

typedef struct fw_heap {
    fw_heap_entry *entries;
    size_t count;
} fw_heap;

static inline void fw_heap_lift(fw_heap *heap, size_t hole, fw_heap_entry entry) {
    for (; hole > 0 && entry.key < heap->entries[(hole - 1) / 2].key; hole = (hole - 1) / 2) {
        heap->entries[hole] = heap->entries[(hole - 1) / 2];
    }
    heap->entries[hole] = entry;
}

static inline fw_status fw_heap_push(fw_pool *pool, fw_heap *heap, fw_heap_entry entry) {
    FW_TRY(FW_RESERVE(pool, heap->entries, heap->count + 1));
    fw_heap_lift(heap, heap->count++, entry);
    return FW_OK;
}

/* The hole sinks to a leaf before it is filled, which spares a branch that is hard to predict. */
static inline fw_heap_entry fw_heap_pop(fw_heap *heap) {
    fw_heap_entry *entries = heap->entries;
    fw_heap_entry least = entries[0];
    size_t last = --heap->count;
    size_t hole = 0;
    for (size_t child = 1; child < last; hole = child, child = 2 * hole + 1) {
        child += entries[child + 1].key < entries[child].key;
        entries[hole] = entries[child];
    }
    fw_heap_lift(heap, hole, entries[last]);
    return least;
}

#endif
