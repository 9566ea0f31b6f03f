/* Planes with square cells, on which lengths fit one integer and so searches are fastest. */
#ifndef FW_GRID_ROUTE_PLANE_H
#define FW_GRID_ROUTE_PLANE_H

#include "grid/route/map.h"

/* The costs of octile steps. Their ratio is a convergent of sqrt(2), so sums of fewer than
 * FW_PLANE_PLACES steps are in the order of the true lengths, and have 60 bits at most. */
#define FW_STRAIGHT UINT64_C(1311738121)
#define FW_DIAGONAL UINT64_C(1855077841)
#define FW_PLANE_PLACES (UINT32_C(1) << 29)

static inline bool fw_is_even_plane(const fw_map *map) {
    return map->padded.long_axes == 2 && map->padded.size < FW_PLANE_PLACES && map->even &&
           !map->ranks && !map->terrain;
}

/* The cost of the way to a neighbour across a corner. */
static inline uint64_t fw_diagonal_cost(fw_metric metric) {
    return metric == FW_OCTILE ? FW_DIAGONAL : metric == FW_TAXICAB ? 2 * FW_STRAIGHT : FW_STRAIGHT;
}

/* A cell of the padded grid. */
typedef struct fw_plane_point {
    size_t row;
    size_t column;
} fw_plane_point;

static inline fw_plane_point fw_plane_point_at(size_t place, size_t pitch) {
    return (fw_plane_point){(uint32_t)place / (uint32_t)pitch, (uint32_t)place % (uint32_t)pitch};
}

static inline size_t fw_gap(size_t one, size_t other) {
    return one > other ? one - other : other - one;
}

/* The least cost between two points, if there were no walls. */
static inline uint64_t fw_plane_heuristic(fw_plane_point from, fw_plane_point to,
                                          uint64_t diagonal) {
    size_t down = fw_gap(from.row, to.row);
    size_t across = fw_gap(from.column, to.column);
    return FW_MAX(down, across) * FW_STRAIGHT + FW_MIN(down, across) * (diagonal - FW_STRAIGHT);
}

#endif
