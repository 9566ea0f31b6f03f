/* The fast rules for sweep.h: taxicab and chessboard steps, counted in 32-bit vector lanes. */
#include <math.h>

#include "grid/distance/axis_order.h"
#include "grid/distance/chamfer/sweep.h"
#include "grid/distance/methods.h"
#include "kernels/table.h"

static uint32_t *steps_of(const fw_request *request, const fw_slice *slice, size_t row) {
    return (uint32_t *)slice->cells + row * request->width;
}

static uint32_t *nearest_of(const fw_request *request, const fw_slice *slice, size_t row) {
    return slice->nearest ? slice->nearest + row * request->width : NULL;
}

/* The kernel looks only right from its first cell. So the pieces of a long row are taken from the
 * last, and each mends the first cell of the one after it. In a window, `before` is the steps of
 * the cell before it. */
static fw_status locate_row(fw_sweeper *sweeper, size_t row, uint32_t before, const uint32_t *steps,
                            uint32_t *nearest) {
    const fw_request *request = sweeper->output.request;
    const fw_chamfer_kernels *kernels = sweeper->rules->shared;
    size_t index = fw_request_row_index(request, row);
    size_t step = fw_request_cell_step(request);
    for (size_t at = (request->width - 1) / FW_LONG_ROW * FW_LONG_ROW;; at -= FW_LONG_ROW) {
        kernels->locate(steps + at, FW_MIN(request->width - at, FW_LONG_ROW + 1),
                        (uint32_t)(index + at * step), (uint32_t)step, nearest + at);
        if (at == 0) {
            nearest[0] = before < steps[0] ? (uint32_t)(index - steps[0] * step) : nearest[0];
            return FW_OK;
        }
        FW_TRY(fw_output_poll(&sweeper->output));
    }
}

static fw_status solve_row(fw_sweeper *sweeper, size_t row) {
    const fw_request *request = sweeper->output.request;
    uint32_t *steps = steps_of(request, &sweeper->slice, row);
    uint32_t *nearest = nearest_of(request, &sweeper->slice, row);
    row += sweeper->slice.first_row;
    uint32_t before = FW_UNREACHED;
    if (sweeper->rules->windows.count > 0) {
        before = fw_window_solve_row(&(fw_window_row){&sweeper->rules->windows, request, row,
                                                      sweeper->output.bits, .steps = steps});
    } else {
        FW_TRY(fw_count_to_sources(sweeper, row, steps));
    }
    if (!nearest) {
        return FW_OK;
    }
    return steps[0] == FW_UNREACHED ? fw_output_blank(&sweeper->output, nearest, request->width)
                                    : locate_row(sweeper, row, before, steps, nearest);
}

static void relax(fw_sweeper *sweeper, const fw_link *link) {
    const fw_request *request = sweeper->output.request;
    const fw_chamfer_kernels *kernels = sweeper->rules->shared;
    uint32_t *steps = steps_of(request, &sweeper->slice, link->to_row) + link->to;
    const uint32_t *from = steps_of(request, link->slice, link->from_row) + link->from;
    if (!sweeper->slice.nearest) {
        kernels->relax(steps, from, link->count);
        return;
    }
    kernels->relax_nearest(steps, nearest_of(request, &sweeper->slice, link->to_row) + link->to,
                           from, nearest_of(request, link->slice, link->from_row) + link->from,
                           link->count);
}

static void relax_wide(fw_sweeper *sweeper, const fw_link *link, size_t rows) {
    const fw_request *request = sweeper->output.request;
    const fw_chamfer_kernels *kernels = sweeper->rules->shared;
    kernels->relax_wide(steps_of(request, &sweeper->slice, link->to_row),
                        steps_of(request, link->slice, link->from_row), rows, link->count);
}

static void lengthen(fw_sweeper *sweeper, size_t more) {
    uint32_t *steps = sweeper->slice.cells;
    for (size_t at = 0, count = sweeper->rules->slice_cells; at < count; at++) {
        steps[at] = fw_min_u32(steps[at], FW_UNREACHED - (uint32_t)more) + (uint32_t)more;
    }
}

static void copy(const fw_sweeper *sweeper, const fw_slice *to, const fw_slice *from, size_t first,
                 size_t count) {
    size_t bytes = count * sizeof(uint32_t);
    memcpy((uint32_t *)to->cells + first, (const uint32_t *)from->cells + first, bytes);
    if (sweeper->rules->nearest_apart) {
        memcpy(to->nearest + first, from->nearest + first, bytes);
    }
}

/* A row of a slice, without its halo. */
static fw_slice core_of(const fw_sweeper *sweeper, const fw_slice *slice, size_t row) {
    size_t start = row * sweeper->output.request->width + sweeper->skipped;
    return (fw_slice){(uint32_t *)slice->cells + start,
                      slice->nearest ? slice->nearest + start : NULL, slice->first_row + row};
}

/* Saving also drops oversized counts from the slice itself; they lead only to greater ones. */
static void save(fw_sweeper *sweeper, size_t row) {
    fw_slice own = core_of(sweeper, &sweeper->slice, row);
    fw_save_wholes(sweeper->core.request, own.first_row, own.cells, own.nearest);
}

static void restore(fw_sweeper *sweeper, size_t row) {
    const fw_request *request = sweeper->core.request;
    fw_slice own = core_of(sweeper, &sweeper->slice, row);
    fw_load_wholes(fw_line_of(&request->distances, own.first_row), own.cells);
    if (own.nearest) {
        fw_load_wholes(fw_line_of(&request->nearest, own.first_row), own.nearest);
    }
}

static fw_status finish(fw_sweeper *sweeper, const fw_slice *slice, size_t row) {
    fw_slice own = core_of(sweeper, slice, row);
    return fw_write_wholes(&sweeper->core, own.first_row, own.cells, own.nearest);
}

static bool is_packed_32_bit(const fw_array *array) {
    return fw_type_size(array->type) == sizeof(uint32_t) && fw_is_packed(array);
}

bool fw_chamfer_whole_steps_suits(const fw_request *request) {
    const fw_distance_options *options = &request->options;
    return options->metric <= FW_CHESSBOARD && request->isotropic && !request->by_label &&
           fw_steps_across(request) < (request->distances.type == FW_F32 ? 1U << 23 : 1U << 30) &&
           !(options->nearest && (options->wrap || request->cells > FW_UNREACHED));
}

static bool works_in_place(const fw_request *request) {
    return !request->options.wrap && is_packed_32_bit(&request->distances) &&
           (!request->options.nearest || is_packed_32_bit(&request->nearest));
}

/* Two slices for each sweep, and a row of bits, rounded up. */
static fw_scratch_cost scratch_cost(const fw_request *request) {
    return (fw_scratch_cost){4 * sizeof(uint32_t) * (request->options.nearest ? 2 : 1), 1, 0};
}

/* A row is finished without a poll, which limits its length. */
bool fw_chamfer_whole_steps_suits_line(const fw_request *request) {
    return fw_chamfer_whole_steps_suits(request) && request->width <= 1U << 28 &&
           (works_in_place(request) || !fw_rows_are_too_long(request, scratch_cost(request)) ||
            fw_sweep_windows(request, scratch_cost(request)).count > 0);
}

fw_status fw_chamfer_whole_steps(fw_request *request) {
    bool nearest = request->options.nearest != NULL;
    fw_sweep_rules rules = {
        .cell_size = sizeof(uint32_t),
        .nearest_apart = nearest,
        .in_place = works_in_place(request),
        .shared = fw_kernels_for(request->context->cpu)->chamfer,
        .solve_row = solve_row,
        .relax = relax,
        .relax_wide = nearest || request->width < 2 ? NULL : relax_wide,
        .lengthen = lengthen,
        .copy = copy,
        .save = save,
        .restore = restore,
        .finish = finish,
    };
    if ((double)fw_steps_across(request) * FW_MAX(request->scale, 1) <= request->type_limit) {
        request->type_limit = INFINITY; /* spares every row its check */
    }
    FW_TRY(fw_sweep_plan(request, scratch_cost(request), &rules));
    return fw_sweep(request, &rules);
}
