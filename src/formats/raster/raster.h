/* Reads and writes grids: matrices, images, volumes and maps. */
#ifndef FW_FORMATS_RASTER_RASTER_H
#define FW_FORMATS_RASTER_RASTER_H

#include "fewest/formats.h"
#include "formats/notes.h"
#include "formats/raster/geo/placement.h"
#include "formats/raster/scan/scan.h"
#include "formats/text/text.h"

/* How a picture's values map to brightness. */
typedef struct fw_shades {
    double white;            /* the greatest value */
    bool inverted;           /* the greatest value is black, and 0 is white */
    const uint16_t *palette; /* or the brightness of each value, of 65535 */
    size_t alpha;            /* the file's channel of opacity, from 1; or 0 */
    bool of_colours;         /* the cells are the brightness of a lossless file's colours */
} fw_shades;

typedef struct fw_no_data fw_no_data; /* in geo/no_data.h */

/* What a file says of its missing cells, for geo/missing.c to weigh. */
typedef struct fw_masking {
    const fw_no_data *no_data; /* or NULL */
    uint8_t *mask;             /* the file's own: a byte a cell, 0 for a missing one; or NULL */
    char *metadata;            /* GDAL's XML in a TIFF's tag, or NULL */
    char *aux_xml;             /* that of the .aux.xml file, or NULL */
    size_t bands;              /* of a TIFF; 0 for any other format */
    size_t alpha;              /* a TIFF's band of opacity, from 1; or 0 */
    bool brightness;           /* a TIFF's cells are mixed from its first three bands */
} fw_masking;

typedef struct fw_maze {
    bool has_start; /* S */
    size_t start[2];
    const size_t *goals; /* each G's row and column, in row-major order */
    size_t goal_count;
    const char **lines; /* each row as it was drawn */
    size_t pitch;       /* characters from one cell to the next */
    const char *walls;  /* the symbols that the caller named, if they were used */
    fw_array shore; /* a MovingAI map with water: 1 where there is none; else its data is NULL */
} fw_maze;

/* All that it points to lies in the pool. */
typedef struct fw_raster {
    const char *name; /* for messages */
    fw_array cells;   /* never empty; not always in row-major order */
    fw_grid_kind kind;
    const double *no_data; /* the value of cells that hold nothing, or NULL */
    fw_masking masking;
    fw_notes notes;
    fw_shades shades;
    fw_geo geo;
    fw_scan scan;
    fw_maze maze;
    const uint8_t *colours; /* for writing a PNG of bytes: each value's red, green and blue */
} fw_raster;

typedef struct fw_raster_options {
    fw_file_options file;
    bool usual_walls_first; /* `file.walls` counts only in a maze with symbols that are not usual */
    bool nav2;              /* round a colour's brightness as Nav2 does */
    bool no_data_known;     /* `no_data` replaces the file's value; NULL drops its masks too */
    const double *no_data;
    bool nan_too; /* NaN cells are missing, besides those of `no_data` */
    /* Fetches the image that a robot's map names; default: fw_read_file. */
    fw_status (*read_file)(fw_pool *pool, const char *path, fw_bytes *bytes);
} fw_raster_options;

/* Reads a grid of any format, which is known by its content, with the files that GIS programs put
 * beside it. `options` may be NULL. */
fw_status fw_raster_read(fw_pool *pool, const char *path, const fw_raster_options *options,
                         fw_raster *raster);

/* The same from bytes in memory alone, which are used up. */
fw_status fw_raster_decode(fw_pool *pool, fw_bytes *bytes, const fw_raster_options *options,
                           fw_raster *raster);

/* A picture's dark pixels, and if asked its missing ones, as 1 and its others as 0, in new bytes.
 */
fw_status fw_raster_dark(fw_pool *pool, const fw_raster *raster, bool missing_too, fw_array *dark);

/* Refuses, before the work is done, a name whose ending is no format for so many dimensions. */
fw_status fw_raster_check_output(fw_context *context, const char *path, size_t dims);

typedef struct fw_write_style {
    bool compress; /* as fw_file_options has them */
    bool values;
} fw_write_style;

/* Writes distances in the format that the name's ending asks for, with the place, the no-data value
 * and the colours of `like`, which may be NULL. RANGE if the format is too narrow. */
fw_status fw_raster_write(fw_pool *pool, const char *path, const fw_array *cells,
                          const fw_raster *like, fw_write_style style);

/* Whether the name is that of a format which `compress` suits. */
bool fw_raster_compresses(const char *path);

/* The file's size of a cell along each axis, or 0. False if it has none. */
bool fw_raster_spacing(const fw_raster *raster, double *sizes);

/* A note on what that file would lose of the place where `like` lies, or NULL. */
const char *fw_raster_lost_place(const char *path, const fw_raster *like);

/* Fails with RANGE because an ESRI grid is north-up. */
fw_status fw_refuse_esri_place(fw_context *context);

/* The name of the nth format that this build lacks; NULL after the last. */
const char *fw_raster_lacking(size_t nth);

typedef struct fw_print_style {
    char separator;
    const char *unreached; /* shorter than FW_NUMBER_SIZE */
    bool brackets;         /* nest the rows as JSON arrays */
    bool finite;           /* -inf too is written as `unreached` */
    bool values; /* the cells are no distances: only `finite` keeps one from being spelled */
} fw_print_style;

/* Prints distances, in which all bits set or +inf is "not reached". */
fw_status fw_print_cells(fw_context *context, FILE *stream, const fw_array *cells,
                         const fw_print_style *style);

/* Its two usual styles: rows with single spaces and -1 for "not reached", and compact JSON. */
fw_status fw_print_rows(fw_context *context, FILE *stream, const fw_array *cells);
fw_status fw_print_json_cells(fw_context *context, FILE *stream, const fw_array *cells,
                              const char *unreached);

/* Prints a maze as it was drawn, with a star on each of `count` cells, given as row and column. */
fw_status fw_print_maze(fw_pool *pool, FILE *stream, const fw_raster *maze, const size_t *route,
                        size_t count);

#endif
