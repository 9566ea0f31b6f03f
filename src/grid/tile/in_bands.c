#include "grid/tile/in_bands.h"

#include <float.h>

#include "grid/distance/methods.h"
#include "grid/tile/beacons.h"

typedef struct tile_sides {
    const fw_request *tile;
    fw_metric metric;
    fw_beacons *seen;
} tile_sides;

/* A beacon of the first axis is a source itself, and the slice beyond the tile has a gap of 1. */
static fw_status count_beyond(void *user, size_t side, fw_lane lane, size_t pitch, char *slice) {
    const tile_sides *sides = user;
    size_t width = sides->tile->width;
    for (size_t at = sides->seen[side].count; at-- > 0;) {
        fw_beacon beacon = sides->seen[side].items[at];
        fw_lane_set(lane, slice + beacon.line / width * pitch + beacon.line % width * lane,
                    beacon.gap - 1);
        FW_TRY(fw_poll_piece(sides->tile->context, at + 1, 1));
    }
    return FW_OK;
}

static fw_status lower(void *user, size_t axis, size_t first_line, fw_lines lines, size_t apart,
                       char *squares) {
    const tile_sides *sides = user;
    for (size_t at = 0; at < lines.count; at++) {
        fw_ray ray = {squares + at * apart, (ptrdiff_t)lines.pitch, lines.length, lines.lane};
        FW_TRY(fw_beacons_apply(sides->tile->context,
                                fw_gap_rule_of(sides->tile, sides->metric, axis),
                                sides->seen + 2 * axis, first_line + at, ray));
    }
    return FW_OK;
}

fw_status fw_tile_in_bands(const fw_request *tile, fw_metric metric, fw_beacons *seen,
                           const fw_array *distances, bool *served) {
    fw_outside_sources outside = {&(tile_sides){tile, metric, seen}, .count_beyond = count_beyond,
                                  .lower = lower};
    for (size_t side = 0; side < 2 * tile->grid.dims; side++) {
        for (size_t at = 0; at < seen[side].count; at++) {
            fw_beacon beacon = seen[side].items[at];
            double cost = fw_beacon_cost(fw_gap_rule_of(tile, metric, side / 2), beacon,
                                         tile->grid.shape[side / 2]);
            outside.greatest_square = FW_MAX(outside.greatest_square, cost);
            outside.longest_gap = FW_MAX(outside.longest_gap, side < 2 ? beacon.gap : 0);
        }
    }
    fw_request request;
    fw_request_copy(tile, &request);
    request.options.metric = metric;
    request.distances = *distances;
    request.scale = 1;
    request.isotropic = !tile->spaced_tile;
    request.bound = INFINITY;
    request.type_limit = DBL_MAX;
    request.outside = &outside;
    return fw_band_squares(&request, served);
}
