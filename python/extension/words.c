/* The functions behind fewest.Words: word lists, their ladders, and a list as a graph. */
#include "extension/arguments.h"
#include "extension/functions.h"
#include "extension/notes.h"
#include "extension/result.h"
#include "fewest/survey.h"
#include "formats/list/list.h"

static void free_words(void *words) {
    fw_words_free(words);
}

static const py_kind WORDS = {.name = "fewest.words", .free = free_words};

/* A negative header or column is one that was not given. */
static fw_status read_list(py_call *call, PyObject *path, Py_ssize_t header, Py_ssize_t column,
                           const char *encoding, fw_list *list) {
    fw_file_options options = {.header_known = header >= 0,
                               .header = (size_t)FW_MAX(header, 0),
                               .column_known = column >= 0,
                               .column = (size_t)FW_MAX(column, 0)};
    const char *name;
    fw_text text;
    FW_TRY(py_check(PyArg_Parse(path, "y", &name)));
    py_release_gil(call);
    FW_TRY(fw_text_read(&call->pool, name, encoding, &text));
    return fw_parse_list(&call->pool, &text, FW_LIST_WORDS, &options, list);
}

static fw_status take_list(py_call *call, PyObject *words, PyObject *frequencies, fw_list *list) {
    const char *const *items;
    FW_TRY(py_texts(call, words, "word", &items, &list->count));
    list->items = (const char **)items;
    FW_TRY(py_fixed_buffer(call, frequencies, list->count * sizeof(double), &list->frequencies));
    py_release_gil(call);
    return FW_OK;
}

/* The source is a file's name as bytes, or a tuple of words. */
PY_FUNCTION(make_words) {
    PyObject *source, *frequencies;
    const char *encoding;
    int drop_names, keep_case, fold_accents, turkic;
    Py_ssize_t length, header, column;
    fw_words_options options = {.struct_size = sizeof options};
    fw_list list = {0};
    fw_words *words;
    FW_TRY(PY_PARSE(call, "OOpInpppnnz", &source, &frequencies, &drop_names, &options.edits,
                    &length, &keep_case, &fold_accents, &turkic, &header, &column, &encoding));
    FW_TRY(PyBytes_Check(source) ? read_list(call, source, header, column, encoding, &list)
                                 : take_list(call, source, frequencies, &list));
    if (drop_names) {
        fw_drop_names(&list);
    }
    fw_use_folding(&options, (keep_case ? FW_KEEP_CASE : 0U) |
                                 (fold_accents ? FW_FOLD_ACCENTS : 0U) |
                                 (turkic ? FW_FOLD_TURKIC : 0U));
    options.length = (size_t)length;
    options.frequencies = list.frequencies;
    FW_TRY(fw_words_create(call->context, list.items, list.count, &options, &words));
    FW_TRY(py_answer_handle(call, (py_handle){.kind = &WORDS, .pointer = words}));
    FW_TRY(py_warn(&(py_notes){.call = call, .kept = list.notes},
                   PyBytes_Check(source) ? PyBytes_AsString(source) : ""));
    return py_answer(call, Py_BuildValue("Nn", call->answer, (Py_ssize_t)fw_words_count(words)));
}

PY_FUNCTION(spellings) {
    py_handle_arg words = {.kind = &WORDS};
    FW_TRY(PY_PARSE(call, "O&", py_take_handle, &words));
    FW_TRY(py_answer(call, PyList_New(0)));
    for (size_t number = 0; number < fw_words_count(words.pointer); number++) {
        const char *word = fw_words_text(words.pointer, number);
        FW_TRY(py_check(py_append(call->answer, PyUnicode_FromString(word))));
    }
    return FW_OK;
}

PY_FUNCTION(has_word) {
    py_handle_arg words = {.kind = &WORDS};
    const char *word;
    size_t number;
    FW_TRY(PY_PARSE(call, "O&s", py_take_handle, &words, &word));
    FW_TRY(fw_words_find(call->context, words.pointer, word, &number));
    return py_answer(call, PyBool_FromLong(number != SIZE_MAX));
}

PY_FUNCTION(ladder) {
    py_handle_arg words = {.kind = &WORDS};
    const char *from, *to;
    int strict;
    PyObject *avoid;
    fw_search_options options;
    fw_result *result;
    FW_TRY(PY_PARSE(call, "O&sspOO&", py_take_handle, &words, &from, &to, &strict, &avoid,
                    py_take_search, &options));
    fw_ladder_options rules = {.struct_size = sizeof rules, .strict = strict};
    FW_TRY(py_texts(call, avoid, "word to avoid", &rules.avoid, &rules.avoid_count));
    py_release_gil(call);
    FW_TRY(fw_words_ladder(call->context, words.pointer, from, to, &rules, &options, &result));
    return py_answer_result(call, result, words.capsule);
}

/* A caller's array with one uint32 for each word, or NULL for None. */
static fw_status take_per_word(py_call *call, const fw_words *words, PyObject *array,
                               uint32_t **items) {
    return py_fixed_buffer(call, array, fw_words_count(words) * sizeof **items, items);
}

PY_FUNCTION(survey) {
    py_handle_arg words = {.kind = &WORDS};
    PyObject *degree_array, *component_array;
    uint32_t *degrees, *components;
    fw_survey found;
    FW_TRY(PY_PARSE(call, "O&OO", py_take_handle, &words, &degree_array, &component_array));
    FW_TRY(take_per_word(call, words.pointer, degree_array, &degrees));
    FW_TRY(take_per_word(call, words.pointer, component_array, &components));
    py_release_gil(call);
    FW_TRY(fw_words_survey(call->context, words.pointer, &found, degrees, components));
    py_take_gil(call);
    return py_answer(call,
                     Py_BuildValue("nKnnn", (Py_ssize_t)found.words,
                                   (unsigned long long)found.edges, (Py_ssize_t)found.components,
                                   (Py_ssize_t)found.isolated, (Py_ssize_t)found.largest));
}

PY_FUNCTION(word_distances) {
    py_handle_arg words = {.kind = &WORDS};
    const char *from;
    PyObject *array;
    uint32_t *distances;
    FW_TRY(PY_PARSE(call, "O&sO", py_take_handle, &words, &from, &array));
    FW_TRY(take_per_word(call, words.pointer, array, &distances));
    py_release_gil(call);
    return fw_words_distances(call->context, words.pointer, from, distances);
}

static PyObject *pair_of(const fw_words *words, fw_word_pair pair) {
    return Py_BuildValue("ss", fw_words_text(words, pair.from), fw_words_text(words, pair.to));
}

PY_FUNCTION(diameter) {
    py_handle_arg words = {.kind = &WORDS};
    fw_word_pair ends;
    FW_TRY(PY_PARSE(call, "O&", py_take_handle, &words));
    py_release_gil(call);
    FW_TRY(fw_words_diameter(call->context, words.pointer, &ends));
    py_take_gil(call);
    return py_answer(call,
                     Py_BuildValue("nN", (Py_ssize_t)ends.moves, pair_of(words.pointer, ends)));
}

PY_FUNCTION(pairs) {
    py_handle_arg words = {.kind = &WORDS};
    unsigned long long moves, most_moves, seed;
    Py_ssize_t most;
    int unique;
    fw_word_pair *found;
    size_t count;
    PyObject *ends;
    FW_TRY(PY_PARSE(call, "O&KKOnpK", py_take_handle, &words, &moves, &most_moves, &ends, &most,
                    &unique, &seed));
    FW_TRY(FW_NEW(&call->pool, found, (size_t)most));
    fw_pairs_options options = {
        .struct_size = sizeof options, .unique = unique, .seed = seed, .most_moves = most_moves};
    if (ends != Py_None) {
        FW_TRY(py_texts(call, ends, "end", &options.ends, &options.end_count));
    }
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

PyMethodDef py_words_functions[] = {
    PY_METHOD(make_words), PY_METHOD(spellings), PY_METHOD(has_word),
    PY_METHOD(ladder),     PY_METHOD(survey),    PY_METHOD(word_distances),
    PY_METHOD(diameter),   PY_METHOD(pairs),     {0}};
