/* The inner loop of fewest.search: breadth-first search over Python objects.
 *
 * The library's engine wants states as bytes, finishes each layer, and may expand a state twice.
 * Python callbacks cost far more than the search does, so this loop expands each state only once,
 * and stops at the first goal. */
#include "extension/functions.h"
#include "extension/successors.h"

typedef struct py_expansion {
    PyObject *parents; /* a dict from each visited state to the one that led to it */
    PyObject *ends;    /* the states to stop at: a dict, a predicate, or None */
    Py_ssize_t most;   /* stop as soon as `parents` holds more states than this */
    PyObject *layer;
    PyObject *parent; /* the state being expanded */
} py_expansion;

static inline py_verdict visit(void *search, PyObject *state) {
    const py_expansion *self = search;
    int seen = PyDict_Contains(self->parents, state);
    if (seen != 0) {
        return seen < 0 ? PY_FAILED : PY_GO_ON;
    }
    if (PyDict_SetItem(self->parents, state, self->parent) != 0 ||
        PyList_Append(self->layer, state) != 0) {
        return PY_FAILED;
    }
    return PyDict_Size(self->parents) > self->most ? PY_TOO_MANY : py_test_goal(self->ends, state);
}

/* Appends the unvisited successors of `frontier` to a list, which may be `frontier` itself. Returns
 * the verdict; a goal is the last state appended. */
PY_FUNCTION(expand_layer) {
    PyObject *frontier;
    PyObject *successors;
    double seconds;
    py_expansion self = {0};
    FW_TRY(PY_PARSE(call, "O!O!OO!Ond", &PyList_Type, &frontier, &PyList_Type, &self.layer,
                    &successors, &PyDict_Type, &self.parents, &self.ends, &self.most, &seconds));
    py_watch watch = py_watch_for(seconds);
    py_verdict verdict = PY_GO_ON;
    for (Py_ssize_t at = 0; verdict == PY_GO_ON && at < PyList_Size(frontier); at++) {
        self.parent = Py_NewRef(PyList_GetItem(frontier, at));
        verdict = py_expand(&watch, successors, self.parent, visit, &self);
        Py_DECREF(self.parent);
    }
    return py_answer(call, verdict == PY_FAILED ? NULL : PyLong_FromLong(verdict));
}

PyMethodDef py_search_functions[] = {PY_METHOD(expand_layer), {0}};
