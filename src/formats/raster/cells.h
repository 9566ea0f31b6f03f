/* Loads, stores and converts a grid's cells, of any type, for the readers and writers. */
#ifndef FW_FORMATS_RASTER_CELLS_H
#define FW_FORMATS_RASTER_CELLS_H

#include "grid/array/view.h"

#define FW_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)

/* The rows of all planes together. */
static inline size_t fw_row_count(const fw_array *cells) {
    return fw_row_length(cells) ? fw_cell_count(cells) / fw_row_length(cells) : 0;
}

/* The rows of one plane. */
static inline size_t fw_plane_height(const fw_array *cells) {
    return cells->dims > 1 ? cells->shape[cells->dims - 2] : 1;
}

/* Saturates, so that a header may claim any shape. */
static inline size_t fw_shape_cells(size_t dims, const size_t *shape) {
    size_t count = 1;
    for (size_t axis = 0; axis < dims; axis++) {
        count = fw_size_mul(count, shape[axis]);
    }
    return count;
}

/* The cell at any address. Storing needs a value that the type holds. */
double fw_load_cell(const void *cell, fw_type type);
void fw_store_cell(void *cell, fw_type type, double value);

static inline double fw_load_in_row(const fw_array *cells, const char *row, size_t column) {
    return fw_load_cell(row + (ptrdiff_t)column * fw_row_stride(cells), cells->type);
}

/* Whether the first row is the size of the rest, as in contest input: "3 2" above three rows. Only
 * a grid of two columns can hide such a line. */
bool fw_starts_with_size(const fw_array *cells);

/* What fw_load_cell gives for "not reached". */
double fw_unreached_value(fw_type type);

/* Whether a value lies in a type's range, and is whole if the type is. */
bool fw_type_holds(fw_type type, double value);

bool fw_has_cell_between(const fw_array *cells, double least, double most);

/* Whether a value can stand for "no data" among these distances: it is NaN, or it is negative and
 * none of them. */
bool fw_suits_no_data(const fw_array *distances, double value);

/* Changes the byte order of `count` cells of `size` bytes. */
void fw_swap_bytes(void *cells, size_t count, size_t size);

/* Gives packed cells the strides in which the first axis runs fastest. */
void fw_use_fortran_order(fw_array *cells);

/* Replaces packed 16-bit floats, which came as FW_U16, by new cells of FW_F32. */
fw_status fw_widen_halves(fw_pool *pool, fw_array *cells);

/* The bits of the 16-bit float of that value, or 0 if there is none. */
uint16_t fw_half_bits(double value);

/* Copies a row to packed cells of the same type. */
void fw_pack_row(const fw_array *cells, size_t row, void *packed);

/* The type of so many bytes that is 'u'nsigned, an 'i'nteger or a 'f'loat; 0 if there is none. */
fw_type fw_type_of(char kind, size_t size);

/* Packed cells, not yet filled. */
fw_status fw_new_cells(fw_pool *pool, fw_type type, size_t dims, const size_t *shape,
                       fw_array *cells);

#endif
