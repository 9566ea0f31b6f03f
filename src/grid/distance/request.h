/* A request for a distance field, checked and made ready for any of the methods. */
#ifndef FW_GRID_DISTANCE_REQUEST_H
#define FW_GRID_DISTANCE_REQUEST_H

#include <stdatomic.h>

#include "fewest/distance.h"
#include "grid/cost/terrain.h"
#include "kernels/lane.h"

/* Sources that lie beyond the grid, when that is a tile of 2 or 3 axes. Only fw_band_squares knows
 * them, and then keeps the order of the axes, and works in order on one thread. */
typedef struct fw_outside_sources {
    void *user;
    size_t longest_gap;     /* from the grid to one of them, along the first axis */
    double greatest_square; /* from a cell to one of them */
    /* Gives the slice before the first (side 0), or after the last, its steps on outwards to one of
     * them. Its rows of lanes come all "far". */
    fw_status (*count_beyond)(void *user, size_t side, fw_lane lane, size_t pitch, char *slice);
    /* Lowers lines that have been solved along a later axis. They lie `apart` bytes. */
    fw_status (*lower)(void *user, size_t axis, size_t first_line, fw_lines lines, size_t apart,
                       char *squares);
} fw_outside_sources;

/* It points into itself, so only fw_request_copy copies it. */
typedef struct fw_request {
    fw_context *context;
    fw_pool *pool;
    fw_distance_options options;

    /* The caller's arrays. A method without walls may reorder their axes: see axis_order.h. */
    fw_array grid;
    fw_array wall_grid; /* only with options.wall_grid */
    /* Where only nearest values were asked for, these two may have no data. */
    fw_array distances;
    fw_array nearest;               /* only with options.nearest, which nearest values set too */
    fw_array values;                /* only with options.nearest_value */
    const fw_array *given_grid;     /* in the caller's order, to look those up */
    unsigned measured;              /* a bit for each of the caller's axes that is */
    size_t index_step[FW_MAX_DIMS]; /* what a step along each axis adds to the caller's index */
    size_t cells;
    size_t width;        /* the cells in a row, or in its window */
    size_t full_width;   /* the cells in a row */
    size_t first_column; /* of the window */

    /* A cell's size along an axis is scale * spacing[axis]. Equal sizes go into the scale, so that
     * the work is done in whole numbers. */
    double spacing[FW_MAX_DIMS];
    double scale;
    bool isotropic;    /* the sizes are equal, so every spacing is 1 */
    double bound;      /* the greatest distance that is kept, or +inf */
    double type_limit; /* the greatest distance that the output's type holds */

    fw_selector sources;
    fw_selector walls; /* its pick is FW_PICK_NONE if there are none */
    size_t *points;    /* options.from, as row-major indices in `grid`, ascending */
    bool by_label;     /* labels or signs: each cell measures to the nearest of another label */
    bool spaced_tile;  /* squares of any size come from outside, so all count as rounded */
    const fw_outside_sources *outside; /* or NULL */

    /* Other threads may write these, so they come last, and a copy starts with them clear. */
    atomic_bool clipped; /* a provisional distance was too great for the output, and was dropped */
    atomic_bool stopped; /* a worker has failed */
} fw_request;

/* Fills the outputs of a request that has cells. */
typedef fw_status fw_field_method(fw_request *request);

/* Checks all that fw_distance promises to check. The request borrows the pool. */
fw_status fw_request_open(fw_pool *pool, const fw_array *grid, const fw_distance_options *options,
                          const fw_array *distances, fw_request *request);

/* The request's options without those for nearest values, to open another request with. */
fw_distance_options fw_request_options(const fw_request *request);

/* Puts request->points in ascending order. */
fw_status fw_request_sort_points(fw_request *request);

/* Narrows the arrays to a window of `count` columns. All that reads or writes a row then takes only
 * that piece of it. */
void fw_request_window(fw_request *request, size_t first_column, size_t count);

/* A second view of a request without walls, which can have a window of its own. */
void fw_request_copy(const fw_request *request, fw_request *copy);

/* The first set bit from `start` on, or `count`. */
static inline size_t fw_next_bit(const uint64_t *bits, size_t start, size_t count) {
    for (size_t at = start; at < count; at = (at | 63) + 1) {
        if (bits[at / 64] >> at % 64) {
            return at + fw_lowest_bit(bits[at / 64] >> at % 64);
        }
    }
    return count;
}

/* The sources of some rows, as fw_select_some_rows writes them. In a window, of one row only. */
void fw_request_source_rows(const fw_request *request, size_t row, size_t count, uint64_t *bits);

static inline void fw_request_sources(const fw_request *request, size_t row, uint64_t *bits) {
    fw_request_source_rows(request, row, 1, bits);
}

/* The labels of a row, with `by_label`; signs have two. `bits` is scratch for one row. */
void fw_request_labels(const fw_request *request, size_t row, uint64_t *bits, uint64_t *labels);

/* The caller's index of the first cell of a row. */
size_t fw_request_row_index(const fw_request *request, size_t row);

static inline bool fw_request_measures(const fw_request *request, size_t axis) {
    return request->measured >> axis & 1;
}

static inline bool fw_request_has_walls(const fw_request *request) {
    return request->walls.selection.pick != FW_PICK_NONE;
}

static inline fw_selector fw_request_no_data(const fw_request *request) {
    const double *value = request->options.no_data;
    return (fw_selector){
        request->context->cpu, &request->grid, {FW_PICK_VALUES, value, value != NULL}, NULL};
}

static inline fw_costs fw_request_costs(const fw_request *request) {
    const fw_distance_options *options = &request->options;
    return (fw_costs){options->cost, options->cost_no_data, options->cost_rule};
}

/* What a step along a row adds to the caller's index. */
static inline size_t fw_request_cell_step(const fw_request *request) {
    return request->index_step[request->grid.dims - 1];
}

#endif
