/* A word list as a graph. Arrays with an item a word are the caller's, of uint32. */
#include "fewest/survey.h"

#include "extension/arguments.h"
#include "extension/functions.h"
#include "extension/words.h"

static fw_status take_items(py_call *call, const fw_words *words, PyObject *array,
                            uint32_t **items) {
    return py_group(call, array, fw_words_count(words) * sizeof **items, items);
}

static fw_status survey(py_call *call) {
    py_held words = {.kind = &py_words_kind};
    PyObject *degree_array, *component_array;
    uint32_t *degrees, *components;
    fw_survey found;
    FW_TRY(PY_PARSE(call, "O&OO", py_take_handle, &words, &degree_array, &component_array));
    FW_TRY(take_items(call, words.pointer, degree_array, &degrees));
    FW_TRY(take_items(call, words.pointer, component_array, &components));
    py_release_gil(call);
    FW_TRY(fw_words_survey(call->context, words.pointer, &found, degrees, components));
    py_take_gil(call);
    return py_answer(call,
                     Py_BuildValue("nKnnn", (Py_ssize_t)found.words,
                                   (unsigned long long)found.edges, (Py_ssize_t)found.components,
                                   (Py_ssize_t)found.isolated, (Py_ssize_t)found.largest));
}

static fw_status word_distances(py_call *call) {
    py_held words = {.kind = &py_words_kind};
    const char *from;
    PyObject *array;
    uint32_t *distances;
    FW_TRY(PY_PARSE(call, "O&sO", py_take_handle, &words, &from, &array));
    FW_TRY(take_items(call, words.pointer, array, &distances));
    py_release_gil(call);
    return fw_words_distances(call->context, words.pointer, from, distances);
}

static PyObject *pair_of(const fw_words *words, fw_word_pair pair) {
    return Py_BuildValue("ss", fw_words_text(words, pair.from), fw_words_text(words, pair.to));
}

static fw_status diameter(py_call *call) {
    py_held words = {.kind = &py_words_kind};
    fw_word_pair ends;
    FW_TRY(PY_PARSE(call, "O&", py_take_handle, &words));
    py_release_gil(call);
    FW_TRY(fw_words_diameter(call->context, words.pointer, &ends));
    py_take_gil(call);
    return py_answer(call,
                     Py_BuildValue("nN", (Py_ssize_t)ends.moves, pair_of(words.pointer, ends)));
}

static fw_status pairs(py_call *call) {
    py_held words = {.kind = &py_words_kind};
    unsigned long long moves, seed;
    Py_ssize_t most;
    int unique;
    fw_word_pair *found;
    size_t count;
    FW_TRY(PY_PARSE(call, "O&KnpK", py_take_handle, &words, &moves, &most, &unique, &seed));
    FW_TRY(FW_NEW(&call->pool, found, (size_t)most));
    fw_pairs_options options = {sizeof options, unique, seed};
    py_release_gil(call);
    FW_TRY(
        fw_words_pairs(call->context, words.pointer, moves, &options, found, (size_t)most, &count));
    py_take_gil(call);
    FW_TRY(py_answer(call, PyList_New(0)));
    for (size_t at = 0; at < count; at++) {
        FW_TRY(py_check(py_append(call->answer, pair_of(words.pointer, found[at]))));
    }
    return FW_OK;
}

PY_DEFINE(survey)
PY_DEFINE(word_distances)
PY_DEFINE(diameter)
PY_DEFINE(pairs)

PyMethodDef py_survey_functions[] = {
    PY_METHOD(survey), PY_METHOD(word_distances), PY_METHOD(diameter), PY_METHOD(pairs), {0}};
