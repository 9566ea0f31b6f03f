/* Random requests for distance fields, and their answers by trying every pair of cells. */
#ifndef TESTS_SPECIMEN_H
#define TESTS_SPECIMEN_H

#include "fewest/distance.h"

/* An array that owns its memory, with its axes in any order, some reversed, and gaps in between. */
typedef struct laid_out {
    fw_array array;
    void *block;
} laid_out;

laid_out lay_out(fw_type type, size_t dims, const size_t *shape, bool scrambled);

/* From the start of its block to the end of its last cell; 0 if it was never laid out. */
size_t bytes_spanned(const laid_out *made);

/* By row-major index. All bits set reads as +inf in `reached_at`. */
void set_cell(const fw_array *array, size_t index, double value);
double cell_at(const fw_array *array, size_t index);
double reached_at(const fw_array *array, size_t index);

/* It points into itself. Cells hold 0 to 3. */
typedef struct specimen {
    size_t cells;
    laid_out grid;
    laid_out distances;
    laid_out nearest;
    laid_out values;
    fw_distance_options options;
    double spacing[FW_MAX_DIMS];
    double source_values[2];
    double no_data;
    double max_distance;
    size_t axes[FW_MAX_DIMS];
    size_t from[3 * FW_MAX_DIMS];
} specimen;

/* Random cells, options and layouts, of about `most_cells` at most. */
void specimen_make(specimen *made, fw_metric metric, size_t most_cells);
void specimen_make_shaped(specimen *made, fw_metric metric, size_t dims, const size_t *shape);

/* Adds some of: axes, a border or nearest values, and a comparison. It may drop the distances. */
void specimen_extend(specimen *made);
void specimen_free(specimen *made);

/* Runs fw_distance on it. */
fw_status specimen_solve(fw_context *context, const specimen *made);

/* Aborts unless the outputs are right at each of the `samples` cells; at all cells for 0. */
void specimen_check(const specimen *made, size_t samples);

#endif
