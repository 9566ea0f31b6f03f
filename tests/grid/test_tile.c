/* The calls of fewest/tile.h against their definitions, on volumes cut in two along every axis. */
#include <math.h>

#include "fewest/distance.h"
#include "fewest/tile.h"
#include "grid/array/view.h"
#include "unit.h"

enum {
    LONGEST = 20,
    MOST_CELLS = LONGEST * LONGEST * LONGEST,
    MOST_TILES = 8,
    ROUNDS = 150
};

typedef struct scene {
    uint8_t cells[MOST_CELLS];
    fw_array grid;
    size_t cut[3];
} scene;

static void fill_scene(scene *made, size_t dims, const size_t *shape) {
    for (size_t axis = 0; axis < dims; axis++) {
        made->cut[axis] = 1 + random_below(shape[axis] - 1);
    }
    made->grid = fw_array_packed(made->cells, FW_U8, dims, shape);
    size_t count = fw_cell_count(&made->grid);
    size_t rarity = 1 + count / (1 + random_below(20));
    for (size_t at = 0; at < count; at++) {
        made->cells[at] = random_below(rarity) != 0;
    }
}

static void make_scene(scene *made, size_t dims) {
    size_t shape[3];
    for (size_t axis = 0; axis < dims; axis++) {
        shape[axis] = 2 + random_below(LONGEST - 1);
    }
    fill_scene(made, dims, shape);
}

/* Bit a of a tile's number says on which side of the cut it lies along axis a. */
static fw_array part_of(const scene *whole, fw_array array, size_t tile) {
    for (size_t axis = 0; axis < array.dims; axis++) {
        size_t first = tile >> axis & 1 ? whole->cut[axis] : 0;
        array.data = (char *)array.data + (ptrdiff_t)first * array.strides[axis];
        array.shape[axis] = first ? array.shape[axis] - first : whole->cut[axis];
    }
    return array;
}

static double plain_distance(const fw_array *grid, size_t index, fw_metric metric) {
    const uint8_t *cells = grid->data;
    double least = INFINITY;
    for (size_t other = 0, count = fw_cell_count(grid); other < count; other++) {
        double sum = 0;
        for (size_t axis = grid->dims, a = index, b = other; !cells[other] && axis-- > 0;) {
            double gap = fabs((double)(a % grid->shape[axis]) - (double)(b % grid->shape[axis]));
            sum = metric == FW_CHESSBOARD ? fmax(sum, gap)
                                          : sum + (metric == FW_TAXICAB ? gap : gap * gap);
            a /= grid->shape[axis];
            b /= grid->shape[axis];
        }
        least = cells[other] ? least : fmin(least, sum);
    }
    return metric == FW_EUCLIDEAN ? sqrt(least) : least;
}

static double as_real(uint32_t steps) {
    return steps == UINT32_MAX ? INFINITY : (double)steps;
}

/* Keeps each list that it receives in the next place. */
static bool keep(void *user, fw_beacons beacons) {
    fw_beacons **next = user;
    fw_beacon *items = calloc(beacons.count + 1, sizeof *items);
    for (size_t at = 0; items && at < beacons.count; at++) {
        items[at] = beacons.items[at];
    }
    *(*next)++ = (fw_beacons){items, beacons.count};
    return items;
}

static bool drop(void *user, fw_beacons beacons) {
    (void)beacons;
    return user == NULL;
}

static void exchange(const scene *whole, fw_metric metric, fw_beacons seen[MOST_TILES][6]) {
    for (size_t axis = 0; axis < whole->grid.dims; axis++) {
        for (size_t tile = 0; tile < 1U << whole->grid.dims; tile++) {
            fw_array part = part_of(whole, whole->grid, tile);
            fw_beacons shown[2] = {{0}};
            fw_beacons *next = shown;
            assert_ok(fw_tile_beacons(NULL, &part, metric, seen[tile], axis, keep, &next));
            size_t end = tile >> axis & 1;
            seen[tile ^ 1U << axis][2 * axis + end] = shown[!end];
            free((void *)shown[end].items);
        }
    }
}

static void exchange_and_check(const scene *whole, fw_metric metric) {
    static double reals[MOST_CELLS];
    static uint32_t steps[MOST_CELLS];
    const fw_array *grid = &whole->grid;
    bool euclidean = metric == FW_EUCLIDEAN;
    fw_array field = fw_array_packed(euclidean ? (void *)reals : steps, euclidean ? FW_F64 : FW_U32,
                                     grid->dims, grid->shape);
    fw_beacons seen[MOST_TILES][6] = {{{0}}};
    exchange(whole, metric, seen);
    for (size_t tile = 0; tile < 1U << grid->dims; tile++) {
        fw_array part = part_of(whole, *grid, tile);
        fw_array out = part_of(whole, field, tile);
        assert_ok(fw_tile_distance(NULL, &part, metric, seen[tile], &out));
        for (size_t side = 0; side < 6; side++) {
            free((void *)seen[tile][side].items);
        }
    }
    for (size_t at = 0; at < fw_cell_count(grid); at += 1 + random_below(8)) {
        assert_true((euclidean ? reals[at] : as_real(steps[at])) ==
                    plain_distance(grid, at, metric));
    }
}

TEST(tiles_that_see_their_beacons_make_the_whole_field) {
    for (size_t round = 0; round < ROUNDS; round++) {
        scene whole;
        make_scene(&whole, 2 + round % 2);
        exchange_and_check(&whole, round / 2 % 2 ? FW_EUCLIDEAN : FW_CHESSBOARD);
    }
}

TEST(beacons_reach_tiles_that_are_solved_in_bands) {
    const size_t shapes[][3] = {{400, 20}, {40, 200}, {12, 16, 40}, {100, 4, 20}, {3, 130, 20}};
    for (size_t round = 0; round < 100; round++) {
        scene whole;
        fill_scene(&whole, round % 5 < 2 ? 2 : 3, shapes[round % 5]);
        exchange_and_check(&whole, round % 2 ? FW_EUCLIDEAN : FW_CHESSBOARD);
    }
}

/* These gaps outgrow 16-bit squares, 32-bit squares and 16-bit gaps in turn. */
TEST(a_far_beacon_gets_lanes_that_hold_it) {
    static const uint32_t GAPS[] = {3, 230, 250, 46300, 46400, 65500, 70000, 30000000};
    enum {
        SIDE = 20
    };
    static uint8_t ones[SIDE][SIDE];
    static double field[SIDE][SIDE];
    memset(ones, 1, sizeof ones);
    fw_array tile = fw_array_packed(ones, FW_U8, 2, (size_t[]){SIDE, SIDE});
    fw_array out = fw_array_packed(field, FW_F64, 2, tile.shape);
    for (size_t round = 0; round < 2 * FW_COUNT_OF(GAPS); round++) {
        uint32_t steps = GAPS[round / 2];
        double gap = steps;
        fw_beacon beacons[SIDE];
        for (uint32_t line = 0; line < SIDE; line++) {
            beacons[line] = (fw_beacon){line, steps, line * line};
        }
        fw_beacons seen[4] = {{0}};
        seen[round % 2 * 2] = (fw_beacons){beacons, round % 2 ? SIDE : 1};
        assert_ok(fw_tile_distance(NULL, &tile, FW_EUCLIDEAN, seen, &out));
        for (size_t at = 0; at < SIDE * SIDE; at++) {
            size_t deep = round % 2 ? at % SIDE : at / SIDE;
            size_t aside = round % 2 ? at / SIDE : at % SIDE;
            assert_true(field[at / SIDE][at % SIDE] ==
                        sqrt((gap + deep) * (gap + deep) + aside * aside));
        }
    }
}

TEST(beacons_reach_every_band_of_a_long_tile) {
    for (size_t round = 0; round < 60; round++) {
        size_t dims = 2 + round % 2;
        size_t shape[] = {3, 4, 5};
        scene whole;
        shape[round / 4 % dims] = 100 + random_below(200);
        fill_scene(&whole, dims, shape);
        exchange_and_check(&whole, round / 2 % 2 ? FW_EUCLIDEAN : FW_CHESSBOARD);
    }
}

static double cheapest(fw_beacons beacons, fw_metric metric, size_t line, size_t depth) {
    double least = INFINITY;
    for (size_t at = 0; at < beacons.count; at++) {
        double gap = (double)(beacons.items[at].gap + depth);
        double value = beacons.items[at].value;
        double cost = metric == FW_EUCLIDEAN ? value + gap * gap : fmax(value, gap);
        least = beacons.items[at].line == line ? fmin(least, cost) : least;
    }
    return least;
}

static fw_beacons random_beacons(fw_beacon *items, size_t most_value) {
    size_t count = 0;
    for (uint32_t at = 0; at < 3 * LONGEST; at++) {
        items[count] =
            (fw_beacon){at / LONGEST, at % LONGEST + 1, (double)random_below(most_value)};
        count += random_below(3) == 0;
    }
    return (fw_beacons){items, count};
}

TEST(a_relay_keeps_every_beacon_that_could_win) {
    for (size_t round = 0; round < ROUNDS; round++) {
        fw_metric metric = round % 2 ? FW_EUCLIDEAN : FW_CHESSBOARD;
        fw_beacon near[3 * LONGEST], far[3 * LONGEST];
        fw_beacons shown = random_beacons(near, round % 2 ? 9000 : 200);
        fw_beacons behind = random_beacons(far, round % 2 ? 3000 : 60);
        fw_beacons merged = {0};
        fw_beacons *next = &merged;
        assert_ok(fw_tile_relay(NULL, metric, shown, LONGEST, behind, keep, &next));
        for (size_t at = 0; at < 900; at++) {
            assert_true(cheapest(merged, metric, at % 3, at / 3) ==
                        fmin(cheapest(shown, metric, at % 3, at / 3),
                             cheapest(behind, metric, at % 3, at / 3 + LONGEST)));
        }
        free((void *)merged.items);
    }
}

/* The line through a cell along a side's axis, and how many steps the cell is from that side. */
static size_t line_through(const fw_array *grid, size_t index, size_t side, size_t *depth) {
    size_t cell[FW_MAX_DIMS];
    size_t line = 0;
    fw_cell_coordinates(grid, index, cell);
    for (size_t axis = 0; axis < grid->dims; axis++) {
        line = axis == side / 2 ? line : line * grid->shape[axis] + cell[axis];
    }
    *depth = side % 2 ? grid->shape[side / 2] - 1 - cell[side / 2] : cell[side / 2];
    return line;
}

TEST(edges_are_the_outermost_layers_of_the_field) {
    static uint32_t rooms[6][MOST_CELLS];
    uint32_t *edges[] = {rooms[0], rooms[1], rooms[2], rooms[3], rooms[4], rooms[5]};
    for (size_t round = 0; round < ROUNDS; round++) {
        scene whole;
        make_scene(&whole, 1 + round % 3);
        assert_ok(fw_tile_edges(NULL, &whole.grid, edges));
        for (size_t at = 0, depth; at < fw_cell_count(&whole.grid); at++) {
            size_t side = random_below(2 * whole.grid.dims);
            uint32_t edge = edges[side][line_through(&whole.grid, at, side, &depth)];
            assert_true(depth > 0 || as_real(edge) == plain_distance(&whole.grid, at, FW_TAXICAB));
        }
    }
}

TEST(borders_lower_the_cells_in_line_with_them) {
    static uint32_t border[MOST_CELLS], steps[MOST_CELLS], own[MOST_CELLS];
    for (size_t round = 0; round < ROUNDS; round++) {
        scene whole;
        make_scene(&whole, 1 + round % 3);
        fw_array field = fw_array_packed(steps, FW_U32, whole.grid.dims, whole.grid.shape);
        const uint32_t *borders[6] = {0};
        size_t side = random_below(2 * field.dims);
        borders[side] = border;
        for (size_t at = 0; at < LONGEST * LONGEST; at++) {
            border[at] = (uint32_t)random_below(LONGEST) - 1;
        }
        assert_ok(fw_distance(NULL, &whole.grid, NULL, &field));
        memcpy(own, steps, sizeof own);
        assert_ok(fw_tile_lower(NULL, borders, &field));
        for (size_t at = 0, depth; at < fw_cell_count(&field); at++) {
            uint64_t beyond = border[line_through(&field, at, side, &depth)];
            assert_int_equal(steps[at], FW_MIN(own[at], beyond + depth + 1));
        }
    }
}

/* A walk from given lengths is the least, over those cells, of the length and a walk from it. */
static void lower_by_walk_from(const fw_array *walls, fw_metric metric, size_t index, double length,
                               double *least) {
    static double alone[MOST_CELLS];
    size_t cell[FW_MAX_DIMS];
    fw_cell_coordinates(walls, index, cell);
    fw_array field = fw_array_packed(alone, FW_F64, walls->dims, walls->shape);
    fw_distance_options options = {sizeof options, metric, .from = cell, .from_count = 1,
                                   .wall_grid = walls};
    assert_ok(fw_distance(NULL, walls, &options, &field));
    for (size_t at = 0; at < fw_cell_count(walls); at++) {
        least[at] = fmin(least[at], alone[at] + length);
    }
}

TEST(a_walk_starts_from_the_given_lengths) {
    static double lengths[MOST_CELLS], least[MOST_CELLS], remainders[MOST_CELLS];
    for (size_t round = 0; round < ROUNDS; round++) {
        scene walls;
        make_scene(&walls, 2 + round % 2);
        fw_metric metric = (fw_metric)(round % 3);
        size_t count = fw_cell_count(&walls.grid);
        for (size_t at = 0; at < count; at++) {
            walls.cells[at] = random_below(4) == 0;
            lengths[at] = random_below(count) < 4 ? (double)random_below(30) / 2 : INFINITY;
            least[at] = INFINITY;
            remainders[at] = 0;
        }
        for (size_t at = 0; at < count; at++) {
            if (lengths[at] < INFINITY && !walls.cells[at]) {
                lower_by_walk_from(&walls.grid, metric, at, lengths[at], least);
            }
        }
        fw_array field = fw_array_packed(lengths, FW_F64, walls.grid.dims, walls.grid.shape);
        assert_ok(fw_tile_walk(NULL, &walls.grid, metric, &field, round % 5 ? remainders : NULL));
        for (size_t at = 0; at < count; at++) {
            assert_true(lengths[at] == least[at] || fabs(lengths[at] - least[at]) < 1e-12);
        }
    }
}

TEST(bad_arguments_are_refused) {
    fw_context *context = context_with((fw_context_options){0});
    uint8_t cells[4] = {0};
    double reals[4] = {-1};
    fw_array tile = fw_array_packed(cells, FW_U8, 2, (size_t[]){2, 2});
    fw_array row = fw_array_packed(cells, FW_U8, 1, tile.shape);
    fw_array field = fw_array_packed(reals, FW_F64, 2, tile.shape);
    fw_beacons none[4] = {{0}};
    fw_beacons astray[4] = {{&(fw_beacon){2, 3, 0}, 1}};
    const fw_status bad = FW_ERROR_ARGUMENT;
    assert_fails(context, fw_tile_distance(context, &tile, FW_EUCLIDEAN, astray, &field), bad,
                 "out of order or range");
    assert_fails(context, fw_tile_distance(context, &tile, FW_CHESSBOARD, none, &field), bad,
                 "u32");
    assert_fails(context, fw_tile_distance(context, &tile, FW_OCTILE, none, &field), bad, "only");
    assert_fails(context, fw_tile_distance(context, &row, FW_EUCLIDEAN, none, &field), bad,
                 "2 or 3");
    assert_fails(context, fw_tile_beacons(context, &tile, FW_EUCLIDEAN, none, 2, drop, NULL), bad,
                 "no axis 2");
    assert_fails(context, fw_tile_relay(context, FW_EUCLIDEAN, astray[0], 2, none[0], drop, NULL),
                 bad, "cannot relay");
    assert_fails(context, fw_tile_edges(context, &tile, (uint32_t *[4]){0}), bad, "an edge");
    assert_fails(context, fw_tile_lower(context, (const uint32_t *[4]){0}, &field), bad, "u32");
    assert_fails(context, fw_tile_walk(context, &tile, FW_TAXICAB, &field, NULL), bad, "length -1");
    assert_fails(context, fw_tile_walk(context, &tile, FW_EUCLIDEAN, &field, NULL), bad, "octile");
    assert_fails(context, fw_tile_beacons(context, &tile, FW_EUCLIDEAN, none, 0, drop, context),
                 FW_ERROR_CALLBACK, "receiver");
    fw_context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_that_see_their_beacons_make_the_whole_field),
        cmocka_unit_test(beacons_reach_tiles_that_are_solved_in_bands),
        cmocka_unit_test(a_far_beacon_gets_lanes_that_hold_it),
        cmocka_unit_test(beacons_reach_every_band_of_a_long_tile),
        cmocka_unit_test(a_relay_keeps_every_beacon_that_could_win),
        cmocka_unit_test(edges_are_the_outermost_layers_of_the_field),
        cmocka_unit_test(borders_lower_the_cells_in_line_with_them),
        cmocka_unit_test(a_walk_starts_from_the_given_lengths),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
