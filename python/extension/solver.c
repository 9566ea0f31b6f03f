/* The functions behind Puzzle.solve and Puzzle.solutions. Python lets one thread at a time use a
 * solver. */
#include "fewest/solver.h"

#include "extension/arguments.h"
#include "extension/functions.h"
#include "extension/notes.h"
#include "extension/puzzle.h"
#include "extension/result.h"
#include "formats/puzzle/puzzle.h"

typedef struct py_solver {
    fw_solver *solver;
    const fw_puzzle *puzzle;
    fw_table_folder folder;
    char path[]; /* the folder's, or "" */
} py_solver;

static void free_solver(void *pointer) {
    py_solver *self = pointer;
    fw_solver_free(self->solver);
    PyMem_Free(self);
}

static PyObject *position_of(const py_handle *solver, const void *state) {
    return py_spell_state(fw_solver_puzzle(((const py_solver *)solver->pointer)->solver), state);
}

static const py_kind SOLVER = {.name = "fewest.solver", .free = free_solver, .state = position_of};

static void free_solutions(void *solutions) {
    fw_solutions_free(solutions);
}

static const py_kind SOLUTIONS = {.name = "fewest.solutions", .free = free_solutions};

static fw_status open_solver(py_call *call, py_solver *self, const char *goal,
                             fw_solver_options options) {
    uint8_t position[2 * FW_MAX_PUZZLE_SLOTS];
    FW_TRY(goal ? fw_parse_position(&call->pool, self->puzzle, goal, position) : FW_OK);
    options.goal = goal ? position : NULL;
    FW_TRY(self->folder.path ? fw_table_folder_open(call->context, &self->folder, &options.store)
                             : FW_OK);
    return fw_solver_create(call->context, self->puzzle, &options, &self->solver);
}

PY_FUNCTION(make_solver) {
    py_handle_arg puzzle = {.kind = &py_puzzle_kind};
    const char *goal, *folder = NULL;
    PyObject *ignore;
    fw_solver_options options = {.struct_size = sizeof options};
    FW_TRY(PY_PARSE(call, "O&zO|y", py_take_handle, &puzzle, &goal, &ignore, &folder));
    FW_TRY(py_texts(call, ignore, "set to ignore", &options.ignore, &options.ignore_count));
    size_t size = folder ? strlen(folder) : 0;
    py_solver *self = PyMem_Calloc(1, sizeof *self + size + 1);
    if (!self) {
        return py_check(PyErr_NoMemory());
    }
    self->puzzle = puzzle.pointer;
    self->folder.path = folder ? memcpy(self->path, folder, size) : NULL;
    py_release_gil(call);
    fw_status status = open_solver(call, self, goal, options);
    py_take_gil(call);
    if (status != FW_OK) {
        free_solver(self);
        return status;
    }
    return py_answer_handle(call,
                            (py_handle){.kind = &SOLVER, .pointer = self, .owner = puzzle.capsule});
}

/* Until the next call on this solver, the notes about its folder go to `notes`. */
static void take_notes(py_solver *self, py_notes *notes) {
    fw_file_options file = py_file_options(notes, NULL);
    self->folder.note = file.note;
    self->folder.user = file.user;
}

PY_FUNCTION(solve) {
    py_handle_arg solver = {.kind = &SOLVER};
    const char *state, *moves;
    fw_search_options options;
    uint8_t position[2 * FW_MAX_PUZZLE_SLOTS];
    fw_result *result;
    FW_TRY(PY_PARSE(call, "O&zsO&", py_take_handle, &solver, &state, &moves, py_take_search,
                    &options));
    py_solver *self = solver.pointer;
    py_notes notes = {.call = call};
    take_notes(self, &notes);
    py_release_gil(call);
    FW_TRY(py_apply_moves(call, self->puzzle, state, moves, position));
    FW_TRY(fw_solver_solve(call->context, self->solver, position, &options, &result));
    FW_TRY(py_answer_result(call, result, solver.capsule));
    return py_warn(&notes, self->path);
}

PY_FUNCTION(solution) {
    py_handle_arg result = {.kind = &py_result_kind};
    FW_TRY(PY_PARSE(call, "O&", py_take_handle, &result));
    FW_TRY(py_answer(call, PyList_New(0)));
    for (int64_t step = 1; step <= fw_result_moves(result.pointer); step++) {
        const char *name = fw_result_text(result.pointer, (uint64_t)step);
        FW_TRY(py_check(PyErr_CheckSignals() == 0 && py_append(call->answer, py_message(name))));
    }
    return FW_OK;
}

PY_FUNCTION(open_solutions) {
    py_handle_arg solver = {.kind = &SOLVER};
    const char *state, *moves;
    unsigned long long longest;
    fw_solutions_options options = {.struct_size = sizeof options};
    uint8_t position[2 * FW_MAX_PUZZLE_SLOTS];
    fw_solutions *list;
    FW_TRY(PY_PARSE(call, "O&zsKd", py_take_handle, &solver, &state, &moves, &longest,
                    &options.time_limit));
    const py_solver *self = solver.pointer;
    options.longest = longest;
    FW_TRY(py_apply_moves(call, self->puzzle, state, moves, position));
    FW_TRY(fw_solutions_create(call->context, self->solver, position, &options, &list));
    return py_answer_handle(
        call, (py_handle){.kind = &SOLUTIONS, .pointer = list, .owner = solver.capsule});
}

/* The moves of the next solution, None at the end, or past the time limit a text that says so. */
PY_FUNCTION(next_solution) {
    py_handle_arg list = {.kind = &SOLUTIONS};
    bool more;
    FW_TRY(PY_PARSE(call, "O&", py_take_handle, &list));
    py_solver *self = py_handle_in(py_handle_in(list.capsule)->owner)->pointer;
    py_notes notes = {.call = call};
    take_notes(self, &notes);
    py_release_gil(call);
    fw_status status = fw_solutions_next(call->context, list.pointer, &more);
    py_take_gil(call);
    if (fw_solutions_timed_out(list.pointer)) {
        return py_answer(call, py_message(fw_context_error(call->context)));
    }
    FW_TRY(status);
    FW_TRY(more ? py_answer(call, PyList_New(0)) : FW_OK);
    for (uint64_t at = 0; fw_solutions_move(list.pointer, at); at++) {
        FW_TRY(py_check(py_append(call->answer, py_message(fw_solutions_move(list.pointer, at)))));
    }
    return py_warn(&notes, self->path);
}

PyMethodDef py_solver_functions[] = {PY_METHOD(make_solver),   PY_METHOD(solve),
                                     PY_METHOD(solution),      PY_METHOD(open_solutions),
                                     PY_METHOD(next_solution), {0}};
