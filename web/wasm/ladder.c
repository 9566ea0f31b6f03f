/* The playground's word ladders, on one list at a time. */
#include "fewest/formats.h"
#include "fewest/paths.h"
#include "fewest/survey.h"
#include "wasm/page.h"

static fw_words *words;

static void report_note(void *user, const char *file, const char *note) {
    (void)user;
    (void)file;
    report_text("note", note);
}

/* Reads the chosen file. `header` and `column` are -1 unless the user gave them. After a failure
 * there is no list. */
EXPORT(fw_status, web_words_read, const char *name, bool no_names, int header, int column,
       bool resize) {
    fw_file_options file = {.struct_size = sizeof file,
                            .note = report_note,
                            .no_names = no_names,
                            .header_known = header >= 0,
                            .header = (size_t)FW_MAX(header, 0),
                            .column_known = column >= 0,
                            .column = (size_t)FW_MAX(column, 0)};
    fw_words_options options = {.struct_size = sizeof options,
                                .edits = FW_SUBSTITUTE | (resize ? FW_INSERT | FW_DELETE : 0)};
    fw_words_free(words);
    FW_TRY(fw_words_read(web_context, name, &file, &options, &words));
    report_number("words", (double)fw_words_count(words));
    return FW_OK;
}

/* Reports the word as the list spells it, if it is listed. */
EXPORT(fw_status, web_words_find, const char *word) {
    size_t number;
    FW_TRY(fw_words_find(web_context, words, word, &number));
    if (number != SIZE_MAX) {
        report_text("word", fw_words_text(words, number));
    }
    return FW_OK;
}

static bool report_edge(void *user, const fw_edge *edge) {
    size_t *room = user;
    report_number("step", (double)edge->step);
    report_text("from", edge->from_text);
    report_text("to", edge->to_text);
    return --*room > 0;
}

/* Reports the first shortest ladder, the count, and up to `most_edges` moves of all of them. */
EXPORT(fw_status, web_ladder, const char *from, const char *to, const char *const *avoid,
       size_t avoid_count, size_t most_edges) {
    fw_ladder_options rules = {
        .struct_size = sizeof rules, .avoid = avoid, .avoid_count = avoid_count};
    fw_search_options options = {
        .struct_size = sizeof options, .count = true, .all = most_edges > 0};
    fw_result *result;
    FW_TRY(fw_words_ladder(web_context, words, from, to, &rules, &options, &result));
    fw_status status = report_result(result);
    if (status == FW_OK && options.all) {
        status = fw_result_edges(web_context, result, report_edge, &most_edges);
    }
    fw_result_free(result);
    return status;
}

/* Reports a puzzle's two words and its par, if there is one. `ends` may be NULL, for any words. */
EXPORT(fw_status, web_puzzle, unsigned least_moves, unsigned most_moves, unsigned seed,
       const char *const *ends, size_t end_count) {
    fw_pairs_options options = {.struct_size = sizeof options,
                                .seed = seed,
                                .most_moves = most_moves,
                                .ends = ends,
                                .end_count = end_count};
    fw_word_pair pair;
    size_t count;
    FW_TRY(fw_words_pairs(web_context, words, least_moves, &options, &pair, 1, &count));
    if (count > 0) {
        report_text("end", fw_words_text(words, pair.from));
        report_text("end", fw_words_text(words, pair.to));
        report_number("moves", (double)pair.moves);
    }
    return FW_OK;
}
