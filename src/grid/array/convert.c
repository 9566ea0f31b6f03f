#include "grid/array/convert.h"

#include <math.h>
#include <string.h>

/* Each loop is written twice, so that the compiler can vectorise the packed case. */
#define EACH_CELL(type, action)                                     \
    if (line.stride == (ptrdiff_t)sizeof(type)) {                   \
        for (size_t at = 0; at < line.count; at++) {                \
            char *place = line.cells + at * sizeof(type);           \
            action                                                  \
        }                                                           \
    } else {                                                        \
        for (size_t at = 0; at < line.count; at++) {                \
            char *place = line.cells + (ptrdiff_t)at * line.stride; \
            action                                                  \
        }                                                           \
    }
#define STORE(type, value) \
    EACH_CELL(type, type cell = (type)(value); memcpy(place, &cell, sizeof cell);)
#define LOAD(type, value) \
    EACH_CELL(type, type cell; memcpy(&cell, place, sizeof cell); values[at] = (value);)

/* Signed and unsigned cells look alike for what is stored: small numbers, and all bits set. */
#define FOR_UNSIGNED(move, value)              \
    if (fw_cell_size(line.type) == 1) {        \
        move(uint8_t, value)                   \
    } else if (fw_cell_size(line.type) == 2) { \
        move(uint16_t, value)                  \
    } else if (fw_cell_size(line.type) == 4) { \
        move(uint32_t, value)                  \
    } else {                                   \
        move(uint64_t, value)                  \
    }
#define ALL_SET(cell) ((cell) == UINT64_MAX >> (64 - 8 * sizeof(cell)))

double fw_greatest_whole(fw_type type) {
    static const double GREATEST[] = {
        [FW_U8] = UINT8_MAX - 1, [FW_U16] = UINT16_MAX - 1, [FW_U32] = UINT32_MAX - 1,
        [FW_U64] = 0x1p53,       [FW_I8] = INT8_MAX,        [FW_I16] = INT16_MAX,
        [FW_I32] = INT32_MAX,    [FW_I64] = 0x1p53,         [FW_F32] = 0x1p24,
        [FW_F64] = INFINITY,
    };
    return GREATEST[type];
}

/* Masks take the place of branches, which the compiler would not vectorise. */
static uint32_t set_if(bool condition) {
    return 0 - (uint32_t)condition;
}

static float whole_as_float(uint32_t value) {
    float result = (float)(int32_t)value;
    uint32_t bits;
    uint32_t infinite;
    memcpy(&bits, &result, sizeof bits);
    memcpy(&infinite, &(float){INFINITY}, sizeof infinite);
    uint32_t unreached = set_if(value == FW_UNREACHED);
    bits = (bits & ~unreached) | (infinite & unreached);
    memcpy(&result, &bits, sizeof bits);
    return result;
}

void fw_store_wholes(fw_line line, const uint32_t *values) {
    if (line.type == FW_F32) {
        STORE(float, whole_as_float(values[at]))
    } else if (line.type == FW_F64) {
        STORE(double,
              (double)(int32_t)values[at] + whole_as_float(set_if(values[at] == FW_UNREACHED)))
    } else if (line.cells != (const char *)values) {
        FOR_UNSIGNED(STORE, (uint64_t)set_if(values[at] == FW_UNREACHED) << 32 | values[at])
    }
}

void fw_store_reals(fw_line line, const double *values) {
    if (line.type == FW_F32) {
        STORE(float, values[at])
    } else if (line.type == FW_F64) {
        STORE(double, values[at])
    } else {
        FOR_UNSIGNED(STORE, values[at] < INFINITY ? (int64_t)values[at] : -1)
    }
}

void fw_load_wholes(fw_line line, uint32_t *values) {
    if (line.type == FW_F32) {
        LOAD(float, cell < INFINITY ? (uint32_t)(int32_t)cell : FW_UNREACHED)
    } else if (line.type == FW_F64) {
        LOAD(double, cell < INFINITY ? (uint32_t)cell : FW_UNREACHED)
    } else {
        FOR_UNSIGNED(LOAD, (uint32_t)cell | set_if(sizeof cell < 4 && ALL_SET(cell)))
    }
}

void fw_load_reals(fw_line line, double *values) {
    if (line.type == FW_F32) {
        LOAD(float, cell)
    } else if (line.type == FW_F64) {
        LOAD(double, cell)
    } else {
        FOR_UNSIGNED(LOAD, ALL_SET(cell) ? INFINITY : (double)cell)
    }
}

void fw_load_numbers(fw_line line, double *values) {
    if (fw_is_floating(line.type)) {
        fw_load_reals(line, values);
    } else if (line.type == FW_I8) {
        LOAD(int8_t, cell)
    } else if (line.type == FW_I16) {
        LOAD(int16_t, cell)
    } else if (line.type == FW_I32) {
        LOAD(int32_t, cell)
    } else if (line.type == FW_I64) {
        LOAD(int64_t, (double)cell)
    } else {
        FOR_UNSIGNED(LOAD, (double)cell)
    }
}

static uint64_t real_as_label(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return isnan(value) ? UINT64_MAX : value == 0 ? 0 : bits;
}

void fw_load_labels(fw_line line, uint64_t *values) {
    if (line.type == FW_F32) {
        LOAD(float, real_as_label(cell))
    } else if (line.type == FW_F64) {
        LOAD(double, real_as_label(cell))
    } else {
        FOR_UNSIGNED(LOAD, cell)
    }
}
