/* Transposes a tile of lanes, in the operations of vector.h. */
#ifndef FW_KERNELS_VECTOR_TILE_H
#define FW_KERNELS_VECTOR_TILE_H

#include "kernels/vector.h"

enum {
    PIECE = 16 /* bytes */
};

/* Transposes a square of as many rows as lanes. Shuffles are cheap only within a vector's pieces,
 * so the pieces are brought to their places by the loads. Zipping the first half of a list of
 * vectors with its second half, once for each bit of their number, then transposes each piece. */
INLINE void transpose_tile(fw_lane lane, const char *from, size_t from_pitch, char *to,
                           size_t to_pitch) {
    size_t count = PIECE / lane;
    for (size_t piece = 0; piece < VECTOR_BYTES; piece += PIECE) {
        vector rows[PIECE];
        const char *row = from + piece;
        UNROLLED
        for (size_t at = 0; at < count; at++, row += from_pitch) {
            rows[at] = load_pieces(row, count * from_pitch);
        }
        UNROLLED
        for (size_t round = 0; round < fw_lowest_bit(count); round++) {
            vector zipped[PIECE];
            UNROLLED
            for (size_t at = 0; at < count; at++) {
                zipped[at] = zip(lane, at % 2, rows[at / 2], rows[(count + at) / 2]);
            }
            UNROLLED
            for (size_t at = 0; at < count; at++) {
                rows[at] = zipped[at];
            }
        }
        UNROLLED
        for (size_t at = 0; at < count; at++, to += to_pitch) {
            store(to, rows[at]);
        }
    }
}

#endif
