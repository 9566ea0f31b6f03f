#include "grid/distance/bands/weights.h"

#include "grid/distance/offsets.h"
#include "kernels/parabolas.h"

/* The greatest length of which every spacing is a multiple, by Euclid's algorithm. */
static double common_measure(const fw_request *request) {
    double measure = request->spacing[0];
    for (size_t axis = 1; axis < request->grid.dims && !request->isotropic; axis++) {
        for (double other = request->spacing[axis]; other != 0;) {
            double rest = fmod(measure, other);
            measure = other;
            other = rest;
        }
    }
    return measure;
}

static bool is_within_bound(const fw_request *request, double square) {
    double scale = request->scale;
    return (request->options.squared ? square * (scale * scale) : sqrt(square) * scale) <=
           request->bound;
}

/* The greatest square up to `most` whose distance is within the bound. Doubles above 0 are in the
 * order of their bits, so it is found by bisecting those. */
static double greatest_within_bound(const fw_request *request, double unit, double most) {
    uint64_t low = 0;
    uint64_t high = fw_lane_pattern(FW_LANE_REAL, most);
    if (is_within_bound(request, most * unit)) {
        return most;
    }
    while (high - low > 1) {
        uint64_t middle = low + (high - low) / 2;
        double square = fw_lane_value(FW_LANE_REAL, &middle);
        *(is_within_bound(request, square * unit) ? &low : &high) = middle;
    }
    return fw_lane_value(FW_LANE_REAL, &low);
}

bool fw_weights_of(const fw_request *request, fw_weights *weights) {
    bool keyed = request->options.nearest != NULL;
    bool rounded = fw_squares_are_rounded(request);
    double measure = rounded ? 1 : common_measure(request);
    double key_unit = keyed ? ldexp(1, ilogb((double)request->cells) + 1) : 1;
    double across = request->outside ? request->outside->greatest_square : 0;
    double lightest = INFINITY;
    *weights = (fw_weights){.unit = measure * measure / key_unit,
                            .key_unit = key_unit,
                            .rounded = rounded,
                            .chessboard = request->options.metric == FW_CHESSBOARD};
    for (size_t axis = 0; axis < request->grid.dims; axis++) {
        double size = request->spacing[axis] / measure;
        double steps = (double)request->grid.shape[axis];
        weights->of_axis[axis] = size * size * key_unit;
        lightest = FW_MIN(lightest, size * size);
        across += fw_square_of(weights, size * steps);
    }
    double within = greatest_within_bound(request, measure * measure, across);
    weights->limit = rounded ? within : (floor(within) + 1) * key_unit - 1;
    /* Bisection tries places up to half a lap beyond the ends of a wrapped line. */
    double greatest_sum = (request->options.wrap ? 2.25 : 1) * across + 1;
    weights->narrow = !rounded && !keyed;
    weights->wide = weights->narrow && greatest_sum < INT32_MAX ? FW_LANE_32 : FW_LANE_REAL;
    if (keyed) {
        return !rounded && !request->by_label && !request->options.wrap &&
               greatest_sum * key_unit <= 0x1p52;
    }
    if (weights->chessboard) {
        return weights->wide == FW_LANE_32 && fw_rows_are_packed(&request->distances);
    }
    return rounded ? fw_bisects_rounded(lightest, greatest_sum) : greatest_sum <= 0x1p52;
}
