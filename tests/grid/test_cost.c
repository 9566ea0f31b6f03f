/* Cost fields, their nearest sources and their directions, against plain relaxation. */
#include <math.h>

#include "fewest/distance.h"
#include "terrain.h"
#include "unit.h"

#define OPTIONS(...) (&(fw_distance_options){sizeof(fw_distance_options), __VA_ARGS__})
#define SHAPE(...) ((size_t[]){__VA_ARGS__})

static terrain land;
static uint8_t sources[TERRAIN_CELLS];
static double wanted[TERRAIN_CELLS];
static double found[TERRAIN_CELLS];
static int32_t nearest[TERRAIN_CELLS];
static uint8_t codes[TERRAIN_CELLS];

static fw_array view(const void *cells, fw_type type) {
    return fw_array_packed(cells, type, land.dims, land.shape);
}

static void choose_sources(void) {
    size_t one_in = random_below(3) ? land.cells / 2 + 1 : 10;
    for (size_t at = 0; at < land.cells; at++) {
        sources[at] = random_below(one_in) == 0;
        wanted[at] = sources[at] && !land.walls[at] ? 0 : INFINITY;
    }
}

static bool is_tight(size_t from, size_t to, double length, double tie) {
    return fabs(wanted[from] + terrain_step_cost(&land, from, to, length) - wanted[to]) <= tie;
}

/* Each source in turn takes all that is left of what its best paths reach. */
static void check_nearest(void) {
    static int32_t owners[TERRAIN_CELLS];
    static size_t stack[TERRAIN_CELLS];
    memset(owners, 0xFF, land.cells * sizeof *owners);
    for (size_t source = 0; source < land.cells; source++) {
        size_t count = sources[source] && !land.walls[source] && owners[source] < 0;
        owners[source] = sources[source] && !land.walls[source] ? (int32_t)source : owners[source];
        for (stack[0] = source; count > 0;) {
            size_t from = stack[--count];
            terrain_step steps[TERRAIN_STEPS];
            for (size_t at = terrain_steps(&land, from, steps); at-- > 0;) {
                if (owners[steps[at].to] < 0 && is_tight(from, steps[at].to, steps[at].length, 0)) {
                    owners[steps[at].to] = (int32_t)source;
                    stack[count++] = steps[at].to;
                }
            }
        }
    }
    assert_memory_equal(nearest, owners, land.cells * sizeof *owners);
}

/* Whether the directions lead from one cell to another; they must end at a source. */
static bool leads_through(const size_t *next, size_t from, size_t cell) {
    size_t steps = 0;
    for (; from != cell && next[from] != from && wanted[from] == wanted[cell]; from = next[from]) {
        assert_true(steps++ < land.cells);
    }
    return from == cell;
}

static void check_directions(double tie) {
    static size_t next[TERRAIN_CELLS];
    terrain_step steps[TERRAIN_STEPS];
    for (size_t cell = 0; cell < land.cells; cell++) {
        next[cell] = cell;
        if (isinf(wanted[cell]) || sources[cell]) {
            assert_int_equal(codes[cell],
                             isinf(wanted[cell]) ? 255 : (int)pow(3, (double)land.dims) / 2);
            continue;
        }
        for (size_t at = terrain_steps(&land, cell, steps); at-- > 0;) {
            bool taken = steps[at].code == codes[cell] &&
                         is_tight(steps[at].to, cell, steps[at].length, tie);
            next[cell] = taken ? steps[at].to : next[cell];
        }
        assert_int_not_equal(next[cell], cell);
    }
    for (size_t cell = 0; cell < land.cells; cell++) {
        size_t count = next[cell] == cell ? 0 : terrain_steps(&land, cell, steps);
        for (size_t at = 0; at < count && steps[at].code <= codes[cell]; at++) {
            if (is_tight(steps[at].to, cell, steps[at].length, tie)) {
                assert_int_equal(leads_through(next, steps[at].to, cell),
                                 steps[at].code < codes[cell]);
            }
        }
    }
}

static void apply_bound(double bound) {
    for (size_t at = 0; at < land.cells; at++) {
        wanted[at] = wanted[at] > bound * (1 + 0x1p-50) ? INFINITY : wanted[at];
    }
}

/* Walls are given in each of the ways, and costs and distances end at pages that cannot be read. */
static void check_cost_field(fw_context *context) {
    static uint8_t walls[TERRAIN_CELLS];
    bool singles = terrain_add_costs(&land);
    bool at_end = random_below(2);
    guarded costs = guarded_make(land.cells * (singles ? sizeof(float) : sizeof(double)), at_end);
    guarded field = guarded_make(land.cells * sizeof(double), at_end);
    for (size_t at = 0; at < land.cells; at++) {
        size_t way = random_below(4);
        double cost = land.walls[at] ? (double[]){-7, NAN, INFINITY, -9}[way] : land.costs[at];
        walls[at] = land.walls[at] && way == 0;
        if (singles) {
            ((float *)costs.data)[at] = (float)cost;
        } else {
            ((double *)costs.data)[at] = cost;
        }
    }
    choose_sources();
    terrain_spend(&land, wanted);
    double bound = random_below(3) ? INFINITY : wanted[random_below(land.cells)];
    apply_bound(bound);
    fw_array arrays[] = {view(sources, FW_U8),  view(field.data, FW_F64),
                         view(walls, FW_U8),    view(costs.data, singles ? FW_F32 : FW_F64),
                         view(nearest, FW_I32), view(codes, FW_U8)};
    assert_ok(fw_distance(
        context, &arrays[0],
        OPTIONS(land.metric, .sources = {.pick = FW_PICK_NONZERO}, .wall_grid = &arrays[2],
                .cost = &arrays[3], .cost_no_data = &(double){-9}, .cost_rule = land.rule,
                .spacing = land.spacing, .cut_corners = land.cut_corners, .wrap = land.wrap,
                .max_distance = &bound, .nearest = &arrays[4], .directions = &arrays[5]),
        &arrays[1]));
    assert_memory_equal(field.data, wanted, land.cells * sizeof *wanted);
    guarded_free(costs);
    guarded_free(field);
    check_nearest();
    check_directions(0);
}

TEST(a_cost_field_is_that_of_plain_relaxation_to_the_last_bit) {
    fw_context *contexts[] = {NULL, context_with((fw_context_options){.portable = true})};
    for (size_t round = 0; round < 1600; round++) {
        terrain_randomize(&land, 1 + round % 4, round % 100 < 4 ? 6000 : 300);
        land.wrap = random_below(5) == 0;
        check_cost_field(contexts[random_below(4) == 0]);
    }
    fw_context_free(contexts[1]);
}

TEST(directions_follow_any_field_of_steps) {
    for (size_t round = 0; round < 1500; round++) {
        terrain_randomize(&land, 1 + round % 4, 300);
        land.wrap = random_below(5) == 0;
        bool walled = random_below(4);
        terrain_add_costs(&land);
        for (size_t at = 0; at < land.cells; at++) {
            land.costs[at] = 1;
            land.walls[at] &= walled;
        }
        for (size_t axis = 0; axis < land.dims; axis++) { /* so that only ties come close */
            land.spacing[axis] = fmax(fmin(land.spacing[axis], 2), 0.25);
            land.spacing[axis] = land.spacing[axis] == 0.3 ? 0.75 : land.spacing[axis];
        }
        choose_sources();
        terrain_spend(&land, wanted);
        double bound = random_below(3) ? INFINITY : 3.001;
        apply_bound(bound);
        fw_array arrays[] = {view(sources, FW_U8), view(found, FW_F64), view(land.walls, FW_U8),
                             view(codes, FW_U8), view(nearest, FW_I32)};
        assert_ok(fw_distance(
            NULL, &arrays[0],
            OPTIONS(land.metric, .sources = {.pick = FW_PICK_NONZERO},
                    .wall_grid = walled ? &arrays[2] : NULL, .spacing = land.spacing,
                    .cut_corners = land.cut_corners, .wrap = land.wrap, .max_distance = &bound,
                    .directions = &arrays[3], .nearest = round % 3 ? NULL : &arrays[4]),
            &arrays[1]));
        for (size_t at = 0; at < land.cells; at++) {
            assert_true(found[at] == wanted[at] || fabs(found[at] - wanted[at]) < TERRAIN_TIE);
            assert_true(round % 3 || (isinf(found[at]) ? nearest[at] == -1 : sources[nearest[at]]));
        }
        check_directions(TERRAIN_TIE);
    }
}

TEST(whole_costs_that_are_entered_give_whole_distances_in_any_layout) {
    int16_t costs[] = {0, 5, 2, -1, 300, 1}; /* by columns */
    uint16_t distances[6];
    fw_array grid = fw_array_packed(costs, FW_I16, 2, SHAPE(2, 3));
    fw_array field = fw_array_packed(distances, FW_U16, 2, SHAPE(2, 3));
    grid.strides[0] = sizeof *costs;
    grid.strides[1] = 2 * sizeof *costs;
    fw_distance_options *options =
        OPTIONS(.cost = &grid, .no_data = &(double){-1}, .cost_rule = FW_COST_ENTER);
    assert_ok(fw_distance(NULL, &grid, options, &field));
    assert_memory_equal(distances, ((uint16_t[]){0, 2, 302, 5, UINT16_MAX, 303}), sizeof distances);
    field = fw_array_packed(distances, FW_U8, 2, SHAPE(2, 3));
    assert_int_equal(fw_distance(NULL, &grid, options, &field), FW_ERROR_RANGE);
}

TEST(bad_costs_and_combinations_are_refused_by_name) {
    fw_context *context = context_with((fw_context_options){0});
    double costs[] = {1, 2, 3, -0.5};
    fw_array grid = fw_array_packed(costs, FW_F64, 2, SHAPE(2, 2));
    fw_array row = fw_array_packed(costs, FW_F64, 1, SHAPE(4));
    fw_array field = fw_array_packed(found, FW_F64, 2, SHAPE(2, 2));
    fw_array bytes = fw_array_packed(codes, FW_U8, 2, SHAPE(2, 2));
#define REFUSED(text, ...)                                                           \
    assert_fails(context, fw_distance(context, &grid, OPTIONS(__VA_ARGS__), &field), \
                 FW_ERROR_ARGUMENT, text)
    REFUSED("the cell 1,1 has the negative cost -0.5", .cost = &grid);
    costs[3] = 1e300;
    REFUSED("the cell 1,1 has the enormous cost", .cost = &grid);
    REFUSED("array of costs", .cost = &row);
    REFUSED("needs costs", .cost_rule = FW_COST_ENTER);
    REFUSED("no cost rule 2", .cost = &grid, .cost_rule = (fw_cost_rule)2);
    REFUSED("Euclidean", FW_EUCLIDEAN, .cost = &grid);
    REFUSED("geographic", FW_GEOGRAPHIC, .cost = &grid);
    REFUSED("costs cannot be combined with labels", .cost = &grid, .labels = true);
    REFUSED("costs cannot be combined with signed", .cost = &grid, .signed_distance = true);
    REFUSED("directions cannot be combined with labels", .directions = &bytes, .labels = true);
    REFUSED("Euclidean", FW_EUCLIDEAN, .directions = &bytes);
    costs[3] = NAN;
    REFUSED("source 1,1 is on a wall", .cost = &grid, .from = SHAPE(1, 1), .from_count = 1);
    fw_context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cost_field_is_that_of_plain_relaxation_to_the_last_bit),
        cmocka_unit_test(directions_follow_any_field_of_steps),
        cmocka_unit_test(whole_costs_that_are_entered_give_whole_distances_in_any_layout),
        cmocka_unit_test(bad_costs_and_combinations_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
