/* What the search commands share: reading the search options, and printing how a search ended. */
#ifndef FW_CLI_OUTPUT_OUTCOME_H
#define FW_CLI_OUTPUT_OUTCOME_H

#include "cli/cli.h"
#include "fewest/puzzle.h"

/* Reads those of --method, --stats, --count, --all, --dot, --max-moves and --time-limit that the
 * command has. */
fw_status cli_read_search_options(cli *app, fw_search_options *options);

/* Returns the status of setting a search up. For LIMIT with --json, it first prints an answer whose
 * outcome is "limit". */
fw_status cli_answer_if_limit(const cli *app, fw_status status);

/* Fails if the search was stopped. It is for answers that cannot show a lower bound. */
fw_status cli_require_finished(const cli *app, const fw_result *result);

/* "found", "none", "limit" or "cancelled". */
const char *cli_outcome_name(const fw_result *result);

/* Sets the exit status, and clears the progress line. */
void cli_set_outcome(cli *app, const fw_result *result);

/* Does that and begins the answer. As JSON that is an object left open after "outcome",
 * "moves", and "at_least" or "count" where they apply; as text, a line such as "6 moves". */
void cli_begin_answer(cli *app, const fw_result *result);

/* With --stats, the method, the states visited, the layers and the passes of IDA*: as the key
 * "stats" of an open JSON object, or as a table on standard error. */
void cli_print_stats(const cli *app, const fw_result *result);

/* With --stats, how the puzzle is ranked: as a key of an open JSON object, or on standard error. */
void cli_print_ranking(const cli *app, const fw_puzzle *puzzle);

/* Adds the statistics, closes the JSON object, and gives the result's reason on standard error. */
void cli_end_answer(const cli *app, const fw_result *result);

#endif
