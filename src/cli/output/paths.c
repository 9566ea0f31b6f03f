#include "cli/output/paths.h"

#include "cli/output/print.h"
#include "cli/process.h"
#include "fewest/paths.h"

const cli_option cli_path_options[] = {
    {.name = "count", .help = "count the shortest paths, exactly"},
    {.name = "all", .help = "list every shortest path, in sorted order"},
    {.name = "limit", .value = "N", .help = "with --all, list at most N"},
    {.name = "dot", .help = "print the graph of shortest paths for Graphviz"},
    {.name = "max-moves", .value = "N", .help = "look no further than N moves"},
    {.name = "time-limit", .value = "SECONDS", .help = "stop each search after so long"},
    {.name = "stats", .help = "show the states visited and each layer's size"},
    {.name = "batch",
     .value = "FILE",
     .help = "answer one query a line, such as {\"from\":...,\"to\":...,\"dead\":[...]}, with one "
             "JSON object a line"},
    {0},
};

fw_status cli_read_path_settings(cli *app, cli_path_settings *settings) {
    FW_TRY(cli_exclusive(app, "json batch all count", "dot"));
    FW_TRY(cli_requires(app, "limit", "all"));
    FW_TRY(cli_read_search_options(app, &settings->search));
    settings->limit = UINT64_MAX;
    return cli_number(app, "limit", 0, UINT64_MAX, &settings->limit);
}

/* The current path of `paths`, or without that the result's own. */
static void print_path(const fw_result *result, const fw_paths *paths, cli_path_style style) {
    for (uint64_t step = 0; step <= fw_result_at_least(result); step++) {
        if (cli_interrupted()) { /* a path on thousands of wheels is many megabytes */
            return;
        }
        const char *text = paths ? fw_paths_text(paths, step) : fw_result_text(result, step);
        fputs(style == CLI_ARROWS ? (step ? " -> " : "") : (step ? "," : "["), stdout);
        if (style == CLI_JSON_CELLS) {
            printf("[%s]", text);
        } else {
            cli_print_string(style == CLI_JSON_STRINGS, text);
        }
    }
    putchar(style == CLI_ARROWS ? '\n' : ']');
}

void cli_print_path(const fw_result *result, cli_path_style style) {
    print_path(result, NULL, style);
}

fw_status cli_print_paths(cli *app, const fw_result *result, uint64_t limit, cli_path_style style) {
    bool json = style != CLI_ARROWS;
    fw_paths *paths;
    fw_status status = fw_paths_create(app->context, result, &paths);
    fputs(json ? "[" : "", stdout);
    bool more = status == FW_OK;
    for (uint64_t count = 0; more && count < limit; count++) {
        status = fw_paths_next(app->context, paths, &more);
        if (more) {
            fputs(json && count ? "," : "", stdout);
            print_path(result, paths, style);
        }
    }
    /* A list cut short must not parse. */
    fputs(json && status == FW_OK && !cli_interrupted() ? "]" : "", stdout);
    fw_paths_free(paths);
    return status;
}

static bool print_edge(void *user, const fw_edge *edge) {
    (void)user;
    fputs("  ", stdout);
    cli_print_dot_string(edge->from_text);
    fputs(" -> ", stdout);
    cli_print_dot_string(edge->to_text);
    return puts(";") >= 0;
}

static fw_status print_dot(cli *app, const fw_result *result) {
    cli_set_outcome(app, result);
    puts("digraph shortest {\n  rankdir=LR;\n  node [shape=box];");
    int64_t moves = fw_result_moves(result);
    for (int64_t step = 0; step <= moves; step += FW_MAX(moves, 1)) {
        fputs("  ", stdout);
        cli_print_dot_string(fw_result_text(result, (uint64_t)step));
        puts(" [style=bold];");
    }
    FW_TRY(fw_result_edges(app->context, result, print_edge, NULL));
    puts("}");
    return FW_OK;
}

static fw_status print_answer(cli *app, const cli_path_settings *settings,
                              const fw_result *result) {
    bool all = settings->search.all;
    cli_path_style style = app->json ? CLI_JSON_STRINGS : CLI_ARROWS;
    cli_begin_answer(app, result);
    if (fw_result_outcome(result) == FW_FOUND && (app->json || !all)) {
        fputs(app->json ? ",\"path\":" : "", stdout);
        cli_print_path(result, style);
    }
    if (all && fw_result_outcome(result) <= FW_NONE) {
        fputs(app->json ? ",\"paths\":" : "", stdout);
        return cli_print_paths(app, result, settings->limit, style);
    }
    return FW_OK;
}

fw_status cli_print_path_answer(cli *app, const cli_path_settings *settings, fw_result *result) {
    fw_status status =
        cli_flag(app, "dot") ? print_dot(app, result) : print_answer(app, settings, result);
    if (status == FW_OK) {
        cli_end_answer(app, result);
    }
    fw_result_free(result);
    return status;
}
