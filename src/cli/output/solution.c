#include "cli/output/solution.h"

#include "cli/output/outcome.h"
#include "cli/output/print.h"
#include "cli/process.h"

/* The present solution of `list`, or without that the result's own. */
static void print_moves(const cli *app, const fw_result *result, const fw_solutions *list) {
    fputs(app->json ? "[" : "", stdout);
    uint64_t count = 0;
    for (;; count++) {
        const char *name =
            list ? fw_solutions_move(list, count) : fw_result_text(result, count + 1);
        if (!name) {
            break;
        }
        fputs(count ? (app->json ? "," : " ") : "", stdout);
        cli_print_string(app->json, name);
    }
    fputs(app->json ? "]" : count ? "\n" : "", stdout);
}

/* A deep search finds few solutions, each of which is worth showing at once. */
static fw_status print_each(const cli *app, fw_solutions *list, uint64_t limit, uint64_t *count) {
    for (bool more = true; more && *count < limit; *count += more) {
        FW_TRY(fw_solutions_next(app->context, list, &more));
        if (more) {
            cli_clear_progress();
            fputs(app->json && *count ? "," : "", stdout);
            print_moves(app, NULL, list);
            fflush(stdout);
        }
    }
    return FW_OK;
}

static fw_status print_list(cli *app, const cli_solve_settings *settings, fw_solver *solver,
                            const uint8_t *position, const fw_result *result) {
    fw_solutions_options options = {.struct_size = sizeof options,
                                    .longest = fw_result_at_least(result) + settings->extra,
                                    .time_limit = settings->search.time_limit};
    if (settings->search.max_moves) {
        options.longest = FW_MIN(options.longest, settings->search.max_moves);
    }
    fw_solutions *list = NULL;
    uint64_t count = 0;
    fw_status status = FW_OK;
    fputs(app->json ? ",\"solutions\":[" : "", stdout);
    if (fw_result_outcome(result) == FW_FOUND) {
        status = fw_solutions_create(app->context, solver, position, &options, &list);
        status = status == FW_OK ? print_each(app, list, settings->limit, &count) : status;
        fw_solutions_free(list);
    }
    cli_clear_progress();
    if (status == FW_ERROR_LIMIT) {
        if (count == 0) {
            print_moves(app, result, NULL);
        }
        fputs(app->json ? "],\"complete\":false" : "", stdout);
        cli_note_cause("there may be more solutions: ", fw_context_error(app->context));
        app->exit_status = CLI_LIMIT;
        return FW_OK;
    }
    /* Any other list that is cut short must not parse. */
    fputs(app->json && status == FW_OK ? "]" : "", stdout);
    return status;
}

fw_status cli_print_solution(cli *app, const cli_solve_settings *settings, fw_solver *solver,
                             const fw_scramble *scramble, const fw_result *result) {
    if (scramble->name && !app->json) {
        cli_clear_progress();
        cli_print_text(stdout, scramble->name);
        fputs(": ", stdout);
    }
    cli_begin_answer(app, result);
    if (fw_result_outcome(result) == FW_FOUND && (app->json || !settings->list)) {
        fputs(app->json ? ",\"solution\":" : "", stdout);
        print_moves(app, result, NULL);
    }
    if (settings->list && fw_result_outcome(result) <= FW_NONE) {
        FW_TRY(print_list(app, settings, solver, scramble->position, result));
    }
    if (scramble->name && app->json) {
        fputs(",\"name\":", stdout);
        cli_print_json_string(scramble->name);
    }
    cli_print_ranking(app, fw_solver_puzzle(solver));
    cli_end_answer(app, result);
    fflush(stdout);
    return FW_OK;
}
