/* Offsets between cells, from which the methods without walls settle close calls exactly. */
#ifndef FW_GRID_DISTANCE_OFFSETS_H
#define FW_GRID_DISTANCE_OFFSETS_H

#include <stdlib.h>

#include "grid/distance/request.h"

/* A cell's place along an axis. Doubles divide much faster than words, and indices fit them. */
static inline int64_t fw_place_along(double index, double step, double size) {
    int64_t steps = (int64_t)(index / step);
    return steps - (int64_t)((double)steps / size) * (int64_t)size;
}

/* The steps along an axis between the cells with two of the caller's indices; the shorter way
 * round, if it wraps. */
static inline size_t fw_offset_along(const fw_request *request, size_t axis, size_t one,
                                     size_t other) {
    size_t size = axis == request->grid.dims - 1 ? request->full_width : request->grid.shape[axis];
    double step = (double)(int64_t)request->index_step[axis];
    double places = (double)(int64_t)size;
    size_t offset = (size_t)llabs(fw_place_along((double)(int64_t)one, step, places) -
                                  fw_place_along((double)(int64_t)other, step, places));
    return request->options.wrap ? FW_MIN(offset, size - offset) : offset;
}

/* The sum of the lengths of the axes, in units of the request's scale. No distance exceeds it. */
double fw_length_across(const fw_request *request);

/* The value of the lowest set bit of a number above 0. Sums of such numbers are multiples of the
 * least of those bits, and so are exact as doubles up to 2^53 times it. */
double fw_finest_bit(double value);

/* Whether doubles may round the Euclidean transform's squares, or its sums and differences of them.
 */
bool fw_squares_are_rounded(const fw_request *request);

/* The sign of the difference between the squared Euclidean lengths of two offsets, without any
 * rounding. */
int fw_compare_squares(const fw_request *request, const double *one, const double *other);

#endif
