/* `fewest words`: describes a word list as a graph, by its components, diameter and so on. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/input/words.h"
#include "cli/output/print.h"
#include "cli/process.h"
#include "fewest/survey.h"

enum {
    DEFAULT_PAIRS = 10,
    TOP_DEGREES = 2
};

static const cli_option OPTIONS[] = {
    {.name = "length", .value = "N", .help = "keep only the words of N letters"},
    {.name = "details", .help = "add the components' sizes and the words with the most neighbours"},
    {.name = "diameter", .help = "add the longest of all shortest ladders, and its ends"},
    {.name = "neighbours", .value = "WORD", .help = "add the words one move from WORD"},
    {.name = "farthest", .value = "WORD", .help = "add the words farthest from WORD"},
    {.name = "pairs", .value = "MOVES", .help = "add pairs of words exactly MOVES apart"},
    {.name = "unique", .help = "with --pairs, only those with one shortest ladder"},
    {.name = "seed", .value = "N", .help = "with --pairs, another choice (default: 0)"},
    {.name = "limit", .value = "N", .help = "with --pairs, how many (default: 10)"},
    {0},
};

/* Everything is worked out before anything is printed, so a failure leaves no half answer. */
typedef struct words_report {
    cli *app;
    fw_words *words;
    fw_survey survey;
    const char **chosen; /* room to sort some of the words */
    uint32_t *degrees;
    uint32_t *components_of_size;
    fw_word_pair diameter;
    uint32_t *distances[2]; /* from the words of --neighbours and --farthest */
    uint64_t moves;
    fw_pairs_options pairs_options;
    uint64_t most_pairs;
    fw_word_pair *pairs;
    size_t pair_count;
} words_report;

static fw_status read_numbers(words_report *self) {
    cli *app = self->app;
    FW_TRY(cli_requires(app, "unique seed limit", "pairs"));
    self->pairs_options = (fw_pairs_options){.struct_size = sizeof self->pairs_options,
                                             .unique = cli_flag(app, "unique")};
    self->most_pairs = DEFAULT_PAIRS;
    FW_TRY(cli_number(app, "seed", 0, UINT64_MAX, &self->pairs_options.seed));
    FW_TRY(cli_number(app, "limit", 1, UINT32_MAX, &self->most_pairs));
    return cli_number(app, "pairs", 1, UINT32_MAX, &self->moves);
}

static fw_status count_components(words_report *self) {
    cli *app = self->app;
    size_t count = fw_words_count(self->words);
    uint32_t *components;
    uint32_t *sizes;
    FW_TRY(FW_NEW(app->pool, self->chosen, count));
    FW_TRY(FW_NEW(app->pool, self->degrees, count));
    FW_TRY(FW_NEW(app->pool, components, count));
    FW_TRY(FW_NEW_ZEROED(app->pool, sizes, count));
    FW_TRY(FW_NEW_ZEROED(app->pool, self->components_of_size, count + 1));
    FW_TRY(fw_words_survey(app->context, self->words, &self->survey, self->degrees, components));
    for (size_t word = count; word-- > 0;) { /* a component's lowest word comes last */
        sizes[components[word]]++;
        self->components_of_size[sizes[word]]++;
    }
    return FW_OK;
}

static uint32_t greatest_below(const words_report *self, const uint32_t *values, uint32_t bound) {
    uint32_t greatest = 0;
    for (size_t word = 0; word < self->survey.words; word++) {
        greatest = values[word] < bound ? FW_MAX(greatest, values[word]) : greatest;
    }
    return greatest;
}

static fw_status compute_report(words_report *self) {
    cli *app = self->app;
    FW_TRY(count_components(self));
    if (cli_flag(app, "diameter")) {
        FW_TRY(fw_words_diameter(app->context, self->words, &self->diameter));
    }
    for (size_t which = 0; which < 2; which++) {
        const char *word = cli_value(app, which ? "farthest" : "neighbours");
        if (word) {
            FW_TRY(FW_NEW(app->pool, self->distances[which], fw_words_count(self->words)));
            FW_TRY(fw_words_distances(app->context, self->words, word, self->distances[which]));
        }
        if (word && greatest_below(self, self->distances[which], FW_UNREACHED) == 0) {
            cli_note_if_unlisted(app, self->words, word);
        }
    }
    if (self->moves > 0) {
        self->most_pairs = FW_MIN(self->most_pairs, self->survey.words * self->survey.largest);
        FW_TRY(FW_NEW(app->pool, self->pairs, (size_t)self->most_pairs));
        FW_TRY(fw_words_pairs(app->context, self->words, self->moves, &self->pairs_options,
                              self->pairs, (size_t)self->most_pairs, &self->pair_count));
    }
    return FW_OK;
}

/* Writes one of two texts, for JSON or for people. */
static void put(const words_report *self, const char *json, const char *text) {
    fputs(self->app->json ? json : text, stdout);
}

static void put_key(const words_report *self, const char *key) {
    printf(self->app->json ? ",\"%s\":" : "\n%s:", key);
}

static void put_number(const words_report *self, const char *key, uint64_t number) {
    put_key(self, key);
    printf(self->app->json ? "%" PRIu64 : " %" PRIu64, number);
}

static void put_words(const words_report *self, const char *const *words, size_t count) {
    put(self, "[", "");
    for (size_t at = 0; at < count; at++) {
        put(self, at ? "," : "", " ");
        cli_print_string(self->app->json, words[at]);
    }
    put(self, "]", "");
}

static void put_pair(const words_report *self, fw_word_pair pair) {
    const char *ends[] = {fw_words_text(self->words, pair.from),
                          fw_words_text(self->words, pair.to)};
    put_words(self, ends, 2);
}

static int compare_words(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void put_words_with(const words_report *self, const uint32_t *values, uint32_t value) {
    size_t count = 0;
    for (size_t word = 0; word < self->survey.words; word++) {
        if (values[word] == value) {
            self->chosen[count++] = fw_words_text(self->words, word);
        }
    }
    qsort(self->chosen, count, sizeof *self->chosen, compare_words);
    put_words(self, self->chosen, count);
}

static void put_details(const words_report *self) {
    bool json = self->app->json;
    put_key(self, "sizes");
    put(self, "[", "");
    for (uint64_t size = self->survey.largest; size > 0; size--) {
        if (self->components_of_size[size] > 0) {
            put(self, size < self->survey.largest ? "," : "", "\n");
            printf(json ? "{\"size\":%" PRIu64 ",\"components\":%" PRIu32 "}"
                        : "  size %" PRIu64 ": %" PRIu32,
                   size, self->components_of_size[size]);
        }
    }
    put(self, "]", "");
    put_key(self, "busiest");
    put(self, "[", "");
    uint32_t degree = UINT32_MAX;
    for (size_t top = 0;
         top < TOP_DEGREES && (degree = greatest_below(self, self->degrees, degree)); top++) {
        put(self, top ? "," : "", "\n");
        printf(json ? "{\"degree\":%" PRIu32 ",\"words\":" : "  degree %" PRIu32 ":", degree);
        put_words_with(self, self->degrees, degree);
        put(self, "}", "");
    }
    put(self, "]", "");
}

static void put_pairs(const words_report *self) {
    put_key(self, "pairs");
    put(self, "[", "");
    for (size_t at = 0; at < self->pair_count; at++) {
        put(self, at ? "," : "", "\n ");
        put_pair(self, self->pairs[at]);
    }
    put(self, "]", "");
}

static void print_report(const words_report *self) {
    cli_clear_progress();
    printf(self->app->json ? "{\"words\":%" PRIu64 : "words: %" PRIu64, self->survey.words);
    put_number(self, "edges", self->survey.edges);
    put_number(self, "components", self->survey.components);
    put_number(self, "isolated", self->survey.isolated);
    put_number(self, "largest", self->survey.largest);
    if (cli_flag(self->app, "details")) {
        put_details(self);
    }
    if (cli_flag(self->app, "diameter")) {
        put_number(self, "diameter", self->diameter.moves);
        put_key(self, "ends");
        put_pair(self, self->diameter);
    }
    if (self->distances[0]) {
        put_key(self, "neighbours");
        put_words_with(self, self->distances[0], 1);
    }
    if (self->distances[1]) {
        uint32_t moves = greatest_below(self, self->distances[1], FW_UNREACHED);
        put_number(self, "eccentricity", moves);
        put_key(self, "farthest");
        put_words_with(self, self->distances[1], moves);
    }
    if (self->pairs) {
        put_pairs(self);
    }
    put(self, "}\n", "\n");
}

static fw_status run(cli *app) {
    words_report self = {.app = app};
    uint64_t length = 0;
    FW_TRY(read_numbers(&self));
    FW_TRY(cli_number(app, "length", 1, FW_MAX_WORD, &length));
    FW_TRY(cli_load_words(app, app->operands[0], (fw_words_options){.length = (size_t)length},
                          &self.words));
    fw_status status = compute_report(&self);
    if (status == FW_OK) {
        print_report(&self);
    }
    if (status == FW_OK && self.pairs && self.pair_count == 0) {
        cli_note("no such pair is %" PRIu64 " move%s apart", self.moves, cli_plural(self.moves));
        app->exit_status = CLI_NO_PATH;
    }
    fw_words_free(self.words);
    return status;
}

const cli_command cli_words_command = {
    .name = "words",
    .operands = "[FILE]",
    .most_operands = 1,
    .summary = "survey a word list: islands, diameter, pairs for puzzles",
    .details =
        "Takes a word list (default: the system dictionary) as a graph in which words one move "
        "apart are joined, and counts its words, edges, components and isolated words, and "
        "the words of its largest component.",
    .examples = "fewest words --length 5 --diameter\n"
                "fewest words --length 4 --neighbours cold --farthest cold\n"
                "fewest words --length 4 --pairs 6 --unique --seed 7",
    .options = {OPTIONS, cli_word_options, cli_list_options},
    .run = run,
};
