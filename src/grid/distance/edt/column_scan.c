#include "grid/distance/edt/column_scan.h"

#include <string.h>

#include "base/workers.h"
#include "grid/distance/axis_order.h"
#include "kernels/table.h"

enum {
    COLUMNS_PER_TASK = 1 << 15,
    CARRIES_PER_WORKER = 1 << 17
};

typedef struct column_marker {
    fw_column_scan *scan;
    size_t slice_rows;
    size_t rows_per_task; /* a row of columns, through one band, is the unit of marking */
    size_t scratch_words;
    uint64_t *scratch; /* for each worker: a row of bits, and with `by_label` two of labels */
} column_marker;

static void mark_borders(const column_marker *marker, const fw_request *request, size_t slice,
                         size_t row, uint64_t *bits) {
    size_t words = fw_bits_words(request->width);
    uint64_t *labels = bits + words;
    uint64_t *behind = labels + request->width;
    size_t previous = slice > 0 ? slice - 1 : request->options.wrap ? marker->scan->slices - 1 : 0;
    fw_request_labels(request, slice * marker->slice_rows + row, bits, labels);
    fw_request_labels(request, previous * marker->slice_rows + row, bits, behind);
    for (size_t word = 0; word < words; word++) {
        uint64_t differs = 0;
        for (size_t at = word * 64, end = FW_MIN(at + 64, request->width); at < end; at++) {
            differs |= (uint64_t)(labels[at] != behind[at]) << at % 64;
        }
        bits[word] = differs;
    }
}

static void mark_band_row(const column_marker *marker, const fw_request *request, size_t band,
                          size_t row, uint64_t *bits) {
    const fw_column_scan *scan = marker->scan;
    const fw_edt_kernels *kernels = fw_kernels_for(request->context->cpu)->edt;
    uint32_t *marks =
        scan->marks + band * scan->columns + row * request->full_width + request->first_column;
    memset(marks, 0, request->width * sizeof *marks);
    for (size_t at = 0; at < FW_BAND && band * FW_BAND + at < scan->slices; at++) {
        size_t slice = band * FW_BAND + at;
        if (request->by_label) {
            mark_borders(marker, request, slice, row, bits);
        } else {
            fw_request_sources(request, slice * marker->slice_rows + row, bits);
        }
        kernels->set_marks(bits, request->width, 1U << at, marks);
    }
}

static fw_status mark_task(void *user, size_t worker, size_t task) {
    const column_marker *marker = user;
    fw_request view;
    fw_request_copy(marker->scan->request, &view);
    size_t length = view.width;
    size_t end =
        FW_MIN((task + 1) * marker->rows_per_task, marker->scan->bands * marker->slice_rows);
    for (size_t at = task * marker->rows_per_task; at < end; at++) {
        for (size_t column = 0; column < length; column += FW_LONG_ROW) {
            if (length > FW_LONG_ROW) {
                fw_request_window(&view, column, fw_piece_at(column, length));
                FW_TRY(worker == 0 ? fw_poll(view.context, NULL, 0, 0) : FW_OK);
            }
            mark_band_row(marker, &view, at / marker->slice_rows, at % marker->slice_rows,
                          marker->scratch + worker * marker->scratch_words);
        }
    }
    return FW_OK;
}

/* Where a band's `before` and `after` start. The bands that are not held share one spare slot, in
 * which their gaps are carried on to the next. */
static size_t slot_of(const fw_column_scan *scan, size_t band) {
    return FW_MIN(band - scan->first_held, scan->held) * scan->columns;
}

static uint32_t height_of(const fw_column_scan *scan, size_t band) {
    return (uint32_t)FW_MIN(scan->slices - band * FW_BAND, FW_BAND);
}

static size_t columns_per_carry(const fw_column_scan *scan) {
    return 64 * fw_divide_up(COLUMNS_PER_TASK / 16, scan->bands);
}

/* One pass each way carries the gaps from band to band. On a wrapped axis a second lap brings round
 * the marks that lie across the join. */
static fw_status carry_task(void *user, size_t worker, size_t task) {
    const fw_column_scan *scan = user;
    const fw_edt_kernels *kernels = fw_kernels_for(scan->request->context->cpu)->edt;
    size_t first = task * columns_per_carry(scan);
    size_t count = FW_MIN(scan->columns - first, columns_per_carry(scan));
    size_t last = scan->bands - 1;
    const uint32_t *marks = scan->marks + first;
    uint32_t *before = scan->before + first;
    uint32_t *after = scan->after + first;
    for (size_t at = 0, top = slot_of(scan, 0), end = slot_of(scan, last); at < count; at++) {
        before[top + at] = after[end + at] = FW_NO_MARK;
    }
    for (size_t step = 0; step < (scan->request->options.wrap ? 2 * last + 1 : last); step++) {
        size_t rising = step % scan->bands;
        size_t falling = last - rising;
        size_t next = rising < last ? rising + 1 : 0;
        size_t previous = last - next;
        kernels->carry_before(marks + rising * scan->columns, before + slot_of(scan, rising), count,
                              height_of(scan, rising), before + slot_of(scan, next));
        kernels->carry_after(marks + falling * scan->columns, after + slot_of(scan, falling), count,
                             height_of(scan, previous), after + slot_of(scan, previous));
        FW_TRY(worker == 0 ? fw_poll_row(scan->request->context, step + 1, 64) : FW_OK);
    }
    return FW_OK;
}

fw_status fw_column_scan_hold(fw_column_scan *scan, size_t first_band) {
    fw_context *context = scan->request->context;
    size_t workers = fw_workers_for(context, scan->bands * scan->columns, CARRIES_PER_WORKER);
    size_t count = fw_divide_up(scan->columns, columns_per_carry(scan));
    scan->first_held = first_band;
    return fw_run_tasks(context, &(fw_tasks){carry_task, scan, count, workers, .name = NULL});
}

static fw_status mark_all(fw_column_scan *scan, size_t workers) {
    fw_request *request = scan->request;
    size_t labels = request->by_label ? 2 * request->width : 0;
    column_marker marker = {.scan = scan,
                            .slice_rows = scan->columns / request->width,
                            .rows_per_task = fw_divide_up(COLUMNS_PER_TASK, request->width + 16),
                            .scratch_words = fw_bits_words(request->width) + labels + 16};
    FW_TRY(FW_NEW(request->pool, marker.scratch, fw_size_mul(marker.scratch_words, workers)));
    size_t count = fw_divide_up(scan->bands * marker.slice_rows, marker.rows_per_task);
    FW_TRY(fw_run_tasks(request->context,
                        &(fw_tasks){mark_task, &marker, count, workers, .name = NULL}));
    fw_free(request->pool, marker.scratch);
    return FW_OK;
}

fw_status fw_column_scan_mark(fw_request *request, size_t workers, size_t held,
                              fw_column_scan *scan) {
    size_t bands = fw_divide_up(request->grid.shape[0], FW_BAND);
    *scan = (fw_column_scan){.request = request,
                             .slices = request->grid.shape[0],
                             .columns = fw_slice_cells(request),
                             .bands = bands,
                             .held = held < bands - 1 ? held : bands};
    if (scan->slices >= FW_NO_MARK / 2) {
        return FW_REFUSE(request->context,
                         "for Euclidean distance an axis must have fewer than 2^30 cells");
    }
    size_t slots = FW_MIN(scan->held + 1, bands);
    FW_TRY(FW_NEW(request->pool, scan->marks, (bands + 2 * slots) * scan->columns));
    scan->before = scan->marks + bands * scan->columns;
    scan->after = scan->before + slots * scan->columns;
    return mark_all(scan, workers);
}

/* In 32-bit words and without branches, so that the compiler can vectorise it. */
static void locate_row(const fw_column_scan *scan, fw_band_row band, uint32_t slice, size_t index,
                       double *nearest) {
    const fw_request *request = scan->request;
    uint32_t slices = (uint32_t)scan->slices;
    double slice_step = (double)request->index_step[0];
    double cell_step = (double)fw_request_cell_step(request);
    double origin = (double)index - slice * slice_step;
    for (size_t start = 0; start < request->width; start += FW_LONG_ROW) {
        int32_t count = (int32_t)FW_MIN(request->width - start, FW_LONG_ROW);
        double first = origin + (double)start * cell_step;
        for (int32_t at = 0; at < count; at++) {
            uint32_t back = fw_gap_back(&band, start + (size_t)at);
            uint32_t ahead = fw_gap_ahead(&band, start + (size_t)at);
            uint32_t behind = slice - back + fw_select_word(back > slice, slices, 0);
            uint32_t beyond = slice + ahead - fw_select_word(slice + ahead >= slices, slices, 0);
            uint32_t chosen = fw_select_word(back < ahead + (behind < beyond), behind, beyond);
            nearest[start + (size_t)at] = first + at * cell_step + (int32_t)chosen * slice_step;
        }
    }
}

void fw_column_scan_row(const fw_column_scan *scan, size_t slice, size_t row, double *squares,
                        double *nearest) {
    const fw_request *request = scan->request;
    size_t first =
        slice / FW_BAND * scan->columns + row * request->full_width + request->first_column;
    size_t held =
        slot_of(scan, slice / FW_BAND) + row * request->full_width + request->first_column;
    fw_band_row band = {scan->marks + first, scan->before + held, scan->after + held,
                        (uint32_t)(slice % FW_BAND), request->by_label};
    fw_kernels_for(request->context->cpu)
        ->edt->square_gaps(&band, request->width, request->spacing[0] * request->spacing[0],
                           squares);
    if (nearest) {
        size_t index =
            fw_request_row_index(request, slice * (scan->columns / request->full_width) + row);
        locate_row(scan, band, (uint32_t)slice, index, nearest);
    }
}
