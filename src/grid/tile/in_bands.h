/* Finishes a tile's field by the Euclidean method of grid/distance/bands, to which its beacons are
 * sources outside the grid. */
#ifndef FW_GRID_TILE_IN_BANDS_H
#define FW_GRID_TILE_IN_BANDS_H

#include "fewest/tile.h"
#include "grid/distance/request.h"

/* `seen` has a checked list for each side, and is used up if the method could serve. */
fw_status fw_tile_in_bands(const fw_request *tile, fw_metric metric, fw_beacons *seen,
                           const fw_array *distances, bool *served);

#endif
