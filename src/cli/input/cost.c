#include "cli/input/cost.h"

#include <string.h>
#include <sys/stat.h>

#include "formats/raster/geo/frame.h"

const cli_option cli_cost_options[] = {
    {.name = "cost",
     .value = "FILE",
     .help = "each cell's cost, from 0 up; no-data, NaN and inf are walls. It may be GRID itself"},
    {.name = "cost-rule",
     .value = "mean|enter",
     .help =
         "a step costs its length times the mean of its two cells (default), or the cell entered"},
    {.name = "cost-no-data",
     .value = "V",
     .help = "the cost that marks a wall, or none (default: the file's; else that of --no-data)"},
    {0},
};

static bool is_same_file(const char *one, const char *other) {
    struct stat first, second;
    return strcmp(one, other) == 0 ||
           (stat(one, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
            first.st_ino == second.st_ino);
}

static fw_status read_raster(cli *app, fw_raster_options *options, const fw_raster *grid,
                             fw_raster *raster) {
    FW_TRY(cli_file_options(app, &options->file));
    options->file.format = NULL;
    FW_TRY(fw_raster_read(app->pool, cli_value(app, "cost"), options, raster));
    cli_note_grid(app, raster);
    return fw_check_overlay(app->context, raster, grid);
}

fw_status cli_read_costs(cli *app, fw_raster *grid, cli_costs *costs) {
    fw_raster_options options = {0};
    int rule = FW_COST_MEAN;
    FW_TRY(cli_requires(app, "cost-rule cost-no-data", "cost"));
    if (!cli_flag(app, "cost")) {
        return FW_OK;
    }
    FW_TRY(cli_choice(app, "cost-rule", &rule));
    FW_TRY(cli_no_data(app, "cost-no-data", &options));
    costs->is_grid = is_same_file(cli_value(app, "cost"), app->operands[0]);
    costs->raster = *grid;
    FW_TRY(costs->is_grid ? FW_OK : read_raster(app, &options, grid, &costs->raster));
    if (cli_is_map(&costs->raster)) {
        return CLI_FAIL(
            app, "%s is a map of walls, and holds no costs; give --cost a matrix or an image",
            costs->raster.name);
    }
    if (!options.no_data_known && !costs->raster.no_data) {
        FW_TRY(cli_no_data(app, "no-data", &options));
    }
    bool named = costs->is_grid ? options.no_data_known : !costs->raster.no_data;
    costs->costs = (fw_costs){&costs->raster.cells, named ? options.no_data : costs->raster.no_data,
                              (fw_cost_rule)rule};
    grid->no_data = costs->is_grid ? costs->costs.no_data : grid->no_data;
    if (!fw_is_georeferenced(&grid->geo) && grid->geo.cell_size[0] == 0) {
        grid->geo = costs->raster.geo;
    }
    return FW_OK;
}
