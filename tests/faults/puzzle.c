#include "scripts.h"
#include "search/result.h"

enum {
    MOST_SLOTS = 20
};

static void scramble(fw_context *context, const fw_puzzle *puzzle, const char *moves,
                     uint8_t *position) {
    char text[FW_POSITION_TEXT_SIZE(MOST_SLOTS)];
    fw_puzzle_spell(puzzle, fw_puzzle_start(puzzle), text);
    SURVIVE(fw_puzzle_parse(context, puzzle, text, position));
    SURVIVE(fw_puzzle_apply(context, puzzle, moves, position));
    SURVIVE(fw_puzzle_check(context, puzzle, position));
}

/* It explores only if the case names a store, and solves only if it has a scramble. */
void puzzle_script(fw_context *context, const void *user) {
    puzzle_case chosen = *(const puzzle_case *)user;
    fw_puzzle *puzzle;
    MAKE(puzzle, fw_puzzle_create(context, SIZED(chosen.puzzle), &puzzle));
    note_text(fw_puzzle_ranking(puzzle));
    if (chosen.scramble) {
        uint8_t position[2 * MOST_SLOTS];
        fw_result *result;
        scramble(context, puzzle, chosen.scramble, position);
        MAKE(result, fw_puzzle_solve(context, puzzle, position, SIZED(chosen.options), &result));
        finish_result(context, result, chosen.options.all);
    }
    if (chosen.store != FW_STORE_AUTO) {
        fw_explore_options options = {.store = chosen.store};
        fw_exploration *exploration;
        MAKE(exploration, fw_puzzle_explore(context, puzzle, SIZED(options), &exploration));
        note_result(fw_exploration_result(exploration));
        fw_exploration_free(exploration);
    }
    fw_puzzle_free(puzzle);
}

void solver_script(fw_context *context, const void *user) {
    puzzle_case chosen = *(const puzzle_case *)user;
    fw_puzzle *puzzle;
    fw_solver *solver;
    fw_result *result;
    fw_solutions *list;
    uint8_t position[2 * MOST_SLOTS];
    MAKE(puzzle, fw_puzzle_create(context, SIZED(chosen.puzzle), &puzzle));
    fw_solver_options options = {.ignore = &chosen.ignore, .ignore_count = chosen.ignore != NULL};
    scramble(context, puzzle, chosen.scramble, position);
    MAKE(solver, fw_solver_create(context, puzzle, SIZED(options), &solver));
    MAKE(result, fw_solver_solve(context, solver, position, SIZED(chosen.options), &result));
    result->visited = 0; /* it depends on the tables, which an attempt that failed may have left */
    fw_solutions_options longer = {.longest = FW_MIN(fw_result_at_least(result) + 2, 8)};
    finish_result(context, result, chosen.options.all);
    MAKE(list, fw_solutions_create(context, solver, position, SIZED(longer), &list));
    bool more = true;
    for (size_t count = 0; more && count < 3; count++) {
        SURVIVE(fw_solutions_next(context, list, &more));
        for (uint64_t at = 0; fw_solutions_move(list, at); at++) {
            note_text(fw_solutions_move(list, at));
        }
    }
    fw_solutions_free(list);
    fw_solver_free(solver);
    fw_puzzle_free(puzzle);
}
