#include "grid/distance/windows.h"

#include <string.h>

#include "grid/array/convert.h"
#include "grid/distance/threads.h"
#include "kernels/table.h"

enum {
    CACHED_BYTES = 1 << 18,
    CELLS_PER_SURVEY = 1 << 18,
    LEAST_CORE = 32,
    FAIR_CORE = 512,     /* repays what each row of a window costs */
    NO_SOURCE = 1 << 30, /* a column; its negative serves on the left */
};

/* The columns of a row's last source before a window, and of its first after the window before. */
typedef struct fw_outside {
    int32_t behind;
    int32_t ahead;
} fw_outside;

fw_windows fw_windows_cut(const fw_request *request, size_t column_bytes, size_t workers) {
    fw_metric metric = request->options.metric;
    bool diagonals = metric == FW_CHESSBOARD || metric == FW_OCTILE;
    fw_windows made = {.rows = request->cells / request->width};
    for (size_t axis = 0; diagonals && axis < request->grid.dims - 1; axis++) {
        made.halo = FW_MAX(made.halo, request->grid.shape[axis]);
    }
    size_t room = fw_scratch_allowance(request) / 2;
    if (diagonals && request->options.wrap && !fw_memory_allows(request->context, 2 * room)) {
        return (fw_windows){0}; /* under so tight a budget, only a sweep along the rows fits */
    }
    size_t share = workers > 1 ? request->width / (4 * workers) : SIZE_MAX;
    size_t wanted = FW_MAX(FW_MIN(CACHED_BYTES / column_bytes, share), FAIR_CORE + 16 * made.halo);
    wanted = FW_MIN(wanted, FW_MAX(room / workers / column_bytes, FAIR_CORE / 2 + 8 * made.halo));
    size_t width = FW_MIN(FW_MIN(wanted, room / column_bytes), request->width);
    if (width < LEAST_CORE + 4 * made.halo || request->width + made.halo >= NO_SOURCE) {
        return (fw_windows){0};
    }
    /* An odd multiple of 16 keeps the rows of a window out of each other's cache sets. */
    made.core = (((width - 2 * made.halo) / 16 - 1) | 1) * 16;
    made.count = (request->width - 1) / made.core + 1;
    return (made.count + 1) * made.rows * sizeof(fw_outside) <= room / 2 ? made : (fw_windows){0};
}

fw_windows fw_windows_plan(const fw_request *request, fw_scratch_cost cost, size_t column_bytes) {
    return fw_rows_are_too_long(request, cost) ? fw_windows_cut(request, column_bytes, 1)
                                               : (fw_windows){0};
}

void fw_windows_enter(const fw_windows *windows, size_t window, bool halo, fw_request *request) {
    size_t length = request->full_width;
    size_t first = window * windows->core;
    size_t end = FW_MIN(first + windows->core, length);
    size_t more = halo ? windows->halo : 0;
    size_t before = request->options.wrap ? more : FW_MIN(more, first);
    size_t after = request->options.wrap ? more : FW_MIN(more, length - end);
    fw_request_window(request, first - before + (before > first ? length : 0),
                      before + end - first + after);
}

/* The first column of a window that has been entered; below 0 if its halo starts round the end. */
static int64_t first_column_of(const fw_request *request, size_t window) {
    int64_t first = (int64_t)request->first_column;
    return window == 0 && first > 0 ? first - (int64_t)request->full_width : first;
}

/* The place after the last set bit below `end`, or 0. */
static size_t end_of_bits(const uint64_t *bits, size_t end) {
    for (; end > 0; end = (end - 1) / 64 * 64) {
        uint64_t word = bits[(end - 1) / 64] << (63 - (end - 1) % 64);
        if (word != 0) {
            return end - (size_t)__builtin_clzll(word);
        }
    }
    return 0;
}

/* Whether the label changes on entering a window, and on leaving it. */
typedef struct label_changes {
    bool before;
    bool after;
} label_changes;

static bool label_differs(fw_request *request, size_t row, size_t column, uint64_t label) {
    uint64_t bits;
    uint64_t found;
    fw_request_window(request, column, 1);
    fw_request_labels(request, row, &bits, &found);
    return found != label;
}

static label_changes look_past_ends(const fw_window_row *own) {
    fw_request view;
    fw_request_copy(own->request, &view);
    size_t first = view.first_column;
    size_t last = view.width - 1;
    size_t length = view.full_width;
    label_changes changes;
    changes.before = (first > 0 || view.options.wrap) &&
                     label_differs(&view, own->row, (first + length - 1) % length, own->labels[0]);
    changes.after = (first + last + 1 < length || view.options.wrap) &&
                    label_differs(&view, own->row, (first + last + 1) % length, own->labels[last]);
    return changes;
}

/* Loads the labels or else the sources of a window that goes round the row's end. */
static void load_round_the_end(const fw_window_row *own) {
    fw_request view;
    fw_request_copy(own->request, &view);
    size_t width = view.width;
    size_t seam = fw_window_seam(&view);
    fw_request_window(&view, view.first_column, seam);
    if (own->labels) {
        fw_request_labels(&view, own->row, own->bits, own->labels);
        fw_request_window(&view, 0, width - seam);
        fw_request_labels(&view, own->row, own->bits, own->labels + seam);
        return;
    }
    memset(own->bits, 0, fw_bits_words(width) * sizeof *own->bits);
    fw_request_sources(&view, own->row, own->bits);
    for (size_t at = seam; at < width; at += 64) {
        uint64_t word;
        fw_request_window(&view, at - seam, FW_MIN(width - at, 64));
        fw_request_sources(&view, own->row, &word);
        for (; word != 0; word &= word - 1) {
            fw_bit_set(own->bits, at + fw_lowest_bit(word));
        }
    }
}

/* Sets the bits of the sources. With labels, the cells beside a border stand in for them, and are
 * one step short of the true ones. */
static label_changes load_marks(const fw_window_row *own) {
    const uint64_t *labels = own->labels;
    if (fw_window_seam(own->request) < own->request->width) {
        load_round_the_end(own);
    } else if (labels) {
        fw_request_labels(own->request, own->row, own->bits, own->labels);
    } else {
        fw_request_sources(own->request, own->row, own->bits);
    }
    if (!labels) {
        return (label_changes){0};
    }
    label_changes changes = look_past_ends(own);
    size_t last = own->request->width - 1;
    uint64_t carried = changes.before;
    for (size_t word = 0; word <= last / 64; word++) {
        uint64_t ends = word == last / 64 ? (uint64_t)changes.after << last % 64 : 0;
        for (size_t at = word * 64, end = FW_MIN(at + 64, last); at < end; at++) {
            ends |= (uint64_t)(labels[at] != labels[at + 1]) << at % 64;
        }
        own->bits[word] = ends | ends << 1 | carried;
        carried = ends >> 63;
    }
    own->bits[last / 64] &= UINT64_MAX >> (63 - last % 64);
    return changes;
}

typedef struct surveyor {
    fw_request request; /* narrowed to its window */
    fw_window_row line;
} surveyor;

/* Notes the window's own sources: the last that lies behind the next window, and the first that
 * lies ahead of the one before. */
static void survey(surveyor *own, size_t window) {
    const fw_windows *windows = own->line.windows;
    fw_windows_enter(windows, window, true, &own->request);
    bool wraps = own->request.options.wrap;
    int64_t first = first_column_of(&own->request, window);
    size_t width = own->request.width;
    /* Round a wrapped row, either kind of part must add up to one lap. */
    int64_t next = (int64_t)FW_MIN((window + 1) * windows->core, own->request.full_width);
    size_t behind_end =
        window + 1 < windows->count || wraps ? (size_t)(next - first) - windows->halo : width;
    size_t ahead_start = window > 0 || wraps ? 2 * windows->halo : 0;
    fw_outside *found = windows->outside + window * windows->rows;
    fw_window_row line = own->line;
    for (size_t row = 0; row < windows->rows; row++) {
        line.row = row;
        (void)load_marks(&line);
        size_t end = end_of_bits(line.bits, behind_end);
        size_t ahead = fw_next_bit(line.bits, ahead_start, width);
        found[windows->rows + row].behind =
            end > 0 ? (int32_t)(first + (int64_t)end - 1) : -NO_SOURCE;
        found[row].ahead = ahead < width ? (int32_t)(first + (int64_t)ahead) : NO_SOURCE;
    }
}

static size_t windows_per_survey(const fw_windows *windows) {
    return CELLS_PER_SURVEY / (windows->rows * windows->core) + 1;
}

static fw_status survey_some(void *user, size_t worker, size_t task) {
    surveyor *own = (surveyor *)user + worker;
    size_t count = windows_per_survey(own->line.windows);
    size_t end = FW_MIN((task + 1) * count, own->line.windows->count);
    for (size_t window = task * count; window < end; window++) {
        survey(own, window);
    }
    return FW_OK;
}

static fw_status survey_all(const fw_request *request, const fw_windows *windows, fw_pool *pool) {
    size_t width = windows->core + 2 * windows->halo;
    size_t words = fw_bits_words(width) + request->by_label * width;
    size_t workers = fw_workers_for(request->context, request->cells, CELLS_PER_SURVEY);
    workers = fw_workers_that_fit(request, workers, 0, words * sizeof(uint64_t));
    surveyor *all;
    FW_TRY(FW_NEW(pool, all, workers));
    for (surveyor *own = all; own < all + workers; own++) {
        fw_request_copy(request, &own->request);
        own->line = (fw_window_row){.windows = windows, .request = &own->request};
        FW_TRY(FW_NEW(pool, own->line.bits, words));
        own->line.labels = request->by_label ? own->line.bits + fw_bits_words(width) : NULL;
    }
    size_t count = (windows->count - 1) / windows_per_survey(windows) + 1;
    return fw_run_tasks(request->context,
                        &(fw_tasks){survey_some, all, count, workers, .name = NULL});
}

fw_status fw_windows_open(fw_request *request, fw_windows *windows) {
    size_t rows = windows->rows;
    size_t entries = windows->count * rows;
    fw_pool pool = fw_pool_make(request->context);
    FW_TRY(FW_NEW(request->pool, windows->outside, entries + rows));
    FW_TRY(fw_pool_finish(&pool, survey_all(request, windows, &pool)));
    fw_outside *outside = windows->outside;
    for (size_t row = 0; row < rows; row++) {
        outside[row].behind = -NO_SOURCE;
        outside[entries + row].ahead = NO_SOURCE;
    }
    for (size_t low = 0, high = entries - 1; low < entries; low++, high--) {
        outside[low + rows].behind = FW_MAX(outside[low + rows].behind, outside[low].behind);
        outside[high].ahead = FW_MIN(outside[high].ahead, outside[high + rows].ahead);
    }
    return FW_OK;
}

/* The steps from the cells on either side of a window outwards to a source; the row's length if
 * there is none. */
static fw_outside steps_outside(const fw_windows *windows, const fw_request *request, size_t row) {
    size_t column = request->first_column + windows->halo;
    size_t window = column < request->full_width ? column / windows->core : 0;
    const fw_outside *own = windows->outside + row;
    int64_t length = (int64_t)request->full_width;
    int64_t behind = own[window * windows->rows].behind;
    int64_t ahead = own[(window + 1) * windows->rows].ahead;
    if (request->options.wrap) {
        behind = FW_MAX(behind, own[windows->count * windows->rows].behind - length);
        ahead = ahead < NO_SOURCE ? ahead : own->ahead + length;
    }
    int64_t first = first_column_of(request, window);
    int64_t after = ahead < NO_SOURCE || request->options.wrap
                        ? ahead - first - (int64_t)request->width
                        : length;
    return (fw_outside){(int32_t)FW_MIN(first - 1 - behind, length),
                        (int32_t)FW_MIN(after, length)};
}

/* The steps fall towards each side on which a nearest source lies. Round a wrapped row the one on
 * the right may have the lower index. */
static inline int32_t nearest_column(int32_t column, int32_t length, int32_t left, int32_t own,
                                     int32_t right) {
    column -= column >= length ? length : 0;
    int32_t behind = column - own + (own > column ? length : 0);
    int32_t ahead = column + own - (column + own >= length ? length : 0);
    return (left < own) & ((right >= own) | (behind < ahead)) ? behind : ahead;
}

/* `ends` has the steps of the cells on either side of the window. A neighbour of another label is
 * itself a source. */
static void locate(const fw_window_row *own, fw_outside ends) {
    const fw_request *request = own->request;
    const int32_t *steps = (const int32_t *)own->steps;
    const uint64_t *labels = own->labels;
    double *nearest = own->nearest;
    int32_t first = (int32_t)request->first_column;
    int32_t length = (int32_t)request->full_width;
    int32_t last = (int32_t)request->width - 1;
    double step = (double)fw_request_cell_step(request);
    double origin = (double)fw_request_row_index(request, own->row) - first * step;
    for (int32_t at = 1; at < last && !labels; at++) {
        nearest[at] = origin + step * nearest_column(first + at, length, steps[at - 1], steps[at],
                                                     steps[at + 1]);
    }
    for (int32_t at = 0; at <= last; at += labels ? 1 : FW_MAX(last, 1)) {
        int32_t left =
            at == 0 ? ends.behind : steps[at - 1] * (!labels || labels[at - 1] == labels[at]);
        int32_t right =
            at == last ? ends.ahead : steps[at + 1] * (!labels || labels[at + 1] == labels[at]);
        nearest[at] = origin + step * nearest_column(first + at, length, left, steps[at], right);
    }
}

uint32_t fw_window_solve_row(const fw_window_row *own) {
    const fw_request *request = own->request;
    fw_outside ends = steps_outside(own->windows, request, own->row);
    uint32_t *steps = own->steps;
    label_changes changes = load_marks(own);
    if (own->windows->outside[own->row].ahead == NO_SOURCE) {
        memset(steps, 0xFF, request->width * sizeof *steps);
    } else {
        fw_kernels_for(request->context->cpu)
            ->chamfer->scan(own->bits, request->width, (uint32_t)ends.behind, (uint32_t)ends.ahead,
                            steps);
    }
    if (own->labels && steps[0] != FW_UNREACHED) {
        for (size_t at = 0, width = request->width; at < width; at++) {
            steps[at]++;
        }
        ends =
            (fw_outside){changes.before ? 0 : ends.behind + 1, changes.after ? 0 : ends.ahead + 1};
    }
    if (own->nearest) {
        locate(own, ends);
    }
    return (uint32_t)ends.behind;
}
