#include "grid/array/select.h"

#include <math.h>
#include <string.h>

#include "kernels/table.h"

enum {
    PIECE = 1024 /* cells at a time; a multiple of 64 */
};

/* One test for every type: a cell's bits match if (bits & care) - low <= span, unsigned. */
typedef struct bit_pattern {
    uint64_t care;
    uint64_t low;
    uint64_t span;
} bit_pattern;

static bit_pattern floating_pattern(fw_type type, double value) {
    bool single = type == FW_F32;
    uint64_t magnitude = single ? INT32_MAX : INT64_MAX;
    double wanted = isnan(value) ? INFINITY : value;
    float narrow = (float)wanted;
    uint32_t narrow_bits;
    uint64_t bits;
    memcpy(&narrow_bits, &narrow, sizeof narrow);
    memcpy(&bits, &wanted, sizeof wanted);
    bits = single ? narrow_bits : bits;
    if (isnan(value)) {
        return (bit_pattern){magnitude, bits + 1, magnitude - bits - 1};
    }
    return (bits & magnitude) == 0 ? (bit_pattern){magnitude, 0, 0}
                                   : (bit_pattern){UINT64_MAX, bits, 0};
}

/* False if no cell of the type can have the value. */
static inline bool pattern_for(fw_type type, double value, bit_pattern *made) {
    if (fw_is_floating(type)) {
        *made = floating_pattern(type, value);
        return type == FW_F64 || !isfinite(value) || isfinite((float)value);
    }
    if (value == 0) { /* the usual case, and a short row would feel the rest */
        *made = (bit_pattern){UINT64_MAX, 0, 0};
        return true;
    }
    double half = (double)(UINT64_C(1) << (8 * fw_cell_size(type) - 1));
    double least = fw_is_signed_integer(type) ? -half : 0;
    if (!(value >= least && value < least + 2 * half)) {
        return false;
    }
    *made = (bit_pattern){UINT64_MAX, value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value, 0};
    return (value < 0 ? (double)(int64_t)made->low : (double)made->low) == value;
}

/* The greatest whole number of a type that is at most `value`, counted from the type's least;
 * or below it, if `strictly`. False if there is none. */
static bool last_whole_up_to(fw_type type, double value, bool strictly, uint64_t *rank) {
    uint64_t half = UINT64_C(1) << (8 * fw_cell_size(type) - 1);
    uint64_t zero = fw_is_signed_integer(type) ? half : 0;
    double least = -(double)zero;
    double whole = floor(value);
    if (strictly ? value <= least : value < least) {
        return false;
    }
    *rank = whole >= least + 2 * (double)half
                ? half - 1 + half
                : (whole < 0 ? (uint64_t)(int64_t)whole : (uint64_t)whole) + zero -
                      (strictly && whole == value);
    return true;
}

static size_t whole_ranges(fw_type type, fw_pick pick, double value, bit_pattern *ranges) {
    uint64_t half = UINT64_C(1) << (8 * fw_cell_size(type) - 1);
    uint64_t least = fw_is_signed_integer(type) ? half : 0; /* its bits */
    uint64_t last = half - 1 + half;
    uint64_t rank = 0;
    bool any =
        last_whole_up_to(type, value, pick == FW_PICK_BELOW || pick == FW_PICK_AT_LEAST, &rank);
    if (pick <= FW_PICK_AT_MOST) {
        *ranges = (bit_pattern){UINT64_MAX, least, rank};
        return any;
    }
    *ranges = (bit_pattern){UINT64_MAX, least + rank + any, last - rank - any};
    return !any || rank < last;
}

/* Floats of one sign are in the order of their bits, so each sign has a range of its own. */
static size_t floating_ranges(fw_type type, fw_pick pick, double value, bit_pattern *ranges) {
    double end = pick <= FW_PICK_AT_MOST ? -INFINITY : INFINITY;
    double start = type == FW_F32 ? (float)value : value;
    if (pick == FW_PICK_BELOW || pick == FW_PICK_ABOVE) {
        if (start == end) {
            return 0;
        }
        start = type == FW_F32 ? nextafterf((float)start, (float)end) : nextafter(start, end);
    }
    size_t count = 0;
    for (uint64_t negative = 0; negative < 2; negative++) {
        double sign = negative ? -1 : 1;
        double most = fmax(sign * start, sign * end);
        uint64_t low = floating_pattern(type, fmax(fmin(sign * start, sign * end), 0)).low;
        if (most >= 0) {
            ranges[count++] =
                (bit_pattern){UINT64_MAX, low | negative << (8 * fw_cell_size(type) - 1),
                              floating_pattern(type, most).low - low};
        }
    }
    return count;
}

/* The loop is written twice so that the compiler can vectorise the packed case. */
#define TEST_CELLS(type, step)                                                                  \
    for (size_t at = 0; at < count; at++) {                                                     \
        type cell;                                                                              \
        memcpy(&cell, cells + (ptrdiff_t)at * (step), sizeof cell);                             \
        flags[at] = (type)((cell & (type)wanted.care) - (type)wanted.low) <= (type)wanted.span; \
    }
#define TEST_CELLS_OF(type)                       \
    if (stride == (ptrdiff_t)sizeof(type)) {      \
        TEST_CELLS(type, (ptrdiff_t)sizeof(type)) \
    } else {                                      \
        TEST_CELLS(type, stride)                  \
    }

static void test_cells(const char *cells, ptrdiff_t stride, size_t size, size_t count,
                       bit_pattern wanted, uint8_t *restrict flags) {
    if (size == 1) {
        TEST_CELLS_OF(uint8_t)
    } else if (size == 2) {
        TEST_CELLS_OF(uint16_t)
    } else if (size == 4) {
        TEST_CELLS_OF(uint32_t)
    } else {
        TEST_CELLS_OF(uint64_t)
    }
}

/* Cells that are not packed, and ranges of values, are first tested one by one into bytes. */
static void mark_by_flags(const fw_selector *selector, const fw_match *rows, bit_pattern wanted) {
    ptrdiff_t stride = fw_row_stride(selector->cells);
    uint8_t flags[PIECE];
    fw_match piece = {FW_LANE_8, (char *)flags, .rows = 1, .value = 1, .effect = rows->effect};
    for (size_t row = 0; row < rows->rows; row++) {
        const char *cells = rows->cells + (ptrdiff_t)row * rows->stride;
        for (size_t at = 0; at < rows->width; at += PIECE) {
            piece.width = FW_MIN(rows->width - at, PIECE);
            piece.bits = rows->bits + row * rows->words + at / 64;
            test_cells(cells + (ptrdiff_t)at * stride, stride, rows->size, piece.width, wanted,
                       flags);
            fw_kernels_for(selector->cpu)->match->compare(&piece);
        }
    }
}

static inline __attribute__((always_inline)) void
mark_value(const fw_selector *selector, fw_match *rows, double value, fw_match_effect effect) {
    bit_pattern wanted;
    if (!pattern_for(selector->cells->type, value, &wanted)) {
        return;
    }
    rows->effect = effect;
    if (wanted.span > 0 || !fw_rows_are_packed(selector->cells)) {
        mark_by_flags(selector, rows, wanted);
        return;
    }
    rows->value = wanted.low;
    rows->ignored = ~wanted.care;
    fw_kernels_for(selector->cpu)->match->compare(rows);
}

static void mark_compared(const fw_selector *selector, fw_match *rows) {
    fw_type type = selector->cells->type;
    bit_pattern ranges[2];
    size_t count = (fw_is_floating(type) ? floating_ranges : whole_ranges)(
        type, selector->selection.pick, *selector->selection.values, ranges);
    rows->effect = FW_ADD_EQUAL;
    for (size_t at = 0; at < count; at++) {
        mark_by_flags(selector, rows, ranges[at]);
    }
}

/* The rows are evenly spaced. */
static inline __attribute__((always_inline)) void select_block(const fw_selector *selector,
                                                               size_t row, size_t count,
                                                               size_t column, size_t length,
                                                               uint64_t *bits) {
    const fw_selection *selection = &selector->selection;
    const fw_array *cells = selector->cells;
    fw_match rows = {.size = (fw_lane)fw_cell_size(cells->type),
                     .cells = fw_row_at(cells, row) + (ptrdiff_t)column * fw_row_stride(cells),
                     .stride = fw_rows_apart(cells),
                     .rows = count,
                     .width = length,
                     .bits = bits,
                     .words = fw_bits_words(length)};
    if (selection->pick == FW_PICK_ZERO || selection->pick == FW_PICK_NONZERO) {
        mark_value(selector, &rows, 0,
                   selection->pick == FW_PICK_ZERO ? FW_ONLY_EQUAL : FW_ONLY_UNEQUAL);
    } else {
        memset(bits, 0, count * rows.words * sizeof *bits);
    }
    for (size_t at = 0; selection->pick == FW_PICK_VALUES && at < selection->count; at++) {
        mark_value(selector, &rows, selection->values[at], FW_ADD_EQUAL);
    }
    if (selection->pick > FW_PICK_VALUES) {
        mark_compared(selector, &rows);
    }
    if (selector->no_data) {
        mark_value(selector, &rows, *selector->no_data, FW_DROP_EQUAL);
    }
}

void fw_select_piece(const fw_selector *selector, size_t row, size_t column, size_t length,
                     uint64_t *bits) {
    select_block(selector, row, 1, column, length, bits);
}

void fw_select_some_rows(const fw_selector *selector, size_t row, size_t count, uint64_t *bits) {
    size_t length = fw_row_length(selector->cells);
    for (size_t at = 0, run; at < count; at += run) {
        run = fw_evenly_spaced_rows(selector->cells, row + at, count - at);
        select_block(selector, row + at, run, 0, length, bits + at * fw_bits_words(length));
    }
}

fw_status fw_select_rows(fw_context *context, const fw_selector *selector, uint64_t *bits,
                         size_t pitch) {
    size_t length = fw_row_length(selector->cells);
    for (size_t row = 0, cells = fw_cell_count(selector->cells); row * length < cells; row++) {
        for (size_t column = 0; column < length; column += FW_LONG_ROW) {
            size_t count = fw_piece_at(column, length);
            fw_select_piece(selector, row, column, count, bits + row * pitch + column / 64);
            FW_TRY(fw_poll_piece(context, row * length + column, count));
        }
    }
    return FW_OK;
}

fw_status fw_selector_make(fw_context *context, const fw_array *cells, fw_selection selection,
                           fw_pick fallback, const char *name, fw_selector *selector) {
    if ((unsigned)selection.pick > FW_PICK_AT_LEAST) {
        return FW_REFUSE(context, "the %s have the unknown pick %d", name, (int)selection.pick);
    }
    if (selection.pick > FW_PICK_VALUES &&
        (selection.count != 1 || !selection.values || isnan(*selection.values))) {
        return FW_REFUSE(context, "a comparison for the %s needs one value, which is not NaN",
                         name);
    }
    if (selection.count > 0 && (selection.pick < FW_PICK_VALUES || !selection.values)) {
        return FW_REFUSE(context,
                         "a count of values for the %s needs FW_PICK_VALUES and the values", name);
    }
    selection.pick = selection.pick == FW_PICK_DEFAULT ? fallback : selection.pick;
    *selector = (fw_selector){.cpu = context->cpu, .cells = cells, .selection = selection};
    return FW_OK;
}
