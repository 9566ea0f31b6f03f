/* Picks random pairs of words that are a given number of moves apart, for setting puzzles. */
#include "ladder/survey.h"

typedef struct pair_search {
    const fw_words *words;
    uint64_t moves;
    fw_pairs_options options; /* its seed is the random state */
    fw_word_pair *pairs;
    size_t most;
    fw_state_set picked;
    bool *exhausted; /* for each word: no more pairs start there */
    bool *allowed;   /* for each word: it may be an end of a pair */
} pair_search;

/* One step of a Fisher-Yates shuffle: fixes the nth item, and returns it. */
static uint32_t shuffle_next(pair_search *self, uint32_t *items, size_t count, size_t nth) {
    size_t chosen = nth + (size_t)(fw_random(&self->options.seed) % (count - nth));
    uint32_t item = items[chosen];
    items[chosen] = items[nth];
    return items[nth] = item;
}

static fw_status has_one_ladder(fw_context *context, const fw_words *words, fw_word_pair pair,
                                bool *one) {
    fw_search_options options = {.struct_size = sizeof options, .count = true};
    fw_result *result;
    FW_TRY(fw_words_ladder(context, words, fw_words_text(words, pair.from),
                           fw_words_text(words, pair.to), NULL, &options, &result));
    fw_outcome outcome = result->outcome;
    *one = outcome == FW_FOUND && strcmp(result->count, "1") == 0;
    fw_result_free(result);
    return outcome == FW_FOUND ? FW_OK : outcome == FW_LIMIT ? FW_ERROR_LIMIT : FW_ERROR_CANCELLED;
}

/* If every word is within e moves of this one, all are within e + d of a word d moves away. Where
 * that is fewer moves than wanted, no pair starts. */
static void rule_out(pair_search *self, const fw_ladder_end *reached) {
    uint32_t last = fw_last_depth(reached);
    for (uint32_t depth = 0; depth <= last && last + depth < self->moves; depth++) {
        fw_nodes layer = fw_layer_of(reached, fw_is_one_way(self->words) ? 0 : depth);
        for (size_t at = 0; at < layer.count; at++) {
            self->exhausted[layer.items[at]] = true;
        }
    }
}

/* The places in `reached->visited` of the allowed words that are far enough from the start. */
static fw_status list_goals(const pair_search *self, fw_pool *pool, const fw_ladder_end *reached,
                            fw_numbers *goals) {
    if (fw_last_depth(reached) < self->moves) {
        return FW_OK;
    }
    for (uint32_t at = reached->layers.items[self->moves]; at < reached->visited.count; at++) {
        if (self->allowed[reached->visited.items[at]]) {
            FW_TRY(fw_numbers_push(pool, goals, at));
        }
    }
    return FW_OK;
}

static uint32_t depth_at(const fw_ladder_end *reached, uint32_t place) {
    uint32_t depth = fw_last_depth(reached);
    while (reached->layers.items[depth] > place) {
        depth--;
    }
    return depth;
}

static fw_status pick_from(pair_search *self, fw_pool *pool, uint32_t from, size_t most) {
    fw_ladder_end reached;
    fw_numbers goals = {0};
    FW_TRY(fw_layers_from(pool, self->words, fw_words_text(self->words, from),
                          self->options.most_moves, &reached));
    rule_out(self, &reached);
    FW_TRY(list_goals(self, pool, &reached, &goals));
    size_t nth = 0;
    for (; nth < goals.count && self->picked.list.count < most; nth++) {
        uint32_t place = shuffle_next(self, goals.items, goals.count, nth);
        fw_word_pair pair = {from, reached.visited.items[place], depth_at(&reached, place)};
        fw_word_pair ordered = fw_ordered_pair(self->words, pair);
        size_t key[2] = {ordered.from, ordered.to};
        bool wanted = fw_state_find(&self->picked, key) == FW_ABSENT;
        if (wanted && self->options.unique) {
            FW_TRY(has_one_ladder(pool->context, self->words, pair, &wanted));
        }
        if (wanted) {
            self->pairs[self->picked.list.count] = pair;
            FW_TRY(fw_state_add(&self->picked, key, NULL));
        }
    }
    self->exhausted[from] |= nth == goals.count;
    return FW_OK;
}

static fw_status allow_ends(pair_search *self, fw_pool *pool) {
    const fw_pairs_options *options = &self->options;
    FW_TRY(FW_NEW(pool, self->allowed, self->words->count));
    memset(self->allowed, !options->ends, self->words->count * sizeof *self->allowed);
    for (size_t at = 0; at < options->end_count; at++) {
        size_t word;
        FW_TRY(fw_require(pool->context, options->ends, "the array of ends"));
        FW_TRY(fw_spend_in_loop(pool->context, at, FW_WORD_WORK));
        FW_TRY(fw_words_find(pool->context, self->words, options->ends[at], &word));
        if (word != SIZE_MAX) {
            self->allowed[word] = true;
        }
    }
    return FW_OK;
}

/* A first round takes at most one pair from each start, for variety; a second takes the rest. */
static fw_status pick(pair_search *self, fw_pool *pool) {
    uint32_t count = 0;
    uint32_t *starts;
    FW_TRY(allow_ends(self, pool));
    FW_TRY(FW_NEW(pool, starts, self->words->count));
    FW_TRY(FW_NEW_ZEROED(pool, self->exhausted, self->words->count));
    for (uint32_t word = 0; word < self->words->count; word++) {
        if (self->allowed[word]) {
            starts[count++] = word;
        }
    }
    const size_t *picked = &self->picked.list.count;
    for (size_t turn = 0; turn < 2 * (size_t)count && *picked < self->most; turn++) {
        uint32_t from =
            turn < count ? shuffle_next(self, starts, count, turn) : starts[turn - count];
        if (!self->exhausted[from]) {
            fw_pool layers = fw_pool_make(pool->context);
            size_t most = turn < count ? *picked + 1 : self->most;
            FW_TRY(fw_pool_finish(&layers, pick_from(self, &layers, from, most)));
        }
    }
    return FW_OK;
}

fw_status fw_words_pairs(fw_context *context, const fw_words *words, uint64_t moves,
                         const fw_pairs_options *options, fw_word_pair *pairs, size_t most,
                         size_t *count) {
    fw_context fallback;
    context = fw_enter(context, &fallback);
    fw_pool pool = fw_pool_make(context);
    pair_search self = {.words = words,
                        .moves = moves,
                        .pairs = pairs,
                        .most = most,
                        .picked = fw_state_set_make(&pool, 2 * sizeof(size_t))};
    FW_TRY(fw_require(context, words, "the word list"));
    FW_TRY(fw_require(context, pairs, "the array of pairs"));
    FW_TRY(fw_require(context, count, "the place for the count"));
    FW_TRY(fw_read_options(context, options, &self.options, sizeof self.options));
    if (moves == 0) {
        return FW_REFUSE(context, "two words are at least 1 move apart");
    }
    self.options.most_moves = self.options.most_moves ? self.options.most_moves : moves;
    if (self.options.most_moves < moves) {
        return FW_REFUSE(context, "most_moves is less than moves");
    }
    fw_status status = pick(&self, &pool);
    *count = self.picked.list.count;
    return fw_pool_finish(&pool, status);
}
