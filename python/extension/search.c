/* The inner loop of fewest.search.
 *
 * The library's engine wants states as bytes, finishes each layer, and may ask about a state twice.
 * Python's callbacks cost far more than the search does, so this loop instead calls each state's
 * once, and stops at the first goal. */
#include "extension/call.h"
#include "extension/functions.h"

typedef struct growth {
    PyObject *successors;
    PyObject *parents; /* a dict from each visited state to the one that led to it */
    PyObject *ends;    /* a dict of the states that stop it, a test for them, or None */
    Py_ssize_t most;   /* in `parents`; one more stops it too */
    PyObject *layer;
    unsigned ticks;
} growth;

enum {
    FAILED = -1,
    GO_ON = 0,
    STOP = 1,
    TICKS_PER_LOOK = 4096
};

static int is_end(const growth *work, PyObject *state) {
    if (work->ends == Py_None) {
        return GO_ON;
    }
    if (PyDict_CheckExact(work->ends)) {
        return PyDict_Contains(work->ends, state);
    }
    PyObject *verdict = PyObject_CallFunctionObjArgs(work->ends, state, NULL);
    int truth = verdict ? PyObject_IsTrue(verdict) : FAILED;
    Py_XDECREF(verdict);
    return truth;
}

/* Callbacks written in C look for no signal, and may yield states for ever. */
static int visit(growth *work, PyObject *state, PyObject *parent) {
    if (++work->ticks % TICKS_PER_LOOK == 0 && PyErr_CheckSignals() != 0) {
        return FAILED;
    }
    int seen = PyDict_Contains(work->parents, state);
    if (seen != 0) {
        return seen < 0 ? FAILED : GO_ON;
    }
    if (PyDict_SetItem(work->parents, state, parent) != 0 ||
        PyList_Append(work->layer, state) != 0) {
        return FAILED;
    }
    return PyDict_Size(work->parents) > work->most ? STOP : is_end(work, state);
}

static int visit_each(growth *work, PyObject *states, PyObject *parent) {
    PyObject *iterator = PyObject_GetIter(states);
    int verdict = iterator ? GO_ON : FAILED;
    for (PyObject *state; verdict == GO_ON && (state = PyIter_Next(iterator));) {
        verdict = visit(work, state, parent);
        Py_DECREF(state);
    }
    Py_XDECREF(iterator);
    return PyErr_Occurred() ? FAILED : verdict;
}

/* The same without an iterator. A callback may change the list meanwhile. */
static int visit_list(growth *work, PyObject *states, PyObject *parent) {
    bool list = PyList_CheckExact(states);
    int verdict = GO_ON;
    for (Py_ssize_t at = 0; verdict == GO_ON && at < Py_SIZE(states); at++) {
        PyObject *state =
            Py_NewRef(list ? PyList_GetItem(states, at) : PyTuple_GetItem(states, at));
        verdict = visit(work, state, parent);
        Py_DECREF(state);
    }
    return verdict;
}

static int expand(growth *work, PyObject *parent) {
    PyObject *states = PyObject_CallFunctionObjArgs(work->successors, parent, NULL);
    if (!states) {
        return FAILED;
    }
    bool listed = PyList_CheckExact(states) || PyTuple_CheckExact(states);
    int verdict = listed ? visit_list(work, states, parent) : visit_each(work, states, parent);
    Py_DECREF(states);
    return verdict;
}

/* Appends the new successors of `frontier` to a list, which may be `frontier` itself, and says
 * whether the last of them stopped it.
 */
static fw_status grow(py_call *call) {
    PyObject *frontier;
    growth work = {0};
    FW_TRY(PY_PARSE(call, "O!O!OO!On", &PyList_Type, &frontier, &PyList_Type, &work.layer,
                    &work.successors, &PyDict_Type, &work.parents, &work.ends, &work.most));
    int verdict = GO_ON;
    for (Py_ssize_t at = 0; verdict == GO_ON && at < PyList_Size(frontier); at++) {
        PyObject *parent = Py_NewRef(PyList_GetItem(frontier, at));
        verdict = expand(&work, parent);
        Py_DECREF(parent);
    }
    return py_answer(call, verdict == FAILED ? NULL : PyBool_FromLong(verdict));
}

PY_DEFINE(grow)

PyMethodDef py_search_functions[] = {PY_METHOD(grow), {0}};
