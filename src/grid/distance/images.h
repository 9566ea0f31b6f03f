/* The option `axes`: the axes that are not measured number separate images.
 *
 * Each image is a request of its own. Where one is large enough to keep every thread busy they are
 * solved in turn. Otherwise each worker takes whole images, in a context of its own. */
#ifndef FW_GRID_DISTANCE_IMAGES_H
#define FW_GRID_DISTANCE_IMAGES_H

#include "grid/distance/request.h"

fw_status fw_distance_of_images(const fw_request *request, fw_field_method *method);

#endif
