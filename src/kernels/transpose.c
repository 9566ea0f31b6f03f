#include "kernels/transpose.h"

#include "kernels/vector/tile.h"

INLINE void turn_to_columns(fw_lane lane, const fw_turned_rows turned) {
    char *to = turned.columns;
    for (size_t at = 0; at < turned.width * lane; at += PIECE) {
        to = transpose_piece(lane, turned.rows + at, turned.pitch, to, VECTOR_BYTES);
    }
}

INLINE void turn_to_rows(fw_lane lane, const fw_turned_rows turned) {
    for (size_t at = 0; at < turned.width; at += lanes_of(lane)) {
        char *to = turned.rows + at * lane;
        for (size_t piece = 0; piece < VECTOR_BYTES; piece += PIECE) {
            to = transpose_piece(lane, turned.columns + at * VECTOR_BYTES + piece, VECTOR_BYTES, to,
                                 turned.pitch);
        }
    }
}

static void to_columns(const fw_turned_rows *turned) {
    WITH_SQUARE_LANE(turned->lane, turn_to_columns, *turned);
}

static void to_rows(const fw_turned_rows *turned) {
    WITH_SQUARE_LANE(turned->lane, turn_to_rows, *turned);
}

const fw_transpose_kernels FOR_THIS_SET(fw_transpose) = {VECTOR_BYTES, to_columns, to_rows};
