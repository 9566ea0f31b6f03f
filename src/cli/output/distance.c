#include "cli/output/distance.h"

#include <string.h>

#include "cli/output/distance_notes.h"
#include "cli/output/outcome.h"
#include "cli/output/print.h"
#include "cli/process.h"
#include "formats/raster/format.h"
#include "formats/raster/image/picture.h"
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
    static const char *const FILES[] = {"output", "nearest-output", "directions", "picture"};
    for (size_t at = 0; at + 1 < FW_COUNT_OF(FILES); at++) {
        for (size_t other = at + 1; other < FW_COUNT_OF(FILES); other++) {
            FW_TRY(check_distinct(app, FILES[at], FILES[other]));
        }
        const char *path = file_for(app, FILES[at]);
        FW_TRY(path ? fw_raster_check_output(app->context, path, raster->cells.dims) : FW_OK);
    }
    const char *picture = cli_value(app, "picture");
    return picture ? fw_picture_check_output(app->context, picture) : FW_OK;
}

/* A map's walls are drawn as walls, also where they are its sources. */
static fw_status draw(cli *app, const cli_distance_field *field, const char *path) {
    fw_picture picture = {
        .grid = &field->walls.grid, .walls = field->walls.selection, .field = &field->distances};
    if (cli_is_map(&field->raster) && !cli_flag(app, "walls") && !field->options.signed_distance) {
        picture.walls.pick = FW_PICK_NONZERO;
    }
    return fw_picture_write(app->pool, path, &picture);
}

static fw_status write_file(cli *app, const char *path, const fw_array *cells,
                            const fw_raster *like) {
    const char *lost = fw_raster_lost_place(path, like);
    FW_TRY(fw_raster_write(app->pool, path, cells, like));
    if (lost) {
        cli_note("%s: %s", path, lost);
    }
    return FW_OK;
}

/* In a text, the writers would put -1 for a byte of 255, so there the codes are made wider. */
static fw_status codes_for(cli *app, const char *path, const fw_array *bytes, fw_array *codes) {
    *codes = *bytes;
    if (!fw_format_of_path(path)->is_text) {
        return FW_OK;
    }
    FW_TRY(cli_new_array_like(app, bytes, FW_U16, codes));
    for (size_t at = 0, count = fw_cell_count(bytes); at < count; at++) {
        ((uint16_t *)codes->data)[at] = ((const uint8_t *)bytes->data)[at];
    }
    return FW_OK;
}

static fw_status write_files(cli *app, const cli_distance_field *field) {
    const char *output = file_for(app, "output");
    const char *nearest = file_for(app, "nearest-output");
    const char *directions = file_for(app, "directions");
    const char *picture = cli_value(app, "picture");
    if (output) {
        FW_TRY(write_file(app, output, &field->distances, &field->raster));
    }
    if (nearest) {
        FW_TRY(write_file(app, nearest, &field->nearest, &field->raster));
    }
    if (directions) {
        fw_array codes;
        FW_TRY(codes_for(app, directions, &field->directions, &codes));
        FW_TRY(write_file(app, directions, &codes, &field->raster));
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

static fw_status print_cells(cli *app, const char *key, const fw_array *cells, bool first) {
    if (app->json) {
        printf(",\"%s\":", key);
        return fw_print_json_cells(app->context, stdout, cells, "null");
    }
    fputs(first ? "" : "\n", stdout);
    return fw_print_rows(app->context, stdout, cells);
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
    if (first && !file_for(app, "output")) {
        FW_TRY(print_cells(app, "distance", &field->distances, first));
        first = false;
    }
    if (field->options.nearest && !file_for(app, "nearest-output")) {
        FW_TRY(print_cells(app, "nearest", &field->nearest, first));
        first = false;
    }
    if (field->options.directions && !file_for(app, "directions")) {
        fw_array codes;
        FW_TRY(codes_for(app, "-", &field->directions, &codes));
        FW_TRY(print_cells(app, "directions", &codes, first));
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
    bool printed = !app->json && !cli_flag(app, "farthest") && !file_for(app, "output");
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
