/* The step kernels that treat every cell alike. Compilers vectorise these loops as well as a hand
 * could, so each instruction set's file compiles them for itself. */
#ifndef FW_KERNELS_STEPS_LOOPS_H
#define FW_KERNELS_STEPS_LOOPS_H

#include "kernels/steps.h"

static inline uint32_t fewer(uint32_t one, uint32_t other) {
    return one < other ? one : other;
}

static inline uint32_t one_step_more(uint32_t steps) {
    return fewer(steps, UINT32_MAX - 1) + 1;
}

/* A vector scan's carry is the distance at the last cell passed. It stays in a plain register,
 * where its chain from byte to byte is shortest. */
static inline uint32_t carry_over(uint32_t carry, int8_t own) {
    return fewer((uint32_t)own, carry + 8);
}

/* The distance falls towards the left exactly where a nearest source lies on the left. */
static inline void locate(const uint32_t *restrict steps, size_t count, uint32_t first,
                          uint32_t stride, uint32_t *restrict nearest) {
    nearest[0] = first + stride * steps[0];
    for (size_t at = 1; at < count; at++) {
        uint32_t offset = steps[at - 1] < steps[at] ? 0 - steps[at] : steps[at];
        nearest[at] = first + stride * ((uint32_t)at + offset);
    }
}

static inline void relax(uint32_t *restrict steps, const uint32_t *restrict from, size_t count) {
    for (size_t at = 0; at < count; at++) {
        steps[at] = fewer(steps[at], one_step_more(from[at]));
    }
}

static inline void relax_inner(uint32_t *restrict steps, const uint32_t *restrict from,
                               size_t count) {
    for (size_t at = 0; at < count; at++) {
        uint32_t least = fewer(fewer((from - 1)[at], from[at]), (from + 1)[at]);
        steps[at] = fewer(steps[at], one_step_more(least));
    }
}

/* Relaxing a cell twice does no harm, so the last vector overlaps the one before it. */
static inline void relax_wide(uint32_t *steps, const uint32_t *from, size_t count) {
    size_t last = count - 1;
    if (count >= 10) {
        relax_inner(steps + last - 8, from + last - 8, 8);
    }
    relax_inner(steps + 1, from + 1, count >= 10 ? (count - 2) / 8 * 8 : count - 2);
    steps[0] = fewer(steps[0], one_step_more(fewer(from[0], from[1])));
    steps[last] = fewer(steps[last], one_step_more(fewer(from[last - 1], from[last])));
}

static inline void relax_nearest(uint32_t *restrict steps, uint32_t *restrict nearest,
                                 const uint32_t *restrict from,
                                 const uint32_t *restrict from_nearest, size_t count) {
    for (size_t at = 0; at < count; at++) {
        uint32_t offer = one_step_more(from[at]);
        uint32_t least = fewer(offer, steps[at]);
        uint32_t offered = from_nearest[at] | (0 - (uint32_t)(offer != least));
        uint32_t held = nearest[at] | (0 - (uint32_t)(steps[at] != least));
        steps[at] = least;
        nearest[at] = fewer(offered, held);
    }
}

#endif
