/* Routes on a grid of any number of dimensions: the shortest, the cheapest or the lowest.
 *
 * A cell is given as one coordinate per axis. Of several best routes the result holds the first
 * when their cells are compared in row-major order. In a result, fw_result_state is a cell's
 * coordinates as size_t, and fw_result_text is the same as text, such as "3,14". */
#ifndef FEWEST_ROUTE_H
#define FEWEST_ROUTE_H

#include "fewest/array.h"
#include "fewest/search.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fw_map_options {
    size_t struct_size;
    fw_metric metric; /* FW_TAXICAB, FW_CHESSBOARD or FW_OCTILE */
    bool cut_corners; /* let a diagonal step pass a wall's corner */
    /* The cells are heights. A best route is the shortest of those whose highest cell, the ends
     * included, is lowest. NaN is a wall. A diagonal step may pass between two high cells: only
     * walls block it. */
    bool minimax;

    fw_selection walls;        /* default: non-zero cells; none for minimax without wall_grid */
    const fw_array *wall_grid; /* pick the walls from this array of the grid's shape instead */
    const double *no_data;     /* the grid's cells of this value are walls too */

    const double *spacing; /* a cell's size along each axis; default: 1 */
    /* Keep clear of walls: a cell counts as a wall if its centre is within this straight-line
     * distance of a wall's centre. The edge of the grid does not count as a wall. */
    double radius;
    const double *radius_spacing; /* the cell sizes for the radius alone; default: `spacing` */

    /* Each cell's cost, as in fw_distance_options. A best route then has the least sum of its
     * steps' costs. The grid may be NULL or this same array; by default it then has no walls. Costs
     * cannot be combined with `minimax`. */
    const fw_array *cost;
    const double *cost_no_data; /* costs of this value are walls too */
    fw_cost_rule cost_rule;
    bool borrow_cost; /* do not copy the costs; keep them unchanged until the map is freed */
} fw_map_options;

/* A grid and its rules, ready for many queries. Its answers never change, and it may be queried
 * from many threads. */
typedef struct fw_map fw_map;

/* The one-call form. The caller frees the result.
 * Errors and cost: those of fw_map_create and fw_map_route. */
FW_API fw_status fw_route(fw_context *context, const fw_array *grid, const fw_map_options *options,
                          const size_t *start, const size_t *goal, fw_result **result);

/* Copies what it needs of a grid into a map, which the caller frees with fw_map_free.
 * Errors: ARGUMENT (also diagonal steps along more than 8 axes), MEMORY, LIMIT, CANCELLED.
 * Cost: linear; a byte a cell, 8 more each for minimax and a radius, and 4 or 8 for costs. */
FW_API fw_status fw_map_create(fw_context *context, const fw_array *grid,
                               const fw_map_options *options, fw_map **map);

/* Frees a map. NULL is allowed. */
FW_API void fw_map_free(fw_map *map);

/* Fails with ARGUMENT, naming the cause, if a start or a goal is off the grid, on a wall, or
 * within the radius of one. */
FW_API fw_status fw_map_check(fw_context *context, const fw_map *map, const size_t *start,
                              const size_t *goal);

/* Finds a best route. The caller frees the result. fw_result_moves counts the steps of that route.
 * If steps differ in length or cost, a worse route may have fewer. `max_moves` and the lower bound
 * also count the steps of a best route. No layers are recorded. A step that costs nothing is taken
 * only to a cell with fewer steps left.
 * Errors: ARGUMENT (as fw_map_check; a method other than AUTO or ONE_SIDED; `count`, `all` or
 * `max_moves` with costs or an uneven spacing, and the first two for FW_OCTILE along more than 3
 * axes, where best routes differ in their moves), MEMORY.
 * Cost: 9 bytes a cell, or 13 with costs; time to copy one byte a cell, and to visit the cells that
 * the straight-line lower bound does not rule out. */
FW_API fw_status fw_map_route(fw_context *context, const fw_map *map, const size_t *start,
                              const size_t *goal, const fw_search_options *options,
                              fw_result **result);

/* As fw_map_route, to the nearest of `count` goals. `goals` holds their coordinates one after
 * another. */
FW_API fw_status fw_map_route_to_any(fw_context *context, const fw_map *map, const size_t *start,
                                     const size_t *goals, size_t count,
                                     const fw_search_options *options, fw_result **result);

/* Finds a best route for each of `count` pairs. `ends` holds a start, its goal, the next start and
 * so on. Each result is FW_FOUND or FW_NONE, and the caller frees it; after a failure all are NULL.
 * A route is the same on every run, but of several best routes it need not be the one that
 * fw_map_route gives.
 * Errors: ARGUMENT (as fw_map_check), MEMORY, LIMIT, CANCELLED.
 * Cost: as fw_map_route for each pair. On a 2-D map without costs, minimax or an uneven spacing, it
 * is far faster, and uses many threads. The first such call adds tables of 5 bytes a cell to the
 * map, unless its context has an allocator that is neither the default nor the map's. */
FW_API fw_status fw_map_routes(fw_context *context, const fw_map *map, const size_t *ends,
                               size_t count, fw_result **results);

/* As fw_map_routes, but writes only each route's length, or +inf where there is no route.
 * Errors and cost: as fw_map_routes. */
FW_API fw_status fw_map_lengths(fw_context *context, const fw_map *map, const size_t *ends,
                                size_t count, double *lengths);

/* The length of a result's route in its metric; NaN if the result holds no route. */
FW_API double fw_route_length(const fw_result *result);

/* The total cost of a result's route; NaN if the result holds no route on a map with costs. */
FW_API double fw_route_cost(const fw_result *result);

/* The height of a minimax route's highest cell; NaN if the result holds no such route. */
FW_API double fw_route_height(const fw_result *result);

/* The step at which a minimax route first reaches that height, or -1. Read the grid's cell there
 * for the exact value of a 64-bit height that does not fit a double. */
FW_API int64_t fw_route_summit(const fw_result *result);

#ifdef __cplusplus
}
#endif
#endif
