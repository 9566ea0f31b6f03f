/* Many routes on one map, or only their lengths: by jump point search where it suits, and else one
 * by one. */
#include "base/workers.h"
#include "grid/route/answer.h"
#include "grid/route/jps.h"

enum {
    WORK_PER_THREAD = 1 << 22 /* pairs times places */
};

typedef struct route_pairs {
    fw_pool *pool;
    const fw_map *map;
    const size_t *ends;
    size_t count;
    double *lengths; /* one of these two is set */
    fw_result **results;

    const fw_jps_tables *tables;
    fw_jps_route *routes; /* by pair, for the results */
    atomic_bool stopped;
    struct {
        fw_jps_scratch scratch;
        char apart[FW_CACHE_LINE]; /* keeps workers off each other's cache lines */
    } * workers;
} route_pairs;

static const size_t *end_of(const route_pairs *pairs, size_t pair, size_t side) {
    return pairs->ends + (2 * pair + side) * pairs->map->padded.grid.dims;
}

/* A search that was stopped fails the whole call. Its cause is still in the context. */
static fw_status check_finished(const fw_result *result) {
    return result->outcome == FW_LIMIT       ? FW_ERROR_LIMIT
           : result->outcome == FW_CANCELLED ? FW_ERROR_CANCELLED
                                             : FW_OK;
}

static fw_status search_alone(void *user, size_t worker, size_t pair) {
    route_pairs *pairs = user;
    fw_result *result;
    (void)worker;
    FW_TRY(fw_map_route(pairs->pool->context, pairs->map, end_of(pairs, pair, 0),
                        end_of(pairs, pair, 1), NULL, &result));
    fw_status status = check_finished(result);
    if (pairs->results) {
        pairs->results[pair] = result;
    } else {
        pairs->lengths[pair] = result->outcome == FW_FOUND ? fw_route_length(result) : INFINITY;
        fw_result_free(result);
    }
    return status;
}

static fw_status search_by_jps(void *user, size_t worker, size_t pair) {
    route_pairs *pairs = user;
    const fw_padded_grid *padded = &pairs->map->padded;
    size_t ends[] = {fw_padded_place(padded, end_of(pairs, pair, 0)),
                     fw_padded_place(padded, end_of(pairs, pair, 1))};
    fw_jps_route route;
    pairs->workers[worker].scratch.stopped = &pairs->stopped;
    FW_TRY(fw_jps_find(pairs->pool, pairs->tables, &pairs->workers[worker].scratch, ends,
                       pairs->results != NULL, &route));
    if (pairs->results) {
        pairs->routes[pair] = route;
    } else {
        pairs->lengths[pair] = route.length * pairs->map->scale;
    }
    return FW_OK;
}

typedef struct found_route {
    const fw_map *map;
    const fw_jps_route *route;
} found_route;

static fw_status adopt(fw_result *result, fw_pool *work, const void *query) {
    const found_route *found = query;
    fw_state_list route = fw_empty_route(result, found->map);
    result->method = "jump point search";
    FW_TRY(FW_NEW(route.pool, route.states, found->route->count * route.state_size));
    for (; route.count < found->route->count; route.count++) {
        fw_padded_cell(&found->map->padded, found->route->places[route.count],
                       fw_state_at(&route, route.count));
        FW_TRY(fw_spend_in_loop(work->context, route.count, FW_PROBE_WORK));
    }
    return fw_answer_route(result, found->map, &route, NAN, NULL);
}

static fw_status run_jps(route_pairs *pairs) {
    fw_context *context = pairs->pool->context;
    size_t work = fw_size_mul(pairs->count, pairs->map->padded.size);
    fw_tasks tasks = {.run = search_by_jps,
                      .user = pairs,
                      .count = pairs->count,
                      .workers = fw_workers_for(context, work, WORK_PER_THREAD),
                      .name = "routes"};
    FW_TRY(FW_NEW_ZEROED(pairs->pool, pairs->workers, tasks.workers));
    pairs->workers[0].scratch.polls = true;
    FW_TRY(pairs->results ? FW_NEW(pairs->pool, pairs->routes, pairs->count) : FW_OK);
    FW_TRY(fw_run_tasks(context, &tasks));
    for (size_t pair = 0; pairs->results && pair < pairs->count; pair++) {
        found_route found = {pairs->map, &pairs->routes[pair]};
        FW_TRY(fw_search_run(context, NULL, adopt, &found, &pairs->results[pair]));
        FW_TRY(check_finished(pairs->results[pair]));
        fw_free(pairs->pool, pairs->routes[pair].places);
        FW_TRY(fw_spend(context, sizeof(fw_result)));
    }
    return FW_OK;
}

static fw_status check_pairs(fw_context *context, const route_pairs *pairs) {
    FW_TRY(fw_require(context, pairs->ends, "the list of ends"));
    for (size_t pair = 0; pair < pairs->count; pair++) {
        fw_route_ends ends = {end_of(pairs, pair, 0), end_of(pairs, pair, 1), 1};
        if (fw_check_ends(context, pairs->map, ends) != FW_OK) {
            fw_locate_error(context, "pair %zu", pair);
            return FW_ERROR_ARGUMENT;
        }
        FW_TRY(fw_poll_piece(context, pair + 1, 1));
    }
    return FW_OK;
}

static fw_status search_pairs(fw_context *context, route_pairs pairs) {
    fw_pool pool = fw_pool_make(context);
    pairs.pool = &pool;
    FW_TRY(fw_require(context, pairs.map, "the map"));
    if (pairs.count == 0) {
        return FW_OK;
    }
    FW_TRY(check_pairs(context, &pairs));
    if (!fw_is_even_plane(pairs.map)) {
        fw_tasks tasks = {.run = search_alone,
                          .user = &pairs,
                          .count = pairs.count,
                          .workers = 1,
                          .name = "routes"};
        return fw_run_tasks(context, &tasks);
    }
    fw_jps_tables *own;
    FW_TRY(fw_jps_tables_of(context, pairs.map, &pairs.tables, &own));
    fw_status status = fw_pool_finish(&pool, run_jps(&pairs));
    fw_jps_free_tables(own);
    return status;
}

fw_status fw_map_lengths(fw_context *context, const fw_map *map, const size_t *ends, size_t count,
                         double *lengths) {
    fw_context fallback;
    context = fw_enter(context, &fallback);
    FW_TRY(count > 0 ? fw_require(context, lengths, "the place for the lengths") : FW_OK);
    route_pairs pairs = {.map = map, .ends = ends, .count = count};
    pairs.lengths = lengths;
    return search_pairs(context, pairs);
}

fw_status fw_map_routes(fw_context *context, const fw_map *map, const size_t *ends, size_t count,
                        fw_result **results) {
    fw_context fallback;
    context = fw_enter(context, &fallback);
    FW_TRY(count > 0 ? fw_require(context, results, "the place for the results") : FW_OK);
    for (size_t pair = 0; pair < count; pair++) {
        results[pair] = NULL;
    }
    fw_status status = search_pairs(
        context, (route_pairs){.map = map, .ends = ends, .count = count, .results = results});
    for (size_t pair = 0; status != FW_OK && pair < count; pair++) {
        fw_result_free(results[pair]);
        results[pair] = NULL;
    }
    return status;
}
