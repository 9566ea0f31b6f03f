/* Long and thin grids: their scratch, their polls, and the joins between the pieces of a row. */
#include <limits.h>
#include <math.h>

#include "fewest/route.h"
#include "fewest/tile.h"
#include "grid/array/bulk.h"
#include "grid/array/view.h"
#include "specimen.h"
#include "unit.h"

static const uint8_t ONE = 1;
static const size_t CORNER[3] = {0};
static const double SPACING[] = {1, 0.3, 0.1};
static const double NO_CELL = 7;

/* A grid of ones that takes no memory. */
static fw_array ones(size_t dims, const size_t *shape) {
    fw_array grid = fw_array_packed(&ONE, FW_U8, dims, shape);
    memset(grid.strides, 0, sizeof grid.strides);
    return grid;
}

TEST(a_thin_grid_needs_a_tenth_in_scratch_whichever_way_it_lies) {
    const size_t shapes[][3] = {{1, 1, 100000}, {1, 100000, 1}, {1, 3, 20000}, {20000, 3, 1},
                                {2, 2, 50000},  {2, 50000, 2},  {50000, 2, 2}, {1, 40, 2500}};
    for (size_t round = 0; round < 8 * FW_COUNT_OF(shapes); round++) {
        fw_array grid = ones(3, shapes[round / 8]);
        laid_out out = lay_out(FW_F64, 3, grid.shape, false);
        laid_out nearest = lay_out(FW_U32, 3, grid.shape, false);
        fw_distance_options options = {sizeof options, (fw_metric)(round % 4), .from = CORNER,
                                       .from_count = 1};
        if (round % 8 >= 4) {
            options.wrap = random_below(2);
            options.signed_distance = random_below(2);
            options.nearest = random_below(2) ? &nearest.array : NULL;
            options.spacing = round % 4 != FW_CHESSBOARD ? SPACING : NULL;
        }
        size_t bytes = fw_cell_count(&grid) * (options.nearest ? 13 : 9);
        fw_context *context =
            context_with((fw_context_options){.threads = 8, .memory = bytes / 10});
        assert_ok(fw_distance(context, &grid, &options, &out.array));
        fw_context_free(context);
        free(out.block);
        free(nearest.block);
    }
}

/* Under a budget that is too small for whole rows, they are turned, or taken in windows. */
TEST(thin_grids_match_the_definition_under_a_small_budget) {
    fw_context *context = context_with((fw_context_options){.threads = 1, .memory = 100000});
    for (size_t round = 0; round < 80;) {
        specimen made;
        specimen_make(&made, (fw_metric)(round % 4), 12000);
        size_t longest = 0;
        for (size_t axis = 0; axis < made.grid.array.dims; axis++) {
            longest = FW_MAX(longest, made.grid.array.shape[axis]);
        }
        if (longest > 2000 && (round % 8 < 4) == (longest == made.cells)) {
            assert_ok(specimen_solve(context, &made));
            specimen_check(&made, 30);
            round++;
        }
        specimen_free(&made);
    }
    fw_context_free(context);
}

static bool same_cells(const fw_array *one, const fw_array *other, double slack) {
    bool same = true;
    for (size_t at = 0, cells = fw_cell_count(one); at < cells; at++) {
        double value = cell_at(one, at);
        same &=
            value == cell_at(other, at) || fabs(value - cell_at(other, at)) <= slack * fabs(value);
    }
    return same;
}

/* The default budget leaves these rows whole. Only a sum of three uneven squares has an order. */
TEST(windows_of_columns_give_what_whole_rows_give) {
    for (size_t round = 0; round < 60; round++) {
        size_t shape[] = {1 + random_below(2), 1 + random_below(random_below(4) ? 4 : 12), 0};
        fw_metric metric = (fw_metric)(round % 4);
        shape[2] = (metric == FW_EUCLIDEAN ? 40000 : 6000) + random_below(5000);
        specimen made;
        specimen_make_shaped(&made, metric, 3, shape);
        if (made.options.spacing && metric != FW_CHESSBOARD &&
            fw_is_floating(made.distances.array.type)) {
            made.options.spacing = SPACING;
        }
        for (size_t at = random_below(made.cells), end = at + random_below(made.cells); at < end;
             at++) {
            set_cell(&made.grid.array, at % made.cells, 1);
        }
        specimen whole = made;
        whole.distances = lay_out(made.distances.array.type, 3, shape, false);
        whole.nearest =
            lay_out(made.options.nearest ? made.nearest.array.type : FW_U8, 3, shape, false);
        whole.options.nearest = made.options.nearest ? &whole.nearest.array : NULL;
        fw_context *context = context_with((fw_context_options){.threads = 2, .memory = 15 << 20});
        fw_status status = specimen_solve(NULL, &whole);
        assert_int_equal(specimen_solve(context, &made), status);
        bool ordered = metric == FW_EUCLIDEAN && made.options.spacing == SPACING;
        if (status == FW_OK) {
            assert_true(same_cells(&made.distances.array, &whole.distances.array, ordered * 2e-7));
            assert_true(!made.options.nearest ||
                        same_cells(made.options.nearest, whole.options.nearest, 0));
        }
        fw_context_free(context);
        free(whole.distances.block);
        free(whole.nearest.block);
        specimen_free(&made);
    }
}

static double gap_to(size_t place, size_t source, size_t lap) {
    double gap = fabs((double)place - (double)source);
    return lap ? fmin(gap, (double)lap - gap) : gap;
}

TEST(the_pieces_of_a_long_row_join_up) {
    const size_t length = 2 * FW_LONG_ROW + 100;
    const size_t sources[] = {70, FW_LONG_ROW - 4, 2 * FW_LONG_ROW + 20};
    fw_array grid = ones(1, &length);
    laid_out out = lay_out(FW_F32, 1, &length, false);
    laid_out nearest = lay_out(FW_U32, 1, &length, false);
    laid_out walls = lay_out(FW_U8, 1, &length, false);
    memset(walls.block, 0, length);
    set_cell(&walls.array, length - 1, 1);
    for (size_t way = 0; way < 6; way++) {
        fw_distance_options options = {
            sizeof options,       .from = sources,
            .from_count = 3,      .wall_grid = way / 2 == 1 ? &walls.array : NULL,
            .wrap = way / 2 == 2, .nearest = way % 2 ? &nearest.array : NULL};
        assert_ok(fw_distance(NULL, &grid, &options, &out.array));
        size_t wrong = 0;
        for (size_t at = 0, lap = options.wrap * length; at < length - 1; at++) {
            size_t best = sources[0];
            for (size_t other = 1; other < 3; other++) {
                best =
                    gap_to(at, sources[other], lap) < gap_to(at, best, lap) ? sources[other] : best;
            }
            wrong += ((float *)out.block)[at] != gap_to(at, best, lap) ||
                     (options.nearest && ((uint32_t *)nearest.block)[at] != best);
        }
        assert_int_equal(wrong, 0);
        assert_int_equal(isinf(cell_at(&out.array, length - 1)) != 0, options.wall_grid != NULL);
    }
    free(out.block);
    free(nearest.block);
    free(walls.block);
}

static bool count_poll(void *polls) {
    ++*(size_t *)polls;
    return false;
}

TEST(a_long_row_is_polled_on_the_way) {
    const size_t length = 4 * FW_LONG_ROW;
    size_t polls = 0;
    fw_context *context =
        context_with((fw_context_options){.threads = 1, .cancel = count_poll, .user = &polls});
    fw_array grid = ones(1, &length);
    laid_out out = lay_out(FW_U32, 1, &length, false);
    fw_distance_options options = {sizeof options, .from = CORNER, .from_count = 1};
    assert_ok(fw_distance(context, &grid, &options, &out.array));
    assert_in_range(polls, 6, 100);
    fw_map *map;
    fw_map_options heights = {sizeof heights, .minimax = true,
                              .walls = {FW_PICK_VALUES, &NO_CELL, 1}};
    polls = 0;
    assert_ok(fw_map_create(context, &grid, &heights, &map));
    assert_in_range(polls, 8, 100);
    fw_map_free(map);
    fw_context_free(context);
    free(out.block);
}

TEST(a_tile_s_long_rows_are_polled_and_join_up) {
    const size_t shape[] = {2, 2 * FW_LONG_ROW + 50};
    const size_t source = FW_LONG_ROW + 9;
    laid_out tile = lay_out(FW_U8, 2, shape, false);
    set_cell(&tile.array, source, 0);
    fw_beacon beyond[] = {{0, 1, 0}, {1, 1, 1}};
    for (size_t round = 0; round < 2; round++) {
        size_t polls = 0;
        fw_context *context =
            context_with((fw_context_options){.cancel = count_poll, .user = &polls});
        laid_out out = lay_out(round ? FW_U32 : FW_F64, 2, shape, false);
        assert_ok(fw_tile_distance(context, &tile.array, round ? FW_CHESSBOARD : FW_EUCLIDEAN,
                                   (fw_beacons[4]){[3] = {beyond, 2}}, &out.array));
        size_t wrong = 0;
        for (size_t at = 0; at < shape[1]; at++) {
            double gap = fmin(gap_to(at, source, 0), gap_to(at, shape[1], 0));
            wrong += round ? ((uint32_t *)out.block)[shape[1] + at] != fmax(gap, 1)
                           : ((double *)out.block)[shape[1] + at] != sqrt(gap * gap + 1);
        }
        assert_int_equal(wrong, 0);
        assert_in_range(polls, 16, 200);
        fw_context_free(context);
        free(out.block);
    }
    free(tile.block);
}

TEST(a_tile_s_long_row_is_lowered_from_both_ends) {
    const size_t length = 2 * FW_LONG_ROW + 50;
    laid_out field = lay_out(FW_U32, 1, &length, false);
    memset(field.block, 0xFF, length * sizeof(uint32_t));
    const uint32_t *borders[] = {&(uint32_t){3}, &(uint32_t){700}};
    assert_ok(fw_tile_lower(NULL, borders, &field.array));
    size_t wrong = 0;
    for (size_t at = 0; at < length; at++) {
        wrong += ((uint32_t *)field.block)[at] != FW_MIN(3 + at + 1, 700 + length - at);
    }
    assert_int_equal(wrong, 0);
    free(field.block);
}

static int compare_words(const void *one, const void *other) {
    return FW_COMPARE(*(const uint32_t *)one, *(const uint32_t *)other);
}

TEST(a_long_list_is_sorted_with_polls) {
    static uint32_t words[2][500001];
    long polls_left = LONG_MAX;
    fw_context *context =
        context_with((fw_context_options){.cancel = cancel_later, .user = &polls_left});
    fw_pool pool = fw_pool_make(context);
    size_t count = FW_COUNT_OF(words[0]);
    for (size_t at = 0; at < count; at++) {
        words[0][at] = words[1][at] = (uint32_t)random_below(100000);
    }
    qsort(words[0], count, sizeof **words, compare_words);
    assert_ok(fw_bulk_sort(&pool, words[1], count, sizeof **words, compare_words));
    assert_memory_equal(words[0], words[1], sizeof words[0]);
    polls_left = 0;
    assert_int_equal(fw_bulk_sort(&pool, words[1], count, sizeof **words, compare_words),
                     FW_ERROR_CANCELLED);
    fw_pool_clear(&pool);
    fw_context_free(context);
}

/* A corridor is one dead end, which is climbed a part at a time. */
TEST(a_very_long_dead_end_has_its_length) {
    const size_t shape[] = {2, 2500000};
    laid_out grid = lay_out(FW_U8, 2, shape, false);
    memset(grid.block, 0, shape[1]);
    fw_map *map;
    double length;
    assert_ok(fw_map_create(NULL, &grid.array,
                            &(fw_map_options){sizeof(fw_map_options), .metric = FW_OCTILE}, &map));
    assert_ok(fw_map_lengths(NULL, map, (size_t[]){0, 3, 0, shape[1] - 9}, 1, &length));
    assert_true(length == (double)shape[1] - 12);
    fw_map_free(map);
    free(grid.block);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thin_grid_needs_a_tenth_in_scratch_whichever_way_it_lies),
        cmocka_unit_test(thin_grids_match_the_definition_under_a_small_budget),
        cmocka_unit_test(windows_of_columns_give_what_whole_rows_give),
        cmocka_unit_test(the_pieces_of_a_long_row_join_up),
        cmocka_unit_test(a_long_row_is_polled_on_the_way),
        cmocka_unit_test(a_tile_s_long_rows_are_polled_and_join_up),
        cmocka_unit_test(a_tile_s_long_row_is_lowered_from_both_ends),
        cmocka_unit_test(a_long_list_is_sorted_with_polls),
        cmocka_unit_test(a_very_long_dead_end_has_its_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
