#include "formats/raster/cells.h"

#include <math.h>
#include <string.h>

#define EACH_TYPE(X)    \
    X(FW_U8, uint8_t)   \
    X(FW_U16, uint16_t) \
    X(FW_U32, uint32_t) \
    X(FW_U64, uint64_t) \
    X(FW_I8, int8_t)    \
    X(FW_I16, int16_t)  \
    X(FW_I32, int32_t)  \
    X(FW_I64, int64_t)  \
    X(FW_F32, float)    \
    X(FW_F64, double)

#define LOAD(name, c_type)                  \
    case name: {                            \
        c_type typed;                       \
        memcpy(&typed, cell, sizeof typed); \
        return (double)typed;               \
    }

#define STORE(name, c_type)                                     \
    case name:                                                  \
        memcpy(cell, &(c_type){(c_type)value}, sizeof(c_type)); \
        break;

double fw_load_cell(const void *cell, fw_type type) {
    switch (type) { EACH_TYPE(LOAD) }
    return 0;
}

void fw_store_cell(void *cell, fw_type type, double value) {
    switch (type) { EACH_TYPE(STORE) }
}

bool fw_starts_with_size(const fw_array *cells) {
    return cells->shape[1] == 2 && cells->shape[0] > 2 &&
           fw_load_in_row(cells, cells->data, 0) == (double)(cells->shape[0] - 1) &&
           fw_load_in_row(cells, cells->data, 1) == 2;
}

double fw_unreached_value(fw_type type) {
    static const uint64_t ALL_BITS = UINT64_MAX;
    return fw_is_floating(type) ? INFINITY : fw_load_cell(&ALL_BITS, type);
}

bool fw_type_holds(fw_type type, double value) {
    if (fw_is_floating(type)) {
        return type == FW_F64 || !isfinite(value) || isfinite((float)value);
    }
    double values = ldexp(1, 8 * (int)fw_type_size(type));
    double least = fw_is_signed_integer(type) ? -values / 2 : 0;
    return value >= least && value < least + values && value == floor(value);
}

bool fw_has_cell_between(const fw_array *cells, double least, double most) {
    for (size_t row = 0, rows = fw_row_count(cells); row < rows; row++) {
        const char *first = fw_row_at(cells, row);
        for (size_t column = 0; column < fw_row_length(cells); column++) {
            double value = fw_load_in_row(cells, first, column);
            if (value >= least && value <= most) {
                return true;
            }
        }
    }
    return false;
}

bool fw_suits_no_data(const fw_array *distances, double value) {
    double stored = distances->type == FW_F32 ? (float)value : value;
    bool may_occur = distances->type > FW_U64 && isfinite(stored);
    double margin = 1e-6 * -stored; /* GDAL also masks what is close to the value */
    return !(value >= 0) &&
           !(may_occur && fw_has_cell_between(distances, stored - margin, stored + margin));
}

void fw_swap_bytes(void *cells, size_t count, size_t size) {
    unsigned char *cell = cells;
    for (size_t at = 0; size > 1 && at < count; at++, cell += size) {
        for (size_t low = 0, high = size - 1; low < high; low++, high--) {
            unsigned char byte = cell[low];
            cell[low] = cell[high];
            cell[high] = byte;
        }
    }
}

fw_status fw_new_cells(fw_pool *pool, fw_type type, size_t dims, const size_t *shape,
                       fw_array *cells) {
    *cells = fw_array_packed(NULL, type, dims, shape);
    return fw_allocate(pool, &cells->data, fw_shape_cells(dims, shape), fw_type_size(type), false);
}

void fw_use_fortran_order(fw_array *cells) {
    size_t stride = fw_type_size(cells->type);
    for (size_t axis = 0; axis < cells->dims; axis++) {
        cells->strides[axis] = (ptrdiff_t)stride;
        stride *= cells->shape[axis];
    }
}

static float widen_half(uint16_t bits) {
    int exponent = bits >> 10 & 31;
    int fraction = bits & 1023;
    float size = exponent == 31  ? (fraction ? NAN : INFINITY)
                 : exponent == 0 ? ldexpf((float)fraction, -24)
                                 : ldexpf((float)(fraction + 1024), exponent - 25);
    return bits >> 15 ? -size : size;
}

uint16_t fw_half_bits(double value) {
    uint16_t bits = UINT16_MAX; /* a NaN */
    while (bits > 0 && !isnan(value) && widen_half(bits) != value) {
        bits--;
    }
    return bits;
}

fw_status fw_widen_halves(fw_pool *pool, fw_array *cells) {
    const char *halves = cells->data;
    fw_array wide;
    FW_TRY(fw_new_cells(pool, FW_F32, cells->dims, cells->shape, &wide));
    for (size_t at = 0, count = fw_cell_count(cells); at < count; at++) {
        uint16_t bits;
        memcpy(&bits, halves + at * sizeof bits, sizeof bits);
        ((float *)wide.data)[at] = widen_half(bits);
    }
    *cells = wide;
    return FW_OK;
}

void fw_pack_row(const fw_array *cells, size_t row, void *packed) {
    const char *first = fw_row_at(cells, row);
    size_t size = fw_type_size(cells->type);
    if (fw_row_stride(cells) == (ptrdiff_t)size) {
        memcpy(packed, first, size * fw_row_length(cells));
        return;
    }
    for (size_t at = 0; at < fw_row_length(cells); at++) {
        memcpy((char *)packed + at * size, first + (ptrdiff_t)at * fw_row_stride(cells), size);
    }
}

fw_type fw_type_of(char kind, size_t size) {
    for (fw_type type = FW_U8; type <= FW_F64; type++) {
        if (fw_type_name(type)[0] == kind && fw_type_size(type) == size) {
            return type;
        }
    }
    return 0;
}
