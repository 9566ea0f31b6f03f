#include "grid/array/pieces.h"

#include "base/workers.h"

enum {
    CELLS_PER_TASK = 1 << 17
};

typedef struct piece_pass {
    size_t cells;
    size_t width;
    fw_piece_visitor *visit;
    const void *user;
} piece_pass;

static fw_status visit_some(void *user, size_t worker, size_t task) {
    const piece_pass *pass = user;
    size_t first = task * CELLS_PER_TASK;
    fw_row_piece piece = {first / pass->width, first % pass->width, 0};
    (void)worker;
    for (size_t left = FW_MIN(pass->cells - first, CELLS_PER_TASK); left > 0; left -= piece.count) {
        piece.count = FW_MIN(FW_MIN(left, FW_PIECE_CELLS), pass->width - piece.column);
        FW_TRY(pass->visit(pass->user, piece));
        piece.column += piece.count;
        piece.row += piece.column == pass->width;
        piece.column = piece.column == pass->width ? 0 : piece.column;
    }
    return FW_OK;
}

fw_status fw_each_piece(fw_context *context, const fw_array *shape, fw_piece_visitor *visit,
                        const void *user) {
    piece_pass pass = {fw_cell_count(shape), fw_row_length(shape), visit, user};
    fw_tasks tasks = {visit_some, &pass, fw_divide_up(pass.cells, CELLS_PER_TASK),
                      fw_workers_for(context, pass.cells, 2 * (uint64_t)CELLS_PER_TASK),
                      .name = NULL};
    return fw_run_tasks(context, &tasks);
}
