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
    {.name = "neighbours",
     .alias = "neighbors",
     .value = "WORD",
     .help = "add the words one move from WORD; also spelt --neighbors"},
    {.name = "distances",
     .value = "WORD",
     .help = "add the moves from WORD to each word it can reach"},
    {.name = "farthest", .value = "WORD", .help = "add the words farthest from WORD"},
    {.name = "pairs",
     .value = "MOVES",
     .help = "add random pairs of words that are MOVES apart: a number, or a range such as 5-7"},
    {.name = "ends",
     .value = "FILE",
     .help = "with --pairs, take both words from FILE; moves are counted in the whole list"},
    {.name = "unique", .help = "with --pairs, only those with one shortest ladder"},
    {.name = "seed", .value = "N", .help = "with --pairs, another choice (default: 0)"},
    {.name = "limit", .value = "N", .help = "with --pairs, how many (default: 10)"},
    {0},
};

/* The options that measure from a word. */
enum {
    NEIGHBOURS,
    FARTHEST,
    DISTANCES
};
static const char *const FROM_WORD[] = {"neighbours", "farthest", "distances"};

/* Everything is worked out before anything is printed, so a failure leaves no half answer. */
typedef struct reached_word {
    uint32_t moves;
    const char *text;
} reached_word;

typedef struct words_report {
    cli *app;
    fw_words *words;
    fw_words *ends;
    fw_survey survey;
    const char **chosen;   /* room to sort some of the words */
    reached_word *reached; /* room to sort those of --distances */
    uint32_t *degrees;
    uint32_t *components_of_size;
    fw_word_pair diameter;
    uint32_t *distances[FW_COUNT_OF(FROM_WORD)];
    uint64_t moves;
    fw_pairs_options pairs_options;
    uint64_t most_pairs;
    fw_word_pair *pairs;
    size_t pair_count;
} words_report;

static fw_status read_numbers(words_report *self) {
    cli *app = self->app;
    FW_TRY(cli_requires(app, "ends unique seed limit", "pairs"));
    self->pairs_options = (fw_pairs_options){.struct_size = sizeof self->pairs_options,
                                             .unique = cli_flag(app, "unique")};
    self->most_pairs = DEFAULT_PAIRS;
    FW_TRY(cli_number(app, "seed", 0, UINT64_MAX, &self->pairs_options.seed));
    FW_TRY(cli_number(app, "limit", 1, UINT32_MAX, &self->most_pairs));
    return cli_range(app, "pairs", &self->moves, &self->pairs_options.most_moves);
}

static fw_status count_components(words_report *self) {
    cli *app = self->app;
    size_t count = fw_words_count(self->words);
    uint32_t *components;
    uint32_t *sizes;
    FW_TRY(FW_NEW(app->pool, self->chosen, count));
    FW_TRY(cli_flag(app, "distances") ? FW_NEW(app->pool, self->reached, count) : FW_OK);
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

/* Passes the words of --ends on, and notes those that the list lacks. */
static fw_status use_ends(words_report *self) {
    cli *app = self->app;
    size_t count = fw_words_count(self->ends);
    size_t lacking = 0;
    const char *example = NULL;
    const char **texts;
    FW_TRY(FW_NEW(app->pool, texts, count));
    for (size_t at = 0; at < count; at++) {
        size_t number;
        texts[at] = fw_words_text(self->ends, at);
        FW_TRY(fw_words_find(app->context, self->words, texts[at], &number));
        if (number == SIZE_MAX && lacking++ == 0) {
            example = texts[at];
        }
    }
    if (count == 0) {
        cli_note("--ends: none of its words is kept; see --length and --no-names");
    } else if (example) {
        cli_note("--ends: skipped %zu word%s that the list lacks, such as '%.80s'", lacking,
                 cli_plural(lacking), example);
    }
    self->pairs_options.ends = texts;
    self->pairs_options.end_count = count;
    return FW_OK;
}

static fw_status compute_report(words_report *self) {
    cli *app = self->app;
    FW_TRY(count_components(self));
    if (cli_flag(app, "diameter")) {
        FW_TRY(fw_words_diameter(app->context, self->words, &self->diameter));
    }
    for (size_t which = 0; which < FW_COUNT_OF(FROM_WORD); which++) {
        const char *word = cli_value(app, FROM_WORD[which]);
        if (word) {
            FW_TRY(FW_NEW(app->pool, self->distances[which], fw_words_count(self->words)));
            FW_TRY(fw_words_distances(app->context, self->words, word, self->distances[which]));
        }
        if (word && greatest_below(self, self->distances[which], FW_UNREACHED) == 0) {
            cli_note_if_unlisted(app, self->words, word);
        }
    }
    if (self->moves > 0) {
        FW_TRY(self->ends ? use_ends(self) : FW_OK);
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

static int compare_reached(const void *a, const void *b) {
    const reached_word *one = a;
    const reached_word *other = b;
    return one->moves == other->moves ? strcmp(one->text, other->text)
                                      : (one->moves < other->moves ? -1 : 1);
}

/* The nearest words come first. */
static void put_distances(const words_report *self, const uint32_t *distances) {
    size_t count = 0;
    for (size_t word = 0; word < self->survey.words; word++) {
        if (distances[word] != FW_UNREACHED) {
            self->reached[count++] =
                (reached_word){distances[word], fw_words_text(self->words, word)};
        }
    }
    qsort(self->reached, count, sizeof *self->reached, compare_reached);
    put_key(self, "distances");
    put(self, "{", "");
    for (size_t at = 0; at < count; at++) {
        put(self, at ? "," : "", "\n  ");
        cli_print_string(self->app->json, self->reached[at].text);
        printf(self->app->json ? ":%" PRIu32 : " %" PRIu32, self->reached[at].moves);
    }
    put(self, "}", "");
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

/* For a range, each pair's moves are added: at the end of its line, or as a second JSON array. */
static void put_pairs(const words_report *self) {
    bool range = strchr(cli_value(self->app, "pairs"), '-');
    put_key(self, "pairs");
    put(self, "[", "");
    for (size_t at = 0; at < self->pair_count; at++) {
        put(self, at ? "," : "", "\n ");
        put_pair(self, self->pairs[at]);
        if (range && !self->app->json) {
            printf(" %" PRIu64, self->pairs[at].moves);
        }
    }
    put(self, "]", "");
    if (range && self->app->json) {
        fputs(",\"pair_moves\":[", stdout);
        for (size_t at = 0; at < self->pair_count; at++) {
            printf("%s%" PRIu64, at ? "," : "", self->pairs[at].moves);
        }
        putchar(']');
    }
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
    if (self->distances[NEIGHBOURS]) {
        put_key(self, "neighbours");
        put_words_with(self, self->distances[NEIGHBOURS], 1);
    }
    if (self->distances[FARTHEST]) {
        uint32_t moves = greatest_below(self, self->distances[FARTHEST], FW_UNREACHED);
        put_number(self, "eccentricity", moves);
        put_key(self, "farthest");
        put_words_with(self, self->distances[FARTHEST], moves);
    }
    if (self->distances[DISTANCES]) {
        put_distances(self, self->distances[DISTANCES]);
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
    FW_TRY(cli_one_standard_input(app, app->operands[0], "ends"));
    fw_words_options options = {.length = (size_t)length};
    FW_TRY(cli_load_words(app, app->operands[0], options, &self.words));
    const char *ends = cli_value(app, "ends");
    fw_status status = ends ? cli_load_words(app, ends, options, &self.ends) : FW_OK;
    status = status == FW_OK ? compute_report(&self) : status;
    if (status == FW_OK) {
        print_report(&self);
    }
    if (status == FW_OK && self.pairs && self.pair_count == 0) {
        cli_note("no such pair is %s move%s apart", cli_value(app, "pairs"),
                 cli_plural(self.pairs_options.most_moves));
        app->exit_status = CLI_NO_PATH;
    }
    fw_words_free(self.ends);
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
                "fewest words --length 4 --pairs 6 --unique --seed 7\n"
                "echo cold warm head tail | fewest words --length 4 --pairs 4-7 --ends -",
    .options = {OPTIONS, cli_word_options, cli_list_options},
    .run = run,
};
