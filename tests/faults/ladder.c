#include "base/context.h"
#include "scripts.h"

static const char *const LIST[] = {"hot", "dot", "dog", "lot", "log", "hot", "",    "do",   "god",
                                   "ot",  "cot", "bot", "got", "jot", "mot", "not", "pot",  "rot",
                                   "sot", "tot", "wot", "aot", "eot", "fot", "iot", "kot",  "oot",
                                   "qot", "uot", "vot", "hto", "big", "bog", "bag", "bags", "zzzz"};

fw_words *make_words(fw_context *context, const ladder_case *chosen) {
    static const double FREQUENCIES[FW_COUNT_OF(LIST)] = {1, 2, 3, 4, 5};
    fw_words_options options = {.edits = chosen->edits,
                                .frequencies = chosen->frequencies ? FREQUENCIES : NULL};
    fw_words *words;
    MAKE(words, fw_words_create(context, LIST, FW_COUNT_OF(LIST), SIZED(options), &words));
    return words;
}

/* The second query would show a mark that a failure had left in the context. */
void ladder_script(fw_context *context, const void *user) {
    ladder_case chosen = *(const ladder_case *)user;
    fw_ladder_options rules = {.avoid = (const char *[]){"cot"}, .avoid_count = 1};
    fw_words *words = make_words(context, &chosen);
    fw_result *result;
    MAKE(result, fw_words_ladder(context, words, chosen.from, chosen.to, SIZED(rules),
                                 SIZED(chosen.options), &result));
    finish_result(context, result, chosen.options.all);
    fw_words_free(words);
    MAKE(result, fw_word_ladder(context, LIST, FW_COUNT_OF(LIST), "hit", "cog", &result));
    REQUIRE(fw_result_moves(result) == 3);
    finish_result(context, result, false);
}

void survey_script(fw_context *context, const void *user) {
    const fw_words *words = user;
    fw_survey survey;
    uint32_t figures[3][FW_COUNT_OF(LIST)] = {{0}};
    fw_word_pair pairs[7] = {{0}};
    fw_pairs_options options = {.unique = true};
    fw_pairs_options among = {.most_moves = 3, .ends = LIST, .end_count = 10};
    size_t numbers[3];
    SURVIVE(fw_words_find(context, words, "dog", &numbers[0]));
    SURVIVE(fw_words_survey(context, words, &survey, figures[0], figures[1]));
    SURVIVE(fw_words_distances(context, words, "hit", figures[2]));
    SURVIVE(fw_words_diameter(context, words, &pairs[0]));
    SURVIVE(fw_words_pairs(context, words, 2, SIZED(options), pairs + 1, 3, &numbers[1]));
    SURVIVE(fw_words_pairs(context, words, 2, SIZED(among), pairs + 4, 3, &numbers[2]));
    note(&survey, sizeof survey);
    note(figures, sizeof figures);
    note(pairs, sizeof pairs);
    note(numbers, sizeof numbers);
}
