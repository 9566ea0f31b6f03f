/* `fewest route`: the best route between two cells of a grid. */
#include <math.h>

#include "cli/batch/scenarios.h"
#include "cli/input/axes.h"
#include "cli/input/cells.h"
#include "cli/output/print.h"
#include "cli/output/route.h"
#include "formats/raster/cells.h"
#include "formats/raster/picture/picture.h"
#include "grid/array/select.h"

static const cli_option OPTIONS[] = {
    {.name = "from", .value = "R,C", .help = "the start, counted from 0 (default: a maze's S)"},
    {.name = "to",
     .value = "R,C",
     .help = "the goal; give it again for the nearest of several (default: a maze's Gs)",
     .repeatable = true},
    {.name = "from-xy",
     .value = "X,Y",
     .help = "the start as a point in the map's own coordinates, which the route is then given in"},
    {.name = "to-xy", .value = "X,Y", .help = "the same for a goal", .repeatable = true},
    {.name = "metric",
     .value = "taxicab|chessboard|octile",
     .help =
         "the steps and their lengths (default: taxicab; with --scen, octile); " CLI_METRIC_HELP},
    {.name = "walls",
     .value = "V,...",
     .help = "the values, or a drawing's symbols, that are walls; a comparison such as '>127'; or "
             "zero, nonzero, dark, light or none (default: nonzero; a picture's dark pixels; with "
             "--minimax, or for a matrix with --cost, none)"},
    {.name = "cut-corners", .help = "let a diagonal step pass a wall's corner"},
    {.name = "spacing",
     .value = "A,B,...",
     .help = "a cell's size along each axis, or file (default: 1)"},
    {.name = "radius",
     .value = "R",
     .help = "keep farther than R from every wall; in the spacing's unit, or a ROS map's metres"},
    {.name = "minimax", .help = "read cells as heights, and keep the highest on the route lowest"},
    {.name = "output", .letter = 'o', .value = "FILE.png", .help = "draw the route"},
    {.name = "picture", .value = "FILE.png", .help = "the same as --output"},
    {.name = "legend", .help = "give the drawing a labelled colour bar"},
    {.name = "count", .help = "count the shortest routes, exactly"},
    {.name = "all", .help = "list every shortest route, in sorted order"},
    {.name = "limit", .value = "N", .help = "with --all, list at most N"},
    {.name = "max-moves", .value = "N", .help = "look no further than N moves"},
    {.name = "time-limit", .value = "SECONDS", .help = "stop each search after so long"},
    {.name = "stats", .help = "show the method and the cells visited"},
    {.name = "scen",
     .value = "FILE",
     .help = "run a MovingAI scenario file, and compare with its lengths"},
    {0},
};

static fw_status check_options(cli *app) {
    FW_TRY(cli_exclusive(app,
                         "from to from-xy to-xy minimax cost spacing radius output picture count "
                         "all max-moves stats",
                         "scen"));
    FW_TRY(cli_exclusive(app, "minimax count all max-moves", "cost"));
    FW_TRY(cli_exclusive(app, "from", "from-xy"));
    FW_TRY(cli_one_standard_input(app, app->operands[0], "scen"));
    FW_TRY(cli_flag(app, "output") ? FW_OK : cli_requires(app, "legend", "picture"));
    return cli_exclusive(app, "output", "picture");
}

/* A picture that gives the costs is no drawing of walls. */
static bool has_usual_walls(const cli *app, const cli_route *route) {
    if (!route->costs.costs.cells) {
        return !cli_flag(app, "minimax");
    }
    return route->raster.kind != FW_GRID_MATRIX && !route->costs.is_grid;
}

static fw_status read_map(cli *app, cli_route *route) {
    int metric = cli_flag(app, "scen") ? FW_OCTILE : FW_TAXICAB;
    const double *radius;
    cli_axes axes;
    FW_TRY(cli_choice(app, "metric", &metric));
    FW_TRY(cli_length(app, "radius", &radius));
    FW_TRY(cli_read_grid(app, app->operands[0], &route->raster));
    FW_TRY(cli_read_costs(app, &route->raster, &route->costs));
    FW_TRY(cli_grid_walls(app, &route->raster, has_usual_walls(app, route), &route->walls));
    FW_TRY(cli_read_all_axes(app, &route->raster, &axes));
    route->options = (fw_map_options){.struct_size = sizeof route->options,
                                      .metric = (fw_metric)metric,
                                      .cut_corners = cli_flag(app, "cut-corners"),
                                      .minimax = cli_flag(app, "minimax"),
                                      .walls = route->walls.selection,
                                      .wall_grid = &route->walls.grid,
                                      .no_data = route->raster.no_data,
                                      .spacing = cli_flag(app, "spacing") ? axes.spacing : NULL,
                                      .radius = radius ? *radius : 0,
                                      .radius_spacing = axes.spacing,
                                      .cost = route->costs.costs.cells,
                                      .cost_no_data = route->costs.costs.no_data,
                                      .cost_rule = route->costs.costs.rule,
                                      .borrow_cost = true};
    return fw_map_create(app->context, &route->raster.cells, &route->options, &route->map);
}

/* `cells` and `count` come with the maze's own marks for this end, which an option replaces. */
static fw_status read_end(cli *app, const fw_raster *raster, const char *option, char mark,
                          const size_t **cells, size_t *count) {
    const size_t *given;
    size_t given_count;
    FW_TRY(cli_grid_cells(app, option, raster, &given, &given_count));
    *cells = given_count > 0 ? given : *cells;
    *count = given_count > 0 ? given_count : *count;
    if (*count == 0 && raster->geo.placed) {
        return CLI_FAIL(app, "give --%s ROW,COLUMN, or --%s-xy X,Y", option, option);
    }
    return *count > 0
               ? FW_OK
               : CLI_FAIL(app, "give --%s ROW,COLUMN, since %s is not a maze with %c drawn in it",
                          option, raster->name, mark);
}

/* Programs that burn shapes into a raster often name its background of 0 as no-data. */
static void note_missing_zeros(const cli *app, const cli_route *route) {
    const fw_raster *raster = &route->raster;
    fw_array zero = fw_array_packed(&(double){0}, FW_F64, 1, &(size_t){1});
    uint64_t walled;
    fw_select_row(&(fw_selector){app->context->cpu, &zero, route->walls.selection, NULL}, 0,
                  &walled);
    if (!walled && raster->no_data && *raster->no_data == 0 && !cli_flag(app, "no-data") &&
        fw_has_cell_between(&raster->cells, 0, 0)) {
        cli_note("%s: its no-data value is 0, so no route crosses its zeros; if they are data, "
                 "give --no-data none",
                 raster->name);
    }
}

static void note_nan_on_route(const cli *app, const cli_route *route) {
    const fw_array *grid = &route->raster.cells;
    size_t count = 0;
    for (int64_t step = 0; step <= fw_result_moves(route->result); step++) {
        const size_t *cell = fw_result_state(route->result, (uint64_t)step);
        const char *row = fw_row_at(grid, fw_cell_index(grid, cell) / fw_row_length(grid));
        count += isnan(fw_load_in_row(grid, row, cell[grid->dims - 1])) != 0;
    }
    cli_note_nan(app, &route->raster, count, "on the route", "on the route");
}

static fw_status find_route(cli *app, cli_route *route) {
    const fw_maze *maze = &route->raster.maze;
    const size_t *goals = maze->goals;
    size_t count = maze->goal_count;
    route->start = maze->start;
    FW_TRY(read_end(app, &route->raster, "from", 'S', &route->start, &(size_t){maze->has_start}));
    FW_TRY(read_end(app, &route->raster, "to", 'G', &goals, &count));
    fw_status status = fw_map_route_to_any(app->context, route->map, route->start, goals, count,
                                           &route->settings.search, &route->result);
    if (status == FW_OK ? fw_result_outcome(route->result) == FW_NONE
                        : status == FW_ERROR_ARGUMENT) {
        note_missing_zeros(app, route);
    } else if (status == FW_OK && fw_is_floating(route->raster.cells.type)) {
        note_nan_on_route(app, route);
    }
    return status;
}

static fw_status answer(cli *app, cli_route *route) {
    FW_TRY(check_options(app));
    FW_TRY(cli_read_path_settings(app, &route->settings));
    route->picture = cli_value(app, cli_flag(app, "output") ? "output" : "picture");
    if (route->picture) {
        FW_TRY(fw_picture_check_output(app->context, route->picture));
    }
    if (cli_flag(app, "scen")) {
        FW_TRY(read_map(app, route));
        return cli_answer_scenarios(app, route);
    }
    FW_TRY(cli_answer_if_limit(app, read_map(app, route)));
    FW_TRY(find_route(app, route));
    return cli_answer_route(app, route);
}

static fw_status run(cli *app) {
    cli_route route = {0};
    fw_status status = answer(app, &route);
    fw_result_free(route.result);
    fw_map_free(route.map);
    return status;
}

const cli_command cli_route_command = {
    .name = "route",
    .operands = "GRID",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "find the shortest or cheapest route between two cells, round walls",
    .details = "GRID is a matrix, a picture, a map or a drawn maze, and is known by its content. "
               "A step goes to one of a cell's four neighbours; the chessboard and octile metrics "
               "add diagonal steps, of length 1 and the root of 2. A maze with S and G needs no "
               "--from or --to, and is printed back with its route.",
    .examples = "printf 'S#G\\n.#.\\n...\\n' | fewest route -\n"
                "fewest route floor.png --from 12,40 --to 300,215 --metric octile -o route.png\n"
                "fewest route depot.yaml --from-xy 1,2 --to-xy 9.5,4 --radius 0.3 --metric octile\n"
                "fewest route mud.csv --cost mud.csv --from 0,0 --to 9,9 --to 0,9\n"
                "fewest route terrain.tif --from 0,0 --to 99,99 --minimax\n"
                "fewest route arena.map --scen arena.map.scen",
    .options = {OPTIONS, cli_cost_options, cli_matrix_options, cli_grid_options},
    .run = run,
};
