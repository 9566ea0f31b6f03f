#include "specimen.h"

#include <math.h>
#include <string.h>

#include "grid/array/view.h"
#include "support.h"

static bool one_in(size_t odds) {
    return random_below(odds) == 0;
}

laid_out lay_out(fw_type type, size_t dims, const size_t *shape, bool scrambled) {
    laid_out made = {.array = fw_array_packed(NULL, type, dims, shape)};
    size_t axes[FW_MAX_DIMS] = {0};
    for (size_t at = 0; at < dims; at++) {
        size_t other = scrambled ? random_below(at + 1) : at;
        axes[at] = axes[other];
        axes[other] = at;
    }
    size_t size = fw_type_size(type);
    size_t offset = scrambled && one_in(4);
    size_t skipped = offset;
    for (size_t at = dims; at-- > 0;) {
        bool reversed = scrambled && one_in(4);
        size *= scrambled && one_in(5) ? 2 : 1;
        made.array.strides[axes[at]] = reversed ? -(ptrdiff_t)size : (ptrdiff_t)size;
        offset += reversed ? size * (shape[axes[at]] - 1) : 0;
        size *= shape[axes[at]];
    }
    made.block = malloc(size + skipped);
    REQUIRE(made.block);
    memset(made.block, 0x5A, size + skipped);
    made.array.data = (char *)made.block + offset;
    return made;
}

size_t bytes_spanned(const laid_out *made) {
    const char *last = made->array.data;
    for (size_t axis = 0; axis < made->array.dims; axis++) {
        last += (made->array.shape[axis] - 1) * FW_MAX(made->array.strides[axis], 0);
    }
    return made->block ? (size_t)(last - (char *)made->block) + fw_type_size(made->array.type) : 0;
}

static char *address_of(const fw_array *array, size_t index) {
    char *address = array->data;
    for (size_t axis = array->dims; axis-- > 0; index /= array->shape[axis]) {
        address += (ptrdiff_t)(index % array->shape[axis]) * array->strides[axis];
    }
    return address;
}

/* clang-format off */
#define EACH_TYPE(X) \
    X(FW_U8, uint8_t) X(FW_U16, uint16_t) X(FW_U32, uint32_t) X(FW_U64, uint64_t) \
    X(FW_I8, int8_t) X(FW_I16, int16_t) X(FW_I32, int32_t) X(FW_I64, int64_t) \
    X(FW_F32, float) X(FW_F64, double)
/* clang-format on */

void set_cell(const fw_array *array, size_t index, double value) {
#define SET(name, kind)                                                 \
    if (array->type == (name)) {                                        \
        memcpy(address_of(array, index), &(kind){value}, sizeof(kind)); \
    }
    EACH_TYPE(SET)
}

double cell_at(const fw_array *array, size_t index) {
#define GET(name, kind)                                       \
    if (array->type == (name)) {                              \
        kind cell;                                            \
        memcpy(&cell, address_of(array, index), sizeof cell); \
        return (double)cell;                                  \
    }
    EACH_TYPE(GET)
    abort();
}

double reached_at(const fw_array *array, size_t index) {
    bool all_set = !memcmp(address_of(array, index), &(int64_t){-1}, fw_type_size(array->type));
    return all_set && !fw_is_floating(array->type) ? INFINITY : cell_at(array, index);
}

static size_t random_shape(size_t most_cells, size_t *shape) {
    size_t dims = one_in(2) ? 2 + random_below(2) : 1 + random_below(5);
    double side = pow((double)most_cells, 1.0 / (double)dims);
    size_t longest = random_below(dims);
    size_t others = 1;
    for (size_t axis = 0; axis < dims; axis++) {
        shape[axis] = 1 + random_below((size_t)side);
        others *= axis == longest ? 1 : shape[axis];
    }
    shape[longest] = 1 + random_below(most_cells / others);
    return dims;
}

/* Zeros from none to all, among other values that come in runs. */
static void fill_grid(const specimen *made) {
    static const size_t ODDS[] = {1, 2, 3, 10, 50, 200, 1000, SIZE_MAX};
    size_t odds = ODDS[random_below(FW_COUNT_OF(ODDS))];
    size_t run = one_in(2) ? made->cells : 1 + random_below(60);
    size_t dense_until = one_in(4) ? random_below(made->cells) : 0;
    double value = 1;
    for (size_t index = 0; index < made->cells; index++) {
        value = one_in(run) ? 1 + (double)random_below(3) : value;
        set_cell(&made->grid.array, index, one_in(index < dense_until ? 3 : odds) ? 0 : value);
    }
}

static void choose_sources(specimen *made) {
    fw_distance_options *options = &made->options;
    made->source_values[0] = 2;
    made->source_values[1] = one_in(2) ? 0 : 0.5;
    if (one_in(6)) {
        options->sources = (fw_selection){FW_PICK_VALUES, made->source_values, 2};
    } else if (one_in(5)) {
        options->sources.pick = (fw_pick)random_below(FW_PICK_VALUES);
    }
    options->from = made->from;
    options->from_count = !options->labels && one_in(5) ? 1 + random_below(3) : 0;
    for (size_t at = 0; at < options->from_count; at++) {
        fw_cell_coordinates(&made->grid.array, random_below(made->cells),
                            made->from + at * made->grid.array.dims);
    }
    made->no_data = (double)random_below(4);
    options->no_data = one_in(6) ? &made->no_data : NULL;
}

/* Multiples of a quarter have exact sums and squares, so ties stay ties. True if all are whole. */
static bool choose_spacing(specimen *made) {
    bool even = made->options.metric == FW_CHESSBOARD || one_in(3);
    double unit = one_in(2) ? 1 : 0.25;
    for (size_t axis = 0; axis < made->grid.array.dims; axis++) {
        made->spacing[axis] =
            even && axis > 0 ? made->spacing[0] : unit * (double)(1 + random_below(5));
    }
    made->options.spacing = one_in(4) ? made->spacing : NULL;
    return !made->options.spacing || unit == 1;
}

static fw_type choose_type(const specimen *made, bool whole) {
    static const fw_type TYPES[] = {FW_F64, FW_F32, FW_U32, FW_U32, FW_I32, FW_U64,
                                    FW_I64, FW_U16, FW_I16, FW_U8,  FW_I8};
    const fw_distance_options *options = &made->options;
    whole &= (options->metric <= FW_CHESSBOARD || options->squared) && !options->signed_distance;
    size_t narrow = options->max_distance ? 11 : !options->squared && made->cells < 6000 ? 9 : 7;
    if (options->squared && !options->max_distance) {
        return whole && one_in(2) ? FW_U64 : FW_F64;
    }
    return TYPES[random_below(whole ? narrow : 2)];
}

void specimen_make_shaped(specimen *made, fw_metric metric, size_t dims, const size_t *shape) {
    bool scrambled = one_in(2);
    *made = (specimen){.grid = lay_out((fw_type)(FW_U8 + random_below(10)), dims, shape, scrambled),
                       .options = {.struct_size = sizeof made->options,
                                   .metric = metric,
                                   .wrap = one_in(4),
                                   .signed_distance = one_in(7),
                                   .labels = one_in(7),
                                   .squared = metric == FW_EUCLIDEAN && one_in(4)},
                       .max_distance = (double)random_below(40) / 4};
    made->cells = fw_cell_count(&made->grid.array);
    made->options.max_distance = one_in(5) ? &made->max_distance : NULL;
    fill_grid(made);
    choose_sources(made);
    made->distances = lay_out(choose_type(made, choose_spacing(made)), dims, shape, scrambled);
    if (one_in(2)) {
        made->nearest = lay_out(one_in(2) ? FW_U32 : FW_I64, dims, shape, scrambled);
        made->options.nearest = &made->nearest.array;
    }
}

void specimen_make(specimen *made, fw_metric metric, size_t most_cells) {
    size_t shape[FW_MAX_DIMS];
    size_t dims = random_shape(most_cells, shape);
    specimen_make_shaped(made, metric, dims, shape);
}

void specimen_extend(specimen *made) {
    fw_distance_options *options = &made->options;
    const fw_array *grid = &made->grid.array;
    options->axes = made->axes;
    for (size_t axis = one_in(2) ? grid->dims : 0; axis-- > 0;) {
        made->axes[options->axis_count] = axis;
        options->axis_count += !one_in(3);
    }
    if (one_in(4)) {
        made->source_values[0] = (double)random_below(7) / 2;
        options->sources =
            (fw_selection){(fw_pick)(FW_PICK_BELOW + random_below(4)), made->source_values, 1};
    }
    if (one_in(3)) {
        options->border = true;
        options->wrap = false;
        options->nearest = NULL;
    } else if (!one_in(4)) {
        made->values = lay_out(grid->type, grid->dims, grid->shape, one_in(2));
        options->nearest_value = &made->values.array;
        made->distances.array.data = one_in(2) ? NULL : made->distances.array.data;
    }
}

void specimen_free(specimen *made) {
    free(made->grid.block);
    free(made->distances.block);
    free(made->nearest.block);
    free(made->values.block);
}

fw_status specimen_solve(fw_context *context, const specimen *made) {
    const fw_array *distances = &made->distances.array;
    return fw_distance(context, &made->grid.array, &made->options,
                       distances->data ? distances : NULL);
}
