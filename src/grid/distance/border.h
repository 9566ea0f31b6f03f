/* The option `border`: the cells just outside the grid are sources, or another label.
 *
 * A cell's distance is then the lesser of that within the grid and its distance to the outside.
 * Without walls the way out is straight along one axis, in every metric. With walls it is a field
 * of its own, on a copy of the walls that has a layer of sources round it. */
#ifndef FW_GRID_DISTANCE_BORDER_H
#define FW_GRID_DISTANCE_BORDER_H

#include "grid/distance/request.h"

/* `method` finds the fields that have no border. */
fw_status fw_distance_with_border(fw_request *request, fw_field_method *method);

#endif
