#include "grid/distance/bands/batch.h"

#include "grid/distance/axis_order.h"
#include "grid/distance/bands/roots.h"

enum {
    SAMPLE_STEP = 32 /* columns, for the mean */
};

static bool window_is_faster(const fw_square_solver *solver, const fw_square_scratch *own,
                             size_t axis, double reach) {
    const fw_request *request = solver->bands.request;
    const fw_weights *weights = &solver->weights;
    double usual = own->mean;
    if (axis < request->grid.dims - 1) { /* a later axis has yet to shorten its distances */
        usual = (usual + fw_root_of(weights, FW_MIN(own->greatest, weights->limit))) / 2;
    }
    return usual * usual <= reach * reach * weights->of_axis[axis] ||
           (double)request->grid.shape[axis] <= reach;
}

/* What turns a batch's squares into those of the solver's weights. */
static double to_solver(const fw_square_batch *batch) {
    return batch->solver->weights.key_unit / batch->weights->key_unit;
}

/* Chooses a batch's lanes, and with them its slices and its limit. */
static void open_batch(fw_square_batch *batch, const fw_band *band) {
    const fw_square_solver *solver = batch->solver;
    const fw_slice_layout *layout = &solver->bands.layout;
    const fw_weights *weights = &solver->weights;
    for (size_t wide = solver->lanes[0] == solver->lanes[1]; wide < 2; wide++) {
        batch->wide = wide;
        batch->lane = solver->lanes[wide];
        batch->short_keys = layout->request->options.nearest && !wide;
        batch->weights = batch->short_keys ? &solver->short_keys.weights : weights;
        batch->count = FW_MIN(fw_batch_slices(layout, batch->lane), band->count - batch->first);
        double root = fw_root_of(weights, batch->own->greatest) +
                      (double)batch->count * sqrt(weights->of_axis[0]);
        double square =
            fw_square_of(weights, root) * (1 + 0x1p-40) + weights->key_unit * !weights->rounded;
        batch->limit = FW_MIN(square / to_solver(batch), batch->weights->limit);
        batch->limit = weights->rounded ? batch->limit : floor(batch->limit);
        bool suits = batch->limit + 2 * batch->weights->key_unit * batch->short_keys <
                     fw_lane_far(batch->lane);
        for (size_t axis = 1; axis < layout->request->grid.dims && !batch->short_keys; axis++) {
            suits &= window_is_faster(solver, batch->own, axis, FW_NARROW_REACH);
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

static fw_weighing weighing_of(const fw_square_batch *batch, size_t axis) {
    const fw_weights *weights = batch->weights;
    double weight = weights->of_axis[axis];
    double longest = floor(fw_root_of(weights, batch->limit / weight) * (1 + 0x1p-40));
    double far = fw_lane_far(axis == 0 ? batch->solver->gap_lane : batch->lane);
    return (fw_weighing){weight, FW_MIN(longest, far - 1), weights->chessboard};
}

static bool key_first_axis(const fw_square_batch *batch, fw_gap_rows gaps) {
    const fw_slice_layout *layout = &batch->solver->bands.layout;
    const fw_request *request = layout->request;
    const fw_short_keys *keys = batch->short_keys ? &batch->solver->short_keys : NULL;
    const size_t *steps = keys ? keys->steps : request->index_step;
    size_t last = request->grid.dims - 1;
    fw_gap_tags tags = {.cell_step = (double)steps[last],
                        .row_step = (double)steps[last - 1],
                        .slice_step = (double)steps[0],
                        .slice_bytes = layout->bytes,
                        .ahead = keys && keys->implied == 0,
                        .cap = keys ? (uint32_t)batch->limit + 1 : 0};
    for (size_t at = 0; at < batch->rows; at += gaps.rows) {
        gaps.rows = fw_evenly_spaced_rows(&request->grid, batch->first_row + at, batch->rows - at);
        tags.first = (double)fw_row_number(&request->grid, steps, batch->first_row + at);
        layout->kernels->keys->key_gaps(&gaps, &tags);
        gaps.gaps += gaps.rows * gaps.gap_pitch;
        gaps.squares += gaps.rows * gaps.pitch;
    }
    return true;
}

/* Between labels a mark is a step short of the other label, and unsigned sources need measure
 * nothing. False if no square is within the limit. */
static bool square_first_axis(const fw_square_batch *batch, const fw_band *band) {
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
static void spread_borders(const fw_square_batch *batch, size_t axis, size_t first, size_t count,
                           char *lanes) {
    const fw_slice_layout *layout = &batch->solver->bands.layout;
    fw_borders_along(&batch->worker->borders, axis, batch->first_row + first, count,
                     batch->own->bits);
    layout->kernels->squares->spread_bits(batch->lane, batch->own->bits, count,
                                          layout->request->width, lanes, batch->pitch);
}

/* What all the lines of a batch along one axis share. */
typedef struct axis_solver {
    const fw_kernels *kernels;
    fw_parabolas problem;
    fw_weighing weighing;
    bool window;
} axis_solver;

static axis_solver open_axis(const fw_square_batch *batch, size_t axis, fw_lines lines) {
    const fw_square_solver *solver = batch->solver;
    return (axis_solver){.kernels = solver->bands.layout.kernels,
                         .problem = {.lines = lines,
                                     .lowers = solver->bands.request->by_label,
                                     .limit = batch->limit + batch->short_keys,
                                     .costs = solver->costs[batch->wide][axis],
                                     .scratch = batch->own->bisection,
                                     .chessboard = solver->weights.chessboard},
                         .weighing = weighing_of(batch, axis),
                         .window = batch->lane == FW_LANE_16 ||
                                   window_is_faster(solver, batch->own, axis, FW_WIDE_REACH)};
}

/* With `by_label`, `to` comes with the borders. Returns the greatest square. */
static double solve_lines(axis_solver *along, const char *from, char *to) {
    const fw_parabolas_kernels *parabolas = along->kernels->parabolas;
    along->problem.from = from;
    along->problem.to = to;
    if (along->problem.lowers) {
        along->kernels->squares->square_borders(&along->problem.lines, along->weighing, to);
    }
    return (along->window ? parabolas->window : parabolas->bisect)(&along->problem);
}

static fw_status solve_middle_axis(fw_square_batch *batch, size_t axis) {
    const fw_request *request = batch->solver->bands.request;
    char *to = batch->own->slices[axis % 2];
    size_t size = request->grid.shape[axis];
    size_t apart = fw_rows_after_axis(request, axis);
    fw_lines lines = {batch->lane, request->width, size, apart * batch->pitch,
                      request->options.wrap};
    axis_solver along = open_axis(batch, axis, lines);
    if (request->by_label) {
        spread_borders(batch, axis, 0, batch->rows, to);
    }
    for (size_t block = 0; block < batch->rows; block += size * apart) {
        for (size_t row = block; row < block + apart; row++) {
            size_t offset = row * batch->pitch;
            (void)solve_lines(&along, batch->squares + offset, to + offset);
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

static void sample_row(fw_square_batch *batch, const char *row) {
    size_t width = batch->solver->bands.request->width;
    for (size_t at = FW_MIN(width, SAMPLE_STEP) / 2; at < width; at += SAMPLE_STEP) {
        double square = fw_lane_value(batch->lane, row + at * batch->lane);
        batch->sampled_roots +=
            fw_root_of(batch->weights, FW_MIN(square, batch->limit) * to_solver(batch));
        batch->samples++;
    }
}

/* Solves a vector of rows, or fewer, and writes them. Their own place takes the answer. */
static fw_status finish_rows(fw_square_batch *batch, size_t first, size_t count) {
    const fw_request *request = batch->solver->bands.request;
    const fw_transpose_kernels *transpose = batch->solver->bands.layout.kernels->transpose;
    const fw_square_scratch *own = batch->own;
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
    axis_solver along = open_axis(batch, axis, lines);
    double greatest = solve_lines(&along, own->columns, rows);
    turned.rows = own->columns;
    transpose->to_rows(&turned);
    if (request->outside) {
        lines.pitch = batch->lane;
        FW_TRY(request->outside->lower(request->outside->user, axis, batch->first_row + first,
                                       lines, batch->pitch, own->columns));
    }
    batch->greatest = FW_MAX(batch->greatest, greatest);
    sample_row(batch, own->columns + (count - 1) * batch->pitch);
    return fw_write_roots(batch, own->columns, first, count, greatest);
}

static fw_status solve_batch(fw_square_batch *batch, const fw_band *band) {
    const fw_slice_layout *layout = &batch->solver->bands.layout;
    size_t lanes = fw_vector_lanes(layout->kernels, batch->lane);
    if (!square_first_axis(batch, band) && !layout->request->by_label &&
        !layout->request->outside) {
        batch->own->greatest = batch->limit;
        return fw_write_roots(batch, batch->squares, 0, batch->rows, 0);
    }
    for (size_t axis = 1; axis < layout->request->grid.dims - 1; axis++) {
        FW_TRY(solve_middle_axis(batch, axis));
    }
    for (size_t row = 0; row < batch->rows; row += lanes) {
        FW_TRY(finish_rows(batch, row, FW_MIN(lanes, batch->rows - row)));
    }
    batch->own->greatest = batch->greatest * to_solver(batch);
    batch->own->mean = batch->sampled_roots / (double)batch->samples;
    return FW_OK;
}

fw_status fw_solve_band_squares(void *user, fw_band *band) {
    const fw_square_solver *solver = user;
    fw_square_scratch *own = &solver->scratch[band->worker];
    if (band->first == 0 || band->first != own->next_slice) {
        own->greatest = solver->weights.limit;
        own->mean = fw_root_of(&solver->weights, own->greatest);
    }
    own->next_slice = band->first + band->count;
    for (size_t first = 0; first < band->count;) {
        fw_square_batch batch = {solver, &solver->bands.workers[band->worker], own, .first = first};
        open_batch(&batch, band);
        FW_TRY(solve_batch(&batch, band));
        first += batch.count;
    }
    return FW_OK;
}
