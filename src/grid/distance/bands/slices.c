#include "grid/distance/bands/slices.h"

#include "grid/distance/axis_order.h"

fw_slice_layout fw_slice_layout_of(const fw_request *request, fw_lane lane, size_t slices) {
    size_t rows = request->cells / request->width / slices;
    /* The gaps of a Euclidean volume are only read along their rows, which then need no odd pitch.
     */
    size_t pitch = rows > 1 && request->options.metric == FW_EUCLIDEAN
                       ? fw_round_up(request->width * lane, FW_WIDEST_VECTOR)
                       : fw_lane_pitch(lane, request->width);
    return (fw_slice_layout){.request = request,
                             .kernels = fw_kernels_for(request->context->cpu),
                             .lane = lane,
                             .rows = rows,
                             .pitch = pitch,
                             .bytes = rows * pitch,
                             .words = fw_bits_words(request->width)};
}

fw_status fw_lanes_new(fw_pool *pool, size_t bytes, char **lanes) {
    FW_TRY(FW_NEW(pool, *lanes, fw_size_add(bytes, 2 * FW_WIDEST_VECTOR)));
    *lanes += FW_WIDEST_VECTOR;
    return FW_OK;
}

void fw_lanes_free(fw_pool *pool, char *lanes) {
    fw_free(pool, lanes ? lanes - FW_WIDEST_VECTOR : NULL);
}

void fw_slice_fill_far(const fw_slice_layout *layout, char *slice) {
    uint64_t far = fw_lane_pattern(layout->lane, INFINITY);
    for (size_t at = 0, bytes = layout->bytes; at < bytes; at += sizeof far) {
        memcpy(slice + at, &far, sizeof far);
    }
}

static fw_row_pairs pairs_of(const fw_slice_layout *layout, char *to, const char *from,
                             size_t rows) {
    return (fw_row_pairs){layout->lane,          to, from, (ptrdiff_t)layout->pitch, rows,
                          layout->request->width};
}

/* Each cell gets the least of itself and the cells `shift` places from it along an axis. */
static void erode_along(const fw_slice_layout *layout, size_t axis, size_t shift, size_t rows,
                        const char *from, char *to) {
    const fw_request *request = layout->request;
    if (axis == request->grid.dims - 1) {
        fw_row_pairs pairs = pairs_of(layout, to, from, rows);
        layout->kernels->steps->erode_along(&pairs, shift);
        return;
    }
    size_t size = request->grid.shape[axis];
    size_t apart = fw_rows_after_axis(request, axis);
    size_t bytes = shift * apart * layout->pitch;
    size_t cuts[] = {0, FW_MIN(shift, size - shift), FW_MAX(shift, size - shift), size};
    for (size_t row = 0; row < rows; row += size * apart) {
        for (size_t part = 0; part < 3; part++) {
            size_t offset = (row + cuts[part] * apart) * layout->pitch;
            fw_row_pairs pairs =
                pairs_of(layout, to + offset, from + offset, (cuts[part + 1] - cuts[part]) * apart);
            layout->kernels->steps->erode_across(&pairs, cuts[part] >= shift ? bytes : 0,
                                                 cuts[part] + shift < size ? bytes : 0);
        }
    }
}

/* The least count within `reach` of each cell of a block, along the axes from `first` to `end`.
 * Each pass doubles the reach so far. Returns where the result lies. */
static const char *erode(const fw_slice_layout *layout, size_t first, size_t end, size_t reach,
                         const char *from, char *spare) {
    size_t rows = fw_rows_after_axis(layout->request, first - 1);
    for (size_t axis = first; axis < end; axis++) {
        size_t wanted = FW_MIN(reach, layout->request->grid.shape[axis] - 1);
        for (size_t reached = 0, shift; reached < wanted; reached += shift) {
            char *to = from == spare ? spare + layout->bytes : spare;
            shift = FW_MIN(reached + 1, wanted - reached);
            erode_along(layout, axis, shift, rows, from, to);
            from = to;
        }
    }
    return from;
}

/* A block of one row needs no call of its own. A larger one is taken a plane at a time, and the
 * kernel looks along that plane's two axes itself. */
void fw_step_diagonally(const fw_slice_layout *layout, const fw_block_run *run) {
    const fw_array *grid = &layout->request->grid;
    const fw_steps_kernels *kernels = layout->kernels->steps;
    ptrdiff_t pitch = (ptrdiff_t)layout->pitch;
    ptrdiff_t words = (ptrdiff_t)layout->words;
    if (run->axis == grid->dims - 2) {
        pitch *= run->direction;
        fw_row_pairs pairs = pairs_of(layout, run->first, run->first - pitch, run->count);
        pairs.pitch = pitch;
        kernels->step_diagonally(&pairs, false, run->marks, run->direction * words);
        return;
    }
    ptrdiff_t rows = (ptrdiff_t)fw_rows_after_axis(layout->request, run->axis);
    size_t plane = grid->shape[grid->dims - 2];
    for (ptrdiff_t block = 0; block < (ptrdiff_t)run->count; block++) {
        ptrdiff_t first = run->direction * block * rows;
        char *to = run->first + first * pitch;
        const char *from = erode(layout, run->axis + 1, grid->dims - 2, 1,
                                 to - run->direction * rows * pitch, run->spare);
        for (ptrdiff_t row = 0; row < rows; row += (ptrdiff_t)plane) {
            fw_row_pairs pairs = pairs_of(layout, to + row * pitch, from + row * pitch, plane);
            kernels->step_diagonally(&pairs, true,
                                     run->marks ? run->marks + (first + row) * words : NULL, words);
        }
    }
}

void fw_relax_from_afar(const fw_slice_layout *layout, char *to, const char *from, size_t steps,
                        char *spare) {
    if (fw_steps_are_diagonal(layout->request)) {
        from = erode(layout, 1, layout->request->grid.dims, steps, from, spare);
    }
    fw_row_pairs pairs = pairs_of(layout, to, from, layout->rows);
    layout->kernels->steps->relax(&pairs, steps);
}
