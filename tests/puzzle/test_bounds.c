/* The guides' lower bounds against full enumeration: none may ever pass the true distance. */
#include "puzzle/deep/solver.h"
#include "puzzle/patterns/patterns.h"
#include "puzzle/tiles/additive.h"
#include "specimen.h"
#include "unit.h"

/* What the random cases have covered, so that the checks are known to bite. */
static struct {
    size_t positions;
    size_t exact; /* those whose bound is their distance */
    size_t symmetric, raised, inverted, several;
} met;

typedef struct bench {
    fw_context *context;
    fw_pool pool;
    fw_puzzle *puzzle;
    fw_solver *solver;
    fw_puzzle_guide *guide;
} bench;

static void set_up(bench *self, const fw_puzzle_options *options, const fw_solver_options *goal) {
    self->context = context_with((fw_context_options){.threads = 2, .memory = 1 << 18});
    assert_ok(fw_puzzle_create(self->context, options, &self->puzzle));
    self->context->options.memory = 1 << 28;
    self->pool = fw_pool_make(self->context);
    assert_ok(fw_solver_create(self->context, self->puzzle, goal, &self->solver));
    fw_solver_enter(self->solver, self->context);
    assert_ok(fw_solver_open_guide(self->solver, false));
    self->guide = &self->solver->guide;
}

static void tear_down(bench *self) {
    fw_solver_leave(self->solver);
    fw_solver_free(self->solver);
    fw_puzzle_free(self->puzzle);
    fw_pool_clear(&self->pool);
    fw_context_free(self->context);
}

/* Builds the tables that take about so long, with entries of so many bits. */
static void build_patterns(bench *self, double nanoseconds, unsigned bits) {
    const fw_patterns *patterns = self->guide->self;
    fw_candidates candidates;
    fw_plan plan;
    assert_ok(fw_list_candidates(&self->pool, &patterns->stickers, &candidates));
    assert_ok(fw_plan_tables(self->context, &patterns->stickers, &candidates, nanoseconds, 1 << 24,
                             &plan));
    for (size_t at = 0; at < plan.count; at++) {
        plan.tables[at].bits = bits;
    }
    assert_ok(fw_build_patterns(self->guide, &plan));
}

static void check_bound(bench *self, const uint8_t *given, uint64_t distance) {
    fw_pool work = fw_pool_make(self->context);
    fw_tree tree;
    void *node;
    void *scratch;
    assert_ok(self->guide->ops->plant(self->guide, &work, given, false, &tree));
    assert_ok(fw_allocate(&work, &node, 1, tree.node_size, false));
    assert_ok(fw_allocate(&work, &scratch, 1, tree.scratch_size, false));
    assert_true(tree.root && tree.root(tree.self, distance, node, scratch));
    met.positions++;
    met.exact += distance < 2 || (!tree.root(tree.self, distance - 1, node, scratch) &&
                                  !tree.root(tree.self, distance - 2, node, scratch));
    fw_pool_clear(&work);
}

/* A plain breadth-first search of the simpler puzzle, whose positions are told apart by their keys.
 */
static void check_table(bench *self, const fw_sticker_puzzle *stickers, const fw_lookup *lookup) {
    const fw_pattern_table *table = lookup->table;
    fw_pool work = fw_pool_make(self->context);
    fw_state_set keys = fw_state_set_make(&work, 2 * sizeof(uint64_t));
    fw_state_list queue = {&work, stickers->piece_count * sizeof(fw_point), 0, NULL};
    fw_point where[MOST_SLOTS];
    assert_ok(fw_state_push(&queue, stickers->home));
    uint64_t pair[] = {fw_key_of(lookup->row_key, stickers->home),
                       fw_key_of(lookup->column_keys, stickers->home)};
    assert_ok(fw_state_add(&keys, pair, NULL));
    for (size_t at = 0, end = 1, depth = 0; at < queue.count; at++) {
        depth += at == end;
        end = at == end ? queue.count : end;
        const fw_point *own = fw_state_at(&queue, at);
        uint32_t row =
            table->rows[fw_perfect_slot(&table->row_hash, fw_key_of(lookup->row_key, own))];
        uint64_t place =
            fw_entry_place(table, row,
                           fw_perfect_slot(&table->column_hash,
                                           fw_key_of(&lookup->column_keys[(uint8_t)row], own)));
        size_t exact = FW_MIN(depth, table->depths->deepest);
        assert_in_range(fw_entry_depth(table, place), depth > table->depths->base ? exact : 0,
                        exact);
        for (size_t move = 0; move < stickers->action.move_count; move++) {
            for (size_t piece = 0; piece < stickers->piece_count; piece++) {
                where[piece] = fw_map_of(&stickers->action,
                                         move)[((fw_point *)fw_state_at(&queue, at))[piece]];
            }
            pair[0] = fw_key_of(lookup->row_key, where);
            pair[1] = fw_key_of(lookup->column_keys, where);
            assert_ok(fw_state_add(&keys, pair, NULL));
            assert_ok(keys.list.count > queue.count ? fw_state_push(&queue, where) : FW_OK);
        }
    }
    met.symmetric += table->row_count * table->column_count < queue.count;
    met.raised += table->depths->base > 0;
    fw_pool_clear(&work);
}

static void check_tables(bench *self) {
    const fw_patterns *patterns = self->guide->self;
    const fw_lookup *lookup = patterns->lookups;
    for (size_t at = 0; at < self->guide->table_count;
         lookup += self->guide->figures[at++].lookups) {
        const fw_lookup *last = lookup + self->guide->figures[at].lookups - 1;
        met.inverted += last->inverted;
        check_table(self, &patterns->stickers, last);
    }
    met.several += self->guide->table_count > 1;
}

TEST(pattern_tables_of_random_puzzles_are_exact_and_admissible) {
    static specimen made;
    memset(&met, 0, sizeof met);
    for (size_t round = 0; round < 300;) {
        bench self;
        if (!make_specimen(&made, round % 4 > 0)) {
            continue;
        }
        set_up(&self, &made.options, NULL);
        search_plainly(&made, &self.pool);
        if (self.guide->ops == &fw_pattern_guide && made.seen.list.count > 50) {
            build_patterns(&self, 1e4 * (1 << random_below(6)), round % 3 ? 4 : 2);
            check_tables(&self);
            for (size_t at = 0; at < made.seen.list.count; at++) {
                check_bound(&self, fw_state_at(&made.seen.list, at), made.depths[at]);
            }
            round++;
        }
        tear_down(&self);
    }
    assert_true(met.symmetric > 0 && met.raised > 10 && met.inverted > 10 && met.several > 10);
    assert_true(met.exact > met.positions / 10);
}

TEST(the_cubes_tables_use_its_48_symmetries_and_are_exact) {
    fw_puzzle_options options = {.struct_size = sizeof options, .builtin = "cube3"};
    bench self;
    memset(&met, 0, sizeof met);
    set_up(&self, &options, NULL);
    assert_int_equal(((const fw_patterns *)self.guide->self)->stickers.symmetry_count, 48);
    for (unsigned bits = 2; bits <= 4; bits += 2) {
        build_patterns(&self, 8e5 / bits, bits);
        check_tables(&self);
    }
    assert_true(met.symmetric > 0 && met.raised > 0);
    tear_down(&self);
}

static fw_status check_states(void *user, const void *states, size_t count) {
    bench *self = ((void **)user)[0];
    const fw_layer *layer = ((void **)user)[1];
    const fw_puzzle *puzzle = self->guide->puzzle;
    for (size_t at = 0; at < count; at++) {
        position given;
        fw_puzzle_unpack(puzzle, (const char *)states + at * puzzle->space.state_size, given.bytes);
        check_bound(self, given.bytes, layer->depth);
    }
    return FW_OK;
}

static fw_status check_layer(void *user, fw_exploration *exploration, const fw_layer *layer) {
    return fw_exploration_states(((bench *)user)->context, exploration, check_states,
                                 (const void *[]){user, layer});
}

static void check_every_position(bench *self) {
    fw_explore_options options = {
        .struct_size = sizeof options, .visit = check_layer, .user = self};
    fw_exploration *exploration;
    assert_ok(fw_puzzle_explore(self->context, self->guide->puzzle, &options, &exploration));
    fw_exploration_free(exploration);
}

static position shuffled(size_t count) {
    position made = {{0}};
    for (size_t at = 0; at < count; at++) {
        size_t other = random_below(at + 1);
        made.bytes[at] = made.bytes[other];
        made.bytes[other] = at;
    }
    return made;
}

TEST(additive_tables_are_admissible_for_any_goal) {
    const struct {
        const char *name;
        size_t cells;
        const char *ignore;
        double nodes;
        size_t group;
    } cases[] = {{"tiles:2x3", 6, NULL, 0, 0},    {"tiles:3x2", 6, NULL, 300, 3},
                 {"tiles:2x2", 4, NULL, 1e3, 3},  {"tiles:2x4", 8, NULL, 4e3, 4},
                 {"tiles:3x3", 9, "5-8", 1e9, 4}, {"tiles:1x5", 5, NULL, 1e9, 4},
                 {"tiles:3x3", 9, NULL, 4e4, 5}};
    memset(&met, 0, sizeof met);
    for (size_t at = 0; at < FW_COUNT_OF(cases); at++) {
        position goal = shuffled(cases[at].cells);
        while (cases[at].cells == 9 && goal.bytes[2] != 0) { /* on a diagonal, for the mirror */
            goal = shuffled(9);
        }
        bench self;
        set_up(&self, &(fw_puzzle_options){sizeof(fw_puzzle_options), .builtin = cases[at].name},
               &(fw_solver_options){sizeof(fw_solver_options), goal.bytes, &cases[at].ignore,
                                    .ignore_count = cases[at].ignore != NULL});
        assert_ok(self.guide->ops->grow(self.guide, cases[at].nodes));
        const fw_additive *additive = self.guide->self;
        assert_int_equal(self.guide->table_count ? additive->groups->size : 0, cases[at].group);
        check_every_position(&self);
        tear_down(&self);
    }
    assert_true(met.exact > met.positions / 10);
}

TEST(gaps_are_admissible_for_any_goal) {
    position goal = shuffled(7);
    bench self;
    memset(&met, 0, sizeof met);
    set_up(&self, &(fw_puzzle_options){sizeof(fw_puzzle_options), .builtin = "pancake:7"},
           &(fw_solver_options){sizeof(fw_solver_options), .goal = goal.bytes});
    assert_ptr_equal(self.guide->ops, &fw_gap_guide);
    check_every_position(&self);
    assert_int_equal(met.positions, 5040);
    assert_true(met.exact > met.positions / 10);
    tear_down(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pattern_tables_of_random_puzzles_are_exact_and_admissible),
        cmocka_unit_test(the_cubes_tables_use_its_48_symmetries_and_are_exact),
        cmocka_unit_test(additive_tables_are_admissible_for_any_goal),
        cmocka_unit_test(gaps_are_admissible_for_any_goal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
