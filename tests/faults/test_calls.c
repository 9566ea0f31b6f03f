/* Every public call on small cases, with each allocation refused and each poll cancelled. */
#include <glob.h>

#include "base/context.h"
#include "scripts.h"
#include "unit.h"

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap gives these their names */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);

void *__wrap_malloc(size_t size) {
    return fault_strikes(REFUSED_MALLOC) ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    return fault_strikes(REFUSED_MALLOC) ? NULL : __real_calloc(count, size);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void try_faults(script *run, const void *user) {
    trial plan = {.run = run, .user = user};
    assert_true(try_each_fault(REFUSED_BLOCK, plan) > 0);
    assert_true(try_each_fault(CANCELLED_POLL, plan) > 0);
}

#define TRY_CASES(run, cases)                            \
    for (size_t at = 0; at < FW_COUNT_OF(cases); at++) { \
        try_faults(run, &(cases)[at]);                   \
    }

#define EVERYTHING .layers = true, .count = true, .all = true

TEST(locks) {
    for (unsigned method = FW_METHOD_AUTO; method <= FW_METHOD_GUIDED; method++) {
        const lock_case cases[] = {
            {"0012", {"0001"}, .options = {.method = method}},
            {"0012", {"0001"}, .options = {.method = method, .count = true}},
            {"002", {"001", "101"}, true, {.method = method, EVERYTHING}},
            {"00", {"01", "09", "10", "90"}, .options = {.method = method, EVERYTHING}},
            {"55", {"01", "09", "10", "90"}, .options = {.method = method}},
            {"0000000011", {"0000000001", "0000000101"}, true, {.method = method, EVERYTHING}},
        };
        TRY_CASES(lock_script, cases);
    }
    try_faults(lock_script, &(lock_case){"0000000002", {"0000000001"}, .options.count = true});
    try_faults(lock_script, &(lock_case){"0000002222",
                                         {"0000002221", "0000002212", "0000002122", "0000001222"},
                                         .options = {.count = true, .all = true}});
}

TEST(ladders) {
    const ladder_case cases[] = {
        {FW_SUBSTITUTE, false, "hit", "bag", {EVERYTHING}},
        {FW_SUBSTITUTE, true, "hot", "cog", {.method = FW_METHOD_ONE_SIDED}},
        {FW_SUBSTITUTE, false, "hot", "zap", {.count = true}},
        {FW_SUBSTITUTE | FW_INSERT | FW_ANAGRAM, true, "it", "bags", {EVERYTHING}},
        {FW_SUBSTITUTE | FW_INSERT | FW_DELETE | FW_SWAP, false, "tho", "bags", {EVERYTHING}},
        {FW_INSERT | FW_DELETE, false, "to", "dog", {0}},
    };
    TRY_CASES(ladder_script, cases);
    for (size_t at = 2; at < 5; at++) {
        fw_words *words = make_words(NULL, &cases[at]);
        try_faults(survey_script, words);
        fw_words_free(words);
    }
}

TEST(fields) {
    const double uneven[] = {1, 2, 3};
    for (fw_metric metric = FW_TAXICAB; metric <= FW_EUCLIDEAN; metric++) {
        const double *spacing = metric == FW_CHESSBOARD ? NULL : uneven;
        field_case cases[] = {
            {{9, 70}, FW_F32, .options = {.metric = metric}},
            {{9, 70}, FW_F64, .options = {.metric = metric, .no_data = &(double){2}}},
            {{5, 6, 9}, FW_F64, .nearest = true, .options = {.metric = metric}},
            {{5, 6, 9},
             FW_F64,
             .nearest = true,
             .options = {.metric = metric, .labels = true, .wrap = true}},
            {{9, 9},
             FW_F32,
             .options = {.metric = metric, .spacing = spacing, .signed_distance = true}},
            {{9, 9},
             FW_F32,
             .options = {.metric = metric, .from = (size_t[]){2, 2}, .from_count = 1}},
            {{9, 70}, FW_F32, .options = {.metric = metric, .border = true}},
            {{20, 20}, FW_U8, .options = {.metric = metric}, .values = true},
            {{2, 5, 9},
             FW_F32,
             .nearest = true,
             .options = {.metric = metric,
                         .from = (size_t[]){0, 2, 2},
                         .from_count = 1,
                         .axes = (size_t[]){1, 2},
                         .axis_count = 2}},
        };
        TRY_CASES(field_script, cases);
        for (size_t at = 0; metric != FW_EUCLIDEAN && at < FW_COUNT_OF(cases); at++) {
            cases[at].walls = true;
            try_faults(field_script, &cases[at]);
        }
        try_faults(tile_script, &metric);
    }
    try_faults(plain_field_script, NULL);
}

TEST(fields_over_costs_and_the_globe) {
    const double degrees[] = {-80, -60, -40, -20, 0, 20, 40, 60, 80};
    const field_case cases[] = {
        {{9, 70}, FW_F32, .options.metric = FW_OCTILE, .costs = true},
        {{5, 6, 9}, FW_F64, true, true, {.cost_rule = FW_COST_ENTER}, true, .directions = true},
        {{9, 9}, FW_U32, .walls = true, .directions = true},
        {{9, 9},
         FW_F64,
         .nearest = true,
         .options = {.metric = FW_GEOGRAPHIC, .latitudes = degrees, .longitudes = degrees}},
    };
    TRY_CASES(field_script, cases);
}

TEST(routes) {
    const route_case cases[] = {
        {9, 2, {.metric = FW_TAXICAB}, .options = {EVERYTHING}},
        {9, 3, {.metric = FW_OCTILE}, .options = {0}},
        {9, 2, {.metric = FW_OCTILE, .cut_corners = true}, .options = {.count = true}},
        {9, 2, {.metric = FW_CHESSBOARD, .minimax = true}, .options = {EVERYTHING}},
        {9, 1, {.metric = FW_OCTILE, .spacing = (double[]){1, 9}, .radius = 0.5}, .options = {0}},
        {9, 1, {.metric = FW_OCTILE}, .costs = true},
    };
    TRY_CASES(route_script, cases);
}

TEST(puzzles) {
    const fw_puzzle_move moves[] = {
        {.name = "X", .effect = (const uint8_t[10]){1, 0, 1, 2, 0, 0, 0, 1, 1, 0}},
        {.name = "Y", .sequence = "S X2", .hidden = true},
        {.name = "S", .effect = (const uint8_t[10]){1, 0, 1, 0, 2}}};
    const fw_puzzle_options own = {.sets = (fw_puzzle_set[]){{"A", 2, 1}, {"B", 3, 2}},
                                   .set_count = 2,
                                   .moves = moves,
                                   .move_count = 3,
                                   .illegal = &(fw_puzzle_illegal){0, 7},
                                   .illegal_count = 1};
    const puzzle_case cases[] = {
        {own, "Y X", {EVERYTHING}, .store = FW_STORE_RANKED},
        {{.builtin = "pancake:4"}, "[F3: (F2)] F3", .store = FW_STORE_HASHED},
        {{.builtin = "pancake:7", .chosen = (const char *[]){"F7", "F6", "F5"}, .chosen_count = 3},
         .scramble = "F7"},
        {{.builtin = "tiles:2x3"},
         "U L",
         {.method = FW_METHOD_ONE_SIDED},
         .store = FW_STORE_RANKED},
        {{.builtin = "hanoi:2:3"}, "", {EVERYTHING}, .store = FW_STORE_RANKED},
    };
    TRY_CASES(puzzle_script, cases);
    const puzzle_case by_rule = {{.builtin = "hanoi:11:4"}, .scramble = ""}; /* it never polls */
    assert_true(try_each_fault(REFUSED_BLOCK, (trial){puzzle_script, .user = &by_rule}) > 0);
}

TEST(solvers) {
    const fw_puzzle_move moves[] = {
        {.name = "X", .effect = (const uint8_t[8]){1, 2, 0, 3, 1}},
        {.name = "Y", .effect = (const uint8_t[8]){3, 1, 0, 2, 0, 0, 1}}};
    const fw_puzzle_options own = {.sets = &(fw_puzzle_set){"A", 4, 2},
                                   .set_count = 1,
                                   .moves = moves,
                                   .move_count = 2,
                                   .quarter = true};
    const puzzle_case cases[] = {
        {own, "X Y X", {.method = FW_METHOD_GUIDED, .count = true, .all = true}, .ignore = "1"},
        {{.builtin = "pancake:5"}, "F3 F5 F2", .options = {0}},
        {{.builtin = "tiles:2x3"}, "U L D L U R R D", .ignore = "4,5"},
        {{.builtin = "hanoi:2:3"}, "", .options = {.method = FW_METHOD_GUIDED}},
    };
    TRY_CASES(solver_script, cases);
}

TEST(spaces) {
    for (size_t undirected = 0; undirected < 2; undirected++) {
        maze *graph =
            maze_make((maze_shape){200, 5, 200, undirected, .walls = true, .state_size = 4});
        space_case cases[] = {
            space_in(graph, WITH_BACK, FW_STORE_AUTO),
            space_in(graph, undirected ? WITH_BACK : 0, FW_STORE_HASHED),
            space_in(graph, WITH_BACK | WITH_RANKS, FW_STORE_RANKED),
            space_in(graph, WITH_BACK | WITH_MOVES, FW_STORE_RANKED),
        };
        cases[1].options = cases[2].options = (fw_search_options){EVERYTHING};
        for (size_t at = 0; at < FW_COUNT_OF(cases); at++) {
            try_faults(resume_script, &cases[at]);
            if (undirected || cases[at].store != FW_STORE_RANKED) {
                try_faults(path_script, &cases[at]);
            }
        }
        space_case guided = space_in(graph, WITH_HEURISTIC, FW_STORE_HASHED);
        guided.options = (fw_search_options){.count = undirected, .all = undirected};
        try_faults(path_script, &guided);
        maze_free(graph);
    }
}

static void one_call_script(fw_context *context, const void *user) {
    (void)user;
    fw_result *result;
    MAKE(result, fw_open_lock(context, (const char *[]){"01"}, 1, "02", &result));
    REQUIRE(fw_result_moves(result) == 4);
    finish_result(context, result, false);
    MAKE(result, fw_solve_puzzle(context, "pancake:3", "F3 F2", &result));
    REQUIRE(fw_result_moves(result) == 2);
    finish_result(context, result, false);
}

TEST(one_call_forms) {
    try_faults(one_call_script, NULL);
}

static void context_script(fw_context *context, const void *user) {
    MAKE(context, fw_context_create(NULL, &context));
    ladder_script(context, user);
    fw_context_free(context);
}

/* A ladder without a context is the one call that allocates in another way then. */
TEST(malloc_itself_may_fail) {
    const ladder_case ladder = {FW_SUBSTITUTE, false, "hit", "bag", {EVERYTHING}};
    assert_true(try_each_fault(REFUSED_MALLOC, (trial){ladder_script, .user = &ladder}) > 0);
    assert_true(try_each_fault(REFUSED_MALLOC, (trial){context_script, .user = &ladder}) > 0);
}

/* The scripts make these calls too, but for the last, whose failure its search reports. */
static bool needs_no_test(const char *function) {
    static const char *const NAMES[] = {"fw_lock_check",       "fw_words_find",   "fw_farthest",
                                        "fw_map_check",        "fw_puzzle_check", "fw_puzzle_parse",
                                        "fw_exploration_save", "fw_sink_put"};
    bool listed = false;
    for (size_t at = 0; at < FW_COUNT_OF(NAMES); at++) {
        listed |= strcmp(NAMES[at], function) == 0;
    }
    return listed;
}

static size_t check_header(const char *path) {
    FILE *header = fopen(path, "r");
    size_t functions = 0;
    assert_non_null(header);
    for (char line[200], name[64]; fgets(line, sizeof line, header);) {
        if (sscanf(line, "FW_API fw_status %63[a-z0-9_]", name) == 1) {
            functions++;
            if (was_refused(name) == needs_no_test(name)) {
                fail_msg("%s: a script must call it, unless it allocates nothing", name);
            }
        }
    }
    (void)fclose(header);
    return functions;
}

/* It comes last. Of the functions that return no status only fw_sink_extend allocates, and its
 * search reports the failure. */
TEST(every_public_function_that_allocates_was_refused) {
    glob_t headers;
    size_t functions = 0;
    assert_int_equal(glob(PUBLIC_HEADERS, 0, NULL, &headers), 0);
    for (size_t at = 0; at < headers.gl_pathc; at++) {
        bool other_library = strstr(headers.gl_pathv[at], "/formats.h"); /* see tests/formats */
        functions += other_library ? 0 : check_header(headers.gl_pathv[at]);
    }
    globfree(&headers);
    assert_true(functions >= 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(locks),
        cmocka_unit_test(ladders),
        cmocka_unit_test(fields),
        cmocka_unit_test(fields_over_costs_and_the_globe),
        cmocka_unit_test(routes),
        cmocka_unit_test(puzzles),
        cmocka_unit_test(solvers),
        cmocka_unit_test(spaces),
        cmocka_unit_test(one_call_forms),
        cmocka_unit_test(malloc_itself_may_fail),
        cmocka_unit_test(every_public_function_that_allocates_was_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
