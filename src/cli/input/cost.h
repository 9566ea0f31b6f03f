/* The option --cost, and those that go with it. */
#ifndef FW_CLI_INPUT_COST_H
#define FW_CLI_INPUT_COST_H

#include "cli/input/grid.h"
#include "grid/cost/terrain.h"

extern const cli_option cli_cost_options[];

typedef struct cli_costs {
    fw_costs costs; /* all zeros without --cost */
    bool is_grid;   /* the file is the grid's own */
    fw_raster raster;
} cli_costs;

/* Reads the costs for a grid. If only they have a place in the world, the grid gets it too. */
fw_status cli_read_costs(cli *app, fw_raster *grid, cli_costs *costs);

#endif
