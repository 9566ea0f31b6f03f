/* Counts of steps in the narrowest lanes that hold them, for grid/distance/bands. Rows are padded
 * to whole vectors, and a vector before the first row and after the last may be read. */
#ifndef FW_KERNELS_STEPS_H
#define FW_KERNELS_STEPS_H

#include "kernels/lane.h"

/* Rows that each get their counts from a partner, in order. A partner may be an earlier row of the
 * same call, or the row itself unless `sideways` is set. */
typedef struct fw_row_pairs {
    fw_lane lane;
    char *to;
    const char *from;
    ptrdiff_t pitch; /* bytes from each row, and from each partner, to the next */
    size_t rows;
    size_t width;
    size_t sideways; /* a cell also looks so many columns to each side of its partner */
} fw_row_pairs;

/* Packed counts, and where they go. */
typedef struct fw_step_output {
    fw_lane lane;
    const char *steps;
    size_t count;
    uint32_t most; /* greater counts are "not reached": all bits set, or +inf */
    char *cells;
    fw_lane size;  /* of a cell; at least the lane's, and at most 4 */
    bool floating; /* the cells are f32 */
    bool streamed; /* they need not stay in the caches; they are aligned for their type */
} fw_step_output;

typedef struct fw_steps_kernels {
    /* A cell whose bit is set gets 0, and the others one more than their partner. The rows of bits
     * lie `words` apart. */
    void (*count_on)(const fw_row_pairs *pairs, const uint64_t *bits, ptrdiff_t words);
    /* Lowers each cell to `more` than its partner. */
    void (*relax)(const fw_row_pairs *pairs, size_t more);
    /* Each cell gets the least of its partner and the cells `before` bytes before it and `after`
     * bytes after it, or of the partner and those to its sides. */
    void (*erode)(const fw_row_pairs *pairs, size_t before, size_t after);
    /* Lowers each cell to its steps along its line to any other, plus that one's count. Returns the
     * greatest count. */
    double (*sweep)(const fw_lines *lines, char *steps);
    void (*write)(const fw_step_output *output);
} fw_steps_kernels;

#endif
