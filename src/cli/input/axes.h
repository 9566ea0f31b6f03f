/* The options --axes and --spacing, with what a file says of its own axes. */
#ifndef FW_CLI_INPUT_AXES_H
#define FW_CLI_INPUT_AXES_H

#include "cli/input/grid.h"

typedef struct cli_axes {
    size_t measured[FW_MAX_DIMS]; /* in the order given */
    size_t count;
    const double *spacing; /* a size for each axis of the grid, or NULL */
} cli_axes;

/* Without --axes, a scan's channels, times and series are not measured, and a note says so; unless
 * --spacing has a size for every axis. A single size serves all axes, and "file" takes the file's.
 * Without --spacing, a robot's map gives its resolution. */
fw_status cli_read_axes(cli *app, const fw_raster *raster, cli_axes *axes);

/* The same for a route, which has no --axes and moves along them all. */
fw_status cli_read_all_axes(cli *app, const fw_raster *raster, cli_axes *axes);

#endif
