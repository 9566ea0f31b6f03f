/* Writes a TIFF page for each plane: in plain strips, or in tiles that Deflate compresses.
 *
 * The strips of all pages form one block, before the directories. ImageJ reads a stack only so. */
#include <math.h>

#include "formats/raster/scan/tiff_stack.h"

enum {
    STRIP_SIZE = 1 << 18,
    TILE_SIDE = 256,
    TILE_STEP = 16, /* a tile's sides are multiples of it */
    /* The usual level, 6, saves a tenth at most, and takes half as long again. There is no
     * predictor, since tifffile cannot undo that for floats without a further package. */
    DEFLATE_LEVEL = 1,
    PAGE_OVERHEAD = 1 << 10
};

typedef struct tiff_writer {
    const fw_grid_output *out;
    bool own_no_data; /* the input's no-data value stands for "not reached" */
    size_t block_rows;
    size_t block_columns;
    size_t pitch; /* the bytes in a row of a block */
    char *block;
    uint64_t next_strip; /* its place in the file */
} tiff_writer;

static bool describe_blocks(TIFF *handle, const tiff_writer *stack) {
    if (!stack->out->style.compress) {
        return TIFFSetField(handle, TIFFTAG_ROWSPERSTRIP, (uint32_t)stack->block_rows);
    }
    return TIFFSetField(handle, TIFFTAG_TILELENGTH, (uint32_t)stack->block_rows) &&
           TIFFSetField(handle, TIFFTAG_TILEWIDTH, (uint32_t)stack->block_columns) &&
           TIFFSetField(handle, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE) &&
           TIFFSetField(handle, TIFFTAG_ZIPQUALITY, DEFLATE_LEVEL);
}

static bool describe_page(TIFF *handle, const tiff_writer *stack) {
    const fw_array *cells = stack->out->cells;
    int format = fw_is_floating(cells->type)         ? SAMPLEFORMAT_IEEEFP
                 : fw_is_signed_integer(cells->type) ? SAMPLEFORMAT_INT
                                                     : SAMPLEFORMAT_UINT;
    return TIFFSetField(handle, TIFFTAG_IMAGEWIDTH, (uint32_t)fw_row_length(cells)) &&
           TIFFSetField(handle, TIFFTAG_IMAGELENGTH, (uint32_t)fw_plane_height(cells)) &&
           TIFFSetField(handle, TIFFTAG_BITSPERSAMPLE, 8 * (int)fw_type_size(cells->type)) &&
           TIFFSetField(handle, TIFFTAG_SAMPLEFORMAT, format) &&
           TIFFSetField(handle, TIFFTAG_SAMPLESPERPIXEL, 1) &&
           TIFFSetField(handle, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK) &&
           TIFFSetField(handle, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) &&
           describe_blocks(handle, stack);
}

/* A grid's own values have a no-data value only if the grid has. */
static bool write_geo(fw_tiff *file, const tiff_writer *stack) {
    const fw_grid_output *out = stack->out;
    const double *given = out->like->no_data;
    fw_type type = out->cells->type;
    char no_data[FW_NUMBER_SIZE];
    double mark =
        given && (stack->own_no_data || out->style.values) ? *given : fw_unreached_value(type);
    *(type == FW_U64 && mark == fw_unreached_value(type) ? fw_format_whole(no_data, UINT64_MAX)
                                                         : fw_format_float(no_data, mark, FW_F64)) =
        '\0';
    return fw_tiff_write_geo(file, &out->like->geo, out->style.values && !given ? NULL : no_data);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type */
#define MARK_UNREACHED(type)                                                                      \
    for (type *cell = (void *)stack->block, mark = (type)*stack->out->like->no_data; count-- > 0; \
         cell++) {                                                                                \
        *cell = *cell == INFINITY ? mark : *cell;                                                 \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

/* A tile that reaches past the page is filled out with zeros. */
static void fill_block(const tiff_writer *stack, size_t first, size_t rows, size_t left) {
    fw_array part = *stack->out->cells;
    size_t columns = FW_MIN(stack->block_columns, fw_row_length(&part) - left);
    size_t count = rows * stack->block_columns;
    fw_narrow_rows(&part, (ptrdiff_t)left, columns);
    if (rows < stack->block_rows || columns < stack->block_columns) {
        memset(stack->block, 0, stack->block_rows * stack->pitch);
    }
    for (size_t row = 0; row < rows; row++) {
        fw_pack_row(&part, first + row, stack->block + row * stack->pitch);
    }
    if (stack->own_no_data && part.type == FW_F32) {
        MARK_UNREACHED(float)
    } else if (stack->own_no_data) {
        MARK_UNREACHED(double)
    }
}

static bool write_block(fw_tiff *file, tiff_writer *stack, uint32_t number, size_t rows) {
    if (stack->out->style.compress) {
        tmsize_t size = (tmsize_t)(stack->block_rows * stack->pitch);
        return TIFFWriteEncodedTile(file->handle, number, stack->block, size) >= 0;
    }
    file->strip_at = stack->next_strip;
    bool written =
        TIFFWriteRawStrip(file->handle, number, stack->block, (tmsize_t)(rows * stack->pitch)) >= 0;
    file->strip_at = 0;
    stack->next_strip += rows * stack->pitch;
    return written;
}

static fw_status write_page(fw_tiff *file, tiff_writer *stack, size_t first) {
    const fw_array *cells = stack->out->cells;
    if (!describe_page(file->handle, stack) || (first == 0 && !write_geo(file, stack))) {
        return fw_tiff_fail(file);
    }
    FW_TRY(first == 0 ? fw_tiff_describe_stack(file, stack->out) : FW_OK);
    uint32_t number = 0;
    for (size_t top = 0, height = fw_plane_height(cells); top < height; top += stack->block_rows) {
        size_t rows = FW_MIN(stack->block_rows, height - top);
        for (size_t left = 0; left < fw_row_length(cells); left += stack->block_columns) {
            fill_block(stack, first + top, rows, left);
            if (!write_block(file, stack, number++, rows)) {
                return fw_tiff_fail(file);
            }
            FW_TRY(fw_poll(file->pool->context, "rows written", first + top, fw_row_count(cells)));
        }
    }
    return TIFFWriteDirectory(file->handle) ? FW_OK : fw_tiff_fail(file);
}

static fw_status write_pages(fw_tiff *file, void *user) {
    tiff_writer *stack = user;
    const fw_array *cells = stack->out->cells;
    stack->next_strip = file->size;
    file->size += stack->out->style.compress ? 0 : fw_row_count(cells) * stack->pitch;
    for (size_t row = 0; row < fw_row_count(cells); row += fw_plane_height(cells)) {
        FW_TRY(write_page(file, stack, row));
    }
    return FW_OK;
}

fw_status fw_write_tiff(const fw_grid_output *out, FILE *stream) {
    const fw_array *cells = out->cells;
    const double *no_data = out->style.values ? NULL : out->like->no_data;
    size_t height = fw_plane_height(cells);
    size_t width = fw_row_length(cells);
    size_t size = fw_type_size(cells->type);
    if (FW_MAX(width, height) > UINT32_MAX) {
        return FW_FAIL(out->pool->context, FW_ERROR_RANGE,
                       "a side is too long for TIFF; write .npy");
    }
    tiff_writer stack = {out, .block_rows = FW_MIN(FW_MAX(STRIP_SIZE / (width * size), 1), height),
                         .block_columns = width};
    stack.own_no_data = fw_is_floating(cells->type) && no_data &&
                        fw_type_holds(cells->type, *no_data) && fw_suits_no_data(cells, *no_data);
    if (out->style.compress) {
        stack.block_rows = FW_MIN(fw_round_up(height, TILE_STEP), TILE_SIDE);
        stack.block_columns = FW_MIN(fw_round_up(width, TILE_STEP), TILE_SIDE);
    }
    stack.pitch = stack.block_columns * size;
    FW_TRY(FW_NEW(out->pool, stack.block, stack.block_rows * stack.pitch));
    uint64_t page =
        fw_round_up(height, stack.block_rows) * fw_round_up(width, stack.block_columns) * size;
    /* It leaves room for the blocks' offsets, and for what Deflate may add. */
    bool big =
        fw_row_count(cells) / height * (page + PAGE_OVERHEAD) > UINT32_MAX - (UINT32_MAX >> 6);
    fw_tiff file = {.pool = out->pool, .descriptor = fileno(stream)};
    return fw_tiff_run(&file, big ? "w8" : "w", write_pages, &stack);
}
