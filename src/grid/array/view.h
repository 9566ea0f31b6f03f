/* Checking a caller's arrays, and finding their rows.
 * A row runs along the last axis; rows are numbered in row-major order of the other axes. */
#ifndef FW_GRID_ARRAY_VIEW_H
#define FW_GRID_ARRAY_VIEW_H

#include "base/context.h"
#include "fewest/array.h"

/* Refuses an array that cannot be read. `name` is for the message, as in "the grid". An array
 * without cells is valid. */
fw_status fw_check_array(fw_context *context, const fw_array *array, const char *name);

/* The same, and refuses a shape other than the grid's. */
fw_status fw_check_array_like(fw_context *context, const fw_array *array, const char *name,
                              const fw_array *grid);

/* Refuses coordinates that lie off the grid. `name` is as in "the start". */
fw_status fw_check_cell(fw_context *context, const fw_array *grid, const size_t *cell,
                        const char *name);

size_t fw_cell_count(const fw_array *array);
size_t fw_cell_index(const fw_array *array, const size_t *cell);
void fw_cell_coordinates(const fw_array *array, size_t index, size_t *cell);

/* Whether the cells lie one after another in row-major order, aligned for their type. */
bool fw_is_packed(const fw_array *array);

/* Makes packed cells of an array's shape, which are not yet set. */
fw_status fw_new_array_like(fw_pool *pool, const fw_array *like, fw_type type, fw_array *made);

/* Whether two arrays of one shape are the same cells. */
bool fw_is_same_view(const fw_array *one, const fw_array *other);

/* Whether two arrays certainly have a cell in common. */
bool fw_arrays_collide(const fw_array *one, const fw_array *other);

/* "u8", "f32" and so on. */
const char *fw_type_name(fw_type type);

/* fw_type_size for a type that is known to be valid, without a call for each row. */
static inline size_t fw_cell_size(fw_type type) {
    return type >= FW_F32 ? 4U << (type - FW_F32) : 1U << (type - FW_U8) % 4;
}

static inline bool fw_is_floating(fw_type type) {
    return type == FW_F32 || type == FW_F64;
}

static inline bool fw_is_signed_integer(fw_type type) {
    return type >= FW_I8 && type <= FW_I64;
}

static inline size_t fw_row_length(const fw_array *array) {
    return array->shape[array->dims - 1];
}

static inline ptrdiff_t fw_row_stride(const fw_array *array) {
    return array->strides[array->dims - 1];
}

/* The first cell of a row. Cells need not be aligned, so they are read with memcpy. */
static inline char *fw_row_at(const fw_array *array, size_t row) {
    ptrdiff_t offset = 0;
    for (size_t axis = array->dims - 1; axis-- > 1;) {
        offset += (ptrdiff_t)(row % array->shape[axis]) * array->strides[axis];
        row /= array->shape[axis];
    }
    return (char *)array->data + offset + (ptrdiff_t)row * array->strides[0];
}

/* The sum of the coordinates of a row's first cell, each times its axis's step. */
static inline size_t fw_row_number(const fw_array *array, const size_t *steps, size_t row) {
    size_t number = 0;
    for (size_t axis = array->dims - 1; axis-- > 1;) {
        number += row % array->shape[axis] * steps[axis];
        row /= array->shape[axis];
    }
    return number + row * steps[0];
}

/* The bytes from a row to the next, and how many of `count` rows from this one on lie so. */
static inline ptrdiff_t fw_rows_apart(const fw_array *array) {
    return array->dims > 1 ? array->strides[array->dims - 2] : 0;
}

static inline size_t fw_evenly_spaced_rows(const fw_array *array, size_t row, size_t count) {
    if (array->dims <= 2 || count == 1) {
        return count;
    }
    size_t size = array->shape[array->dims - 2];
    return FW_MIN(count, size - row % size);
}

static inline bool fw_rows_are_packed(const fw_array *array) {
    return fw_row_stride(array) == (ptrdiff_t)fw_cell_size(array->type);
}

/* Narrows every row of a view to `count` cells, which start `shift` cells further on. */
static inline void fw_narrow_rows(fw_array *array, ptrdiff_t shift, size_t count) {
    array->data = (char *)array->data + shift * fw_row_stride(array);
    array->shape[array->dims - 1] = count;
}

enum {
    FW_LONG_ROW = 1 << 20 /* a longer row is taken in pieces, with polls between them */
};

/* The cells of the piece that starts at a row-major index, in rows of `length` cells. */
static inline size_t fw_piece_at(size_t first, size_t length) {
    return length <= FW_LONG_ROW ? length : FW_MIN(length - first % length, FW_LONG_ROW);
}

/* For loops over pieces, or over rows of `length` cells: they poll about once in a million cells.
 */
static inline fw_status fw_poll_piece(fw_context *context, size_t first, size_t count) {
    return first % FW_LONG_ROW < count ? fw_poll(context, NULL, 0, 0) : FW_OK;
}

static inline fw_status fw_poll_row(fw_context *context, size_t row, size_t length) {
    return fw_poll_piece(context, row * length, length);
}

#endif
