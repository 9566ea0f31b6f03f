/* A* (Hart, Nilsson and Raphael, 1968) finds the number of moves. It expands the open state with
 * the least depth + bound, and opens a state again if it finds a shorter way there. So some state
 * of a shortest path is always open at its true depth, even if the heuristic is not consistent, and
 * the least sum is a lower bound on the answer.
 *
 * Which path A* finds depends on the heuristic. So a depth-first search, within that number of
 * moves and in the order of the successors, then marks the states of the first path, or of all. */
#include "search/space/a_star.h"

#include "base/heap.h"
#include "search/space/graph.h"

/* A depth and a bound each fit 31 bits, so that their sum and a tie-break share a heap's key. */
#define MOST_MOVES ((uint32_t)INT32_MAX)
#define UNREACHED UINT32_MAX
#define DEAD_END UINT32_MAX

typedef struct guided_node {
    uint32_t depth; /* the fewest moves found from a start, or UNREACHED */
    uint32_t bound; /* on the moves to a goal, or DEAD_END; it is 0 at the goals alone */
    bool on_path;
} guided_node;

/* A state on the depth-first search's stack, whose successors are choices[next] to choices[end]. */
typedef struct guided_frame {
    size_t node;
    size_t next;
    size_t end;
} guided_frame;

typedef struct guided_search {
    fw_result *result;
    fw_model *model;
    const fw_space_query *query;
    fw_state_set goals;
    fw_state_set states;
    guided_node *nodes; /* one for each of those */
    fw_heap open;
    size_t *choices; /* the nodes of successors */
    guided_frame *frames;
} guided_search;

static fw_status overestimate(const guided_search *self) {
    return FW_REFUSE(self->model->pool->context,
                     "the heuristic callback gave more than the moves that are left");
}

static fw_status test_goals(const guided_search *self, size_t first, size_t count, bool *answers) {
    const fw_state_list *list = &self->states.list;
    if (self->query->is_goal) {
        return fw_check_callback(self->model, "is_goal",
                                 self->query->is_goal(self->model->space.user, 0,
                                                      fw_state_at(list, first), count, answers));
    }
    for (size_t at = 0; at < count; at++) {
        answers[at] = fw_state_find(&self->goals, fw_state_at(list, first + at)) != FW_ABSENT;
    }
    return FW_OK;
}

/* Makes the nodes of a batch of new states. */
static fw_status add_nodes(guided_search *self, size_t first, size_t count) {
    const fw_space *space = &self->model->space;
    uint64_t bounds[FW_MAX_BATCH];
    bool is_goal[FW_MAX_BATCH];
    FW_TRY(FW_RESERVE(self->model->pool, self->nodes, first + count));
    FW_TRY(test_goals(self, first, count, is_goal));
    FW_TRY(fw_check_callback(
        self->model, "heuristic",
        space->heuristic(space->user, 0, fw_state_at(&self->states.list, first), count, bounds)));
    for (size_t at = 0; at < count; at++) {
        if (is_goal[at] && bounds[at] > 0) {
            return overestimate(self);
        }
        uint32_t bound = (uint32_t)FW_MIN(FW_MAX(bounds[at], is_goal[at] ? 0 : 1), MOST_MOVES);
        self->nodes[first + at] = (guided_node){
            .depth = UNREACHED, .bound = bounds[at] == FW_DEAD_END ? DEAD_END : bound};
    }
    return FW_OK;
}

/* Lists in `choices`, from `first` to `*end`, the nodes of a node's successors; or of the starts,
 * for FW_ABSENT. */
static fw_status list_choices(guided_search *self, size_t node, size_t first, size_t *end) {
    fw_model *model = self->model;
    const fw_state_list *states = &self->states.list;
    const fw_state_list *output = fw_model_output(model, 0);
    FW_TRY(node == FW_ABSENT
               ? fw_model_allowed(model, self->query->starts, self->query->start_count)
               : fw_model_expand(model, 0, FW_FORWARD, fw_state_at(states, node), 1));
    /* The callbacks' cost is unknown, so each state is charged as several probes. */
    FW_TRY(fw_poll_after(model->pool->context,
                         (output->count + 1) * (states->state_size + (size_t)8 * FW_PROBE_WORK),
                         "states", states->count, 0));
    *end = first + output->count;
    FW_TRY(FW_RESERVE(model->pool, self->choices, *end));
    size_t known = states->count;
    for (size_t at = 0; at < output->count; at++) {
        FW_TRY(fw_state_add(&self->states, fw_state_at(output, at), &self->choices[first + at]));
    }
    self->result->visited = states->count;
    for (; known < states->count; known += FW_MAX_BATCH) {
        FW_TRY(add_nodes(self, known, FW_MIN(states->count - known, FW_MAX_BATCH)));
    }
    return FW_OK;
}

static uint64_t least_moves(guided_node node) {
    return (uint64_t)node.depth + node.bound;
}

/* Of equal sums, the state that seems nearest to a goal comes first. */
static uint64_t key_of(guided_node node) {
    return least_moves(node) << 32 | node.bound;
}

static fw_status open_choices(guided_search *self, size_t parent, uint32_t depth) {
    if (depth > MOST_MOVES) {
        return FW_FAIL(self->model->pool->context, FW_ERROR_LIMIT,
                       "A* can go no further than %d moves", INT32_MAX);
    }
    size_t count;
    FW_TRY(list_choices(self, parent, 0, &count));
    for (size_t at = 0; at < count; at++) {
        guided_node *node = &self->nodes[self->choices[at]];
        if (depth < node->depth && node->bound != DEAD_END) {
            node->depth = depth;
            FW_TRY(fw_heap_push(self->model->pool, &self->open,
                                (fw_heap_entry){key_of(*node), self->choices[at]}));
        }
    }
    return FW_OK;
}

/* If it finds a goal, the result's lower bound is the number of moves. */
static fw_status find_moves(guided_search *self, bool *found) {
    FW_TRY(open_choices(self, FW_ABSENT, 0));
    while (self->open.count > 0) {
        fw_heap_entry entry = fw_heap_pop(&self->open);
        guided_node node = self->nodes[entry.item];
        if (entry.key != key_of(node)) {
            continue; /* a shorter way was found after this entry was made */
        }
        FW_TRY(fw_result_raise_bound(self->result, least_moves(node)));
        if (node.bound == 0) {
            *found = true;
            return node.depth == self->result->at_least ? FW_OK : overestimate(self);
        }
        FW_TRY(open_choices(self, entry.item, node.depth + 1));
    }
    return FW_OK;
}

static fw_status push_frame(guided_search *self, uint32_t level, size_t node) {
    FW_TRY(FW_RESERVE(self->model->pool, self->frames, (size_t)level + 1));
    guided_frame *frame = &self->frames[level];
    *frame = (guided_frame){.node = node, .next = level > 0 ? frame[-1].end : 0};
    return list_choices(self, node, frame->next, &frame->end);
}

/* Tries the next choice of the frame at `*level`, which lies that many moves from a start. A choice
 * that needs a search gets a frame, and is tried again once that has marked it or ruled it out. */
static fw_status try_choice(guided_search *self, uint32_t *level) {
    const fw_result *result = self->result;
    guided_frame *frame = &self->frames[*level];
    size_t choice = self->choices[frame->next];
    guided_node *node = &self->nodes[choice];
    if (*level > node->depth || *level + (uint64_t)node->bound > result->at_least) {
        frame->next++;
        return FW_OK;
    }
    if (node->bound > 0 && !node->on_path) {
        node->depth = *level;
        return push_frame(self, ++*level, choice);
    }
    if (*level < (node->bound == 0 ? result->at_least : node->depth)) {
        return overestimate(self); /* it hid a shorter path from A* */
    }
    node->depth = *level;
    node->on_path = true;
    if (frame->node != FW_ABSENT) {
        self->nodes[frame->node].on_path = true;
    }
    frame->next = result->options.count || result->options.all ? frame->next + 1 : frame->end;
    return FW_OK;
}

/* A state that fails has its bound raised, so it is searched again only from a lesser depth. */
static fw_status mark_paths(guided_search *self) {
    uint32_t level = 0;
    FW_TRY(push_frame(self, level, FW_ABSENT));
    for (;;) {
        const guided_frame *frame = &self->frames[level];
        if (frame->next < frame->end) {
            FW_TRY(try_choice(self, &level));
            continue;
        }
        if (level-- == 0) {
            return FW_OK;
        }
        guided_node *node = &self->nodes[frame->node];
        if (!node->on_path) {
            node->bound = (uint32_t)(self->result->at_least - level + 1);
        }
    }
}

static fw_status is_marked(const void *user, const void *state, uint64_t step, bool *answer) {
    const guided_search *self = user;
    size_t node = fw_state_find(&self->states, state);
    *answer = node != FW_ABSENT && self->nodes[node].on_path && self->nodes[node].depth == step;
    return FW_OK;
}

static fw_status add_goals(guided_search *self) {
    const fw_state_list *allowed = fw_model_output(self->model, 0);
    FW_TRY(fw_model_allowed(self->model, self->query->goals, self->query->goal_count));
    for (size_t at = 0; at < allowed->count; at++) {
        FW_TRY(fw_spend_in_loop(allowed->pool->context, at, allowed->state_size + FW_PROBE_WORK));
        FW_TRY(fw_state_add(&self->goals, fw_state_at(allowed, at), NULL));
    }
    return FW_OK;
}

fw_status fw_space_a_star(fw_result *result, fw_pool *pool, fw_model *model,
                          const fw_space_query *query) {
    fw_state_set empty = fw_state_set_make(model->pool, model->space.state_size);
    guided_search self = {result, model, query, .goals = empty, .states = empty};
    result->method = "A* from the start, since the space has a heuristic";
    FW_TRY(fw_poll(pool->context, "states", 0, 0));
    FW_TRY(add_goals(&self));
    if (!query->is_goal && self.goals.list.count == 0) {
        return fw_result_none(result, FW_NO_GOAL_ALLOWED);
    }
    bool found = false;
    FW_TRY(find_moves(&self, &found));
    if (!found) {
        return fw_result_none(result,
                              self.states.list.count ? FW_NO_GOAL_REACHED : FW_NO_START_ALLOWED);
    }
    fw_free(model->pool, self.open.entries);
    FW_TRY(mark_paths(&self));
    return fw_trace_paths(result, pool, model, query, is_marked, &self);
}
