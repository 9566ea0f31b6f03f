/* Squared Euclidean distances that carry their source, for grid/distance/bands. A key is a square
 * times a power of two, plus a tag that names the source. Tags are in the order of the sources'
 * indices, so the least key is the nearest source, and the lowest on a tie.
 *
 * In doubles the tag is the index, and squares.h splits the key. A short key, of 32 bits, has less
 * room. Its tag has a field for the source's place on each axis but one, the implied axis. There
 * the square tells how far off the source lies, so the tag's lowest bit need only tell the side. */
#ifndef FW_KERNELS_KEYS_H
#define FW_KERNELS_KEYS_H

#include "kernels/squares.h"

enum {
    FW_KEY_FIELDS = 2 /* so short keys serve up to three axes */
};

/* The tags of the cells of some fw_gap_rows. */
typedef struct fw_gap_tags {
    double first;
    double cell_step;
    double row_step;
    double slice_step;
    size_t slice_bytes; /* back to the gaps of the slice before */
    /* Only for short keys: */
    uint32_t ahead; /* added if the source lies in a later slice */
    uint32_t cap;   /* no key is greater */
} fw_gap_tags;

/* One axis of a row of short keys. */
typedef struct fw_key_axis {
    unsigned shift; /* of its field */
    uint32_t mask;
    uint32_t weight;    /* of a step's square */
    uint32_t place;     /* of the row's first cell */
    uint32_t along_row; /* 1 for the last axis, and else 0 */
    int32_t step;       /* what a step along it adds to an answer */
} fw_key_axis;

typedef struct fw_key_row {
    const char *keys;
    size_t width;
    uint32_t limit; /* a greater key is "not reached" */
    unsigned tag_bits;
    size_t field_count;
    fw_key_axis fields[FW_KEY_FIELDS];
    fw_key_axis implied;
    int32_t first; /* the answer for a source in the row's first cell */
    int32_t cell_step;
} fw_key_row;

typedef struct fw_keys_kernels {
    /* As square_gaps, without bias or sources, on an axis that does not wrap. */
    void (*key_gaps)(const fw_gap_rows *gaps, const fw_gap_tags *tags);
    /* Gives each cell the sum of its source's places times their steps, such as its index; or all
     * bits set if it is not reached. `sources` is padded to whole vectors. */
    void (*find_sources)(const fw_key_row *row, uint32_t *sources);
    /* Takes that sum for an offset in bytes from `cells`, and copies the cell of `size` bytes that
     * lies there, or else the cell's own. Both arrays' rows are packed. */
    void (*copy_sources)(const fw_key_row *row, size_t size, const char *cells, char *values);
} fw_keys_kernels;

#endif
