#include "grid/distance/bands/plan.h"

#include "grid/distance/axis_order.h"
#include "grid/distance/threads.h"

enum {
    CELLS_PER_WORKER = 1 << 17, /* for Euclidean distance; steps are four times cheaper */
    CHUNKS_PER_WORKER = 8,      /* they differ in cost */
    CELLS_PER_CHUNK = 1 << 26,  /* the caller cannot poll while it waits for another's chunk */
    FAIR_CHUNK = 24,            /* so many batches repay a chunk's two ends */
    WORKER_BYTES = 2048,        /* of small fields and margins */
    CHUNK_BYTES = 384
};

static size_t longest_chunk(const fw_bands *bands) {
    return fw_divide_up(bands->slices, bands->chunk_count);
}

/* The root of the chunk would need least memory, and half of it stays in the cache more often. */
size_t fw_band_height(const fw_bands *bands, const fw_slice_layout *layout) {
    size_t batch = fw_batch_slices(layout, layout->lane);
    size_t height = (size_t)sqrt((double)longest_chunk(bands)) / 2 + 1;
    return FW_MIN(fw_divide_up(height, batch) * batch, longest_chunk(bands));
}

size_t fw_checkpoints(const fw_bands *bands, size_t height) {
    return fw_divide_up(longest_chunk(bands), height) - 1;
}

size_t fw_spare_slices(const fw_bands *bands) {
    return fw_steps_are_diagonal(bands->request) ? 2 : 0;
}

/* A kernel reads a whole vector of rows, even where the band has fewer left. */
size_t fw_band_bytes(const fw_slice_layout *layout, size_t height) {
    size_t lanes = fw_vector_lanes(layout->kernels, layout->lane);
    size_t more_rows = layout->rows > 1 || height % lanes ? lanes : 0;
    return (height + 2) * layout->bytes + more_rows * layout->pitch;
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

static bool scratch_fits(const fw_bands *bands, const fw_lane lanes[2], size_t method) {
    size_t most = 0;
    for (fw_lane lane = lanes[0]; lane <= lanes[1]; lane *= 2) {
        size_t bytes = scratch_bytes(bands, lane, method);
        most = FW_MAX(most, bytes);
    }
    return fw_scratch_fits(bands->request, most);
}

static bool plan_workers(fw_bands *bands, const fw_lane lanes[2], fw_band_scratch *scratch,
                         const void *user) {
    fw_slice_layout layout = fw_slice_layout_of(bands->request, lanes[1], bands->slices);
    size_t method = scratch(user, &layout);
    const fw_request *request = bands->request;
    size_t share = CELLS_PER_WORKER * (request->options.metric == FW_EUCLIDEAN ? 1 : 4);
    size_t most = FW_MIN(fw_workers_for(request->context, request->cells, share), bands->slices);
    most = request->outside ? 1 : most;
    size_t fair = bands->slices / FAIR_CHUNK / fw_batch_slices(&layout, FW_LANE_REAL);
    for (bands->worker_count = most; bands->worker_count > 0; bands->worker_count--) {
        size_t workers = bands->worker_count;
        size_t each = FW_MAX(CHUNKS_PER_WORKER, request->cells / CELLS_PER_CHUNK / workers);
        for (each = workers > 1 ? FW_MAX(FW_MIN(each, fair / workers), 1) : 1; each > 0;
             each /= 2) {
            bands->chunk_count = each * workers;
            if (scratch_fits(bands, lanes, method)) {
                return true;
            }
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
