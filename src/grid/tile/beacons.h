/* Makes, checks and applies lists of beacons: the cells outside a tile that may be nearest to a
 * cell inside it (see fewest/tile.h).
 *
 * A beacon costs more the deeper a cell lies in the tile that sees it, and a far one never gains on
 * a near one. So a line keeps only those that are the cheapest at some depth, their lower envelope,
 * and they take over from each other in order, from the farthest to the nearest. */
#ifndef FW_GRID_TILE_BEACONS_H
#define FW_GRID_TILE_BEACONS_H

#include "grid/distance/edt/envelope.h"
#include "grid/graph/validate.h"
#include "grid/tile/spaced.h"

/* What a gap costs along one axis. With a spacing the costs are rounded, and where two are too
 * close to call both beacons are kept and tried. */
typedef struct fw_gap_rule {
    fw_metric metric;
    double weight; /* of a gap's square */
    bool rounded;
} fw_gap_rule;

static inline fw_gap_rule fw_gap_rule_of(const fw_request *tile, fw_metric metric, size_t axis) {
    return (fw_gap_rule){metric, tile->spacing[axis] * tile->spacing[axis], tile->spaced_tile};
}

typedef struct fw_beacon_list {
    fw_pool *pool;
    fw_gap_rule rule;
    size_t reach; /* beacons that are of use only deeper than this are dropped */
    fw_beacon *items;
    size_t count;
} fw_beacon_list;

/* The cells of one line, from a side inwards. */
typedef struct fw_ray {
    char *cells;
    ptrdiff_t step; /* in bytes */
    size_t count;
    fw_lane lane;
} fw_ray;

/* `step` is in cells. */
static inline fw_ray fw_ray_of_reals(double *cells, size_t step, size_t count) {
    return (fw_ray){(char *)cells, (ptrdiff_t)(step * sizeof *cells), count, FW_LANE_REAL};
}

static inline double *fw_real_at(fw_ray ray, ptrdiff_t depth) {
    return (double *)(ray.cells + depth * ray.step);
}

/* The same cells from the other side. */
static inline fw_ray fw_ray_reversed(fw_ray ray) {
    return (fw_ray){ray.cells + (ptrdiff_t)(ray.count - 1) * ray.step, -ray.step, ray.count,
                    ray.lane};
}

/* Its distance, or the square of that, to the cell so deep in the tile. */
double fw_beacon_cost(fw_gap_rule rule, fw_beacon beacon, size_t depth);

fw_status fw_beacons_check(fw_context *context, fw_beacons beacons, size_t lines);

/* Adds a beacon that comes after all of the list's, if it is of use. */
fw_status fw_beacons_add(fw_beacon_list *list, fw_beacon beacon);

/* Adds the cells of `part` of a line of reals that may be nearest to a cell beyond the ray's start.
 */
fw_status fw_beacons_collect(fw_beacon_list *list, size_t line, fw_ray ray, fw_span part);

/* Lowers a line that has been solved by itself from both its sides, and drops its beacons from the
 * front of their lists. */
fw_status fw_beacons_apply(fw_context *context, fw_gap_rule rule, fw_beacons seen[2], size_t line,
                           fw_ray ray);

fw_status fw_beacons_hand_over(const fw_beacon_list *list, fw_beacon_receiver *receive, void *user);

#endif
