/* Great-circle distance, against the angle to every source in turn. */
#include <math.h>

#include "fewest/distance.h"
#include "unit.h"

#define OPTIONS(...) \
    (&(fw_distance_options){sizeof(fw_distance_options), FW_GEOGRAPHIC, __VA_ARGS__})

enum {
    SIDE = 24
};

static size_t shape[2];
static double latitudes[SIDE];
static double longitudes[SIDE];
static uint8_t cells[SIDE * SIDE];
static double points[SIDE * SIDE][3];
static double found[SIDE * SIDE];
static int32_t nearest[SIDE * SIDE];

static double random_unit(void) {
    return (double)(random_bits() >> 11) * 0x1p-53;
}

/* The whole globe, by cells or with both poles and the date line twice; or a part, large or tiny.
 */
static void choose_coordinates(void) {
    size_t kind = random_below(5);
    double size = kind == 4 ? 1e-5 : 1;
    double south = -90 + 90 * random_unit();
    double west = 540 * random_unit() - 270;
    double signs[] = {random_below(2) ? 1 : -1, random_below(4) ? 1 : -1};
    for (size_t row = 0; row < shape[0]; row++) {
        double at = (double)row;
        double rows = (double)shape[0];
        latitudes[row] =
            signs[0] * (kind == 0   ? 180 * (at + 0.5) / rows - 90
                        : kind == 1 ? 180 * at / fmax(rows - 1, 1) - 90
                                    : south + size * 90 * (at + random_unit() / 2) / rows);
    }
    for (size_t column = 0; column < shape[1]; column++) {
        double at = (double)column;
        double columns = (double)shape[1];
        longitudes[column] = signs[1] * (kind == 0   ? 360 * (at + 0.5) / columns
                                         : kind == 1 ? 360 * at / fmax(columns - 1, 1) - 180
                                         : kind == 2 ? 360 * random_unit()
                                                     : west + size * 300 * at / columns);
    }
}

static void choose_globe(void) {
    shape[0] = 1 + random_below(SIDE);
    shape[1] = 1 + random_below(SIDE);
    choose_coordinates();
    size_t one_in = random_below(3) ? shape[0] * shape[1] / 3 + 1 : 8;
    for (size_t at = 0; at < shape[0] * shape[1]; at++) {
        double latitude = latitudes[at / shape[1]] * M_PI / 180;
        double longitude = longitudes[at % shape[1]] * M_PI / 180;
        points[at][0] = cos(latitude) * cos(longitude);
        points[at][1] = cos(latitude) * sin(longitude);
        points[at][2] = sin(latitude);
        cells[at] = random_below(one_in) != 0;
    }
}

/* From the chords to a point and to its antipode, which keeps its digits at every angle. */
static double metres_between(size_t one, size_t other) {
    double near = 0;
    double far = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        near += pow(points[one][axis] - points[other][axis], 2);
        far += pow(points[one][axis] + points[other][axis], 2);
    }
    return 2 * FW_EARTH_RADIUS * atan2(sqrt(near), sqrt(far));
}

static void check_cell(size_t cell, double bound) {
    double least = INFINITY;
    for (size_t source = 0; source < shape[0] * shape[1]; source++) {
        least = cells[source] ? least : fmin(least, metres_between(cell, source));
    }
    if (!(least <= bound) || isinf(least)) {
        assert_true(found[cell] == INFINITY && nearest[cell] == -1);
        return;
    }
    assert_true(fabs(found[cell] - least) < 1e-6);
    assert_true(!cells[nearest[cell]] &&
                metres_between(cell, (size_t)nearest[cell]) < least + 1e-6);
    for (size_t source = 0; cells[cell] && source < (size_t)nearest[cell]; source++) {
        assert_true(cells[source] || metres_between(cell, source) > least + 1e-8);
    }
    assert_true(cells[cell] || (found[cell] == 0 && (size_t)nearest[cell] == cell));
}

TEST(each_cell_has_the_least_angle_to_any_source_and_the_lowest_of_a_tie) {
    for (size_t round = 0; round < 800; round++) {
        choose_globe();
        double bound = round % 3 ? INFINITY : 4321000;
        fw_array grid = fw_array_packed(cells, FW_U8, 2, shape);
        fw_array field = fw_array_packed(found, FW_F64, 2, shape);
        fw_array indices = fw_array_packed(nearest, FW_I32, 2, shape);
        assert_ok(fw_distance(NULL, &grid,
                              OPTIONS(.latitudes = latitudes, .longitudes = longitudes,
                                      .max_distance = &bound, .nearest = &indices),
                              &field));
        for (size_t cell = 0; cell < shape[0] * shape[1]; cell++) {
            check_cell(cell, bound);
        }
    }
}

TEST(bad_coordinates_and_combinations_are_refused_by_name) {
    fw_context *context = context_with((fw_context_options){0});
    fw_array grid = fw_array_packed((uint8_t[3]){0}, FW_U8, 2, (size_t[]){3, 1});
    fw_array field = fw_array_packed(found, FW_F64, 2, grid.shape);
    const double *good = (double[]){1, 2, 3};
#define REFUSED(text, ...)                                                           \
    assert_fails(context, fw_distance(context, &grid, OPTIONS(__VA_ARGS__), &field), \
                 FW_ERROR_ARGUMENT, text)
    REFUSED("latitudes and longitudes", .latitudes = good);
    REFUSED("row 2 has the latitude 91", .latitudes = (double[]){1, 2, 91}, .longitudes = good);
    REFUSED("rise or fall", .latitudes = (double[]){1, 3, 2}, .longitudes = good);
    REFUSED("column 0 has the longitude", .latitudes = good, .longitudes = (double[]){NAN});
    REFUSED("walls", .latitudes = good, .longitudes = good, .wall_grid = &grid);
    REFUSED("spacing", .latitudes = good, .longitudes = good, .spacing = good);
    REFUSED("wrap", .latitudes = good, .longitudes = good, .wrap = true);
    REFUSED("labels", .latitudes = good, .longitudes = good, .labels = true);
    fw_context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_cell_has_the_least_angle_to_any_source_and_the_lowest_of_a_tie),
        cmocka_unit_test(bad_coordinates_and_combinations_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
