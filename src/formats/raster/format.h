/* The readers and writers of each grid format, and the three tables that choose among them:
 * binary.c and textual.c by a file's content, and write.c by its name. */
#ifndef FW_FORMATS_RASTER_FORMAT_H
#define FW_FORMATS_RASTER_FORMAT_H

#include "formats/raster/cells.h"
#include "formats/raster/raster.h"

/* A file to read. A binary format's reader gets `bytes`, and a text format's gets `text`. */
typedef struct fw_grid_input {
    fw_pool *pool;
    const fw_raster_options *options;
    fw_bytes *bytes;
    fw_text *text;
} fw_grid_input;

typedef struct fw_grid_output fw_grid_output;

/* Binary readers and all writers leave it to their callers to put the file's name in a message. */
typedef fw_status fw_grid_reader(const fw_grid_input *in, fw_raster *raster);
typedef fw_status fw_grid_writer(const fw_grid_output *out, FILE *stream);

/* In both tables, `keys` lists the words by which --format names a row, the usual one first. */
typedef struct fw_binary_format {
    const char *name;
    bool (*matches)(const fw_bytes *bytes);
    fw_grid_reader *read; /* NULL for a format that is only recognised, to give advice */
    const char *library;  /* the optional one that it needs, or NULL */
    bool has_channels;
    const char *keys;
} fw_binary_format;

typedef struct fw_text_format {
    const char *name;
    const char *keys;
    bool (*matches)(const char *text);
    fw_grid_reader *read;
    const char *library;
} fw_text_format;

typedef struct fw_output_format {
    const char *name;
    const char *endings[2];
    fw_grid_writer *write;
    const char *library;
    size_t most_dims; /* 0 for any number */
    char separator;   /* for fw_write_rows */
    bool is_text;
    bool prefers_f32;
    bool compresses; /* it does, or does if asked */
} fw_output_format;

struct fw_grid_output {
    fw_pool *pool;
    const char *path;
    const fw_output_format *format;
    const fw_array *cells;
    const fw_raster *like; /* never NULL */
    fw_write_style style;
};

/* The binary format that some bytes are in, or NULL; the format of any text; and the format that a
 * name's ending asks for, or NULL. */
const fw_binary_format *fw_format_of_bytes(const fw_bytes *bytes);
const fw_text_format *fw_format_of_text(const char *text);
const fw_output_format *fw_format_of_path(const char *path);

/* The rows of the two tables of readers; NULL after the last. */
const fw_binary_format *fw_binary_format_at(size_t row);
const fw_text_format *fw_text_format_at(size_t row);

/* Reads bytes for which fw_format_of_bytes found a format. They are used up. */
fw_grid_reader fw_read_binary;

/* Decodes any other bytes as text, and reads that. They are used up. */
fw_grid_reader fw_read_textual;

/* Frees a file's bytes, unless the grid that was read from them still points into them. */
void fw_release_bytes(fw_pool *pool, const fw_bytes *bytes, const fw_raster *raster);

/* Refuses a file because this build is without the library that its format needs. */
fw_status fw_refuse_unbuilt(fw_context *context, const char *path, const char *format,
                            const char *library);

/* Whether bytes are binary data of a format that is not read, and its name if that is known. */
bool fw_is_foreign(const fw_bytes *bytes);
const char *fw_foreign_name(const fw_bytes *bytes);

enum {
    FW_NIFTI_DIMS = 7
};

bool fw_is_netpbm(const fw_bytes *bytes);
bool fw_is_string_list(const char *text);
bool fw_is_nested(const char *text);
bool fw_is_json_object(const char *text);
bool fw_is_esri(const char *text);
bool fw_is_movingai(const char *text);
bool fw_is_voxel_map(const char *text);
bool fw_is_maze(const char *text);

/* Whether rows of text are a drawing and not numbers, by the options or else by their look. */
bool fw_is_drawing(const fw_grid_input *in);

fw_grid_reader fw_read_npy, fw_read_netpbm, fw_read_png, fw_read_tiff, fw_read_jpeg, fw_read_bmp,
    fw_read_nifti, fw_read_rows, fw_read_nested, fw_read_json_object, fw_read_esri,
    fw_read_movingai, fw_read_voxel_map, fw_read_ros, fw_read_maze, fw_read_string_list;
fw_grid_writer fw_write_rows, fw_write_json, fw_write_npy, fw_write_pbm, fw_write_pgm, fw_write_png,
    fw_write_tiff, fw_write_nifti, fw_write_esri;

/* Without an optional library, the tables have NULL for the functions that need it. */
#ifndef FW_HAVE_PNG
#define fw_read_png NULL
#define fw_write_png NULL
#endif
#ifndef FW_HAVE_TIFF
#define fw_read_tiff NULL
#define fw_write_tiff NULL
#endif
#ifndef FW_HAVE_JPEG
#define fw_read_jpeg NULL
#endif
#ifndef FW_HAVE_BMP
#define fw_read_bmp NULL
#endif
#ifndef FW_HAVE_NIFTI
#define fw_read_nifti NULL
#define fw_write_nifti NULL
#endif
#ifndef FW_HAVE_YAML
#define fw_read_ros NULL
#endif

#endif
