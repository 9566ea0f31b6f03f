#include "cli/output/distance_notes.h"

#include <math.h>

#include "cli/output/print.h"
#include "formats/raster/cells.h"
#include "grid/array/select.h"

/* Counts the open cells at which an array of the grid's shape has that value. */
static fw_status count_open(cli *app, const cli_distance_field *field, const fw_array *array,
                            double value, size_t *count) {
    const fw_raster *raster = &field->raster;
    const fw_costs *costs = &field->costs.costs;
    const double *no_data = costs->cells ? costs->no_data : raster->no_data;
    const double no_ground[] = {no_data ? *no_data : NAN, NAN, INFINITY};
    fw_selector chosen, walls, missing;
    FW_TRY(fw_selector_make(app->context, array, (fw_selection){FW_PICK_VALUES, &value, 1},
                            FW_PICK_NONE, "cells", &chosen));
    FW_TRY(fw_selector_make(app->context, &field->walls.grid, field->walls.selection, FW_PICK_NONE,
                            "walls", &walls));
    FW_TRY(fw_selector_make(
        app->context, costs->cells ? costs->cells : &raster->cells,
        (fw_selection){FW_PICK_VALUES, no_ground, costs->cells ? 3 : no_data != NULL}, FW_PICK_NONE,
        "missing cells", &missing));
    size_t words = fw_bits_words(fw_row_length(array));
    uint64_t *bits;
    FW_TRY(FW_NEW(app->pool, bits, 3 * words));
    *count = 0;
    for (size_t row = 0, rows = fw_row_count(array); row < rows; row++) {
        fw_select_row(&chosen, row, bits);
        fw_select_row(&walls, row, bits + words);
        fw_select_row(&missing, row, bits + 2 * words);
        for (size_t at = 0; at < words; at++) {
            *count += fw_bit_count(bits[at] & ~bits[words + at] & ~bits[2 * words + at]);
        }
        FW_TRY(fw_poll_row(app->context, row, fw_row_length(array)));
    }
    fw_free(app->pool, bits);
    return FW_OK;
}

fw_status cli_count_unreached(cli *app, const cli_distance_field *field, size_t *count) {
    return count_open(app, field, &field->distances, fw_unreached_value(field->distances.type),
                      count);
}

static fw_status note_nan_sources(cli *app, const cli_distance_field *field) {
    const fw_raster *raster = &field->raster;
    size_t count = 0;
    bool is_missing = raster->no_data && isnan(*raster->no_data);
    if (field->options.sources.pick == FW_PICK_NONZERO && !is_missing &&
        fw_is_floating(raster->cells.type)) {
        FW_TRY(count_open(app, field, &raster->cells, NAN, &count));
    }
    cli_note_nan(app, raster, count, "a source", "sources");
    return FW_OK;
}

/* Whether any cell but the sources was reached. The first row usually settles it. */
static fw_status reaches_beyond_sources(cli *app, const fw_array *distances, bool *reaches) {
    fw_array row = fw_array_packed(distances->data, distances->type, 1,
                                   &distances->shape[distances->dims - 1]);
    fw_farthest_cell farthest;
    FW_TRY(fw_farthest(app->context, &row, &farthest));
    FW_TRY(farthest.distance > 0 ? FW_OK : fw_farthest(app->context, distances, &farthest));
    *reaches = farthest.distance > 0;
    return FW_OK;
}

/* Programs that burn shapes into a raster often name its background of 0 as no-data. In a PNG that
 * becomes a clear colour, and the cells have been given another value. */
static fw_status note_missing_background(cli *app, const cli_distance_field *field) {
    const fw_raster *raster = &field->raster;
    const double *value = raster->no_data;
    bool reaches;
    bool passable = field->options.cost && !field->costs.is_grid;
    if (!value || cli_flag(app, "no-data") || passable ||
        (*value != 0 && raster->kind != FW_GRID_PICTURE)) {
        return FW_OK;
    }
    FW_TRY(reaches_beyond_sources(app, &field->distances, &reaches));
    if (!reaches && fw_has_cell_between(&raster->cells, *value, *value)) {
        cli_note("%s: %s are neither sources nor reached; if they are data, give --no-data none",
                 raster->name,
                 *value == 0 ? "its no-data value is 0, so its zeros"
                             : "its masked or clear pixels");
    }
    return FW_OK;
}

static const char *why_unreached(const cli_distance_field *field) {
    const fw_distance_options *options = &field->options;
    if (options->labels || options->signed_distance) {
        return options->max_distance ? "no border lies within --max-distance"
                                     : "the grid has no border between regions";
    }
    return field->walls.selection.pick == FW_PICK_NONE && !options->cost
               ? "the grid has no source (--sources or --from chooses them)"
               : "the grid has no source outside its walls (--sources or --from chooses them)";
}

fw_status cli_note_distances(cli *app, const cli_distance_field *field, bool reached) {
    const fw_distance_options *options = &field->options;
    if (!reached) {
        cli_note("nothing is reached: %s", why_unreached(field));
    }
    if (options->nearest_value && options->sources.pick == FW_PICK_DEFAULT &&
        options->from_count == 0 && !options->labels && !options->signed_distance) {
        cli_note("the sources are the zeros, so every nearest value is 0; to grow labels, give "
                 "--sources nonzero");
    }
    if (options->nearest_value && field->raster.shades.of_colours) {
        cli_note("%s: the nearest values are its colours' brightness, which two labels may share; "
                 "--channel 1 reads a palette's indices",
                 field->raster.name);
    }
    FW_TRY(note_missing_background(app, field));
    return note_nan_sources(app, field);
}
