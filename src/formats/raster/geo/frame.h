/* Between a placed grid's cells and the points of its file's own frame, such as metres. */
#ifndef FW_FORMATS_RASTER_GEO_FRAME_H
#define FW_FORMATS_RASTER_GEO_FRAME_H

#include "formats/raster/raster.h"

/* Refuses a grid that has no place in the world, or not two axes. The others below do so too. */
fw_status fw_check_placed(fw_context *context, const fw_raster *raster);

/* The row and column that hold a point, which is refused if it is off the grid. */
fw_status fw_cell_at_point(fw_context *context, const fw_raster *raster, double x, double y,
                           size_t cell[2]);

/* The x and y of a cell's centre, on a grid that is known to be placed. */
void fw_centre_of_cell(const fw_geo *geo, const size_t cell[2], double xy[2]);

/* Each row's latitude and each column's longitude. It refuses a grid that is turned, or that is
 * known not to be in degrees. */
fw_status fw_list_degrees(fw_context *context, const fw_raster *raster, double *latitudes,
                          double *longitudes);

/* Refuses a raster that does not lie cell on cell over a grid. Either may lack a place. */
fw_status fw_check_overlay(fw_context *context, const fw_raster *raster, const fw_raster *grid);

#endif
