/* Completion scripts for bash, zsh and fish, made from the commands' tables of options. */
#include <string.h>

#include "base/message.h"
#include "cli/help/help.h"
#include "cli/options/arguments.h"

/* The length of the text's first word if that is a list such as "a|b", and otherwise 0. */
static size_t choices_size(const char *text) {
    size_t size = text ? strcspn(text, " ") : 0;
    return size > 0 && memchr(text, '|', size) ? size : 0;
}

static void print_choices(const char *text) {
    for (size_t at = 0; at < choices_size(text); at++) {
        putchar(text[at] == '|' ? ' ' : text[at]);
    }
}

static bool takes_file(const cli_option *row) {
    return row->value && (strstr(row->value, "FILE") || strstr(row->value, "DIR"));
}

/* Text for the inside of single quotes, with a backslash before each of `special`. */
static void print_quoted(const char *text, const char *special) {
    for (; *text; text++) {
        if (*text == '\'') {
            fputs("'\\''", stdout);
        } else {
            printf("%s%c", strchr(special, *text) ? "\\" : "", *text);
        }
    }
}

static void bash_command(const cli_command *command) {
    const cli_option *row;
    for (size_t nth = 0; (row = cli_option_at(command, nth)); nth++) {
        if (choices_size(row->value)) {
            printf("    %s,--%s,*) words='", command->name, row->name);
            print_choices(row->value);
            puts("' ;;");
        }
    }
    printf("    %s,*,-*) words='", command->name);
    for (size_t nth = 0; (row = cli_option_at(command, nth)); nth++) {
        printf("--%s ", row->name);
    }
    printf("' ;;\n    %s,%s,*) words='", command->name, command->name);
    print_choices(command->operands);
    puts("' ;;");
}

static void print_bash(const cli_command *const *commands) {
    fputs("# shellcheck shell=bash\n_fewest() {\n    local words=\n"
          "    case ${COMP_WORDS[1]},$3,$2 in\n",
          stdout);
    for (const cli_command *const *command = commands; *command; command++) {
        bash_command(*command);
    }
    fputs("    esac\n    [ \"$COMP_CWORD\" -gt 1 ] || words='", stdout);
    for (const cli_command *const *command = commands; *command; command++) {
        printf("%s ", (*command)->name);
    }
    puts("--help --version'\n    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}\n"
         "complete -o default -F _fewest fewest");
}

static void zsh_command(const cli_command *command) {
    printf("%s) _arguments", command->name);
    const cli_option *row;
    for (size_t nth = 0; (row = cli_option_at(command, nth)); nth++) {
        printf(" \\\n    '%s--%s%s[", row->repeatable ? "*" : "", row->name, row->value ? "=" : "");
        print_quoted(row->help, "[]:\\");
        printf("]%s%s", row->value ? ":value:" : "", takes_file(row) ? "_files" : "");
        if (row->value && !takes_file(row)) {
            putchar('(');
            print_choices(row->value);
            putchar(')');
        }
        putchar('\'');
    }
    if (choices_size(command->operands)) {
        fputs(" '1:job:(", stdout);
        print_choices(command->operands);
        fputs(")'", stdout);
    }
    puts(" '*:file:_files' ;;");
}

static void print_zsh(const cli_command *const *commands) {
    fputs("#compdef fewest\nif ((CURRENT == 2)); then\n    _values command", stdout);
    for (const cli_command *const *command = commands; *command; command++) {
        printf(" \\\n        '%s[", (*command)->name);
        print_quoted((*command)->summary, "[]:\\");
        fputs("]'", stdout);
    }
    puts("\n    return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in");
    for (const cli_command *const *command = commands; *command; command++) {
        zsh_command(*command);
    }
    puts("esac");
}

static void fish_command(const cli_command *command) {
    printf("complete -c fewest -n __fish_use_subcommand -f -a %s -d '", command->name);
    print_quoted(command->summary, "\\");
    printf("'\ncomplete -c fewest -n '__fewest_runs %s' -a '", command->name);
    print_choices(command->operands);
    puts("'");
    const cli_option *row;
    for (size_t nth = 0; (row = cli_option_at(command, nth)); nth++) {
        printf("complete -c fewest -n '__fewest_runs %s' -l %s%s -a '", command->name, row->name,
               takes_file(row) ? " -r"
               : row->value    ? " -x"
                               : "");
        print_choices(row->value);
        fputs("' -d '", stdout);
        print_quoted(row->help, "\\");
        puts("'");
    }
}

static void print_fish(const cli_command *const *commands) {
    puts("function __fewest_runs\n    set -l words (commandline -opc)\n"
         "    test \"$words[2]\" = $argv[1]\nend");
    for (const cli_command *const *command = commands; *command; command++) {
        fish_command(*command);
    }
}

fw_status cli_print_completion(cli *app, const char *shell) {
    static void (*const PRINTERS[])(const cli_command *const *) = {print_bash, print_zsh,
                                                                   print_fish};
    static const char SHELLS[] = "bash|zsh|fish";
    shell = shell ? shell : "";
    int place = cli_index_in(SHELLS, shell);
    if (place < 0) {
        return CLI_FAIL(app, "--completion takes bash, zsh or fish%s",
                        fw_did_you_mean(shell, SHELLS).text);
    }
    PRINTERS[place](app->commands);
    return FW_OK;
}
