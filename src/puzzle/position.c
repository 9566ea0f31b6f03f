/* Checks, scrambles and packs positions. */
#include "puzzle/cube/cube.h"

/* Here and below, `first` is the set's first slot. */
void fw_mark_untwistable(const fw_puzzle *puzzle, const fw_puzzle_set *set, size_t first,
                         bool marks[FW_PIECE_NUMBERS]) {
    memset(marks, 0, FW_PIECE_NUMBERS);
    for (size_t slot = first; slot < first + set->slots; slot++) {
        marks[puzzle->solved[slot]] |= puzzle->solved[puzzle->slots + slot] == FW_ANY_TWIST;
    }
}

static fw_status check_pieces(fw_context *context, const fw_puzzle *puzzle,
                              const fw_puzzle_set *set, size_t first, const uint8_t *position) {
    size_t left[FW_PIECE_NUMBERS] = {0};
    for (size_t slot = first; slot < first + set->slots; slot++) {
        left[puzzle->solved[slot]]++;
    }
    for (size_t peg = 0; peg < puzzle->pegs; peg++) {
        left[peg] = SIZE_MAX;
    }
    for (size_t slot = first; slot < first + set->slots; slot++) {
        uint8_t piece = position[slot];
        if (left[piece]-- == 0) {
            bool known = memchr(puzzle->solved + first, piece, set->slots) != NULL;
            return FW_REFUSE(context, "%.60s has %s %s %u, counting from %u", set->name,
                             known ? "too many of" : "no", puzzle->pegs ? "peg" : "piece",
                             piece + puzzle->ops->first_number, puzzle->ops->first_number);
        }
    }
    return FW_OK;
}

static fw_status check_twists(fw_context *context, const fw_puzzle *puzzle,
                              const fw_puzzle_set *set, size_t first, const uint8_t *position) {
    bool untwistable[FW_PIECE_NUMBERS];
    fw_mark_untwistable(puzzle, set, first, untwistable);
    for (size_t slot = first; slot < first + set->slots; slot++) {
        uint8_t twist = position[puzzle->slots + slot];
        if (untwistable[position[slot]] != (twist == FW_ANY_TWIST)) {
            return FW_REFUSE(context,
                             "the twist in slot %zu of %.60s must %sbe '?': a piece has '?' "
                             "everywhere or nowhere",
                             slot - first + 1, set->name, twist == FW_ANY_TWIST ? "not " : "");
        }
        if (twist != FW_ANY_TWIST && twist >= set->twists) {
            return FW_REFUSE(context, "the twists of %.60s are 0 to %zu, not %u", set->name,
                             set->twists - 1, twist);
        }
    }
    return FW_OK;
}

fw_status fw_puzzle_check(fw_context *context, const fw_puzzle *puzzle, const uint8_t *position) {
    fw_context fallback;
    context = fw_enter(context, &fallback);
    FW_TRY(fw_require(context, puzzle, "the puzzle"));
    FW_TRY(fw_require(context, position, "the position"));
    const fw_puzzle_set *set = puzzle->sets;
    for (size_t first = 0; first < puzzle->slots; first += set++->slots) {
        FW_TRY(check_pieces(context, puzzle, set, first, position));
        FW_TRY(check_twists(context, puzzle, set, first, position));
    }
    return FW_OK;
}

/* `position` has the scratch room of ops->play after it. */
static fw_status play_words(fw_pool *work, const fw_puzzle *puzzle, const char *moves,
                            uint8_t *position) {
    char *rest;
    size_t played = 0;
    FW_TRY(fw_copy_text(work, moves, strlen(moves), &rest));
    while (*rest) {
        char *line = fw_next_move_line(&rest);
        for (char *name; (name = fw_next_move_name(&line)) && strncmp(name, "//", 2) != 0;) {
            FW_TRY(puzzle->ops->play(work->context, puzzle, name, position,
                                     position + 2 * puzzle->slots));
            FW_TRY(++played % 1024 ? FW_OK : fw_poll(work->context, "moves", played, 0));
        }
    }
    return FW_OK;
}

static fw_status apply(fw_pool *work, const fw_puzzle *puzzle, const char *moves,
                       uint8_t *position) {
    size_t size = 2 * puzzle->slots;
    uint8_t *copy;
    FW_TRY(FW_NEW(work, copy, 4 * size));
    memcpy(copy, position, size);
    FW_TRY(puzzle->cube         ? fw_cube_apply(work->context, puzzle->cube, moves, copy)
           : puzzle->ops->apply ? puzzle->ops->apply(work->context, puzzle, moves, copy)
                                : play_words(work, puzzle, moves, copy));
    memcpy(position, copy, size);
    return FW_OK;
}

fw_status fw_puzzle_apply(fw_context *context, const fw_puzzle *puzzle, const char *moves,
                          uint8_t *position) {
    fw_context fallback;
    context = fw_enter(context, &fallback);
    FW_TRY(fw_puzzle_check(context, puzzle, position));
    FW_TRY(fw_require(context, moves, "the text of the moves"));
    fw_pool work = fw_pool_make(context);
    return fw_pool_finish(&work, apply(&work, puzzle, moves, position));
}

/* The caller's state need not be aligned, so these two go through a copy. */
void fw_puzzle_pack(const fw_puzzle *puzzle, const uint8_t *position, void *state) {
    uint64_t words[FW_MOST_WORDS];
    memset(words, 0, puzzle->words * sizeof *words);
    puzzle->ops->pack(puzzle, position, words);
    memcpy(state, words, puzzle->words * sizeof *words);
}

void fw_puzzle_unpack(const fw_puzzle *puzzle, const void *state, uint8_t *position) {
    uint64_t words[FW_MOST_WORDS];
    memcpy(words, state, puzzle->words * sizeof *words);
    puzzle->ops->unpack(puzzle, words, position);
}
