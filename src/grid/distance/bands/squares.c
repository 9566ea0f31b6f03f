/* Euclidean distance, a band at a time. A squared distance is a sum over the axes, so it is
 * minimised along one after another (Saito and Toriwaki 1994), by the kernels of parabolas.h. The
 * rows come last, and are transposed so that they too fill vectors.
 *
 * A distance changes by at most the length of a step. So each batch of slices limits the distances
 * of the next, which tells whether 16-bit lanes will hold them, and how far to look. Its mean
 * distance chooses the faster kernel.
 *
 * With `by_label`, each axis also lowers a cell to its distance along that axis to another label.
 * What a cell of another label brings from farther away can never beat that, so the kernels need
 * not know the labels. */
#include <float.h>

#include "grid/distance/axis_order.h"
#include "grid/distance/bands/bands.h"
#include "grid/distance/bands/weights.h"
#include "grid/distance/methods.h"
#include "grid/distance/offsets.h"

enum {
    FEWEST_ROWS = 16,  /* fewer would leave most lanes idle, */
    SHORTEST_ROW = 8,  /* and so would shorter ones, along the middle axes */
    NARROW_REACH = 64, /* the mean steps up to which the window is the faster kernel, in 16 bits, */
    WIDE_REACH = 24,   /* and in wider lanes */
    SAMPLE_STEP = 32
};

/* One worker's. */
typedef struct square_scratch {
    char *slices[2]; /* each middle axis moves a batch's squares to the other */
    char *columns;   /* a vector of rows, transposed; later its answer, turned back */
    char *borders;   /* a vector of rows; only with `by_label` */
    uint64_t *bits;  /* a batch's; only with `by_label` */
    void *bisection;
    double *row; /* for an output that no kernel writes; then as many nearest sources */
    size_t next_slice;
    double greatest; /* square of the batch before it */
    double mean;     /* of the roots of its squares */
    char apart[64];
} square_scratch;

typedef struct square_solver {
    fw_bands bands;
    fw_weights weights;
    fw_lane gap_lane;
    fw_lane lanes[2];                /* the narrowest that is used, and the widest */
    uint64_t *costs[2][FW_MAX_DIMS]; /* for each of those, by axis */
    bool direct;                     /* a kernel can write the output's rows */
    square_scratch *scratch;
} square_solver;

/* Slices that are solved together. */
typedef struct square_batch {
    const square_solver *solver;
    fw_band_worker *worker;
    square_scratch *own;
    size_t first; /* within the band */
    size_t count;
    size_t first_row; /* in the grid */
    size_t rows;
    bool wide;
    fw_lane lane;
    size_t pitch;
    double limit;
    char *squares;
    double greatest;
    double sampled_roots;
    size_t samples;
} square_batch;

static size_t longest_later_axis(const fw_request *request, size_t first_axis) {
    size_t longest = 0;
    for (size_t axis = 0; axis < request->grid.dims; axis++) {
        longest = axis == first_axis ? longest : FW_MAX(longest, request->grid.shape[axis]);
    }
    return longest;
}

/* The bytes of so many rows, rounded up to whole vectors of rows, in either of the lanes. */
static size_t rows_bytes(const square_solver *solver, const fw_slice_layout *layout, size_t rows) {
    size_t most = 0;
    for (size_t wide = 0; wide < 2; wide++) {
        size_t lanes = fw_vector_lanes(layout->kernels, solver->lanes[wide]);
        size_t pitch = fw_lane_pitch(solver->lanes[wide], layout->request->width);
        most = FW_MAX(most, ((rows - 1) / lanes + 1) * lanes * pitch);
    }
    return most;
}

static size_t batch_words(const fw_slice_layout *layout) {
    return layout->request->by_label ? FW_MAX(layout->rows, FW_WIDEST_VECTOR) * layout->words : 0;
}

/* It counts the tables of costs too, though workers share them. */
static size_t scratch_bytes(const void *user, const fw_slice_layout *layout) {
    const fw_request *request = layout->request;
    size_t places = fw_steps_across(request) - request->cells / request->width / layout->rows;
    return (request->grid.dims > 2 ? 2 : 1) * rows_bytes(user, layout, layout->rows) +
           (1U + request->by_label) * rows_bytes(user, layout, 1) + 8 * batch_words(layout) +
           fw_bisection_scratch(places, request->options.wrap) + 16 * request->width +
           24 * (places + 128 * request->grid.dims);
}

static bool window_is_faster(const square_solver *solver, const square_scratch *own, size_t axis,
                             double reach) {
    const fw_request *request = solver->bands.request;
    double usual = own->mean;
    if (axis < request->grid.dims - 1) { /* a later axis has yet to shorten its distances */
        usual = (usual + sqrt(FW_MIN(own->greatest, solver->weights.limit))) / 2;
    }
    return usual * usual <= reach * reach * solver->weights.of_axis[axis] ||
           (double)request->grid.shape[axis] <= reach;
}

/* Chooses a batch's lanes, and with them its slices and its limit. */
static void open_batch(square_batch *batch, const fw_band *band) {
    const square_solver *solver = batch->solver;
    const fw_slice_layout *layout = &solver->bands.layout;
    const fw_weights *weights = &solver->weights;
    for (size_t wide = solver->lanes[0] != FW_LANE_16; wide < 2; wide++) {
        batch->wide = wide;
        batch->lane = solver->lanes[wide];
        batch->count = FW_MIN(fw_batch_slices(layout, batch->lane), band->count - batch->first);
        double root = sqrt(batch->own->greatest) + (double)batch->count * sqrt(weights->of_axis[0]);
        batch->limit = FW_MIN(root * root * (1 + 0x1p-40) + weights->key_unit * !weights->rounded,
                              weights->limit);
        batch->limit = weights->rounded ? batch->limit : floor(batch->limit);
        bool suits = batch->limit < fw_lane_far(FW_LANE_16);
        for (size_t axis = 1; axis < layout->request->grid.dims; axis++) {
            suits &= window_is_faster(solver, batch->own, axis, NARROW_REACH);
        }
        if (suits) {
            break;
        }
    }
    batch->first_row = (band->first + batch->first) * layout->rows;
    batch->rows = batch->count * layout->rows;
    batch->pitch = fw_lane_pitch(batch->lane, layout->request->width);
    batch->squares = batch->own->slices[0];
}

static fw_weighing weighing_of(const square_batch *batch, size_t axis) {
    double weight = batch->solver->weights.of_axis[axis];
    double longest = floor(sqrt(batch->limit / weight) * (1 + 0x1p-40));
    double far = fw_lane_far(axis == 0 ? batch->solver->gap_lane : batch->lane);
    return (fw_weighing){weight, FW_MIN(longest, far - 1)};
}

static bool key_first_axis(const square_batch *batch, fw_gap_rows gaps) {
    const fw_slice_layout *layout = &batch->solver->bands.layout;
    const fw_request *request = layout->request;
    fw_gap_indices indices = {.cell_step = (double)fw_request_cell_step(request),
                              .row_step = (double)request->index_step[request->grid.dims - 2],
                              .slice_step = (double)request->index_step[0],
                              .slice_bytes = layout->bytes};
    for (size_t at = 0; at < batch->rows; at += gaps.rows) {
        gaps.rows = fw_evenly_spaced_rows(&request->grid, batch->first_row + at, batch->rows - at);
        indices.first = (double)fw_request_row_index(request, batch->first_row + at);
        layout->kernels->squares->key_gaps(&gaps, &indices);
        gaps.gaps += gaps.rows * gaps.gap_pitch;
        gaps.squares += gaps.rows * gaps.pitch;
    }
    return true;
}

/* Between labels a mark is a step short of the other label, and unsigned sources need measure
 * nothing. False if no square is within the limit. */
static bool square_first_axis(const square_batch *batch, const fw_band *band) {
    const fw_slice_layout *layout = &batch->solver->bands.layout;
    const fw_request *request = layout->request;
    fw_gap_rows gaps = {.gap_lane = layout->lane,
                        .gaps = band->counts + batch->first * layout->bytes,
                        .gap_pitch = layout->pitch,
                        .rows = batch->rows,
                        .width = request->width,
                        .bias = request->by_label,
                        .weighing = weighing_of(batch, 0),
                        .lane = batch->lane,
                        .squares = batch->squares,
                        .pitch = batch->pitch};
    if (request->by_label && !request->options.signed_distance) {
        fw_request_source_rows(request, batch->first_row, batch->rows, batch->own->bits);
        gaps.sources = batch->own->bits;
    }
    return request->options.nearest ? key_first_axis(batch, gaps)
                                    : layout->kernels->squares->square_gaps(&gaps);
}

/* Writes the borders of some rows along an axis into rows of lanes. */
static void spread_borders(const square_batch *batch, size_t axis, size_t first, size_t count,
                           char *lanes) {
    const fw_slice_layout *layout = &batch->solver->bands.layout;
    fw_borders_along(&batch->worker->borders, axis, batch->first_row + first, count,
                     batch->own->bits);
    layout->kernels->squares->spread_bits(batch->lane, batch->own->bits, count,
                                          layout->request->width, lanes, batch->pitch);
}

/* With `by_label`, `to` comes with the borders. Returns the greatest square. */
static double solve_lines(const square_batch *batch, size_t axis, fw_lines lines, const char *from,
                          char *to) {
    const square_solver *solver = batch->solver;
    const fw_kernels *kernels = solver->bands.layout.kernels;
    fw_parabolas problem = {lines,
                            from,
                            to,
                            solver->bands.request->by_label,
                            batch->limit,
                            solver->costs[batch->wide][axis],
                            batch->own->bisection};
    if (problem.lowers) {
        kernels->squares->square_borders(&lines, weighing_of(batch, axis), to);
    }
    bool window =
        batch->lane == FW_LANE_16 || window_is_faster(solver, batch->own, axis, WIDE_REACH);
    return (window ? kernels->parabolas->window : kernels->parabolas->bisect)(&problem);
}

static fw_status solve_middle_axis(square_batch *batch, size_t axis) {
    const fw_request *request = batch->solver->bands.request;
    char *to = batch->own->slices[axis % 2];
    size_t size = request->grid.shape[axis];
    size_t apart = fw_rows_after_axis(request, axis);
    fw_lines lines = {batch->lane, request->width, size, apart * batch->pitch,
                      request->options.wrap};
    if (request->by_label) {
        spread_borders(batch, axis, 0, batch->rows, to);
    }
    for (size_t block = 0; block < batch->rows; block += size * apart) {
        for (size_t row = block; row < block + apart; row++) {
            size_t offset = row * batch->pitch;
            (void)solve_lines(batch, axis, lines, batch->squares + offset, to + offset);
            if (request->outside) {
                size_t line = (batch->first_row + block) / size * request->width;
                FW_TRY(request->outside->lower(request->outside->user, axis, line, lines,
                                               batch->lane, to + offset));
            }
            FW_TRY(fw_output_tick(&batch->worker->output, size * request->width));
        }
    }
    batch->squares = to;
    return FW_OK;
}

static bool is_power_of_two(double value) {
    return (fw_lane_pattern(FW_LANE_REAL, value) << 12) == 0;
}

/* Leaves one row's distances and nearest sources in the scratch, as fw_write_reals takes them. */
static fw_status write_through_reals(const square_batch *batch, fw_root_rows roots, size_t row) {
    const fw_slice_layout *layout = &batch->solver->bands.layout;
    double *nearest = layout->request->options.nearest ? batch->own->row + roots.width : NULL;
    roots.rows = 1;
    roots.cells = (char *)batch->own->row;
    roots.nearest = (char *)nearest;
    roots.nearest_size = FW_LANE_REAL;
    layout->kernels->squares->write_roots(&roots);
    for (size_t at = 0; nearest && at < roots.width; at++) {
        int64_t index;
        memcpy(&index, nearest + at, sizeof index);
        nearest[at] = (double)index;
    }
    return fw_write_reals(&batch->worker->output, row, batch->own->row, nearest);
}

/* Writes rows that are evenly spaced in the outputs. */
static void write_directly(const square_batch *batch, fw_root_rows roots, size_t row,
                           double greatest) {
    const fw_slice_layout *layout = &batch->solver->bands.layout;
    const fw_request *request = layout->request;
    roots.cells = fw_row_at(&request->distances, row);
    roots.stride = fw_rows_apart(&request->distances);
    roots.single = request->distances.type == FW_F32;
    double digits = is_power_of_two(roots.unit) ? 1 : roots.unit / fw_finest_bit(roots.unit);
    roots.exact_in_f32 = roots.single && !roots.squared && is_power_of_two(roots.scale) &&
                         FW_MIN(greatest, roots.limit) * digits <= 0x1p24;
    if (request->options.signed_distance) {
        fw_request_source_rows(request, row, roots.rows, batch->own->bits);
        roots.negated = batch->own->bits;
    }
    if (request->options.nearest) {
        roots.nearest = fw_row_at(&request->nearest, row);
        roots.nearest_stride = fw_rows_apart(&request->nearest);
        roots.nearest_size = (fw_lane)fw_type_size(request->nearest.type);
    }
    layout->kernels->squares->write_roots(&roots);
}

static fw_status write_rows(const square_batch *batch, const char *squares, size_t first,
                            size_t count, double greatest) {
    const square_solver *solver = batch->solver;
    const fw_request *request = solver->bands.request;
    fw_root_rows roots = {.lane = batch->lane,
                          .pitch = batch->pitch,
                          .width = request->width,
                          .limit = batch->limit,
                          .bounded = request->bound < INFINITY,
                          .unit = solver->weights.unit,
                          .squared = request->options.squared,
                          .scale = request->scale * (request->options.squared ? request->scale : 1),
                          .key_unit = solver->weights.key_unit};
    for (size_t at = 0; at < count; at += roots.rows) {
        size_t row = batch->first_row + first + at;
        roots.squares = squares + at * batch->pitch;
        roots.rows = solver->direct ? fw_evenly_spaced_rows(&request->grid, row, count - at) : 1;
        if (solver->direct) {
            write_directly(batch, roots, row, greatest);
        } else {
            FW_TRY(write_through_reals(batch, roots, row));
        }
    }
    return fw_output_tick(&batch->worker->output, count * request->width);
}

static void sample_row(square_batch *batch, const char *row) {
    size_t width = batch->solver->bands.request->width;
    for (size_t at = FW_MIN(width, SAMPLE_STEP) / 2; at < width; at += SAMPLE_STEP) {
        double square = fw_lane_value(batch->lane, row + at * batch->lane);
        batch->sampled_roots += sqrt(FW_MIN(square, batch->limit));
        batch->samples++;
    }
}

/* Solves a vector of rows, or fewer, and writes them. Their own place takes the answer. */
static fw_status finish_rows(square_batch *batch, size_t first, size_t count) {
    const fw_request *request = batch->solver->bands.request;
    const fw_transpose_kernels *transpose = batch->solver->bands.layout.kernels->transpose;
    const square_scratch *own = batch->own;
    size_t axis = request->grid.dims - 1;
    char *rows = batch->squares + first * batch->pitch;
    fw_turned_rows turned = {batch->lane, rows, batch->pitch, request->width, own->columns};
    transpose->to_columns(&turned);
    turned.columns = rows;
    if (request->by_label) {
        spread_borders(batch, axis, first, count, own->borders);
        turned.rows = own->borders;
        transpose->to_columns(&turned);
    }
    fw_lines lines = {batch->lane, count, request->width, transpose->vector_bytes,
                      request->options.wrap};
    double greatest = solve_lines(batch, axis, lines, own->columns, rows);
    turned.rows = own->columns;
    transpose->to_rows(&turned);
    if (request->outside) {
        lines.pitch = batch->lane;
        FW_TRY(request->outside->lower(request->outside->user, axis, batch->first_row + first,
                                       lines, batch->pitch, own->columns));
    }
    batch->greatest = FW_MAX(batch->greatest, greatest);
    sample_row(batch, own->columns + (count - 1) * batch->pitch);
    return write_rows(batch, own->columns, first, count, greatest);
}

static fw_status solve_batch(square_batch *batch, const fw_band *band) {
    const fw_slice_layout *layout = &batch->solver->bands.layout;
    size_t lanes = fw_vector_lanes(layout->kernels, batch->lane);
    if (!square_first_axis(batch, band) && !layout->request->by_label &&
        !layout->request->outside) {
        batch->own->greatest = batch->limit;
        return write_rows(batch, batch->squares, 0, batch->rows, 0);
    }
    for (size_t axis = 1; axis < layout->request->grid.dims - 1; axis++) {
        FW_TRY(solve_middle_axis(batch, axis));
    }
    for (size_t row = 0; row < batch->rows; row += lanes) {
        FW_TRY(finish_rows(batch, row, FW_MIN(lanes, batch->rows - row)));
    }
    batch->own->greatest = batch->greatest;
    batch->own->mean = batch->sampled_roots / (double)batch->samples;
    return FW_OK;
}

static fw_status solve_band(void *user, fw_band *band) {
    const square_solver *solver = user;
    square_scratch *own = &solver->scratch[band->worker];
    if (band->first == 0 || band->first != own->next_slice) {
        own->greatest = solver->weights.limit;
        own->mean = sqrt(own->greatest);
    }
    own->next_slice = band->first + band->count;
    for (size_t first = 0; first < band->count;) {
        square_batch batch = {solver, &solver->bands.workers[band->worker], own, .first = first};
        open_batch(&batch, band);
        FW_TRY(solve_batch(&batch, band));
        first += batch.count;
    }
    return FW_OK;
}

/* In 16 bits only the window is used, and no cost above 2^16. */
static fw_status list_costs(square_solver *solver, size_t wide, size_t axis) {
    const fw_request *request = solver->bands.request;
    fw_lane lane = solver->lanes[wide];
    size_t size = request->grid.shape[axis];
    size_t reach = lane == FW_LANE_16 ? FW_MIN(size, 256) : size + request->options.wrap * size / 2;
    reach += FW_SPARE_COSTS;
    uint64_t *costs;
    FW_TRY(FW_NEW(request->pool, costs, 2 * reach + 1));
    for (size_t steps = 0; steps <= reach; steps++) {
        double cost = solver->weights.of_axis[axis] * ((double)steps * (double)steps);
        costs[reach - steps] = costs[reach + steps] = fw_lane_pattern(lane, cost);
    }
    solver->costs[wide][axis] = costs + reach;
    return FW_OK;
}

static fw_status make_scratch(const square_solver *solver, square_scratch *own) {
    const fw_slice_layout *layout = &solver->bands.layout;
    const fw_request *request = layout->request;
    fw_pool *pool = request->pool;
    for (size_t at = 0; at < (request->grid.dims > 2 ? 2U : 1U); at++) {
        FW_TRY(fw_lanes_new(pool, rows_bytes(solver, layout, layout->rows), &own->slices[at]));
    }
    FW_TRY(fw_lanes_new(pool, rows_bytes(solver, layout, 1), &own->columns));
    if (request->by_label) {
        FW_TRY(fw_lanes_new(pool, rows_bytes(solver, layout, 1), &own->borders));
        FW_TRY(FW_NEW(pool, own->bits, batch_words(layout)));
    }
    if (solver->lanes[1] != FW_LANE_16) {
        size_t bytes = fw_bisection_scratch(longest_later_axis(request, 0), request->options.wrap);
        FW_TRY(fw_allocate(pool, &own->bisection, bytes, 1, false));
    }
    return solver->direct ? FW_OK : FW_NEW(pool, own->row, 2 * request->width);
}

static bool writes_directly(const fw_request *request) {
    const fw_array *nearest = request->options.nearest ? &request->nearest : NULL;
    return request->type_limit >= FLT_MAX && !request->options.no_data &&
           fw_rows_are_packed(&request->distances) &&
           (!nearest || (fw_type_size(nearest->type) >= FW_LANE_32 && fw_rows_are_packed(nearest)));
}

static fw_status solve(square_solver *solver) {
    fw_bands *bands = &solver->bands;
    fw_request *request = bands->request;
    FW_TRY(fw_bands_open(bands));
    if (bands->first_axis != 0) {
        (void)fw_weights_of(request, &solver->weights);
    }
    solver->direct = writes_directly(request);
    for (size_t axis = 1; axis < request->grid.dims; axis++) {
        FW_TRY(list_costs(solver, 1, axis));
        solver->costs[0][axis] = solver->costs[1][axis];
        FW_TRY(solver->lanes[0] != solver->lanes[1] ? list_costs(solver, 0, axis) : FW_OK);
    }
    FW_TRY(FW_NEW_ZEROED(request->pool, solver->scratch, bands->worker_count));
    for (size_t worker = 0; worker < bands->worker_count; worker++) {
        FW_TRY(make_scratch(solver, &solver->scratch[worker]));
    }
    return fw_bands_run(bands, solver->gap_lane, solve_band, solver, &(bool){false});
}

fw_status fw_band_squares(fw_request *request, bool *served) {
    square_solver solver = {0};
    const fw_weights *weights = &solver.weights;
    if (request->cells / request->width < FEWEST_ROWS ||
        (request->grid.dims > 2 && request->width < SHORTEST_ROW) ||
        !fw_weights_of(request, &solver.weights)) {
        return FW_OK;
    }
    size_t slices = request->grid.shape[fw_longest_across_rows(request)];
    solver.gap_lane = slices + (request->outside ? request->outside->longest_gap : 0) < UINT16_MAX
                          ? FW_LANE_16
                          : FW_LANE_32;
    bool narrow = weights->narrow && solver.gap_lane == FW_LANE_16;
    bool always_narrow = narrow && weights->limit <= NARROW_REACH * NARROW_REACH;
    solver.lanes[0] = narrow ? FW_LANE_16 : weights->wide;
    solver.lanes[1] = always_narrow ? FW_LANE_16 : weights->wide;
    *served = fw_bands_plan(request, solver.gap_lane, scratch_bytes, &solver, &solver.bands);
    return *served ? solve(&solver) : FW_OK;
}
