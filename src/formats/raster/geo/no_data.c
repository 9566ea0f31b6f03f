#include "formats/raster/geo/no_data.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "base/bits.h"
#include "formats/raster/cells.h"
#include "formats/text/number.h"
#include "grid/array/convert.h"

enum {
    CANDIDATES = 1 << 15, /* values that are tried for masked cells, before the type is widened */
    PIECE = 1 << 10
};

/* Some cells that follow one another, as doubles. A zeroed one lies before the first. */
typedef struct cell_piece {
    size_t first;
    size_t count;
    double values[PIECE];
} cell_piece;

static char *address_of(const fw_array *cells, size_t index) {
    return (char *)cells->data + index * fw_type_size(cells->type);
}

static bool next_piece(const fw_array *cells, cell_piece *piece) {
    piece->first += piece->count;
    piece->count = FW_MIN(fw_cell_count(cells) - piece->first, PIECE);
    fw_load_numbers((fw_line){address_of(cells, piece->first), (ptrdiff_t)fw_cell_size(cells->type),
                              piece->count, cells->type},
                    piece->values);
    return piece->count > 0;
}

static fw_status poll_after(fw_context *context, const cell_piece *piece) {
    return fw_poll_row(context, piece->first / PIECE, PIECE);
}

/* As the library compares a cell with a no-data value. */
static bool is_exactly(fw_type type, double cell, double value) {
    return cell == (type == FW_F32 ? (float)value : value) || (isnan(cell) && isnan(value));
}

fw_status fw_parse_no_data(fw_pool *pool, const char *text, fw_type type, const fw_no_data **made) {
    fw_no_data *no_data;
    double value;
    if (!fw_parse_unbounded(text, FW_EITHER_MARK, &value)) {
        return FW_REFUSE(pool->context, "the no-data value '%.40s' is not a number", text);
    }
    FW_TRY(FW_NEW_ZEROED(pool, no_data, 1));
    *made = no_data;
    no_data->value = value;
    fw_type range = type == FW_I8 ? FW_I32 : type; /* in which GDAL compares whole numbers */
    if (fw_is_floating(type)) {
        no_data->compared_as = type;
        no_data->value = fw_type_holds(type, value) ? value : copysign(INFINITY, value);
    } else if (fw_type_size(type) == 8 && fw_only_digits(text + (*text == '-' || *text == '+'))) {
        no_data->wide = true;
        no_data->bits =
            type == FW_I64 ? (uint64_t)strtoll(text, NULL, 10) : strtoull(text, NULL, 10);
    } else if (fw_type_holds(range, floor(value)) && fw_type_holds(range, ceil(value))) {
        no_data->value = trunc(value) + 0.0; /* the sum turns -0 into 0 */
    }
    return FW_OK;
}

bool fw_no_data_fits(const fw_no_data *no_data, fw_type type) {
    return no_data->wide || fw_type_holds(type, no_data->value);
}

/* GDAL's rule, with the epsilon of float32 for both types. Where the sum overflows, any two finite
 * numbers are close: this is why -3.4e38 matches the lowest float32. */
static bool is_close(fw_type compared_as, double cell, double value) {
    if (compared_as == FW_F64) {
        return fabs(cell - value) < FLT_EPSILON * fabs(cell + value) * 2;
    }
    float difference = (float)cell - (float)value;
    float sum = (float)cell + (float)value;
    return (float)cell == (float)value || fabsf(difference) < FLT_EPSILON * fabsf(sum) * 2;
}

static inline bool matches(const fw_array *cells, const cell_piece *piece, size_t at,
                           const fw_no_data *no_data) {
    if (no_data->wide) {
        return memcmp(address_of(cells, piece->first + at), &no_data->bits, sizeof no_data->bits) ==
               0;
    }
    double cell = piece->values[at];
    if (is_exactly(cells->type, cell, no_data->value)) {
        return true;
    }
    if (no_data->compared_as == FW_F32 && cells->type != FW_F32 && fabs(cell) > FLT_MAX) {
        cell = copysign(FLT_MAX, cell); /* as GDAL narrows the numbers of a text */
    }
    return no_data->compared_as && is_close(no_data->compared_as, cell, no_data->value);
}

fw_status fw_mark_present(fw_context *context, const fw_array *cells, const fw_no_data *no_data,
                          uint8_t *mask) {
    for (cell_piece piece = {0}; next_piece(cells, &piece); mask += piece.count) {
        for (size_t at = 0; at < piece.count; at++) {
            mask[at] |= !matches(cells, &piece, at, no_data);
        }
        FW_TRY(poll_after(context, &piece));
    }
    return FW_OK;
}

fw_status fw_mask_value(fw_context *context, const fw_array *cells, double value, uint8_t *mask,
                        size_t *count) {
    *count = 0;
    for (cell_piece piece = {0}; next_piece(cells, &piece); mask += piece.count) {
        for (size_t at = 0; at < piece.count; at++) {
            if (mask[at] && is_exactly(cells->type, piece.values[at], value)) {
                mask[at] = 0;
                ++*count;
            }
        }
        FW_TRY(poll_after(context, &piece));
    }
    return FW_OK;
}

/* The values that masked cells may get: whole numbers, inwards from the type's far end or from the
 * last that a double tells apart. None is 0, and in a picture all are light. */
typedef struct free_values {
    double first;
    double step;
    unsigned count;
    uint64_t taken[CANDIDATES / 64];
    bool nan_taken;
    bool own_taken; /* the grid's own no-data value */
    size_t masked;
} free_values;

static void take_value(const fw_raster *raster, double cell, free_values *found) {
    double place = (cell - found->first) * found->step;
    if (place >= 0 && place < found->count) {
        fw_bit_set(found->taken, (unsigned)place);
    } else if (isnan(cell)) {
        found->nan_taken = true;
    }
    if (raster->no_data && is_exactly(raster->cells.type, cell, *raster->no_data)) {
        found->own_taken = true;
    }
}

static fw_status find_free_values(fw_context *context, const fw_raster *raster, const uint8_t *mask,
                                  free_values *found) {
    fw_type type = raster->cells.type;
    int bits = type == FW_F32 ? FLT_MANT_DIG : FW_MIN(8 * (int)fw_type_size(type), DBL_MANT_DIG);
    bool is_unsigned = type <= FW_U64;
    *found = (free_values){.first = is_unsigned ? ldexp(1, bits) - 1 : -ldexp(1, bits - 1),
                           .step = is_unsigned ? -1 : 1,
                           .count = bits == 8 ? 128 : CANDIDATES};
    for (cell_piece piece = {0}; next_piece(&raster->cells, &piece); mask += piece.count) {
        for (size_t at = 0; at < piece.count; at++) {
            if (mask[at]) {
                take_value(raster, piece.values[at], found);
            } else {
                found->masked++;
            }
        }
        FW_TRY(poll_after(context, &piece));
    }
    return FW_OK;
}

static bool choose_free_value(const fw_raster *raster, const free_values *found, double *value) {
    if (fw_is_floating(raster->cells.type) && !found->nan_taken) {
        *value = NAN;
        return true;
    }
    size_t place = 0;
    while (place < found->count && fw_bit(found->taken, place)) {
        place++;
    }
    *value = found->first + found->step * (double)place;
    return place < found->count;
}

static fw_status widen(fw_pool *pool, fw_raster *raster) {
    const fw_array *cells = &raster->cells;
    fw_type type = fw_type_of(fw_type_name(cells->type)[0], 2 * fw_type_size(cells->type));
    fw_array wide;
    if (!type) {
        return FW_REFUSE(pool->context, "no value is free for its masked cells; give it a no-data "
                                        "value in place of the mask");
    }
    FW_TRY(fw_new_cells(pool, type, cells->dims, cells->shape, &wide));
    for (cell_piece piece = {0}; next_piece(cells, &piece);) {
        for (size_t at = 0; at < piece.count; at++) {
            fw_store_cell(address_of(&wide, piece.first + at), type, piece.values[at]);
        }
        FW_TRY(poll_after(pool->context, &piece));
    }
    raster->cells = wide;
    if (raster->kind == FW_GRID_PICTURE && type > FW_U16) {
        raster->kind = FW_GRID_MATRIX;
        return fw_add_note(pool, &raster->notes,
                           "no shade is free for its masked pixels, so it is read as numbers and "
                           "not as a picture");
    }
    return FW_OK;
}

static fw_status take_free_value(fw_pool *pool, fw_raster *raster, const uint8_t *mask,
                                 free_values *found) {
    double *value;
    FW_TRY(FW_NEW(pool, value, 1));
    while (!choose_free_value(raster, found, value)) {
        FW_TRY(widen(pool, raster));
        FW_TRY(find_free_values(pool->context, raster, mask, found));
    }
    raster->no_data = value;
    return FW_OK;
}

static fw_status fill_masked(fw_context *context, const fw_array *cells, const uint8_t *mask,
                             double value) {
    const uint8_t *end = mask + fw_cell_count(cells);
    size_t filled = 0;
    for (const uint8_t *at = mask; (at = memchr(at, 0, (size_t)(end - at))); at++) {
        fw_store_cell(address_of(cells, (size_t)(at - mask)), cells->type, value);
        FW_TRY(fw_poll_row(context, ++filled, 1));
    }
    return FW_OK;
}

fw_status fw_apply_mask(fw_pool *pool, fw_raster *raster, const uint8_t *mask) {
    free_values found;
    FW_TRY(find_free_values(pool->context, raster, mask, &found));
    if (found.masked == 0) {
        raster->no_data = found.own_taken ? NULL : raster->no_data;
        return FW_OK;
    }
    if (!raster->no_data || found.own_taken ||
        !fw_type_holds(raster->cells.type, *raster->no_data)) {
        FW_TRY(take_free_value(pool, raster, mask, &found));
    }
    return fill_masked(pool->context, &raster->cells, mask, *raster->no_data);
}

/* The ends of the floating types, however they were rounded, are no measurements. */
static bool is_extreme(double cell) {
    double size = fabs(cell);
    return (size > 3.39e38 && size < 3.41e38) || (size > 1.79e308 && size < INFINITY);
}

typedef struct no_data_survey {
    bool inexact; /* a cell matches, but the library would not find it */
    size_t extremes;
    double extreme;
} no_data_survey;

/* Most cells are neither near the value nor huge, and cost only that test. */
static fw_status survey(fw_context *context, const fw_array *cells, const fw_no_data *no_data,
                        no_data_survey *found) {
    double value = no_data ? no_data->value : NAN;
    double reach = fabs(value) * 8 * FLT_EPSILON + FLT_MIN;
    for (cell_piece piece = {0}; next_piece(cells, &piece);) {
        for (size_t at = 0; at < piece.count; at++) {
            double cell = piece.values[at];
            if (!(fabs(cell - value) <= reach || fabs(cell) > 1e30)) {
                continue;
            }
            if (no_data && matches(cells, &piece, at, no_data)) {
                found->inexact |= !is_exactly(cells->type, cell, value);
            } else if (is_extreme(cell)) {
                found->extremes++;
                found->extreme = cell;
            }
        }
        FW_TRY(poll_after(context, &piece));
    }
    return FW_OK;
}

static bool is_beyond_doubles(const fw_no_data *no_data, fw_type type) {
    return no_data->wide && !(fabs(no_data->value) < 0x1p53 && fw_type_holds(type, no_data->value));
}

fw_status fw_apply_no_data(fw_pool *pool, fw_raster *raster, const fw_no_data *no_data) {
    const fw_array *cells = &raster->cells;
    raster->no_data = no_data ? &no_data->value : NULL;
    no_data_survey found = {0};
    if (fw_is_floating(cells->type) || (no_data && no_data->compared_as)) {
        FW_TRY(survey(pool->context, cells, no_data, &found));
    }
    if (found.extremes > 0) {
        char text[FW_NUMBER_SIZE];
        *fw_format_float(text, found.extreme, cells->type) = '\0';
        FW_TRY(fw_add_note(pool, &raster->notes,
                           "%s is read as a number in %zu cell%s, since it is not the file's "
                           "no-data value; if it marks missing cells, give --no-data %s",
                           text, found.extremes, found.extremes == 1 ? "" : "s", text));
    }
    if (!no_data || !(found.inexact || is_beyond_doubles(no_data, cells->type))) {
        return FW_OK;
    }
    uint8_t *mask;
    FW_TRY(FW_NEW_ZEROED(pool, mask, fw_cell_count(cells)));
    FW_TRY(fw_mark_present(pool->context, cells, no_data, mask));
    FW_TRY(fw_apply_mask(pool, raster, mask));
    fw_free(pool, mask);
    return FW_OK;
}
