/* Small random grids with walls, and the plainest way to walk on them. */
#ifndef TESTS_TERRAIN_H
#define TESTS_TERRAIN_H

#include "fewest/array.h"

enum {
    TERRAIN_DIMS = 4,
    TERRAIN_CELLS = 1 << 14,
    TERRAIN_STEPS = 81
};

/* Lengths that differ by less than this are equal; on these grids no unequal ones come so close. */
#define TERRAIN_TIE 1e-9

typedef struct terrain {
    size_t dims;
    size_t shape[TERRAIN_DIMS];
    size_t cells;
    fw_metric metric;
    bool cut_corners;
    bool wrap;
    double spacing[TERRAIN_DIMS];
    uint8_t walls[TERRAIN_CELLS];
    uint8_t barred[TERRAIN_CELLS]; /* cells that cannot be entered, but have no corners */
    double costs[TERRAIN_CELLS];   /* for terrain_spend alone */
    fw_cost_rule rule;
} terrain;

typedef struct terrain_step {
    size_t to;
    double length;
    unsigned code; /* its row-major place in the box round the cell */
} terrain_step;

/* Any shape of at most `most` cells, any step metric, and from no walls to mostly walls. */
void terrain_randomize(terrain *land, size_t dims, size_t most);

/* Makes a plane a maze, with a few walls then taken out. */
void terrain_carve(terrain *land);

void terrain_cell(const terrain *land, size_t index, size_t *cell);

/* The legal steps from a cell; without wrapping, in row-major order. Returns their number. */
size_t terrain_steps(const terrain *land, size_t from, terrain_step *steps);

/* The length from one open cell to each, or +inf, by relaxing until nothing changes. */
void terrain_walk(const terrain *land, size_t source, double *lengths);

/* Gives it a rule, a spacing that suits its metric, and costs of one of many kinds: smooth, noisy,
 * whole, often zero, or of any size. Returns whether they all fit a float. */
bool terrain_add_costs(terrain *land);

double terrain_step_cost(const terrain *land, size_t from, size_t to, double length);

/* Lowers each cell's sum to the least that a walk from another cell gives it, in the same way. */
void terrain_spend(const terrain *land, double *sums);

#endif
