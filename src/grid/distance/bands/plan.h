/* How bands.h cuts a grid into chunks and bands, and what that costs in scratch. */
#ifndef FW_GRID_DISTANCE_BANDS_PLAN_H
#define FW_GRID_DISTANCE_BANDS_PLAN_H

#include "grid/distance/bands/bands.h"

size_t fw_band_height(const fw_bands *bands, const fw_slice_layout *layout);

/* What each worker holds: the bytes of its band with its margins, and so many more slices. */
size_t fw_band_bytes(const fw_slice_layout *layout, size_t height);
size_t fw_checkpoints(const fw_bands *bands, size_t height);
size_t fw_spare_slices(const fw_bands *bands);

#endif
