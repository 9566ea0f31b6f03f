/* The options that name cells of a grid, by row and column or as points of its own frame. */
#ifndef FW_CLI_INPUT_CELLS_H
#define FW_CLI_INPUT_CELLS_H

#include "cli/input/grid.h"

/* Reads each use of an option such as --from R,C, and then of its twin --from-xy X,Y, as one
 * coordinate per axis. It refuses a cell that is off the grid. The count may be 0. */
fw_status cli_grid_cells(cli *app, const char *name, const fw_raster *raster, const size_t **cells,
                         size_t *count);

#endif
