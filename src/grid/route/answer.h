/* What a result holds of a route, besides its cells. */
#ifndef FW_GRID_ROUTE_ANSWER_H
#define FW_GRID_ROUTE_ANSWER_H

#include "grid/route/from_goal.h"
#include "search/result.h"

static inline fw_state_list fw_empty_route(fw_result *result, const fw_map *map) {
    return (fw_state_list){.pool = &result->pool,
                           .state_size = map->padded.grid.dims * sizeof(size_t)};
}

/* Completes a result with a route that began as fw_empty_route, or with "none" if it is still
 * empty. `cost` is NaN without costs. `search` lies in the result's pool, and lets it count and
 * list all best routes; it may be NULL. */
fw_status fw_answer_route(fw_result *result, const fw_map *map, const fw_state_list *route,
                          double cost, const fw_goal_search *search);

#endif
