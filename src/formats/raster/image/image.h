/* What the readers and writers of images share: channels, brightness and grey samples. */
#ifndef FW_FORMATS_RASTER_IMAGE_IMAGE_H
#define FW_FORMATS_RASTER_IMAGE_IMAGE_H

#include "formats/raster/format.h"

enum {
    FW_DEFLATE_RATIO = 1032 /* the most that one byte can unpack to */
};

#define FW_TURNED_NOTE "it is marked to be shown turned or mirrored, and is read as it is stored"

/* How the channels of a pixel become one cell. */
typedef struct fw_pixel_format {
    fw_type type;
    size_t channels;
    size_t chosen;   /* from 0 */
    bool brightness; /* mix the first three instead */
    bool nav2;       /* round the brightness as Nav2 does */
} fw_pixel_format;

/* Refuses a channel, counted from 1, that is not there. */
fw_status fw_check_channel(fw_pool *pool, size_t channel, size_t channels);

/* Follows --channel, or else takes the brightness of colours or the first channel of greys. */
fw_status fw_choose_channel(fw_pool *pool, const fw_raster_options *options, bool colour,
                            fw_pixel_format *pixels);

/* By the weights of ITU-R BT.601. They have 16 binary places, or three decimal ones for Nav2. */
static inline uint32_t fw_brightness(bool nav2, uint32_t red, uint32_t green, uint32_t blue) {
    return nav2 ? (red * 299 + green * 587 + blue * 114 + 500) / 1000
                : (red * 19595 + green * 38470 + blue * 7471 + 32768) >> 16;
}

/* The same for bytes. Nav2 mixes them in 16 bits, and rounds the result down. */
static inline uint8_t fw_byte_brightness(bool nav2, uint32_t red, uint32_t green, uint32_t blue) {
    return (uint8_t)(nav2 ? fw_brightness(true, red * 257, green * 257, blue * 257) / 257
                          : fw_brightness(false, red, green, blue));
}

/* Turns packed pixels into packed cells. The two may start at the same address. */
void fw_reduce_pixels(const fw_pixel_format *pixels, const void *from, size_t count, void *cells);

/* Refuses a header that claims no cells, or more bytes than the file holds. */
fw_status fw_check_data_size(fw_pool *pool, size_t claimed, size_t held);

/* Fails with LIMIT unless the budget has room for what a library will allocate by itself. */
fw_status fw_check_library_memory(fw_pool *pool, size_t size);

/* A picture's value as a brightness from 0 to 1. */
double fw_shade(const fw_shades *shades, size_t value);

size_t fw_greatest_value(const fw_array *picture);

/* Replaces each value of a picture by its entry in a table. `bytes` may be the picture's cells. */
void fw_apply_lookup_table(const fw_array *picture, const uint8_t *table, uint8_t *bytes);

/* The bytes of a grey sample for these distances: 1 for FW_U8, or else 2. */
static inline size_t fw_grey_size(const fw_array *cells) {
    return cells->type == FW_U8 ? 1 : 2;
}

/* A row of distances as big-endian grey samples, in which white is "not reached". Fails with RANGE
 * at one that does not fit. */
fw_status fw_grey_row(const fw_grid_output *out, size_t row, uint8_t *samples);

#endif
