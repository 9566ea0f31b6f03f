/* Transposes lanes, in the operations of vector.h. */
#ifndef FW_KERNELS_VECTOR_TILE_H
#define FW_KERNELS_VECTOR_TILE_H

#include "kernels/vector.h"

enum {
    PIECE = 16 /* bytes */
};

/* A tile is a square of as many rows as a vector has lanes. This gives the columns that lie in one
 * piece of its rows. Shuffles are cheap only within a vector's pieces, so the pieces are brought to
 * their places by the loads. Zipping the first half of a list of vectors with its second half, once
 * for each bit of their number, then transposes each piece. */
INLINE void load_columns(fw_lane lane, const char *row, size_t pitch, vector columns[PIECE]) {
    size_t count = PIECE / lane;
    UNROLLED
    for (size_t at = 0; at < count; at++, row += pitch) {
        __asm__("" : "+r"(row)); /* or the compiler keeps a pointer for every row, on the stack */
        columns[at] = load_pieces(row, count * pitch);
    }
    UNROLLED
    for (size_t round = 0; round < fw_lowest_bit(count); round++) {
        vector zipped[PIECE];
        UNROLLED
        for (size_t at = 0; at < count; at++) {
            zipped[at] = zip(lane, at % 2, columns[at / 2], columns[(count + at) / 2]);
        }
        UNROLLED
        for (size_t at = 0; at < count; at++) {
            columns[at] = zipped[at];
        }
    }
}

/* Stores those columns as rows, and returns the place of the next. */
INLINE char *transpose_piece(fw_lane lane, const char *from, size_t from_pitch, char *to,
                             size_t to_pitch) {
    vector columns[PIECE];
    load_columns(lane, from, from_pitch, columns);
    UNROLLED
    for (size_t at = 0; at < PIECE / lane; at++, to += to_pitch) {
        __asm__("" : "+r"(to));
        store(to, columns[at]);
    }
    return to;
}

#endif
