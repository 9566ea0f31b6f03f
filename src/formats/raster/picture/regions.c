#include "formats/raster/picture/regions.h"

#include <string.h>

#include "formats/raster/cells.h"
#include "formats/raster/picture/palette.h"
#include "grid/array/bulk.h"

#define NONE SIZE_MAX

typedef struct region_map {
    fw_pool *pool;
    const fw_array *shape;
    const fw_array *cells;
    size_t count;
    size_t *nearest;       /* by cell, or NONE; later the first source of its region */
    size_t *links;         /* a union-find forest of the sources; NONE for other cells */
    size_t (*touching)[2]; /* pairs of regions, the later one first */
    size_t pair_count;
} region_map;

static double value_at(const fw_array *array, size_t index) {
    size_t width = fw_row_length(array);
    return fw_load_in_row(array, fw_row_at(array, index / width), index % width);
}

static size_t root_of(const region_map *map, size_t cell) {
    for (; map->links[cell] != cell; cell = map->links[cell]) {
        map->links[cell] = map->links[map->links[cell]];
    }
    return cell;
}

/* Lists the earlier neighbours of a cell: one along each axis, and two diagonal ones in its plane.
 */
static size_t list_neighbours(const fw_array *shape, size_t index, size_t *neighbours) {
    size_t cell[FW_MAX_DIMS];
    size_t count = 0;
    size_t last = shape->dims - 1;
    fw_cell_coordinates(shape, index, cell);
    for (size_t axis = shape->dims, step = 1; axis-- > 0; step *= shape->shape[axis]) {
        neighbours[count] = index - step;
        count += cell[axis] > 0;
        bool above = axis + 1 == last && cell[axis] > 0;
        neighbours[count] = index - step - 1;
        count += above && cell[last] > 0;
        neighbours[count] = index - step + 1;
        count += above && cell[last] + 1 < shape->shape[last];
    }
    return count;
}

static fw_status join_sources(const region_map *map) {
    size_t neighbours[FW_MAX_DIMS + 3];
    for (size_t cell = 0; cell < map->count; cell++) {
        for (size_t at = map->links[cell] == NONE ? 0
                                                  : list_neighbours(map->shape, cell, neighbours);
             at-- > 0;) {
            size_t other = neighbours[at];
            if (map->links[other] != NONE &&
                (!map->cells || value_at(map->cells, cell) == value_at(map->cells, other))) {
                size_t roots[] = {root_of(map, cell), root_of(map, other)};
                map->links[FW_MAX(roots[0], roots[1])] = FW_MIN(roots[0], roots[1]);
            }
        }
        FW_TRY(fw_spend(map->pool->context, FW_PROBE_WORK));
    }
    return FW_OK;
}

static fw_status add_pair(region_map *map, size_t one, size_t other) {
    size_t pair[] = {FW_MAX(one, other), FW_MIN(one, other)};
    if (one == other || pair[0] == NONE ||
        (map->pair_count > 0 &&
         memcmp(map->touching[map->pair_count - 1], pair, sizeof pair) == 0)) {
        return FW_OK;
    }
    FW_TRY(FW_RESERVE(map->pool, map->touching, map->pair_count + 1));
    memcpy(map->touching[map->pair_count++], pair, sizeof pair);
    return FW_OK;
}

static fw_status list_touching(region_map *map) {
    size_t width = fw_row_length(map->shape);
    size_t height = fw_plane_height(map->shape);
    size_t *regions = map->nearest;
    for (size_t cell = 0; cell < map->count; cell++) {
        regions[cell] = regions[cell] == NONE ? NONE : root_of(map, regions[cell]);
        FW_TRY(cell % width > 0 ? add_pair(map, regions[cell], regions[cell - 1]) : FW_OK);
        FW_TRY(cell / width % height > 0 ? add_pair(map, regions[cell], regions[cell - width])
                                         : FW_OK);
        FW_TRY(fw_spend(map->pool->context, FW_PROBE_WORK));
    }
    return fw_bulk_sort(map->pool, map->touching, map->pair_count, sizeof *map->touching,
                        fw_compare_sizes);
}

/* Each region in turn takes the next hue that none of its earlier neighbours has. */
static void choose_hues(const region_map *map, uint8_t *hues) {
    for (size_t cell = 0, pair = 0, next = 0; cell < map->count; cell++) {
        unsigned taken = 0;
        for (; pair < map->pair_count && map->touching[pair][0] == cell; pair++) {
            taken |= 1U << hues[map->touching[pair][1]];
        }
        for (size_t tries = 0; tries < FW_HUES && taken >> next % FW_HUES & 1; tries++) {
            next++;
        }
        hues[cell] = (uint8_t)(next % FW_HUES);
        next += map->links[cell] == cell;
    }
}

static fw_status colour(region_map *map, const fw_array *nearest, uint8_t *hues) {
    uint8_t *chosen;
    FW_TRY(FW_NEW(map->pool, chosen, map->count));
    FW_TRY(FW_NEW(map->pool, map->nearest, map->count));
    FW_TRY(FW_NEW(map->pool, map->links, map->count));
    FW_TRY(FW_RESERVE(map->pool, map->touching, 1));
    FW_TRY(fw_bulk_set(map->pool->context, map->links, 0xFF, map->count * sizeof *map->links));
    for (size_t cell = 0; cell < map->count; cell++) {
        double source = value_at(nearest, cell);
        map->nearest[cell] = source >= 0 && source < (double)map->count ? (size_t)source : NONE;
        if (map->nearest[cell] != NONE) {
            map->links[map->nearest[cell]] = map->nearest[cell];
        }
        FW_TRY(fw_spend(map->pool->context, FW_PROBE_WORK));
    }
    FW_TRY(join_sources(map));
    FW_TRY(list_touching(map));
    choose_hues(map, chosen);
    for (size_t cell = 0; cell < map->count; cell++) {
        hues[cell] = map->nearest[cell] == NONE ? 0 : chosen[map->nearest[cell]];
    }
    return FW_OK;
}

fw_status fw_colour_regions(fw_pool *pool, const fw_array *nearest, const fw_array *cells,
                            uint8_t **hues) {
    fw_pool scratch = fw_pool_make(pool->context);
    region_map map = {&scratch, nearest, cells, .count = fw_cell_count(nearest)};
    FW_TRY(FW_NEW(pool, *hues, map.count));
    return fw_pool_finish(&scratch, colour(&map, nearest, *hues));
}
