/* Chooses between meeting in the middle and IDA*, by giving each its turn.
 *
 * Meeting is the quicker on a shallow position, and it alone can prove that there is no solution.
 * So it has a brief try first. While IDA* runs it gets further tries, each with more memory, in
 * step with the work that IDA* has done. It also has the last word, wherever it could finish and
 * IDA* has not, or where the caller wants what it alone gives at no extra cost: layers, a count,
 * all paths. */
#ifndef FW_PUZZLE_DEEP_RACE_H
#define FW_PUZZLE_DEEP_RACE_H

#include "puzzle/deep/solver.h"

typedef struct fw_race {
    fw_context *context;
    fw_solver *solver;
    const fw_puzzle *puzzle;
    fw_result *deep;    /* the best bound so far, and the answer of IDA* */
    fw_result *tried;   /* the last try at meeting, or NULL */
    size_t tried_bytes; /* SIZE_MAX, once it has had all the memory */
    fw_passes passes;
} fw_race;

static inline bool fw_has_met(const fw_race *self) {
    return self->tried && self->tried->outcome <= FW_NONE;
}

/* meeting.c. Each leaves its result in `tried`. The first is a plain search. The others raise the
 * bound of `deep`, and do not fail for want of memory. */
fw_status fw_meet_as_asked(fw_race *self, const fw_search_options *options);
fw_status fw_meet_briefly(fw_race *self);
fw_status fw_meet_with_all_memory(fw_race *self);
fw_status fw_meet_in_turn(fw_race *self);
fw_status fw_meet_unless_hopeless(fw_race *self);

/* race.c. Searches for a position that presolving has left undecided. `result` gets the answer, or
 * is replaced by one that has it. */
fw_status fw_run_race(fw_solver *solver, const uint8_t *position, fw_result **result);

#endif
