/* Prints text from users' files and arguments, escaped for a terminal, JSON or Graphviz. */
#ifndef FW_CLI_OUTPUT_PRINT_H
#define FW_CLI_OUTPUT_PRINT_H

#include "cli/cli.h"

/* For a terminal: control characters and bytes that are not UTF-8 come out as escapes. */
void cli_print_text(FILE *stream, const char *text);

/* A string of JSON or of Graphviz, with its quotes, on standard output. */
void cli_print_json_string(const char *text);
void cli_print_dot_string(const char *text);

/* As a string of JSON, or else for a terminal, on standard output. */
void cli_print_string(bool json, const char *text);

/* One line on standard error, after "fewest: ". */
void cli_note(const char *format, ...) FW_PRINTF(1);

/* A note that gives a cause from the library. If that is the memory budget, it names --memory. */
void cli_note_cause(const char *prefix, const char *cause);

/* The "s" of a plural. */
static inline const char *cli_plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

#endif
