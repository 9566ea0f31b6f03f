/* The error of a rounded product, which is itself a double unless it underflows. */
#ifndef FW_BASE_PRODUCT_H
#define FW_BASE_PRODUCT_H

#include <math.h>

#include "base/system.h"

/* The upper half of a number's digits, by Veltkamp's splitting. */
static inline double fw_upper_digits(double number) {
    double scaled = number * (0x1p27 + 1);
    return scaled - (scaled - number);
}

/* Dekker's method: the products of halves are exact. The exponents are set aside, so that the
 * splitting cannot overflow. */
static inline double fw_product_error_by_halves(double one, double other) {
    int exponents[2];
    one = frexp(one, &exponents[0]);
    other = frexp(other, &exponents[1]);
    double upper[] = {fw_upper_digits(one), fw_upper_digits(other)};
    double lower[] = {one - upper[0], other - upper[1]};
    double error = upper[0] * upper[1] - one * other + upper[0] * lower[1] + lower[0] * upper[1] +
                   lower[0] * lower[1];
    return ldexp(error, exponents[0] + exponents[1]);
}

/* The true product, less the rounded `one * other`. */
static inline double fw_product_error(double one, double other) {
    return FW_EXACT_FMA ? fma(one, other, -(one * other)) : fw_product_error_by_halves(one, other);
}

#endif
