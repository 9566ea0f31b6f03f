#include "kernels/steps.h"

#include "kernels/vector.h"

/* The least of the cells from `column` on and of those to their sides that lie on the row. */
INLINE vector least_around(fw_lane lane, const char *row, size_t column, size_t sideways,
                           size_t width) {
    const char *cells = row + column * lane;
    size_t lanes = lanes_of(lane);
    vector best = load(cells);
    if (column >= sideways && column + lanes + sideways <= width) {
        return least(lane, best,
                     least(lane, load(cells - sideways * lane), load(cells + sideways * lane)));
    }
    if (column + lanes > sideways) {
        uint64_t inside = UINT64_MAX << (column < sideways ? sideways - column : 0);
        best = least(lane, best, choose_by_bits(lane, inside, load(cells - sideways * lane), best));
    }
    if (column + sideways < width) {
        size_t count = width - column - sideways;
        uint64_t inside = count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
        best = least(lane, best, choose_by_bits(lane, inside, load(cells + sideways * lane), best));
    }
    return best;
}

/* With bits it counts on, and without them it relaxes. */
INLINE void step_rows(fw_lane lane, bool diagonal, bool counts, const fw_row_pairs pairs,
                      const uint64_t *bits, ptrdiff_t words, vector more) {
    for (ptrdiff_t row = 0; row < (ptrdiff_t)pairs.rows; row++) {
        const char *from = pairs.from + row * pairs.pitch;
        char *to = pairs.to + row * pairs.pitch;
        for (size_t at = 0; at < pairs.width; at += lanes_of(lane)) {
            vector steps =
                diagonal ? least_around(lane, from, at, 1, pairs.width) : load(from + at * lane);
            steps = plus(lane, steps, more);
            steps = counts && lane == FW_LANE_32 ? least(lane, steps, all_far(lane)) : steps;
            store(to + at * lane, counts ? choose_by_bits(lane, bits_from(bits + row * words, at),
                                                          (vector){0}, steps)
                                         : least(lane, steps, load(to + at * lane)));
        }
    }
}

INLINE void count_rows(fw_lane lane, const fw_row_pairs *pairs, const uint64_t *bits,
                       ptrdiff_t words) {
    pairs->sideways ? step_rows(lane, true, true, *pairs, bits, words, splat(lane, 1))
                    : step_rows(lane, false, true, *pairs, bits, words, splat(lane, 1));
}

static void count_on(const fw_row_pairs *pairs, const uint64_t *bits, ptrdiff_t words) {
    WITH_STEP_LANE(pairs->lane, count_rows, pairs, bits, words);
}

INLINE void relax_rows(fw_lane lane, const fw_row_pairs *pairs, size_t more) {
    pairs->sideways ? step_rows(lane, true, false, *pairs, NULL, 0, splat(lane, (double)more))
                    : step_rows(lane, false, false, *pairs, NULL, 0, splat(lane, (double)more));
}

static void relax(const fw_row_pairs *pairs, size_t more) {
    WITH_STEP_LANE(pairs->lane, relax_rows, pairs, more);
}

INLINE void erode_rows(fw_lane lane, const fw_row_pairs pairs, size_t before, size_t after) {
    for (ptrdiff_t row = 0; row < (ptrdiff_t)pairs.rows; row++) {
        const char *from = pairs.from + row * pairs.pitch;
        char *to = pairs.to + row * pairs.pitch;
        for (size_t at = 0; pairs.sideways && at < pairs.width; at += lanes_of(lane)) {
            store(to + at * lane, least_around(lane, from, at, pairs.sideways, pairs.width));
        }
        for (size_t at = 0; !pairs.sideways && at < pairs.width * lane; at += VECTOR_BYTES) {
            vector beside = least(lane, load(from + at - before), load(from + at + after));
            store(to + at, least(lane, load(from + at), beside));
        }
    }
}

static void erode(const fw_row_pairs *pairs, size_t before, size_t after) {
    WITH_STEP_LANE(pairs->lane, erode_rows, *pairs, before, after);
}

/* Carries a count along some places, and returns it. `most` collects the counts passed. */
INLINE vector sweep_one_way(fw_lane lane, vector carried, char *first, ptrdiff_t pitch,
                            size_t count, vector *most) {
    for (ptrdiff_t at = 0; at < (ptrdiff_t)count; at++) {
        carried = least(lane, plus(lane, carried, splat(lane, 1)), load(first + at * pitch));
        store(first + at * pitch, carried);
        *most = greatest(lane, *most, carried);
    }
    return carried;
}

/* On a wrapped line each direction goes half a lap further, and the greatest count is a bound. */
INLINE double sweep_lines(fw_lane lane, const fw_lines lines, char *steps) {
    ptrdiff_t pitch = (ptrdiff_t)lines.pitch;
    size_t further = lines.wrap ? lines.length / 2 : 0;
    vector overall = {0};
    for (size_t line = 0; line < lines.count; line += lanes_of(lane)) {
        char *first = steps + line * lane;
        char *last = first + (lines.length - 1) * lines.pitch;
        vector unused = {0};
        vector most = {0};
        vector carried = sweep_one_way(lane, all_far(lane), first, pitch, lines.length, &unused);
        sweep_one_way(lane, carried, first, pitch, further, &unused);
        carried = sweep_one_way(lane, all_far(lane), last, -pitch, lines.length, &most);
        sweep_one_way(lane, carried, last, -pitch, further, &unused);
        overall = greatest(lane, overall, most & first_lanes(lane, lines.count - line));
    }
    return greatest_lane(lane, overall);
}

static double sweep(const fw_lines *lines, char *steps) {
    return WITH_STEP_LANE(lines->lane, sweep_lines, *lines, steps);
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

/* The first part ends where the cells are aligned for a vector. */
INLINE void write_cells(fw_lane lane, fw_lane size, bool floating, const fw_step_output output) {
    size_t lanes = lanes_of(size);
    vector most = splat(size, output.most);
    size_t at = (0 - (uintptr_t)output.cells) % VECTOR_BYTES / size;
    at = at < output.count ? at : output.count;
    store_part(output.cells, cells_from(lane, size, floating, output.steps, most), at * size);
    for (; output.streamed && at + lanes <= output.count; at += lanes) {
        stream(output.cells + at * size,
               cells_from(lane, size, floating, output.steps + at * lane, most));
    }
    for (; at + lanes <= output.count; at += lanes) {
        store(output.cells + at * size,
              cells_from(lane, size, floating, output.steps + at * lane, most));
    }
    store_part(output.cells + at * size,
               cells_from(lane, size, floating, output.steps + at * lane, most),
               (output.count - at) * size);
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

const fw_steps_kernels FOR_THIS_SET(fw_steps) = {count_on, relax, erode, sweep, write_steps};
