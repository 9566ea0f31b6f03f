/* The guide of last resort: the states near the goal, with their distances. Any other state is
 * farther than they are. That is no faster than meeting in the middle, but it can list solutions.
 */
#include "puzzle/deep/guide.h"

typedef struct perimeter {
    const fw_puzzle *puzzle;
    fw_state_set states; /* in the order of a breadth-first search */
    uint32_t *depths;
    size_t expanded;
    double depth_sum;
} perimeter;

/* Then come its state and its parent's. */
typedef struct perimeter_node {
    fw_node node;
    uint64_t words[];
} perimeter_node;

typedef struct perimeter_tree {
    const perimeter *near;
    size_t node_size;
    uint64_t *start;
} perimeter_tree;

static bool legal_step(const fw_puzzle *puzzle, const uint64_t *state, size_t move,
                       uint64_t *next) {
    bool forbidden = false;
    return puzzle->ops->step(puzzle, state, move, next) &&
           (!puzzle->space.forbidden ||
            (puzzle->space.forbidden(puzzle->space.user, 0, next, 1, &forbidden) == FW_OK &&
             !forbidden));
}

static fw_status open_guide(fw_puzzle_guide *guide) {
    return fw_allocate(&guide->pool, &guide->self, 1, sizeof(perimeter), true);
}

static fw_status add(perimeter *self, const uint64_t *state, uint32_t depth) {
    size_t count = self->states.list.count;
    FW_TRY(FW_RESERVE(self->states.list.pool, self->depths, count + 1));
    self->depths[count] = depth;
    FW_TRY(fw_state_add(&self->states, state, NULL));
    self->depth_sum += self->states.list.count > count ? depth : 0;
    return FW_OK;
}

static fw_status widen(perimeter *self, double size) {
    const fw_puzzle *puzzle = self->puzzle;
    const fw_state_list *list = &self->states.list;
    for (; self->expanded < list->count && (double)list->count < size; self->expanded++) {
        for (size_t move = 0; move < puzzle->space.move_count; move++) {
            uint64_t next[FW_MOST_WORDS];
            FW_TRY(fw_spend(list->pool->context, list->state_size + FW_PROBE_WORK));
            if (legal_step(puzzle, fw_state_at(list, self->expanded), move, next)) {
                FW_TRY(add(self, next, self->depths[self->expanded] + 1));
            }
        }
    }
    return FW_OK;
}

static fw_status grow(fw_puzzle_guide *guide, double nodes) {
    perimeter *self = guide->self;
    const fw_puzzle *puzzle = guide->puzzle;
    if (guide->table_count == 0) {
        uint64_t goal[FW_MOST_WORDS];
        fw_guide_drop_tables(guide);
        *self = (perimeter){puzzle,
                            .states = fw_state_set_make(&guide->tables, puzzle->space.state_size)};
        fw_puzzle_pack(puzzle, puzzle->solved, goal);
        FW_TRY(FW_NEW_ZEROED(&guide->tables, guide->figures, 1));
        FW_TRY(add(self, goal, 0));
        guide->table_count = 1;
    }
    size_t before = self->states.list.count;
    /* A set that doubles needs three times its size for a while. */
    size_t most = fw_guide_room(guide) / (3 * (puzzle->space.state_size + 16));
    fw_status status = widen(self, FW_MIN(nodes, (double)most));
    size_t count = self->states.list.count;
    guide->version += count > before;
    *guide->figures =
        (fw_table_figures){"the positions nearest the goal", count, guide->tables.size,
                           self->depth_sum / (double)count, .lookups = 1};
    return fw_lacked_memory(guide->pool.context, status) ? FW_OK : status;
}

static bool may_finish(const perimeter *self, const perimeter_node *node) {
    size_t index = fw_state_find(&self->states, node->words);
    return index != FW_ABSENT ? self->depths[index] <= node->node.left
                              : self->expanded < self->states.list.count &&
                                    self->depths[self->expanded] < node->node.left;
}

static size_t expand(const void *tree, const void *parents, size_t count, void *children,
                     void *scratch, uint64_t *tested) {
    (void)count;
    (void)scratch;
    const perimeter_tree *self = tree;
    const fw_puzzle *puzzle = self->near->puzzle;
    const perimeter_node *parent = parents;
    size_t size = puzzle->space.state_size;
    size_t made = 0;
    for (uint32_t move = 0; move < puzzle->space.move_count; move++, ++*tested) {
        perimeter_node *child = (void *)((char *)children + made * self->node_size);
        child->node = (fw_node){parent->node.left - 1, move};
        memcpy(child->words + puzzle->words, parent->words, size);
        made += legal_step(puzzle, parent->words, move, child->words) &&
                memcmp(child->words, parent->words, size) != 0 &&
                memcmp(child->words, parent->words + puzzle->words, size) != 0 &&
                may_finish(self->near, child);
    }
    return made;
}

static bool make_root(const void *tree, uint32_t length, void *node, void *scratch) {
    (void)scratch;
    const perimeter_tree *self = tree;
    const fw_puzzle *puzzle = self->near->puzzle;
    perimeter_node *root = node;
    root->node = (fw_node){.left = length};
    memcpy(root->words, self->start, puzzle->space.state_size);
    memcpy(root->words + puzzle->words, self->start, puzzle->space.state_size);
    return may_finish(self->near, root);
}

static fw_status plant(const fw_puzzle_guide *guide, fw_pool *work, const uint8_t *position,
                       bool every_order, fw_tree *tree) {
    (void)every_order;
    const fw_puzzle *puzzle = guide->puzzle;
    perimeter_tree *self;
    FW_TRY(FW_NEW(work, self, 1));
    FW_TRY(FW_NEW(work, self->start, puzzle->words));
    self->near = guide->self;
    self->node_size = sizeof(perimeter_node) + 2 * puzzle->space.state_size;
    fw_puzzle_pack(puzzle, position, self->start);
    *tree = (fw_tree){.self = self,
                      .node_size = self->node_size,
                      .most_children = puzzle->space.move_count,
                      .batch = 1,
                      .root = make_root,
                      .expand = expand};
    return FW_OK;
}

const fw_guide_ops fw_perimeter_guide = {.method = "IDA* towards the positions nearest the goal",
                                         .open = open_guide,
                                         .grow = grow,
                                         .plant = plant};
