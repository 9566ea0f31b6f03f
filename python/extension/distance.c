/* The functions behind fewest.distance and fewest.farthest. */
#include "fewest/distance.h"

#include "extension/arguments.h"
#include "extension/functions.h"
#include "grid/array/view.h"

typedef struct py_distance_arguments {
    fw_array grid;
    fw_array distances;
    fw_array walls;
    fw_array nearest;
    fw_array cost;
    fw_array directions;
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
    PyObject *spacing, *bound;
    int cut_corners, wrap, signs, labels, squared;
    FW_TRY(py_check(PyArg_ParseTuple(rules, "OOppppp", &spacing, &bound, &cut_corners, &wrap,
                                     &signs, &labels, &squared)));
    options->cut_corners = cut_corners;
    options->wrap = wrap;
    options->signed_distance = signs;
    options->labels = labels;
    options->squared = squared;
    FW_TRY(py_fixed_buffer(call, spacing, given->grid.dims * sizeof(double), &options->spacing));
    return py_fixed_buffer(call, bound, sizeof(double), &options->max_distance);
}

static fw_status take_ground(py_call *call, PyObject *ground, py_distance_arguments *given) {
    fw_distance_options *options = &given->options;
    PyObject *cost, *no_data, *directions, *latitudes, *longitudes;
    int rule;
    FW_TRY(py_check(PyArg_ParseTuple(ground, "(OOi)OOO", &cost, &no_data, &rule, &directions,
                                     &latitudes, &longitudes)));
    options->cost_rule = (fw_cost_rule)rule;
    FW_TRY(py_optional_array(call, cost, false, &given->cost, &options->cost));
    FW_TRY(py_fixed_buffer(call, no_data, sizeof(double), &options->cost_no_data));
    FW_TRY(py_optional_array(call, directions, true, &given->directions, &options->directions));
    FW_TRY(py_fixed_buffer(call, latitudes, given->grid.shape[0] * sizeof(double),
                           &options->latitudes));
    return py_fixed_buffer(call, longitudes, fw_row_length(&given->grid) * sizeof(double),
                           &options->longitudes);
}

PY_FUNCTION(distance) {
    PyObject *grid, *distances, *walls, *nearest;
    PyObject *cells = NULL;
    PyObject *rules = NULL;
    PyObject *ground = NULL;
    int metric;
    py_distance_arguments given;
    FW_TRY(PY_PARSE(call, "OOiOO|OOO", &grid, &distances, &metric, &walls, &nearest, &cells, &rules,
                    &ground));
    given.options =
        (fw_distance_options){.struct_size = sizeof given.options, .metric = (fw_metric)metric};
    FW_TRY(py_array(call, grid, false, &given.grid));
    FW_TRY(py_array(call, distances, true, &given.distances));
    FW_TRY(py_optional_array(call, walls, false, &given.walls, &given.options.wall_grid));
    FW_TRY(py_optional_array(call, nearest, true, &given.nearest, &given.options.nearest));
    FW_TRY(cells ? take_cells(call, cells, &given) : FW_OK);
    FW_TRY(rules ? take_rules(call, rules, &given) : FW_OK);
    FW_TRY(ground ? take_ground(call, ground, &given) : FW_OK);
    if (fw_cell_count(&given.grid) >= PY_RELEASE_GIL_CELLS) {
        py_release_gil(call);
    }
    return fw_distance(call->context, &given.grid, &given.options, &given.distances);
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

PyMethodDef py_distance_functions[] = {PY_METHOD(distance), PY_METHOD(farthest), {0}};
