/* The operations of vector.h in AVX-512, with its F, BW, DQ and VL parts. */
#ifndef FW_KERNELS_VECTOR_AVX512_H
#define FW_KERNELS_VECTOR_AVX512_H

#include <immintrin.h>

/* Calls the intrinsic for the lane. */
#define BY_LANE(bytes, pairs, words, reals, one, other)                     \
    (lane == FW_LANE_8    ? (vector)bytes((__m512i)(one), (__m512i)(other)) \
     : lane == FW_LANE_16 ? (vector)pairs((__m512i)(one), (__m512i)(other)) \
     : lane == FW_LANE_32 ? (vector)words((__m512i)(one), (__m512i)(other)) \
                          : (vector)reals((__m512d)(one), (__m512d)(other)))

INLINE vector least(fw_lane lane, vector one, vector other) {
    return BY_LANE(_mm512_min_epu8, _mm512_min_epu16, _mm512_min_epu32, _mm512_min_pd, one, other);
}

INLINE vector greatest(fw_lane lane, vector one, vector other) {
    return BY_LANE(_mm512_max_epu8, _mm512_max_epu16, _mm512_max_epu32, _mm512_max_pd, one, other);
}

INLINE vector plus(fw_lane lane, vector one, vector other) {
    return BY_LANE(_mm512_adds_epu8, _mm512_adds_epu16, _mm512_add_epi32, _mm512_add_pd, one,
                   other);
}

INLINE uint64_t above_bits(fw_lane lane, vector values, vector bound) {
    return lane == FW_LANE_8    ? _mm512_cmpgt_epu8_mask((__m512i)values, (__m512i)bound)
           : lane == FW_LANE_16 ? _mm512_cmpgt_epu16_mask((__m512i)values, (__m512i)bound)
           : lane == FW_LANE_32 ? _mm512_cmpgt_epu32_mask((__m512i)values, (__m512i)bound)
                                : _mm512_cmp_pd_mask((__m512d)values, (__m512d)bound, _CMP_GT_OQ);
}

INLINE bool any_above(fw_lane lane, vector values, vector bound) {
    return above_bits(lane, values, bound) != 0;
}

INLINE vector choose_by_bits(fw_lane lane, uint64_t bits, vector set, vector clear) {
    __m512i chosen = (__m512i)set;
    __m512i otherwise = (__m512i)clear;
    return (vector)(lane == FW_LANE_8    ? _mm512_mask_mov_epi8(otherwise, bits, chosen)
                    : lane == FW_LANE_16 ? _mm512_mask_mov_epi16(otherwise, (uint32_t)bits, chosen)
                    : lane == FW_LANE_32 ? _mm512_mask_mov_epi32(otherwise, (uint16_t)bits, chosen)
                                         : _mm512_mask_mov_epi64(otherwise, (uint8_t)bits, chosen));
}

INLINE vector choose_above(fw_lane lane, vector values, vector bound, vector above,
                           vector otherwise) {
    return choose_by_bits(lane, above_bits(lane, values, bound), above, otherwise);
}

INLINE uint64_t equal_bits(fw_lane lane, vector one, vector other) {
    return lane == FW_LANE_8    ? _mm512_cmpeq_epi8_mask((__m512i)one, (__m512i)other)
           : lane == FW_LANE_16 ? _mm512_cmpeq_epi16_mask((__m512i)one, (__m512i)other)
           : lane == FW_LANE_32 ? _mm512_cmpeq_epi32_mask((__m512i)one, (__m512i)other)
                                : _mm512_cmpeq_epi64_mask((__m512i)one, (__m512i)other);
}

INLINE uint32_t greatest_word(u32_vector words) {
    return _mm512_reduce_max_epu32((__m512i)words);
}

/* From a table of nibbles. */
INLINE vector count_bits(vector words) {
    __m512i table =
        _mm512_broadcast_i32x4(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    vector nibble = splat(FW_LANE_8, 15);
    __m512i counts = _mm512_add_epi8(_mm512_shuffle_epi8(table, (__m512i)(words & nibble)),
                                     _mm512_shuffle_epi8(table, (__m512i)(words >> 4 & nibble)));
    return (vector)_mm512_sad_epu8(counts, _mm512_setzero_si512());
}

INLINE f32_vector single_roots(f32_vector squares) {
    return _mm512_sqrt_ps(squares);
}

INLINE f64_vector double_roots(f64_vector squares) {
    return _mm512_sqrt_pd(squares);
}

INLINE vector zip(fw_lane lane, bool high, vector one, vector other) {
    return high ? BY_LANE(_mm512_unpackhi_epi8, _mm512_unpackhi_epi16, _mm512_unpackhi_epi32,
                          _mm512_unpackhi_pd, one, other)
                : BY_LANE(_mm512_unpacklo_epi8, _mm512_unpacklo_epi16, _mm512_unpacklo_epi32,
                          _mm512_unpacklo_pd, one, other);
}

INLINE vector lanes_before(fw_lane lane, vector previous, vector own) {
    __m512i low = _mm512_alignr_epi64((__m512i)own, (__m512i)previous, 6);
    return (vector)(lane == FW_LANE_8    ? _mm512_alignr_epi8((__m512i)own, low, 15)
                    : lane == FW_LANE_16 ? _mm512_alignr_epi8((__m512i)own, low, 14)
                                         : _mm512_alignr_epi8((__m512i)own, low, 12));
}

INLINE vector lanes_after(fw_lane lane, vector own, vector next) {
    __m512i high = _mm512_alignr_epi64((__m512i)next, (__m512i)own, 2);
    return (vector)(lane == FW_LANE_8    ? _mm512_alignr_epi8(high, (__m512i)own, 1)
                    : lane == FW_LANE_16 ? _mm512_alignr_epi8(high, (__m512i)own, 2)
                                         : _mm512_alignr_epi8(high, (__m512i)own, 4));
}

INLINE vector load_pieces(const char *from, size_t pitch) {
    __m256i low = _mm256_loadu2_m128i((const void *)(from + pitch), (const void *)from);
    __m256i high =
        _mm256_loadu2_m128i((const void *)(from + 3 * pitch), (const void *)(from + 2 * pitch));
    return (vector)_mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
}

INLINE vector load_widened(fw_lane lane, fw_lane narrow, const void *from) {
    if (lane == narrow) {
        return load(from);
    }
    if (lane == FW_LANE_REAL) {
        return (vector)_mm512_cvtepi32_pd(narrow == FW_LANE_32
                                              ? _mm256_loadu_si256(from)
                                              : _mm256_cvtepu16_epi32(_mm_loadu_si128(from)));
    }
    return (vector)(lane == FW_LANE_16     ? _mm512_cvtepu8_epi16(_mm256_loadu_si256(from))
                    : narrow == FW_LANE_16 ? _mm512_cvtepu16_epi32(_mm256_loadu_si256(from))
                                           : _mm512_cvtepu8_epi32(_mm_loadu_si128(from)));
}

INLINE vector load_part(const void *from, size_t size) {
    return (vector)_mm512_maskz_loadu_epi8(_bzhi_u64(UINT64_MAX, (unsigned)size), from);
}

INLINE void store_part(void *to, vector values, size_t size) {
    _mm512_mask_storeu_epi8(to, _bzhi_u64(UINT64_MAX, (unsigned)size), (__m512i)values);
}

INLINE void stream(void *to, vector values) {
    _mm512_stream_si512(to, (__m512i)values);
}

INLINE void end_streams(void) {
    _mm_sfence();
}

#endif
