#include "cli/output/route.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "fewest/distance.h"
#include "formats/raster/geo/frame.h"
#include "formats/raster/picture/picture.h"
#include "formats/text/number.h"
#include "grid/route/map.h"

void cli_print_real(const cli *app, double value, fw_type type) {
    char number[FW_NUMBER_SIZE];
    *fw_format_float(number, value, type) = '\0';
    fputs(app->json && isinf(value) ? "null" : number, stdout);
}

/* A double may not hold a 64-bit height, so that is read from the grid. */
static void print_height(const cli *app, const cli_route *route) {
    const fw_array *grid = &route->raster.cells;
    if (grid->type != FW_U64 && grid->type != FW_I64) {
        cli_print_real(app, fw_route_height(route->result), grid->type == FW_F32 ? FW_F32 : FW_F64);
        return;
    }
    const size_t *cell = fw_result_state(route->result, (uint64_t)fw_route_summit(route->result));
    const char *row = fw_row_at(grid, fw_cell_index(grid, cell) / fw_row_length(grid));
    uint64_t bits;
    memcpy(&bits, row + (ptrdiff_t)cell[grid->dims - 1] * fw_row_stride(grid), sizeof bits);
    bool negative = fw_route_height(route->result) < 0;
    printf("%s%" PRIu64, negative ? "-" : "", negative ? 0 - bits : bits);
}

/* The metres in a unit of a robot's lengths, or 0 if its spacing is not the map's own. */
static double metres_per_unit(const cli_route *route) {
    const double *spacing = route->options.spacing;
    double resolution = route->raster.geo.cell_size[0];
    return !spacing ? resolution : spacing[0] == resolution && spacing[1] == resolution;
}

/* As text, a length that equals the moves is left out. */
static void print_measures(const cli *app, const cli_route *route) {
    double length = fw_route_length(route->result);
    const char *end = app->json ? "" : "\n";
    if (app->json || route->options.metric == FW_OCTILE || route->options.spacing) {
        fputs(app->json ? ",\"length\":" : "length ", stdout);
        cli_print_real(app, length, FW_F64);
        fputs(end, stdout);
    }
    if (route->raster.geo.metres && metres_per_unit(route) > 0) {
        printf(app->json ? ",\"metres\":%.12g" : "%.12g metres\n", length * metres_per_unit(route));
    }
    if (route->options.cost) {
        fputs(app->json ? ",\"cost\":" : "cost ", stdout);
        cli_print_real(app, fw_route_cost(route->result), FW_F64);
        fputs(end, stdout);
    }
    if (route->options.minimax) {
        fputs(app->json ? ",\"height\":" : "height ", stdout);
        print_height(app, route);
        fputs(end, stdout);
    }
}

static cli_path_style style_of(const cli *app) {
    return app->json ? CLI_JSON_CELLS : CLI_ARROWS;
}

/* The cells of a result's route lie one after another. */
static const size_t *cells_of(const fw_result *result, size_t *count) {
    *count = (size_t)(fw_result_moves(result) + 1);
    return fw_result_state(result, 0);
}

/* A centre is rounded to about a billionth of a cell, which drops the noise of its last digits. */
static void print_centres(const cli *app, const cli_route *route) {
    const fw_geo *geo = &route->raster.geo;
    double step = hypot(geo->transform[FW_X_PER_COLUMN], geo->transform[FW_Y_PER_COLUMN]);
    double scale = pow(10, fmin(9 - floor(log10(step)), 22));
    size_t count;
    const size_t *cells = cells_of(route->result, &count);
    fputs(app->json ? ",\"xy\":[[" : "", stdout);
    for (size_t at = 0; at < count; at++) {
        double xy[2];
        fw_centre_of_cell(geo, cells + 2 * at, xy);
        fputs(at == 0 ? "" : app->json ? "],[" : " -> ", stdout);
        for (size_t axis = 0; axis < 2; axis++) {
            bool has_noise = scale >= 1 && step * scale >= 1 && fabs(xy[axis] * scale) < 0x1p52;
            fputs(axis ? "," : "", stdout);
            cli_print_real(app, has_noise ? round(xy[axis] * scale) / scale + 0.0 : xy[axis],
                           FW_F64);
        }
    }
    fputs(app->json ? "]]" : "\n", stdout);
}

static fw_status print_route(cli *app, const cli_route *route) {
    print_measures(app, route);
    if (!app->json && cli_flag(app, "all")) {
        return FW_OK;
    }
    if (!app->json && route->raster.kind == FW_GRID_MAZE) {
        size_t count;
        const size_t *cells = cells_of(route->result, &count);
        return fw_print_maze(app->pool, stdout, &route->raster, cells, count);
    }
    bool in_frame = cli_first_given(app, "from-xy to-xy") != NULL;
    if (app->json || !in_frame) {
        fputs(app->json ? ",\"path\":" : "", stdout);
        cli_print_path(route->result, style_of(app));
    }
    if (in_frame) {
        print_centres(app, route);
    }
    return FW_OK;
}

static fw_status distances_from_start(cli *app, const cli_route *route, fw_array *field) {
    fw_array cells = fw_map_cells(route->map);
    FW_TRY(fw_new_array_like(app->pool, &cells, FW_F32, field));
    fw_distance_options options = {.struct_size = sizeof options,
                                   .metric = route->options.metric,
                                   .from = route->start,
                                   .from_count = 1,
                                   .walls = {.pick = FW_PICK_ZERO},
                                   .spacing = route->options.spacing,
                                   .cut_corners = route->options.cut_corners};
    return fw_distance(app->context, &cells, &options, field);
}

/* Open cells are coloured by height or cost, or else by distance from the start. */
static fw_status draw(cli *app, const cli_route *route) {
    fw_array field;
    fw_picture picture = {.grid = &route->walls.grid,
                          .walls = route->walls.selection,
                          .legend = cli_flag(app, "legend")};
    picture.route = cells_of(route->result, &picture.route_cells);
    if (route->options.minimax || route->options.cost) {
        picture.field = route->options.cost ? route->options.cost : &route->raster.cells;
        picture.heights = true;
        picture.no_data = route->options.cost ? route->options.cost_no_data : route->raster.no_data;
    } else {
        FW_TRY(distances_from_start(app, route, &field));
        picture.field = &field;
    }
    return fw_picture_write(app->pool, route->picture, &picture);
}

fw_status cli_answer_route(cli *app, const cli_route *route) {
    fw_outcome outcome = fw_result_outcome(route->result);
    if (route->picture && outcome <= FW_NONE) {
        FW_TRY(draw(app, route));
    }
    cli_begin_answer(app, route->result);
    if (outcome == FW_FOUND) {
        FW_TRY(print_route(app, route));
    }
    if (cli_flag(app, "all") && outcome <= FW_NONE) {
        fputs(app->json ? ",\"paths\":" : "", stdout);
        FW_TRY(cli_print_paths(app, route->result, route->settings.limit, style_of(app)));
    }
    cli_end_answer(app, route->result);
    return FW_OK;
}
