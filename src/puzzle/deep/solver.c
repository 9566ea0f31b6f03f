/* Creates and frees a solver, and gives it its guide. */
#include "puzzle/deep/solver.h"

static fw_status set_up(fw_solver *solver, const fw_puzzle *puzzle,
                        const fw_solver_options *options) {
    fw_context *context = solver->pool.context;
    const fw_table_store *store = &options->store;
    if (!store->has != !store->load || !store->has != !store->save) {
        return FW_REFUSE(context, "a store of tables needs all three callbacks");
    }
    solver->original = puzzle;
    FW_TRY(fw_solver_set_goal(solver, options));
    solver->guide = (fw_puzzle_guide){.pool = fw_pool_make(context),
                                      .tables = fw_pool_make(context),
                                      .puzzle = solver->retargeted ? solver->retargeted : puzzle,
                                      .store = *store};
    fw_solver_leave(solver);
    return FW_OK;
}

fw_status fw_solver_create(fw_context *context, const fw_puzzle *puzzle,
                           const fw_solver_options *options, fw_solver **solver) {
    fw_context fallback;
    context = fw_enter(context, &fallback);
    FW_TRY(fw_require(context, solver, "the place for the solver"));
    *solver = NULL;
    FW_TRY(fw_require(context, puzzle, "the puzzle"));
    fw_solver_options settings;
    FW_TRY(fw_read_options(context, options, &settings, sizeof settings));
    FW_TRY(fw_handle_create(context, sizeof **solver, solver));
    return fw_handle_finish(solver, set_up(*solver, puzzle, &settings));
}

void fw_solver_free(fw_solver *solver) {
    if (solver) {
        fw_guide_close(&solver->guide);
        fw_puzzle_free(solver->retargeted);
        fw_pool_clear(&solver->pool);
    }
}

const fw_puzzle *fw_solver_puzzle(const fw_solver *solver) {
    return solver->guide.puzzle;
}

void fw_solver_enter(fw_solver *solver, fw_context *context) {
    fw_pool_attach(&solver->guide.pool, context);
    fw_pool_attach(&solver->guide.tables, context);
    if (solver->guide.table_count > 0 && context->used > fw_memory_budget(context)) {
        fw_guide_drop_tables(&solver->guide);
    }
}

void fw_solver_leave(fw_solver *solver) {
    fw_pool_detach(&solver->guide.pool);
    fw_pool_detach(&solver->guide.tables);
}

fw_status fw_solver_open_guide(fw_solver *solver, bool free_only) {
    static const fw_guide_ops *const GUIDES[] = {&fw_gap_guide, &fw_additive_guide,
                                                 &fw_pattern_guide, &fw_perimeter_guide};
    fw_puzzle_guide *guide = &solver->guide;
    for (size_t at = 0; !guide->ops && (GUIDES[at]->has_free_bound || !free_only); at++) {
        fw_status status = GUIDES[at]->open(guide);
        if (guide->self) {
            guide->ops = GUIDES[at];
        } else {
            fw_pool_clear(&guide->pool);
        }
        FW_TRY(status);
    }
    return FW_OK;
}
