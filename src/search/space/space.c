/* Shortest paths in a user's space, by breadth-first search: from both ends where there are goals
 * and predecessors, else from the starts. graph.c then traces the paths. A space with a
 * heuristic goes to a_star.c. */
#include "fewest/space.h"

#include "search/layers.h"
#include "search/space/a_star.h"
#include "search/space/graph.h"

enum {
    /* Hash sets are tried first, since two ends usually meet early. The search starts again with a
     * ranked table once they pass both this many times its size and SMALL_ANYWAY bytes. */
    HASHED_EXCESS = 4,
    SMALL_ANYWAY = 64 << 20
};

typedef struct space_search {
    const fw_space *space;
    const fw_space_query *given_query;
    fw_space_query query; /* at this version's size */
    fw_result *result;
    fw_pool pool;
    fw_model model;
    fw_meeting meeting;
    fw_visited *other; /* the side in which a frontier is being looked up */
    bool can_rank;     /* if the hash sets outgrow their budget, a ranked table can take over */
} space_search;

static fw_status find_meetings(void *user, const void *states, size_t count) {
    space_search *self = user;
    fw_visited *other = self->other;
    bool met[FW_MAX_BATCH];
    FW_TRY(other ? other->ops->holds(other, other->layers - 1, states, count, met)
                 : fw_check_callback(
                       &self->model, "is_goal",
                       self->query.is_goal(self->model.space.user, 0, states, count, met)));
    return fw_add_where(&self->meeting.states, states, met, count);
}

/* Looks up the smaller frontier in the other, or else puts the only one to the goal test. */
static fw_status meet(space_search *self, bool *met) {
    fw_visited *const *visited = self->meeting.visited;
    bool backward_smaller =
        visited[FW_BACKWARD] && visited[FW_BACKWARD]->size < visited[FW_FORWARD]->size;
    fw_visited *smaller = visited[backward_smaller ? FW_BACKWARD : FW_FORWARD];
    self->other = visited[backward_smaller ? FW_FORWARD : FW_BACKWARD];
    FW_TRY(smaller->ops->read(smaller, smaller->layers - 1, find_meetings, self));
    *met = self->meeting.states.list.count > 0;
    return FW_OK;
}

static fw_status grow(void *user, fw_side side, uint64_t depth, fw_growth *layer) {
    (void)depth;
    space_search *self = user;
    fw_visited *visited = self->meeting.visited[side];
    bool any;
    FW_TRY(visited->ops->grow(visited, &any));
    if (!any) {
        return FW_OK;
    }
    FW_TRY(fw_visited_advance(visited));
    layer->size = visited->size;
    return meet(self, &layer->met);
}

static const char *one_sided_because(const space_search *self, fw_store store) {
    if (store == FW_STORE_RANKED) {
        return self->query.store == store
                   ? "3 bits a state over a ranking, from the start, as asked"
                   : "3 bits a state over a ranking, from the start, since hash sets grew too "
                     "large";
    }
    if (self->query.is_goal) {
        return "states in a hash set, from the start, since the goal is a test";
    }
    if (!fw_model_has_predecessors(&self->model)) {
        return "states in a hash set, from the start, since moves are one-way";
    }
    return self->result->options.method == FW_METHOD_ONE_SIDED
               ? "states in a hash set, from the start, as asked"
               : NULL;
}

static fw_status check_query(space_search *self, const fw_visited *config) {
    fw_context *context = self->pool.context;
    const fw_space_query *query = &self->query;
    fw_method method = self->result->options.method;
    FW_TRY(query->start_count ? fw_require(context, query->starts, "the array of starts") : FW_OK);
    FW_TRY(query->goal_count ? fw_require(context, query->goals, "the array of goals") : FW_OK);
    FW_TRY(fw_check_store(config, query->store));
    const char *fault = NULL;
    if (query->is_goal && query->goal_count > 0) {
        fault = "give goals or is_goal, not both";
    } else if (method == FW_METHOD_GUIDED &&
               (!self->model.space.heuristic || query->store == FW_STORE_RANKED)) {
        fault = "the guided method needs a heuristic and a hashed store";
    } else if (method == FW_METHOD_TWO_SIDED && one_sided_because(self, query->store)) {
        fault = "a two-sided search needs goals, a hashed store, and expand_back or reversible";
    } else if (query->store == FW_STORE_RANKED && !self->model.space.reversible) {
        fault = "a path through a ranked store needs reversible moves";
    }
    return fault ? FW_REFUSE(context, "%s", fault) : FW_OK;
}

static fw_status seed(space_search *self, fw_visited config, fw_store store, fw_stepper *stepper) {
    const fw_space_query *query = &self->query;
    fw_visited **visited = self->meeting.visited;
    self->meeting =
        (fw_meeting){.states = fw_state_set_make(&self->pool, self->model.space.state_size)};
    FW_TRY(fw_visited_create(&config, store, &visited[FW_FORWARD]));
    FW_TRY(fw_visited_seed(visited[FW_FORWARD], query->starts, query->start_count));
    stepper->seeds[FW_FORWARD].size = visited[FW_FORWARD]->size;
    if (!query->is_goal) {
        config.side = FW_BACKWARD;
        FW_TRY(fw_hashed_create(&config, &visited[FW_BACKWARD]));
        FW_TRY(fw_visited_seed(visited[FW_BACKWARD], query->goals, query->goal_count));
        stepper->seeds[FW_BACKWARD].size = visited[FW_BACKWARD]->size;
    }
    return meet(self, &stepper->seeds[FW_FORWARD].met);
}

static bool is_guided(const space_search *self, fw_store store) {
    const fw_search_options *options = &self->result->options;
    return options->method == FW_METHOD_GUIDED ||
           (options->method == FW_METHOD_AUTO && self->model.space.heuristic && !options->layers &&
            store != FW_STORE_RANKED);
}

static void limit_hash_sets(space_search *self, const fw_visited *config) {
    fw_method method = self->result->options.method;
    self->can_rank = self->query.store == FW_STORE_AUTO && self->model.space.reversible &&
                     method != FW_METHOD_TWO_SIDED && method != FW_METHOD_GUIDED &&
                     fw_ranked_fits(config);
    if (self->can_rank) {
        size_t fair = fw_size_mul(fw_ranked_bytes(config), HASHED_EXCESS);
        self->model.hash_budget = FW_MIN(self->model.hash_budget, FW_MAX(fair, SMALL_ANYWAY));
    }
}

static fw_status search_with(space_search *self, fw_pool *work, fw_store store) {
    fw_result *result = self->result;
    fw_visited config = {.model = &self->model, .traced = true};
    FW_TRY(fw_model_open(&self->model, &self->pool, self->space));
    FW_TRY(check_query(self, &config));
    if (store == FW_STORE_AUTO) {
        limit_hash_sets(self, &config);
    }
    if (is_guided(self, store)) {
        return fw_space_a_star(result, work, &self->model, &self->query);
    }
    const char *one_sided = one_sided_because(self, store);
    result->method = one_sided
                         ? one_sided
                         : "states in hash sets, from both ends, since moves can be taken back";
    fw_stepper stepper = {.self = self, .grow = grow};
    FW_TRY(seed(self, config, store, &stepper));
    if (stepper.seeds[FW_FORWARD].size == 0) {
        return fw_result_none(result, FW_NO_START_ALLOWED);
    }
    if (!self->query.is_goal && stepper.seeds[FW_BACKWARD].size == 0) {
        return fw_result_none(result, FW_NO_GOAL_ALLOWED);
    }
    fw_reach reach;
    FW_TRY(fw_grow_layers(result, &stepper, one_sided ? FW_GROW_FORWARD : FW_GROW_CHEAPER, &reach));
    if (result->outcome == FW_NONE) {
        return fw_result_none(result, reach.last == FW_FORWARD
                                          ? FW_NO_GOAL_REACHED
                                          : "no state that leads to a goal is a start");
    }
    return fw_trace_meeting(result, work, &self->meeting, &self->query);
}

static fw_status run(fw_result *result, fw_pool *work, const void *given) {
    space_search self = *(const space_search *)given;
    self.result = result;
    self.pool = fw_pool_make(work->context);
    FW_TRY(fw_require(work->context, self.given_query, "the query"));
    FW_TRY(fw_read_options(work->context, self.given_query, &self.query, sizeof self.query));
    fw_status status = search_with(&self, work, self.query.store);
    fw_pool_clear(&self.pool);
    uint64_t max_moves = result->options.max_moves;
    if (fw_lacked_memory(work->context, status) && self.can_rank &&
        (max_moves == 0 || result->at_least <= max_moves)) {
        result->visited = result->layer_count = 0;
        status = search_with(&self, work, FW_STORE_RANKED);
        fw_pool_clear(&self.pool);
    }
    return status;
}

fw_status fw_space_search(fw_context *context, const fw_space *space, const fw_space_query *query,
                          const fw_search_options *options, fw_result **result) {
    space_search search = {.space = space, .given_query = query};
    return fw_search_run(context, options, run, &search, result);
}

fw_status fw_space_path(fw_context *context, const fw_space *space, const void *start,
                        const void *goal, fw_result **result) {
    fw_space_query query = {.struct_size = sizeof query,
                            .starts = start,
                            .start_count = 1,
                            .goals = goal,
                            .goal_count = 1};
    return fw_space_search(context, space, &query, NULL, result);
}
