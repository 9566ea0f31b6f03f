/* Guides a search towards a target, as A* does, but in rounds.
 *
 * A cell's estimate is its distance so far plus a lower bound on the rest. A round is Dijkstra's
 * algorithm on the cells whose estimate is within a limit. The others wait for a later round, which
 * has a higher limit. So a search keeps its own queue, and still visits little more than A*. */
#ifndef FW_GRID_GRAPH_GUIDE_H
#define FW_GRID_GRAPH_GUIDE_H

#include "grid/graph/padded_grid.h"

typedef struct fw_guide {
    double limit; /* +inf for a search that is not guided */
    double slack; /* by which the next limit passes the least estimate that waits */
    double least_waiting;
    uint64_t taken;  /* before this round */
    double shortest; /* the least that any step adds */

    fw_metric metric;
    size_t origin;
    size_t count; /* of the long axes */
    struct {
        size_t pitch;
        double first; /* the box round the targets */
        double last;
        double step; /* the least that a step along it adds */
    } axes[FW_MAX_DIMS];
    /* On a plane: what a diagonal step saves against two straight ones, and 1 over the pitch. */
    double saving;
    double per_pitch;
} fw_guide;

/* `targets` are `count` cells, each as one coordinate per axis, on a grid that does not wrap. A
 * step adds at least its length in `spacing` times `rate`. Unless that rate is too small to guide
 * a search, every cell waits until the guide is first widened. */
fw_guide fw_guide_make(const fw_padded_grid *padded, const double *spacing, double rate,
                       const size_t *targets, size_t count);

/* Raises the limit, so that at least one of the cells that wait is within it. It is told how many
 * cells the search has taken so far, and how many wait. */
void fw_guide_widen(fw_guide *guide, uint64_t taken, size_t waiting);

/* The distance to the targets' box if there were no walls. Octile distance along more than two axes
 * is bounded by the straight line. */
double fw_guide_rest_anywhere(const fw_guide *guide, size_t place);

static inline double fw_guide_gap(const fw_guide *guide, size_t axis, double at) {
    double gap = FW_MAX(guide->axes[axis].first - at, at - guide->axes[axis].last);
    return (gap + fabs(gap)) / 2;
}

/* The same, without a division or a branch on a plane. */
static inline double fw_guide_rest(const fw_guide *guide, size_t place) {
    if (guide->count != 2) {
        return fw_guide_rest_anywhere(guide, place);
    }
    int64_t offset = (int64_t)(place - guide->origin);
    int64_t row = (int64_t)(((double)offset + 0.5) * guide->per_pitch);
    double down = fw_guide_gap(guide, 0, (double)row);
    double across = fw_guide_gap(guide, 1, (double)(offset - row * (int64_t)guide->axes[0].pitch));
    return down * guide->axes[0].step + across * guide->axes[1].step -
           FW_MIN(down, across) * guide->saving;
}

/* Whether a cell at that distance must wait for a later round. */
static inline bool fw_guide_defers(fw_guide *guide, size_t place, double distance) {
    double estimate = distance + fw_guide_rest(guide, place);
    if (estimate <= guide->limit) {
        return false;
    }
    guide->least_waiting = FW_MIN(guide->least_waiting, estimate);
    return true;
}

#endif
