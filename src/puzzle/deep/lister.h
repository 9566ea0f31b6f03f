/* Goes through a position's solutions by IDA*, and keeps those that waste no move. */
#ifndef FW_PUZZLE_DEEP_LISTER_H
#define FW_PUZZLE_DEEP_LISTER_H

#include "puzzle/deep/solver.h"

/* At the end the caller clears the pool of `passes`. */
typedef struct fw_lister {
    fw_pool *pool;
    fw_solver *solver;
    fw_passes passes;
    uint64_t shortest; /* the length of the first solution, or UINT64_MAX */
    uint64_t least;    /* shorter solutions are passed over */
    uint64_t length;   /* of the present one */
    uint32_t *moves;
    uint64_t *states;
} fw_lister;

/* The position is one of the puzzle that is searched. */
fw_lister fw_lister_make(fw_pool *pool, fw_solver *solver, const uint8_t *position,
                         uint64_t longest);

/* The solver must have been entered. After a failure it may be called again. */
fw_status fw_lister_next(fw_lister *self, bool *more);

#endif
