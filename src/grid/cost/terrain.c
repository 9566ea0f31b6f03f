#include "grid/cost/terrain.h"

#include <string.h>

enum {
    PIECE = 4096
};

/* The root of the sum of squares, added up in the order of the axes. */
static double move_length(const fw_move *move, fw_metric metric, const double *spacing) {
    if (metric == FW_CHESSBOARD) {
        return spacing[0];
    }
    double square = 0;
    for (unsigned axes = move->axes; axes != 0; axes &= axes - 1) {
        square += spacing[fw_lowest_bit(axes)] * spacing[fw_lowest_bit(axes)];
    }
    return sqrt(square);
}

static void add_to_sets(fw_terrain *terrain, size_t number) {
    const fw_padded_grid *grid = terrain->grid;
    const fw_move *own = &grid->moves[number];
    for (size_t at = 0; at < grid->move_count; at++) {
        const fw_move *part = &grid->moves[at];
        bool inside =
            (part->axes & ~own->axes) == 0 && part->backward == (own->backward & part->axes);
        terrain->boxes[number] |= (uint32_t)(grid->rules.cut_corners ? part == own : inside) << at;
    }
    for (unsigned axes = own->axes; axes != 0; axes &= axes - 1) {
        unsigned axis = fw_lowest_bit(axes);
        terrain->sides[axis][!(own->backward >> axis & 1)] |= UINT32_C(1) << number;
    }
}

static fw_status list_hops(fw_pool *pool, fw_terrain *terrain, const double *spacing) {
    const fw_padded_grid *grid = terrain->grid;
    FW_TRY(FW_NEW(pool, terrain->hops, grid->move_count));
    for (size_t at = 0; at < grid->move_count; at++) {
        const fw_move *move = &grid->moves[at];
        double length = move_length(move, grid->rules.metric, spacing);
        terrain->hops[at] = (fw_hop){move->offset, length / (1 + terrain->own_share)};
        terrain->shortest = at == 0 ? length : FW_MIN(terrain->shortest, length);
        terrain->reach = FW_MAX(terrain->reach, (size_t)FW_MAX(move->offset, 0));
        if (grid->move_count <= FW_MOST_MASKED_MOVES) {
            add_to_sets(terrain, at);
        }
    }
    return FW_OK;
}

/* Marks the first and the last slice along an axis. */
static fw_status mark_border(fw_context *context, const fw_padded_grid *grid, size_t axis) {
    size_t pitch = grid->pitch[axis];
    size_t last = pitch * (grid->grid.shape[axis] - 1);
    for (size_t first = 0; first < grid->size; first += last + pitch) {
        for (uint8_t *cell = grid->cells + first, *end = cell + pitch; cell < end; cell++) {
            cell[0] &= (uint8_t)~FW_INNER;
            cell[last] &= (uint8_t)~FW_INNER;
        }
        FW_TRY(fw_spend(context, pitch + FW_PROBE_WORK));
    }
    return FW_OK;
}

/* Clears the bit `to` wherever a cell, or a neighbour `pitch` away, lacks the bit `from`. Where a
 * row ends that neighbour is the wrong one, but such a cell is on the border. */
static fw_status erode(fw_context *context, const fw_padded_grid *grid, size_t pitch, uint8_t from,
                       uint8_t to) {
    uint8_t kept[PIECE];
    for (size_t first = pitch; first + pitch < grid->size; first += PIECE) {
        size_t count = FW_MIN(grid->size - pitch - first, PIECE);
        uint8_t *cells = grid->cells + first;
        const uint8_t *before = cells - pitch;
        for (size_t at = 0; at < count; at++) {
            kept[at] = before[at] & cells[at] & cells[at + pitch] & from ? UINT8_MAX : (uint8_t)~to;
        }
        for (size_t at = 0; at < count; at++) {
            cells[at] &= kept[at];
        }
        FW_TRY(fw_spend(context, PIECE));
    }
    return FW_OK;
}

/* The box round a cell is eroded one axis at a time. Two bits take turns, and FW_CLEAR is last. */
fw_status fw_terrain_mark(fw_context *context, const fw_terrain *terrain) {
    const fw_padded_grid *grid = terrain->grid;
    /* A vector of the last inner cells' neighbours would pass the end of the arrays. */
    size_t tail = FW_MIN(terrain->reach + FW_SPARE_CELLS, grid->size);
    for (size_t at = 0; at < FW_MIN(tail, FW_SPARE_CELLS); at++) {
        grid->cells[grid->size - tail + at] &= (uint8_t)~FW_INNER;
    }
    bool has_walls = memchr(grid->cells, FW_WALL, grid->size) != NULL;
    uint8_t from = FW_OPEN;
    for (size_t axis = 0, left = grid->long_axes; left > 0; axis++) {
        if (grid->grid.shape[axis] > 1) {
            uint8_t to = --left % 2 ? FW_ERODED : FW_CLEAR;
            FW_TRY(has_walls ? erode(context, grid, grid->pitch[axis], from, to) : FW_OK);
            FW_TRY(mark_border(context, grid, axis));
            from = to;
        }
    }
    return FW_OK;
}

fw_status fw_terrain_make(fw_pool *pool, fw_padded_grid *grid, fw_costs costs,
                          const double *spacing, fw_cost_storage storage, fw_terrain *terrain) {
    *terrain = (fw_terrain){.grid = grid, .own_share = costs.cells && costs.rule == FW_COST_MEAN};
    FW_TRY(list_hops(pool, terrain, spacing));
    return costs.cells ? fw_terrain_load_costs(pool, terrain, costs.cells, storage) : FW_OK;
}

static uint32_t moves_off_the_grid(const fw_terrain *terrain, size_t cell) {
    const fw_array *grid = &terrain->grid->grid;
    uint32_t moves = 0;
    for (size_t axis = grid->dims; axis-- > 0; cell /= grid->shape[axis]) {
        size_t at = cell % grid->shape[axis];
        moves |= at == 0 ? terrain->sides[axis][0] : 0;
        moves |= at + 1 == grid->shape[axis] ? terrain->sides[axis][1] : 0;
    }
    return moves;
}

/* No branch depends on the walls, since none could be predicted. */
static void hops_by_sets(const fw_terrain *terrain, size_t cell, fw_hop *restrict hops) {
    static const double FACTORS[] = {1, NAN};
    const uint8_t *own = terrain->grid->cells + cell;
    size_t count = terrain->grid->move_count;
    uint32_t off = *own & FW_INNER ? 0 : moves_off_the_grid(terrain, cell);
    uint32_t walls = 0;
    for (size_t at = count; at-- > 0;) {
        hops[at].offset = terrain->hops[at].offset & ((ptrdiff_t)(off >> at & 1) - 1);
        walls = 2 * walls + (own[hops[at].offset] == FW_WALL);
    }
    for (size_t at = 0; at < count; at++) {
        hops[at].weight =
            terrain->hops[at].weight * FACTORS[((walls | off) & terrain->boxes[at]) != 0];
    }
}

static void hops_one_by_one(const fw_terrain *terrain, size_t cell, fw_hop *hops) {
    const fw_padded_grid *grid = terrain->grid;
    fw_vertex vertex = fw_wrapping_vertex(grid, cell);
    for (size_t at = 0; at < grid->move_count; at++) {
        const fw_move *move = &grid->moves[at];
        unsigned ahead = (unsigned)(move->axes ^ move->backward);
        bool leaves = (move->backward & vertex.first) || (ahead & vertex.last);
        size_t next = leaves ? fw_step(grid, vertex, move) : cell + (size_t)move->offset;
        bool open = (grid->rules.wrap || !leaves) && grid->cells[next] != FW_WALL &&
                    fw_clears_corners(grid, vertex, move);
        hops[at] = (fw_hop){(ptrdiff_t)(open ? next - cell : 0),
                            open ? terrain->hops[at].weight : (double)NAN};
    }
}

const fw_hop *fw_terrain_odd_hops(const fw_terrain *terrain, size_t cell, fw_hop *room) {
    const fw_padded_grid *grid = terrain->grid;
    bool wraps = grid->rules.wrap && !(grid->cells[cell] & FW_INNER);
    if (!wraps && grid->move_count <= FW_MOST_MASKED_MOVES) {
        hops_by_sets(terrain, cell, room);
    } else {
        hops_one_by_one(terrain, cell, room);
    }
    return room;
}
