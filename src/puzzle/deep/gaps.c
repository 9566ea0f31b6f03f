/* The guide for pancakes: the gap bound (Helmert, 2010).
 *
 * There is a gap between two neighbours that are not neighbours when sorted; the plate counts as
 * the largest pancake. A flip parts one pair and joins another, so it closes at most one gap. A
 * node with no move to spare must close one, which at most two flips do. */
#include "puzzle/deep/guide.h"
#include "puzzle/twisty/twisty.h"

typedef struct pancake_node {
    fw_node node;
    uint64_t gaps;
    uint8_t sizes[]; /* from the top, counting from 0, and then the plate */
} pancake_node;

typedef struct pancake_tree {
    size_t count;
    size_t node_size;
    uint8_t start[FW_MAX_SET_SLOTS + 1];
} pancake_tree;

/* Move m must turn over the top m + 2, as the built-in puzzle's do. */
static bool is_pancakes(const fw_puzzle *puzzle) {
    size_t count = puzzle->slots;
    if (puzzle->ops->step != fw_twisty_step || puzzle->set_count > 1 || puzzle->sets->twists > 1 ||
        puzzle->illegal_count > 0 || puzzle->space.move_count != count - 1) {
        return false;
    }
    for (size_t slot = 0; slot < count; slot++) {
        for (size_t top = 2; top <= count; top++) {
            if (fw_effect_of(puzzle->self, top - 2)[slot] != (slot < top ? top - 1 - slot : slot)) {
                return false;
            }
        }
        if (memchr(puzzle->solved, puzzle->solved[slot], slot)) {
            return false;
        }
    }
    return true;
}

static fw_status open_guide(fw_puzzle_guide *guide) {
    guide->self = is_pancakes(guide->puzzle) ? guide : NULL;
    return FW_OK;
}

static inline uint64_t gap_between(unsigned one, unsigned other) {
    return one + 1 != other && other + 1 != one;
}

/* Whether the top pancake, once `top` are flipped, could go next to a neighbour across a gap. */
static inline bool can_close_a_gap(const uint8_t *sizes, const uint8_t *places, size_t count,
                                   size_t top) {
    unsigned size = sizes[top - 1];
    for (unsigned wanted = size ? size - 1 : 1; wanted <= FW_MIN(size + 1, count); wanted += 2) {
        size_t place = places[wanted];
        unsigned above = place < top ? sizes[place + 1] : sizes[place == top ? 0 : place - 1];
        if (gap_between(above, wanted)) {
            return true;
        }
    }
    return false;
}

/* A word read or written past `top` stays inside the node, and the copy of the rest repairs it. */
static inline void flip(const pancake_tree *self, const pancake_node *parent, size_t top,
                        uint64_t gaps, pancake_node *child) {
    for (size_t done = 0; done < top; done += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, (const char *)parent + sizeof *parent + top - done - sizeof word,
               sizeof word);
        word = __builtin_bswap64(word);
        memcpy(child->sizes + done, &word, sizeof word);
    }
    memcpy(child->sizes + top, parent->sizes + top, self->count + 1 - top);
    child->node = (fw_node){parent->node.left - 1, (uint32_t)top - 2};
    child->gaps = gaps;
}

/* Only the flips that put the top pancake on one of its two neighbours in size. */
static size_t close_gaps(const pancake_tree *self, const pancake_node *parent, char *children) {
    const uint8_t *sizes = parent->sizes;
    const uint8_t *larger = memchr(sizes, sizes[0] + 1, self->count + 1);
    const uint8_t *smaller = sizes[0] ? memchr(sizes, sizes[0] - 1, self->count) : larger;
    const uint8_t *places[] = {FW_MIN(larger, smaller), FW_MAX(larger, smaller)};
    size_t made = 0;
    for (size_t at = larger == smaller; at < 2; at++) {
        if (gap_between(places[at][-1], *places[at])) {
            flip(self, parent, (size_t)(places[at] - sizes), parent->gaps - 1,
                 (void *)(children + made++ * self->node_size));
        }
    }
    return made;
}

/* Most children would have no move to spare and none that closes a gap, so those are never made. */
static size_t try_all_flips(const pancake_tree *self, const pancake_node *parent, char *children) {
    const uint8_t *sizes = parent->sizes;
    uint8_t places[FW_MAX_SET_SLOTS + 1];
    for (size_t place = 0; place <= self->count; place++) {
        places[sizes[place]] = (uint8_t)place;
    }
    size_t made = 0;
    for (size_t top = 2, left = parent->node.left - 1; top <= self->count; top++) {
        uint64_t gaps = parent->gaps + gap_between(sizes[0], sizes[top]) -
                        gap_between(sizes[top - 1], sizes[top]);
        if (gaps <= left && top - 2 != parent->node.move &&
            (gaps < left || left == 0 || can_close_a_gap(sizes, places, self->count, top))) {
            flip(self, parent, top, gaps, (void *)(children + made++ * self->node_size));
        }
    }
    return made;
}

static size_t expand(const void *tree, const void *parents, size_t count, void *children,
                     void *scratch, uint64_t *tested) {
    (void)count;
    (void)scratch;
    const pancake_tree *self = tree;
    const pancake_node *parent = parents;
    if (parent->gaps == parent->node.left) {
        *tested += 2;
        return close_gaps(self, parent, children);
    }
    *tested += self->count - 1;
    return try_all_flips(self, parent, children);
}

static bool make_root(const void *tree, uint32_t length, void *node, void *scratch) {
    (void)scratch;
    const pancake_tree *self = tree;
    pancake_node *root = memset(node, 0, self->node_size);
    root->node = (fw_node){length, UINT32_MAX};
    memcpy(root->sizes, self->start, self->count + 1);
    for (size_t at = 0; at < self->count; at++) {
        root->gaps += gap_between(root->sizes[at], root->sizes[at + 1]);
    }
    return root->gaps <= length;
}

static fw_status plant(const fw_puzzle_guide *guide, fw_pool *work, const uint8_t *position,
                       bool every_order, fw_tree *tree) {
    (void)every_order;
    const uint8_t *goal = guide->puzzle->solved;
    size_t count = guide->puzzle->slots;
    pancake_tree *self;
    FW_TRY(FW_NEW(work, self, 1));
    self->count = count;
    self->node_size = sizeof(pancake_node) + fw_round_up(count + 1, sizeof(uint64_t));
    self->start[count] = (uint8_t)count;
    for (size_t at = 0; at < count; at++) {
        self->start[at] = (uint8_t)((const uint8_t *)memchr(goal, position[at], count) - goal);
    }
    *tree = (fw_tree){.self = self,
                      .node_size = self->node_size,
                      .most_children = count - 1,
                      .batch = 1,
                      .root = make_root,
                      .expand = expand};
    return FW_OK;
}

const fw_guide_ops fw_gap_guide = {.method = "IDA* under the gap bound",
                                   .has_free_bound = true,
                                   .open = open_guide,
                                   .plant = plant};
