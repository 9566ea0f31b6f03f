/* The search tree of sliding tiles. A move changes one group's entry in each view. A batch reads
 * the entries of all its moves in one short loop, so that the cache misses overlap. It then makes a
 * child only for those that may still finish in time. */
#include "puzzle/tiles/additive.h"

enum {
    BATCH = 16,
    COPIED = 16 /* bytes at a time */
};

/* After the indexes comes the tile in each cell. A lone tile's index is its cell, and is not kept.
 */
typedef struct tile_node {
    fw_node node;
    uint16_t bounds[2]; /* the sum of each view's depths */
    uint16_t blank;
    uint16_t came_from;
    uint32_t indexes[]; /* a spare one, and then that of each view in each group's table */
} tile_node;

/* A tile's part in one view. An ignored tile, or any in a view that is not used, has no weight. */
typedef struct tile_part {
    const uint8_t *depths;
    uint32_t place; /* in a node's indexes, or 0 */
    uint32_t weight;
} tile_part;

typedef struct tile_tree {
    const fw_additive *additive;
    size_t move_count;
    size_t board_offset; /* in a node */
    size_t node_size;
    tile_part parts[FW_MAX_SET_SLOTS][2];
    uint8_t targets[FW_MAX_SET_SLOTS][FW_DIRECTIONS]; /* where each move takes the blank */
    tile_node *root;
} tile_tree;

typedef struct tile_move {
    const tile_node *parent;
    uint32_t indexes[2];
    uint32_t bounds[2];
    uint32_t move;
    uint16_t cell;
    uint16_t tile;
} tile_move;

static inline uint8_t *board_of(const tile_tree *self, const tile_node *node) {
    return (uint8_t *)node + self->board_offset;
}

static inline bool may_finish(const fw_additive *additive, const uint32_t bounds[2], uint32_t left,
                              size_t blank) {
    return (FW_MAX(bounds[0], bounds[1]) <= left) & ((left > 0) | (blank == additive->goal_blank));
}

static size_t list_moves(const tile_tree *self, const char *parents, size_t count,
                         tile_move *restrict moves) {
    size_t listed = 0;
    for (size_t at = 0; at < count; at++) {
        const tile_node *parent = (const void *)(parents + at * self->node_size);
        for (uint32_t move = 0; move < FW_DIRECTIONS; move++) {
            uint16_t cell = self->targets[parent->blank][move];
            moves[listed].parent = parent;
            moves[listed].move = move;
            moves[listed].cell = cell;
            listed += (cell != FW_OFF_BOARD) & (cell != parent->came_from);
        }
    }
    return listed;
}

/* Leaves in `bounds` the depths of all groups but the one that moves. */
static inline void find_entries(const tile_tree *self, tile_move *restrict move) {
    const tile_node *parent = move->parent;
    move->tile = board_of(self, parent)[move->cell];
    for (size_t view = 0; view < 2; view++) {
        const tile_part *part = &self->parts[move->tile][view];
        const uint8_t *cells = self->additive->views[view];
        uint32_t before = cells[move->cell] * part->weight;
        uint32_t index = part->place ? parent->indexes[part->place] : before;
        move->bounds[view] = parent->bounds[view] - (uint32_t)part->depths[index];
        move->indexes[view] = index - before + cells[parent->blank] * part->weight;
    }
}

static inline void make_child(const tile_tree *self, const tile_move *move,
                              tile_node *restrict child) {
    const tile_node *parent = move->parent;
    for (size_t at = 0; at < self->node_size; at += COPIED) {
        memcpy((char *)child + at, (const char *)parent + at, COPIED);
    }
    child->node = (fw_node){parent->node.left - 1, move->move};
    child->blank = move->cell;
    child->came_from = parent->blank;
    board_of(self, child)[parent->blank] = (uint8_t)move->tile;
    for (size_t view = 0; view < 2; view++) {
        child->bounds[view] = (uint16_t)move->bounds[view];
        child->indexes[self->parts[move->tile][view].place] = move->indexes[view];
    }
}

static size_t expand(const void *tree, const void *parents, size_t count, void *children,
                     void *scratch, uint64_t *tested) {
    const tile_tree *self = tree;
    tile_move *moves = scratch;
    size_t listed = list_moves(self, parents, count, moves);
    for (size_t at = 0; at < listed; at++) {
        find_entries(self, &moves[at]);
    }
    for (tile_move *move = moves; move < moves + listed; move++) {
        move->bounds[0] += self->parts[move->tile][0].depths[move->indexes[0]];
        move->bounds[1] += self->parts[move->tile][1].depths[move->indexes[1]];
    }
    const tile_move *alive[BATCH * FW_DIRECTIONS];
    size_t kept = 0;
    for (const tile_move *move = moves; move < moves + listed; move++) {
        alive[kept] = move;
        kept += may_finish(self->additive, move->bounds, move->parent->node.left - 1, move->cell);
    }
    for (size_t at = 0; at < kept; at++) {
        make_child(self, alive[at], (void *)((char *)children + at * self->node_size));
    }
    *tested += listed;
    return kept;
}

/* Each move takes the blank one cell, which fixes the parity of a solution's length. */
static bool make_root(const void *tree, uint32_t length, void *node, void *scratch) {
    (void)scratch;
    const tile_tree *self = tree;
    const fw_additive *additive = self->additive;
    tile_node *root = memcpy(node, self->root, self->node_size);
    root->node.left = length;
    size_t apart = fw_cells_apart(additive->board, root->blank, additive->goal_blank);
    return length >= apart && (length - apart) % 2 == 0 &&
           may_finish(additive, (uint32_t[]){root->bounds[0], root->bounds[1]}, length,
                      root->blank);
}

/* `cells` has the cell of each tile. A mirror exchanges the tiles as it does their cells. */
static void add_group(tile_tree *self, const fw_tile_group *group, size_t view, uint32_t place,
                      const uint8_t *cells) {
    const uint8_t *seen = self->additive->views[view];
    uint32_t index = 0;
    for (uint32_t at = 0, weight = 1; at < group->size; at++) {
        uint8_t tile = seen[group->tiles[at]];
        self->parts[tile][view] = (tile_part){group->depths, place, weight};
        index += seen[cells[tile]] * weight;
        weight *= (uint32_t)self->additive->cells;
    }
    self->root->indexes[place] = index;
    self->root->bounds[view] = (uint16_t)(self->root->bounds[view] + group->depths[index]);
}

static void set_out(tile_tree *self, const uint8_t *position, uint8_t *cells) {
    static const uint8_t NO_DEPTH = 0;
    const fw_additive *additive = self->additive;
    const fw_tile_board *board = additive->board;
    self->root->came_from = FW_OFF_BOARD;
    for (size_t cell = 0; cell < additive->cells; cell++) {
        self->parts[cell][0] = self->parts[cell][1] = (tile_part){.depths = &NO_DEPTH};
        for (size_t move = 0; move < FW_DIRECTIONS; move++) {
            self->targets[cell][move] = move < self->move_count
                                            ? board->neighbours[cell][board->cells.kept[move]]
                                            : FW_OFF_BOARD;
        }
        board_of(self, self->root)[cell] = additive->names[position[cell]];
        cells[additive->names[position[cell]]] = (uint8_t)cell;
        self->root->blank = position[cell] == 0 ? (uint16_t)cell : self->root->blank;
    }
}

fw_status fw_plant_tiles(const fw_puzzle_guide *guide, fw_pool *work, const uint8_t *position,
                         bool every_order, fw_tree *tree) {
    (void)every_order;
    const fw_additive *additive = guide->self;
    tile_tree *self;
    FW_TRY(FW_NEW_ZEROED(work, self, 1));
    self->additive = additive;
    self->move_count = guide->puzzle->space.move_count;
    size_t tables = guide->table_count;
    self->board_offset = sizeof(tile_node) + (1 + additive->view_count * tables) * sizeof(uint32_t);
    self->node_size = fw_round_up(self->board_offset + additive->cells, COPIED);
    FW_TRY(fw_allocate(work, &self->root, 1, self->node_size, true));
    uint8_t cells[FW_MAX_SET_SLOTS];
    set_out(self, position, cells);
    for (size_t view = 0; view < additive->view_count; view++) {
        for (size_t at = 0; at < (tables ? tables : additive->tile_count); at++) {
            add_group(self, tables ? &additive->groups[at] : &additive->singles[at], view,
                      tables ? (uint32_t)(1 + view * tables + at) : 0, cells);
        }
    }
    *tree = (fw_tree){.self = self,
                      .node_size = self->node_size,
                      .most_children = FW_DIRECTIONS,
                      .batch = BATCH,
                      .scratch_size = sizeof(tile_move) * BATCH * FW_DIRECTIONS,
                      .root = make_root,
                      .expand = expand};
    return FW_OK;
}
