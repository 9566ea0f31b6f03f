/* libfewest-formats: word lists, puzzles and grids from files, read as the command reads them.
 *
 * It is a second library, since it needs zlib, Jansson and others, and libfewest needs none: link
 * fewest::formats, or use `pkg-config fewest-formats`. fewest.h does not include this header. Both
 * libraries must be of one version, and the conventions of base.h hold for both.
 *
 * A file's format is recognised from its content, and the file may be gzipped. The path "-" is
 * standard input or output.
 * Errors of every call that takes a path: IO, ARGUMENT (with the file's name, line and cause),
 * MEMORY, LIMIT, CANCELLED. Cost: linear in the file, which is held whole. */
#ifndef FEWEST_FORMATS_H
#define FEWEST_FORMATS_H

#include "fewest/array.h"
#include "fewest/ladder.h"
#include "fewest/solver.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum fw_hint {
    FW_HINT_GUESS = 0,
    FW_HINT_YES = 1,
    FW_HINT_NO = 2
} fw_hint;

#define FW_NO_SEPARATOR '\1' /* each digit is a cell */

/* Options for reading an ambiguous file; zero means "detect it". A reader ignores the fields that
 * do not apply to its format. Messages name a field as the command does: --header, --no-names,
 * --unknown free. */
typedef struct fw_file_options { /* NOLINT(clang-analyzer-optin.performance.Padding): it grows */
    size_t struct_size;
    const char *encoding; /* of a text, by iconv's name; default: UTF-8, UTF-16 or Latin-1 */
    /* Called if a file was read in one way but may have been meant in another. */
    void (*note)(void *user, const char *file, const char *note);
    void *user;
    bool header_known; /* use `header`, even if it is 0 */
    size_t header;     /* the lines above a list's words or a matrix's numbers */

    /* Word lists */
    bool column_known; /* use `column`, even if it is 0 */
    size_t column;     /* the column of words, counted from 1; 0 reads every cell */
    bool no_names;     /* drop capitalised words and possessives, as suits /usr/share/dict/words */

    /* Grids */
    char separator;    /* ' ' for any white space, '\t', ',', ';' or FW_NO_SEPARATOR */
    char decimal;      /* '.' or ',' */
    fw_hint index;     /* the first column names the rows */
    fw_hint planes;    /* blank lines separate the planes of a volume */
    size_t channel;    /* of an image or a stack, from 1; default: its brightness, or all */
    bool unknown_free; /* the cells that a robot's map has not seen are not walls */
    /* Read it as this format, whatever it looks like: text, json, maze, movingai, voxel, esri, ros,
     * or a binary format, such as png. */
    const char *format;
    /* In a drawing, these characters are the walls, such as "*W", and all others are open. */
    const char *walls;

    /* Writing grids */
    bool compress; /* write a tiled Deflate TIFF; the only other format allowed is .nii.gz */
    bool values;   /* the cells are ordinary values, so none means "not reached" */
} fw_file_options;

enum {
    FW_KEEP_CASE = 1,    /* tell capitals from small letters */
    FW_FOLD_ACCENTS = 2, /* ignore accents */
    FW_FOLD_TURKIC = 4   /* I goes with ı and İ with i, as in Turkish and Azerbaijani */
};

/* Sets the `key` and `user` of a word list's options, so that words are compared in NFC and without
 * case, and a letter with its marks counts as one. `folding` is 0 or any of the above. */
FW_API void fw_use_folding(fw_words_options *options, unsigned folding);

/* fw_words_create on the words of a file, with the file's frequencies and not the options'. Unless
 * the options have a key, words are compared as after fw_use_folding(options, 0). */
FW_API fw_status fw_words_read(fw_context *context, const char *path, const fw_file_options *file,
                               const fw_words_options *options, fw_words **words);

/* fw_puzzle_create on a .tws or KPuzzle JSON file. Of the options, only `chosen` and `quarter` are
 * used. */
FW_API fw_status fw_puzzle_read(fw_context *context, const char *path, const fw_file_options *file,
                                const fw_puzzle_options *options, fw_puzzle **puzzle);

/* Receives a scramble, valid only during the call. A status other than FW_OK ends the reading. */
typedef fw_status fw_take_scramble(void *user, const char *name, const uint8_t *position);

/* Reads the whole of a .scr file, or of a list with a scramble or position on each line, then gives
 * `take` each entry in turn. A line's name is its number. Errors: also CALLBACK. */
FW_API fw_status fw_scrambles_read(fw_context *context, const char *path,
                                   const fw_file_options *file, const fw_puzzle *puzzle,
                                   fw_take_scramble *take, void *user);

/* A folder that keeps a solver's tables. They are a cache, so a file that is damaged or cannot be
 * written is not an error. It is reported to `note`, if that is given, and the search goes on. */
typedef struct fw_table_folder {
    const char *path;
    void (*note)(void *user, const char *file, const char *note);
    void *user;
} fw_table_folder;

/* Makes the folder if it is missing, and fills in a store that borrows `folder` and its path. */
FW_API fw_status fw_table_folder_open(fw_context *context, fw_table_folder *folder,
                                      fw_table_store *store);

/* A matrix, an image, a volume, a map or a maze. It is immutable, and threads may share it. */
typedef struct fw_grid fw_grid;

typedef enum fw_grid_kind {
    FW_GRID_MATRIX = 0,  /* numbers */
    FW_GRID_PICTURE = 1, /* shades of grey */
    FW_GRID_MAP = 2,     /* 1 is a wall and 0 is open */
    FW_GRID_MAZE = 3     /* likewise, and it was drawn as text */
} fw_grid_kind;

/* Reads a grid, which the caller frees with fw_grid_free. As GDAL does, it also reads the world
 * file, .aux.xml, .prj and .msk that may lie beside an image or an ESRI grid. */
FW_API fw_status fw_grid_read(fw_context *context, const char *path, const fw_file_options *file,
                              fw_grid **grid);

/* Makes a map, with a wall on each dark or missing pixel of a picture. The caller frees it.
 * Errors: ARGUMENT (not a picture), MEMORY, LIMIT. Cost: a byte a pixel. */
FW_API fw_status fw_grid_dark(fw_context *context, const fw_grid *picture, fw_grid **map);

/* Frees a grid. Pointers that its accessors returned become invalid. NULL is allowed. */
FW_API void fw_grid_free(fw_grid *grid);

/* What the file held. */
FW_API fw_grid_kind fw_grid_kind_of(const fw_grid *grid);

/* The cells, of which there is at least one. They need not lie in row-major order. */
FW_API const fw_array *fw_grid_cells(const fw_grid *grid);

/* The value that marks missing cells, or NULL if the file has none. If a mask or an alpha band
 * hides cells, the reader fills them with an otherwise unused value, and this returns that
 * value. */
FW_API const double *fw_grid_no_data(const fw_grid *grid);

/* A cell's size along each axis, or NULL if the file has none. A size that the file lacks, such as
 * that between the pages of a plain TIFF, is 0, which fw_distance refuses if it measures there. */
FW_API const double *fw_grid_spacing(const fw_grid *grid);

/* The spatial axes and their number, as fw_distance takes them. That is every axis except those
 * that a TIFF stack or a NIfTI file names as channels, times or series. */
FW_API const size_t *fw_grid_axes(const fw_grid *grid, size_t *count);

/* Whether the file says that its spacing is in degrees. Distances in degrees are not lengths, so
 * measure such a grid with FW_GEOGRAPHIC. */
FW_API bool fw_grid_in_degrees(const fw_grid *grid);

/* The row and column of a maze's S, or NULL. */
FW_API const size_t *fw_grid_start(const fw_grid *grid);

/* The row and column of a maze's G, or NULL unless it has just one. */
FW_API const size_t *fw_grid_goal(const fw_grid *grid);

/* The rows and columns of all of a maze's Gs, one after another, and their number. */
FW_API const size_t *fw_grid_goals(const fw_grid *grid, size_t *count);

/* Writes the row and column of the cell that holds a point of the file's own frame, such as the
 * metres of a ROS map.
 * Errors: ARGUMENT (the point is off the grid; the grid has no such frame, or not two axes). */
FW_API fw_status fw_grid_cell(fw_context *context, const fw_grid *grid, double x, double y,
                              size_t *cell);

/* Writes the x and y of a cell's centre. Errors: as fw_grid_cell. */
FW_API fw_status fw_grid_xy(fw_context *context, const fw_grid *grid, size_t row, size_t column,
                            double *xy);

/* Writes each row's latitude and each column's longitude, as FW_GEOGRAPHIC takes them.
 * Errors: ARGUMENT (the grid has no coordinates, is rotated, or cannot be in degrees). */
FW_API fw_status fw_grid_coordinates(fw_context *context, const fw_grid *grid, double *latitudes,
                                     double *longitudes);

/* Writes distances in the format that the path's extension names. The file is written completely or
 * not at all. `like` is NULL or a grid of the same shape, whose georeferencing, axes, voxel size
 * and no-data value are copied. +inf and all bits set (255 in a byte) mean "not reached", and
 * become the format's mark for that, such as -1 in text. TIFF can hold any georeferencing, and an
 * ESRI grid only a north-up one. Only NIfTI holds a scan's affine.
 * Errors: also RANGE (the format cannot hold the distances, or an ESRI grid cannot hold their
 * georeferencing). */
FW_API fw_status fw_grid_write(fw_context *context, const char *path, const fw_array *distances,
                               const fw_grid *like);

/* As fw_grid_write, and also uses `file->compress` and `file->values`. If the format cannot hold
 * the georeferencing, that is reported to `file->note`. With that callback, writing a grid that is
 * not north-up as an ESRI grid gives a note instead of an error, unless `like` is a GeoTIFF. */
FW_API fw_status fw_grid_write_with(fw_context *context, const char *path,
                                    const fw_array *distances, const fw_grid *like,
                                    const fw_file_options *file);

/* Fits options for fw_context_create to the control groups (versions 1 and 2) that this process
 * runs in, as the command does. Where they allow less than the defaults, a `memory` of 0 becomes
 * 3/4 of their limit, and `threads` of 0 their quota of processors, rounded up. NULL is allowed.
 * Cost: it reads some small files in /proc and /sys, so keep the options for later contexts. */
FW_API void fw_fit_container(fw_context_options *options);

#ifdef __cplusplus
}
#endif
#endif
