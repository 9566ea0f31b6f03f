/* Random small puzzles against a plain breadth-first search on whole positions. */
#include "fewest/puzzle.h"
#include "search/states.h"
#include "unit.h"

enum {
    MOST_SETS = 3,
    MOST_SLOTS = 3 * 9,
    MOST_MOVES = 4,
    MOST_STATES = 6000,
    MOST_POWERS = 400
};

typedef struct position {
    uint8_t bytes[2 * MOST_SLOTS];
} position;

typedef struct specimen {
    fw_puzzle_set sets[MOST_SETS];
    size_t slots;
    size_t starts[MOST_SLOTS]; /* of each slot's set */
    const fw_puzzle_set *set_of[MOST_SLOTS];
    position solved;
    position effects[MOST_MOVES];
    fw_puzzle_move moves[MOST_MOVES];
    fw_puzzle_illegal illegal[2];
    fw_puzzle_options options;

    position powers[MOST_POWERS];
    size_t power_count;
    fw_state_set seen;
    uint64_t depths[MOST_STATES + MOST_POWERS];
    bool whole; /* else `seen` holds the positions within `depth` moves, and some more */
    uint64_t depth;
} specimen;

static position turned(const specimen *self, position from, const position *effect) {
    position to = {{0}};
    for (size_t slot = 0; slot < self->slots; slot++) {
        size_t source = self->starts[slot] + effect->bytes[slot];
        unsigned twist = from.bytes[self->slots + source];
        to.bytes[slot] = from.bytes[source];
        to.bytes[self->slots + slot] =
            twist == FW_ANY_TWIST
                ? twist
                : (twist + effect->bytes[self->slots + slot]) % self->set_of[slot]->twists;
    }
    return to;
}

static position identity(const specimen *self) {
    position made = {{0}};
    for (size_t slot = 0; slot < self->slots; slot++) {
        made.bytes[slot] = slot - self->starts[slot];
    }
    return made;
}

/* Some swaps within sets, and some twists, which often cancel. */
static position random_effect(const specimen *self, size_t swaps, size_t twists) {
    position effect = identity(self);
    for (size_t at = 0; at < swaps + twists; at++) {
        size_t a = random_below(self->slots);
        size_t b = self->starts[a] + random_below(self->set_of[a]->slots);
        size_t modulus = self->set_of[a]->twists;
        uint8_t *twist = effect.bytes + self->slots;
        if (at < swaps) {
            uint8_t kept = effect.bytes[a];
            effect.bytes[a] = effect.bytes[b];
            effect.bytes[b] = kept;
        } else {
            size_t by = random_below(modulus);
            twist[a] = (twist[a] + by) % modulus;
            twist[b] = (twist[b] + (random_below(4) ? modulus - by : 0)) % modulus;
        }
    }
    return effect;
}

static void make_sets(specimen *self) {
    self->options.set_count = 1 + random_below(MOST_SETS);
    for (fw_puzzle_set *set = self->sets; set < self->sets + self->options.set_count; set++) {
        *set = (fw_puzzle_set){"S", 1 + random_below(9), random_below(2) ? 1 : 2 + random_below(5)};
        size_t kinds = random_below(3) ? 0 : 1 + random_below(set->slots);
        for (size_t at = 0, first = self->slots; at < set->slots; at++, self->slots++) {
            self->starts[self->slots] = first;
            self->set_of[self->slots] = set;
            self->solved.bytes[self->slots] = kinds ? 7 * random_below(kinds) : at;
        }
    }
    size_t ignored = random_below(4) ? 0 : 1 + random_below(3);
    for (size_t slot = 0; ignored && slot < self->slots; slot++) {
        self->solved.bytes[self->slots + slot] =
            self->solved.bytes[slot] % ignored ? 0 : FW_ANY_TWIST;
    }
    position mixing = random_effect(self, random_below(3), random_below(3));
    self->solved = turned(self, self->solved, &mixing);
}

static bool add_powers(specimen *self, const position *effect) {
    position none = identity(self);
    for (position power = *effect; memcmp(&power, &none, sizeof none) != 0;) {
        position next = turned(self, power, effect);
        bool quarter = !memcmp(&power, effect, sizeof none) || !memcmp(&next, &none, sizeof none);
        if (self->power_count == MOST_POWERS) {
            return false;
        }
        self->powers[self->power_count] = power;
        self->power_count += quarter || !self->options.quarter;
        power = next;
    }
    return true;
}

static bool is_legal(const specimen *self, const position *given) {
    for (size_t at = 0; at < self->options.illegal_count; at++) {
        if (given->bytes[self->illegal[at].slot] == self->illegal[at].piece) {
            return false;
        }
    }
    return true;
}

static bool make_specimen(specimen *self) {
    static const char *const NAMES[] = {"A", "B", "C", "D"};
    memset(self, 0, sizeof *self);
    self->options = (fw_puzzle_options){.struct_size = sizeof self->options,
                                        .sets = self->sets,
                                        .solved = self->solved.bytes,
                                        .moves = self->moves,
                                        .move_count = 1 + random_below(MOST_MOVES),
                                        .illegal = self->illegal,
                                        .illegal_count = random_below(3) ? 0 : 1 + random_below(2),
                                        .quarter = random_below(2)};
    make_sets(self);
    bool usable = true;
    for (size_t at = 0; at < self->options.move_count; at++) {
        self->effects[at] = random_effect(self, random_below(7), random_below(2) * random_below(3));
        self->moves[at] = (fw_puzzle_move){.name = NAMES[at], .effect = self->effects[at].bytes};
        usable &= add_powers(self, &self->effects[at]);
    }
    for (size_t at = 0; at < 2; at++) {
        self->illegal[at] = (fw_puzzle_illegal){random_below(self->slots),
                                                self->solved.bytes[random_below(self->slots)]};
    }
    return usable && self->power_count < 30 && is_legal(self, &self->solved);
}

static void search_plainly(specimen *self, fw_pool *pool) {
    self->seen = fw_state_set_make(pool, sizeof(position));
    assert_ok(fw_state_add(&self->seen, &self->solved, NULL));
    size_t at = 0;
    for (; at < self->seen.list.count && self->seen.list.count < MOST_STATES; at++) {
        self->depth = self->depths[at];
        for (size_t move = 0; move < self->power_count; move++) {
            position next =
                turned(self, *(position *)fw_state_at(&self->seen.list, at), &self->powers[move]);
            self->depths[self->seen.list.count] = self->depth + 1;
            assert_ok(is_legal(self, &next) ? fw_state_add(&self->seen, &next, NULL) : FW_OK);
        }
    }
    self->whole = at == self->seen.list.count;
}

static void check_layers(fw_context *context, const specimen *self, const fw_puzzle *puzzle,
                         fw_store store) {
    fw_explore_options options = {.struct_size = sizeof options,
                                  .bounded = !self->whole,
                                  .max_depth = self->depth,
                                  .store = store};
    fw_exploration *exploration;
    assert_ok(fw_puzzle_explore(context, puzzle, &options, &exploration));
    size_t count;
    const fw_layer *layers = fw_result_layers(fw_exploration_result(exploration), &count);
    assert_int_equal(count, self->depth + 1);
    for (size_t depth = 0, at = 0; depth < count; depth++) {
        size_t first = at;
        while (at < self->seen.list.count && self->depths[at] == depth) {
            at++;
        }
        assert_int_equal(layers[depth].size, at - first);
    }
    fw_exploration_free(exploration);
}

/* Ranks go back to their states, and the short cut agrees with the long way round. */
static void check_ranks(const fw_puzzle *puzzle) {
    const fw_space *space = fw_puzzle_space(puzzle);
    size_t count = 1 + random_below(FW_MAX_BATCH);
    uint64_t ranks[FW_MAX_BATCH];
    uint64_t again[FW_MAX_BATCH];
    uint64_t states[FW_MAX_BATCH * 4];
    for (size_t at = 0; at < count; at++) {
        ranks[at] = (at && random_below(8) ? ranks[at - 1] + 1 : random_bits()) % space->rank_count;
    }
    assert_ok(space->unrank(space->user, 0, ranks, count, states));
    assert_ok(space->rank(space->user, 0, states, count, again));
    assert_memory_equal(ranks, again, count * sizeof *ranks);
    size_t move = random_below(space->move_count);
    for (size_t at = 0; at < count; at++) {
        position moved;
        char *state = (char *)states + at * space->state_size;
        fw_puzzle_unpack(puzzle, state, moved.bytes);
        assert_ok(fw_puzzle_apply(NULL, puzzle, fw_puzzle_move_name(puzzle, move), moved.bytes));
        fw_puzzle_pack(puzzle, moved.bytes, state);
    }
    assert_ok(space->rank(space->user, 0, states, count, again));
    uint64_t next[FW_MAX_BATCH];
    assert_ok(space->move_ranks(space->user, 0, ranks, count, move, 1, next));
    assert_memory_equal(next, again, count * sizeof *next);
}

static void check_solution(fw_context *context, const specimen *self, const fw_puzzle *puzzle,
                           position given) {
    size_t index = fw_state_find(&self->seen, &given);
    if (index == FW_ABSENT && !self->whole) {
        return;
    }
    fw_result *result;
    assert_ok(fw_puzzle_solve(context, puzzle, given.bytes, NULL, &result));
    assert_int_equal(fw_result_outcome(result), index == FW_ABSENT ? FW_NONE : FW_FOUND);
    if (index != FW_ABSENT) {
        assert_int_equal(fw_result_moves(result), self->depths[index]);
        for (uint64_t step = 1; step <= self->depths[index]; step++) {
            assert_ok(fw_puzzle_apply(context, puzzle, fw_result_text(result, step), given.bytes));
        }
        assert_memory_equal(&given, &self->solved, sizeof given);
    }
    fw_result_free(result);
}

static void check_spelling(const fw_puzzle *puzzle, const position *given) {
    char text[FW_POSITION_TEXT_SIZE(MOST_SLOTS)];
    position read = {{0}};
    fw_puzzle_spell(puzzle, given->bytes, text);
    assert_ok(fw_puzzle_parse(NULL, puzzle, text, read.bytes));
    assert_memory_equal(&read, given, sizeof read);
}

static void check_specimen(fw_context *context, specimen *self) {
    fw_pool pool = fw_pool_make(context);
    fw_puzzle *puzzle;
    search_plainly(self, &pool);
    assert_ok(fw_puzzle_create(context, &self->options, &puzzle));
    uint64_t ranks = fw_puzzle_space(puzzle)->rank_count;
    check_layers(context, self, puzzle, FW_STORE_HASHED);
    if (ranks > 0) {
        check_ranks(puzzle);
    }
    if (ranks > 0 && ranks < 1 << 24) {
        check_layers(context, self, puzzle, FW_STORE_RANKED);
    }
    for (size_t round = 0; round < 6; round++) {
        position given =
            *(position *)fw_state_at(&self->seen.list, random_below(self->seen.list.count));
        position cheat = random_effect(self, round % 3, round / 3);
        check_spelling(puzzle, &given);
        check_solution(context, self, puzzle, turned(self, given, &cheat));
    }
    fw_puzzle_free(puzzle);
    fw_pool_clear(&pool);
}

TEST(random_puzzles_have_the_layers_and_solutions_of_a_plain_search) {
    static specimen made;
    for (size_t round = 0; round < 600;) {
        fw_context *context = context_with((fw_context_options){
            .threads = 1 + round % 2, .portable = round % 3 == 0, .memory = 1 << 24});
        if (make_specimen(&made)) {
            check_specimen(context, &made);
            round++;
        }
        fw_context_free(context);
    }
}

/* Each set turns as a ring, so its few arrangements are listed, and together they fill two words.
 */
TEST(ranks_of_listed_arrangements_span_the_words_of_a_state) {
    const fw_puzzle_set sets[MOST_SETS] = {{"A", 9, 1}, {"B", 9, 1}, {"C", 9, 1}};
    position effects[MOST_SETS] = {{{0}}};
    fw_puzzle_move moves[MOST_SETS];
    for (size_t ring = 0; ring < MOST_SETS; ring++) {
        for (size_t slot = 0; slot < MOST_SLOTS; slot++) {
            effects[ring].bytes[slot] = (slot + (slot / 9 == ring)) % 9;
        }
        moves[ring] = (fw_puzzle_move){.name = sets[ring].name, .effect = effects[ring].bytes};
    }
    fw_puzzle_options options = {.struct_size = sizeof options,
                                 .sets = sets,
                                 .set_count = MOST_SETS,
                                 .moves = moves,
                                 .move_count = MOST_SETS};
    fw_puzzle *puzzle;
    assert_ok(fw_puzzle_create(NULL, &options, &puzzle));
    assert_int_equal(fw_puzzle_space(puzzle)->state_size, 16);
    assert_int_equal(fw_puzzle_space(puzzle)->rank_count, 9 * 9 * 9);
    for (size_t round = 0; round < 10; round++) {
        check_ranks(puzzle);
    }
    fw_puzzle_free(puzzle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_puzzles_have_the_layers_and_solutions_of_a_plain_search),
        cmocka_unit_test(ranks_of_listed_arrangements_span_the_words_of_a_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
