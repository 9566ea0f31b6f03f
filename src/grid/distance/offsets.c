#include "grid/distance/offsets.h"

#include <math.h>
#include <string.h>

#include "base/product.h"

double fw_length_across(const fw_request *request) {
    double across = 0;
    for (size_t axis = 0; axis < request->grid.dims; axis++) {
        across += (double)(request->grid.shape[axis] - 1) * request->spacing[axis];
    }
    return across;
}

double fw_finest_bit(double value) {
    int exponent;
    uint64_t digits = (uint64_t)ldexp(frexp(value, &exponent), 53);
    return ldexp(1, exponent - 53 + (int)fw_lowest_bit(digits));
}

static double finest_spacing_bit(const fw_request *request) {
    double finest = request->isotropic ? 1 : INFINITY;
    for (size_t axis = 0; axis < request->grid.dims && !request->isotropic; axis++) {
        finest = fmin(finest, fw_finest_bit(request->spacing[axis]));
    }
    return finest;
}

/* The envelope's numbers are less than four times the square of the length across. */
bool fw_squares_are_rounded(const fw_request *request) {
    return request->spaced_tile || fw_length_across(request) > 0x1p25 * finest_spacing_bit(request);
}

/* A sum without rounding, as doubles of rising size whose bits do not overlap (Shewchuk 1997). The
 * last one has the sum's sign. */
typedef struct expansion {
    size_t count;
    double parts[8 * FW_MAX_DIMS];
} expansion;

static void add_term(expansion *sum, double term) {
    size_t kept = 0;
    for (size_t at = 0; at < sum->count; at++) {
        double total = term + sum->parts[at];
        double taken = total - term;
        double error = (term - (total - taken)) + (sum->parts[at] - taken);
        sum->parts[kept] = error;
        kept += error != 0;
        term = total;
    }
    sum->parts[kept] = term;
    sum->count = kept + (term != 0);
}

/* Each product is its rounded value plus an error that is known exactly.
 * NOLINTNEXTLINE(misc-no-recursion): one level a factor */
static void add_product(expansion *sum, double term, const double *factors, size_t count) {
    if (term == 0) {
        return;
    }
    if (count == 0) {
        add_term(sum, term);
    } else {
        add_product(sum, term * *factors, factors + 1, count - 1);
        add_product(sum, fw_product_error(term, *factors), factors + 1, count - 1);
    }
}

static bool have_same_digits(double one, double other) {
    uint64_t bits[2];
    memcpy(bits, (double[]){one, other}, sizeof bits);
    return (bits[0] ^ bits[1]) << 12 == 0;
}

/* Most ties are between axes whose spacings are equal, or a small power of two apart. Their terms
 * add up exactly, and no products are needed unless the totals differ in sign. */
static bool compare_by_kin(const fw_request *request, const double *one, const double *other,
                           int *order) {
    const double *spacing = request->spacing;
    double totals[FW_MAX_DIMS];
    for (size_t axis = 0; axis < request->grid.dims; axis++) {
        double term = (one[axis] - other[axis]) * (one[axis] + other[axis]);
        size_t kin = 0;
        while (kin < axis && !have_same_digits(spacing[kin], spacing[axis])) {
            kin++;
        }
        double ratio = spacing[axis] / spacing[kin];
        if (fabs(term) > 0x1p32 || ratio > 16 || ratio < 1.0 / 16) {
            return false;
        }
        totals[axis] = 0;
        totals[kin] += term * ratio * ratio;
    }
    bool above = false;
    bool below = false;
    for (size_t axis = 0; axis < request->grid.dims; axis++) {
        above |= totals[axis] > 0;
        below |= totals[axis] < 0;
    }
    *order = above - below;
    return !(above && below);
}

int fw_compare_squares(const fw_request *request, const double *one, const double *other) {
    int order;
    if (compare_by_kin(request, one, other, &order)) {
        return order;
    }
    expansion sum;
    sum.count = 0;
    for (size_t axis = 0; axis < request->grid.dims; axis++) {
        double factors[] = {one[axis] + other[axis], request->spacing[axis],
                            request->spacing[axis]};
        add_product(&sum, one[axis] - other[axis], factors, FW_COUNT_OF(factors));
    }
    return sum.count > 0 ? FW_COMPARE(sum.parts[sum.count - 1], 0) : 0;
}
