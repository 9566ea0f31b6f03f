/* The fields of a puzzle, and the interface of its kinds.
 *
 * There are three kinds: twisty puzzles, whose moves permute and twist pieces whatever the position
 * (twisty/), sliding tiles (tiles/), and the towers of Hanoi (hanoi/). Each works in two forms.
 * Positions are plain and slow, and serve scrambles and the checking of solutions. States are
 * packed in 64-bit words for the search. */
#ifndef FW_PUZZLE_MODEL_H
#define FW_PUZZLE_MODEL_H

#include <string.h>

#include "base/context.h"
#include "fewest/puzzle.h"
#include "search/result.h"

/* No machine holds bits for more ranks than this. */
#define FW_MOST_RANKS (UINT64_C(1) << 48)

/* What may part the numbers or facelets of a position. */
#define FW_POSITION_SPACES " \t\r\n,;/|[](){}\"'"

enum {
    FW_PIECE_NUMBERS = 256,
    FW_MOST_WORDS = FW_MAX_PUZZLE_SLOTS / 4 /* in a state: a slot takes under 16 bits */
};

typedef struct fw_puzzle_ops {
    /* Makes a named move in place. `scratch` has room for three positions. */
    fw_status (*play)(fw_context *context, const fw_puzzle *puzzle, const char *name,
                      uint8_t *position, uint8_t *scratch);
    /* Makes a searched move on a state; false if it cannot be made there. It ignores `illegal`. */
    bool (*step)(const fw_puzzle *puzzle, const uint64_t *state, size_t move, uint64_t *next);
    /* `pack` adds to a state of zeros. */
    void (*pack)(const fw_puzzle *puzzle, const uint8_t *position, uint64_t *state);
    void (*unpack)(const fw_puzzle *puzzle, const uint64_t *state, uint8_t *position);
    /* Gives the result the outcome "none" or a path, if either is known without a search. */
    fw_status (*presolve)(fw_result *result, fw_pool *work, const fw_puzzle *puzzle,
                          const uint8_t *position);
    unsigned first_number; /* what piece 0 is called in text */
    bool has_blank;        /* piece 0 is the gap among sliding tiles */
    /* Makes the moves of a whole text, with brackets. If NULL, each word goes to `play`. */
    fw_status (*apply)(fw_context *context, const fw_puzzle *puzzle, const char *moves,
                       uint8_t *position);
    /* Fits a copy of a puzzle, which has lost its ranking, to its new solved position. It must not
     * write to what the copy shares. NULL if nothing depends on that position. */
    fw_status (*retarget)(fw_puzzle *puzzle);
} fw_puzzle_ops;

struct fw_puzzle {
    fw_pool pool;
    fw_pool tables; /* the ranking's, which is given up if it does not fit */
    const fw_puzzle_ops *ops;
    const void *self; /* the kind's own data */

    fw_puzzle_set *sets;
    size_t set_count;
    size_t slots;
    uint8_t *solved;
    uint8_t *start;
    size_t pegs; /* if not 0, a slot holds any number below this, not one of the solved pieces */
    fw_puzzle_illegal *illegal;
    size_t illegal_count;
    const char *const *piece_names; /* of the piece that belongs in each slot, as "UF"; or NULL */
    const struct fw_cube *cube; /* for cube2 and cube3, whose pieces are all distinct; or NULL */

    char **move_names; /* space.move_count of them */
    size_t words;      /* in a state */
    fw_space space;
    char ranking[160];
    uint64_t identity; /* a hash of the definition and layout, which checkpoints must match */
};

/* Each builds one kind in a zeroed puzzle: all but the space's sizes, `user` and flags. */
fw_status fw_twisty_build(fw_puzzle *puzzle, const fw_puzzle_options *options);
fw_status fw_tiles_build(fw_puzzle *puzzle, size_t rows, size_t columns,
                         const fw_puzzle_options *options);
fw_status fw_hanoi_build(fw_puzzle *puzzle, size_t disks, size_t pegs,
                         const fw_puzzle_options *options);
fw_status fw_builtin_build(fw_puzzle *puzzle, const fw_puzzle_options *options);

/* Makes the same puzzle with another solved position. It borrows both the original and that. */
fw_status fw_puzzle_retarget(fw_context *context, const fw_puzzle *original, uint8_t *goal,
                             fw_puzzle **puzzle);

/* Checks and copies the sets, and makes the default solved position, which is also the start. */
fw_status fw_puzzle_set_sets(fw_puzzle *puzzle, const fw_puzzle_set *sets, size_t count);

/* Appends a searched move. */
fw_status fw_puzzle_add_move(fw_puzzle *puzzle, const char *name);

/* The index of a name in a list, or `count`. */
size_t fw_find_name(const char *const *names, size_t count, const char *name);

/* For a kind whose moves come in pairs that undo each other, names[2i] and names[2i + 1]: appends
 * those that the options choose, and lists their places among the names in `kept`. */
fw_status fw_puzzle_choose_moves(fw_puzzle *puzzle, const char *const *names, size_t count,
                                 const fw_puzzle_options *options, uint8_t *kept);

/* Mixes numbers into the puzzle's identity. Saved checkpoints depend on the order of the calls. */
void fw_puzzle_hash(fw_puzzle *puzzle, uint64_t number);
void fw_puzzle_hash_bytes(fw_puzzle *puzzle, const uint8_t *bytes, size_t count);

/* The first rule that forbids a position, or NULL. */
const fw_puzzle_illegal *fw_puzzle_broken_rule(const fw_puzzle *puzzle, const uint8_t *position);

/* verdict.c. Ends in "none", or in a path, if either is known without a search. Otherwise the
 * outcome is FW_FOUND with no states. The position must have been checked. */
fw_status fw_presolve(fw_context *context, const fw_puzzle *puzzle, const uint8_t *position,
                      const fw_search_options *options, fw_result **result);
/* Writes the states that some searched moves lead through; false if one cannot be made. */
bool fw_play_moves(const fw_puzzle *puzzle, const uint8_t *position, const uint32_t *moves,
                   size_t count, uint64_t *states);
/* The first searched move from one state to another; the number of moves if there is none. */
size_t fw_move_between(const fw_puzzle *puzzle, const uint64_t *from, const uint64_t *to);
/* Names the moves of a result's path, and checks them by playing them. */
fw_status fw_name_and_check(fw_result *result, const fw_puzzle *puzzle, const uint8_t *position);
fw_status fw_fail_check(fw_context *context);

/* Marks the pieces of a set whose twist never counts. `first` is the set's first slot. */
void fw_mark_untwistable(const fw_puzzle *puzzle, const fw_puzzle_set *set, size_t first,
                         bool marks[FW_PIECE_NUMBERS]);

/* The set of a slot; the slot becomes its number in that set. */
const fw_puzzle_set *fw_puzzle_set_of(const fw_puzzle *puzzle, size_t *slot);

/* Cuts the next move name off a text in place; NULL after the last. */
char *fw_next_move_name(char **rest);

/* The same for the next line, which may be empty. */
char *fw_next_move_line(char **rest);

/* Yields the successors of states by ops->step. It is inline so that each kind's step is. */
static inline fw_status
fw_expand_by(bool (*step)(const fw_puzzle *, const uint64_t *, size_t, uint64_t *),
             const fw_puzzle *puzzle, const uint64_t *states, size_t count, fw_sink *sink) {
    uint64_t next[FW_MOST_WORDS];
    size_t words = puzzle->words;
    size_t made = 0;
    for (size_t at = 0; at < count; at++) {
        for (size_t move = 0; move < puzzle->space.move_count; move++) {
            if ((made + 1) * words > FW_MOST_WORDS) {
                FW_TRY(fw_sink_put(sink, next, made));
                made = 0;
            }
            made += step(puzzle, states + at * words, move, next + made * words);
        }
    }
    return made ? fw_sink_put(sink, next, made) : FW_OK;
}

#endif
