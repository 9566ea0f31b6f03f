/* The output of `fewest route`: the route as text, JSON or a picture. */
#ifndef FW_CLI_OUTPUT_ROUTE_H
#define FW_CLI_OUTPUT_ROUTE_H

#include "cli/input/cost.h"
#include "cli/input/walls.h"
#include "cli/output/paths.h"
#include "fewest/route.h"

typedef struct cli_route {
    fw_raster raster;
    cli_walls walls;
    cli_costs costs;
    fw_map_options options;
    const char *picture; /* the file to draw, or NULL */
    cli_path_settings settings;
    const size_t *start;
    fw_map *map;
    fw_result *result;
} cli_route;

fw_status cli_answer_route(cli *app, const cli_route *route);

/* Prints the fewest digits that read back as the same value; in JSON, null for infinity. */
void cli_print_real(const cli *app, double value, fw_type type);

#endif
