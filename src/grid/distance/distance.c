/* fw_distance: checks the request, and chooses the fastest method that can serve it.
 *
 *     images.c    with `axes`: hands on each image as a request of its own
 *     border.c    likewise the request without its border, and values.c without nearest values
 *     terrain/    with costs; and directions, for any field of steps
 *     sphere/     great circles
 *     geodesic/   with walls: breadth-first search, or Dijkstra's algorithm
 *     bands/      the fastest: taxicab, chessboard and Euclidean, in narrow vector lanes
 *     chamfer/    other metrics and options of steps, and thin grids: sweeps back and forth
 *     edt/        the same for Euclidean distance: one axis at a time, in doubles
 *     line.c      a single line, where the sweeps would need scratch as long as it
 *
 * To meet the problem and its plainest solution, read bfs.c first. */
#include "fewest/distance.h"

#include "grid/distance/axis_order.h"
#include "grid/distance/border.h"
#include "grid/distance/images.h"
#include "grid/distance/methods.h"
#include "grid/distance/values.h"

static fw_status measure(fw_request *request) {
    if (request->options.metric == FW_GEOGRAPHIC) {
        return fw_great_circle_distance(request);
    }
    if (fw_request_has_walls(request)) {
        return fw_geodesic_distance(request);
    }
    if (fw_chamfer_tiny_suits(request)) {
        fw_chamfer_tiny(request);
        return FW_OK;
    }
    FW_TRY(fw_order_axes_for_rows(request));
    if (request->width == request->cells && !request->options.squared) {
        request->options.metric = FW_TAXICAB; /* along one line, all metrics agree */
    }
    if (request->width == request->cells && !fw_chamfer_whole_steps_suits_line(request)) {
        return fw_line_distance(request);
    }
    if (request->options.metric == FW_EUCLIDEAN) {
        return fw_edt(request);
    }
    bool served = false;
    fw_status status = fw_band_steps(request, &served);
    if (served) {
        return status;
    }
    return fw_chamfer_whole_steps_suits(request) ? fw_chamfer_whole_steps(request)
                                                 : fw_chamfer_fixed_point(request);
}

static fw_status fill_field(fw_request *request) {
    if (request->options.cost) {
        return fw_cost_distance(request);
    }
    if (!request->options.directions) {
        return measure(request);
    }
    fw_request plain;
    FW_TRY(fw_request_for_directions(request, &plain));
    double *distances = plain.distances.data;
    FW_TRY(measure(&plain));
    return fw_write_with_directions(request, distances);
}

/* Whether `measure` will choose fw_edt. */
static bool is_euclidean_transform(const fw_request *request) {
    bool line = false;
    for (size_t axis = 0; axis < request->grid.dims; axis++) {
        line |= request->grid.shape[axis] == request->cells;
    }
    return request->options.metric == FW_EUCLIDEAN && !line;
}

static fw_status fill_image(fw_request *request) {
    if (request->options.border) {
        return fw_distance_with_border(request, fill_field);
    }
    return request->options.nearest_value && !is_euclidean_transform(request)
               ? fw_values_by_indices(request, fill_field)
               : fill_field(request);
}

static fw_status fill(fw_request *request) {
    if (request->cells == 0) {
        return FW_OK;
    }
    return request->measured + 1 == 1U << request->grid.dims
               ? fill_image(request)
               : fw_distance_of_images(request, fill_image);
}

fw_status fw_distance(fw_context *context, const fw_array *grid, const fw_distance_options *options,
                      const fw_array *distances) {
    fw_context fallback;
    fw_pool pool = fw_pool_make(fw_enter(context, &fallback));
    fw_request request;
    fw_status status = fw_request_open(&pool, grid, options, distances, &request);
    return fw_pool_finish(&pool, status == FW_OK ? fill(&request) : status);
}

fw_status fw_distance_matrix(fw_context *context, const uint8_t *cells, size_t rows, size_t columns,
                             uint32_t *distances) {
    size_t shape[] = {rows, columns};
    fw_array grid = fw_array_packed(cells, FW_U8, 2, shape);
    fw_array output = fw_array_packed(distances, FW_U32, 2, shape);
    return fw_distance(context, &grid, NULL, &output);
}
