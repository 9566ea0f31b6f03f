/* A route round walls in one call, and the lowest pass through a terrain. */
#include <fewest/route.h>
#include <stdio.h>

static const uint8_t WALLS[3][3] = {{0, 1, 0}, {0, 1, 0}, {0, 0, 0}};
static const float HEIGHTS[3][3] = {{1, 9, 2}, {3, 4.5F, 3}, {2, 8, 1}};

static fw_status print_route(const void *cells, fw_type type, const fw_map_options *options) {
    size_t shape[] = {3, 3};
    size_t start[] = {0, 0};
    size_t goal[] = {0, 2};
    fw_array grid = fw_array_packed(cells, type, 2, shape);
    fw_result *result;
    fw_status status = fw_route(NULL, &grid, options, start, goal, &result);
    if (status != FW_OK) {
        fprintf(stderr, "%s\n", fw_status_text(status));
        return status;
    }
    for (int64_t step = 0; step <= fw_result_moves(result); step++) {
        const size_t *cell = fw_result_state(result, (uint64_t)step);
        printf("(%zu, %zu) ", cell[0], cell[1]);
    }
    if (options->minimax) {
        printf("climbs to %g\n", fw_route_height(result));
    } else {
        printf("has length %.3f\n", fw_route_length(result));
    }
    fw_result_free(result);
    return FW_OK;
}

int main(void) {
    fw_map_options octile = {
        .struct_size = sizeof octile, .metric = FW_OCTILE, .cut_corners = true};
    fw_map_options lowest = {.struct_size = sizeof lowest, .minimax = true};
    return print_route(WALLS, FW_U8, &octile) != FW_OK ||
           print_route(HEIGHTS, FW_F32, &lowest) != FW_OK;
}
