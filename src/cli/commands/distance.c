/* `fewest distance`: each cell's distance to the nearest source. */
#include "cli/output/distance.h"
#include "cli/input/cells.h"
#include "cli/output/outcome.h"
#include "formats/raster/format.h"
#include "formats/raster/geo/frame.h"

static const cli_option OPTIONS[] = {
    {.name = "output",
     .letter = 'o',
     .value = "FILE",
     .help = "write the distances to a file, in the format that its name ends with"},
    {.name = "compress", .help = "write a TIFF in tiles that Deflate compresses"},
    {.name = "metric",
     .value = "taxicab|chessboard|octile|euclidean|geographic",
     .help = "how distance is measured (default: taxicab); geographic is metres on the "
             "globe; " CLI_METRIC_HELP},
    {.name = "sources",
     .value = "V,...",
     .help = "the values to measure from; a comparison such as '>127'; or zero, nonzero, dark or "
             "light (default: zero; a map's walls)"},
    {.name = "from",
     .value = "R,C",
     .help = "measure from this cell, counted from 0; give it again for more",
     .repeatable = true},
    {.name = "from-xy",
     .value = "X,Y",
     .help = "the same, for a point in the map's own coordinates",
     .repeatable = true},
    {.name = "walls",
     .value = "V,...",
     .help = "walk round these values, or a drawing's symbols; a comparison; or zero, nonzero, "
             "dark, light or none (default: none; with --from, a map's walls)"},
    {.name = "cut-corners", .help = "let a diagonal step pass a wall's corner"},
    {.name = "nearest", .help = "also give the row-major index of each cell's nearest source"},
    {.name = "nearest-output", .value = "FILE", .help = "write those indices to a file"},
    {.name = "nearest-value",
     .value = "FILE",
     .help = "write the value of each cell's nearest source, as in growing labels"},
    {.name = "directions",
     .value = "FILE",
     .help = "write each cell's first step to its source: 0 to 8 in reading order, 255 for none"},
    {.name = "farthest",
     .help = "print only the greatest distance and its first cell, and count those not reached"},
    {.name = "signed", .help = "give sources minus their distance to the nearest other cell"},
    {.name = "labels", .help = "measure from each cell to the nearest cell of another value"},
    {.name = "border",
     .help = "take the cells just outside the grid for sources, or another label"},
    {.name = "wrap", .help = "join each edge to the opposite one"},
    {.name = "max-distance", .value = "D", .help = "leave cells farther than D unreached"},
    {.name = "axes",
     .value = "N,...",
     .help = "measure along these axes only, counted from 0 (default: all but a stack's channels "
             "and times)"},
    {.name = "spacing",
     .value = "A,B,...",
     .help = "a cell's size along each axis, or file (default: 1; a ROS map's resolution)"},
    {.name = "dtype",
     .value = "u8|u16|u32|f32|f64",
     .help = "the distances' type (default: u32 if they are whole, else f64, or f32 for TIFF and "
             "NIfTI)"},
    {.name = "picture",
     .value = "FILE.png",
     .help = "draw the field; on a terminal it is then not printed"},
    {.name = "legend", .help = "give the drawing a labelled colour bar"},
    {.name = "method",
     .value = "auto|layers",
     .help = "layers is breadth-first search from all sources (default: auto, the fastest)"},
    {.name = "stats", .help = "search by layers, and show each one's size"},
    {0},
};

static fw_status read_sources(cli *app, cli_distance_field *field) {
    fw_distance_options *options = &field->options;
    const fw_raster *raster = &field->raster;
    bool map = cli_is_map(raster);
    FW_TRY(cli_grid_cells(app, "from", raster, &options->from, &options->from_count));
    bool has_walls = cli_flag(app, "walls") && strcmp(cli_value(app, "walls"), "none") != 0;
    if (has_walls && raster->maze.has_start && options->from_count == 0 &&
        !cli_flag(app, "sources")) {
        options->from = raster->maze.start;
        options->from_count = 1;
    }
    if (map && options->from_count == 0) {
        options->sources.pick = FW_PICK_NONZERO;
    }
    FW_TRY(cli_grid_sources(app, raster, &options->sources));
    FW_TRY(cli_grid_walls(app, raster, map && options->from_count > 0, &field->walls));
    options->wall_grid = &field->walls.grid;
    options->walls = field->walls.selection;
    options->no_data = raster->no_data;
    return FW_OK;
}

static fw_status read_degrees(cli *app, cli_distance_field *field) {
    const fw_array *grid = &field->raster.cells;
    double *latitudes, *longitudes;
    FW_TRY(FW_NEW(app->pool, latitudes, grid->shape[0]));
    FW_TRY(FW_NEW(app->pool, longitudes, fw_row_length(grid)));
    field->options.latitudes = latitudes;
    field->options.longitudes = longitudes;
    return fw_list_degrees(app->context, &field->raster, latitudes, longitudes);
}

static fw_status read_metric_options(cli *app, cli_distance_field *field) {
    fw_distance_options *options = &field->options;
    int metric = FW_TAXICAB;
    FW_TRY(cli_choice(app, "metric", &metric));
    FW_TRY(metric == FW_GEOGRAPHIC && !cli_flag(app, "cost") ? read_degrees(app, field) : FW_OK);
    FW_TRY(cli_read_axes(app, &field->raster, &field->axes));
    FW_TRY(cli_length(app, "max-distance", &options->max_distance));
    options->metric = (fw_metric)metric;
    options->axes = field->axes.measured;
    options->axis_count = field->axes.count;
    options->spacing = field->axes.spacing;
    options->cost = field->costs.costs.cells;
    options->cost_no_data = field->costs.costs.no_data;
    options->cost_rule = field->costs.costs.rule;
    options->cut_corners = cli_flag(app, "cut-corners");
    options->wrap = cli_flag(app, "wrap");
    options->border = cli_flag(app, "border");
    options->signed_distance = cli_flag(app, "signed");
    options->labels = cli_flag(app, "labels");
    return FW_OK;
}

/* Few viewers read 64-bit samples. */
static fw_type default_type(const cli *app, const cli_distance_field *field) {
    const fw_distance_options *options = &field->options;
    if (options->metric <= FW_CHESSBOARD && !options->signed_distance && !options->spacing &&
        !options->cost) {
        return FW_U32;
    }
    const fw_output_format *format =
        fw_format_of_path(cli_flag(app, "output") ? cli_value(app, "output") : "-");
    return format && format->prefers_f32 ? FW_F32 : FW_F64;
}

/* An output lies in the grid's order, as that is fastest; but costs and directions are worked out
 * in row-major order. */
static fw_status new_output(cli *app, const cli_distance_field *field, fw_type type,
                            fw_array *made) {
    const fw_array *grid = &field->raster.cells;
    FW_TRY(fw_new_array_like(app->pool, grid, type, made));
    if (grid->strides[0] < fw_row_stride(grid) && !cli_first_given(app, "cost directions")) {
        fw_use_fortran_order(made);
    }
    return FW_OK;
}

static fw_status make_outputs(cli *app, cli_distance_field *field) {
    static const fw_type TYPES[] = {FW_U8, FW_U16, FW_U32, FW_F32, FW_F64};
    const fw_array *grid = &field->raster.cells;
    int type = -1;
    FW_TRY(cli_choice(app, "dtype", &type));
    FW_TRY(new_output(app, field, type < 0 ? default_type(app, field) : TYPES[type],
                      &field->distances));
    if (cli_flag(app, "directions")) {
        field->options.directions = &field->directions;
        FW_TRY(new_output(app, field, FW_U8, &field->directions));
    }
    if (cli_flag(app, "nearest-value")) {
        field->options.nearest_value = &field->values;
        FW_TRY(new_output(app, field, grid->type, &field->values));
    }
    if (!cli_first_given(app, "nearest nearest-output") &&
        !(cli_flag(app, "nearest-value") && cli_flag(app, "picture"))) {
        return FW_OK;
    }
    field->options.nearest = &field->nearest;
    return new_output(app, field, fw_cell_count(grid) > UINT32_MAX ? FW_U64 : FW_U32,
                      &field->nearest);
}

static fw_status search_by_layers(cli *app, cli_distance_field *field) {
    FW_TRY(fw_distance_layers(app->context, &field->raster.cells, &field->options,
                              &field->distances, &field->layers));
    return cli_require_finished(app, field->layers);
}

static fw_status answer(cli *app, cli_distance_field *field) {
    int layers = 0;
    FW_TRY(cli_choice(app, "method", &layers));
    FW_TRY(cli_read_grid(app, app->operands[0], &field->raster));
    FW_TRY(cli_read_costs(app, &field->raster, &field->costs));
    FW_TRY(read_sources(app, field));
    FW_TRY(read_metric_options(app, field));
    FW_TRY(cli_check_distance_outputs(app, &field->raster));
    FW_TRY(make_outputs(app, field));
    FW_TRY(layers || cli_flag(app, "stats") ? search_by_layers(app, field)
                                            : fw_distance(app->context, &field->raster.cells,
                                                          &field->options, &field->distances));
    return cli_answer_distance(app, field);
}

static fw_status run(cli *app) {
    cli_distance_field field = {.options = {.struct_size = sizeof field.options}};
    fw_status status = answer(app, &field);
    fw_result_free(field.layers);
    return status;
}

const cli_command cli_distance_command = {
    .name = "distance",
    .operands = "GRID",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "find each cell's distance to the nearest source",
    .details = "GRID is a matrix, an image, a volume or a map, and is known by its content. By "
               "default the sources are its zeros, and a step goes to one of a cell's four "
               "neighbours. The distances are printed as rows of numbers, with -1 where nothing is "
               "reached.",
    .examples =
        "echo '[[0,0,0],[0,1,0],[1,1,1]]' | fewest distance -\n"
        "fewest distance cells.tif --metric euclidean --spacing 2,0.5,0.5 -o depth.tif\n"
        "fewest distance mask.png --sources nonzero -o near.npy --nearest-output who.npy\n"
        "fewest distance brain.nii.gz --metric euclidean --spacing file --signed -o sdf.nii.gz\n"
        "fewest distance nuclei.tif --sources nonzero --metric euclidean --max-distance 9 "
        "--nearest-value cells.tif -o d.tif\n"
        "fewest distance level.txt --from 0,0 --walls 1 --farthest\n"
        "fewest distance towns.tif --sources nonzero --cost friction.tif --metric octile "
        "-o time.tif",
    .options = {OPTIONS, cli_cost_options, cli_matrix_options, cli_grid_options},
    .run = run,
};
