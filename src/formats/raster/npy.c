/* Reads and writes NumPy's .npy: a magic string, a Python dictionary as text, and the raw cells. */
#include <stdlib.h>
#include <string.h>

#include "formats/raster/format.h"
#include "formats/raster/image/image.h"
#include "formats/text/number.h"

static const char MAGIC[] = "\x93NUMPY";

enum {
    MAGIC_SIZE = sizeof MAGIC - 1,
    LENGTH_AT = MAGIC_SIZE + 2,
    ALIGNMENT = 64
};

typedef struct npy_header {
    fw_type type;
    bool boolean;
    bool half; /* the FW_U16 cells are 16-bit floats */
    bool swapped;
    bool fortran;
    size_t dims;
    size_t shape[FW_MAX_DIMS];
} npy_header;

/* Where a key's value starts; an empty text if the key is missing. */
static const char *value_of(const char *dictionary, const char *key) {
    const char *at = strstr(dictionary, key);
    return at ? at + strlen(key) + strspn(at + strlen(key), "'\": ") : "";
}

static fw_status read_type(fw_pool *pool, const char *text, npy_header *found) {
    found->swapped = *text == (FW_BIG_ENDIAN ? '<' : '>');
    const char *code = text + (*text && strchr("<>|=", *text));
    if (code[0] && fw_is_digit(code[1]) && !fw_is_digit(code[2])) {
        found->half = code[0] == 'f' && code[1] == '2';
        found->boolean = code[0] == 'b' && code[1] == '1';
        bool plain = found->boolean || found->half;
        found->type = fw_type_of((char)(plain ? 'u' : code[0]), (size_t)(code[1] - '0'));
    }
    if (!found->type) {
        return FW_REFUSE(pool->context,
                         "cells of type '%.*s' are not read; save booleans, integers or floats",
                         (int)FW_MIN(strcspn(text, "'\""), 20), text);
    }
    return FW_OK;
}

static fw_status read_shape(fw_pool *pool, const char *text, npy_header *found) {
    const char *at = text + strspn(text, "( ");
    while (fw_is_digit(*at) && found->dims < FW_MAX_DIMS) {
        char *end;
        unsigned long long length = strtoull(at, &end, 10);
        found->shape[found->dims++] = (size_t)FW_MIN(length, SIZE_MAX);
        at = end + strspn(end, "L, ");
    }
    if (*text != '(' || *at != ')' || found->dims == 0) {
        return FW_REFUSE(pool->context, "the header gives no shape of 1 to %d dimensions",
                         FW_MAX_DIMS);
    }
    return FW_OK;
}

static fw_status read_header(fw_pool *pool, fw_bytes *bytes, npy_header *found, size_t *end) {
    const unsigned char *data = (unsigned char *)bytes->data;
    FW_TRY(fw_check_data_size(pool, LENGTH_AT + 4, bytes->size));
    if (data[MAGIC_SIZE] < 1 || data[MAGIC_SIZE] > 3) {
        return FW_REFUSE(pool->context, "version %d of the .npy format is not read",
                         data[MAGIC_SIZE]);
    }
    size_t start = LENGTH_AT + (data[MAGIC_SIZE] == 1 ? 2 : 4);
    size_t length = 0;
    for (size_t at = start; at-- > LENGTH_AT;) {
        length = length << 8 | data[at];
    }
    *end = fw_size_add(start, length);
    FW_TRY(fw_check_data_size(pool, *end, bytes->size));
    char *dictionary;
    FW_TRY(fw_copy_text(pool, bytes->data + start, length, &dictionary));
    const char *order = value_of(dictionary, "fortran_order");
    if (*order != 'T' && *order != 'F') {
        return FW_REFUSE(pool->context, "the header is damaged; save the array again");
    }
    found->fortran = *order == 'T';
    FW_TRY(read_type(pool, value_of(dictionary, "descr"), found));
    return read_shape(pool, value_of(dictionary, "shape"), found);
}

/* NumPy saves a boolean's byte as it finds it, and Pillow's True is 255. */
static void make_booleans(uint8_t *cells, size_t count) {
    for (size_t at = 0; at < count; at++) {
        cells[at] = cells[at] != 0;
    }
}

fw_status fw_read_npy(const fw_grid_input *in, fw_raster *raster) {
    npy_header found = {0};
    size_t start;
    FW_TRY(read_header(in->pool, in->bytes, &found, &start));
    size_t count = fw_shape_cells(found.dims, found.shape);
    size_t size = fw_type_size(found.type);
    FW_TRY(fw_check_data_size(in->pool, fw_size_mul(count, size), in->bytes->size - start));
    raster->cells = fw_array_packed(in->bytes->data + start, found.type, found.dims, found.shape);
    if (found.swapped) {
        fw_swap_bytes(raster->cells.data, count, size);
    }
    if (found.boolean) {
        make_booleans(raster->cells.data, count);
    }
    if (found.half) {
        FW_TRY(fw_widen_halves(in->pool, &raster->cells));
    }
    if (found.fortran) {
        fw_use_fortran_order(&raster->cells);
    }
    return FW_OK;
}

static void write_header(FILE *stream, const fw_array *cells) {
    char text[ALIGNMENT + FW_MAX_DIMS * FW_NUMBER_SIZE];
    char *end = text + sprintf(text, "{'descr': '%c%c%zu', 'fortran_order': False, 'shape': (",
                               FW_BIG_ENDIAN ? '>' : '<', fw_type_name(cells->type)[0],
                               fw_type_size(cells->type));
    for (size_t axis = 0; axis < cells->dims; axis++) {
        end = stpcpy(fw_format_whole(end, cells->shape[axis]), ",");
    }
    end = stpcpy(end, ")}");
    int start = LENGTH_AT + 2;
    int length = (start + (int)(end - text)) / ALIGNMENT * ALIGNMENT + ALIGNMENT - start;
    fprintf(stream, "%s%c%c%c%c%-*s\n", MAGIC, 1, 0, length % 256, length / 256, length - 1, text);
}

fw_status fw_write_npy(const fw_grid_output *out, FILE *stream) {
    const fw_array *cells = out->cells;
    char *packed;
    size_t size = fw_row_length(cells) * fw_type_size(cells->type);
    FW_TRY(FW_NEW(out->pool, packed, size));
    write_header(stream, cells);
    for (size_t row = 0, rows = fw_row_count(cells); row < rows; row++) {
        fw_pack_row(cells, row, packed);
        fwrite(packed, 1, size, stream);
        FW_TRY(fw_poll(out->pool->context, "rows written", row, rows));
    }
    return FW_OK;
}
