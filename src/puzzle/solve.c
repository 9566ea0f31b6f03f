/* Solves and explores puzzles. A position that its kind cannot decide at once goes to
 * deep/race.h, and every solution is replayed before it is returned. */
#include "puzzle/deep/race.h"

static fw_status solve(fw_pool *work, fw_solver *solver, const uint8_t *position,
                       const fw_search_options *options, fw_result **result) {
    const fw_puzzle *puzzle = solver->guide.puzzle;
    uint8_t *translated;
    FW_TRY(fw_solver_translate(work, solver, position, &translated));
    FW_TRY(fw_presolve(work->context, puzzle, translated, options, result));
    fw_status status = (*result)->outcome == FW_FOUND && !(*result)->states
                           ? fw_run_race(solver, translated, result)
                           : FW_OK;
    fw_pool_attach(&(*result)->pool, work->context);
    if (status == FW_OK && (*result)->outcome == FW_FOUND) {
        status = fw_result_settle(*result, fw_name_and_check(*result, puzzle, translated));
    }
    return fw_handle_finish(result, status);
}

fw_status fw_solver_solve(fw_context *context, fw_solver *solver, const uint8_t *position,
                          const fw_search_options *options, fw_result **result) {
    fw_context fallback;
    context = fw_enter(context, &fallback);
    FW_TRY(fw_require(context, result, "the place for the result"));
    *result = NULL;
    FW_TRY(fw_require(context, solver, "the solver"));
    fw_search_options settings;
    FW_TRY(fw_read_options(context, options, &settings, sizeof settings));
    fw_deadline outer = fw_limit_time(context, settings.time_limit);
    fw_pool work = fw_pool_make(context);
    fw_solver_enter(solver, context);
    fw_status status =
        solve(&work, solver, position ? position : solver->original->start, options, result);
    fw_solver_leave(solver);
    context->deadline = outer;
    return fw_pool_finish(&work, status);
}

fw_status fw_puzzle_solve(fw_context *context, const fw_puzzle *puzzle, const uint8_t *position,
                          const fw_search_options *options, fw_result **result) {
    fw_solver *solver;
    if (result) {
        *result = NULL;
    }
    FW_TRY(fw_solver_create(context, puzzle, NULL, &solver));
    fw_status status = fw_solver_solve(context, solver, position, options, result);
    fw_solver_free(solver);
    return status;
}

fw_status fw_puzzle_explore(fw_context *context, const fw_puzzle *puzzle,
                            const fw_explore_options *options, fw_exploration **exploration) {
    fw_context fallback;
    context = fw_enter(context, &fallback);
    FW_TRY(fw_require(context, exploration, "the place for the exploration"));
    *exploration = NULL;
    FW_TRY(fw_require(context, puzzle, "the puzzle"));
    uint64_t start[FW_MOST_WORDS];
    fw_puzzle_pack(puzzle, puzzle->solved, start);
    return fw_explore(context, &puzzle->space, start, 1, options, exploration);
}

fw_status fw_solve_puzzle(fw_context *context, const char *builtin, const char *scramble,
                          fw_result **result) {
    fw_puzzle_options options = {.struct_size = sizeof options, .builtin = builtin};
    fw_puzzle *puzzle;
    if (result) {
        *result = NULL;
    }
    FW_TRY(fw_puzzle_create(context, &options, &puzzle));
    uint8_t position[2 * FW_MAX_SET_SLOTS];
    memcpy(position, puzzle->start, 2 * puzzle->slots);
    fw_status status = fw_puzzle_apply(context, puzzle, scramble ? scramble : "", position);
    status = status == FW_OK ? fw_puzzle_solve(context, puzzle, position, NULL, result) : status;
    fw_puzzle_free(puzzle);
    return status;
}
