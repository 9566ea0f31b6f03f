#include "grid/distance/values.h"

static ptrdiff_t offset_of(const fw_array *grid, size_t index) {
    ptrdiff_t offset = 0;
    for (size_t axis = grid->dims; axis-- > 1; index /= grid->shape[axis]) {
        offset += (ptrdiff_t)(index % grid->shape[axis]) * grid->strides[axis];
    }
    return offset + (ptrdiff_t)index * grid->strides[0];
}

void fw_write_values(const fw_request *request, fw_row_piece piece, const double *nearest) {
    const fw_array *grid = request->given_grid;
    fw_line own = fw_line_at(&request->grid, piece);
    fw_line values = fw_line_at(&request->values, piece);
    size_t size = fw_cell_size(grid->type);
    bool packed = fw_is_packed(grid);
    for (ptrdiff_t at = 0; at < (ptrdiff_t)piece.count; at++) {
        const char *from = own.cells + at * own.stride;
        if (nearest[at] < INFINITY) {
            size_t index = (size_t)(int64_t)nearest[at];
            from =
                (char *)grid->data + (packed ? (ptrdiff_t)(index * size) : offset_of(grid, index));
        }
        fw_copy_cell(values.cells + at * values.stride, from, size);
    }
}

static fw_status look_up(const void *user, fw_row_piece piece) {
    const fw_request *request = user;
    double nearest[FW_PIECE_CELLS];
    fw_load_reals(fw_line_at(&request->nearest, piece), nearest);
    fw_write_values(request, piece, nearest);
    return FW_OK;
}

fw_status fw_values_by_indices(fw_request *request, fw_field_method *method) {
    fw_pool *pool = request->pool;
    fw_distance_options options = fw_request_options(request);
    fw_type index_type = request->cells < UINT32_MAX ? FW_U32 : FW_U64;
    fw_request plain;
    if (!request->nearest.data) {
        FW_TRY(fw_new_array_like(pool, &request->grid, index_type, &request->nearest));
    }
    if (!request->distances.data) {
        FW_TRY(fw_new_array_like(pool, &request->grid, FW_F64, &request->distances));
    }
    options.nearest = &request->nearest;
    FW_TRY(fw_request_open(pool, &request->grid, &options, &request->distances, &plain));
    FW_TRY(method(&plain));
    return fw_each_piece(request->context, &request->grid, look_up, request);
}
