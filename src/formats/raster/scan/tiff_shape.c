/* Finds a TIFF stack's shape from its description, and reads tifffile's own. */
#include <stdlib.h>

#include "formats/raster/scan/tiff_stack.h"

typedef struct stack_axes {
    size_t count;
    size_t lengths[FW_MAX_DIMS];
} stack_axes;

static const char *description_of(const fw_tiff *file) {
    const char *text = "";
    TIFFGetField(file->handle, TIFFTAG_IMAGEDESCRIPTION, &text);
    return text;
}

static bool is_imagej(const char *text) {
    return strncmp(text, "ImageJ=", strlen("ImageJ=")) == 0;
}

static bool is_tifffile(const char *text) {
    return strncmp(text, "{\"shape\":", strlen("{\"shape\":")) == 0;
}

static stack_axes tifffile_axes(const char *text) {
    stack_axes found = {0};
    char *at = strchr(text, '[');
    while (at && found.count < FW_MAX_DIMS && fw_is_digit(at[strspn(at, "[, ")])) {
        found.lengths[found.count++] = (size_t)strtoul(at + strspn(at, "[, "), &at, 10);
    }
    return found;
}

/* Takes an axis of that length off the end, with any of length 1 after it. */
static bool take_axis(stack_axes *found, size_t length) {
    while (length > 1 && found->count > 0 && found->lengths[found->count - 1] == 1) {
        found->count--;
    }
    bool there = found->count > 0 && found->lengths[found->count - 1] == length;
    found->count -= there;
    return there || length == 1;
}

/* Leaves the axes of tifffile's shape that run over pages. False if it is not this page's shape, as
 * when an editor has turned the image and kept its description. */
static bool take_page(const fw_tiff_page *page, stack_axes *found) {
    size_t channels = page->pixels.channels;
    bool last = !page->planar;
    return (channels == 1 || !last || take_axis(found, channels)) &&
           take_axis(found, page->columns) && take_axis(found, page->rows) &&
           (channels == 1 || last || take_axis(found, channels));
}

static void set_shape(fw_tiff_stack *stack, const stack_axes *found) {
    stack->dims = found->count;
    memcpy(stack->shape, found->lengths, sizeof stack->shape);
}

static void add_page_axes(const fw_tiff_page *page, fw_tiff_stack *stack) {
    stack->shape[stack->dims++] = page->rows;
    stack->shape[stack->dims++] = page->columns;
}

/* The letters that tifffile was given, if they name channels or times before a plane. */
static bool find_tifffile_letters(const char *text, char letters[FW_MAX_DIMS + 1]) {
    const char *key = is_tifffile(text) ? strstr(text, "\"axes\": \"") : NULL;
    const char *found = key ? key + strlen("\"axes\": \"") : "";
    size_t pages = strspn(found, "TZC");
    if (pages > 3 || strcspn(found, "TC") >= pages || strncmp(found + pages, "YX\"", 3) != 0) {
        return false;
    }
    snprintf(letters, FW_MAX_DIMS + 1, "%.*s", (int)pages + 2, found);
    return true;
}

/* Any text but tifffile's leaves the pages as one axis. */
static fw_status read_plain_shape(fw_tiff *file, const char *text, const fw_tiff_page *page,
                                  fw_tiff_stack *stack) {
    stack_axes whole = tifffile_axes(is_tifffile(text) ? text : "");
    stack_axes found = whole;
    size_t described = is_tifffile(text) && take_page(page, &found)
                           ? fw_shape_cells(found.count, found.lengths)
                           : 0;
    size_t cells = fw_shape_cells(3, (size_t[]){stack->pages, page->rows, page->columns});
    FW_TRY(fw_tiff_check_images(file, strstr(text, "\"truncated\": true") ? described : 0,
                                stack->pages));
    if (described == stack->pages && whole.count > 0 &&
        fw_shape_cells(whole.count, whole.lengths) == cells) {
        fw_scan *scan = &stack->raster->scan;
        scan->shaped = find_tifffile_letters(text, scan->axes) &&
                       strlen(scan->axes) == whole.count && found.count == whole.count - 2;
        scan->axes[scan->shaped ? whole.count : 0] = '\0';
        set_shape(stack, &whole);
        return FW_OK;
    }
    if (described != stack->pages || found.count > FW_MAX_DIMS - 2) {
        found = (stack_axes){stack->pages > 1, {stack->pages}};
    }
    set_shape(stack, &found);
    add_page_axes(page, stack);
    return FW_OK;
}

/* Where the description does not fit, the pages are slices, as they are to ImageJ. */
static fw_status read_scan_shape(fw_tiff *file, const char *text, const fw_tiff_page *page,
                                 fw_tiff_stack *stack) {
    fw_scan *scan = &stack->raster->scan;
    FW_TRY((is_imagej(text) ? fw_read_imagej : fw_read_ome)(file, text, stack));
    size_t described = fw_shape_cells(stack->dims, stack->shape);
    if (described != stack->pages) {
        stack->dims = 0;
        fw_add_stack_axis(stack, scan->mixed ? 'I' : 'Z', stack->pages);
        scan->voxel[2] = is_imagej(text) ? scan->voxel[2] : 0;
    }
    stpcpy(scan->axes + stack->dims, "YX");
    add_page_axes(page, stack);
    if (described == stack->pages || stack->pages == 1 || (described == 1 && is_imagej(text))) {
        return FW_OK;
    }
    return fw_add_note(file->pool, &stack->raster->notes,
                       "%s, so its %zu pages are read as one axis",
                       scan->mixed ? "its series differ in shape"
                                   : "the channels, slices and times that it describes do not fit",
                       stack->pages);
}

static bool is_scan(const char *text) {
    return is_imagej(text) || (!is_tifffile(text) && strstr(text, "DimensionOrder"));
}

bool fw_tiff_is_scan(const fw_tiff *file) {
    char letters[FW_MAX_DIMS + 1];
    return is_scan(description_of(file)) || find_tifffile_letters(description_of(file), letters);
}

fw_status fw_tiff_shape(fw_tiff *file, const fw_tiff_page *page, fw_tiff_stack *stack) {
    const char *text = description_of(file);
    stack->samples = page->pixels.channels;
    return (is_scan(text) ? read_scan_shape : read_plain_shape)(file, text, page, stack);
}

fw_status fw_tiff_pick_channel(fw_pool *pool, size_t channel, fw_tiff_stack *stack) {
    char *letters = stack->raster->scan.axes;
    size_t axis = strcspn(letters, "C");
    size_t channels = letters[axis] ? stack->shape[axis] : 1;
    FW_TRY(fw_check_channel(pool, channel, channels));
    if (channels == 1) {
        return FW_OK;
    }
    size_t run = fw_shape_cells(stack->dims - axis - 3, stack->shape + axis + 1);
    const size_t *before = stack->planes;
    FW_TRY(FW_NEW(pool, stack->planes, stack->pages));
    for (size_t page = 0; page < stack->pages; page++) {
        size_t plane = before ? before[page] : page;
        stack->planes[page] = plane / run % channels == channel - 1
                                  ? plane / run / channels * run + plane % run
                                  : FW_SKIPPED_PAGE;
    }
    for (stack->dims--; axis <= stack->dims; axis++) {
        stack->shape[axis] = stack->shape[axis + 1];
        letters[axis] = letters[axis + 1];
    }
    return FW_OK;
}
