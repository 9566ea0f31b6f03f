#include <math.h>

#include "model.h"
#include "unit.h"

static size_t pick_end(const model *list) {
    size_t count = list->graph.count;
    return random_below(2) ? random_below(count) : count - 1 - random_below(count < 4 ? count : 4);
}

static void check_query(fw_context *context, model *list, const fw_words *words) {
    size_t from = pick_end(list);
    size_t to = pick_end(list);
    size_t avoided = random_below(list->graph.count);
    bool avoiding = avoided != from && avoided != to && random_below(2);
    bool was_closed[2] = {list->closed[to], list->closed[avoided]};
    list->closed[avoided] |= avoiding;
    list->closed[to] = false;
    fw_ladder_options rules = {sizeof rules, false, &list->texts[avoided], avoiding};
    fw_search_options options = {sizeof options, (fw_method)random_below(3), .count = true,
                                 .all = random_below(2)};
    fw_result *result;
    assert_ok(fw_words_ladder(context, words, list->texts[from], list->texts[to], &rules, &options,
                              &result));
    check_against_graph(&list->graph, from, to, &options, result);
    fw_result_free(result);
    list->closed[avoided] = was_closed[1];
    list->closed[to] = was_closed[0];
}

/* One context serves every list, so a mark that a query left behind would show. */
TEST(ladders_agree_with_a_plain_search_for_every_mix_of_edits) {
    fw_context *context = context_with((fw_context_options){0});
    for (size_t trial = 0; trial < 400; trial++) {
        model list;
        make_model(&list, 4);
        fw_words *words = index_model(context, &list, NULL);
        for (size_t query = 0; query < 8; query++) {
            check_query(query ? context : NULL, &list, words);
        }
        fw_words_free(words);
    }
    fw_context_free(context);
}

static double rarest_between_ends(const model *list, const double *frequencies,
                                  const fw_result *result) {
    double rarest = INFINITY;
    for (int64_t step = 1; step < fw_result_moves(result); step++) {
        for (size_t word = 0; word < list->listed; word++) {
            if (strcmp(list->texts[word], fw_result_text(result, step)) == 0) {
                rarest = fmin(rarest, frequencies[word]);
            }
        }
    }
    return rarest;
}

static int moves_over_words_from(model *list, const double *frequencies, double least, size_t from,
                                 size_t to) {
    for (size_t word = 0; word < list->listed; word++) {
        list->closed[word] = word != to && frequencies[word] < least;
    }
    int *distances = plain_distances(&list->graph, from);
    int moves = distances[to];
    free(distances);
    return moves;
}

TEST(with_frequencies_the_rarest_word_is_as_common_as_can_be) {
    for (size_t trial = 0; trial < 400; trial++) {
        model list;
        double frequencies[MOST_WORDS];
        make_model(&list, 0);
        for (size_t word = 0; word < MOST_WORDS; word++) {
            frequencies[word] = (double)random_below(10);
        }
        fw_words *words = index_model(NULL, &list, frequencies);
        size_t from = random_below(list.listed);
        size_t to = random_below(list.listed);
        fw_search_options options = {sizeof options, .method = (fw_method)random_below(3)};
        fw_result *result;
        assert_ok(fw_words_ladder(NULL, words, list.texts[from], list.texts[to], NULL, &options,
                                  &result));
        double rarest = rarest_between_ends(&list, frequencies, result);
        int moves = moves_over_words_from(&list, frequencies, 0, from, to);
        assert_int_equal(fw_result_moves(result), moves);
        if (moves > 1) {
            assert_true(moves_over_words_from(&list, frequencies, rarest + 1, from, to) != moves);
            moves_over_words_from(&list, frequencies, rarest, from, to);
            check_against_graph(&list.graph, from, to, &options, result);
        }
        fw_result_free(result);
        fw_words_free(words);
    }
}

TEST(bad_words_are_named) {
    fw_context *context = context_with((fw_context_options){0});
    static char giant[FW_MAX_WORD + 2];
    const char *bad[] = {"ok", memset(giant, 'a', FW_MAX_WORD + 1), "caf\xE9", NULL};
    fw_result *result;
    assert_fails(context, fw_word_ladder(context, bad, 2, "a", "b", &result), FW_ERROR_ARGUMENT,
                 "word 2: the word 'aaa");
    assert_null(result);
    assert_fails(context, fw_word_ladder(context, bad + 2, 1, "a", "b", &result), FW_ERROR_ARGUMENT,
                 "not UTF-8");
    assert_fails(context, fw_word_ladder(context, bad + 3, 1, "a", "b", &result), FW_ERROR_ARGUMENT,
                 "NULL");
    assert_fails(context, fw_word_ladder(context, bad, 1, "", "b", &result), FW_ERROR_ARGUMENT,
                 "empty");
    assert_ok(fw_word_ladder(context, NULL, 0, giant + 1, giant + 1, &result));
    assert_int_equal(fw_result_moves(result), 0);
    fw_result_free(result);
    fw_context_free(context);
}

static size_t given_key(void *text, const char *word, char *key) {
    (void)word;
    return (size_t)(stpcpy(key, text) - key);
}

TEST(a_key_that_is_not_well_formed_is_the_callbacks_fault) {
    fw_context *context = context_with((fw_context_options){0});
    char *keys[] = {"\xFFz", "z\xFF", "z\xFF\xFFz", "\xC3"};
    for (size_t at = 0; at < sizeof keys / sizeof *keys; at++) {
        fw_words_options options = {sizeof options, .key = given_key, .user = keys[at]};
        fw_words *words;
        assert_fails(context, fw_words_create(context, (const char *[]){"ok"}, 1, &options, &words),
                     FW_ERROR_CALLBACK, "the key of 'ok'");
    }
    fw_context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ladders_agree_with_a_plain_search_for_every_mix_of_edits),
        cmocka_unit_test(with_frequencies_the_rarest_word_is_as_common_as_can_be),
        cmocka_unit_test(bad_words_are_named),
        cmocka_unit_test(a_key_that_is_not_well_formed_is_the_callbacks_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
