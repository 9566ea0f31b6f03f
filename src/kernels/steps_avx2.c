#include <immintrin.h>

#include "kernels/steps_loops.h"

/* Widening makes -1 all bits set, which loses every unsigned minimum. */
static __m256i widen(const int8_t *lanes) {
    return _mm256_cvtepi8_epi32(_mm_loadl_epi64((const __m128i *)lanes));
}

static __m256i nearer(const int8_t *own, uint32_t carry, __m256i ramp) {
    return _mm256_min_epu32(widen(own), _mm256_add_epi32(_mm256_set1_epi32((int)carry), ramp));
}

static uint32_t scan_up(const uint8_t *bytes, size_t count, uint32_t carry, __m256i *steps) {
    for (size_t at = 0; at < count; at++) {
        const int8_t *own = fw_bit_below[bytes[at]];
        _mm256_storeu_si256(steps + at,
                            nearer(own, carry, _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 8)));
        carry = carry_over(carry, own[7]);
    }
    return carry;
}

static void scan_down(const uint8_t *bytes, size_t count, uint32_t carry, __m256i *steps) {
    for (size_t at = count; at-- > 0;) {
        const int8_t *own = fw_bit_above[bytes[at]];
        __m256i above = nearer(own, carry, _mm256_setr_epi32(8, 7, 6, 5, 4, 3, 2, 1));
        _mm256_storeu_si256(steps + at, _mm256_min_epu32(above, _mm256_loadu_si256(steps + at)));
        carry = carry_over(carry, own[0]);
    }
}

static void scan(const uint64_t *bits, size_t count, uint32_t before, uint32_t after,
                 uint32_t *steps) {
    size_t bytes = count / 8;
    before = scan_up((const uint8_t *)bits, bytes, before, (__m256i *)steps);
    fw_scan_from(bits, bytes * 8, count, before, after, steps);
    scan_down((const uint8_t *)bits, bytes, count % 8 ? steps[bytes * 8] : after, (__m256i *)steps);
}

const fw_step_kernels fw_steps_avx2 = {scan, locate, relax, relax_wide, relax_nearest};
