/* Prints a grid as rows of numbers or as JSON, through a buffer of its own for speed. */
#include <float.h>
#include <math.h>
#include <string.h>

#include "formats/raster/format.h"
#include "formats/text/number.h"

enum {
    BUFFER_SIZE = 1 << 15,
    LONGEST_ITEM = FW_NUMBER_SIZE + 2 * FW_MAX_DIMS + 2 /* a cell and all that may follow it */
};

typedef struct printer {
    fw_context *context;
    FILE *stream;
    const fw_print_style *style;
    char *out;
    char buffer[BUFFER_SIZE];
} printer;

static fw_status flush(printer *page) {
    fwrite(page->buffer, 1, (size_t)(page->out - page->buffer), page->stream);
    page->out = page->buffer;
    return fw_poll(page->context, NULL, 0, 0);
}

/* The bits of a whole number, with ones above them if it is negative. */
static inline uint64_t load_whole(const char *cell, fw_type type) {
    uint64_t wide;
    uint32_t word;
    uint16_t half;
    switch (type) {
    case FW_U8:
        return (uint8_t)*cell;
    case FW_U16:
        memcpy(&half, cell, sizeof half);
        return half;
    case FW_U32:
        memcpy(&word, cell, sizeof word);
        return word;
    case FW_U64:
    case FW_I64:
        memcpy(&wide, cell, sizeof wide);
        return wide;
    default:
        return (uint64_t)(int64_t)fw_load_cell(cell, type);
    }
}

static inline char *format_cell(char *out, const char *cell, fw_type type,
                                const fw_print_style *style) {
    if (fw_is_floating(type)) {
        double value = fw_load_cell(cell, type);
        bool spelled = isfinite(value) || ((value < 0 || style->values) && !style->finite);
        return spelled ? fw_format_float(out, value, type) : stpcpy(out, style->unreached);
    }
    uint64_t bits = load_whole(cell, type);
    if (!style->values && ~bits << (64 - 8 * fw_cell_size(type)) == 0) {
        return stpcpy(out, style->unreached);
    }
    if (fw_is_signed_integer(type) && bits >> 63) {
        *out++ = '-';
        bits = 0 - bits;
    }
    return fw_format_whole(out, bits);
}

static fw_status print_row(printer *page, const fw_array *cells, size_t row) {
    const char *first = fw_row_at(cells, row);
    ptrdiff_t stride = fw_row_stride(cells);
    size_t columns = fw_row_length(cells);
    for (size_t column = 0; column < columns; column++) {
        if (page->out > page->buffer + BUFFER_SIZE - LONGEST_ITEM) {
            FW_TRY(flush(page));
        }
        char *out = page->out;
        *out = page->style->separator;
        page->out = format_cell(out + (column > 0), first + (ptrdiff_t)column * stride, cells->type,
                                page->style);
    }
    return FW_OK;
}

/* The axes that come to their end after so many rows. */
static size_t axes_ended(const fw_array *cells, size_t rows) {
    size_t ended = 1;
    for (size_t axis = cells->dims - 1; axis-- > 0 && rows % cells->shape[axis] == 0; ended++) {
        rows /= cells->shape[axis];
    }
    return ended;
}

static void repeat(printer *page, char mark, size_t times) {
    page->out = (char *)memset(page->out, mark, times) + times;
}

fw_status fw_print_cells(fw_context *context, FILE *stream, const fw_array *cells,
                         const fw_print_style *style) {
    printer page = {.context = context, .stream = stream, .style = style};
    page.out = page.buffer;
    size_t rows = fw_row_count(cells);
    if (style->brackets) {
        repeat(&page, '[', rows ? cells->dims : 1);
        repeat(&page, ']', rows == 0);
    }
    for (size_t row = 0; row < rows; row++) {
        FW_TRY(print_row(&page, cells, row));
        size_t ended = axes_ended(cells, row + 1);
        bool last = row + 1 == rows;
        if (style->brackets) {
            repeat(&page, ']', ended);
            repeat(&page, ',', !last);
            repeat(&page, '[', last ? 0 : ended);
        } else {
            repeat(&page, '\n', last ? 1 : ended);
        }
    }
    return flush(&page);
}

fw_status fw_print_rows(fw_context *context, FILE *stream, const fw_array *cells) {
    return fw_print_cells(context, stream, cells, &(fw_print_style){' ', .unreached = "-1"});
}

fw_status fw_print_json_cells(fw_context *context, FILE *stream, const fw_array *cells,
                              const char *unreached) {
    return fw_print_cells(context, stream, cells,
                          &(fw_print_style){',', unreached, true, .finite = true});
}

/* Among signed distances, -1 would pass for one of them, so "not reached" is inf instead. */
fw_status fw_write_rows(const fw_grid_output *out, FILE *stream) {
    bool has_negative =
        fw_is_floating(out->cells->type) && fw_has_cell_between(out->cells, -INFINITY, -DBL_MIN);
    fw_print_style style = {out->format->separator, .unreached = has_negative ? "inf" : "-1",
                            .values = out->style.values};
    return fw_print_cells(out->pool->context, stream, out->cells, &style);
}

fw_status fw_write_json(const fw_grid_output *out, FILE *stream) {
    fw_print_style style = {',', "null", true, true, out->style.values};
    FW_TRY(fw_print_cells(out->pool->context, stream, out->cells, &style));
    fputc('\n', stream);
    return FW_OK;
}
