#include "grid/distance/images.h"

#include "base/jobs.h"
#include "grid/array/bulk.h"
#include "grid/array/pieces.h"

enum {
    CELLS_PER_WORKER = 1 << 16,
    CELLS_PER_THREAD = 1 << 20, /* from which the methods without walls share an image well */
    IMAGE_CELLS = 256           /* what an image costs, however small */
};

typedef struct image_batch {
    const fw_request *whole;
    fw_field_method *method;
    size_t images;
    size_t dims;              /* of an image */
    size_t axes[FW_MAX_DIMS]; /* the grid's axis for each of those */
    double spacing[FW_MAX_DIMS];
    size_t *origins; /* each listed cell's image, in ascending order */
    size_t *from;    /* and its coordinates in that image */
} image_batch;

/* One image's arrays and options. */
typedef struct image_view {
    const image_batch *batch;
    size_t corner[FW_MAX_DIMS]; /* its first cell in the grid */
    fw_array grid, wall_grid, cost, distances, nearest, values, directions;
    fw_distance_options options;
} image_view;

/* An image's part of an array, which may be NULL or have no data. */
static const fw_array *part_of(const image_view *image, const fw_array *array, fw_array *part) {
    const image_batch *batch = image->batch;
    if (!array || !array->data) {
        return NULL;
    }
    part->data = array->data;
    part->type = array->type;
    part->dims = batch->dims;
    for (size_t axis = 0; axis < batch->whole->grid.dims; axis++) {
        part->data = (char *)part->data + (ptrdiff_t)image->corner[axis] * array->strides[axis];
    }
    for (size_t at = 0; at < batch->dims; at++) {
        size_t axis = batch->axes[at];
        part->shape[at] = fw_request_measures(batch->whole, axis) ? array->shape[axis] : 1;
        part->strides[at] = array->strides[axis];
    }
    return part;
}

static size_t first_origin_of(const image_batch *batch, size_t number) {
    return fw_first_at_least(batch->origins, batch->whole->options.from_count, number);
}

static void open_image(const image_batch *batch, size_t number, image_view *image) {
    const fw_request *whole = batch->whole;
    fw_distance_options *options = &image->options;
    image->batch = batch;
    for (size_t axis = whole->grid.dims, rest = number; axis-- > 0;) {
        size_t size = fw_request_measures(whole, axis) ? 1 : whole->grid.shape[axis];
        image->corner[axis] = rest % size;
        rest /= size;
    }
    *options = fw_request_options(whole);
    options->axis_count = 0;
    options->spacing = options->spacing ? batch->spacing : NULL;
    options->sources = whole->sources.selection;
    options->wall_grid = part_of(image, options->wall_grid, &image->wall_grid);
    options->cost = part_of(image, options->cost, &image->cost);
    options->nearest = part_of(image, options->nearest, &image->nearest);
    options->nearest_value = part_of(image, &whole->values, &image->values);
    options->directions = part_of(image, options->directions, &image->directions);
    if (options->from_count > 0) {
        size_t first = first_origin_of(batch, number);
        options->from = batch->from + first * batch->dims;
        options->from_count = first_origin_of(batch, number + 1) - first;
    }
}

/* Turns indices in an image into those of the grid. If it spans the grid's last axes, they only
 * move. */
static fw_status renumber(const void *user, fw_row_piece piece) {
    const image_view *image = user;
    const image_batch *batch = image->batch;
    const fw_request *whole = batch->whole;
    size_t first = fw_cell_index(&whole->grid, image->corner);
    bool contiguous = (whole->measured >> fw_lowest_bit(whole->measured)) + 1 ==
                      1U << (whole->grid.dims - fw_lowest_bit(whole->measured));
    double indices[FW_PIECE_CELLS];
    fw_line line = fw_line_at(&image->nearest, piece);
    fw_load_reals(line, indices);
    for (size_t at = 0; at < piece.count && !contiguous; at++) {
        if (indices[at] < INFINITY) {
            size_t index = 0;
            for (size_t axis = batch->dims, rest = (size_t)indices[at]; axis-- > 0;) {
                index += rest % image->grid.shape[axis] * whole->index_step[batch->axes[axis]];
                rest /= image->grid.shape[axis];
            }
            indices[at] = (double)index;
        }
    }
    for (size_t at = 0; at < piece.count; at++) {
        indices[at] += (double)first;
    }
    fw_store_reals(line, indices);
    return FW_OK;
}

static fw_status solve_image(const void *user, fw_context *context, size_t number) {
    const image_batch *batch = user;
    const fw_request *whole = batch->whole;
    fw_pool pool = fw_pool_make(context);
    image_view image;
    fw_request request;
    open_image(batch, number, &image);
    fw_status status =
        fw_request_open(&pool, part_of(&image, &whole->grid, &image.grid), &image.options,
                        part_of(&image, &whole->distances, &image.distances), &request);
    status = fw_pool_finish(&pool, status == FW_OK ? batch->method(&request) : status);
    if (status == FW_ERROR_ARGUMENT) {
        fw_locate_error(context, "in image %zu, counted from 0", number);
    }
    FW_TRY(status);
    return image.options.nearest ? fw_each_piece(context, &image.grid, renumber, &image) : FW_OK;
}

/* Sorts the listed cells by their image. Each is sorted as that number and its own. */
static fw_status sort_origins(image_batch *batch) {
    const fw_request *whole = batch->whole;
    size_t count = whole->options.from_count;
    size_t(*pairs)[2];
    FW_TRY(FW_NEW(whole->pool, pairs, count));
    FW_TRY(FW_NEW(whole->pool, batch->origins, count));
    FW_TRY(FW_NEW(whole->pool, batch->from, count * batch->dims));
    for (size_t at = 0; at < count; at++) {
        const size_t *cell = whole->options.from + at * whole->grid.dims;
        size_t number = 0;
        for (size_t axis = 0; axis < whole->grid.dims; axis++) {
            number = fw_request_measures(whole, axis)
                         ? number
                         : number * whole->grid.shape[axis] + cell[axis];
        }
        pairs[at][0] = number;
        pairs[at][1] = at;
    }
    FW_TRY(fw_bulk_sort(whole->pool, pairs, count, sizeof *pairs, fw_compare_sizes));
    for (size_t at = 0; at < count; at++) {
        const size_t *cell = whole->options.from + pairs[at][1] * whole->grid.dims;
        batch->origins[at] = pairs[at][0];
        for (size_t axis = 0; axis < batch->dims; axis++) {
            bool measured = fw_request_measures(whole, batch->axes[axis]);
            batch->from[at * batch->dims + axis] = measured ? cell[batch->axes[axis]] : 0;
        }
    }
    return FW_OK;
}

static size_t count_workers(const image_batch *batch) {
    const fw_request *whole = batch->whole;
    size_t work = whole->cells + batch->images * IMAGE_CELLS;
    size_t workers = fw_workers_for(whole->context, work, CELLS_PER_WORKER);
    bool serial = fw_request_has_walls(whole) || whole->options.cost;
    return serial || whole->cells / batch->images / workers < CELLS_PER_THREAD ? workers : 1;
}

/* A direction's code depends on the number of axes, so then an image keeps them all. */
fw_status fw_distance_of_images(const fw_request *request, fw_field_method *method) {
    image_batch batch = {request, method, .images = 1};
    for (size_t axis = 0; axis < request->grid.dims; axis++) {
        bool measured = fw_request_measures(request, axis);
        batch.images *= measured ? 1 : request->grid.shape[axis];
        if (measured || request->options.directions) {
            batch.spacing[batch.dims] = request->scale * request->spacing[axis];
            batch.axes[batch.dims++] = axis;
        }
    }
    FW_TRY(request->options.from_count > 0 ? sort_origins(&batch) : FW_OK);
    return fw_run_jobs(request->context, &(fw_jobs){solve_image, &batch, batch.images,
                                                    count_workers(&batch), "images"});
}
