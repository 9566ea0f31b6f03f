/* Passes over an array on all threads, a short piece of a row at a time. */
#ifndef FW_GRID_ARRAY_PIECES_H
#define FW_GRID_ARRAY_PIECES_H

#include "grid/array/convert.h"

enum {
    FW_PIECE_CELLS = 512 /* so few that a piece's scratch can lie on the stack */
};

typedef struct fw_row_piece {
    size_t row;
    size_t column;
    size_t count;
} fw_row_piece;

static inline fw_line fw_line_at(const fw_array *array, fw_row_piece piece) {
    return fw_line_part(fw_line_of(array, piece.row), piece.column, piece.count);
}

typedef fw_status fw_piece_visitor(const void *user, fw_row_piece piece);

/* Visits all the cells of an array of this shape, which has some. It polls. */
fw_status fw_each_piece(fw_context *context, const fw_array *shape, fw_piece_visitor *visit,
                        const void *user);

#endif
