#include "grid.h"

#include <math.h>

#include "formats/raster/cells.h"
#include "formats/raster/format.h"

enum {
    MOST_CELLS = 1 << 12 /* that are looked at; more only take longer */
};

static double cell_at(const fw_array *cells, size_t index) {
    size_t columns = fw_row_length(cells);
    return fw_load_in_row(cells, fw_row_at(cells, index / columns), index % columns);
}

/* A writer has its own mark for what is not finite, so `finite` leaves those cells out. */
static void require_equal(const fw_array *cells, const fw_array *copy, bool finite) {
    REQUIRE(fw_cell_count(cells) == fw_cell_count(copy));
    REQUIRE(fw_row_length(cells) == fw_row_length(copy));
    for (size_t at = 0, count = FW_MIN(fw_cell_count(cells), MOST_CELLS); at < count; at++) {
        double value = cell_at(cells, at);
        double copied = cell_at(copy, at);
        REQUIRE(value == copied || (finite ? !isfinite(value) : isnan(value) && isnan(copied)));
    }
}

/* In a whole type, a text's writer would take the greatest value for "not reached". */
static bool make_floats(fw_pool *pool, const fw_array *cells, fw_array *floats) {
    bool made = fuzz_ok(pool, fw_new_cells(pool, FW_F64, cells->dims, cells->shape, floats));
    for (size_t at = 0, count = made ? fw_cell_count(cells) : 0; at < count; at++) {
        ((double *)floats->data)[at] = cell_at(cells, at);
    }
    return made;
}

static void write_and_read(fw_pool *pool, const fw_raster *raster) {
    static const char *const BINARY[] = {".npy", ".tif", ".ome.tif", ".nii", ".pgm", ".png"};
    static const char *const TEXT[] = {".json", ".txt", ".asc"};
    bool text = fuzz_choice(2);
    const char *ending =
        text ? TEXT[fuzz_choice(FW_COUNT_OF(TEXT))] : BINARY[fuzz_choice(FW_COUNT_OF(BINARY))];
    const fw_output_format *format = fw_format_of_path(ending);
    fw_array cells = raster->cells;
    bool grey = !text && format->most_dims == 2;
    if ((grey && cells.type > FW_U16) || (text && !make_floats(pool, &raster->cells, &cells)) ||
        !fuzz_ok(pool, fw_raster_check_output(pool->context, ending, cells.dims))) {
        return;
    }
    FILE *scratch = fuzz_scratch();
    fw_grid_output out = {pool, ending, format, &cells, raster, {.compress = fuzz_choice(2)}};
    if (!fuzz_accepted(pool, format->write(&out, scratch))) {
        return;
    }
    fw_bytes bytes = fuzz_written(pool, scratch);
    fw_raster_options plain = {
        .file = {.separator = ' ', .header_known = true, .index = FW_HINT_NO, .planes = FW_HINT_NO},
        .no_data_known = true};
    fw_raster copy;
    if (fuzz_accepted(pool, fw_raster_decode(pool, &bytes, &plain, &copy))) {
        require_equal(&cells, &copy.cells, true);
    }
}

static void use(fw_pool *pool, const fw_raster *raster) {
    if (raster->kind == FW_GRID_PICTURE) {
        fuzz_accepted(pool, fw_raster_dark(pool, raster, true, &(fw_array){0}));
    }
    if (raster->kind == FW_GRID_MAZE) {
        const fw_maze *maze = &raster->maze;
        REQUIRE(fw_check_cell(pool->context, &raster->cells, maze->start, "S") == FW_OK);
        for (size_t goal = 0; goal < maze->goal_count; goal++) {
            REQUIRE(fw_check_cell(pool->context, &raster->cells, maze->goals + 2 * goal, "G") ==
                    FW_OK);
        }
        fuzz_accepted(pool, fw_print_maze(pool, fuzz_scratch(), raster, maze->start, 1));
    }
    write_and_read(pool, raster);
}

void fuzz_grid(fw_pool *pool, const char *data, size_t size, const char *formats,
               fw_raster_options options) {
    fw_bytes bytes = fuzz_bytes(pool, data, size);
    const fw_binary_format *format = fw_format_of_bytes(&bytes);
    fw_raster raster;
    if (!strstr(formats, format ? format->name : fw_format_of_text(bytes.data)->name) ||
        !fuzz_ok(pool, fw_raster_decode(pool, &bytes, &options, &raster))) {
        return;
    }
    REQUIRE(fw_check_array(pool->context, &raster.cells, "the grid") == FW_OK);
    REQUIRE(fw_cell_count(&raster.cells) > 0);
    fuzz_filling = (unsigned char)~fuzz_filling;
    bytes = fuzz_bytes(pool, data, size);
    fw_raster again;
    if (fuzz_accepted(pool, fw_raster_decode(pool, &bytes, &options, &again))) {
        require_equal(&raster.cells, &again.cells, false);
    }
    if (fw_cell_count(&raster.cells) <= MOST_CELLS) {
        use(pool, &raster);
    }
}
