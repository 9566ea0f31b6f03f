/* The exact Euclidean distance transform. A squared distance is a sum over the axes, so it is
 * minimised one axis at a time (Saito and Toriwaki 1994; Meijster, Roerdink and Hesselink 2000):
 * the first by column_scan.h, the others within each slice by strip.h. Slices do not depend on each
 * other, so threads share them out, and each output cell is written once. */
#include "base/workers.h"
#include "grid/distance/axis_order.h"
#include "grid/distance/edt/block.h"
#include "grid/distance/edt/column_scan.h"
#include "grid/distance/edt/thin.h"
#include "grid/distance/methods.h"

enum {
    CELLS_PER_TASK = 1 << 15,
    CELLS_PER_WORKER = 1 << 16,
    SPARE_GAPS = 5 << 17, /* the columns times the bands that the scan may hold on any grid */
    ROUNDS = 4            /* a larger grid is solved in so many rounds, to save memory */
};

typedef struct edt_solver {
    fw_request *request;
    fw_column_scan scan;
    size_t slice_rows;
    size_t slices_per_task;
    size_t first; /* the slices of this round */
    size_t end;
    fw_edt_block *scratch;
} edt_solver;

static void load_row(const edt_solver *edt, fw_edt_block *own, size_t slice, size_t row,
                     fw_squares cells) {
    fw_column_scan_row(&edt->scan, slice, row, cells.squares, cells.nearest);
    if (cells.labels) {
        fw_request_labels(edt->request, slice * edt->slice_rows + row, own->output.bits,
                          cells.labels);
    }
}

/* With two axes a slice is a row, and goes straight into its strip. */
static fw_status solve_slice(const edt_solver *edt, fw_edt_block *own, size_t slice) {
    const fw_request *request = edt->request;
    size_t last = request->grid.dims - 1;
    if (last == 1) {
        load_row(edt, own, slice, 0, own->strips[last].from);
        return fw_edt_finish_row(own, slice, NULL);
    }
    for (size_t row = 0; row < edt->slice_rows; row++) {
        load_row(edt, own, slice, row, fw_squares_at(&own->cells, row * request->width));
        FW_TRY(fw_output_tick(&own->output, request->width));
    }
    FW_TRY(fw_edt_block_solve(own, 1, slice * edt->slice_rows, edt->slice_rows));
    for (size_t row = 0; row < edt->slice_rows; row++) {
        fw_squares cells = fw_squares_at(&own->cells, row * request->width);
        FW_TRY(fw_edt_finish_row(own, slice * edt->slice_rows + row, &cells));
    }
    return FW_OK;
}

static fw_status solve_slices(void *user, size_t worker, size_t task) {
    const edt_solver *edt = user;
    fw_edt_block *own = &edt->scratch[worker];
    size_t first = edt->first + task * edt->slices_per_task;
    size_t end = FW_MIN(first + edt->slices_per_task, edt->end);
    for (size_t slice = first; slice < end; slice++) {
        own->output.done = slice;
        FW_TRY(solve_slice(edt, own, slice));
    }
    return FW_OK;
}

static fw_status make_scratch(fw_request *request, size_t worker, fw_edt_block *own) {
    FW_TRY(fw_output_make(request, &own->output));
    own->output.polls = worker == 0;
    own->output.total = request->grid.shape[0];
    FW_TRY(FW_NEW(request->pool, own->strips, request->grid.dims));
    for (size_t axis = 1; axis < request->grid.dims; axis++) {
        FW_TRY(fw_strip_make(request, axis, &own->strips[axis]));
    }
    return request->grid.dims > 2 ? fw_squares_make(request, fw_slice_cells(request), &own->cells)
                                  : FW_OK;
}

/* One worker's slice, and its strip of a row. */
static fw_scratch_cost worker_cost(const fw_request *request) {
    size_t cell = sizeof(double) * (1U + request->by_label + !!request->options.nearest);
    size_t read = cell + (request->options.nearest ? sizeof(double) : 0);
    size_t laps = 1U + request->options.wrap;
    return (fw_scratch_cost){.slice_cell = request->grid.dims > 2 ? cell : 0,
                             .row_cell = laps * (read + sizeof(fw_parabola)) + cell + 1};
}

/* Two workers, and the scan's three words a column for each band and for a part of one. */
static fw_scratch_cost least_cost(const fw_request *request) {
    fw_scratch_cost worker = worker_cost(request);
    size_t words = 3 * sizeof(uint32_t);
    return (fw_scratch_cost){2 * worker.slice_cell + words, 2 * worker.row_cell,
                             request->cells / FW_BAND * words};
}

/* Workers get the scratch that the scan leaves, so a grid of few large slices gets few. */
static size_t count_workers(const fw_request *request, size_t held) {
    fw_scratch_cost cost = worker_cost(request);
    size_t columns = fw_slice_cells(request);
    size_t each = cost.slice_cell * columns + cost.row_cell * request->width;
    for (size_t axis = 1; axis < request->grid.dims - 1; axis++) {
        each += (cost.row_cell - sizeof(fw_parabola)) * FW_BLOCK * (request->grid.shape[axis] + 64);
    }
    size_t bands = request->grid.shape[0] / FW_BAND + 1;
    size_t scan = (bands + 2 * FW_MIN(held + 1, bands)) * columns * sizeof(uint32_t);
    size_t allowed = fw_scratch_allowance(request);
    size_t affordable = (allowed - FW_MIN(scan, allowed / 4 * 3)) / each;
    size_t useful = fw_workers_for(request->context, request->cells, CELLS_PER_WORKER);
    return FW_MIN(FW_MIN(useful, request->grid.shape[0]), FW_MAX(affordable, 2));
}

static fw_status solve_round(edt_solver *edt, size_t first_band, size_t workers) {
    FW_TRY(fw_column_scan_hold(&edt->scan, first_band));
    edt->first = first_band * FW_BAND;
    edt->end = FW_MIN(edt->first + edt->scan.held * FW_BAND, edt->scan.slices);
    size_t count = (edt->end - edt->first - 1) / edt->slices_per_task + 1;
    fw_tasks tasks = {solve_slices, edt, count, workers, .name = NULL};
    return fw_run_tasks(edt->request->context, &tasks);
}

fw_status fw_edt(fw_request *request) {
    fw_windows windows = fw_edt_windows(request, least_cost(request));
    if (windows.count > 0) {
        return fw_edt_thin(request, &windows);
    }
    bool served = false;
    fw_status status = fw_rows_are_too_long(request, least_cost(request))
                           ? FW_OK
                           : fw_band_squares(request, &served);
    if (served) {
        return status;
    }
    FW_TRY(fw_order_axes_for_slices(request, least_cost(request)));
    size_t columns = fw_slice_cells(request);
    edt_solver edt = {.request = request,
                      .slice_rows = columns / request->width,
                      .slices_per_task = CELLS_PER_TASK / columns + 1};
    size_t held = FW_MAX((request->grid.shape[0] - 1) / FW_BAND / ROUNDS + 1, SPARE_GAPS / columns);
    size_t workers = count_workers(request, held);
    FW_TRY(fw_column_scan_mark(request, workers, held, &edt.scan));
    FW_TRY(FW_NEW(request->pool, edt.scratch, workers));
    for (size_t worker = 0; worker < workers; worker++) {
        FW_TRY(make_scratch(request, worker, &edt.scratch[worker]));
    }
    for (size_t band = 0; band < edt.scan.bands; band += edt.scan.held) {
        FW_TRY(solve_round(&edt, band, workers));
    }
    return FW_OK;
}
