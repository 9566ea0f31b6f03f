/* Taxicab and chessboard distance, a band at a time.
 *
 * The steps of a shortest path can be taken in any order: first those that move along the first
 * axis, then those that move along the second, and so on. So each axis needs one sweep each way.
 * The rows come last, and are transposed so that their sweeps also fill vectors.
 *
 * Counts start in 8-bit lanes. If one saturates, the rest of its chunk is done in wider lanes. */
#include "grid/distance/axis_order.h"
#include "grid/distance/bands/bands.h"
#include "grid/distance/methods.h"

enum {
    FEWEST_ROWS = 32,       /* fewer would leave most lanes idle */
    FEWEST_LONG_ROWS = 128, /* below it, the sweeps of chamfer/ win on long distances */
    LONG_ROW = 512,
    SPARSE_SIDE = 128,
    STREAMED_BYTES = 24 << 20 /* a larger output would not stay in the caches */
};

typedef struct step_scratch {
    char *columns; /* a vector of rows, transposed */
    char *rows;    /* and turned back */
    uint32_t *row; /* for an output that no kernel writes */
} step_scratch;

typedef struct step_solver {
    fw_bands bands;
    step_scratch *scratch; /* by worker */
    uint32_t bound;        /* no count above it matters */
    bool direct;           /* a kernel can write the output's rows, */
    bool packed;           /* and many at once */
} step_solver;

/* A vector of rows, each with a vector to spare, in any lanes. */
static size_t turned_bytes(const fw_slice_layout *layout) {
    return (layout->request->width + 3 * FW_WIDEST_VECTOR) *
           layout->kernels->transpose->vector_bytes;
}

static size_t turned_pitch(const fw_slice_layout *layout) {
    return fw_lane_pitch(layout->lane, layout->request->width + FW_WIDEST_VECTOR / layout->lane);
}

static size_t scratch_bytes(const void *user, const fw_slice_layout *layout) {
    (void)user;
    return 2 * turned_bytes(layout) + layout->request->width * sizeof(uint32_t);
}

static void sweep_middle_axis(const fw_slice_layout *layout, size_t axis, char *cells, size_t rows,
                              char *spare) {
    const fw_request *request = layout->request;
    size_t size = request->grid.shape[axis];
    size_t apart = fw_rows_after_axis(request, axis) * layout->pitch;
    fw_lines lines = {layout->lane, request->width, size, apart, request->options.wrap};
    for (char *block = cells; block < cells + rows * layout->pitch; block += size * apart) {
        if (request->options.metric == FW_CHESSBOARD) {
            fw_step_diagonally(layout,
                               &(fw_block_run){axis, block + apart, size - 1, 1, NULL, spare});
            fw_step_diagonally(layout, &(fw_block_run){axis, block + (size - 2) * apart, size - 1,
                                                       -1, NULL, spare});
            continue;
        }
        for (size_t at = 0; at < apart; at += layout->pitch) {
            layout->kernels->steps->sweep(&lines, block + at);
        }
    }
}

/* `longest` is the greatest count among them. */
static fw_status write_rows(const step_solver *solver, size_t worker, size_t first, size_t count,
                            double longest) {
    const fw_slice_layout *layout = &solver->bands.layout;
    const fw_request *request = layout->request;
    const step_scratch *own = &solver->scratch[worker];
    fw_lane size = (fw_lane)fw_type_size(request->distances.type);
    double most = FW_MIN(solver->bound, fw_lane_far(layout->lane) - 1);
    bool direct =
        solver->direct && size >= layout->lane && FW_MIN(longest, most) <= request->type_limit;
    bool together = direct && solver->packed && request->width * size >= FW_WIDEST_VECTOR;
    fw_step_output output = {.lane = layout->lane,
                             .pitch = turned_pitch(layout),
                             .rows = together ? count : 1,
                             .width = request->width,
                             .most = (uint32_t)most,
                             .size = direct ? size : FW_LANE_32,
                             .floating = direct && request->distances.type == FW_F32,
                             .streamed = together && request->cells * size >= STREAMED_BYTES};
    for (size_t at = 0; at < count; at += output.rows) {
        output.steps = own->rows + at * output.pitch;
        output.cells = direct ? fw_row_at(&request->distances, first + at) : (char *)own->row;
        layout->kernels->steps->write(&output);
        FW_TRY(direct ? FW_OK
                      : fw_write_wholes(&solver->bands.workers[worker].output, first + at, own->row,
                                        NULL));
    }
    return FW_OK;
}

/* Sweeps along a vector of rows, or fewer, and writes them. */
static fw_status finish_rows(const step_solver *solver, fw_band *band, size_t row, size_t count) {
    const fw_slice_layout *layout = &solver->bands.layout;
    const fw_request *request = layout->request;
    const step_scratch *own = &solver->scratch[band->worker];
    fw_row_sweep sweep = {
        {layout->lane, count, request->width, layout->pitch, request->options.wrap},
        band->counts + row * layout->pitch,
        own->columns,
        own->rows,
        turned_pitch(layout)};
    double longest = layout->kernels->steps->sweep_rows(&sweep);
    band->overflows = FW_MIN(longest, solver->bound) >= fw_lane_far(layout->lane);
    if (band->overflows) {
        return FW_OK;
    }
    FW_TRY(write_rows(solver, band->worker, band->first * layout->rows + row, count, longest));
    return fw_output_tick(&solver->bands.workers[band->worker].output, count * request->width);
}

static fw_status finish_band(void *user, fw_band *band) {
    const step_solver *solver = user;
    const fw_slice_layout *layout = &solver->bands.layout;
    char *spare = solver->bands.workers[band->worker].spare;
    size_t lanes = fw_vector_lanes(layout->kernels, layout->lane);
    size_t batch = fw_batch_slices(layout, layout->lane);
    for (size_t first = 0; first < band->count && !band->overflows; first += batch) {
        size_t count = FW_MIN(batch, band->count - first);
        char *cells = band->counts + first * layout->bytes;
        for (size_t axis = 1; axis < layout->request->grid.dims - 1; axis++) {
            sweep_middle_axis(layout, axis, cells, count * layout->rows, spare);
        }
        size_t end = (first + count) * layout->rows;
        for (size_t row = first * layout->rows; row < end && !band->overflows; row += lanes) {
            FW_TRY(finish_rows(solver, band, row, FW_MIN(lanes, end - row)));
        }
    }
    return FW_OK;
}

/* With under one source to a box of SPARSE_SIDE, 8 bits are unlikely to last. */
static fw_lane first_lane(const step_solver *solver) {
    const fw_request *request = solver->bands.request;
    size_t boxes = request->cells;
    for (size_t axis = 0; axis < request->grid.dims; axis++) {
        boxes /= FW_MIN(request->grid.shape[axis], SPARSE_SIDE);
    }
    return solver->bound >= UINT8_MAX && fw_bands_are_sparse(&solver->bands, boxes) ? FW_LANE_16
                                                                                    : FW_LANE_8;
}

static fw_status solve(step_solver *solver) {
    fw_bands *bands = &solver->bands;
    fw_request *request = bands->request;
    FW_TRY(fw_bands_open(bands));
    solver->direct = request->scale == 1 && !request->options.no_data &&
                     fw_type_size(request->distances.type) <= FW_LANE_32 &&
                     fw_rows_are_packed(&request->distances);
    solver->packed = fw_is_packed(&request->distances);
    FW_TRY(FW_NEW(request->pool, solver->scratch, bands->worker_count));
    for (size_t worker = 0; worker < bands->worker_count; worker++) {
        step_scratch *own = &solver->scratch[worker];
        FW_TRY(fw_lanes_new(request->pool, turned_bytes(&bands->layout), &own->columns));
        FW_TRY(fw_lanes_new(request->pool, turned_bytes(&bands->layout), &own->rows));
        FW_TRY(FW_NEW(request->pool, own->row, request->width));
    }
    bool overflows = true;
    for (fw_lane lane = first_lane(solver); overflows; lane *= 2) {
        FW_TRY(fw_bands_run(bands, lane, finish_band, solver, &overflows));
    }
    return FW_OK;
}

fw_status fw_band_steps(fw_request *request, bool *served) {
    const fw_distance_options *options = &request->options;
    size_t rows = request->cells / request->width;
    size_t across = fw_steps_across(request);
    step_solver solver = {.bound =
                              (uint32_t)FW_MIN(fw_steps_within(request, request->bound), across)};
    fw_lane widest = solver.bound < UINT8_MAX    ? FW_LANE_8
                     : solver.bound < UINT16_MAX ? FW_LANE_16
                                                 : FW_LANE_32;
    *served =
        rows >= (request->width < LONG_ROW ? FEWEST_ROWS : FEWEST_LONG_ROWS) &&
        fw_chamfer_whole_steps_suits(request) && !options->nearest &&
        !(options->wrap && options->metric == FW_CHESSBOARD) &&
        fw_bands_plan(request, (fw_lane[]){FW_LANE_8, widest}, scratch_bytes, NULL, &solver.bands);
    return *served ? solve(&solver) : FW_OK;
}
