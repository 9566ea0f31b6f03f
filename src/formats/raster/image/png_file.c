/* Reads PNG of every colour type and depth, as stored: with no gamma and no background colour.
 * Writes distances as 8 or 16 bits of grey, and pictures with their palette. */
#include <png.h>
#include <string.h>

#include "formats/raster/format.h"
#include "formats/raster/image/image.h"

/* One file that is being read or written. libpng reports an error by a longjmp out of any of its
 * calls, so nothing may be held but blocks of the pool. */
typedef struct png_file {
    fw_pool *pool;
    fw_status status; /* of the first failure, which libpng may have passed over */

    FILE *stream; /* to write to; NULL when reading */
    const fw_grid_output *out;

    const fw_grid_input *in;
    size_t left; /* bytes not yet read */
    fw_raster *raster;
    fw_pixel_format pixels;
    uint8_t *row;
} png_file;

static png_voidp allocate(png_structp png, png_alloc_size_t size) {
    png_file *file = png_get_mem_ptr(png);
    void *block = NULL;
    if (file->status == FW_OK) {
        file->status = fw_allocate(file->pool, &block, size, 1, false);
    }
    return block;
}

static void release(png_structp png, png_voidp block) {
    fw_free(((png_file *)png_get_mem_ptr(png))->pool, block);
}

/* It must not return. */
static void on_error(png_structp png, png_const_charp message) {
    png_file *file = png_get_error_ptr(png);
    if (file->status == FW_OK) {
        file->status = file->stream ? FW_ERROR_IO : FW_ERROR_ARGUMENT;
        fw_set_error(file->pool->context,
                     file->stream ? "cannot be written: %s"
                                  : "this PNG file is damaged (%s); fetch or save it again",
                     message);
    }
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void read_bytes(png_structp png, png_bytep data, size_t size) {
    png_file *file = png_get_io_ptr(png);
    if (size > file->left) {
        png_error(png, "it is truncated");
    }
    memcpy(data, file->in->bytes->data + file->in->bytes->size - file->left, size);
    file->left -= size;
}

/* A tRNS chunk, which names the transparent colours, counts as a last channel of opacity. */
static fw_status choose_channel(png_structp png, png_infop info, png_file *file) {
    int kind = png_get_color_type(png, info);
    size_t stored = png_get_channels(png, info);
    bool has_trns = png_get_valid(png, info, PNG_INFO_tRNS);
    file->pixels.channels = stored + has_trns;
    file->raster->shades.alpha = has_trns || kind & PNG_COLOR_MASK_ALPHA ? stored + has_trns : 0;
    file->raster->shades.of_colours =
        kind & PNG_COLOR_MASK_COLOR && !file->in->options->file.channel;
    FW_TRY(fw_choose_channel(file->pool, file->in->options, stored >= 3, &file->pixels));
    if (file->pixels.chosen == stored && kind != PNG_COLOR_TYPE_PALETTE) {
        png_set_tRNS_to_alpha(png);
    } else {
        file->pixels.channels = stored;
    }
    return FW_OK;
}

/* Checks the size before libpng allocates a row, and asks for whole bytes in native order. */
static fw_status prepare(png_structp png, png_infop info, png_file *file) {
    size_t shape[2] = {png_get_image_height(png, info), png_get_image_width(png, info)};
    FW_TRY(fw_check_data_size(file->pool, fw_size_mul(png_get_rowbytes(png, info), shape[0]),
                              fw_size_mul(file->left, FW_DEFLATE_RATIO)));
    file->pixels.type = png_get_bit_depth(png, info) == 16 ? FW_U16 : FW_U8;
    FW_TRY(choose_channel(png, info, file));
    FW_TRY(fw_new_cells(file->pool, file->pixels.type, 2, shape, &file->raster->cells));
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE) {
        png_set_packing(png);
    } else if (png_get_bit_depth(png, info) < 8) {
        png_set_expand_gray_1_2_4_to_8(png);
    } else if (!FW_BIG_ENDIAN) {
        png_set_swap(png);
    }
    png_read_update_info(png, info);
    file->raster->shades.white = file->pixels.type == FW_U8 ? UINT8_MAX : UINT16_MAX;
    return FW_NEW(file->pool, file->row, png_get_rowbytes(png, info));
}

/* Reads one pass: every `down`th row from `top`, and every `across`th pixel from `left`. libpng
 * could place the passes of an interlaced image itself, but only in a whole image in colour. */
static fw_status read_pass(png_structp png, png_file *file, size_t top, size_t left, size_t down,
                           size_t across) {
    const fw_array *cells = &file->raster->cells;
    size_t size = fw_type_size(cells->type);
    size_t count = (cells->shape[1] + across - 1 - left) / across;
    for (size_t row = top; count > 0 && row < cells->shape[0]; row += down) {
        char *out = fw_row_at(cells, row) + left * size;
        png_read_row(png, file->row, NULL);
        fw_reduce_pixels(&file->pixels, file->row, count, across == 1 ? out : (char *)file->row);
        for (size_t at = 0; across > 1 && at < count; at++) {
            memcpy(out + at * across * size, file->row + at * size, size);
        }
        FW_TRY(fw_poll(file->pool->context, "rows read", row, cells->shape[0]));
    }
    return FW_OK;
}

static fw_status read_rows(png_structp png, png_infop info, png_file *file) {
    if (png_get_interlace_type(png, info) == PNG_INTERLACE_NONE) {
        return read_pass(png, file, 0, 0, 1, 1);
    }
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++) {
        FW_TRY(read_pass(png, file, (size_t)PNG_PASS_START_ROW(pass),
                         (size_t)PNG_PASS_START_COL(pass), (size_t)PNG_PASS_ROW_OFFSET(pass),
                         (size_t)PNG_PASS_COL_OFFSET(pass)));
    }
    return FW_OK;
}

/* Turns indices into their brightness or their opacity. libpng does not check their range. */
static void apply_palette(png_structp png, png_infop info, png_file *file) {
    const fw_array *cells = &file->raster->cells;
    png_colorp colours = NULL;
    png_bytep opacities = NULL;
    int count = 0;
    int opacity_count = 0;
    uint8_t table[PNG_MAX_PALETTE_LENGTH] = {0};
    png_get_PLTE(png, info, &colours, &count);
    png_get_tRNS(png, info, &opacities, &opacity_count, NULL);
    if (fw_greatest_value(cells) >= (size_t)count) {
        png_error(png, "a pixel's colour is not in the palette");
    }
    for (int at = 0; at < count; at++) {
        uint32_t channels[] = {fw_byte_brightness(file->pixels.nav2, colours[at].red,
                                                  colours[at].green, colours[at].blue),
                               (uint32_t)at, at < opacity_count ? opacities[at] : UINT8_MAX};
        table[at] = (uint8_t)channels[file->in->options->file.channel];
    }
    fw_apply_lookup_table(cells, table, cells->data);
}

static fw_status read_image(png_structp png, png_infop info, png_file *file) {
    png_set_read_fn(png, file, read_bytes);
    /* A count of -1 skips every chunk that the pixels do not need. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    FW_TRY(prepare(png, info, file));
    png_set_benign_errors(png, 0); /* such as a wrong checksum of the pixels */
    FW_TRY(read_rows(png, info, file));
    png_set_benign_errors(png, 1);
    png_read_end(png, NULL);
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE) {
        apply_palette(png, info, file);
    }
    return FW_OK;
}

static void write_header(png_structp png, png_infop info, const fw_grid_output *out) {
    png_set_IHDR(png, info, (png_uint_32)fw_row_length(out->cells),
                 (png_uint_32)fw_row_count(out->cells), 8 * (int)fw_grey_size(out->cells),
                 out->like->colours ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_GRAY,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (out->like->colours) {
        png_set_PLTE(png, info, (png_const_colorp)out->like->colours, PNG_MAX_PALETTE_LENGTH);
    } else {
        /* A distance differs little from the one above it, so a quick search finds the repeats. */
        png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
        png_set_compression_level(png, 2);
    }
    png_write_info(png, info);
}

static fw_status write_image(png_structp png, png_infop info, png_file *file) {
    const fw_array *cells = file->out->cells;
    if (FW_MAX(fw_row_length(cells), fw_row_count(cells)) > PNG_UINT_31_MAX) {
        return FW_FAIL(file->pool->context, FW_ERROR_RANGE,
                       "a side is too long for PNG; write .npy");
    }
    uint8_t *samples;
    FW_TRY(FW_NEW(file->pool, samples, fw_row_length(cells) * fw_grey_size(cells)));
    png_init_io(png, file->stream);
    write_header(png, info, file->out);
    for (size_t row = 0; row < fw_row_count(cells); row++) {
        FW_TRY(fw_grey_row(file->out, row, samples));
        png_write_row(png, samples);
    }
    png_write_end(png, NULL);
    return FW_OK;
}

/* A function of its own, so that no local variable changed after setjmp is read after the jump. */
static void run_with_setjmp(png_structp png, png_infop info, png_file *file) {
    if (setjmp(png_jmpbuf(png)) == 0) {
        png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        fw_status status = (file->stream ? write_image : read_image)(png, info, file);
        file->status = file->status == FW_OK ? status : file->status;
    }
}

static fw_status run_libpng(png_file *file) {
    png_structp png = (file->stream ? png_create_write_struct_2 : png_create_read_struct_2)(
        PNG_LIBPNG_VER_STRING, file, on_error, on_warning, file, allocate, release);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    if (info) {
        run_with_setjmp(png, info, file);
    } else if (file->status == FW_OK) {
        file->status =
            FW_FAIL(file->pool->context, FW_ERROR_IO, "libpng is not the version built against");
    }
    if (file->stream) {
        png_destroy_write_struct(&png, &info);
    } else {
        png_destroy_read_struct(&png, &info, NULL);
    }
    return file->status;
}

fw_status fw_read_png(const fw_grid_input *in, fw_raster *raster) {
    raster->kind = FW_GRID_PICTURE;
    return run_libpng(&(png_file){in->pool, .in = in, .left = in->bytes->size, .raster = raster});
}

fw_status fw_write_png(const fw_grid_output *out, FILE *stream) {
    return run_libpng(&(png_file){out->pool, .stream = stream, .out = out});
}
