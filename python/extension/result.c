#include "extension/result.h"

#include "extension/functions.h"
#include "fewest/paths.h"

PyObject *py_summary_of(const fw_result *result) {
    return Py_BuildValue("iKNz", (int)fw_result_outcome(result),
                         (unsigned long long)fw_result_at_least(result),
                         py_message(fw_result_reason(result)), fw_result_count(result));
}

PyObject *py_stats_of(const fw_result *result) {
    size_t count;
    const fw_layer *layers = fw_result_layers(result, &count);
    PyObject *list = PyList_New(0);
    for (size_t at = 0; list && at < count; at++) {
        const char *side = layers[at].side == FW_FORWARD ? "forward" : "backward";
        if (!py_append(list, Py_BuildValue("sKK", side, (unsigned long long)layers[at].depth,
                                           (unsigned long long)layers[at].size))) {
            Py_CLEAR(list);
        }
    }
    return list ? Py_BuildValue("NKN", py_message(fw_result_method(result)),
                                (unsigned long long)fw_result_visited(result), list)
                : NULL;
}

PY_FUNCTION(summary) {
    py_handle_arg result = {.kind = &py_result_kind};
    FW_TRY(PY_PARSE(call, "O&", py_take_handle, &result));
    return py_answer(call, py_summary_of(result.pointer));
}

PY_FUNCTION(stats) {
    py_handle_arg result = {.kind = &py_result_kind};
    FW_TRY(PY_PARSE(call, "O&", py_take_handle, &result));
    return py_answer(call, py_stats_of(result.pointer));
}

PY_FUNCTION(timed_out) {
    py_handle_arg result = {.kind = &py_result_kind};
    FW_TRY(PY_PARSE(call, "O&", py_take_handle, &result));
    return py_answer(call, PyBool_FromLong(fw_result_timed_out(result.pointer)));
}

/* The iterations of IDA*, and its tables. */
PY_FUNCTION(passes) {
    py_handle_arg result = {.kind = &py_result_kind};
    size_t count;
    FW_TRY(PY_PARSE(call, "O&", py_take_handle, &result));
    FW_TRY(py_answer(call, Py_BuildValue("[][]")));
    const fw_iteration *pass = fw_result_iterations(result.pointer, &count);
    for (; count > 0; count--, pass++) {
        FW_TRY(py_check(py_append(PyTuple_GetItem(call->answer, 0),
                                  Py_BuildValue("KK", (unsigned long long)pass->depth,
                                                (unsigned long long)pass->nodes))));
    }
    const fw_table_figures *table = fw_result_tables(result.pointer, &count);
    for (; count > 0; count--, table++) {
        PyObject *figures =
            Py_BuildValue("NKKdKN", py_message(table->pattern), (unsigned long long)table->entries,
                          (unsigned long long)table->bytes, table->mean_depth,
                          (unsigned long long)table->lookups, PyBool_FromLong(table->loaded));
        FW_TRY(py_check(py_append(PyTuple_GetItem(call->answer, 1), figures)));
    }
    return FW_OK;
}

static PyObject *state_of(PyObject *result, const void *state, const char *text) {
    const py_handle *searched = py_handle_in(py_handle_in(result)->owner);
    if (PyErr_CheckSignals() != 0) {
        return NULL;
    }
    return searched->kind->state ? searched->kind->state(searched, state)
                                 : PyUnicode_FromString(text);
}

/* The current path of `paths`, or without that the result's own. */
static fw_status answer_path(py_call *call, PyObject *capsule, const fw_paths *paths) {
    const fw_result *result = py_handle_in(capsule)->pointer;
    FW_TRY(py_answer(call, PyList_New(0)));
    for (uint64_t step = 0; (int64_t)step <= fw_result_moves(result); step++) {
        const void *state = paths ? fw_paths_state(paths, step) : fw_result_state(result, step);
        const char *text = paths ? fw_paths_text(paths, step) : fw_result_text(result, step);
        FW_TRY(py_check(py_append(call->answer, state_of(capsule, state, text))));
    }
    return FW_OK;
}

PY_FUNCTION(states) {
    py_handle_arg result = {.kind = &py_result_kind};
    FW_TRY(PY_PARSE(call, "O&", py_take_handle, &result));
    return answer_path(call, result.capsule, NULL);
}

static void free_paths(void *paths) {
    fw_paths_free(paths);
}

static const py_kind PATHS = {.name = "fewest.paths", .free = free_paths};

PY_FUNCTION(open_paths) {
    py_handle_arg result = {.kind = &py_result_kind};
    fw_paths *paths;
    FW_TRY(PY_PARSE(call, "O&", py_take_handle, &result));
    FW_TRY(fw_paths_create(call->context, result.pointer, &paths));
    return py_answer_handle(call,
                            (py_handle){.kind = &PATHS, .pointer = paths, .owner = result.capsule});
}

/* A generator holds the capsule, and Python lets only one thread run that at a time. */
PY_FUNCTION(next_path) {
    py_handle_arg paths = {.kind = &PATHS};
    bool more;
    FW_TRY(PY_PARSE(call, "O&", py_take_handle, &paths));
    FW_TRY(fw_paths_next(call->context, paths.pointer, &more));
    return more ? answer_path(call, py_handle_in(paths.capsule)->owner, paths.pointer) : FW_OK;
}

typedef struct py_edge_list {
    PyObject *result;
    PyObject *list;
} py_edge_list;

static bool add_edge(void *user, const fw_edge *edge) {
    const py_edge_list *edges = user;
    PyObject *from = state_of(edges->result, edge->from, edge->from_text);
    PyObject *to = from ? state_of(edges->result, edge->to, edge->to_text) : NULL;
    bool added = to && py_append(edges->list, PyTuple_Pack(2, from, to));
    Py_XDECREF(from);
    Py_XDECREF(to);
    return added;
}

PY_FUNCTION(edges) {
    py_handle_arg result = {.kind = &py_result_kind};
    FW_TRY(PY_PARSE(call, "O&", py_take_handle, &result));
    FW_TRY(py_answer(call, PyList_New(0)));
    FW_TRY(fw_result_edges(call->context, result.pointer, add_edge,
                           &(py_edge_list){result.capsule, call->answer}));
    return py_check(!PyErr_Occurred());
}

PyMethodDef py_result_functions[] = {PY_METHOD(summary),   PY_METHOD(stats),  PY_METHOD(timed_out),
                                     PY_METHOD(passes),    PY_METHOD(states), PY_METHOD(open_paths),
                                     PY_METHOD(next_path), PY_METHOD(edges),  {0}};
