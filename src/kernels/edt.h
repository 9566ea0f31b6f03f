/* Rows of squared distances, for the Euclidean distance transform of grid/distance/edt.
 *
 * +inf is "not reached". A slice is the cells that share an index on the first axis, and a column
 * is a line along that axis. A mark is a cell to measure to, such as a source, and a gap is the
 * number of slices from a cell to a mark in its column. */
#ifndef FW_KERNELS_EDT_H
#define FW_KERNELS_EDT_H

#include <string.h>

#include "base/bits.h"

#define FW_NO_MARK (UINT32_C(1) << 31)

enum {
    FW_BAND = 31,  /* slices in a band: its marks fit a signed lane */
    FW_BLOCK = 16, /* cells that `window` settles together */
    FW_WINDOW = 32 /* how far it looks */
};

/* Some columns of one slice of a band. */
typedef struct fw_band_row {
    const uint32_t *marks;  /* a bit for each slice of the band */
    const uint32_t *before; /* from the band's first slice back to the last mark before the band */
    const uint32_t *after;  /* and on to the first mark after the band; both may be FW_NO_MARK */
    uint32_t slice;         /* within the band */
    uint32_t bias;          /* added to the way back */
} fw_band_row;

typedef struct fw_edt_kernels {
    /* Sets `mark` in the word of each column whose bit is set. */
    void (*set_marks)(const uint64_t *bits, size_t count, uint32_t mark, uint32_t *marks);
    /* From one band's words, the next band's `before`; `height` is the slices in the former. */
    void (*carry_before)(const uint32_t *marks, const uint32_t *before, size_t count,
                         uint32_t height, uint32_t *next);
    /* And the previous band's `after`; `height` is the slices in the latter. */
    void (*carry_after)(const uint32_t *marks, const uint32_t *after, size_t count, uint32_t height,
                        uint32_t *previous);
    /* weight * gap^2, for the lesser of each column's two gaps. */
    void (*square_gaps)(const fw_band_row *band, size_t count, double weight, double *squares);
    /* For each cell i of some blocks, the least of from[i + k * step] + weight * k^2 over all k,
     * found by trying k outwards until no farther one could win. It reads to |k| = FW_WINDOW, stops
     * at the first block for which that is not far enough, and returns the blocks settled. It
     * takes |k| to be below `length`. */
    size_t (*window)(const double *from, size_t blocks, size_t step, double weight, size_t length,
                     double *to);
    /* Replaces each square by scale times its root. */
    void (*roots)(double *squares, size_t count, double scale);
} fw_edt_kernels;

/* The place of the highest bit of a word between 1 and 2^31 - 1, read from a float's exponent,
 * which vector units can do. Clearing the bit below it prevents rounding up. */
static inline uint32_t fw_top_bit(uint32_t word) {
    float real = (float)(int32_t)(word & ~(word >> 1));
    uint32_t bits;
    memcpy(&bits, &real, sizeof bits);
    return (bits >> 23) - 127;
}

static inline uint32_t fw_select_word(uint32_t condition, uint32_t chosen, uint32_t otherwise) {
    uint32_t mask = 0 - (uint32_t)(condition != 0);
    return (chosen & mask) | (otherwise & ~mask);
}

/* The slices back to a column's last mark at or before this slice, and on to its first mark after
 * it; more than 2^30 if there is none. */
static inline uint32_t fw_gap_back(const fw_band_row *band, size_t at) {
    uint32_t own = band->marks[at] & ((2U << band->slice) - 1);
    return band->slice + band->bias + fw_select_word(own, 0 - fw_top_bit(own), band->before[at]);
}

static inline uint32_t fw_gap_ahead(const fw_band_row *band, size_t at) {
    uint32_t own = band->marks[at] & ~((2U << band->slice) - 1);
    return fw_select_word(own, fw_top_bit(own & (0 - own)), band->after[at]) - band->slice;
}

#endif
