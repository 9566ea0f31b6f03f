#include "grid/distance/output.h"

#include <float.h>
#include <math.h>

#include "grid/distance/offsets.h"
#include "grid/distance/values.h"

enum {
    PIECE = 256
};

fw_status fw_output_make(fw_request *request, fw_output *output) {
    *output = (fw_output){.request = request, .polls = true};
    return FW_NEW(request->pool, output->bits, fw_bits_words(request->width));
}

fw_status fw_output_poll(fw_output *output) {
    fw_request *request = output->request;
    output->unpolled = 0;
    if (output->polls) {
        fw_status status = fw_poll(request->context, "slices", output->done, output->total);
        atomic_store(&request->stopped, status != FW_OK);
        return status;
    }
    return atomic_load(&request->stopped) ? FW_ERROR_CANCELLED : FW_OK;
}

fw_status fw_output_each_row(fw_output *output, fw_row_visitor *visit, void *user) {
    fw_request *request = output->request;
    size_t length = request->full_width;
    for (size_t row = 0; row * length < request->cells; row++) {
        for (size_t column = 0; column < length; column += FW_LONG_ROW) {
            if (length > FW_LONG_ROW) {
                fw_request_window(request, column, FW_MIN(length - column, FW_LONG_ROW));
            }
            FW_TRY(visit(user, row, row * length + column));
            FW_TRY(fw_output_tick(output, request->width));
        }
    }
    fw_request_window(request, 0, length);
    return FW_OK;
}

fw_status fw_refuse_narrow_type(const fw_request *request) {
    return FW_FAIL(request->context, FW_ERROR_RANGE,
                   "a distance is above %.15g, the most that %s holds; choose a wider type, or "
                   "bound the distance",
                   request->type_limit, fw_type_name(request->distances.type));
}

/* Whether "not reached" may stand for a distance that was too great to be saved. */
static bool may_have_lost(fw_request *request) {
    return atomic_load(&request->clipped) && request->bound >= request->type_limit + 1;
}

bool fw_saved_rows_may_fail(const fw_request *request) {
    return request->bound >= request->type_limit + 1 &&
           (request->bound < INFINITY || request->options.no_data) &&
           fw_length_across(request) * request->scale > request->type_limit;
}

/* Selects the row's no-data cells into the output's bits; false if there is no such value. */
static bool select_no_data(fw_output *output, size_t row) {
    const fw_request *request = output->request;
    if (request->options.no_data) {
        fw_selector selector = fw_request_no_data(request);
        fw_select_row(&selector, row, output->bits);
    }
    return request->options.no_data != NULL;
}

#define EACH_BIT(at, output)                                                   \
    for (size_t at = fw_next_bit((output)->bits, 0, (output)->request->width); \
         (at) < (output)->request->width;                                      \
         (at) = fw_next_bit((output)->bits, (at) + 1, (output)->request->width))

/* Makes the cells of a row that the output's bits pick "not reached". */
static void blank_picked(const fw_output *output, const fw_array *array, size_t row) {
    static const double UNREACHED = INFINITY;
    uint64_t cell;
    size_t size = fw_cell_size(array->type);
    fw_line line = fw_line_of(array, row);
    fw_store_reals((fw_line){(char *)&cell, 0, 1, array->type}, &UNREACHED);
    EACH_BIT(at, output) {
        fw_copy_cell(line.cells + (ptrdiff_t)at * line.stride, (char *)&cell, size);
    }
}

void fw_blank_no_data(fw_output *output, size_t row) {
    const fw_request *request = output->request;
    if (!select_no_data(output, row)) {
        return;
    }
    if (request->distances.data) {
        blank_picked(output, &request->distances, row);
    }
    if (request->nearest.data) {
        blank_picked(output, &request->nearest, row);
    }
    if (request->values.data) {
        fw_line own = fw_line_of(&request->grid, row);
        fw_line values = fw_line_of(&request->values, row);
        EACH_BIT(at, output) {
            fw_copy_cell(values.cells + (ptrdiff_t)at * values.stride,
                         own.cells + (ptrdiff_t)at * own.stride, fw_cell_size(own.type));
        }
    }
}

static uint32_t whole_limit(double limit) {
    return limit < FW_UNREACHED ? (uint32_t)limit : FW_UNREACHED;
}

/* Makes what is above `most` "not reached", and tells whether that changed anything. */
static bool clip_wholes(uint32_t *values, size_t count, uint32_t most) {
    uint32_t changed = 0;
    for (size_t at = 0; at < count && most < INT32_MAX; at++) {
        uint32_t clipped = values[at] | (0 - (uint32_t)(values[at] > most));
        changed |= clipped ^ values[at];
        values[at] = clipped;
    }
    return changed != 0;
}

static bool clip_reals(double *values, size_t count, double most) {
    bool changed = false;
    for (size_t at = 0; at < count && most < FLT_MAX; at++) {
        changed |= values[at] > most && values[at] < INFINITY;
        values[at] = values[at] > most ? INFINITY : values[at];
    }
    return changed;
}

void fw_bound_reals(const fw_request *request, double *distances) {
    (void)clip_reals(distances, request->width, request->bound);
}

static void store_reals(const fw_request *request, size_t row, const double *distances,
                        const double *nearest) {
    if (request->distances.data) {
        fw_store_reals(fw_line_of(&request->distances, row), distances);
    }
    if (nearest && request->nearest.data) {
        fw_store_reals(fw_line_of(&request->nearest, row), nearest);
    }
    if (nearest && request->values.data) {
        fw_write_values(request, (fw_row_piece){row, 0, request->width}, nearest);
    }
}

void fw_save_wholes(fw_request *request, size_t row, uint32_t *steps, const uint32_t *nearest) {
    (void)clip_wholes(steps, request->width, fw_steps_within(request, request->bound));
    if (clip_wholes(steps, request->width, whole_limit(request->type_limit))) {
        atomic_store(&request->clipped, true);
    }
    fw_store_wholes(fw_line_of(&request->distances, row), steps);
    if (nearest) {
        fw_store_wholes(fw_line_of(&request->nearest, row), nearest);
    }
}

void fw_save_reals(fw_request *request, size_t row, double *distances, const double *nearest) {
    if (clip_reals(distances, request->width, request->type_limit)) {
        atomic_store(&request->clipped, true);
    }
    store_reals(request, row, distances, nearest);
}

uint32_t fw_steps_within(const fw_request *request, double distance) {
    return whole_limit(distance / request->scale);
}

static bool any_above(const uint32_t *values, size_t count, uint32_t most, uint32_t ignored) {
    uint32_t found = 0;
    for (size_t at = 0; at < count; at++) {
        found |= (uint32_t)(values[at] > most) & (uint32_t)(values[at] != ignored);
    }
    return found != 0;
}

static bool wholes_fit(fw_request *request, const uint32_t *steps) {
    uint32_t most = fw_steps_within(request, request->type_limit);
    return most >= INT32_MAX ||
           !any_above(steps, request->width, most, may_have_lost(request) ? 0 : FW_UNREACHED);
}

static void store_scaled(const fw_request *request, size_t row, const uint32_t *steps) {
    fw_line line = fw_line_of(&request->distances, row);
    double piece[PIECE];
    for (size_t start = 0; start < line.count; start += PIECE) {
        fw_line part = fw_line_part(line, start, FW_MIN(line.count - start, PIECE));
        for (size_t at = 0; at < part.count; at++) {
            uint32_t value = steps[start + at];
            piece[at] = value == FW_UNREACHED ? INFINITY : value * request->scale;
        }
        fw_store_reals(part, piece);
    }
}

fw_status fw_write_wholes(fw_output *output, size_t row, uint32_t *steps, uint32_t *nearest) {
    fw_request *request = output->request;
    size_t length = request->width;
    bool no_data = select_no_data(output, row);
    (void)clip_wholes(steps, length, fw_steps_within(request, request->bound));
    if (no_data) {
        EACH_BIT(at, output) {
            steps[at] = 0;
        }
    }
    if (!wholes_fit(request, steps)) {
        return fw_refuse_narrow_type(request);
    }
    if (no_data) {
        EACH_BIT(at, output) {
            steps[at] = FW_UNREACHED;
        }
    }
    if (nearest) {
        for (size_t at = 0; at < length; at++) {
            nearest[at] |= 0 - (uint32_t)(steps[at] == FW_UNREACHED);
        }
        fw_store_wholes(fw_line_of(&request->nearest, row), nearest);
    }
    if (request->scale == 1) {
        fw_store_wholes(fw_line_of(&request->distances, row), steps);
    } else {
        store_scaled(request, row, steps);
    }
    return FW_OK;
}

/* With `by_label`, sources have so far been measured to another label like any other cell. This
 * negates their distances if signs are wanted, and otherwise makes them 0. A wall is no source. */
static void finish_sources(fw_output *output, size_t row, double *distances, double *nearest) {
    const fw_request *request = output->request;
    size_t first = fw_request_row_index(request, row);
    fw_request_sources(request, row, output->bits);
    for (size_t at = 0, end = output->open ? request->width : 0; at < end; at++) {
        if (!output->open[at]) {
            fw_bit_clear(output->bits, at);
        }
    }
    static const double SIGNS[] = {1, -1};
    if (request->options.signed_distance) {
        for (size_t at = 0; at < request->width; at++) {
            distances[at] *= SIGNS[fw_bit(output->bits, at)];
        }
        return;
    }
    EACH_BIT(at, output) {
        distances[at] = 0;
        if (nearest) {
            nearest[at] = (double)(first + at * fw_request_cell_step(request));
        }
    }
}

static bool reals_fit(fw_request *request, const double *distances, const uint64_t *no_data) {
    bool lost = may_have_lost(request);
    for (size_t at = 0; at < request->width && request->type_limit < FLT_MAX; at++) {
        double size = fabs(distances[at]);
        if (size > request->type_limit && (lost || size < INFINITY) &&
            !(no_data && fw_bit(no_data, at))) {
            return false;
        }
    }
    return true;
}

fw_status fw_write_reals(fw_output *output, size_t row, double *distances, double *nearest) {
    fw_request *request = output->request;
    if (request->by_label) {
        finish_sources(output, row, distances, nearest);
    }
    bool no_data = select_no_data(output, row);
    if (!reals_fit(request, distances, no_data ? output->bits : NULL)) {
        return fw_refuse_narrow_type(request);
    }
    if (no_data) {
        EACH_BIT(at, output) {
            distances[at] = INFINITY;
        }
    }
    for (size_t at = 0; nearest && at < request->width; at++) {
        nearest[at] = isinf(distances[at]) ? INFINITY : nearest[at];
    }
    store_reals(request, row, distances, nearest);
    return FW_OK;
}
