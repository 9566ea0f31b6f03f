/* What the searches over Python's states share: calling the user's functions, and the clock. */
#ifndef FW_EXTENSION_SUCCESSORS_H
#define FW_EXTENSION_SUCCESSORS_H

#include <math.h>

#include "extension/call.h"

/* What a step of a search says. python/fewest/_limits.py has the same numbers. */
typedef enum py_verdict {
    PY_FAILED = -1, /* an exception is set */
    PY_GO_ON = 0,
    PY_AT_GOAL = 1,
    PY_TOO_MANY = 2, /* states */
    PY_TOO_LATE = 3,
    PY_TOO_FAR = 4
} py_verdict;

enum {
    PY_STEPS_PER_SIGNAL_CHECK = 4096
};

typedef struct py_watch {
    double deadline; /* by fw_clock, or infinity */
    unsigned steps;
} py_watch;

static inline py_watch py_watch_for(double seconds) {
    return (py_watch){.deadline = isinf(seconds) ? seconds : fw_clock() + seconds};
}

/* Checks for signals too: a callback written in C does not, and may yield states for ever. The
 * clock is read each time, since one callback may take any time. */
static inline py_verdict py_watch_step(py_watch *watch) {
    if (++watch->steps % PY_STEPS_PER_SIGNAL_CHECK == 0 && PyErr_CheckSignals() != 0) {
        return PY_FAILED;
    }
    return watch->deadline < INFINITY && fw_clock() >= watch->deadline ? PY_TOO_LATE : PY_GO_ON;
}

/* `ends` is a dict, a predicate, or None. */
static inline py_verdict py_test_goal(PyObject *ends, PyObject *state) {
    if (ends == Py_None) {
        return PY_GO_ON;
    }
    if (PyDict_CheckExact(ends)) {
        return (py_verdict)PyDict_Contains(ends, state);
    }
    PyObject *answer = PyObject_CallFunctionObjArgs(ends, state, NULL);
    py_verdict verdict = answer ? (py_verdict)PyObject_IsTrue(answer) : PY_FAILED;
    Py_XDECREF(answer);
    return verdict;
}

typedef py_verdict py_visit(void *search, PyObject *state);

static inline py_verdict py_visit_each(py_watch *watch, PyObject *states, py_visit *visit,
                                       void *search) {
    PyObject *iterator = PyObject_GetIter(states);
    py_verdict verdict = iterator ? PY_GO_ON : PY_FAILED;
    for (PyObject *state; verdict == PY_GO_ON && (state = PyIter_Next(iterator));) {
        verdict = py_watch_step(watch);
        verdict = verdict == PY_GO_ON ? visit(search, state) : verdict;
        Py_DECREF(state);
    }
    Py_XDECREF(iterator);
    return PyErr_Occurred() ? PY_FAILED : verdict;
}

/* The same without an iterator. A callback may change the list meanwhile. */
static inline py_verdict py_visit_list(py_watch *watch, PyObject *states, py_visit *visit,
                                       void *search) {
    bool list = PyList_CheckExact(states);
    py_verdict verdict = PY_GO_ON;
    for (Py_ssize_t at = 0; verdict == PY_GO_ON && at < Py_SIZE(states); at++) {
        PyObject *state =
            Py_NewRef(list ? PyList_GetItem(states, at) : PyTuple_GetItem(states, at));
        verdict = py_watch_step(watch);
        verdict = verdict == PY_GO_ON ? visit(search, state) : verdict;
        Py_DECREF(state);
    }
    return verdict;
}

/* Visits each of successors(parent), until a verdict is not to go on. */
static inline py_verdict py_expand(py_watch *watch, PyObject *successors, PyObject *parent,
                                   py_visit *visit, void *search) {
    py_verdict verdict = py_watch_step(watch);
    if (verdict != PY_GO_ON) {
        return verdict;
    }
    PyObject *states = PyObject_CallFunctionObjArgs(successors, parent, NULL);
    if (!states) {
        return PY_FAILED;
    }
    verdict = PyList_CheckExact(states) || PyTuple_CheckExact(states)
                  ? py_visit_list(watch, states, visit, search)
                  : py_visit_each(watch, states, visit, search);
    Py_DECREF(states);
    return verdict;
}

#endif
