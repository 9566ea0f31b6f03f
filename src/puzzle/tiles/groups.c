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
    STATES_PER_BATCH = 32,
    ROUNDS_PER_TEST = 4
};

/* A state has a byte for the cell of each tile of the group, and above them one for the blank's. A
 * step has the bit of `seen` that it leads to, above a byte each for its state's place in the
 * batch, the tile, and the cell that the tile goes to. */
enum {
    STEP_SHIFT = 24
};

typedef struct group_search {
    fw_pool pool;
    const fw_tile_board *board;
    const fw_tile_group *group;
    size_t weights[FW_LARGEST_GROUP];
    uint8_t beside[FW_MOST_TABLED_CELLS][FW_DIRECTIONS]; /* or the cell itself, at an edge */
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

static inline uint64_t region_of(const group_search *self, uint64_t state) {
    uint64_t free = self->all_cells;
    for (size_t tile = 0; tile < self->group->size; tile++, state >>= CELL_BITS) {
        free ^= UINT64_C(1) << (uint8_t)state;
    }
    uint64_t region = UINT64_C(1) << state;
    for (uint64_t before = 0; region != before;) {
        for (size_t round = 0; round < ROUNDS_PER_TEST; round++) {
            before = region;
            region |= cells_beside(self, region) & free;
        }
    }
    return region;
}

static inline size_t index_of(const group_search *self, uint64_t state) {
    size_t index = 0;
    for (size_t tile = 0; tile < self->group->size; tile++, state >>= CELL_BITS) {
        index += (uint8_t)state * self->weights[tile];
    }
    return index;
}

/* It writes every step and keeps those that can be made, since branches here would be guessed
 * wrong. */
static inline size_t list_steps(const group_search *self, uint64_t state, uint64_t place,
                                uint64_t *restrict steps) {
    uint64_t region = region_of(self, state);
    uint64_t index = index_of(self, state);
    size_t count = 0;
    for (uint64_t tile = 0; tile < self->group->size; tile++, state >>= CELL_BITS) {
        uint64_t cell = (uint8_t)state;
        uint64_t weight = (uint64_t)self->weights[tile] * self->mask_bits << STEP_SHIFT;
        uint64_t step = ((index * self->mask_bits + cell) << STEP_SHIFT) - cell * weight +
                        (place << 16 | tile << 8);
        for (size_t direction = 0; direction < FW_DIRECTIONS; direction++) {
            uint64_t to = self->beside[cell][direction];
            steps[count] = step + to * (weight + 1);
            count += region >> to & 1;
        }
    }
    return count;
}

static inline uint64_t take_step(const group_search *self, const uint64_t *batch, uint64_t step) {
    size_t blank_shift = self->group->size * CELL_BITS;
    size_t shift = (size_t)(uint8_t)(step >> 8) * CELL_BITS;
    uint64_t tiles = batch[(uint8_t)(step >> 16)] & ((UINT64_C(1) << blank_shift) - 1);
    uint64_t cell = (uint8_t)(tiles >> shift);
    return (tiles ^ (cell ^ (uint8_t)step) << shift) | cell << blank_shift;
}

static inline void visit(group_search *self, uint64_t state) {
    size_t index = index_of(self, state);
    size_t bit = index * self->mask_bits;
    uint8_t *depth = &self->group->depths[index];
    *depth = (uint8_t)FW_MIN(*depth, self->depth);
    self->seen[bit / 64] |= region_of(self, state) << bit % 64;
    self->next[self->next_count++] = state;
}

static fw_status expand_batch(group_search *self, const uint64_t *batch, size_t size) {
    uint64_t steps[STATES_PER_BATCH * FW_LARGEST_GROUP * FW_DIRECTIONS];
    size_t count = 0;
    for (size_t at = 0; at < size; at++) {
        count += list_steps(self, batch[at], at, steps + count);
    }
    for (size_t at = 0; at < count; at++) {
        __builtin_prefetch(&self->seen[(steps[at] >> STEP_SHIFT) / 64]);
    }
    bool is_new[FW_COUNT_OF(steps)];
    for (size_t at = 0; at < count; at++) {
        is_new[at] = !fw_bit(self->seen, (size_t)(steps[at] >> STEP_SHIFT));
    }
    size_t unseen = 0;
    for (size_t at = 0; at < count; at++) {
        steps[unseen] = steps[at];
        unseen += is_new[at];
    }
    for (size_t at = 0; at < unseen; at++) {
        __builtin_prefetch(
            &self->group->depths[steps[at] >> STEP_SHIFT >> fw_lowest_bit(self->mask_bits)], 1);
    }
    FW_TRY(FW_RESERVE(&self->pool, self->next, self->next_count + unseen));
    for (size_t at = 0; at < unseen; at++) {
        if (!fw_bit(self->seen,
                    (size_t)(steps[at] >> STEP_SHIFT))) { /* a batch may have it twice */
            visit(self, take_step(self, batch, steps[at]));
        }
    }
    return fw_poll_after(self->pool.context, count * FW_PROBE_WORK / 4, "pruning table, depth",
                         self->depth, 0);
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
        for (size_t direction = 0; direction < FW_DIRECTIONS; direction++) {
            uint8_t next = board->neighbours[cell][direction];
            self->beside[cell][direction] = next == FW_OFF_BOARD ? (uint8_t)cell : next;
        }
        self->all_cells |= UINT64_C(1) << cell;
        self->not_left |= (uint64_t)(cell % board->columns != 0) << cell;
        self->not_right |= (uint64_t)((cell + 1) % board->columns != 0) << cell;
    }
    self->mask_bits = mask_bits_for(cells);
    memset(self->group->depths, UINT8_MAX, entries);
    FW_TRY(FW_NEW_ZEROED(&self->pool, self->seen,
                         fw_bits_words(fw_size_mul(entries, self->mask_bits))));
    FW_TRY(fw_touch_pages(&self->pool, self->seen));
    FW_TRY(FW_RESERVE(&self->pool, self->next, 1));
    visit(self, goal);
    for (uint64_t *layer = NULL; self->next_count > 0;) {
        uint64_t *spare = layer;
        size_t size = self->next_count;
        layer = self->next;
        self->next = spare;
        self->next_count = 0;
        self->depth++;
        for (size_t first = 0; first < size; first += STATES_PER_BATCH) {
            FW_TRY(expand_batch(self, layer + first, FW_MIN(size - first, STATES_PER_BATCH)));
        }
    }
    return FW_OK;
}

fw_status fw_fill_group(fw_context *context, const fw_tile_board *board, size_t goal_blank,
                        const fw_tile_group *group) {
    group_search self = {.pool = fw_pool_make(context), .board = board, .group = group};
    return fw_pool_finish(&self.pool, search(&self, goal_blank));
}
