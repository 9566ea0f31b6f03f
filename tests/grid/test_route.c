/* Routes, their counts and their lengths, against a plain walk from the goal. */
#include <math.h>

#include "fewest/paths.h"
#include "fewest/route.h"
#include "terrain.h"
#include "unit.h"

#define OPTIONS(...) (&(fw_map_options){sizeof(fw_map_options), __VA_ARGS__})
#define SEARCH(...) (&(fw_search_options){sizeof(fw_search_options), __VA_ARGS__})
#define PAIR(...) ((size_t[]){__VA_ARGS__})

static terrain land;
static double to_goal[TERRAIN_CELLS];

static fw_map *make_map(const int16_t *heights) {
    fw_array walls = fw_array_packed(land.walls, FW_U8, land.dims, land.shape);
    fw_array grid = heights ? fw_array_packed(heights, FW_I16, land.dims, land.shape) : walls;
    fw_map *map;
    assert_ok(fw_map_create(NULL, &grid,
                            OPTIONS(land.metric, land.cut_corners, heights != NULL,
                                    .wall_grid = heights ? &walls : NULL),
                            &map));
    return map;
}

static size_t open_a_cell(size_t *cell) {
    size_t index = random_below(land.cells);
    for (size_t tries = 0; tries < 20 && land.walls[index]; tries++) {
        index = random_below(land.cells);
    }
    land.walls[index] = 0;
    terrain_cell(&land, index, cell);
    return index;
}

static size_t steps_down(size_t from, terrain_step *steps) {
    size_t kept = 0;
    for (size_t at = 0, count = terrain_steps(&land, from, steps); at < count; at++) {
        if (fabs(to_goal[steps[at].to] + steps[at].length - to_goal[from]) < TERRAIN_TIE) {
            steps[kept++] = steps[at];
        }
    }
    return kept;
}

/* Modulo 2^64. NOLINTNEXTLINE(misc-no-recursion): one level a step */
static uint64_t count_routes(size_t from, uint64_t *counts, bool *known) {
    terrain_step steps[TERRAIN_STEPS];
    for (size_t at = known[from] ? 0 : steps_down(from, steps); at-- > 0;) {
        counts[from] += count_routes(steps[at].to, counts, known);
    }
    known[from] = true;
    return to_goal[from] == 0 ? 1 : counts[from];
}

static void check_route(const fw_result *result, size_t start) {
    uint64_t step = 0;
    for (size_t at = start;; step++) {
        size_t cell[TERRAIN_DIMS];
        terrain_step steps[TERRAIN_STEPS];
        terrain_cell(&land, at, cell);
        assert_non_null(fw_result_state(result, step));
        assert_memory_equal(fw_result_state(result, step), cell, land.dims * sizeof *cell);
        if (steps_down(at, steps) == 0) {
            break;
        }
        at = steps[0].to;
    }
    assert_int_equal(fw_result_moves(result), step);
    assert_true(fabs(fw_route_length(result) - to_goal[start]) < TERRAIN_TIE);
}

static void check_count(const fw_result *result, size_t start) {
    uint64_t counts[256] = {0};
    bool known[256] = {false};
    uint64_t count = 0;
    for (const char *digit = fw_result_count(result); *digit; digit++) {
        count = 10 * count + (uint64_t)(*digit - '0');
    }
    assert_int_equal(count, count_routes(start, counts, known));
}

/* Leaves the lengths under the lowest level that joins the ends, and returns that level. */
static double lowest_level(const int16_t *heights, size_t start, size_t goal) {
    for (int level = heights[goal]; level < 5; level++) {
        for (size_t at = 0; at < land.cells; at++) {
            land.barred[at] = heights[at] > level;
        }
        terrain_walk(&land, goal, to_goal);
        if (to_goal[start] < INFINITY) {
            return level;
        }
    }
    return NAN;
}

static void check_random_query(const int16_t *heights) {
    size_t ends[2 * TERRAIN_DIMS];
    size_t start = open_a_cell(ends);
    size_t goal = open_a_cell(ends + land.dims);
    bool count = land.dims < 4 || land.metric != FW_OCTILE;
    fw_map *map = make_map(heights);
    fw_result *result;
    double length;
    terrain_walk(&land, goal, to_goal);
    double level = heights ? lowest_level(heights, start, goal) : NAN;
    assert_ok(fw_map_route(NULL, map, ends, ends + land.dims, SEARCH(.count = count), &result));
    assert_ok(fw_map_lengths(NULL, map, ends, 1, &length));
    fw_map_free(map);
    assert_int_equal(fw_result_outcome(result), isinf(to_goal[start]) ? FW_NONE : FW_FOUND);
    assert_true(length == (isinf(to_goal[start]) ? INFINITY : fw_route_length(result)));
    assert_true(isnan(level) ? isnan(fw_route_height(result)) : fw_route_height(result) == level);
    if (length < INFINITY) {
        check_route(result, start);
    }
    if (count) {
        check_count(result, start);
    }
    fw_result_free(result);
}

TEST(the_route_is_the_first_of_the_shortest_and_all_are_counted) {
    for (size_t round = 0; round < 4000; round++) {
        terrain_randomize(&land, 1 + round % 4, 256);
        check_random_query(NULL);
    }
}

TEST(a_minimax_route_is_the_shortest_under_the_lowest_level) {
    int16_t heights[256] = {0};
    for (size_t round = 0; round < 1500; round++) {
        terrain_randomize(&land, 1 + round % 3, 256);
        for (size_t at = 0; at < land.cells; at++) {
            heights[at] = (int16_t)((int)random_below(10) - 5);
        }
        check_random_query(heights);
    }
}

TEST(jump_points_and_dead_ends_give_the_plain_lengths) {
    enum {
        PAIRS = 600
    };
    static size_t ends[PAIRS][4];
    size_t goals[PAIRS];
    double lengths[PAIRS];
    fw_context *context = context_with((fw_context_options){.threads = 3});
    for (size_t round = 0; round < 300; round++) {
        size_t pairs = round % 10 == 0 ? PAIRS : 100;
        terrain_randomize(&land, 2, round % 10 == 0 ? TERRAIN_CELLS : 900);
        land.metric = FW_OCTILE;
        land.cut_corners = false;
        if (round % 3 == 0) {
            terrain_carve(&land);
        }
        size_t start = open_a_cell(ends[0]);
        for (size_t pair = 0; pair < pairs; pair++) {
            terrain_cell(&land, start, ends[pair] + pair % 2 * 2);
            goals[pair] = open_a_cell(ends[pair] + 2 - pair % 2 * 2);
        }
        fw_map *map = make_map(NULL);
        terrain_walk(&land, start, to_goal);
        assert_ok(fw_map_lengths(context, map, (const size_t *)ends, pairs, lengths));
        for (size_t pair = 0; pair < pairs; pair++) {
            double wanted = to_goal[goals[pair]];
            assert_true(lengths[pair] == wanted || fabs(lengths[pair] - wanted) < TERRAIN_TIE);
        }
        fw_map_free(map);
    }
    fw_context_free(context);
}

static fw_result *swim(const void *heights, fw_type type, const double *no_data) {
    fw_array grid = fw_array_packed(heights, type, 2, PAIR(2, 2));
    fw_result *result;
    assert_ok(fw_route(NULL, &grid, OPTIONS(.minimax = true, .no_data = no_data), PAIR(0, 0),
                       PAIR(1, 1), &result));
    return result;
}

static void check_swim(fw_result *result, double height, int64_t summit, const char *middle) {
    assert_true(fw_route_height(result) == height);
    assert_int_equal(fw_route_summit(result), summit);
    assert_string_equal(fw_result_text(result, 1), middle);
    fw_result_free(result);
}

TEST(heights_of_every_kind_are_ordered_exactly) {
    const uint64_t big = UINT64_C(1) << 63;
    check_swim(swim((uint8_t[]){0, 2, 1, 3}, FW_U8, NULL), 3, 2, "0,1");
    check_swim(swim((uint8_t[]){0, 255, 254, 0}, FW_U8, NULL), 254, 1, "1,0");
    check_swim(swim((uint64_t[]){0, big + 1, big, 0}, FW_U64, NULL), 0x1p63, 1, "1,0");
    check_swim(swim((int64_t[]){INT64_MIN, 1, -1, -9}, FW_I64, NULL), -1, 1, "1,0");
    check_swim(swim((float[]){-3, -1.5F, -2.5F, -4}, FW_F32, NULL), -2.5, 1, "1,0");
    check_swim(swim((double[]){0, NAN, INFINITY, 0}, FW_F64, NULL), INFINITY, 1, "1,0");
    check_swim(swim((int8_t[]){7, -99, 5, 0}, FW_I8, &(double){-99}), 7, 0, "1,0");
}

static fw_map *open_plane(size_t side, fw_metric metric) {
    land = (terrain){2, {side, side}, side * side, .metric = metric};
    return make_map(NULL);
}

TEST(counts_pass_64_bits) {
    fw_map *map = open_plane(41, FW_TAXICAB);
    fw_result *result;
    assert_ok(fw_map_route(NULL, map, PAIR(0, 0), PAIR(40, 40), SEARCH(.count = true), &result));
    assert_string_equal(fw_result_count(result), "107507208733336176461620"); /* 80 choose 40 */
    fw_result_free(result);
    fw_map_free(map);
}

TEST(all_routes_are_listed_in_order) {
    fw_map *map = open_plane(4, FW_OCTILE);
    fw_result *result;
    fw_paths *paths;
    char seen[64] = "";
    assert_ok(fw_map_route(NULL, map, PAIR(0, 0), PAIR(1, 3), SEARCH(.all = true), &result));
    assert_ok(fw_paths_create(NULL, result, &paths));
    for (bool more; fw_paths_next(NULL, paths, &more) == FW_OK && more;) {
        size_t used = strlen(seen);
        (void)snprintf(seen + used, sizeof seen - used, "%s %s; ", fw_paths_text(paths, 1),
                       fw_paths_text(paths, 2));
    }
    assert_string_equal(seen, "0,1 0,2; 0,1 1,2; 1,1 1,2; ");
    fw_paths_free(paths);
    fw_result_free(result);
    fw_map_free(map);
}

TEST(a_bound_on_moves_stops_the_search_with_a_true_lower_bound) {
    for (fw_metric metric = FW_CHESSBOARD; metric <= FW_OCTILE; metric++) {
        fw_map *map = open_plane(30, metric);
        for (uint64_t most = 1; most <= 21; most++) {
            fw_result *result;
            assert_ok(fw_map_route(NULL, map, PAIR(0, 0), PAIR(20, 20), SEARCH(.max_moves = most),
                                   &result));
            assert_int_equal(fw_result_outcome(result), most < 20 ? FW_LIMIT : FW_FOUND);
            assert_in_range(fw_result_at_least(result), most < 20 ? most + 1 : 20, 20);
            assert_int_equal(isnan(fw_route_length(result)) != 0, most < 20);
            fw_result_free(result);
        }
        fw_map_free(map);
    }
}

TEST(bad_queries_are_refused) {
    fw_context *context = context_with((fw_context_options){0});
    uint8_t cells[16] = {0, 1};
    fw_array grid = fw_array_packed(cells, FW_U8, 2, PAIR(2, 2));
    fw_array deep = fw_array_packed(cells, FW_U8, 4, PAIR(2, 2, 2, 2));
    fw_array empty = fw_array_packed(cells, FW_U8, 2, PAIR(0, 2));
    size_t zero[4] = {0};
    fw_result *result;
    fw_map *map;
#define REFUSED(call, text) assert_fails(context, call, FW_ERROR_ARGUMENT, text)
    REFUSED(fw_route(context, &grid, NULL, PAIR(0, 1), zero, &result), "start 0,1 is on a wall");
    REFUSED(fw_route(context, &grid, NULL, zero, PAIR(0, 2), &result), "goal is off the grid");
    REFUSED(fw_route(context, &grid, NULL, zero, NULL, &result), "goal is NULL");
    REFUSED(fw_route(context, &empty, NULL, zero, zero, &result), "no cells");
    REFUSED(fw_route(context, &grid, OPTIONS(.metric = FW_EUCLIDEAN), zero, zero, &result),
            "octile");
    assert_ok(fw_map_create(context, &deep, OPTIONS(.metric = FW_OCTILE), &map));
    REFUSED(fw_map_route(context, map, zero, zero, SEARCH(.count = true), &result), "3 axes");
    REFUSED(fw_map_route(context, map, zero, zero, SEARCH(.method = FW_METHOD_GUIDED), &result),
            "one side");
    REFUSED(fw_map_lengths(context, map, (size_t[8]){[7] = 1}, 1, &(double){0}),
            "pair 0: the goal 0,0,0,1 is on a wall");
    assert_null(result);
    fw_map_free(map);
    fw_context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_route_is_the_first_of_the_shortest_and_all_are_counted),
        cmocka_unit_test(a_minimax_route_is_the_shortest_under_the_lowest_level),
        cmocka_unit_test(jump_points_and_dead_ends_give_the_plain_lengths),
        cmocka_unit_test(heights_of_every_kind_are_ordered_exactly),
        cmocka_unit_test(counts_pass_64_bits),
        cmocka_unit_test(all_routes_are_listed_in_order),
        cmocka_unit_test(a_bound_on_moves_stops_the_search_with_a_true_lower_bound),
        cmocka_unit_test(bad_queries_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
