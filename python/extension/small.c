/* A small field takes a few hundred nanoseconds: less than a call's frame and the checks in Python.
 * So the usual request comes here first. Anything unusual, and any fault in it, is declined and
 * left to the general way, which gives the same field or explains the fault. */
#include "extension/arguments.h"
#include "extension/functions.h"
#include "fewest/distance.h"

enum {
    GRID,
    METRIC,
    METRICS,
    EMPTY,
    TYPES,
    ARGUMENT_COUNT
};

/* The field is a new array, so packed; its view is made in place, since fw_array_packed clears and
 * copies all sixteen axes. */
static bool fill(fw_context *context, const fw_array *grid, fw_metric metric, PyObject *out) {
    Py_buffer cells;
    if (PyObject_GetBuffer(out, &cells, PyBUF_WRITABLE) != 0) {
        return false;
    }
    fw_array distances;
    distances.data = cells.buf;
    distances.type = metric <= FW_CHESSBOARD ? FW_U32 : FW_F64;
    distances.dims = grid->dims;
    ptrdiff_t size = (ptrdiff_t)fw_type_size(distances.type);
    for (size_t axis = grid->dims; axis-- > 0; size *= (ptrdiff_t)grid->shape[axis]) {
        distances.shape[axis] = grid->shape[axis];
        distances.strides[axis] = size;
    }
    fw_distance_options options = {.struct_size = sizeof options, .metric = metric};
    bool done = cells.len == size && fw_distance(context, grid, &options, &distances) == FW_OK;
    PyBuffer_Release(&cells);
    return done;
}

static PyObject *field_of(fw_context *context, const Py_buffer *cells, PyObject *const *arguments) {
    fw_array grid;
    PyObject *code = PyDict_GetItem(arguments[METRICS], arguments[METRIC]);
    if (!code || cells->len >= PY_CELLS_WORTH_THE_GIL * cells->itemsize || !py_view(cells, &grid)) {
        return NULL;
    }
    long metric = PyLong_AsLong(code);
    PyObject *type = PyTuple_GetItem(arguments[TYPES], metric);
    PyObject *shape = type ? py_tuple_of(grid.shape, grid.dims) : NULL;
    PyObject *out =
        shape ? PyObject_CallFunctionObjArgs(arguments[EMPTY], shape, type, NULL) : NULL;
    Py_XDECREF(shape);
    if (out && !fill(context, &grid, (fw_metric)metric, out)) {
        Py_CLEAR(out);
    }
    return out;
}

static PyObject *small_distance(PyObject *module, PyObject *const *arguments, Py_ssize_t count) {
    const py_module *state = PyModule_GetState(module);
    PyObject *out = NULL;
    Py_buffer cells;
    if (count == ARGUMENT_COUNT &&
        PyObject_GetBuffer(arguments[GRID], &cells, PyBUF_C_CONTIGUOUS | PyBUF_FORMAT) == 0) {
        out = field_of(state->plain, &cells, arguments);
        PyBuffer_Release(&cells);
    }
    if (!out) {
        PyErr_Clear();
    }
    return out ? out : Py_NewRef(Py_None);
}

PyMethodDef py_small_functions[] = {
    {"small_distance", (PyCFunction)(void (*)(void))small_distance, METH_FASTCALL, NULL}, {0}};
