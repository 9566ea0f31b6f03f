#include "formats/raster/scan/scan.h"

#include <math.h>

#include "formats/raster/geo/placement.h"
#include "formats/text/text.h"

/* The last column has the codes of NIfTI's xyzt_units. */
static const fw_unit LENGTHS[] = {
    {"um micron microns micrometer micrometre \u00B5m \u03BCm \\u00B5m", "&#181;m", 1e-6, 3},
    {"nm nanometer nanometre", "nm", 1e-9, 0},
    {"mm millimeter millimetre", "mm", 1e-3, 2},
    {"cm centimeter centimetre", "cm", 1e-2, 0},
    {"m meter metre", "m", 1, 1},
    {"pm", "pm", 1e-12, 0},
    {"angstrom \u00C5 \u212B \\u00C5", "&#197;", 1e-10, 0},
    {"inch inches in", "in", 0.0254, 0},
    {0},
};

static const fw_unit TIMES[] = {
    {"sec s second seconds", "s", 1, 0},        {"ms msec", "ms", 1e-3, 0},
    {"us \u00B5s \u03BCs", "&#181;s", 1e-6, 0}, {"min minute minutes", "min", 60, 0},
    {"hour h hr hours", "h", 3600, 0},          {0},
};

size_t fw_space_axes(const fw_scan *scan, size_t dims, size_t *axes) {
    size_t count = 0;
    for (size_t axis = 0; axis < dims; axis++) {
        if (!*scan->axes || scan->axes[axis] >= 'X') {
            axes[count++] = axis;
        }
    }
    return count;
}

static bool affines_differ(const fw_scan *one, const fw_scan *other, const fw_array *cells) {
    double finest = one->voxel[0];
    for (size_t axis = 1; axis < FW_MIN(cells->dims, 3); axis++) {
        finest = fmin(finest, one->voxel[axis]);
    }
    bool differ = false;
    for (size_t row = 0; row < 3; row++) {
        double apart = fabs(one->affine[row][3] - other->affine[row][3]);
        for (size_t axis = 0; axis < FW_MIN(cells->dims, 3); axis++) {
            apart += fabs(one->affine[row][axis] - other->affine[row][axis]) *
                     (double)(cells->shape[axis] - 1);
        }
        differ |= apart > finest * FW_SAME_PLACE;
    }
    return differ;
}

const char *fw_scans_differ(const fw_scan *one, const fw_scan *other, const fw_array *cells) {
    if (one->affine && other->affine && affines_differ(one, other, cells)) {
        return "their affines differ";
    }
    bool same_letters = *one->axes && strspn(one->axes, other->axes) == strlen(one->axes);
    return same_letters && !one->nifti && !other->nifti && strcmp(one->axes, other->axes) != 0
               ? "their channels, slices or times are in another order"
               : NULL;
}

bool fw_voxel_sizes(const fw_scan *scan, size_t dims, double *sizes) {
    bool mislabelled = dims == 3 && strchr("CT", scan->axes[0]) && !scan->depth_assumed;
    bool any = false;
    for (size_t axis = 0; axis < dims && *scan->axes; axis++) {
        char letter = scan->axes[axis];
        sizes[axis] = letter >= 'X' ? scan->voxel[letter - 'X'] : mislabelled ? scan->voxel[2] : 0;
        any |= sizes[axis] > 0;
    }
    return any;
}

const fw_unit *fw_find_unit(const char *name, bool time) {
    const fw_unit *unit = time ? TIMES : LENGTHS;
    while (unit->names && !fw_is_one_of(unit->names, name)) {
        unit++;
    }
    return unit->names ? unit : NULL;
}

const fw_unit *fw_find_nifti_unit(int code) {
    for (const fw_unit *unit = LENGTHS; code != 0 && unit->names; unit++) {
        if (unit->nifti == code) {
            return unit;
        }
    }
    return NULL;
}

void fw_name_unit(const fw_unit *unit, char name[FW_UNIT_SIZE]) {
    const char *names = unit ? unit->names : "";
    snprintf(name, FW_UNIT_SIZE, "%.*s", (int)strcspn(names, " "), names);
}

double fw_convert_size(double size, const char *from, const char *to) {
    const fw_unit *given = fw_find_unit(from, false);
    const fw_unit *wanted = fw_find_unit(to, false);
    if (!(size > 0 && isfinite(size))) {
        return 0;
    }
    if (strcmp(from, to) == 0 || (given && given == wanted)) {
        return size;
    }
    if (!given || !wanted) {
        return 0;
    }
    /* A whole ratio is rounded to that, so that 500 nm is 0.5 um and no more. */
    double ratio = fmax(given->size, wanted->size) / fmin(given->size, wanted->size);
    ratio = fabs(ratio - round(ratio)) < 1e-9 * ratio ? round(ratio) : ratio;
    return given->size > wanted->size ? size * ratio : size / ratio;
}
