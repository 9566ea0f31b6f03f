/* Writes a batch's finished squares to the caller's arrays, as distances and nearest sources. */
#ifndef FW_GRID_DISTANCE_BANDS_ROOTS_H
#define FW_GRID_DISTANCE_BANDS_ROOTS_H

#include "grid/distance/bands/batch.h"

/* Whether a kernel can write the outputs where they lie. If not, each worker needs its `row`. */
bool fw_writes_roots_directly(const fw_request *request);

/* Writes `count` rows from the batch's row `first` on. None has a square above `greatest`. */
fw_status fw_write_roots(const fw_square_batch *batch, char *squares, size_t first, size_t count,
                         double greatest);

#endif
