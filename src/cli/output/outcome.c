#include "cli/output/outcome.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/output/print.h"
#include "cli/process.h"

static const struct {
    const char *name;
    int exit_status;
} OUTCOMES[] = {
    [FW_FOUND] = {"found", CLI_ANSWERED},
    [FW_NONE] = {"none", CLI_NO_PATH},
    [FW_LIMIT] = {"limit", CLI_LIMIT},
    [FW_CANCELLED] = {"cancelled", CLI_INTERRUPTED},
};

static const char *const SIDES[] = {[FW_FORWARD] = "forward", [FW_BACKWARD] = "backward"};

static fw_status read_time_limit(cli *app, double *seconds) {
    const char *value = cli_value(app, "time-limit");
    if (!value || strcmp(value, "none") == 0) {
        *seconds = value ? INFINITY : 0;
        return FW_OK;
    }
    char *end;
    *seconds = strtod(value, &end);
    return *seconds > 0 && !*end
               ? FW_OK
               : CLI_FAIL(app,
                          "--time-limit takes a number of seconds above 0, or none, not '%.60s'",
                          value);
}

fw_status cli_read_search_options(cli *app, fw_search_options *options) {
    int method = FW_METHOD_AUTO;
    FW_TRY(cli_choice(app, "method", &method));
    *options = (fw_search_options){.struct_size = sizeof *options,
                                   .method = (fw_method)method,
                                   .layers = cli_flag(app, "stats"),
                                   .count = cli_flag(app, "count"),
                                   .all = cli_flag(app, "all") || cli_flag(app, "dot")};
    FW_TRY(read_time_limit(app, &options->time_limit));
    return cli_number(app, "max-moves", 1, UINT64_MAX, &options->max_moves);
}

fw_status cli_answer_if_limit(const cli *app, fw_status status) {
    if (status == FW_ERROR_LIMIT && app->json) {
        puts("{\"outcome\":\"limit\",\"moves\":null,\"at_least\":0}");
    }
    return status;
}

fw_status cli_require_finished(const cli *app, const fw_result *result) {
    fw_outcome outcome = fw_result_outcome(result);
    fw_status status = outcome == FW_LIMIT ? FW_ERROR_LIMIT : FW_ERROR_CANCELLED;
    return outcome <= FW_NONE ? FW_OK
                              : FW_FAIL(app->context, status, "%s", fw_result_reason(result));
}

const char *cli_outcome_name(const fw_result *result) {
    return OUTCOMES[fw_result_outcome(result)].name;
}

static void begin_json(const fw_result *result) {
    fw_outcome outcome = fw_result_outcome(result);
    printf("{\"outcome\":\"%s\",\"moves\":", cli_outcome_name(result));
    if (outcome == FW_NONE) {
        fputs("null", stdout);
    } else {
        printf("%s%" PRIu64,
               outcome == FW_FOUND ? "" : "null,\"at_least\":", fw_result_at_least(result));
    }
    if (fw_result_count(result)) {
        printf(",\"count\":\"%s\"", fw_result_count(result));
    }
}

static void begin_text(const fw_result *result) {
    fw_outcome outcome = fw_result_outcome(result);
    uint64_t moves = fw_result_at_least(result);
    const char *count = fw_result_count(result);
    if (outcome == FW_NONE) {
        puts("no path");
        return;
    }
    printf("%s%" PRIu64 " move%s", outcome == FW_FOUND ? "" : "stopped: at least ", moves,
           cli_plural(moves));
    if (count) {
        printf(", %s shortest path%s", count, strcmp(count, "1") == 0 ? "" : "s");
    }
    putchar('\n');
}

void cli_set_outcome(cli *app, const fw_result *result) {
    cli_clear_progress();
    app->exit_status = OUTCOMES[fw_result_outcome(result)].exit_status;
}

void cli_begin_answer(cli *app, const fw_result *result) {
    cli_set_outcome(app, result);
    (app->json ? begin_json : begin_text)(result);
}

static void print_json_passes(const fw_result *result) {
    size_t count;
    const fw_iteration *passes = fw_result_iterations(result, &count);
    if (count == 0) {
        return;
    }
    fputs(",\"iterations\":[", stdout);
    for (size_t at = 0; at < count; at++) {
        printf("%s{\"depth\":%" PRIu64 ",\"nodes\":%" PRIu64 "}", at ? "," : "", passes[at].depth,
               passes[at].nodes);
    }
    const fw_table_figures *table = fw_result_tables(result, &count);
    fputs("],\"tables\":[", stdout);
    for (size_t at = 0; at < count; at++, table++) {
        printf("%s{\"pattern\":", at ? "," : "");
        cli_print_json_string(table->pattern);
        printf(",\"entries\":%" PRIu64 ",\"bytes\":%" PRIu64
               ",\"mean_depth\":%.3f,\"lookups\":%" PRIu64 ",\"loaded\":%s}",
               table->entries, table->bytes, table->mean_depth, table->lookups,
               table->loaded ? "true" : "false");
    }
    putchar(']');
}

static void print_text_passes(const fw_result *result) {
    size_t count;
    const fw_table_figures *table = fw_result_tables(result, &count);
    for (size_t at = 0; at < count; at++, table++) {
        fputs("table: ", stderr);
        cli_print_text(stderr, table->pattern);
        fprintf(stderr,
                ": %" PRIu64 " entries, %" PRIu64 " bytes, mean depth %.2f, %" PRIu64
                " lookup%s, %s\n",
                table->entries, table->bytes, table->mean_depth, table->lookups,
                cli_plural(table->lookups), table->loaded ? "loaded" : "built");
    }
    const fw_iteration *passes = fw_result_iterations(result, &count);
    if (count > 0) {
        fprintf(stderr, "%-8s %19s\n", "depth", "nodes");
    }
    for (size_t at = 0; at < count; at++) {
        fprintf(stderr, "%-8" PRIu64 " %19" PRIu64 "\n", passes[at].depth, passes[at].nodes);
    }
}

static void print_json_stats(const fw_result *result) {
    size_t count;
    const fw_layer *layers = fw_result_layers(result, &count);
    fputs(",\"stats\":{\"method\":", stdout);
    cli_print_json_string(fw_result_method(result));
    printf(",\"visited\":%" PRIu64 ",\"layers\":[", fw_result_visited(result));
    for (size_t at = 0; at < count; at++) {
        printf("%s{\"side\":\"%s\",\"depth\":%" PRIu64 ",\"size\":%" PRIu64 "}", at ? "," : "",
               SIDES[layers[at].side], layers[at].depth, layers[at].size);
    }
    putchar(']');
    print_json_passes(result);
    putchar('}');
}

static void print_text_stats(const fw_result *result) {
    size_t count;
    const fw_layer *layers = fw_result_layers(result, &count);
    fflush(stdout);
    fprintf(stderr, "method: %s\nstates visited: %" PRIu64 "\n", fw_result_method(result),
            fw_result_visited(result));
    if (count > 0) {
        fprintf(stderr, "%-8s %6s %12s\n", "side", "layer", "states");
    }
    for (size_t at = 0; at < count; at++) {
        fprintf(stderr, "%-8s %6" PRIu64 " %12" PRIu64 "\n", SIDES[layers[at].side],
                layers[at].depth, layers[at].size);
    }
    print_text_passes(result);
}

void cli_print_stats(const cli *app, const fw_result *result) {
    if (cli_flag(app, "stats")) {
        (app->json ? print_json_stats : print_text_stats)(result);
    }
}

void cli_print_ranking(const cli *app, const fw_puzzle *puzzle) {
    if (!cli_flag(app, "stats")) {
        return;
    }
    if (app->json) {
        fputs(",\"ranking\":", stdout);
        cli_print_json_string(fw_puzzle_ranking(puzzle));
        return;
    }
    fflush(stdout);
    fputs("space: ", stderr);
    cli_print_text(stderr, fw_puzzle_ranking(puzzle));
    fputc('\n', stderr);
}

void cli_end_answer(const cli *app, const fw_result *result) {
    cli_print_stats(app, result);
    if (app->json) {
        puts("}");
    }
    if (*fw_result_reason(result) && fw_result_outcome(result) != FW_CANCELLED &&
        !cli_flag(app, "batch")) {
        cli_note_cause("", fw_result_reason(result));
    }
}
