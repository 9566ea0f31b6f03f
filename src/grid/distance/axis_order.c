#include "grid/distance/axis_order.h"

#include "grid/distance/offsets.h"

enum {
    SHORT_ROW = 8,
    MANY_SLICES = 512,
    SMALL_SCRATCH = 16 << 20,
    NEW_AXIS = FW_MAX_DIMS /* in an order: an added axis of one cell */
};

typedef struct axis_order {
    size_t dims;
    size_t axes[FW_MAX_DIMS];
} axis_order;

static void reorder_array(fw_array *array, const axis_order *wanted) {
    fw_array old = *array;
    array->dims = wanted->dims;
    for (size_t axis = 0; axis < wanted->dims; axis++) {
        size_t from = wanted->axes[axis];
        array->shape[axis] = from == NEW_AXIS ? 1 : old.shape[from];
        array->strides[axis] = from == NEW_AXIS ? 0 : old.strides[from];
    }
}

static fw_status reorder_points(fw_request *request, const axis_order *wanted) {
    for (size_t at = 0; at < request->options.from_count; at++) {
        size_t cell[FW_MAX_DIMS];
        fw_cell_coordinates(&request->grid, request->points[at], cell);
        request->points[at] = 0;
        for (size_t axis = 0; axis < wanted->dims; axis++) {
            size_t from = wanted->axes[axis];
            if (from != NEW_AXIS) {
                request->points[at] = request->points[at] * request->grid.shape[from] + cell[from];
            }
        }
        FW_TRY(fw_poll_piece(request->context, at + 1, 1));
    }
    return fw_request_sort_points(request);
}

static fw_status reorder(fw_request *request, const axis_order *wanted) {
    size_t steps[FW_MAX_DIMS];
    double spacing[FW_MAX_DIMS];
    for (size_t axis = 0; axis < wanted->dims; axis++) {
        size_t from = wanted->axes[axis];
        steps[axis] = from == NEW_AXIS ? 1 : request->index_step[from];
        spacing[axis] = request->spacing[from == NEW_AXIS ? 0 : from];
    }
    for (size_t axis = 0; axis < wanted->dims; axis++) {
        request->index_step[axis] = steps[axis];
        request->spacing[axis] = spacing[axis];
    }
    FW_TRY(reorder_points(request, wanted));
    reorder_array(&request->grid, wanted);
    reorder_array(&request->distances, wanted);
    reorder_array(&request->nearest, wanted);
    reorder_array(&request->values, wanted);
    request->width = request->full_width = fw_row_length(&request->grid);
    return FW_OK;
}

/* Moves the entry at one place of an order to another; those between close up. */
static void move_axis(axis_order *order, size_t from, size_t to) {
    size_t axis = order->axes[from];
    for (; from < to; from++) {
        order->axes[from] = order->axes[from + 1];
    }
    for (; from > to; from--) {
        order->axes[from] = order->axes[from - 1];
    }
    order->axes[to] = axis;
}

/* The place of the longest axis of an order. */
static size_t longest(const size_t *shape, const axis_order *order) {
    size_t best = 0;
    for (size_t at = 1; at < order->dims; at++) {
        best = shape[order->axes[at]] > shape[order->axes[best]] ? at : best;
    }
    return best;
}

static size_t stride_size(const fw_request *request, size_t axis) {
    ptrdiff_t stride = request->distances.strides[axis];
    return stride < 0 ? 0 - (size_t)stride : (size_t)stride;
}

bool fw_axis_order_matters(const fw_request *request) {
    size_t axes = 0;
    for (size_t axis = 0; axis < request->grid.dims; axis++) {
        axes += request->grid.shape[axis] > 1;
    }
    return request->options.metric == FW_EUCLIDEAN && !request->isotropic && axes > 2 &&
           fw_squares_are_rounded(request);
}

/* Another order may need more scratch, so uneven spacing under a tight budget keeps the caller's.
 */
static bool strides_may_choose(const fw_request *request) {
    fw_context *context = request->context;
    return request->isotropic || (!fw_axis_order_matters(request) &&
                                  (context->options.memory == 0 ||
                                   fw_memory_allows(context, fw_scratch_allowance(request))));
}

static axis_order by_falling_stride(const fw_request *request) {
    axis_order order = {0};
    bool movable = strides_may_choose(request);
    for (size_t axis = 0; axis < request->grid.dims; axis++) {
        if (request->grid.shape[axis] > 1) {
            size_t place = order.dims;
            while (movable && place > 0 &&
                   stride_size(request, order.axes[place - 1]) < stride_size(request, axis)) {
                place--;
            }
            order.axes[order.dims] = axis;
            move_axis(&order, order.dims++, place);
        }
    }
    return order;
}

fw_status fw_order_axes_for_rows(fw_request *request) {
    axis_order order = by_falling_stride(request);
    if (order.dims > 2 && request->grid.shape[order.axes[order.dims - 1]] < SHORT_ROW) {
        move_axis(&order, longest(request->grid.shape, &order), order.dims - 1);
    }
    while (order.dims < 2) {
        order.axes[order.dims] = NEW_AXIS;
        move_axis(&order, order.dims++, 0);
    }
    return reorder(request, &order);
}

size_t fw_scratch_tenth(const fw_request *request) {
    const fw_array *outputs[] = {&request->distances, &request->nearest, &request->values};
    size_t bytes = fw_type_size(request->grid.type);
    for (size_t at = 0; at < FW_COUNT_OF(outputs); at++) {
        bytes += outputs[at]->data ? fw_type_size(outputs[at]->type) : 0;
    }
    return request->cells / 10 * bytes;
}

size_t fw_scratch_allowance(const fw_request *request) {
    size_t tenth = fw_scratch_tenth(request);
    /* The default budget is never so small, and asking the system would slow a small call. */
    bool roomy =
        request->context->options.memory == 0 || fw_memory_allows(request->context, SMALL_SCRATCH);
    return roomy ? FW_MAX(tenth, SMALL_SCRATCH) : tenth;
}

size_t fw_longest_across_rows(const fw_request *request) {
    size_t best = 0;
    for (size_t axis = 1; axis < request->grid.dims - 1; axis++) {
        best = request->grid.shape[axis] > request->grid.shape[best] ? axis : best;
    }
    return best;
}

bool fw_rows_are_too_long(const fw_request *request, fw_scratch_cost cost) {
    size_t slices = request->grid.shape[fw_longest_across_rows(request)];
    size_t bytes = fw_size_add(fw_size_mul(request->cells / slices, cost.slice_cell),
                               fw_size_add(fw_size_mul(request->width, cost.row_cell), cost.fixed));
    return slices < MANY_SLICES && request->width >= 2 * slices &&
           bytes > fw_scratch_allowance(request);
}

fw_status fw_make_axis_first(fw_request *request, size_t first) {
    axis_order order = {.dims = request->grid.dims};
    for (size_t axis = 0; axis < order.dims; axis++) {
        order.axes[axis] = axis;
    }
    move_axis(&order, first, 0);
    return first != 0 ? reorder(request, &order) : FW_OK;
}

fw_status fw_order_axes_for_slices(fw_request *request, fw_scratch_cost cost) {
    return fw_make_axis_first(request, fw_rows_are_too_long(request, cost)
                                           ? request->grid.dims - 1
                                           : fw_longest_across_rows(request));
}
