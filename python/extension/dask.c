/* The calls of fewest/tile.h, for fewest.dask. Python holds a list of beacons as bytes. */
#include "extension/arguments.h"
#include "extension/functions.h"
#include "grid/array/view.h"
#include "grid/tile/spaced.h"

enum {
    MOST_SIDES = 6
};

static fw_status check_sides(py_call *call, PyObject *tuple, size_t axes) {
    Py_ssize_t count = PyTuple_Size(tuple);
    FW_TRY(py_check(count >= 0));
    return count <= MOST_SIDES && (size_t)count / 2 == axes && count % 2 == 0
               ? FW_OK
               : FW_REFUSE(call->context, "give two sides an axis, for up to 3");
}

static fw_status check_packed(py_call *call, const fw_array *array, fw_type type, size_t count) {
    return array->type == type && fw_is_packed(array) && fw_cell_count(array) == count
               ? FW_OK
               : FW_REFUSE(call->context, "an array must be %zu packed cells of %s", count,
                           fw_type_name(type));
}

static fw_status take_beacons(py_call *call, PyObject *object, fw_beacons *beacons) {
    return py_packed_buffer(call, object, sizeof(fw_beacon), &beacons->items, &beacons->count);
}

static fw_status take_seen(py_call *call, PyObject *tuple, size_t axes, fw_beacons *seen) {
    FW_TRY(check_sides(call, tuple, axes));
    for (size_t side = 0; side < 2 * axes; side++) {
        FW_TRY(take_beacons(call, PyTuple_GetItem(tuple, (Py_ssize_t)side), &seen[side]));
    }
    return FW_OK;
}

static fw_status take_spacing(py_call *call, PyObject *object, size_t axes,
                              const double **spacing) {
    return py_fixed_buffer(call, object, axes * sizeof **spacing, spacing);
}

static bool append_to_answer(void *user, fw_beacons beacons) {
    py_call *call = user;
    py_take_gil(call);
    Py_ssize_t size = (Py_ssize_t)(beacons.count * sizeof(fw_beacon));
    return py_append(call->answer, PyBytes_FromStringAndSize((const char *)beacons.items, size));
}

static size_t count_lines(const fw_array *tile, size_t side) {
    return fw_cell_count(tile) / FW_MAX(tile->shape[side / 2], 1);
}

PY_FUNCTION(tile_edges) {
    PyObject *object, *tuple;
    fw_array tile, edge;
    uint32_t *edges[MOST_SIDES];
    FW_TRY(PY_PARSE(call, "OO", &object, &tuple));
    FW_TRY(py_array(call, object, false, &tile));
    FW_TRY(check_sides(call, tuple, tile.dims));
    for (size_t side = 0; side < 2 * tile.dims; side++) {
        FW_TRY(py_array(call, PyTuple_GetItem(tuple, (Py_ssize_t)side), true, &edge));
        FW_TRY(check_packed(call, &edge, FW_U32, count_lines(&tile, side)));
        edges[side] = edge.data;
    }
    py_release_gil(call);
    return fw_tile_edges(call->context, &tile, edges);
}

PY_FUNCTION(tile_lower) {
    PyObject *tuple, *object;
    fw_array field;
    const uint32_t *borders[MOST_SIDES];
    FW_TRY(PY_PARSE(call, "OO", &tuple, &object));
    FW_TRY(py_array(call, object, true, &field));
    FW_TRY(check_sides(call, tuple, field.dims));
    for (size_t side = 0; side < 2 * field.dims; side++) {
        FW_TRY(py_fixed_buffer(call, PyTuple_GetItem(tuple, (Py_ssize_t)side),
                               count_lines(&field, side) * sizeof(uint32_t), &borders[side]));
    }
    py_release_gil(call);
    return fw_tile_lower(call->context, borders, &field);
}

PY_FUNCTION(tile_beacons) {
    PyObject *object, *sizes, *tuple;
    const double *spacing;
    int metric;
    Py_ssize_t axis, before, after;
    fw_array tile;
    fw_beacons seen[MOST_SIDES];
    FW_TRY(PY_PARSE(call, "OiOOn(nn)", &object, &metric, &sizes, &tuple, &axis, &before, &after));
    FW_TRY(py_array(call, object, false, &tile));
    FW_TRY(take_spacing(call, sizes, tile.dims, &spacing));
    FW_TRY(take_seen(call, tuple, (size_t)axis, seen));
    FW_TRY(py_answer(call, PyList_New(0)));
    py_release_gil(call);
    return fw_spaced_tile_beacons(call->context, &tile, (fw_metric)metric, spacing, seen,
                                  (size_t)axis, (size_t[]){(size_t)before, (size_t)after},
                                  append_to_answer, call);
}

PY_FUNCTION(tile_relay) {
    PyObject *sizes, *near, *far;
    const double *size;
    int metric;
    Py_ssize_t length, reach;
    fw_beacons shown, behind;
    FW_TRY(PY_PARSE(call, "iOOnOn", &metric, &sizes, &near, &length, &far, &reach));
    FW_TRY(take_spacing(call, sizes, 1, &size));
    FW_TRY(take_beacons(call, near, &shown));
    FW_TRY(take_beacons(call, far, &behind));
    FW_TRY(py_answer(call, PyList_New(0)));
    py_release_gil(call);
    return fw_spaced_tile_relay(call->context, (fw_metric)metric, size, shown, (size_t)length,
                                behind, (size_t)reach, append_to_answer, call);
}

PY_FUNCTION(tile_distance) {
    PyObject *object, *sizes, *tuple, *out;
    const double *spacing;
    int metric;
    fw_array tile, distances;
    fw_beacons seen[MOST_SIDES];
    FW_TRY(PY_PARSE(call, "OiOOO", &object, &metric, &sizes, &tuple, &out));
    FW_TRY(py_array(call, object, false, &tile));
    FW_TRY(take_spacing(call, sizes, tile.dims, &spacing));
    FW_TRY(py_array(call, out, true, &distances));
    FW_TRY(take_seen(call, tuple, tile.dims, seen));
    py_release_gil(call);
    return fw_spaced_tile_distance(call->context, &tile, (fw_metric)metric, spacing, seen,
                                   &distances);
}

PY_FUNCTION(tile_walk) {
    PyObject *object, *sizes, *first, *second;
    const double *spacing;
    int metric;
    fw_array walls, lengths, room;
    const fw_array *rest;
    FW_TRY(PY_PARSE(call, "OiOOO", &object, &metric, &sizes, &first, &second));
    FW_TRY(py_array(call, object, false, &walls));
    FW_TRY(take_spacing(call, sizes, walls.dims, &spacing));
    FW_TRY(py_array(call, first, true, &lengths));
    FW_TRY(py_optional_array(call, second, true, &room, &rest));
    FW_TRY(rest ? check_packed(call, rest, FW_F64, fw_cell_count(&walls)) : FW_OK);
    py_release_gil(call);
    return fw_spaced_tile_walk(call->context, &walls, (fw_metric)metric, spacing, &lengths,
                               rest ? rest->data : NULL);
}

PyMethodDef py_dask_functions[] = {PY_METHOD(tile_edges),
                                   PY_METHOD(tile_lower),
                                   PY_METHOD(tile_beacons),
                                   PY_METHOD(tile_relay),
                                   PY_METHOD(tile_distance),
                                   PY_METHOD(tile_walk),
                                   {0}};
