/* Walking over an array of any shape and strides, a row at a time. */
#ifndef FW_FORMATS_RASTER_CELLS_H
#define FW_FORMATS_RASTER_CELLS_H

#include "base/context.h"
#include "fewest/array.h"

static inline size_t fw_columns_of(const fw_array *cells) {
    return cells->shape[cells->dims - 1];
}

/* The rows of all planes together. */
static inline size_t fw_rows_of(const fw_array *cells) {
    size_t rows = 1;
    for (size_t axis = 0; axis + 1 < cells->dims; axis++) {
        rows = fw_size_mul(rows, cells->shape[axis]);
    }
    return rows;
}

/* The address of a cell; `row` runs over all planes. */
static inline char *fw_cell_at(const fw_array *cells, size_t row, size_t column) {
    char *cell = (char *)cells->data + (ptrdiff_t)column * cells->strides[cells->dims - 1];
    for (size_t axis = cells->dims - 1; axis-- > 0; row /= cells->shape[axis]) {
        cell += (ptrdiff_t)(row % cells->shape[axis]) * cells->strides[axis];
    }
    return cell;
}

#endif
