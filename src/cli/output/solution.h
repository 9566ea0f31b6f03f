/* Prints the answer of `fewest solve`. */
#ifndef FW_CLI_OUTPUT_SOLUTION_H
#define FW_CLI_OUTPUT_SOLUTION_H

#include "cli/cli.h"
#include "fewest/solver.h"
#include "formats/puzzle/puzzle.h"

typedef struct cli_solve_settings {
    fw_search_options search;
    bool list;      /* every solution */
    uint64_t extra; /* moves beyond the fewest */
    uint64_t limit; /* of the solutions listed */
} cli_solve_settings;

/* Prints a whole answer. With `list`, the solver goes on to find the other solutions. */
fw_status cli_print_solution(cli *app, const cli_solve_settings *settings, fw_solver *solver,
                             const fw_scramble *scramble, const fw_result *result);

#endif
