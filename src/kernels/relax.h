/* The inner loops of the search over costs (grid/cost/least_cost.h), for a batch of cells. */
#ifndef FW_KERNELS_RELAX_H
#define FW_KERNELS_RELAX_H

#include "kernels/lane.h"

enum {
    FW_MOST_ROWS = 31,    /* of taxicab steps along 16 axes */
    FW_RELAX_BATCH = 256, /* the most cells in one call */
    /* The radix heap: so many bits make a digit of its keys, which are the bits of doubles. */
    FW_RADIX_BITS = 6,
    FW_RADIX = 1 << FW_RADIX_BITS,
    FW_RADIX_LEVELS = 11,
    FW_NO_BUCKET = FW_RADIX_LEVELS * FW_RADIX
};

/* Three neighbours that lie side by side. The cell after them is read too, and left as it is. */
typedef struct fw_neighbour_row {
    double weights[4]; /* NaN where there is no step, and in the last lane */
    ptrdiff_t offset;  /* of the first */
} fw_neighbour_row;

/* A step from a to b costs its weight times (own_share * costs[a] + costs[b]). */
typedef struct fw_relaxation {
    const float *singles; /* the costs; one of the two is NULL */
    const double *doubles;
    double own_share;
    double early; /* a cell is due once `now` is within this many times its cost of its distance */
    double *distances;
    const fw_neighbour_row *rows;
    size_t row_count;
    const uint8_t *marks; /* a byte a cell, which is only prefetched for the caller */
} fw_relaxation;

typedef struct fw_relax_kernels {
    /* Lowers the neighbours of each cell in turn, if it is due. Appends the cells that were not,
     * and then the neighbours that fell, to a list with four places to spare. Returns its end. */
    uint32_t *(*relax)(const fw_relaxation *step, double now, const uint32_t *cells, size_t count,
                       uint32_t *list);
    /* Finds each cell's bucket in a heap with that base, or FW_NO_BUCKET beyond the bound. Its key
     * is its distance, rounded down to the greatest power of two by which it may be early. Both
     * lists have three places to spare, which in `cells` hold any cell that is ready. */
    void (*find_buckets)(const fw_relaxation *step, double base, double bound,
                         const uint32_t *cells, size_t count, uint64_t *buckets);
} fw_relax_kernels;

#endif
