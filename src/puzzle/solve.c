/* Searching a puzzle: what can be said without a search, then the engine, then the check. */
#include "puzzle/model.h"

typedef struct request {
    const fw_puzzle *puzzle;
    const uint8_t *position;
} request;

static bool is_forbidden(fw_result *result, const fw_puzzle *puzzle, const uint8_t *position,
                         const char *which) {
    const fw_puzzle_illegal *rule = fw_puzzle_broken_rule(puzzle, position);
    if (rule) {
        size_t slot = rule->slot;
        const fw_puzzle_set *set = fw_puzzle_set_of(puzzle, &slot);
        (void)fw_result_none(result, "the %s is illegal: it has piece %u in slot %zu of %.60s",
                             which, rule->piece + 1U, slot + 1, set->name);
    }
    return rule != NULL;
}

static fw_status settle(fw_result *result, fw_pool *work, const void *query) {
    const request *asked = query;
    const fw_puzzle *puzzle = asked->puzzle;
    FW_TRY(fw_puzzle_check(work->context, puzzle, asked->position));
    if (is_forbidden(result, puzzle, asked->position, "position") ||
        is_forbidden(result, puzzle, puzzle->solved, "solved position")) {
        return FW_OK;
    }
    return puzzle->rules->settle(result, work, puzzle, asked->position);
}

/* The first move that joins two steps of the path; NULL if none does. */
static const char *move_into(const fw_puzzle *puzzle, const fw_result *result, uint64_t step) {
    for (size_t move = 0; move < puzzle->space.move_count; move++) {
        uint64_t next[FW_MOST_WORDS];
        if (puzzle->rules->step(puzzle, fw_result_state(result, step - 1), move, next) &&
            memcmp(next, fw_result_state(result, step), puzzle->space.state_size) == 0) {
            return puzzle->move_names[move];
        }
    }
    return NULL;
}

static fw_status make_room_for_names(const fw_puzzle *puzzle, fw_result *result) {
    size_t longest = 0;
    for (size_t move = 0; move < puzzle->space.move_count; move++) {
        longest = FW_MAX(longest, strlen(puzzle->move_names[move]));
    }
    result->shortest.text_size = longest + 1;
    return FW_NEW_ZEROED(&result->pool, result->texts,
                         fw_size_mul((size_t)result->at_least + 1, longest + 1));
}

/* The names are played on the plain position, which shares no code with the packed states. */
static fw_status name_and_check(const request *asked, fw_result *result) {
    const fw_puzzle *puzzle = asked->puzzle;
    fw_context *context = result->pool.context;
    size_t size = 2 * puzzle->slots;
    uint8_t *position;
    FW_TRY(make_room_for_names(puzzle, result));
    FW_TRY(FW_NEW(&result->pool, position, 4 * size));
    memcpy(position, asked->position, size);
    bool sound = true;
    for (uint64_t step = 1; sound && step <= result->at_least; step++) {
        FW_TRY(step % 4096 ? FW_OK : fw_poll(context, "moves", step, result->at_least));
        const char *name = move_into(puzzle, result, step);
        sound = name &&
                puzzle->rules->play(context, puzzle, name, position, position + size) == FW_OK &&
                !fw_puzzle_broken_rule(puzzle, position);
        if (sound) {
            memcpy(result->texts + step * result->shortest.text_size, name, strlen(name) + 1);
        }
    }
    return sound && memcmp(position, puzzle->solved, size) == 0
               ? FW_OK
               : FW_FAIL(context, FW_ERROR_CALLBACK,
                         "the solution failed its check; this is a fault in fewest");
}

static fw_status finish(fw_context *context, const request *asked, fw_result **result) {
    fw_result *made = *result;
    if (made->outcome != FW_FOUND) {
        return FW_OK;
    }
    fw_pool_attach(&made->pool, context);
    return fw_handle_finish(result, fw_result_settle(made, name_and_check(asked, made)));
}

static fw_status search(fw_context *context, const request *asked, const fw_search_options *options,
                        fw_result **result) {
    uint64_t ends[2][FW_MOST_WORDS];
    fw_puzzle_pack(asked->puzzle, asked->position, ends[0]);
    fw_puzzle_pack(asked->puzzle, asked->puzzle->solved, ends[1]);
    fw_space_query query = {.struct_size = sizeof query,
                            .starts = ends[0],
                            .start_count = 1,
                            .goals = ends[1],
                            .goal_count = 1};
    return fw_space_search(context, &asked->puzzle->space, &query, options, result);
}

fw_status fw_puzzle_solve(fw_context *context, const fw_puzzle *puzzle, const uint8_t *position,
                          const fw_search_options *options, fw_result **result) {
    fw_context fallback;
    context = fw_enter(context, &fallback);
    FW_TRY(fw_require(context, result, "the place for the result"));
    request asked = {puzzle, position || !puzzle ? position : puzzle->start};
    FW_TRY(fw_search_run(context, options, settle, &asked, result));
    if ((*result)->outcome == FW_FOUND && !(*result)->states) {
        fw_result_free(*result);
        FW_TRY(search(context, &asked, options, result));
    }
    return finish(context, &asked, result);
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

static fw_status scramble_and_solve(fw_context *context, const fw_puzzle *puzzle,
                                    const char *scramble, fw_result **result) {
    uint8_t position[2 * FW_MAX_SET_SLOTS];
    memcpy(position, puzzle->start, 2 * puzzle->slots);
    FW_TRY(fw_puzzle_apply(context, puzzle, scramble ? scramble : "", position));
    return fw_puzzle_solve(context, puzzle, position, NULL, result);
}

fw_status fw_solve_puzzle(fw_context *context, const char *builtin, const char *scramble,
                          fw_result **result) {
    fw_puzzle_options options = {.struct_size = sizeof options, .builtin = builtin};
    fw_puzzle *puzzle;
    if (result) {
        *result = NULL;
    }
    FW_TRY(fw_puzzle_create(context, &options, &puzzle));
    fw_status status = scramble_and_solve(context, puzzle, scramble, result);
    fw_puzzle_free(puzzle);
    return status;
}
