/* The general rules for sweep.h: any metric of steps, with any options.
 *
 * A step's length is a double, and sums of steps are kept without rounding, as the two parts of an
 * fw_sum (kernels/chamfer.h). So a distance is rounded once, when it is written, and neither it nor
 * a tie depends on the grid's size or on the order of the steps. An output cannot hold both parts,
 * so the two sweeps work apart and their answers are merged. */
#include <math.h>
#include <string.h>

#include "base/product.h"
#include "grid/distance/axis_order.h"
#include "grid/distance/chamfer/sweep.h"
#include "grid/distance/methods.h"
#include "grid/distance/offsets.h"
#include "kernels/table.h"

typedef struct step_table {
    const fw_chamfer_kernels *kernels;
    double rounder;    /* see fw_sum_carried */
    fw_sum *steps;     /* by the axes that a step moves along; for taxicab, single axes only */
    fw_sum *runs;      /* by the number of steps along a row, within a lap; then FW_FAR */
    fw_sum *laps;      /* by the number of laps */
    unsigned lap_bits; /* a lap is the whole row, or in windows about the root of its length */
} step_table;

/* A slice holds the arrays of fw_sum_row in turn, the last two only if they are needed. */
static fw_sum_row cells_of(const fw_sweeper *sweeper, const fw_slice *slice, size_t row,
                           size_t at) {
    const fw_request *request = sweeper->output.request;
    size_t apart = sweeper->rules->slice_cells;
    double *coarse = (double *)slice->cells + row * request->width + at;
    size_t nearest = request->options.nearest != NULL;
    return (fw_sum_row){coarse, coarse + apart, nearest ? coarse + 2 * apart : NULL,
                        request->by_label ? (uint64_t *)(coarse + (2 + nearest) * apart) : NULL};
}

static inline fw_sum_step step_of(const fw_sweeper *sweeper, const fw_link *link, size_t skipped) {
    const step_table *table = sweeper->rules->shared;
    return (fw_sum_step){.to = cells_of(sweeper, &sweeper->slice, link->to_row, link->to + skipped),
                         .from =
                             cells_of(sweeper, link->slice, link->from_row, link->from + skipped),
                         .length = table->steps[link->axes],
                         .rounder = table->rounder};
}

static void relax(fw_sweeper *sweeper, const fw_link *link) {
    const step_table *table = sweeper->rules->shared;
    fw_sum_step step = step_of(sweeper, link, 0);
    table->kernels->relax_sums(&step, link->count);
}

/* With labels and nearest sources the partners' indices count. They start again at a window's seam.
 */
static void relax_with_indices(fw_sweeper *sweeper, const fw_link *link) {
    const fw_request *request = sweeper->output.request;
    const step_table *table = sweeper->rules->shared;
    size_t index = fw_request_row_index(request, link->slice->first_row + link->from_row);
    size_t seam = fw_window_seam(request);
    for (size_t at = 0, count; at < link->count; at += count) {
        size_t from = link->from + at;
        double column = (double)from - (from < seam ? 0 : (double)request->full_width);
        fw_sum_step step = step_of(sweeper, link, at);
        step.index_step = (double)fw_request_cell_step(request);
        step.first_index = (double)index + column * step.index_step;
        count = from < seam ? FW_MIN(link->count - at, seam - from) : link->count - at;
        table->kernels->relax_sums(&step, count);
    }
}

static void copy(const fw_sweeper *sweeper, const fw_slice *to, const fw_slice *from, size_t first,
                 size_t count) {
    const fw_sweep_rules *rules = sweeper->rules;
    for (size_t array = 0; array < rules->cell_size / sizeof(double); array++) {
        size_t start = array * rules->slice_cells + first;
        memcpy((double *)to->cells + start, (const double *)from->cells + start,
               count * sizeof(double));
    }
}

/* Each cell's steps along the row to another label; at least the row's length if there is none. */
static void count_to_borders(const fw_request *request, const uint64_t *labels, uint32_t *counts) {
    size_t last = request->width - 1;
    uint32_t before = (uint32_t)request->width;
    uint32_t after = before;
    for (size_t at = request->options.wrap ? last : 0; at > 0; at--) {
        before = labels[last + 1 - at] != labels[0] ? (uint32_t)at : before;
        after = labels[at - 1] != labels[last] ? (uint32_t)at : after;
    }
    counts[0] = before;
    for (size_t at = 1; at <= last; at++) {
        counts[at] = before = (before & (0 - (uint32_t)(labels[at] == labels[at - 1]))) + 1;
    }
    counts[last] = FW_MIN(counts[last], after);
    for (size_t at = last; at-- > 0;) {
        after = (after & (0 - (uint32_t)(labels[at] == labels[at + 1]))) + 1;
        counts[at] = FW_MIN(counts[at], after);
    }
}

/* A nearest source lies a cell's count of steps to its left or to its right. */
static void locate_row(const fw_request *request, size_t row, const uint32_t *counts,
                       fw_sum_row own) {
    size_t width = request->width;
    size_t first = fw_request_row_index(request, row);
    size_t step = fw_request_cell_step(request);
    size_t lap = request->options.wrap ? width : 0;
    for (size_t at = 0; at < width; at++) {
        size_t count = counts[at] < width ? counts[at] : 0;
        size_t left = at - count + (count > at ? lap : 0);
        size_t right = at + count - (at + count >= width ? lap : 0);
        size_t low = FW_MIN(left, right); /* a place that is off the row is the greater */
        bool found = own.labels ? own.labels[low] != own.labels[at] : counts[low] == 0;
        size_t place = low + ((left + right - 2 * low) & (0 - (size_t)!found));
        own.nearest[at] = (double)(int64_t)(first + place * step);
    }
}

static void measure_runs(const fw_request *request, const step_table *table, const uint32_t *counts,
                         fw_sum_row own) {
    size_t length = request->full_width;
    unsigned bits = table->lap_bits;
    bool one_lap = length >> bits == 0;
    for (size_t at = 0, width = one_lap ? request->width : 0; at < width; at++) {
        fw_sum run = table->runs[FW_MIN(counts[at], length)];
        own.coarse[at] = run.coarse;
        own.fine[at] = run.fine;
    }
    double rounder = table->rounder;
    for (size_t at = 0, width = one_lap ? 0 : request->width; at < width; at++) {
        fw_sum run = {FW_FAR, 0};
        if (counts[at] < length) {
            fw_sum laps = table->laps[counts[at] >> bits];
            run = table->runs[counts[at] & ((1U << bits) - 1)];
            run = fw_sum_carried((fw_sum){run.coarse + laps.coarse, run.fine + laps.fine}, rounder);
        }
        own.coarse[at] = run.coarse;
        own.fine[at] = run.fine;
    }
}

static fw_status solve_row(fw_sweeper *sweeper, size_t row) {
    const fw_request *request = sweeper->output.request;
    const step_table *table = sweeper->rules->shared;
    fw_sum_row own = cells_of(sweeper, &sweeper->slice, row, 0);
    uint32_t *counts = sweeper->scratch;
    row += sweeper->slice.first_row;
    const fw_windows *windows = &sweeper->rules->windows;
    if (windows->count > 0) {
        (void)fw_window_solve_row(&(fw_window_row){windows, request, row, sweeper->output.bits,
                                                   own.labels, counts, own.nearest});
    } else if (own.labels) {
        fw_request_labels(request, row, sweeper->output.bits, own.labels);
        count_to_borders(request, own.labels, counts);
    } else {
        FW_TRY(fw_count_to_sources(sweeper, row, counts));
    }
    measure_runs(request, table, counts, own);
    if (own.nearest && windows->count == 0) {
        locate_row(request, row, counts, own);
    }
    return FW_OK;
}

/* The scratch holds rows of doubles: distances, saved distances, and saved nearest sources. */
static double *scratch_row(const fw_sweeper *sweeper, size_t number) {
    return (double *)sweeper->scratch + number * sweeper->output.request->width;
}

static double *measure_row(const fw_sweeper *sweeper, fw_sum_row own) {
    const fw_request *request = sweeper->core.request;
    const step_table *table = sweeper->rules->shared;
    double *distances = scratch_row(sweeper, 0);
    table->kernels->round_sums(own.coarse, own.fine, request->width, request->scale, distances);
    fw_bound_reals(request, distances);
    return distances;
}

static void save(fw_sweeper *sweeper, size_t row) {
    fw_sum_row own = cells_of(sweeper, &sweeper->slice, row, sweeper->skipped);
    fw_save_reals(sweeper->core.request, sweeper->slice.first_row + row, measure_row(sweeper, own),
                  own.nearest);
}

/* Adds so many steps of one length. */
static fw_sum plus_steps(const step_table *table, fw_sum sum, unsigned axes, size_t count) {
    fw_sum step = table->steps[axes];
    double times = (double)count;
    fw_sum run = fw_sum_carried((fw_sum){times * step.coarse, times * step.fine}, table->rounder);
    run.fine += fw_product_error(times, step.fine);
    run = fw_sum_carried(run, table->rounder);
    return fw_sum_carried((fw_sum){sum.coarse + run.coarse, sum.fine + run.fine}, table->rounder);
}

static void lengthen(fw_sweeper *sweeper, size_t steps) {
    fw_sum_row own = cells_of(sweeper, &sweeper->slice, 0, 0);
    for (size_t at = 0; at < sweeper->rules->slice_cells; at++) {
        fw_sum sum = {own.coarse[at], own.fine[at]};
        sum = plus_steps(sweeper->rules->shared, sum, 1, steps);
        own.coarse[at] = sum.coarse;
        own.fine[at] = sum.fine;
    }
}

/* With diagonals, a shortest path moves along as many axes at once as it can, for as long as it
 * can. */
static fw_sum length_between(const fw_request *request, const step_table *table, size_t one,
                             size_t other) {
    size_t offsets[FW_MAX_DIMS];
    for (size_t axis = 0; axis < request->grid.dims; axis++) {
        offsets[axis] = fw_offset_along(request, axis, one, other);
    }
    for (fw_sum length = {0, 0};;) {
        unsigned axes = 0;
        size_t count = SIZE_MAX;
        for (size_t axis = 0; axis < request->grid.dims; axis++) {
            if (offsets[axis] > 0 && (axes == 0 || request->options.metric != FW_TAXICAB)) {
                axes |= 1U << axis;
                count = FW_MIN(count, offsets[axis]);
            }
        }
        if (axes == 0) {
            return length;
        }
        length = plus_steps(table, length, axes, count);
        for (; axes != 0; axes &= axes - 1) {
            offsets[fw_lowest_bit(axes)] -= count;
        }
    }
}

/* Saved distances were rounded, so a tie with one is settled by measuring it again. */
static void merge_nearest(fw_sweeper *sweeper, size_t row, fw_sum_row own) {
    const fw_request *request = sweeper->core.request;
    const double *distances = scratch_row(sweeper, 0);
    const double *saved = scratch_row(sweeper, 1);
    double *saved_nearest = scratch_row(sweeper, 2);
    size_t index = fw_request_row_index(request, row);
    fw_load_reals(fw_line_of(&request->nearest, row), saved_nearest);
    for (size_t at = 0; at < request->width; at++, index += fw_request_cell_step(request)) {
        double rounded = request->distances.type == FW_F32 ? (float)distances[at] : distances[at];
        bool keep = saved[at] < rounded;
        if (saved[at] == rounded && rounded < INFINITY && saved_nearest[at] != own.nearest[at]) {
            fw_sum again =
                length_between(request, sweeper->rules->shared, index, (size_t)saved_nearest[at]);
            double excess = fw_sum_excess(again, (fw_sum){own.coarse[at], own.fine[at]});
            keep = excess < 0 || (excess == 0 && saved_nearest[at] < own.nearest[at]);
        }
        own.nearest[at] = keep ? saved_nearest[at] : own.nearest[at];
    }
}

static fw_status finish(fw_sweeper *sweeper, const fw_slice *slice, size_t row) {
    const fw_request *request = sweeper->core.request;
    fw_sum_row own = cells_of(sweeper, slice, row, sweeper->skipped);
    double *distances = measure_row(sweeper, own);
    double *saved = scratch_row(sweeper, 1);
    row += slice->first_row;
    fw_load_reals(fw_line_of(&request->distances, row), saved);
    if (own.nearest) {
        merge_nearest(sweeper, row, own);
    }
    for (size_t at = 0, width = request->width; at < width; at++) {
        distances[at] = FW_MIN(saved[at], distances[at]);
    }
    return fw_write_reals(&sweeper->core, row, distances, own.nearest);
}

/* The squares are added in the caller's order of the axes, which the grid's shape cannot change. */
static double step_length(const fw_request *request, unsigned axes) {
    if (fw_bit_count(axes) == 1 || request->options.metric == FW_CHESSBOARD) {
        return request->spacing[fw_lowest_bit(axes)];
    }
    double squares = 0;
    while (axes != 0) {
        unsigned first = fw_lowest_bit(axes);
        for (unsigned rest = axes; rest != 0; rest &= rest - 1) {
            unsigned axis = fw_lowest_bit(rest);
            first = request->index_step[axis] > request->index_step[first] ? axis : first;
        }
        squares += request->spacing[first] * request->spacing[first];
        axes ^= 1U << first;
    }
    return sqrt(squares);
}

/* Coarse parts count units, 2^53 of which go at least twice across the grid. Fine parts stay within
 * one unit, and so must hold every bit of every step. */
static fw_status list_steps(fw_request *request, step_table *table) {
    double across = fw_length_across(request);
    double unit = ldexp(1, across > 0 ? ilogb(across) - 50 : 0);
    unsigned short_axes = 0;
    for (size_t axis = 0; axis < request->grid.dims; axis++) {
        short_axes |= (unsigned)(request->grid.shape[axis] == 1) << axis;
    }
    table->rounder = 0x1.8p52 * unit;
    FW_TRY(FW_NEW(request->pool, table->steps, (size_t)1 << request->grid.dims));
    for (unsigned axes = 1; axes < 1U << request->grid.dims; axes++) {
        table->steps[axes] = (fw_sum){FW_FAR, 0};
        if (axes & short_axes || (request->options.metric == FW_TAXICAB && axes & (axes - 1))) {
            continue;
        }
        double length = step_length(request, axes);
        if (unit > 0x1p53 * fw_finest_bit(length)) {
            return FW_REFUSE(request->context,
                             "steps of %g cannot be added exactly on a grid that is %g across; "
                             "make the spacing less uneven",
                             length, across);
        }
        table->steps[axes] = fw_sum_carried((fw_sum){0, length}, table->rounder);
    }
    return FW_OK;
}

static fw_status list_runs(fw_request *request, bool in_windows, step_table *table) {
    unsigned along_row = (1U << request->grid.dims) / 2;
    if (request->width > 1U << 30) {
        return FW_REFUSE(request->context, "for these options a row may have 2^30 cells at most");
    }
    table->lap_bits = in_windows ? (unsigned)ilogb((double)request->width) / 2 + 1 : 31;
    size_t runs = FW_MIN(request->width, (size_t)1 << table->lap_bits);
    size_t laps = ((request->width - 1) >> table->lap_bits) + 1;
    FW_TRY(FW_NEW(request->pool, table->runs, runs + 1 + laps));
    table->laps = table->runs + runs + 1;
    table->runs[0] = table->laps[0] = (fw_sum){0, 0};
    for (size_t count = 1; count < runs; count++) {
        table->runs[count] = plus_steps(table, table->runs[0], along_row, count);
        FW_TRY(fw_poll_piece(request->context, count, 1));
    }
    for (size_t count = 1; count < laps; count++) {
        table->laps[count] = plus_steps(table, table->runs[0], along_row, count << table->lap_bits);
    }
    table->runs[runs] = (fw_sum){FW_FAR, 0};
    return FW_OK;
}

fw_status fw_chamfer_fixed_point(fw_request *request) {
    size_t nearest = request->options.nearest != NULL;
    step_table table = {.kernels = fw_kernels_for(request->context->cpu)->chamfer};
    fw_sweep_rules rules = {.cell_size = (2 + nearest + request->by_label) * sizeof(double),
                            .row_bytes = (2 + nearest) * sizeof(double),
                            .shared = &table,
                            .solve_row = solve_row,
                            .relax = nearest && request->by_label ? relax_with_indices : relax,
                            .lengthen = lengthen,
                            .copy = copy,
                            .save = save,
                            .finish = finish};
    /* Each sweep has two slices, a row of scratch and one of bits; they share the runs. */
    fw_scratch_cost cost = {4 * rules.cell_size, 2 * rules.row_bytes + 1 + sizeof(fw_sum), 0};
    FW_TRY(fw_sweep_plan(request, cost, &rules));
    FW_TRY(list_steps(request, &table));
    FW_TRY(list_runs(request, rules.windows.count > 0, &table));
    return fw_sweep(request, &rules);
}
