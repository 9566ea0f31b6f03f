/* The colourings from which a puzzle's tables are chosen. A table pairs two of them. */
#ifndef FW_PUZZLE_PATTERNS_CANDIDATES_H
#define FW_PUZZLE_PATTERNS_CANDIDATES_H

#include "puzzle/patterns/colouring.h"

enum {
    FW_MOST_VALUES = 3 << 19, /* of a coordinate, so that its hash and move tables stay in cache */
    FW_SYMMETRY_WORDS = FW_MOST_SYMMETRIES / 64
};

/* Some classes that stand next to each other in the order of an orbit's classes. */
typedef struct fw_class_run {
    size_t orbit;
    size_t first;
    size_t end; /* 0 if the colouring is no such run */
    size_t pieces;
} fw_class_run;

typedef struct fw_abstraction {
    const fw_point *colours;
    size_t number; /* in the order that they were found */
    double values;
    size_t symmetry_count;
    uint64_t symmetries[FW_SYMMETRY_WORDS]; /* those that only rename its colours */
    uint64_t still_moves;                   /* of the first 64, those that leave it solved */
    uint64_t orbits;                        /* those that it has more than a blank in, modulo 64 */
    fw_class_run run;
} fw_abstraction;

typedef struct fw_candidates {
    fw_abstraction *items; /* by their values, from the blank colouring's 1 */
    size_t count;
} fw_candidates;

fw_status fw_list_candidates(fw_pool *pool, const fw_sticker_puzzle *stickers,
                             fw_candidates *candidates);

#endif
