/* The functions behind fewest.distance and fewest.farthest, and the choice of cells. */
#include "fewest/distance.h"

#include "extension/arguments.h"
#include "extension/functions.h"
#include "grid/array/select.h"

typedef struct py_distance_arguments {
    fw_array grid;
    fw_array distances;
    fw_array walls;
    fw_array nearest;
    fw_array cost;
    fw_array directions;
    fw_array values;
    fw_distance_options options;
} py_distance_arguments;

static fw_status take_cells(py_call *call, PyObject *cells, py_distance_arguments *given) {
    fw_distance_options *options = &given->options;
    PyObject *sources, *origins, *no_data, *walls;
    FW_TRY(py_check(PyArg_ParseTuple(cells, "OOOO", &sources, &origins, &no_data, &walls)));
    FW_TRY(py_selection(call, sources, &options->sources));
    FW_TRY(py_packed_buffer(call, origins, given->grid.dims * sizeof(size_t), &options->from,
                            &options->from_count));
    FW_TRY(py_fixed_buffer(call, no_data, sizeof(double), &options->no_data));
    return py_selection(call, walls, &options->walls);
}

static fw_status take_rules(py_call *call, PyObject *rules, py_distance_arguments *given) {
    fw_distance_options *options = &given->options;
    PyObject *spacing, *bound, *axes;
    int cut_corners, wrap, signs, labels, squared, border;
    FW_TRY(py_check(PyArg_ParseTuple(rules, "OOOpppppp", &spacing, &bound, &axes, &cut_corners,
                                     &wrap, &signs, &labels, &squared, &border)));
    options->cut_corners = cut_corners;
    options->wrap = wrap;
    options->signed_distance = signs;
    options->labels = labels;
    options->squared = squared;
    options->border = border;
    FW_TRY(py_packed_buffer(call, axes, sizeof(size_t), &options->axes, &options->axis_count));
    FW_TRY(py_fixed_buffer(call, spacing, given->grid.dims * sizeof(double), &options->spacing));
    return py_fixed_buffer(call, bound, sizeof(double), &options->max_distance);
}

static fw_status take_ground(py_call *call, PyObject *ground, py_distance_arguments *given) {
    fw_distance_options *options = &given->options;
    PyObject *cost, *no_data, *directions, *values, *latitudes, *longitudes;
    int rule;
    FW_TRY(py_check(PyArg_ParseTuple(ground, "(OOi)OOOO", &cost, &no_data, &rule, &directions,
                                     &values, &latitudes, &longitudes)));
    options->cost_rule = (fw_cost_rule)rule;
    FW_TRY(py_optional_array(call, cost, false, &given->cost, &options->cost));
    FW_TRY(py_fixed_buffer(call, no_data, sizeof(double), &options->cost_no_data));
    FW_TRY(py_optional_array(call, directions, true, &given->directions, &options->directions));
    FW_TRY(py_optional_array(call, values, true, &given->values, &options->nearest_value));
    size_t rows = given->grid.shape[0];
    size_t columns = fw_row_length(&given->grid);
    if (options->axis_count == 2 && FW_MAX(options->axes[0], options->axes[1]) < given->grid.dims) {
        rows = given->grid.shape[FW_MIN(options->axes[0], options->axes[1])];
        columns = given->grid.shape[FW_MAX(options->axes[0], options->axes[1])];
    }
    FW_TRY(py_fixed_buffer(call, latitudes, rows * sizeof(double), &options->latitudes));
    return py_fixed_buffer(call, longitudes, columns * sizeof(double), &options->longitudes);
}

PY_FUNCTION(distance) {
    PyObject *grid, *distances, *walls, *nearest;
    PyObject *cells = NULL;
    PyObject *rules = NULL;
    PyObject *ground = NULL;
    int metric;
    const fw_array *field;
    py_distance_arguments given;
    FW_TRY(PY_PARSE(call, "OOiOO|OOO", &grid, &distances, &metric, &walls, &nearest, &cells, &rules,
                    &ground));
    given.options =
        (fw_distance_options){.struct_size = sizeof given.options, .metric = (fw_metric)metric};
    FW_TRY(py_array(call, grid, false, &given.grid));
    FW_TRY(py_optional_array(call, distances, true, &given.distances, &field));
    FW_TRY(py_optional_array(call, walls, false, &given.walls, &given.options.wall_grid));
    FW_TRY(py_optional_array(call, nearest, true, &given.nearest, &given.options.nearest));
    FW_TRY(cells ? take_cells(call, cells, &given) : FW_OK);
    FW_TRY(rules ? take_rules(call, rules, &given) : FW_OK);
    FW_TRY(ground ? take_ground(call, ground, &given) : FW_OK);
    if (fw_cell_count(&given.grid) >= PY_RELEASE_GIL_CELLS) {
        py_release_gil(call);
    }
    return fw_distance(call->context, &given.grid, &given.options, field);
}

/* Fills rows of whole words with a bit for each cell that a selection picks. */
PY_FUNCTION(select_cells) {
    PyObject *object, *picked, *words;
    fw_array cells;
    fw_selection selection = {0};
    fw_selector selector;
    uint64_t *bits;
    FW_TRY(PY_PARSE(call, "OOO", &object, &picked, &words));
    FW_TRY(py_array(call, object, false, &cells));
    FW_TRY(py_selection(call, picked, &selection));
    FW_TRY(fw_selector_make(call->context, &cells, selection, FW_PICK_ZERO, "cells", &selector));
    size_t pitch = fw_bits_words(fw_row_length(&cells));
    size_t rows = fw_cell_count(&cells) / FW_MAX(fw_row_length(&cells), 1);
    FW_TRY(py_fixed_buffer(call, words, rows * pitch * sizeof *bits, &bits));
    py_release_gil(call);
    return fw_select_rows(call->context, &selector, bits, pitch);
}

PY_FUNCTION(farthest) {
    PyObject *object;
    fw_array distances;
    fw_farthest_cell cell;
    FW_TRY(PY_PARSE(call, "O", &object));
    FW_TRY(py_array(call, object, false, &distances));
    py_release_gil(call);
    FW_TRY(fw_farthest(call->context, &distances, &cell));
    py_take_gil(call);
    return cell.found ? py_answer(call, py_tuple_of(cell.at, distances.dims)) : FW_OK;
}

PyMethodDef py_distance_functions[] = {
    PY_METHOD(distance), PY_METHOD(select_cells), PY_METHOD(farthest), {0}};
