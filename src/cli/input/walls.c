#include "cli/input/walls.h"

#include <string.h>

#include "formats/raster/image/image.h"

static bool names_shade(const cli *app, const char *name) {
    return cli_value_is(app, name, "dark") || cli_value_is(app, name, "light");
}

static fw_status check_picture(cli *app, const fw_raster *raster, const char *name) {
    if (raster->kind != FW_GRID_PICTURE) {
        return CLI_FAIL(app,
                        "%s is not a picture; give --%s the values, or a comparison such as '>0.5'",
                        raster->name, name);
    }
    return FW_OK;
}

/* Refuses a picture that is dark all over: it is probably a mask of 0 and 1, or holds labels. */
static fw_status find_dark(cli *app, const fw_raster *raster, const char *name, fw_array *dark) {
    FW_TRY(fw_raster_dark(app->pool, raster, false, dark));
    if (!cli_value_is(app, name, "light") && !memchr(dark->data, 0, fw_cell_count(dark))) {
        return CLI_FAIL(
            app,
            "%s: every pixel is dark, and so a %.*s; give --%s zero, nonzero or the %s' values",
            raster->name, (int)strlen(name) - 1, name, name, name);
    }
    return FW_OK;
}

fw_status cli_grid_walls(cli *app, const fw_raster *raster, bool by_default, cli_walls *walls) {
    bool drawn =
        raster->maze.walls || (raster->kind == FW_GRID_MAZE && cli_value_is(app, "walls", "#"));
    bool usual = cli_flag(app, "walls") ? drawn : by_default;
    *walls =
        (cli_walls){raster->cells,
                    {.pick = cli_value_is(app, "walls", "light") ? FW_PICK_ZERO : FW_PICK_NONZERO}};
    if (names_shade(app, "walls") || (usual && raster->kind == FW_GRID_PICTURE)) {
        FW_TRY(check_picture(app, raster, "walls"));
        return find_dark(app, raster, "walls", &walls->grid);
    }
    walls->selection.pick = usual ? FW_PICK_NONZERO : FW_PICK_NONE;
    return usual ? FW_OK : cli_selection(app, "walls", &walls->selection);
}

/* Sources are picked from the grid's own cells: by a comparison, or from a palette by its indices.
 */
static fw_status pick_by_shade(cli *app, const fw_raster *raster, bool dark,
                               fw_selection *sources) {
    const fw_shades *shades = &raster->shades;
    size_t count =
        shades->palette ? FW_MIN(fw_greatest_value(&raster->cells), (size_t)shades->white) + 1 : 1;
    double *values;
    FW_TRY(FW_NEW(app->pool, values, count));
    *values = shades->white / 2;
    *sources = (fw_selection){shades->palette    ? FW_PICK_VALUES
                              : shades->inverted ? (dark ? FW_PICK_ABOVE : FW_PICK_AT_MOST)
                                                 : (dark ? FW_PICK_BELOW : FW_PICK_AT_LEAST),
                              values, !shades->palette};
    for (size_t value = 0; shades->palette && value < count; value++) {
        values[sources->count] = (double)value;
        sources->count += (fw_shade(shades, value) < 0.5) == dark;
    }
    return FW_OK;
}

fw_status cli_grid_sources(cli *app, const fw_raster *raster, fw_selection *sources) {
    if (!names_shade(app, "sources")) {
        return cli_selection(app, "sources", sources);
    }
    bool dark = cli_value_is(app, "sources", "dark");
    FW_TRY(check_picture(app, raster, "sources"));
    if (dark) { /* only for its refusal */
        fw_array mask;
        FW_TRY(find_dark(app, raster, "sources", &mask));
        fw_free(app->pool, mask.data);
    }
    return pick_by_shade(app, raster, dark, sources);
}
