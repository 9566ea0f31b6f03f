/* Shortest paths in random graphs, against plain breadth-first search. */
#include "fewest/paths.h"
#include "maze.h"
#include "unit.h"

enum {
    MOST_LISTED = 200
};

typedef struct puzzle {
    maze graph; /* first, so that the goal test finds the puzzle from the space's `user` */
    maze *owner;
    node_list starts;
    node_list goals;
    uint32_t *left; /* moves to the nearest goal */
    uint32_t moves;
    fw_space space;
    fw_space_query query;
    fw_search_options options;
} puzzle;

static puzzle *puzzle_make(maze_shape shape) {
    puzzle *self = calloc(1, sizeof *self);
    assert_non_null(self);
    self->owner = maze_make(shape);
    self->graph = *self->owner;
    self->starts = random_nodes(&self->graph, 1 + random_below(MOST_ENDS));
    self->goals = random_nodes(&self->graph, 1 + random_below(MOST_ENDS));
    self->left = plain_depths(&self->graph, &self->goals, true);
    draw_bounds(&self->graph, self->left);
    self->moves = NOWHERE;
    for (size_t at = 0; at < self->starts.count; at++) {
        uint32_t left = self->left[self->starts.nodes[at]];
        self->moves = left < self->moves ? left : self->moves;
    }
    return self;
}

static void puzzle_free(puzzle *self) {
    maze_free(self->owner);
    free(self->left);
    free(self);
}

static puzzle *puzzle_of_at_least(size_t nodes, bool undirected, uint32_t moves) {
    for (;;) {
        maze_shape shape = random_shape(nodes);
        shape.undirected = undirected;
        shape.degree = 5;
        shape.span = nodes;
        puzzle *self = puzzle_make(shape);
        if (self->moves != NOWHERE && self->moves >= moves) {
            return self;
        }
        puzzle_free(self);
    }
}

static fw_status is_goal(void *user, size_t worker, const void *states, size_t count,
                         bool *answers) {
    (void)worker;
    const puzzle *self = user;
    for (size_t at = 0; at < count; at++) {
        answers[at] = self->left[node_of(&self->graph, states, at)] == 0;
    }
    return FW_OK;
}

typedef struct way {
    unsigned with;
    fw_store store;
    fw_method method;
    bool tested;
} way;

static const way WAYS[] = {
    {.with = 0},
    {.with = 0, .tested = true},
    {.with = WITH_HEURISTIC},
    {.with = WITH_HEURISTIC | WITH_BACK, .method = FW_METHOD_GUIDED, .tested = true},
    {.with = WITH_BACK},
    {.with = WITH_BACK, .tested = true},
    {.with = WITH_BACK, .method = FW_METHOD_ONE_SIDED},
    {.with = WITH_BACK | WITH_RANKS, .method = FW_METHOD_TWO_SIDED},
    {.with = WITH_BACK | WITH_RANKS, .store = FW_STORE_RANKED},
    {.with = WITH_BACK | WITH_MOVES, .store = FW_STORE_RANKED},
    {.with = WITH_BACK | WITH_MOVES, .store = FW_STORE_RANKED, .tested = true},
};

static size_t ways_for(const puzzle *self) {
    return self->graph.shape.undirected ? sizeof WAYS / sizeof *WAYS : 8;
}

static void ask(puzzle *self, way how) {
    self->space = maze_space(&self->graph, how.with);
    self->query = (fw_space_query){.struct_size = sizeof self->query,
                                   .starts = self->starts.states,
                                   .start_count = self->starts.count,
                                   .goals = self->goals.states,
                                   .goal_count = how.tested ? 0 : self->goals.count,
                                   .is_goal = how.tested ? is_goal : NULL,
                                   .store = how.store};
    self->options = (fw_search_options){.struct_size = sizeof self->options, .method = how.method};
}

static fw_result *search(const puzzle *self, fw_context_options settings) {
    fw_context *context = context_with(settings);
    fw_result *result;
    assert_ok(fw_space_search(context, &self->space, &self->query, &self->options, &result));
    fw_context_free(context);
    return result;
}

/* Whether choice `at` is `left` moves from a goal, and is not a repeat. */
static bool leads_on(const puzzle *self, const uint32_t *choices, size_t at, uint32_t left) {
    for (size_t before = 0; before < at; before++) {
        if (choices[before] == choices[at]) {
            return false;
        }
    }
    return choices[at] != NOWHERE && self->left[choices[at]] == left;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static double plain_count(const puzzle *self, const uint32_t *choices, size_t count, uint32_t left,
                          double *known) {
    size_t degree = self->graph.shape.degree;
    double total = 0;
    for (size_t at = 0; at < count; at++) {
        uint32_t node = choices[at];
        if (leads_on(self, choices, at, left)) {
            if (known[node] == 0) {
                known[node] = left == 0 ? 1
                                        : plain_count(self, self->graph.next + node * degree,
                                                      degree, left - 1, known);
            }
            total += known[node];
        }
    }
    return total;
}

typedef struct listing {
    const puzzle *puzzle;
    const fw_result *result;
    fw_paths *paths; /* or NULL, to check the result's own path alone */
    uint32_t *path;
    size_t listed;
} listing;

static void compare_path(listing *list) {
    bool more = true;
    assert_ok(list->paths ? fw_paths_next(NULL, list->paths, &more) : FW_OK);
    assert_true(more);
    for (uint32_t step = 0; step <= list->puzzle->moves; step++) {
        const maze *graph = &list->puzzle->graph;
        if (list->paths) {
            assert_int_equal(node_of(graph, fw_paths_state(list->paths, step), 0),
                             list->path[step]);
        }
        if (list->listed == 0) {
            assert_int_equal(node_of(graph, fw_result_state(list->result, step), 0),
                             list->path[step]);
        }
    }
    list->listed += list->paths ? 1 : MOST_LISTED;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void plain_list(listing *list, const uint32_t *choices, size_t count, uint32_t step) {
    const puzzle *self = list->puzzle;
    size_t degree = self->graph.shape.degree;
    for (size_t at = 0; at < count && list->listed < MOST_LISTED; at++) {
        if (leads_on(self, choices, at, self->moves - step)) {
            list->path[step] = choices[at];
            if (step == self->moves) {
                compare_path(list);
            } else {
                plain_list(list, self->graph.next + choices[at] * degree, degree, step + 1);
            }
        }
    }
}

static void check_paths(const puzzle *self, const fw_result *result) {
    listing list = {self, result, .path = calloc((size_t)self->moves + 1, sizeof(uint32_t))};
    assert_ok(self->options.all ? fw_paths_create(NULL, result, &list.paths) : FW_OK);
    plain_list(&list, self->starts.nodes, self->starts.count, 0);
    if (list.listed < MOST_LISTED) {
        bool more;
        assert_ok(fw_paths_next(NULL, list.paths, &more));
        assert_false(more);
    }
    fw_paths_free(list.paths);
    free(list.path);
}

static void check(const puzzle *self, fw_result *result) {
    bool found = self->moves != NOWHERE;
    assert_int_equal(fw_result_outcome(result), found ? FW_FOUND : FW_NONE);
    assert_int_equal(fw_result_moves(result), found ? (int64_t)self->moves : -1);
    if (found) {
        check_paths(self, result);
    }
    if (self->options.count) {
        double *known = calloc(self->graph.shape.nodes, sizeof *known);
        double count =
            found ? plain_count(self, self->starts.nodes, self->starts.count, self->moves, known)
                  : 0;
        double given = strtod(fw_result_count(result), NULL);
        assert_true(given >= count * (1 - 1e-12) && given <= count * (1 + 1e-12));
        free(known);
    }
    fw_result_free(result);
}

TEST(every_way_gives_the_plain_paths_in_order_and_their_count) {
    for (int round = 0; round < 300; round++) {
        puzzle *self = puzzle_make(random_shape(1 + random_below(round % 20 ? 300 : 20000)));
        for (size_t at = 0; at < ways_for(self); at++) {
            ask(self, WAYS[at]);
            check(self, search(self, (fw_context_options){0}));
            self->options.count = self->options.all = true;
            check(self, search(self, (fw_context_options){0}));
        }
        puzzle_free(self);
    }
}

TEST(large_searches_agree_on_any_threads) {
    for (size_t round = 0; round < 2; round++) {
        puzzle *self = puzzle_of_at_least(140000, round, round ? 11 : 8);
        for (size_t at = 0; at < ways_for(self); at++) {
            ask(self, WAYS[at]);
            self->options.count = self->options.all = true;
            check(self, search(self, (fw_context_options){.threads = 1}));
            check(self, search(self, (fw_context_options){.threads = 3}));
        }
        puzzle_free(self);
    }
}

/* Whether the search was stopped, with a true bound; otherwise its answer must be right. */
static bool stopped(const puzzle *self, fw_result *result, fw_outcome outcome) {
    if (fw_result_outcome(result) != outcome) {
        check(self, result);
        return false;
    }
    assert_true(fw_result_at_least(result) <= self->moves);
    assert_null(fw_result_state(result, 0));
    assert_null(fw_result_count(result));
    fw_result_free(result);
    return true;
}

TEST(a_stopped_search_gives_a_true_lower_bound) {
    puzzle *self = puzzle_of_at_least(3000, true, 6);
    for (size_t at = 0; at < ways_for(self); at++) {
        ask(self, WAYS[at]);
        self->options.count = true;
        fw_context_options tight = {.memory = 1000};
        while (stopped(self, search(self, tight), FW_LIMIT)) {
            tight.memory += tight.memory / 8;
        }
        assert_true(tight.memory > 1000);
        long polls = 0;
        long limit = 0;
        fw_context_options impatient = {.cancel = cancel_later, .user = &polls};
        while (stopped(self, search(self, impatient), FW_CANCELLED)) {
            polls = ++limit;
        }
        assert_true(limit >= self->moves);
        self->options.max_moves = self->moves - 1;
        fw_result *result = search(self, (fw_context_options){0});
        assert_int_equal(fw_result_at_least(result), self->moves);
        assert_true(stopped(self, result, FW_LIMIT));
        self->options.max_moves = self->moves;
        check(self, search(self, (fw_context_options){0}));
    }
    puzzle_free(self);
}

TEST(a_ranking_takes_over_when_hash_sets_outgrow_the_budget) {
    puzzle *self = puzzle_of_at_least(100000, true, 11);
    ask(self, (way){.with = WITH_BACK | WITH_MOVES, .tested = true});
    fw_context_options tight = {.memory = 200000, .threads = 1};
    fw_result *result = search(self, tight);
    assert_non_null(strstr(fw_result_method(result), "since hash sets grew too large"));
    check(self, result);
    /* It does so too when the hash sets give out in the last layer that max_moves allows. */
    for (self->options.max_moves = 1; self->options.max_moves < self->moves;
         self->options.max_moves++) {
        result = search(self, tight);
        assert_int_equal(fw_result_at_least(result), self->options.max_moves + 1);
        assert_true(stopped(self, result, FW_LIMIT));
    }
    puzzle_free(self);
}

static void expect_method(const puzzle *self, fw_context_options settings, const char *words) {
    fw_result *result = search(self, settings);
    assert_non_null(strstr(fw_result_method(result), words));
    check(self, result);
}

TEST(a_heuristic_is_used_unless_it_cannot_give_what_is_asked) {
    const fw_context_options plain = {0};
    puzzle *self = puzzle_of_at_least(300, true, 3);
    ask(self, (way){.with = WITH_HEURISTIC | WITH_BACK | WITH_RANKS});
    expect_method(self, plain, "A*");
    self->options.layers = true;
    expect_method(self, plain, "both ends");
    self->options.method = FW_METHOD_GUIDED;
    expect_method(self, plain, "A*");
    self->options = (fw_search_options){sizeof self->options, .method = FW_METHOD_ONE_SIDED};
    expect_method(self, plain, "as asked");
    self->options.method = FW_METHOD_AUTO;
    self->query.store = FW_STORE_RANKED;
    expect_method(self, plain, "3 bits");
    self->query.store = FW_STORE_AUTO;
    self->space.struct_size = offsetof(fw_space, heuristic);
    expect_method(self, plain, "both ends");
    puzzle_free(self);
}

TEST(a_ranking_takes_over_when_a_star_outgrows_the_budget) {
    puzzle *self = puzzle_of_at_least(100000, true, 11);
    memset(self->graph.bounds, 0, self->graph.shape.nodes * sizeof *self->graph.bounds);
    ask(self, (way){.with = WITH_HEURISTIC | WITH_BACK | WITH_MOVES});
    fw_context_options tight = {.memory = 200000, .threads = 1};
    expect_method(self, tight, "since hash sets grew too large");
    self->options.method = FW_METHOD_GUIDED;
    assert_true(stopped(self, search(self, tight), FW_LIMIT));
    puzzle_free(self);
}

/* Not every overestimate can be noticed, so a path may be too long, or be missed. */
TEST(a_heuristic_that_overestimates_gives_an_error_or_a_real_path) {
    fw_context *context = context_with((fw_context_options){0});
    size_t refused = 0;
    for (int round = 0; round < 500; round++) {
        puzzle *self = puzzle_make(random_shape(1 + random_below(60)));
        for (size_t node = 0; node < self->graph.shape.nodes; node++) {
            self->graph.bounds[node] = self->left[node] ? random_below(6) : 0;
        }
        ask(self, (way){.with = WITH_HEURISTIC});
        self->options.count = round % 2;
        fw_result *result;
        if (fw_space_search(context, &self->space, &self->query, &self->options, &result)) {
            assert_non_null(strstr(fw_context_error(context), "heuristic callback gave more"));
            refused++;
        } else if (self->moves != NOWHERE) {
            assert_true(fw_result_moves(result) >= self->moves);
            const void *last = fw_result_state(result, fw_result_at_least(result));
            assert_int_equal(self->left[node_of(&self->graph, last, 0)], 0);
        }
        fw_result_free(result);
        puzzle_free(self);
    }
    assert_true(refused > 0);
    fw_context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_gives_the_plain_paths_in_order_and_their_count),
        cmocka_unit_test(large_searches_agree_on_any_threads),
        cmocka_unit_test(a_stopped_search_gives_a_true_lower_bound),
        cmocka_unit_test(a_ranking_takes_over_when_hash_sets_outgrow_the_budget),
        cmocka_unit_test(a_heuristic_is_used_unless_it_cannot_give_what_is_asked),
        cmocka_unit_test(a_ranking_takes_over_when_a_star_outgrows_the_budget),
        cmocka_unit_test(a_heuristic_that_overestimates_gives_an_error_or_a_real_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
