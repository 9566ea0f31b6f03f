/* Grids in files: matrices, images, volumes and maps. */
#ifndef FW_FORMATS_RASTER_H
#define FW_FORMATS_RASTER_H

#include "fewest/array.h"
#include "formats/text.h"

typedef struct fw_raster {
    const char *name; /* for messages */
    fw_array cells;   /* in a block of the pool */
} fw_raster;

typedef enum fw_hint {
    FW_HINT_GUESS,
    FW_HINT_YES,
    FW_HINT_NO
} fw_hint;

enum {
    FW_NO_SEPARATOR = 1 /* each digit is a cell */
};

/* What settles an ambiguous text. Zero means "find it out, or fail and name the flag". */
typedef struct fw_raster_options {
    char separator; /* between the cells of a row; ' ' is any white space */
    char decimal;   /* '.' or ',' */
    bool header_known;
    size_t header;  /* the lines above the numbers, blank ones aside */
    fw_hint index;  /* the first column names the rows */
    fw_hint planes; /* blank lines part the planes of a volume */
} fw_raster_options;

/* Reads a grid of any format, which is known by its content. `options` may be NULL. */
fw_status fw_raster_read(fw_pool *pool, const char *path, const fw_raster_options *options,
                         fw_raster *raster);

/* Reads the rest of a text as a JSON matrix or as rows of numbers. */
fw_status fw_raster_parse(fw_pool *pool, fw_text *text, const fw_raster_options *options,
                          fw_raster *raster);

/* Print distances, in which all bits set or +inf is "not reached": as rows of numbers parted by one
 * space, with -1 for it; and as nested JSON arrays without spaces, with `unreached` for it. */
fw_status fw_print_rows(fw_context *context, FILE *stream, const fw_array *cells);
fw_status fw_print_json_cells(fw_context *context, FILE *stream, const fw_array *cells,
                              const char *unreached);

#endif
