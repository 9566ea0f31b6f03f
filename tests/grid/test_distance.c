/* Known answers, the limits of types, and every way to fail. */
#include <math.h>

#include "grid/array/view.h"
#include "specimen.h"
#include "unit.h"

static const uint8_t ONE = 1;

/* A grid of ones that takes no memory; `from` gives it sources. */
static fw_array ones(size_t dims, const size_t *shape) {
    fw_array grid = fw_array_packed(&ONE, FW_U8, dims, shape);
    memset(grid.strides, 0, sizeof grid.strides);
    return grid;
}

static fw_distance_options from_corner(fw_metric metric) {
    static const size_t CORNER[FW_MAX_DIMS] = {0};
    return (fw_distance_options){.struct_size = sizeof(fw_distance_options),
                                 .metric = metric,
                                 .from = CORNER,
                                 .from_count = 1};
}

TEST(the_one_call_form_gives_the_judges_answer) {
    const uint8_t cells[] = {0, 0, 0, 0, 1, 0, 1, 1, 1};
    const uint32_t expected[] = {0, 0, 0, 0, 1, 0, 1, 2, 1};
    uint32_t distances[9];
    assert_ok(fw_distance_matrix(NULL, cells, 3, 3, distances));
    assert_memory_equal(distances, expected, sizeof expected);
    assert_ok(fw_distance_matrix(NULL, NULL, 0, 3, NULL));
    assert_ok(fw_distance_matrix(NULL, NULL, 3, 0, NULL));
}

TEST(a_row_of_5000_sources_is_all_zero) {
    laid_out grid = lay_out(FW_U8, 2, (size_t[]){1, 5000}, false);
    laid_out out = lay_out(FW_F32, 2, grid.array.shape, false);
    fw_distance_options options = {.struct_size = sizeof options, .metric = FW_EUCLIDEAN};
    fw_farthest_cell farthest;
    memset(grid.block, 0, 5000);
    assert_ok(fw_distance(NULL, &grid.array, &options, &out.array));
    assert_ok(fw_farthest(NULL, &out.array, &farthest));
    assert_true(farthest.found && farthest.distance == 0 && farthest.at[1] == 0);
    free(grid.block);
    free(out.block);
}

TEST(a_grid_of_4097_squared_is_exact_to_the_last_cell) {
    const size_t side = 4097;
    fw_array grid = ones(2, (size_t[]){side, side});
    laid_out out = lay_out(FW_F64, 2, grid.shape, false);
    fw_distance_options options = from_corner(FW_EUCLIDEAN);
    assert_ok(fw_distance(NULL, &grid, &options, &out.array));
    size_t wrong = 0;
    for (size_t row = 0; row < side; row++) {
        const double *found = (const double *)out.block + row * side;
        for (size_t column = 0; column < side; column++) {
            wrong += found[column] != sqrt((double)(row * row + column * column));
        }
    }
    assert_int_equal(wrong, 0);
    free(out.block);
}

TEST(sixteen_dimensions_are_allowed) {
    const size_t shape[FW_MAX_DIMS] = {2, 2, 1, 2, 1, 1, 2, 2, 1, 1, 2, 2, 1, 2, 1, 2};
    const double expected[] = {9, 1, 3, 3};
    fw_array grid = ones(FW_MAX_DIMS, shape);
    laid_out out = lay_out(FW_F64, FW_MAX_DIMS, shape, true);
    for (fw_metric metric = FW_TAXICAB; metric <= FW_EUCLIDEAN; metric++) {
        fw_distance_options options = from_corner(metric);
        assert_ok(fw_distance(NULL, &grid, &options, &out.array));
        assert_true(cell_at(&out.array, 511) == expected[metric]);
    }
    free(out.block);
}

/* Gives the distance of the last cell of a grid of ones. */
static fw_status last_of(fw_context *context, fw_distance_options options, fw_type type,
                         size_t rows, size_t columns, double *last) {
    fw_array grid = ones(2, (size_t[]){rows, columns});
    laid_out out = lay_out(type, 2, grid.shape, false);
    fw_status status = fw_distance(context, &grid, &options, &out.array);
    *last = reached_at(&out.array, rows * columns - 1);
    free(out.block);
    return status;
}

TEST(a_type_holds_all_but_its_last_value) {
    fw_context *context = context_with((fw_context_options){0});
    double last;
    for (size_t way = 0; way < 4; way++) {
        fw_distance_options options = from_corner(FW_TAXICAB);
        options.spacing = way & 1 ? (double[]){way & 2 ? 1 : 2, way & 2 ? 2 : 1} : NULL;
        size_t size = way & 1 ? 253 : 254;
        size_t rows = way & 2 ? size : 2;
        size_t columns = way & 2 ? 2 : size;
        assert_ok(last_of(context, options, FW_U8, rows, columns, &last));
        assert_true(last == 254);
        assert_fails(context, last_of(context, options, FW_U8, rows + 1, columns, &last),
                     FW_ERROR_RANGE, "above 254");
        assert_fails(context, last_of(context, options, FW_U8, rows * 5, columns * 5, &last),
                     FW_ERROR_RANGE, "above 254");
        options.max_distance = &(double){254};
        assert_ok(last_of(context, options, FW_U8, rows * 5, columns * 5, &last));
        assert_true(last == INFINITY);
    }
    fw_distance_options squared = from_corner(FW_EUCLIDEAN);
    squared.squared = true;
    assert_fails(context, last_of(context, squared, FW_F32, 2, 4097, &last), FW_ERROR_RANGE, "f32");
    fw_context_free(context);
}

/* One sweep alone sees distances that the type cannot hold. */
TEST(a_provisional_distance_may_be_too_great) {
    const size_t sources[] = {0, 0, 500, 0, 1000, 0};
    double last;
    for (size_t uneven = 0; uneven < 2; uneven++) {
        fw_distance_options options = {.struct_size = sizeof options,
                                       .from = sources,
                                       .from_count = 3,
                                       .spacing = uneven ? (double[]){1, 2} : NULL};
        assert_ok(last_of(NULL, options, FW_U8, 1001, 2, &last));
        assert_true(last == 1 + (double)uneven);
    }
}

TEST(bad_requests_are_refused) {
    fw_context *context = context_with((fw_context_options){0});
    uint32_t cells[2][300] = {0};
    const fw_array grid = fw_array_packed(cells[0], FW_U8, 2, (size_t[]){2, 150});
    const fw_array out = fw_array_packed(cells[1], FW_U32, 2, grid.shape);
    fw_array odd[] = {grid, grid, grid, grid, out, out, out};
    odd[0].dims = FW_MAX_DIMS + 1;
    odd[1].type = 0;
    odd[2].data = NULL;
    odd[3].shape[0] = SIZE_MAX / 2;
    odd[4].shape[1] = 149;
    odd[5].strides[0] = 0;
    odd[6].data = cells[0] + 1;
    const char *causes[] = {"17 dimensions", "unknown type", "is NULL",      "more cells",
                            "149 cells",     "stride of 0",  "shares memory"};
    for (size_t at = 0; at < FW_COUNT_OF(odd); at++) {
        assert_fails(
            context,
            fw_distance(context, at < 4 ? &odd[at] : &grid, NULL, at < 4 ? &out : &odd[at]),
            FW_ERROR_ARGUMENT, causes[at]);
    }
    fw_array bytes = fw_array_packed(cells[0] + 100, FW_U8, 2, grid.shape);
    const struct {
        fw_distance_options options;
        fw_status status;
        const char *cause;
    } cases[] = {
        {{.metric = 5}, FW_ERROR_ARGUMENT, "no metric"},
        {{.sources = {.pick = 9}}, FW_ERROR_ARGUMENT, "unknown pick"},
        {{.sources = {.count = 1}}, FW_ERROR_ARGUMENT, "FW_PICK_VALUES"},
        {{.from_count = 1}, FW_ERROR_ARGUMENT, "from is NULL"},
        {{.from = (size_t[]){0, 150}, .from_count = 1}, FW_ERROR_ARGUMENT, "column is 150"},
        {{.spacing = (double[]){1, NAN}}, FW_ERROR_ARGUMENT, "spacing"},
        {{.max_distance = &(double){-1}}, FW_ERROR_ARGUMENT, "0 or more"},
        {{.squared = true}, FW_ERROR_ARGUMENT, "only Euclidean"},
        {{.nearest = &out}, FW_ERROR_ARGUMENT, "share memory"},
        {{.nearest = &bytes}, FW_ERROR_RANGE, "300 cells"},
        {{.spacing = (double[]){1, 0.5}}, FW_ERROR_RANGE, "fractional"},
    };
    for (size_t at = 0; at < FW_COUNT_OF(cases); at++) {
        fw_distance_options options = cases[at].options;
        options.struct_size = sizeof options;
        assert_fails(context, fw_distance(context, &grid, &options, &out), cases[at].status,
                     cases[at].cause);
    }
    assert_fails(context, fw_farthest(context, &out, NULL), FW_ERROR_ARGUMENT, "NULL");
    fw_context_free(context);
}

TEST(long_work_can_be_cancelled) {
    fw_array grid = ones(2, (size_t[]){3000, 3000});
    laid_out out = lay_out(FW_F32, 2, grid.shape, false);
    for (size_t round = 0; round < 8; round++) {
        long polls_left = 1;
        fw_context *context = context_with((fw_context_options){
            .threads = 1 + round / 4, .cancel = cancel_later, .user = &polls_left});
        fw_distance_options options = from_corner((fw_metric)(round % 4));
        assert_fails(context, fw_distance(context, &grid, &options, &out.array), FW_ERROR_CANCELLED,
                     "cancelled");
        fw_context_free(context);
    }
    free(out.block);
}

/* The budget refuses any scratch beyond a tenth of the input and the outputs. */
TEST(scratch_stays_within_a_tenth) {
    const size_t shapes[][3] = {{1, 1024, 1024}, {3, 700, 700}, {700, 700, 3}, {192, 128, 128}};
    for (size_t round = 0; round < 16; round++) {
        fw_array grid = ones(3, shapes[round / 4]);
        fw_distance_options options = from_corner((fw_metric)(round % 4));
        laid_out out =
            lay_out(options.metric == FW_TAXICAB ? FW_U16 : FW_F32, 3, grid.shape, false);
        size_t bytes = fw_cell_count(&grid) * (1 + fw_type_size(out.array.type));
        fw_context *context =
            context_with((fw_context_options){.threads = 1, .memory = bytes / 10});
        assert_ok(fw_distance(context, &grid, &options, &out.array));
        fw_context_free(context);
        free(out.block);
    }
}

/* Bands are chosen only if their scratch fits the budget. Otherwise steps are counted in place. */
TEST(steps_into_32_bits_need_almost_no_budget) {
    const size_t shapes[][3] = {{1, 700, 700}, {200, 40, 64}};
    for (size_t round = 0; round < 4; round++) {
        fw_array grid = ones(3, shapes[round / 2]);
        fw_distance_options options = from_corner((fw_metric)(round % 2));
        laid_out out = lay_out(FW_F32, 3, grid.shape, false);
        for (size_t budget = 2000; budget < 400000; budget += budget / 2) {
            fw_context *context =
                context_with((fw_context_options){.threads = 1, .memory = budget});
            assert_ok(fw_distance(context, &grid, &options, &out.array));
            fw_context_free(context);
        }
        free(out.block);
    }
}

/* Counts that are saved on the way pass the type's limit, but also the bound. */
TEST(a_narrow_type_that_holds_every_distance_within_the_bound_is_enough) {
    fw_array grid = ones(2, (size_t[]){100000, 8});
    laid_out out = lay_out(FW_U8, 2, grid.shape, false);
    laid_out nearest = lay_out(FW_U32, 2, grid.shape, false);
    const size_t from[] = {300, 0, 900, 0, 50000, 0};
    fw_distance_options options = {sizeof options,
                                   .from = from,
                                   .from_count = 3,
                                   .spacing = (double[]){200, 200},
                                   .max_distance = &(double){300},
                                   .nearest = &nearest.array};
    for (size_t threads = 1; threads <= 3; threads++) {
        fw_context *context = context_with((fw_context_options){.threads = threads});
        assert_ok(fw_distance(context, &grid, &options, &out.array));
        assert_true(cell_at(&out.array, 301 * 8) == 200 && isinf(reached_at(&out.array, 302 * 8)));
        fw_context_free(context);
    }
    free(out.block);
    free(nearest.block);
}

TEST(a_wrapped_thin_grid_with_diagonals_needs_almost_no_budget) {
    fw_array grid = ones(2, (size_t[]){5, 100000});
    laid_out out = lay_out(FW_F64, 2, grid.shape, false);
    fw_distance_options options = from_corner(FW_OCTILE);
    options.wrap = true;
    fw_context *context = context_with((fw_context_options){.threads = 1, .memory = 10000});
    assert_ok(fw_distance(context, &grid, &options, &out.array));
    assert_true(cell_at(&out.array, 99990) == 10);
    fw_context_free(context);
    free(out.block);
}

/* Each source is the nearest one for cells of other rounds, directly or round the wrapped axis. */
TEST(a_large_euclidean_field_is_solved_in_rounds_with_less_scratch) {
    const size_t rows = 6500;
    const size_t columns = 4000;
    const size_t sources[] = {700, 0, 3000, 0};
    fw_array grid = ones(2, (size_t[]){rows, columns});
    laid_out out = lay_out(FW_U32, 2, grid.shape, false);
    fw_context *context =
        context_with((fw_context_options){.threads = 2, .memory = rows * columns * 3 / 8});
    fw_distance_options options = from_corner(FW_EUCLIDEAN);
    options.from = sources;
    options.from_count = 2;
    options.squared = true;
    for (int wrap = 0; wrap < 2; wrap++) {
        options.wrap = wrap;
        assert_ok(fw_distance(context, &grid, &options, &out.array));
        for (size_t row = 0; row < rows; row++) {
            double gap = fmin(fabs((double)row - 700), fabs((double)row - 3000));
            gap = wrap ? fmin(gap, (double)(rows + 700 - row)) : gap;
            assert_true(cell_at(&out.array, row * columns + 3) == gap * gap + 9);
        }
    }
    fw_context_free(context);
    free(out.block);
}

TEST(a_long_thin_grid_is_swept_along_its_length) {
    const size_t length = 4200000;
    fw_context *context = context_with((fw_context_options){.threads = 2, .memory = length});
    double last;
    assert_ok(last_of(context, from_corner(FW_EUCLIDEAN), FW_F64, 1, length, &last));
    assert_true(last == (double)length - 1);
    fw_context_free(context);
}

TEST(a_grid_may_have_more_than_2_to_the_31_cells) {
#if defined(FW_SANITIZED)
    skip();
#endif
    const size_t side = 46342;
    if (fw_machine_memory() / 2 < side * side) {
        skip();
    }
    fw_array grid = ones(2, (size_t[]){side, side});
    fw_context *context = context_with((fw_context_options){0});
    fw_pool pool = fw_pool_make(context); /* its huge pages save seconds */
    laid_out out = {.array = fw_array_packed(NULL, FW_U8, 2, grid.shape)};
    assert_ok(fw_allocate(&pool, &out.array.data, side, side, false));
    fw_distance_options options = from_corner(FW_TAXICAB);
    options.from = (size_t[]){side - 1, side - 2};
    options.max_distance = &(double){200};
    assert_ok(fw_distance(NULL, &grid, &options, &out.array));
    assert_true(reached_at(&out.array, side * side - 1) == 1);
    assert_true(reached_at(&out.array, (side - 199) * side - 1) == 200);
    assert_true(reached_at(&out.array, (side - 200) * side - 1) == INFINITY);
    assert_true(reached_at(&out.array, 0) == INFINITY);
    fw_pool_clear(&pool);
    fw_context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_one_call_form_gives_the_judges_answer),
        cmocka_unit_test(a_row_of_5000_sources_is_all_zero),
        cmocka_unit_test(a_grid_of_4097_squared_is_exact_to_the_last_cell),
        cmocka_unit_test(sixteen_dimensions_are_allowed),
        cmocka_unit_test(a_type_holds_all_but_its_last_value),
        cmocka_unit_test(a_provisional_distance_may_be_too_great),
        cmocka_unit_test(bad_requests_are_refused),
        cmocka_unit_test(long_work_can_be_cancelled),
        cmocka_unit_test(scratch_stays_within_a_tenth),
        cmocka_unit_test(a_narrow_type_that_holds_every_distance_within_the_bound_is_enough),
        cmocka_unit_test(a_wrapped_thin_grid_with_diagonals_needs_almost_no_budget),
        cmocka_unit_test(steps_into_32_bits_need_almost_no_budget),
        cmocka_unit_test(a_large_euclidean_field_is_solved_in_rounds_with_less_scratch),
        cmocka_unit_test(a_long_thin_grid_is_swept_along_its_length),
        cmocka_unit_test(a_grid_may_have_more_than_2_to_the_31_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
