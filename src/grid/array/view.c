#include "grid/array/view.h"

#include <string.h>

size_t fw_cell_count(const fw_array *array) {
    size_t count = 1;
    for (size_t axis = 0; axis < array->dims; axis++) {
        count = fw_size_mul(count, array->shape[axis]);
    }
    return count;
}

fw_status fw_check_array(fw_context *context, const fw_array *array, const char *name) {
    FW_TRY(fw_require(context, array, name));
    if (array->dims < 1 || array->dims > FW_MAX_DIMS) {
        return FW_REFUSE(context, "%s has %zu dimensions; give it 1 to %d", name, array->dims,
                         FW_MAX_DIMS);
    }
    if (fw_type_size(array->type) == 0) {
        return FW_REFUSE(context, "%s has the unknown type %d", name, (int)array->type);
    }
    size_t count = fw_cell_count(array);
    if (count > PTRDIFF_MAX / 64) {
        return FW_REFUSE(context, "%s has more cells than memory can hold", name);
    }
    if (count > 0 && !array->data) {
        return FW_REFUSE(context, "the data of %s is NULL", name);
    }
    return FW_OK;
}

fw_status fw_check_array_like(fw_context *context, const fw_array *array, const char *name,
                              const fw_array *grid) {
    FW_TRY(fw_check_array(context, array, name));
    if (array->dims != grid->dims) {
        return FW_REFUSE(context, "%s has %zu dimensions, but the grid has %zu", name, array->dims,
                         grid->dims);
    }
    for (size_t axis = 0; axis < grid->dims; axis++) {
        if (array->shape[axis] != grid->shape[axis]) {
            return FW_REFUSE(context, "%s has %zu cells along axis %zu, but the grid has %zu", name,
                             array->shape[axis], axis, grid->shape[axis]);
        }
    }
    return FW_OK;
}

fw_status fw_check_cell(fw_context *context, const fw_array *grid, const size_t *cell,
                        const char *name) {
    for (size_t axis = 0; axis < grid->dims; axis++) {
        if (cell[axis] >= grid->shape[axis]) {
            static const char *const PLANE[] = {"row", "column"};
            size_t after = grid->dims - 1 - axis;
            return FW_REFUSE(
                context, "%s is off the grid: its %s is %zu, and there are %zu, counted from 0",
                name, after < 2 ? PLANE[1 - after] : "slice", cell[axis], grid->shape[axis]);
        }
    }
    return FW_OK;
}

size_t fw_cell_index(const fw_array *array, const size_t *cell) {
    size_t index = 0;
    for (size_t axis = 0; axis < array->dims; axis++) {
        index = index * array->shape[axis] + cell[axis];
    }
    return index;
}

void fw_cell_coordinates(const fw_array *array, size_t index, size_t *cell) {
    for (size_t axis = array->dims; axis-- > 0;) {
        cell[axis] = index % array->shape[axis];
        index /= array->shape[axis];
    }
}

bool fw_is_packed(const fw_array *array) {
    size_t stride = fw_type_size(array->type);
    bool packed = ((uintptr_t)array->data & (stride - 1)) == 0;
    for (size_t axis = array->dims; axis-- > 0;) {
        packed &= array->shape[axis] == 1 || array->strides[axis] == (ptrdiff_t)stride;
        stride *= array->shape[axis];
    }
    return packed;
}

fw_status fw_new_array_like(fw_pool *pool, const fw_array *like, fw_type type, fw_array *made) {
    *made = fw_array_packed(NULL, type, like->dims, like->shape);
    return fw_allocate(pool, &made->data, fw_cell_count(like), fw_type_size(type), false);
}

bool fw_is_same_view(const fw_array *one, const fw_array *other) {
    return one->data == other->data && one->type == other->type &&
           memcmp(one->strides, other->strides, one->dims * sizeof *one->strides) == 0;
}

static bool holds_address(const fw_array *array, const void *address) {
    uintptr_t offset = (uintptr_t)address - (uintptr_t)array->data;
    return offset == 0 ||
           (offset < fw_cell_count(array) * fw_type_size(array->type) && fw_is_packed(array));
}

bool fw_arrays_collide(const fw_array *one, const fw_array *other) {
    return fw_cell_count(one) > 0 &&
           (holds_address(one, other->data) || holds_address(other, one->data));
}

const char *fw_type_name(fw_type type) {
    static const char NAMES[][4] = {"u8",  "u16", "u32", "u64", "i8",
                                    "i16", "i32", "i64", "f32", "f64"};
    return NAMES[type - FW_U8];
}
