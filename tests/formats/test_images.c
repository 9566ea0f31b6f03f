/* The binary formats: round trips, files cut short, and failing allocations. */
#include <unistd.h>

#include "formats/raster/format.h"
#include "formats/raster/picture/picture.h"
#include "grids.h"

static const char *const NAMES[] = {"out.npy", "out.pgm", "out.png", "out.tif"};
static const uint16_t CELLS[] = {0, 1, 300, 4, 5, 65534, 7, 8, 9, 10, 11, 12};
static char folder[] = "/tmp/fewest-XXXXXX";

/* A transposed view. */
static fw_array sample(void) {
    return (fw_array){(void *)CELLS, FW_U16, 2, .shape = {4, 3}, .strides = {2, 8}};
}

static fw_status write_and_read(fw_context *context, void *name) {
    fw_pool pool = fw_pool_make(context);
    fw_array cells = sample();
    fw_raster raster;
    fw_status status = fw_raster_write(&pool, name, &cells, NULL, (fw_write_style){0});
    status = status ? status : fw_raster_read(&pool, name, NULL, &raster);
    if (status == FW_OK) {
        char *text = printed(context, &raster.cells, true);
        assert_string_equal(text, "[[0,5,9],[1,65534,10],[300,7,11],[4,8,12]]");
        free(text);
    }
    fw_pool_clear(&pool);
    return status;
}

TEST(a_view_comes_back_from_each_format_whichever_allocation_fails) {
    for (size_t at = 0; at < FW_COUNT_OF(NAMES); at++) {
        if (fw_format_of_path(NAMES[at])->write) {
            fail_each_allocation(write_and_read, (void *)NAMES[at]);
            assert_int_equal(unlink(NAMES[at]), 0);
        }
    }
}

static void assert_no_start_reads(fw_pool *pool, const fw_bytes *file) {
    for (size_t size = 1; size < file->size; size++) {
        assert_fails(pool->context,
                     decode_grid(pool, file->data, size, (fw_raster_options){0}, &(fw_raster){0}),
                     FW_ERROR_ARGUMENT, "grid");
    }
}

TEST(a_file_cut_anywhere_is_refused) {
    fw_context *context = context_with((fw_context_options){0});
    fw_pool pool = fw_pool_make(context);
    for (size_t at = 0; at < FW_COUNT_OF(NAMES); at++) {
        fw_bytes file;
        if (!fw_format_of_path(NAMES[at])->write) {
            assert_fails(context, write_and_read(context, (void *)NAMES[at]), FW_ERROR_ARGUMENT,
                         "this build has no");
            continue;
        }
        assert_ok(write_and_read(context, (void *)NAMES[at]));
        assert_ok(fw_read_file(&pool, NAMES[at], &file));
        assert_int_equal(unlink(NAMES[at]), 0);
        assert_no_start_reads(&pool, &file);
        assert_survives_damage(file.data, file.size);
    }
    fw_pool_clear(&pool);
    fw_context_free(context);
}

static fw_status draw_volume(fw_context *context, void *drawn) {
    fw_pool pool = fw_pool_make(context);
    fw_array cells = fw_array_packed(CELLS, FW_U16, 3, (size_t[]){2, 2, 3});
    fw_picture picture = {.grid = &cells,
                          .field = &cells,
                          .route = (size_t[]){0, 0, 0, 1, 0, 0, 1, 0, 1},
                          .route_cells = 3};
    fw_raster raster;
    fw_status status = fw_picture_write(&pool, drawn, &picture);
    status = status
                 ? status
                 : fw_raster_read(&pool, drawn, &(fw_raster_options){.file.channel = 1}, &raster);
    if (status == FW_OK) {
        const uint8_t *ink = raster.cells.data;
        size_t width = raster.cells.shape[1];
        assert_true(raster.cells.shape[0] == 2 * 48 && width == 7 * 48);
        assert_int_equal(ink[24 * width + 24], FW_COLOUR_SOURCE);
        assert_int_equal(ink[24 * width + 3 * 48 + 24], FW_COLOUR_BLANK);
        assert_int_equal(ink[24 * width + 5 * 48], FW_COLOUR_ROUTE);
        assert_int_equal(ink[72 * width + 2 * 48 + 24], FW_COLOURS - 1);
    }
    fw_pool_clear(&pool);
    return status;
}

TEST(a_volumes_planes_are_drawn_side_by_side_with_the_route) {
    if (!fw_format_of_path("out.png")->write) {
        skip();
    }
    fail_each_allocation(draw_volume, "out.png");
    assert_int_equal(unlink("out.png"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_view_comes_back_from_each_format_whichever_allocation_fails),
        cmocka_unit_test(a_file_cut_anywhere_is_refused),
        cmocka_unit_test(a_volumes_planes_are_drawn_side_by_side_with_the_route),
    };
    REQUIRE(mkdtemp(folder) && chdir(folder) == 0);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return failures + (rmdir(folder) != 0);
}
