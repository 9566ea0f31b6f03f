/* Every public call, with each pointer that it needs left out in turn. */
#include "base/context.h"
#include "scripts.h"
#include "unit.h"

static fw_context *context;
static size_t passed;
static size_t missing;

static bool is_missing(void) {
    return passed++ == missing;
}

/* False for the last try, which leaves nothing out. */
static bool was_incomplete(const char *call, fw_status status) {
    bool incomplete = missing < passed;
    if (status != (incomplete ? FW_ERROR_ARGUMENT : FW_OK) || (incomplete && !context->error[0])) {
        fail_msg("%s, try %zu: %s (%s)", call, missing, fw_status_text(status), context->error);
    }
    context->error[0] = '\0';
    passed = 0;
    missing = incomplete ? missing + 1 : 0;
    return incomplete;
}

/* Makes the call once without each pointer that is marked, and then in full. */
#define NEEDED(pointer) (is_missing() ? NULL : (pointer))
#define TRY(call)                         \
    while (was_incomplete(#call, call)) { \
    }

/* The same for a call whose last argument is `&result`. */
#define TRY_SEARCH(call) \
    TRY(call);           \
    fw_result_free(result)

static bool any_edge(void *user, const fw_edge *edge) {
    return user || edge;
}

TEST(locks_and_their_paths) {
    fw_lock_options options = {.wheels = 2};
    fw_search_options all = {.all = true};
    fw_lock *lock;
    fw_result *result;
    fw_paths *paths;
    TRY_SEARCH(fw_open_lock(context, NEEDED(((const char *[]){NEEDED("01")})), 1, NEEDED("02"),
                            NEEDED(&result)));
    TRY(fw_lock_create(context, SIZED(options), NEEDED(&lock)));
    TRY(fw_lock_check(context, NEEDED(lock), NEEDED("02")));
    TRY(fw_lock_search(context, NEEDED(lock), NULL, NEEDED("02"), SIZED(all), NEEDED(&result)));
    TRY(fw_result_edges(context, NEEDED(result), NEEDED(any_edge), NULL));
    TRY(fw_paths_create(context, NEEDED(result), NEEDED(&paths)));
    TRY(fw_paths_next(context, NEEDED(paths), NEEDED(&(bool){false})));
    fw_paths_free(paths);
    fw_result_free(result);
    fw_lock_free(lock);
}

TEST(word_lists) {
    const char *list[] = {"hot", "dot"};
    fw_words *words;
    fw_result *result;
    fw_word_pair pair;
    size_t number;
    TRY_SEARCH(
        fw_word_ladder(context, NEEDED(list), 2, NEEDED("hit"), NEEDED("dog"), NEEDED(&result)));
    TRY(fw_words_create(context, NEEDED(((const char *[]){NEEDED("hot"), "dot"})), 2, NULL,
                        NEEDED(&words)));
    TRY(fw_words_find(context, NEEDED(words), NEEDED("hot"), NEEDED(&number)));
    TRY_SEARCH(fw_words_ladder(context, NEEDED(words), NEEDED("hit"), NEEDED("dog"),
                               (&(fw_ladder_options){sizeof(fw_ladder_options), false,
                                                     NEEDED(((const char *[]){NEEDED("cot")})), 1}),
                               NULL, NEEDED(&result)));
    TRY(fw_words_survey(context, NEEDED(words), NEEDED(&(fw_survey){0}), NULL, NULL));
    TRY(fw_words_distances(context, NEEDED(words), NEEDED("hit"), NEEDED((uint32_t[2]){0})));
    TRY(fw_words_diameter(context, NEEDED(words), NEEDED(&pair)));
    TRY(fw_words_pairs(context, NEEDED(words), 1, NULL, NEEDED(&pair), 1, NEEDED(&number)));
    TRY(fw_words_pairs(context, words, 1,
                       (&(fw_pairs_options){.struct_size = sizeof(fw_pairs_options),
                                            .ends = NEEDED(((const char *[]){NEEDED("hot")})),
                                            .end_count = 1}),
                       &pair, 1, &number));
    fw_words_free(words);
}

static uint8_t cells[4];
static uint32_t steps[4];
static double reals[4];

/* Either the array or its data may be left out. */
#define PLANE(data, type) \
    NEEDED(((fw_array[]){fw_array_packed(NEEDED(data), type, 2, (size_t[]){2, 2})}))
#define GRID PLANE(cells, FW_U8)
#define STEPS PLANE(steps, FW_U32)
#define REALS PLANE(reals, FW_F64)

TEST(fields_and_routes) {
    const size_t ends[] = {0, 0, 1, 1};
    fw_result *result;
    fw_map *map;
    TRY(fw_distance(context, GRID, NULL, STEPS));
    TRY(fw_distance_matrix(context, NEEDED(cells), 2, 2, NEEDED(steps)));
    TRY_SEARCH(fw_distance_layers(context, GRID, NULL, STEPS, NEEDED(&result)));
    TRY(fw_farthest(context, STEPS, NEEDED(&(fw_farthest_cell){0})));
    TRY_SEARCH(fw_route(context, GRID, NULL, NEEDED(ends), NEEDED(ends + 2), NEEDED(&result)));
    TRY(fw_map_create(context, GRID, NULL, NEEDED(&map)));
    TRY(fw_map_check(context, NEEDED(map), NEEDED(ends), NEEDED(ends + 2)));
    TRY_SEARCH(
        fw_map_route(context, NEEDED(map), NEEDED(ends), NEEDED(ends + 2), NULL, NEEDED(&result)));
    TRY(fw_map_lengths(context, NEEDED(map), NEEDED(ends), 1, NEEDED(reals)));
    TRY_SEARCH(fw_map_route_to_any(context, NEEDED(map), NEEDED(ends), NEEDED(ends + 2), 1, NULL,
                                   NEEDED(&result)));
    TRY_SEARCH(fw_map_routes(context, NEEDED(map), NEEDED(ends), 1, NEEDED(&result)));
    fw_map_free(map);
}

static bool any_beacons(void *user, fw_beacons beacons) {
    return !user || beacons.count > 0;
}

#define BEACON ((fw_beacons){NEEDED((&(fw_beacon){0, 1, 0})), 1})
#define SEEN ((fw_beacons[4]){BEACON})

TEST(tiles) {
    uint32_t rooms[4][2];
    uint32_t *edges[] = {rooms[0], rooms[1], rooms[2], rooms[3]};
    TRY(fw_tile_edges(context, GRID, NEEDED(edges)));
    TRY(fw_tile_lower(context, NEEDED((const uint32_t *[4]){0}), STEPS));
    TRY(fw_tile_beacons(context, GRID, FW_EUCLIDEAN, NEEDED(SEEN), 1, NEEDED(any_beacons), NULL));
    TRY(fw_tile_relay(context, FW_EUCLIDEAN, BEACON, 2, BEACON, NEEDED(any_beacons), NULL));
    TRY(fw_tile_distance(context, GRID, FW_EUCLIDEAN, NEEDED(SEEN), REALS));
    TRY(fw_tile_walk(context, GRID, FW_TAXICAB, REALS, NULL));
}

static fw_status any_states(void *user, const void *states, size_t count) {
    return !user && states && count > 0 ? FW_OK : FW_ERROR_CALLBACK;
}

static void try_space(const fw_space *space, const void *state) {
    fw_result *result;
    fw_exploration *exploration;
    tape saved = {0};
    TRY_SEARCH(
        fw_space_path(context, NEEDED(space), NEEDED(state), NEEDED(state), NEEDED(&result)));
    fw_space_query query = {.starts = state, .start_count = 1, .goals = state, .goal_count = 1};
    TRY_SEARCH(
        fw_space_search(context, NEEDED(space), NEEDED(SIZED(query)), NULL, NEEDED(&result)));
    TRY(fw_explore(context, NEEDED(space), NEEDED(state), 1, NULL, NEEDED(&exploration)));
    TRY(fw_exploration_states(context, NEEDED(exploration), NEEDED(any_states), NULL));
    TRY(fw_exploration_save(context, NEEDED(exploration), NEEDED(tape_write), &saved));
    fw_exploration_free(exploration);
    free(saved.bytes);
}

TEST(puzzles_and_their_spaces) {
    fw_puzzle_options options = {.builtin = "pancake:3"};
    fw_puzzle *puzzle;
    fw_result *result;
    fw_exploration *exploration;
    uint8_t position[6];
    uint64_t state;
    TRY_SEARCH(fw_solve_puzzle(context, NEEDED("pancake:3"), "F3", NEEDED(&result)));
    TRY(fw_puzzle_create(context, NEEDED(SIZED(options)), NEEDED(&puzzle)));
    TRY(fw_puzzle_parse(context, NEEDED(puzzle), NEEDED("3 1 2"), NEEDED(position)));
    TRY(fw_puzzle_apply(context, NEEDED(puzzle), NEEDED("F2"), NEEDED(position)));
    TRY(fw_puzzle_check(context, NEEDED(puzzle), NEEDED(position)));
    TRY_SEARCH(fw_puzzle_solve(context, NEEDED(puzzle), position, NULL, NEEDED(&result)));
    TRY(fw_puzzle_explore(context, NEEDED(puzzle), NULL, NEEDED(&exploration)));
    fw_exploration_free(exploration);
    fw_solver *solver;
    fw_solutions *list;
    fw_solver_options partial = {.ignore = (const char *[]){"1"}, .ignore_count = 1};
    TRY(fw_solver_create(context, NEEDED(puzzle), SIZED(partial), NEEDED(&solver)));
    TRY_SEARCH(fw_solver_solve(context, NEEDED(solver), position, NULL, NEEDED(&result)));
    TRY(fw_solutions_create(context, NEEDED(solver), position, NULL, NEEDED(&list)));
    TRY(fw_solutions_next(context, NEEDED(list), NEEDED(&(bool){false})));
    fw_solutions_free(list);
    fw_solver_free(solver);
    fw_puzzle_pack(puzzle, position, &state);
    try_space(fw_puzzle_space(puzzle), &state);
    fw_puzzle_free(puzzle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(locks_and_their_paths),    cmocka_unit_test(word_lists),
        cmocka_unit_test(fields_and_routes),        cmocka_unit_test(tiles),
        cmocka_unit_test(puzzles_and_their_spaces),
    };
    context = context_with((fw_context_options){0});
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    fw_context_free(context);
    return failures;
}
