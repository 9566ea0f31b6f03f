/* Into squared Euclidean distances and out of them, for grid/distance/bands. Rows of lanes are
 * padded to whole vectors, and have a vector to spare after the last.
 * With nearest sources the squares are keys: see keys.h. */
#ifndef FW_KERNELS_SQUARES_H
#define FW_KERNELS_SQUARES_H

#include "kernels/lane.h"

/* How a gap, a count of steps along one axis, becomes a square. */
typedef struct fw_weighing {
    double weight;
    double longest; /* a longer gap gives "far" */
    bool unsquared; /* for a tile's chessboard distances */
} fw_weighing;

/* Rows of gaps to the nearest mark on the first axis. */
typedef struct fw_gap_rows {
    fw_lane gap_lane;
    const char *gaps;
    size_t gap_pitch;
    size_t rows;
    size_t width;
    size_t bias;             /* added to each gap */
    const uint64_t *sources; /* cells whose square is 0, in rows of whole words; or NULL */
    fw_weighing weighing;
    fw_lane lane; /* no narrower than the gaps'; 16 bits if they have 8 */
    char *squares;
    size_t pitch;
} fw_gap_rows;

/* Rows of squares or keys, and where they go. A distance is scale * sqrt(unit * square). */
typedef struct fw_root_rows {
    const char *squares;
    size_t pitch;
    size_t rows;
    size_t width;
    double limit; /* a greater square is "not reached" */
    double unit;
    double scale;
    const uint64_t *negated; /* in rows of whole words; or NULL */
    char *cells;             /* packed within a row */
    ptrdiff_t stride;        /* bytes from row to row */
    double key_unit;         /* the power of two in a key, if there are `nearest` */
    char *nearest;           /* like the cells, with all bits set where they are not reached */
    ptrdiff_t nearest_stride;
    fw_lane nearest_size; /* 4 or 8 */
    fw_lane lane;
    bool squared; /* no root is taken */
    bool bounded; /* so many squares may be above the limit that their roots are worth skipping */
    bool single;  /* the cells are f32, not f64 */
    bool exact_in_f32; /* both products are, so f32 arithmetic gives what rounding a double would */
} fw_root_rows;

typedef struct fw_squares_kernels {
    /* False if all the squares are "far". */
    bool (*square_gaps)(const fw_gap_rows *gaps);
    /* Fills rows of lanes from rows of whole words: all bits set for each bit that is. */
    void (*spread_bits)(fw_lane lane, const uint64_t *bits, size_t rows, size_t width, char *lanes,
                        size_t pitch);
    /* The lanes come with all bits set where the next place has another label. Each gets its
     * squared distance along its line to another label. */
    void (*square_borders)(const fw_lines *lines, fw_weighing weighing, char *lanes);
    void (*write_roots)(const fw_root_rows *roots);
} fw_squares_kernels;

#endif
