/* From a file's name to its writer. */
#include <string.h>

#include "formats/raster/format.h"

typedef struct output {
    fw_pool *pool;
    const char *path;
    const fw_array *cells;
    const fw_raster *like;
} output;

static fw_status unknown_ending(fw_context *context, const char *path) {
    char endings[128];
    char *end = endings;
    for (const fw_format *format = fw_formats; format->name; format++) {
        end = format->write ? stpcpy(stpcpy(end, " "), format->endings[0]) : end;
    }
    *end = '\0';
    return FW_FAIL(context, FW_ERROR_ARGUMENT,
                   "%s: the name's ending chooses the format; use one of%s", path, endings);
}

fw_status fw_raster_check_output(fw_context *context, const char *path, size_t dims) {
    const fw_format *format = fw_format_named(path);
    if (!format) {
        return unknown_ending(context, path);
    }
    FW_TRY(fw_check_built(context, path, format));
    if (format->most_dims && dims > format->most_dims) {
        return FW_FAIL(context, FW_ERROR_RANGE,
                       "%s: %s holds %zu dimensions, and the grid has %zu; write .tif or .npy",
                       path, format->name, format->most_dims, dims);
    }
    return FW_OK;
}

static fw_status write_output(fw_context *context, FILE *stream, const void *content) {
    const output *file = content;
    fw_status status =
        fw_format_named(file->path)->write(file->pool, stream, file->cells, file->like);
    if (status != FW_OK) {
        fw_locate_error(context, "%s", file->path);
    }
    return status;
}

fw_status fw_raster_write(fw_pool *pool, const char *path, const fw_array *cells,
                          const fw_raster *like) {
    static const fw_raster PLAIN;
    FW_TRY(fw_raster_check_output(pool->context, path, cells->dims));
    return fw_write_file(pool->context, path, write_output,
                         &(output){pool, path, cells, like ? like : &PLAIN});
}
