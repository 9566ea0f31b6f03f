/* The graph of shortest solutions, made from the list of them. */
#include "puzzle/deep/lister.h"

/* The states on shortest solutions. Each lies at one step of them all. */
typedef struct solution_graph {
    const fw_puzzle *puzzle;
    fw_state_set states;
    uint64_t *steps;
} solution_graph;

static fw_status next_states(const void *graph, const void *state, uint64_t step, size_t most,
                             fw_state_list *out) {
    const solution_graph *self = graph;
    const fw_puzzle *puzzle = self->puzzle;
    size_t first = out->count;
    for (size_t move = 0; move < puzzle->space.move_count && out->count - first < most; move++) {
        uint64_t next[FW_MOST_WORDS];
        size_t index = puzzle->ops->step(puzzle, state, move, next)
                           ? fw_state_find(&self->states, next)
                           : FW_ABSENT;
        bool follows = index != FW_ABSENT && self->steps[index] == step + 1;
        for (size_t at = first; follows && at < out->count; at++) {
            follows = memcmp(fw_state_at(out, at), next, out->state_size) != 0;
        }
        FW_TRY(follows ? fw_state_push(out, next) : FW_OK);
    }
    return FW_OK;
}

static fw_status add_path(solution_graph *graph, const void *states, size_t count) {
    const fw_state_list *list = &graph->states.list;
    for (size_t step = 0; step < count; step++) {
        size_t index;
        FW_TRY(fw_spend(list->pool->context, FW_PROBE_WORK));
        FW_TRY(
            fw_state_add(&graph->states, (const char *)states + step * list->state_size, &index));
        FW_TRY(FW_RESERVE(list->pool, graph->steps, list->count));
        graph->steps[index] = step;
    }
    return FW_OK;
}

static fw_status add_every_path(solution_graph *graph, fw_solver *solver, const uint8_t *position,
                                uint64_t length) {
    fw_pool work = fw_pool_make(solver->guide.pool.context);
    fw_lister lister = fw_lister_make(&work, solver, position, length);
    fw_status status = FW_OK;
    for (bool more = true; more && status == FW_OK;) {
        status = fw_lister_next(&lister, &more);
        status = more ? add_path(graph, lister.states, (size_t)length + 1) : status;
    }
    fw_pool_clear(&lister.passes.pool);
    return fw_pool_finish(&work, status);
}

fw_status fw_trace_solutions(fw_result *result, fw_solver *solver, const uint8_t *position,
                             bool only_one) {
    const fw_puzzle *puzzle = solver->guide.puzzle;
    solution_graph *graph;
    FW_TRY(FW_NEW(&result->pool, graph, 1));
    *graph =
        (solution_graph){puzzle, fw_state_set_make(&result->pool, puzzle->space.state_size), NULL};
    FW_TRY(add_path(graph, fw_result_state(result, 0), (size_t)result->at_least + 1));
    FW_TRY(only_one ? FW_OK : add_every_path(graph, solver, position, result->at_least));
    return fw_result_trace(result, &(fw_shortest){.self = graph,
                                                  .state_size = puzzle->space.state_size,
                                                  .starts = graph->states.list.states,
                                                  .start_count = 1,
                                                  .next = next_states});
}
