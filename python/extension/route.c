/* The functions behind fewest.Map: routes on a grid, and their lengths. */
#include "fewest/route.h"

#include "extension/arguments.h"
#include "extension/functions.h"
#include "extension/handle.h"

static void free_map(void *map) {
    fw_map_free(map);
}

static PyObject *cell_of(const py_handle *map, const void *state) {
    return py_tuple_of(state, map->dims);
}

static const py_kind MAP = {.name = "fewest.map", .free = free_map, .state = cell_of};

static fw_status take_ground(py_call *call, PyObject *ground, fw_array *costs,
                             fw_map_options *options, size_t dims) {
    PyObject *cost, *no_data, *spacing;
    int rule, borrow;
    FW_TRY(py_check(PyArg_ParseTuple(ground, "(OOi)pOd", &cost, &no_data, &rule, &borrow, &spacing,
                                     &options->radius)));
    options->cost_rule = (fw_cost_rule)rule;
    options->borrow_cost = borrow;
    FW_TRY(py_optional_array(call, cost, false, costs, &options->cost));
    FW_TRY(py_fixed_buffer(call, no_data, sizeof(double), &options->cost_no_data));
    return py_fixed_buffer(call, spacing, dims * sizeof(double), &options->spacing);
}

PY_FUNCTION(make_map) {
    PyObject *cells, *walls, *wall_cells, *no_data, *ground;
    int metric, cut_corners, minimax;
    fw_array grid, wall_grid, costs;
    fw_map *map;
    FW_TRY(PY_PARSE(call, "OippOOOO", &cells, &metric, &cut_corners, &minimax, &walls, &wall_cells,
                    &no_data, &ground));
    fw_map_options options = {.struct_size = sizeof options,
                              .metric = (fw_metric)metric,
                              .cut_corners = cut_corners,
                              .minimax = minimax};
    FW_TRY(py_array(call, cells, false, &grid));
    FW_TRY(py_selection(call, walls, &options.walls));
    FW_TRY(py_optional_array(call, wall_cells, false, &wall_grid, &options.wall_grid));
    FW_TRY(py_fixed_buffer(call, no_data, sizeof(double), &options.no_data));
    FW_TRY(take_ground(call, ground, &costs, &options, grid.dims));
    py_release_gil(call);
    FW_TRY(fw_map_create(call->context, &grid, &options, &map));
    return py_answer_handle(call, (py_handle){.kind = &MAP, .pointer = map, .dims = grid.dims});
}

PY_FUNCTION(route) {
    py_handle_arg map = {.kind = &MAP};
    PyObject *cells;
    const size_t *ends; /* the start, and then the goals */
    size_t count;
    fw_search_options options;
    fw_result *result;
    FW_TRY(PY_PARSE(call, "O&OO&", py_take_handle, &map, &cells, py_take_search, &options));
    size_t dims = py_handle_in(map.capsule)->dims;
    FW_TRY(py_packed_buffer(call, cells, dims * sizeof *ends, &ends, &count));
    FW_TRY(fw_require(call->context, count > 0 ? ends : NULL, "the start"));
    py_release_gil(call);
    FW_TRY(fw_map_route_to_any(call->context, map.pointer, ends, ends + dims, count - 1, &options,
                               &result));
    return py_answer_result(call, result, map.capsule);
}

PY_FUNCTION(measures) {
    py_handle_arg result = {.kind = &py_result_kind};
    FW_TRY(PY_PARSE(call, "O&", py_take_handle, &result));
    return py_answer(call,
                     Py_BuildValue("dddL", fw_route_length(result.pointer),
                                   fw_route_cost(result.pointer), fw_route_height(result.pointer),
                                   (long long)fw_route_summit(result.pointer)));
}

/* Each result is handed to a capsule, or else freed. */
static fw_status answer_results(py_call *call, fw_result **results, size_t count, PyObject *map) {
    py_take_gil(call);
    PyObject *list = PyList_New(0);
    for (size_t at = 0; at < count; at++) {
        py_handle handle = {.kind = &py_result_kind, .pointer = results[at], .owner = map};
        if (!list) {
            fw_result_free(results[at]);
        } else if (!py_append(list, py_capsule_of(call, handle))) {
            Py_CLEAR(list);
        }
    }
    return py_answer(call, list);
}

PY_FUNCTION(routes) {
    py_handle_arg map = {.kind = &MAP};
    PyObject *pairs;
    const size_t *ends;
    size_t count;
    fw_result **results;
    FW_TRY(PY_PARSE(call, "O&O", py_take_handle, &map, &pairs));
    FW_TRY(py_packed_buffer(call, pairs, 2 * py_handle_in(map.capsule)->dims * sizeof *ends, &ends,
                            &count));
    FW_TRY(FW_NEW(&call->pool, results, count));
    py_release_gil(call);
    FW_TRY(fw_map_routes(call->context, map.pointer, ends, count, results));
    return answer_results(call, results, count, map.capsule);
}

PY_FUNCTION(lengths) {
    py_handle_arg map = {.kind = &MAP};
    PyObject *pairs, *out;
    const size_t *ends;
    size_t count;
    double *found;
    FW_TRY(PY_PARSE(call, "O&OO", py_take_handle, &map, &pairs, &out));
    FW_TRY(py_packed_buffer(call, pairs, 2 * py_handle_in(map.capsule)->dims * sizeof *ends, &ends,
                            &count));
    FW_TRY(py_fixed_buffer(call, out, count * sizeof *found, &found));
    py_release_gil(call);
    return fw_map_lengths(call->context, map.pointer, ends, count, found);
}

PyMethodDef py_route_functions[] = {PY_METHOD(make_map), PY_METHOD(route),   PY_METHOD(measures),
                                    PY_METHOD(routes),   PY_METHOD(lengths), {0}};
