#include "kernels/squares_loops.h"

static double least(double one, double other) {
    return one < other ? one : other;
}

static bool settle_block(const double *from, size_t step, double weight, double *to) {
    double best[FW_BLOCK];
    memcpy(best, from, sizeof best);
    for (size_t reach = 1; reach <= FW_WINDOW; reach++) {
        double toll = weight * (double)(reach * reach);
        const double *behind = from - reach * step;
        const double *ahead = from + reach * step;
        for (size_t at = 0; at < FW_BLOCK; at++) {
            best[at] = least(best[at], least(behind[at], ahead[at]) + toll);
        }
        double next_toll = weight * (double)((reach + 1) * (reach + 1));
        size_t settled = 0;
        while (settled < FW_BLOCK && best[settled] <= next_toll) {
            settled++;
        }
        if (settled == FW_BLOCK) {
            memcpy(to, best, sizeof best);
            return true;
        }
    }
    return false;
}

static size_t window(const double *from, size_t blocks, size_t step, double weight, double *to) {
    size_t done = 0;
    while (done < blocks &&
           settle_block(from + done * FW_BLOCK, step, weight, to + done * FW_BLOCK)) {
        done++;
    }
    return done;
}

const fw_square_kernels fw_squares_portable = {deposit,     carry_before, carry_after,
                                               square_gaps, window,       roots};
