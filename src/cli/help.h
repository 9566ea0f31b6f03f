#ifndef FW_CLI_HELP_H
#define FW_CLI_HELP_H

#include "cli/cli.h"

void cli_print_overview(FILE *stream);
void cli_print_help(const cli_command *command);

#endif
