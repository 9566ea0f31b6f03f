/* Distance fields: how far each cell of a grid is from the nearest source.
 *
 * In an array of distances or of nearest sources, "not reached" is all bits set, or +inf in a
 * floating type. A cell's index is its place in row-major order, whatever the array's strides. */
#ifndef FEWEST_DISTANCE_H
#define FEWEST_DISTANCE_H

#include "fewest/array.h"
#include "fewest/search.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fw_distance_options {
    size_t struct_size;
    fw_metric metric;

    fw_selection sources; /* default: the zeros; none if `from` lists cells */
    const size_t *from;   /* more sources: `from_count` cells, each as one coordinate per axis */
    size_t from_count;
    /* Cells of this value are never sources and get no distance, but do not block the way. */
    const double *no_data;

    /* With walls, a distance is the length of a path round them; FW_EUCLIDEAN is refused. */
    fw_selection walls;        /* default: none; the non-zero cells if there is a `wall_grid` */
    const fw_array *wall_grid; /* pick the walls from this array of the grid's shape instead */
    bool cut_corners;          /* let a diagonal step pass a wall's corner */

    /* A cell's size along each axis; default: 1. FW_CHESSBOARD needs them all equal. Steps are
     * added and compared exactly, and the sum is rounded once. */
    const double *spacing;
    /* Cells farther than this are not reached, allowing for rounding; default: no bound. */
    const double *max_distance;
    bool wrap; /* each edge joins the opposite one, as on a torus */
    /* Give each source a negative value: minus its distance to the nearest cell that is not a
     * source, or -inf if there is none. The distances must have a floating type. */
    bool signed_distance;
    /* Treat the values as labels: each cell that is not a source gets its distance to the nearest
     * cell with a different value. */
    bool labels;
    /* FW_EUCLIDEAN only: leave out the square root. `max_distance` then bounds the square. */
    bool squared;

    /* Receives the index of the cell that each distance was measured to, the lowest on a tie. It
     * has the grid's shape and an integer type that can hold every index. */
    const fw_array *nearest;

    /* Each cell's cost, from 0 to 1e250, in an array of the grid's shape that may be the grid. A
     * distance is then the least sum of the steps' costs, added up in doubles from the source. NaN
     * and +inf are walls. The metric must be taxicab, chessboard or octile, and `signed_distance`
     * and `labels` must be off. If the costs are a separate array, the grid's no-data cells do get
     * a distance, though they are still not sources. */
    const fw_array *cost;
    const double *cost_no_data; /* costs of this value are walls too */

    /* Receives each cell's first step towards a source. The code is the neighbour's row-major place
     * in the 3 x 3 x ... box round the cell: in two dimensions, 1 is up and 5 is right. A tie takes
     * the lowest code that makes no loop. A source gets the centre's code, and an unreached cell
     * 255. The array is FW_U8 and has the grid's shape, with at most five axes. The metric must be
     * taxicab, chessboard or octile, and `signed_distance` and `labels` must be off. */
    const fw_array *directions;

    /* FW_GEOGRAPHIC measures along two axes, and needs the cells' centres in degrees. It takes no
     * walls, costs, spacing, wrapping, border, signs or labels. */
    const double *latitudes;  /* one for each row, rising or falling throughout */
    const double *longitudes; /* one for each column, in any order */

    fw_cost_rule cost_rule;

    /* Measure along these `axis_count` axes only; default: all. Each slice along the other axes is
     * a separate image, and threads share the images. `spacing` still has an entry for every axis,
     * but those of the other axes are not read. Indices and directions are still those of the whole
     * grid. */
    const size_t *axes;
    size_t axis_count;

    /* Receives the grid's value at the cell that each distance was measured to; an unreached cell
     * keeps its own value. The array has the grid's shape and type. When it is given, `distances`
     * may be NULL.
     *      */
    const fw_array *nearest_value;

    /* Treat the cells just outside the grid as sources, or with `labels` as a different label. This
     * cannot be combined with `nearest`, `nearest_value`, `cost`, `directions` or `wrap`. */
    bool border;
} fw_distance_options;

/* Fills `distances`, an array of the grid's shape. A floating type is always allowed. An integer
 * type needs whole distances: the metric is taxicab, chessboard or squared Euclidean, any spacing
 * is whole, and any costs are integers under FW_COST_ENTER. No output may share memory with another
 * array. After a failure the outputs hold nothing useful.
 * Errors: ARGUMENT, RANGE (an output's type is too narrow), MEMORY, LIMIT, CANCELLED.
 * Cost: linear in the cells. Without walls, the scratch is at most a tenth of the arrays, or 16
 * MiB, unless every axis is short. With costs it is 1 to 17 bytes a cell, and a queue. Nearest
 * values add up to 12 bytes a cell, except for FW_EUCLIDEAN. Fastest for packed arrays whose axes
 * lie in one order in memory. */
FW_API fw_status fw_distance(fw_context *context, const fw_array *grid,
                             const fw_distance_options *options, const fw_array *distances);

/* The one-call form: each cell's taxicab distance to the nearest 0 of a row-major matrix.
 * Errors and cost: as fw_distance. */
FW_API fw_status fw_distance_matrix(fw_context *context, const uint8_t *cells, size_t rows,
                                    size_t columns, uint32_t *distances);

/* The same field by breadth-first search from all sources at once, with its layers in the result.
 * It supports FW_TAXICAB, with or without walls, and FW_CHESSBOARD without; but not spacing,
 * signed_distance, labels, border, cost or a further output. The caller frees the result.
 * fw_result_moves gives the greatest distance. The field is complete if the outcome is FW_FOUND, or
 * FW_NONE when there is no source.
 * Errors: ARGUMENT, RANGE, MEMORY. Cost: linear, but many times fw_distance's; 12 bytes a cell. */
FW_API fw_status fw_distance_layers(fw_context *context, const fw_array *grid,
                                    const fw_distance_options *options, const fw_array *distances,
                                    fw_result **result);

typedef struct fw_farthest_cell {
    bool found; /* false if no cell was reached */
    double distance;
    size_t at[FW_MAX_DIMS];
} fw_farthest_cell;

/* Finds the greatest distance of a field among the cells reached, and the first cell that has it.
 * Errors: ARGUMENT, CANCELLED. Cost: one pass, and no memory. */
FW_API fw_status fw_farthest(fw_context *context, const fw_array *distances,
                             fw_farthest_cell *farthest);

#ifdef __cplusplus
}
#endif
#endif
