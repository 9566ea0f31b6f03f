#include "grid/distance/border.h"

#include "grid/array/bulk.h"
#include "grid/array/pieces.h"
#include "grid/distance/axis_order.h"
#include "grid/distance/offsets.h"
#include "grid/distance/output.h"

enum {
    OUTSIDE, /* the cells of the padded copy */
    OPEN,
    WALL
};

typedef struct border_pass {
    const fw_request *request;
    const fw_array *within; /* the field without a border, which may be the output */
    fw_array way_out;       /* with walls: each cell's distance to the outside */
    double flat;            /* without: that along the axes of one cell, or +inf */
} border_pass;

/* It is rounded as the methods round the distance to a source that lies so many steps away. */
static double straight_length(const fw_request *request, size_t axis, size_t steps) {
    double size = request->spacing[axis];
    double count = (double)(int64_t)steps;
    if (request->options.metric != FW_EUCLIDEAN ||
        (request->isotropic && !request->options.squared)) {
        return size * count * request->scale;
    }
    double square = size * size * (count * count);
    return request->options.squared ? square * (request->scale * request->scale)
                                    : sqrt(square) * request->scale;
}

static double way_out_along(const fw_request *request, size_t axis, size_t place) {
    size_t size = request->grid.shape[axis];
    return size > 1 ? straight_length(request, axis, FW_MIN(place + 1, size - place)) : INFINITY;
}

/* Four maxima side by side do not wait for each other. */
static double greatest_size(const double *distances, size_t count) {
    double most[4] = {0};
    for (size_t at = 0; at + 4 <= count; at += 4) {
        for (size_t lane = 0; lane < 4; lane++) {
            most[lane] = FW_MAX(fabs(distances[at + lane]), most[lane]);
        }
    }
    for (size_t at = count - count % 4; at < count; at++) {
        most[0] = FW_MAX(fabs(distances[at]), most[0]);
    }
    return fmax(fmax(most[0], most[1]), fmax(most[2], most[3]));
}

/* Lowers the cells of a piece from `first` to `end`, and writes them. */
static fw_status lower_cells(const border_pass *pass, fw_row_piece piece, size_t first, size_t end,
                             double *distances, double *ways) {
    const fw_request *request = pass->request;
    fw_row_piece part = {piece.row, piece.column + first, end - first};
    uint64_t missing[FW_PIECE_CELLS / 64];
    fw_selector no_data = fw_request_no_data(request);
    if (part.count == 0) {
        return FW_OK;
    }
    fw_select_piece(&no_data, part.row, part.column, part.count, missing);
    for (size_t at = 0; (at = fw_next_bit(missing, at, part.count)) < part.count; at++) {
        ways[first + at] = INFINITY;
    }
    for (size_t at = first; at < end; at++) {
        distances[at] = FW_MIN(ways[at], distances[at]);
    }
    for (size_t at = request->options.labels ? first : end; at < end; at++) {
        distances[at] = FW_MAX(-ways[at], distances[at]);
    }
    for (size_t at = pass->within != &request->distances ? first : end; at < end; at++) {
        if (fabs(distances[at]) > request->type_limit && isfinite(distances[at])) {
            return fw_refuse_narrow_type(request);
        }
    }
    fw_store_reals(fw_line_at(&request->distances, part), distances + first);
    return FW_OK;
}

/* The way along the row matters only near its ends, while it is shorter than that across the other
 * axes, and than some distance. Deep in the grid, the cells between stay as they are. */
static fw_status lower_straight(const void *user, fw_row_piece piece) {
    const border_pass *pass = user;
    const fw_request *request = pass->request;
    double distances[FW_PIECE_CELLS];
    double ways[FW_PIECE_CELLS];
    size_t last = request->grid.dims - 1;
    double across = pass->flat;
    for (size_t axis = last, row = piece.row; axis-- > 0; row /= request->grid.shape[axis]) {
        across = fmin(across, way_out_along(request, axis, row % request->grid.shape[axis]));
    }
    across = across <= request->bound ? across : INFINITY;
    fw_load_reals(fw_line_at(pass->within, piece), distances);
    double greatest = greatest_size(distances, piece.count);
    double most = fmin(fmin(across, greatest), request->bound);
    size_t first = 0;
    size_t end = piece.count;
    while (first < end &&
           (ways[first] = way_out_along(request, last, piece.column + first)) <= most) {
        first++;
    }
    while (first < end &&
           (ways[end - 1] = way_out_along(request, last, piece.column + end - 1)) <= most) {
        end--;
    }
    if (across >= greatest && pass->within == &request->distances) {
        FW_TRY(lower_cells(pass, piece, 0, first, distances, ways));
        return lower_cells(pass, piece, end, piece.count, distances, ways);
    }
    for (; first < end; first++) {
        ways[first] = across;
    }
    return lower_cells(pass, piece, 0, piece.count, distances, ways);
}

static fw_status lower_by_walk(const void *user, fw_row_piece piece) {
    const border_pass *pass = user;
    double distances[FW_PIECE_CELLS];
    double ways[FW_PIECE_CELLS];
    fw_load_reals(fw_line_at(pass->within, piece), distances);
    fw_load_reals(fw_line_at(&pass->way_out, piece), ways);
    return lower_cells(pass, piece, 0, piece.count, distances, ways);
}

/* The grid's own cells, in an array that has a layer round them. */
static fw_array inside_of(fw_array padded) {
    for (size_t axis = 0; axis < padded.dims; axis++) {
        padded.data = (char *)padded.data + padded.strides[axis];
        padded.shape[axis] -= 2;
    }
    return padded;
}

typedef struct wall_copy {
    const fw_selector *walls;
    fw_array inside;
} wall_copy;

static fw_status copy_walls(const void *user, fw_row_piece piece) {
    const wall_copy *copy = user;
    uint64_t bits[FW_PIECE_CELLS / 64];
    char *cells = fw_line_at(&copy->inside, piece).cells;
    fw_select_piece(copy->walls, piece.row, piece.column, piece.count, bits);
    for (size_t at = 0; at < piece.count; at++) {
        cells[at] = fw_bit(bits, at) ? WALL : OPEN;
    }
    return FW_OK;
}

static fw_status walk_out(const fw_request *request, fw_field_method *method, fw_array *way_out) {
    const fw_distance_options *given = &request->options;
    fw_array shape = request->grid;
    fw_array cells, field;
    for (size_t axis = 0; axis < shape.dims; axis++) {
        shape.shape[axis] += 2;
    }
    FW_TRY(fw_new_array_like(request->pool, &shape, FW_U8, &cells));
    FW_TRY(fw_new_array_like(request->pool, &shape, FW_F64, &field));
    FW_TRY(fw_bulk_set(request->context, cells.data, OUTSIDE, fw_cell_count(&cells)));
    FW_TRY(fw_each_piece(request->context, &request->grid, copy_walls,
                         &(wall_copy){&request->walls, inside_of(cells)}));
    fw_distance_options options = {.struct_size = sizeof options,
                                   .metric = given->metric,
                                   .walls = {FW_PICK_VALUES, &(double){WALL}, 1},
                                   .cut_corners = given->cut_corners,
                                   .spacing = given->spacing};
    fw_pool scratch = fw_pool_make(request->context);
    fw_request outer;
    FW_TRY(fw_request_open(&scratch, &cells, &options, &field, &outer));
    outer.bound = request->bound;
    *way_out = inside_of(field);
    return fw_pool_finish(&scratch, method(&outer));
}

/* No cell is farther from the outside. */
static double deepest(const fw_request *request) {
    double depth = INFINITY;
    for (size_t axis = 0; axis < request->grid.dims; axis++) {
        depth = fmin(depth, straight_length(request, axis, (request->grid.shape[axis] + 1) / 2));
    }
    return fw_request_has_walls(request)
               ? (double)request->cells * request->scale * (fw_length_across(request) + 1)
               : depth;
}

/* A distance that the border will shorten need not fit the output's type, or be found at all. */
static fw_status measure_within(const fw_request *request, fw_field_method *method,
                                fw_array *scratch) {
    fw_distance_options options = fw_request_options(request);
    bool both_sides = options.labels || !options.signed_distance;
    double bound = both_sides ? fmin(request->bound, deepest(request)) : request->bound;
    if (bound > request->type_limit && !fw_is_floating(request->distances.type)) {
        FW_TRY(fw_new_array_like(request->pool, &request->grid, FW_F64, scratch));
    }
    fw_request inner;
    options.border = false;
    FW_TRY(fw_request_open(request->pool, &request->grid, &options,
                           scratch->data ? scratch : &request->distances, &inner));
    inner.bound = bound;
    return method(&inner);
}

fw_status fw_distance_with_border(fw_request *request, fw_field_method *method) {
    border_pass pass = {request, .flat = INFINITY};
    fw_array scratch = {0};
    FW_TRY(fw_request_has_walls(request) ? walk_out(request, method, &pass.way_out) : FW_OK);
    FW_TRY(measure_within(request, method, &scratch));
    pass.within = scratch.data ? &scratch : &request->distances;
    for (size_t axis = 0; axis < request->grid.dims; axis++) {
        if (request->grid.shape[axis] == 1) {
            pass.flat = fmin(pass.flat, straight_length(request, axis, 1));
        }
    }
    FW_TRY(scratch.data || pass.way_out.data ? FW_OK : fw_order_axes_for_rows(request));
    return fw_each_piece(request->context, &request->grid,
                         pass.way_out.data ? lower_by_walk : lower_straight, &pass);
}
