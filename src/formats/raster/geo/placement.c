#include "formats/raster/geo/placement.h"

#include <math.h>
#include <string.h>

/* The cosine below which two axes are at right angles: a world file may have only six digits. */
static const double RIGHT_ANGLE = 1e-5;

/* A turned step is rounded to 14 digits, so that one of 30 is not 29.999999999999996. */
static double step_length(double x, double y) {
    double length = hypot(x, y);
    double scale = pow(10, 13 - floor(log10(length)));
    return x != 0 && y != 0 && isfinite(scale) ? round(length * scale) / scale : length;
}

bool fw_place(fw_geo *geo, size_t rows, const double transform[FW_TRANSFORM_SIZE]) {
    double across[] = {transform[FW_X_PER_COLUMN], transform[FW_Y_PER_COLUMN]};
    double down[] = {transform[FW_X_PER_ROW], transform[FW_Y_PER_ROW]};
    double width = step_length(across[0], across[1]);
    double height = step_length(down[0], down[1]);
    if (!(width > 0 && height > 0 && isfinite(width) && isfinite(height))) {
        return false;
    }
    double cosine = across[0] / width * (down[0] / height) + across[1] / width * (down[1] / height);
    geo->cell_size[0] = fabs(cosine) < RIGHT_ANGLE ? height : 0;
    geo->cell_size[1] = fabs(cosine) < RIGHT_ANGLE ? width : 0;
    memcpy(geo->transform, transform, sizeof geo->transform);
    geo->bottom = transform[FW_Y] + (double)rows * down[1];
    geo->placed = true;
    geo->placed_by_tags = false;
    return true;
}

fw_geo fw_place_robot_map(size_t rows, double resolution, double x, double y, double yaw) {
    double cosine = resolution * (isfinite(yaw) ? cos(yaw) : 1);
    double sine = resolution * (isfinite(yaw) ? sin(yaw) : 0);
    return (fw_geo){.cell_size = {resolution, resolution},
                    .unit = FW_UNIT_LENGTH,
                    .metres = true,
                    .placed = true,
                    .transform = {x - (double)rows * sine, cosine, sine, y + (double)rows * cosine,
                                  sine, -cosine},
                    .bottom = y};
}

/* The sine of a whole turn is not quite 0. */
bool fw_is_upright(const fw_geo *geo) {
    const double *step = geo->transform;
    return geo->placed && fabs(step[FW_Y_PER_COLUMN]) < 1e-12 * fabs(step[FW_X_PER_COLUMN]) &&
           fabs(step[FW_X_PER_ROW]) < 1e-12 * fabs(step[FW_Y_PER_ROW]);
}

bool fw_is_north_up(const fw_geo *geo) {
    const double *step = geo->transform;
    return fw_is_upright(geo) && step[FW_X_PER_COLUMN] > 0 && step[FW_Y_PER_ROW] < 0;
}

/* The usual grids in degrees have cells of a minute of arc or less. A corner at the origin is that
 * of a grid that was never placed. */
bool fw_may_be_in_degrees(const fw_geo *geo) {
    double x = geo->transform[FW_X];
    return geo->unit == FW_UNIT_UNKNOWN && geo->placed && geo->cell_size[0] < 0.02 &&
           fabs(x) <= 360 && fabs(geo->bottom) < 91 && (x != 0 || geo->bottom != 0);
}
