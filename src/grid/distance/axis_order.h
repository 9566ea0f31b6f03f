/* Reorders a request's axes to suit the methods without walls. The answer does not depend on the
 * order, since nearest sources keep the caller's indices. Afterwards there are at least two axes. A
 * "slice" is the cells that share a coordinate on the first: a row of a matrix, a plane of a
 * volume. */
#ifndef FW_GRID_DISTANCE_AXIS_ORDER_H
#define FW_GRID_DISTANCE_AXIS_ORDER_H

#include "grid/distance/request.h"

/* Drops the axes of one cell, and makes the rows long and, where it can, contiguous. */
fw_status fw_order_axes_for_rows(fw_request *request);

/* A sum of three rounded squares depends on their order, so then the strides must not choose it. */
bool fw_axis_order_matters(const fw_request *request);

/* The first of the longest axes but for the last. */
size_t fw_longest_across_rows(const fw_request *request);

/* The other axes keep their order. */
fw_status fw_make_axis_first(fw_request *request, size_t first);

/* A tenth of the bytes of the input and the outputs. */
size_t fw_scratch_tenth(const fw_request *request);

/* The bytes of scratch that a method keeps within: that tenth, or 16 MiB if that is more and the
 * budget allows it. */
size_t fw_scratch_allowance(const fw_request *request);

/* A method's scratch in bytes: for each cell of a slice, for each cell of a row, and besides. */
typedef struct fw_scratch_cost {
    size_t slice_cell;
    size_t row_cell;
    size_t fixed;
} fw_scratch_cost;

/* Whether the grid is so thin that this scratch would pass the allowance. */
bool fw_rows_are_too_long(const fw_request *request, fw_scratch_cost cost);

/* Then brings a long axis to the front, for a method whose scratch is a few slices. Rows that are
 * too long are turned to lie across the slices, which is slow: windows.h is tried first. */
fw_status fw_order_axes_for_slices(fw_request *request, fw_scratch_cost cost);

/* The rows from one place of an axis to the next. */
static inline size_t fw_rows_after_axis(const fw_request *request, size_t axis) {
    size_t rows = 1;
    while (++axis < request->grid.dims - 1) {
        rows *= request->grid.shape[axis];
    }
    return rows;
}

/* No distance has this many steps. */
static inline size_t fw_steps_across(const fw_request *request) {
    size_t steps = 0;
    for (size_t axis = 0; axis < request->grid.dims; axis++) {
        steps += request->grid.shape[axis];
    }
    return steps;
}

static inline size_t fw_slice_cells(const fw_request *request) {
    return request->cells / request->grid.shape[0];
}

#endif
