/* memset, memcpy and qsort for blocks so large that they must poll on the way. */
#ifndef FW_GRID_ARRAY_BULK_H
#define FW_GRID_ARRAY_BULK_H

#include "base/context.h"

fw_status fw_bulk_set(fw_context *context, void *to, int byte, size_t size);
fw_status fw_bulk_copy(fw_context *context, void *to, const void *from, size_t size);

/* A long list borrows half as much memory again. */
fw_status fw_bulk_sort(fw_pool *pool, void *items, size_t count, size_t size,
                       int (*compare)(const void *, const void *));

/* An order for fw_bulk_sort, of items that start with a size_t. */
int fw_compare_sizes(const void *one, const void *other);

/* The place of the first of some ascending numbers that is at least `least`, or `count`. */
static inline size_t fw_first_at_least(const size_t *numbers, size_t count, size_t least) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (numbers[middle] < least) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

#endif
