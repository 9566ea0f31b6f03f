/* The public helpers for describing an array. */
#include "fewest/array.h"

#include "grid/array/view.h"

size_t fw_type_size(fw_type type) {
    return type >= FW_U8 && type <= FW_F64 ? fw_cell_size(type) : 0;
}

fw_array fw_array_packed(const void *data, fw_type type, size_t dims, const size_t *shape) {
    fw_array array = {.data = (void *)data, .type = type, .dims = dims};
    size_t stride = fw_type_size(type);
    for (size_t axis = FW_MIN(dims, FW_MAX_DIMS); axis-- > 0;) {
        array.shape[axis] = shape[axis];
        array.strides[axis] = (ptrdiff_t)FW_MIN(stride, PTRDIFF_MAX);
        stride = fw_size_mul(stride, shape[axis]);
    }
    return array;
}
