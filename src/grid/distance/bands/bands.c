#include "grid/distance/bands/bands.h"

#include "base/workers.h"
#include "grid/distance/axis_order.h"
#include "grid/distance/bands/chunk.h"
#include "grid/distance/bands/plan.h"

enum {
    BYTES_PER_CARRIER = 1 << 19 /* of ends that chessboard steps are carried through */
};

static fw_status run_tasks(fw_bands *bands, fw_status (*task)(void *, size_t, size_t), void *user) {
    fw_tasks tasks = {task, user, bands->chunk_count, bands->worker_count, .name = NULL};
    return fw_run_tasks(bands->request->context, &tasks);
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
    bands->marked = bands->chunk_count == 1;
    return bands->marked ? fw_mark_chunk(bands, bands->workers, bands->chunks) : FW_OK;
}

bool fw_bands_are_sparse(const fw_bands *bands, size_t words) {
    size_t count = bands->marked ? bands->slices * bands->layout.rows * bands->layout.words : 0;
    size_t found = 0;
    for (size_t at = 0; at < count && found <= words; at++) {
        found += bands->chunks->marks[at] != 0;
    }
    return bands->marked && found <= words;
}

/* The chunk that a sweep for one side's steps enters next; NULL past the end of the axis. */
static fw_band_chunk *next_chunk(const fw_bands *bands, const fw_band_chunk *chunk, size_t side) {
    size_t count = bands->chunk_count;
    size_t next = (size_t)(chunk - bands->chunks) + (side == FW_BEHIND ? count + 1 : count - 1);
    return bands->request->options.wrap || next / count == 1 ? &bands->chunks[next % count] : NULL;
}

/* Gives each neighbour of a chunk the steps to this chunk's marks, which are read first. */
static fw_status sweep_to_ends(void *user, size_t worker, size_t task) {
    const fw_bands *bands = user;
    const fw_band_chunk *chunk = &bands->chunks[task];
    size_t count = fw_bands_in(bands, chunk);
    FW_TRY(bands->marked ? FW_OK : fw_mark_chunk(bands, &bands->workers[worker], chunk));
    for (size_t side = FW_BEHIND; side <= FW_AHEAD; side++) {
        const fw_band_chunk *next = next_chunk(bands, chunk, side);
        for (size_t at = 0; next && at < count; at++) {
            FW_TRY(fw_cross_band(bands, &bands->workers[worker], chunk,
                                 side == FW_BEHIND ? at : count - 1 - at, side,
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
    const fw_band_chunk *chunk = &bands->chunks[side == FW_BEHIND ? 0 : count - 1];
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

static bool is_written(const fw_bands *bands, const fw_band_chunk *chunk, size_t band) {
    return chunk->first + (band + 1) * bands->height <= chunk->written;
}

/* The steps ahead of the slice after a band. One that is written needs none, and gets NULL. */
static char *checkpoint_of(const fw_bands *bands, const fw_band_worker *own,
                           const fw_band_chunk *chunk, size_t band) {
    if (band + 1 == fw_bands_in(bands, chunk)) {
        return chunk->ends[FW_AHEAD];
    }
    if (is_written(bands, chunk, band)) {
        return NULL;
    }
    if (bands->shape != FW_BORROWING_BANDS) {
        return fw_slice_at(bands, own->checkpoints, band);
    }
    char *cells = fw_row_at(&bands->request->distances,
                            (chunk->first + band * bands->height) * bands->layout.rows);
    return cells + (0 - (uintptr_t)cells) % FW_WIDEST_VECTOR;
}

static fw_status solve_chunk(void *user, size_t worker, size_t task) {
    (void)task;
    const band_run *run = user;
    const fw_bands *bands = run->bands;
    fw_band_worker *own = &bands->workers[worker];
    fw_band_chunk *chunk = take_chunk(bands, worker);
    size_t count = chunk->written < chunk->end ? fw_bands_in(bands, chunk) : 0;
    for (size_t at = count; at-- > 1 && !is_written(bands, chunk, at - 1);) {
        FW_TRY(fw_cross_band(bands, own, chunk, at, FW_AHEAD, checkpoint_of(bands, own, chunk, at),
                             checkpoint_of(bands, own, chunk, at - 1)));
    }
    for (size_t at = 0; at < count; at++) {
        size_t slices = fw_fill_band(bands, own, chunk, at,
                                     at > 0 ? fw_slice_at(bands, own->band, bands->height - 1)
                                            : chunk->ends[FW_BEHIND],
                                     checkpoint_of(bands, own, chunk, at));
        fw_band band = {.worker = worker,
                        .first = chunk->first + at * bands->height,
                        .count = slices,
                        .counts = own->band};
        own->output.done =
            FW_MIN(own->output.done + band.count * bands->worker_count, bands->slices);
        FW_TRY(is_written(bands, chunk, at)
                   ? fw_output_tick(&own->output, band.count * bands->layout.bytes / 4)
                   : run->method(run->user, &band));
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
    size_t checkpoints = fw_checkpoints(bands, bands->height);
    for (size_t worker = 0; worker < bands->worker_count; worker++) {
        fw_band_worker *own = &bands->workers[worker];
        FW_TRY(renew(bands, fw_band_bytes(&bands->layout, bands->height), &own->with_margins));
        own->band = own->with_margins + fw_band_has_margins(bands->request) * bytes;
        FW_TRY(renew(bands, checkpoints * bytes, &own->checkpoints));
        FW_TRY(renew(bands, fw_spare_slices(bands) * bytes, &own->spare));
    }
    for (size_t at = 0; at < 2 * bands->chunk_count; at++) {
        fw_band_chunk *next = next_chunk(bands, &bands->chunks[at / 2], at % 2);
        FW_TRY(next ? renew(bands, bytes, &next->ends[at % 2]) : FW_OK);
    }
    return FW_OK;
}

static fw_status count_outside(fw_bands *bands, const fw_outside_sources *outside) {
    const fw_slice_layout *layout = &bands->layout;
    for (size_t side = FW_BEHIND; side <= FW_AHEAD; side++) {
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
    bands->height = fw_band_height(bands, &bands->layout);
    FW_TRY(make_slices(bands));
    FW_TRY(bands->request->outside ? count_outside(bands, bands->request->outside) : FW_OK);
    if (bands->chunk_count > 1 || bands->request->options.wrap) {
        size_t carried = (bands->chunk_count - 1) * bands->layout.bytes;
        bool shared = fw_steps_are_diagonal(bands->request) && carried > BYTES_PER_CARRIER;
        FW_TRY(run_tasks(bands, sweep_to_ends, bands));
        bands->marked = true;
        FW_TRY(fw_run_tasks(
            bands->request->context,
            &(fw_tasks){carry_ends, bands, 2, shared ? bands->worker_count : 1, .name = NULL}));
    }
    FW_TRY(run_tasks(bands, solve_chunk, &(band_run){bands, method, user}));
    *overflows = false;
    for (size_t at = 0; at < bands->chunk_count; at++) {
        atomic_store(&bands->chunks[at].taken, false);
        *overflows |= bands->chunks[at].written < bands->chunks[at].end;
    }
    return FW_OK;
}
