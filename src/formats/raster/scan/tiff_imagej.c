/* ImageJ's description of a stack: lines of key=value. A pixel's size is in the resolution tags. */
#include <math.h>

#include "formats/raster/scan/tiff_stack.h"

enum {
    VALUE_SIZE = 64
};

/* Copies a key's value, without spaces round it. False if it has no line, or is too long. */
static bool find_value(const char *text, const char *key, size_t room, char *value) {
    char start[VALUE_SIZE];
    snprintf(start, sizeof start, "\n%s=", key);
    const char *found = strstr(text, start);
    found = found ? found + strlen(start) + strspn(found + strlen(start), " ") : NULL;
    size_t size = found ? strcspn(found, "\r\n") : room;
    if (size >= room) {
        return false;
    }
    while (size > 0 && found[size - 1] == ' ') {
        size--;
    }
    snprintf(value, room, "%.*s", (int)size, found);
    return true;
}

static double number_of(const char *text, const char *key, double otherwise) {
    char value[VALUE_SIZE];
    double number;
    bool found = find_value(text, key, sizeof value, value) && fw_parse_number(value, '.', &number);
    return found && isfinite(number) ? number : otherwise;
}

static size_t count_of(const char *text, const char *key) {
    return (size_t)fmin(fmax(number_of(text, key, 1), 1), UINT32_MAX);
}

/* As in ImageJ, the resolution's own unit counts where the description names none. */
static void read_voxel(const fw_tiff *file, const char *text, fw_scan *scan) {
    static const char *const UNITS[] = {"unit", "yunit", "zunit"};
    static const char *const ORIGINS[] = {"xorigin", "yorigin", "zorigin"};
    double sizes[] = {fw_tiff_inverse_ratio(file, TIFFTAG_XRESOLUTION),
                      fw_tiff_inverse_ratio(file, TIFFTAG_YRESOLUTION),
                      fabs(number_of(text, "spacing", 0))};
    uint16_t per = fw_tiff_short(file, TIFFTAG_RESOLUTIONUNIT, RESUNIT_NONE);
    if (!find_value(text, "unit", sizeof scan->unit, scan->unit) && per != RESUNIT_NONE &&
        sizes[0] != 1.0 / 72) {
        stpcpy(scan->unit, per == RESUNIT_INCH ? "inch" : "cm");
    }
    bool named = *scan->unit && !fw_is_one_of("pixel pixels", scan->unit);
    bool calibrated =
        named || sizes[2] > 0 ||
        (per == RESUNIT_NONE && (sizes[0] * sizes[1] > 0) && (sizes[0] != 1 || sizes[1] != 1));
    scan->depth_assumed = sizes[2] == 0;
    for (size_t axis = 0; axis < 3 && calibrated; axis++) {
        char unit[FW_UNIT_SIZE];
        bool own = find_value(text, UNITS[axis], sizeof unit, unit);
        scan->voxel[axis] =
            fw_convert_size(sizes[axis] > 0 ? sizes[axis] : 1, own ? unit : scan->unit, scan->unit);
        scan->origin[axis] = number_of(text, ORIGINS[axis], 0);
    }
}

fw_status fw_read_imagej(fw_tiff *file, const char *text, fw_tiff_stack *stack) {
    fw_scan *scan = &stack->raster->scan;
    char order[4] = "czt"; /* the first runs fastest */
    size_t channels = count_of(text, "channels");
    if (!find_value(text, "order", sizeof order, order) ||
        !fw_is_one_of("czt ctz zct ztc tcz tzc", order)) {
        stpcpy(order, "czt");
    }
    size_t slices = count_of(text, "slices");
    size_t frames = count_of(text, "frames");
    /* Bio-Formats counts a pixel's samples as channels. */
    channels =
        channels == stack->samples && fw_size_mul(slices, frames) == stack->pages ? 1 : channels;
    for (size_t at = 3; at-- > 0;) {
        char letter = (char)(order[at] & ~' ');
        fw_add_stack_axis(stack, letter,
                          letter == 'C'   ? channels
                          : letter == 'Z' ? slices
                                          : frames);
    }
    read_voxel(file, text, scan);
    scan->interval = fmax(number_of(text, "finterval", 0), 0);
    if (!find_value(text, "tunit", sizeof scan->time_unit, scan->time_unit)) {
        stpcpy(scan->time_unit, "sec");
    }
    return fw_tiff_check_images(file, count_of(text, "images"), stack->pages);
}

/* ImageJ itself shows the wrong planes of a stack in any other order, whatever order= says. */
bool fw_suits_imagej(const fw_scan *scan) {
    const char *order = "TZCYX";
    for (const char *axis = scan->axes; *axis && order; axis++) {
        order = strchr(order, *axis);
    }
    return order != NULL;
}

void fw_print_imagej(FILE *text, const fw_scan *scan, const fw_array *cells) {
    static const char *const COUNTS[] = {"channels", "slices", "frames"};
    fprintf(text, "ImageJ=1.11a\nimages=%zu\n", fw_row_count(cells) / fw_plane_height(cells));
    for (size_t at = 0; at < FW_COUNT_OF(COUNTS); at++) {
        size_t length = fw_scan_length(scan, cells, "CZT"[at]);
        if (length > 1) {
            fprintf(text, "%s=%zu\n", COUNTS[at], length);
        }
    }
    fputs(strpbrk(scan->axes, "CT") ? "hyperstack=true\n" : "", text);
    fputs(strchr(scan->axes, 'C') ? "mode=grayscale\n" : "", text);
    if (*scan->unit) {
        fprintf(text, "unit=%s\n", scan->unit);
    }
    fw_print_unless_zero(text, "spacing=", scan->depth_assumed ? 0 : scan->voxel[2], "\n");
    fw_print_unless_zero(text, "finterval=", scan->interval, "\n");
    if (scan->interval > 0 && *scan->time_unit) {
        fprintf(text, "tunit=%s\n", scan->time_unit);
    }
    fw_print_unless_zero(text, "xorigin=", scan->origin[0], "\n");
    fw_print_unless_zero(text, "yorigin=", scan->origin[1], "\n");
    fw_print_unless_zero(text, "zorigin=", scan->origin[2], "\n");
}
