/* Writes a TIFF stack's description: that of ImageJ or OME for a scan, and else tifffile's. */
#include <stdlib.h>
#include <strings.h>

#include "formats/raster/scan/tiff_stack.h"

static void print_shape(FILE *text, const fw_scan *scan, const fw_array *cells) {
    for (size_t axis = 0; axis < cells->dims; axis++) {
        fprintf(text, "%s%zu", axis > 0 ? ", " : "{\"shape\": [", cells->shape[axis]);
    }
    fputs(*scan->axes ? "], \"axes\": \"" : "]", text);
    fputs(scan->axes, text);
    fputs(*scan->axes ? "\"}" : "}", text);
}

/* Fiji opens a file as OME-TIFF by its name. */
static bool has_ome_name(const char *path) {
    const char *ending = strrchr(path, '.');
    return ending - path >= 4 && strncasecmp(ending - 4, ".ome", 4) == 0;
}

/* The pages run along the first axis, whatever a NIfTI file calls it. OME needs names for all. */
static fw_scan as_stack(const fw_scan *scan, size_t dims, bool ome) {
    if (!scan->nifti && (*scan->axes || !ome)) {
        return *scan;
    }
    fw_scan stack = {.axes = ""};
    for (size_t axis = 0; axis < dims && (dims == 2 || dims == 3); axis++) {
        stack.axes[axis] = (char)('X' + dims - 1 - axis);
        stack.voxel[dims - 1 - axis] = scan->voxel[axis];
    }
    memcpy(stack.unit, scan->unit, sizeof stack.unit);
    return stack;
}

static bool set_resolution(TIFF *handle, const fw_scan *scan) {
    return !(scan->voxel[0] > 0 && scan->voxel[1] > 0) ||
           (TIFFSetField(handle, TIFFTAG_XRESOLUTION, 1 / scan->voxel[0]) &&
            TIFFSetField(handle, TIFFTAG_YRESOLUTION, 1 / scan->voxel[1]) &&
            TIFFSetField(handle, TIFFTAG_RESOLUTIONUNIT, RESUNIT_NONE));
}

fw_status fw_tiff_describe_stack(fw_tiff *file, const fw_grid_output *out) {
    fw_context *context = file->pool->context;
    const fw_array *cells = out->cells;
    bool named = has_ome_name(out->path);
    fw_scan scan = as_stack(&out->like->scan, cells->dims, named);
    bool described = *scan.axes && (named || !scan.shaped);
    bool ome = described && (named || !fw_suits_imagej(&scan));
    if (ome && (cells->type == FW_U64 || cells->type == FW_I64)) {
        return FW_FAIL(context, FW_ERROR_RANGE, "OME-TIFF holds no 64-bit integers; write .npy");
    }
    char *description = NULL;
    FILE *text = open_memstream(&description, &(size_t){0});
    if (text) {
        ome         ? fw_print_ome(text, &scan, cells)
        : described ? fw_print_imagej(text, &scan, cells)
                    : print_shape(text, &scan, cells);
    }
    bool printed = text && !ferror(text);
    printed = text && fclose(text) == 0 && printed;
    bool set = printed && TIFFSetField(file->handle, TIFFTAG_IMAGEDESCRIPTION, description) &&
               set_resolution(file->handle, &scan);
    free(description);
    FW_TRY(printed ? FW_OK : FW_FAIL(context, FW_ERROR_MEMORY, "out of memory"));
    return set ? FW_OK : fw_tiff_fail(file);
}
