/* The inner loop of fewest.search with a heuristic or costs: A* over Python objects.
 *
 * A state's estimate is its cost from a start plus the heuristic. The search's bound is the highest
 * estimate taken so far, and no path costs less. A state is opened again when a cheaper way to it
 * is found, so the heuristic need not be consistent. That alone can take exponential time. So
 * states whose estimates are below the bound are taken in order of their cost, which makes it
 * quadratic at worst: Martelli's algorithm B (1977). */
#include <float.h>

#include "base/heap.h"
#include "extension/functions.h"
#include "extension/successors.h"
#include "search/states.h"

/* To find every best path the search goes this much past the best cost, for the rounding of sums.
 */
static const double ROUNDING = 1 + 1e-9;

typedef struct py_node {
    PyObject *state;
    size_t parent; /* FW_ABSENT at a start */
    double cost;   /* from a start */
    double step;   /* the cost of the move from the parent */
    double left;   /* the heuristic */
    bool is_whole; /* that move's cost was an integer */
    bool is_open;
} py_node;

/* A state's key in the set. So it is hashed once a visit, where a dict would do it twice or more.
 */
typedef struct py_state_key {
    Py_hash_t hash;
    size_t collisions; /* the earlier states with that hash */
} py_state_key;

typedef struct py_a_star {
    PyObject *successors;
    PyObject *ends;
    PyObject *heuristic; /* or None, as `cost` may be */
    PyObject *cost;
    PyObject *costs; /* None, or a dict to get the cost of each state that a best path might use */
    PyObject *goals; /* a list that gets the goals found */
    Py_ssize_t most_states;
    double most_cost;

    fw_pool *pool;
    fw_status status; /* of an allocation that failed */
    fw_state_set keys;
    py_node *nodes; /* one for each key */
    size_t count;
    fw_heap open;
    fw_heap ties; /* the open nodes whose estimates equal the bound */
    double bound;
    size_t parent; /* the node being expanded */
    size_t goal;   /* the first found */
} py_a_star;

static bool succeeded(py_a_star *self, fw_status status) {
    self->status = status;
    return status == FW_OK;
}

static py_verdict bad_answer(PyObject *error, const char *needed, PyObject *answer, PyObject *from,
                             PyObject *to) {
    if (to) {
        PyErr_Format(error, "cost(%R, %R) must be %s, not %R", from, to, needed, answer);
    } else {
        PyErr_Format(error, "heuristic(%R) must be %s, not %R", from, needed, answer);
    }
    return PY_FAILED;
}

/* Calls cost(from, to), or heuristic(from) if `to` is NULL. */
static py_verdict ask(PyObject *function, PyObject *from, PyObject *to, double *number,
                      bool *is_whole) {
    PyObject *answer = PyObject_CallFunctionObjArgs(function, from, to, NULL);
    if (!answer) {
        return PY_FAILED;
    }
    py_verdict verdict = PY_GO_ON;
    bool is_int = PyLong_CheckExact(answer);
    *number = is_int ? PyLong_AsDouble(answer) : PyFloat_AsDouble(answer);
    *is_whole = is_int || (PyIndex_Check(answer) && *number == floor(*number));
    if (*number == -1 && PyErr_Occurred()) {
        verdict = PY_FAILED;
        if (PyErr_ExceptionMatches(PyExc_TypeError)) {
            PyErr_Clear();
            bad_answer(PyExc_TypeError, "an int or a float", answer, from, to);
        }
    } else if (isnan(*number) || (to && *number < 0)) {
        verdict = bad_answer(PyExc_ValueError, to ? "0 or more" : "a number", answer, from, to);
    }
    Py_DECREF(answer);
    return verdict;
}

static py_verdict add_node(py_a_star *self, PyObject *state) {
    if (!succeeded(self, FW_RESERVE(self->pool, self->nodes, self->count + 1))) {
        return PY_FAILED;
    }
    py_node *node = &self->nodes[self->count++];
    *node = (py_node){.state = Py_NewRef(state), .cost = INFINITY};
    if (self->count > (size_t)self->most_states) {
        return PY_TOO_MANY;
    }
    if (self->heuristic == Py_None) {
        return PY_GO_ON;
    }
    py_verdict verdict = ask(self->heuristic, state, NULL, &node->left, &(bool){false});
    node->left = node->left > 0 ? node->left : 0; /* less would let a goal be taken too soon */
    return verdict;
}

/* Gives a state's node, which it adds if the state is new. */
static py_verdict find_node(py_a_star *self, PyObject *state, size_t *node) {
    py_state_key key = {.hash = PyObject_Hash(state)};
    for (; key.hash != -1 && succeeded(self, fw_state_add(&self->keys, &key, node));
         key.collisions++) {
        if (*node == self->count) {
            return add_node(self, state);
        }
        int same = PyObject_RichCompareBool(self->nodes[*node].state, state, Py_EQ);
        if (same != 0) {
            return same < 0 ? PY_FAILED : PY_GO_ON;
        }
    }
    return PY_FAILED;
}

/* Infinity means that there is no way, so a sum that overflows stops short of it. */
static double sum_of(double a, double b) {
    return FW_MIN(a + b, DBL_MAX);
}

/* Doubles from 0 up are in the order of their bits. */
static uint64_t bits_of(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

/* Of equal estimates, the state that seems nearest to a goal comes first, and then the oldest. */
static bool push_tie(py_a_star *self, size_t node) {
    uint64_t key = (bits_of(self->nodes[node].left) >> 32 << 32) | (uint32_t)node;
    return succeeded(self, fw_heap_push(self->pool, &self->ties, (fw_heap_entry){key, node}));
}

static bool push(py_a_star *self, size_t node) {
    double cost = self->nodes[node].cost;
    double estimate = sum_of(cost, self->nodes[node].left);
    if (estimate == self->bound) {
        return push_tie(self, node);
    }
    fw_heap_entry entry = {bits_of(estimate < self->bound ? cost : estimate), node};
    return succeeded(self, fw_heap_push(self->pool, &self->open, entry));
}

static inline py_verdict relax(void *search, PyObject *state) {
    py_a_star *self = search;
    bool is_start = self->parent == FW_ABSENT;
    double step = is_start ? 0 : 1;
    bool is_whole = true;
    if (self->cost != Py_None && !is_start &&
        ask(self->cost, self->nodes[self->parent].state, state, &step, &is_whole) == PY_FAILED) {
        return PY_FAILED;
    }
    if (step == INFINITY) {
        return PY_GO_ON;
    }
    size_t index;
    py_verdict verdict = find_node(self, state, &index);
    if (verdict != PY_GO_ON) {
        return verdict;
    }
    py_node *node = &self->nodes[index];
    double cost = is_start ? 0 : sum_of(self->nodes[self->parent].cost, step);
    if (cost >= node->cost || node->left == INFINITY) {
        return PY_GO_ON;
    }
    *node = (py_node){node->state, self->parent, cost, step, node->left, is_whole, .is_open = true};
    return push(self, index) ? PY_GO_ON : PY_FAILED;
}

/* Raises the bound to the least key, and makes ties of the open nodes that have it. */
static bool raise_bound(py_a_star *self) {
    fw_heap *open = &self->open;
    for (uint64_t least = open->entries[0].key; open->count > 0 && open->entries[0].key == least;) {
        size_t node = fw_heap_pop(open).item;
        if (self->nodes[node].is_open) {
            memcpy(&self->bound, &least, sizeof self->bound);
            if (!push_tie(self, node)) {
                return false;
            }
        }
    }
    return true;
}

/* Closes the next node and gives it, or FW_ABSENT if none is open. A node that was improved has
 * several entries, and the first to come up closes it. */
static py_verdict pop(py_a_star *self, size_t *node) {
    while (self->open.count > 0 || self->ties.count > 0) {
        bool is_below = self->open.count > 0 && self->open.entries[0].key < bits_of(self->bound);
        if (is_below || self->ties.count > 0) {
            *node = fw_heap_pop(is_below ? &self->open : &self->ties).item;
            if (self->nodes[*node].is_open) {
                self->nodes[*node].is_open = false;
                return PY_GO_ON;
            }
        } else if (!raise_bound(self)) {
            return PY_FAILED;
        }
    }
    *node = FW_ABSENT;
    return PY_GO_ON;
}

static bool record_cost(const py_a_star *self, const py_node *node) {
    PyObject *cost = PyFloat_FromDouble(node->cost);
    bool done = cost && PyDict_SetItem(self->costs, node->state, cost) == 0;
    Py_XDECREF(cost);
    return done;
}

/* Expands a node, unless it is a goal. */
static py_verdict settle(py_a_star *self, py_watch *watch, size_t index) {
    const py_node *node = &self->nodes[index];
    if (self->costs != Py_None && !record_cost(self, node)) {
        return PY_FAILED;
    }
    py_verdict verdict = py_test_goal(self->ends, node->state);
    if (verdict != PY_AT_GOAL) {
        self->parent = index;
        return verdict == PY_GO_ON ? py_expand(watch, self->successors, node->state, relax, self)
                                   : verdict;
    }
    if (self->goal == FW_ABSENT) {
        self->goal = index;
        self->most_cost = node->cost * ROUNDING;
    }
    if (PyList_Append(self->goals, node->state) != 0) {
        return PY_FAILED;
    }
    return self->costs == Py_None ? PY_AT_GOAL : PY_GO_ON;
}

static py_verdict search_from(py_a_star *self, py_watch *watch, PyObject *starts) {
    py_verdict verdict = py_visit_each(watch, starts, relax, self);
    size_t node = FW_ABSENT;
    while (verdict == PY_GO_ON && (verdict = pop(self, &node)) == PY_GO_ON) {
        if (node == FW_ABSENT || self->bound > self->most_cost) {
            py_verdict unsolved = node == FW_ABSENT ? PY_GO_ON : PY_TOO_FAR;
            return self->goal == FW_ABSENT ? unsolved : PY_AT_GOAL;
        }
        verdict = settle(self, watch, node);
    }
    return verdict;
}

/* The states up to the goal, the sum of the moves' costs, and whether all those were integers. It
 * turns the goal's chain of parents round, to add the costs in the order of the path. */
static PyObject *trace_path(py_a_star *self) {
    size_t first = FW_ABSENT;
    for (size_t node = self->goal; node != FW_ABSENT;) {
        size_t parent = self->nodes[node].parent;
        self->nodes[node].parent = first;
        first = node;
        node = parent;
    }
    PyObject *states = PyList_New(0);
    double cost = 0;
    bool is_whole = true;
    for (size_t node = first; states && node != FW_ABSENT; node = self->nodes[node].parent) {
        cost += self->nodes[node].step;
        is_whole = is_whole && self->nodes[node].is_whole;
        if (PyList_Append(states, self->nodes[node].state) != 0) {
            Py_CLEAR(states);
        }
    }
    return Py_BuildValue("NdO", states, cost, is_whole ? Py_True : Py_False);
}

/* Returns the verdict, the bound, the number of states, and what trace_path gives. */
PY_FUNCTION(a_star) {
    PyObject *starts;
    double seconds;
    py_a_star self = {.pool = &call->pool,
                      .keys = fw_state_set_make(&call->pool, sizeof(py_state_key)),
                      .parent = FW_ABSENT,
                      .goal = FW_ABSENT};
    FW_TRY(PY_PARSE(call, "(OOOOO)(ndd)OO!", &starts, &self.successors, &self.ends, &self.heuristic,
                    &self.cost, &self.most_states, &self.most_cost, &seconds, &self.costs,
                    &PyList_Type, &self.goals));
    py_watch watch = py_watch_for(seconds);
    py_verdict verdict = search_from(&self, &watch, starts);
    if (verdict != PY_FAILED) {
        call->answer = Py_BuildValue("idnN", (int)verdict, self.bound, (Py_ssize_t)self.count,
                                     trace_path(&self));
    }
    for (size_t node = 0; node < self.count; node++) {
        Py_DECREF(self.nodes[node].state);
    }
    FW_TRY(self.status);
    return py_check(call->answer);
}

PyMethodDef py_a_star_functions[] = {PY_METHOD(a_star), {0}};
