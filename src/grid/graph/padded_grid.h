/* A grid with walls as a graph: a byte a cell, and the list of moves that every cell shares.
 *
 * Each axis of more than one cell ends in an extra wall, and walls pad both ends of the block, so a
 * move needs no test for the border. A cell's "place" is its offset in this block, while its
 * "index" is its row-major number in the caller's grid. A packed grid has no padding, so that the
 * two are equal; cost/terrain.h then looks after the border. */
#ifndef FW_GRID_GRAPH_PADDED_GRID_H
#define FW_GRID_GRAPH_PADDED_GRID_H

#include "grid/array/select.h"
#include "grid/graph/length.h"

/* What a cell's byte says. Only a wall lacks the top bit. */
enum {
    FW_WALL = 0,
    FW_SETTLED = 0x80,
    FW_BARRED = 0x81, /* it cannot be entered, but a diagonal step may pass its corner */
    FW_QUEUED = 0x82, /* plus the kind of the shortest step onto it so far */
    FW_UNSEEN = 0xFF,
    FW_MAX_KINDS = FW_UNSEEN - FW_QUEUED
};

typedef struct fw_move {
    ptrdiff_t offset;
    uint16_t axes;     /* a bit for each axis that it moves along */
    uint16_t backward; /* those of them along which it goes down */
    uint8_t kind;      /* moves of one length are of one kind; shorter ones have lower kinds */
} fw_move;

typedef struct fw_step_rules {
    fw_metric metric;
    bool cut_corners;
    bool wrap;
    bool packed;
    const double *spacing; /* borrowed by fw_padded_make alone; NULL if all are 1 */
} fw_step_rules;

typedef struct fw_padded_grid {
    fw_step_rules rules;
    fw_array grid; /* only its shape */
    size_t pitch[FW_MAX_DIMS];
    size_t long_axes; /* those of more than one cell */
    size_t origin;
    size_t size;
    uint8_t *cells;
    bool has_no_data; /* cells of a no-data value are among its walls */

    fw_move *moves; /* in the row-major order of where they lead */
    size_t move_count;
    uint64_t poll_mask; /* a search polls when its count of cells has none of these bits */
    fw_length step_lengths[FW_MAX_KINDS]; /* by kind, ascending */
    size_t kinds;
    double unit; /* what a length of one stands for */
} fw_padded_grid;

/* A place, and if the grid wraps, a bit for each axis on which it is the first or last cell. */
typedef struct fw_vertex {
    size_t place;
    unsigned first;
    unsigned last;
} fw_vertex;

/* Lays out a grid that has cells. Those that any selector picks are walls; the rest are unseen. */
fw_status fw_padded_make(fw_pool *pool, const fw_selector *walls, size_t selectors,
                         fw_step_rules rules, fw_padded_grid *padded);

/* For fw_padded_make, in steps.c: fills in the moves, their lengths and the unit. */
fw_status fw_padded_list_moves(fw_pool *pool, fw_padded_grid *padded);

size_t fw_padded_place(const fw_padded_grid *padded, const size_t *cell);
void fw_padded_cell(const fw_padded_grid *padded, size_t place, size_t *cell);

/* Writes a cell as "3,14", in at most FW_CELL_TEXT bytes an axis. */
#define FW_CELL_TEXT 21
void fw_spell_cell(size_t dims, const size_t *cell, char *text);

/* Refuses a cell that is off the grid or a wall. `name` is as in "the start". */
fw_status fw_padded_check_cell(fw_context *context, const fw_padded_grid *padded,
                               const size_t *cell, const char *name);

/* The place of the cell with a row-major index. */
size_t fw_place_of_index(const fw_padded_grid *padded, size_t index);

fw_vertex fw_wrapping_vertex(const fw_padded_grid *padded, size_t place);

/* A move's row-major place in the box of 3 x 3 x ... cells round a cell. */
size_t fw_move_code(const fw_move *move, size_t dims);

/* Where a step along some of a move's axes leads. */
size_t fw_step_along(const fw_padded_grid *padded, fw_vertex vertex, const fw_move *move,
                     unsigned axes);

static inline fw_vertex fw_vertex_at(const fw_padded_grid *padded, size_t place) {
    return padded->rules.wrap ? fw_wrapping_vertex(padded, place) : (fw_vertex){.place = place};
}

static inline size_t fw_step(const fw_padded_grid *padded, fw_vertex vertex, const fw_move *move) {
    return vertex.first | vertex.last ? fw_step_along(padded, vertex, move, move->axes)
                                      : vertex.place + (size_t)move->offset;
}

/* The corner rule: no wall lies in the box that a diagonal step spans. */
static inline bool fw_clears_corners(const fw_padded_grid *padded, fw_vertex vertex,
                                     const fw_move *move) {
    unsigned axes = padded->rules.cut_corners ? 0 : move->axes;
    for (unsigned part = (axes - 1) & axes; part != 0; part = (part - 1) & axes) {
        if (padded->cells[fw_step_along(padded, vertex, move, part)] == FW_WALL) {
            return false;
        }
    }
    return true;
}

/* The offset to the cell below, on a grid with two long axes and padding. */
static inline ptrdiff_t fw_padded_row_pitch(const fw_padded_grid *padded) {
    return (ptrdiff_t)padded->origin - 1;
}

#endif
