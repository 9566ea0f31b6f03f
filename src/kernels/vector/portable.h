/* The operations of vector.h without intrinsics, for any processor and byte order. */
#ifndef FW_KERNELS_VECTOR_PORTABLE_H
#define FW_KERNELS_VECTOR_PORTABLE_H

#include "kernels/vector/unmasked.h"

#if defined(__clang__)
#define SHUFFLED(type, one, other, ...) \
    (vector) __builtin_shufflevector((type)(one), (type)(other), __VA_ARGS__)
#else
#define SHUFFLED(type, one, other, ...) \
    (vector) __builtin_shuffle((type)(one), (type)(other), (type){__VA_ARGS__})
#endif

typedef int16_t i16_vector __attribute__((vector_size(VECTOR_BYTES)));

/* Compilers know the loop for one instruction. Most processors have that only for signed 16-bit
 * lanes, so their top bits are flipped. */
INLINE vector extreme(fw_lane lane, bool upper, vector one, vector other) {
    if (lane != FW_LANE_16) {
        return choose_above(lane, upper ? one : other, upper ? other : one, one, other);
    }
    vector flip = splat(lane, 0x8000);
    i16_vector left = (i16_vector)(one ^ flip);
    i16_vector right = (i16_vector)(other ^ flip);
    i16_vector kept;
    for (size_t at = 0; at < lanes_of(lane); at++) {
        bool first = upper ? left[at] > right[at] : left[at] < right[at];
        kept[at] = (int16_t)(first ? left[at] : right[at]);
    }
    return (vector)kept ^ flip;
}

INLINE vector least(fw_lane lane, vector one, vector other) {
    return extreme(lane, false, one, other);
}

INLINE vector greatest(fw_lane lane, vector one, vector other) {
    return extreme(lane, true, one, other);
}

INLINE vector plus(fw_lane lane, vector one, vector other) {
    return EACH_LANE(lane, lane <= FW_LANE_16 ? least(lane, one, ~other) : one, +, other);
}

INLINE bool any_above(fw_lane lane, vector values, vector bound) {
    vector above = EACH_LANE(lane, values, >, bound);
    return (above[0] | above[1]) != 0;
}

INLINE vector choose_by_bits(fw_lane lane, uint64_t bits, vector set, vector clear) {
    vector spread = {(bits & 255) * (UINT64_MAX / 255), (bits >> 8 & 255) * (UINT64_MAX / 255)};
    return choose_by_spread_bits(lane, bits, spread, set, clear);
}

/* Each equal lane keeps the weight of its bit, and a product adds up the weights of each half. */
INLINE uint64_t equal_bits(fw_lane lane, vector one, vector other) {
    u8_vector bytes = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    vector weights = lane == FW_LANE_8    ? (vector)bytes
                     : lane == FW_LANE_16 ? (vector)(u16_vector){1, 2, 4, 8, 1, 2, 4, 8}
                     : lane == FW_LANE_32 ? (vector)(u32_vector){1, 2, 1, 2}
                                          : (vector){1, 1};
    weights &= lane == FW_LANE_REAL ? (vector)(one == other) : EACH_LANE(lane, one, ==, other);
    uint64_t low = weights[0] * (UINT64_MAX / 255) >> 56;
    uint64_t high = weights[1] * (UINT64_MAX / 255) >> 56;
    return low | high << lanes_of(lane) / 2;
}

INLINE uint32_t greatest_word(u32_vector words) {
    return ~fw_min_u32(fw_min_u32(~words[0], ~words[1]), fw_min_u32(~words[2], ~words[3]));
}

INLINE vector count_bits(vector words) {
    return (vector){fw_bit_count(words[0]), fw_bit_count(words[1])};
}

INLINE f32_vector single_roots(f32_vector squares) {
    return (f32_vector){sqrtf(squares[0]), sqrtf(squares[1]), sqrtf(squares[2]), sqrtf(squares[3])};
}

INLINE f64_vector double_roots(f64_vector squares) {
    return (f64_vector){sqrt(squares[0]), sqrt(squares[1])};
}

INLINE vector zip(fw_lane lane, bool high, vector one, vector other) {
    if (lane == FW_LANE_8) {
        return high ? SHUFFLED(u8_vector, one, other, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29,
                               14, 30, 15, 31)
                    : SHUFFLED(u8_vector, one, other, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6,
                               22, 7, 23);
    }
    if (lane == FW_LANE_16) {
        return high ? SHUFFLED(u16_vector, one, other, 4, 12, 5, 13, 6, 14, 7, 15)
                    : SHUFFLED(u16_vector, one, other, 0, 8, 1, 9, 2, 10, 3, 11);
    }
    if (lane == FW_LANE_32) {
        return high ? SHUFFLED(u32_vector, one, other, 2, 6, 3, 7)
                    : SHUFFLED(u32_vector, one, other, 0, 4, 1, 5);
    }
    return (vector){one[high], other[high]};
}

/* The 16 bytes from `bytes` into one vector on, and on into another. */
INLINE vector bytes_across(size_t bytes, vector low, vector high) {
    vector middle = {low[1], high[0]};
    vector first = bytes < 8 ? low : middle;
    vector second = bytes < 8 ? middle : high;
    size_t bits = bytes % 8 * 8;
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? first << bits | second >> (64 - bits)
                                                  : first >> bits | second << (64 - bits);
}

INLINE vector lanes_before(fw_lane lane, vector previous, vector own) {
    return bytes_across(VECTOR_BYTES - lane, previous, own);
}

INLINE vector lanes_after(fw_lane lane, vector own, vector next) {
    return bytes_across(lane, own, next);
}

INLINE vector load_pieces(const char *from, size_t pitch) {
    (void)pitch;
    return load(from);
}

/* A number's new high bytes are zeros, which come first in memory on a big-endian processor. */
INLINE vector load_widened(fw_lane lane, fw_lane narrow, const void *from) {
    if (lane == narrow) {
        return load(from);
    }
    if (lane == FW_LANE_REAL) {
        return (vector)(f64_vector){fw_lane_value(narrow, from),
                                    fw_lane_value(narrow, (const char *)from + narrow)};
    }
    uint64_t half = 0;
    memcpy(&half, from, lanes_of(lane) * narrow);
    vector values = {half, 0};
    for (fw_lane size = narrow; size < lane; size *= 2) {
        values = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? zip(size, false, (vector){0}, values)
                                                        : zip(size, false, values, (vector){0});
    }
    return values;
}

INLINE void stream(void *to, vector values) {
    store(to, values);
}

INLINE void end_streams(void) {
}

#endif
