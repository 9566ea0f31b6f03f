/* Reads BMP through stb_image. That library reads past the end of a file as zeros, trusts a
 * palette's size and misreads some headers, so it gets checked rows under one plain header. It has
 * no run-length coding, in which Nav2 saves its maps; those runs are expanded here. */
#include <limits.h>
#include <stb_image.h>
#include <string.h>

#include "formats/raster/format.h"
#include "formats/raster/image/image.h"

/* Places in the file. The header of OS/2 ends before COMPRESSION, and has sides of two bytes. */
enum {
    PIXEL_OFFSET = 10,
    HEADER_SIZE = 14,
    WIDTH = 18,
    HEIGHT = 22,
    PLANES = 26,
    BITS = 28,
    COMPRESSION = 30,
    COLOURS_USED = 46,
    MASKS = 54,
    ALPHA_MASK = 66,
    V4_END = 122
};

enum {
    BI_RGB = 0,
    BI_RLE8 = 1,
    BI_RLE4 = 2,
    BI_BITFIELDS = 3,
    BI_ALPHABITFIELDS = 6
};

enum {
    MOST_COLOURS = 256
};

typedef struct bmp_file {
    fw_pool *pool;
    const uint8_t *data;
    size_t size;
    size_t header_end;
    size_t start; /* of the pixels */
    size_t shape[2];
    size_t pitch; /* bytes in a row that is not compressed */
    bool top_down;
    uint32_t bits;
    uint32_t compression;
    fw_pixel_format pixels;
} bmp_file;

/* Little-endian, and 0 past the end of the file. */
static uint32_t load(const bmp_file *file, size_t at, size_t size) {
    uint32_t number = 0;
    for (size_t place = at + size; at + size <= file->size && place-- > at;) {
        number = number << 8 | file->data[place];
    }
    return number;
}

static void store(uint8_t *bytes, size_t number) {
    for (size_t at = 0; at < 4; at++) {
        bytes[at] = (uint8_t)(number >> 8 * at);
    }
}

static fw_status refuse_damage(const bmp_file *file, const char *cause) {
    return FW_REFUSE(file->pool->context, "this BMP file is damaged (%s); fetch or save it again",
                     cause);
}

static bool is_os2(const bmp_file *file) {
    return file->header_end == PLANES;
}

static bool has_runs(const bmp_file *file) {
    return (file->compression == BI_RLE8 && file->bits == 8) ||
           (file->compression == BI_RLE4 && file->bits == 4);
}

static bool has_masks(const bmp_file *file) {
    return (file->compression == BI_BITFIELDS || file->compression == BI_ALPHABITFIELDS) &&
           (file->bits == 16 || file->bits == 32);
}

static fw_status read_header(bmp_file *file) {
    file->start = load(file, PIXEL_OFFSET, 4);
    file->header_end = fw_size_add(HEADER_SIZE, load(file, HEADER_SIZE, 4));
    FW_TRY(fw_check_data_size(file->pool, FW_MAX(file->header_end, file->start), file->size));
    bool os2 = is_os2(file);
    int64_t width = (int32_t)load(file, WIDTH, os2 ? 2 : 4);
    int64_t height = (int32_t)(os2 ? load(file, WIDTH + 2, 2) : load(file, HEIGHT, 4));
    if (file->start < file->header_end || (!os2 && file->header_end < MASKS) || width < 0) {
        return refuse_damage(file, "its header is not valid");
    }
    uint32_t bits = file->bits = load(file, os2 ? HEIGHT + 2 : BITS, 2);
    file->compression = os2 ? BI_RGB : load(file, COMPRESSION, 4);
    file->top_down = height < 0;
    file->shape[0] = (size_t)(height < 0 ? -height : height);
    file->shape[1] = (size_t)width;
    file->pitch = (size_t)((width * bits + 31) / 32 * 4);
    bool plain = file->compression == BI_RGB && (bits == 1 || bits == 4 || (bits && bits % 8 == 0));
    if (bits > 32 || !(plain || has_runs(file) || has_masks(file))) {
        return FW_REFUSE(file->pool->context,
                         "a BMP of %u bits with compression %u is not read; save it as PNG", bits,
                         file->compression);
    }
    /* Runs may skip any number of pixels, and some writers do not pad the last row. */
    size_t held = has_runs(file)
                      ? SIZE_MAX
                      : file->size - file->start + file->pitch - (size_t)((width * bits + 7) / 8);
    return fw_check_data_size(file->pool, fw_size_mul(file->pitch, file->shape[0]), held);
}

/* The same pixels under a header of version 4. A palette's colour N is the grey N, so that the
 * library gives back the indices. */
static void write_plain_copy(const bmp_file *file, size_t start, size_t size, uint8_t *copy) {
    copy[0] = 'B';
    copy[1] = 'M';
    store(copy + PIXEL_OFFSET, start);
    store(copy + HEADER_SIZE, V4_END - HEADER_SIZE);
    store(copy + WIDTH, file->shape[1]);
    store(copy + HEIGHT, file->top_down ? 0 - file->shape[0] : file->shape[0]);
    copy[PLANES] = 1;
    copy[BITS] = (uint8_t)file->bits;
    if (has_masks(file)) {
        bool alpha = file->header_end > ALPHA_MASK || file->compression == BI_ALPHABITFIELDS;
        copy[COMPRESSION] = BI_BITFIELDS;
        for (size_t at = MASKS; at < ALPHA_MASK + (size_t)alpha; at += 4) {
            store(copy + at, load(file, at, 4));
        }
    }
    for (size_t at = V4_END; at < start; at += 4) {
        memset(copy + at, (int)(at - V4_END) / 4, 3);
    }
    memcpy(copy + start, file->data + file->start, FW_MIN(size - start, file->size - file->start));
}

static fw_status reduce_image(const fw_grid_input *in, bmp_file *file, const uint8_t *image,
                              fw_raster *raster) {
    bool colour = file->bits > 8;
    raster->shades.alpha = file->pixels.channels == 4 ? 4 : 0;
    FW_TRY(colour ? fw_choose_channel(file->pool, in->options, true, &file->pixels) : FW_OK);
    fw_reduce_pixels(&file->pixels, image, fw_cell_count(&raster->cells), raster->cells.data);
    return FW_OK;
}

static fw_status decode_rows(const fw_grid_input *in, bmp_file *file, fw_raster *raster) {
    size_t start = V4_END + (file->bits <= 8 ? 4 * MOST_COLOURS : 0);
    size_t size = start + file->pitch * file->shape[0];
    size_t room = fw_size_mul(fw_cell_count(&raster->cells), 4);
    if (FW_MAX(size, room) > INT_MAX || FW_MAX(file->shape[0], file->shape[1]) > 1 << 24) {
        return FW_REFUSE(file->pool->context,
                         "this is too large for a BMP; save it as PNG or TIFF");
    }
    uint8_t *copy;
    FW_TRY(FW_NEW_ZEROED(file->pool, copy, size));
    write_plain_copy(file, start, size, copy);
    FW_TRY(fw_check_library_memory(file->pool, room));
    int channels = 0;
    uint8_t *image = stbi_load_from_memory(copy, (int)size, &(int){0}, &(int){0}, &channels, 0);
    fw_free(file->pool, copy);
    if (!image) {
        return strcmp(stbi_failure_reason(), "outofmem") == 0
                   ? FW_FAIL(file->pool->context, FW_ERROR_MEMORY, "out of memory")
                   : FW_REFUSE(file->pool->context,
                               "the colour masks of this BMP are not read; save it as PNG");
    }
    file->pixels.channels = (size_t)channels;
    fw_status status = reduce_image(in, file, image, raster);
    stbi_image_free(image);
    return status;
}

/* Writes `count` indices from the bytes at `from`, of which a run has only one. Writers fill the
 * padding of a row too, and that is dropped. */
static fw_status put_indices(const bmp_file *file, size_t from, bool run, size_t count,
                             const size_t place[2], uint8_t *cells) {
    size_t per_byte = 8 / file->bits;
    if (place[0] >= file->shape[0] || place[1] + count > file->pitch * per_byte) {
        return refuse_damage(file, "a run leaves the image");
    }
    size_t row = file->top_down ? place[0] : file->shape[0] - 1 - place[0];
    for (size_t at = 0; at < count && place[1] + at < file->shape[1]; at++) {
        uint32_t byte = load(file, from + (run ? 0 : at / per_byte), 1);
        cells[row * file->shape[1] + place[1] + at] = (uint8_t)(per_byte == 1 ? byte
                                                                : at % 2      ? byte & 15
                                                                              : byte >> 4);
    }
    return FW_OK;
}

/* A pair of bytes is a count and an index. After a count of 0, the second byte ends the row (0) or
 * the image (1), moves right and on by the next pair (2), or counts the indices that follow. */
static fw_status expand_runs(const bmp_file *file, uint8_t *cells) {
    size_t place[2] = {0, 0};
    size_t at = file->start;
    memset(cells, 0, file->shape[0] * file->shape[1]);
    for (; at + 2 <= file->size && load(file, at, 2) != 0x100; at += 2) {
        size_t count = file->data[at];
        size_t code = file->data[at + 1];
        if (count > 0 || code > 2) {
            FW_TRY(
                put_indices(file, at + (count ? 1 : 2), count, count ? count : code, place, cells));
            place[1] += count ? count : code;
            at += count ? 0 : (code * file->bits + 15) / 16 * 2;
        } else if (code == 2) {
            at += 2;
            place[0] += load(file, at + 1, 1);
            place[1] += load(file, at, 1);
        } else {
            place[0]++;
            place[1] = 0;
            FW_TRY(fw_poll(file->pool->context, "rows read", place[0] - 1, file->shape[0]));
        }
    }
    bool last_row_done = place[1] >= (at + 2 <= file->size ? 1 : file->shape[1]);
    return at <= file->size && place[0] + last_row_done >= file->shape[0]
               ? FW_OK
               : refuse_damage(file, "it is truncated");
}

/* Turns indices into their brightness, unless a channel is asked for. */
static fw_status apply_palette(const fw_grid_input *in, const bmp_file *file,
                               const fw_array *cells) {
    size_t step = is_os2(file) ? 3 : 4;
    size_t used = is_os2(file) ? 0 : load(file, COLOURS_USED, 4);
    size_t held = (file->start - file->header_end) / step;
    size_t greatest = fw_greatest_value(cells);
    fw_pixel_format indices = {FW_U8, .channels = 1};
    uint8_t table[MOST_COLOURS];
    FW_TRY(fw_choose_channel(file->pool, in->options, true, &indices));
    if (greatest >= held || (used && greatest >= used)) {
        return refuse_damage(file, "a pixel's colour is not in the palette");
    }
    for (size_t at = 0; at <= greatest; at++) {
        const uint8_t *bgr = file->data + file->header_end + at * step;
        table[at] = indices.brightness ? fw_byte_brightness(indices.nav2, bgr[2], bgr[1], bgr[0])
                                       : (uint8_t)at;
    }
    fw_apply_lookup_table(cells, table, cells->data);
    return FW_OK;
}

fw_status fw_read_bmp(const fw_grid_input *in, fw_raster *raster) {
    bmp_file file = {in->pool, (const uint8_t *)in->bytes->data, in->bytes->size,
                     .pixels.type = FW_U8};
    FW_TRY(read_header(&file));
    FW_TRY(fw_new_cells(in->pool, FW_U8, 2, file.shape, &raster->cells));
    raster->kind = FW_GRID_PICTURE;
    raster->shades.white = UINT8_MAX;
    raster->shades.of_colours = !in->options->file.channel;
    FW_TRY(has_runs(&file) ? expand_runs(&file, raster->cells.data)
                           : decode_rows(in, &file, raster));
    return file.bits <= 8 ? apply_palette(in, &file, &raster->cells) : FW_OK;
}
