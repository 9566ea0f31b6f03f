#include "cli/output/distance.h"

#include <string.h>
#include <unistd.h>

#include "cli/output/distance_notes.h"
#include "cli/output/outcome.h"
#include "cli/output/print.h"
#include "cli/process.h"
#include "formats/raster/format.h"
#include "formats/raster/picture/picture.h"
#include "formats/text/number.h"
#include "grid/array/view.h"

/* The file that an option names; NULL for "-" too, since printing is the default. */
static const char *file_for(const cli *app, const char *option) {
    const char *path = cli_value(app, option);
    return path && strcmp(path, "-") != 0 ? path : NULL;
}

static fw_status check_distinct(cli *app, const char *option, const char *other) {
    const char *path = file_for(app, option);
    if (path && file_for(app, other) && strcmp(path, file_for(app, other)) == 0) {
        return CLI_FAIL(app, "--%s and --%s name the same file; give each its own", option, other);
    }
    return FW_OK;
}

fw_status cli_check_distance_outputs(cli *app, const fw_raster *raster) {
    static const char *const FILES[] = {"output", "nearest-output", "nearest-value", "directions",
                                        "picture"};
    bool compresses = false;
    FW_TRY(cli_requires(app, "legend", "picture"));
    for (size_t at = 0; at + 1 < FW_COUNT_OF(FILES); at++) {
        for (size_t other = at + 1; other < FW_COUNT_OF(FILES); other++) {
            FW_TRY(check_distinct(app, FILES[at], FILES[other]));
        }
        const char *path = file_for(app, FILES[at]);
        FW_TRY(path ? fw_raster_check_output(app->context, path, raster->cells.dims) : FW_OK);
        compresses |= path && fw_raster_compresses(path);
    }
    if (cli_flag(app, "compress") && !compresses) {
        return CLI_FAIL(app, "--compress is for a TIFF; give -o a name that ends in .tif");
    }
    const char *picture = cli_value(app, "picture");
    return picture ? fw_picture_check_output(app->context, picture) : FW_OK;
}

/* A map's walls are drawn as walls, also where they are its sources. */
static fw_status draw(cli *app, const cli_distance_field *field, const char *path) {
    fw_picture picture = {.grid = &field->walls.grid,
                          .walls = field->walls.selection,
                          .field = &field->distances,
                          .nearest = field->options.nearest,
                          .cells = &field->raster.cells,
                          .legend = cli_flag(app, "legend")};
    if (cli_is_map(&field->raster) && !cli_flag(app, "walls") && !field->options.signed_distance) {
        picture.walls.pick = FW_PICK_NONZERO;
    }
    return fw_picture_write(app->pool, path, &picture);
}

/* An array of the answer, the option that names its file, and its key in JSON. */
typedef struct field_output {
    const char *option;
    const char *key;
    const fw_array *cells; /* NULL if it was not asked for */
    bool values;           /* in a text, all bits set is a number like any other */
} field_output;

enum {
    OUTPUTS = 4
};

static void list_outputs(const cli *app, const cli_distance_field *field,
                         field_output outputs[OUTPUTS]) {
    const fw_distance_options *options = &field->options;
    const fw_array *nearest =
        cli_first_given(app, "nearest nearest-output") ? options->nearest : NULL;
    outputs[0] = (field_output){"output", "distance", &field->distances, false};
    outputs[1] = (field_output){"nearest-output", "nearest", nearest, false};
    outputs[2] = (field_output){"nearest-value", "nearest_value", options->nearest_value, true};
    outputs[3] = (field_output){"directions", "directions", options->directions, true};
}

/* Directions have a no-data value of their own, 255, which a text shows as it is. */
static fw_status write_file(cli *app, const cli_distance_field *field, const field_output *output) {
    const char *path = file_for(app, output->option);
    fw_raster like = field->raster;
    fw_write_style style = {cli_flag(app, "compress"), output->values};
    if (output->cells == &field->directions) {
        like.no_data = NULL;
        style.values = fw_format_of_path(path)->is_text;
    }
    const char *lost = fw_raster_lost_place(path, &like);
    FW_TRY(fw_raster_write(app->pool, path, output->cells, &like, style));
    if (lost) {
        cli_note("%s: %s", path, lost);
    }
    return FW_OK;
}

static fw_status write_files(cli *app, const cli_distance_field *field) {
    const char *picture = cli_value(app, "picture");
    field_output outputs[OUTPUTS];
    list_outputs(app, field, outputs);
    for (size_t at = 0; at < OUTPUTS; at++) {
        FW_TRY(file_for(app, outputs[at].option) ? write_file(app, field, &outputs[at]) : FW_OK);
    }
    return picture ? draw(app, field, picture) : FW_OK;
}

static void print_numbers(const size_t *numbers, size_t count) {
    for (size_t at = 0; at < count; at++) {
        printf("%s%zu", at ? "," : "", numbers[at]);
    }
}

static void print_farthest(const cli *app, const fw_array *distances,
                           const fw_farthest_cell *farthest) {
    if (!farthest->found) {
        fputs(app->json ? "{\"farthest\":null,\"at\":null" : "-1\n", stdout);
        return;
    }
    char number[FW_NUMBER_SIZE + 1];
    *(fw_is_floating(distances->type) ? fw_format_float(number, farthest->distance, distances->type)
                                      : fw_format_whole(number, (uint64_t)farthest->distance)) =
        '\0';
    printf(app->json ? "{\"farthest\":%s,\"at\":[" : "%s at ", number);
    print_numbers(farthest->at, distances->dims);
    fputs(app->json ? "]" : "\n", stdout);
}

/* A terminal is spared the arrays where a picture or the nearest values are the answer. */
static bool is_printed(const cli *app, const char *option) {
    bool spared = (cli_flag(app, "picture") || file_for(app, "nearest-value")) && !app->json &&
                  isatty(STDOUT_FILENO);
    return cli_flag(app, option) ? !file_for(app, option) : !spared;
}

static fw_status print_cells(cli *app, const field_output *output, bool first) {
    fw_print_style style = {' ', "-1", .values = output->values};
    if (app->json) {
        printf(",\"%s\":", output->key);
        style = (fw_print_style){',', "null", true, true, output->values};
    }
    fputs(first || app->json ? "" : "\n", stdout);
    return fw_print_cells(app->context, stdout, output->cells, &style);
}

/* Prints what has not gone to a file, and leaves a JSON object open. */
static fw_status print_answer(cli *app, const cli_distance_field *field,
                              const fw_farthest_cell *farthest, size_t unreached) {
    bool first = true;
    if (cli_flag(app, "farthest")) {
        print_farthest(app, &field->distances, farthest);
        if (app->json && unreached > 0) {
            printf(",\"unreached\":%zu", unreached);
        }
        first = false;
    } else if (app->json) {
        fputs("{\"shape\":[", stdout);
        print_numbers(field->distances.shape, field->distances.dims);
        putchar(']');
    }
    field_output outputs[OUTPUTS];
    list_outputs(app, field, outputs);
    for (size_t at = first ? 0 : 1; at < OUTPUTS; at++) {
        if (outputs[at].cells && is_printed(app, outputs[at].option)) {
            FW_TRY(print_cells(app, &outputs[at], first));
            first = false;
        }
    }
    return FW_OK;
}

/* Without --farthest the caller needs only `found`, which the first row usually settles. */
static fw_status find_farthest(cli *app, const fw_array *distances, fw_farthest_cell *farthest) {
    fw_array row = fw_array_packed(distances->data, distances->type, 1,
                                   &distances->shape[distances->dims - 1]);
    FW_TRY(fw_farthest(app->context, &row, farthest));
    bool enough = farthest->found && !cli_flag(app, "farthest");
    return enough ? FW_OK : fw_farthest(app->context, distances, farthest);
}

static bool minus_one_is_ambiguous(const cli *app, const cli_distance_field *field) {
    const fw_distance_options *options = &field->options;
    bool printed = !app->json && !cli_flag(app, "farthest") && is_printed(app, "output");
    return printed && options->signed_distance &&
           (options->max_distance || options->no_data || options->walls.pick != FW_PICK_NONE);
}

fw_status cli_answer_distance(cli *app, const cli_distance_field *field) {
    fw_farthest_cell farthest;
    size_t unreached = 0;
    FW_TRY(find_farthest(app, &field->distances, &farthest));
    FW_TRY(cli_flag(app, "farthest") ? cli_count_unreached(app, field, &unreached) : FW_OK);
    FW_TRY(write_files(app, field));
    cli_clear_progress();
    FW_TRY(print_answer(app, field, &farthest, unreached));
    if (field->layers) {
        cli_print_stats(app, field->layers);
    }
    fputs(app->json ? "}\n" : "", stdout);
    if (farthest.found && unreached > 0) {
        cli_note("%zu open cell%s not reached; the farthest is that of the others", unreached,
                 unreached == 1 ? " is" : "s are");
    } else if (farthest.found && minus_one_is_ambiguous(app, field)) {
        cli_note("here -1 may be a distance or an unreached cell; --json tells them apart");
    }
    return cli_note_distances(app, field, farthest.found);
}
