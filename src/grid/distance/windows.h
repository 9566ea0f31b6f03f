/* Cuts a grid of a few long rows into windows of columns, where a method's scratch for whole rows
 * would outweigh the grid. Each row remembers its nearest source on either side of each window, so
 * the steps along a row are exact in any window, and what is left is work across the rows. Diagonal
 * steps stray from their column, so for them a window has a halo, which is solved but not written.
 * No window depends on another, so threads can share them. */
#ifndef FW_GRID_DISTANCE_WINDOWS_H
#define FW_GRID_DISTANCE_WINDOWS_H

#include "grid/distance/axis_order.h"

typedef struct fw_windows {
    size_t count; /* 0 if the rows stay whole, or are better turned */
    size_t core;  /* columns that each writes */
    size_t halo;  /* more on each side */
    size_t rows;
    struct fw_outside *outside; /* by window, then by row */
} fw_windows;

/* `cost` is the method's scratch for whole rows, and `column_bytes` that for a window's column. */
fw_windows fw_windows_plan(const fw_request *request, fw_scratch_cost cost, size_t column_bytes);

/* The same for any grid, with windows narrow enough to go round so many workers where that is
 * cheap.
 */
fw_windows fw_windows_cut(const fw_request *request, size_t column_bytes, size_t workers);

/* Finds the sources outside each window, on threads. */
fw_status fw_windows_open(fw_request *request, fw_windows *windows);

/* Narrows a request to a window, with its halo or without. If the rows wrap, a halo may take the
 * window past their end; then only fw_window_solve_row can read it. */
void fw_windows_enter(const fw_windows *windows, size_t window, bool halo, fw_request *request);

/* The place in a window where its columns start again from 0; at least its width if they do not. */
static inline size_t fw_window_seam(const fw_request *request) {
    return request->full_width - request->first_column;
}

/* A row of the window that a request has entered with its halo. */
typedef struct fw_window_row {
    const fw_windows *windows;
    const fw_request *request;
    size_t row;
    uint64_t *bits;   /* scratch */
    uint64_t *labels; /* only with `by_label` */
    uint32_t *steps;
    double *nearest; /* may be NULL */
} fw_window_row;

/* Loads the labels, and finds each cell's steps along the row to its nearest source, and that
 * source's index. If the row has none, all steps are FW_UNREACHED. Returns the steps from the cell
 * before the window back to a source. */
uint32_t fw_window_solve_row(const fw_window_row *own);

#endif
