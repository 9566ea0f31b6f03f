/* The methods that distance.c chooses from. Each fills the outputs of a request that has cells. */
#ifndef FW_GRID_DISTANCE_METHODS_H
#define FW_GRID_DISTANCE_METHODS_H

#include "grid/distance/request.h"

/* These need the axes in the caller's order. Only the first two know walls. */
fw_status fw_cost_distance(fw_request *request);
fw_status fw_geodesic_distance(fw_request *request);
fw_status fw_great_circle_distance(fw_request *request);
void fw_chamfer_tiny(const fw_request *request);

/* These follow fw_order_axes_for_rows: a single row; Euclidean; taxicab or chessboard; any metric
 * of steps. */
fw_status fw_line_distance(fw_request *request);
fw_status fw_edt(fw_request *request);
fw_status fw_chamfer_whole_steps(fw_request *request);
fw_status fw_chamfer_fixed_point(fw_request *request);

/* The fast paths of bands/, for Euclidean and for taxicab or chessboard. They also follow
 * fw_order_axes_for_rows. Each sets `served`, or else leaves the request as it was. */
fw_status fw_band_squares(fw_request *request, bool *served);
fw_status fw_band_steps(fw_request *request, bool *served);

/* Directions without costs are read from a field in packed doubles, whose no-data cells keep their
 * distances. The first makes the request for that field, and the second then fills the outputs. */
fw_status fw_request_for_directions(const fw_request *request, fw_request *plain);
fw_status fw_write_with_directions(fw_request *request, double *distances);

/* Whether those fast paths can serve a request without walls. */
bool fw_chamfer_tiny_suits(const fw_request *request);
bool fw_chamfer_whole_steps_suits(const fw_request *request);
bool fw_chamfer_whole_steps_suits_line(const fw_request *request);

#endif
