/* The error of a product, against whole numbers. It is here so that cross builds run it. */
#include "base/product.h"
#include "support.h"

/* The error is below 2^53, so the lowest 64 bits of both products give it. */
static double whole_error(uint64_t one, uint64_t other) {
    uint64_t rounded = (uint64_t)fmod((double)one * (double)other, 0x1p64);
    return (double)(int64_t)(one * other - rounded);
}

int main(void) {
    for (size_t round = 0; round < 100000; round++) {
        uint64_t one = random_bits() >> 11;
        uint64_t other = random_bits() >> (round % 4 ? 11 : 11 + random_below(53));
        int up = (int)random_below(1072) - 100; /* as far as the largest doubles */
        int down = -(int)random_below(800) - 60;
        double sign = round % 3 ? 1 : -1;
        double factors[] = {sign * ldexp((double)one, up), ldexp((double)other, down)};
        double expected = sign * ldexp(whole_error(one, other), up + down);
        REQUIRE(fw_product_error(factors[0], factors[1]) == expected);
        REQUIRE(fw_product_error_by_halves(factors[0], factors[1]) == expected);
    }
    return 0;
}
