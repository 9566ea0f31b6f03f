/* A terrain: a grid whose cells have costs, and the steps that can be taken from each cell.
 *
 * Its grid is packed, so that the caller's own arrays can serve as costs and distances. Most cells
 * touch neither the border nor a wall, and share one list of steps. For the others that list is
 * made when it is needed. */
#ifndef FW_GRID_COST_TERRAIN_H
#define FW_GRID_COST_TERRAIN_H

#include "grid/graph/padded_grid.h"

/* The bits of a terrain's cell. A wall has none, and any other cell starts with all. */
enum {
    FW_OPEN = 0x80,
    FW_INNER = 0x40,   /* it is not on the border */
    FW_CLEAR = 0x20,   /* if inner, it touches no wall */
    FW_ERODED = 0x10,  /* scratch for finding that out */
    FW_RELAXED = 0x01, /* its neighbours know its distance */
    FW_NO_END = 0x04,  /* it is neither a field's source nor a route's goal */
    FW_UNLINKED = 0x02 /* for the use of whoever follows the search */
};

enum {
    FW_MOST_MASKED_MOVES = 32,
    FW_SPARE_CELLS = 4 /* a vector may reach so far past a cell, or past the end of a list */
};

/* The caller's costs. */
typedef struct fw_costs {
    const fw_array *cells; /* NULL if a step costs just its length */
    const double *no_data;
    fw_cost_rule rule;
} fw_costs;

/* Where a terrain may keep its costs, besides in a copy of its own. */
typedef struct fw_cost_storage {
    float *room; /* for a copy, if floats hold them; or NULL */
    bool borrow; /* where they are, if they are packed floats or doubles */
} fw_cost_storage;

/* A move from one cell. If it cannot be made its weight is NaN, with which every comparison fails,
 * and its offset still leads to a cell. */
typedef struct fw_hop {
    ptrdiff_t offset;
    double weight; /* its length; half of that under FW_COST_MEAN */
} fw_hop;

typedef struct fw_terrain {
    fw_padded_grid *grid;
    const float *singles; /* the costs; at most one of the two is set */
    const double *doubles;
    double own_share;  /* of the cell left in a step's cost: 1 under FW_COST_MEAN, else 0 */
    double least_cost; /* of the open cells */
    double shortest;   /* the length of the shortest step */
    size_t reach;      /* the greatest offset of a move */
    fw_hop *hops;      /* by move */
    /* Sets of moves, if there are at most FW_MOST_MASKED_MOVES. */
    uint32_t boxes[FW_MOST_MASKED_MOVES]; /* by move: those whose cells it needs to be open */
    uint32_t sides[FW_MAX_DIMS][2];       /* by axis: those that go back along it, and ahead */
} fw_terrain;

/* Checks the caller's costs against a valid grid, without reading them. */
fw_status fw_check_costs(fw_context *context, fw_costs costs, const fw_array *grid);

/* Picks the costs' no-data cells, which must be made walls before fw_terrain_make. */
fw_selector fw_select_missing_costs(fw_context *context, fw_costs costs);

/* Makes a terrain of a packed grid. Costs of NaN and +inf become walls. `spacing` has a size for
 * each axis. */
fw_status fw_terrain_make(fw_pool *pool, fw_padded_grid *grid, fw_costs costs,
                          const double *spacing, fw_cost_storage storage, fw_terrain *terrain);

/* Sets the bits of its cells, once all the walls are known. */
fw_status fw_terrain_mark(fw_context *context, const fw_terrain *terrain);

/* For fw_terrain_make, in costs.c. */
fw_status fw_terrain_load_costs(fw_pool *pool, fw_terrain *terrain, const fw_array *costs,
                                fw_cost_storage storage);

/* Lists the hops of an open cell that is on the border or touches a wall. */
const fw_hop *fw_terrain_odd_hops(const fw_terrain *terrain, size_t cell, fw_hop *room);

static inline bool fw_is_usual(unsigned mark) {
    return (mark & (FW_INNER | FW_CLEAR)) == (FW_INNER | FW_CLEAR);
}

/* An open cell's hops, one for each move. `mark` is its byte, and `room` has space for them. */
static inline const fw_hop *fw_terrain_hops(const fw_terrain *terrain, size_t cell, unsigned mark,
                                            fw_hop *room) {
    return fw_is_usual(mark) ? terrain->hops : fw_terrain_odd_hops(terrain, cell, room);
}

static inline double fw_terrain_cost(const fw_terrain *terrain, size_t cell) {
    return terrain->singles ? terrain->singles[cell] : terrain->doubles[cell];
}

/* Whether a best path to one cell may come from a neighbour, by a hop of that weight. Without costs
 * the distances are exact sums that were rounded once, so they may miss by that rounding. */
static inline bool fw_is_tight(const fw_terrain *terrain, const double *distances, size_t from,
                               size_t to, double weight) {
    if (!terrain->singles && !terrain->doubles) {
        return distances[from] < distances[to] &&
               distances[from] + weight <= distances[to] * (1 + 0x1p-50);
    }
    double costs =
        terrain->own_share * fw_terrain_cost(terrain, from) + fw_terrain_cost(terrain, to);
    return distances[from] + weight * costs == distances[to];
}

#endif
