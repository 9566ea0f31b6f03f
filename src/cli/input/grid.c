#include "cli/input/grid.h"

#include <math.h>
#include <string.h>

#include "base/message.h"
#include "cli/input/symbols.h"
#include "cli/output/print.h"
#include "formats/raster/cells.h"
#include "formats/text/number.h"

fw_status cli_reals(cli *app, const char *name, const double **values, size_t *count) {
    const char **items = NULL;
    double *numbers;
    *count = 0;
    FW_TRY(cli_list(app, name, &items, count));
    FW_TRY(FW_NEW(app->pool, numbers, *count));
    for (size_t at = 0; at < *count; at++) {
        if (!fw_parse_number(items[at], '.', &numbers[at])) {
            const char *keywords =
                fw_is_one_of("sources walls", name) ? "none zero nonzero dark light" : "";
            return CLI_FAIL(
                app, "'%.60s' is not a number%s; 'fewest %s --help' says what --%s takes",
                items[at], fw_did_you_mean(items[at], keywords).text, app->command->name, name);
        }
    }
    *values = numbers;
    return *count == 0 && cli_flag(app, name) ? CLI_FAIL(app, "--%s needs a value", name) : FW_OK;
}

fw_status cli_length(cli *app, const char *name, const double **length) {
    size_t count;
    FW_TRY(cli_reals(app, name, length, &count));
    if (count > 1 || (count == 1 && !(**length >= 0))) {
        return CLI_FAIL(app, "--%s takes one number from 0 up, not '%.60s'", name,
                        cli_value(app, name));
    }
    *length = count ? *length : NULL;
    return FW_OK;
}

bool cli_value_is(const cli *app, const char *name, const char *word) {
    return cli_flag(app, name) && strcmp(cli_value(app, name), word) == 0;
}

/* A file may have NaN cells besides those of its value, so nan may be listed with one other. */
fw_status cli_no_data(cli *app, const char *name, fw_raster_options *options) {
    const double *values;
    size_t count;
    options->no_data_known = cli_flag(app, name);
    if (!options->no_data_known || cli_value_is(app, name, "none")) {
        return FW_OK;
    }
    FW_TRY(cli_reals(app, name, &values, &count));
    options->nan_too = count == 2 && (isnan(values[0]) || isnan(values[1]));
    options->no_data = values + (options->nan_too && isnan(values[0]));
    return count == 1 || options->nan_too
               ? FW_OK
               : CLI_FAIL(app, "--%s takes one value, or one and nan", name);
}

/* Whether all cells are equal. They must be packed, as a picture's are. */
static bool is_uniform(const fw_array *cells) {
    size_t size = fw_type_size(cells->type);
    const char *first = cells->data;
    return memcmp(first, first + size, (fw_cell_count(cells) - 1) * size) == 0;
}

void cli_note_grid(const cli *app, const fw_raster *raster) {
    for (size_t at = 0; at < raster->notes.count; at++) {
        cli_note("%s: %s", raster->name, raster->notes.items[at]);
    }
    if (raster->shades.alpha && !cli_flag(app, "channel") && is_uniform(&raster->cells)) {
        cli_note("%s: every pixel is equally bright; if the drawing is in the opacity, give "
                 "--channel %zu",
                 raster->name, raster->shades.alpha);
    }
}

void cli_note_nan(const cli *app, const fw_raster *raster, size_t count, const char *one,
                  const char *many) {
    char also[FW_NUMBER_SIZE + 1] = "";
    if (count == 0 || cli_value_is(app, "no-data", "none")) {
        return;
    }
    if (raster->no_data) {
        stpcpy(fw_format_float(also, *raster->no_data, FW_F64), ",");
    }
    cli_note("%s: NaN is not zero, so %zu NaN cell%s %s; if NaN marks missing cells, give "
             "--no-data %snan",
             raster->name, count, count == 1 ? " is" : "s are", count == 1 ? one : many, also);
}

fw_status cli_read_grid(cli *app, const char *path, fw_raster *raster) {
    fw_raster_options options = {0};
    FW_TRY(cli_file_options(app, &options.file));
    FW_TRY(cli_wall_symbols(app, &options));
    FW_TRY(cli_no_data(app, "no-data", &options));
    FW_TRY(fw_raster_read(app->pool, path, &options, raster));
    cli_note_grid(app, raster);
    return FW_OK;
}

/* The pick that an option's value starts with, and where its number starts; or FW_PICK_VALUES. */
static fw_pick find_comparison(char *text, char **number) {
    text = fw_skip_space(text);
    bool or_equal = *text && text[1] == '=';
    *number = text + (*text ? 1 + or_equal : 0);
    return *text == '<'   ? (or_equal ? FW_PICK_AT_MOST : FW_PICK_BELOW)
           : *text == '>' ? (or_equal ? FW_PICK_AT_LEAST : FW_PICK_ABOVE)
                          : FW_PICK_VALUES;
}

static fw_status read_comparison(cli *app, const char *name, fw_selection *selection) {
    char *text, *number;
    double *value;
    FW_TRY(fw_copy_text(app->pool, cli_value(app, name), strlen(cli_value(app, name)), &text));
    FW_TRY(FW_NEW(app->pool, value, 1));
    *selection = (fw_selection){find_comparison(text, &number), value, 1};
    if (selection->pick == FW_PICK_VALUES || !fw_parse_number(fw_trim(number), '.', value) ||
        isnan(*value)) {
        return CLI_FAIL(
            app,
            "--%s takes one comparison with one number, such as '>127' or '<=0.5'; not '%.60s'",
            name, cli_value(app, name));
    }
    return FW_OK;
}

fw_status cli_selection(cli *app, const char *name, fw_selection *selection) {
    if (!cli_flag(app, name)) {
        return FW_OK;
    }
    if (strpbrk(cli_value(app, name), "<>")) {
        return read_comparison(app, name, selection);
    }
    int place = cli_index_in("none|zero|nonzero", cli_value(app, name));
    static const fw_pick PICKS[] = {FW_PICK_VALUES, FW_PICK_NONE, FW_PICK_ZERO, FW_PICK_NONZERO};
    *selection = (fw_selection){.pick = PICKS[place + 1]};
    return place >= 0 ? FW_OK : cli_reals(app, name, &selection->values, &selection->count);
}
