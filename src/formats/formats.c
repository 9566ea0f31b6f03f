/* The public calls of libfewest-formats. Each checks its arguments and calls a folder's reader. */
#include "fewest/formats.h"

#include <string.h>

#include "formats/list/list.h"
#include "formats/puzzle/puzzle.h"
#include "formats/raster/format.h"
#include "formats/raster/geo/frame.h"
#include "grid/array/view.h"

struct fw_grid {
    fw_pool pool;
    fw_raster raster;
    bool has_spacing;
    double spacing[FW_MAX_DIMS];
    size_t axes[FW_MAX_DIMS];
    size_t axis_count;
};

static fw_status take_file(fw_context *context, const char *path, const fw_file_options *given,
                           fw_file_options *file) {
    FW_TRY(fw_require(context, path, "the path"));
    FW_TRY(fw_read_options(context, given, file, sizeof *file));
    file->header_known |= file->header > 0;
    file->column_known |= file->column > 0;
    const char *wrong = !strchr(" \t,;\1", file->separator)   ? "separator"
                        : !strchr(".,", file->decimal)        ? "decimal"
                        : (unsigned)file->index > FW_HINT_NO  ? "index"
                        : (unsigned)file->planes > FW_HINT_NO ? "planes"
                                                              : NULL;
    return wrong ? FW_REFUSE(context, "`%s` is not a value that formats.h lists", wrong) : FW_OK;
}

static fw_status read_records(fw_pool *pool, const char *path, const fw_file_options *given,
                              fw_file_options *file, fw_text *text) {
    FW_TRY(take_file(pool->context, path, given, file));
    return fw_text_read_records(pool, path, file->encoding, text);
}

static void give_note(const fw_file_options *file, const char *name, const char *note) {
    if (note && file->note) {
        file->note(file->user, name, note);
    }
}

/* fw_words_create gives the number of a word that is too long; the user needs its line. */
static void locate_long_word(fw_context *context, const fw_list *list,
                             const fw_words_options *options) {
    char key[FW_MAX_WORD];
    for (size_t at = 0; at < list->count; at++) {
        const char *word = list->items[at];
        if (strlen(word) > FW_MAX_WORD || options->key(options->user, word, key) > FW_MAX_WORD) {
            fw_set_error(context, "the word '%.30s...' is longer than %d bytes", word, FW_MAX_WORD);
            fw_list_locate(context, list, at);
            return;
        }
    }
}

static fw_status read_words(fw_pool *pool, const char *path, const fw_file_options *given_file,
                            const fw_words_options *given, fw_words **words) {
    fw_words_options options;
    fw_file_options file;
    fw_text text;
    fw_list list;
    FW_TRY(fw_require(pool->context, words, "the place for the words"));
    *words = NULL;
    FW_TRY(fw_read_options(pool->context, given, &options, sizeof options));
    FW_TRY(take_file(pool->context, path, given_file, &file));
    FW_TRY(fw_text_read(pool, path, file.encoding, &text));
    FW_TRY(fw_parse_list(pool, &text, FW_LIST_WORDS, &file, &list));
    if (file.no_names) {
        fw_drop_names(&list);
    }
    if (!options.key) {
        fw_use_folding(&options, 0);
    }
    options.struct_size = sizeof options;
    options.frequencies = list.frequencies;
    fw_status status = fw_words_create(pool->context, list.items, list.count, &options, words);
    if (status == FW_ERROR_ARGUMENT) {
        locate_long_word(pool->context, &list, &options);
    }
    for (size_t at = 0; status == FW_OK && at < list.notes.count; at++) {
        give_note(&file, list.name, list.notes.items[at]);
    }
    return status;
}

fw_status fw_words_read(fw_context *context, const char *path, const fw_file_options *file,
                        const fw_words_options *options, fw_words **words) {
    fw_context fallback;
    fw_pool pool = fw_pool_make(fw_enter(context, &fallback));
    return fw_pool_finish(&pool, read_words(&pool, path, file, options, words));
}

static fw_status read_puzzle(fw_pool *pool, const char *path, const fw_file_options *given_file,
                             const fw_puzzle_options *given, fw_puzzle **puzzle) {
    fw_file_options file;
    fw_puzzle_options options;
    fw_text text;
    FW_TRY(fw_require(pool->context, puzzle, "the place for the puzzle"));
    *puzzle = NULL;
    FW_TRY(fw_read_options(pool->context, given, &options, sizeof options));
    fw_notes notes = {0};
    FW_TRY(read_records(pool, path, given_file, &file, &text));
    FW_TRY(fw_parse_puzzle(pool, &text, &options, &notes));
    for (size_t at = 0; at < notes.count; at++) {
        give_note(&file, text.name, notes.items[at]);
    }
    return fw_puzzle_create(pool->context, &options, puzzle);
}

fw_status fw_puzzle_read(fw_context *context, const char *path, const fw_file_options *file,
                         const fw_puzzle_options *options, fw_puzzle **puzzle) {
    fw_context fallback;
    fw_pool pool = fw_pool_make(fw_enter(context, &fallback));
    return fw_pool_finish(&pool, read_puzzle(&pool, path, file, options, puzzle));
}

static fw_status read_scrambles(fw_pool *pool, const char *path, const fw_file_options *file,
                                const fw_puzzle *puzzle, fw_take_scramble *take, void *user) {
    fw_text text;
    fw_scramble *scrambles;
    size_t count;
    FW_TRY(fw_require(pool->context, puzzle, "the puzzle"));
    FW_TRY(take ? FW_OK : FW_REFUSE(pool->context, "the function that takes scrambles is NULL"));
    FW_TRY(read_records(pool, path, file, &(fw_file_options){0}, &text));
    FW_TRY(fw_parse_scrambles(pool, &text, puzzle, &scrambles, &count));
    for (size_t at = 0; at < count; at++) {
        if (take(user, scrambles[at].name, scrambles[at].position) != FW_OK) {
            return FW_FAIL(pool->context, FW_ERROR_CALLBACK, "the scrambles' callback failed");
        }
    }
    return FW_OK;
}

fw_status fw_scrambles_read(fw_context *context, const char *path, const fw_file_options *file,
                            const fw_puzzle *puzzle, fw_take_scramble *take, void *user) {
    fw_context fallback;
    fw_pool pool = fw_pool_make(fw_enter(context, &fallback));
    return fw_pool_finish(&pool, read_scrambles(&pool, path, file, puzzle, take, user));
}

static void describe_axes(fw_grid *grid) {
    const fw_raster *raster = &grid->raster;
    grid->has_spacing = fw_raster_spacing(raster, grid->spacing);
    grid->axis_count = fw_space_axes(&raster->scan, raster->cells.dims, grid->axes);
}

static fw_status read_grid(fw_grid *grid, const char *path, const fw_file_options *given) {
    fw_raster_options options = {0};
    char *name;
    FW_TRY(take_file(grid->pool.context, path, given, &options.file));
    FW_TRY(fw_copy_text(&grid->pool, path, strlen(path), &name));
    FW_TRY(fw_raster_read(&grid->pool, name, &options, &grid->raster));
    describe_axes(grid);
    for (size_t at = 0; at < grid->raster.notes.count; at++) {
        give_note(&options.file, grid->raster.name, grid->raster.notes.items[at]);
    }
    return FW_OK;
}

fw_status fw_grid_read(fw_context *context, const char *path, const fw_file_options *file,
                       fw_grid **grid) {
    fw_context fallback;
    context = fw_enter(context, &fallback);
    FW_TRY(fw_require(context, grid, "the place for the grid"));
    FW_TRY(fw_handle_create(context, sizeof **grid, grid));
    return fw_handle_finish(grid, read_grid(*grid, path, file));
}

fw_status fw_grid_dark(fw_context *context, const fw_grid *picture, fw_grid **map) {
    fw_context fallback;
    context = fw_enter(context, &fallback);
    FW_TRY(fw_require(context, map, "the place for the map"));
    *map = NULL;
    if (!picture || picture->raster.kind != FW_GRID_PICTURE) {
        return FW_REFUSE(context, "the grid is not a picture, so it has no dark pixels");
    }
    FW_TRY(fw_handle_create(context, sizeof **map, map));
    fw_raster *walls = &(*map)->raster;
    walls->kind = FW_GRID_MAP;
    fw_status status = fw_raster_dark(&(*map)->pool, &picture->raster, true, &walls->cells);
    describe_axes(*map);
    return fw_handle_finish(map, status);
}

void fw_grid_free(fw_grid *grid) {
    if (grid) {
        fw_pool_clear(&grid->pool);
    }
}

fw_grid_kind fw_grid_kind_of(const fw_grid *grid) {
    return grid->raster.kind;
}

const fw_array *fw_grid_cells(const fw_grid *grid) {
    return &grid->raster.cells;
}

const double *fw_grid_no_data(const fw_grid *grid) {
    return grid->raster.no_data;
}

const double *fw_grid_spacing(const fw_grid *grid) {
    return grid->has_spacing ? grid->spacing : NULL;
}

const size_t *fw_grid_axes(const fw_grid *grid, size_t *count) {
    *count = grid->axis_count;
    return grid->axes;
}

bool fw_grid_in_degrees(const fw_grid *grid) {
    return grid->raster.geo.unit == FW_UNIT_DEGREE;
}

const size_t *fw_grid_start(const fw_grid *grid) {
    return grid->raster.maze.has_start ? grid->raster.maze.start : NULL;
}

const size_t *fw_grid_goal(const fw_grid *grid) {
    return grid->raster.maze.goal_count == 1 ? grid->raster.maze.goals : NULL;
}

const size_t *fw_grid_goals(const fw_grid *grid, size_t *count) {
    *count = grid->raster.maze.goal_count;
    return *count > 0 ? grid->raster.maze.goals : NULL;
}

fw_status fw_grid_cell(fw_context *context, const fw_grid *grid, double x, double y, size_t *cell) {
    fw_context fallback;
    context = fw_enter(context, &fallback);
    FW_TRY(fw_require(context, grid, "the grid"));
    FW_TRY(fw_require(context, cell, "the place for the cell"));
    return fw_cell_at_point(context, &grid->raster, x, y, cell);
}

fw_status fw_grid_xy(fw_context *context, const fw_grid *grid, size_t row, size_t column,
                     double *xy) {
    fw_context fallback;
    const size_t cell[] = {row, column};
    context = fw_enter(context, &fallback);
    FW_TRY(fw_require(context, grid, "the grid"));
    FW_TRY(fw_require(context, xy, "the place for the point"));
    FW_TRY(fw_check_placed(context, &grid->raster));
    FW_TRY(fw_check_cell(context, &grid->raster.cells, cell, "the cell"));
    fw_centre_of_cell(&grid->raster.geo, cell, xy);
    return FW_OK;
}

fw_status fw_grid_coordinates(fw_context *context, const fw_grid *grid, double *latitudes,
                              double *longitudes) {
    fw_context fallback;
    context = fw_enter(context, &fallback);
    FW_TRY(fw_require(context, grid, "the grid"));
    FW_TRY(fw_require(context, latitudes, "the place for the latitudes"));
    FW_TRY(fw_require(context, longitudes, "the place for the longitudes"));
    return fw_list_degrees(context, &grid->raster, latitudes, longitudes);
}

fw_status fw_grid_write_with(fw_context *context, const char *path, const fw_array *distances,
                             const fw_grid *like, const fw_file_options *file) {
    fw_context fallback;
    fw_file_options options;
    context = fw_enter(context, &fallback);
    FW_TRY(take_file(context, path, file, &options));
    FW_TRY(fw_check_array_like(context, distances, "the array of distances",
                               like ? &like->raster.cells : distances));
    if (fw_cell_count(distances) == 0) {
        return FW_REFUSE(context, "the array of distances has no cells");
    }
    if (options.compress && !fw_raster_compresses(path)) {
        return FW_REFUSE(context, "%s: only a TIFF can be compressed, or NIfTI named .nii.gz",
                         path);
    }
    const fw_raster *raster = like ? &like->raster : NULL;
    const char *lost = raster ? fw_raster_lost_place(path, raster) : NULL;
    if (lost && fw_is_georeferenced(&raster->geo) && !options.note &&
        fw_format_of_path(path) == fw_format_of_path(".asc")) {
        return fw_in_file(context, path,
                          fw_refuse_esri_place(context)); /* it would state a wrong one */
    }
    fw_pool pool = fw_pool_make(context);
    fw_write_style style = {options.compress, options.values};
    FW_TRY(fw_pool_finish(&pool, fw_raster_write(&pool, path, distances, raster, style)));
    give_note(&options, path, lost);
    return FW_OK;
}

fw_status fw_grid_write(fw_context *context, const char *path, const fw_array *distances,
                        const fw_grid *like) {
    return fw_grid_write_with(context, path, distances, like, NULL);
}
