/* The playground's distance fields. The zeros of `cells` are the sources. */
#include "fewest/distance.h"

#include "wasm/page.h"

/* Distances along steps, round the cells of the value `wall`. `costs` may be NULL. */
EXPORT(fw_status, web_walking_distance, size_t rows, size_t columns, const uint8_t *cells,
       double wall, const uint8_t *costs, fw_metric metric, double *distances,
       uint8_t *directions) {
    const size_t shape[] = {rows, columns};
    fw_array grid = fw_array_packed(cells, FW_U8, 2, shape);
    fw_array cost = fw_array_packed(costs, FW_U8, 2, shape);
    fw_array output = fw_array_packed(distances, FW_F64, 2, shape);
    fw_array steps = fw_array_packed(directions, FW_U8, 2, shape);
    fw_distance_options options = {.struct_size = sizeof options,
                                   .metric = metric,
                                   .walls = {FW_PICK_VALUES, &wall, 1},
                                   .cost = costs ? &cost : NULL,
                                   .directions = &steps};
    return fw_distance(web_context, &grid, &options, &output);
}

/* Distances in a straight line, and the index of each cell's nearest source. */
EXPORT(fw_status, web_straight_distance, size_t rows, size_t columns, const uint8_t *cells,
       double *distances, uint32_t *nearest) {
    const size_t shape[] = {rows, columns};
    fw_array grid = fw_array_packed(cells, FW_U8, 2, shape);
    fw_array output = fw_array_packed(distances, FW_F64, 2, shape);
    fw_array sources = fw_array_packed(nearest, FW_U32, 2, shape);
    fw_distance_options options = {
        .struct_size = sizeof options, .metric = FW_EUCLIDEAN, .nearest = &sources};
    return fw_distance(web_context, &grid, &options, &output);
}
