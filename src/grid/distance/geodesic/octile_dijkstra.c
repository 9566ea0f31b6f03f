/* Octile distances round walls on a plane. It is the search of graph/dijkstra.h with two queues,
 * straight and diagonal, and only the steps that jump_pruning.h keeps: in the open, about one a
 * cell. Queued lengths lie within a step of each other, so their residues (length.h) order them. */
#include "base/queue.h"
#include "grid/distance/geodesic/geodesic.h"
#include "grid/graph/jump_pruning.h"

enum {
    BATCH = 1024
};

typedef struct octile_arrival {
    uint64_t residue;
    uint32_t place;
    uint32_t heading;
} octile_arrival;

typedef FW_QUEUE(octile_arrival) octile_queue;

typedef struct octile_dijkstra {
    fw_geodesic *geodesic;
    octile_queue queues[2];
    float *singles; /* by index; one of the two is NULL */
    double *doubles;
    fw_length length; /* of the last arrival */
    uint64_t sqrt2;
    uint32_t offsets[FW_HEADINGS];
    uint8_t onward[FW_HEADINGS + 1][256];
} octile_dijkstra;

/* A queue as two pointers, during a batch. It always has room for one more arrival. */
typedef struct queue_cursor {
    octile_arrival *head;
    octile_arrival *end;
} queue_cursor;

static queue_cursor open_cursor(const octile_queue *queue) {
    return (queue_cursor){queue->items + queue->head, queue->items + queue->tail};
}

static void close_cursor(queue_cursor open, octile_queue *queue) {
    queue->head = (size_t)(open.head - queue->items);
    queue->tail = (size_t)(open.end - queue->items);
}

/* One queue may be empty. A sentinel past each end, later than any arrival, saves a test. */
static inline const octile_arrival *pop_least(queue_cursor *straight, queue_cursor *diagonal,
                                              uint64_t now) {
    straight->end->residue = diagonal->end->residue = now + 2 * FW_ONE;
    size_t slanted = (diagonal->head->residue - straight->head->residue) >> 63;
    const octile_arrival *heads[] = {straight->head, diagonal->head};
    straight->head += 1 - slanted;
    diagonal->head += slanted;
    return heads[slanted];
}

static inline void record(const octile_dijkstra *search, uint32_t offset, uint32_t pitch,
                          double distance) {
    uint32_t index = offset - offset / pitch;
    if (search->singles) {
        search->singles[index] = (float)distance;
        fw_prefetch_rows(search->singles + index, 2 * sizeof(float) * (pitch - 1));
    } else {
        search->doubles[index] = distance;
        fw_prefetch_rows(search->doubles + index, 2 * sizeof(double) * (pitch - 1));
    }
}

static inline void relax(const octile_dijkstra *search, uint8_t *cells, octile_arrival from,
                         unsigned onward, queue_cursor *straight, queue_cursor *diagonal) {
    for (; onward != 0; onward &= onward - 1) {
        unsigned heading = fw_lowest_bit(onward);
        uint32_t place = from.place + search->offsets[heading];
        unsigned useful = cells[place] == FW_UNSEEN;
        *straight->end = (octile_arrival){from.residue + FW_ONE, place, heading};
        *diagonal->end = (octile_arrival){from.residue + search->sqrt2, place, heading};
        straight->end += useful & ~heading;
        diagonal->end += useful & heading;
    }
}

static void run_batch(octile_dijkstra *search) {
    uint8_t *cells = search->geodesic->padded.cells;
    const uint32_t origin = (uint32_t)search->geodesic->padded.origin;
    const uint32_t pitch = search->offsets[2];
    const double scale = search->geodesic->request->scale;
    const double bound = search->geodesic->request->bound;
    queue_cursor straight = open_cursor(&search->queues[0]);
    queue_cursor diagonal = open_cursor(&search->queues[1]);
    fw_length length = search->length;
    for (size_t count = 0;
         count < BATCH && (straight.end - straight.head) + (diagonal.end - diagonal.head) > 0;
         count++) {
        octile_arrival from = *pop_least(&straight, &diagonal, fw_length_residue(length));
        length = fw_length_plus(length, from.residue - fw_length_residue(length));
        double distance = fw_length_value(length) * scale;
        if (cells[from.place] != FW_SETTLED && distance <= bound) {
            cells[from.place] = FW_SETTLED;
            fw_prefetch_rows(cells + from.place, 3 * (size_t)pitch);
            record(search, from.place - origin, pitch, distance);
            unsigned open = fw_open_neighbours(cells + from.place, (ptrdiff_t)pitch);
            relax(search, cells, from, search->onward[from.heading][open], &straight, &diagonal);
        }
    }
    search->length = length;
    close_cursor(straight, &search->queues[0]);
    close_cursor(diagonal, &search->queues[1]);
}

static fw_status run(octile_dijkstra *search) {
    const fw_request *request = search->geodesic->request;
    octile_queue *queues = search->queues;
    while (queues[0].head < queues[0].tail || queues[1].head < queues[1].tail) {
        FW_TRY(FW_QUEUE_RESERVE(request->pool, &queues[0], 4 * BATCH + 1));
        FW_TRY(FW_QUEUE_RESERVE(request->pool, &queues[1], 4 * BATCH + 1));
        run_batch(search);
        FW_TRY(fw_output_tick(&search->geodesic->output, 4 * (size_t)BATCH));
    }
    return FW_OK;
}

static fw_status start_at(void *user, size_t place, size_t index) {
    octile_dijkstra *search = user;
    octile_queue *queue = &search->queues[0];
    (void)index;
    FW_TRY(FW_QUEUE_RESERVE(search->geodesic->request->pool, queue, 1));
    queue->items[queue->tail++] = (octile_arrival){0, (uint32_t)place, FW_NO_HEADING};
    search->geodesic->padded.cells[place] = FW_QUEUED; /* so that no step onto it is queued */
    return FW_OK;
}

static void make_tables(octile_dijkstra *search) {
    const fw_padded_grid *padded = &search->geodesic->padded;
    for (unsigned heading = 0; heading < FW_HEADINGS; heading++) {
        search->offsets[heading] =
            (uint32_t)fw_heading_offset(heading, fw_padded_row_pitch(padded));
    }
    for (unsigned heading = 0; heading <= FW_NO_HEADING; heading++) {
        for (unsigned open = 0; open < 256; open++) {
            search->onward[heading][open] =
                (uint8_t)fw_onward_headings(heading, open, padded->rules.cut_corners);
        }
    }
}

static fw_status clear_row(void *user, size_t row, size_t first) {
    const octile_dijkstra *search = user;
    size_t end = first + search->geodesic->request->width;
    (void)row;
    for (size_t at = first; search->singles && at < end; at++) {
        search->singles[at] = INFINITY;
    }
    for (size_t at = first; search->doubles && at < end; at++) {
        search->doubles[at] = INFINITY;
    }
    return FW_OK;
}

/* Distances go straight to a packed output, unless there are no-data cells to blank. */
static fw_status choose_output(octile_dijkstra *search) {
    const fw_request *request = search->geodesic->request;
    if (!fw_is_packed(&request->distances) || request->options.no_data) {
        FW_TRY(FW_NEW(request->pool, search->doubles, request->cells));
    } else if (request->distances.type == FW_F32) {
        search->singles = request->distances.data;
    } else {
        search->doubles = request->distances.data;
    }
    return fw_output_each_row(&search->geodesic->output, clear_row, search);
}

static fw_status write_row(void *user, size_t row, size_t first) {
    const octile_dijkstra *search = user;
    return fw_write_reals(&search->geodesic->output, row, search->doubles + first, NULL);
}

fw_status fw_geodesic_octile(fw_geodesic *geodesic) {
    const fw_request *request = geodesic->request;
    octile_dijkstra search = {.geodesic = geodesic,
                              .sqrt2 = fw_length_residue(geodesic->padded.step_lengths[1])};
    make_tables(&search);
    FW_TRY(choose_output(&search));
    FW_TRY(fw_geodesic_sources(geodesic, start_at, &search));
    FW_TRY(run(&search));
    bool apart = search.doubles && search.doubles != request->distances.data;
    return apart ? fw_output_each_row(&geodesic->output, write_row, &search) : FW_OK;
}
