/* Where labels change, as rows of bits in whole words. Signs count as two labels. */
#ifndef FW_GRID_DISTANCE_BANDS_BORDERS_H
#define FW_GRID_DISTANCE_BANDS_BORDERS_H

#include "grid/distance/request.h"

/* One worker's scratch. */
typedef struct fw_border_finder {
    const fw_request *request;
    uint64_t *spare; /* two rows of labels, which hold some rows of bits too */
} fw_border_finder;

size_t fw_border_finder_bytes(const fw_request *request);
fw_status fw_border_finder_make(const fw_request *request, fw_border_finder *finder);

/* Marks the cells of `count` rows whose labels differ from those of as many other rows. */
void fw_borders_between(const fw_border_finder *finder, size_t row, size_t other, size_t count,
                        uint64_t *bits);

/* Marks the cells whose label differs from that of the next along an axis, which is not the first.
 * If it is not the last either, the rows must span it and the later ones. */
void fw_borders_along(const fw_border_finder *finder, size_t axis, size_t row, size_t count,
                      uint64_t *bits);

#endif
