/* A map: a grid that is prepared once for many routes, with its heights, costs and clearance. */
#ifndef FW_GRID_ROUTE_MAP_H
#define FW_GRID_ROUTE_MAP_H

#include <stdatomic.h>

#include "fewest/route.h"
#include "grid/cost/terrain.h"
#include "search/states.h"

struct fw_map {
    fw_pool pool;
    fw_padded_grid padded; /* whose cells stay as they are; a search marks a copy */
    double spacing[FW_MAX_DIMS];
    bool even;           /* all of those sizes are equal */
    double scale;        /* what a length of one in the padded grid's steps stands for */
    uint64_t *ranks;     /* for minimax: by place, numbers in the order of the heights */
    fw_terrain *terrain; /* with costs, which make the grid a packed one */
    double radius;
    double *clearances; /* by index: the distance to a wall, or +inf if that is beyond the radius */
    _Atomic(struct fw_jps_tables *) tables; /* made by the first query that needs them */
};

/* The ends of one query. */
typedef struct fw_route_ends {
    const size_t *start;
    const size_t *goals;
    size_t goal_count;
} fw_route_ends;

static inline size_t fw_goal_place(const fw_map *map, fw_route_ends ends, size_t goal) {
    return fw_padded_place(&map->padded, ends.goals + goal * map->padded.grid.dims);
}

/* A view of its cells, in which the walls are the zeros. */
static inline fw_array fw_map_cells(const fw_map *map) {
    const fw_padded_grid *padded = &map->padded;
    fw_array cells = fw_array_packed(padded->cells + padded->origin, FW_U8, padded->grid.dims,
                                     padded->grid.shape);
    for (size_t axis = 0; axis < cells.dims; axis++) {
        cells.strides[axis] = (ptrdiff_t)padded->pitch[axis];
    }
    return cells;
}

/* Appends the coordinates of a place to a route. */
static inline fw_status fw_push_route_cell(const fw_padded_grid *padded, size_t place,
                                           fw_state_list *route) {
    size_t cell[FW_MAX_DIMS];
    fw_padded_cell(padded, place, cell);
    return fw_state_push(route, cell);
}

/* As fw_map_check. */
fw_status fw_check_ends(fw_context *context, const fw_map *map, fw_route_ends ends);

/* These two are in radius.c. The first makes walls of the cells within the map's radius of a wall,
 * and the second refuses such a cell. `name` is as in "the start". */
fw_status fw_widen_walls(fw_map *map, const double *spacing);
fw_status fw_check_clearance(fw_context *context, const fw_map *map, const size_t *cell,
                             const char *name);

/* These three are in minimax.c. The first fills in a map's ranks. */
fw_status fw_rank_heights(fw_map *map, const fw_array *heights);

double fw_height_of_rank(const fw_map *map, uint64_t rank);

/* In a copy of the map's grid, bars the cells that are higher than a route between the ends needs
 * to climb. It bars none if there is no route. */
fw_status fw_bar_high_cells(fw_pool *pool, const fw_map *map, fw_padded_grid *padded,
                            fw_route_ends ends);

#endif
