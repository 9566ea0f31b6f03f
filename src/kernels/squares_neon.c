#include <arm_neon.h>

#include "kernels/squares_loops.h"

enum {
    VECTORS = FW_BLOCK / 2,
    STRIDE = 2 /* reaches tried between tests; it divides FW_WINDOW */
};

static inline void try_reach(const double *from, size_t offset, double toll, float64x2_t *best) {
    for (size_t at = 0; at < VECTORS; at++) {
        float64x2_t either =
            vminq_f64(vld1q_f64(from + 2 * at - offset), vld1q_f64(from + 2 * at + offset));
        best[at] = vminq_f64(best[at], vaddq_f64(either, vdupq_n_f64(toll)));
    }
}

static inline bool all_within(const float64x2_t *best, double toll) {
    float64x2_t worst = best[0];
    for (size_t at = 1; at < VECTORS; at++) {
        worst = vmaxq_f64(worst, best[at]);
    }
    return vmaxvq_f64(worst) <= toll;
}

static inline bool settle(const double *from, size_t step, const double *tolls, double *to) {
    float64x2_t best[VECTORS];
    for (size_t at = 0; at < VECTORS; at++) {
        best[at] = vld1q_f64(from + 2 * at);
    }
    for (size_t reach = 1; !all_within(best, tolls[reach]); reach += STRIDE) {
        if (reach > FW_WINDOW) {
            return false;
        }
        for (size_t more = 0; more < STRIDE; more++) {
            try_reach(from, (reach + more) * step, tolls[reach + more], best);
        }
    }
    for (size_t at = 0; at < VECTORS; at++) {
        vst1q_f64(to + 2 * at, best[at]);
    }
    return true;
}

static size_t window(const double *from, size_t blocks, size_t step, double weight, double *to) {
    return settle_blocks(from, blocks, step, weight, to, settle);
}

const fw_square_kernels fw_squares_neon = {deposit,     carry_before, carry_after,
                                           square_gaps, window,       roots};
