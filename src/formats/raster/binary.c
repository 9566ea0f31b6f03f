/* Recognises a binary grid by its first bytes, and calls its reader. */
#include <string.h>

#include "formats/raster/format.h"

static bool is_npy(const fw_bytes *bytes) {
    return FW_STARTS_WITH(bytes, "\x93NUMPY");
}

static bool is_png(const fw_bytes *bytes) {
    return FW_STARTS_WITH(bytes, "\x89PNG");
}

static bool is_tiff(const fw_bytes *bytes) {
    return FW_STARTS_WITH(bytes, "II*\0") || FW_STARTS_WITH(bytes, "MM\0*") ||
           FW_STARTS_WITH(bytes, "II+\0") || FW_STARTS_WITH(bytes, "MM\0+");
}

static bool is_jpeg(const fw_bytes *bytes) {
    return FW_STARTS_WITH(bytes, "\xFF\xD8\xFF");
}

static bool is_bmp(const fw_bytes *bytes) {
    return FW_STARTS_WITH(bytes, "BM") && memchr(bytes->data, 0, FW_MIN(bytes->size, 14));
}

static bool has_at(const fw_bytes *bytes, size_t offset, const char magic[4]) {
    return bytes->size >= offset + 4 && memcmp(bytes->data + offset, magic, 4) == 0;
}

static bool is_nifti(const fw_bytes *bytes) {
    return has_at(bytes, 4, "n+2") || has_at(bytes, 344, "n+1");
}

static const fw_binary_format FORMATS[] = {
    {"NumPy", is_npy, .read = fw_read_npy, .keys = "npy numpy"},
    {"PGM", fw_is_netpbm, fw_read_netpbm, .has_channels = true, .keys = "pgm pbm ppm pnm netpbm"},
    {"PNG", is_png, fw_read_png, "libpng", .has_channels = true, .keys = "png"},
    {"TIFF", is_tiff, fw_read_tiff, "libtiff and Expat", .has_channels = true,
     .keys = "tiff tif geotiff"},
    {"JPEG", is_jpeg, fw_read_jpeg, "libjpeg", .has_channels = true, .keys = "jpeg jpg"},
    {"BMP", is_bmp, fw_read_bmp, "libstb", .has_channels = true, .keys = "bmp"},
    {"NIfTI", is_nifti, fw_read_nifti, "libnifti2", .keys = "nifti nii"},
    {"any other", .matches = fw_is_foreign},
};

const fw_binary_format *fw_binary_format_at(size_t row) {
    return row < FW_COUNT_OF(FORMATS) ? &FORMATS[row] : NULL;
}

const fw_binary_format *fw_format_of_bytes(const fw_bytes *bytes) {
    for (size_t at = 0; at < FW_COUNT_OF(FORMATS); at++) {
        if (FORMATS[at].matches(bytes)) {
            return &FORMATS[at];
        }
    }
    return NULL;
}

fw_status fw_refuse_unbuilt(fw_context *context, const char *path, const char *format,
                            const char *library) {
    return FW_REFUSE(context,
                     "%s: this build has no %s support; install %s with the headers and build "
                     "again, or use another format",
                     path, format, library);
}

void fw_release_bytes(fw_pool *pool, const fw_bytes *bytes, const fw_raster *raster) {
    bool in_place = (uintptr_t)raster->cells.data - (uintptr_t)bytes->data < bytes->size;
    if (!in_place && !raster->maze.lines) {
        fw_free(pool, bytes->data);
    }
}

static fw_status refuse_foreign(fw_context *context, const fw_bytes *bytes) {
    const char *name = fw_foreign_name(bytes);
    char readable[FW_COUNT_OF(FORMATS) * 16];
    char *end = readable;
    for (size_t at = 0; at < FW_COUNT_OF(FORMATS); at++) {
        end = FORMATS[at].read ? stpcpy(stpcpy(end, FORMATS[at].name), ", ") : end;
    }
    return FW_REFUSE(context,
                     "%s: this is a binary format that fewest cannot read%s%s%s; it reads %sand "
                     "text, so save the grid as one of those, such as .npy or CSV",
                     bytes->name, name ? " (" : "", name ? name : "", name ? ")" : "", readable);
}

fw_status fw_read_binary(const fw_grid_input *in, fw_raster *raster) {
    fw_bytes *bytes = in->bytes;
    const fw_binary_format *format = fw_format_of_bytes(bytes);
    if (!format->read && format->library) {
        return fw_refuse_unbuilt(in->pool->context, bytes->name, format->name, format->library);
    }
    if (!format->read) {
        return refuse_foreign(in->pool->context, bytes);
    }
    *raster = (fw_raster){.name = bytes->name};
    FW_TRY(fw_in_file(in->pool->context, bytes->name, format->read(in, raster)));
    fw_release_bytes(in->pool, bytes, raster);
    return FW_OK;
}
