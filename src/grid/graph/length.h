/* Lengths of walks, in fixed point with 60 bits of fraction.
 *
 * Sums are exact, so walks of the same steps tie in whatever order they take them, and only
 * integers are compared. The root of 2 is off by less than 2^-61. Two lengths a + b sqrt(2) whose b
 * differ by n lie at least 1 / (3 n) apart, so their order is the true one while n < 8 * 10^8. */
#ifndef FW_GRID_GRAPH_LENGTH_H
#define FW_GRID_GRAPH_LENGTH_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/product.h"

#define FW_FRACTION_BITS 60
#define FW_ONE (UINT64_C(1) << FW_FRACTION_BITS)

typedef struct fw_length {
    uint64_t whole;
    uint64_t fraction; /* below FW_ONE */
} fw_length;

/* The root of a number from 1 to 4, as a step in units of 1 / FW_ONE. One step of Newton's method
 * adds the bits that a double lacks. */
static inline uint64_t fw_root_step(double square) {
    double root = sqrt(square);
    double rest = (square - root * root - fw_product_error(root, root)) / (2 * root);
    return (uint64_t)ldexp(root, FW_FRACTION_BITS) +
           (uint64_t)llround(ldexp(rest, FW_FRACTION_BITS));
}

static inline fw_length fw_length_plus(fw_length length, uint64_t step) {
    uint64_t sum = length.fraction + step;
    return (fw_length){length.whole + sum / FW_ONE, sum % FW_ONE};
}

static inline fw_length fw_length_sum(fw_length one, fw_length other) {
    return fw_length_plus((fw_length){one.whole + other.whole, one.fraction}, other.fraction);
}

static inline bool fw_length_below(fw_length one, fw_length other) {
    return one.whole != other.whole ? one.whole < other.whole : one.fraction < other.fraction;
}

static inline fw_length fw_length_of_steps(uint64_t step, uint32_t count) {
    uint64_t high = (step >> 32) * count;
    fw_length length = {high >> (FW_FRACTION_BITS - 32), (high << 32) % FW_ONE};
    return fw_length_plus(length, (step & UINT32_MAX) * count);
}

/* The length modulo 16, which is enough to compare those of neighbouring cells. */
static inline uint64_t fw_length_residue(fw_length length) {
    return length.whole * FW_ONE + length.fraction;
}

/* Both parts are exact as doubles up to a length of 2^46, so it is rounded once. */
static inline double fw_length_value(fw_length length) {
    uint64_t coarse = length.whole << 7 | length.fraction >> 53;
    uint64_t fine = length.fraction % (UINT64_C(1) << 53);
    return (double)(int64_t)coarse * 0x1p-7 + (double)(int64_t)fine * 0x1p-60;
}

#endif
