/* The calls that find one route: they check the query, and choose the search. */
#include "fewest/route.h"

#include "grid/route/answer.h"
#include "grid/route/cheapest.h"

enum {
    /* Past this, a step of length sqrt(4) ties with two steps of length 1. */
    MOST_COUNTED_AXES = 3
};

typedef struct route_query {
    const fw_map *map;
    fw_route_ends ends;
} route_query;

static fw_status check_options(fw_context *context, const fw_search_options *options,
                               const fw_map *map) {
    if (options->method > FW_METHOD_ONE_SIDED) {
        return FW_REFUSE(context, "a route is searched for from one side; use the default method");
    }
    const char *asked = options->count       ? "a count of the routes"
                        : options->all       ? "a list of all routes"
                        : options->max_moves ? "a bound on the moves"
                                             : NULL;
    if (asked && (map->terrain || !map->even)) {
        return FW_REFUSE(
            context, "%s cannot be combined with %s, since best routes may differ in their moves",
            map->terrain ? "costs" : "an uneven spacing", asked);
    }
    if ((options->count || options->all) && map->padded.kinds > MOST_COUNTED_AXES) {
        return FW_REFUSE(context,
                         "octile routes can be counted or listed along at most %d axes; use the "
                         "taxicab or chessboard metric",
                         MOST_COUNTED_AXES);
    }
    return FW_OK;
}

static fw_status trace(const fw_goal_search *search, const size_t *start, fw_state_list *route) {
    FW_TRY(fw_state_push(route, start));
    for (size_t step = 0; step < route->count; step++) {
        FW_TRY(fw_next_route_cells(search, fw_state_at(route, step), 1, route));
        if ((~step & search->padded.poll_mask) == 0) {
            FW_TRY(fw_poll(route->pool->context, NULL, 0, 0));
        }
    }
    return FW_OK;
}

static fw_status find_shortest(fw_result *result, fw_pool *work, const route_query *asked) {
    const fw_map *map = asked->map;
    fw_state_list route = fw_empty_route(result, map);
    fw_goal_search *search;
    FW_TRY(FW_NEW(work, search, 1));
    uint64_t stride = fw_longest_step(&map->padded);
    uint64_t moves = result->options.max_moves;
    uint64_t most = moves > 0 && moves < UINT64_MAX / stride ? moves * stride : UINT64_MAX;
    result->method = map->ranks ? "a rising flood, then A* from the goal" : "A* from the goal";
    fw_status status = fw_search_from_goal(work, map, asked->ends, most, search);
    uint64_t at_least = (search->at_least + stride - 1) / stride;
    result->visited = search->visited;
    result->at_least = at_least;
    FW_TRY(status);
    FW_TRY(fw_result_raise_bound(result, at_least));
    FW_TRY(search->found ? trace(search, asked->ends.start, &route) : FW_OK);
    return fw_answer_route(result, map, &route, NAN, search);
}

static fw_status find_route(fw_result *result, fw_pool *work, const void *query) {
    const route_query *asked = query;
    const fw_map *map = asked->map;
    FW_TRY(fw_check_ends(work->context, map, asked->ends));
    FW_TRY(check_options(work->context, &result->options, map));
    if (asked->ends.goal_count == 0) {
        return fw_result_none(result, "there is no goal");
    }
    if (!map->terrain) {
        return find_shortest(result, work, asked);
    }
    fw_state_list route = fw_empty_route(result, map);
    double cost;
    result->method = "A* over the costs, from the start";
    FW_TRY(fw_find_cheapest_route(work, map, asked->ends, &route, &cost, &result->visited));
    return fw_answer_route(result, map, &route, cost, NULL);
}

fw_status fw_map_route_to_any(fw_context *context, const fw_map *map, const size_t *start,
                              const size_t *goals, size_t count, const fw_search_options *options,
                              fw_result **result) {
    route_query query = {map, {start, goals, count}};
    return fw_search_run(context, options, find_route, &query, result);
}

fw_status fw_map_route(fw_context *context, const fw_map *map, const size_t *start,
                       const size_t *goal, const fw_search_options *options, fw_result **result) {
    return fw_map_route_to_any(context, map, start, goal, 1, options, result);
}

fw_status fw_route(fw_context *context, const fw_array *grid, const fw_map_options *options,
                   const size_t *start, const size_t *goal, fw_result **result) {
    fw_context fallback;
    fw_map_options settings;
    fw_map *map;
    if (result) {
        *result = NULL;
    }
    FW_TRY(fw_read_options(fw_enter(context, &fallback), options, &settings, sizeof settings));
    settings.struct_size = sizeof settings;
    settings.borrow_cost = true;
    FW_TRY(fw_map_create(context, grid, &settings, &map));
    fw_status status = fw_map_route(context, map, start, goal, NULL, result);
    fw_map_free(map);
    return status;
}
