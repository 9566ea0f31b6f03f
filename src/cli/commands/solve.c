/* `fewest solve`: the fewest moves that solve a position of a puzzle, or each of a file. */
#include <string.h>

#include "cli/input/puzzle.h"
#include "cli/output/outcome.h"
#include "cli/output/print.h"
#include "cli/output/solution.h"
#include "cli/process.h"
#include "fewest/formats.h"

static const cli_option OPTIONS[] = {
    {.name = "scramble",
     .value = "MOVES",
     .help = "solve what these moves make, such as \"R U F'\""},
    {.name = "state",
     .value = "PIECES",
     .help = "solve this position: each set's pieces, and then its orientations if it has any; or "
             "a cube's facelets"},
    {.name = "scrambles",
     .value = "FILE",
     .help = "solve each entry of a .scr file, or each line of a plain one"},
    {.name = "to", .value = "PIECES", .help = "reach this position, not the solved one"},
    {.name = "ignore",
     .value = "SET[:PIECE,...]",
     .help = "these pieces need not be solved, as in CORNER or EDGE:UF,UR or 9-15",
     .repeatable = true},
    {.name = "count", .help = "count the optimal solutions"},
    {.name = "all", .help = "list every optimal solution"},
    {.name = "extra", .value = "N", .help = "with --all, also those up to N moves longer"},
    {.name = "limit", .value = "N", .help = "with --all, list at most N"},
    {.name = "max-moves", .value = "N", .help = "look no further than N moves"},
    {.name = "time-limit",
     .value = "SECONDS",
     .help = "stop each search after so long, or never for \"none\" (default: 600 for IDA*)"},
    {.name = "tables",
     .value = "DIR",
     .help = "keep pruning tables in this folder, for later runs"},
    {0},
};

typedef struct solve_job {
    cli_solve_settings settings;
    fw_solver_options options;
    fw_table_folder folder;
    fw_scramble *scrambles;
    size_t count;
} solve_job;

static fw_status locate(cli *app, const char *option, fw_status status) {
    if (status == FW_ERROR_ARGUMENT) {
        fw_locate_error(app->context, "--%s", option);
    }
    return status;
}

static fw_status read_settings(cli *app, cli_solve_settings *settings) {
    FW_TRY(cli_read_search_options(app, &settings->search));
    settings->list = settings->search.all;
    settings->search.all = false; /* the list needs no graph */
    settings->limit = UINT64_MAX;
    FW_TRY(cli_number(app, "extra", 0, UINT32_MAX, &settings->extra));
    return cli_number(app, "limit", 0, UINT64_MAX, &settings->limit);
}

static fw_status read_goal(cli *app, const fw_puzzle *puzzle, fw_solver_options *options) {
    const char **ignore = NULL;
    for (; cli_nth_value(app, "ignore", options->ignore_count); options->ignore_count++) {
        FW_TRY(FW_RESERVE(app->pool, ignore, options->ignore_count + 1));
        ignore[options->ignore_count] = cli_nth_value(app, "ignore", options->ignore_count);
    }
    options->ignore = ignore;
    if (!cli_flag(app, "to")) {
        return FW_OK;
    }
    uint8_t *goal;
    FW_TRY(FW_NEW(app->pool, goal, 2 * fw_puzzle_slots(puzzle)));
    options->goal = goal;
    return locate(app, "to", fw_parse_position(app->pool, puzzle, cli_value(app, "to"), goal));
}

static fw_status read_position(cli *app, const fw_puzzle *puzzle, uint8_t *position) {
    size_t size = 2 * fw_puzzle_slots(puzzle);
    char *state = cli_value(app, "state");
    char *scramble = cli_value(app, "scramble");
    memcpy(position, fw_puzzle_start(puzzle), size);
    if (!state && !scramble) {
        return cli_flag(app, "to") || memcmp(position, fw_puzzle_solved(puzzle), size) != 0
                   ? FW_OK
                   : CLI_FAIL(app, "solve needs --scramble, --state or --scrambles");
    }
    return state
               ? locate(app, "state", fw_parse_position(app->pool, puzzle, state, position))
               : locate(app, "scramble", fw_apply_words(app->context, puzzle, scramble, position));
}

static fw_status read_scrambles(cli *app, const fw_puzzle *puzzle, solve_job *job) {
    if (cli_flag(app, "scrambles")) {
        fw_text text;
        FW_TRY(cli_read_records(app, cli_value(app, "scrambles"), &text));
        return fw_parse_scrambles(app->pool, &text, puzzle, &job->scrambles, &job->count);
    }
    job->count = 1;
    FW_TRY(FW_NEW_ZEROED(app->pool, job->scrambles, 1));
    FW_TRY(FW_NEW(app->pool, job->scrambles->position, 2 * fw_puzzle_slots(puzzle)));
    return read_position(app, puzzle, job->scrambles->position);
}

static void print_note(void *user, const char *file, const char *note) {
    (void)user;
    cli_clear_progress();
    cli_note("%s: %s", file, note);
}

/* The exit status is the worst of the answers'. */
static fw_status solve_each(cli *app, const solve_job *job, fw_solver *solver) {
    for (size_t at = 0; at < job->count && app->exit_status != CLI_INTERRUPTED; at++) {
        int worst = app->exit_status;
        fw_result *result;
        FW_TRY(fw_poll(app->context, NULL, 0, 0));
        FW_TRY(fw_solver_solve(app->context, solver, job->scrambles[at].position,
                               &job->settings.search, &result));
        fw_status status =
            cli_print_solution(app, &job->settings, solver, &job->scrambles[at], result);
        fw_result_free(result);
        FW_TRY(status);
        app->exit_status = FW_MAX(app->exit_status, worst);
    }
    return FW_OK;
}

static fw_status solve(cli *app, const fw_puzzle *puzzle) {
    solve_job job = {.options = {.struct_size = sizeof job.options},
                     .folder = {.path = cli_value(app, "tables"), .note = print_note}};
    fw_solver *solver;
    FW_TRY(read_scrambles(app, puzzle, &job));
    FW_TRY(read_settings(app, &job.settings));
    FW_TRY(read_goal(app, puzzle, &job.options));
    FW_TRY(job.folder.path ? fw_table_folder_open(app->context, &job.folder, &job.options.store)
                           : FW_OK);
    FW_TRY(fw_solver_create(app->context, puzzle, &job.options, &solver));
    fw_status status = solve_each(app, &job, solver);
    fw_solver_free(solver);
    return status;
}

static fw_status run(cli *app) {
    FW_TRY(cli_exclusive(app, "scramble", "state"));
    FW_TRY(cli_exclusive(app, "scramble state", "scrambles"));
    FW_TRY(cli_requires(app, "extra limit", "all"));
    FW_TRY(cli_one_standard_input(app, app->operands[0], "scrambles"));
    return cli_answer_if_limit(app, cli_with_puzzle(app, solve));
}

const cli_command cli_solve_command = {
    .name = "solve",
    .operands = "PUZZLE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "solve a puzzle in the fewest moves",
    .details =
        "PUZZLE is a .tws or KPuzzle .json file, or cube2, cube3, pancake:N, tiles:RxC (0 is "
        "the blank, last when solved) or hanoi:DISKS:PEGS (with no position, the tower is "
        "moved). A shallow position is met in the middle, and a deep one gets IDA* under "
        "pruning tables that fit --memory. The solution is checked by applying it. Each "
        "entry of --scrambles gets its own answer; with --json, one object a line.",
    .examples = "fewest solve cube3 --scramble \"[R, U] F2 M' x D\"\n"
                "fewest solve cube3 --scramble \"D R F2 L B'\" --ignore CORNER --all --extra 1\n"
                "fewest solve tiles:3x3 --state \"8 6 7 2 5 4 3 0 1\"\n"
                "fewest solve hanoi:8:4\n"
                "fewest solve 3x3x3.tws --scrambles tperm.scr --tables cache --stats",
    .options = {OPTIONS, cli_puzzle_options},
    .run = run,
};
