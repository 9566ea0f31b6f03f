/* The checks of a caller's metric, spacing and walls, for fields, routes and tiles alike. */
#ifndef FW_GRID_GRAPH_VALIDATE_H
#define FW_GRID_GRAPH_VALIDATE_H

#include "grid/array/select.h"

typedef enum fw_metric_use {
    FW_WITHOUT_WALLS,
    FW_ROUND_WALLS,
    FW_FOR_ROUTES,
    FW_FOR_BEACONS
} fw_metric_use;

/* Refuses a metric that does not exist, or that cannot be put to that use. */
fw_status fw_check_metric(fw_context *context, fw_metric metric, fw_metric_use use);

/* Refuses the Euclidean and the geographic metric for something that is made of steps, such as
 * "costs". */
fw_status fw_check_step_metric(fw_context *context, fw_metric metric, const char *subject);

/* Checks a size for each axis, or NULL, and tells whether they are all equal. */
fw_status fw_check_spacing(fw_context *context, const double *spacing, size_t dims, bool *even);

/* Refuses the chessboard metric unless they are. */
fw_status fw_check_even_steps(fw_context *context, fw_metric metric, bool even);

/* Checks a choice of walls from `wall_grid`, or if that is NULL from `grid`, which must be valid.
 * By default they are the non-zero cells of a wall grid, or `fallback` of the grid itself. */
fw_status fw_select_walls(fw_context *context, const fw_array *grid, const fw_array *wall_grid,
                          fw_selection selection, fw_pick fallback, fw_selector *walls);

#endif
