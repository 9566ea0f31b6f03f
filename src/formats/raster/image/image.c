#include "formats/raster/image/image.h"

#include <math.h>
#include <string.h>

#include "base/message.h"

fw_status fw_check_channel(fw_pool *pool, size_t channel, size_t channels) {
    return channel <= channels
               ? FW_OK
               : FW_REFUSE(pool->context, "there is no channel %zu; the last is %zu", channel,
                           channels);
}

fw_status fw_choose_channel(fw_pool *pool, const fw_raster_options *options, bool colour,
                            fw_pixel_format *pixels) {
    FW_TRY(fw_check_channel(pool, options->file.channel, pixels->channels));
    pixels->brightness = colour && options->file.channel == 0;
    pixels->nav2 = options->nav2;
    pixels->chosen = FW_MAX(options->file.channel, 1) - 1;
    return FW_OK;
}

void fw_reduce_pixels(const fw_pixel_format *pixels, const void *from, size_t count, void *cells) {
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
            *out = fw_byte_brightness(pixels->nav2, in[0], in[1], in[2]);
        } else {
            uint16_t colour[3];
            memcpy(colour, in, sizeof colour);
            colour[0] = (uint16_t)fw_brightness(pixels->nav2, colour[0], colour[1], colour[2]);
            memcpy(out, colour, sizeof colour[0]);
        }
    }
}

fw_status fw_check_data_size(fw_pool *pool, size_t claimed, size_t held) {
    if (claimed == 0) {
        return FW_REFUSE(pool->context, "the grid has no cells");
    }
    if (claimed > held) {
        return FW_REFUSE(pool->context, "the header claims more cells than the file holds; it is "
                                        "truncated or damaged, so fetch or save it again");
    }
    return FW_OK;
}

fw_status fw_check_library_memory(fw_pool *pool, size_t size) {
    return fw_memory_allows(pool->context, size)
               ? FW_OK
               : FW_FAIL(pool->context, FW_ERROR_LIMIT,
                         "decoding it needs more than the memory budget of %s",
                         fw_size_text(fw_memory_budget(pool->context)).text);
}

double fw_shade(const fw_shades *shades, size_t value) {
    if (shades->palette) {
        return shades->palette[value] / (double)UINT16_MAX;
    }
    return (shades->inverted ? shades->white - (double)value : (double)value) / shades->white;
}

/* A picture's cells are packed, and of 8 or 16 bits. */
size_t fw_greatest_value(const fw_array *picture) {
    const uint8_t *narrow = picture->data;
    const uint16_t *wide = picture->data;
    bool is_narrow = picture->type == FW_U8;
    uint16_t greatest = 0;
    for (size_t at = 0, count = fw_cell_count(picture); at < count; at++) {
        uint16_t value = is_narrow ? narrow[at] : wide[at];
        greatest = FW_MAX(greatest, value);
    }
    return greatest;
}

void fw_apply_lookup_table(const fw_array *picture, const uint8_t *table, uint8_t *bytes) {
    const uint8_t *narrow = picture->data;
    const uint16_t *wide = picture->data;
    bool is_narrow = picture->type == FW_U8;
    for (size_t at = 0, count = fw_cell_count(picture); at < count; at++) {
        bytes[at] = table[is_narrow ? narrow[at] : wide[at]];
    }
}

fw_status fw_raster_dark(fw_pool *pool, const fw_raster *raster, bool missing_too, fw_array *dark) {
    uint8_t *table;
    FW_TRY(FW_NEW_ZEROED(pool, table, UINT16_MAX + 1));
    for (size_t value = 0; value <= (size_t)raster->shades.white; value++) {
        table[value] = fw_shade(&raster->shades, value) < 0.5;
    }
    if (missing_too && raster->no_data && fw_type_holds(raster->cells.type, *raster->no_data)) {
        table[(size_t)*raster->no_data] = 1;
    }
    FW_TRY(fw_new_cells(pool, FW_U8, raster->cells.dims, raster->cells.shape, dark));
    fw_apply_lookup_table(&raster->cells, table, dark->data);
    fw_free(pool, table);
    return FW_OK;
}

fw_status fw_grey_row(const fw_grid_output *out, size_t row, uint8_t *samples) {
    fw_context *context = out->pool->context;
    const fw_array *cells = out->cells;
    bool values = out->style.values;
    if (fw_grey_size(cells) == 1) {
        fw_pack_row(cells, row, samples);
        return fw_poll(context, NULL, 0, 0);
    }
    const char *first = fw_row_at(cells, row);
    double unreached = values ? NAN : fw_unreached_value(cells->type);
    for (size_t column = 0; column < fw_row_length(cells); column++) {
        double value = fw_load_in_row(cells, first, column);
        if (value != unreached &&
            !(value >= 0 && value < UINT16_MAX + values && value == (int)value)) {
            return FW_FAIL(context, FW_ERROR_RANGE,
                           "this format holds whole numbers from 0 to %d, and the result has "
                           "%.9g; write .tif or .npy, or draw it with --picture",
                           UINT16_MAX - !values, value);
        }
        unsigned sample = value == unreached ? UINT16_MAX : (unsigned)value;
        samples[2 * column] = (uint8_t)(sample >> 8);
        samples[2 * column + 1] = (uint8_t)sample;
    }
    return fw_poll(context, NULL, 0, 0);
}
