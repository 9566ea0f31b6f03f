/* Compares rows of packed cells with one value or with other cells, and gives a bit for each. */
#ifndef FW_KERNELS_MATCH_H
#define FW_KERNELS_MATCH_H

#include "kernels/lane.h"

/* What becomes of the cells' bits. The first two also clear the bits past a row's end. */
typedef enum fw_match_effect {
    FW_ONLY_EQUAL,
    FW_ONLY_UNEQUAL,
    FW_ADD_EQUAL,
    FW_DROP_EQUAL
} fw_match_effect;

typedef struct fw_match {
    fw_lane size; /* of a cell, which is compared as bytes */
    const char *cells;
    const char *others; /* laid out like the cells; or NULL, to compare with `value` */
    ptrdiff_t stride;   /* bytes from row to row */
    size_t rows;
    size_t width;
    uint64_t value;
    uint64_t ignored; /* bits of a cell that count as 0 against `value` */
    fw_match_effect effect;
    uint64_t *bits;
    size_t words; /* from row to row */
} fw_match;

typedef struct fw_match_kernels {
    void (*compare)(const fw_match *match);
} fw_match_kernels;

#endif
