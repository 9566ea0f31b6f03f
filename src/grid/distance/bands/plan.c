#include "grid/distance/bands/plan.h"

#include "grid/distance/axis_order.h"
#include "grid/distance/threads.h"

enum {
    CELLS_PER_WORKER = 1 << 18, /* for Euclidean distance; steps are four times cheaper */
    CHUNKS_PER_WORKER = 8,      /* they differ in cost */
    CELLS_PER_CHUNK = 1 << 26,  /* the caller cannot poll while it waits for another's chunk */
    FAIR_CHUNK = 24,            /* so many batches repay a chunk's two ends */
    BORROWING_HEIGHT = 3,
    WORKER_BYTES = 2048, /* of small fields and margins */
    CHUNK_BYTES = 384
};

static size_t longest_chunk(const fw_bands *bands) {
    return fw_divide_up(bands->slices, bands->chunk_count);
}

size_t fw_band_height(const fw_bands *bands, const fw_slice_layout *layout) {
    size_t batch = fw_batch_slices(layout, layout->lane);
    size_t root = (size_t)sqrt((double)longest_chunk(bands));
    size_t height = bands->shape == FW_BORROWING_BANDS ? BORROWING_HEIGHT
                    : bands->shape == FW_TALL_BANDS    ? root + 1
                                                       : root / 2 + 1;
    return FW_MIN(fw_round_up(height, batch), longest_chunk(bands));
}

size_t fw_checkpoints(const fw_bands *bands, size_t height) {
    return bands->shape == FW_BORROWING_BANDS ? 0 : fw_divide_up(longest_chunk(bands), height) - 1;
}

size_t fw_spare_slices(const fw_bands *bands) {
    return fw_steps_are_diagonal(bands->request) ? 2 : 0;
}

/* A kernel reads a whole vector of rows, even where the band has fewer left. */
size_t fw_band_bytes(const fw_slice_layout *layout, size_t height) {
    size_t lanes = fw_vector_lanes(layout->kernels, layout->lane);
    size_t more_rows = layout->rows > 1 || height % lanes ? lanes : 0;
    return (height + 2 * (size_t)fw_band_has_margins(layout->request)) * layout->bytes +
           more_rows * layout->pitch;
}

static size_t scratch_bytes(const fw_bands *bands, fw_lane lane, size_t method) {
    const fw_request *request = bands->request;
    fw_slice_layout layout = fw_slice_layout_of(request, lane, bands->slices);
    size_t height = fw_band_height(bands, &layout);
    size_t slices = fw_checkpoints(bands, height) + fw_spare_slices(bands);
    size_t worker = fw_band_bytes(&layout, height) + slices * layout.bytes + method +
                    fw_border_finder_bytes(request) + layout.words * sizeof(uint64_t) +
                    WORKER_BYTES;
    size_t marks =
        (bands->slices + request->by_label * bands->chunk_count) * layout.rows * layout.words;
    bool ends = bands->chunk_count > 1 || request->options.wrap || request->outside;
    size_t chunk = (ends ? 2 * layout.bytes : 0) + CHUNK_BYTES;
    return fw_size_add(
        fw_size_mul(worker, bands->worker_count),
        fw_size_add(fw_size_mul(chunk, bands->chunk_count), marks * sizeof(uint64_t)));
}

/* What a plan is measured by. */
typedef struct scratch_needs {
    const fw_lane *lanes; /* the narrowest and the widest */
    size_t method;        /* bytes for each worker */
} scratch_needs;

static size_t most_scratch_bytes(const fw_bands *bands, scratch_needs needs) {
    size_t most = 0;
    for (fw_lane lane = needs.lanes[0]; lane <= needs.lanes[1]; lane *= 2) {
        size_t bytes = scratch_bytes(bands, lane, needs.method);
        most = FW_MAX(most, bytes);
    }
    return most;
}

/* Whether a band's part of the output is one block, with room for an aligned slice of counts. */
static bool may_borrow(const fw_bands *bands, const fw_slice_layout *layout) {
    const fw_request *request = bands->request;
    size_t bytes = layout->rows * request->width * fw_type_size(request->distances.type);
    return bands->first_axis == 0 && fw_is_packed(&request->distances) &&
           BORROWING_HEIGHT * bytes >= layout->bytes + FW_WIDEST_VECTOR;
}

/* Takes the first way to cut the grid whose scratch is within a tenth, or else the one that needs
 * least. Returns those bytes. */
static size_t choose_chunks(fw_bands *bands, size_t most_each, bool borrows, scratch_needs needs) {
    size_t tenth = fw_scratch_tenth(bands->request);
    size_t least = SIZE_MAX;
    size_t shapes = 1U + (borrows ? FW_BORROWING_BANDS : FW_TALL_BANDS);
    fw_bands tried = *bands;
    for (size_t way = 0; way < shapes * most_each && least > tenth; way++) {
        tried.chunk_count = (most_each - way / shapes) * bands->worker_count;
        tried.shape = (fw_band_shape)(way % shapes);
        size_t bytes = most_scratch_bytes(&tried, needs);
        if (bytes < least) {
            least = bytes;
            *bands = tried;
        }
    }
    return least;
}

static bool plan_workers(fw_bands *bands, const fw_lane lanes[2], fw_band_scratch *scratch,
                         const void *user) {
    const fw_request *request = bands->request;
    fw_slice_layout layout = fw_slice_layout_of(request, lanes[1], bands->slices);
    scratch_needs needs = {lanes, scratch(user, &layout)};
    size_t share = CELLS_PER_WORKER * (request->options.metric == FW_EUCLIDEAN ? 1 : 4);
    size_t most = request->outside ? 1 : fw_workers_for(request->context, request->cells, share);
    size_t fair = bands->slices / FAIR_CHUNK / fw_batch_slices(&layout, FW_LANE_REAL);
    for (size_t workers = FW_MIN(most, bands->slices); workers > 0; workers--) {
        size_t each = FW_MAX(CHUNKS_PER_WORKER, request->cells / CELLS_PER_CHUNK / workers);
        each = workers > 1 ? FW_MAX(FW_MIN(each, fair / workers), 1) : 1;
        bands->worker_count = workers;
        /* Borrowing touches the output twice, which one or two workers need seldom do. */
        if ((workers <= 2 && fw_scratch_fits(request, choose_chunks(bands, each, false, needs))) ||
            fw_scratch_fits(request,
                            choose_chunks(bands, each, may_borrow(bands, &layout), needs))) {
            return true;
        }
    }
    return false;
}

/* The first axis stays unless another is much longer, since the output then stays in order. */
bool fw_bands_plan(fw_request *request, const fw_lane lanes[2], fw_band_scratch *scratch,
                   const void *user, fw_bands *bands) {
    const size_t *shape = request->grid.shape;
    size_t longest = request->outside ? 0 : fw_longest_across_rows(request);
    if (shape[longest] >= 1U << 30 || request->width > FW_LONG_ROW) {
        return false;
    }
    bool must_move = request->grid.dims > 3 && fw_axis_order_matters(request);
    for (size_t axis = must_move || 4 * shape[0] < shape[longest] ? longest : 0;; axis = longest) {
        *bands = (fw_bands){.request = request, .first_axis = axis, .slices = shape[axis]};
        if (plan_workers(bands, lanes, scratch, user)) {
            return true;
        }
        if (axis == longest) {
            return false;
        }
    }
}
