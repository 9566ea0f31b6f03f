/* The subcommands of `fewest`: how one is declared, and how it reads its options.
 *
 * Each is one file in commands/ that defines cli_NAME_command; the build lists them. It fails as
 * the library does, and program.c prints the cause and picks the exit status. */
#ifndef FW_CLI_CLI_H
#define FW_CLI_CLI_H

#include <stdio.h>

#include "base/context.h"

enum {
    CLI_ANSWERED = 0,
    CLI_NO_PATH = 1,
    CLI_BAD_INPUT = 2,
    CLI_LIMIT = 3,
    CLI_INTERRUPTED = 130
};

/* A table of options ends with a row of zeros. */
typedef struct cli_option {
    const char *name;
    const char *value; /* NULL for a flag; "FILE", "N" and so on; "a|b|c" for cli_choice */
    const char *help;
    const char *alias; /* another spelling of the name, if any */
    char letter;       /* the short form, if any */
    bool repeatable;   /* otherwise a second value is refused, not silently preferred */
} cli_option;

/* For the help of --metric: the other names that cli_choice takes. */
#define CLI_METRIC_HELP "manhattan and cityblock mean taxicab, and chebyshev means chessboard"

typedef struct cli cli;

enum {
    CLI_MAX_TABLES = 4
};

typedef struct cli_command {
    const char *name;
    const char *operands; /* as the usage line shows them */
    size_t least_operands;
    size_t most_operands;
    const char *summary;  /* one line, in lower case */
    const char *details;  /* a paragraph or two, which the help wraps */
    const char *examples; /* one command a line */
    const cli_option *options[CLI_MAX_TABLES];
    fw_status (*run)(cli *app);
} cli_command;

typedef struct cli_argument {
    const cli_option *option;
    char *value;
} cli_argument;

struct cli {
    fw_context *context;
    fw_pool *pool;                      /* cleared when the command ends */
    const cli_command *const *commands; /* all that the program has, then NULL */
    const cli_command *command;         /* the one that is running */
    char **operands;
    size_t operand_count;
    cli_argument *arguments;
    size_t argument_count;
    struct cli_peer_group *group; /* in fewest-mpi; otherwise NULL */
    bool json;
    int exit_status; /* for a command that returns FW_OK */
};

#define CLI_FAIL(app, ...) FW_REFUSE((app)->context, __VA_ARGS__)

/* Whether an option was given; false for one that the command does not have. */
bool cli_flag(const cli *app, const char *name);

/* An option's value, or NULL; the nth of a repeatable one, from 0. It may be edited in place. */
char *cli_value(const cli *app, const char *name);
char *cli_nth_value(const cli *app, const char *name, size_t nth);

/* These leave the result as it is when the option was not given. */
fw_status cli_number(cli *app, const char *name, uint64_t least, uint64_t most, uint64_t *number);
fw_status cli_range(cli *app, const char *name, uint64_t *first, uint64_t *last); /* "5" or "5-7" */
fw_status cli_bytes(cli *app, const char *name, size_t *bytes);
fw_status cli_choice(cli *app, const char *name, int *index); /* its index in "a|b|c" */

/* The index of a word in a list such as "a|b|c", or -1. */
int cli_index_in(const char *choices, const char *word);

/* Appends a space, a prefix and a name to a list for fw_did_you_mean: a block of the pool, or NULL.
 */
fw_status cli_add_name(cli *app, char **names, const char *prefix, const char *name);

/* Appends the comma-separated items of every use of an option, except empty ones, to a list: a
 * block of the pool, or NULL. */
fw_status cli_list(cli *app, const char *name, const char ***items, size_t *count);

/* The first of some options, such as "from to", that the command line has; or NULL. */
const char *cli_first_given(const cli *app, const char *names);

/* Refuse any option of such a list if `other` is given too, or if it is not. */
fw_status cli_exclusive(cli *app, const char *names, const char *other);
fw_status cli_requires(cli *app, const char *names, const char *other);

#endif
