/* Euclidean distance, a band at a time. A squared distance is a sum over the axes, so it is
 * minimised along one after another (Saito and Toriwaki 1994), by the kernels of parabolas.h. The
 * rows come last, and are transposed so that they too fill vectors.
 *
 * A distance changes by at most the length of a step. So each batch of slices limits the distances
 * of the next, which tells whether 16-bit lanes will hold them, and how far to look. Its mean
 * distance chooses the faster kernel.
 *
 * With `by_label`, each axis also lowers a cell to its distance along that axis to another label.
 * What a cell of another label brings from farther away can never beat that, so the kernels need
 * not know the labels. */
#ifndef FW_GRID_DISTANCE_BANDS_BATCH_H
#define FW_GRID_DISTANCE_BANDS_BATCH_H

#include "grid/distance/bands/bands.h"
#include "grid/distance/bands/short_keys.h"

/* The mean steps up to which the window is the faster kernel. */
enum {
    FW_NARROW_REACH = 64, /* in 16-bit lanes */
    FW_WIDE_REACH = 24
};

/* One worker's. */
typedef struct fw_square_scratch {
    char *slices[2]; /* each middle axis moves a batch's squares to the other */
    char *columns;   /* a vector of rows, transposed; later its answer, turned back */
    char *borders;   /* a vector of rows; only with `by_label` */
    uint64_t *bits;  /* a batch's; only with `by_label` */
    void *bisection;
    double *row;       /* for an output that no kernel writes; then as many nearest sources */
    uint32_t *sources; /* a row's, from short keys */
    size_t next_slice;
    double greatest; /* square of the batch before it, by the solver's weights */
    double mean;     /* of the roots of its squares */
    char apart[FW_CACHE_LINE];
} fw_square_scratch;

typedef struct fw_square_solver {
    fw_bands bands;
    fw_weights weights;
    fw_short_keys short_keys; /* with nearest sources, if the narrowest lanes have 32 bits */
    fw_lane gap_lane;
    fw_lane lanes[2];                      /* the narrowest that is used, and the widest */
    const uint64_t *costs[2][FW_MAX_DIMS]; /* for each of those, by axis */
    bool direct;                           /* a kernel can write the output's rows */
    fw_square_scratch *scratch;
} fw_square_solver;

/* Slices that are solved together. */
typedef struct fw_square_batch {
    const fw_square_solver *solver;
    fw_band_worker *worker;
    fw_square_scratch *own;
    size_t first; /* within the band */
    size_t count;
    size_t first_row; /* in the grid */
    size_t rows;
    bool wide;
    bool short_keys;
    const fw_weights *weights; /* of its lanes */
    fw_lane lane;
    size_t pitch;
    double limit;
    char *squares;
    double greatest;
    double sampled_roots;
    size_t samples;
} fw_square_batch;

/* The method for fw_bands_run; `user` is the solver. */
fw_band_method fw_solve_band_squares;

#endif
