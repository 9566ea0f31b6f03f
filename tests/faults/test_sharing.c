/* One handle, queried from several threads at once. Each must get the answer of one alone. */
#include "base/context.h"
#include "scripts.h"
#include "unit.h"

enum {
    THREADS = 4
};

typedef struct reader {
    script *run;
    const void *handle;
    bool own_context;
    uint64_t answer;
} reader;

static void *read_handle(void *user) {
    reader *self = user;
    fw_context *context = self->own_context ? context_with((fw_context_options){0}) : NULL;
    self->answer = answer_of(self->run, context, self->handle);
    fw_context_free(context);
    return NULL;
}

/* The threads come first, so that anything that a handle made on first use would be raced for. */
static void share(script *run, const void *handle) {
    pthread_t threads[THREADS];
    reader readers[THREADS];
    for (size_t at = 0; at < THREADS; at++) {
        readers[at] = (reader){run, handle, .own_context = at % 2};
        assert_int_equal(pthread_create(&threads[at], NULL, read_handle, &readers[at]), 0);
    }
    for (size_t at = 0; at < THREADS; at++) {
        assert_int_equal(pthread_join(threads[at], NULL), 0);
    }
    for (size_t at = 0; at < THREADS; at++) {
        assert_int_equal(readers[at].answer, answer_of(run, NULL, handle));
    }
}

typedef fw_status query(fw_context *context, const void *handle, const fw_search_options *options,
                        fw_result **result);

typedef struct subject {
    query *ask;
    const void *handle;
    fw_method last_method;
} subject;

static void ask_every_way(fw_context *context, const void *user) {
    const subject *asked = user;
    for (unsigned way = 0; way < 2 * (asked->last_method + 1); way++) {
        fw_search_options options = {.method = way / 2, .count = true, .all = way % 2};
        fw_result *result;
        MAKE(result, asked->ask(context, asked->handle, SIZED(options), &result));
        REQUIRE(fw_result_moves(result) > 1);
        finish_result(context, result, options.all);
    }
}

/* Shares the handle, and then a result of each method. */
static void share_searches(subject asked) {
    share(ask_every_way, &asked);
    for (fw_method method = FW_METHOD_AUTO; method <= asked.last_method; method++) {
        fw_search_options options = {.method = method, .all = true};
        fw_result *result;
        assert_ok(asked.ask(NULL, asked.handle, SIZED(options), &result));
        share(list_paths, result);
        fw_result_free(result);
    }
}

static fw_status climb(fw_context *context, const void *words, const fw_search_options *options,
                       fw_result **result) {
    fw_ladder_options rules = {.avoid = (const char *[]){"bot"}, .avoid_count = 1};
    return fw_words_ladder(context, words, "hit", "bag", SIZED(rules), options, result);
}

TEST(a_word_list) {
    fw_words *words =
        make_words(NULL, &(ladder_case){.edits = FW_SUBSTITUTE | FW_ANAGRAM, .frequencies = true});
    share_searches((subject){climb, words, FW_METHOD_TWO_SIDED});
    share(survey_script, words);
    fw_words_free(words);
}

static fw_status open_lock(fw_context *context, const void *lock, const fw_search_options *options,
                           fw_result **result) {
    const char *target = fw_lock_check(context, lock, "0012") == FW_OK ? "0012" : "0000000012";
    return fw_lock_search(context, lock, NULL, target, options, result);
}

TEST(a_lock_of_bitsets_and_one_of_hash_sets) {
    const char *dead[] = {"0001", "0000000001"};
    for (size_t at = 0; at < FW_COUNT_OF(dead); at++) {
        fw_lock_options options = {.wheels = strlen(dead[at]), .dead = &dead[at], .dead_count = 1};
        fw_lock *lock;
        assert_ok(fw_lock_create(NULL, SIZED(options), &lock));
        share_searches((subject){open_lock, lock, FW_METHOD_GUIDED});
        fw_lock_free(lock);
    }
}

static fw_status route(fw_context *context, const void *map, const fw_search_options *options,
                       fw_result **result) {
    const size_t ends[] = {0, 0, 14, 18};
    double length;
    SURVIVE(fw_map_lengths(context, map, ends, 1, &length));
    note(&length, sizeof length);
    return fw_map_route(context, map, ends, ends + 2, options, result);
}

TEST(a_map_of_walls_and_one_of_heights) {
    fw_array grid = make_grid((size_t[3]){20, 20});
    for (int minimax = 0; minimax < 2; minimax++) {
        fw_map_options options = {.metric = FW_OCTILE, .minimax = minimax, .walls = NINES};
        fw_map *map;
        assert_ok(fw_map_create(NULL, &grid, SIZED(options), &map));
        share_searches((subject){route, map, FW_METHOD_AUTO});
        fw_map_free(map);
    }
    free(grid.data);
}

typedef struct scrambled {
    fw_puzzle *puzzle;
    const char *moves;
} scrambled;

static fw_status solve(fw_context *context, const void *user, const fw_search_options *options,
                       fw_result **result) {
    const scrambled *given = user;
    fw_explore_options near = {.bounded = true, .max_depth = 2, .store = FW_STORE_RANKED};
    fw_exploration *exploration;
    uint8_t position[32];
    MAKE(exploration, fw_puzzle_explore(context, given->puzzle, SIZED(near), &exploration));
    note_result(fw_exploration_result(exploration));
    fw_exploration_free(exploration);
    memcpy(position, fw_puzzle_start(given->puzzle), 2 * fw_puzzle_slots(given->puzzle));
    SURVIVE(fw_puzzle_apply(context, given->puzzle, given->moves, position));
    return fw_puzzle_solve(context, given->puzzle, position, options, result);
}

TEST(a_puzzle_of_each_kind) {
    const char *cases[][2] = {{"cube2", "R U F'"}, {"tiles:2x3", "U L D"}, {"hanoi:3:3", ""}};
    for (size_t at = 0; at < FW_COUNT_OF(cases); at++) {
        fw_puzzle_options options = {.builtin = cases[at][0]};
        scrambled given = {.moves = cases[at][1]};
        assert_ok(fw_puzzle_create(NULL, SIZED(options), &given.puzzle));
        share_searches((subject){solve, &given, FW_METHOD_AUTO});
        fw_puzzle_free(given.puzzle);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_word_list),
        cmocka_unit_test(a_lock_of_bitsets_and_one_of_hash_sets),
        cmocka_unit_test(a_map_of_walls_and_one_of_heights),
        cmocka_unit_test(a_puzzle_of_each_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
