/* Fills the table of a group of tiles, by a breadth-first search from the goal.
 *
 * Moves of the other tiles are free, so the blank may be anywhere in its region: the cells that it
 * can reach without crossing the group. The search tells regions apart, since a tile can only move
 * into the blank's. An entry keeps the least depth of its regions. */
#include <math.h>

#include "base/bits.h"
#include "puzzle/tiles/tiles.h"

enum {
    CELL_BITS = 8,
    STATES_PER_BATCH = 16
};

/* A state has a byte for the cell of each tile of the group, and above them one for the blank's. */
typedef struct group_step {
    uint64_t state;
    uint64_t taken; /* the cells of the tiles */
    size_t index;
} group_step;

typedef struct group_search {
    fw_pool pool;
    const fw_tile_board *board;
    const fw_tile_group *group;
    size_t weights[FW_LARGEST_GROUP];
    uint64_t all_cells;
    uint64_t not_left; /* the cells outside the first column */
    uint64_t not_right;
    uint64_t *seen; /* for each entry, a mask of the blank's cells */
    size_t mask_bits;
    uint64_t *next;
    size_t next_count;
    size_t depth; /* of `next` */
} group_search;

static size_t mask_bits_for(size_t cells) {
    return cells <= 16 ? 16 : cells <= 32 ? 32 : 64;
}

double fw_group_work_bytes(size_t cells, size_t size) {
    return pow((double)cells, (double)size) * ((double)mask_bits_for(cells) / 8 + 2);
}

static inline uint64_t cells_beside(const group_search *self, uint64_t cells) {
    size_t columns = self->board->columns;
    return (cells << (columns - 1) << 1 | cells >> (columns - 1) >> 1 |
            (cells << 1 & self->not_left) | (cells >> 1 & self->not_right)) &
           self->all_cells;
}

static inline uint64_t region_of(const group_search *self, uint64_t state, uint64_t taken) {
    uint64_t region = UINT64_C(1) << (state >> self->group->size * CELL_BITS);
    for (uint64_t before = 0; region != before;) {
        before = region;
        region |= cells_beside(self, region) & ~taken;
        region |= cells_beside(self, region) & ~taken;
    }
    return region;
}

static inline group_step decode(const group_search *self, uint64_t state) {
    group_step step = {.state = state};
    for (size_t tile = 0; tile < self->group->size; tile++, state >>= CELL_BITS) {
        step.taken |= UINT64_C(1) << (uint8_t)state;
        step.index += (uint8_t)state * self->weights[tile];
    }
    return step;
}

static inline size_t list_steps(const group_search *self, uint64_t state, group_step *steps) {
    group_step from = decode(self, state);
    uint64_t region = region_of(self, state, from.taken);
    size_t blank_shift = self->group->size * CELL_BITS;
    uint64_t tiles = state & ((UINT64_C(1) << blank_shift) - 1);
    size_t count = 0;
    for (size_t tile = 0; tile < self->group->size; tile++) {
        uint64_t cell = (uint8_t)(state >> tile * CELL_BITS);
        for (uint64_t open = cells_beside(self, UINT64_C(1) << cell) & region; open;
             open &= open - 1, count++) {
            uint64_t to = fw_lowest_bit(open);
            steps[count] =
                (group_step){(tiles ^ (cell ^ to) << tile * CELL_BITS) | cell << blank_shift,
                             from.taken ^ UINT64_C(1) << cell ^ UINT64_C(1) << to,
                             from.index + (size_t)(to - cell) * self->weights[tile]};
            __builtin_prefetch(&self->seen[steps[count].index * self->mask_bits / 64]);
        }
    }
    return count;
}

static inline bool is_seen(const group_search *self, const group_step *step) {
    return fw_bit(self->seen, step->index * self->mask_bits +
                                  (size_t)(step->state >> self->group->size * CELL_BITS));
}

static inline void visit(group_search *self, const group_step *step) {
    size_t bit = step->index * self->mask_bits;
    if ((self->seen[bit / 64] >> bit % 64 & self->all_cells) == 0) {
        self->group->depths[step->index] = (uint8_t)FW_MIN(self->depth, UINT8_MAX);
    }
    self->seen[bit / 64] |= region_of(self, step->state, step->taken) << bit % 64;
    self->next[self->next_count++] = step->state;
}

static fw_status expand_layer(group_search *self, const uint64_t *layer, size_t size) {
    group_step steps[STATES_PER_BATCH * FW_LARGEST_GROUP * FW_DIRECTIONS];
    for (size_t first = 0; first < size; first += STATES_PER_BATCH) {
        size_t count = 0;
        for (size_t at = first; at < FW_MIN(first + STATES_PER_BATCH, size); at++) {
            count += list_steps(self, layer[at], steps + count);
        }
        FW_TRY(fw_poll_after(self->pool.context, count * FW_PROBE_WORK, "pruning table, depth",
                             self->depth, 0));
        FW_TRY(FW_RESERVE(&self->pool, self->next, self->next_count + count));
        size_t unseen = 0;
        for (size_t at = 0; at < count; at++) {
            steps[unseen] = steps[at];
            unseen += !is_seen(self, &steps[at]);
        }
        for (size_t at = 0; at < unseen; at++) {
            if (!is_seen(self, &steps[at])) { /* a batch may have it twice */
                visit(self, &steps[at]);
            }
        }
    }
    return FW_OK;
}

static fw_status search(group_search *self, size_t goal_blank) {
    const fw_tile_board *board = self->board;
    size_t cells = board->rows * board->columns;
    size_t entries = 1;
    uint64_t goal = (uint64_t)goal_blank << self->group->size * CELL_BITS;
    for (size_t tile = 0; tile < self->group->size; tile++, entries *= cells) {
        self->weights[tile] = entries;
        goal |= (uint64_t)self->group->tiles[tile] << tile * CELL_BITS;
    }
    for (size_t cell = 0; cell < cells; cell++) {
        self->all_cells |= UINT64_C(1) << cell;
        self->not_left |= (uint64_t)(cell % board->columns != 0) << cell;
        self->not_right |= (uint64_t)((cell + 1) % board->columns != 0) << cell;
    }
    self->mask_bits = mask_bits_for(cells);
    memset(self->group->depths, 0, entries);
    FW_TRY(FW_NEW_ZEROED(&self->pool, self->seen,
                         fw_bits_words(fw_size_mul(entries, self->mask_bits))));
    FW_TRY(fw_touch_pages(&self->pool, self->seen));
    FW_TRY(FW_RESERVE(&self->pool, self->next, 1));
    group_step start = decode(self, goal);
    visit(self, &start);
    for (uint64_t *layer = NULL; self->next_count > 0;) {
        uint64_t *spare = layer;
        size_t size = self->next_count;
        layer = self->next;
        self->next = spare;
        self->next_count = 0;
        self->depth++;
        FW_TRY(expand_layer(self, layer, size));
    }
    return FW_OK;
}

fw_status fw_fill_group(fw_context *context, const fw_tile_board *board, size_t goal_blank,
                        const fw_tile_group *group) {
    group_search self = {.pool = fw_pool_make(context), .board = board, .group = group};
    return fw_pool_finish(&self.pool, search(&self, goal_blank));
}
