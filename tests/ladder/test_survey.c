#include <limits.h>

#include "fewest/survey.h"
#include "model.h"
#include "unit.h"

/* A model with the distance between every two words, by the library's numbers. */
typedef struct table {
    model list;
    fw_words *words;
    size_t own[MOST_WORDS]; /* the model's number for each */
    int moves[MOST_WORDS][MOST_WORDS];
} table;

static void make_table(table *all) {
    make_model(&all->list, 0);
    all->words = index_model(NULL, &all->list, NULL);
    size_t count = all->list.listed;
    for (size_t word = 0; word < count; word++) {
        for (all->own[word] = 0;
             strcmp(all->list.texts[all->own[word]], fw_words_text(all->words, word)) != 0;) {
            all->own[word]++;
        }
    }
    for (size_t from = 0; from < count; from++) {
        int *distances = plain_distances(&all->list.graph, all->own[from]);
        for (size_t to = 0; to < count; to++) {
            all->moves[from][to] = distances[all->own[to]];
        }
        free(distances);
    }
}

static bool joined(const table *all, size_t a, size_t b) {
    return all->moves[a][b] == 1 || all->moves[b][a] == 1;
}

static void check_survey(const table *all) {
    size_t count = all->list.listed;
    uint32_t degrees[MOST_WORDS];
    uint32_t components[MOST_WORDS];
    size_t lowest[MOST_WORDS] = {0};
    fw_survey survey;
    fw_survey expected = {.words = count};
    assert_ok(fw_words_survey(NULL, all->words, &survey, degrees, components));
    for (size_t first = 0; first < count; first++) {
        size_t queue[MOST_WORDS] = {first};
        size_t size = lowest[first] == 0;
        lowest[first] = size ? first + 1 : lowest[first];
        for (size_t head = 0; head < size; head++) {
            size_t degree = 0;
            for (size_t word = 0; word < count; word++) {
                degree += joined(all, queue[head], word);
                if (joined(all, queue[head], word) && lowest[word] == 0) {
                    lowest[queue[size++] = word] = first + 1;
                }
            }
            assert_int_equal(degrees[queue[head]], degree);
            assert_int_equal(components[queue[head]], first);
            expected.edges += degree;
        }
        expected.components += size > 0;
        expected.isolated += size == 1;
        expected.largest = size > expected.largest ? size : expected.largest;
    }
    expected.edges /= 2;
    assert_memory_equal(&survey, &expected, sizeof survey);
}

static void check_diameter_and_distances(const table *all) {
    int longest = 0;
    for (size_t from = 0; from < all->list.listed; from++) {
        uint32_t distances[MOST_WORDS];
        assert_ok(fw_words_distances(NULL, all->words, fw_words_text(all->words, from), distances));
        for (size_t to = 0; to < all->list.listed; to++) {
            assert_int_equal(distances[to], (uint32_t)all->moves[from][to]);
            longest = all->moves[from][to] > longest ? all->moves[from][to] : longest;
        }
    }
    fw_word_pair ends;
    assert_ok(fw_words_diameter(NULL, all->words, &ends));
    assert_int_equal(ends.moves, longest);
    assert_int_equal(all->moves[ends.from][ends.to], longest);
}

/* Whether exactly one word stands at each step between the two. */
static bool is_unique(const table *all, size_t from, size_t to) {
    int between = 0;
    for (size_t word = 0; word < all->list.listed; word++) {
        between += all->moves[from][word] >= 0 && all->moves[word][to] >= 0 &&
                   all->moves[from][word] + all->moves[word][to] == all->moves[from][to];
    }
    return between == all->moves[from][to] + 1;
}

/* A random question for fw_words_pairs: one distance or a range, between any words or only some. */
typedef struct question {
    int least;
    int most;
    bool allowed[MOST_WORDS];
    const char *ends[2 * MOST_WORDS];
    fw_pairs_options options;
} question;

static void make_question(const table *all, question *asked) {
    fw_pairs_options *options = &asked->options;
    asked->least = 1 + (int)random_below(6);
    asked->most = asked->least + (random_below(2) ? (int)random_below(4) : 0);
    *options = (fw_pairs_options){.struct_size = sizeof *options};
    options->unique = asked->least > 3 && random_below(2);
    options->seed = random_bits();
    options->most_moves = asked->most > asked->least ? (uint64_t)asked->most : 0;
    options->ends = random_below(2) ? asked->ends : NULL;
    memset(asked->allowed, !options->ends, sizeof asked->allowed);
    options->end_count = options->ends ? random_below(2 * all->list.listed) : 0;
    for (size_t at = 0; at < options->end_count; at++) {
        size_t word = random_below(all->list.listed);
        bool listed = random_below(8);
        asked->ends[at] = listed ? fw_words_text(all->words, word) : "not in any list";
        asked->allowed[word] |= listed;
    }
}

static bool is_answer(const table *all, const question *asked, size_t from, size_t to) {
    return asked->allowed[from] && asked->allowed[to] && all->moves[from][to] >= asked->least &&
           all->moves[from][to] <= asked->most &&
           (!asked->options.unique || is_unique(all, from, to));
}

static void check_pairs(const table *all) {
    static fw_word_pair pairs[MOST_WORDS * MOST_WORDS];
    bool seen[MOST_WORDS][MOST_WORDS] = {{false}};
    question asked;
    make_question(all, &asked);
    bool two_way = !(all->list.edits & FW_INSERT) == !(all->list.edits & FW_DELETE);
    size_t expected = 0;
    for (size_t from = 0; from < all->list.listed; from++) {
        for (size_t to = two_way ? from : 0; to < all->list.listed; to++) {
            expected += is_answer(all, &asked, from, to);
        }
    }
    size_t most = random_below(2) ? expected + 1 : 5;
    size_t count;
    assert_ok(fw_words_pairs(NULL, all->words, (uint64_t)asked.least, &asked.options, pairs, most,
                             &count));
    assert_int_equal(count, expected < most ? expected : most);
    for (size_t at = 0; at < count; at++) {
        fw_word_pair pair = pairs[at];
        assert_true(is_answer(all, &asked, pair.from, pair.to));
        assert_int_equal(all->moves[pair.from][pair.to], pair.moves);
        assert_false(seen[pair.from][pair.to] || (two_way && seen[pair.to][pair.from]));
        seen[pair.from][pair.to] = true;
    }
}

TEST(surveys_agree_with_a_table_of_all_distances) {
    static table all;
    for (size_t trial = 0; trial < 150; trial++) {
        make_table(&all);
        check_survey(&all);
        check_diameter_and_distances(&all);
        for (size_t nth = 0; nth < 4; nth++) {
            check_pairs(&all);
        }
        fw_words_free(all.words);
    }
}

TEST(a_range_of_moves_cannot_run_backwards) {
    fw_context *context = context_with((fw_context_options){0});
    fw_pairs_options options = {.struct_size = sizeof options, .most_moves = 1};
    fw_words *words;
    assert_ok(fw_words_create(NULL, (const char *[]){"hot", "dot"}, 2, NULL, &words));
    assert_fails(context,
                 fw_words_pairs(context, words, 2, &options, &(fw_word_pair){0}, 1, &(size_t){0}),
                 FW_ERROR_ARGUMENT, "most_moves");
    fw_words_free(words);
    fw_context_free(context);
}

/* A search polls for each layer, so polls measure the work. From the middle of a chain, the
 * diameter takes half a search, a whole one from an end, and another half. */
TEST(the_diameter_of_a_chain_costs_about_two_searches) {
    enum {
        LENGTH = 200
    };
    static char texts[LENGTH + 1][LENGTH + 1];
    const char *list[LENGTH + 1];
    for (size_t at = 0; at <= LENGTH; at++) {
        memset(texts[at], 'a', LENGTH);
        memset(texts[at], 'b', (at + LENGTH / 2) % (LENGTH + 1));
        list[at] = texts[at];
    }
    long polls = LONG_MAX;
    fw_context *context =
        context_with((fw_context_options){.cancel = cancel_later, .user = &polls});
    fw_words *words;
    fw_word_pair ends;
    assert_ok(fw_words_create(NULL, list, LENGTH + 1, NULL, &words));
    assert_ok(fw_words_distances(context, words, list[LENGTH / 2], (uint32_t[LENGTH + 1]){0}));
    polls = (LONG_MAX - polls) * 5 / 2;
    assert_ok(fw_words_diameter(context, words, &ends));
    assert_int_equal(ends.moves, LENGTH);
    fw_words_free(words);
    fw_context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(surveys_agree_with_a_table_of_all_distances),
        cmocka_unit_test(a_range_of_moves_cannot_run_backwards),
        cmocka_unit_test(the_diameter_of_a_chain_costs_about_two_searches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
