/* Writes a grid in the format that the file name's ending asks for. */
#include <string.h>
#include <strings.h>

#include "formats/raster/format.h"

static const fw_output_format FORMATS[] = {
    {"NumPy", {".npy"}, .write = fw_write_npy},
    {"PGM", {".pgm"}, fw_write_pgm, .most_dims = 2},
    {"PBM", {".pbm"}, fw_write_pbm, .most_dims = 2},
    {"PNG", {".png"}, fw_write_png, "libpng", .most_dims = 2},
    {"TIFF",
     {".tif", ".tiff"},
     fw_write_tiff,
     .library = "libtiff and Expat",
     .prefers_f32 = true,
     .compresses = true},
    {"NIfTI", {".nii"}, fw_write_nifti, "libnifti2", FW_NIFTI_DIMS, .prefers_f32 = true},
    {"NIfTI",
     {".nii.gz"},
     fw_write_nifti,
     "libnifti2",
     FW_NIFTI_DIMS,
     .prefers_f32 = true,
     .compresses = true},
    {"ESRI ASCII grid", {".asc"}, fw_write_esri, .most_dims = 2, .is_text = true},
    {"JSON", {".json"}, .write = fw_write_json, .is_text = true},
    {"text", {".txt"}, fw_write_rows, .separator = ' ', .is_text = true},
    {"CSV", {".csv"}, fw_write_rows, .separator = ',', .is_text = true},
    {"TSV", {".tsv"}, fw_write_rows, .separator = '\t', .is_text = true},
    {0},
};

static bool is_stream(const char *path) {
    return strcmp(path, "-") == 0 || (strncmp(path, "/dev/", 5) == 0 && !strchr(path, '.'));
}

static bool ends_with(const char *path, const char *ending) {
    return strlen(path) >= strlen(ending) &&
           strcasecmp(path + strlen(path) - strlen(ending), ending) == 0;
}

const fw_output_format *fw_format_of_path(const char *path) {
    for (const fw_output_format *format = FORMATS; format->name; format++) {
        for (size_t at = 0; at < FW_COUNT_OF(format->endings) && format->endings[at]; at++) {
            if (ends_with(is_stream(path) ? ".txt" : path, format->endings[at])) {
                return format;
            }
        }
    }
    return NULL;
}

static fw_status unknown_ending(fw_context *context, const char *path) {
    char endings[128];
    char *end = endings;
    for (const fw_output_format *format = FORMATS; format->name; format++) {
        end = format->write ? stpcpy(stpcpy(end, " "), format->endings[0]) : end;
    }
    return FW_REFUSE(context, "%s: the name's ending chooses the format; use one of%s", path,
                     endings);
}

fw_status fw_raster_check_output(fw_context *context, const char *path, size_t dims) {
    const fw_output_format *format = fw_format_of_path(path);
    if (!format) {
        return unknown_ending(context, path);
    }
    if (!format->write) {
        return fw_refuse_unbuilt(context, path, format->name, format->library);
    }
    if (format->most_dims && dims > format->most_dims) {
        return FW_FAIL(context, FW_ERROR_RANGE,
                       "%s: %s holds %zu dimensions, and the grid has %zu; write .tif or .npy",
                       path, format->name, format->most_dims, dims);
    }
    return FW_OK;
}

bool fw_raster_compresses(const char *path) {
    const fw_output_format *format = fw_format_of_path(path);
    return format && format->compresses;
}

static const char *lost_of_scan(const fw_output_format *format, const fw_raster *like) {
    const fw_scan *scan = &like->scan;
    bool nifti = format->most_dims == FW_NIFTI_DIMS;
    bool tiff = format == fw_format_of_path(".tif");
    if (scan->nifti) {
        return nifti
                   ? NULL
                   : "this format cannot hold the input's affine; write .nii or .nii.gz to keep it";
    }
    if (nifti && strpbrk(scan->axes, "CTI")) {
        return "NIfTI takes the first three axes for space, but the input's have channels, times "
               "or series; write .tif to keep them apart";
    }
    return nifti || tiff || !(scan->voxel[0] > 0)
               ? NULL
               : "this format cannot hold the input's voxel size; write .tif to keep it";
}

const char *fw_raster_lost_place(const char *path, const fw_raster *like) {
    const fw_output_format *format = fw_format_of_path(path);
    const fw_geo *geo = &like->geo;
    if (!format || is_stream(path)) {
        return NULL;
    }
    if (!fw_is_georeferenced(geo) || format == fw_format_of_path(".tif")) {
        return lost_of_scan(format, like);
    }
    if (format == fw_format_of_path(".asc")) {
        return fw_is_north_up(geo)
                   ? NULL
                   : "an ESRI grid is north-up, so it cannot hold the input's "
                     "rotation (yaw) or mirroring, and is left at 0,0; write .tif to "
                     "keep its place";
    }
    bool at_origin = fw_is_north_up(geo) && geo->transform[FW_X] == 0 && geo->bottom == 0;
    return at_origin && !geo->tagged ? NULL
                                     : "this format cannot hold the input's georeferencing (its "
                                       "origin, rotation and cell size); write .tif to keep it";
}

static fw_status write_output(fw_context *context, FILE *stream, const void *content) {
    const fw_grid_output *out = content;
    return fw_in_file(context, out->path, out->format->write(out, stream));
}

fw_status fw_raster_write(fw_pool *pool, const char *path, const fw_array *cells,
                          const fw_raster *like, fw_write_style style) {
    static const fw_raster PLAIN;
    FW_TRY(fw_raster_check_output(pool->context, path, cells->dims));
    fw_grid_output out = {pool, path, fw_format_of_path(path), cells, like ? like : &PLAIN, style};
    return fw_write_file(pool->context, path, write_output, &out);
}
