#include "kernels/squares_loops.h"

static double least(double one, double other) {
    return one < other ? one : other;
}

static bool settle(const double *from, size_t step, const double *tolls, double *to) {
    double best[FW_BLOCK];
    memcpy(best, from, sizeof best);
    for (size_t reach = 1; reach <= FW_WINDOW; reach++) {
        const double *behind = from - reach * step;
        const double *ahead = from + reach * step;
        for (size_t at = 0; at < FW_BLOCK; at++) {
            best[at] = least(best[at], least(behind[at], ahead[at]) + tolls[reach]);
        }
        size_t settled = 0;
        while (settled < FW_BLOCK && best[settled] <= tolls[reach + 1]) {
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
    return settle_blocks(from, blocks, step, weight, to, settle);
}

const fw_square_kernels fw_squares_portable = {deposit,     carry_before, carry_after,
                                               square_gaps, window,       roots};
