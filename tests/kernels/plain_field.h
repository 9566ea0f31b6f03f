/* Distance fields by trying every pair of cells on each line, one axis after another. */
#ifndef TESTS_PLAIN_FIELD_H
#define TESTS_PLAIN_FIELD_H

#include "fewest/distance.h"

typedef struct plain_cell {
    double distance; /* +inf if it is not reached */
    size_t nearest;
} plain_cell;

/* `cells` are packed, and hold 0 (a source) to 2. Only the grid's shape is used. The caller frees
 * the result. */
plain_cell *plain_field(const uint8_t *cells, const fw_array *grid,
                        const fw_distance_options *options);

#endif
