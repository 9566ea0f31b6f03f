#include "cli/program.h"

#include <errno.h>
#include <string.h>

#include "base/message.h"
#include "cli/help/help.h"
#include "cli/options/arguments.h"
#include "cli/output/print.h"
#include "cli/process.h"
#include "formats/raster/raster.h"

static fw_status find_command(cli *app, const char *name) {
    char *names = NULL;
    for (const cli_command *const *command = app->commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0) {
            app->command = *command;
            return FW_OK;
        }
        FW_TRY(cli_add_name(app, &names, "", (*command)->name));
    }
    FW_TRY(cli_add_name(app, &names, "", "--help --version --manual --completion"));
    return CLI_FAIL(app, "unknown %s '%.60s'%s; 'fewest --help' lists the commands",
                    name[0] == '-' ? "option" : "command", name, fw_did_you_mean(name, names).text);
}

static fw_status run_command(cli *app, int argc, char **argv) {
    FW_TRY(find_command(app, argv[0]));
    FW_TRY(cli_parse(app, argc, argv));
    if (cli_flag(app, "help")) {
        cli_print_help(app->command);
        return FW_OK;
    }
    uint64_t threads = app->context->options.threads;
    FW_TRY(cli_number(app, "threads", 1, UINT32_MAX, &threads));
    FW_TRY(cli_bytes(app, "memory", &app->context->options.memory));
    app->context->options.threads = (size_t)threads;
    return app->command->run(app);
}

static void print_version(void) {
    printf("fewest %s\n", fw_version());
    for (size_t nth = 0; fw_raster_lacking(nth); nth++) {
        printf("built without %s\n", fw_raster_lacking(nth));
    }
}

fw_status cli_run(cli *app, int argc, char **argv) {
    bool help = argc > 1 && cli_index_in("help|--help|-h", argv[1]) >= 0;
    if (argc < 2) {
        cli_print_overview(app->commands, stderr);
        app->exit_status = CLI_BAD_INPUT;
    } else if (help && argc == 2) {
        cli_print_overview(app->commands, stdout);
    } else if (help) {
        FW_TRY(find_command(app, argv[2]));
        cli_print_help(app->command);
    } else if (strcmp(argv[1], "--version") == 0) {
        print_version();
    } else if (strcmp(argv[1], "--manual") == 0) {
        cli_print_manual(app->commands);
    } else if (strcmp(argv[1], "--completion") == 0) {
        return cli_print_completion(app, argv[2]);
    } else {
        return run_command(app, argc - 1, argv + 1);
    }
    return FW_OK;
}

int cli_finish(const cli *app, fw_status status) {
    cli_clear_progress();
    bool printed = fflush(stdout) == 0 && !ferror(stdout);
    if (cli_interrupted()) {
        cli_note("interrupted");
        return CLI_INTERRUPTED;
    }
    if (!printed && cli_pipe_closed()) {
        return CLI_ANSWERED; /* as in `fewest ... | head` */
    }
    if (!printed) {
        cli_note("standard output cannot be written: %s", strerror(errno));
        return CLI_BAD_INPUT;
    }
    if (status == FW_OK) {
        return app->exit_status;
    }
    cli_note_cause("", fw_context_error(app->context));
    return status == FW_ERROR_LIMIT || status == FW_ERROR_MEMORY ? CLI_LIMIT : CLI_BAD_INPUT;
}

int cli_main(int argc, char **argv, const cli_command *const *commands,
             int (*body)(cli *app, int argc, char **argv)) {
    cli app = {.commands = commands};
    fw_context_options options = cli_watch_process();
    if (fw_context_create(&options, &app.context) != FW_OK) {
        cli_note("out of memory");
        return CLI_LIMIT;
    }
    fw_pool pool = fw_pool_make(app.context);
    app.pool = &pool;
    int exit_status = body(&app, argc, argv);
    fw_pool_clear(&pool);
    fw_context_free(app.context);
    return exit_status;
}
