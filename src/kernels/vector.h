/* The vector operations that kernels are written in. Each C file of this folder but table.c is
 * compiled once for each instruction set, whose name is FW_SET. What the compiler's own vector
 * types cannot express is declared here, and defined in the set's header under vector/.
 *
 * A `lane` argument is a constant wherever these are used, so its tests cost nothing. */
#ifndef FW_KERNELS_VECTOR_H
#define FW_KERNELS_VECTOR_H

#include "kernels/lane.h"

#if defined(FW_SET_AVX512)
#define VECTOR_BYTES 64
#elif defined(FW_SET_AVX2)
#define VECTOR_BYTES 32
#else
#define VECTOR_BYTES 16
#endif

/* A file exports its kernels under the name of the set, as in fw_bitset_avx2. */
#define FOR_THIS_SET(name) JOINED(name, FW_SET)
#define JOINED(name, set) PASTED(name, set)
#define PASTED(name, set) name##_##set

/* An unoptimised build would inline the code for every lane, at every call. */
#if defined(__OPTIMIZE__)
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static inline
#endif
#define UNROLLED _Pragma("GCC unroll 16")

typedef uint64_t vector __attribute__((vector_size(VECTOR_BYTES)));
typedef uint8_t u8_vector __attribute__((vector_size(VECTOR_BYTES)));
typedef uint16_t u16_vector __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t u32_vector __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t i32_vector __attribute__((vector_size(VECTOR_BYTES)));
typedef float f32_vector __attribute__((vector_size(VECTOR_BYTES)));
typedef double f64_vector __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t unaligned_vector __attribute__((vector_size(VECTOR_BYTES), aligned(1), may_alias));

/* Applies an operator to each lane. A comparison gives all bits set, or none. */
#define EACH_LANE(lane, one, operation, other)                                        \
    ((lane) == FW_LANE_8    ? (vector)((u8_vector)(one)operation(u8_vector)(other))   \
     : (lane) == FW_LANE_16 ? (vector)((u16_vector)(one)operation(u16_vector)(other)) \
     : (lane) == FW_LANE_32 ? (vector)((u32_vector)(one)operation(u32_vector)(other)) \
                            : (vector)((f64_vector)(one)operation(f64_vector)(other)))

INLINE size_t lanes_of(fw_lane lane) {
    return VECTOR_BYTES / lane;
}

INLINE vector load(const void *from) {
    return *(const unaligned_vector *)from;
}

INLINE void store(void *to, vector values) {
    *(unaligned_vector *)to = values;
}

INLINE vector repeated(uint64_t pattern) {
    return (vector){0} + pattern;
}

INLINE vector splat(fw_lane lane, double value) {
    return repeated(fw_lane_pattern(lane, value));
}

INLINE vector all_far(fw_lane lane) {
    return splat(lane, fw_lane_far(lane));
}

/* Where `one` is NaN, the least is `other`. */
INLINE vector least(fw_lane lane, vector one, vector other);
INLINE vector greatest(fw_lane lane, vector one, vector other);
/* It saturates in 8 and 16 bits. */
INLINE vector plus(fw_lane lane, vector one, vector other);
INLINE bool any_above(fw_lane lane, vector values, vector bound);
/* Each lane is from `above` if its value is above its bound, and else from `otherwise`. */
INLINE vector choose_above(fw_lane lane, vector values, vector bound, vector above,
                           vector otherwise);
/* The same by a bit for each lane, lowest first. Further bits are ignored. */
INLINE vector choose_by_bits(fw_lane lane, uint64_t bits, vector set, vector clear);
/* A bit for each lane whose bytes are equal. */
INLINE uint64_t equal_bits(fw_lane lane, vector one, vector other);
INLINE uint32_t greatest_word(u32_vector words);
/* The set bits of each 64-bit lane. */
INLINE vector count_bits(vector words);
INLINE f32_vector single_roots(f32_vector squares);
INLINE f64_vector double_roots(f64_vector squares);

/* A vector consists of pieces of 16 bytes. Within each, this interleaves the lanes of two vectors'
 * low halves, or of their high halves. */
INLINE vector zip(fw_lane lane, bool high, vector one, vector other);
/* The lanes of `own`, each replaced by the one before it or after it. The lane that is missing
 * comes from the vector on that side. */
INLINE vector lanes_before(fw_lane lane, vector previous, vector own);
INLINE vector lanes_after(fw_lane lane, vector own, vector next);
/* Its pieces come from places `pitch` bytes apart. */
INLINE vector load_pieces(const char *from, size_t pitch);
/* Fills the lanes from as many numbers of a narrower type. A 32-bit number must be below 2^31. */
INLINE vector load_widened(fw_lane lane, fw_lane narrow, const void *from);
/* These touch only `size` bytes, a vector's at most. The rest loads as zeros. */
INLINE vector load_part(const void *from, size_t size);
INLINE void store_part(void *to, vector values, size_t size);
/* A store to an aligned place that may bypass the caches. A run of them ends with end_streams. */
INLINE void stream(void *to, vector values);
INLINE void end_streams(void);

#if defined(FW_SET_AVX512)
#include "kernels/vector/avx512.h"
#elif defined(FW_SET_AVX2)
#include "kernels/vector/avx2.h"
#elif defined(FW_SET_NEON)
#include "kernels/vector/neon.h"
#else
#include "kernels/vector/portable.h"
#endif

/* The bits of a row from cell `first` on, which is a multiple of the lanes. */
INLINE uint64_t bits_from(const uint64_t *bits, size_t first) {
    return bits[first / 64] >> first % 64;
}

/* All bits set in the first `count` lanes, or in all if there are fewer. */
INLINE vector first_lanes(fw_lane lane, size_t count) {
    uint64_t bits = count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
    return choose_by_bits(lane, bits, ~(vector){0}, (vector){0});
}

INLINE double greatest_lane(fw_lane lane, vector values) {
    if (lane == FW_LANE_REAL) {
        double most = 0;
        for (size_t at = 0; at < lanes_of(lane); at++) {
            most = ((f64_vector)values)[at] > most ? ((f64_vector)values)[at] : most;
        }
        return most;
    }
    for (unsigned shift = 8 * lane; shift < 32; shift *= 2) {
        values = greatest(lane, values, (vector)((u32_vector)values << shift));
    }
    return greatest_word((u32_vector)values) >> (32 - 8 * lane);
}

/* A gap's square times a weight; "far" if the gap is above `longest`. */
INLINE vector weigh(fw_lane lane, vector gaps, vector weight, vector longest) {
    vector squares = EACH_LANE(lane, weight, *, EACH_LANE(lane, gaps, *, gaps));
    return choose_above(lane, gaps, longest, all_far(lane), squares);
}

/* Calls a function with a constant for its first argument, so that each lane gets its own code. */
#define WITH_STEP_LANE(lane, function, ...)                     \
    ((lane) == FW_LANE_8    ? function(FW_LANE_8, __VA_ARGS__)  \
     : (lane) == FW_LANE_16 ? function(FW_LANE_16, __VA_ARGS__) \
                            : function(FW_LANE_32, __VA_ARGS__))
#define WITH_SQUARE_LANE(lane, function, ...)                   \
    ((lane) == FW_LANE_16   ? function(FW_LANE_16, __VA_ARGS__) \
     : (lane) == FW_LANE_32 ? function(FW_LANE_32, __VA_ARGS__) \
                            : function(FW_LANE_REAL, __VA_ARGS__))
#define WITH_ANY_LANE(lane, function, ...)                        \
    ((lane) == FW_LANE_REAL ? function(FW_LANE_REAL, __VA_ARGS__) \
                            : WITH_STEP_LANE(lane, function, __VA_ARGS__))

#endif
