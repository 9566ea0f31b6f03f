/* The library's handles as capsules, which free them and keep alive what they borrow. */
#ifndef FW_EXTENSION_HANDLE_H
#define FW_EXTENSION_HANDLE_H

#include "extension/call.h"
#include "fewest/search.h"

typedef struct py_handle py_handle;

typedef struct py_kind {
    const char *name;
    void (*free)(void *pointer);
    /* Converts a state of a result whose search was on this handle; NULL uses the state's text. */
    PyObject *(*state)(const py_handle *searched, const void *state);
} py_kind;

struct py_handle {
    const py_kind *kind;
    void *pointer;
    PyObject *owner; /* the capsule of what it borrows, or NULL */
    size_t dims;     /* of a map */
};

/* A new capsule, for which the call holds the GIL. On failure the pointer is freed. */
PyObject *py_capsule_of(const py_call *call, py_handle handle);

/* Makes such a capsule the call's answer, taking the GIL. */
fw_status py_answer_handle(py_call *call, py_handle handle);

/* The same for the result of searching what the capsule `searched` holds. */
fw_status py_answer_result(py_call *call, fw_result *result, PyObject *searched);

/* The handle in a capsule that is known to be one of ours. */
const py_handle *py_handle_in(PyObject *capsule);

/* An argument that must be a capsule of this kind, for PY_PARSE's "O&" with py_take_handle. */
typedef struct py_handle_arg {
    const py_kind *kind;
    PyObject *capsule;
    void *pointer;
} py_handle_arg;

int py_take_handle(PyObject *object, void *argument);

/* For "O&" too: fills in an fw_search_options from a tuple of its fields. */
int py_take_search(PyObject *tuple, void *options);

extern const py_kind py_result_kind;

#endif
