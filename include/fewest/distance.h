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
    /* Cells of this value are never sources and are not reached, but distances pass over them. */
    const double *no_data;

    /* With walls, a distance is the length of a path round them; FW_EUCLIDEAN is refused. */
    fw_selection walls;        /* default: none; the non-zero cells if there is a `wall_grid` */
    const fw_array *wall_grid; /* pick the walls from this array of the grid's shape instead */
    bool cut_corners;          /* let a diagonal step pass a wall's corner */

    /* A cell's size along each axis; default: 1. FW_CHESSBOARD needs them all equal. Steps are
     * added and compared exactly, and the sum is rounded once. */
    const double *spacing;
    /* Cells that are farther, by more than rounding, are not reached; default: no bound. */
    const double *max_distance;
    bool wrap; /* each edge joins the opposite one, as on a torus */
    /* A source gets minus its distance to the nearest cell that is no source, or -inf. The
     * distances must have a floating type. */
    bool signed_distance;
    /* Each cell but the sources gets its distance to the nearest cell of another value. */
    bool labels;
    /* FW_EUCLIDEAN only: leave out the square root. `max_distance` then bounds the square. */
    bool squared;

    /* Receives the index of the cell that each distance was measured to, the lowest on a tie. It
     * has the grid's shape and an integer type that can hold every index. */
    const fw_array *nearest;

    /* Each cell's cost, from 0 to 1e250, in an array of the grid's shape that may be the grid. A
     * distance is then the least sum of the steps' costs, added up in doubles from the source. NaN
     * and +inf are walls. It needs a metric of steps, and goes with neither signs nor labels. The
     * grid's no-data cells are then no sources, but are reached, unless the costs are the grid. */
    const fw_array *cost;
    const double *cost_no_data; /* costs of this value are walls too */

    /* Receives each cell's first step towards a source, as that neighbour's row-major place in the
     * box of 3 x 3 x ... cells round it: the lowest that makes no loop. A source has the centre,
     * and a cell not reached 255. It has the grid's shape, of at most five axes, and the type
     * FW_U8. It needs a metric of steps, and goes with neither signs nor labels. */
    const fw_array *directions;

    /* FW_GEOGRAPHIC measures along two axes, and needs the cells' centres in degrees. It takes no
     * walls, costs, spacing, wrapping, border, signs or labels. */
    const double *latitudes;  /* one for each row, rising or falling throughout */
    const double *longitudes; /* one for each column, in any order */

    fw_cost_rule cost_rule;

    /* Measure along these `axis_count` axes only; default: all. The others number separate images,
     * which threads share out. `spacing` keeps an entry for every axis, and theirs are not read.
     * Indices and directions are still those of the whole grid. */
    const size_t *axes;
    size_t axis_count;

    /* Receives the grid's value at the cell that each distance was measured to; a cell that is not
     * reached gets its own. It has the grid's shape and type. With it, the distances may be NULL.
     */
    const fw_array *nearest_value;

    /* The cells just outside the grid are sources; with `labels`, they are another label. They have
     * no index, value or cost, so it goes with none of those, nor with `wrap` or directions. */
    bool border;
} fw_distance_options;

/* Fills `distances`, an array of the grid's shape. Any type will do, but an integer type only where
 * distances are whole: not for FW_OCTILE or FW_GEOGRAPHIC, for FW_EUCLIDEAN unless squared, with a
 * fractional spacing, or with costs other than integers under FW_COST_ENTER. No output may share
 * memory with another array. After a failure the outputs hold nothing useful.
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
 * signed_distance, labels, border, cost or a further output. The caller frees the result, whose
 * moves are the greatest distance; the field is complete if its outcome is FW_FOUND, or FW_NONE (no
 * source).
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
