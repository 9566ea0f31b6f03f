#include "grid/array/bulk.h"

#include <stdlib.h>
#include <string.h>

enum {
    BYTES_PER_POLL = 1 << 23,
    ITEMS_PER_POLL = 1 << 16
};

fw_status fw_bulk_set(fw_context *context, void *to, int byte, size_t size) {
    for (size_t at = 0; at < size; at += BYTES_PER_POLL) {
        FW_TRY(at > 0 ? fw_poll(context, NULL, 0, 0) : FW_OK);
        memset((char *)to + at, byte, FW_MIN(size - at, BYTES_PER_POLL));
    }
    return FW_OK;
}

fw_status fw_bulk_copy(fw_context *context, void *to, const void *from, size_t size) {
    for (size_t at = 0; at < size; at += BYTES_PER_POLL) {
        FW_TRY(at > 0 ? fw_poll(context, NULL, 0, 0) : FW_OK);
        memcpy((char *)to + at, (const char *)from + at, FW_MIN(size - at, BYTES_PER_POLL));
    }
    return FW_OK;
}

/* A merge sort, whose short runs are left to qsort. NOLINTNEXTLINE(misc-no-recursion): it halves */
fw_status fw_bulk_sort(fw_pool *pool, void *items, size_t count, size_t size,
                       int (*compare)(const void *, const void *)) {
    if (count <= ITEMS_PER_POLL) {
        if (count > 0) {
            qsort(items, count, size, compare);
        }
        return FW_OK;
    }
    size_t half = count / 2;
    char *to = items;
    char *high = to + half * size;
    char *end = to + count * size;
    char *copy;
    FW_TRY(fw_bulk_sort(pool, to, half, size, compare));
    FW_TRY(fw_bulk_sort(pool, high, count - half, size, compare));
    FW_TRY(FW_NEW(pool, copy, half * size));
    FW_TRY(fw_bulk_copy(pool->context, copy, to, half * size));
    char *low = copy;
    for (size_t done = 0; to < high; done++, to += size) {
        char **least = high < end && compare(high, low) < 0 ? &high : &low;
        memcpy(to, *least, size);
        *least += size;
        FW_TRY(done % ITEMS_PER_POLL ? FW_OK : fw_poll(pool->context, NULL, 0, 0));
    }
    fw_free(pool, copy);
    return FW_OK;
}

int fw_compare_sizes(const void *one, const void *other) {
    return FW_COMPARE(*(const size_t *)one, *(const size_t *)other);
}
