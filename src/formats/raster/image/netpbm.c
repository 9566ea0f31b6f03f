/* Reads PBM, PGM and PPM, as text (P1 to P3) and as bytes (P4 to P6), and writes PBM and PGM. Black
 * is 0 in all of them here, though a PBM file stores it as 1. */
#include <string.h>

#include "formats/raster/format.h"
#include "formats/raster/image/image.h"
#include "formats/text/number.h"

static const char SPACE[] = " \t\r\n\v\f";

typedef struct netpbm_reader {
    char *at;
    const char *end;
    size_t shape[2];
    size_t white;
    size_t samples; /* in all channels */
    fw_pixel_format pixels;
} netpbm_reader;

static char *skip_comments(const char *at) {
    for (at += strspn(at, SPACE); *at == '#'; at += strspn(at, SPACE)) {
        at += strcspn(at, "\r\n");
    }
    return (char *)at;
}

bool fw_is_netpbm(const fw_bytes *bytes) {
    const char *data = bytes->data;
    return data[0] == 'P' && data[1] >= '1' && data[1] <= '6' && !fw_is_digit(data[2]) &&
           fw_is_digit(*skip_comments(data + 2));
}

static fw_status read_number(fw_pool *pool, netpbm_reader *file, size_t *number) {
    double value;
    char *start = skip_comments(file->at);
    file->at = fw_scan_digits(start, &value);
    *number = (size_t)value;
    if (start == file->end || fw_is_digit(*file->at)) {
        return fw_check_data_size(pool, SIZE_MAX, 0);
    }
    return file->at > start ? FW_OK
                            : FW_REFUSE(pool->context, "'%.10s' is not a whole number", start);
}

static fw_status read_header(fw_pool *pool, netpbm_reader *file, bool bits) {
    FW_TRY(read_number(pool, file, &file->shape[1]));
    FW_TRY(read_number(pool, file, &file->shape[0]));
    file->white = UINT8_MAX;
    if (!bits) {
        FW_TRY(read_number(pool, file, &file->white));
    }
    if (file->white == 0 || file->white > UINT16_MAX) {
        return FW_REFUSE(pool->context, "the greatest value is %zu; it must be 1 to 65535",
                         file->white);
    }
    file->pixels.type = file->white > UINT8_MAX ? FW_U16 : FW_U8;
    file->samples = fw_size_mul(fw_shape_cells(2, file->shape), file->pixels.channels);
    return FW_OK;
}

static fw_status too_bright(fw_pool *pool, size_t value) {
    return FW_REFUSE(pool->context, "the value %zu is above the header's greatest", value);
}

static fw_status read_plain(fw_pool *pool, netpbm_reader *file, bool bits, char **samples) {
    size_t size = fw_type_size(file->pixels.type);
    FW_TRY(fw_check_data_size(pool, file->samples, (size_t)(file->end - file->at)));
    FW_TRY(FW_NEW(pool, *samples, file->samples * size));
    for (size_t at = 0; at < file->samples; at++) {
        size_t value;
        file->at = skip_comments(file->at);
        if (bits && (*file->at == '0' || *file->at == '1')) {
            value = *file->at++ == '0' ? file->white : 0;
        } else {
            FW_TRY(read_number(pool, file, &value));
            if (bits || value > file->white) {
                return too_bright(pool, value);
            }
        }
        fw_store_cell(*samples + at * size, file->pixels.type, (double)value);
    }
    return FW_OK;
}

/* One white space character ends the header, or two where it was written with CRLF. */
static fw_status take_bytes(fw_pool *pool, netpbm_reader *file, size_t size, char **start) {
    file->at += *file->at == '#' ? strcspn(file->at, "\r\n") : 0;
    size_t left = (size_t)(file->end - file->at);
    size_t gap = strncmp(file->at, "\r\n", 2) == 0 && left - 2 == size ? 2 : 1;
    FW_TRY(fw_check_data_size(pool, size, left - FW_MIN(gap, left)));
    *start = file->at + gap;
    file->at = *start + size;
    return FW_OK;
}

static fw_status read_bits(fw_pool *pool, netpbm_reader *file, char **samples) {
    char *packed;
    size_t pitch = (file->shape[1] + 7) / 8;
    FW_TRY(take_bytes(pool, file, fw_size_mul(pitch, file->shape[0]), &packed));
    FW_TRY(FW_NEW(pool, *samples, file->samples));
    uint8_t *out = (uint8_t *)*samples;
    for (size_t row = 0; row < file->shape[0]; row++, packed += pitch) {
        for (size_t column = 0; column < file->shape[1]; column++) {
            *out++ = (uint8_t)packed[column / 8] << column % 8 & 0x80 ? 0 : UINT8_MAX;
        }
    }
    return FW_OK;
}

static fw_status read_raw(fw_pool *pool, netpbm_reader *file, char **samples) {
    size_t size = fw_type_size(file->pixels.type);
    FW_TRY(take_bytes(pool, file, fw_size_mul(file->samples, size), samples));
    if ((uintptr_t)*samples % size != 0) { /* back over the header's last byte */
        *samples = memmove(*samples - 1, *samples, file->samples * size);
    }
    if (!FW_BIG_ENDIAN) {
        fw_swap_bytes(*samples, file->samples, size);
    }
    fw_array all = fw_array_packed(*samples, file->pixels.type, 1, &file->samples);
    size_t greatest =
        (double)file->white < fw_unreached_value(all.type) ? fw_greatest_value(&all) : 0;
    return greatest > file->white ? too_bright(pool, greatest) : FW_OK;
}

fw_status fw_read_netpbm(const fw_grid_input *in, fw_raster *raster) {
    int form = in->bytes->data[1] - '1';
    bool bits = form % 3 == 0;
    bool colour = form % 3 == 2;
    netpbm_reader file = {in->bytes->data + 2, in->bytes->data + in->bytes->size,
                          .pixels.channels = colour ? 3 : 1};
    FW_TRY(read_header(in->pool, &file, bits));
    FW_TRY(fw_choose_channel(in->pool, in->options, colour, &file.pixels));
    char *samples;
    FW_TRY(form < 3 ? read_plain(in->pool, &file, bits, &samples)
           : bits   ? read_bits(in->pool, &file, &samples)
                    : read_raw(in->pool, &file, &samples));
    if (skip_comments(file.at) != file.end) {
        return FW_REFUSE(in->pool->context,
                         "there is more than the header's %zu by %zu pixels; correct the "
                         "header, or save one image to a file",
                         file.shape[1], file.shape[0]);
    }
    fw_reduce_pixels(&file.pixels, samples, fw_shape_cells(2, file.shape), samples);
    raster->cells = fw_array_packed(samples, file.pixels.type, 2, file.shape);
    raster->kind = FW_GRID_PICTURE;
    raster->shades.white = (double)file.white;
    raster->shades.of_colours = file.pixels.brightness;
    return FW_OK;
}

fw_status fw_write_pgm(const fw_grid_output *out, FILE *stream) {
    const fw_array *cells = out->cells;
    uint8_t *samples;
    size_t size = fw_grey_size(cells);
    FW_TRY(FW_NEW(out->pool, samples, fw_row_length(cells) * size));
    fprintf(stream, "P5\n%zu %zu\n%d\n", fw_row_length(cells), fw_row_count(cells),
            size == 1 ? UINT8_MAX : UINT16_MAX);
    for (size_t row = 0; row < fw_row_count(cells); row++) {
        FW_TRY(fw_grey_row(out, row, samples));
        fwrite(samples, size, fw_row_length(cells), stream);
    }
    return FW_OK;
}

fw_status fw_write_pbm(const fw_grid_output *out, FILE *stream) {
    const fw_array *cells = out->cells;
    size_t columns = fw_row_length(cells);
    fprintf(stream, "P4\n%zu %zu\n", columns, fw_row_count(cells));
    for (size_t row = 0; row < fw_row_count(cells); row++) {
        const char *first = fw_row_at(cells, row);
        for (size_t column = 0; column < columns; column += 8) {
            int byte = 0;
            for (size_t bit = 0; bit < FW_MIN(8, columns - column); bit++) {
                double value = fw_load_in_row(cells, first, column + bit);
                if (value != 0 && value != 1) {
                    return FW_FAIL(out->pool->context, FW_ERROR_RANGE,
                                   "PBM holds only 0 and 1, and the result has more; write .pgm");
                }
                byte |= (value == 0) << (7 - bit);
            }
            putc_unlocked(byte, stream);
        }
        FW_TRY(fw_poll(out->pool->context, NULL, 0, 0));
    }
    return FW_OK;
}
