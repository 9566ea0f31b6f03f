/* The colours of a picture. */
#ifndef FW_FORMATS_RASTER_PICTURE_PALETTE_H
#define FW_FORMATS_RASTER_PICTURE_PALETTE_H

#include "fewest/base.h"

enum {
    FW_COLOUR_BLANK, /* between planes */
    FW_COLOUR_FLOOR, /* open, and not reached */
    FW_COLOUR_WALL,
    FW_COLOUR_SOURCE,
    FW_COLOUR_ROUTE,
    FW_COLOUR_BACKGROUND, /* sources, where they fill much of the grid */
    FW_COLOUR_RAMP,       /* the first of the colour map, which runs to the last colour */
    FW_COLOURS = 256
};

/* For regions, the colour map is cut into hues. The first shade of each is for its sources. */
enum {
    FW_HUES = 10,
    FW_SHADES = (FW_COLOURS - FW_COLOUR_RAMP) / FW_HUES
};

void fw_fill_palette(bool regions, uint8_t palette[FW_COLOURS][3]);

#endif
