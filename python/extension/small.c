/* A small field takes a few hundred nanoseconds: less than a call's frame and the checks in Python.
 * So the usual request comes here first. Anything unusual, and any fault in it, is declined and
 * left to the general way, which gives the same field or explains the fault. */
#include "extension/arguments.h"
#include "extension/functions.h"
#include "fewest/distance.h"

/* The caller's arguments; then the table of metrics, numpy.empty, and each metric's usual type. */
enum {
    GRID,
    METRIC,
    DTYPE,
    OUT,
    METRICS,
    EMPTY,
    TYPES,
    ARGUMENT_COUNT
};

/* Both arrays are packed and aligned (a format with '=' is not), and between such the library finds
 * every overlap. NumPy takes long to spell a format, so that of the usual type is not asked for. */
static bool fill(fw_context *context, const fw_array *grid, fw_metric metric, PyObject *out,
                 bool usual) {
    Py_buffer cells;
    int flags = PyBUF_C_CONTIGUOUS | PyBUF_WRITABLE | (usual ? 0 : PyBUF_FORMAT);
    if (PyObject_GetBuffer(out, &cells, flags) != 0) {
        return false;
    }
    Py_buffer typed = cells;
    typed.format = !usual ? cells.format : metric <= FW_CHESSBOARD ? "I" : "d";
    fw_array distances;
    fw_distance_options options = {.struct_size = sizeof options, .metric = metric};
    bool done = *typed.format != '?' && *typed.format != '=' && py_view(&typed, &distances) &&
                fw_distance(context, grid, &options, &distances) == FW_OK;
    PyBuffer_Release(&cells);
    return done;
}

static PyObject *output_for(const fw_array *grid, long metric, PyObject *const *arguments) {
    PyObject *type = arguments[DTYPE];
    if (arguments[OUT] != Py_None) {
        bool plain = type == Py_None && Py_TYPE(arguments[OUT]) == Py_TYPE(arguments[GRID]);
        return plain ? Py_NewRef(arguments[OUT]) : NULL;
    }
    type = type == Py_None ? PyTuple_GetItem(arguments[TYPES], metric) : type;
    PyObject *shape = type ? py_tuple_of(grid->shape, grid->dims) : NULL;
    PyObject *out =
        shape ? PyObject_CallFunctionObjArgs(arguments[EMPTY], shape, type, NULL) : NULL;
    Py_XDECREF(shape);
    return out;
}

static PyObject *field_of(fw_context *context, const Py_buffer *cells, PyObject *const *arguments) {
    fw_array grid;
    PyObject *code = PyDict_GetItem(arguments[METRICS], arguments[METRIC]);
    if (!code || cells->len >= PY_CELLS_WORTH_THE_GIL * cells->itemsize || *cells->format == '=' ||
        !py_view(cells, &grid)) {
        return NULL;
    }
    long metric = PyLong_AsLong(code);
    bool usual = arguments[DTYPE] == Py_None && arguments[OUT] == Py_None;
    PyObject *out = output_for(&grid, metric, arguments);
    if (out && !fill(context, &grid, (fw_metric)metric, out, usual)) {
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
