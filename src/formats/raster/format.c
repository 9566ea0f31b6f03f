#include "formats/raster/format.h"

#include <string.h>
#include <strings.h>

#define BEGINS(bytes, magic) \
    ((bytes)->size >= sizeof(magic) - 1 && memcmp((bytes)->data, magic, sizeof(magic) - 1) == 0)

static bool is_png(const fw_bytes *bytes) {
    return BEGINS(bytes, "\x89PNG");
}

static bool is_tiff(const fw_bytes *bytes) {
    return BEGINS(bytes, "II*\0") || BEGINS(bytes, "MM\0*") || BEGINS(bytes, "II+\0") ||
           BEGINS(bytes, "MM\0+");
}

static bool is_other_image(const fw_bytes *bytes) {
    return BEGINS(bytes, "\xFF\xD8\xFF") || BEGINS(bytes, "GIF87a") || BEGINS(bytes, "GIF89a") ||
           (BEGINS(bytes, "BM") && memchr(bytes->data, 0, FW_MIN(bytes->size, 10)));
}

static bool is_zip(const fw_bytes *bytes) {
    return BEGINS(bytes, "PK\3\4");
}

bool fw_is_ros(const char *text) {
    return strncmp(text, "image:", strlen("image:")) == 0 || strstr(text, "\nimage:") ||
           strstr(text, "occupied_thresh");
}

static bool is_anything(const char *text) {
    (void)text;
    return true;
}

const fw_format fw_formats[] = {
    {.name = "NumPy",
     .is_bytes = fw_is_npy,
     .read_bytes = fw_read_npy,
     .endings = {".npy"},
     .write = fw_write_npy},
    {.name = "PGM",
     .is_bytes = fw_is_netpbm,
     .has_channels = true,
     .read_bytes = fw_read_netpbm,
     .endings = {".pgm"},
     .write = fw_write_pgm,
     .most_dims = 2},
    {.name = "PBM", .endings = {".pbm"}, .write = fw_write_pbm, .most_dims = 2},
    {.name = "PNG",
     .is_bytes = is_png,
     .has_channels = true,
     .endings = {".png"},
     .most_dims = 2,
#ifdef FW_HAVE_PNG
     .read_bytes = fw_read_png,
     .write = fw_write_png},
#else
     .lacking = "libpng"},
#endif
    {.name = "TIFF",
     .is_bytes = is_tiff,
     .has_channels = true,
     .endings = {".tif", ".tiff"},
#ifdef FW_HAVE_TIFF
     .read_bytes = fw_read_tiff,
     .write = fw_write_tiff},
#else
     .lacking = "libtiff"},
#endif
    {.name = "a JPEG, GIF or BMP image", .is_bytes = is_other_image},
    {.name = "a zip archive, such as .npz or .xlsx", .is_bytes = is_zip},
    {.name = "ROS map",
     .is_text = fw_is_ros,
#ifdef FW_HAVE_YAML
     .read_text = fw_read_ros},
#else
     .lacking = "libyaml"},
#endif
    {.name = "ESRI ASCII grid",
     .is_text = fw_is_esri,
     .read_text = fw_read_esri,
     .endings = {".asc"},
     .write = fw_write_esri,
     .most_dims = 2},
    {.name = "MovingAI map", .is_text = fw_is_movingai, .read_text = fw_read_movingai},
    {.name = "list of strings", .is_text = fw_is_string_list, .read_text = fw_read_string_list},
    {.name = "JSON",
     .is_text = fw_is_nested,
     .read_text = fw_read_nested,
     .endings = {".json"},
     .write = fw_write_json},
    {.name = "JSON object", .is_text = fw_is_json_object, .read_text = fw_read_json_object},
    {.name = "maze", .is_text = fw_is_maze, .read_text = fw_read_maze},
    {.name = "text",
     .is_text = is_anything,
     .read_text = fw_read_rows,
     .endings = {".txt"},
     .write = fw_write_text},
    {.name = "CSV", .endings = {".csv"}, .write = fw_write_csv},
    {.name = "TSV", .endings = {".tsv"}, .write = fw_write_tsv},
    {0},
};

const fw_format *fw_format_of_bytes(const fw_bytes *bytes) {
    for (const fw_format *format = fw_formats; format->name; format++) {
        if (format->is_bytes && format->is_bytes(bytes)) {
            return format;
        }
    }
    return NULL;
}

const fw_format *fw_format_of_text(const char *text) {
    const fw_format *format = fw_formats;
    while (!format->is_text || !format->is_text(text)) {
        format++;
    }
    return format;
}

const fw_format *fw_format_named(const char *path) {
    bool stream = strcmp(path, "-") == 0 || (strncmp(path, "/dev/", 5) == 0 && !strchr(path, '.'));
    const char *ending = stream ? ".txt" : strrchr(path, '.');
    for (const fw_format *format = fw_formats; ending && format->name; format++) {
        for (size_t at = 0; at < FW_COUNT_OF(format->endings) && format->endings[at]; at++) {
            if (strcasecmp(ending, format->endings[at]) == 0) {
                return format;
            }
        }
    }
    return NULL;
}

fw_status fw_check_built(fw_context *context, const char *name, const fw_format *format) {
    if (format->lacking) {
        return FW_FAIL(context, FW_ERROR_ARGUMENT,
                       "%s: this build has no %s support; install %s with its headers and build "
                       "again, or use another format",
                       name, format->name, format->lacking);
    }
    return FW_OK;
}

const char *fw_raster_lacking(size_t nth) {
    for (const fw_format *format = fw_formats; format->name; format++) {
        if (format->lacking && nth-- == 0) {
            return format->name;
        }
    }
    return NULL;
}
