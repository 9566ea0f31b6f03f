/* Parts the tiles into groups, and decides when larger groups pay. */
#include "puzzle/tiles/additive.h"

#include <math.h>
#include <stdio.h>

#include "base/hash.h"

enum {
    LAYOUT_VERSION = 1, /* part of a key: raise it whenever a table would get other bytes */
    SMALLEST_GROUP = 3,
    NODES_PER_PLACEMENT = 2 /* a placement is worth building once so many nodes are to be tested */
};

typedef struct group_job {
    fw_context *context;
    const fw_additive *additive;
    const fw_tile_group *group;
} group_job;

static void add_tile(fw_additive *self, const uint8_t *goal, size_t row, size_t column) {
    const fw_tile_board *board = self->board;
    row = 2 * (self->goal_blank / board->columns) < board->rows ? row : board->rows - 1 - row;
    column = 2 * (self->goal_blank % board->columns) < board->columns ? column
                                                                      : board->columns - 1 - column;
    size_t cell = row * board->columns + column;
    if (self->names[goal[cell]] != self->goal_blank) {
        self->order[self->tile_count++] = (uint8_t)cell;
    }
}

/* Compact groups give the best bounds. Counting from the corner nearest the blank, this winds up
 * and down strips two columns wide, from the far side, and leaves the first row for last. */
static void order_tiles(fw_additive *self, const uint8_t *goal) {
    size_t rows = self->board->rows;
    size_t columns = self->board->columns;
    for (size_t strip = 0; 2 * strip < columns; strip++) {
        for (size_t step = 1; step < rows; step++) {
            for (size_t side = 2 * strip; side < FW_MIN(2 * strip + 2, columns); side++) {
                add_tile(self, goal, strip % 2 == columns / 2 % 2 ? step : rows - step,
                         columns - 1 - side);
            }
        }
    }
    for (size_t column = 0; column < columns; column++) {
        add_tile(self, goal, 0, column);
    }
}

/* The mirror is the diagonal that the blank's goal lies on, if any. */
static void find_views(fw_additive *self) {
    size_t side = self->board->columns;
    size_t row = self->goal_blank / side;
    size_t column = self->goal_blank % side;
    bool square = self->board->rows == side && !self->board->has_alike_tiles;
    self->view_count = square && (row == column || row + column == side - 1) ? 2 : 1;
    for (size_t cell = 0; cell < self->cells; cell++) {
        size_t turned = cell % side * side + cell / side;
        self->views[0][cell] = (uint8_t)cell;
        self->views[1][cell] = (uint8_t)(row == column ? turned : self->cells - 1 - turned);
    }
}

static fw_status make_singles(fw_pool *pool, fw_additive *self) {
    uint8_t *depths;
    FW_TRY(FW_NEW(pool, self->singles, self->tile_count));
    FW_TRY(FW_NEW(pool, depths, self->tile_count * self->cells));
    for (size_t at = 0; at < self->tile_count; at++) {
        self->singles[at] = (fw_tile_group){1, {self->order[at]}, depths};
        for (size_t cell = 0; cell < self->cells; cell++) {
            *depths++ = (uint8_t)fw_cells_apart(self->board, cell, self->order[at]);
        }
    }
    return FW_OK;
}

static fw_status open_guide(fw_puzzle_guide *guide) {
    const fw_puzzle *puzzle = guide->puzzle;
    if (!puzzle->ops->has_blank) {
        return FW_OK;
    }
    fw_additive *self;
    FW_TRY(FW_NEW_ZEROED(&guide->pool, self, 1));
    self->board = puzzle->self;
    self->cells = puzzle->slots;
    self->goal_blank =
        (uint8_t)((uint8_t *)memchr(puzzle->solved, 0, self->cells) - puzzle->solved);
    for (size_t cell = 0; cell < self->cells; cell++) {
        bool repeats = memchr(puzzle->solved, puzzle->solved[cell], cell) != NULL;
        self->names[puzzle->solved[cell]] = repeats ? self->goal_blank : (uint8_t)cell;
    }
    order_tiles(self, puzzle->solved);
    find_views(self);
    FW_TRY(make_singles(&guide->pool, self));
    guide->self = self;
    return FW_OK;
}

static fw_tile_group group_at(const fw_additive *self, size_t size, size_t index) {
    fw_tile_group group = {.size = FW_MIN(size, self->tile_count - index * size)};
    memcpy(group.tiles, self->order + index * size, group.size);
    return group;
}

static uint64_t key_of(const fw_additive *self, const fw_tile_group *group) {
    uint64_t parts[] = {LAYOUT_VERSION, self->board->rows, self->board->columns, self->goal_blank,
                        fw_hash_bytes(group->tiles, group->size)};
    return fw_hash_bytes(parts, sizeof parts);
}

static double count_placements(const fw_additive *self, size_t size) {
    double count = 1;
    for (size_t tile = 0; tile < size; tile++) {
        count *= (double)(self->cells - tile);
    }
    return count;
}

static fw_status fill(void *user) {
    const group_job *job = user;
    return fw_fill_group(job->context, job->additive->board, job->additive->goal_blank, job->group);
}

static fw_status add_table(fw_puzzle_guide *guide, fw_tile_group *group,
                           fw_table_figures *figures) {
    const fw_additive *self = guide->self;
    size_t entries = (size_t)pow((double)self->cells, (double)group->size);
    FW_TRY(FW_NEW(&guide->tables, group->depths, entries));
    FW_TRY(fw_guide_fill(guide, key_of(self, group), group->depths, fill,
                         &(group_job){guide->pool.context, self, group}, &figures->loaded));
    uint64_t sum = 0;
    for (size_t at = 0; at < entries; at++) {
        sum += group->depths[at] < UINT8_MAX ? group->depths[at] : 0;
    }
    figures->entries = (uint64_t)count_placements(self, group->size);
    figures->bytes = entries;
    figures->mean_depth = (double)sum / (double)figures->entries;
    figures->lookups = self->view_count;
    for (size_t at = 0, used = 0; at < group->size; at++) {
        used += (size_t)snprintf(figures->pattern + used, sizeof figures->pattern - used, "%s%u",
                                 at ? "," : "tiles ", guide->puzzle->solved[group->tiles[at]]);
    }
    return FW_OK;
}

static fw_status build(fw_puzzle_guide *guide, size_t size) {
    fw_additive *self = guide->self;
    size_t count = fw_divide_up(self->tile_count, size);
    FW_TRY(FW_NEW(&guide->tables, self->groups, count));
    FW_TRY(FW_NEW_ZEROED(&guide->tables, guide->figures, count));
    for (size_t at = 0; at < count; at++) {
        self->groups[at] = group_at(self, size, at);
        FW_TRY(add_table(guide, &self->groups[at], &guide->figures[at]));
    }
    guide->table_count = count;
    return FW_OK;
}

static bool is_worth_having(const fw_puzzle_guide *guide, size_t size, double nodes) {
    const fw_additive *self = guide->self;
    const fw_deadline *deadline = &guide->pool.context->deadline;
    double tables = (double)self->tile_count / (double)size;
    double entries = pow((double)self->cells, (double)size);
    fw_tile_group first = group_at(self, size, 0);
    double work = fw_guide_has_stored(guide, key_of(self, &first)) ? entries / 64
                                                                   : count_placements(self, size);
    return entries <= UINT32_MAX && floor(tables) * work * NODES_PER_PLACEMENT <= nodes &&
           (deadline->time == 0 || tables * work * 3e-7 < deadline->time - fw_clock()) &&
           tables * entries + fw_group_work_bytes(self->cells, size) <=
               (double)fw_guide_room(guide);
}

static fw_status grow(fw_puzzle_guide *guide, double nodes) {
    const fw_additive *self = guide->self;
    size_t least = guide->table_count ? self->groups->size + 1 : 0;
    size_t most =
        self->cells <= FW_MOST_TABLED_CELLS ? FW_MIN(self->tile_count, FW_LARGEST_GROUP) : 0;
    for (size_t size = most; size >= FW_MAX(least, SMALLEST_GROUP); size--) {
        if (is_worth_having(guide, size, nodes)) {
            fw_guide_drop_tables(guide);
            fw_status status = build(guide, size);
            if (status == FW_OK) {
                break;
            }
            fw_guide_drop_tables(guide);
            FW_TRY(fw_lacked_memory(guide->pool.context, status) ? FW_OK : status);
            least = 0;
        }
    }
    return FW_OK;
}

const fw_guide_ops fw_additive_guide = {.method = "IDA* under additive tables",
                                        .has_free_bound = true,
                                        .open = open_guide,
                                        .grow = grow,
                                        .plant = fw_plant_tiles};
