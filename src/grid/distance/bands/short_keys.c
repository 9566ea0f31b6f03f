#include "grid/distance/bands/short_keys.h"

#include "kernels/table.h"

enum {
    MOST_TAG_BITS = 27 /* more leave the squares too few to be of use */
};

/* Whether every cell's index, and where values are wanted its offset in bytes, fits 32 bits. */
static bool is_addressable(const fw_request *request) {
    double span = 0;
    for (size_t axis = 0; axis < request->grid.dims && request->values.data; axis++) {
        span += (double)request->grid.shape[axis] * fabs((double)request->grid.strides[axis]);
    }
    return request->cells < INT32_MAX && span < INT32_MAX;
}

static unsigned field_bits(const fw_request *request, size_t axis) {
    return (unsigned)ilogb((double)request->grid.shape[axis] - 0.5) + 1;
}

bool fw_short_keys_of(const fw_request *request, const fw_weights *wide, fw_short_keys *keys) {
    size_t dims = request->grid.dims;
    if (dims > FW_KEY_FIELDS + 1 || !is_addressable(request)) {
        return false;
    }
    *keys = (fw_short_keys){*wide, .tag_bits = 1};
    for (size_t axis = 0; axis < dims; axis++) {
        keys->implied =
            request->index_step[axis] < request->index_step[keys->implied] ? axis : keys->implied;
    }
    for (size_t axis = 0; axis < dims; axis++) {
        keys->shifts[axis] = 1;
        for (size_t lesser = 0; lesser < dims; lesser++) {
            if (lesser != keys->implied &&
                request->index_step[lesser] < request->index_step[axis]) {
                keys->shifts[axis] += field_bits(request, lesser);
            }
        }
        keys->steps[axis] = axis == keys->implied ? 0 : (size_t)1 << keys->shifts[axis];
        keys->tag_bits += axis == keys->implied ? 0 : field_bits(request, axis);
    }
    double ratio = ldexp(1, (int)keys->tag_bits) / wide->key_unit;
    bool fits = keys->tag_bits <= MOST_TAG_BITS;
    keys->weights.key_unit *= ratio;
    keys->weights.unit /= ratio;
    keys->weights.limit = (wide->limit + 1) * ratio - 1;
    for (size_t axis = 0; axis < dims; axis++) {
        keys->weights.of_axis[axis] *= ratio;
        fits &= keys->weights.of_axis[axis] < INT32_MAX / 2;
    }
    return fits;
}

/* The kernels' sums are then offsets in the grid, in bytes, or else the caller's indices. */
static fw_key_row describe_row(const fw_short_key_row *row, bool offsets) {
    const fw_request *request = row->request;
    const fw_short_keys *layout = row->layout;
    const fw_array *grid = &request->grid;
    size_t cell[FW_KEY_FIELDS + 1] = {0};
    int32_t first = 0;
    fw_key_row found = {row->keys, request->width, (uint32_t)row->limit, layout->tag_bits,
                        .first = 0};
    fw_cell_coordinates(grid, row->row * request->width, cell);
    for (size_t axis = 0; axis < grid->dims; axis++) {
        int32_t step = offsets ? (int32_t)grid->strides[axis] : (int32_t)request->index_step[axis];
        *(axis == layout->implied ? &found.implied : &found.fields[found.field_count++]) =
            (fw_key_axis){.shift = layout->shifts[axis],
                          .mask = (UINT32_C(1) << field_bits(request, axis)) - 1,
                          .weight = (uint32_t)layout->weights.of_axis[axis] >> layout->tag_bits,
                          .place = (uint32_t)cell[axis],
                          .along_row = axis == grid->dims - 1,
                          .step = step};
        first += (int32_t)cell[axis] * step;
        found.cell_step = step;
    }
    found.first = first;
    return found;
}

void fw_read_key_indices(const fw_short_key_row *row, uint32_t *indices) {
    fw_key_row keys = describe_row(row, false);
    fw_kernels_for(row->request->context->cpu)->keys->find_sources(&keys, indices);
}

void fw_write_key_values(const fw_short_key_row *row) {
    const fw_request *request = row->request;
    fw_key_row keys = describe_row(row, true);
    fw_kernels_for(request->context->cpu)
        ->keys->copy_sources(&keys, fw_cell_size(request->grid.type), request->grid.data,
                             fw_row_at(&request->values, row->row));
}
