/* The cheapest route on a map with costs. */
#ifndef FW_GRID_ROUTE_CHEAPEST_H
#define FW_GRID_ROUTE_CHEAPEST_H

#include "grid/route/map.h"

/* Appends the route's cells to a list, or none if there is no route. `visited` is set even after a
 * failure. */
fw_status fw_find_cheapest_route(fw_pool *pool, const fw_map *map, fw_route_ends ends,
                                 fw_state_list *route, double *cost, uint64_t *visited);

#endif
