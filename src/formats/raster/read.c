/* Reads a grid in any format: a binary one through binary.c, and a text through textual.c. */
#include "formats/raster/format.h"
#include "formats/raster/format_name.h"
#include "formats/raster/geo/missing.h"
#include "formats/raster/geo/sidecar.h"

/* Only flat images and ESRI grids have files beside them. */
static fw_status complete(const fw_grid_input *in, const char *path, bool image,
                          fw_raster *raster) {
    bool esri = raster->geo.placed && !raster->geo.metres;
    path = (image || esri) && raster->cells.dims == 2 ? path : NULL;
    FW_TRY(path ? fw_read_sidecars(in->pool, path, raster) : FW_OK);
    return fw_mark_missing(in, path, raster);
}

/* Its bytes are held to the end, since another band may tell which cells are missing. */
static fw_status read_image(const fw_grid_input *in, const fw_binary_format *format,
                            const char *path, fw_raster *raster) {
    *raster = (fw_raster){.name = in->bytes->name};
    FW_TRY(format->read(in, raster));
    FW_TRY(complete(in, path, true, raster));
    fw_release_bytes(in->pool, in->bytes, raster);
    return FW_OK;
}

static fw_status decode(fw_pool *pool, const char *path, fw_bytes *bytes,
                        const fw_raster_options *options, fw_raster *raster) {
    static const fw_raster_options DEFAULTS;
    fw_grid_input in = {pool, options ? options : &DEFAULTS, .bytes = bytes};
    const fw_binary_format *binary = fw_format_of_bytes(bytes);
    FW_TRY(fw_apply_format_name(&in, &binary));
    if (binary && binary->read && binary->has_channels) {
        FW_TRY(fw_in_file(pool->context, bytes->name, read_image(&in, binary, path, raster)));
    } else {
        FW_TRY((binary ? fw_read_binary : fw_read_textual)(&in, raster));
        FW_TRY(fw_in_file(pool->context, raster->name, complete(&in, path, false, raster)));
    }
    if (in.options->file.walls && !in.options->usual_walls_first && !raster->maze.walls) {
        return FW_REFUSE(pool->context,
                         "%s: this is not a drawing with the symbols '%.60s'; give --walls the "
                         "walls' values",
                         raster->name, in.options->file.walls);
    }
    if (in.options->file.channel && !(binary && binary->has_channels)) {
        return FW_REFUSE(pool->context, "%s: only an image has channels; leave out --channel",
                         raster->name);
    }
    return FW_OK;
}

fw_status fw_raster_decode(fw_pool *pool, fw_bytes *bytes, const fw_raster_options *options,
                           fw_raster *raster) {
    return decode(pool, NULL, bytes, options, raster);
}

fw_status fw_raster_read(fw_pool *pool, const char *path, const fw_raster_options *options,
                         fw_raster *raster) {
    fw_bytes bytes;
    FW_TRY(fw_read_file(pool, path, &bytes));
    return decode(pool, strcmp(path, "-") == 0 ? NULL : path, &bytes, options, raster);
}

bool fw_raster_spacing(const fw_raster *raster, double *sizes) {
    size_t dims = raster->cells.dims;
    if (raster->geo.cell_size[0] == 0) {
        return fw_voxel_sizes(&raster->scan, dims, sizes);
    }
    for (size_t axis = 0; axis < dims; axis++) {
        sizes[axis] = axis + 2 >= dims ? raster->geo.cell_size[axis + 2 - dims] : 0;
    }
    return true;
}
