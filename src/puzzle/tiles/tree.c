/* The search tree of sliding tiles. A move changes one group's entry in each view. The children of
 * a batch prefetch theirs, and are then sifted. */
#include "puzzle/tiles/additive.h"

enum {
    BATCH = 16
};

/* Then come the tile in each cell, the cell of each tile, and each view's depth for each group. */
typedef struct tile_node {
    fw_node node;
    uint16_t bounds[2]; /* the sum of each view's depths */
    uint8_t blank;
    uint8_t came_from;
    uint8_t bytes[];
} tile_node;

/* A group as one view sees it. */
typedef struct seen_group {
    const uint8_t *depths;
    size_t size;
    size_t place; /* of its depth in a node's bytes */
    uint8_t tiles[FW_LARGEST_GROUP];
} seen_group;

typedef struct tile_tree {
    const fw_additive *additive;
    size_t move_count;
    size_t node_size;
    const seen_group *group_of[2][FW_MAX_SET_SLOTS]; /* by view and tile */
    seen_group *groups;
    size_t group_count;
    seen_group no_group; /* for the tiles that are ignored, and a view that is not used */
    uint8_t start[FW_MAX_SET_SLOTS];
    uint8_t start_blank;
} tile_tree;

typedef struct pending_child {
    const uint8_t *entries[2];
    size_t places[2];
} pending_child;

static inline const uint8_t *entry_of(const fw_additive *additive, size_t view,
                                      const seen_group *group, const tile_node *node) {
    const uint8_t *cells = node->bytes + additive->cells;
    size_t index = 0;
    for (size_t at = group->size; at-- > 0;) {
        index = index * additive->cells + additive->views[view][cells[group->tiles[at]]];
    }
    return group->depths + index;
}

static inline bool may_finish(const fw_additive *additive, const tile_node *node) {
    return (FW_MAX(node->bounds[0], node->bounds[1]) <= node->node.left) &
           ((node->node.left > 0) | (node->blank == additive->goal_blank));
}

static inline void copy_node(char *to, const char *from, size_t size) {
    for (size_t at = 0; at < size; at += 16) {
        memmove(to + at, from + at, 16);
    }
}

static inline void slide(const tile_tree *self, size_t cell, tile_node *child,
                         pending_child *pending) {
    const fw_additive *additive = self->additive;
    uint8_t tile = child->bytes[cell];
    child->bytes[child->blank] = tile;
    child->bytes[additive->cells + tile] = child->came_from = child->blank;
    child->blank = (uint8_t)cell;
    for (size_t view = 0; view < 2; view++) {
        const seen_group *group = self->group_of[view][tile];
        pending->places[view] = group->place;
        pending->entries[view] = entry_of(additive, view, group, child);
        __builtin_prefetch(pending->entries[view]);
    }
}

static size_t sift(const tile_tree *self, char *children, const pending_child *pending,
                   size_t count) {
    size_t size = self->node_size;
    size_t kept = 0;
    for (size_t at = 0; at < count; at++) {
        tile_node *child = (void *)(children + kept * size);
        copy_node((char *)child, children + at * size, size);
        for (size_t view = 0; view < 2; view++) {
            uint8_t *depth = &child->bytes[pending[at].places[view]];
            child->bounds[view] =
                (uint16_t)(child->bounds[view] + *pending[at].entries[view] - *depth);
            *depth = *pending[at].entries[view];
        }
        kept += may_finish(self->additive, child);
    }
    return kept;
}

static size_t expand(const void *tree, const void *parents, size_t count, void *children,
                     void *scratch, uint64_t *tested) {
    const tile_tree *self = tree;
    const fw_tile_board *board = self->additive->board;
    pending_child *pending = scratch;
    size_t size = self->node_size;
    size_t made = 0;
    for (size_t at = 0; at < count; at++) {
        const tile_node *parent = (const void *)((const char *)parents + at * size);
        uint32_t moves[FW_DIRECTIONS + 1];
        size_t open = 0;
        for (uint32_t move = 0; move < self->move_count; move++) {
            size_t cell = board->neighbours[parent->blank][board->cells.kept[move]];
            moves[open] = move;
            open += (cell != FW_OFF_BOARD) & (cell != parent->came_from);
        }
        for (size_t next = 0; next < open; next++, made++) {
            tile_node *child = (void *)((char *)children + made * size);
            copy_node((char *)child, (const char *)parent, size);
            child->node = (fw_node){parent->node.left - 1, moves[next]};
            slide(self, board->neighbours[parent->blank][board->cells.kept[moves[next]]], child,
                  &pending[made]);
        }
    }
    *tested += made;
    return sift(self, children, pending, made);
}

/* Each move takes the blank one cell, which fixes the parity of a solution's length. */
static bool make_root(const void *tree, uint32_t length, void *node, void *scratch) {
    (void)scratch;
    const tile_tree *self = tree;
    const fw_additive *additive = self->additive;
    tile_node *root = memset(node, 0, self->node_size);
    root->node.left = length;
    root->blank = self->start_blank;
    root->came_from = FW_OFF_BOARD;
    for (size_t cell = 0; cell < additive->cells; cell++) {
        root->bytes[cell] = self->start[cell];
        root->bytes[additive->cells + self->start[cell]] = (uint8_t)cell;
    }
    for (size_t at = 0; at < additive->view_count * self->group_count; at++) {
        size_t view = at / self->group_count;
        uint8_t depth = *entry_of(additive, view, &self->groups[at], root);
        root->bytes[self->groups[at].place] = depth;
        root->bounds[view] = (uint16_t)(root->bounds[view] + depth);
    }
    size_t apart = fw_cells_apart(additive->board, root->blank, additive->goal_blank);
    return length >= apart && (length - apart) % 2 == 0 && may_finish(additive, root);
}

static void see_groups(tile_tree *self, const fw_tile_group *groups) {
    static const uint8_t NO_DEPTH = 0;
    const fw_additive *additive = self->additive;
    size_t count = additive->view_count * self->group_count;
    self->no_group = (seen_group){.depths = &NO_DEPTH, .place = 2 * additive->cells + count};
    self->node_size = fw_round_up(offsetof(tile_node, bytes) + self->no_group.place + 1, 16);
    for (size_t tile = 0; tile < additive->cells; tile++) {
        self->group_of[0][tile] = self->group_of[1][tile] = &self->no_group;
    }
    for (size_t at = 0; at < count; at++) {
        size_t view = at / self->group_count;
        const fw_tile_group *group = &groups[at % self->group_count];
        seen_group *seen = &self->groups[at];
        *seen = (seen_group){group->depths, group->size, 2 * additive->cells + at, {0}};
        for (size_t member = 0; member < group->size; member++) {
            seen->tiles[member] = additive->views[view][group->tiles[member]];
            self->group_of[view][seen->tiles[member]] = seen;
        }
    }
}

fw_status fw_plant_tiles(const fw_guide *guide, fw_pool *work, const uint8_t *position,
                         bool every_order, fw_tree *tree) {
    (void)every_order;
    const fw_additive *additive = guide->self;
    tile_tree *self;
    FW_TRY(FW_NEW_ZEROED(work, self, 1));
    self->additive = additive;
    self->move_count = guide->puzzle->space.move_count;
    self->group_count = guide->table_count ? guide->table_count : additive->tile_count;
    FW_TRY(FW_NEW(work, self->groups, additive->view_count * self->group_count));
    see_groups(self, guide->table_count ? additive->groups : additive->singles);
    for (size_t cell = 0; cell < additive->cells; cell++) {
        self->start[cell] = additive->names[position[cell]];
        self->start_blank = position[cell] == 0 ? (uint8_t)cell : self->start_blank;
    }
    *tree = (fw_tree){.self = self,
                      .node_size = self->node_size,
                      .most_children = FW_DIRECTIONS,
                      .batch = BATCH,
                      .scratch_size = sizeof(pending_child) * BATCH * FW_DIRECTIONS,
                      .root = make_root,
                      .expand = expand};
    return FW_OK;
}
