/* Creates and frees a puzzle, and reads its fields. */
#include "puzzle/model.h"

/* Part of the identity: raise it whenever states are packed or ranked in another way. */
enum {
    LAYOUT_VERSION = 1
};

static fw_status check_lists(fw_context *context, const fw_puzzle_options *options) {
    if ((options->move_count && !options->moves) || (options->illegal_count && !options->illegal) ||
        (options->chosen_count && !options->chosen)) {
        return FW_REFUSE(context, "a list of the puzzle's options is NULL");
    }
    if (options->builtin &&
        (options->set_count || options->solved || options->move_count || options->illegal_count)) {
        return FW_REFUSE(context,
                         "a built-in puzzle takes no sets, solved position, moves or rules");
    }
    return FW_OK;
}

/* Ends the building of a puzzle, whose kind has done its part with that status. */
static fw_status finish(fw_puzzle **made, fw_status status) {
    fw_puzzle *puzzle = *made;
    fw_space *space = &puzzle->space;
    space->struct_size = sizeof *space;
    space->state_size = puzzle->words * sizeof(uint64_t);
    space->user = puzzle;
    space->reversible = true;
    fw_puzzle_hash_bytes(puzzle, puzzle->solved, status == FW_OK ? 2 * puzzle->slots : 0);
    fw_puzzle_hash(puzzle, space->rank_count);
    fw_puzzle_hash(puzzle, LAYOUT_VERSION);
    (status == FW_OK ? fw_pool_detach : fw_pool_clear)(&puzzle->tables);
    return fw_handle_finish(made, status);
}

fw_status fw_puzzle_create(fw_context *context, const fw_puzzle_options *options,
                           fw_puzzle **puzzle) {
    fw_context fallback;
    context = fw_enter(context, &fallback);
    FW_TRY(fw_require(context, puzzle, "the place for the puzzle"));
    *puzzle = NULL;
    fw_puzzle_options settings;
    FW_TRY(fw_read_options(context, options, &settings, sizeof settings));
    FW_TRY(check_lists(context, &settings));
    FW_TRY(fw_handle_create(context, sizeof **puzzle, puzzle));
    (*puzzle)->tables = fw_pool_make(context);
    return finish(puzzle,
                  (settings.builtin ? fw_builtin_build : fw_twisty_build)(*puzzle, &settings));
}

fw_status fw_puzzle_retarget(fw_context *context, const fw_puzzle *original, uint8_t *goal,
                             fw_puzzle **puzzle) {
    FW_TRY(fw_handle_create(context, sizeof **puzzle, puzzle));
    fw_puzzle *copy = *puzzle;
    fw_pool pool = copy->pool;
    *copy = *original;
    copy->pool = pool;
    copy->tables = fw_pool_make(context);
    copy->solved = copy->start = goal;
    copy->cube = NULL;
    if (!copy->ops->retarget) {
        return finish(puzzle, FW_OK);
    }
    copy->space = (fw_space){.expand = copy->space.expand, .move_count = copy->space.move_count};
    return finish(puzzle, copy->ops->retarget(copy));
}

void fw_puzzle_free(fw_puzzle *puzzle) {
    if (puzzle) {
        fw_pool_clear(&puzzle->tables);
        fw_pool_clear(&puzzle->pool);
    }
}

size_t fw_puzzle_slots(const fw_puzzle *puzzle) {
    return puzzle->slots;
}

const fw_puzzle_set *fw_puzzle_sets(const fw_puzzle *puzzle, size_t *count) {
    *count = puzzle->set_count;
    return puzzle->sets;
}

const uint8_t *fw_puzzle_solved(const fw_puzzle *puzzle) {
    return puzzle->solved;
}

const uint8_t *fw_puzzle_start(const fw_puzzle *puzzle) {
    return puzzle->start;
}

const char *fw_puzzle_move_name(const fw_puzzle *puzzle, size_t move) {
    return move < puzzle->space.move_count ? puzzle->move_names[move] : NULL;
}

const fw_space *fw_puzzle_space(const fw_puzzle *puzzle) {
    return &puzzle->space;
}

const char *fw_puzzle_ranking(const fw_puzzle *puzzle) {
    return puzzle->ranking;
}

uint64_t fw_puzzle_identity(const fw_puzzle *puzzle) {
    return puzzle->identity;
}
