/* Chooses the tables for a puzzle, within a time to build them and a size. */
#ifndef FW_PUZZLE_PATTERNS_PLAN_H
#define FW_PUZZLE_PATTERNS_PLAN_H

#include "puzzle/patterns/candidates.h"

enum {
    FW_MOST_PATTERNS = 4
};

typedef struct fw_table_plan {
    const fw_abstraction *row;
    const fw_abstraction *column;
    unsigned bits;
    uint8_t symmetries[FW_MOST_SYMMETRIES]; /* that shrink the table: a group, the identity first */
    size_t symmetry_count;
    /* The symmetries through which a position is looked up. Each shows other pieces. */
    uint8_t views[FW_MOST_SYMMETRIES];
    size_t view_count;
    bool invertible; /* the inverse of a position may be looked up too */
    uint64_t key;    /* for a store of tables */
} fw_table_plan;

typedef struct fw_plan {
    fw_table_plan tables[FW_MOST_PATTERNS];
    size_t count;
    double strength;  /* of the first table: a search takes about so many times fewer nodes */
    double load_time; /* in nanoseconds, if all are in a store */
} fw_plan;

/* The same arguments always give the same plan. */
fw_status fw_plan_tables(fw_context *context, const fw_sticker_puzzle *stickers,
                         const fw_candidates *candidates, double nanoseconds, size_t bytes,
                         fw_plan *plan);

#endif
