#include "cli/input/file.h"

#include <string.h>

#include "cli/output/print.h"

const cli_option cli_list_options[] = {
    {.name = "header", .value = "N", .help = "N lines of the file stand above its list"},
    {.name = "column",
     .value = "N",
     .help = "read only the file's Nth column, counted from 1; 0 reads every cell"},
    {0},
};

const cli_option cli_matrix_options[] = {
    {.name = "separator",
     .value = "space|tab|comma|semicolon|none",
     .help = "what parts the cells of a text row; with none, each digit is a cell"},
    {.name = "decimal", .value = "point|comma", .help = "the decimal mark of a text"},
    {.name = "header", .value = "N", .help = "N lines of a text stand above its numbers"},
    {.name = "index", .value = "yes|no", .help = "whether a text's first column names its rows"},
    {0},
};

const cli_option cli_grid_options[] = {
    {.name = "format",
     .value = "NAME",
     .help =
         "read the grid as text, json, maze, movingai, voxel, esri or ros, whatever it looks like"},
    {.name = "planes", .value = "yes|no", .help = "whether blank lines part a volume's planes"},
    {.name = "channel",
     .value = "N",
     .help = "read the Nth channel or band (default: an image's brightness; all of a stack's)"},
    {.name = "no-data",
     .value = "V",
     .help =
         "the value of cells that hold nothing; V,nan for NaN too; or none (default: the file's)"},
    {.name = "unknown",
     .value = "wall|free",
     .help = "what the unknown cells of a ROS map are (default: wall)"},
    {0},
};

static void print_note(void *user, const char *file, const char *note) {
    (void)user;
    cli_note("%s: %s", file, note);
}

fw_status cli_file_options(cli *app, fw_file_options *file) {
    int separator = -1, decimal = -1, index = -1, planes = -1, unknown = -1; /* not given */
    uint64_t header = 0, column = 0, channel = 0;
    FW_TRY(cli_choice(app, "separator", &separator));
    FW_TRY(cli_choice(app, "decimal", &decimal));
    FW_TRY(cli_choice(app, "index", &index));
    FW_TRY(cli_choice(app, "planes", &planes));
    FW_TRY(cli_choice(app, "unknown", &unknown));
    FW_TRY(cli_number(app, "header", 0, UINT32_MAX, &header));
    FW_TRY(cli_number(app, "column", 0, UINT32_MAX, &column));
    FW_TRY(cli_number(app, "channel", 1, UINT16_MAX, &channel));
    *file = (fw_file_options){
        .struct_size = sizeof *file,
        .encoding = cli_value(app, "encoding"),
        .note = print_note,
        .header_known = cli_flag(app, "header"),
        .header = (size_t)header,
        .column_known = cli_flag(app, "column"),
        .column = (size_t)column,
        .separator = (char[]){0, ' ', '\t', ',', ';', FW_NO_SEPARATOR}[separator + 1],
        .decimal = (char[]){0, '.', ','}[decimal + 1],
        .index = (fw_hint)(index + 1),
        .planes = (fw_hint)(planes + 1),
        .channel = (size_t)channel,
        .unknown_free = unknown == 1,
        .format = cli_value(app, "format"),
    };
    return FW_OK;
}

fw_status cli_read_text(cli *app, const char *path, fw_text *text) {
    return fw_text_read(app->pool, path, cli_value(app, "encoding"), text);
}

fw_status cli_read_records(cli *app, const char *path, fw_text *text) {
    return fw_text_read_records(app->pool, path, cli_value(app, "encoding"), text);
}

fw_status cli_one_standard_input(cli *app, const char *path, const char *name) {
    const char *other = cli_value(app, name);
    if (path && other && strcmp(path, "-") == 0 && strcmp(other, "-") == 0) {
        return CLI_FAIL(app, "only one argument can read standard input; give --%s a file", name);
    }
    return FW_OK;
}
