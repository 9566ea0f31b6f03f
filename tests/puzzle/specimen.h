/* Random small puzzles, and a plain breadth-first search on their whole positions. */
#ifndef TESTS_PUZZLE_SPECIMEN_H
#define TESTS_PUZZLE_SPECIMEN_H

#include "fewest/puzzle.h"
#include "search/states.h"

enum {
    MOST_SETS = 3,
    MOST_SLOTS = 3 * 9,
    MOST_MOVES = 4,
    MOST_STATES = 6000,
    MOST_POWERS = 400
};

typedef struct position {
    uint8_t bytes[2 * MOST_SLOTS];
} position;

typedef struct specimen {
    fw_puzzle_set sets[MOST_SETS];
    size_t slots;
    size_t starts[MOST_SLOTS]; /* of each slot's set */
    const fw_puzzle_set *set_of[MOST_SLOTS];
    position solved;
    position effects[MOST_MOVES];
    fw_puzzle_move moves[MOST_MOVES];
    fw_puzzle_illegal illegal[2];
    fw_puzzle_options options;

    position powers[MOST_POWERS];
    size_t power_count;
    fw_state_set seen;
    uint64_t depths[MOST_STATES + MOST_POWERS];
    bool whole; /* else `seen` holds the positions within `depth` moves, and some more */
    uint64_t depth;
} specimen;

position turned(const specimen *self, position from, const position *effect);

/* Some swaps within sets, and some twists, which often cancel. */
position random_effect(const specimen *self, size_t swaps, size_t twists);

/* False if it is of no use. A symmetric one's moves are images of one move. */
bool make_specimen(specimen *self, bool symmetric);

/* Fills `seen` and `depths`, from the solved position. */
void search_plainly(specimen *self, fw_pool *pool);

#endif
