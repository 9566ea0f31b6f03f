/* Copies a row between a caller's array, of any type and stride, and the two working types:
 * "wholes", uint32_t with FW_UNREACHED for not reached, and "reals", double with +inf. */
#ifndef FW_GRID_ARRAY_CONVERT_H
#define FW_GRID_ARRAY_CONVERT_H

#include <string.h>

#include "grid/array/view.h"

#define FW_UNREACHED UINT32_MAX

typedef struct fw_line {
    char *cells;
    ptrdiff_t stride;
    size_t count;
    fw_type type;
} fw_line;

static inline fw_line fw_line_of(const fw_array *array, size_t row) {
    return (fw_line){fw_row_at(array, row), fw_row_stride(array), fw_row_length(array),
                     array->type};
}

static inline fw_line fw_line_part(fw_line line, size_t first, size_t count) {
    return (fw_line){line.cells + (ptrdiff_t)first * line.stride, line.stride, count, line.type};
}

/* memcpy for one cell, without a call. */
static inline void fw_copy_cell(char *to, const char *from, size_t size) {
    size == 1   ? memcpy(to, from, 1)
    : size == 2 ? memcpy(to, from, 2)
    : size == 4 ? memcpy(to, from, 4)
                : memcpy(to, from, 8);
}

/* A type holds every whole number up to this one, besides "not reached". */
double fw_greatest_whole(fw_type type);

/* Each value must fit the line's type, and a whole for a floating one be below 2^31. A line of
 * 4-byte cells may be the values themselves. */
void fw_store_wholes(fw_line line, const uint32_t *values);
void fw_store_reals(fw_line line, const double *values);

/* Wholes are loaded only from where they were stored. Reals may come from any field. */
void fw_load_wholes(fw_line line, uint32_t *values);
void fw_load_reals(fw_line line, double *values);

/* Loads cells that are no distances: each is the number that its type says. */
void fw_load_numbers(fw_line line, double *values);

/* Loads labels: numbers that are equal exactly where the cells are. All NaNs count as equal. */
void fw_load_labels(fw_line line, uint64_t *values);

#endif
