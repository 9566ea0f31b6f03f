/* A tile's Euclidean or chessboard field, a slice at a time as in distance/edt/edt.c: each axis is
 * solved as if the tile were alone, and then lowered by its beacons. To find the beacons of an
 * axis, the same work stops just before that axis. in_bands.h finishes most tiles.
 *
 * The first axis carries a source to every slice, so all slices have their unreached cells in the
 * same places. Where sources are few that is nearly everywhere, so what the first slice leaves
 * unreached is skipped in the others. */
#include <math.h>

#include "grid/array/bulk.h"
#include "grid/array/convert.h"
#include "grid/distance/axis_order.h"
#include "grid/distance/edt/column_scan.h"
#include "grid/distance/edt/strip.h"
#include "grid/tile/beacons.h"
#include "grid/tile/in_bands.h"
#include "kernels/table.h"

enum {
    MOST_AXES = 3
};

typedef struct tile_solver {
    fw_request request;
    fw_metric metric;
    fw_beacons seen[2 * MOST_AXES]; /* what is left of each list */
    fw_column_scan scan;
    fw_strip strips[MOST_AXES]; /* by axis, from 1 */
    double *slice;
    size_t rows;      /* of a slice */
    bool *unreached;  /* by strip of the middle axis: it stays unreached */
    fw_span *reached; /* by line of a slice: the span that holds its reached cells */
    size_t work;      /* the cells of the lines passed so far */
} tile_solver;

static fw_status poll_line(tile_solver *solver, size_t cells) {
    cells += 32; /* what a line costs, however short */
    solver->work += cells;
    return fw_poll_piece(solver->request.context, solver->work, cells);
}

static fw_status open_request(fw_pool *pool, const fw_array *tile, const double *spacing,
                              fw_request *request) {
    fw_context *context = pool->context;
    FW_TRY(fw_check_array(context, tile, "the tile"));
    size_t cells = fw_cell_count(tile);
    if (tile->dims < 2 || tile->dims > MOST_AXES || cells == 0) {
        return FW_REFUSE(context, "a tile needs 2 or 3 axes, and at least one cell");
    }
    for (size_t axis = 0; axis < tile->dims; axis++) {
        if (tile->shape[axis] > FW_MOST_GAP || cells / tile->shape[axis] > UINT32_MAX) {
            return FW_REFUSE(
                context, "the tile is too large along or across axis %zu; cut it smaller", axis);
        }
    }
    *request = (fw_request){.context = context, .pool = pool, .grid = *tile, .spacing = {1, 1, 1}};
    FW_TRY(fw_check_spacing(context, spacing, tile->dims, &(bool){false}));
    if (spacing) {
        memcpy(request->spacing, spacing, tile->dims * sizeof *spacing);
        request->spaced_tile = true;
    }
    request->cells = cells;
    request->width = request->full_width = fw_row_length(tile);
    return fw_selector_make(context, &request->grid, (fw_selection){0}, FW_PICK_ZERO, "sources",
                            &request->sources);
}

/* A beacon of the first axis is a source outside the tile: it shortens each band's outer gaps. */
static fw_status apply_first_axis_beacons(tile_solver *solver) {
    const fw_column_scan *scan = &solver->scan;
    for (size_t side = 0; side < 2; side++) {
        for (size_t band = 0; band < scan->bands; band++) {
            uint32_t *marks = (side ? scan->after : scan->before) + band * scan->columns;
            uint32_t way = (uint32_t)(side ? scan->slices - 1 - band * FW_BAND : band * FW_BAND);
            for (size_t at = 0; at < solver->seen[side].count; at++) {
                fw_beacon beacon = solver->seen[side].items[at];
                marks[beacon.line] = FW_MIN(marks[beacon.line], way + beacon.gap);
                FW_TRY(fw_poll_piece(solver->request.context, ++solver->work, 1));
            }
        }
    }
    return FW_OK;
}

/* Takes the beacons of the axes before `end`. */
static fw_status read_seen(tile_solver *solver, const fw_beacons *seen, size_t end) {
    const fw_request *request = &solver->request;
    FW_TRY(fw_check_metric(request->context, solver->metric, FW_FOR_BEACONS));
    FW_TRY(end > 0 ? fw_require(request->context, seen, "what the tile sees") : FW_OK);
    for (size_t side = 0; side < 2 * end; side++) {
        solver->seen[side] = seen[side];
        FW_TRY(fw_beacons_check(request->context, seen[side],
                                request->cells / request->grid.shape[side / 2]));
    }
    return FW_OK;
}

/* Makes ready to solve those axes. */
static fw_status prepare(tile_solver *solver, size_t end) {
    fw_request *request = &solver->request;
    request->options.metric = solver->metric;
    for (size_t axis = 1; axis < end; axis++) {
        FW_TRY(fw_strip_make(request, axis, &solver->strips[axis]));
        solver->strips[axis].polled = request->context;
    }
    solver->rows = fw_slice_cells(request) / request->width;
    FW_TRY(FW_NEW(request->pool, solver->slice, fw_slice_cells(request) + FW_BLOCK));
    FW_TRY(FW_NEW_ZEROED(request->pool, solver->unreached, request->width / FW_BLOCK + 1));
    FW_TRY(FW_NEW(request->pool, solver->reached, FW_MAX(solver->rows, request->width)));
    FW_TRY(fw_column_scan_mark(request, 1, SIZE_MAX, &solver->scan));
    FW_TRY(fw_column_scan_hold(&solver->scan, 0));
    return apply_first_axis_beacons(solver);
}

/* Lowers to[x] to the least max(from[y], x - y) over y <= x. The queue holds rising heights at
 * rising places, so its best entry only moves forward. */
static fw_status sweep_chessboard(fw_context *context, fw_ray from, fw_ray to, fw_parabola *queue) {
    fw_parabola *head = queue;
    for (ptrdiff_t at = 0; at < (ptrdiff_t)from.count; at++) {
        double place = (double)at;
        double height = *fw_real_at(from, at);
        while (queue > head && queue[-1].height >= height) {
            queue--;
        }
        *queue++ = (fw_parabola){.place = place, .height = height};
        while (queue - head > 1 && head[1].height <= place - head->place) {
            head++;
        }
        double cost = FW_MAX(head->height, place - head->place);
        *fw_real_at(to, at) = FW_MIN(cost, *fw_real_at(to, at));
        FW_TRY(fw_poll_piece(context, (size_t)at + 1, 1));
    }
    return FW_OK;
}

static fw_status solve_strip(tile_solver *solver, size_t axis, size_t first_line, size_t used) {
    fw_context *context = solver->request.context;
    const fw_strip *strip = &solver->strips[axis];
    size_t size = solver->request.grid.shape[axis];
    bool queued = solver->metric == FW_CHESSBOARD && !strip->costs;
    FW_TRY(queued ? fw_bulk_copy(context, strip->to.squares, strip->from.squares,
                                 size * strip->lanes * sizeof(double))
                  : fw_strip_solve(strip, used));
    for (size_t lane = 0; lane < used; lane++) {
        fw_ray from = fw_ray_of_reals(strip->from.squares + lane, strip->lanes, size);
        fw_ray to = fw_ray_of_reals(strip->to.squares + lane, strip->lanes, size);
        if (queued) {
            FW_TRY(sweep_chessboard(context, from, to, strip->stack));
            FW_TRY(sweep_chessboard(context, fw_ray_reversed(from), fw_ray_reversed(to),
                                    strip->stack));
        }
        FW_TRY(fw_beacons_apply(context, fw_gap_rule_of(&solver->request, solver->metric, axis),
                                &solver->seen[2 * axis], first_line + lane, to));
    }
    return FW_OK;
}

static fw_span reached_part(fw_ray ray) {
    fw_span part = {0, (ptrdiff_t)ray.count};
    while (part.first < part.end && *fw_real_at(ray, part.first) == INFINITY) {
        part.first++;
    }
    while (part.first < part.end && *fw_real_at(ray, part.end - 1) == INFINITY) {
        part.end--;
    }
    return part;
}

/* The strip is always filled whole, which the slice's spare cells allow. */
static fw_status solve_middle_strip(tile_solver *solver, size_t slice, size_t first) {
    const fw_strip *strip = &solver->strips[1];
    size_t length = solver->request.width;
    size_t used = FW_MIN(length - first, FW_BLOCK);
    for (size_t row = 0; row < solver->rows; row++) {
        memcpy(strip->from.squares + row * FW_BLOCK, solver->slice + row * length + first,
               FW_BLOCK * sizeof(double));
        FW_TRY(fw_poll_row(solver->request.context, row + 1, FW_BLOCK));
    }
    FW_TRY(solve_strip(solver, 1, slice * length + first, used));
    for (size_t row = 0; row < solver->rows; row++) {
        double *to = solver->slice + row * length + first;
        const double *from = strip->to.squares + row * FW_BLOCK;
        used == FW_BLOCK ? memcpy(to, from, FW_BLOCK * sizeof *to)
                         : memcpy(to, from, used * sizeof *to);
        FW_TRY(fw_poll_row(solver->request.context, row + 1, FW_BLOCK));
    }
    fw_span reached = reached_part(fw_ray_of_reals(strip->to.squares, 1, used));
    solver->unreached[first / FW_BLOCK] = reached.first == reached.end;
    return FW_OK;
}

static void take_roots(const tile_solver *solver, double *squares, size_t count) {
    fw_kernels_for(solver->request.context->cpu)->edt->roots(squares, count, 1);
}

/* Solves a row along the first axis. */
static fw_status load_row(tile_solver *solver, size_t slice, size_t row, bool roots) {
    fw_request *request = &solver->request;
    size_t length = request->full_width;
    for (size_t at = 0; at < length; at += FW_LONG_ROW) {
        double *cells = solver->slice + row * length + at;
        if (length > FW_LONG_ROW) {
            fw_request_window(request, at, fw_piece_at(at, length));
        }
        fw_column_scan_row(&solver->scan, slice, row, cells, NULL);
        if (roots) {
            take_roots(solver, cells, request->width);
        }
        FW_TRY(poll_line(solver, request->width));
    }
    if (length > FW_LONG_ROW) {
        fw_request_window(request, 0, length);
    }
    return FW_OK;
}

/* Solves a slice along the axes before `end`, but never along the last. With none to solve, its
 * cells hold their gaps along the first. */
static fw_status load_slice(tile_solver *solver, size_t slice, size_t end) {
    const fw_request *request = &solver->request;
    for (size_t row = 0; row < solver->rows; row++) {
        FW_TRY(load_row(solver, slice, row, end == 0 || solver->metric == FW_CHESSBOARD));
    }
    for (size_t at = 0; request->grid.dims == 3 && end > 1 && at < request->width; at += FW_BLOCK) {
        if (!solver->unreached[at / FW_BLOCK]) {
            FW_TRY(solve_middle_strip(solver, slice, at));
            FW_TRY(poll_line(solver, solver->rows * FW_BLOCK));
        }
    }
    return FW_OK;
}

static fw_status collect_sources(tile_solver *solver, size_t slice, fw_beacon_list *list) {
    FW_TRY(load_slice(solver, slice, 0));
    for (size_t line = 0; line < solver->scan.columns; line++) {
        if (solver->slice[line] < INFINITY) {
            uint32_t gap = (uint32_t)solver->slice[line] + 1;
            FW_TRY(fw_beacons_add(list, (fw_beacon){(uint32_t)line, gap, 0}));
        }
        FW_TRY(fw_poll_piece(solver->request.context, line + 1, 1));
    }
    return FW_OK;
}

static fw_status collect_slice(tile_solver *solver, size_t slice, size_t axis,
                               fw_beacon_list *lists) {
    size_t length = solver->request.width;
    bool along_rows = axis == solver->request.grid.dims - 1;
    size_t lines = along_rows ? solver->rows : length;
    FW_TRY(load_slice(solver, slice, axis));
    for (size_t line = 0; line < lines; line++) {
        fw_ray ray = along_rows ? fw_ray_of_reals(solver->slice + line * length, 1, length)
                                : fw_ray_of_reals(solver->slice + line, length, solver->rows);
        fw_span part = solver->reached[line] =
            slice == 0 ? reached_part(ray) : solver->reached[line];
        fw_span back = {(ptrdiff_t)ray.count - part.end, (ptrdiff_t)ray.count - part.first};
        FW_TRY(fw_beacons_collect(&lists[0], slice * lines + line, ray, part));
        FW_TRY(fw_beacons_collect(&lists[1], slice * lines + line, fw_ray_reversed(ray), back));
        FW_TRY(poll_line(solver, ray.count));
    }
    return FW_OK;
}

static fw_status collect(tile_solver *solver, const fw_beacons *seen, size_t axis,
                         const size_t reach[2], fw_beacon_receiver *receive, void *user) {
    fw_context *context = solver->request.context;
    if (axis >= solver->request.grid.dims) {
        return FW_REFUSE(context, "the tile has no axis %zu", axis);
    }
    fw_gap_rule rule = fw_gap_rule_of(&solver->request, solver->metric, axis);
    fw_beacon_list lists[] = {{solver->request.pool, rule, .reach = reach[0]},
                              {solver->request.pool, rule, .reach = reach[1]}};
    FW_TRY(read_seen(solver, seen, axis));
    FW_TRY(prepare(solver, axis));
    for (size_t side = 0; axis == 0 && side < 2; side++) {
        FW_TRY(collect_sources(solver, side * (solver->scan.slices - 1), &lists[side]));
    }
    for (size_t slice = 0; axis > 0 && slice < solver->scan.slices; slice++) {
        FW_TRY(collect_slice(solver, slice, axis, lists));
    }
    FW_TRY(fw_beacons_hand_over(&lists[0], receive, user));
    return fw_beacons_hand_over(&lists[1], receive, user);
}

static fw_status finish_row(tile_solver *solver, size_t row, const fw_array *distances) {
    size_t last = solver->request.grid.dims - 1;
    size_t length = solver->request.width;
    const fw_strip *strip = &solver->strips[last];
    FW_TRY(fw_bulk_copy(solver->request.context, strip->from.squares,
                        solver->slice + row % solver->rows * length, length * sizeof(double)));
    FW_TRY(solve_strip(solver, last, row, 1));
    for (size_t at = 0; at < length; at += FW_LONG_ROW) {
        fw_line part = fw_line_part(fw_line_of(distances, row), at, fw_piece_at(at, length));
        if (solver->metric == FW_EUCLIDEAN) {
            take_roots(solver, strip->to.squares + at, part.count);
        }
        fw_store_reals(part, strip->to.squares + at);
        FW_TRY(poll_line(solver, part.count));
    }
    return FW_OK;
}

static fw_status finish(tile_solver *solver, const fw_beacons *seen, const fw_array *distances) {
    fw_context *context = solver->request.context;
    const fw_array *tile = &solver->request.grid;
    FW_TRY(fw_check_array_like(context, distances, "the array of distances", tile));
    FW_TRY(read_seen(solver, seen, tile->dims));
    if (distances->type != (solver->metric == FW_EUCLIDEAN ? FW_F64 : FW_U32)) {
        return FW_REFUSE(context, "a tile's distances are f64 if Euclidean, and otherwise u32");
    }
    bool served = false;
    FW_TRY(fw_tile_in_bands(&solver->request, solver->metric, solver->seen, distances, &served));
    if (served) {
        return FW_OK;
    }
    FW_TRY(prepare(solver, tile->dims));
    for (size_t slice = 0; slice < solver->scan.slices; slice++) {
        FW_TRY(load_slice(solver, slice, tile->dims));
        for (size_t row = 0; row < solver->rows; row++) {
            FW_TRY(finish_row(solver, slice * solver->rows + row, distances));
        }
    }
    return FW_OK;
}

/* The beacons of the first axis are sources, whatever the spacing. */
fw_status fw_spaced_tile_beacons(fw_context *context, const fw_array *tile, fw_metric metric,
                                 const double *spacing, const fw_beacons *seen, size_t axis,
                                 const size_t reach[2], fw_beacon_receiver *receive, void *user) {
    fw_context fallback;
    fw_pool pool = fw_pool_make(fw_enter(context, &fallback));
    tile_solver solver = {.metric = metric};
    fw_status status = open_request(&pool, tile, axis > 0 ? spacing : NULL, &solver.request);
    return fw_pool_finish(
        &pool, status == FW_OK ? collect(&solver, seen, axis, reach, receive, user) : status);
}

fw_status fw_spaced_tile_distance(fw_context *context, const fw_array *tile, fw_metric metric,
                                  const double *spacing, const fw_beacons *seen,
                                  const fw_array *distances) {
    fw_context fallback;
    fw_pool pool = fw_pool_make(fw_enter(context, &fallback));
    tile_solver solver = {.metric = metric};
    fw_status status = open_request(&pool, tile, spacing, &solver.request);
    return fw_pool_finish(&pool, status == FW_OK ? finish(&solver, seen, distances) : status);
}

fw_status fw_tile_beacons(fw_context *context, const fw_array *tile, fw_metric metric,
                          const fw_beacons *seen, size_t axis, fw_beacon_receiver *receive,
                          void *user) {
    return fw_spaced_tile_beacons(context, tile, metric, NULL, seen, axis,
                                  (size_t[]){FW_MOST_GAP, FW_MOST_GAP}, receive, user);
}

fw_status fw_tile_distance(fw_context *context, const fw_array *tile, fw_metric metric,
                           const fw_beacons *seen, const fw_array *distances) {
    return fw_spaced_tile_distance(context, tile, metric, NULL, seen, distances);
}
