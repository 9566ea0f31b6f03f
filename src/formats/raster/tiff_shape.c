/* TIFF knows only pages. Which of them are times, slices or channels stands in the description, in
 * the words of tifffile, ImageJ or OME. Measuring across those as if they were depth would be
 * wrong.
 */
#include <stdlib.h>
#include <string.h>

#include "formats/raster/cells.h"
#include "formats/raster/image.h"
#include "formats/raster/number.h"
#include "formats/raster/tiff_session.h"

typedef struct axes {
    size_t count;
    size_t lengths[FW_MAX_DIMS];
} axes;

static size_t number_after(const char *text, const char *key) {
    const char *at = strstr(text, key);
    return at ? (size_t)strtoul(at + strlen(key), NULL, 10) : 1;
}

static void add_axis(axes *found, size_t length) {
    if (length > 1) {
        found->lengths[found->count++] = length;
    }
}

static axes shaped_axes(const char *text) {
    axes found = {0};
    char *at = strchr(text, '[');
    while (at && found.count < FW_MAX_DIMS && fw_is_digit(at[strspn(at, "[, ")])) {
        found.lengths[found.count++] = (size_t)strtoul(at + strspn(at, "[, "), &at, 10);
    }
    return found;
}

static axes imagej_axes(const char *text) {
    axes found = {0};
    add_axis(&found, number_after(text, "\nframes="));
    add_axis(&found, number_after(text, "\nslices="));
    add_axis(&found, number_after(text, "\nchannels="));
    return found;
}

/* `order` has three letters, of which the first runs fastest. */
static axes ome_axes(const char *text, const char *order) {
    axes found = {0};
    for (size_t at = strnlen(order, 3); at-- > 0;) {
        char key[] = " Size?=\"";
        *strchr(key, '?') = order[at];
        add_axis(&found, number_after(text, key));
    }
    return found;
}

fw_status fw_tiff_shape(fw_tiff *file, size_t *dims, size_t shape[FW_MAX_DIMS]) {
    static const char ORDER[] = "DimensionOrder=\"XY";
    const char *text = "";
    TIFFGetField(file->handle, TIFFTAG_IMAGEDESCRIPTION, &text);
    size_t pages = shape[0];
    size_t rows = shape[1];
    size_t columns = shape[2];
    bool imagej = strncmp(text, "ImageJ=", strlen("ImageJ=")) == 0;
    if (imagej && number_after(text, "\nimages=") > pages) {
        return FW_BAD_FILE(file->pool,
                           "the description counts %zu images, but there are pages for "
                           "%zu; save the stack as BigTIFF",
                           number_after(text, "\nimages="), pages);
    }
    bool shaped = strncmp(text, "{\"shape\":", strlen("{\"shape\":")) == 0;
    const char *order = strstr(text, ORDER);
    axes found = shaped   ? shaped_axes(text)
                 : imagej ? imagej_axes(text)
                          : ome_axes(text, order ? order + strlen(ORDER) : "");
    if (!shaped || found.count == 0 ||
        fw_shape_cells(found.count, found.lengths) != fw_shape_cells(3, shape)) {
        if (shaped || fw_shape_cells(found.count, found.lengths) != pages) {
            found.count = 0;
            add_axis(&found, pages);
        }
        found.lengths[found.count++] = rows;
        found.lengths[found.count++] = columns;
    }
    *dims = found.count;
    memcpy(shape, found.lengths, sizeof found.lengths);
    return FW_OK;
}
