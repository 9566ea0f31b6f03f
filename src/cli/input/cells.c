#include "cli/input/cells.h"

#include <math.h>
#include <stdlib.h>

#include "formats/raster/geo/frame.h"
#include "formats/text/number.h"

static fw_status read_cell(cli *app, const char *name, const char *text, const fw_array *grid,
                           size_t *cell) {
    const char *at = fw_skip_space(text + (*text == '(' || *text == '['));
    size_t axis = 0;
    for (; axis < grid->dims && fw_is_digit(at[*at == '-']); axis++) {
        char *end;
        cell[axis] = (size_t)strtoll(at, &end, 10); /* a negative one wraps, and is refused below */
        at = fw_skip_space(end);
        at = fw_skip_space(at + (*at == ',' && axis + 1 < grid->dims));
    }
    if (axis < grid->dims || at[*at == ')' || *at == ']'] != '\0') {
        return CLI_FAIL(app, "--%s takes a cell as %zu whole number%s from 0, not '%.60s'", name,
                        grid->dims,
                        grid->dims == 2  ? "s ROW,COLUMN"
                        : grid->dims > 1 ? "s"
                                         : "",
                        text);
    }
    for (axis = 0; axis < grid->dims; axis++) {
        static const char *const AXES[] = {"columns", "rows", "planes"};
        if (cell[axis] >= grid->shape[axis]) {
            return CLI_FAIL(app, "--%s %.60s is off the grid, whose %s run from 0 to %zu", name,
                            text, AXES[FW_MIN(grid->dims - 1 - axis, 2)], grid->shape[axis] - 1);
        }
    }
    return FW_OK;
}

static fw_status read_point(cli *app, const char *name, const char *text, const fw_raster *raster,
                            size_t *cell) {
    const char *at = fw_skip_space(text + (*text == '(' || *text == '['));
    double xy[2];
    bool read = true;
    for (size_t axis = 0; axis < 2 && read; axis++) {
        char *end;
        xy[axis] = strtod(at, &end);
        read = end > at && isfinite(xy[axis]) && (axis == 1 || *end == ',' || *end == ' ');
        at = fw_skip_space(end);
        at += *at == ',' && axis == 0;
    }
    if (!read || at[*at == ')' || *at == ']'] != '\0') {
        return CLI_FAIL(app, "--%s takes a point as two numbers X,Y, such as -2.5,10, not '%.60s'",
                        name, text);
    }
    fw_status status = fw_cell_at_point(app->context, raster, xy[0], xy[1], cell);
    if (status != FW_OK) {
        fw_locate_error(app->context, "--%s", name);
    }
    return status;
}

fw_status cli_grid_cells(cli *app, const char *name, const fw_raster *raster, const size_t **cells,
                         size_t *count) {
    size_t dims = raster->cells.dims;
    size_t *found = NULL;
    char twin[32];
    (void)snprintf(twin, sizeof twin, "%s-xy", name);
    *count = 0;
    for (size_t is_point = 0; is_point < 2; is_point++) {
        const char *text;
        for (size_t nth = 0; (text = cli_nth_value(app, is_point ? twin : name, nth)); nth++) {
            FW_TRY(FW_RESERVE(app->pool, found, (*count + 1) * dims));
            size_t *cell = found + (*count)++ * dims;
            FW_TRY(is_point ? read_point(app, twin, text, raster, cell)
                            : read_cell(app, name, text, &raster->cells, cell));
        }
    }
    *cells = found;
    return FW_OK;
}
