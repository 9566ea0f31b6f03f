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
        if (!land->wrap && (at < 0 || at == size)) {
            return false;
        }
        *to = *to * (size_t)size + (size_t)(at < 0 ? size - 1 : at == size ? 0 : at);
    }
    return !land->walls[*to];
}

static bool take(const terrain *land, const size_t *cell, const int *step, terrain_step *taken) {
    unsigned axes = 0;
    double square = 0;
    for (size_t axis = 0; axis < land->dims; axis++) {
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

void terrain_walk(const terrain *land, size_t source, double *lengths) {
    static size_t ring[TERRAIN_CELLS];
    static bool queued[TERRAIN_CELLS];
    for (size_t at = 0; at < land->cells; at++) {
        lengths[at] = at == source ? 0 : INFINITY;
    }
    ring[0] = source;
    for (size_t head = 0, tail = 1; head < tail; head++) {
        size_t from = ring[head % TERRAIN_CELLS];
        terrain_step steps[TERRAIN_STEPS];
        queued[from] = false;
        for (size_t at = terrain_steps(land, from, steps); at-- > 0;) {
            size_t to = steps[at].to;
            if (lengths[from] + steps[at].length < lengths[to] - TERRAIN_TIE) {
                lengths[to] = lengths[from] + steps[at].length;
                if (!queued[to]) {
                    ring[tail++ % TERRAIN_CELLS] = to;
                }
                queued[to] = true;
            }
        }
    }
}
