/* The manual page, in roff, made from the commands' tables of options. */
#include <string.h>

#include "cli/help/help.h"
#include "cli/options/arguments.h"

/* Escapes text and keeps its line breaks. A leading \& stops a line being read as a command. */
static void print_roff(const char *text) {
    fputs("\\&", stdout);
    for (; *text; text++) {
        static const char SPECIAL[] = "\\-'\n";
        static const char *const ESCAPES[] = {"\\e", "\\-", "\\(aq", "\n.br\n\\&"};
        const char *special = strchr(SPECIAL, *text);
        if (special) {
            fputs(ESCAPES[special - SPECIAL], stdout);
        } else {
            putchar(*text);
        }
    }
}

static void print_option(const cli_option *row) {
    fputs(".TP\n\\fB", stdout);
    if (row->letter) {
        printf("\\-%c, ", row->letter);
    }
    fputs("\\-\\-", stdout);
    print_roff(row->name);
    fputs("\\fR \\fI", stdout);
    print_roff(row->value ? row->value : "");
    fputs("\\fR\n", stdout);
    print_roff(row->help);
    putchar('\n');
}

static void print_command(const cli_command *command) {
    printf(".SS \"fewest %s ", command->name);
    print_roff(command->operands);
    puts("\"");
    print_roff(command->details);
    putchar('\n');
    for (size_t nth = 0; cli_option_at(command, nth) != cli_common_options; nth++) {
        print_option(cli_option_at(command, nth));
    }
    puts(".PP\nExamples:\n.RS\n.EX");
    print_roff(command->examples);
    puts("\n.EE\n.RE");
}

void cli_print_manual(const cli_command *const *commands) {
    printf(".TH FEWEST 1 \"\" \"fewest %s\"\n.nh\n.ad l\n", fw_version());
    puts(".SH NAME\nfewest \\- exact fewest\\-moves search\n"
         ".SH SYNOPSIS\n.B fewest\n.I command\n.RI [ arguments ]\n.RI [ options ]\n"
         ".SH DESCRIPTION");
    print_roff(cli_general_help);
    puts("\n.SH OPTIONS\nEvery command takes these.");
    for (const cli_option *row = cli_common_options; row->name; row++) {
        print_option(row);
    }
    puts(".SH COMMANDS");
    for (const cli_command *const *command = commands; *command; command++) {
        print_command(*command);
    }
    puts(".SH ENVIRONMENT\n.TP\n.B FEWEST_CPU\n"
         "The instruction set to use, if the processor has it:\n"
         "\\fBportable\\fR, \\fBavx2\\fR, \\fBavx512\\fR or \\fBneon\\fR.");
}
