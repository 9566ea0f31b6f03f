#include <math.h>

#include "base/hash.h"
#include "grid/array/view.h"
#include "scripts.h"

static fw_array zeros_like(const fw_array *grid, fw_type type) {
    void *data = calloc(fw_cell_count(grid), fw_type_size(type));
    REQUIRE(data);
    return fw_array_packed(data, type, grid->dims, grid->shape);
}

static void finish_array(fw_array array) {
    note(array.data, fw_cell_count(&array) * fw_type_size(array.type));
    free(array.data);
}

fw_array make_grid(const size_t shape[3]) {
    fw_array grid = fw_array_packed(NULL, FW_U8, shape[2] ? 3 : 2, shape);
    grid = zeros_like(&grid, FW_U8);
    uint8_t *cell = grid.data;
    size_t length = fw_row_length(&grid);
    uint64_t seed = 0;
    for (size_t row = 0, rows = fw_cell_count(&grid) / length; row < rows; row++) {
        for (size_t at = 0; at < length; at++) {
            uint64_t draw = fw_random(&seed) % 32;
            *cell++ = row % 2 && at % 2 && draw < 20 ? 9 : draw != 31;
        }
    }
    return grid;
}

void field_script(fw_context *context, const void *user) {
    field_case chosen = *(const field_case *)user;
    fw_array grid = make_grid(chosen.shape);
    fw_array distances = zeros_like(&grid, chosen.type);
    fw_array nearest = chosen.nearest ? zeros_like(&grid, FW_U32) : (fw_array){0};
    chosen.options.nearest = chosen.nearest ? &nearest : NULL;
    fw_array codes = chosen.directions ? zeros_like(&grid, FW_U8) : (fw_array){0};
    chosen.options.directions = chosen.directions ? &codes : NULL;
    chosen.options.cost = chosen.costs ? &grid : NULL;
    chosen.options.walls = chosen.walls ? NINES : (fw_selection){0};
    chosen.options.nearest_value = chosen.values ? &distances : NULL;
    SURVIVE(fw_distance(context, &grid, SIZED(chosen.options), chosen.values ? NULL : &distances));
    finish_array(distances);
    finish_array(nearest);
    finish_array(codes);
    free(grid.data);
}

void plain_field_script(fw_context *context, const void *user) {
    (void)user;
    fw_array grid = make_grid((size_t[3]){3, 70});
    fw_array swept = zeros_like(&grid, FW_U32);
    fw_array layered = zeros_like(&grid, FW_U32);
    fw_farthest_cell farthest;
    fw_result *result;
    SURVIVE(fw_distance_matrix(context, grid.data, 3, 70, swept.data));
    SURVIVE(fw_farthest(context, &swept, &farthest));
    MAKE(result, fw_distance_layers(context, &grid, NULL, &layered, &result));
    REQUIRE((double)fw_result_moves(result) == farthest.distance);
    finish_result(context, result, false);
    finish_array(swept);
    finish_array(layered);
    free(grid.data);
}

static void measure_pairs(fw_context *context, const fw_map *map, const route_case *chosen) {
    size_t *ends = calloc(4 * chosen->pairs, sizeof *ends);
    double *lengths = calloc(chosen->pairs, sizeof *lengths);
    fw_result **results = calloc(chosen->pairs, sizeof(fw_result *));
    uint64_t seed = 0;
    REQUIRE(ends && lengths && results);
    for (size_t at = 0; at < 4 * chosen->pairs; at++) {
        ends[at] = fw_random(&seed) % chosen->side / 2 * 2;
    }
    SURVIVE(fw_map_lengths(context, map, ends, chosen->pairs, lengths));
    note(lengths, chosen->pairs * sizeof *lengths);
    SURVIVE(fw_map_routes(context, map, ends, chosen->pairs, results));
    for (size_t at = 0; at < chosen->pairs; at++) {
        finish_result(context, results[at], false);
    }
    free(results);
    free(ends);
    free(lengths);
}

void route_script(fw_context *context, const void *user) {
    route_case chosen = *(const route_case *)user;
    fw_array grid = make_grid((size_t[3]){chosen.side, chosen.side});
    const size_t start[] = {0, 0};
    const size_t goal[] = {4, 6, 8, 2};
    fw_map *map;
    fw_result *result;
    chosen.rules.walls = chosen.rules.minimax ? (fw_selection){0} : NINES;
    chosen.rules.cost = chosen.costs ? &grid : NULL;
    chosen.rules.walls.count *= chosen.rules.radius == 0; /* which would block the ends */
    MAKE(map, fw_map_create(context, &grid, SIZED(chosen.rules), &map));
    SURVIVE(fw_map_check(context, map, start, goal));
    MAKE(result, fw_map_route(context, map, start, goal, SIZED(chosen.options), &result));
    finish_result(context, result, chosen.options.all);
    MAKE(result, fw_map_route_to_any(context, map, start, goal, 2, NULL, &result));
    finish_result(context, result, false);
    measure_pairs(context, map, &chosen);
    fw_map_free(map);
    MAKE(result, fw_route(context, &grid, &chosen.rules, start, goal, &result));
    finish_result(context, result, false);
    free(grid.data);
}

static bool note_beacons(void *user, fw_beacons beacons) {
    (void)user;
    note(beacons.items, beacons.count * sizeof *beacons.items);
    return true;
}

static void see_through_tile(fw_context *context, const fw_array *tile, fw_metric metric) {
    const fw_beacons seen[6] = {{&(fw_beacon){0, 1, 0}, 1}};
    fw_array distances = zeros_like(tile, metric == FW_EUCLIDEAN ? FW_F64 : FW_U32);
    for (size_t axis = 0; axis < 3; axis++) {
        SURVIVE(fw_tile_beacons(context, tile, metric, seen, axis, note_beacons, NULL));
    }
    SURVIVE(fw_tile_relay(context, metric, seen[0], 2, seen[0], note_beacons, NULL));
    SURVIVE(fw_tile_distance(context, tile, metric, seen, &distances));
    finish_array(distances);
}

static void lower_tile(fw_context *context, const fw_array *tile) {
    uint32_t rooms[6][30] = {{0}};
    uint32_t *edges[] = {rooms[0], rooms[1], rooms[2], rooms[3], rooms[4], rooms[5]};
    fw_array field = zeros_like(tile, FW_U32);
    SURVIVE(fw_distance(context, tile, NULL, &field));
    SURVIVE(fw_tile_edges(context, tile, edges));
    SURVIVE(fw_tile_lower(context, (const uint32_t *[6]){rooms[1], rooms[0]}, &field));
    note(rooms, sizeof rooms);
    finish_array(field);
}

static void walk_tile(fw_context *context, const fw_array *tile, fw_metric metric) {
    fw_array walls = zeros_like(tile, FW_U8);
    fw_array lengths = zeros_like(tile, FW_F64);
    fw_array remainders = zeros_like(tile, FW_F64);
    ((uint8_t *)walls.data)[7] = 1;
    for (size_t at = 1; at < fw_cell_count(tile); at++) {
        ((double *)lengths.data)[at] = at % 50 ? INFINITY : 1.5;
    }
    SURVIVE(fw_tile_walk(context, &walls, metric, &lengths, remainders.data));
    finish_array(lengths);
    finish_array(remainders);
    free(walls.data);
}

void tile_script(fw_context *context, const void *user) {
    fw_metric metric = *(const fw_metric *)user;
    fw_array tile = make_grid((size_t[]){4, 5, 6});
    if (metric == FW_TAXICAB) {
        lower_tile(context, &tile);
    }
    if (metric == FW_EUCLIDEAN || metric == FW_CHESSBOARD) {
        see_through_tile(context, &tile, metric);
    }
    if (metric != FW_EUCLIDEAN) {
        walk_tile(context, &tile, metric);
    }
    free(tile.data);
}
