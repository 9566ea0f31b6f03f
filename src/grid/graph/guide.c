#include "grid/graph/guide.h"

/* The lower bound is lessened by this factor. So an estimate rises with every step by more than
 * rounding could take away, and no cell gets into an earlier round than the one it came from. */
#define MARGIN (1 - 0x1p-10)
#define MOST_STEPS 0x1p38 /* of the shortest kind in an estimate, for that to hold */

/* Between these rates, the squares of the gaps are neither lost nor infinite. */
#define LEAST_RATE 1e-100
#define GREATEST_RATE 1e100

/* The first slack, as a part of the lower bound, and its growth in each round. */
#define FIRST_SLACK (1.0 / 64)
#define GROWTH 1.3

/* The growth after a round that did less work than it takes to go through the cells that wait. */
#define HASTY_GROWTH 32
#define FEW_CELLS 4096

fw_guide fw_guide_make(const fw_padded_grid *padded, const double *spacing, double rate,
                       const size_t *targets, size_t count) {
    fw_guide guide = {.limit = INFINITY,
                      .least_waiting = INFINITY,
                      .shortest = INFINITY,
                      .metric = padded->rules.metric,
                      .origin = padded->origin};
    if (padded->long_axes == 0 || rate < LEAST_RATE || rate > GREATEST_RATE) {
        return guide;
    }
    size_t dims = padded->grid.dims;
    for (size_t axis = 0; axis < dims; axis++) {
        if (padded->grid.shape[axis] == 1) {
            continue;
        }
        size_t first = SIZE_MAX;
        size_t last = 0;
        for (size_t at = 0; at < count; at++) {
            first = FW_MIN(first, targets[at * dims + axis]);
            last = FW_MAX(last, targets[at * dims + axis]);
        }
        guide.axes[guide.count].pitch = padded->pitch[axis];
        guide.axes[guide.count].first = (double)first;
        guide.axes[guide.count].last = (double)last;
        guide.axes[guide.count].step = spacing[axis] * rate * MARGIN;
        guide.shortest = FW_MIN(guide.shortest, guide.axes[guide.count].step);
        guide.count++;
    }
    double down = guide.axes[0].step;
    double across = guide.axes[1].step;
    guide.saving = guide.metric == FW_TAXICAB  ? 0
                   : guide.metric == FW_OCTILE ? down + across - hypot(down, across)
                                               : down;
    guide.per_pitch = 1 / (double)guide.axes[0].pitch;
    guide.limit = -1;
    return guide;
}

double fw_guide_rest_anywhere(const fw_guide *guide, size_t place) {
    size_t offset = place - guide->origin;
    double sum = 0;
    for (size_t axis = 0; axis < guide->count; axis++) {
        size_t pitch = guide->axes[axis].pitch;
        size_t at = pitch == 1 ? offset : offset / pitch;
        double gap = fw_guide_gap(guide, axis, (double)(ptrdiff_t)at) * guide->axes[axis].step;
        offset -= at * pitch;
        sum = guide->metric == FW_CHESSBOARD ? FW_MAX(sum, gap)
              : guide->metric == FW_OCTILE   ? sum + gap * gap
                                             : sum + gap;
    }
    return guide->metric == FW_OCTILE ? sqrt(sum) : sum;
}

void fw_guide_widen(fw_guide *guide, uint64_t taken, size_t waiting) {
    bool wasted = taken - guide->taken + FEW_CELLS < waiting;
    guide->taken = taken;
    guide->slack = guide->slack > 0 ? guide->slack * (wasted ? HASTY_GROWTH : GROWTH)
                                    : guide->least_waiting * FIRST_SLACK + 2 * guide->shortest;
    guide->limit = guide->least_waiting + guide->slack;
    guide->limit = guide->limit < MOST_STEPS * guide->shortest ? guide->limit : INFINITY;
    guide->least_waiting = INFINITY;
}
