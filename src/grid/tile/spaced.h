/* The calls of fewest/tile.h for cells of uneven size, and for lists that are cut short. Those
 * public ones are these with a NULL spacing and an endless reach.
 *
 * A spacing has a size for each axis, and a size is one of those. Chessboard takes none. A list's
 * reach is the cells beyond the side that it must serve. */
#ifndef FW_GRID_TILE_SPACED_H
#define FW_GRID_TILE_SPACED_H

#include "fewest/tile.h"

#define FW_MOST_GAP (UINT32_C(1) << 29)

fw_status fw_spaced_tile_beacons(fw_context *context, const fw_array *tile, fw_metric metric,
                                 const double *spacing, const fw_beacons *seen, size_t axis,
                                 const size_t reach[2], fw_beacon_receiver *receive, void *user);

fw_status fw_spaced_tile_relay(fw_context *context, fw_metric metric, const double *size,
                               fw_beacons shown, size_t length, fw_beacons behind, size_t reach,
                               fw_beacon_receiver *receive, void *user);

fw_status fw_spaced_tile_distance(fw_context *context, const fw_array *tile, fw_metric metric,
                                  const double *spacing, const fw_beacons *seen,
                                  const fw_array *distances);

/* With a spacing, taxicab lengths too have remainders. */
fw_status fw_spaced_tile_walk(fw_context *context, const fw_array *walls, fw_metric metric,
                              const double *spacing, const fw_array *lengths, double *remainders);

#endif
