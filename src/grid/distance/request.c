#include "grid/distance/request.h"

#include <float.h>
#include <math.h>

#include "grid/array/bulk.h"
#include "grid/array/convert.h"
#include "grid/distance/combination.h"
#include "grid/graph/validate.h"

enum {
    MOST_DIRECTION_AXES = 5
};

static fw_status check_output(const fw_request *request, const fw_array *output, const char *name) {
    const fw_array *walls = request->options.wall_grid;
    const fw_array *cost = request->options.cost;
    FW_TRY(fw_require(request->context, output, name));
    FW_TRY(fw_check_array_like(request->context, output, name, &request->grid));
    if (fw_arrays_collide(output, &request->grid) || (walls && fw_arrays_collide(output, walls)) ||
        (cost && fw_arrays_collide(output, cost))) {
        return FW_REFUSE(request->context, "%s shares memory with the input; give it its own",
                         name);
    }
    for (size_t axis = 0; axis < output->dims && request->cells > 0; axis++) {
        if (output->shape[axis] > 1 && output->strides[axis] == 0) {
            return FW_REFUSE(request->context, "%s has a stride of 0, so its cells overlap", name);
        }
    }
    return FW_OK;
}

static fw_status read_nearest(fw_request *request, const fw_array *nearest) {
    FW_TRY(check_output(request, nearest, "the array of nearest sources"));
    if (request->distances.data && fw_arrays_collide(nearest, &request->distances)) {
        return FW_REFUSE(request->context, "the distances and the nearest sources share memory");
    }
    if (fw_is_floating(nearest->type)) {
        return FW_REFUSE(request->context,
                         "the nearest sources are indices, and need an integer type");
    }
    if ((double)request->cells - 1 > fw_greatest_whole(nearest->type)) {
        return FW_FAIL(request->context, FW_ERROR_RANGE,
                       "the indices of %zu cells do not fit %s; choose a wider type",
                       request->cells, fw_type_name(nearest->type));
    }
    request->nearest = *nearest;
    return FW_OK;
}

static fw_status check_directions(const fw_request *request, const fw_array *directions) {
    const fw_array *nearest = request->options.nearest;
    FW_TRY(check_output(request, directions, "the array of directions"));
    if ((request->distances.data && fw_arrays_collide(directions, &request->distances)) ||
        (nearest && fw_arrays_collide(directions, nearest))) {
        return FW_REFUSE(request->context, "the directions share memory with another output");
    }
    if (directions->type != FW_U8) {
        return FW_REFUSE(request->context, "directions need the type u8, not %s",
                         fw_type_name(directions->type));
    }
    if (directions->dims > MOST_DIRECTION_AXES) {
        return FW_REFUSE(request->context, "directions fit a byte along at most %d axes, not %zu",
                         MOST_DIRECTION_AXES, directions->dims);
    }
    return FW_OK;
}

static fw_status read_values(fw_request *request, const fw_array *values) {
    fw_distance_options *options = &request->options;
    const fw_array *others[] = {&request->distances, options->nearest, options->directions};
    FW_TRY(check_output(request, values, "the array of nearest values"));
    if (values->type != request->grid.type) {
        return FW_REFUSE(request->context, "nearest values need the grid's type, %s, and not %s",
                         fw_type_name(request->grid.type), fw_type_name(values->type));
    }
    for (size_t at = 0; at < FW_COUNT_OF(others); at++) {
        if (others[at] && others[at]->data && fw_arrays_collide(values, others[at])) {
            return FW_REFUSE(request->context,
                             "the nearest values share memory with another output");
        }
    }
    request->values = *values;
    if (!options->nearest) {
        request->nearest = (fw_array){.type = FW_U32, .dims = values->dims};
        options->nearest = &request->nearest;
    }
    return FW_OK;
}

/* Distances that are not wanted take the strides of the values, which choose the order of work. */
static fw_status read_distances(fw_request *request, const fw_array *distances) {
    const fw_array *values = request->options.nearest_value;
    if (distances || !values) {
        FW_TRY(check_output(request, distances, "the array of distances"));
        request->distances = *distances;
    } else {
        request->distances = *values;
        request->distances.data = NULL;
        request->distances.type = FW_F64;
    }
    return FW_OK;
}

static fw_status read_axes(fw_request *request) {
    const fw_distance_options *options = &request->options;
    size_t dims = request->grid.dims;
    request->measured = options->axis_count > 0 ? 0 : (1U << dims) - 1;
    FW_TRY(options->axis_count > 0 ? fw_require(request->context, options->axes, "axes") : FW_OK);
    for (size_t at = 0; at < options->axis_count; at++) {
        size_t axis = options->axes[at];
        if (axis >= dims) {
            return FW_REFUSE(request->context,
                             "there is no axis %zu: the grid has %zu, counted from 0", axis, dims);
        }
        if (fw_request_measures(request, axis)) {
            return FW_REFUSE(request->context, "axis %zu is listed twice", axis);
        }
        request->measured |= 1U << axis;
    }
    return FW_OK;
}

static fw_status read_arrays(fw_request *request, const fw_array *grid, const fw_array *distances) {
    const fw_distance_options *options = &request->options;
    FW_TRY(fw_check_array(request->context, grid, "the grid"));
    request->grid = *grid;
    request->given_grid = grid;
    request->cells = fw_cell_count(grid);
    request->width = request->full_width = fw_row_length(grid);
    for (size_t axis = grid->dims, step = 1; axis-- > 0; step *= grid->shape[axis]) {
        request->index_step[axis] = step;
    }
    FW_TRY(fw_select_walls(request->context, &request->grid, options->wall_grid, options->walls,
                           FW_PICK_NONE, &request->walls));
    if (options->wall_grid) {
        request->wall_grid = *options->wall_grid;
        request->walls.cells = &request->wall_grid;
    }
    FW_TRY(fw_check_costs(request->context, fw_request_costs(request), grid));
    FW_TRY(read_distances(request, distances));
    FW_TRY(options->nearest ? read_nearest(request, options->nearest) : FW_OK);
    FW_TRY(options->directions ? check_directions(request, options->directions) : FW_OK);
    return options->nearest_value ? read_values(request, options->nearest_value) : FW_OK;
}

static fw_status read_sources(fw_request *request) {
    const fw_distance_options *options = &request->options;
    fw_pick fallback = options->from_count ? FW_PICK_NONE : FW_PICK_ZERO;
    FW_TRY(fw_selector_make(request->context, &request->grid, options->sources, fallback, "sources",
                            &request->sources));
    request->sources.no_data = options->no_data;
    return FW_OK;
}

fw_status fw_request_sort_points(fw_request *request) {
    return fw_bulk_sort(request->pool, request->points, request->options.from_count,
                        sizeof *request->points, fw_compare_sizes);
}

static fw_status read_points(fw_request *request) {
    const fw_distance_options *options = &request->options;
    if (options->from_count == 0) {
        return FW_OK;
    }
    if (!options->from) {
        return FW_REFUSE(request->context, "from_count is %zu, but from is NULL",
                         options->from_count);
    }
    FW_TRY(FW_NEW(request->pool, request->points, options->from_count));
    for (size_t at = 0; at < options->from_count; at++) {
        const size_t *cell = options->from + at * request->grid.dims;
        FW_TRY(fw_check_cell(request->context, &request->grid, cell, "a source"));
        request->points[at] = fw_cell_index(&request->grid, cell);
        FW_TRY(fw_poll_row(request->context, at + 1, 1));
    }
    return fw_request_sort_points(request);
}

/* An axis that is not measured takes the size of the first that is, which keeps even ones even. */
static fw_status read_spacing(fw_request *request) {
    const double *given = request->options.spacing;
    double *sizes = request->spacing;
    size_t dims = request->grid.dims;
    size_t first = fw_lowest_bit(request->measured);
    for (size_t axis = 0; axis < dims; axis++) {
        sizes[axis] = given ? given[fw_request_measures(request, axis) ? axis : first] : 1;
    }
    FW_TRY(fw_check_spacing(request->context, given ? sizes : NULL, dims, &request->isotropic));
    request->scale = request->isotropic ? sizes[0] : 1;
    for (size_t axis = 0; axis < dims && request->isotropic; axis++) {
        sizes[axis] = 1;
    }
    return FW_OK;
}

static bool distances_are_whole(const fw_request *request) {
    const fw_distance_options *options = &request->options;
    bool whole = options->metric <= FW_CHESSBOARD || options->squared;
    for (size_t axis = 0; options->spacing && axis < request->grid.dims; axis++) {
        double size = request->scale * request->spacing[axis];
        whole &= size == floor(size);
    }
    /* In a floating type, sums of costs are rounded like any others. */
    return whole && (!options->cost ||
                     (options->cost_rule == FW_COST_ENTER && !fw_is_floating(options->cost->type) &&
                      !fw_is_floating(request->distances.type)));
}

static fw_status read_type(fw_request *request) {
    fw_type type = request->distances.type;
    bool whole = distances_are_whole(request);
    if (!fw_is_floating(type) && !whole && request->options.cost) {
        return FW_FAIL(request->context, FW_ERROR_RANGE,
                       "distances over costs need f32 or f64, not %s, unless the costs have an "
                       "integer type, the rule is enter and the steps are whole",
                       fw_type_name(type));
    }
    if (!fw_is_floating(type) && (!whole || request->options.signed_distance)) {
        return FW_FAIL(request->context, FW_ERROR_RANGE, "%s distances need f32 or f64, not %s",
                       whole ? "signed" : "fractional", fw_type_name(type));
    }
    request->type_limit = whole ? fw_greatest_whole(type) : type == FW_F32 ? FLT_MAX : DBL_MAX;
    return FW_OK;
}

/* The greatest double that is stored as the same f32. */
static double last_stored_alike(double value) {
    float stored = (float)value;
    double halfway = ((double)stored + nextafterf(stored, INFINITY)) / 2;
    return (float)halfway == stored ? halfway : nextafter(halfway, 0);
}

/* The slack keeps three steps of 0.1 within a bound of 0.3. A bound that was read from an f32 field
 * must also keep the cells that show it. */
static fw_status read_bound(fw_request *request) {
    const double *given = request->options.max_distance;
    if (given && !(*given >= 0)) {
        return FW_REFUSE(request->context, "the greatest distance must be 0 or more, not %g",
                         *given);
    }
    request->bound = given ? *given * (1 + 4 * DBL_EPSILON) : INFINITY;
    if (given && *given < FLT_MAX && request->type_limit == FLT_MAX) {
        request->bound = fmax(request->bound, last_stored_alike(*given));
    }
    return FW_OK;
}

fw_status fw_request_open(fw_pool *pool, const fw_array *grid, const fw_distance_options *options,
                          const fw_array *distances, fw_request *request) {
    *request = (fw_request){.context = pool->context, .pool = pool};
    FW_TRY(fw_read_options(pool->context, options, &request->options, sizeof request->options));
    request->by_label = request->options.labels || request->options.signed_distance;
    FW_TRY(read_arrays(request, grid, distances));
    FW_TRY(read_axes(request));
    FW_TRY(read_sources(request));
    FW_TRY(read_spacing(request));
    FW_TRY(fw_check_combination(request));
    FW_TRY(read_type(request));
    FW_TRY(read_bound(request));
    return read_points(request);
}

fw_distance_options fw_request_options(const fw_request *request) {
    fw_distance_options options = request->options;
    options.struct_size = sizeof options;
    options.nearest = request->nearest.data ? options.nearest : NULL;
    options.nearest_value = NULL;
    return options;
}
