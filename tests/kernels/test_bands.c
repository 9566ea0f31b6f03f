/* The methods of grid/distance/bands against plain_field.h, bit for bit, on every instruction set
 * and at guard pages. The cases cross each switch between lanes and between kernels. */
#include <math.h>
#include <string.h>

#include "fewest/tile.h"
#include "grid/array/convert.h"
#include "grid/distance/axis_order.h"
#include "grid/distance/methods.h"
#include "plain_field.h"
#include "support.h"

enum {
    MOST_AXES = 4
};

static const fw_metric METRICS[] = {FW_TAXICAB, FW_CHESSBOARD, FW_EUCLIDEAN};

typedef struct field_case {
    fw_array grid; /* without its data */
    uint8_t *cells;
    fw_distance_options options;
    fw_type type;         /* of the distances */
    fw_type nearest_type; /* or 0 */
    double bound;
} field_case;

static bool one_in(size_t odds) {
    return random_below(odds) == 0;
}

/* A grid of ones. */
static field_case make_case(fw_metric metric, size_t dims, const size_t *shape) {
    field_case made = {.grid = fw_array_packed(NULL, FW_U8, dims, shape),
                       .options = {sizeof made.options, .metric = metric},
                       .type = metric == FW_EUCLIDEAN ? FW_F32 : FW_U32};
    made.cells = malloc(fw_cell_count(&made.grid));
    REQUIRE(made.cells);
    memset(made.cells, 1, fw_cell_count(&made.grid));
    return made;
}

static fw_line line_of(fw_array array) {
    return (fw_line){array.data, (ptrdiff_t)fw_type_size(array.type), fw_cell_count(&array),
                     array.type};
}

static fw_array guarded_like(const fw_array *grid, fw_type type, guarded *buffer) {
    *buffer = guarded_make(fw_cell_count(grid) * fw_type_size(type), one_in(2));
    return fw_array_packed(buffer->data, type, grid->dims, grid->shape);
}

static void solve_in_bands(fw_cpu cpu, const fw_array *grid, const fw_distance_options *options,
                           const fw_array *distances) {
    fw_context *context = context_with((fw_context_options){.threads = 1});
    context->cpu = cpu;
    fw_pool pool = fw_pool_make(context);
    fw_request request;
    bool served = false;
    REQUIRE(fw_request_open(&pool, grid, options, distances, &request) == FW_OK);
    REQUIRE(fw_order_axes_for_rows(&request) == FW_OK);
    REQUIRE((options->metric == FW_EUCLIDEAN ? fw_band_squares : fw_band_steps)(&request,
                                                                                &served) == FW_OK);
    REQUIRE(served);
    fw_pool_clear(&pool);
    fw_context_free(context);
}

/* Compares an output with some values, and spoils it for the next set. */
static void require_cells(fw_cpu cpu, fw_array output, const double *expected) {
    fw_line line = line_of(output);
    size_t size = line.count * (size_t)line.stride;
    line.cells = malloc(size);
    REQUIRE(line.cells);
    fw_store_reals(line, expected);
    if (memcmp(line.cells, output.data, size) != 0) {
        fprintf(stderr, "wrong with %s: %zu axes, rows of %zu, %zu cells of %s\n", fw_cpu_name(cpu),
                output.dims, fw_row_length(&output), line.count, fw_type_name(output.type));
        abort();
    }
    memset(output.data, 0x5A, size);
    free(line.cells);
}

/* Frees the case. */
static void check(field_case made) {
    size_t count = fw_cell_count(&made.grid);
    guarded buffers[3];
    fw_array grid = guarded_like(&made.grid, made.grid.type, &buffers[0]);
    fw_array distances = guarded_like(&grid, made.type, &buffers[1]);
    fw_array nearest =
        guarded_like(&grid, made.nearest_type ? made.nearest_type : FW_U8, &buffers[2]);
    made.options.nearest = made.nearest_type ? &nearest : NULL;
    made.options.max_distance = made.bound > 0 ? &made.bound : NULL;
    plain_cell *field = plain_field(made.cells, &grid, &made.options);
    double *values = malloc(2 * count * sizeof *values);
    REQUIRE(values);
    for (size_t at = 0; at < count; at++) {
        values[at] = made.cells[at];
    }
    fw_store_reals(line_of(grid), values);
    for (size_t at = 0; at < count; at++) {
        values[at] = field[at].distance;
        values[count + at] = isinf(values[at]) ? INFINITY : (double)field[at].nearest;
    }
    for (fw_cpu cpu = FW_CPU_PORTABLE; cpu < FW_CPU_COUNT; cpu++) {
        if (fw_cpu_runs(cpu)) {
            solve_in_bands(cpu, &grid, &made.options, &distances);
            require_cells(cpu, distances, values);
            made.nearest_type ? require_cells(cpu, nearest, values + count) : (void)0;
        }
    }
    for (size_t at = 0; at < FW_COUNT_OF(buffers); at++) {
        guarded_free(buffers[at]);
    }
    free(values);
    free(field);
    free(made.cells);
}

/* Balls of sources and of a third label, from single cells to large ones. */
static void scatter_balls(const field_case *made, size_t count, size_t widest) {
    for (size_t cells = fw_cell_count(&made->grid); count > 0; count--) {
        size_t centre[MOST_AXES];
        fw_cell_coordinates(&made->grid, random_below(cells), centre);
        size_t radius = random_below(widest);
        uint8_t value = one_in(4) ? 2 : 0;
        size_t apart = cells / made->grid.shape[0];
        size_t end = FW_MIN((centre[0] + radius + 1) * apart, cells);
        for (size_t at = (centre[0] - FW_MIN(centre[0], radius)) * apart; at < end; at++) {
            size_t cell[MOST_AXES];
            size_t square = 0;
            fw_cell_coordinates(&made->grid, at, cell);
            for (size_t axis = 0; axis < made->grid.dims; axis++) {
                square += (cell[axis] - centre[axis]) * (cell[axis] - centre[axis]);
            }
            made->cells[at] = square <= radius * radius ? value : made->cells[at];
        }
    }
}

/* Whole ratios, an even spacing that is no power of two, and squares that are rounded. */
static const double SPACINGS[][MOST_AXES] = {
    {40, 4, 4, 4},       {3, 3, 30, 6}, {0.5, 1.25, 1, 2}, {700, 1, 1, 1}, {0.05, 0.05, 0.05, 0.05},
    {2.5, 0.7, 0.7, 0.7}};

static void choose_euclidean_options(field_case *made) {
    fw_distance_options *options = &made->options;
    bool keeps_order = made->grid.dims == 2 || (made->grid.dims == 3 && made->grid.shape[2] >= 8);
    if (one_in(4)) {
        options->wrap = false;
        made->nearest_type = one_in(2) ? FW_I32 : FW_U64;
    } else {
        options->signed_distance = one_in(3);
        options->labels = one_in(3);
    }
    size_t choices = FW_COUNT_OF(SPACINGS) - (made->nearest_type || !keeps_order);
    options->spacing = one_in(2) ? SPACINGS[random_below(choices)] : NULL;
    options->squared = one_in(8);
    made->type = one_in(3) || options->squared ? FW_F64 : FW_F32;
}

/* A bound lies clear of every distance, so that its slack for rounding plays no part. */
static void choose_options(field_case *made) {
    static const fw_type TYPES[] = {FW_U16, FW_U32, FW_F32, FW_I32, FW_F64, FW_U8};
    made->grid.type = one_in(2) ? FW_U8 : (fw_type)(FW_U8 + random_below(10));
    made->bound = one_in(4) ? (double)random_below(12) + 0.01234 : 0;
    made->options.wrap = made->options.metric != FW_CHESSBOARD && one_in(4);
    made->type = TYPES[random_below(FW_COUNT_OF(TYPES) - (made->bound == 0))];
    if (made->options.metric == FW_EUCLIDEAN) {
        choose_euclidean_options(made);
    }
}

static void every_width_up_to_two_vectors(void) {
    for (size_t round = 0; round < 129 * 5; round++) {
        size_t dims = 2 + random_below(2) + one_in(4);
        size_t shape[MOST_AXES] = {dims == 2 ? 32 + random_below(60) : 16, 2 + random_below(4),
                                   2 + random_below(2)};
        shape[dims - 1] = 2 + round / 5;
        if (dims > 2 && shape[dims - 1] < 8) { /* the longest axis will become the rows */
            shape[1] = 16;
        }
        field_case made = make_case(METRICS[FW_MIN(round % 5, 2)], dims, shape);
        scatter_balls(&made, random_below(one_in(3) ? 60 : 5), 1 + random_below(9));
        choose_options(&made);
        check(made);
    }
}

/* The distances rise and fall from batch to batch, so the lanes and the kernels take turns. */
static void smooth_shapes_near_and_far(void) {
    for (size_t round = 0; round < 36; round++) {
        size_t shapes[][3] = {{500 + random_below(200), 30 + random_below(90)},
                              {32 + random_below(40), 300 + random_below(100)},
                              {3 + random_below(4), 100 + random_below(60), 8 + random_below(40)}};
        field_case made =
            make_case(METRICS[FW_MIN(round / 3 % 6, 2)], 2 + (round % 3 == 2), shapes[round % 3]);
        scatter_balls(&made, 1 + random_below(4), 1 + random_below(25));
        choose_options(&made);
        check(made);
    }
}

/* A wall of sources at one end of an axis, or a single one, gives distances up to `longest`. */
static void check_long_axis(fw_metric metric, size_t dims, size_t axis, size_t longest,
                            double bound) {
    size_t shape[] = {dims == 3 ? 8 : longest < 500 ? 32 : 16, 4, 8};
    shape[axis] = longest + 1;
    field_case made = make_case(metric, dims, shape);
    size_t place = one_in(2) ? 0 : longest;
    for (size_t at = 0, cells = fw_cell_count(&made.grid), step = made.grid.strides[axis];
         at < cells; at++) {
        made.cells[at] = at / step % shape[axis] != place;
    }
    if (one_in(3)) {
        memset(made.cells, 1, fw_cell_count(&made.grid));
        made.cells[place * made.grid.strides[axis]] = 0;
    }
    made.bound = bound;
    made.type = metric == FW_EUCLIDEAN || one_in(2) ? FW_F32 : FW_U32;
    made.options.signed_distance = metric == FW_EUCLIDEAN && longest < 1000 && one_in(3);
    check(made);
}

static void distances_of_254_to_257(void) {
    for (size_t round = 0; round < 4 * 3 * 5; round++) {
        size_t way = round / 12;
        size_t dims = way < 2 ? 2 : 3;
        check_long_axis(METRICS[round / 4 % 3], dims, way % dims, 254 + round % 4, 0);
        check_long_axis(METRICS[round / 4 % 3], dims, way % dims, 300, (double)(254 + round % 4));
    }
}

/* Most of the grid is near its sources, so it stays in 16-bit lanes for as long as they hold it. */
static void a_square_near_65535_among_short_distances(void) {
    for (size_t far = 253; far <= 257; far++) {
        const size_t shape[] = {70, 1300};
        field_case made = make_case(FW_EUCLIDEAN, 2, shape);
        for (size_t row = 0; row < shape[0]; row++) {
            made.cells[row * shape[1] + far] = 0;
            for (size_t at = far + 40; at < shape[1]; at += 40) {
                made.cells[row * shape[1] + at] = 0;
            }
        }
        made.bound = one_in(2) ? 255.99 : 0;
        check(made);
    }
}

static void distances_near_65535(void) {
    for (size_t longest = 65533; longest <= 65536; longest++) {
        check_long_axis(METRICS[longest % 2], 2, 0, longest, 0);
        check_long_axis(FW_EUCLIDEAN, 2, 0, longest, 0);
    }
    check_long_axis(FW_TAXICAB, 2, 0, 66000, 0);
    check_long_axis(FW_CHESSBOARD, 2, 0, 66000, 65535);
}

/* 4096^2 is the last square that every f32 holds, and 46,341^2 the first that 31 bits do not. */
static void squares_near_the_limits_of_f32_and_of_32_bit_lanes(void) {
    check_long_axis(FW_EUCLIDEAN, 2, 0, 4200, 0);
    check_long_axis(FW_EUCLIDEAN, 2, 1, 4200, 0);
    check_long_axis(FW_EUCLIDEAN, 2, 0, 46338, 0);
    check_long_axis(FW_EUCLIDEAN, 2, 0, 46341, 0);
}

/* A row of sources in every batch hides the long distances between them from the choice of kernel,
 * so the window has to give up. */
static void long_distances_between_rows_of_sources(void) {
    static const double SPACING[][2] = {{32, 1}, {22.1, 0.7}};
    for (size_t round = 0; round < 4; round++) {
        const size_t shape[] = {72, 600 + random_below(200)};
        field_case made = make_case(FW_EUCLIDEAN, 2, shape);
        for (size_t row = 31; row < shape[0]; row += 32) {
            memset(made.cells + row * shape[1], 0, shape[1]);
        }
        made.options.spacing = SPACING[round % 2];
        made.options.signed_distance = round >= 2;
        check(made);
    }
}

/* One column is all sources, and each other has a single one. So a bisection along the middle axis
 * has to solve its lanes apart. A tile's first axis stays first, however short. */
static void lanes_that_disagree_along_long_lines(void) {
    static const fw_beacons NONE[6] = {{0}};
    const size_t shape[] = {2, 1500 + random_below(100), 19};
    for (size_t round = 0; round < 4; round++) {
        field_case made = make_case(round % 2 ? FW_CHESSBOARD : FW_EUCLIDEAN, 3, shape);
        size_t count = fw_cell_count(&made.grid);
        for (size_t at = 0; at < shape[1] + shape[2]; at++) {
            size_t place = at < shape[1] ? at : round < 2 ? 0 : random_below(shape[1]);
            made.cells[place * shape[2] + (at < shape[1] ? 0 : at - shape[1])] = 0;
        }
        made.grid.data = made.cells;
        plain_cell *field = plain_field(made.cells, &made.grid, &made.options);
        double *values = malloc(count * sizeof *values);
        REQUIRE(values);
        for (size_t at = 0; at < count; at++) {
            values[at] = field[at].distance;
        }
        guarded buffer;
        fw_array distances = guarded_like(&made.grid, round % 2 ? FW_U32 : FW_F64, &buffer);
        fw_context *context = context_with((fw_context_options){0});
        for (context->cpu = FW_CPU_PORTABLE; context->cpu < FW_CPU_COUNT; context->cpu++) {
            if (fw_cpu_runs(context->cpu)) {
                REQUIRE(fw_tile_distance(context, &made.grid, made.options.metric, NONE,
                                         &distances) == FW_OK);
                require_cells(context->cpu, distances, values);
            }
        }
        fw_context_free(context);
        guarded_free(buffer);
        free(values);
        free(field);
        free(made.cells);
    }
}

static void note_set(fw_cpu cpu) {
    (void)cpu;
}

int main(void) {
    every_width_up_to_two_vectors();
    smooth_shapes_near_and_far();
    distances_of_254_to_257();
    a_square_near_65535_among_short_distances();
    distances_near_65535();
    long_distances_between_rows_of_sources();
    lanes_that_disagree_along_long_lines();
    squares_near_the_limits_of_f32_and_of_32_bit_lanes();
    check_each_instruction_set(note_set); /* to show which were skipped */
    return 0;
}
