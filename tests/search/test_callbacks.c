/* Spaces given by arithmetic: vast ones, deep ones, and ones that fail or lie. */
#include "fewest/space.h"
#include "search/space/model.h"
#include "unit.h"

/* The numbers below `size`, where a move adds or subtracts `step`. A state is its own rank. */
typedef struct ring {
    uint64_t size;
    uint64_t step;
    const char *failing; /* the callback that reports a failure */
} ring;

static fw_status answer(const ring *self, const char *name) {
    return self->failing && strcmp(self->failing, name) == 0 ? FW_ERROR_LIMIT : FW_OK;
}

static uint64_t moved(const ring *self, uint64_t number, size_t move) {
    return (number + (move ? self->size - self->step : self->step)) % self->size;
}

static fw_status expand(void *user, size_t worker, const void *states, size_t count,
                        fw_sink *sink) {
    (void)worker;
    for (size_t at = 0; at < 2 * count; at++) {
        fw_sink_put(sink, &(uint64_t){moved(user, ((const uint64_t *)states)[at / 2], at % 2)}, 1);
    }
    return answer(user, "expand");
}

/* Claims, falsely, that 1 precedes every number. */
static fw_status leap(void *user, size_t worker, const void *states, size_t count, fw_sink *sink) {
    (void)worker;
    for (size_t at = 0; at < count; at++) {
        fw_sink_put(sink, &(uint64_t){1}, 1);
        fw_sink_put(sink, (const uint64_t *)states + at, 1);
    }
    return answer(user, "expand_back");
}

static fw_status never(void *user, size_t worker, const void *states, size_t count, bool *answers) {
    (void)worker, (void)states;
    memset(answers, 0, count * sizeof *answers);
    return answer(user, "forbidden") | answer(user, "is_goal");
}

static fw_status rank(void *user, size_t worker, const void *states, size_t count,
                      uint64_t *ranks) {
    (void)worker;
    memcpy(ranks, states, count * sizeof *ranks);
    return answer(user, "rank");
}

static fw_status unrank(void *user, size_t worker, const uint64_t *ranks, size_t count,
                        void *states) {
    (void)worker;
    memcpy(states, ranks, count * sizeof *ranks);
    return answer(user, "unrank");
}

static fw_status move_ranks(void *user, size_t worker, const uint64_t *ranks, size_t count,
                            size_t first, size_t moves, uint64_t *next) {
    (void)worker;
    for (size_t at = 0; at < count * moves; at++) {
        next[at] = moved(user, ranks[at % count], first + at / count);
    }
    return answer(user, "move_ranks");
}

/* Claims that every number is one move from a goal, even a goal. */
static fw_status one_move(void *user, size_t worker, const void *states, size_t count,
                          uint64_t *bounds) {
    (void)worker, (void)states;
    for (size_t at = 0; at < count; at++) {
        bounds[at] = 1;
    }
    return answer(user, "heuristic");
}

static fw_space space_of(ring *self) {
    return (fw_space){.struct_size = sizeof(fw_space),
                      .state_size = sizeof(uint64_t),
                      .user = self,
                      .expand = expand,
                      .reversible = true,
                      .rank_count = self->size,
                      .rank = rank,
                      .unrank = unrank,
                      .move_count = 2,
                      .move_ranks = move_ranks};
}

static const uint64_t ZERO = 0;
static const uint64_t FIVE = 5;
static const fw_space_query ZERO_TO_FIVE = {sizeof(fw_space_query), &ZERO, 1, &FIVE,
                                            .goal_count = 1};

static fw_status keep_last(void *last, const void *states, size_t count) {
    *(uint64_t *)last = ((const uint64_t *)states)[count - 1];
    return FW_OK;
}

/* Explores from 0, and gives the last of the deepest states. */
static uint64_t deepest(ring self, size_t memory, fw_explore_options options, uint64_t depth,
                        const char *method) {
    fw_context *context = context_with((fw_context_options){.memory = memory});
    fw_space space = space_of(&self);
    fw_exploration *exploration;
    uint64_t last;
    options.struct_size = sizeof options;
    assert_ok(fw_explore(context, &space, &ZERO, 1, &options, &exploration));
    const fw_result *result = fw_exploration_result(exploration);
    assert_int_equal(fw_result_outcome(result), FW_FOUND);
    assert_int_equal(fw_result_at_least(result), depth);
    assert_non_null(strstr(fw_result_method(result), method));
    assert_ok(fw_exploration_states(context, exploration, keep_last, &last));
    fw_exploration_free(exploration);
    fw_context_free(context);
    return last;
}

/* Cut to 32 bits, two of these five ranks would be one. Only the pages that they touch take memory.
 */
TEST(ranks_may_pass_32_bits) {
    ring vast = {.size = UINT64_C(5) << 30, .step = 1 << 30};
    assert_int_equal(deepest(vast, (size_t)3 * (vast.size / 8),
                             (fw_explore_options){.store = FW_STORE_RANKED}, 2, "2 bits"),
                     UINT64_C(3) << 30);
}

/* A pass over the table for each layer would move 8 terabytes. */
TEST(thin_layers_cost_no_pass_over_the_table) {
    ring deep = {.size = 1 << 29, .step = 1 << 12};
    assert_int_equal(
        deepest(deep, 0, (fw_explore_options){.store = FW_STORE_RANKED}, 1 << 16, "2 bits"),
        1 << 28);
}

TEST(the_store_is_chosen_by_memory_and_depth_and_says_why) {
    ring wide = {.size = 1 << 30, .step = 1 << 20};
    fw_explore_options near = {.bounded = true, .max_depth = 3};
    deepest(wide, 1 << 20, (fw_explore_options){0}, 512, "would not fit");
    deepest(wide, 0, near, 3, "few states lie within");
    deepest(wide, 0, (fw_explore_options){.store = FW_STORE_HASHED}, 512, "hash set, as asked");
}

/* Two moves might reach every rank within 40 steps, but on a ring they do not. */
TEST(a_trial_spares_a_table_that_would_stay_nearly_empty) {
    ring sparse = {.size = 1 << 25, .step = 1 << 15};
    ring dense = {.size = 1 << 25, .step = 1 << 9};
    fw_explore_options near = {.bounded = true, .max_depth = 40};
    deepest(sparse, 0, (fw_explore_options){0}, 512, "a trial reached few");
    deepest(dense, 0, near, 40, "a trial reached few");
    deepest(dense, 0, (fw_explore_options){0}, 1 << 15, "2 bits");
}

/* The record of the layers takes most of this budget; all the states would need 2 MB more. */
TEST(old_layers_are_dropped_when_moves_are_reversible) {
    deepest((ring){.size = 140000, .step = 1}, 5000000,
            (fw_explore_options){.store = FW_STORE_HASHED}, 70000, "hash set");
}

static fw_status branch(void *yielded, size_t worker, const void *states, size_t count,
                        fw_sink *sink) {
    (void)worker;
    uint64_t *next = fw_sink_extend(sink, 8 * count);
    for (size_t at = 0; next && at < 8 * count; at++) {
        next[at] = ((const uint64_t *)states)[at / 8] * 8 + at % 8 + 1;
    }
    __atomic_fetch_add((uint64_t *)yielded, 8 * count, __ATOMIC_RELAXED);
    return FW_OK;
}

/* No state of an endless tree comes twice, so those yielded are those stored, but for one round. */
TEST(hash_sets_fill_most_of_the_budget_and_stop_alike_on_any_threads) {
    const size_t memory = 48 << 20;
    uint64_t yielded[2] = {0};
    for (size_t run = 0; run < 2; run++) {
        fw_context *context =
            context_with((fw_context_options){.memory = memory, .threads = 1 + 2 * run});
        fw_space tree = {sizeof tree, sizeof(uint64_t), &yielded[run], .expand = branch};
        fw_exploration *exploration;
        assert_ok(fw_explore(context, &tree, &ZERO, 1, NULL, &exploration));
        assert_int_equal(fw_result_outcome(fw_exploration_result(exploration)), FW_LIMIT);
        assert_int_equal(fw_result_at_least(fw_exploration_result(exploration)), 7);
        fw_exploration_free(exploration);
        fw_context_free(context);
    }
    assert_int_equal(yielded[0], yielded[1]);
    assert_in_range(yielded[0] * (8 + 7), memory / 4 * 3, memory);
}

static fw_status path_once(fw_context *context, const fw_space *space, fw_space_query query,
                           fw_method method) {
    fw_result *result;
    fw_search_options options = {.struct_size = sizeof options, .method = method};
    fw_status status = fw_space_search(context, space, &query, &options, &result);
    assert_true((status == FW_OK) == (result != NULL));
    fw_result_free(result);
    return status;
}

static fw_status explore_once(fw_context *context, const fw_space *space) {
    fw_exploration *exploration;
    fw_status status = fw_explore(context, space, &ZERO, 1, NULL, &exploration);
    assert_true((status == FW_OK) == (exploration != NULL));
    fw_exploration_free(exploration);
    return status;
}

TEST(a_failing_callback_is_named_whatever_it_returns) {
    fw_context *context = context_with((fw_context_options){0});
    ring self = {.size = 100, .step = 1};
    fw_space space = space_of(&self);
    space.forbidden = never;
    static const char *const names[] = {"forbidden", "rank", "unrank", "move_ranks"};
    for (size_t at = 0; at < 4; at++) {
        self.failing = names[at];
        assert_fails(context, explore_once(context, &space), FW_ERROR_CALLBACK, names[at]);
    }
    space.forbidden = NULL;
    self.failing = "expand";
    assert_fails(context, path_once(context, &space, ZERO_TO_FIVE, 0), FW_ERROR_CALLBACK, "expand");
    space.expand_back = leap;
    self.failing = "expand_back";
    assert_fails(context, path_once(context, &space, ZERO_TO_FIVE, 0), FW_ERROR_CALLBACK, "_back");
    self.failing = "is_goal";
    fw_space_query tested = {sizeof tested, &ZERO, 1, .is_goal = never};
    assert_fails(context, path_once(context, &space, tested, 0), FW_ERROR_CALLBACK, "is_goal");
    space.heuristic = one_move;
    assert_fails(context, path_once(context, &space, tested, 0), FW_ERROR_CALLBACK, "is_goal");
    self.failing = "heuristic";
    assert_fails(context, path_once(context, &space, tested, 0), FW_ERROR_CALLBACK, "heuristic");
    fw_context_free(context);
}

TEST(a_space_that_contradicts_itself_is_an_error) {
    fw_context *context = context_with((fw_context_options){0});
    ring self = {.size = 100, .step = 1};
    fw_space space = space_of(&self);
    space.rank_count = 99;
    assert_fails(context, explore_once(context, &space), FW_ERROR_ARGUMENT,
                 "move_ranks callback gave");
    space.move_ranks = NULL;
    assert_fails(context, explore_once(context, &space), FW_ERROR_ARGUMENT, "rank callback gave");
    space.expand_back = leap;
    assert_fails(context, path_once(context, &space, ZERO_TO_FIVE, 0), FW_ERROR_ARGUMENT,
                 "disagree");
    space.heuristic = one_move;
    assert_fails(context, path_once(context, &space, ZERO_TO_FIVE, 0), FW_ERROR_ARGUMENT,
                 "heuristic callback gave more");
    fw_context_free(context);
}

TEST(a_rank_out_of_range_is_caught_wherever_it_stands_in_a_batch) {
    fw_context *context = context_with((fw_context_options){0});
    fw_pool pool = fw_pool_make(context);
    fw_space space = space_of(&(ring){.size = 100, .step = 1});
    fw_model model;
    space.rank_count = 99;
    assert_ok(fw_model_open(&model, &pool, &space));
    for (size_t count = 1; count <= 20; count++) {
        for (size_t at = 0; at < count; at++) {
            uint64_t ranks[20] = {0};
            ranks[at] = 97;
            assert_ok(fw_model_move(&model, 0, ranks, count, 0, 1));
            ranks[at] = 98;
            assert_int_equal(fw_model_move(&model, 0, ranks, count, 0, 1), FW_ERROR_ARGUMENT);
        }
    }
    fw_pool_clear(&pool);
    fw_context_free(context);
}

TEST(bad_arguments_are_explained) {
    fw_context *context = context_with((fw_context_options){0});
    ring self = {.size = 100, .step = 1};
    fw_space space = space_of(&self);
    fw_space_query query = ZERO_TO_FIVE;
#define REFUSED(method, text) \
    assert_fails(context, path_once(context, &space, query, method), FW_ERROR_ARGUMENT, text)
    REFUSED(FW_METHOD_GUIDED, "needs a heuristic");
    space.reversible = false;
    REFUSED(FW_METHOD_TWO_SIDED, "expand_back or reversible");
    query.store = FW_STORE_RANKED;
    REFUSED(0, "needs reversible moves");
    query.is_goal = never;
    REFUSED(0, "not both");
    query.store = (fw_store)7;
    REFUSED(0, "no store 7");
    query.starts = NULL;
    REFUSED(0, "starts is NULL");
    space.unrank = NULL;
    REFUSED(0, "or none");
    space.state_size = 0;
    REFUSED(0, "needs state_size");
    assert_fails(context, explore_once(context, NULL), FW_ERROR_ARGUMENT, "the space is NULL");
    fw_context_free(context);
}

TEST(the_one_call_form_finds_a_path) {
    fw_space space = space_of(&(ring){.size = 7, .step = 1});
    fw_result *result;
    assert_ok(fw_space_path(NULL, &space, &ZERO, &FIVE, &result));
    assert_int_equal(fw_result_moves(result), 2);
    assert_int_equal(*(const uint64_t *)fw_result_state(result, 1), 6);
    fw_result_free(result);
}

enum {
    AXES = 300 /* more successors than a batch holds */
};

/* A state is a corner of a cube of AXES dimensions, and a move sets one of its bytes to 1. */
static fw_status set_one(void *user, size_t worker, const void *states, size_t count,
                         fw_sink *sink) {
    (void)user, (void)worker;
    char *next = fw_sink_extend(sink, count * AXES);
    for (size_t at = 0; next && at < count * AXES; at++, next += AXES) {
        memcpy(next, (const char *)states + at / AXES * AXES, AXES);
        next[at % AXES] = 1;
    }
    return FW_OK;
}

static fw_status count_zeros(void *user, size_t worker, const void *states, size_t count,
                             uint64_t *bounds) {
    (void)user, (void)worker;
    assert_in_range(count, 1, FW_MAX_BATCH);
    memset(bounds, 0, count * sizeof *bounds);
    for (size_t at = 0; at < count * AXES; at++) {
        bounds[at / AXES] += ((const char *)states)[at] == 0;
    }
    return FW_OK;
}

/* Each of the 2^300 states lies on a shortest path. */
TEST(an_exact_heuristic_finds_the_first_path_without_visiting_the_others) {
    fw_space cube = {sizeof cube, AXES, .expand = set_one, .heuristic = count_zeros};
    char start[AXES] = {0};
    char goal[AXES];
    memset(goal, 1, AXES);
    fw_result *result;
    assert_ok(fw_space_path(NULL, &cube, start, goal, &result));
    assert_int_equal(fw_result_moves(result), AXES);
    assert_true(fw_result_visited(result) < (uint64_t)2 * AXES * AXES);
    for (size_t step = 0; step < AXES; start[step++] = 1) {
        assert_memory_equal(fw_result_state(result, step), start, AXES);
    }
    fw_result_free(result);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranks_may_pass_32_bits),
        cmocka_unit_test(thin_layers_cost_no_pass_over_the_table),
        cmocka_unit_test(the_store_is_chosen_by_memory_and_depth_and_says_why),
        cmocka_unit_test(a_trial_spares_a_table_that_would_stay_nearly_empty),
        cmocka_unit_test(old_layers_are_dropped_when_moves_are_reversible),
        cmocka_unit_test(hash_sets_fill_most_of_the_budget_and_stop_alike_on_any_threads),
        cmocka_unit_test(a_failing_callback_is_named_whatever_it_returns),
        cmocka_unit_test(a_space_that_contradicts_itself_is_an_error),
        cmocka_unit_test(a_rank_out_of_range_is_caught_wherever_it_stands_in_a_batch),
        cmocka_unit_test(bad_arguments_are_explained),
        cmocka_unit_test(the_one_call_form_finds_a_path),
        cmocka_unit_test(an_exact_heuristic_finds_the_first_path_without_visiting_the_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
