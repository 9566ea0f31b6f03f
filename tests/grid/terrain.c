#include "terrain.h"

#include <math.h>
#include <string.h>

#include "support.h"

void terrain_randomize(terrain *land, size_t dims, size_t most) {
    size_t density = (size_t[]){0, 3, 10, 25, 35, 60}[random_below(6)];
    land->dims = dims;
    land->cells = 1;
    land->metric = (fw_metric)random_below(3);
    land->cut_corners = random_below(2);
    land->wrap = false;
    for (size_t axis = 0; axis < dims; axis++) {
        size_t room = most / land->cells;
        size_t even = (size_t)(1.5 * pow((double)room, 1.0 / (double)(dims - axis)));
        land->shape[axis] = 1 + random_below(even < room ? even : room);
        land->spacing[axis] = 1;
        land->cells *= land->shape[axis];
    }
    for (size_t at = 0; at < land->cells; at++) {
        land->walls[at] = random_below(100) < density;
        land->barred[at] = false;
    }
}

void terrain_carve(terrain *land) {
    size_t width = land->shape[1];
    memset(land->walls, 1, land->cells);
    for (size_t row = 0; row < land->shape[0]; row += 2) {
        for (size_t column = 0; column < width; column += 2) {
            size_t at = row * width + column;
            bool up = column == 0 || (row > 0 && random_below(2));
            land->walls[at] = 0;
            land->walls[at == 0 ? 0 : at - (up ? width : 1)] = 0;
        }
    }
    for (size_t flips = random_below(20); flips > 0; flips--) {
        land->walls[random_below(land->cells)] = flips % 4 == 0;
    }
}

void terrain_cell(const terrain *land, size_t index, size_t *cell) {
    for (size_t axis = land->dims; axis-- > 0; index /= land->shape[axis]) {
        cell[axis] = index % land->shape[axis];
    }
}

/* Where the part of a step along some axes leads; false if that is off the grid or a wall. */
static bool lands(const terrain *land, const size_t *cell, const int *step, unsigned axes,
                  size_t *to) {
    *to = 0;
    for (size_t axis = 0; axis < land->dims; axis++) {
        long size = (long)land->shape[axis];
        long at = (long)cell[axis] + (axes >> axis & 1 ? step[axis] : 0);
        if ((!land->wrap || size == 1) && (at < 0 || at == size)) {
            return false;
        }
        *to = *to * (size_t)size + (size_t)(at < 0 ? size - 1 : at == size ? 0 : at);
    }
    return !land->walls[*to];
}

static bool take(const terrain *land, const size_t *cell, const int *step, terrain_step *taken) {
    unsigned axes = 0;
    double square = 0;
    taken->code = 0;
    for (size_t axis = 0; axis < land->dims; axis++) {
        taken->code = 3 * taken->code + (unsigned)(step[axis] + 1);
        axes |= (unsigned)(step[axis] != 0) << axis;
        square += step[axis] ? land->spacing[axis] * land->spacing[axis] : 0;
    }
    if (axes == 0 || (land->metric == FW_TAXICAB && (axes & (axes - 1)))) {
        return false;
    }
    for (unsigned part = 1; part < axes && !land->cut_corners; part++) {
        if ((part & axes) == part && !lands(land, cell, step, part, &taken->to)) {
            return false;
        }
    }
    taken->length = land->metric == FW_CHESSBOARD ? land->spacing[0] : sqrt(square);
    return lands(land, cell, step, axes, &taken->to) && !land->barred[taken->to];
}

size_t terrain_steps(const terrain *land, size_t from, terrain_step *steps) {
    size_t cell[TERRAIN_DIMS];
    int step[TERRAIN_DIMS] = {-1, -1, -1, -1};
    terrain_cell(land, from, cell);
    for (size_t count = 0;;) {
        count += take(land, cell, step, &steps[count]);
        size_t axis = land->dims;
        for (; axis > 0 && step[axis - 1] == 1; axis--) {
            step[axis - 1] = -1;
        }
        if (axis == 0) {
            return count;
        }
        step[axis - 1]++;
    }
}

static double random_cost(size_t kind, size_t index) {
    double unit = (double)(random_bits() >> 11) * 0x1p-53;
    const double kinds[] = {2 + sin((double)index / 50),
                            1 + 9 * unit,
                            floor(1 + 3 * unit),
                            floor(3 * unit),
                            unit < 0.8 ? 0 : unit,
                            pow(10, 9 * unit - 3),
                            pow(10, 60 * unit - 30),
                            unit < 0.99 ? 1e-9 * (1 + unit) : 1e9,
                            1};
    return kinds[kind];
}

bool terrain_add_costs(terrain *land) {
    static const double SIZES[] = {1, 1, 0.3, 2, 30, 1e-3};
    size_t kind = random_below(9);
    bool singles = random_below(2);
    bool even = land->metric == FW_CHESSBOARD || random_below(2);
    land->rule = (fw_cost_rule)random_below(2);
    for (size_t axis = 0; axis < land->dims; axis++) {
        land->spacing[axis] = even && axis > 0 ? land->spacing[0] : SIZES[random_below(6)];
    }
    for (size_t at = 0; at < land->cells; at++) {
        double cost = random_cost(kind, at);
        land->costs[at] = singles ? (float)cost : cost;
    }
    return singles;
}

double terrain_step_cost(const terrain *land, size_t from, size_t to, double length) {
    return land->rule == FW_COST_ENTER ? length * land->costs[to]
                                       : length / 2 * (land->costs[from] + land->costs[to]);
}

static void relax_all(const terrain *land, bool costs, double *sums) {
    static size_t ring[TERRAIN_CELLS];
    static bool queued[TERRAIN_CELLS];
    size_t tail = 0;
    for (size_t at = 0; at < land->cells; at++) {
        queued[at] = sums[at] < INFINITY;
        ring[tail] = at;
        tail += queued[at];
    }
    for (size_t head = 0; head < tail; head++) {
        size_t from = ring[head % TERRAIN_CELLS];
        terrain_step steps[TERRAIN_STEPS];
        queued[from] = false;
        for (size_t at = terrain_steps(land, from, steps); at-- > 0;) {
            size_t to = steps[at].to;
            double sum = sums[from] + (costs ? terrain_step_cost(land, from, to, steps[at].length)
                                             : steps[at].length);
            if (sum < sums[to] - (costs ? 0 : TERRAIN_TIE)) {
                sums[to] = sum;
                if (!queued[to]) {
                    ring[tail++ % TERRAIN_CELLS] = to;
                }
                queued[to] = true;
            }
        }
    }
}

void terrain_walk(const terrain *land, size_t source, double *lengths) {
    for (size_t at = 0; at < land->cells; at++) {
        lengths[at] = at == source ? 0 : INFINITY;
    }
    relax_all(land, false, lengths);
}

void terrain_spend(const terrain *land, double *sums) {
    relax_all(land, true, sums);
}
