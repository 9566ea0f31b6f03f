/* Great-circle distance on a raster in degrees, a column at a time.
 *
 * The haversine of a distance is hav(a - b) + cos(a) cos(b) hav(d), for the latitudes a and b and
 * the difference d of the longitudes. So of each row's sources only one matters to a column: the
 * nearest in longitude. Two such candidates' bisector is a great circle, which crosses the column's
 * meridian once. So their lower envelope is built with a stack, as for parabolas on a plane. */
#include <math.h>

#include "grid/distance/methods.h"
#include "grid/distance/sphere/globe.h"
#include "grid/distance/threads.h"

enum {
    WIDEST_STRIP = 16, /* columns, which are written together */
    STRIP_CELLS = 1 << 16,
    CELLS_PER_THREAD = 1 << 15
};

/* A row's nearest source, for one column. */
typedef struct row_candidate {
    fw_half_angle latitude;
    double across; /* cos(b) hav(d) */
    double start;  /* the tangent of the latitude from which it beats the one before it */
    size_t row;
    const fw_meridian *meridian;
} row_candidate;

typedef struct strip_worker {
    fw_request request; /* with the strip as its window */
    fw_output output;
    fw_source_gap *gaps; /* by row: the last that was looked up */
    row_candidate *envelope;
    double *distances; /* the strip, row by row */
    double *nearest;   /* likewise, or NULL */
} strip_worker;

typedef struct great_circles {
    fw_globe globe;
    size_t width; /* of a strip */
    strip_worker *workers;
} great_circles;

static row_candidate candidate_of(const fw_globe *globe, fw_source_gap *gap, size_t row,
                                  size_t rank) {
    const fw_parallel *parallel = &globe->parallels[row];
    if (rank - gap->first + (rank < gap->first ? globe->columns : 0) >= gap->count) {
        *gap = fw_gap_at(globe, row, rank);
    }
    fw_half_angle own = globe->meridians[rank].half;
    double west = fabs(fw_sine_of_half_difference(own, gap->west->half));
    double east = fabs(fw_sine_of_half_difference(own, gap->east->half));
    bool tie = 2 * fabs(west - east) <= FW_SAME_ANGLE;
    bool eastern = tie ? gap->east->column < gap->west->column : east < west;
    double sine = FW_MIN(west, east);
    const fw_meridian *meridian = eastern ? gap->east : gap->west;
    return (row_candidate){.latitude = parallel->half,
                           .across = parallel->cosine * sine * sine,
                           .start = -INFINITY,
                           .row = row,
                           .meridian = meridian};
}

/* The tangent of the latitude at which two candidates are equally far. */
static double crossing(const row_candidate *south, const row_candidate *north) {
    double apart = fw_sine_of_half_difference(north->latitude, south->latitude);
    return (fw_sine_of_half_sum(north->latitude, south->latitude) * apart +
            (north->across - south->across)) /
           (fw_cosine_of_half_sum(north->latitude, south->latitude) * apart);
}

static size_t build_envelope(const fw_globe *globe, const strip_worker *worker, size_t rank) {
    row_candidate *envelope = worker->envelope;
    size_t count = 0;
    for (size_t row = 0; row < globe->rows; row++) {
        if (globe->parallels[row].first_source == SIZE_MAX) {
            continue;
        }
        row_candidate next = candidate_of(globe, &worker->gaps[row], row, rank);
        for (; count > 0; count--) {
            next.start = crossing(&envelope[count - 1], &next);
            if (next.start > envelope[count - 1].start) {
                break;
            }
        }
        envelope[count++] = next;
    }
    return count;
}

static double haversine(const fw_parallel *parallel, const row_candidate *candidate) {
    double sine = fw_sine_of_half_difference(parallel->half, candidate->latitude);
    return sine * sine + parallel->cosine * candidate->across;
}

/* Near the antipode a haversine has few digits left, so its complement is worked out instead. */
static double metres_to(const fw_globe *globe, size_t row, size_t rank,
                        const row_candidate *candidate) {
    const fw_parallel *parallel = &globe->parallels[row];
    double value = haversine(parallel, candidate);
    if (value < 0.99) {
        return 2 * FW_EARTH_RADIUS * asin(sqrt(value));
    }
    fw_half_angle own = globe->meridians[rank].half;
    double along = fw_sine_of_half_sum(parallel->half, candidate->latitude);
    double across =
        fw_cosine_of_half_sum((fw_half_angle){-own.sine, own.cosine}, candidate->meridian->half);
    double cosines = parallel->cosine * globe->parallels[candidate->row].cosine;
    return 2 * FW_EARTH_RADIUS * acos(sqrt(along * along + cosines * across * across));
}

/* The lowest index of the sources that are as near as a candidate of the envelope. From a pole, or
 * at one, all of a row are. A source is its own nearest. */
static size_t nearest_index(const fw_globe *globe, size_t row, size_t rank,
                            const row_candidate *envelope, const row_candidate *best) {
    const fw_parallel *parallel = &globe->parallels[row];
    if (fw_bit(globe->sources + row * globe->words, rank)) {
        return row * globe->columns + globe->meridians[rank].column;
    }
    double reach = sqrt(haversine(parallel, best)) + FW_SAME_ANGLE / 2;
    while (best > envelope && haversine(parallel, best - 1) <= reach * reach) {
        best--;
    }
    const fw_parallel *theirs = &globe->parallels[best->row];
    bool polar = parallel->cosine == 0 || theirs->cosine == 0;
    return best->row * globe->columns + (polar ? theirs->first_source : best->meridian->column);
}

static void solve_column(const great_circles *work, const strip_worker *worker, size_t rank,
                         size_t lane) {
    const fw_globe *globe = &work->globe;
    const row_candidate *best = worker->envelope;
    const row_candidate *end = best + build_envelope(globe, worker, rank);
    for (size_t row = 0, at = lane; row < globe->rows; row++, at += work->width) {
        while (best + 1 < end && best[1].start < globe->parallels[row].tangent) {
            best++;
        }
        worker->distances[at] = best < end ? metres_to(globe, row, rank, best) : INFINITY;
        if (worker->nearest) {
            worker->nearest[at] =
                best < end ? (double)nearest_index(globe, row, rank, worker->envelope, best) : 0;
        }
    }
}

static fw_status solve_strip(void *user, size_t number, size_t strip) {
    const great_circles *work = user;
    const fw_globe *globe = &work->globe;
    strip_worker *worker = &work->workers[number];
    size_t first = strip * work->width;
    size_t count = FW_MIN(globe->columns - first, work->width);
    for (size_t lane = 0; lane < count; lane++) {
        solve_column(work, worker, globe->ranks[first + lane], lane);
    }
    fw_request_window(&worker->request, first, count);
    for (size_t row = 0, at = 0; row < globe->rows; row++, at += work->width) {
        fw_bound_reals(&worker->request, worker->distances + at);
        FW_TRY(fw_write_reals(&worker->output, row, worker->distances + at,
                              worker->nearest ? worker->nearest + at : NULL));
    }
    return FW_OK;
}

static fw_status make_worker(fw_request *request, const great_circles *work, strip_worker *worker) {
    size_t rows = work->globe.rows;
    fw_request_copy(request, &worker->request);
    fw_request_window(&worker->request, 0, work->width);
    FW_TRY(fw_output_make(&worker->request, &worker->output));
    FW_TRY(FW_NEW_ZEROED(request->pool, worker->gaps, rows));
    FW_TRY(FW_NEW(request->pool, worker->envelope, rows));
    FW_TRY(FW_NEW(request->pool, worker->distances, rows * work->width));
    return request->options.nearest ? FW_NEW(request->pool, worker->nearest, rows * work->width)
                                    : FW_OK;
}

fw_status fw_great_circle_distance(fw_request *request) {
    great_circles work;
    FW_TRY(fw_globe_make(request, &work.globe));
    size_t rows = work.globe.rows;
    work.width = FW_MIN(FW_MIN(STRIP_CELLS / rows + 1, WIDEST_STRIP), work.globe.columns);
    size_t each =
        rows * (sizeof(fw_source_gap) + sizeof(row_candidate) + 2 * work.width * sizeof(double));
    fw_tasks tasks = {.run = solve_strip,
                      .user = &work,
                      .count = fw_divide_up(work.globe.columns, work.width),
                      .name = "strips",
                      .apart = true};
    tasks.workers = fw_workers_for(request->context, request->cells, CELLS_PER_THREAD);
    tasks.workers = fw_workers_that_fit(request, FW_MIN(tasks.workers, tasks.count), 0, each);
    FW_TRY(FW_NEW_ZEROED(request->pool, work.workers, tasks.workers));
    for (size_t number = 0; number < tasks.workers; number++) {
        FW_TRY(make_worker(request, &work, &work.workers[number]));
    }
    return fw_run_tasks(request->context, &tasks);
}
