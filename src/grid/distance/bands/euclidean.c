/* Prepares a request for batch.h: whether it suits, its lanes, its tables and its scratch. */
#include "grid/distance/axis_order.h"
#include "grid/distance/bands/roots.h"
#include "grid/distance/methods.h"

enum {
    FEWEST_ROWS = 16,
    SHORTEST_ROW = 8, /* with more than two axes, */
    MANY_AXES = 5,    /* and twice that with so many, and labels */
    MOST_UNEVEN = 32, /* a ratio of spacings */
    LONG_LINE = 512
};

/* The lengths of the axes after the first, added up. */
static size_t later_places(const fw_slice_layout *layout) {
    const fw_request *request = layout->request;
    return fw_steps_across(request) - request->cells / request->width / layout->rows;
}

/* The bytes of so many rows, rounded up to whole vectors of rows, in either of the lanes. Short
 * keys are chosen only after the plan, which must leave room for them. */
static size_t rows_bytes(const fw_square_solver *solver, const fw_slice_layout *layout,
                         size_t rows) {
    size_t most = 0;
    for (size_t wide = 0; wide < 2; wide++) {
        fw_lane lane = layout->request->options.nearest && !wide ? FW_LANE_32 : solver->lanes[wide];
        size_t lanes = fw_vector_lanes(layout->kernels, lane);
        size_t pitch = fw_lane_pitch(lane, layout->request->width);
        most = FW_MAX(most, fw_round_up(rows, lanes) * pitch);
    }
    return most;
}

static size_t batch_words(const fw_slice_layout *layout) {
    return layout->request->by_label ? FW_MAX(layout->rows, FW_WIDEST_VECTOR) * layout->words : 0;
}

/* It counts the tables of costs too, though workers share them. */
static size_t scratch_bytes(const void *user, const fw_slice_layout *layout) {
    const fw_request *request = layout->request;
    size_t places = later_places(layout);
    return (request->grid.dims > 2 ? 2 : 1) * rows_bytes(user, layout, layout->rows) +
           (1U + request->by_label) * rows_bytes(user, layout, 1) + 8 * batch_words(layout) +
           fw_bisection_scratch(places, request->options.wrap) +
           (request->options.nearest ? 20U : 16U) * request->width +
           24 * (places + 128 * request->grid.dims);
}

/* In 16 bits only the window is used, and no cost above 2^16. */
static fw_status list_costs(fw_square_solver *solver, size_t wide, size_t axis) {
    const fw_request *request = solver->bands.request;
    fw_lane lane = solver->lanes[wide];
    bool short_keys = request->options.nearest && lane == FW_LANE_32;
    const fw_weights *weights = short_keys ? &solver->short_keys.weights : &solver->weights;
    size_t reach = fw_costs_reach(request->grid.shape[axis], request->options.wrap);
    if (lane == FW_LANE_16) {
        reach = FW_MIN(reach, fw_costs_reach((size_t)fw_root_of(weights, 1 << 16), false));
    }
    uint64_t *costs;
    FW_TRY(FW_NEW(request->pool, costs, 2 * reach + 1));
    solver->costs[wide][axis] =
        fw_list_costs(lane, weights->chessboard, weights->of_axis[axis], reach, costs);
    for (size_t at = 1; at <= reach && short_keys && axis == solver->short_keys.implied; at++) {
        costs[reach + at] = fw_lane_pattern(lane, fw_lane_value(lane, costs + reach + at) + 1);
    }
    return FW_OK;
}

static fw_status make_scratch(const fw_square_solver *solver, fw_square_scratch *own) {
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
        size_t bytes = fw_bisection_scratch(later_places(layout), request->options.wrap);
        FW_TRY(fw_allocate(pool, &own->bisection, bytes, 1, false));
    }
    if (request->options.nearest) {
        FW_TRY(FW_NEW(pool, own->sources, request->width + FW_WIDEST_VECTOR));
    }
    return solver->direct && !request->values.data ? FW_OK
                                                   : FW_NEW(pool, own->row, 2 * request->width);
}

static fw_status solve(fw_square_solver *solver) {
    fw_bands *bands = &solver->bands;
    fw_request *request = bands->request;
    FW_TRY(fw_bands_open(bands));
    if (bands->first_axis != 0) {
        (void)fw_weights_of(request, &solver->weights);
    }
    if (request->options.nearest && solver->gap_lane == FW_LANE_16 &&
        fw_short_keys_of(request, &solver->weights, &solver->short_keys)) {
        solver->lanes[0] = FW_LANE_32;
    }
    solver->direct = fw_writes_roots_directly(request);
    for (size_t axis = 1; axis < request->grid.dims; axis++) {
        FW_TRY(list_costs(solver, 1, axis));
        solver->costs[0][axis] = solver->costs[1][axis];
        FW_TRY(solver->lanes[0] != solver->lanes[1] ? list_costs(solver, 0, axis) : FW_OK);
    }
    FW_TRY(FW_NEW_ZEROED(request->pool, solver->scratch, bands->worker_count));
    for (size_t worker = 0; worker < bands->worker_count; worker++) {
        FW_TRY(make_scratch(solver, &solver->scratch[worker]));
    }
    return fw_bands_run(bands, solver->gap_lane, fw_solve_band_squares, solver, &(bool){false});
}

/* A vector holds neighbouring rows, or for a middle axis neighbouring columns. There must be enough
 * of them, and they must lie close enough to have their nearest sources in the same places. */
static bool fills_lanes(const fw_request *request) {
    size_t dims = request->grid.dims;
    bool close = true;
    for (size_t axis = 1; axis < dims; axis++) {
        double apart = request->spacing[axis == dims - 1 ? dims - 2 : dims - 1];
        close &=
            apart <= MOST_UNEVEN * request->spacing[axis] || request->grid.shape[axis] < LONG_LINE;
    }
    size_t shortest =
        dims == 2 ? 1 : (size_t)SHORTEST_ROW << (dims >= MANY_AXES && request->by_label);
    return close && request->cells / request->width >= FEWEST_ROWS && request->width >= shortest;
}

/* A short bound needs only the narrowest lanes, since a longer gap may as well be "far". */
static void choose_lanes(const fw_request *request, fw_square_solver *solver) {
    const fw_weights *weights = &solver->weights;
    size_t longest_gap = request->grid.shape[fw_longest_across_rows(request)] +
                         (request->outside ? request->outside->longest_gap : 0);
    bool all_short = weights->narrow && weights->limit <= fw_square_of(weights, FW_NARROW_REACH);
    solver->gap_lane = all_short ? FW_LANE_8 : longest_gap < UINT16_MAX ? FW_LANE_16 : FW_LANE_32;
    solver->lanes[0] =
        weights->narrow && solver->gap_lane <= FW_LANE_16 ? FW_LANE_16 : weights->wide;
    solver->lanes[1] = all_short ? FW_LANE_16 : weights->wide;
}

fw_status fw_band_squares(fw_request *request, bool *served) {
    fw_square_solver solver = {0};
    if (!fills_lanes(request) || !fw_weights_of(request, &solver.weights)) {
        return FW_OK;
    }
    choose_lanes(request, &solver);
    *served = fw_bands_plan(request, (fw_lane[]){solver.gap_lane, solver.gap_lane}, scratch_bytes,
                            &solver, &solver.bands);
    return *served ? solve(&solver) : FW_OK;
}
