#include "grid/distance/bands/bands.h"

#include "grid/distance/axis_order.h"
#include "grid/distance/threads.h"

enum {
    CELLS_PER_WORKER = 1 << 17, /* for Euclidean distance; steps are four times cheaper */
    CHUNKS_PER_WORKER = 8,      /* they differ in cost */
    CELLS_PER_CHUNK = 1 << 26,  /* the caller cannot poll while it waits for another's chunk */
    FAIR_CHUNK = 16,            /* so many batches repay a chunk's two ends */
    WORKER_BYTES = 2048,        /* of small fields and margins */
    CHUNK_BYTES = 384,
    CELLS_PER_PIECE = 1 << 18 /* that are marked between two ticks */
};

typedef struct fw_band_chunk {
    size_t first; /* slices */
    size_t end;
    size_t written;    /* the slices before this one are */
    atomic_bool taken; /* by a worker of this run */
    uint64_t *marks;   /* with `by_label`, from the slice before the first */
    char *ends[2]; /* the steps behind the slice before it, and ahead of the slice after; or NULL */
} fw_band_chunk;

enum {
    BEHIND,
    AHEAD
};

static size_t divide_up(size_t count, size_t size) {
    return (count + size - 1) / size;
}

static size_t longest_chunk(const fw_bands *bands) {
    return divide_up(bands->slices, bands->chunk_count);
}

/* The root of the chunk would need least memory, and half of it stays in the cache more often. */
static size_t band_height(const fw_bands *bands, const fw_slice_layout *layout) {
    size_t batch = fw_batch_slices(layout, layout->lane);
    size_t height = (size_t)sqrt((double)longest_chunk(bands)) / 2 + 1;
    return FW_MIN(divide_up(height, batch) * batch, longest_chunk(bands));
}

static bool needs_ends(const fw_bands *bands) {
    return bands->chunk_count > 1 || bands->request->options.wrap;
}

static size_t spare_slices(const fw_bands *bands) {
    return fw_steps_are_diagonal(bands->request) ? 2 : 0;
}

/* A kernel reads a whole vector of rows, even where the band has fewer left. */
static size_t band_bytes(const fw_slice_layout *layout, size_t height) {
    size_t lanes = fw_vector_lanes(layout->kernels, layout->lane);
    size_t more_rows = layout->rows > 1 || height % lanes ? lanes : 0;
    return (height + 2) * layout->bytes + more_rows * layout->pitch;
}

static size_t scratch_bytes(const fw_bands *bands, fw_lane lane, size_t method) {
    const fw_request *request = bands->request;
    fw_slice_layout layout = fw_slice_layout_of(request, lane, bands->slices);
    size_t height = band_height(bands, &layout);
    size_t slices = divide_up(longest_chunk(bands), height) - 1 + spare_slices(bands);
    size_t worker = band_bytes(&layout, height) + slices * layout.bytes + method +
                    fw_border_finder_bytes(request) + layout.words * sizeof(uint64_t) +
                    WORKER_BYTES;
    size_t marks =
        (bands->slices + request->by_label * bands->chunk_count) * layout.rows * layout.words;
    size_t chunk = (needs_ends(bands) || request->outside ? 2 * layout.bytes : 0) + CHUNK_BYTES;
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

static fw_status run_tasks(fw_bands *bands, fw_status (*task)(void *, size_t, size_t), void *user) {
    fw_tasks tasks = {task, user, bands->chunk_count, bands->worker_count, .name = NULL};
    return fw_run_tasks(bands->request->context, &tasks);
}

/* Marks some rows. Before the first slice lies the last, if the axis wraps; if not, a slice is
 * compared with itself. The rows stay within a slice, or are all before the last one. */
static void mark_rows(const fw_bands *bands, const fw_band_worker *own, size_t row, size_t count,
                      uint64_t *bits) {
    const fw_request *request = bands->request;
    size_t last = (bands->slices - 1) * bands->layout.rows;
    size_t other = row < last ? row + bands->layout.rows : request->options.wrap ? row - last : row;
    request->by_label ? fw_borders_between(&own->borders, row, other, count, bits)
                      : fw_request_source_rows(request, row, count, bits);
}

static fw_status mark_slices(const fw_bands *bands, fw_band_worker *own, size_t first, size_t end,
                             uint64_t *bits) {
    const fw_slice_layout *layout = &bands->layout;
    size_t width = bands->request->width;
    size_t last = (bands->slices - 1) * layout->rows;
    for (size_t row = first * layout->rows, count; row < end * layout->rows; row += count) {
        count = FW_MIN(end * layout->rows - row, CELLS_PER_PIECE / (width + 64) + 1);
        count = row < last ? FW_MIN(count, last - row) : count;
        mark_rows(bands, own, row, count, bits);
        bits += count * layout->words;
        FW_TRY(fw_output_tick(&own->output, count * width / 4));
    }
    return FW_OK;
}

static fw_status mark_chunk(void *user, size_t worker, size_t task) {
    const fw_bands *bands = user;
    const fw_band_chunk *chunk = &bands->chunks[task];
    fw_band_worker *own = &bands->workers[worker];
    uint64_t *bits = chunk->marks;
    if (bands->request->by_label) {
        size_t before = (chunk->first > 0 ? chunk->first : bands->slices) - 1;
        FW_TRY(mark_slices(bands, own, before, before + 1, bits));
        bits += bands->layout.rows * bands->layout.words;
    }
    return mark_slices(bands, own, chunk->first, chunk->end, bits);
}

fw_status fw_bands_open(fw_bands *bands) {
    fw_request *request = bands->request;
    FW_TRY(fw_make_axis_first(request, bands->first_axis));
    bands->layout = fw_slice_layout_of(request, FW_LANE_8, bands->slices);
    FW_TRY(FW_NEW_ZEROED(request->pool, bands->workers, bands->worker_count));
    for (size_t worker = 0; worker < bands->worker_count; worker++) {
        fw_band_worker *own = &bands->workers[worker];
        FW_TRY(fw_output_make(request, &own->output));
        own->output.polls = worker == 0;
        own->output.total = bands->slices;
        FW_TRY(fw_border_finder_make(request, &own->borders));
    }
    FW_TRY(FW_NEW_ZEROED(request->pool, bands->chunks, bands->chunk_count));
    for (size_t at = 0; at < bands->chunk_count; at++) {
        fw_band_chunk *chunk = &bands->chunks[at];
        chunk->first = chunk->written = (size_t)((uint64_t)bands->slices * at / bands->chunk_count);
        chunk->end = (size_t)((uint64_t)bands->slices * (at + 1) / bands->chunk_count);
        size_t rows = (chunk->end - chunk->first + request->by_label) * bands->layout.rows;
        FW_TRY(FW_NEW(request->pool, chunk->marks, rows * bands->layout.words));
    }
    return run_tasks(bands, mark_chunk, bands);
}

bool fw_bands_marks_exceed(const fw_bands *bands, size_t words) {
    size_t found = 0;
    for (const fw_band_chunk *chunk = bands->chunks; chunk < bands->chunks + bands->chunk_count;
         chunk++) {
        size_t count = (chunk->end - chunk->first) * bands->layout.rows * bands->layout.words;
        for (size_t at = 0; at < count && found <= words; at++) {
            found += chunk->marks[at] != 0;
        }
    }
    return found > words;
}

static char *slice_at(const fw_bands *bands, char *slices, size_t number) {
    return slices + number * bands->layout.bytes;
}

static void copy_slice(const fw_bands *bands, char *to, const char *from) {
    from ? (void)memcpy(to, from, bands->layout.bytes) : fw_slice_fill_far(&bands->layout, to);
}

static size_t bands_in(const fw_bands *bands, const fw_band_chunk *chunk) {
    return divide_up(chunk->end - chunk->first, bands->height);
}

static fw_marked_slices slices_of(const fw_bands *bands, const fw_band_chunk *chunk, size_t band) {
    const fw_slice_layout *layout = &bands->layout;
    size_t first = band * bands->height;
    bool late = bands->request->by_label;
    return (fw_marked_slices){.lane = layout->lane,
                              .count = FW_MIN(bands->height, chunk->end - chunk->first - first),
                              .rows = layout->rows,
                              .width = bands->request->width,
                              .pitch = layout->pitch,
                              .marks = chunk->marks + (first + late) * layout->rows * layout->words,
                              .late = late};
}

/* Fills a worker's band with chessboard steps to one side, from those of the slice beside it. */
static void sweep_diagonally(const fw_bands *bands, fw_band_worker *own, fw_marked_slices slices,
                             size_t side, const char *from) {
    size_t start = side == AHEAD ? slices.count - 1 : 0;
    copy_slice(bands, slice_at(bands, own->band, side == AHEAD ? slices.count + 1 : 0), from);
    fw_block_run run = {.first = slice_at(bands, own->band, start + 1),
                        .count = slices.count,
                        .direction = side == AHEAD ? -1 : 1,
                        .marks = slices.marks + start * slices.rows * bands->layout.words,
                        .spare = own->spare};
    fw_step_diagonally(&bands->layout, &run);
}

/* Takes the steps to one side from the slice beside a band to the slice at its other end. */
static fw_status cross_band(const fw_bands *bands, fw_band_worker *own, fw_marked_slices slices,
                            size_t side, const char *from, char *to) {
    if (fw_steps_are_diagonal(bands->request)) {
        sweep_diagonally(bands, own, slices, side, from);
        copy_slice(bands, to, slice_at(bands, own->band, side == AHEAD ? 1 : slices.count));
    } else {
        bands->layout.kernels->steps->count_through(&slices, side == AHEAD, from, to);
    }
    return fw_output_tick(&own->output, slices.count * bands->layout.bytes / 8);
}

/* Fills a worker's band with the steps either way. `behind` may be the last slice of the old one.
 */
static void fill_band(const fw_bands *bands, fw_band_worker *own, fw_marked_slices slices,
                      const char *behind, const char *ahead) {
    char *counts = slice_at(bands, own->band, 1);
    if (fw_steps_are_diagonal(bands->request) || bands->request->options.nearest) {
        copy_slice(bands, own->band, behind);
    }
    if (fw_steps_are_diagonal(bands->request)) {
        sweep_diagonally(bands, own, slices, AHEAD, ahead);
        fw_step_diagonally(&bands->layout,
                           &(fw_block_run){0, counts, slices.count, 1, NULL, own->spare});
    } else {
        bands->layout.kernels->steps->count_both_ways(&slices, behind, ahead, counts);
    }
}

/* The chunk that a sweep for one side's steps enters next; NULL past the end of the axis. */
static fw_band_chunk *next_chunk(const fw_bands *bands, const fw_band_chunk *chunk, size_t side) {
    size_t count = bands->chunk_count;
    size_t next = (size_t)(chunk - bands->chunks) + (side == BEHIND ? count + 1 : count - 1);
    return bands->request->options.wrap || next / count == 1 ? &bands->chunks[next % count] : NULL;
}

/* Gives each neighbour of a chunk the steps to this chunk's marks. */
static fw_status sweep_to_ends(void *user, size_t worker, size_t task) {
    const fw_bands *bands = user;
    const fw_band_chunk *chunk = &bands->chunks[task];
    size_t count = bands_in(bands, chunk);
    for (size_t side = BEHIND; side <= AHEAD; side++) {
        const fw_band_chunk *next = next_chunk(bands, chunk, side);
        for (size_t at = 0; next && at < count; at++) {
            fw_marked_slices slices = slices_of(bands, chunk, side == BEHIND ? at : count - 1 - at);
            FW_TRY(cross_band(bands, &bands->workers[worker], slices, side,
                              at > 0 ? next->ends[side] : NULL, next->ends[side]));
        }
    }
    return FW_OK;
}

/* Each chunk hands on what has reached it. On a wrapped axis that takes nearly two laps. */
static fw_status carry_ends(void *user, size_t worker, size_t side) {
    const fw_bands *bands = user;
    fw_band_worker *own = &bands->workers[worker];
    size_t count = bands->chunk_count;
    const fw_band_chunk *chunk = &bands->chunks[side == BEHIND ? 0 : count - 1];
    for (size_t left = (count - 1) * (1U + bands->request->options.wrap); left > 0; left--) {
        const fw_band_chunk *next = next_chunk(bands, chunk, side);
        if (chunk->ends[side]) {
            fw_relax_from_afar(&bands->layout, next->ends[side], chunk->ends[side],
                               chunk->end - chunk->first, own->spare);
        }
        chunk = next;
        FW_TRY(fw_output_tick(&own->output, bands->layout.bytes));
    }
    return FW_OK;
}

typedef struct band_run {
    const fw_bands *bands;
    fw_band_method *method;
    void *user;
} band_run;

/* A method does best on a chunk that follows its last. So each worker takes its own share of them
 * in order, and then the last that are left of the others'. There is one for each task. */
static fw_band_chunk *take_chunk(const fw_bands *bands, size_t worker) {
    size_t share = bands->chunk_count / bands->worker_count;
    for (size_t at = 0;; at++) {
        size_t back = at - share; /* goes through all the shares, a place at a time */
        size_t number =
            at < share ? worker * share + at
                       : (back % bands->worker_count + 1) * share - 1 - back / bands->worker_count;
        if (!atomic_exchange(&bands->chunks[number].taken, true)) {
            return &bands->chunks[number];
        }
    }
}

static fw_status solve_chunk(void *user, size_t worker, size_t task) {
    (void)task;
    const band_run *run = user;
    const fw_bands *bands = run->bands;
    fw_band_worker *own = &bands->workers[worker];
    fw_band_chunk *chunk = take_chunk(bands, worker);
    size_t count = chunk->written < chunk->end ? bands_in(bands, chunk) : 0;
    const char *ahead = chunk->ends[AHEAD];
    for (size_t at = count; at-- > 1;) {
        char *checkpoint = slice_at(bands, own->checkpoints, at - 1);
        FW_TRY(cross_band(bands, own, slices_of(bands, chunk, at), AHEAD, ahead, checkpoint));
        ahead = checkpoint;
    }
    for (size_t at = 0; at < count; at++) {
        fw_marked_slices slices = slices_of(bands, chunk, at);
        fill_band(bands, own, slices,
                  at > 0 ? slice_at(bands, own->band, bands->height) : chunk->ends[BEHIND],
                  at + 1 < count ? slice_at(bands, own->checkpoints, at) : chunk->ends[AHEAD]);
        fw_band band = {.worker = worker,
                        .first = chunk->first + at * bands->height,
                        .count = slices.count,
                        .counts = slice_at(bands, own->band, 1)};
        own->output.done =
            FW_MIN(own->output.done + band.count * bands->worker_count, bands->slices);
        FW_TRY(band.first + band.count > chunk->written
                   ? run->method(run->user, &band)
                   : fw_output_tick(&own->output, band.count * bands->layout.bytes / 4));
        if (band.overflows) {
            break;
        }
        chunk->written = FW_MAX(chunk->written, band.first + band.count);
    }
    return FW_OK;
}

/* Frees a buffer of an earlier run, and makes it anew unless it is empty. */
static fw_status renew(const fw_bands *bands, size_t bytes, char **lanes) {
    fw_lanes_free(bands->request->pool, *lanes);
    *lanes = NULL;
    return bytes > 0 ? fw_lanes_new(bands->request->pool, bytes, lanes) : FW_OK;
}

static fw_status make_slices(fw_bands *bands) {
    size_t bytes = bands->layout.bytes;
    size_t checkpoints = divide_up(longest_chunk(bands), bands->height) - 1;
    for (size_t worker = 0; worker < bands->worker_count; worker++) {
        fw_band_worker *own = &bands->workers[worker];
        FW_TRY(renew(bands, band_bytes(&bands->layout, bands->height), &own->band));
        FW_TRY(renew(bands, checkpoints * bytes, &own->checkpoints));
        FW_TRY(renew(bands, spare_slices(bands) * bytes, &own->spare));
    }
    for (size_t at = 0; at < 2 * bands->chunk_count; at++) {
        fw_band_chunk *next = next_chunk(bands, &bands->chunks[at / 2], at % 2);
        FW_TRY(next ? renew(bands, bytes, &next->ends[at % 2]) : FW_OK);
    }
    return FW_OK;
}

static fw_status count_outside(fw_bands *bands, const fw_outside_sources *outside) {
    const fw_slice_layout *layout = &bands->layout;
    for (size_t side = BEHIND; side <= AHEAD; side++) {
        char **end = &bands->chunks->ends[side];
        FW_TRY(renew(bands, layout->bytes, end));
        fw_slice_fill_far(layout, *end);
        FW_TRY(outside->count_beyond(outside->user, side, layout->lane, layout->pitch, *end));
    }
    return FW_OK;
}

fw_status fw_bands_run(fw_bands *bands, fw_lane lane, fw_band_method *method, void *user,
                       bool *overflows) {
    bands->layout = fw_slice_layout_of(bands->request, lane, bands->slices);
    bands->height = band_height(bands, &bands->layout);
    FW_TRY(make_slices(bands));
    FW_TRY(bands->request->outside ? count_outside(bands, bands->request->outside) : FW_OK);
    if (needs_ends(bands)) {
        size_t carried = (bands->chunk_count - 1) * bands->layout.bytes * spare_slices(bands);
        size_t workers = carried > 1 << 20 ? bands->worker_count : 1;
        FW_TRY(run_tasks(bands, sweep_to_ends, bands));
        FW_TRY(fw_run_tasks(bands->request->context,
                            &(fw_tasks){carry_ends, bands, 2, workers, .name = NULL}));
    }
    FW_TRY(run_tasks(bands, solve_chunk, &(band_run){bands, method, user}));
    *overflows = false;
    for (size_t at = 0; at < bands->chunk_count; at++) {
        atomic_store(&bands->chunks[at].taken, false);
        *overflows |= bands->chunks[at].written < bands->chunks[at].end;
    }
    return FW_OK;
}
