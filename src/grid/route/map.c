#include "grid/route/map.h"

#include "grid/graph/validate.h"
#include "grid/route/jps.h"

static fw_status check_options(fw_context *context, const fw_array *grid,
                               const fw_map_options *options, fw_costs costs) {
    FW_TRY(fw_check_array(context, grid, "the grid"));
    FW_TRY(fw_check_costs(context, costs, grid));
    if (fw_cell_count(grid) == 0) {
        return FW_REFUSE(context, "the grid has no cells");
    }
    FW_TRY(fw_check_metric(context, options->metric, FW_FOR_ROUTES));
    if (costs.cells && options->minimax) {
        return FW_REFUSE(context, "costs cannot be combined with minimax");
    }
    if (!(options->radius >= 0 && options->radius < INFINITY)) {
        return FW_REFUSE(context, "a radius must be a finite number from 0 up, not %g",
                         options->radius);
    }
    return fw_check_spacing(context, options->radius_spacing, grid->dims, &(bool){0});
}

static fw_status read_spacing(fw_map *map, size_t dims, const fw_map_options *options) {
    FW_TRY(fw_check_spacing(map->pool.context, options->spacing, dims, &map->even));
    for (size_t axis = 0; axis < dims; axis++) {
        map->spacing[axis] = options->spacing ? options->spacing[axis] : 1;
    }
    return fw_check_even_steps(map->pool.context, options->metric, map->even);
}

static fw_status lay_out(fw_map *map, const fw_array *grid, const fw_map_options *options,
                         fw_costs costs) {
    fw_context *context = map->pool.context;
    fw_selector walls[3]; /* those chosen, the cells without data, and those without a cost */
    bool holds_values = options->minimax || (costs.cells && fw_is_same_view(grid, costs.cells));
    FW_TRY(fw_select_walls(context, grid, options->wall_grid, options->walls,
                           holds_values ? FW_PICK_NONE : FW_PICK_NONZERO, &walls[0]));
    double no_data[] = {options->no_data ? *options->no_data : NAN, NAN};
    size_t no_data_count = (size_t)(options->no_data != NULL) + options->minimax;
    FW_TRY(fw_selector_make(context, grid, (fw_selection){FW_PICK_VALUES, no_data, no_data_count},
                            FW_PICK_NONE, "no-data cells", &walls[1]));
    size_t count = no_data_count > 0 ? 2 : 1;
    if (costs.no_data) {
        walls[count++] = fw_select_missing_costs(context, costs);
    }
    fw_step_rules rules = {.metric = options->metric,
                           .cut_corners = options->cut_corners,
                           .packed = costs.cells != NULL,
                           .spacing = map->even ? NULL : map->spacing};
    FW_TRY(fw_padded_make(&map->pool, walls, count, rules, &map->padded));
    map->padded.has_no_data = options->no_data || costs.cells;
    map->scale = map->even ? map->spacing[0] : map->padded.unit;
    return FW_OK;
}

static fw_status build(fw_map *map, const fw_array *grid, const fw_map_options *options) {
    fw_costs costs = {options->cost, options->cost_no_data, options->cost_rule};
    FW_TRY(check_options(map->pool.context, grid, options, costs));
    FW_TRY(read_spacing(map, grid->dims, options));
    FW_TRY(lay_out(map, grid, options, costs));
    if (costs.cells) {
        FW_TRY(FW_NEW(&map->pool, map->terrain, 1));
        FW_TRY(fw_terrain_make(&map->pool, &map->padded, costs, map->spacing,
                               (fw_cost_storage){.borrow = options->borrow_cost}, map->terrain));
    }
    map->radius = options->radius;
    if (map->radius > 0) {
        FW_TRY(
            fw_widen_walls(map, options->radius_spacing ? options->radius_spacing : map->spacing));
    }
    if (map->terrain) {
        return fw_terrain_mark(map->pool.context, map->terrain);
    }
    return options->minimax ? fw_rank_heights(map, grid) : FW_OK;
}

fw_status fw_map_create(fw_context *context, const fw_array *grid, const fw_map_options *options,
                        fw_map **map) {
    fw_context fallback;
    context = fw_enter(context, &fallback);
    FW_TRY(fw_require(context, map, "the place for the map"));
    *map = NULL;
    fw_map_options settings;
    FW_TRY(fw_read_options(context, options, &settings, sizeof settings));
    FW_TRY(fw_handle_create(context, sizeof **map, map));
    return fw_handle_finish(map, build(*map, grid ? grid : settings.cost, &settings));
}

void fw_map_free(fw_map *map) {
    if (map) {
        fw_jps_free_tables(map->tables);
        fw_pool_clear(&map->pool);
    }
}

static fw_status check_end(fw_context *context, const fw_map *map, const size_t *cell,
                           const char *name) {
    FW_TRY(map->clearances && cell ? fw_check_clearance(context, map, cell, name) : FW_OK);
    return fw_padded_check_cell(context, &map->padded, cell, name);
}

fw_status fw_check_ends(fw_context *context, const fw_map *map, fw_route_ends ends) {
    FW_TRY(fw_require(context, map, "the map"));
    FW_TRY(check_end(context, map, ends.start, "the start"));
    FW_TRY(ends.goal_count > 0 ? fw_require(context, ends.goals, "the goal") : FW_OK);
    for (size_t goal = 0; goal < ends.goal_count; goal++) {
        FW_TRY(check_end(context, map, ends.goals + goal * map->padded.grid.dims, "the goal"));
        FW_TRY(fw_poll_piece(context, goal + 1, 1));
    }
    return FW_OK;
}

fw_status fw_map_check(fw_context *context, const fw_map *map, const size_t *start,
                       const size_t *goal) {
    fw_context fallback;
    return fw_check_ends(fw_enter(context, &fallback), map, (fw_route_ends){start, goal, 1});
}
