/* Finds the sequences of moves that a search can skip, by multiplying out every pair of moves.
 *
 * A pair is wasteful if one move or none does the same, as U U and U U'. It is redundant if an
 * earlier pair does, as D U after U D. A move that may not come next may not come after a move that
 * commutes with it either, which rules out U D U. No rule removes the first shortest solution.
 *
 * With illegal positions, a sequence and its equal may pass through different ones. Only wasteful
 * pairs are then skipped, since their equals pass through none. */
#include "base/bits.h"
#include "puzzle/patterns/stickers.h"
#include "search/states.h"

enum {
    MOST_PAIR_ITEMS = 1 << 22,
    LONGEST_CYCLE = 256 /* a move of a higher order may be repeated without limit */
};

typedef struct pair_table {
    fw_pool pool;
    fw_sticker_puzzle *stickers;
    fw_state_set effects; /* as `where`: the identity, each move, and then the products */
    fw_point *effect;
    size_t *products; /* [first move][second move] */
} pair_table;

static void apply(const fw_sticker_puzzle *stickers, size_t move, const fw_point *from,
                  fw_point *to) {
    const fw_point *map = fw_map_of(&stickers->action, move);
    for (size_t piece = 0; piece < stickers->piece_count; piece++) {
        to[piece] = map[from[piece]];
    }
}

static uint64_t *mask_of(const fw_sticker_puzzle *stickers, uint64_t *masks, size_t move) {
    return masks + move * stickers->mask_words;
}

static void find_inverse(pair_table *self, size_t move) {
    fw_sticker_puzzle *stickers = self->stickers;
    const fw_point *map = fw_map_of(&stickers->action, move);
    for (size_t point = 0; point < stickers->action.point_count; point++) {
        if (stickers->stickers[map[point]].twist == 0) {
            self->effect[stickers->stickers[map[point]].piece] = (fw_point)point;
        }
    }
    size_t inverse = fw_state_find(&self->effects, self->effect) - 1;
    stickers->action.facts[move].inverse = (uint16_t)inverse;
    fw_bit_set(mask_of(stickers, stickers->rules.wasteful, move), inverse);
    fw_bit_set(mask_of(stickers, stickers->rules.redundant, move), inverse);
}

/* Past half a turn, the inverse is the shorter way. */
static uint32_t longest_run(pair_table *self, size_t move) {
    const fw_sticker_puzzle *stickers = self->stickers;
    size_t size = self->effects.list.state_size;
    memcpy(self->effect, stickers->home, size);
    for (uint32_t order = 1; !stickers->illegal && order <= LONGEST_CYCLE; order++) {
        apply(stickers, move, self->effect, self->effect);
        if (memcmp(self->effect, stickers->home, size) == 0) {
            return order / 2;
        }
    }
    return UINT32_MAX;
}

static fw_status multiply(pair_table *self, size_t first, size_t second) {
    fw_sticker_puzzle *stickers = self->stickers;
    size_t moves = stickers->action.move_count;
    size_t known = self->effects.list.count;
    size_t *product = &self->products[first * moves + second];
    apply(stickers, second, fw_state_at(&self->effects.list, first + 1), self->effect);
    FW_TRY(fw_state_add(&self->effects, self->effect, product));
    if (*product <= moves) {
        fw_bit_set(mask_of(stickers, stickers->rules.wasteful, first), second);
    }
    if (*product <= moves || (*product < known && !stickers->illegal)) {
        fw_bit_set(mask_of(stickers, stickers->rules.redundant, first), second);
    }
    if (*product <= moves && *product > FW_MAX(first, second) + 1) {
        fw_move_facts *facts = &stickers->action.facts[*product - 1];
        *facts = (fw_move_facts){facts->inverse, true, {(uint16_t)first, (uint16_t)second}};
    }
    if (second <= first && *product == self->products[second * moves + first] &&
        !stickers->illegal) {
        fw_bit_set(mask_of(stickers, stickers->rules.commuting, first), second);
        fw_bit_set(mask_of(stickers, stickers->rules.commuting, second), first);
    }
    return FW_OK;
}

static fw_status find_rules(pair_table *self) {
    fw_sticker_puzzle *stickers = self->stickers;
    size_t moves = stickers->action.move_count;
    size_t pieces = stickers->piece_count;
    FW_TRY(FW_NEW(&self->pool, self->effect, pieces));
    FW_TRY(fw_state_add(&self->effects, stickers->home, NULL));
    for (size_t move = 0; move < moves; move++) {
        apply(stickers, move, stickers->home, self->effect);
        FW_TRY(fw_state_add(&self->effects, self->effect, NULL));
    }
    for (size_t move = 0; move < moves; move++) {
        FW_TRY(fw_spend(self->pool.context, LONGEST_CYCLE * pieces));
        find_inverse(self, move);
        stickers->rules.longest_run[move] = longest_run(self, move);
    }
    if (moves * moves * FW_MAX(pieces, 16) > MOST_PAIR_ITEMS) {
        return FW_OK;
    }
    FW_TRY(FW_NEW(&self->pool, self->products, moves * moves));
    for (size_t pair = 0; pair < moves * moves; pair++) {
        FW_TRY(fw_spend(self->pool.context, pieces + FW_PROBE_WORK));
        FW_TRY(multiply(self, pair / moves, pair % moves));
    }
    return FW_OK;
}

fw_status fw_find_sequence_rules(fw_pool *pool, fw_sticker_puzzle *self) {
    size_t moves = self->action.move_count;
    FW_TRY(FW_NEW_ZEROED(pool, self->action.facts, moves));
    FW_TRY(FW_NEW_ZEROED(pool, self->rules.wasteful, moves * self->mask_words));
    FW_TRY(FW_NEW_ZEROED(pool, self->rules.redundant, moves * self->mask_words));
    FW_TRY(FW_NEW_ZEROED(pool, self->rules.commuting, moves * self->mask_words));
    FW_TRY(FW_NEW(pool, self->rules.longest_run, moves));
    pair_table table = {.pool = fw_pool_make(pool->context), .stickers = self};
    table.effects = fw_state_set_make(&table.pool, self->piece_count * sizeof(fw_point));
    return fw_pool_finish(&table.pool, find_rules(&table));
}
