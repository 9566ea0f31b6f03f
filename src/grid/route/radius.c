/* Gives a robot its width: the cells that are too near a wall become walls themselves. */
#include "fewest/distance.h"
#include "grid/route/map.h"

/* The bound has room for rounding, so three cells of 0.05 are within a radius of 0.15. */
fw_status fw_widen_walls(fw_map *map, const double *spacing) {
    fw_context *context = map->pool.context;
    fw_padded_grid *padded = &map->padded;
    size_t dims = padded->grid.dims;
    size_t cells = fw_cell_count(&padded->grid);
    FW_TRY(FW_NEW(&map->pool, map->clearances, cells));
    fw_array field = fw_array_packed(map->clearances, FW_F64, dims, padded->grid.shape);
    fw_array walls = fw_map_cells(map);
    fw_distance_options options = {.struct_size = sizeof options,
                                   .metric = FW_EUCLIDEAN,
                                   .spacing = spacing,
                                   .max_distance = &map->radius};
    FW_TRY(fw_distance(context, &walls, &options, &field));
    for (size_t first = 0, count; first < cells; first += count) {
        uint8_t *row = padded->cells + fw_place_of_index(padded, first);
        const double *clearances = map->clearances + first;
        count = fw_piece_at(first, fw_row_length(&field));
        for (size_t at = 0; at < count; at++) {
            row[at] = clearances[at] < INFINITY ? FW_WALL : FW_UNSEEN;
        }
        FW_TRY(fw_poll_piece(context, first, count));
    }
    return FW_OK;
}

fw_status fw_check_clearance(fw_context *context, const fw_map *map, const size_t *cell,
                             const char *name) {
    FW_TRY(fw_check_cell(context, &map->padded.grid, cell, name));
    double clearance = map->clearances[fw_cell_index(&map->padded.grid, cell)];
    if (clearance == 0 || clearance == INFINITY) {
        return FW_OK;
    }
    char text[FW_MAX_DIMS * FW_CELL_TEXT];
    fw_spell_cell(map->padded.grid.dims, cell, text);
    return FW_REFUSE(
        context,
        "%s %s is too near a wall: its clearance is %.6g, and the radius is %.12g; move "
        "it, or give a smaller radius",
        name, text, clearance, map->radius);
}
