/* The distance along the first axis alone, for any slice on demand.
 *
 * A column is the cells that share a place in their slices. A cell is marked if it is a source; in
 * a bordered field, if its label differs from that of the cell before it in its column. The slices
 * are cut into bands, and each band keeps three words a column: its own marks, and how far it is
 * to the nearest mark before it and after it. */
#ifndef FW_GRID_GAPS_H
#define FW_GRID_GAPS_H

#include "grid/field.h"

typedef struct fw_gaps {
    fw_field *field;
    size_t slices;
    size_t columns;
    size_t bands;
    uint32_t *marks; /* these three are as in kernels/squares.h, band after band */
    uint32_t *before;
    uint32_t *after;
} fw_gaps;

fw_status fw_gaps_make(fw_field *field, size_t workers, fw_gaps *gaps);

/* The squared distances of one row of a slice, and the nearest sources unless that is NULL. */
void fw_gaps_row(const fw_gaps *gaps, size_t slice, size_t row, double *squares, double *nearest);

#endif
