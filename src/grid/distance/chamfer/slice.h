/* The work that a sweep (sweep.h) does on one slice, in terms of rules for rows. */
#ifndef FW_GRID_DISTANCE_CHAMFER_SLICE_H
#define FW_GRID_DISTANCE_CHAMFER_SLICE_H

#include "grid/distance/output.h"
#include "grid/distance/windows.h"

/* One slice of work. Its rows are counted from its own first. */
typedef struct fw_slice {
    void *cells;
    uint32_t *nearest; /* only with `nearest_apart` */
    size_t first_row;  /* in the whole grid */
} fw_slice;

/* A step onto `count` neighbouring cells of a row, from as many of another. */
typedef struct fw_link {
    size_t to_row;
    size_t to;
    const fw_slice *slice; /* where the step comes from */
    size_t from_row;
    size_t from;
    size_t count;
    unsigned axes; /* a bit for each axis that the step moves along */
} fw_link;

/* The cells of a slice whose coordinate on one of its axes lies in a range. */
typedef struct fw_piece {
    size_t axis;
    size_t first;
    size_t end;
} fw_piece;

typedef struct fw_sweeper fw_sweeper;

/* How cells are stored and relaxed. All but `copy` and `finish` work on the sweeper's current
 * slice. */
typedef struct fw_sweep_rules {
    size_t cell_size;
    bool nearest_apart;
    bool in_place;    /* the work is done in the caller's arrays, and nothing is saved */
    size_t row_bytes; /* of scratch, for each cell of a row */
    const void *shared;
    fw_windows windows; /* fw_sweep_plan sets these three */
    size_t slice_cells;
    size_t workers;
    fw_status (*solve_row)(fw_sweeper *sweeper, size_t row); /* from its own sources alone */
    void (*relax)(fw_sweeper *sweeper, const fw_link *link);
    /* Optional: relaxes a whole row from 1 to 3 consecutive rows, by the straight step and both
     * diagonals at once. All those steps have one length. */
    void (*relax_wide)(fw_sweeper *sweeper, const fw_link *link, size_t rows);
    /* Adds so many straight steps across slices to every cell. */
    void (*lengthen)(fw_sweeper *sweeper, size_t steps);
    /* Copies `count` cells, from the one at `first` in row-major order. */
    void (*copy)(const fw_sweeper *sweeper, const fw_slice *to, const fw_slice *from, size_t first,
                 size_t count);
    void (*save)(fw_sweeper *sweeper, size_t row);
    /* Loads a saved row. If it is NULL the slice is solved afresh, and `finish` merges the two. */
    void (*restore)(fw_sweeper *sweeper, size_t row);
    fw_status (*finish)(fw_sweeper *sweeper, const fw_slice *slice, size_t row);
} fw_sweep_rules;

struct fw_sweeper {
    fw_output output;
    fw_output core; /* what is saved and written: the window without its halo, or the whole row */
    size_t skipped; /* cells of a row before the core */
    const fw_sweep_rules *rules;
    fw_slice slice;
    void *scratch;
    size_t slice_rows;
};

/* A sweeper has no slices of its own: its owner points `slice` at one. */
fw_status fw_sweeper_make(fw_request *request, const fw_sweep_rules *rules, fw_sweeper *sweeper);

/* Allocates `count` slices, one after another. */
fw_status fw_slice_make(fw_request *request, const fw_sweep_rules *rules, size_t count,
                        fw_slice *slice);

static inline size_t fw_slice_bytes(const fw_sweep_rules *rules) {
    return rules->slice_cells * (rules->cell_size + rules->nearest_apart * sizeof(uint32_t));
}

/* A sweeper's own scratch, for rows of so many cells. */
static inline size_t fw_sweeper_bytes(const fw_sweep_rules *rules, size_t width) {
    return width * rules->row_bytes + width / 8;
}

/* The first row of the slice that a sweep reaches after `passed` others. */
static inline size_t fw_slice_row(const fw_sweeper *sweeper, bool backward, size_t passed) {
    size_t slices = sweeper->output.request->grid.shape[0];
    return (backward ? slices - 1 - passed : passed) * sweeper->slice_rows;
}

/* Points a slice at its first row in the caller's arrays, for rules that work in place. */
static inline void fw_slice_put_in_place(const fw_request *request, fw_slice *slice) {
    size_t start = slice->first_row * request->width;
    slice->cells = (uint32_t *)request->distances.data + start;
    slice->nearest = request->options.nearest ? (uint32_t *)request->nearest.data + start : NULL;
}

/* Of so many slices, those that a sweep reaches before the other does. */
static inline size_t fw_slices_to_save(size_t slices, bool backward) {
    return (slices + backward) / 2;
}

/* Fills the current slice from its own sources. `saved` says that the other sweep has saved it. */
fw_status fw_slice_load(fw_sweeper *sweeper, bool saved);

/* Relaxes a piece of the current slice, or for NULL all of it, from the slice beside it. */
fw_status fw_slice_relax(fw_sweeper *sweeper, const fw_slice *from, const fw_piece *piece);

fw_status fw_slice_save(fw_sweeper *sweeper);

/* Writes a slice's answers, and overwrites the slice. */
fw_status fw_slice_finish(fw_sweeper *sweeper, const fw_slice *slice);

/* For the rules: each cell's steps to the nearest source in a row of the whole grid. If the row has
 * none, all are FW_UNREACHED. Not for windows. */
fw_status fw_count_to_sources(fw_sweeper *sweeper, size_t row, uint32_t *steps);

#endif
