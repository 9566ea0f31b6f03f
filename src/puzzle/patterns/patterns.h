/* The guide for twisty puzzles.
 *
 * stickers.c restates the puzzle, sequences.c and symmetries.c study its moves, and candidates.c
 * lists simpler puzzles. Each time a search outgrows its tables, plan.c chooses larger ones and
 * patterns.c builds them. tree.c searches with them. */
#ifndef FW_PUZZLE_PATTERNS_PATTERNS_H
#define FW_PUZZLE_PATTERNS_PATTERNS_H

#include "puzzle/deep/guide.h"
#include "puzzle/patterns/plan.h"
#include "search/pattern/table.h"

/* One way to look a position up: in a table, through a symmetry, and perhaps inverted. */
typedef struct fw_lookup {
    const fw_pattern_table *table;
    const fw_coordinate_key *row_key;
    const fw_coordinate_key
        *column_keys;      /* for each of the table's symmetries, made after this one */
    const uint64_t *still; /* a mask of the moves that leave this view of the goal solved */
    bool inverted;
    bool sparse; /* it shows so few pieces that many moves miss them all */
} fw_lookup;

typedef struct fw_patterns {
    fw_sticker_puzzle stickers;
    fw_candidates candidates; /* listed when tables are first needed */
    unsigned rung;            /* the tables are those for so many fourfold steps of time */
    double strength;
    fw_lookup *lookups; /* in the guide's `tables` */
    size_t lookup_count;
} fw_patterns;

/* Replaces the guide's tables. After a failure it has none. */
fw_status fw_build_patterns(fw_puzzle_guide *guide, const fw_plan *plan);

/* The guide's `plant`. */
fw_status fw_plant_twisty(const fw_puzzle_guide *guide, fw_pool *work, const uint8_t *position,
                          bool every_order, fw_tree *tree);

#endif
