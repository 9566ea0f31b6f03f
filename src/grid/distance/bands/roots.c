#include "grid/distance/bands/roots.h"

#include <float.h>

#include "grid/distance/offsets.h"

bool fw_writes_roots_directly(const fw_request *request) {
    const fw_array *nearest = &request->nearest;
    return request->type_limit >= FLT_MAX &&
           (!request->distances.data || fw_rows_are_packed(&request->distances)) &&
           (!request->values.data ||
            (fw_rows_are_packed(&request->values) && fw_rows_are_packed(&request->grid))) &&
           (!nearest->data ||
            (fw_type_size(nearest->type) >= FW_LANE_32 && fw_rows_are_packed(nearest)));
}

static bool is_power_of_two(double value) {
    return (fw_lane_pattern(FW_LANE_REAL, value) << 12) == 0;
}

/* Leaves one row's distances and nearest sources in the scratch, as fw_write_reals takes them. */
static fw_status write_through_reals(const fw_square_batch *batch, fw_root_rows roots, size_t row) {
    const fw_slice_layout *layout = &batch->solver->bands.layout;
    double *nearest = layout->request->options.nearest ? batch->own->row + roots.width : NULL;
    roots.rows = 1;
    roots.cells = (char *)batch->own->row;
    roots.nearest = batch->short_keys ? NULL : (char *)nearest;
    roots.nearest_size = FW_LANE_REAL;
    layout->kernels->squares->write_roots(&roots);
    if (nearest && batch->short_keys) {
        fw_load_reals((fw_line){(char *)batch->own->sources, sizeof(uint32_t), roots.width, FW_U32},
                      nearest);
    }
    for (size_t at = 0; nearest && !batch->short_keys && at < roots.width; at++) {
        int64_t index;
        memcpy(&index, nearest + at, sizeof index);
        nearest[at] = (double)index;
    }
    return fw_write_reals(&batch->worker->output, row, batch->own->row, nearest);
}

/* Writes rows that are evenly spaced in the outputs. */
static void write_directly(const fw_square_batch *batch, fw_root_rows roots, size_t row,
                           double greatest) {
    const fw_slice_layout *layout = &batch->solver->bands.layout;
    const fw_request *request = layout->request;
    roots.cells = fw_row_at(&request->distances, row);
    roots.stride = fw_rows_apart(&request->distances);
    roots.single = request->distances.type == FW_F32;
    double digits = is_power_of_two(roots.unit) ? 1 : roots.unit / fw_finest_bit(roots.unit);
    roots.exact_in_f32 = roots.single && !roots.squared && is_power_of_two(roots.scale) &&
                         FW_MIN(greatest, roots.limit) * digits <= 0x1p24;
    if (request->options.signed_distance) {
        fw_request_source_rows(request, row, roots.rows, batch->own->bits);
        roots.negated = batch->own->bits;
    }
    if (request->options.nearest && !batch->short_keys) {
        roots.nearest = fw_row_at(&request->nearest, row);
        roots.nearest_stride = fw_rows_apart(&request->nearest);
        roots.nearest_size = (fw_lane)fw_type_size(request->nearest.type);
    }
    layout->kernels->squares->write_roots(&roots);
}

/* A chessboard tile's counts need no root. */
static void write_counts(const fw_square_batch *batch, char *counts, size_t row) {
    const fw_slice_layout *layout = &batch->solver->bands.layout;
    layout->kernels->steps->write(
        &(fw_step_output){.lane = batch->lane,
                          .steps = counts,
                          .rows = 1,
                          .width = layout->request->width,
                          .most = (uint32_t)batch->limit,
                          .cells = fw_row_at(&layout->request->distances, row),
                          .size = FW_LANE_32});
}

/* Writes what a row of short keys says of its sources, or if not `direct` leaves their indices in
 * the scratch. The keys then become squares. */
static void split_short_keys(const fw_square_batch *batch, char *keys, size_t row, bool direct) {
    const fw_square_solver *solver = batch->solver;
    const fw_request *request = solver->bands.request;
    uint32_t *sources = batch->own->sources;
    fw_short_key_row found = {request, &solver->short_keys, row, keys, batch->limit};
    if (!direct || request->nearest.data) {
        fw_read_key_indices(&found, sources);
    }
    if (direct && request->nearest.data) {
        fw_store_wholes(fw_line_of(&request->nearest, row), sources);
    }
    if (direct && request->values.data) {
        fw_write_key_values(&found);
    }
    uint32_t *squares = (uint32_t *)(void *)keys;
    unsigned tag_bits = solver->short_keys.tag_bits;
    for (size_t at = 0, end = request->distances.data || !direct ? request->width : 0; at < end;
         at++) {
        squares[at] >>= tag_bits;
    }
}

static fw_root_rows roots_of(const fw_square_batch *batch) {
    const fw_request *request = batch->solver->bands.request;
    const fw_weights *weights = batch->weights;
    double dropped = batch->short_keys ? weights->key_unit : 1;
    return (fw_root_rows){.lane = batch->lane,
                          .pitch = batch->pitch,
                          .width = request->width,
                          .limit = batch->short_keys ? floor(batch->limit / dropped) : batch->limit,
                          .bounded = request->bound < INFINITY,
                          .unit = weights->unit * dropped,
                          .squared = request->options.squared,
                          .scale = request->scale * (request->options.squared ? request->scale : 1),
                          .key_unit = weights->key_unit};
}

fw_status fw_write_roots(const fw_square_batch *batch, char *squares, size_t first, size_t count,
                         double greatest) {
    const fw_square_solver *solver = batch->solver;
    const fw_request *request = solver->bands.request;
    fw_root_rows roots = roots_of(batch);
    bool direct = solver->direct && (batch->short_keys || !request->values.data);
    bool together =
        direct && !batch->short_keys && !solver->weights.chessboard && !request->options.no_data;
    for (size_t at = 0; at < count; at += roots.rows) {
        size_t row = batch->first_row + first + at;
        char *own = squares + at * batch->pitch;
        roots.squares = own;
        roots.rows = together ? fw_evenly_spaced_rows(&request->grid, row, count - at) : 1;
        if (batch->short_keys) {
            split_short_keys(batch, own, row, direct);
        }
        if (solver->weights.chessboard) {
            write_counts(batch, own, row);
        } else if (!direct) {
            FW_TRY(write_through_reals(batch, roots, row));
        } else {
            if (request->distances.data) {
                write_directly(batch, roots, row, greatest);
            }
            fw_blank_no_data(&batch->worker->output, row);
        }
    }
    return fw_output_tick(&batch->worker->output, count * request->width);
}
