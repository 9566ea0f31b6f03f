/* Rows of step counts and of exact lengths, for the chamfer sweeps of grid/distance/chamfer.
 * In a count, all bits set is "not reached", and stays so. */
#ifndef FW_KERNELS_CHAMFER_H
#define FW_KERNELS_CHAMFER_H

#include "base/bits.h"

/* A length in fixed point, of about 104 bits. The coarse part is a multiple of a unit, a power of
 * two that the caller chooses, and the fine part is at most half a unit either way. Doubles add
 * such parts without rounding, and vector units can compare them and round their total. */
typedef struct fw_sum {
    double coarse;
    double fine;
} fw_sum;

/* The coarse part of "not reached". Steps are too short to change it. */
#define FW_FAR 0x1p1000

/* Moves whole units to the coarse part. `rounder` is 1.5 * 2^52 units: adding it drops the rest. */
static inline fw_sum fw_sum_carried(fw_sum sum, double rounder) {
    double units = sum.fine + rounder - rounder;
    return (fw_sum){sum.coarse + units, sum.fine - units};
}

/* The difference, rounded once, so its sign is exact. */
static inline double fw_sum_excess(fw_sum one, fw_sum other) {
    return (one.coarse - other.coarse) + (one.fine - other.fine);
}

/* Parallel arrays of cells. The last two may be NULL. */
typedef struct fw_sum_row {
    double *coarse;
    double *fine;
    double *nearest;
    uint64_t *labels;
} fw_sum_row;

/* A step onto each cell of a row from its partner in another. */
typedef struct fw_sum_step {
    fw_sum_row to;
    fw_sum_row from;
    fw_sum length;
    double rounder;
    double first_index; /* the partners' own indices, for labels with nearest sources */
    double index_step;
} fw_sum_step;

typedef struct fw_chamfer_kernels {
    /* Each cell's distance along the row to the nearest set bit: a prefix and a suffix minimum.
     * `before` and `after` are the distances of the cells just beyond its ends. They and the count
     * are at most 2^30, and the bits past the count are 0. */
    void (*scan)(const uint64_t *bits, size_t count, uint32_t before, uint32_t after,
                 uint32_t *steps);
    /* From a scan whose sources all lie in the row, `first + stride * x` for the place x of each
     * cell's nearest, the left one on a tie. */
    void (*locate)(const uint32_t *steps, size_t count, uint32_t first, uint32_t stride,
                   uint32_t *nearest);
    /* Lowers each cell to one step more than its partner in another row. */
    void (*relax)(uint32_t *steps, const uint32_t *from, size_t count);
    /* Likewise to `more` steps more. */
    void (*relax_by)(uint32_t *steps, const uint32_t *from, size_t count, uint32_t more);
    /* As `relax`, from its partner and the partner's two neighbours, in each of 1 to 3 rows that
     * follow each other. The count is at least 2. */
    void (*relax_wide)(uint32_t *steps, const uint32_t *from, size_t rows, size_t count);
    /* As `relax`, bringing the nearest source along; on a tie the lower one is kept. */
    void (*relax_nearest)(uint32_t *steps, uint32_t *nearest, const uint32_t *from,
                          const uint32_t *from_nearest, size_t count);
    /* As `relax_nearest`, on sums. A partner of another label is itself a source. */
    void (*relax_sums)(const fw_sum_step *step, size_t count);
    /* Each sum as a double, times `scale`; +inf if it is not reached. */
    void (*round_sums)(const double *coarse, const double *fine, size_t count, double scale,
                       double *distances);
} fw_chamfer_kernels;

#endif
