/* One worker's part of the Euclidean transform: a block of whole rows, which is a slice or a
 * window. Its squared distances are minimised along each axis across the rows, and then written. */
#ifndef FW_GRID_DISTANCE_EDT_BLOCK_H
#define FW_GRID_DISTANCE_EDT_BLOCK_H

#include "grid/distance/edt/strip.h"
#include "grid/distance/output.h"

typedef struct fw_edt_block {
    fw_output output;
    fw_squares cells;
    fw_strip *strips;          /* by axis */
    char apart[FW_CACHE_LINE]; /* keeps workers off each other's cache lines */
} fw_edt_block;

/* Solves along `first_axis` and the later ones, but for the last. */
fw_status fw_edt_block_solve(fw_edt_block *block, size_t first_axis, size_t first_row, size_t rows);

/* Solves a row along the last axis, and writes it. `cells` is NULL if it is in its strip already.
 */
fw_status fw_edt_finish_row(fw_edt_block *block, size_t row, const fw_squares *cells);

/* Writes a row of final squares, and overwrites them. */
fw_status fw_edt_write_row(fw_edt_block *block, size_t row, fw_squares cells);

#endif
