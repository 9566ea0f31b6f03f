/* Given a matrix, find each cell's distance to the nearest zero, in steps up, down, left or right.
 *
 * A breadth-first search starts from all the zeros at once. They are layer 0, and layer d is the
 * neighbours of layer d - 1 that have not been visited. A cell's distance is its layer:
 *
 *     matrix         layer 0        layer 1        layer 2        layer 3
 *     0 1 1 1 1      0 . . . .      0 1 . . .      0 1 2 . 2      0 1 2 3 2
 *     1 1 1 1 1      . . . . .      1 . . . 1      1 2 . 2 1      1 2 3 2 1
 *     1 1 1 1 0      . . . . 0      . . . 1 0      2 . 2 1 0      2 3 2 1 0
 *
 * The same search serves any number of axes, other sources than zeros, walls and chessboard steps.
 * This file is fw_distance_layers, which reports the layers. fw_distance gives the same distances
 * by the faster methods beside it, in chamfer/, edt/ and geodesic/; distance.c chooses one. */
#include "base/queue.h"
#include "grid/distance/output.h"
#include "search/layers.h"

/* While the search runs, a wall looks like a cell that has been visited. */
#define WALL (FW_UNREACHED - 1)

typedef struct distance_bfs {
    fw_request request;
    fw_output output;
    uint32_t *distances;    /* in row-major order; FW_UNREACHED until a cell is visited */
    FW_QUEUE(size_t) queue; /* each cell enters at most once, so room for all is made at first */
} distance_bfs;

static void visit(distance_bfs *bfs, size_t cell, uint32_t distance) {
    bfs->output.unpolled++;
    if (bfs->distances[cell] == FW_UNREACHED) {
        bfs->distances[cell] = distance;
        bfs->queue.items[bfs->queue.tail++] = cell;
    }
}

/* Visits the cell before and the cell after on each axis from `axis` on. A chessboard step may go
 * on from those along later axes. NOLINTNEXTLINE(misc-no-recursion): one level an axis */
static void visit_neighbours(distance_bfs *bfs, size_t cell, size_t axis, uint32_t distance) {
    const fw_request *request = &bfs->request;
    for (; axis < request->grid.dims; axis++) {
        size_t size = request->grid.shape[axis];
        size_t step = request->index_step[axis];
        size_t at = cell / step % size;
        size_t sides[] = {at > 0 ? at - 1 : size - 1, at + 1 < size ? at + 1 : 0};
        for (size_t side = 0; side < 2; side++) {
            if (size > 1 && fw_request_measures(request, axis) &&
                (request->options.wrap || at != side * (size - 1))) {
                size_t neighbour = cell - at * step + sides[side] * step;
                visit(bfs, neighbour, distance);
                if (request->options.metric == FW_CHESSBOARD) {
                    visit_neighbours(bfs, neighbour, axis + 1, distance);
                }
            }
        }
    }
}

/* The queue holds layer `depth - 1`, and is left with layer `depth`. */
static fw_status next_layer(void *self, fw_side side, uint64_t depth, fw_growth *layer) {
    distance_bfs *bfs = self;
    size_t end = bfs->queue.tail;
    (void)side;
    for (; bfs->queue.head < end && (double)depth <= bfs->request.bound; bfs->queue.head++) {
        visit_neighbours(bfs, bfs->queue.items[bfs->queue.head], 0, (uint32_t)depth);
        FW_TRY(fw_output_tick(&bfs->output, 0));
    }
    layer->size = bfs->queue.tail - end;
    return FW_OK;
}

/* Marks a row's walls, and queues its sources. */
static fw_status read_row(void *user, size_t row, size_t first) {
    distance_bfs *bfs = user;
    const fw_request *request = &bfs->request;
    uint64_t *bits = bfs->output.bits;
    fw_select_row(&request->walls, row, bits);
    for (size_t at = 0; at < request->width; at++) {
        bfs->distances[first + at] = fw_bit(bits, at) ? WALL : FW_UNREACHED;
    }
    fw_request_sources(request, row, bits);
    for (size_t at = 0; at < request->width; at++) {
        if (fw_bit(bits, at)) {
            visit(bfs, first + at, 0);
        }
    }
    return FW_OK;
}

/* The sources are layer 0. */
static fw_status first_layer(distance_bfs *bfs) {
    const fw_request *request = &bfs->request;
    FW_TRY(fw_output_each_row(&bfs->output, read_row, bfs));
    for (size_t at = 0; at < request->options.from_count; at++) {
        if (bfs->distances[request->points[at]] == WALL) {
            return FW_REFUSE(request->context,
                             "a listed source is on a wall; choose an open cell, or other walls");
        }
    }
    return FW_OK;
}

static fw_status write_row(void *user, size_t row, size_t first) {
    distance_bfs *bfs = user;
    uint32_t *distances = bfs->distances + first;
    for (size_t at = 0; at < bfs->request.width; at++) {
        distances[at] = distances[at] == WALL ? FW_UNREACHED : distances[at];
    }
    return fw_write_wholes(&bfs->output, row, distances, NULL);
}

static fw_status check_supported(const fw_request *request) {
    const fw_distance_options *options = &request->options;
    fw_metric widest = fw_request_has_walls(request) ? FW_TAXICAB : FW_CHESSBOARD;
    if (options->cost || options->directions) {
        return FW_REFUSE(request->context,
                         "breadth-first search by layers cannot be combined with %s",
                         options->cost ? "costs" : "directions");
    }
    if (options->metric > widest || options->spacing || options->nearest || request->by_label ||
        options->border) {
        return FW_REFUSE(request->context,
                         "breadth-first search counts taxicab steps, or chessboard steps without "
                         "walls, and no more; leave out the other options");
    }
    if (request->cells > INT32_MAX) {
        return FW_REFUSE(request->context, "breadth-first search takes fewer than 2^31 cells");
    }
    return FW_OK;
}

typedef struct distance_query {
    const fw_array *grid;
    const fw_distance_options *options;
    const fw_array *distances;
} distance_query;

static fw_status search(fw_result *result, fw_pool *work, const void *query) {
    const distance_query *asked = query;
    distance_bfs bfs = {0};
    FW_TRY(fw_request_open(work, asked->grid, asked->options, asked->distances, &bfs.request));
    FW_TRY(check_supported(&bfs.request));
    FW_TRY(fw_output_make(&bfs.request, &bfs.output));
    FW_TRY(FW_NEW(work, bfs.distances, bfs.request.cells));
    FW_TRY(FW_NEW(work, bfs.queue.items, bfs.request.cells));
    FW_TRY(first_layer(&bfs));
    fw_stepper stepper = {.self = &bfs, .seeds = {{.size = bfs.queue.tail}}, .grow = next_layer};
    fw_reach reach;
    result->method = "breadth-first search from all sources";
    FW_TRY(fw_grow_layers(result, &stepper, FW_GROW_ALL, &reach));
    FW_TRY(fw_output_each_row(&bfs.output, write_row, &bfs));
    return bfs.queue.tail > 0 ? FW_OK : fw_result_none(result, "the grid has no source");
}

fw_status fw_distance_layers(fw_context *context, const fw_array *grid,
                             const fw_distance_options *options, const fw_array *distances,
                             fw_result **result) {
    fw_search_options settings = {.struct_size = sizeof settings, .layers = true};
    distance_query query = {grid, options, distances};
    return fw_search_run(context, &settings, search, &query, result);
}
