/* Every state that the backward side visited leads to a goal, but most of the forward side's lead
 * nowhere. So a pass from the meeting back to the starts collects the useful ones, which lie on
 * shortest paths. Then a pass from the starts records the moves: all of them, or one path's. */
#include "search/space/graph.h"

typedef struct path_graph {
    fw_state_set nodes; /* in order of step */
    size_t *ends;       /* node n has the edges from ends[n] to ends[n + 1] */
    size_t *edges;
} path_graph;

typedef struct useful_states {
    fw_meeting *meeting;
    fw_model *model;
    fw_state_set *useful; /* deepest first */
    size_t *ends;         /* the useful states at depth d or more come before ends[d] */
    uint64_t depth;       /* of the layer being searched for useful states */
    uint64_t moves;
} useful_states;

typedef struct path_tracer {
    fw_model *model;
    fw_on_path *on_path;
    const void *user;
    uint64_t moves;
    size_t most; /* choices to keep at each step */
    path_graph *graph;
    size_t edge_count;
    size_t step_start; /* the first node of the step being linked to */
    size_t *parents;   /* of each node: the last with an edge to it */
} path_tracer;

fw_status fw_add_where(fw_state_set *set, const void *states, const bool *answers, size_t count) {
    for (size_t at = 0; at < count; at++) {
        if (answers[at]) {
            FW_TRY(fw_state_add(set, (const char *)states + at * set->list.state_size, NULL));
        }
    }
    return FW_OK;
}

/* Finds a layer's useful states among the predecessors of the next layer's, from index `first`. */
static fw_status useful_predecessors(useful_states *self, size_t first) {
    fw_visited *visited = self->meeting->visited[FW_FORWARD];
    const fw_state_list *output = fw_model_output(self->model, 0);
    for (size_t end = self->ends[self->depth + 1]; first < end; first += FW_MAX_BATCH) {
        FW_TRY(fw_poll(self->model->pool->context, NULL, 0, 0));
        FW_TRY(fw_model_expand(self->model, 0, FW_BACKWARD, fw_state_at(&self->useful->list, first),
                               FW_MIN(end - first, FW_MAX_BATCH)));
        for (size_t at = 0; at < output->count; at += FW_MAX_BATCH) {
            bool held[FW_MAX_BATCH];
            size_t count = FW_MIN(output->count - at, FW_MAX_BATCH);
            FW_TRY(visited->ops->holds(visited, self->depth, fw_state_at(output, at), count, held));
            FW_TRY(fw_add_where(self->useful, fw_state_at(output, at), held, count));
        }
    }
    return FW_OK;
}

/* Without predecessors, each state of the layer is expanded again. */
static fw_status useful_by_expanding(void *user, const void *states, size_t count) {
    useful_states *self = user;
    const fw_state_list *output = fw_model_output(self->model, 0);
    bool useful[FW_MAX_BATCH] = {false};
    for (size_t at = 0; at < count; at++) {
        FW_TRY(fw_model_expand(self->model, 0, FW_FORWARD,
                               (const char *)states + at * output->state_size, 1));
        for (size_t next = 0; next < output->count && !useful[at]; next++) {
            useful[at] = fw_state_find(self->useful, fw_state_at(output, next)) <
                         self->ends[self->depth + 1];
        }
    }
    return fw_add_where(self->useful, states, useful, count);
}

static fw_status find_useful(useful_states *self) {
    fw_visited *visited = self->meeting->visited[FW_FORWARD];
    FW_TRY(FW_NEW_ZEROED(self->model->pool, self->ends, (size_t)visited->layers + 1));
    self->ends[visited->layers - 1] = self->useful->list.count;
    for (self->depth = visited->layers - 1; self->depth-- > 0;) {
        FW_TRY(fw_model_has_predecessors(self->model)
                   ? useful_predecessors(self, self->ends[self->depth + 2])
                   : visited->ops->read(visited, self->depth, useful_by_expanding, self));
        self->ends[self->depth] = self->useful->list.count;
    }
    return FW_OK;
}

static fw_status is_on_path(const void *user, const void *state, uint64_t step, bool *answer) {
    const useful_states *self = user;
    fw_visited *backward = self->meeting->visited[FW_BACKWARD];
    if (step < self->meeting->visited[FW_FORWARD]->layers) {
        *answer = fw_state_find(self->useful, state) < self->ends[step];
        return FW_OK;
    }
    return backward->ops->holds(backward, self->moves - step, state, 1, answer);
}

static fw_status inconsistent(const path_tracer *self) {
    return FW_REFUSE(self->model->pool->context,
                     "the space's moves disagree with each other; check expand_back, reversible "
                     "and the ranking against expand");
}

/* Links a node to those states of the output that lie at `step`. The starts have no parent. */
static fw_status link_node(path_tracer *self, size_t parent, uint64_t step) {
    path_graph *paths = self->graph;
    const fw_state_list *output = fw_model_output(self->model, 0);
    for (size_t at = 0, kept = 0; at < output->count && kept < self->most; at++) {
        bool wanted;
        FW_TRY(self->on_path(self->user, fw_state_at(output, at), step, &wanted));
        if (!wanted) {
            continue;
        }
        size_t known = paths->nodes.list.count;
        size_t node;
        FW_TRY(fw_state_add(&paths->nodes, fw_state_at(output, at), &node));
        if (node < self->step_start) {
            return inconsistent(self);
        }
        FW_TRY(FW_RESERVE(self->model->pool, self->parents, node + 1));
        if (parent != FW_ABSENT && (node == known || self->parents[node] != parent)) {
            FW_TRY(FW_RESERVE(paths->nodes.list.pool, paths->edges, self->edge_count + 1));
            paths->edges[self->edge_count++] = node;
        }
        self->parents[node] = parent;
        kept++;
    }
    return FW_OK;
}

static fw_status link_steps(path_tracer *self) {
    path_graph *paths = self->graph;
    const fw_state_list *nodes = &paths->nodes.list;
    size_t node = 0;
    for (uint64_t step = 1; step <= self->moves; step++) {
        size_t end = self->step_start = nodes->count;
        FW_TRY(FW_RESERVE(nodes->pool, paths->ends, end + 1));
        for (; node < end; node++) {
            FW_TRY(node % FW_MAX_BATCH ? FW_OK : fw_poll(nodes->pool->context, NULL, 0, 0));
            paths->ends[node] = self->edge_count;
            FW_TRY(fw_model_expand(self->model, 0, FW_FORWARD, fw_state_at(nodes, node), 1));
            FW_TRY(link_node(self, node, step));
            paths->ends[node + 1] = self->edge_count;
            if (paths->ends[node + 1] == paths->ends[node]) {
                return inconsistent(self);
            }
        }
    }
    return FW_OK;
}

static fw_status next(const void *self, const void *state, uint64_t step, size_t most,
                      fw_state_list *out) {
    (void)step;
    const path_graph *paths = self;
    size_t node = fw_state_find(&paths->nodes, state);
    for (size_t edge = paths->ends[node]; edge < paths->ends[node + 1] && most > 0;
         edge++, most--) {
        FW_TRY(fw_state_push(out, fw_state_at(&paths->nodes.list, paths->edges[edge])));
    }
    return FW_OK;
}

fw_status fw_trace_paths(fw_result *result, fw_pool *pool, fw_model *model,
                         const fw_space_query *query, fw_on_path *on_path, const void *user) {
    path_tracer self = {.model = model,
                        .on_path = on_path,
                        .user = user,
                        .moves = result->at_least,
                        .most = result->options.count || result->options.all ? SIZE_MAX : 1};
    FW_TRY(FW_NEW(pool, self.graph, 1));
    *self.graph = (path_graph){.nodes = fw_state_set_make(pool, model->space.state_size)};
    FW_TRY(fw_model_allowed(model, query->starts, query->start_count));
    FW_TRY(link_node(&self, FW_ABSENT, 0));
    size_t start_count = self.graph->nodes.list.count;
    FW_TRY(start_count > 0 ? link_steps(&self) : inconsistent(&self));
    fw_shortest shortest = {.self = self.graph,
                            .state_size = model->space.state_size,
                            .starts = self.graph->nodes.list.states,
                            .start_count = start_count,
                            .next = next};
    return fw_result_trace(result, &shortest);
}

fw_status fw_trace_meeting(fw_result *result, fw_pool *pool, fw_meeting *meeting,
                           const fw_space_query *query) {
    useful_states self = {.meeting = meeting,
                          .model = meeting->visited[FW_FORWARD]->model,
                          .useful = &meeting->states,
                          .moves = result->at_least};
    FW_TRY(find_useful(&self));
    return fw_trace_paths(result, pool, self.model, query, is_on_path, &self);
}
