/* The grid that a command works on, and the options that refer to its cells. */
#ifndef FW_CLI_INPUT_GRID_H
#define FW_CLI_INPUT_GRID_H

#include "cli/input/file.h"
#include "formats/raster/raster.h"

static inline bool cli_is_map(const fw_raster *raster) {
    return raster->kind == FW_GRID_MAP || raster->kind == FW_GRID_MAZE;
}

/* Reads an option such as --no-data into a reader's options. */
fw_status cli_no_data(cli *app, const char *name, fw_raster_options *options);

/* Warns on standard error if the file may have been misread. */
void cli_note_grid(const cli *app, const fw_raster *raster);

/* Reads a file as cli_matrix_options and cli_grid_options direct, and gives that warning. */
fw_status cli_read_grid(cli *app, const char *path, fw_raster *raster);

/* Notes that so many NaN cells were taken for data, such as for "a source" or "sources", and how to
 * mark them as missing. It says nothing of none, or after --no-data none. */
void cli_note_nan(const cli *app, const fw_raster *raster, size_t count, const char *one,
                  const char *many);

/* Whether an option was given, and as this word. */
bool cli_value_is(const cli *app, const char *name, const char *word);

/* Reads an option's zero|nonzero|none|V,..., or a comparison such as >127. It leaves the selection
 * as it is without the option. */
fw_status cli_selection(cli *app, const char *name, fw_selection *selection);

/* An option's comma-separated numbers; none if it was not given. */
fw_status cli_reals(cli *app, const char *name, const double **values, size_t *count);

/* An option's one number from 0 up; NULL if it was not given. */
fw_status cli_length(cli *app, const char *name, const double **length);

#endif
