/* Turns rows into lanes and back, so that work along the rows is also done on whole vectors. */
#ifndef FW_KERNELS_TRANSPOSE_H
#define FW_KERNELS_TRANSPOSE_H

#include "kernels/lane.h"

/* As many rows as a vector has lanes. Their width is rounded up to a multiple of that number. */
typedef struct fw_turned_rows {
    fw_lane lane;
    char *rows;
    size_t pitch; /* bytes from row to row */
    size_t width;
    char *columns; /* a vector for each column */
} fw_turned_rows;

typedef struct fw_transpose_kernels {
    size_t vector_bytes;
    void (*to_columns)(const fw_turned_rows *turned);
    void (*to_rows)(const fw_turned_rows *turned);
} fw_transpose_kernels;

#endif
