#include "grid/distance/chamfer/sweep.h"

#include "grid/distance/axis_order.h"
#include "grid/distance/chamfer/pair.h"
#include "grid/distance/chamfer/slabs.h"
#include "grid/distance/chamfer/wavefront.h"
#include "grid/distance/threads.h"

enum {
    FEW_SLICES = 256 /* leave a wavefront's workers idle as it starts and ends */
};

static size_t column_bytes(const fw_request *request, fw_scratch_cost cost) {
    return fw_slice_cells(request) / request->width * cost.slice_cell + cost.row_cell;
}

fw_windows fw_sweep_windows(const fw_request *request, fw_scratch_cost cost) {
    return fw_windows_plan(request, cost, column_bytes(request, cost));
}

/* Whether windows would keep more workers busy than a wavefront. That holds a pair's slices as its
 * fronts, and one more for each worker unless it works in place. */
static bool windows_share_better(const fw_request *request, fw_scratch_cost cost,
                                 const fw_sweep_rules *rules, const fw_windows *windows) {
    size_t slices = request->grid.shape[fw_longest_across_rows(request)];
    size_t fronts = request->cells / slices * cost.slice_cell;
    size_t rows = request->width * cost.row_cell / 2;
    size_t in_wavefront = fw_workers_that_fit(request, rules->workers, fronts + rows,
                                              (rules->in_place ? 0 : fronts / 4) + rows);
    size_t each = (windows->core + 2 * windows->halo) * column_bytes(request, cost);
    size_t in_windows =
        fw_workers_that_fit(request, FW_MIN(rules->workers, windows->count), 0, each);
    bool plenty = windows->count >= 2 * rules->workers && in_windows > 1;
    return (slices < FEW_SLICES && plenty) || in_windows > FW_MAX(in_wavefront, 2);
}

/* Makes windows for the threads' sake, or else brings a longer axis first if the slices are few. */
static void plan_for_threads(const fw_request *request, fw_scratch_cost cost,
                             fw_sweep_rules *rules) {
    size_t slices = request->grid.shape[fw_longest_across_rows(request)];
    fw_windows windows = fw_windows_cut(request, column_bytes(request, cost), rules->workers);
    if (windows.count > 0 &&
        (rules->windows.count > 0 || windows_share_better(request, cost, rules, &windows))) {
        rules->windows = windows;
        rules->in_place &= slices == 1; /* a window's rows do not follow each other */
    } else if (request->grid.shape[0] < FW_MIN(slices / 2, FEW_SLICES) &&
               !fw_rows_are_too_long(request, cost) &&
               fw_scratch_fits(request, 2 * request->cells / slices * cost.slice_cell)) {
        rules->in_place = false;
    }
}

fw_status fw_sweep_plan(fw_request *request, fw_scratch_cost cost, fw_sweep_rules *rules) {
    const fw_windows *windows = &rules->windows;
    bool line = request->width == request->cells; /* it needs one quick pass, and no sweep */
    rules->workers = fw_workers_for(request->context, request->cells,
                                    line ? 4 * FW_SWEEP_SHARE : FW_SWEEP_SHARE);
    if (!rules->in_place) {
        rules->windows = fw_sweep_windows(request, cost);
    }
    rules->workers =
        fw_saved_rows_may_fail(request) ? FW_MIN(rules->workers, line ? 1U : 2U) : rules->workers;
    if (rules->workers > (line ? 1 : 2)) {
        plan_for_threads(request, cost, rules);
    }
    if (windows->count > 0 || !rules->in_place) {
        FW_TRY(windows->count > 0 ? fw_windows_open(request, &rules->windows)
                                  : fw_order_axes_for_slices(request, cost));
    }
    size_t width = windows->count > 0 ? windows->core + 2 * windows->halo : request->width;
    rules->slice_cells = fw_slice_cells(request) / request->width * width;
    return FW_OK;
}

fw_status fw_sweep(fw_request *request, const fw_sweep_rules *rules) {
    if (rules->windows.count > 0) {
        return fw_sweep_in_windows(request, rules);
    }
    if (rules->workers > 2 && fw_slabs_suit(request, rules)) {
        return fw_sweep_in_slabs(request, rules);
    }
    if (rules->workers > 2 && request->grid.shape[0] > 2 && fw_wavefront_suits(request, rules)) {
        return fw_sweep_in_wavefront(request, rules);
    }
    return fw_sweep_in_pair(request, rules);
}
