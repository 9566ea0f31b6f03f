#include "formats/raster/geo/frame.h"

#include <math.h>
#include <string.h>

#include "grid/graph/padded_grid.h"

fw_status fw_check_placed(fw_context *context, const fw_raster *raster) {
    if (raster->geo.placed && raster->cells.dims == 2) {
        return FW_OK;
    }
    return FW_REFUSE(context,
                     "%s has rows and columns, but no x and y: it is not a flat grid with "
                     "georeferencing, nor a ROS map",
                     raster->name ? raster->name : "the grid");
}

static void point_at(const fw_geo *geo, double row, double column, double xy[2]) {
    const double *step = geo->transform;
    xy[0] = step[FW_X] + column * step[FW_X_PER_COLUMN] + row * step[FW_X_PER_ROW];
    xy[1] = step[FW_Y] + column * step[FW_Y_PER_COLUMN] + row * step[FW_Y_PER_ROW];
}

void fw_centre_of_cell(const fw_geo *geo, const size_t cell[2], double xy[2]) {
    point_at(geo, (double)cell[0] + 0.5, (double)cell[1] + 0.5, xy);
}

/* The rows and the columns that add up to a way along x and y. */
static void in_cells(const fw_geo *geo, double x, double y, double cells[2]) {
    const double *step = geo->transform;
    if (step[FW_X_PER_ROW] == 0 && step[FW_Y_PER_COLUMN] == 0) { /* rounded once, as by hand */
        cells[0] = y / step[FW_Y_PER_ROW];
        cells[1] = x / step[FW_X_PER_COLUMN];
        return;
    }
    double area =
        step[FW_X_PER_COLUMN] * step[FW_Y_PER_ROW] - step[FW_X_PER_ROW] * step[FW_Y_PER_COLUMN];
    cells[0] = (y * step[FW_X_PER_COLUMN] - x * step[FW_Y_PER_COLUMN]) / area;
    cells[1] = (x * step[FW_Y_PER_ROW] - y * step[FW_X_PER_ROW]) / area;
}

static void corner_of(const fw_raster *raster, size_t corner, double xy[2]) {
    const size_t *shape = raster->cells.shape + raster->cells.dims - 2;
    point_at(&raster->geo, corner & 2 ? (double)shape[0] : 0, corner & 1 ? (double)shape[1] : 0,
             xy);
}

static fw_status refuse_point(fw_context *context, const fw_raster *raster, double x, double y) {
    double least[] = {INFINITY, INFINITY};
    double most[] = {-INFINITY, -INFINITY};
    for (size_t corner = 0; corner < 4; corner++) {
        double xy[2];
        corner_of(raster, corner, xy);
        for (size_t axis = 0; axis < 2; axis++) {
            least[axis] = fmin(least[axis], xy[axis]);
            most[axis] = fmax(most[axis], xy[axis]);
        }
    }
    return FW_REFUSE(context,
                     "the point %.12g,%.12g is off the grid, whose corners span x from %.10g to "
                     "%.10g and y from %.10g to %.10g",
                     x, y, least[0], most[0], least[1], most[1]);
}

/* False if it is off the grid. A point on an edge belongs to the later cell: GDAL counts rows from
 * the first, and Nav2 up from the last. */
static bool find_cell(const fw_raster *raster, double x, double y, size_t cell[2]) {
    const fw_geo *geo = &raster->geo;
    double rows = (double)raster->cells.shape[0];
    double corner[2];
    double cells[2];
    corner_of(raster, geo->metres ? 2 : 0, corner);
    in_cells(geo, x - corner[0], y - (geo->metres ? geo->bottom : corner[1]), cells);
    double row = geo->metres ? rows - 1 - floor(-cells[0]) : floor(cells[0]);
    double column = floor(cells[1]);
    if (!(row >= 0 && row < rows && column >= 0 && column < (double)raster->cells.shape[1])) {
        return false;
    }
    cell[0] = (size_t)row;
    cell[1] = (size_t)column;
    return true;
}

/* Longitudes run from 0 in some rasters, and from -180 in others. */
fw_status fw_cell_at_point(fw_context *context, const fw_raster *raster, double x, double y,
                           size_t cell[2]) {
    FW_TRY(fw_check_placed(context, raster));
    bool wraps = raster->geo.unit == FW_UNIT_DEGREE && fabs(x) <= 360;
    bool found = find_cell(raster, x, y, cell) ||
                 (wraps && find_cell(raster, x < 0 ? x + 360 : x - 360, y, cell));
    return found ? FW_OK : refuse_point(context, raster, x, y);
}

/* A header's rounded cell size may carry a row that is meant for a pole a little past it. */
static double latitude_of(const fw_geo *geo, size_t row) {
    double xy[2];
    fw_centre_of_cell(geo, (size_t[]){row, 0}, xy);
    double past = fabs(xy[1]) - 90;
    return past > 0 && past < FW_SAME_PLACE * geo->cell_size[0] ? copysign(90, xy[1]) : xy[1];
}

fw_status fw_list_degrees(fw_context *context, const fw_raster *raster, double *latitudes,
                          double *longitudes) {
    FW_TRY(fw_check_placed(context, raster));
    const fw_geo *geo = &raster->geo;
    const size_t *shape = raster->cells.shape;
    if (geo->unit == FW_UNIT_LENGTH || !(fabs(latitude_of(geo, 0)) <= 90) ||
        !(fabs(latitude_of(geo, shape[0] - 1)) <= 90)) {
        return FW_REFUSE(context,
                         "%s is not in degrees, as the geographic metric needs: %s; use the "
                         "euclidean metric with the file's spacing",
                         raster->name,
                         geo->unit == FW_UNIT_LENGTH ? "its unit is a length"
                                                     : "its rows pass a latitude of 90");
    }
    if (!fw_is_upright(geo)) {
        return FW_REFUSE(context,
                         "%s is turned, so its rows are not parallels, as the geographic metric "
                         "needs; warp it to a north-up grid",
                         raster->name);
    }
    for (size_t row = 0; row < shape[0]; row++) {
        latitudes[row] = latitude_of(geo, row);
    }
    for (size_t column = 0; column < shape[1]; column++) {
        double xy[2];
        fw_centre_of_cell(geo, (size_t[]){0, column}, xy);
        longitudes[column] = xy[0];
    }
    return FW_OK;
}

static fw_status check_shape(fw_context *context, const fw_raster *raster, const fw_raster *grid) {
    const fw_array *cells[] = {&raster->cells, &grid->cells};
    char shapes[2][FW_MAX_DIMS * FW_CELL_TEXT];
    for (size_t at = 0; at < 2; at++) {
        fw_spell_cell(cells[at]->dims, cells[at]->shape, shapes[at]);
    }
    if (strcmp(shapes[0], shapes[1]) != 0) {
        return FW_REFUSE(context, "%s has the shape %s, but %s has %s; resample one to the other",
                         raster->name, shapes[0], grid->name, shapes[1]);
    }
    return FW_OK;
}

fw_status fw_check_overlay(fw_context *context, const fw_raster *raster, const fw_raster *grid) {
    FW_TRY(check_shape(context, raster, grid));
    const char *how = fw_scans_differ(&raster->scan, &grid->scan, &grid->cells);
    if (how) {
        return FW_REFUSE(context, "%s is placed differently from %s: %s; resample one to the other",
                         raster->name, grid->name, how);
    }
    if (!raster->geo.placed || !grid->geo.placed || grid->cells.dims < 2) {
        return FW_OK;
    }
    if (raster->geo.unit && grid->geo.unit && raster->geo.unit != grid->geo.unit) {
        return FW_REFUSE(
            context,
            "%s is placed differently from %s: only one is in degrees; warp one to the "
            "other",
            raster->name, grid->name);
    }
    for (size_t corner = 0; corner < 4; corner++) {
        double own[2], other[2], apart[2];
        corner_of(raster, corner, own);
        corner_of(grid, corner, other);
        in_cells(&grid->geo, own[0] - other[0], own[1] - other[1], apart);
        if (!(fabs(apart[0]) < FW_SAME_PLACE && fabs(apart[1]) < FW_SAME_PLACE)) {
            return FW_REFUSE(
                context,
                "%s is placed differently from %s: a corner lies at %.12g,%.12g and not "
                "at %.12g,%.12g; warp one to the other",
                raster->name, grid->name, own[0], own[1], other[0], other[1]);
        }
    }
    return FW_OK;
}
