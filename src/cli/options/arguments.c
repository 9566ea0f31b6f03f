#include "cli/options/arguments.h"

#include <getopt.h>
#include <string.h>

#include "base/message.h"

enum {
    FIRST_LONG = 256,
    IN_ORDER = 1
};

const cli_option cli_common_options[] = {
    {.name = "json", .help = "print the answer as one JSON object"},
    {.name = "threads",
     .value = "N",
     .help = "use at most N threads (default: the processors that the process may use)"},
    {.name = "memory",
     .value = "SIZE",
     .help = "memory budget, such as 512M or 4G (default: 3/4 of what the process may use)"},
    {.name = "encoding",
     .value = "NAME",
     .help = "the encoding of the text files given, such as cp1251 ('iconv -l' lists them)"},
    {.name = "help", .letter = 'h', .help = "show this help"},
    {0},
};

const cli_option *cli_option_at(const cli_command *command, size_t nth) {
    for (size_t table = 0; table <= CLI_MAX_TABLES; table++) {
        const cli_option *row =
            table < CLI_MAX_TABLES ? command->options[table] : cli_common_options;
        for (; row && row->name; row++) {
            if (nth-- == 0) {
                return row;
            }
        }
    }
    return NULL;
}

static fw_status describe_to_getopt(cli *app, struct option **longs, char **shorts) {
    size_t count = 0;
    while (cli_option_at(app->command, count)) {
        count++;
    }
    FW_TRY(FW_NEW_ZEROED(app->pool, *longs, 2 * count + 1));
    FW_TRY(FW_NEW_ZEROED(app->pool, *shorts, 2 * count + 3));
    char *end = stpcpy(*shorts, "-:"); /* operands in place, and no messages of getopt's own */
    struct option *next = *longs;
    for (size_t nth = 0; nth < count; nth++) {
        const cli_option *row = cli_option_at(app->command, nth);
        int takes = row->value ? required_argument : no_argument;
        *next++ = (struct option){row->name, takes, NULL, FIRST_LONG + (int)nth};
        if (row->alias) {
            *next++ = (struct option){row->alias, takes, NULL, FIRST_LONG + (int)nth};
        }
        if (row->letter) {
            *end++ = row->letter;
            end = stpcpy(end, row->value ? ":" : "");
        }
    }
    return FW_OK;
}

static const cli_option *option_for(const cli_command *command, int code) {
    if (code >= FIRST_LONG) {
        return cli_option_at(command, (size_t)(code - FIRST_LONG));
    }
    const cli_option *row = cli_option_at(command, 0);
    for (size_t nth = 1; row && (code == 0 || row->letter != code); nth++) {
        row = cli_option_at(command, nth);
    }
    return row;
}

static bool spells(const char *word, const char *name) {
    size_t size = strcspn(word, "=");
    return name && size == strlen(name) && strncmp(word, name, size) == 0;
}

/* getopt takes any unambiguous prefix, which a later option could make ambiguous. */
static bool is_abbreviated(const char *word, const cli_option *row) {
    return word[1] == '-' && !spells(word + 2, row->name) && !spells(word + 2, row->alias);
}

static fw_status refuse_option(cli *app, const char *word) {
    char *names = NULL;
    const cli_option *row;
    for (size_t nth = 0; (row = cli_option_at(app->command, nth)); nth++) {
        FW_TRY(cli_add_name(app, &names, "--", row->name));
        FW_TRY(row->alias ? cli_add_name(app, &names, "--", row->alias) : FW_OK);
    }
    return CLI_FAIL(app, "unknown option '%.60s'%s; 'fewest %s --help' lists the options", word,
                    fw_did_you_mean(word, names).text, app->command->name);
}

static fw_status take_option(cli *app, int code, const char *word) {
    bool wrong = code == '?' || code == ':';
    const cli_option *row = option_for(app->command, wrong ? optopt : code);
    if (!row || is_abbreviated(word, row)) {
        return refuse_option(app, word);
    }
    if (wrong) {
        return row->value ? CLI_FAIL(app, "--%s needs a value: %s", row->name, row->value)
                          : CLI_FAIL(app, "--%s takes no value", row->name);
    }
    if (row->value && !row->repeatable && cli_flag(app, row->name)) {
        return CLI_FAIL(app, "--%s is given twice; give it once", row->name);
    }
    app->arguments[app->argument_count++] = (cli_argument){row, optarg};
    return FW_OK;
}

static fw_status check_operands(cli *app) {
    const cli_command *command = app->command;
    if (app->operand_count < command->least_operands) {
        return CLI_FAIL(app, "%s needs %s; 'fewest %s --help' has examples", command->name,
                        command->operands, command->name);
    }
    if (app->operand_count > command->most_operands) {
        return CLI_FAIL(app, "'%.60s' is one argument too many: %s takes %s",
                        app->operands[command->most_operands], command->name, command->operands);
    }
    return FW_OK;
}

fw_status cli_parse(cli *app, int argc, char **argv) {
    struct option *longs;
    char *shorts;
    size_t most = 0;
    for (int at = 0; at < argc; at++) {
        most += strlen(argv[at]) + 1; /* short options may be run together */
    }
    FW_TRY(describe_to_getopt(app, &longs, &shorts));
    FW_TRY(FW_NEW(app->pool, app->arguments, most));
    FW_TRY(FW_NEW_ZEROED(app->pool, app->operands, (size_t)argc + app->command->most_operands));
    optind = 0;
    for (;;) {
        const char *word = argv[FW_MAX(optind, 1)];
        int code = getopt_long(argc, argv, shorts, longs, NULL);
        if (code == -1) {
            break;
        }
        if (code == IN_ORDER) {
            app->operands[app->operand_count++] = optarg;
        } else {
            FW_TRY(take_option(app, code, word));
        }
    }
    while (optind < argc) {
        app->operands[app->operand_count++] = argv[optind++];
    }
    app->json = cli_flag(app, "json");
    return cli_flag(app, "help") ? FW_OK : check_operands(app);
}
