#include "cli/input/puzzle.h"

#include <string.h>
#include <unistd.h>

#include "cli/output/print.h"
#include "formats/puzzle/puzzle.h"

const cli_option cli_puzzle_options[] = {
    {.name = "moves",
     .value = "U,R2,...",
     .help = "search with only these moves and their multiples",
     .repeatable = true},
    {.name = "quarter", .help = "count quarter turns: a half turn is two moves"},
    {.name = "stats", .help = "show the method, why it was chosen, and the work at each depth"},
    {0},
};

/* A missing file whose name has no dot or slash is taken for a mistyped built-in puzzle, so that
 * the error lists those. A file called cube3 is read, as it was before that was built in. */
static bool is_builtin(const char *name) {
    return strcmp(name, "cube2") == 0 ||
           (strcmp(name, "-") != 0 && !strpbrk(name, "./") && access(name, F_OK) != 0);
}

static fw_status read_definition(cli *app, fw_puzzle_options *options) {
    const char **chosen = NULL;
    FW_TRY(cli_list(app, "moves", &chosen, &options->chosen_count));
    if (cli_flag(app, "moves") && options->chosen_count == 0) {
        return CLI_FAIL(app, "--moves needs at least one move, as in --moves U,R");
    }
    options->chosen = chosen;
    options->quarter = cli_flag(app, "quarter");
    if (is_builtin(app->operands[0])) {
        options->builtin = app->operands[0];
        return FW_OK;
    }
    fw_text text;
    fw_notes notes = {0};
    FW_TRY(cli_read_records(app, app->operands[0], &text));
    FW_TRY(fw_parse_puzzle(app->pool, &text, options, &notes));
    for (size_t at = 0; at < notes.count; at++) {
        cli_note("%s: %s", text.name, notes.items[at]);
    }
    return FW_OK;
}

/* A puzzle made under a small budget may number its states differently. Checkpoints and MPI ranks
 * need the same numbers under any budget, so for them it is made under an ample one. */
static fw_status create(cli *app, const fw_puzzle_options *options, fw_puzzle **puzzle) {
    size_t *budget = &app->context->options.memory;
    size_t asked = *budget;
    *budget = cli_flag(app, "checkpoint") || app->group ? FW_MAX(asked, FW_AMPLE_MEMORY) : asked;
    fw_status status = fw_puzzle_create(app->context, options, puzzle);
    *budget = asked;
    return status;
}

fw_status cli_with_puzzle(cli *app, fw_status (*body)(cli *app, const fw_puzzle *puzzle)) {
    fw_puzzle_options options = {.struct_size = sizeof options};
    fw_puzzle *puzzle;
    FW_TRY(read_definition(app, &options));
    FW_TRY(create(app, &options, &puzzle));
    fw_status status = body(app, puzzle);
    fw_puzzle_free(puzzle);
    return status;
}
