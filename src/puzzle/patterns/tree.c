/* The search tree of a twisty puzzle.
 *
 * All children of a batch are made at once, and then go through the lookups in turn. Each lookup
 * prefetches for all that are still alive before it reads for any. Every read that may miss the
 * cache has a short loop of its own, since only then do the misses overlap.
 *
 * A lookup is tight if it gives just the moves that are left: then every move must bring that view
 * nearer. This rules out more. The last move cannot be one that leaves the view of the goal as it
 * is, so the node is dead if its tight views exclude every last move (de Bondt's rule, on a cube).
 * For the inverse position the same holds of the first move, so such moves are not tried. */
#include "base/bits.h"
#include "puzzle/patterns/patterns.h"

enum {
    CHILDREN_PER_BATCH = 640,
    LARGEST_BATCH = 48
};

/* After the mask of the moves that may not come next, it has each piece's point. */
typedef struct twisty_node {
    fw_node node;
    uint32_t last; /* the move that led here, as the stickers number it */
    uint32_t run;  /* how many times in a row it has been made */
    uint64_t barred[];
} twisty_node;

typedef struct twisty_tree {
    const fw_sticker_puzzle *stickers;
    const fw_lookup *lookups;
    size_t lookup_count;
    const uint64_t *after; /* for each move, the moves that it bars */
    uint64_t *no_moves;    /* a mask with just the bits past the last move */
    fw_point *start;
    size_t node_size;
    size_t capacity; /* children in a batch */
} twisty_tree;

/* The children of a batch. `not_last` and `inverses` are by child, and the rest follow `alive`. */
typedef struct child_batch {
    char *children;
    uint64_t *places;
    uint64_t *not_last; /* masks */
    uint32_t *alive;
    uint32_t *rows;
    uint32_t *pilots;
    fw_point *inverses;
    size_t alive_count;
} child_batch;

static size_t scratch_size(const twisty_tree *self) {
    const fw_sticker_puzzle *stickers = self->stickers;
    return self->capacity * (sizeof(uint64_t) * (1 + stickers->mask_words) + 3 * sizeof(uint32_t) +
                             stickers->piece_count * sizeof(fw_point));
}

static child_batch lay_out_batch(const twisty_tree *self, void *children, void *scratch) {
    child_batch batch = {.children = children, .places = scratch};
    batch.not_last = batch.places + self->capacity;
    batch.alive = (uint32_t *)(batch.not_last + self->capacity * self->stickers->mask_words);
    batch.rows = batch.alive + self->capacity;
    batch.pilots = batch.rows + self->capacity;
    batch.inverses = (fw_point *)(batch.pilots + self->capacity);
    return batch;
}

static inline twisty_node *child_at(const twisty_tree *self, const child_batch *batch,
                                    size_t child) {
    return (void *)(batch->children + child * self->node_size);
}

static inline fw_point *where_of(const twisty_tree *self, const twisty_node *node) {
    return (fw_point *)(node->barred + self->stickers->mask_words);
}

static bool is_solved(const fw_sticker_puzzle *stickers, const fw_point *where) {
    for (size_t piece = 0; piece < stickers->piece_count; piece++) {
        if (stickers->goal[where[piece]] != stickers->goal[stickers->home[piece]]) {
            return false;
        }
    }
    return true;
}

static bool is_legal(const fw_sticker_puzzle *stickers, const fw_point *where) {
    for (size_t piece = 0; stickers->illegal && piece < stickers->piece_count; piece++) {
        if (stickers->illegal[piece * stickers->action.point_count + where[piece]]) {
            return false;
        }
    }
    return true;
}

static inline void make_child(const twisty_tree *self, const twisty_node *parent, size_t move,
                              twisty_node *child) {
    const fw_sticker_puzzle *stickers = self->stickers;
    const fw_point *restrict map = fw_map_of(&stickers->action, move);
    const fw_point *restrict from = where_of(self, parent);
    fw_point *restrict to = where_of(self, child);
    size_t words = stickers->mask_words;
#pragma GCC unroll 4
    for (size_t piece = 0, count = stickers->piece_count; piece < count; piece++) {
        to[piece] = map[from[piece]];
    }
    child->node = (fw_node){parent->node.left - 1, stickers->puzzle_moves[move]};
    child->last = (uint32_t)move;
    child->run = move == parent->last ? parent->run + 1 : 1;
    for (size_t word = 0; word < words; word++) {
        child->barred[word] =
            self->after[move * words + word] |
            (parent->barred[word] & stickers->rules.commuting[move * words + word]);
    }
    child->barred[move / 64] |= (uint64_t)(child->run >= stickers->rules.longest_run[move])
                                << move % 64;
}

static void invert_all(const twisty_tree *self, child_batch *batch) {
    const fw_sticker_puzzle *stickers = self->stickers;
    for (size_t at = 0; at < batch->alive_count; at++) {
        const fw_point *where = where_of(self, child_at(self, batch, batch->alive[at]));
        fw_point *inverse = batch->inverses + batch->alive[at] * stickers->piece_count;
        for (size_t piece = 0; piece < stickers->piece_count; piece++) {
            fw_sticker place = stickers->stickers[where[piece]];
            inverse[place.piece] = (fw_point)(stickers->home[piece] + place.untwist);
        }
    }
}

/* A move that touches none of a tight view's pieces cannot bring it nearer. */
static void bar_idle_moves(const twisty_tree *self, const fw_lookup *lookup, twisty_node *child) {
    const fw_sticker_puzzle *stickers = self->stickers;
    const fw_point *where = where_of(self, child);
    const fw_coordinate_key *keys[] = {lookup->row_key, lookup->column_keys};
    for (size_t word = 0; word < stickers->mask_words; word++) {
        uint64_t touching = 0;
        for (size_t key = 0; key < FW_COUNT_OF(keys); key++) {
            for (size_t at = 0; at < keys[key]->term_count; at++) {
                touching |=
                    fw_mask_at(stickers, stickers->moving, where[keys[key]->terms[at].piece])[word];
            }
        }
        child->barred[word] |= ~touching;
    }
}

/* False if no first move, or no last move, is left. */
static inline bool note_tight(const twisty_tree *self, const fw_lookup *lookup, twisty_node *child,
                              uint64_t *not_last) {
    if (lookup->sparse && !lookup->inverted) {
        bar_idle_moves(self, lookup, child);
    }
    uint64_t *excluded = lookup->inverted ? child->barred : not_last;
    uint64_t first_moves = 0;
    uint64_t last_moves = 0;
    for (size_t word = 0; word < self->stickers->mask_words; word++) {
        excluded[word] |= lookup->still[word];
        first_moves |= ~(child->barred[word] | self->no_moves[word]);
        last_moves |= ~(not_last[word] | self->no_moves[word]);
    }
    return first_moves && last_moves;
}

static void find_entries(const twisty_tree *self, const fw_lookup *lookup, child_batch *batch) {
    const fw_pattern_table table = *lookup->table;
    const fw_coordinate_key row_key = *lookup->row_key;
    const char *first = lookup->inverted ? (const char *)batch->inverses
                                         : (const char *)where_of(self, child_at(self, batch, 0));
    size_t stride =
        lookup->inverted ? self->stickers->piece_count * sizeof(fw_point) : self->node_size;
    size_t count = batch->alive_count;
    uint64_t *restrict places = batch->places;
    uint32_t *restrict rows = batch->rows;
    for (size_t at = 0; at < count; at++) {
        const fw_point *where = (const void *)(first + batch->alive[at] * stride);
        places[at] = fw_key_of(&row_key, where);
    }
    fw_perfect_slots(&table.row_hash, places, batch->pilots, count);
    for (size_t at = 0; at < count; at++) {
        rows[at] = table.rows[places[at]];
    }
    for (size_t at = 0; at < count; at++) {
        const fw_point *where = (const void *)(first + batch->alive[at] * stride);
        places[at] = fw_key_of(&lookup->column_keys[(uint8_t)rows[at]], where);
    }
    fw_perfect_slots(&table.column_hash, places, batch->pilots, count);
    for (size_t at = 0; at < count; at++) {
        places[at] = fw_entry_place(&table, rows[at], places[at]);
        __builtin_prefetch(&table.depths->words[places[at] / 64], 0, 0);
    }
}

static void prune(const twisty_tree *self, const fw_lookup *lookup, child_batch *batch) {
    find_entries(self, lookup, batch);
    for (size_t at = 0, count = batch->alive_count; at < count; at++) {
        batch->places[at] = fw_entry_depth(lookup->table, batch->places[at]);
    }
    size_t kept = 0;
    size_t tight = 0;
    for (size_t at = 0, count = batch->alive_count; at < count; at++) {
        uint32_t child = batch->alive[at];
        uint32_t left = child_at(self, batch, child)->node.left;
        uint64_t depth = batch->places[at];
        batch->alive[kept] = batch->rows[tight] = child;
        kept += depth <= left;
        tight += depth == left && left > 0;
    }
    batch->alive_count = kept;
    bool any_died = false;
    for (size_t at = 0; at < tight; at++) {
        twisty_node *child = child_at(self, batch, batch->rows[at]);
        bool lives = note_tight(self, lookup, child,
                                batch->not_last + batch->rows[at] * self->stickers->mask_words);
        child->run = lives ? child->run : 0;
        any_died |= !lives;
    }
    for (size_t at = 0, count = kept; any_died && at < count; at++) {
        batch->alive_count = at ? batch->alive_count : 0;
        batch->alive[batch->alive_count] = batch->alive[at];
        batch->alive_count += child_at(self, batch, batch->alive[at])->run > 0;
    }
}

/* Keeps those of the first `count` children that may finish in time, and returns their number. */
static size_t sift(const twisty_tree *self, child_batch *batch, size_t count) {
    const fw_sticker_puzzle *stickers = self->stickers;
    memset(batch->not_last, 0, count * stickers->mask_words * sizeof(uint64_t));
    for (size_t at = 0; at < count; at++) {
        batch->alive[at] = (uint32_t)at;
    }
    batch->alive_count = count;
    bool inverted = false;
    for (size_t at = 0; at < self->lookup_count && batch->alive_count > 0; at++) {
        const fw_lookup *lookup = &self->lookups[at];
        /* The first child has the fewest moves left. */
        if (child_at(self, batch, batch->alive[0])->node.left > lookup->table->depths->deepest) {
            continue;
        }
        if (lookup->inverted && !inverted) {
            invert_all(self, batch);
            inverted = true;
        }
        prune(self, lookup, batch);
    }
    size_t kept = 0;
    for (size_t at = 0; at < batch->alive_count; at++) {
        const twisty_node *child = child_at(self, batch, batch->alive[at]);
        const fw_point *where = where_of(self, child);
        if ((child->node.left > 0 || is_solved(stickers, where)) && is_legal(stickers, where)) {
            memmove(child_at(self, batch, kept++), child, self->node_size);
        }
    }
    return kept;
}

static size_t expand(const void *tree, const void *parents, size_t count, void *children,
                     void *scratch, uint64_t *tested) {
    const twisty_tree *self = tree;
    child_batch batch = lay_out_batch(self, children, scratch);
    size_t made = 0;
    for (size_t at = 0; at < count; at++) {
        const twisty_node *parent = (const void *)((const char *)parents + at * self->node_size);
        for (size_t word = 0; word < self->stickers->mask_words; word++) {
            for (uint64_t open = ~(parent->barred[word] | self->no_moves[word]); open;
                 open &= open - 1) {
                make_child(self, parent, word * 64 + fw_lowest_bit(open),
                           child_at(self, &batch, made++));
            }
        }
    }
    *tested += made;
    return sift(self, &batch, made);
}

static bool make_root(const void *tree, uint32_t length, void *node, void *scratch) {
    const twisty_tree *self = tree;
    twisty_node *root = memset(node, 0, self->node_size);
    root->node.left = length;
    root->last = UINT32_MAX;
    root->run = 1;
    memcpy(where_of(self, root), self->start, self->stickers->piece_count * sizeof(fw_point));
    child_batch batch = lay_out_batch(self, node, scratch);
    return sift(self, &batch, 1) > 0;
}

fw_status fw_plant_twisty(const fw_puzzle_guide *guide, fw_pool *work, const uint8_t *position,
                          bool every_order, fw_tree *tree) {
    const fw_patterns *patterns = guide->self;
    const fw_sticker_puzzle *stickers = &patterns->stickers;
    size_t moves = stickers->action.move_count;
    size_t batch = FW_MIN(fw_divide_up(CHILDREN_PER_BATCH, moves), LARGEST_BATCH);
    twisty_tree *self;
    FW_TRY(FW_NEW(work, self, 1));
    *self = (twisty_tree){
        .stickers = stickers,
        .lookups = patterns->lookups,
        .lookup_count = guide->table_count ? patterns->lookup_count : 0,
        .after = every_order ? stickers->rules.wasteful : stickers->rules.redundant,
        .node_size = sizeof(twisty_node) + stickers->mask_words * sizeof(uint64_t) +
                     fw_round_up(stickers->piece_count * sizeof(fw_point), sizeof(uint64_t)),
        .capacity = batch * moves};
    FW_TRY(FW_NEW_ZEROED(work, self->no_moves, stickers->mask_words));
    FW_TRY(FW_NEW(work, self->start, stickers->piece_count));
    self->no_moves[stickers->mask_words - 1] = moves % 64 ? UINT64_MAX << moves % 64 : 0;
    bool possible = fw_locate_pieces(stickers, position, self->start);
    *tree = (fw_tree){.self = self,
                      .node_size = self->node_size,
                      .most_children = moves,
                      .batch = batch,
                      .scratch_size = scratch_size(self),
                      .root = possible ? make_root : NULL,
                      .expand = expand};
    return FW_OK;
}
