#include "grid/distance/chamfer/wavefront.h"

#include "grid/distance/threads.h"

enum {
    MOST_PIECES = 64,
    LEAST_COLUMNS = 32,  /* in a piece of a row */
    VECTOR_COLUMNS = 16, /* a multiple of them leaves the kernels no odd cells */
    GROUP_CELLS = 1 << 15
};

/* How a slice is cut into pieces, and the slices into groups. */
typedef struct wave_plan {
    size_t axis;
    size_t size; /* of that axis */
    size_t pieces;
    size_t length; /* of each but the last */
    size_t skew;   /* 1 with diagonal steps */
    size_t group;  /* slices; a piece is at least twice as long as their skew */
    size_t workers;
} wave_plan;

/* One sweep. It counts its steps from its early start, if the axis wraps. */
typedef struct sweep_front {
    fw_slice slices[2]; /* a group reads one and writes the other */
    struct {
        atomic_size_t groups; /* those that have relaxed this piece */
        char gap[64 - sizeof(atomic_size_t)];
    } passed[MOST_PIECES];
    size_t first; /* the steps of this phase */
    size_t end;
    size_t earlier_groups;
} sweep_front;

typedef struct wave_worker {
    fw_sweeper sweeper;
    fw_slice slices; /* a group's, unless it works in place */
    char gap[64];
} wave_worker;

typedef struct wavefront {
    sweep_front fronts[2]; /* forward, then backward */
    wave_plan plan;
    wave_worker *workers;
    size_t early;
    bool finishing; /* the sweeps have met */
    atomic_bool failed;
    atomic_size_t next_turn;
} wavefront;

/* The steps of one sweep that one worker takes together. */
typedef struct slice_group {
    wavefront *wave;
    wave_worker *own;
    bool backward;
    size_t number;
    size_t first;
    size_t count;
} slice_group;

static size_t pieces_along(const fw_request *request, size_t axis) {
    size_t least = axis == request->grid.dims - 1 ? LEAST_COLUMNS : 2;
    return FW_MAX(FW_MIN(request->grid.shape[axis] / least, MOST_PIECES), 1);
}

static wave_plan plan_wave(const fw_request *request, const fw_sweep_rules *rules) {
    wave_plan plan = {.axis = 1, .skew = request->options.metric != FW_TAXICAB};
    for (size_t axis = 2; axis < request->grid.dims; axis++) {
        /* The pieces of an earlier axis lie together in memory. */
        bool better = pieces_along(request, axis) > 2 * pieces_along(request, plan.axis);
        plan.axis = better ? axis : plan.axis;
    }
    plan.size = request->grid.shape[plan.axis];
    /* Each sweep has half the workers, which follow each other by 1 + skew pieces. */
    size_t wanted =
        FW_MIN(pieces_along(request, plan.axis), (rules->workers / 2 + 4) * (1 + plan.skew));
    size_t unit = plan.axis == request->grid.dims - 1 ? VECTOR_COLUMNS : 1;
    plan.length = fw_divide_up(plan.size, wanted * unit) * unit;
    plan.pieces = fw_divide_up(plan.size, plan.length);
    plan.group = FW_MIN(GROUP_CELLS / rules->slice_cells, request->grid.shape[0] / 64);
    plan.group = FW_MAX(FW_MIN(plan.group, plan.length / 2), 1);
    size_t each = (rules->in_place ? 0 : plan.group * fw_slice_bytes(rules)) +
                  fw_sweeper_bytes(rules, request->width);
    plan.workers = fw_workers_that_fit(request, rules->workers, 4 * fw_slice_bytes(rules), each);
    return plan;
}

bool fw_wavefront_suits(const fw_request *request, const fw_sweep_rules *rules) {
    return plan_wave(request, rules).workers > 2;
}

static size_t row_at_step(const slice_group *group, size_t step) {
    const fw_sweeper *sweeper = &group->own->sweeper;
    size_t early = group->wave->early;
    size_t lap = step < early ? sweeper->output.request->grid.shape[0] : 0;
    return fw_slice_row(sweeper, group->backward, step + lap - early);
}

/* Makes one of the group's slices the current one. */
static void enter_slice(const slice_group *group, size_t at) {
    fw_sweeper *sweeper = &group->own->sweeper;
    const fw_sweep_rules *rules = sweeper->rules;
    const fw_slice *first = &group->own->slices;
    sweeper->slice.first_row = row_at_step(group, group->first + at);
    if (rules->in_place) {
        fw_slice_put_in_place(sweeper->output.request, &sweeper->slice);
    } else {
        sweeper->slice.cells = (char *)first->cells + at * rules->slice_cells * rules->cell_size;
        sweeper->slice.nearest = first->nearest ? first->nearest + at * rules->slice_cells : NULL;
    }
}

static void copy_piece(const fw_sweeper *sweeper, const fw_slice *to, const fw_piece *piece) {
    const fw_array *grid = &sweeper->output.request->grid;
    size_t inner = 1;
    for (size_t axis = piece->axis + 1; axis < grid->dims; axis++) {
        inner *= grid->shape[axis];
    }
    for (size_t at = 0; at < sweeper->rules->slice_cells; at += grid->shape[piece->axis] * inner) {
        sweeper->rules->copy(sweeper, to, &sweeper->slice, at + piece->first * inner,
                             (piece->end - piece->first) * inner);
    }
}

/* Relaxes a piece of the current slice from another, and copies it to a third, if there are such.
 */
static fw_status relax_range(fw_sweeper *sweeper, const fw_piece *piece, const fw_slice *from,
                             const fw_slice *to) {
    if (piece->first >= piece->end) {
        return FW_OK;
    }
    FW_TRY(from ? fw_slice_relax(sweeper, from, piece) : FW_OK);
    if (to) {
        copy_piece(sweeper, to, piece);
    }
    return FW_OK;
}

static fw_status relax_piece(const slice_group *group, size_t piece) {
    const wave_plan *plan = &group->wave->plan;
    const sweep_front *front = &group->wave->fronts[group->backward];
    fw_sweeper *sweeper = &group->own->sweeper;
    size_t size = plan->size;
    size_t origin = group->first * plan->skew % size;
    size_t low = piece * plan->length; /* these two are counted from the origin */
    size_t high = FW_MIN(low + plan->length, size);
    fw_slice previous = front->slices[(group->number + 1) % 2];
    previous.first_row = group->first > 0 ? row_at_step(group, group->first - 1) : 0;
    for (size_t at = 0; at < group->count; at++) {
        size_t first = origin + low;
        size_t end = origin + high;
        const fw_slice *from = group->first + at > 0 ? &previous : NULL;
        const fw_slice *to = at + 1 == group->count ? &front->slices[group->number % 2] : NULL;
        fw_piece before_end = {plan->axis, first, FW_MIN(end, size)};
        fw_piece round_end = {plan->axis, FW_MAX(first, size) - size, FW_MAX(end, size) - size};
        enter_slice(group, at);
        FW_TRY(relax_range(sweeper, &before_end, from, to));
        FW_TRY(relax_range(sweeper, &round_end, from, to));
        previous = sweeper->slice;
        origin = origin + plan->skew < size ? origin + plan->skew : 0;
        low -= piece > 0 ? 2 * plan->skew : 0;
        high -= piece + 1 < plan->pieces ? 2 * plan->skew : 0;
    }
    return FW_OK;
}

/* Waits until the group before has relaxed a piece. False in `ready` if it never will. */
static fw_status wait_for_piece(const slice_group *group, size_t piece, bool *ready) {
    wavefront *wave = group->wave;
    const atomic_size_t *passed = &wave->fronts[group->backward].passed[piece].groups;
    *ready = false;
    for (size_t tries = 0; atomic_load_explicit(passed, memory_order_acquire) < group->number;) {
        if (atomic_load(&wave->failed)) {
            return FW_OK;
        }
        FW_TRY(fw_output_wait(&group->own->sweeper.output, tries++));
    }
    *ready = true;
    return FW_OK;
}

/* If another worker has failed it gives up without an error, so that the call reports that one's.
 */
static fw_status sweep_group(const slice_group *group) {
    wavefront *wave = group->wave;
    const wave_plan *plan = &wave->plan;
    fw_sweeper *sweeper = &group->own->sweeper;
    for (size_t at = 0; at < group->count; at++) {
        enter_slice(group, at);
        FW_TRY(fw_slice_load(sweeper, wave->finishing));
    }
    for (size_t piece = 0; piece < plan->pieces; piece++) {
        bool ready;
        FW_TRY(wait_for_piece(group, FW_MIN(piece + plan->skew, plan->pieces - 1), &ready));
        if (!ready) {
            return FW_OK;
        }
        FW_TRY(relax_piece(group, piece));
        atomic_store_explicit(&wave->fronts[group->backward].passed[piece].groups,
                              group->number + 1, memory_order_release);
    }
    for (size_t at = 0; at < group->count; at++) {
        enter_slice(group, at);
        if (wave->finishing) {
            FW_TRY(fw_slice_finish(sweeper, &sweeper->slice));
        } else if (group->first + at >= wave->early) {
            FW_TRY(fw_slice_save(sweeper));
        }
    }
    return FW_OK;
}

static size_t groups_in_phase(const wavefront *wave, bool backward) {
    const sweep_front *front = &wave->fronts[backward];
    return fw_divide_up(front->end - front->first, wave->plan.group);
}

/* The sweeps give out their groups in turn. A worker numbers a group only as it begins it. */
static fw_status take_groups(void *user, size_t worker, size_t task) {
    (void)task;
    wavefront *wave = user;
    fw_output *output = &wave->workers[worker].sweeper.output;
    size_t turns = 2 * FW_MAX(groups_in_phase(wave, false), groups_in_phase(wave, true));
    fw_status status = FW_OK;
    while (status == FW_OK && !atomic_load(&wave->failed)) {
        size_t turn = atomic_fetch_add(&wave->next_turn, 1);
        if (turn >= turns) {
            return FW_OK;
        }
        const sweep_front *front = &wave->fronts[turn % 2];
        size_t first = front->first + turn / 2 * wave->plan.group;
        if (first < front->end) {
            output->done = FW_MAX(output->done + wave->early, first) - wave->early;
            status = sweep_group(&(slice_group){wave, &wave->workers[worker], turn % 2,
                                                front->earlier_groups + turn / 2, first,
                                                FW_MIN(wave->plan.group, front->end - first)});
        }
    }
    atomic_store(&wave->failed, true);
    return status;
}

/* Takes both sweeps up to the middle, or from there to their ends. */
static fw_status run_phase(const fw_request *request, wavefront *wave, bool finishing) {
    size_t slices = request->grid.shape[0];
    for (size_t at = 0; at < 2; at++) {
        sweep_front *front = &wave->fronts[at];
        front->earlier_groups += groups_in_phase(wave, at);
        front->first = front->end;
        front->end = wave->early + (finishing ? slices : fw_slices_to_save(slices, at));
    }
    wave->finishing = finishing;
    atomic_store(&wave->next_turn, 0);
    size_t workers = wave->plan.workers;
    return fw_run_tasks(request->context,
                        &(fw_tasks){take_groups, wave, workers, workers, .name = NULL});
}

fw_status fw_sweep_in_wavefront(fw_request *request, const fw_sweep_rules *rules) {
    wavefront wave = {.plan = plan_wave(request, rules),
                      .early = request->options.wrap ? request->grid.shape[0] / 2 : 0};
    for (size_t at = 0; at < 4; at++) {
        FW_TRY(fw_slice_make(request, rules, 1, &wave.fronts[at / 2].slices[at % 2]));
    }
    FW_TRY(FW_NEW_ZEROED(request->pool, wave.workers, wave.plan.workers));
    for (size_t worker = 0; worker < wave.plan.workers; worker++) {
        wave_worker *own = &wave.workers[worker];
        FW_TRY(fw_sweeper_make(request, rules, &own->sweeper));
        own->sweeper.output.polls = worker == 0;
        FW_TRY(rules->in_place ? FW_OK
                               : fw_slice_make(request, rules, wave.plan.group, &own->slices));
    }
    FW_TRY(run_phase(request, &wave, false));
    return run_phase(request, &wave, true);
}
