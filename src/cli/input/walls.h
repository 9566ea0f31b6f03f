/* The options --walls and --sources, which may pick a picture's pixels by their shade. */
#ifndef FW_CLI_INPUT_WALLS_H
#define FW_CLI_INPUT_WALLS_H

#include "cli/input/grid.h"

/* The cells of `grid` that `selection` picks, which is never FW_PICK_DEFAULT. */
typedef struct cli_walls {
    fw_array grid; /* the raster's own cells, or a mask of their shape */
    fw_selection selection;
} cli_walls;

/* Reads --walls as cli_selection does, or dark or light, or takes the walls that cli_wall_symbols
 * named. Without it there are none, unless `by_default`: then they are a picture's dark pixels, or
 * any other grid's non-zero cells. */
fw_status cli_grid_walls(cli *app, const fw_raster *raster, bool by_default, cli_walls *walls);

/* Reads --sources likewise. It leaves the selection as it is without the option. */
fw_status cli_grid_sources(cli *app, const fw_raster *raster, fw_selection *sources);

#endif
