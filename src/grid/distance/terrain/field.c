#include "grid/distance/terrain/field.h"

#include <float.h>

#include "grid/cost/least_cost.h"
#include "grid/distance/methods.h"

typedef struct field_work {
    fw_terrain_field field;
    fw_cost_search search;
    uint8_t *codes;    /* by index, if directions were asked for */
    uint32_t *nearest; /* by index, if they were found here */
    double *row;       /* scratch for a row of nearest sources */
} field_work;

/* The memory of an output if it can serve as a packed array of such cells, and else scratch. */
static fw_status packed_room(const fw_request *request, const fw_array *output, bool suits,
                             size_t size, void *pointer_address) {
    if (suits && fw_is_packed(output)) {
        memcpy(pointer_address, &output->data, sizeof output->data);
        return FW_OK;
    }
    return fw_allocate(request->pool, pointer_address, request->cells, size, false);
}

static fw_status open_terrain(fw_request *request, fw_terrain_field *field) {
    double spacing[FW_MAX_DIMS];
    for (size_t axis = 0; axis < request->grid.dims; axis++) {
        spacing[axis] = request->scale * request->spacing[axis];
    }
    const fw_array *output = &request->distances; /* which is written last */
    bool has_room = fw_cell_size(output->type) == sizeof(float) && fw_is_packed(output);
    fw_cost_storage storage = {has_room ? output->data : NULL, true};
    FW_TRY(fw_geodesic_open(request, true, &field->geodesic));
    FW_TRY(fw_terrain_make(request->pool, &field->geodesic.padded, fw_request_costs(request),
                           spacing, storage, &field->terrain));
    FW_TRY(fw_terrain_mark(request->context, &field->terrain));
    return FW_NEW(request->pool, field->room, field->geodesic.padded.move_count);
}

static fw_status start_at(void *user, size_t place, size_t index) {
    field_work *work = user;
    work->field.geodesic.padded.cells[place] &= (uint8_t)~FW_NO_END;
    return work->search.terrain ? fw_cost_search_start(&work->search, index) : FW_OK;
}

/* Cells next to those within the bound have been offered a distance beyond it. */
static fw_status apply_bound(const fw_cost_search *search) {
    double bound = search->bound;
    for (size_t first = search->first_ready, count; first < search->end_ready; first += count) {
        count = FW_MIN(search->end_ready - first, FW_LONG_ROW);
        for (double *at = search->distances + first, *end = at + count; at < end; at++) {
            *at = *at > bound ? INFINITY : *at;
        }
        FW_TRY(fw_spend(search->pool->context, count * sizeof(double)));
    }
    return FW_OK;
}

static fw_status check_single(const fw_request *request, const double *distances) {
    for (size_t at = 0; at < request->width; at++) {
        if (distances[at] > FLT_MAX && distances[at] < INFINITY) {
            return FW_FAIL(request->context, FW_ERROR_RANGE,
                           "a distance is %g, more than f32 holds; choose f64, or give walls the "
                           "cost inf",
                           distances[at]);
        }
    }
    return FW_OK;
}

static fw_status write_row(void *user, size_t row, size_t first) {
    field_work *work = user;
    const fw_request *request = work->field.geodesic.request;
    double *distances = work->field.distances + first;
    FW_TRY(request->distances.type == FW_F32 ? check_single(request, distances) : FW_OK);
    if (work->nearest) {
        fw_load_reals((fw_line){(char *)(work->nearest + first), sizeof *work->nearest,
                                request->width, FW_U32},
                      work->row);
    } else if (work->row) {
        fw_load_reals(fw_line_of(&request->nearest, row), work->row);
    }
    if (work->codes && work->codes != request->options.directions->data) {
        fw_line line = fw_line_part(fw_line_of(request->options.directions, row),
                                    request->first_column, request->width);
        for (size_t at = 0; at < line.count; at++) {
            line.cells[(ptrdiff_t)at * line.stride] = (char)work->codes[first + at];
        }
    }
    return fw_write_reals(&work->field.geodesic.output, row, distances, work->row);
}

static fw_status finish(field_work *work) {
    const fw_request *request = work->field.geodesic.request;
    if (request->options.directions) {
        FW_TRY(packed_room(request, request->options.directions, true, 1, &work->codes));
        FW_TRY(fw_find_directions(&work->field, work->codes));
    }
    if (request->options.nearest) {
        FW_TRY(FW_NEW(request->pool, work->row, FW_MIN(request->width, FW_LONG_ROW)));
    }
    return fw_output_each_row(&work->field.geodesic.output, write_row, work);
}

static fw_status search_costs(field_work *work, fw_pool *pool) {
    fw_terrain_field *field = &work->field;
    const fw_request *request = field->geodesic.request;
    work->search = (fw_cost_search){.pool = pool,
                                    .terrain = &field->terrain,
                                    .distances = field->distances,
                                    .marks = field->geodesic.padded.cells,
                                    .bound = request->bound};
    FW_TRY(fw_cost_search_open(&work->search));
    FW_TRY(fw_geodesic_sources(&field->geodesic, start_at, work));
    if (request->bound == INFINITY) { /* with every cell ready, no batch has to check */
        FW_TRY(fw_cost_search_cover(&work->search, 0, request->cells));
        return fw_cost_search_run(&work->search);
    }
    FW_TRY(fw_cost_search_run(&work->search));
    FW_TRY(apply_bound(&work->search));
    return fw_cost_search_cover(&work->search, 0, request->cells);
}

/* The costs alone say where there is ground: a grid of sources often has no data but for them. Its
 * selector of sources still leaves those cells out. */
static void leave_no_data_to_costs(fw_request *request) {
    fw_distance_options *options = &request->options;
    if (!options->cost_no_data && fw_is_same_view(&request->grid, options->cost)) {
        options->cost_no_data = options->no_data;
    }
    options->no_data = NULL;
}

fw_status fw_cost_distance(fw_request *request) {
    field_work work = {0};
    fw_pool queue = fw_pool_make(request->context);
    leave_no_data_to_costs(request);
    FW_TRY(open_terrain(request, &work.field));
    FW_TRY(fw_geodesic_check_origins(&work.field.geodesic));
    FW_TRY(packed_room(request, &request->distances, request->distances.type == FW_F64,
                       sizeof(double), &work.field.distances));
    FW_TRY(fw_pool_finish(&queue, search_costs(&work, &queue)));
    if (request->options.nearest) {
        FW_TRY(packed_room(request, &request->nearest, fw_cell_size(request->nearest.type) == 4,
                           sizeof(uint32_t), &work.nearest));
        FW_TRY(fw_find_nearest_sources(&work.field, work.nearest));
    }
    bool in_place = work.field.distances == request->distances.data;
    return in_place && !request->options.nearest && !request->options.directions ? FW_OK
                                                                                 : finish(&work);
}

fw_status fw_request_for_directions(const fw_request *request, fw_request *plain) {
    fw_distance_options options = fw_request_options(request);
    double *distances;
    FW_TRY(packed_room(request, &request->distances, request->distances.type == FW_F64,
                       sizeof(double), &distances));
    fw_array field = fw_array_packed(distances, FW_F64, request->grid.dims, request->grid.shape);
    options.directions = NULL;
    FW_TRY(fw_request_open(request->pool, &request->grid, &options, &field, plain));
    plain->options.no_data = NULL; /* its selector of sources still leaves those cells out */
    plain->bound = request->bound;
    return FW_OK;
}

fw_status fw_write_with_directions(fw_request *request, double *distances) {
    field_work work = {0};
    work.field.distances = distances;
    FW_TRY(open_terrain(request, &work.field));
    FW_TRY(fw_geodesic_sources(&work.field.geodesic, start_at, &work));
    return finish(&work);
}
