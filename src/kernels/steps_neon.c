#include <arm_neon.h>

#include "kernels/steps_loops.h"

/* Widening makes -1 all bits set, which loses every unsigned minimum. */
static uint32x4x2_t nearer(const int8_t *own, uint32_t carry, const uint32_t *ramp) {
    int16x8_t wide = vmovl_s8(vld1_s8(own));
    uint32x4_t low = vreinterpretq_u32_s32(vmovl_s16(vget_low_s16(wide)));
    uint32x4_t high = vreinterpretq_u32_s32(vmovl_high_s16(wide));
    return (uint32x4x2_t){{vminq_u32(low, vaddq_u32(vdupq_n_u32(carry), vld1q_u32(ramp))),
                           vminq_u32(high, vaddq_u32(vdupq_n_u32(carry), vld1q_u32(ramp + 4)))}};
}

static uint32_t scan_up(const uint8_t *bytes, size_t count, uint32_t carry, uint32_t *steps) {
    static const uint32_t RAMP[] = {1, 2, 3, 4, 5, 6, 7, 8};
    for (size_t at = 0; at < count; at++) {
        const int8_t *own = fw_bit_below[bytes[at]];
        uint32x4x2_t below = nearer(own, carry, RAMP);
        vst1q_u32(steps + 8 * at, below.val[0]);
        vst1q_u32(steps + 8 * at + 4, below.val[1]);
        carry = carry_over(carry, own[7]);
    }
    return carry;
}

static void scan_down(const uint8_t *bytes, size_t count, uint32_t carry, uint32_t *steps) {
    static const uint32_t RAMP[] = {8, 7, 6, 5, 4, 3, 2, 1};
    for (size_t at = count; at-- > 0;) {
        const int8_t *own = fw_bit_above[bytes[at]];
        uint32x4x2_t above = nearer(own, carry, RAMP);
        vst1q_u32(steps + 8 * at, vminq_u32(above.val[0], vld1q_u32(steps + 8 * at)));
        vst1q_u32(steps + 8 * at + 4, vminq_u32(above.val[1], vld1q_u32(steps + 8 * at + 4)));
        carry = carry_over(carry, own[0]);
    }
}

static void scan(const uint64_t *bits, size_t count, uint32_t before, uint32_t after,
                 uint32_t *steps) {
    size_t bytes = count / 8;
    before = scan_up((const uint8_t *)bits, bytes, before, steps);
    fw_scan_from(bits, bytes * 8, count, before, after, steps);
    scan_down((const uint8_t *)bits, bytes, count % 8 ? steps[bytes * 8] : after, steps);
}

const fw_step_kernels fw_steps_neon = {scan, locate, relax, relax_wide, relax_nearest};
