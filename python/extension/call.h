/* The wrapper round every call from Python. It provides a context and a pool, releases the buffers
 * that were borrowed, retakes the GIL, and turns a failure into an exception.
 *
 * So a function of the extension just returns a status, as the library's do. It must check all that
 * memory safety needs; checks that only give a better message are made in Python. */
#ifndef FW_EXTENSION_CALL_H
#define FW_EXTENSION_CALL_H

#include <Python.h>
#include <string.h>

#include "base/context.h"

/* The status of a function that has set a Python exception. */
#define PY_RAISED FW_ERROR_CALLBACK

enum {
    PY_MOST_BUFFERS = 16,
    /* Keep the GIL for a grid with fewer cells: regaining it would take longer than the work. */
    PY_RELEASE_GIL_CELLS = 4096
};

typedef struct py_call {
    fw_context *context;
    fw_pool pool; /* lasts for the call */
    PyObject *arguments;
    PyObject *answer;         /* the return value; NULL stands for None */
    PyThreadState *thread;    /* set while the GIL is released */
    double next_signal_check; /* a time, in seconds */
    bool interrupted;         /* a signal's handler has raised */
    size_t buffer_count;
    Py_buffer buffers[PY_MOST_BUFFERS];
} py_call;

/* The GIL guards these. */
typedef struct py_module {
    fw_context *spare;           /* kept between calls, to reuse its scratch memory */
    fw_context *plain;           /* without callbacks, for work that keeps the GIL */
    fw_context_options defaults; /* a container's threads and budget, as they were at import */
} py_module;

/* Runs `body` in the wrapper. Python's first argument is always the limits: None, or the threads
 * and the bytes of memory, with 0 for a default. */
PyObject *py_run(PyObject *module, PyObject *arguments, fw_status (*body)(py_call *call));

/* `PY_FUNCTION(name) { ... }` defines such a body, which gets `call` and returns a status, and its
 * entry point. PY_METHOD(name) is its row in a table of methods. */
#define PY_FUNCTION(name)                                                  \
    static fw_status name(py_call *call);                                  \
    static PyObject *name##_entry(PyObject *module, PyObject *arguments) { \
        return py_run(module, arguments, name);                            \
    }                                                                      \
    static fw_status name(py_call *call)
#define PY_METHOD(name) \
    { #name, name##_entry, METH_VARARGS, NULL }

/* Reads the arguments after the limits. */
#define PY_PARSE(call, format, ...) \
    py_check(PyArg_ParseTuple((call)->arguments, "O" format, &(PyObject *){NULL}, __VA_ARGS__))

/* Between these two no Python object may be touched. A body may return between them. */
void py_release_gil(py_call *call);
void py_take_gil(py_call *call);

static inline fw_status py_check(bool succeeded) {
    return succeeded ? FW_OK : PY_RAISED;
}

/* Makes a new reference the return value. NULL means that an exception is set. */
static inline fw_status py_answer(py_call *call, PyObject *answer) {
    call->answer = answer;
    return py_check(answer);
}

/* Appends a new reference and releases it. False if that fails, or if the item is NULL. */
static inline bool py_append(PyObject *list, PyObject *item) {
    bool done = item && PyList_Append(list, item) == 0;
    Py_XDECREF(item);
    return done;
}

/* A tuple of ints for a shape, a cell or strides. The numbers are read as signed. */
PyObject *py_tuple_of(const size_t *numbers, size_t count);

#endif
