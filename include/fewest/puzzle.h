/* Puzzles of pieces in slots: optimal solutions, and the number of positions at each depth.
 *
 * A puzzle has sets of slots, and the slots are numbered from 0, set after set. A position of a
 * puzzle with n slots is 2n bytes: the piece in each slot, then each slot's twist (orientation).
 * Pieces of one set that have the same number are alike.
 *
 * The built-in puzzles have one set each, except cube3:
 *   cube2              7 corners, the eighth being held still; moves U, R and F
 *   cube3              12 edges and 8 corners, with the centres held still; moves U, R, F, D, L, B
 *   pancake:N          pieces 0 to N-1 from the top; Fk turns the top k over
 *   tiles:RxC          tiles from 1 in reading order, then the blank, 0; U, D, L, R move the blank
 *   hanoi:DISKS:PEGS   each disk's peg from 0, smallest disk first, solved on the last peg; the
 *                      move 1-3 takes a disk from the first peg to the third */
#ifndef FEWEST_PUZZLE_H
#define FEWEST_PUZZLE_H

#include "fewest/space.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FW_MAX_SET_SLOTS 255
#define FW_MAX_TWISTS 127
#define FW_MAX_PUZZLE_SLOTS 4096
#define FW_MAX_PUZZLE_MOVES 4096 /* as defined, and again as searched, powers included */

/* With a memory budget below this, a puzzle may get smaller move tables, and so number its
 * positions differently. */
#define FW_AMPLE_MEMORY ((size_t)256 << 20)

/* In the solved position: this piece's twist is ignored, wherever the piece goes. */
#define FW_ANY_TWIST 255

/* A puzzle's pieces and moves. It is immutable, and may be searched from many threads. */
typedef struct fw_puzzle fw_puzzle;

typedef struct fw_puzzle_set {
    const char *name;
    size_t slots;
    size_t twists; /* the orientations that a piece can have; 0 means 1 */
} fw_puzzle_set;

/* Defining a move of order r also defines its powers: for U of order 4, they are U, U2 and U'. In
 * general they are X, X2 and so on up to r/2, then ... X2', X'. */
typedef struct fw_puzzle_move {
    const char *name;
    /* 2n bytes: for each slot, the slot that its new piece comes from, counted from 0 within the
     * set; then the twist that is added to the piece that enters each slot. */
    const uint8_t *effect;
    const char *sequence; /* instead of `effect`: names of other moves, separated by spaces */
    bool hidden;          /* for scrambles and sequences; searched only if it is chosen */
    const char *origin;   /* put before an error about this move, such as "cube.tws:12" */
} fw_puzzle_move;

/* Forbids positions with this piece in this slot. Only the end of a move is tested. */
typedef struct fw_puzzle_illegal {
    size_t slot;
    uint8_t piece;
} fw_puzzle_illegal;

typedef struct fw_puzzle_options {
    size_t struct_size;
    const char *builtin; /* such as "pancake:9", instead of the next seven fields */
    const fw_puzzle_set *sets;
    size_t set_count;
    const uint8_t *solved; /* default: each set's pieces from 0 in order, with no twist */
    const fw_puzzle_move *moves;
    size_t move_count;
    const fw_puzzle_illegal *illegal;
    size_t illegal_count;
    /* Search with only these moves and their multiples, such as "U" and "R2". The others still
     * work in scrambles. In tiles and hanoi, choosing a move also chooses its inverse. */
    const char *const *chosen;
    size_t chosen_count;
    bool quarter; /* search with each move and its inverse, but no other power */
} fw_puzzle_options;

/* The one-call form: solves a built-in puzzle after a scramble, which may be NULL for none. The
 * caller frees the result. Errors and cost: those of fw_puzzle_create and fw_puzzle_solve. */
FW_API fw_status fw_solve_puzzle(fw_context *context, const char *builtin, const char *scramble,
                                 fw_result **result);

/* Makes a puzzle, which the caller frees with fw_puzzle_free. Errors: ARGUMENT (a move that is not
 * a permutation, an unknown name, a size past an FW_MAX_ limit), MEMORY, LIMIT, CANCELLED.
 * Cost: milliseconds as a rule; move tables take at most an eighth of the memory budget each. */
FW_API fw_status fw_puzzle_create(fw_context *context, const fw_puzzle_options *options,
                                  fw_puzzle **puzzle);

/* Frees a puzzle. NULL is allowed. */
FW_API void fw_puzzle_free(fw_puzzle *puzzle);

/* Finds the fewest moves from a position to the solved one; NULL stands for fw_puzzle_start. Where
 * orbits, parity or twists show that there is no way, the outcome is FW_NONE without a search, and
 * fw_result_reason says why. fw_result_text(result, step) is the name of the move that leads to
 * that step, and "" for step 0; fw_result_state is a state of fw_puzzle_space. Of several solutions
 * it is the first in the order of fw_puzzle_move_name (but see hanoi in docs/puzzles.md), and it
 * has been checked by applying it. The caller frees the result. If the position is too deep for a
 * search from both ends, it uses IDA* with pruning tables that fit the memory budget. To keep those
 * tables between calls, see solver.h. IDA* stops after 600 seconds unless the options give a time
 * limit. Errors: ARGUMENT (see fw_puzzle_check), MEMORY. Cost: exponential in the solution's
 * length. */
FW_API fw_status fw_puzzle_solve(fw_context *context, const fw_puzzle *puzzle,
                                 const uint8_t *position, const fw_search_options *options,
                                 fw_result **result);

/* fw_explore of the puzzle's space from the solved position. The exploration borrows the puzzle.
 * Errors and cost: those of fw_explore. */
FW_API fw_status fw_puzzle_explore(fw_context *context, const fw_puzzle *puzzle,
                                   const fw_explore_options *options, fw_exploration **exploration);

/* Fails with ARGUMENT, naming the cause, unless the position has the puzzle's pieces, twists in
 * range, and FW_ANY_TWIST on just the pieces that have it when solved. Cost: linear. */
FW_API fw_status fw_puzzle_check(fw_context *context, const fw_puzzle *puzzle,
                                 const uint8_t *position);

/* Applies moves, named in a text and separated by spaces, to a position in place. A comment runs
 * from // to the end of its line. Except in tiles and hanoi, moves may be grouped as (R U)3, (R
 * U)', [R, U] and [R: U]. The cubes also take rotations and moves run together, and cube3 wide
 * moves and slices; the position is then that of the cube as it is held at the end (docs/cubes.md).
 * After a failure the position is unchanged. Errors: ARGUMENT (a bad position, an unknown move,
 * unmatched brackets, a tile or disk that cannot go there), MEMORY, LIMIT, CANCELLED. Cost: linear
 * in the slots for each move or bracket as it is written. */
FW_API fw_status fw_puzzle_apply(fw_context *context, const fw_puzzle *puzzle, const char *moves,
                                 uint8_t *position);

/* Reads a position such as "3 1 2" or "2 1 3 / 0 1 2 | 1 2": for each set its pieces, from 1 (tiles
 * as they are numbered), then its twists if it has any. All twists may be left out for zeros. Any
 * of ",;/|[](){}" and quotes count as spaces. Digits may be run together, as in "312", with A for
 * 10 and so on. The blank of sliding tiles may be a mark, such as _ or x. The cubes also take
 * their facelets, face by face in the order U, R, F, D, L, B, with any six characters for the
 * colours. Errors: ARGUMENT. Cost: linear. */
FW_API fw_status fw_puzzle_parse(fw_context *context, const fw_puzzle *puzzle, const char *text,
                                 uint8_t *position);

/* The functions below cannot fail, and what they return belongs to the puzzle. */

/* Writes a position as fw_puzzle_parse reads it, in at most FW_POSITION_TEXT_SIZE(slots) bytes. */
FW_API void fw_puzzle_spell(const fw_puzzle *puzzle, const uint8_t *position, char *text);
#define FW_POSITION_TEXT_SIZE(slots) (12 * (size_t)(slots))

/* The number of slots in all sets. */
FW_API size_t fw_puzzle_slots(const fw_puzzle *puzzle);

/* The sets, and their number. */
FW_API const fw_puzzle_set *fw_puzzle_sets(const fw_puzzle *puzzle, size_t *count);

/* The solved position. */
FW_API const uint8_t *fw_puzzle_solved(const fw_puzzle *puzzle);

/* Where scrambles begin: the solved position, but for hanoi the tower on the first peg. */
FW_API const uint8_t *fw_puzzle_start(const fw_puzzle *puzzle);

/* The name of a searched move, numbered from 0 as the space numbers them; NULL past the last. */
FW_API const char *fw_puzzle_move_name(const fw_puzzle *puzzle, size_t move);

/* The puzzle as a reversible space, which is ranked unless that would take too many numbers. Its
 * callbacks ignore `worker`, and may be called from any number of threads. */
FW_API const fw_space *fw_puzzle_space(const fw_puzzle *puzzle);

/* One readable line on how the space is ranked, or why it is not; the wording may change. */
FW_API const char *fw_puzzle_ranking(const fw_puzzle *puzzle);

/* Writes the space's state, of state_size bytes, for a position that the moves can reach. */
FW_API void fw_puzzle_pack(const fw_puzzle *puzzle, const uint8_t *position, void *state);

/* Writes the position of one of the space's states. */
FW_API void fw_puzzle_unpack(const fw_puzzle *puzzle, const void *state, uint8_t *position);

/* A hash that is equal, on any machine, for puzzles whose spaces have the same states, moves and
 * ranks. Names do not count. It guards saved work against use with another puzzle. */
FW_API uint64_t fw_puzzle_identity(const fw_puzzle *puzzle);

#ifdef __cplusplus
}
#endif
#endif
