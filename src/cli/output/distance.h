/* The output of `fewest distance`: files, a picture, and text or JSON. */
#ifndef FW_CLI_OUTPUT_DISTANCE_H
#define FW_CLI_OUTPUT_DISTANCE_H

#include "cli/input/axes.h"
#include "cli/input/cost.h"
#include "cli/input/walls.h"
#include "fewest/distance.h"

typedef struct cli_distance_field {
    fw_raster raster;
    cli_walls walls;
    cli_costs costs;
    cli_axes axes;
    fw_distance_options options;
    fw_array distances;
    fw_array nearest;    /* if options.nearest is set */
    fw_array values;     /* likewise */
    fw_array directions; /* likewise */
    fw_result *layers;   /* if the method was breadth-first search */
} cli_distance_field;

/* Refuses, before the work is done, outputs that cannot be made. */
fw_status cli_check_distance_outputs(cli *app, const fw_raster *raster);

fw_status cli_answer_distance(cli *app, const cli_distance_field *field);

#endif
