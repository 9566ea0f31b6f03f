/* The parts of an answer that every search command prints alike. */
#ifndef FW_CLI_OUTCOME_H
#define FW_CLI_OUTCOME_H

#include "cli/cli.h"
#include "fewest/search.h"

/* Sets the exit status, and makes way for the answer. */
void cli_set_outcome(cli *app, const fw_result *result);

/* Does that and begins the answer. As JSON that is an object left open after "outcome",
 * "moves", and "at_least" or "count" where they apply; as text, a line such as "6 moves". */
void cli_begin_answer(cli *app, const fw_result *result);

/* With --stats, the method, the states visited and the layers: as the key "stats" of an open JSON
 * object, or as a table on standard error. */
void cli_print_stats(const cli *app, const fw_result *result);

/* Adds the statistics, closes the JSON object, and gives the result's reason on standard error. */
void cli_end_answer(const cli *app, const fw_result *result);

#endif
