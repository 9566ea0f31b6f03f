/* Routes with costs, a spacing, a radius and several goals, and many at once, against plain walks.
 */
#include <math.h>

#include "fewest/route.h"
#include "terrain.h"
#include "unit.h"

#define OPTIONS(...) (&(fw_map_options){sizeof(fw_map_options), __VA_ARGS__})
#define SEARCH(...) (&(fw_search_options){sizeof(fw_search_options), __VA_ARGS__})
#define PAIR(...) ((size_t[]){__VA_ARGS__})

enum {
    MOST_ENDS = 40
};

static terrain land;
static double sums[TERRAIN_CELLS];
static size_t indices[MOST_ENDS];
static size_t ends[MOST_ENDS * TERRAIN_DIMS];

static bool choose_ends(size_t count) {
    for (size_t end = 0, tries = 0; end < count; tries++) {
        if (tries > 100 * count) {
            return false;
        }
        indices[end] = random_below(land.cells);
        terrain_cell(&land, indices[end], ends + end * land.dims);
        end += !land.walls[indices[end]];
    }
    return true;
}

static void spend_from(const size_t *sources, size_t count) {
    for (size_t at = 0; at < land.cells; at++) {
        sums[at] = INFINITY;
    }
    for (size_t at = 0; at < count; at++) {
        sums[sources[at]] = 0;
    }
    terrain_spend(&land, sums);
}

static void cost_one_each(void) {
    land.rule = FW_COST_ENTER;
    for (size_t at = 0; at < land.cells; at++) {
        land.costs[at] = 1;
    }
}

static size_t index_at(const fw_result *result, uint64_t step) {
    const size_t *cell = fw_result_state(result, step);
    size_t index = 0;
    for (size_t axis = 0; axis < land.dims; axis++) {
        index = index * land.shape[axis] + cell[axis];
    }
    return index;
}

/* Checks that every step is legal and that they add up to its length, and returns their cost. */
static double walk_along(const fw_result *result) {
    double cost = 0;
    double length = 0;
    for (uint64_t step = 0; step < fw_result_at_least(result); step++) {
        terrain_step steps[TERRAIN_STEPS];
        size_t from = index_at(result, step);
        size_t at = terrain_steps(&land, from, steps);
        while (at > 0 && steps[at - 1].to != index_at(result, step + 1)) {
            at--;
        }
        assert_true(at-- > 0);
        cost += terrain_step_cost(&land, from, steps[at].to, steps[at].length);
        length += steps[at].length;
    }
    assert_true(fabs(fw_route_length(result) - length) <= 1e-12 * length);
    return cost;
}

/* By brute force. */
static void widen_walls(double radius) {
    static uint8_t near[TERRAIN_CELLS];
    for (size_t at = 0; at < land.cells; at++) {
        near[at] = land.walls[at];
        for (size_t wall = 0; wall < land.cells && !near[at] && radius > 0; wall++) {
            size_t one[TERRAIN_DIMS], other[TERRAIN_DIMS];
            double square = 0;
            terrain_cell(&land, at, one);
            terrain_cell(&land, wall, other);
            for (size_t axis = 0; axis < land.dims; axis++) {
                double gap = ((double)one[axis] - (double)other[axis]) * land.spacing[axis];
                square += gap * gap;
            }
            near[at] = land.walls[wall] && sqrt(square) <= radius * (1 + 1e-13);
        }
    }
    memcpy(land.walls, near, land.cells);
}

/* Its costs are NaN on the walls. It leaves the terrain's walls as wide as the radius makes them.
 */
static fw_map *make_map(bool with_costs) {
    static double costs[TERRAIN_CELLS];
    double radius = land.cells > 150 || random_below(3)
                        ? 0
                        : land.spacing[0] * (double)(2 + random_below(3)) / 2;
    for (size_t at = 0; at < land.cells; at++) {
        costs[at] = land.walls[at] ? NAN : land.costs[at];
    }
    fw_array walls = fw_array_packed(land.walls, FW_U8, land.dims, land.shape);
    fw_array cost = fw_array_packed(costs, FW_F64, land.dims, land.shape);
    fw_map *map;
    assert_ok(fw_map_create(NULL, with_costs ? NULL : &walls,
                            OPTIONS(land.metric, land.cut_corners, .spacing = land.spacing,
                                    .radius = radius, .cost = with_costs ? &cost : NULL,
                                    .cost_rule = with_costs ? land.rule : FW_COST_MEAN),
                            &map));
    memset(costs, 0, land.cells * sizeof *costs); /* the map has its own copy */
    widen_walls(radius);
    return map;
}

static bool is_tight(size_t from, terrain_step step) {
    return sums[from] + terrain_step_cost(&land, from, step.to, step.length) == sums[step.to];
}

/* The fewest steps from each cell to a nearest goal, along best routes. */
static void count_steps_left(size_t goals, double least, size_t *left) {
    static size_t queue[TERRAIN_CELLS + MOST_ENDS];
    size_t tail = 0;
    memset(left, 0xFF, land.cells * sizeof *left);
    for (size_t goal = 1; goal <= goals; goal++) {
        if (sums[indices[goal]] == least) {
            left[queue[tail++] = indices[goal]] = 0;
        }
    }
    for (size_t head = 0; head < tail; head++) {
        terrain_step steps[TERRAIN_STEPS];
        for (size_t at = terrain_steps(&land, queue[head], steps); at-- > 0;) {
            size_t before = steps[at].to;
            steps[at].to = queue[head];
            if (left[before] == SIZE_MAX && is_tight(before, steps[at])) {
                left[queue[tail++] = before] = left[queue[head]] + 1;
            }
        }
    }
}

static void check_first_of_the_cheapest(const fw_result *result, size_t goals, double least) {
    static size_t left[TERRAIN_CELLS];
    count_steps_left(goals, least, left);
    uint64_t step = 0;
    for (size_t at = indices[0]; left[at] > 0; step++) {
        terrain_step steps[TERRAIN_STEPS];
        const terrain_step *next = steps;
        terrain_steps(&land, at, steps);
        while (left[next->to] == SIZE_MAX || !is_tight(at, *next) ||
               (sums[next->to] == sums[at] && left[next->to] >= left[at])) {
            next++;
        }
        at = next->to;
        assert_int_equal(index_at(result, step + 1), at);
    }
    assert_int_equal(fw_result_moves(result), step);
}

TEST(a_route_over_costs_is_the_first_of_the_cheapest) {
    for (size_t round = 0; round < 2400; round++) {
        size_t goals = round % 3 ? 1 : 3;
        fw_result *result;
        terrain_randomize(&land, 1 + round % 4, round % 100 < 4 ? 5000 : 200);
        terrain_add_costs(&land);
        fw_map *map = make_map(true);
        if (choose_ends(1 + goals)) {
            double least = INFINITY;
            spend_from(indices, 1);
            for (size_t goal = 1; goal <= goals; goal++) {
                least = fmin(least, sums[indices[goal]]);
            }
            assert_ok(fw_map_route_to_any(NULL, map, ends, ends + land.dims, goals, NULL, &result));
            assert_int_equal(fw_result_outcome(result), isinf(least) ? FW_NONE : FW_FOUND);
            if (least < INFINITY) {
                assert_true(fw_route_cost(result) == least && walk_along(result) == least);
                check_first_of_the_cheapest(result, goals, least);
            }
            fw_result_free(result);
        }
        fw_map_free(map);
    }
}

static void check_first_of_the_shortest(const fw_result *result) {
    uint64_t step = 0;
    for (size_t at = indices[0]; sums[at] > 0; step++) {
        terrain_step steps[TERRAIN_STEPS];
        const terrain_step *next = steps;
        terrain_steps(&land, at, steps);
        while (fabs(sums[next->to] + next->length - sums[at]) > TERRAIN_TIE) {
            next++;
        }
        at = next->to;
        assert_int_equal(index_at(result, step + 1), at);
    }
    assert_int_equal(fw_result_moves(result), step);
    assert_true(fabs(walk_along(result) - sums[indices[0]]) < TERRAIN_TIE);
    assert_true(isnan(fw_route_cost(result)));
}

TEST(a_route_with_a_spacing_and_many_goals_is_the_first_of_the_shortest) {
    static const double SIZES[] = {1, 0.25, 1.5, 8, 16, 3};
    for (size_t round = 0; round < 3000; round++) {
        size_t goals = round % 3 ? 1 : 4;
        fw_result *result;
        terrain_randomize(&land, 1 + round % 4, round % 100 < 4 ? 5000 : 200);
        bool even = land.metric == FW_CHESSBOARD || random_below(2);
        for (size_t axis = 0; axis < land.dims; axis++) {
            land.spacing[axis] = even && axis > 0 ? land.spacing[0] : SIZES[random_below(6)];
        }
        cost_one_each();
        fw_map *map = make_map(false);
        if (choose_ends(1 + goals)) {
            spend_from(indices + 1, goals);
            assert_ok(fw_map_route_to_any(NULL, map, ends, ends + land.dims, goals, NULL, &result));
            assert_int_equal(fw_result_outcome(result),
                             isinf(sums[indices[0]]) ? FW_NONE : FW_FOUND);
            if (sums[indices[0]] < INFINITY) {
                check_first_of_the_shortest(result);
            }
            fw_result_free(result);
        }
        fw_map_free(map);
    }
}

/* The pairs all begin at the first end. */
static void check_many_routes(fw_context *context, const fw_map *map) {
    fw_result *results[MOST_ENDS / 2];
    double lengths[MOST_ENDS / 2];
    for (size_t pair = 1; pair < MOST_ENDS / 2; pair++) {
        memcpy(ends + 2 * pair * land.dims, ends, land.dims * sizeof *ends);
    }
    spend_from(indices, 1);
    assert_ok(fw_map_routes(context, map, ends, MOST_ENDS / 2, results));
    assert_ok(fw_map_lengths(context, map, ends, MOST_ENDS / 2, lengths));
    for (size_t pair = 0; pair < MOST_ENDS / 2; pair++) {
        const fw_result *result = results[pair];
        double least = sums[indices[2 * pair + 1]];
        assert_int_equal(fw_result_outcome(result), isinf(least) ? FW_NONE : FW_FOUND);
        assert_true(lengths[pair] == (isinf(least) ? INFINITY : fw_route_length(result)));
        if (least < INFINITY) {
            assert_int_equal(index_at(result, 0), indices[0]);
            assert_int_equal(index_at(result, fw_result_at_least(result)), indices[2 * pair + 1]);
            assert_true(fabs(walk_along(result) - least) < TERRAIN_TIE);
        }
        fw_result_free(results[pair]);
    }
}

TEST(many_routes_are_each_legal_and_as_good_as_any) {
    fw_context *context = context_with((fw_context_options){.threads = 2});
    for (size_t round = 0; round < 1200; round++) {
        bool with_costs = round % 20 == 1;
        terrain_randomize(&land, round % 20 == 2 ? 3 : 2, round % 100 == 0 ? TERRAIN_CELLS : 600);
        if (round % 3 == 0 && land.dims == 2) {
            terrain_carve(&land);
        }
        cost_one_each();
        land.spacing[0] = land.spacing[1] = round % 7 ? 1 : 0.05;
        land.spacing[2] = land.spacing[0];
        if (with_costs) {
            terrain_add_costs(&land);
        }
        fw_map *map = make_map(with_costs);
        if (choose_ends(MOST_ENDS)) {
            check_many_routes(context, map);
        }
        fw_map_free(map);
    }
    fw_context_free(context);
}

TEST(the_lowest_route_goes_to_the_goal_that_needs_the_least_climb) {
    fw_array grid = fw_array_packed((uint8_t[]){9, 1, 2, 3, 2, 0, 7, 0}, FW_U8, 1, PAIR(8));
    fw_map *map;
    fw_result *result;
    assert_ok(fw_map_create(NULL, &grid, OPTIONS(.minimax = true), &map));
    assert_ok(fw_map_route_to_any(NULL, map, PAIR(1), PAIR(0, 7, 5), 3, NULL, &result));
    assert_true(fw_route_height(result) == 3 && fw_result_moves(result) == 4);
    fw_result_free(result);
    assert_ok(fw_map_route_to_any(NULL, map, PAIR(1), NULL, 0, NULL, &result));
    assert_string_equal(fw_result_reason(result), "there is no goal");
    fw_result_free(result);
    fw_map_free(map);
}

TEST(a_goal_that_is_shut_in_has_no_route_however_far_the_start_is) {
    uint8_t cells[2][30] = {{[28] = 1}, {[28] = 1}};
    fw_array grid = fw_array_packed(cells, FW_U8, 2, PAIR(2, 30));
    fw_map *map;
    fw_result *result;
    assert_ok(fw_map_create(NULL, &grid, NULL, &map));
    assert_ok(fw_map_route(NULL, map, PAIR(0, 0), PAIR(0, 29), SEARCH(.max_moves = 5), &result));
    assert_int_equal(fw_result_outcome(result), FW_NONE);
    fw_result_free(result);
    fw_map_free(map);
}

TEST(bad_rules_and_blocked_ends_are_explained) {
    fw_context *context = context_with((fw_context_options){0});
    fw_array grid = fw_array_packed((uint8_t[12]){1}, FW_U8, 2, PAIR(2, 6));
    fw_result *result;
    fw_map *map;
#define REFUSED(call, text) assert_fails(context, call, FW_ERROR_ARGUMENT, text)
#define NO_ROUTE(text, ...) \
    REFUSED(fw_route(context, &grid, OPTIONS(__VA_ARGS__), PAIR(0, 3), PAIR(0, 5), &result), text)
    NO_ROUTE("the start 0,3 is too near a wall: its clearance is 0.15, and the radius is 0.15",
             .radius = 0.15, .radius_spacing = (double[]){0.05, 0.05});
    NO_ROUTE("radius must be", .radius = -1);
    NO_ROUTE("radius must be", .radius = NAN);
    NO_ROUTE("spacing must", .spacing = (double[]){1, 0});
    NO_ROUTE("chessboard", FW_CHESSBOARD, .spacing = (double[]){1, 2});
    NO_ROUTE("geographic", .metric = FW_GEOGRAPHIC);
    NO_ROUTE("costs cannot be combined with minimax", .cost = &grid, .minimax = true);
    assert_ok(fw_map_create(context, &grid, OPTIONS(.cost = &grid), &map));
    REFUSED(fw_map_route(context, map, PAIR(0, 0), PAIR(0, 1), SEARCH(.count = true), &result),
            "costs cannot be combined with a count");
    REFUSED(fw_map_route(context, map, PAIR(0, 0), PAIR(0, 1), SEARCH(.max_moves = 9), &result),
            "costs cannot be combined with a bound");
    fw_map_free(map);
    assert_ok(fw_map_create(context, &grid, OPTIONS(.spacing = (double[]){1, 2}), &map));
    REFUSED(fw_map_route(context, map, PAIR(0, 2), PAIR(0, 1), SEARCH(.all = true), &result),
            "an uneven spacing cannot be combined with a list");
    REFUSED(fw_map_routes(context, map, PAIR(0, 1, 0, 0), 1, &result), "pair 0: the goal 0,0");
    assert_null(result);
    fw_map_free(map);
    fw_context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_route_over_costs_is_the_first_of_the_cheapest),
        cmocka_unit_test(a_route_with_a_spacing_and_many_goals_is_the_first_of_the_shortest),
        cmocka_unit_test(many_routes_are_each_legal_and_as_good_as_any),
        cmocka_unit_test(the_lowest_route_goes_to_the_goal_that_needs_the_least_climb),
        cmocka_unit_test(a_goal_that_is_shut_in_has_no_route_however_far_the_start_is),
        cmocka_unit_test(bad_rules_and_blocked_ends_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
