/* Distances round walls when all steps are equal, by breadth-first search. No branch depends on the
 * walls, since in a maze none could be predicted: every neighbour is written to the queue, and the
 * tail moves on only past unseen ones.
 *
 * An entry holds a cell's place in its low half and its index in its high half, so that one sum
 * moves both and the steps go straight to the output. */
#include "base/queue.h"
#include "grid/array/bulk.h"
#include "grid/distance/geodesic/geodesic.h"

enum {
    BATCH = 1024
};

#define INLINE static inline __attribute__((always_inline))

typedef FW_QUEUE(uint64_t) cell_queue;

typedef struct branchless_bfs {
    fw_geodesic *geodesic;
    cell_queue queue;
    uint32_t *steps; /* by index */
    uint64_t strides[FW_MAX_DIMS];
    uint32_t depth;
    size_t left; /* entries of that depth that are still queued */
} branchless_bfs;

static uint64_t entry_of(size_t place, size_t index) {
    return (uint64_t)index << 32 | place;
}

/* Queues a cell if it is unseen and `allowed` is 1, and returns 1 unless it is a wall. Here a cell
 * is unseen while its low bit is set. */
INLINE unsigned visit(uint8_t *cells, uint64_t **tail, uint64_t entry, unsigned allowed) {
    unsigned cell = cells[(uint32_t)entry];
    **tail = entry;
    *tail += cell & allowed;
    cells[(uint32_t)entry] = (uint8_t)(cell & ~allowed);
    return cell >> 7;
}

INLINE void visit_ring(uint8_t *cells, uint64_t **tail, uint64_t entry, const uint64_t *strides,
                       unsigned cut_corners) {
    uint64_t row = strides[0];
    uint64_t column = entry_of(1, 1);
    unsigned up = visit(cells, tail, entry - row, 1) | cut_corners;
    unsigned left = visit(cells, tail, entry - column, 1) | cut_corners;
    unsigned right = visit(cells, tail, entry + column, 1) | cut_corners;
    unsigned down = visit(cells, tail, entry + row, 1) | cut_corners;
    visit(cells, tail, entry - row - column, up & left);
    visit(cells, tail, entry - row + column, up & right);
    visit(cells, tail, entry + row - column, down & left);
    visit(cells, tail, entry + row + column, down & right);
}

/* It is compiled once for each common number of axes; 0 stands for the eight chessboard steps. */
INLINE void run_batch(branchless_bfs *bfs, size_t axes) {
    const branchless_bfs copy = *bfs; /* which a store to a cell cannot change */
    uint8_t *cells = copy.geodesic->padded.cells;
    unsigned cut_corners = copy.geodesic->padded.rules.cut_corners;
    uint64_t *items = copy.queue.items;
    uint64_t *head = items + copy.queue.head;
    uint64_t *tail = items + copy.queue.tail;
    uint64_t *layer_end = head + copy.left;
    uint32_t depth = copy.depth;
    for (uint64_t *end = head + BATCH; head < end && head < tail; head++) {
        depth += head == layer_end;
        layer_end = head == layer_end ? tail : layer_end;
        uint64_t entry = *head;
        copy.steps[entry >> 32] = depth;
        fw_prefetch_rows(cells + (uint32_t)entry, 3 * (size_t)(uint32_t)copy.strides[0]);
        fw_prefetch_rows(copy.steps + (entry >> 32), 2 * (copy.strides[0] >> 32) * sizeof depth);
        for (size_t axis = 0; axis < axes; axis++) {
            visit(cells, &tail, entry - copy.strides[axis], 1);
            visit(cells, &tail, entry + copy.strides[axis], 1);
        }
        if (axes == 0) {
            visit_ring(cells, &tail, entry, copy.strides, cut_corners);
        }
    }
    bfs->queue.head = (size_t)(head - items);
    bfs->queue.tail = (size_t)(tail - items);
    bfs->left = (size_t)(layer_end - head);
    bfs->depth = depth;
}

static fw_status run(branchless_bfs *bfs) {
    const fw_request *request = bfs->geodesic->request;
    const fw_padded_grid *padded = &bfs->geodesic->padded;
    cell_queue *queue = &bfs->queue;
    bfs->left = queue->tail;
    while (queue->head < queue->tail && bfs->depth * request->scale <= request->bound) {
        FW_TRY(FW_QUEUE_RESERVE(request->pool, queue, BATCH * (padded->move_count + 1)));
        if (padded->rules.metric == FW_CHESSBOARD) {
            run_batch(bfs, 0);
        } else if (padded->long_axes == 2) {
            run_batch(bfs, 2);
        } else {
            run_batch(bfs, FW_MAX(padded->long_axes, 1));
        }
        FW_TRY(fw_output_tick(&bfs->geodesic->output, BATCH * padded->move_count));
    }
    return FW_OK;
}

static fw_status start_at(void *user, size_t place, size_t index) {
    branchless_bfs *bfs = user;
    FW_TRY(FW_QUEUE_RESERVE(bfs->geodesic->request->pool, &bfs->queue, 1));
    bfs->queue.items[bfs->queue.tail++] = entry_of(place, index);
    bfs->geodesic->padded.cells[place] = FW_SETTLED;
    return FW_OK;
}

static fw_status prepare(branchless_bfs *bfs) {
    const fw_request *request = bfs->geodesic->request;
    for (size_t axis = 0, count = 0; axis < request->grid.dims; axis++) {
        if (request->grid.shape[axis] > 1) {
            bfs->strides[count++] =
                entry_of(bfs->geodesic->padded.pitch[axis], request->index_step[axis]);
        }
    }
    bfs->steps = request->distances.data;
    if (request->distances.type != FW_U32 || !fw_is_packed(&request->distances)) {
        FW_TRY(FW_NEW(request->pool, bfs->steps, request->cells));
    }
    FW_TRY(fw_bulk_set(request->context, bfs->steps, 0xFF, request->cells * sizeof *bfs->steps));
    return fw_geodesic_sources(bfs->geodesic, start_at, bfs);
}

static fw_status write_row(void *user, size_t row, size_t first) {
    const branchless_bfs *bfs = user;
    return fw_write_wholes(&bfs->geodesic->output, row, bfs->steps + first, NULL);
}

fw_status fw_geodesic_bfs(fw_geodesic *geodesic) {
    branchless_bfs bfs = {.geodesic = geodesic};
    FW_TRY(prepare(&bfs));
    FW_TRY(run(&bfs));
    return fw_output_each_row(&geodesic->output, write_row, &bfs);
}
