/* Counts of steps in the narrowest lanes that hold them, for grid/distance/bands. Rows are padded
 * to whole vectors, and a vector before the first row and after the last may be read. Marks are
 * rows of bits in whole words, and a marked cell's count is 0. */
#ifndef FW_KERNELS_STEPS_H
#define FW_KERNELS_STEPS_H

#include "kernels/lane.h"

/* Slices that follow each other, for straight steps from each to the next. A slice of counts that
 * is NULL is all "far". */
typedef struct fw_marked_slices {
    fw_lane lane;
    size_t count;
    size_t rows; /* of each */
    size_t width;
    size_t pitch;
    const uint64_t *marks; /* of the first */
    bool late;             /* a forward sweep meets each slice's marks on the next one */
} fw_marked_slices;

/* Rows that each get their counts from a partner, in order. A partner may be an earlier row of the
 * same call. */
typedef struct fw_row_pairs {
    fw_lane lane;
    char *to;
    const char *from;
    ptrdiff_t pitch; /* bytes from each row, and from each partner, to the next */
    size_t rows;
    size_t width;
} fw_row_pairs;

/* The same as `sweep` along a vector of rows, or fewer, which gives the greatest count. Their width
 * is rounded up to whole vectors, and all the rows of a vector are read and written. */
typedef struct fw_row_sweep {
    fw_lines rows; /* its pitch is that of `from`, between rows */
    const char *from;
    char *columns; /* scratch: a vector for each */
    char *to;
    size_t to_pitch;
} fw_row_sweep;

/* Rows of counts, and where they go. */
typedef struct fw_step_output {
    fw_lane lane;
    char *steps; /* each row has a vector to spare after its width */
    size_t pitch;
    size_t rows; /* more than one only if each fills a vector of cells */
    size_t width;
    uint32_t most; /* greater counts are "not reached": all bits set, or +inf */
    char *cells;   /* packed */
    fw_lane size;  /* of a cell; at least the lane's, and at most 4 */
    bool floating; /* the cells are f32 */
    bool streamed; /* they need not stay in the caches; they are aligned for their type */
} fw_step_output;

typedef struct fw_steps_kernels {
    /* From the counts of the slice before them, gives those of the last; or backwards. */
    void (*count_through)(const fw_marked_slices *slices, bool backwards, const char *from,
                          char *to);
    /* Gives every slice its steps to a mark either way. `behind` may lie among them. */
    void (*count_both_ways)(const fw_marked_slices *slices, const char *behind, const char *ahead,
                            char *counts);
    /* A chessboard step onto each cell from its partner and the cells beside that; in a `plane`,
     * also from the rows beside it. With marks, whose rows lie `words` apart, this sets each cell,
     * and without them it only lowers it. */
    void (*step_diagonally)(const fw_row_pairs *pairs, bool plane, const uint64_t *marks,
                            ptrdiff_t words);
    /* Lowers each cell to `more` than its partner. */
    void (*relax)(const fw_row_pairs *pairs, size_t more);
    /* Each cell gets the least of its partner and two more: those so many bytes before and after
     * it, or those so many columns away that lie on its row. */
    void (*erode_across)(const fw_row_pairs *pairs, size_t before, size_t after);
    void (*erode_along)(const fw_row_pairs *pairs, size_t columns);
    /* Lowers each cell to its steps along its line to any other, plus that one's count. */
    void (*sweep)(const fw_lines *lines, char *steps);
    double (*sweep_rows)(const fw_row_sweep *job);
    void (*write)(const fw_step_output *output);
} fw_steps_kernels;

#endif
