/* The fast path of fewest.distance. A small grid takes a few hundred nanoseconds: less than py_run
 * and the checks in Python. So every call comes here first. For any unusual argument or error this
 * returns None, and the general path then gives the same field or raises the error. */
#include "extension/arguments.h"
#include "extension/functions.h"
#include "fewest/distance.h"

/* The arguments of fewest.distance, and then a tuple of constants. */
enum {
    GRID,
    METRIC,
    WALLS,
    NEAREST,
    DTYPE,
    OUT,
    THREADS,
    OPTIONS,
    CONSTANTS,
    ARGUMENT_COUNT
};

/* That tuple holds numpy.ndarray, numpy.empty, and then each metric's name and default dtype. */
enum {
    NDARRAY,
    EMPTY,
    METRICS
};

static PyObject *constant(PyObject *const *arguments, Py_ssize_t which) {
    return PyTuple_GetItem(arguments[CONSTANTS], which);
}

/* Python interns the names that are written in a program, so their addresses tell them apart. */
static int metric_of(PyObject *const *arguments) {
    for (int metric = FW_TAXICAB; metric <= FW_EUCLIDEAN; metric++) {
        if (arguments[METRIC] == constant(arguments, METRICS + 2 * metric)) {
            return metric;
        }
    }
    return -1;
}

static bool has_defaults(PyObject *const *arguments) {
    return (PyObject *)Py_TYPE(arguments[GRID]) == constant(arguments, NDARRAY) &&
           arguments[WALLS] == Py_None && arguments[NEAREST] == Py_False &&
           (arguments[THREADS] == Py_None || PyLong_AsLong(arguments[THREADS]) > 0) &&
           PyDict_Size(arguments[OPTIONS]) == 0;
}

/* Both arrays must be packed and aligned (a format with a byte order may not be), since only then
 * does the library detect every overlap. NumPy is slow to build a format string, so none is asked
 * for when the output has the default type. */
static bool fill(fw_context *context, const fw_array *grid, fw_metric metric, PyObject *out,
                 bool default_type) {
    Py_buffer cells;
    int flags = PyBUF_C_CONTIGUOUS | PyBUF_WRITABLE | (default_type ? 0 : PyBUF_FORMAT);
    if (PyObject_GetBuffer(out, &cells, flags) != 0) {
        return false;
    }
    Py_buffer typed = cells;
    typed.format = !default_type ? cells.format : metric <= FW_CHESSBOARD ? "I" : "d";
    fw_array distances;
    fw_distance_options options = {.struct_size = sizeof options, .metric = metric};
    bool done = !strchr("?=<>", *typed.format) && py_view(&typed, &distances) &&
                fw_distance(context, grid, &options, &distances) == FW_OK;
    PyBuffer_Release(&cells);
    return done;
}

static PyObject *output_for(const fw_array *grid, int metric, PyObject *const *arguments) {
    PyObject *type = arguments[DTYPE];
    if (arguments[OUT] != Py_None) {
        bool plain = type == Py_None && Py_TYPE(arguments[OUT]) == Py_TYPE(arguments[GRID]);
        return plain ? Py_NewRef(arguments[OUT]) : NULL;
    }
    type = type == Py_None ? constant(arguments, METRICS + 2 * metric + 1) : type;
    PyObject *shape = type ? py_tuple_of(grid->shape, grid->dims) : NULL;
    PyObject *out =
        shape ? PyObject_CallFunctionObjArgs(constant(arguments, EMPTY), shape, type, NULL) : NULL;
    Py_XDECREF(shape);
    return out;
}

static PyObject *field_of(fw_context *context, const Py_buffer *cells, PyObject *const *arguments) {
    fw_array grid;
    int metric = metric_of(arguments);
    if (metric < 0 || cells->len >= PY_RELEASE_GIL_CELLS * cells->itemsize ||
        strchr("=<>", *cells->format) || !py_view(cells, &grid)) {
        return NULL;
    }
    bool default_type = arguments[DTYPE] == Py_None && arguments[OUT] == Py_None;
    PyObject *out = output_for(&grid, metric, arguments);
    if (out && !fill(context, &grid, (fw_metric)metric, out, default_type)) {
        Py_CLEAR(out);
    }
    return out;
}

static PyObject *small_distance(PyObject *module, PyObject *const *arguments, Py_ssize_t count) {
    const py_module *state = PyModule_GetState(module);
    PyObject *out = NULL;
    Py_buffer cells;
    if (count == ARGUMENT_COUNT && has_defaults(arguments) &&
        PyObject_GetBuffer(arguments[GRID], &cells, PyBUF_C_CONTIGUOUS | PyBUF_FORMAT) == 0) {
        out = field_of(state->plain, &cells, arguments);
        PyBuffer_Release(&cells);
    }
    if (!out) {
        PyErr_Clear();
    }
    return out ? out : Py_NewRef(Py_None);
}

PyMethodDef py_small_distance_functions[] = {
    {"small_distance", (PyCFunction)(void (*)(void))small_distance, METH_FASTCALL, NULL}, {0}};
