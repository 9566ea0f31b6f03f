/* The functions behind fewest.Puzzle. Python holds a position as text, which fw_puzzle_parse checks
 * each time that it comes back. */
#include "extension/puzzle.h"

#include "extension/arguments.h"
#include "extension/functions.h"
#include "extension/notes.h"
#include "extension/result.h"
#include "fewest/formats.h"
#include "formats/checkpoint.h"
#include "formats/puzzle/puzzle.h"

static void free_puzzle(void *puzzle) {
    fw_puzzle_free(puzzle);
}

static PyObject *spell(const fw_puzzle *puzzle, const uint8_t *position) {
    char *text = PyMem_Malloc(FW_POSITION_TEXT_SIZE(fw_puzzle_slots(puzzle)));
    if (!text) {
        return PyErr_NoMemory();
    }
    fw_puzzle_spell(puzzle, position, text);
    PyObject *spelt = PyUnicode_FromString(text);
    PyMem_Free(text);
    return spelt;
}

PyObject *py_spell_state(const fw_puzzle *puzzle, const void *state) {
    uint8_t position[2 * FW_MAX_PUZZLE_SLOTS];
    fw_puzzle_unpack(puzzle, state, position);
    return spell(puzzle, position);
}

const py_kind py_puzzle_kind = {.name = "fewest.puzzle", .free = free_puzzle};

PY_FUNCTION(make_puzzle) {
    const char *name, *encoding;
    int builtin, quarter;
    PyObject *chosen;
    fw_puzzle *puzzle;
    FW_TRY(PY_PARSE(call, "yzpOp", &name, &encoding, &builtin, &chosen, &quarter));
    fw_puzzle_options options = {
        .struct_size = sizeof options, .builtin = builtin ? name : NULL, .quarter = quarter};
    FW_TRY(py_texts(call, chosen, "move", &options.chosen, &options.chosen_count));
    py_release_gil(call);
    py_notes notes = {.call = call};
    fw_file_options file = py_file_options(&notes, encoding);
    FW_TRY(builtin ? fw_puzzle_create(call->context, &options, &puzzle)
                   : fw_puzzle_read(call->context, name, &file, &options, &puzzle));
    FW_TRY(py_answer_handle(call, (py_handle){.kind = &py_puzzle_kind, .pointer = puzzle}));
    return py_warn(&notes, name);
}

/* The solved position, where scrambles begin, the ranking, and the searched moves. */
PY_FUNCTION(describe_puzzle) {
    py_handle_arg argument = {.kind = &py_puzzle_kind};
    FW_TRY(PY_PARSE(call, "O&", py_take_handle, &argument));
    const fw_puzzle *puzzle = argument.pointer;
    FW_TRY(py_answer(call, PyList_New(0)));
    FW_TRY(py_check(py_append(call->answer, spell(puzzle, fw_puzzle_solved(puzzle))) &&
                    py_append(call->answer, spell(puzzle, fw_puzzle_start(puzzle))) &&
                    py_append(call->answer, py_message(fw_puzzle_ranking(puzzle)))));
    for (size_t move = 0; fw_puzzle_move_name(puzzle, move); move++) {
        FW_TRY(py_check(py_append(call->answer, py_message(fw_puzzle_move_name(puzzle, move)))));
    }
    return FW_OK;
}

fw_status py_apply_moves(py_call *call, const fw_puzzle *puzzle, const char *state,
                         const char *moves, uint8_t *position) {
    char *words;
    memcpy(position, fw_puzzle_start(puzzle), 2 * fw_puzzle_slots(puzzle));
    FW_TRY(state ? fw_parse_position(&call->pool, puzzle, state, position) : FW_OK);
    FW_TRY(fw_copy_text(&call->pool, moves, strlen(moves), &words));
    return fw_apply_words(call->context, puzzle, words, position);
}

PY_FUNCTION(apply) {
    py_handle_arg puzzle = {.kind = &py_puzzle_kind};
    const char *state, *moves;
    uint8_t position[2 * FW_MAX_PUZZLE_SLOTS];
    FW_TRY(PY_PARSE(call, "O&zs", py_take_handle, &puzzle, &state, &moves));
    FW_TRY(py_apply_moves(call, puzzle.pointer, state, moves, position));
    return py_answer(call, spell(puzzle.pointer, position));
}

PY_FUNCTION(scrambles) {
    py_handle_arg puzzle = {.kind = &py_puzzle_kind};
    const char *path, *encoding;
    fw_text text;
    fw_scramble *entries;
    size_t count;
    FW_TRY(PY_PARSE(call, "O&yz", py_take_handle, &puzzle, &path, &encoding));
    py_release_gil(call);
    FW_TRY(fw_text_read_records(&call->pool, path, encoding, &text));
    FW_TRY(fw_parse_scrambles(&call->pool, &text, puzzle.pointer, &entries, &count));
    py_take_gil(call);
    FW_TRY(py_answer(call, PyList_New(0)));
    for (size_t at = 0; at < count; at++) {
        PyObject *state = spell(puzzle.pointer, entries[at].position);
        FW_TRY(py_check(state &&
                        py_append(call->answer, Py_BuildValue("zN", entries[at].name, state))));
    }
    return FW_OK;
}

typedef struct py_position_list {
    const fw_puzzle *puzzle;
    Py_ssize_t most;
    PyObject *states;
} py_position_list;

/* Stops the listing with RANGE once it is full. */
static fw_status list_states(void *user, const void *states, size_t count) {
    const py_position_list *list = user;
    size_t size = fw_puzzle_space(list->puzzle)->state_size;
    for (size_t at = 0; at < count && PyList_Size(list->states) < list->most; at++) {
        const char *state = (const char *)states + at * size;
        FW_TRY(py_check(PyErr_CheckSignals() == 0 &&
                        py_append(list->states, py_spell_state(list->puzzle, state))));
    }
    return PyList_Size(list->states) < list->most ? FW_OK : FW_ERROR_RANGE;
}

static fw_status answer_exploration(py_call *call, fw_exploration *exploration,
                                    py_position_list *list) {
    const fw_result *result = fw_exploration_result(exploration);
    py_take_gil(call);
    FW_TRY(py_check(!call->interrupted));
    FW_TRY(py_answer(call, Py_BuildValue("NN[]", py_summary_of(result), py_stats_of(result))));
    list->states = PyTuple_GetItem(call->answer, 2);
    if (list->most == 0 || fw_result_outcome(result) != FW_FOUND) {
        return FW_OK;
    }
    fw_status status = fw_exploration_states(call->context, exploration, list_states, list);
    return status == FW_ERROR_RANGE ? FW_OK : status;
}

/* With a folder, it resumes from there and saves there. */
static fw_status run_exploration(fw_context *context, const fw_puzzle *puzzle, const char *folder,
                                 fw_explore_options options, fw_exploration **exploration) {
    fw_checkpoint checkpoint = {
        .context = context, .folder = folder, .identity = fw_puzzle_identity(puzzle), .peers = 1};
    if (folder) {
        FW_TRY(fw_checkpoint_open(&checkpoint));
        fw_checkpoint_attach(&checkpoint, &options);
    }
    fw_status status = fw_puzzle_explore(context, puzzle, &options, exploration);
    fw_checkpoint_close(&checkpoint);
    return status;
}

PY_FUNCTION(explore) {
    py_handle_arg puzzle = {.kind = &py_puzzle_kind};
    long long depth;
    int store;
    const char *folder = NULL;
    py_position_list list;
    fw_exploration *exploration;
    FW_TRY(PY_PARSE(call, "O&Lin|y", py_take_handle, &puzzle, &depth, &store, &list.most, &folder));
    list.puzzle = puzzle.pointer;
    fw_explore_options options = {.struct_size = sizeof options,
                                  .bounded = depth >= 0,
                                  .max_depth = (uint64_t)FW_MAX(depth, 0),
                                  .store = (fw_store)store};
    py_release_gil(call);
    FW_TRY(run_exploration(call->context, puzzle.pointer, folder, options, &exploration));
    fw_status status = answer_exploration(call, exploration, &list);
    fw_exploration_free(exploration);
    return status;
}

PyMethodDef py_puzzle_functions[] = {PY_METHOD(make_puzzle), PY_METHOD(describe_puzzle),
                                     PY_METHOD(apply),       PY_METHOD(scrambles),
                                     PY_METHOD(explore),     {0}};
