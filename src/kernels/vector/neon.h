/* The operations of vector.h in NEON. */
#ifndef FW_KERNELS_VECTOR_NEON_H
#define FW_KERNELS_VECTOR_NEON_H

#include <arm_neon.h>

#include "kernels/vector/unmasked.h"

/* Calls the intrinsic for the lane. */
#define BY_LANE(bytes, pairs, words, reals, one, other)                           \
    (lane == FW_LANE_8    ? (vector)bytes((uint8x16_t)(one), (uint8x16_t)(other)) \
     : lane == FW_LANE_16 ? (vector)pairs((uint16x8_t)(one), (uint16x8_t)(other)) \
     : lane == FW_LANE_32 ? (vector)words((uint32x4_t)(one), (uint32x4_t)(other)) \
                          : (vector)reals((float64x2_t)(one), (float64x2_t)(other)))

INLINE vector least(fw_lane lane, vector one, vector other) {
    return BY_LANE(vminq_u8, vminq_u16, vminq_u32, vminnmq_f64, one, other);
}

INLINE vector greatest(fw_lane lane, vector one, vector other) {
    return BY_LANE(vmaxq_u8, vmaxq_u16, vmaxq_u32, vmaxq_f64, one, other);
}

INLINE vector plus(fw_lane lane, vector one, vector other) {
    return BY_LANE(vqaddq_u8, vqaddq_u16, vaddq_u32, vaddq_f64, one, other);
}

INLINE uint32_t greatest_word(u32_vector words) {
    return vmaxvq_u32((uint32x4_t)words);
}

INLINE bool any_above(fw_lane lane, vector values, vector bound) {
    return greatest_word((u32_vector)EACH_LANE(lane, values, >, bound)) != 0;
}

INLINE vector choose_by_bits(fw_lane lane, uint64_t bits, vector set, vector clear) {
    uint8x16_t spread = vcombine_u8(vdup_n_u8((uint8_t)bits), vdup_n_u8((uint8_t)(bits >> 8)));
    return choose_by_spread_bits(lane, bits, (vector)spread, set, clear);
}

/* Each equal lane keeps the weight of its bit, and the weights are added. */
INLINE uint64_t equal_bits(fw_lane lane, vector one, vector other) {
    if (lane == FW_LANE_REAL) {
        return vaddvq_u64((uint64x2_t)(one == other) & (uint64x2_t){1, 2});
    }
    vector equal = EACH_LANE(lane, one, ==, other);
    uint8x16_t bytes = (uint8x16_t)(equal & UINT64_C(0x8040201008040201));
    return lane == FW_LANE_8
               ? vaddv_u8(vget_low_u8(bytes)) | (unsigned)vaddv_u8(vget_high_u8(bytes)) << 8
           : lane == FW_LANE_16
               ? vaddvq_u16((uint16x8_t)equal & (uint16x8_t){1, 2, 4, 8, 16, 32, 64, 128})
               : vaddvq_u32((uint32x4_t)equal & (uint32x4_t){1, 2, 4, 8});
}

INLINE vector count_bits(vector words) {
    return (vector)vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8((uint8x16_t)words))));
}

INLINE f32_vector single_roots(f32_vector squares) {
    return (f32_vector)vsqrtq_f32((float32x4_t)squares);
}

INLINE f64_vector double_roots(f64_vector squares) {
    return (f64_vector)vsqrtq_f64((float64x2_t)squares);
}

INLINE vector zip(fw_lane lane, bool high, vector one, vector other) {
    return high ? BY_LANE(vzip2q_u8, vzip2q_u16, vzip2q_u32, vzip2q_f64, one, other)
                : BY_LANE(vzip1q_u8, vzip1q_u16, vzip1q_u32, vzip1q_f64, one, other);
}

INLINE vector lanes_before(fw_lane lane, vector previous, vector own) {
    uint8x16_t low = (uint8x16_t)previous;
    uint8x16_t high = (uint8x16_t)own;
    return (vector)(lane == FW_LANE_8    ? vextq_u8(low, high, 15)
                    : lane == FW_LANE_16 ? vextq_u8(low, high, 14)
                                         : vextq_u8(low, high, 12));
}

INLINE vector lanes_after(fw_lane lane, vector own, vector next) {
    uint8x16_t low = (uint8x16_t)own;
    uint8x16_t high = (uint8x16_t)next;
    return (vector)(lane == FW_LANE_8    ? vextq_u8(low, high, 1)
                    : lane == FW_LANE_16 ? vextq_u8(low, high, 2)
                                         : vextq_u8(low, high, 4));
}

INLINE vector load_pieces(const char *from, size_t pitch) {
    (void)pitch;
    return load(from);
}

INLINE vector load_widened(fw_lane lane, fw_lane narrow, const void *from) {
    vector values = load_part(from, lanes_of(lane) * narrow);
    for (fw_lane size = narrow; size < lane; size *= 2) {
        values = zip(size, false, values, (vector){0});
    }
    return lane == FW_LANE_REAL && lane != narrow ? (vector)vcvtq_f64_u64((uint64x2_t)values)
                                                  : values;
}

INLINE void stream(void *to, vector values) {
    store(to, values);
}

INLINE void end_streams(void) {
}

#endif
