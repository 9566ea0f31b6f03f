/* Solves many positions of one puzzle, towards any goal, and lists their solutions.
 *
 * A deep position needs pruning tables, which take a while to build. fw_puzzle_solve builds them
 * and throws them away. A solver keeps them, and makes them larger as its searches grow. */
#ifndef FEWEST_SOLVER_H
#define FEWEST_SOLVER_H

#include "fewest/puzzle.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A puzzle, a goal and their pruning tables. One thread uses it at a time. The tables count against
 * the memory budget of each call. */
typedef struct fw_solver fw_solver;

/* Keeps tables from one run to the next; fw_table_folder_open in formats.h makes one that uses a
 * folder. A key identifies a table's whole content. Give all three callbacks or none. They run on
 * the calling thread, and a status other than FW_OK ends the search. */
typedef struct fw_table_store {
    void *user;
    bool (*has)(void *user, uint64_t key);
    /* Reads a table. Set `*whole` only after checking that the bytes are exactly those saved under
     * this key, since the solver trusts them. If it is not set, the solver builds the table and
     * saves it again. */
    fw_status (*load)(void *user, fw_context *context, uint64_t key, void *bytes, size_t size,
                      bool *whole);
    fw_status (*save)(void *user, fw_context *context, uint64_t key, const void *bytes,
                      size_t size);
} fw_table_store;

typedef struct fw_solver_options {
    size_t struct_size;
    const uint8_t *goal; /* a position; default: the solved one */
    /* Pieces that need not be solved. Each text is a set, as in "CORNER", or some of its pieces, as
     * in "EDGE:1,2,5-8". A piece is a number as fw_puzzle_parse reads it, or for cubes a name such
     * as UF. With only one set, the pieces alone will do. */
    const char *const *ignore;
    size_t ignore_count;
    fw_table_store store;
} fw_solver_options;

/* Makes a solver, which borrows the puzzle and the store's `user`. The caller frees it.
 * Errors: ARGUMENT (a bad goal, an unknown set or piece), MEMORY, LIMIT, CANCELLED.
 * Cost: with another goal, that of fw_puzzle_create; otherwise constant. */
FW_API fw_status fw_solver_create(fw_context *context, const fw_puzzle *puzzle,
                                  const fw_solver_options *options, fw_solver **solver);

/* Frees a solver and its tables. NULL is allowed. */
FW_API void fw_solver_free(fw_solver *solver);

/* The puzzle that is searched, whose solved position is the goal. In it the ignored pieces of a set
 * are identical, and their twists do not count. Results have states of its space. */
FW_API const fw_puzzle *fw_solver_puzzle(const fw_solver *solver);

/* As fw_puzzle_solve, for a position of the puzzle that the solver was made for. */
FW_API fw_status fw_solver_solve(fw_context *context, fw_solver *solver, const uint8_t *position,
                                 const fw_search_options *options, fw_result **result);

/* A list of solutions, made one at a time. It borrows the solver, so do not use the two from
 * different threads at once. */
typedef struct fw_solutions fw_solutions;

typedef struct fw_solutions_options {
    size_t struct_size;
    uint64_t longest;  /* the most moves: as a rule fw_result_moves, or a few more */
    double time_limit; /* seconds, for all calls of fw_solutions_next together; default: 600,
                          and INFINITY for none */
} fw_solutions_options;

/* Starts the list of a position's solutions: shortest first, and then in the order of the moves. It
 * leaves out those that visit a position twice, repeat a move past half its order, or have two
 * moves where one would do (U U, or U D U). Of moves that lead to the same position it takes the
 * first. The caller frees the list. Errors: ARGUMENT, MEMORY, LIMIT. Cost: linear in the slots. */
FW_API fw_status fw_solutions_create(fw_context *context, fw_solver *solver,
                                     const uint8_t *position, const fw_solutions_options *options,
                                     fw_solutions **solutions);

/* Moves on to the next solution, or sets `*more` to false. After a failure it may be called again.
 * Errors: ARGUMENT, MEMORY, LIMIT, CANCELLED. Cost: in all, a whole search to `longest` moves. */
FW_API fw_status fw_solutions_next(fw_context *context, fw_solutions *solutions, bool *more);

/* The name of a move of the current solution, counting from 0; NULL past the last. */
FW_API const char *fw_solutions_move(const fw_solutions *solutions, uint64_t index);

/* Whether it was the time limit that made the last call of fw_solutions_next fail. */
FW_API bool fw_solutions_timed_out(const fw_solutions *solutions);

/* Frees a list. NULL is allowed. */
FW_API void fw_solutions_free(fw_solutions *solutions);

#ifdef __cplusplus
}
#endif
#endif
