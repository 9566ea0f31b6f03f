/* A grid that is a single line, on which all metrics agree. A cell measures to the cell before or
 * after its run of equal labels, where sources and other cells count as two labels. The line is
 * taken a window at a time, so the scratch is small however long it is.
 *
 * Threads share it in stretches. A mark is a cell whose label differs from the one before. */
#include <math.h>

#include "grid/distance/methods.h"
#include "grid/distance/output.h"
#include "grid/distance/threads.h"

enum {
    WINDOW = 2048,
    STRETCH = 1 << 16,
    CELLS_PER_WORKER = 1 << 18
};

/* Places are doubles: infinite where there is no such cell, and off the line if it wraps. */
typedef struct line_solver {
    fw_request request; /* narrowed to its window */
    fw_stretch *stretches;
    fw_output output;
    uint64_t *labels; /* of the window; these three have WINDOW cells */
    double *distances;
    double *nearest;
    uint64_t last_label; /* of the window before */
    double behind;       /* the cell before the run that the last window ended in */
    double ahead;        /* the cell after it */
} line_solver;

static void load_window(line_solver *line, size_t first, size_t count) {
    fw_request_window(&line->request, first, count);
    fw_request_labels(&line->request, 0, line->output.bits, line->labels);
}

static uint64_t label_at(line_solver *line, size_t place) {
    load_window(line, place, 1);
    return line->labels[0];
}

/* The first mark from `first` to before `end`. Runs are often short, so the windows grow. */
static double first_mark(line_solver *line, size_t first, size_t end) {
    const fw_request *request = &line->request;
    size_t before = first > 0 ? first - 1 : request->options.wrap ? request->cells - 1 : 0;
    uint64_t label = label_at(line, before);
    for (size_t count = 64; first < end; first += count, count = FW_MIN(2 * count, WINDOW)) {
        load_window(line, first, FW_MIN(count, end - first));
        for (size_t at = 0; at < request->width; at++) {
            if (line->labels[at] != label) {
                return (double)(first + at);
            }
        }
    }
    return INFINITY;
}

/* The last mark before `end`, given the place of one. */
static double last_mark(line_solver *line, size_t known, size_t end) {
    uint64_t label = label_at(line, end - 1);
    for (size_t count = 64; end > known; count = FW_MIN(2 * count, WINDOW)) {
        count = FW_MIN(count, end - known);
        end -= count;
        load_window(line, end, count);
        for (size_t at = count; at-- > 0;) {
            if (line->labels[at] != label) {
                return (double)(end + at + 1);
            }
        }
    }
    return (double)known;
}

static size_t end_of_stretch(const line_solver *line, size_t number) {
    return FW_MIN((number + 1) * STRETCH, line->request.cells);
}

static fw_status survey_stretch(void *user, size_t worker, size_t number) {
    line_solver *line = (line_solver *)user + worker;
    fw_stretch *own = &line->stretches[number];
    size_t end = end_of_stretch(line, number);
    own->first = first_mark(line, number * STRETCH, end);
    own->last = own->first < INFINITY ? last_mark(line, (size_t)own->first, end) : -INFINITY;
    return FW_OK;
}

/* Puts the place behind each cell in `distances`, and the place ahead in `nearest`. */
static void find_run_ends(line_solver *line, size_t first) {
    const uint64_t *labels = line->labels;
    size_t last = line->output.request->width - 1;
    double behind = labels[0] != line->last_label ? (double)first - 1 : line->behind;
    double ahead = line->ahead;
    static const double APART[] = {INFINITY, 0}; /* in place of a branch that is hard to predict */
    line->distances[0] = behind;
    line->nearest[last] = ahead;
    for (size_t low = 0, high = last; low < last; low++, high--) {
        double before = (double)(int64_t)(first + low) - APART[labels[low] != labels[low + 1]];
        double after = (double)(int64_t)(first + high) + APART[labels[high] != labels[high - 1]];
        line->distances[low + 1] = behind = FW_MAX(behind, before);
        line->nearest[high - 1] = ahead = FW_MIN(ahead, after);
    }
    line->behind = behind;
    line->last_label = labels[last];
}

static void measure_window(const line_solver *line, size_t first) {
    const fw_request *request = line->output.request;
    double cells = (double)request->cells;
    double size = request->scale * request->spacing[request->grid.dims - 1];
    double *distances = line->distances;
    double *nearest = line->nearest;
    bool locates = request->options.nearest != NULL;
    for (int at = 0, count = (int)request->width; at < count; at++) {
        double back = (double)first + at - distances[at];
        double on = nearest[at] - ((double)first + at);
        if (locates) {
            double behind = distances[at] < 0 ? distances[at] + cells : distances[at];
            double ahead = nearest[at] >= cells ? nearest[at] - cells : nearest[at];
            nearest[at] = back < on ? behind : on < back ? ahead : FW_MIN(behind, ahead);
        }
        distances[at] = FW_MIN(back, on);
    }
    bool squared = request->options.squared;
    for (size_t at = 0, count = request->width; at < count; at++) {
        distances[at] =
            squared ? size * size * (distances[at] * distances[at]) : size * distances[at];
    }
}

static fw_status solve_window(line_solver *line, size_t first, size_t end) {
    load_window(line, first, end - first);
    line->last_label = first % STRETCH == 0 ? line->labels[0] : line->last_label;
    find_run_ends(line, first);
    measure_window(line, first);
    fw_bound_reals(&line->request, line->distances);
    return fw_write_reals(&line->output, 0, line->distances,
                          line->request.options.nearest ? line->nearest : NULL);
}

static fw_status solve_stretch(void *user, size_t worker, size_t number) {
    line_solver *line = (line_solver *)user + worker;
    const fw_stretch *own = &line->stretches[number];
    size_t first = number * STRETCH;
    size_t last_end = end_of_stretch(line, number);
    line->behind = (own->first == (double)first ? own->first : own->behind) - 1;
    line->ahead = FW_MIN(own->first, own->ahead);
    for (size_t end; first < last_end; first = end) {
        end = FW_MIN(first + WINDOW, last_end);
        if (line->ahead < (double)end) {
            line->ahead = own->last < (double)end ? own->ahead : first_mark(line, end, last_end);
        }
        FW_TRY(solve_window(line, first, end));
    }
    return FW_OK;
}

static fw_status make_solver(const fw_request *whole, fw_stretch *stretches, line_solver *line) {
    fw_request *request = &line->request;
    line->stretches = stretches;
    fw_request_copy(whole, request);
    fw_request_window(request, 0, FW_MIN(request->cells, WINDOW));
    FW_TRY(fw_output_make(request, &line->output));
    FW_TRY(FW_NEW(request->pool, line->distances, 3 * request->width));
    line->nearest = line->distances + request->width;
    line->labels = (uint64_t *)(line->nearest + request->width);
    return FW_OK;
}

/* A line of one window, which sees all its marks unless they lie round the end. */
static fw_status solve_short_line(fw_request *request) {
    fw_stretch stretch = {INFINITY, -INFINITY, -INFINITY, INFINITY};
    line_solver line;
    FW_TRY(make_solver(request, &stretch, &line));
    if (request->options.wrap) {
        FW_TRY(survey_stretch(&line, 0, 0));
        fw_link_stretches(&stretch, 1, request->cells);
    }
    return solve_stretch(&line, 0, 0);
}

fw_status fw_line_distance(fw_request *request) {
    request->by_label = true;
    if (request->cells <= WINDOW) {
        return solve_short_line(request);
    }
    size_t count = (request->cells - 1) / STRETCH + 1;
    size_t workers = fw_workers_for(request->context, request->cells, CELLS_PER_WORKER);
    workers = fw_workers_that_fit(request, workers, count * sizeof(fw_stretch),
                                  WINDOW * (3 * sizeof(double) + 1));
    fw_stretch *stretches;
    line_solver *solvers;
    FW_TRY(FW_NEW(request->pool, stretches, count));
    FW_TRY(FW_NEW(request->pool, solvers, workers));
    for (size_t worker = 0; worker < workers; worker++) {
        FW_TRY(make_solver(request, stretches, &solvers[worker]));
    }
    fw_tasks survey = {survey_stretch, solvers, count, workers, .name = NULL};
    FW_TRY(fw_run_tasks(request->context, &survey));
    fw_link_stretches(stretches, count, request->options.wrap ? request->cells : 0);
    fw_tasks tasks = {solve_stretch, solvers, count, workers, "slices", .apart = true};
    return fw_run_tasks(request->context, &tasks);
}
