/* `fewest explore`: counts a puzzle's positions at each distance from solved. */
#include <inttypes.h>

#include "cli/explore/explore.h"
#include "cli/input/puzzle.h"
#include "cli/output/outcome.h"
#include "cli/output/print.h"
#include "cli/process.h"

static const cli_option OPTIONS[] = {
    {.name = "depth", .value = "D", .help = "stop after the positions D moves from solved"},
    {.name = "farthest", .help = "list the positions of the last layer, as --state reads them"},
    {.name = "limit", .value = "N", .help = "with --farthest, list at most N"},
    {.name = "store",
     .value = "auto|hashed|ranked",
     .help = "hold whole states in a hash set, or 2 bits a state (default: auto)"},
    {.name = "checkpoint",
     .value = "DIR",
     .help = "save there after each layer, and resume from what is there, with the store saved"},
    {0},
};

typedef struct explore_printer {
    cli *app;
    const fw_puzzle *puzzle;
    size_t printed; /* layers */
    uint64_t total;
    uint64_t limit;
    uint64_t listed;
    uint8_t *position;
    char *text;
} explore_printer;

/* Prints the layers not yet printed, which after resuming include the saved ones. */
static void print_new_layers(explore_printer *self, const fw_result *result) {
    size_t count;
    const fw_layer *layers = fw_result_layers(result, &count);
    cli_clear_progress();
    for (; self->printed < count; self->printed++) {
        if (self->printed == 0) {
            printf("%5s %14s %14s\n", "depth", "states", "total");
        }
        self->total += layers[self->printed].size;
        printf("%5zu %14" PRIu64 " %14" PRIu64 "\n", self->printed, layers[self->printed].size,
               self->total);
    }
    fflush(stdout);
}

static fw_status print_layer(void *user, fw_exploration *exploration, const fw_layer *layer) {
    (void)layer;
    print_new_layers(user, fw_exploration_result(exploration));
    return FW_OK;
}

/* Stops the listing with RANGE once the limit is reached. */
static fw_status print_states(void *user, const void *states, size_t count) {
    explore_printer *self = user;
    size_t size = fw_puzzle_space(self->puzzle)->state_size;
    cli_clear_progress();
    for (size_t at = 0; at < count && self->listed < self->limit; at++, self->listed++) {
        fw_puzzle_unpack(self->puzzle, (const char *)states + at * size, self->position);
        fw_puzzle_spell(self->puzzle, self->position, self->text);
        if (self->app->json) {
            printf("%s\"%s\"", self->listed ? "," : "", self->text);
        } else {
            puts(self->text);
        }
    }
    return self->listed < self->limit ? FW_OK : FW_ERROR_RANGE;
}

static fw_status print_farthest(explore_printer *self, fw_exploration *exploration) {
    cli *app = self->app;
    fputs(app->json ? ",\"farthest\":[" : "farthest:\n", stdout);
    fw_status status = fw_exploration_states(app->context, exploration, print_states, self);
    fputs(app->json ? "]" : "", stdout);
    if (status == FW_ERROR_LIMIT) { /* output has begun, so report the limit inside it */
        fputs(app->json ? ",\"outcome\":\"limit\"" : "", stdout);
        cli_note("the list is cut short: %s", app->context->error);
        app->exit_status = CLI_LIMIT;
    }
    return status == FW_ERROR_RANGE || status == FW_ERROR_LIMIT ? FW_OK : status;
}

static void begin_json(const fw_result *result) {
    size_t count;
    const fw_layer *layers = fw_result_layers(result, &count);
    fputs("{\"counts\":[", stdout);
    for (size_t depth = 0; depth < count; depth++) {
        printf("%s%" PRIu64, depth ? "," : "", layers[depth].size);
    }
    printf("],\"total\":%" PRIu64, fw_result_visited(result));
    if (fw_result_outcome(result) != FW_FOUND) {
        printf(",\"outcome\":\"%s\"", cli_outcome_name(result));
    }
}

/* The last layer of an exploration that was stopped is not the farthest, so it is not listed. */
static fw_status print_answer(explore_printer *self, fw_exploration *exploration) {
    cli *app = self->app;
    const fw_result *result = fw_exploration_result(exploration);
    cli_set_outcome(app, result);
    if (app->json) {
        begin_json(result);
    } else {
        print_new_layers(self, result);
    }
    bool listing = cli_flag(app, "farthest") && fw_result_outcome(result) == FW_FOUND;
    fw_status status = listing ? print_farthest(self, exploration) : FW_OK;
    cli_print_ranking(app, self->puzzle);
    cli_end_answer(app, result);
    return status;
}

static fw_status read_options(explore_printer *self, fw_explore_options *options) {
    cli *app = self->app;
    int store = FW_STORE_AUTO;
    FW_TRY(cli_requires(app, "limit", "farthest"));
    if (cli_flag(app, "farthest") && app->group && app->group->peers.count > 1) {
        return CLI_FAIL(app, "--farthest needs all the states in one process; use fewest explore");
    }
    FW_TRY(cli_number(app, "limit", 0, UINT64_MAX, &self->limit));
    FW_TRY(cli_choice(app, "store", &store));
    if (store == FW_STORE_RANKED && !fw_puzzle_space(self->puzzle)->rank) {
        return CLI_FAIL(app, "--store ranked: the puzzle is %s", fw_puzzle_ranking(self->puzzle));
    }
    *options = (fw_explore_options){.struct_size = sizeof *options,
                                    .bounded = cli_flag(app, "depth"),
                                    .store = (fw_store)store,
                                    .visit = app->json ? NULL : print_layer,
                                    .user = self};
    return cli_number(app, "depth", 0, UINT64_MAX, &options->max_depth);
}

static fw_status explore(cli *app, const fw_puzzle *puzzle) {
    explore_printer self = {.app = app, .puzzle = puzzle, .limit = UINT64_MAX};
    fw_explore_options options;
    fw_exploration *exploration;
    FW_TRY(read_options(&self, &options));
    FW_TRY(FW_NEW(app->pool, self.position, 2 * fw_puzzle_slots(puzzle)));
    FW_TRY(FW_NEW(app->pool, self.text, FW_POSITION_TEXT_SIZE(fw_puzzle_slots(puzzle))));
    FW_TRY(cli_explore(app, puzzle, options, &exploration));
    fw_status status = print_answer(&self, exploration);
    fw_exploration_free(exploration);
    return status;
}

static fw_status run(cli *app) {
    fw_status status = cli_with_puzzle(app, explore);
    if (status == FW_ERROR_LIMIT && app->json) {
        puts("{\"counts\":[],\"total\":0,\"outcome\":\"limit\"}");
    }
    return status;
}

const cli_command cli_explore_command = {
    .name = "explore",
    .operands = "PUZZLE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "count a puzzle's positions at each distance from solved",
    .details = "PUZZLE is a .tws or KPuzzle .json file, or cube2, cube3, pancake:N, tiles:RxC or "
               "hanoi:DISKS:PEGS. Each "
               "layer is printed as it completes. Where the positions that the moves can reach "
               "fit in memory at 2 bits each they are held so; otherwise the last layers are kept "
               "in a hash set.",
    .examples = "fewest explore cube2 --quarter\n"
                "fewest explore tiles:3x3 --farthest\n"
                "fewest explore 3x3x3.tws --moves U,R --depth 9 --stats",
    .options = {OPTIONS, cli_puzzle_options},
    .run = run,
};
