/* The frame of every call from Python: its context, what it borrows, the GIL and its failure.
 *
 * A function of the extension is a job that returns a status, as the library's are, and the frame
 * cleans up after it. The package has checked what only needs a better message; the jobs check all
 * that memory safety needs. */
#ifndef FW_EXTENSION_CALL_H
#define FW_EXTENSION_CALL_H

#include <Python.h>
#include <string.h>

#include "base/context.h"

/* The status of a job that has set a Python exception. */
#define PY_RAISED FW_ERROR_CALLBACK

enum {
    PY_MOST_BUFFERS = 10,
    /* A smaller field takes microseconds, and waiting to get the GIL back would take longer. */
    PY_CELLS_WORTH_THE_GIL = 4096
};

typedef struct py_call {
    fw_context *context;
    fw_pool pool; /* lasts for the call */
    PyObject *arguments;
    PyObject *answer;      /* None if the job leaves it NULL */
    PyThreadState *thread; /* set while the GIL is released */
    double next_look;      /* when to look for signals again */
    bool interrupted;      /* a signal's handler has raised */
    size_t buffer_count;
    Py_buffer buffers[PY_MOST_BUFFERS];
} py_call;

/* The GIL guards these. */
typedef struct py_module {
    fw_context *spare; /* kept between calls for its scratch */
    fw_context *plain; /* without callbacks, for work that keeps the GIL */
    size_t memory;     /* the default budget in a container; elsewhere 0, for the library's own */
} py_module;

/* The first argument of every job is its limits: None, or threads and bytes, with 0 for default. */
PyObject *py_run(PyObject *module, PyObject *arguments, fw_status (*job)(py_call *call));

/* Defines the function that runs a job, and gives its row in a table of methods. */
#define PY_DEFINE(job)                                                    \
    static PyObject *job##_entry(PyObject *module, PyObject *arguments) { \
        return py_run(module, arguments, job);                            \
    }
#define PY_METHOD(job) \
    { #job, job##_entry, METH_VARARGS, NULL }

/* Reads the arguments after the limits. */
#define PY_PARSE(call, format, ...) \
    py_check(PyArg_ParseTuple((call)->arguments, "O" format, &(PyObject *){NULL}, __VA_ARGS__))

/* Between these two no Python object may be touched. A job may return between them. */
void py_release_gil(py_call *call);
void py_take_gil(py_call *call);

static inline fw_status py_check(bool succeeded) {
    return succeeded ? FW_OK : PY_RAISED;
}

/* Takes over a new reference, or the failure to make one. */
static inline fw_status py_answer(py_call *call, PyObject *answer) {
    call->answer = answer;
    return py_check(answer);
}

/* Appends a new reference and gives it up; false after a failure, also to make it. */
static inline bool py_append(PyObject *list, PyObject *item) {
    bool done = item && PyList_Append(list, item) == 0;
    Py_XDECREF(item);
    return done;
}

/* A shape, a cell or strides, whose items all fit a signed integer. */
PyObject *py_tuple_of(const size_t *numbers, size_t count);

#endif
