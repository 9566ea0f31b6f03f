/* The public list of a position's solutions. Hanoi has no bound that would make IDA* quick, so its
 * shortest solutions come from the graph of a search. */
#include "fewest/paths.h"
#include "puzzle/deep/lister.h"

struct fw_solutions {
    fw_pool pool;
    fw_lister lister;
    double seconds; /* the time limit */
    double spent;
    bool timed_out;
    bool by_graph; /* until its paths run out */
    fw_result *graph;
    fw_paths *paths;
};

static fw_status set_up(fw_solutions *self, fw_solver *solver, const uint8_t *position,
                        const fw_solutions_options *options) {
    uint8_t *translated;
    fw_result *verdict;
    FW_TRY(fw_check_time_limit(self->pool.context, options->time_limit));
    FW_TRY(fw_solver_translate(&self->pool, solver, position ? position : solver->original->start,
                               &translated));
    /* With a method forced, no rule makes a path. */
    fw_search_options only_verdict = {.struct_size = sizeof only_verdict,
                                      .method = FW_METHOD_GUIDED};
    FW_TRY(
        fw_presolve(self->pool.context, solver->guide.puzzle, translated, &only_verdict, &verdict));
    fw_outcome outcome = verdict->outcome;
    fw_result_free(verdict);
    if (outcome > FW_NONE) {
        return outcome == FW_LIMIT ? FW_ERROR_LIMIT : FW_ERROR_CANCELLED;
    }
    self->lister = fw_lister_make(&self->pool, solver, translated, options->longest);
    self->lister.passes.impossible = outcome == FW_NONE;
    self->by_graph = solver->original->pegs > 0;
    self->seconds = options->time_limit > 0 ? options->time_limit : FW_DEEP_SECONDS;
    fw_pool_detach(&self->lister.passes.pool);
    return FW_OK;
}

fw_status fw_solutions_create(fw_context *context, fw_solver *solver, const uint8_t *position,
                              const fw_solutions_options *options, fw_solutions **solutions) {
    fw_context fallback;
    context = fw_enter(context, &fallback);
    FW_TRY(fw_require(context, solutions, "the place for the list"));
    *solutions = NULL;
    FW_TRY(fw_require(context, solver, "the solver"));
    fw_solutions_options settings;
    FW_TRY(fw_read_options(context, options, &settings, sizeof settings));
    FW_TRY(fw_handle_create(context, sizeof **solutions, solutions));
    return fw_handle_finish(solutions, set_up(*solutions, solver, position, &settings));
}

static fw_status open_graph(fw_solutions *self) {
    fw_context *context = self->pool.context;
    fw_lister *lister = &self->lister;
    fw_search_options options = {
        .struct_size = sizeof options, .max_moves = FW_MAX(lister->passes.longest, 1), .all = true};
    fw_result_free(self->graph);
    FW_TRY(
        fw_solver_solve(context, lister->solver, lister->passes.position, &options, &self->graph));
    const fw_result *graph = self->graph;
    if (graph->outcome == FW_NONE || graph->at_least > lister->passes.longest) {
        lister->passes.impossible = true;
        return FW_OK;
    }
    if (graph->outcome != FW_FOUND) {
        return FW_FAIL(context, graph->outcome == FW_LIMIT ? FW_ERROR_LIMIT : FW_ERROR_CANCELLED,
                       "%s", graph->reason);
    }
    lister->shortest = graph->at_least;
    lister->least = graph->at_least + 1;
    FW_TRY(FW_RESERVE(&self->pool, lister->moves, (size_t)graph->at_least));
    return fw_paths_create(context, graph, &self->paths);
}

static fw_status next_in_graph(fw_solutions *self, bool *more) {
    fw_lister *lister = &self->lister;
    FW_TRY(self->paths ? FW_OK : open_graph(self));
    FW_TRY(self->paths ? fw_paths_next(self->pool.context, self->paths, more) : FW_OK);
    self->by_graph = *more;
    for (lister->length = 0; *more && lister->length < lister->shortest; lister->length++) {
        lister->moves[lister->length] = (uint32_t)fw_move_between(
            lister->passes.guide->puzzle, fw_paths_state(self->paths, lister->length),
            fw_paths_state(self->paths, lister->length + 1));
    }
    return FW_OK;
}

static fw_status next_by_passes(fw_lister *lister, bool *more) {
    fw_pool_attach(&lister->passes.pool, lister->pool->context);
    fw_solver_enter(lister->solver, lister->pool->context);
    fw_status status = fw_lister_next(lister, more);
    fw_solver_leave(lister->solver);
    fw_pool_detach(&lister->passes.pool);
    return status;
}

fw_status fw_solutions_next(fw_context *context, fw_solutions *solutions, bool *more) {
    fw_context fallback;
    context = fw_enter(context, &fallback);
    FW_TRY(fw_require(context, more, "the place for the answer"));
    *more = false;
    FW_TRY(fw_require(context, solutions, "the list"));
    fw_deadline outer = context->deadline;
    double start = fw_clock();
    context->deadline =
        (fw_deadline){start + solutions->seconds - solutions->spent, solutions->seconds};
    fw_pool_attach(&solutions->pool, context);
    fw_status status = fw_poll(context, NULL, 0, 0);
    status = status == FW_OK && solutions->by_graph ? next_in_graph(solutions, more) : status;
    status = status == FW_OK && !*more ? next_by_passes(&solutions->lister, more) : status;
    fw_pool_detach(&solutions->pool);
    solutions->timed_out = status == FW_ERROR_LIMIT && fw_past_deadline(context);
    solutions->spent += fw_clock() - start;
    solutions->lister.length = *more ? solutions->lister.length : 0;
    context->deadline = outer;
    return status;
}

const char *fw_solutions_move(const fw_solutions *solutions, uint64_t index) {
    return index < solutions->lister.length
               ? solutions->lister.passes.guide->puzzle->move_names[solutions->lister.moves[index]]
               : NULL;
}

bool fw_solutions_timed_out(const fw_solutions *solutions) {
    return solutions->timed_out;
}

void fw_solutions_free(fw_solutions *solutions) {
    if (solutions) {
        fw_paths_free(solutions->paths);
        fw_result_free(solutions->graph);
        fw_pool_clear(&solutions->lister.passes.pool);
        fw_pool_clear(&solutions->pool);
    }
}
