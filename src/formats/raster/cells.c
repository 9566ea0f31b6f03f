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

double fw_unreached_value(fw_type type) {
    static const uint64_t ALL_BITS = UINT64_MAX;
    return fw_is_floating(type) ? INFINITY : fw_load_cell(&ALL_BITS, type);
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
