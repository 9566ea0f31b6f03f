/* A TIFF stack's axes. TIFF itself has only pages; tifffile, ImageJ and OME each say in the first
 * page's description which are times, slices or channels. */
#ifndef FW_FORMATS_RASTER_SCAN_TIFF_STACK_H
#define FW_FORMATS_RASTER_SCAN_TIFF_STACK_H

#include "formats/raster/image/tiff_file.h"
#include "formats/text/number.h"

#define FW_SKIPPED_PAGE SIZE_MAX

typedef struct fw_tiff_stack {
    size_t pages;
    size_t samples; /* of a pixel */
    size_t dims;
    size_t shape[FW_MAX_DIMS];
    size_t *planes;    /* each page's place in the grid; NULL if they are in order */
    fw_raster *raster; /* receives the scan and notes */
} fw_tiff_stack;

/* Whether the current page has a description that names its axes, so that channels may be pages. */
bool fw_tiff_is_scan(const fw_tiff *file);

/* Finds the shape of so many pages like the current one. */
fw_status fw_tiff_shape(fw_tiff *file, const fw_tiff_page *page, fw_tiff_stack *stack);

/* Keeps only the pages of one channel, counted from 1, and drops that axis. */
fw_status fw_tiff_pick_channel(fw_pool *pool, size_t channel, fw_tiff_stack *stack);

/* Adds an axis that runs over pages, unless it has just one. */
static inline void fw_add_stack_axis(fw_tiff_stack *stack, char letter, size_t length) {
    if (length != 1) {
        stack->raster->scan.axes[stack->dims] = letter;
        stack->shape[stack->dims++] = length;
    }
}

/* These add the axes that a description names, whether or not there are pages for them. */
fw_status fw_read_imagej(fw_tiff *file, const char *text, fw_tiff_stack *stack);
fw_status fw_read_ome(fw_tiff *file, const char *text, fw_tiff_stack *stack);

/* Describes the page that is being written as the first of these cells, with the scan of `like`. */
fw_status fw_tiff_describe_stack(fw_tiff *file, const fw_grid_output *out);

/* Whether ImageJ knows that order of axes, and the two descriptions of a scan. */
bool fw_suits_imagej(const fw_scan *scan);
void fw_print_imagej(FILE *text, const fw_scan *scan, const fw_array *cells);
void fw_print_ome(FILE *text, const fw_scan *scan, const fw_array *cells);

/* The length of the axis with that letter, or 1. */
static inline size_t fw_scan_length(const fw_scan *scan, const fw_array *cells, char letter) {
    const char *axis = strchr(scan->axes, letter);
    return axis ? cells->shape[axis - scan->axes] : 1;
}

/* Prints a number between two texts, unless it is 0. */
static inline void fw_print_unless_zero(FILE *text, const char *before, double number,
                                        const char *after) {
    char digits[FW_NUMBER_SIZE];
    *fw_format_float(digits, number, FW_F64) = '\0';
    if (number != 0) {
        fprintf(text, "%s%s%s", before, digits, after);
    }
}

#endif
