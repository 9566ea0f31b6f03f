/* The operations of vector.h in AVX2. */
#ifndef FW_KERNELS_VECTOR_AVX2_H
#define FW_KERNELS_VECTOR_AVX2_H

#include <immintrin.h>

#include "kernels/vector/unmasked.h"

/* Calls the intrinsic for the lane. */
#define BY_LANE(bytes, pairs, words, reals, one, other)                     \
    (lane == FW_LANE_8    ? (vector)bytes((__m256i)(one), (__m256i)(other)) \
     : lane == FW_LANE_16 ? (vector)pairs((__m256i)(one), (__m256i)(other)) \
     : lane == FW_LANE_32 ? (vector)words((__m256i)(one), (__m256i)(other)) \
                          : (vector)reals((__m256d)(one), (__m256d)(other)))

INLINE vector least(fw_lane lane, vector one, vector other) {
    return BY_LANE(_mm256_min_epu8, _mm256_min_epu16, _mm256_min_epu32, _mm256_min_pd, one, other);
}

INLINE vector greatest(fw_lane lane, vector one, vector other) {
    return BY_LANE(_mm256_max_epu8, _mm256_max_epu16, _mm256_max_epu32, _mm256_max_pd, one, other);
}

INLINE vector plus(fw_lane lane, vector one, vector other) {
    return BY_LANE(_mm256_adds_epu8, _mm256_adds_epu16, _mm256_add_epi32, _mm256_add_pd, one,
                   other);
}

INLINE bool any_above(fw_lane lane, vector values, vector bound) {
    if (lane == FW_LANE_REAL) {
        return _mm256_movemask_pd((__m256d)((f64_vector)values > (f64_vector)bound)) != 0;
    }
    return _mm256_movemask_epi8(
               (__m256i)EACH_LANE(lane, greatest(lane, values, bound), ==, bound)) != -1;
}

INLINE vector choose_by_bits(fw_lane lane, uint64_t bits, vector set, vector clear) {
    vector which_byte = (vector){0, 1, 2, 3} * (UINT64_MAX / 255);
    __m256i spread = _mm256_shuffle_epi8(_mm256_set1_epi32((int)bits), (__m256i)which_byte);
    return choose_by_spread_bits(lane, bits, (vector)spread, set, clear);
}

INLINE uint64_t equal_bits(fw_lane lane, vector one, vector other) {
    __m256i equal =
        (__m256i)(lane == FW_LANE_REAL ? (vector)(one == other) : EACH_LANE(lane, one, ==, other));
    __m128i pairs =
        _mm_packs_epi16(_mm256_castsi256_si128(equal), _mm256_extracti128_si256(equal, 1));
    return (uint32_t)(lane == FW_LANE_8    ? _mm256_movemask_epi8(equal)
                      : lane == FW_LANE_16 ? _mm_movemask_epi8(pairs)
                      : lane == FW_LANE_32 ? _mm256_movemask_ps((__m256)equal)
                                           : _mm256_movemask_pd((__m256d)equal));
}

INLINE uint32_t greatest_word(u32_vector words) {
    __m128i most = _mm_max_epu32(_mm256_castsi256_si128((__m256i)words),
                                 _mm256_extracti128_si256((__m256i)words, 1));
    most = _mm_max_epu32(most, _mm_srli_si128(most, 8));
    return (uint32_t)_mm_cvtsi128_si32(_mm_max_epu32(most, _mm_srli_si128(most, 4)));
}

/* From a table of nibbles. */
INLINE vector count_bits(vector words) {
    __m256i table =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    vector nibble = splat(FW_LANE_8, 15);
    __m256i counts = _mm256_add_epi8(_mm256_shuffle_epi8(table, (__m256i)(words & nibble)),
                                     _mm256_shuffle_epi8(table, (__m256i)(words >> 4 & nibble)));
    return (vector)_mm256_sad_epu8(counts, _mm256_setzero_si256());
}

INLINE f32_vector single_roots(f32_vector squares) {
    return _mm256_sqrt_ps(squares);
}

INLINE f64_vector double_roots(f64_vector squares) {
    return _mm256_sqrt_pd(squares);
}

INLINE vector zip(fw_lane lane, bool high, vector one, vector other) {
    return high ? BY_LANE(_mm256_unpackhi_epi8, _mm256_unpackhi_epi16, _mm256_unpackhi_epi32,
                          _mm256_unpackhi_pd, one, other)
                : BY_LANE(_mm256_unpacklo_epi8, _mm256_unpacklo_epi16, _mm256_unpacklo_epi32,
                          _mm256_unpacklo_pd, one, other);
}

INLINE vector lanes_before(fw_lane lane, vector previous, vector own) {
    __m256i low = _mm256_permute2x128_si256((__m256i)previous, (__m256i)own, 0x21);
    return (vector)(lane == FW_LANE_8    ? _mm256_alignr_epi8((__m256i)own, low, 15)
                    : lane == FW_LANE_16 ? _mm256_alignr_epi8((__m256i)own, low, 14)
                                         : _mm256_alignr_epi8((__m256i)own, low, 12));
}

INLINE vector lanes_after(fw_lane lane, vector own, vector next) {
    __m256i high = _mm256_permute2x128_si256((__m256i)own, (__m256i)next, 0x21);
    return (vector)(lane == FW_LANE_8    ? _mm256_alignr_epi8(high, (__m256i)own, 1)
                    : lane == FW_LANE_16 ? _mm256_alignr_epi8(high, (__m256i)own, 2)
                                         : _mm256_alignr_epi8(high, (__m256i)own, 4));
}

INLINE vector load_pieces(const char *from, size_t pitch) {
    return (vector)_mm256_loadu2_m128i((const void *)(from + pitch), (const void *)from);
}

INLINE vector load_widened(fw_lane lane, fw_lane narrow, const void *from) {
    if (lane == narrow) {
        return load(from);
    }
    if (lane == FW_LANE_REAL) {
        return (vector)_mm256_cvtepi32_pd(narrow == FW_LANE_32
                                              ? _mm_loadu_si128(from)
                                              : _mm_cvtepu16_epi32(_mm_loadl_epi64(from)));
    }
    return (vector)(lane == FW_LANE_16     ? _mm256_cvtepu8_epi16(_mm_loadu_si128(from))
                    : narrow == FW_LANE_16 ? _mm256_cvtepu16_epi32(_mm_loadu_si128(from))
                                           : _mm256_cvtepu8_epi32(_mm_loadl_epi64(from)));
}

INLINE void stream(void *to, vector values) {
    _mm256_stream_si256(to, (__m256i)values);
}

INLINE void end_streams(void) {
    _mm_sfence();
}

#endif
