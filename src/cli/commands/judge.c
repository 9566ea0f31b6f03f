/* `fewest judge`: reads a test case copied from LeetCode or LintCode, and answers in its form. */
#include "formats/judge/judge.h"

#include <inttypes.h>
#include <string.h>

#include "base/message.h"
#include "base/utf8.h"
#include "cli/input/grid.h"
#include "cli/output/paths.h"
#include "cli/output/print.h"
#include "fewest/distance.h"
#include "fewest/ladder.h"
#include "fewest/lock.h"
#include "fewest/route.h"
#include "formats/raster/cells.h"
#include "formats/text/number.h"

#define JOBS "lock|ladder|ladders|matrix|farthest|swim"
#define NUMBERS "752|127|126|542|1162|778" /* LeetCode's, for each of those */
#define LINTCODE_LADDER "120"

static const cli_option OPTIONS[] = {
    {.name = "strict", .help = "ladder: the last word must be in the list, as on LeetCode"},
    {.name = "stats", .help = "show the method and the size of each layer"},
    {0},
};

enum {
    DEAD,
    TARGET
};
static const fw_judge_field LOCK_FIELDS[] = {{"deadends dead", true}, {"target to", false}, {0}};

enum {
    FROM,
    TO,
    WORDS
};
static const fw_judge_field LADDER_FIELDS[] = {{"start beginword begin from", false},
                                               {"end endword to", false},
                                               {"dict wordlist words dictionary", true},
                                               {0}};

static void begin_answer(const cli *app) {
    fputs(app->json ? "{\"answer\":" : "", stdout);
}

/* `search` is the result that --stats describes. */
static void end_answer(const cli *app, const fw_result *search) {
    fputs(app->json ? "" : "\n", stdout);
    cli_print_stats(app, search);
    fputs(app->json ? "}\n" : "", stdout);
}

static void print_number(const cli *app, const fw_result *search, double number) {
    begin_answer(app);
    printf("%.17g", number);
    end_answer(app, search);
}

static fw_status print_and_free(const cli *app, fw_result *result, double answer) {
    fw_status status = cli_require_finished(app, result);
    if (status == FW_OK) {
        print_number(app, result, answer);
    }
    fw_result_free(result);
    return status;
}

static fw_search_options search_options(const cli *app) {
    return (fw_search_options){.struct_size = sizeof(fw_search_options),
                               .layers = cli_flag(app, "stats")};
}

static fw_status with_file_name(const fw_text *text, fw_status status) {
    if (status == FW_ERROR_ARGUMENT) {
        fw_locate_error(text->context, "%s", text->name);
    }
    return status;
}

static fw_status read_values(cli *app, fw_text *text, const fw_judge_field *fields,
                             fw_judge_value *values) {
    fw_notes notes = {0};
    FW_TRY(fw_judge_values(app->pool, text, fields, values, &notes));
    for (size_t at = 0; at < notes.count; at++) {
        cli_note("%s: %s", text->name, notes.items[at]);
    }
    return FW_OK;
}

static fw_status open_lock(cli *app, const fw_judge_value *values, fw_result **result) {
    const char *target = values[TARGET].strings[0];
    size_t wheels = fw_utf8_length(target);
    fw_lock_options rules = {.struct_size = sizeof rules,
                             .wheels = wheels == SIZE_MAX ? 0 : wheels,
                             .dead = values[DEAD].strings,
                             .dead_count = values[DEAD].count};
    fw_search_options options = search_options(app);
    fw_lock *lock;
    FW_TRY(fw_lock_create(app->context, &rules, &lock));
    fw_status status = fw_lock_search(app->context, lock, NULL, target, &options, result);
    fw_lock_free(lock);
    return status;
}

static fw_status judge_lock(cli *app, fw_text *text) {
    fw_judge_value values[FW_MOST_VALUES];
    fw_result *result;
    FW_TRY(read_values(app, text, LOCK_FIELDS, values));
    FW_TRY(with_file_name(text, open_lock(app, values, &result)));
    return print_and_free(app, result, (double)fw_result_moves(result));
}

/* results[0] follows LintCode's rule; results[1] LeetCode's, that the last word must be listed. */
typedef struct ladder_case {
    fw_judge_value values[FW_MOST_VALUES];
    fw_words *words;
    fw_result *results[2];
} ladder_case;

static fw_status solve_ladder(cli *app, ladder_case *task, bool all) {
    const fw_judge_value *values = task->values;
    fw_search_options options = search_options(app);
    options.all = all;
    FW_TRY(fw_words_create(app->context, values[WORDS].strings, values[WORDS].count, NULL,
                           &task->words));
    for (size_t strict = 0; strict < 2; strict++) {
        fw_ladder_options rules = {.struct_size = sizeof rules, .strict = strict};
        FW_TRY(fw_words_ladder(app->context, task->words, values[FROM].strings[0],
                               values[TO].strings[0], &rules, &options, &task->results[strict]));
        FW_TRY(cli_require_finished(app, task->results[strict]));
    }
    return FW_OK;
}

/* The first word that has anything but the letters a to z, or NULL. */
static const char *odd_word(const ladder_case *task) {
    for (size_t field = FROM; field <= WORDS; field++) {
        const fw_judge_value *value = &task->values[field];
        for (size_t at = 0; at < value->count; at++) {
            const char *word = value->strings[at];
            if (word[strspn(word, "abcdefghijklmnopqrstuvwxyz")] != '\0') {
                return word;
            }
        }
    }
    return NULL;
}

/* Whether LeetCode's rule holds. Unless the problem's number says, the list's name does. */
static bool is_strict(const cli *app, const ladder_case *task) {
    const char *job = app->operands[0];
    return cli_flag(app, "strict") || cli_index_in(NUMBERS, job) >= 0 ||
           (strcmp(job, LINTCODE_LADDER) != 0 &&
            fw_is_one_of("wordlist", task->values[WORDS].name));
}

static fw_status print_length(cli *app, const ladder_case *task) {
    bool strict = is_strict(app, task);
    int64_t own = fw_result_moves(task->results[strict]) + 1;
    int64_t other = fw_result_moves(task->results[!strict]) + 1;
    print_number(app, task->results[strict], (double)own);
    if (own != other) {
        cli_note("'%.80s' is not in the list, which %s: there the answer is %" PRId64,
                 task->values[TO].strings[0],
                 strict ? "LintCode 120 allows" : "LeetCode 127 (--strict) does not allow", other);
    }
    return FW_OK;
}

static fw_status print_ladders(cli *app, const ladder_case *task) {
    begin_answer(app);
    FW_TRY(cli_print_paths(app, task->results[true], UINT64_MAX, CLI_JSON_STRINGS));
    end_answer(app, task->results[true]);
    if (fw_result_moves(task->results[true]) != fw_result_moves(task->results[false])) {
        cli_note("'%.80s' is not in the list, which LeetCode 126 does not allow",
                 task->values[TO].strings[0]);
    }
    return FW_OK;
}

/* A job's place in JOBS, from its name or its problem's number; or -1. */
static int job_of(const char *name) {
    name = strcmp(name, LINTCODE_LADDER) == 0 ? "ladder" : name;
    return FW_MAX(cli_index_in(JOBS, name), cli_index_in(NUMBERS, name));
}

/* For both `ladder` and `ladders`. */
static fw_status judge_words(cli *app, fw_text *text) {
    bool all = job_of(app->operands[0]) == job_of("ladders");
    ladder_case task = {0};
    FW_TRY(read_values(app, text, LADDER_FIELDS, task.values));
    fw_status status = with_file_name(text, solve_ladder(app, &task, all));
    if (status == FW_OK) {
        status = (all ? print_ladders : print_length)(app, &task);
        const char *odd = fw_result_moves(task.results[false]) < 0 ? odd_word(&task) : NULL;
        if (odd) {
            cli_note("'%.80s' has more than the letters a to z; words are compared exactly", odd);
        }
    }
    fw_result_free(task.results[0]);
    fw_result_free(task.results[1]);
    fw_words_free(task.words);
    return status;
}

static fw_status read_matrix(cli *app, fw_text *text, fw_raster *raster, bool *bracketed) {
    fw_raster_options options = {0};
    FW_TRY(cli_file_options(app, &options.file));
    FW_TRY(fw_judge_grid(app->pool, text, &options, raster, bracketed));
    cli_note_grid(app, raster);
    return FW_OK;
}

/* Other values suggest another problem, such as Walls and Gates, whose answer this is not. */
static void note_odd_cell(const fw_raster *raster, size_t greatest, const char *reading) {
    const fw_array *cells = &raster->cells;
    size_t size = fw_type_size(cells->type);
    char shown[2][FW_NUMBER_SIZE] = {""}; /* the first such value, and a different one */
    double odd = 0;
    size_t first = 0;
    for (size_t at = 0, count = fw_cell_count(cells); at < count && !*shown[1]; at++) {
        const uint8_t *cell = (uint8_t *)cells->data + at * size;
        double value = cells->type == FW_U8 ? *cell : fw_load_cell(cell, cells->type);
        if (value != odd &&
            !(value >= 0 && value <= (double)greatest && value == (double)(int64_t)value)) {
            bool second = *shown[0];
            *fw_format_float(shown[second], value, FW_F64) = '\0';
            first = second ? first : at;
            odd = value;
        }
    }
    if (*shown[0]) {
        cli_note(
            "%s: cell %zu,%zu is %s%s%s, but this problem has only whole numbers from 0 to %zu; %s",
            raster->name, first / cells->shape[1], first % cells->shape[1], shown[0],
            *shown[1] ? " and another is " : "", shown[1], greatest, reading);
    }
}

typedef struct matrix_case {
    fw_array field;
    bool bracketed;
    fw_result *layers; /* with --stats */
} matrix_case;

static fw_status find_distances(cli *app, fw_text *text, fw_pick sources, matrix_case *task) {
    fw_raster raster;
    FW_TRY(read_matrix(app, text, &raster, &task->bracketed));
    note_odd_cell(&raster, 1, "every other value is read as 1");
    FW_TRY(fw_new_array_like(app->pool, &raster.cells, FW_U32, &task->field));
    fw_distance_options options = {.struct_size = sizeof options, .sources.pick = sources};
    if (!cli_flag(app, "stats")) {
        return fw_distance(app->context, &raster.cells, &options, &task->field);
    }
    FW_TRY(fw_distance_layers(app->context, &raster.cells, &options, &task->field, &task->layers));
    return cli_require_finished(app, task->layers);
}

static fw_status print_matrix(cli *app, const matrix_case *task) {
    if (!task->bracketed && !app->json) {
        FW_TRY(fw_print_rows(app->context, stdout, &task->field));
        cli_print_stats(app, task->layers);
        return FW_OK;
    }
    begin_answer(app);
    FW_TRY(fw_print_json_cells(app->context, stdout, &task->field, "-1"));
    end_answer(app, task->layers);
    return FW_OK;
}

static fw_status print_farthest(cli *app, const matrix_case *task) {
    fw_farthest_cell farthest;
    FW_TRY(fw_farthest(app->context, &task->field, &farthest));
    print_number(app, task->layers,
                 farthest.found && farthest.distance > 0 ? farthest.distance : -1);
    return FW_OK;
}

/* For both `matrix` and `farthest`. */
static fw_status judge_field(cli *app, fw_text *text) {
    bool farthest = job_of(app->operands[0]) == job_of("farthest");
    matrix_case task = {0};
    fw_status status = find_distances(app, text, farthest ? FW_PICK_NONZERO : FW_PICK_ZERO, &task);
    if (status == FW_OK) {
        status = (farthest ? print_farthest : print_matrix)(app, &task);
    }
    fw_result_free(task.layers);
    return status;
}

static fw_status judge_swim(cli *app, fw_text *text) {
    fw_raster raster;
    fw_result *result;
    FW_TRY(read_matrix(app, text, &raster, &(bool){false}));
    note_odd_cell(&raster, fw_cell_count(&raster.cells) - 1, "it is read as a height");
    size_t corners[2][2] = {{0, 0}, {raster.cells.shape[0] - 1, raster.cells.shape[1] - 1}};
    fw_map_options options = {.struct_size = sizeof options, .minimax = true};
    FW_TRY(with_file_name(
        text, fw_route(app->context, &raster.cells, &options, corners[0], corners[1], &result)));
    return print_and_free(app, result,
                          fw_result_outcome(result) == FW_FOUND ? fw_route_height(result) : -1);
}

static fw_status run(cli *app) {
    static fw_status (*const JUDGES[])(cli *, fw_text *) = {judge_lock,  judge_words, judge_words,
                                                            judge_field, judge_field, judge_swim};
    int job = job_of(app->operands[0]);
    if (job < 0) {
        return CLI_FAIL(app,
                        "the job is one of " JOBS
                        ", not '%.60s'%s; or give a problem's number: LeetCode " NUMBERS
                        ", or LintCode " LINTCODE_LADDER,
                        app->operands[0], fw_did_you_mean(app->operands[0], JOBS " " NUMBERS).text);
    }
    const char *layout = cli_first_given(app, "separator decimal header index");
    if (layout && job < job_of("matrix")) {
        return CLI_FAIL(app, "--%s is for a matrix, and the job %s reads none; leave it out",
                        layout, app->operands[0]);
    }
    fw_text text;
    FW_TRY(cli_read_text(app, app->operands[1] ? app->operands[1] : "-", &text));
    return JUDGES[job](app, &text);
}

const cli_command cli_judge_command = {
    .name = "judge",
    .operands = JOBS " [FILE]",
    .least_operands = 1,
    .most_operands = 2,
    .summary = "answer a case pasted from an online judge",
    .details =
        "Reads a case as it is copied from the judge, from FILE or standard input, and prints "
        "that judge's answer. Name the job, or give the problem's number, as in 'judge 752'.\n\n"
        "lock: LeetCode 752; turns, or -1.\n"
        "ladder: LintCode 120; words in the ladder, or 0. LeetCode 127 with --strict, or if "
        "the list is named wordList.\n"
        "ladders: LeetCode 126; every shortest ladder.\n"
        "matrix: LeetCode 542; distances to the nearest 0.\n"
        "farthest: LeetCode 1162; the greatest distance from a 0 to the nearest 1, or -1.\n"
        "swim: LeetCode 778; the least height that joins two corners.",
    .examples = "echo 'deadends = [\"8888\"], target = \"0009\"' | fewest judge lock\n"
                "echo '\"hit\" \"cog\" [\"hot\",\"dot\",\"dog\"]' | fewest judge ladder\n"
                "echo 'mat = [[0,0,0],[0,1,0],[1,1,1]]' | fewest judge 542",
    .options = {OPTIONS, cli_matrix_options},
    .run = run,
};
