/* The fields of a solver, and what its parts share. */
#ifndef FW_PUZZLE_DEEP_SOLVER_H
#define FW_PUZZLE_DEEP_SOLVER_H

#include "puzzle/deep/passes.h"

struct fw_solver {
    fw_pool pool;
    const fw_puzzle *original;
    fw_puzzle *retargeted; /* or NULL, if the goal is the original's */
    /* [set][piece]: for one that is ignored, 1 more than the piece that stands for them all. */
    uint16_t *stand_ins;
    fw_puzzle_guide
        guide; /* its `puzzle` is the one that is searched; `ops` is NULL until it is opened */
};

/* goal.c. Sets `retargeted` and `stand_ins`, if the options ask for another goal. */
fw_status fw_solver_set_goal(fw_solver *solver, const fw_solver_options *options);
/* Checks a position of the original puzzle, and copies it as one of the puzzle that is searched. */
fw_status fw_solver_translate(fw_pool *pool, const fw_solver *solver, const uint8_t *position,
                              uint8_t **translated);

/* solver.c. Between these two, the solver's memory counts against a context. */
void fw_solver_enter(fw_solver *solver, fw_context *context);
void fw_solver_leave(fw_solver *solver);
/* Opens the first guide that suits the puzzle; with `free_only`, only one with a free bound. */
fw_status fw_solver_open_guide(fw_solver *solver, bool free_only);

/* graph.c. Gives a result that has a shortest solution the graph of them all. */
fw_status fw_trace_solutions(fw_result *result, fw_solver *solver, const uint8_t *position,
                             bool only_one);

#endif
