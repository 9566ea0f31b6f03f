/* What comes before and after a search: the answers that need none, and the check of a solution. */
#include "puzzle/model.h"

typedef struct solve_request {
    const fw_puzzle *puzzle;
    const uint8_t *position;
} solve_request;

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

static fw_status presolve(fw_result *result, fw_pool *work, const void *query) {
    const solve_request *asked = query;
    const fw_puzzle *puzzle = asked->puzzle;
    if (is_forbidden(result, puzzle, asked->position, "position") ||
        is_forbidden(result, puzzle, puzzle->solved, "solved position")) {
        return FW_OK;
    }
    return puzzle->ops->presolve(result, work, puzzle, asked->position);
}

fw_status fw_presolve(fw_context *context, const fw_puzzle *puzzle, const uint8_t *position,
                      const fw_search_options *options, fw_result **result) {
    return fw_search_run(context, options, presolve, &(solve_request){puzzle, position}, result);
}

bool fw_play_moves(const fw_puzzle *puzzle, const uint8_t *position, const uint32_t *moves,
                   size_t count, uint64_t *states) {
    fw_puzzle_pack(puzzle, position, states);
    for (size_t at = 0; at < count; at++, states += puzzle->words) {
        if (!puzzle->ops->step(puzzle, states, moves[at], states + puzzle->words)) {
            return false;
        }
    }
    return true;
}

fw_status fw_fail_check(fw_context *context) {
    return FW_FAIL(context, FW_ERROR_CALLBACK,
                   "the solution failed its check; this is a fault in fewest");
}

size_t fw_move_between(const fw_puzzle *puzzle, const uint64_t *from, const uint64_t *to) {
    uint64_t next[FW_MOST_WORDS];
    size_t move = 0;
    while (move < puzzle->space.move_count && !(puzzle->ops->step(puzzle, from, move, next) &&
                                                memcmp(next, to, puzzle->space.state_size) == 0)) {
        move++;
    }
    return move;
}

static fw_status allocate_names(const fw_puzzle *puzzle, fw_result *result) {
    size_t longest = 0;
    for (size_t move = 0; move < puzzle->space.move_count; move++) {
        longest = FW_MAX(longest, strlen(puzzle->move_names[move]));
    }
    result->shortest.text_size = longest + 1;
    return FW_NEW_ZEROED(&result->pool, result->texts,
                         fw_size_mul((size_t)result->at_least + 1, longest + 1));
}

/* The names are played on the plain position, which shares no code with the packed states. */
fw_status fw_name_and_check(fw_result *result, const fw_puzzle *puzzle, const uint8_t *position) {
    fw_context *context = result->pool.context;
    size_t size = 2 * puzzle->slots;
    uint8_t *played;
    FW_TRY(allocate_names(puzzle, result));
    FW_TRY(FW_NEW(&result->pool, played, 4 * size));
    memcpy(played, position, size);
    bool sound = true;
    for (uint64_t step = 1; sound && step <= result->at_least; step++) {
        FW_TRY(step % 4096 ? FW_OK : fw_poll(context, "moves", step, result->at_least));
        size_t move = fw_move_between(puzzle, fw_result_state(result, step - 1),
                                      fw_result_state(result, step));
        const char *name = fw_puzzle_move_name(puzzle, move);
        sound = name && puzzle->ops->play(context, puzzle, name, played, played + size) == FW_OK &&
                !fw_puzzle_broken_rule(puzzle, played);
        if (sound) {
            memcpy(result->texts + step * result->shortest.text_size, name, strlen(name) + 1);
        }
    }
    return sound && memcmp(played, puzzle->solved, size) == 0 ? FW_OK : fw_fail_check(context);
}
