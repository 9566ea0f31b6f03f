/* The sweeps' general rules. Lengths are 64-bit fixed-point numbers, whose sums do not depend on
 * their order: two paths of the same steps tie exactly, and nothing drifts along a long path. An
 * output cannot hold them, so the two sweeps work apart and their answers are merged. */
#include <math.h>

#include "grid/arrange.h"
#include "grid/sweep.h"

#define FAR (UINT64_C(1) << 63)

typedef struct cell {
    uint64_t length;
    uint64_t nearest;
    uint64_t label;
} cell;

typedef struct tariff {
    uint64_t *steps; /* the length of a step, by the axes that it moves along */
    double unit;     /* the distance that 1 stands for */
} tariff;

static cell *cells_of(const fw_field *field, const fw_sheet *sheet, size_t row) {
    return (cell *)sheet->cells + row * field->length;
}

static bool is_better(uint64_t length, uint64_t nearest, const cell *than) {
    return (length < than->length) | ((length == than->length) & (nearest < than->nearest));
}

/* A neighbour of another label is itself a source. */
static inline void step_onto(cell *to, const cell *from, uint64_t from_index, uint64_t step) {
    uint64_t same = 0 - (uint64_t)(to->label == from->label);
    uint64_t length = (from->length & same) + step;
    uint64_t nearest = (from->nearest & same) | (from_index & ~same);
    uint64_t take = 0 - (uint64_t)is_better(length, nearest, to);
    to->length ^= (to->length ^ length) & take;
    to->nearest ^= (to->nearest ^ nearest) & take;
}

static void mark_row(fw_sweeper *sweeper, size_t row, cell *cells) {
    const fw_field *field = sweeper->scribe.field;
    uint64_t *bits = sweeper->scribe.bits;
    uint64_t *labels = sweeper->scratch;
    size_t index = fw_field_row_index(field, row);
    size_t stride = fw_field_cell_step(field);
    if (field->bordered) {
        fw_field_labels(field, row, bits, labels);
        for (size_t at = 0, length = field->length; at < length; at++) {
            cells[at] = (cell){FAR, 0, labels[at]};
        }
        return;
    }
    fw_field_sources(field, row, bits);
    for (size_t at = 0, length = field->length; at < length; at++) {
        cells[at] = (cell){FAR * !fw_bit(bits, at), index + at * stride, 0};
    }
}

static void seed(fw_sweeper *sweeper, size_t row) {
    const fw_field *field = sweeper->scribe.field;
    const tariff *prices = sweeper->rules->shared;
    cell *cells = cells_of(field, &sweeper->sheet, row);
    uint64_t step = prices->steps[1U << (field->grid.dims - 1)];
    size_t index = fw_field_row_index(field, sweeper->sheet.first_row + row);
    size_t stride = fw_field_cell_step(field);
    size_t last = field->length - 1;
    mark_row(sweeper, sweeper->sheet.first_row + row, cells);
    for (size_t lap = 0; lap <= field->options.wrap; lap++) {
        if (lap > 0) {
            step_onto(&cells[0], &cells[last], index + last * stride, step);
            step_onto(&cells[last], &cells[0], index, step);
        }
        for (size_t at = 0; at < last; at++) {
            step_onto(&cells[at + 1], &cells[at], index + at * stride, step);
            step_onto(&cells[last - at - 1], &cells[last - at], index + (last - at) * stride, step);
        }
    }
}

static void relax(fw_sweeper *sweeper, const fw_link *link) {
    const fw_field *field = sweeper->scribe.field;
    const tariff *prices = sweeper->rules->shared;
    cell *to = cells_of(field, &sweeper->sheet, link->to_row) + link->to;
    const cell *from = cells_of(field, link->sheet, link->from_row) + link->from;
    uint64_t step = prices->steps[link->axes];
    size_t stride = fw_field_cell_step(field);
    size_t index =
        fw_field_row_index(field, link->sheet->first_row + link->from_row) + link->from * stride;
    for (size_t at = 0, count = link->count; at < count; at++) {
        step_onto(&to[at], &from[at], index + at * stride, step);
    }
}

/* Spreads a row over the scratch as distances and then nearest sources; returns those, or NULL. */
static double *measure_row(fw_sweeper *sweeper, const cell *cells) {
    const fw_field *field = sweeper->scribe.field;
    double unit = ((const tariff *)sweeper->rules->shared)->unit;
    double *distances = sweeper->scratch;
    double *nearest = field->options.nearest ? distances + field->length : NULL;
    for (size_t at = 0; at < field->length; at++) {
        distances[at] =
            cells[at].length < FAR ? (double)(int64_t)cells[at].length * unit : INFINITY;
    }
    for (size_t at = 0; nearest && at < field->length; at++) {
        nearest[at] = (double)(int64_t)cells[at].nearest;
    }
    fw_bound_reals(field, distances);
    return nearest;
}

static void park(fw_sweeper *sweeper, size_t row) {
    fw_field *field = sweeper->scribe.field;
    double *nearest = measure_row(sweeper, cells_of(field, &sweeper->sheet, row));
    fw_park_reals(field, sweeper->sheet.first_row + row, sweeper->scratch, nearest);
}

static size_t offset_along(const fw_field *field, size_t axis, size_t one, size_t other) {
    size_t size = field->grid.shape[axis];
    one = one / field->index_step[axis] % size;
    other = other / field->index_step[axis] % size;
    size_t offset = one > other ? one - other : other - one;
    return field->options.wrap ? FW_MIN(offset, size - offset) : offset;
}

/* A shortest path moves along as many axes at once as it can, for as long as it can. */
static uint64_t length_between(const fw_field *field, const tariff *prices, size_t one,
                               size_t other) {
    size_t offsets[FW_MAX_DIMS];
    for (size_t axis = 0; axis < field->grid.dims; axis++) {
        offsets[axis] = offset_along(field, axis, one, other);
    }
    uint64_t length = 0;
    for (size_t taken = 0;;) {
        unsigned axes = 0;
        size_t until = SIZE_MAX;
        for (size_t axis = 0; axis < field->grid.dims; axis++) {
            if (offsets[axis] > taken) {
                axes |= 1U << axis;
                until = FW_MIN(until, offsets[axis]);
            }
        }
        if (axes == 0) {
            return length;
        }
        length += (until - taken) * prices->steps[axes];
        taken = until;
    }
}

/* Parked distances were rounded, so a tie with one is settled by measuring it again. */
static void merge_nearest(fw_sweeper *sweeper, size_t row, const cell *cells, double *nearest) {
    const fw_field *field = sweeper->scribe.field;
    const double *distances = sweeper->scratch;
    const double *parked = nearest + field->length;
    double *parked_nearest = nearest + 2 * field->length;
    size_t index = fw_field_row_index(field, row);
    fw_load_reals(fw_line_of(&field->nearest, row), parked_nearest);
    for (size_t at = 0; at < field->length; at++, index += fw_field_cell_step(field)) {
        double own = field->distances.type == FW_F32 ? (float)distances[at] : distances[at];
        bool keep = parked[at] < own;
        if (parked[at] == own && own < INFINITY && parked_nearest[at] != nearest[at]) {
            size_t other = (size_t)parked_nearest[at];
            keep = is_better(length_between(field, sweeper->rules->shared, index, other), other,
                             &cells[at]);
        }
        nearest[at] = keep ? parked_nearest[at] : nearest[at];
    }
}

static fw_status finish(fw_sweeper *sweeper, const fw_sheet *sheet, size_t row) {
    const fw_field *field = sweeper->scribe.field;
    const cell *cells = cells_of(field, sheet, row);
    double *distances = sweeper->scratch;
    double *parked = distances + 2 * field->length;
    double *nearest = measure_row(sweeper, cells);
    row += sheet->first_row;
    fw_load_reals(fw_line_of(&field->distances, row), parked);
    if (nearest) {
        merge_nearest(sweeper, row, cells, nearest);
    }
    for (size_t at = 0; at < field->length; at++) {
        distances[at] = FW_MIN(parked[at], distances[at]);
    }
    return fw_write_reals(&sweeper->scribe, row, distances, nearest);
}

/* A taxicab step along several axes is never taken, but has the length of its parts. */
static uint64_t step_length(const fw_field *field, unsigned axes, int precision) {
    uint64_t parts = 0;
    double squares = 0;
    for (size_t axis = 0; axis < field->grid.dims; axis++) {
        double size = axes >> axis & 1 ? ldexp(field->spacing[axis], precision) : 0;
        parts += (uint64_t)ceil(size);
        squares += size * size;
    }
    if (field->options.metric == FW_CHESSBOARD) {
        return UINT64_C(1) << precision;
    }
    return field->options.metric == FW_TAXICAB ? parts : (uint64_t)ceil(sqrt(squares));
}

/* The finest unit in which a walk twice across every axis stays below FAR. */
static fw_status make_tariff(fw_field *field, tariff *prices) {
    double across = 0;
    for (size_t axis = 0; axis < field->grid.dims; axis++) {
        across += (double)field->grid.shape[axis] * field->spacing[axis];
    }
    int precision = 60 - ilogb(across);
    prices->unit = ldexp(field->scale, -precision);
    FW_TRY(FW_NEW(field->pool, prices->steps, (size_t)1 << field->grid.dims));
    for (unsigned axes = 0; axes < 1U << field->grid.dims; axes++) {
        prices->steps[axes] = step_length(field, axes, precision);
    }
    return FW_OK;
}

fw_status fw_sweep_fixed(fw_field *field) {
    tariff prices;
    fw_arrange_slices(field);
    FW_TRY(make_tariff(field, &prices));
    return fw_sweep(field, &(fw_sweep_rules){
                               .cell_size = sizeof(cell),
                               .row_bytes = 4 * sizeof(double),
                               .shared = &prices,
                               .seed = seed,
                               .relax = relax,
                               .park = park,
                               .finish = finish,
                           });
}
