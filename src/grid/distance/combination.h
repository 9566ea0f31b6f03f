/* Which options of a distance field go together. */
#ifndef FW_GRID_DISTANCE_COMBINATION_H
#define FW_GRID_DISTANCE_COMBINATION_H

#include "grid/distance/request.h"

/* Refuses, by name, options that do not. The request's arrays and spacing have been read. */
fw_status fw_check_combination(const fw_request *request);

#endif
