/* Nearest sources in 32-bit lanes: the layout of kernels/keys.h's short keys for a request.
 *
 * The implied axis is the one that counts least in the caller's indices. A batch takes short keys
 * if its squares fit above the tag: up to a distance of 724 on 2048 rows, or of 128 in 256^3.
 *
 * A key above the batch's limit is cut to just above it, its cap. Every place then has a least key
 * that no sum has overflowed, which bisection relies on. */
#ifndef FW_GRID_DISTANCE_BANDS_SHORT_KEYS_H
#define FW_GRID_DISTANCE_BANDS_SHORT_KEYS_H

#include "grid/distance/bands/weights.h"
#include "kernels/keys.h"

typedef struct fw_short_keys {
    fw_weights weights;
    size_t implied;
    unsigned tag_bits;
    unsigned shifts[FW_KEY_FIELDS + 1]; /* of each axis's field */
    size_t steps[FW_KEY_FIELDS + 1];    /* what a step along each adds to a tag */
} fw_short_keys;

/* `wide` are the weights of keys in doubles. False if short keys cannot serve the request. */
bool fw_short_keys_of(const fw_request *request, const fw_weights *wide, fw_short_keys *keys);

typedef struct fw_short_key_row {
    const fw_request *request;
    const fw_short_keys *layout;
    size_t row;
    const char *keys;
    double limit;
} fw_short_key_row;

/* Gives each cell its source's index, or all bits set. `indices` is padded to whole vectors. */
void fw_read_key_indices(const fw_short_key_row *row, uint32_t *indices);

/* Writes the row's nearest values. The rows of those and of the grid must be packed. */
void fw_write_key_values(const fw_short_key_row *row);

#endif
