/* What the readers of images share. */
#ifndef FW_FORMATS_RASTER_IMAGE_H
#define FW_FORMATS_RASTER_IMAGE_H

#include "formats/raster.h"

/* Fails as bad input. The caller of a binary format's reader adds the file's name. */
#define FW_BAD_FILE(pool, ...) FW_FAIL((pool)->context, FW_ERROR_ARGUMENT, __VA_ARGS__)

/* How the channels of a pixel become one cell. */
typedef struct fw_pixels {
    fw_type type;
    size_t channels;
    size_t chosen;   /* from 0 */
    bool brightness; /* mix the first three instead */
} fw_pixels;

/* Follows --channel, or else takes the brightness of colours or the first channel of greys. */
fw_status fw_choose_channel(fw_pool *pool, const fw_raster_options *options, bool colour,
                            fw_pixels *pixels);

/* The weights of ITU-R BT.601, in 16 binary places. */
static inline uint32_t fw_brightness(uint32_t red, uint32_t green, uint32_t blue) {
    return (red * 19595 + green * 38470 + blue * 7471 + 32768) >> 16;
}

/* Turns packed pixels into packed cells. The two may start at the same address. */
void fw_reduce_pixels(const fw_pixels *pixels, const void *from, size_t count, void *cells);

/* Refuses a header that claims no cells, or more bytes than the file holds. */
fw_status fw_check_claim(fw_pool *pool, size_t claimed, size_t held);

#endif
