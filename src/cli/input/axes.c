#include "cli/input/axes.h"

#include <math.h>

#include "cli/output/print.h"

static fw_status read_listed_axes(cli *app, size_t dims, cli_axes *axes) {
    const double *given;
    unsigned seen = 0;
    FW_TRY(cli_reals(app, "axes", &given, &axes->count));
    for (size_t at = 0; at < axes->count; at++) {
        double axis = given[at] < 0 ? given[at] + (double)dims : given[at];
        if (!(axis >= 0 && axis < (double)dims && axis == floor(axis))) {
            return CLI_FAIL(app, "--axes: there is no axis %g; the grid has %zu, counted from 0",
                            given[at], dims);
        }
        if (seen >> (unsigned)axis & 1) {
            return CLI_FAIL(app, "--axes lists axis %g twice", axis);
        }
        seen |= 1U << (unsigned)axis;
        axes->measured[at] = (size_t)axis;
    }
    return FW_OK;
}

static void take_all_axes(size_t dims, cli_axes *axes) {
    axes->count = fw_space_axes(&(fw_scan){.axes = ""}, dims, axes->measured);
}

/* Spells what a scan's other axes hold, such as "5 times (axis 0) and 2 channels (axis 2)". False
 * if it has none that is longer than 1. */
static bool spell_images(const fw_raster *raster, char text[FW_MAX_DIMS * 64]) {
    char *end = text;
    for (size_t axis = 0; raster->scan.axes[axis]; axis++) {
        char letter = raster->scan.axes[axis];
        if (letter < 'X' && raster->cells.shape[axis] > 1) {
            const char *other = raster->scan.nifti ? "components" : "series";
            end += sprintf(end, "%s%zu %s (axis %zu)", end > text ? " and " : "",
                           raster->cells.shape[axis],
                           letter == 'C'   ? "channels"
                           : letter == 'T' ? "times"
                                           : other,
                           axis);
        }
    }
    return end > text;
}

static const char *channel_advice(const fw_raster *raster) {
    return strchr(raster->scan.axes, 'C') ? "; --channel N picks one channel" : "";
}

static fw_status keep_images_apart(cli *app, const fw_raster *raster, cli_axes *axes) {
    char images[FW_MAX_DIMS * 64];
    if (raster->scan.mixed) {
        return CLI_FAIL(app,
                        "%s: its series differ in shape; save each as a file, or give --axes 1,2 "
                        "to measure each page alone",
                        raster->name);
    }
    axes->count = fw_space_axes(&raster->scan, raster->cells.dims, axes->measured);
    if (spell_images(raster, images)) {
        cli_note("%s: its %s are separate images%s; if they are really slices of one volume, "
                 "give --axes, or --spacing with a size for every axis",
                 raster->name, images, channel_advice(raster));
    }
    return FW_OK;
}

static void note_file_spacing(const fw_raster *raster, const cli_axes *axes) {
    const fw_geo *geo = &raster->geo;
    if (geo->unit == FW_UNIT_DEGREE || fw_may_be_in_degrees(geo)) {
        cli_note("%s: %s in degrees, which are shorter from east to west than from north to south; "
                 "for metres, use --metric geographic in place of --spacing; or with walls or "
                 "costs, project the raster",
                 raster->name,
                 geo->unit == FW_UNIT_DEGREE
                     ? "its cell size, and so the distances, are"
                     : "it names no unit, but its cell size, and so the distances, seem to be");
    }
    for (size_t at = 0; at < axes->count && raster->scan.depth_assumed; at++) {
        if (raster->scan.axes[axes->measured[at]] == 'Z') {
            cli_note("%s: it names no spacing between its slices, so that is 1, as in ImageJ",
                     raster->name);
        }
    }
}

static fw_status take_file_spacing(cli *app, const fw_raster *raster, const cli_axes *axes,
                                   double *sizes) {
    if (raster->geo.placed && raster->geo.cell_size[0] == 0) {
        return CLI_FAIL(app,
                        "%s is sheared: its axes are not at right angles; warp it to a north-up "
                        "grid, or give --spacing the sizes",
                        raster->name);
    }
    if (!fw_raster_spacing(raster, sizes)) {
        return CLI_FAIL(app, "%s gives no cell size for each axis; give --spacing the sizes",
                        raster->name);
    }
    for (size_t at = 0; at < axes->count; at++) {
        if (sizes[axes->measured[at]] == 0) {
            return CLI_FAIL(app, "%s gives no cell size for axis %zu; give --spacing the sizes",
                            raster->name, axes->measured[at]);
        }
    }
    note_file_spacing(raster, axes);
    return FW_OK;
}

static fw_status spread_sizes(cli *app, size_t dims, const cli_axes *axes, double *sizes) {
    const double *given;
    size_t count;
    FW_TRY(cli_reals(app, "spacing", &given, &count));
    if (count != 1 && count != dims && count != axes->count) {
        return axes->count == dims
                   ? CLI_FAIL(
                         app,
                         "--spacing has %zu sizes, but the grid has %zu axes; give one for each",
                         count, dims)
                   : CLI_FAIL(app,
                              "--spacing has %zu sizes; give one for each of the %zu axes that are "
                              "measured, or of all %zu",
                              count, axes->count, dims);
    }
    for (size_t at = 0; at < axes->count; at++) {
        size_t axis = axes->measured[at];
        sizes[axis] = given[count == axes->count ? at : axis % count];
        if (!(sizes[axis] > 0 && isfinite(sizes[axis]))) {
            return CLI_FAIL(app, "--spacing takes sizes above 0, not %g", sizes[axis]);
        }
    }
    return FW_OK;
}

static fw_status read_spacing(cli *app, const fw_raster *raster, cli_axes *axes) {
    double *sizes;
    if (!cli_flag(app, "spacing")) {
        axes->spacing = raster->geo.metres ? raster->geo.cell_size : NULL;
        return FW_OK;
    }
    FW_TRY(FW_NEW_ZEROED(app->pool, sizes, raster->cells.dims));
    axes->spacing = sizes;
    return cli_value_is(app, "spacing", "file")
               ? take_file_spacing(app, raster, axes, sizes)
               : spread_sizes(app, raster->cells.dims, axes, sizes);
}

fw_status cli_read_axes(cli *app, const fw_raster *raster, cli_axes *axes) {
    size_t dims = raster->cells.dims;
    const char **sizes = NULL;
    size_t count = 0;
    FW_TRY(cli_list(app, "spacing", &sizes, &count));
    take_all_axes(dims, axes);
    FW_TRY(cli_flag(app, "axes") ? read_listed_axes(app, dims, axes)
           : count < dims        ? keep_images_apart(app, raster, axes)
                                 : FW_OK);
    return read_spacing(app, raster, axes);
}

fw_status cli_read_all_axes(cli *app, const fw_raster *raster, cli_axes *axes) {
    char images[FW_MAX_DIMS * 64];
    if (spell_images(raster, images)) {
        cli_note("%s: a route may cross its %s as if they lay in space%s", raster->name, images,
                 channel_advice(raster));
    }
    take_all_axes(raster->cells.dims, axes);
    return read_spacing(app, raster, axes);
}
