/* A guide gives IDA* the tree of a puzzle, pruned by a lower bound, and keeps the tables behind
 * that bound. There are four, and a puzzle gets the first that suits it:
 *
 *   gaps.c                pancakes: the neighbours that do not belong together
 *   ../tiles/additive.c   sliding tiles: tables for groups of tiles, whose moves add up
 *   ../patterns/          any twisty puzzle: tables of simpler colourings of it
 *   perimeter.c           any puzzle: the positions near the goal */
#ifndef FW_PUZZLE_DEEP_GUIDE_H
#define FW_PUZZLE_DEEP_GUIDE_H

#include "fewest/solver.h"
#include "puzzle/model.h"
#include "search/ida.h"

typedef struct fw_puzzle_guide {
    fw_pool pool;
    fw_pool tables; /* cleared before larger ones are built */
    const fw_puzzle *puzzle;
    fw_table_store store;
    const struct fw_guide_ops *ops;
    void *self;
    fw_table_figures *figures; /* in `tables` */
    size_t table_count;
    uint64_t version; /* it changes with the tables; a tree of another version must not be used */
    double searched;  /* the nodes tested since then */
    double least_states; /* that the goal can reach, if no position is illegal */
} fw_puzzle_guide;

typedef struct fw_guide_ops {
    const char *method;
    bool has_free_bound; /* a good one, without tables */
    /* Sets `self`, unless the puzzle is not of its kind. */
    fw_status (*open)(fw_puzzle_guide *guide);
    /* Makes better tables, if that saves time in testing so many nodes with the present ones. It
     * makes do with the memory that there is. NULL if there are no tables. */
    fw_status (*grow)(fw_puzzle_guide *guide, double nodes);
    /* Makes a position's tree in `work`. It has the first solution in the order of the moves; with
     * `every_order`, all that waste no move. It has no root if there is plainly no solution. */
    fw_status (*plant)(const fw_puzzle_guide *guide, fw_pool *work, const uint8_t *position,
                       bool every_order, fw_tree *tree);
} fw_guide_ops;

extern const fw_guide_ops fw_gap_guide;
extern const fw_guide_ops fw_additive_guide;
extern const fw_guide_ops fw_pattern_guide;
extern const fw_guide_ops fw_perimeter_guide;

/* Afterwards `table_count` is 0, which each guide takes to mean that it has none. */
void fw_guide_drop_tables(fw_puzzle_guide *guide);

/* Frees all that it has; it may be opened again. */
void fw_guide_close(fw_puzzle_guide *guide);

/* The bytes that new tables may take, once the present ones are dropped. */
size_t fw_guide_room(const fw_puzzle_guide *guide);

bool fw_guide_has_stored(const fw_puzzle_guide *guide, uint64_t key);

/* Fills a table's block from the store, or else by `build`, and then stores it. */
fw_status fw_guide_fill(const fw_puzzle_guide *guide, uint64_t key, void *block,
                        fw_status (*build)(void *user), void *user, bool *loaded);

#endif
