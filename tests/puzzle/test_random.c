/* Random small puzzles against a plain breadth-first search on whole positions. */
#include "specimen.h"
#include "unit.h"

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
        if (make_specimen(&made, false)) {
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
