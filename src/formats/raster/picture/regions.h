/* Colours the cells of a picture by their nearest source.
 *
 * Sources that touch and have one value are one object, such as a nucleus or a road, and the cells
 * nearest to it are its region. Regions that touch get different hues, while there are enough. */
#ifndef FW_FORMATS_RASTER_PICTURE_REGIONS_H
#define FW_FORMATS_RASTER_PICTURE_REGIONS_H

#include "base/context.h"
#include "fewest/array.h"

/* Gives each cell a hue below FW_HUES, in row-major order. `cells` has the values, or is NULL if
 * they are all alike. Indices that are off the grid count as "not reached". */
fw_status fw_colour_regions(fw_pool *pool, const fw_array *nearest, const fw_array *cells,
                            uint8_t **hues);

#endif
