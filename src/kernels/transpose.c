#include "kernels/transpose.h"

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

INLINE void turn_to_columns(fw_lane lane, const fw_turned_rows turned) {
    for (size_t at = 0; at < turned.width; at += lanes_of(lane)) {
        transpose_tile(lane, turned.rows + at * lane, turned.pitch,
                       turned.columns + at * VECTOR_BYTES, VECTOR_BYTES);
    }
}

INLINE void turn_to_rows(fw_lane lane, const fw_turned_rows turned) {
    for (size_t at = 0; at < turned.width; at += lanes_of(lane)) {
        transpose_tile(lane, turned.columns + at * VECTOR_BYTES, VECTOR_BYTES,
                       turned.rows + at * lane, turned.pitch);
    }
}

static void to_columns(const fw_turned_rows *turned) {
    WITH_ANY_LANE(turned->lane, turn_to_columns, *turned);
}

static void to_rows(const fw_turned_rows *turned) {
    WITH_ANY_LANE(turned->lane, turn_to_rows, *turned);
}

const fw_transpose_kernels FOR_THIS_SET(fw_transpose) = {VECTOR_BYTES, to_columns, to_rows};
