/* A picture's colour bar, with numbers at round values. It stands to the right of the cells. */
#ifndef FW_FORMATS_RASTER_PICTURE_LEGEND_H
#define FW_FORMATS_RASTER_PICTURE_LEGEND_H

#include "formats/text/number.h"

enum {
    FW_MOST_TICKS = 12
};

typedef struct fw_legend {
    double least;
    double most;
    size_t dot; /* the side of a dot of its lettering, in pixels */
    size_t height;
    size_t width;
    size_t tick_count;
    double ticks[FW_MOST_TICKS];
    char labels[FW_MOST_TICKS][FW_NUMBER_SIZE];
} fw_legend;

/* For finite values, beside cells that take so many pixels. It is at least as high as those. */
void fw_plan_legend(double least, double most, size_t height, size_t width, fw_legend *legend);

typedef uint8_t fw_colour_map(const void *user, double value);

/* `corner` is its top left pixel, among rows of `pitch` pixels. */
void fw_draw_legend(const fw_legend *legend, fw_colour_map *colour_of, const void *user,
                    uint8_t *corner, size_t pitch);

#endif
