/* The Euclidean transform along parallel lines: to[x] = the least from[y] + cost(y - x) over all
 * places y, where cost(k) is a weight times k^2. Both kernels give the same squares. In 32-bit
 * lanes every k above 0 may cost 1 more, which marks the side in a short key (keys.h). A tile's
 * chessboard distances are found alike, with the greater of the two in place of their sum.
 */
#ifndef FW_KERNELS_PARABOLAS_H
#define FW_KERNELS_PARABOLAS_H

#include "kernels/lane.h"

enum {
    FW_SPARE_COSTS = 16 /* a table of costs has so many more entries each way than it needs */
};

/* A place that bisection may choose. It lies off the line if that wraps. */
typedef struct fw_candidate {
    ptrdiff_t place;
    size_t offset; /* in bytes */
} fw_candidate;

typedef struct fw_parabolas {
    fw_lines lines;
    const char *from;
    char *to;
    bool lowers; /* `to` holds squares already, and keeps those that are less */
    /* Only squares up to this need be exact. A greater one may come out greater still. */
    double limit;
    const uint64_t *costs; /* as fw_lane_pattern gives them; it points at k = 0 */
    void *scratch;         /* of fw_bisection_scratch bytes */
    bool chessboard;       /* and cost(k) is |k| */
} fw_parabolas;

/* Both return the greatest square. */
typedef struct fw_parabolas_kernels {
    /* Tries k = 1, 2, ... to both sides, until no farther place could win. Its work follows the
     * distance, so in wide lanes it hands long ones to `bisect`. In 16 bits it needs no scratch,
     * and no cost beyond the first that is above the limit. */
    double (*window)(const fw_parabolas *problem);
    /* The best y never falls as x rises. So this finds it at some x in the order of a bisection,
     * and the places between those have few y to try. Its work is n log n at any distance. It
     * needs the costs both ways up to the length, and half as many again if the lines wrap. No sum
     * may be "far", so the lanes are not 16-bit. */
    double (*bisect)(const fw_parabolas *problem);
} fw_parabolas_kernels;

/* The greatest k whose cost the kernels may read. */
static inline size_t fw_costs_reach(size_t length, bool wrap) {
    return length + (wrap ? length / 2 : 0) + FW_SPARE_COSTS;
}

/* Fills a table of 2 * reach + 1 costs, and returns its middle. */
static inline const uint64_t *fw_list_costs(fw_lane lane, bool chessboard, double weight,
                                            size_t reach, uint64_t *costs) {
    for (size_t steps = 0; steps <= reach; steps++) {
        double cost = chessboard ? (double)steps : weight * ((double)steps * (double)steps);
        costs[reach - steps] = costs[reach + steps] = fw_lane_pattern(lane, cost);
    }
    return costs + reach;
}

/* With rounded squares, bisection needs a step to change a sum by far more than rounding does. */
static inline bool fw_bisects_rounded(double weight, double greatest_sum) {
    return weight > greatest_sum * 0x1p-44;
}

static inline size_t fw_bisection_scratch(size_t length, bool wrap) {
    return (length + 8) * (1U + wrap) * sizeof(fw_candidate) + length + 32;
}

#endif
