#include "formats/raster/image.h"

#include <string.h>

#include "formats/raster/cells.h"

fw_status fw_choose_channel(fw_pool *pool, const fw_raster_options *options, bool colour,
                            fw_pixels *pixels) {
    if (options->channel > pixels->channels) {
        return FW_BAD_FILE(pool, "there is no channel %zu; the last is %zu", options->channel,
                           pixels->channels);
    }
    pixels->brightness = colour && options->channel == 0;
    pixels->chosen = FW_MAX(options->channel, 1) - 1;
    return FW_OK;
}

void fw_reduce_pixels(const fw_pixels *pixels, const void *from, size_t count, void *cells) {
    size_t size = fw_type_size(pixels->type);
    size_t step = size * pixels->channels;
    const uint8_t *in = from;
    uint8_t *out = cells;
    if (pixels->channels == 1) {
        memmove(out, in, count * size);
        return;
    }
    for (size_t at = 0; at < count; at++, in += step, out += size) {
        if (!pixels->brightness) {
            memmove(out, in + pixels->chosen * size, size);
        } else if (size == 1) {
            *out = (uint8_t)fw_brightness(in[0], in[1], in[2]);
        } else {
            uint16_t colour[3];
            memcpy(colour, in, sizeof colour);
            colour[0] = (uint16_t)fw_brightness(colour[0], colour[1], colour[2]);
            memcpy(out, colour, sizeof colour[0]);
        }
    }
}

fw_status fw_check_claim(fw_pool *pool, size_t claimed, size_t held) {
    if (claimed == 0) {
        return FW_BAD_FILE(pool, "the grid has no cells");
    }
    if (claimed > held) {
        return FW_BAD_FILE(pool, "the header claims more cells than the file holds; it is "
                                 "truncated or damaged, so fetch or save it again");
    }
    return FW_OK;
}

static bool is_dark(const fw_shades *shades, double value) {
    if (shades->palette) {
        return shades->palette[(size_t)value] <= UINT16_MAX / 2;
    }
    return 2 * (shades->inverted ? shades->white - value : value) < shades->white;
}

/* A picture's cells are packed, and of 8 or 16 bits. */
fw_status fw_raster_dark(fw_pool *pool, const fw_raster *raster, fw_array *dark) {
    const fw_array *cells = &raster->cells;
    uint8_t *table;
    FW_TRY(FW_NEW_ZEROED(pool, table, UINT16_MAX + 1));
    for (size_t value = 0; value <= (size_t)raster->shades.white; value++) {
        table[value] = is_dark(&raster->shades, (double)value);
    }
    FW_TRY(fw_new_cells(pool, FW_U8, cells->dims, cells->shape, dark));
    uint8_t *out = dark->data;
    const uint8_t *bytes = cells->data;
    const uint16_t *halves = cells->data;
    for (size_t at = 0, count = fw_cell_count(cells); at < count; at++) {
        out[at] = table[cells->type == FW_U8 ? bytes[at] : halves[at]];
    }
    fw_free(pool, table);
    return FW_OK;
}
