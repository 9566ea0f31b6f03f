#include "grid/distance/chamfer/pair.h"

#include "grid/distance/threads.h"

enum {
    BYTES_PER_ROUND = 1 << 27
};

/* Moves on to the next slice. `saved` says that the other sweep has already saved it. */
static inline fw_status step_on(fw_cursor *cursor, bool in_place, bool saved) {
    fw_sweeper *sweeper = &cursor->sweeper;
    fw_slice spare = cursor->previous;
    bool linked = cursor->started;
    cursor->started = true;
    cursor->previous = sweeper->slice;
    sweeper->slice = spare;
    sweeper->slice.first_row = fw_slice_row(sweeper, cursor->backward, cursor->next++);
    if (in_place) {
        fw_slice_put_in_place(sweeper->output.request, &sweeper->slice);
    }
    FW_TRY(fw_slice_load(sweeper, saved));
    return linked ? fw_slice_relax(sweeper, &cursor->previous, NULL) : FW_OK;
}

static fw_status advance(fw_cursor *cursor, bool saved) {
    return step_on(cursor, cursor->sweeper.rules->in_place, saved);
}

fw_status fw_cursor_pass(fw_cursor *cursor) {
    return step_on(cursor, false, false);
}

void fw_cursor_restart(fw_cursor *cursor) {
    cursor->started = false;
    cursor->sweeper.slice = cursor->spares[0];
    cursor->previous = cursor->spares[1];
}

static fw_status save_slice(fw_cursor *cursor) {
    FW_TRY(advance(cursor, false));
    return cursor->sweeper.rules->in_place ? FW_OK : fw_slice_save(&cursor->sweeper);
}

/* Finishing overwrites a slice, so it waits until the next has been relaxed from it. */
static fw_status finish_slice(fw_cursor *cursor) {
    bool last = cursor->next == cursor->end;
    FW_TRY(last ? FW_OK : advance(cursor, true));
    return fw_slice_finish(&cursor->sweeper, last ? &cursor->sweeper.slice : &cursor->previous);
}

/* Each sweep takes one kind of step so many times. */
typedef struct sweep_phase {
    fw_pair *pair;
    fw_status (*step)(fw_cursor *cursor);
    size_t left[2];
} sweep_phase;

static fw_status take_steps(sweep_phase *phase, size_t sweep, size_t count) {
    fw_cursor *cursor = &phase->pair->sweeps[sweep];
    size_t progress = phase->pair->whole && phase->step != fw_cursor_pass;
    for (phase->left[sweep] -= count; count > 0; count--) {
        cursor->sweeper.output.done += progress;
        FW_TRY(phase->step(cursor));
    }
    return FW_OK;
}

/* The caller cannot poll while it waits for the other thread, so they meet after each round. */
static fw_status run_round(void *user, size_t worker, size_t task) {
    sweep_phase *phase = user;
    fw_sweeper *sweeper = &phase->pair->sweeps[task].sweeper;
    size_t row_bytes = (sweeper->output.request->width + 64) * sweeper->rules->cell_size;
    size_t most = BYTES_PER_ROUND / row_bytes / sweeper->slice_rows + 1;
    sweeper->output.polls = worker == 0;
    return take_steps(phase, task, FW_MIN(phase->left[task], most));
}

static void set_polls(fw_pair *pair, bool polls) {
    pair->sweeps[0].sweeper.output.polls = pair->sweeps[1].sweeper.output.polls = polls;
}

static const fw_request *request_of(const fw_pair *pair) {
    return pair->sweeps[0].sweeper.output.request;
}

static fw_status run_phase(sweep_phase phase) {
    fw_pair *pair = phase.pair;
    if (pair->workers == 1 && !pair->whole) { /* it may be on any thread, and so must not poll */
        FW_TRY(take_steps(&phase, 0, phase.left[0]));
        return take_steps(&phase, 1, phase.left[1]);
    }
    while (phase.left[0] + phase.left[1] > 0) {
        FW_TRY(fw_run_tasks(request_of(pair)->context,
                            &(fw_tasks){run_round, &phase, 2, pair->workers, .name = NULL}));
    }
    set_polls(pair, true);
    return FW_OK;
}

fw_status fw_pair_cross(fw_pair *pair, size_t first, size_t end) {
    size_t slices = request_of(pair)->grid.shape[0];
    size_t low = fw_slices_to_save(end - first, false);
    size_t high = fw_slices_to_save(end - first, true);
    pair->sweeps[0].next = first;
    pair->sweeps[0].end = end;
    pair->sweeps[1].next = slices - end;
    pair->sweeps[1].end = slices - first;
    FW_TRY(run_phase((sweep_phase){pair, save_slice, {low, high}}));
    /* Each sweep's first step past the middle is taken on one thread, since in place it reads the
     * slice that the other's writes. */
    FW_TRY(advance(&pair->sweeps[0], true));
    FW_TRY(low > 0 ? advance(&pair->sweeps[1], true) : FW_OK);
    return run_phase((sweep_phase){pair, finish_slice, {high, low}});
}

/* On a wrapped axis a sweep starts half a lap early, to bring in the sources behind it. */
static fw_status cross_all(fw_pair *pair) {
    const fw_request *request = request_of(pair);
    size_t slices = request->grid.shape[0];
    size_t early = request->options.wrap ? slices / 2 : 0;
    fw_cursor *forward = &pair->sweeps[0];
    for (size_t at = 0; at < 2; at++) {
        pair->sweeps[at].next = slices - early;
        fw_cursor_restart(&pair->sweeps[at]);
    }
    if (slices == 1 && forward->sweeper.rules->restore) { /* its own field is the answer */
        forward->next = 0;
        FW_TRY(advance(forward, false));
        return fw_slice_finish(&forward->sweeper, &forward->sweeper.slice);
    }
    FW_TRY(run_phase((sweep_phase){pair, fw_cursor_pass, {early, early}}));
    return fw_pair_cross(pair, 0, slices);
}

static fw_status make_pair(fw_request *request, const fw_sweep_rules *rules, size_t workers,
                           fw_pair *pair) {
    pair->workers = workers;
    for (size_t at = 0; at < 2; at++) {
        fw_cursor *cursor = &pair->sweeps[at];
        cursor->backward = at == 1;
        cursor->spares[0] = cursor->spares[1] = (fw_slice){0};
        FW_TRY(fw_sweeper_make(request, rules, &cursor->sweeper));
        if (!rules->in_place || !pair->whole) {
            FW_TRY(fw_slice_make(request, rules, 1, &cursor->spares[0]));
            FW_TRY(fw_slice_make(request, rules, 1, &cursor->spares[1]));
        }
    }
    return FW_OK;
}

/* One or two. */
static size_t workers_in_pair(const fw_request *request, const fw_sweep_rules *rules) {
    size_t slices = request->grid.shape[0];
    size_t workers = fw_workers_for(request->context, slices * rules->slice_cells, FW_SWEEP_SHARE);
    return workers > 1 && slices > 1 ? 2 : 1;
}

fw_status fw_sweep_in_pair(fw_request *request, const fw_sweep_rules *rules) {
    fw_pair pair;
    pair.whole = true;
    FW_TRY(make_pair(request, rules, FW_MIN(rules->workers, 2), &pair));
    return cross_all(&pair);
}

typedef struct part_solver {
    fw_request request;
    fw_request core;
    fw_pair pair;
} part_solver;

typedef struct part_run {
    const fw_parts *parts;
    part_solver *solvers;
    atomic_size_t begun;
    atomic_size_t ended;
} part_run;

/* A part may be long, so a caller that has none left goes on polling until all have ended. */
static fw_status wait_for_others(part_run *run, fw_output *output) {
    size_t count = run->parts->count;
    for (size_t tries = 0; atomic_load(&run->begun) == count && atomic_load(&run->ended) < count;) {
        FW_TRY(fw_output_wait(output, tries++));
    }
    return FW_OK;
}

static fw_status run_part(void *user, size_t worker, size_t part) {
    part_run *run = user;
    fw_pair *pair = &run->solvers[worker].pair;
    size_t begun = atomic_fetch_add(&run->begun, 1);
    for (size_t at = 0; at < 2; at++) {
        pair->sweeps[at].sweeper.output.done = begun;
        pair->sweeps[at].sweeper.output.total = run->parts->count;
    }
    set_polls(pair, worker == 0);
    fw_status status = run->parts->solve(run->parts->user, pair, part);
    atomic_fetch_add(&run->ended, 1);
    if (worker == 0 && status == FW_OK) {
        status = wait_for_others(run, &pair->sweeps[0].sweeper.output);
    }
    for (size_t other = 1; worker == 0 && status != FW_OK && other < run->parts->workers; other++) {
        atomic_store(&run->solvers[other].request.stopped, true);
    }
    return status;
}

static fw_status make_solver(const fw_request *whole, const fw_sweep_rules *rules, size_t workers,
                             part_solver *own) {
    fw_request_copy(whole, &own->request);
    fw_request_copy(whole, &own->core);
    fw_request_window(&own->request, 0,
                      rules->slice_cells / (fw_slice_cells(whole) / whole->width));
    own->pair.whole = false;
    FW_TRY(make_pair(&own->request, rules, workers, &own->pair));
    own->pair.sweeps[0].sweeper.core.request = &own->core;
    own->pair.sweeps[1].sweeper.core.request = &own->core;
    return FW_OK;
}

fw_status fw_sweep_parts(fw_request *request, const fw_sweep_rules *rules, const fw_parts *parts) {
    part_run run = {.parts = parts};
    size_t inner = parts->workers == 1 ? workers_in_pair(request, rules) : 1;
    FW_TRY(FW_NEW(request->pool, run.solvers, parts->workers));
    for (size_t worker = 0; worker < parts->workers; worker++) {
        FW_TRY(make_solver(request, rules, inner, &run.solvers[worker]));
    }
    fw_tasks tasks = {run_part, &run, parts->count, parts->workers, NULL, .apart = true};
    return fw_run_tasks(request->context, &tasks);
}

/* Narrow windows are taken several to a part. */
static size_t windows_per_part(const fw_windows *windows) {
    return FW_SWEEP_SHARE / 4 / (windows->rows * windows->core) + 1;
}

static fw_status solve_windows(void *user, fw_pair *pair, size_t part) {
    (void)user;
    fw_sweeper *forward = &pair->sweeps[0].sweeper;
    const fw_windows *windows = &forward->rules->windows;
    size_t count = windows_per_part(windows);
    size_t end = FW_MIN((part + 1) * count, windows->count);
    for (size_t window = part * count; window < end; window++) {
        fw_windows_enter(windows, window, true, forward->output.request);
        fw_windows_enter(windows, window, false, forward->core.request);
        forward->skipped = window > 0 || forward->core.request->options.wrap ? windows->halo : 0;
        pair->sweeps[1].sweeper.skipped = forward->skipped;
        FW_TRY(cross_all(pair));
    }
    return FW_OK;
}

fw_status fw_sweep_in_windows(fw_request *request, const fw_sweep_rules *rules) {
    const fw_windows *windows = &rules->windows;
    size_t count = fw_divide_up(windows->count, windows_per_part(windows));
    size_t each = fw_pair_bytes(rules, windows->core + 2 * windows->halo);
    size_t workers = fw_workers_that_fit(request, FW_MIN(rules->workers, count), 0, each);
    if (workers == 2 && workers_in_pair(request, rules) == 2) {
        workers = 1; /* large windows are shared more evenly by a sweep each */
    }
    return fw_sweep_parts(request, rules, &(fw_parts){solve_windows, NULL, count, workers});
}
