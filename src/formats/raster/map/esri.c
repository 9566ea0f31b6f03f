/* Reads and writes ESRI ASCII grids: a header of keywords, then the cells from the north, in lines
 * of any length. */
#include <float.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "formats/raster/format.h"
#include "formats/raster/geo/no_data.h"
#include "formats/raster/text/builder.h"
#include "formats/raster/text/keyword.h"
#include "formats/text/number.h"

enum {
    COLUMNS,
    ROWS,
    X_CORNER,
    Y_CORNER,
    X_CENTRE,
    Y_CENTRE,
    CELL_SIZE,
    DX,
    DY,
    NO_DATA,
    KEYS
};

static const char *const KEYWORDS[KEYS + 1] = {"ncols",     "nrows",       "xllcorner", "yllcorner",
                                               "xllcenter", "yllcenter",   "cellsize",  "dx",
                                               "dy",        "NODATA_value"};

bool fw_is_esri(const char *text) {
    const char *header = fw_find_header(text, KEYWORDS);
    int key = fw_find_keyword(header ? header : text, KEYWORDS);
    return key >= 0 && key != DX && key != DY;
}

/* The value of the second key if it was given, or else of the first. */
static fw_status read_either(const fw_text *text, const char **values, int usual, int other,
                             double *number) {
    int key = values[other] ? other : usual;
    return fw_keyword_number(text, KEYWORDS[key], values[key], number);
}

static fw_status read_georeference(const fw_text *text, const char **values, size_t rows,
                                   fw_geo *geo) {
    double height, width, left, bottom;
    FW_TRY(read_either(text, values, CELL_SIZE, DY, &height));
    FW_TRY(read_either(text, values, CELL_SIZE, DX, &width));
    FW_TRY(read_either(text, values, X_CORNER, X_CENTRE, &left));
    FW_TRY(read_either(text, values, Y_CORNER, Y_CENTRE, &bottom));
    left -= values[X_CENTRE] ? width / 2 : 0;
    bottom -= values[Y_CENTRE] ? height / 2 : 0;
    double transform[] = {left, width, 0, bottom + (double)rows * height, 0, -height};
    if (!(height > 0 && width > 0) || !fw_place(geo, rows, transform)) {
        return FW_TEXT_FAIL(text, "the header's cellsize must be above 0");
    }
    geo->bottom = bottom;
    return FW_OK;
}

/* The type in which GDAL holds the grid, and so compares it with the no-data value; 0 for whole
 * numbers. It goes by how the value and the cells are written. */
static fw_type type_in_gdal(const char *written, double value, const char *cells) {
    if (strpbrk(written, ".,") || !(value >= INT32_MIN && value <= INT32_MAX)) {
        return isfinite(value) && (fabs(value) < FLT_MIN || fabs(value) > FLT_MAX) ? FW_F64
                                                                                   : FW_F32;
    }
    return strpbrk(cells, ".,eE") ? FW_F32 : 0;
}

/* GRASS writes null or a star, and R writes NA. GDAL reads null as the lowest float32. */
static fw_status read_no_data(fw_pool *pool, const fw_text *text, const char *written,
                              const fw_no_data **made) {
    double value = -FLT_MAX;
    fw_no_data *no_data;
    if (!fw_is_one_of("null na *", written) &&
        !fw_parse_unbounded(written, FW_EITHER_MARK, &value)) {
        return fw_keyword_number(text, KEYWORDS[NO_DATA], written, &value);
    }
    FW_TRY(FW_NEW(pool, no_data, 1));
    *no_data =
        (fw_no_data){.value = value, .compared_as = type_in_gdal(written, value, text->rest)};
    *made = no_data;
    return FW_OK;
}

/* `written` is the header's no-data value, or NULL. */
static fw_status read_cell(const fw_text *text, const char *cell, char decimal, const char *written,
                           const fw_no_data *no_data, fw_builder *cells) {
    if (written && strcmp(cell, written) == 0) {
        return fw_builder_add(cells, no_data->value);
    }
    return strcasecmp(cell, "null") == 0 ? fw_builder_add(cells, -FLT_MAX)
                                         : fw_builder_parse(cells, text, cell, decimal);
}

static fw_status read_cells(fw_text *text, const size_t shape[2], const char *written,
                            const fw_no_data *no_data, fw_builder *cells) {
    size_t wanted = fw_shape_cells(2, shape);
    char decimal = strchr(text->rest, ',') ? ',' : '.';
    for (char *rest; cells->count <= wanted && (rest = fw_next_line(text));) {
        for (const char *cell; (cell = fw_next_cell(&rest, ' '));) {
            FW_TRY(read_cell(text, cell, decimal, written, no_data, cells));
        }
        FW_TRY(fw_poll(text->context, NULL, 0, 0));
    }
    if (cells->count != wanted) {
        return FW_TEXT_FAIL(text, "the header claims %zu rows of %zu cells, but there are %s",
                            shape[0], shape[1],
                            cells->count < wanted ? "fewer; the file may be truncated"
                                                  : "more; correct the header");
    }
    return FW_OK;
}

/* The lowest 32-bit float is a usual no-data value; header and cells may round it differently. */
static void unify_no_data(const fw_builder *cells, double no_data) {
    double *values = (void *)cells->data;
    for (size_t at = 0; cells->type == FW_F64 && no_data < -1e38 && at < cells->count; at++) {
        values[at] = fabs(values[at] / no_data - 1) < 1e-5 ? no_data : values[at];
    }
}

fw_status fw_read_esri(const fw_grid_input *in, fw_raster *raster) {
    fw_text *text = in->text;
    const char *values[KEYS] = {0};
    size_t shape[2];
    const fw_no_data *no_data = NULL;
    FW_TRY(fw_read_keywords(text, KEYWORDS, values));
    FW_TRY(fw_keyword_length(text, KEYWORDS[ROWS], values[ROWS], &shape[0]));
    FW_TRY(fw_keyword_length(text, KEYWORDS[COLUMNS], values[COLUMNS], &shape[1]));
    FW_TRY(read_georeference(text, values, shape[0], &raster->geo));
    FW_TRY(values[NO_DATA] ? read_no_data(in->pool, text, values[NO_DATA], &no_data) : FW_OK);
    fw_builder cells = fw_builder_make(in->pool);
    FW_TRY(read_cells(text, shape, values[NO_DATA], no_data, &cells));
    unify_no_data(&cells, no_data ? no_data->value : 0);
    raster->cells = fw_array_packed(cells.data, cells.type, 2, shape);
    raster->masking.no_data = no_data;
    return FW_OK;
}

static void write_keyword(FILE *stream, int key, double value) {
    char text[FW_NUMBER_SIZE];
    *fw_format_float(text, value, FW_F64) = '\0';
    fprintf(stream, "%-13s %s\n", KEYWORDS[key], text);
}

static double choose_no_data(const fw_array *cells, const fw_raster *like) {
    double mark =
        like->no_data && *like->no_data < 0 && isfinite(*like->no_data) ? *like->no_data : -9999;
    while (!fw_suits_no_data(cells, mark)) {
        mark = mark * 10 - 9;
    }
    return mark;
}

fw_status fw_refuse_esri_place(fw_context *context) {
    return FW_FAIL(context, FW_ERROR_RANGE,
                   "this format cannot place a grid that is not north-up; write .tif");
}

fw_status fw_write_esri(const fw_grid_output *out, FILE *stream) {
    const fw_array *cells = out->cells;
    const fw_raster *like = out->like;
    bool placed = fw_is_north_up(&like->geo);
    if (!placed && like->geo.tagged) {
        return fw_refuse_esri_place(out->pool->context);
    }
    const double *size = like->geo.cell_size[0] > 0 ? like->geo.cell_size : (double[]){1, 1};
    write_keyword(stream, COLUMNS, (double)fw_row_length(cells));
    write_keyword(stream, ROWS, (double)fw_row_count(cells));
    write_keyword(stream, X_CORNER, placed ? like->geo.transform[FW_X] : 0);
    write_keyword(stream, Y_CORNER, placed ? like->geo.bottom : 0);
    /* Sizes that were computed from a grid's extent differ in their last digits. */
    if (fabs(size[0] / size[1] - 1) < 1e-10) {
        write_keyword(stream, CELL_SIZE, size[0]);
    } else {
        write_keyword(stream, DX, size[1]);
        write_keyword(stream, DY, size[0]);
    }
    char mark[FW_NUMBER_SIZE];
    bool kept = out->style.values && like->no_data && isfinite(*like->no_data);
    double no_data = kept ? *like->no_data : choose_no_data(cells, like);
    *fw_format_float(mark, no_data, FW_F64) = '\0';
    write_keyword(stream, NO_DATA, no_data);
    return fw_print_cells(
        out->pool->context, stream, cells,
        &(fw_print_style){' ', mark, .finite = true, .values = out->style.values});
}
