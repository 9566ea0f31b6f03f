#include "kernels/steps.h"

#include "kernels/vector/tile.h"

INLINE vector steps_on(fw_lane lane, vector counts, vector steps) {
    counts = plus(lane, counts, steps);
    return lane == FW_LANE_32 ? least(lane, counts, all_far(lane)) : counts;
}

/* One more than each count, or 0 where a bit is set. */
INLINE vector count_on(fw_lane lane, vector counts, uint64_t marks) {
    return choose_by_bits(lane, ~marks, steps_on(lane, counts, splat(lane, 1)), (vector){0});
}

INLINE vector load_or_far(fw_lane lane, const char *slice, size_t offset) {
    return slice ? load(slice + offset) : all_far(lane);
}

/* Whether the columns from `column` on need the marks of so many slices, which lie `apart`. Counts
 * outgrow 8 bits where marks are few, so in wider lanes it pays to look, once for each word. */
INLINE bool needs_marks(fw_lane lane, const uint64_t *marks, ptrdiff_t apart, size_t count,
                        size_t column, bool needed_before) {
    if (lane == FW_LANE_8 || column % 64 != 0) {
        return needed_before;
    }
    uint64_t found = 0;
#pragma GCC unroll 8
    for (ptrdiff_t at = 0; at < (ptrdiff_t)count; at++) {
        found |= (marks + column / 64)[at * apart];
    }
    return found != 0;
}

/* A vector of columns goes through all the slices in a register. */
INLINE void count_columns(fw_lane lane, const fw_marked_slices slices, bool backwards,
                          const char *from, char *to) {
    size_t words = fw_bits_words(slices.width);
    ptrdiff_t apart = (ptrdiff_t)(slices.rows * words);
    const uint64_t *marks =
        slices.marks + (backwards ? (ptrdiff_t)slices.count - 1 : -slices.late) * apart;
    vector all_steps = splat(lane, (double)slices.count);
    bool marked = true;
    apart = backwards ? -apart : apart;
    for (size_t row = 0; row < slices.rows; row++, marks += words) {
        for (size_t at = 0; at < slices.width; at += lanes_of(lane)) {
            size_t offset = row * slices.pitch + at * lane;
            vector counts = load_or_far(lane, from, offset);
            marked = needs_marks(lane, marks, apart, slices.count, at, marked);
            counts = marked ? counts : steps_on(lane, counts, all_steps);
            ptrdiff_t end = marked ? (ptrdiff_t)slices.count : 0;
#pragma GCC unroll 4
            for (ptrdiff_t slice = 0; slice < end; slice++) {
                counts = count_on(lane, counts, bits_from(marks + slice * apart, at));
            }
            store(to + offset, counts);
        }
    }
}

static void count_through(const fw_marked_slices *slices, bool backwards, const char *from,
                          char *to) {
    WITH_STEP_LANE(slices->lane, count_columns, *slices, backwards, from, to);
}

/* One vector of columns, with the counts of the slices on either side of them. */
typedef struct column_run {
    vector behind;
    vector ahead;
    char *counts;
    size_t bytes; /* from slice to slice */
    size_t slices;
} column_run;

INLINE void fill_unmarked(fw_lane lane, column_run run) {
    vector to_ahead = splat(lane, (double)run.slices);
#pragma GCC unroll 4
    for (size_t slice = 0; slice < run.slices; slice++) {
        run.behind = plus(lane, run.behind, splat(lane, 1));
        store(run.counts + slice * run.bytes,
              least(lane, run.behind, steps_on(lane, run.ahead, to_ahead)));
        to_ahead = EACH_LANE(lane, to_ahead, -, splat(lane, 1));
    }
}

/* The backward sweep leaves a 0 on each mark, so the forward one needs only those that are late. */
INLINE void fill_marked(fw_lane lane, bool late, column_run run, const uint64_t *marks,
                        size_t apart, size_t column) {
#pragma GCC unroll 4
    for (size_t slice = run.slices; slice-- > 0;) {
        run.ahead = count_on(lane, run.ahead, bits_from(marks + slice * apart, column));
        store(run.counts + slice * run.bytes, run.ahead);
    }
#pragma GCC unroll 4
    for (size_t slice = 0; slice < run.slices; slice++) {
        run.behind =
            late ? count_on(lane, run.behind, bits_from(marks - apart + slice * apart, column))
                 : plus(lane, run.behind, splat(lane, 1));
        run.behind = least(lane, run.behind, load(run.counts + slice * run.bytes));
        store(run.counts + slice * run.bytes, run.behind);
    }
}

INLINE void fill_columns(fw_lane lane, bool late, const fw_marked_slices slices, const char *behind,
                         const char *ahead, char *counts) {
    size_t words = fw_bits_words(slices.width);
    size_t apart = slices.rows * words;
    bool marked = true;
    for (size_t row = 0; row < slices.rows; row++) {
        const uint64_t *marks = slices.marks + row * words;
        for (size_t at = 0; at < slices.width; at += lanes_of(lane)) {
            size_t offset = row * slices.pitch + at * lane;
            column_run run = {load_or_far(lane, behind, offset), load_or_far(lane, ahead, offset),
                              counts + offset, slices.rows * slices.pitch, slices.count};
            marked = late || needs_marks(lane, marks, (ptrdiff_t)apart, slices.count, at, marked);
            marked ? fill_marked(lane, late, run, marks, apart, at) : fill_unmarked(lane, run);
        }
    }
}

static void count_both_ways(const fw_marked_slices *slices, const char *behind, const char *ahead,
                            char *counts) {
    slices->late
        ? WITH_STEP_LANE(slices->lane, fill_columns, true, *slices, behind, ahead, counts)
        : WITH_STEP_LANE(slices->lane, fill_columns, false, *slices, behind, ahead, counts);
}

/* A row of partners, and in a plane the bytes to the rows beside it. */
typedef struct partner_row {
    const char *cells;
    ptrdiff_t before;
    ptrdiff_t after;
} partner_row;

INLINE vector load_partners(fw_lane lane, bool plane, partner_row row, size_t column) {
    const char *cells = row.cells + column * lane;
    return plane ? least(lane, load(cells),
                         least(lane, load(cells + row.before), load(cells + row.after)))
                 : load(cells);
}

/* Neighbours come from shifts, since a load across two recent stores would wait for both. */
INLINE void step_onto(fw_lane lane, bool marked, const vector partners[3], const uint64_t *marks,
                      size_t column, char *row) {
    vector beside = least(lane, lanes_before(lane, partners[0], partners[1]),
                          lanes_after(lane, partners[1], partners[2]));
    vector counts = least(lane, partners[1], beside);
    char *to = row + column * lane;
    store(to, marked ? count_on(lane, counts, bits_from(marks, column))
                     : least(lane, plus(lane, counts, splat(lane, 1)), load(to)));
}

INLINE void step_rows(fw_lane lane, bool plane, bool marked, const fw_row_pairs pairs,
                      const uint64_t *marks, ptrdiff_t words) {
    size_t lanes = lanes_of(lane);
    size_t last = (pairs.width - 1) / lanes * lanes;
    vector padding = ~first_lanes(lane, pairs.width - last);
    for (ptrdiff_t row = 0; row < (ptrdiff_t)pairs.rows; row++) {
        partner_row from = {pairs.from + row * pairs.pitch, row > 0 ? -pairs.pitch : 0,
                            row + 1 < (ptrdiff_t)pairs.rows ? pairs.pitch : 0};
        char *to = pairs.to + row * pairs.pitch;
        const uint64_t *own = marked ? marks + row * words : NULL;
        vector partners[3] = {all_far(lane), load_partners(lane, plane, from, 0)};
        for (size_t at = 0; at < last; at += lanes) {
            partners[2] = load_partners(lane, plane, from, at + lanes);
            step_onto(lane, marked, partners, own, at, to);
            partners[0] = partners[1];
            partners[1] = partners[2];
        }
        partners[1] |= padding;
        partners[2] = all_far(lane);
        step_onto(lane, marked, partners, own, last, to);
    }
}

INLINE void step_rows_in(fw_lane lane, const fw_row_pairs *pairs, bool plane, const uint64_t *marks,
                         ptrdiff_t words) {
    if (plane) {
        marks ? step_rows(lane, true, true, *pairs, marks, words)
              : step_rows(lane, true, false, *pairs, marks, words);
    } else {
        marks ? step_rows(lane, false, true, *pairs, marks, words)
              : step_rows(lane, false, false, *pairs, marks, words);
    }
}

static void step_diagonally(const fw_row_pairs *pairs, bool plane, const uint64_t *marks,
                            ptrdiff_t words) {
    WITH_STEP_LANE(pairs->lane, step_rows_in, pairs, plane, marks, words);
}

/* Runs a statement for each vector of each pair of rows, whose cells are at `from` and `to`. */
#define EACH_PAIR(pairs, statement)                                            \
    for (ptrdiff_t row = 0; row < (ptrdiff_t)(pairs).rows; row++) {            \
        for (size_t at = 0; at < (pairs).width; at += lanes_of(lane)) {        \
            const char *from = (pairs).from + row * (pairs).pitch + at * lane; \
            char *to = (pairs).to + row * (pairs).pitch + at * lane;           \
            statement;                                                         \
        }                                                                      \
    }

INLINE void relax_rows(fw_lane lane, const fw_row_pairs pairs, size_t more) {
    vector steps = splat(lane, (double)more);
    EACH_PAIR(pairs, store(to, least(lane, load(to), plus(lane, load(from), steps))))
}

static void relax(const fw_row_pairs *pairs, size_t more) {
    WITH_STEP_LANE(pairs->lane, relax_rows, *pairs, more);
}

INLINE void erode_across_rows(fw_lane lane, const fw_row_pairs pairs, size_t before, size_t after) {
    EACH_PAIR(pairs, store(to, least(lane, load(from),
                                     least(lane, load(from - before), load(from + after)))))
}

static void erode_across(const fw_row_pairs *pairs, size_t before, size_t after) {
    WITH_STEP_LANE(pairs->lane, erode_across_rows, *pairs, before, after);
}

/* The least of the cells from `column` on and of those `apart` from them that lie on the row. */
INLINE vector least_around(fw_lane lane, const char *cells, size_t column, size_t apart,
                           size_t width) {
    vector best = load(cells);
    if (column + lanes_of(lane) > apart) {
        vector outside = first_lanes(lane, column < apart ? apart - column : 0);
        best = least(lane, best, load(cells - apart * lane) | outside);
    }
    if (column + apart < width) {
        vector outside = ~first_lanes(lane, width - column - apart);
        best = least(lane, best, load(cells + apart * lane) | outside);
    }
    return best;
}

INLINE void erode_along_rows(fw_lane lane, const fw_row_pairs pairs, size_t columns) {
    EACH_PAIR(pairs, store(to, least_around(lane, from, at, columns, pairs.width)))
}

static void erode_along(const fw_row_pairs *pairs, size_t columns) {
    WITH_STEP_LANE(pairs->lane, erode_along_rows, *pairs, columns);
}

/* Carries a count along some places, and returns it. `most` collects the counts passed. */
INLINE vector sweep_one_way(fw_lane lane, vector carried, char *first, ptrdiff_t pitch,
                            size_t count, vector *most) {
#pragma GCC unroll 8
    for (ptrdiff_t at = 0; at < (ptrdiff_t)count; at++) {
        carried = least(lane, plus(lane, carried, splat(lane, 1)), load(first + at * pitch));
        store(first + at * pitch, carried);
        *most = greatest(lane, *most, carried);
    }
    return carried;
}

/* On a wrapped line, takes the count that has reached its end half a lap further. Returns the count
 * that comes round the other way. */
INLINE vector sweep_round(fw_lane lane, const fw_lines *lines, vector carried, char *first,
                          ptrdiff_t pitch) {
    size_t half = lines->length / 2;
    vector unused = {0};
    if (!lines->wrap) {
        return all_far(lane);
    }
    sweep_one_way(lane, carried, first, pitch, half, &unused);
    return sweep_one_way(lane, all_far(lane), first + (ptrdiff_t)half * pitch, -pitch, half + 1,
                         &unused);
}

INLINE void sweep_lines(fw_lane lane, const fw_lines lines, char *steps) {
    ptrdiff_t pitch = (ptrdiff_t)lines.pitch;
    vector unused = {0};
    for (size_t line = 0; line < lines.count; line += lanes_of(lane)) {
        char *first = steps + line * lane;
        vector carried = sweep_one_way(lane, all_far(lane), first, pitch, lines.length, &unused);
        sweep_one_way(lane, sweep_round(lane, &lines, carried, first, pitch),
                      first + (lines.length - 1) * lines.pitch, -pitch, lines.length, &unused);
    }
}

static void sweep(const fw_lines *lines, char *steps) {
    WITH_STEP_LANE(lines->lane, sweep_lines, *lines, steps);
}

/* Transposes rows, and sweeps them forwards on the way. */
INLINE void sweep_into_columns(fw_lane lane, const fw_row_sweep *job) {
    vector carried = all_far(lane);
    char *to = job->columns;
    for (size_t at = 0; at < job->rows.length * lane; at += PIECE) {
        vector columns[PIECE];
        load_columns(lane, job->from + at, job->rows.pitch, columns);
        UNROLLED
        for (size_t column = 0; column < PIECE / lane; column++, to += VECTOR_BYTES) {
            carried = least(lane, plus(lane, carried, splat(lane, 1)), columns[column]);
            store(to, carried);
        }
    }
}

/* Each step of a sweep waits for the one before, so the shuffles fill that time: a tile is turned
 * back while the one before it is swept. */
INLINE double sweep_turned(fw_lane lane, const fw_row_sweep job) {
    size_t lanes = lanes_of(lane);
    size_t first = (job.rows.length - 1) / lanes * lanes; /* column of a tile */
    char *last = job.columns + (job.rows.length - 1) * VECTOR_BYTES;
    vector most = {0};
    sweep_into_columns(lane, &job);
    vector carried = sweep_round(lane, &job.rows, load(last), job.columns, VECTOR_BYTES);
    carried = sweep_one_way(lane, carried, last, -VECTOR_BYTES, job.rows.length - first, &most);
    for (size_t tiles = first / lanes + 1; tiles > 0; tiles--, first -= lanes) {
        char *tile = job.columns + first * VECTOR_BYTES;
        char *to = job.to + first * lane;
        for (size_t piece = 0; piece < VECTOR_BYTES; piece += PIECE) {
            if (first > 0) {
                carried = sweep_one_way(lane, carried, tile - (piece / lane + 1) * VECTOR_BYTES,
                                        -VECTOR_BYTES, PIECE / lane, &most);
            }
            to = transpose_piece(lane, tile + piece, VECTOR_BYTES, to, job.to_pitch);
        }
    }
    return greatest_lane(lane, most & first_lanes(lane, job.rows.count));
}

static double sweep_rows(const fw_row_sweep *job) {
    return WITH_STEP_LANE(job->rows.lane, sweep_turned, *job);
}

INLINE vector cells_from(fw_lane lane, fw_lane size, bool floating, const char *steps,
                         vector most) {
    vector counts = load_widened(size, lane, steps);
    if (!floating) {
        return choose_above(size, counts, most, ~(vector){0}, counts);
    }
    return choose_above(size, counts, most, (vector)((f32_vector){0} + INFINITY),
                        (vector) __builtin_convertvector((i32_vector)counts, f32_vector));
}

/* The stores are aligned, so one may take cells from two rows. For that, each row is first extended
 * by the start of the next. */
INLINE void write_cells(fw_lane lane, fw_lane size, bool floating, const fw_step_output output) {
    size_t lanes = lanes_of(size);
    vector most = splat(size, output.most);
    char *steps = output.steps;
    for (size_t row = 1; row < output.rows; row++) {
        memcpy(steps + (row - 1) * output.pitch + output.width * lane, steps + row * output.pitch,
               lanes * lane);
    }
    size_t at = (0 - (uintptr_t)output.cells) % VECTOR_BYTES / size;
    at = at < output.width ? at : output.width;
    store_part(output.cells, cells_from(lane, size, floating, steps, most), at * size);
    char *to = output.cells + at * size;
    for (size_t left = output.rows;; left--, at -= output.width, steps += output.pitch) {
        size_t end = left > 1 ? output.width + lanes - 1 : output.width;
        for (; output.streamed && at + lanes <= end; at += lanes, to += VECTOR_BYTES) {
            stream(to, cells_from(lane, size, floating, steps + at * lane, most));
        }
        for (; at + lanes <= end; at += lanes, to += VECTOR_BYTES) {
            store(to, cells_from(lane, size, floating, steps + at * lane, most));
        }
        if (left == 1) {
            break;
        }
    }
    store_part(to, cells_from(lane, size, floating, steps + at * lane, most),
               (output.width - at) * size);
    if (output.streamed) {
        end_streams();
    }
}

INLINE void write_from(fw_lane lane, const fw_step_output *output) {
    if (output->floating) {
        write_cells(lane, FW_LANE_32, true, *output);
    } else if (output->size == lane) {
        write_cells(lane, lane, false, *output);
    } else if (lane == FW_LANE_8 && output->size == FW_LANE_16) {
        write_cells(lane, FW_LANE_16, false, *output);
    } else {
        write_cells(lane, FW_LANE_32, false, *output);
    }
}

static void write_steps(const fw_step_output *output) {
    WITH_STEP_LANE(output->lane, write_from, output);
}

const fw_steps_kernels FOR_THIS_SET(fw_steps) = {count_through, count_both_ways, step_diagonally,
                                                 relax,         erode_across,    erode_along,
                                                 sweep,         sweep_rows,      write_steps};
