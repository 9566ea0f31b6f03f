/* Nearest values: each cell gets the grid's value at its nearest source, or else keeps its own. */
#ifndef FW_GRID_DISTANCE_VALUES_H
#define FW_GRID_DISTANCE_VALUES_H

#include "grid/array/pieces.h"
#include "grid/distance/request.h"

/* `nearest` has the caller's index of each source, or +inf. */
void fw_write_values(const fw_request *request, fw_row_piece piece, const double *nearest);

/* Only the Euclidean methods write values as they go. Any other fills a request that has indices
 * and distances, in scratch if need be, and the values are looked up afterwards. */
fw_status fw_values_by_indices(fw_request *request, fw_field_method *method);

#endif
