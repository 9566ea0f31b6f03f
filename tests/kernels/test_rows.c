/* The kernels of the distance fields, against plain loops and each other, at guard pages. */
#include <math.h>
#include <string.h>

#include "base/context.h"
#include "kernels/table.h"
#include "support.h"

enum {
    ROUNDS = 400,
    MOST_BUFFERS = 8
};

/* One round's instruction set, size and buffers. */
typedef struct trial {
    fw_cpu cpu;
    size_t count;
    bool at_end;
    guarded buffers[MOST_BUFFERS];
    size_t buffer_count;
} trial;

static void *buffer(trial *round, size_t size) {
    REQUIRE(round->buffer_count < MOST_BUFFERS);
    round->buffers[round->buffer_count] = guarded_make(size, round->at_end);
    return round->buffers[round->buffer_count++].data;
}

static void *copy_of(trial *round, const void *data, size_t size) {
    return memcpy(buffer(round, size), data, size);
}

static uint64_t *random_row_of_bits(trial *round) {
    size_t size = fw_bits_words(round->count) * sizeof(uint64_t);
    uint64_t *bits = memset(buffer(round, size), 0, size);
    size_t odds = (size_t)1 << random_below(9);
    for (size_t at = 0; at < round->count; at++) {
        if (random_below(odds) == 0) {
            fw_bit_set(bits, at);
        }
    }
    return bits;
}

/* Few values, so that there are ties, and among them "not reached". */
static uint32_t *random_steps(trial *round) {
    uint32_t *steps = buffer(round, round->count * sizeof *steps);
    for (size_t at = 0; at < round->count; at++) {
        steps[at] = steps[at] % 6 - 1;
    }
    return steps;
}

/* Cells differ from their partners in one bit of one byte, or not at all. */
static void compare_gives_a_bit_for_each_cell(trial *round) {
    fw_match match = {.size = (fw_lane)(1 << random_below(4)),
                      .rows = 1 + random_below(3),
                      .width = round->count,
                      .effect = (fw_match_effect)random_below(4),
                      .words = fw_bits_words(round->count)};
    size_t bytes = match.rows * match.width * match.size;
    char *cells = buffer(round, bytes);
    char *others = buffer(round, bytes);
    match.bits = buffer(round, match.rows * match.words * sizeof *match.bits);
    const uint64_t *old = copy_of(round, match.bits, match.rows * match.words * sizeof *old);
    match.stride = (ptrdiff_t)(match.width * match.size);
    match.cells = cells;
    match.others = random_below(2) ? others : NULL;
    if (!match.others) {
        memset(others, 0x61, bytes);
        match.value = UINT64_MAX / 255 * 0x61;
        match.ignored = random_below(2) * (UINT64_MAX / 255 * 0x80);
    }
    memcpy(cells, others, bytes);
    for (size_t at = 0; at < bytes; at += match.size) {
        ((uint8_t *)cells)[at + random_below(match.size)] ^=
            (uint8_t)(random_below(2) << random_below(8));
    }
    fw_kernels_for(round->cpu)->match->compare(&match);
    for (size_t at = 0; at < match.rows * match.words * 64; at++) {
        size_t column = at % (match.words * 64);
        size_t first = (at / (match.words * 64) * match.width + column) * match.size;
        bool equal = column < match.width;
        for (size_t byte = first; equal && byte < first + match.size; byte++) {
            equal = (char)(cells[byte] & ~match.ignored) == others[byte];
        }
        const bool expected[] = {[FW_ONLY_EQUAL] = equal,
                                 [FW_ONLY_UNEQUAL] = !equal && column < match.width,
                                 [FW_ADD_EQUAL] = equal || fw_bit(old, at),
                                 [FW_DROP_EQUAL] = !equal && fw_bit(old, at)};
        REQUIRE(fw_bit(match.bits, at) == expected[match.effect]);
    }
}

static void scan_finds_the_nearest_bit_or_end(trial *round) {
    size_t count = round->count;
    const uint64_t *bits = random_row_of_bits(round);
    uint32_t *steps = buffer(round, count * sizeof *steps);
    uint32_t before = random_below(2) ? 1U << 30 : random_below(20);
    uint32_t after = random_below(2) ? 1U << 30 : random_below(20);
    fw_kernels_for(round->cpu)->chamfer->scan(bits, count, before, after, steps);
    for (size_t at = 0; at < count; at++) {
        size_t least = FW_MIN(before + at + 1, after + count - at);
        for (size_t other = 0; other < count; other++) {
            size_t apart = FW_MAX(at, other) - FW_MIN(at, other);
            least = fw_bit(bits, other) ? FW_MIN(least, apart) : least;
        }
        REQUIRE(steps[at] == least);
    }
}

static void locate_prefers_the_left(trial *round) {
    const fw_chamfer_kernels *kernels = fw_kernels_for(round->cpu)->chamfer;
    uint64_t *bits = random_row_of_bits(round);
    uint32_t *steps = buffer(round, round->count * sizeof *steps);
    uint32_t *nearest = buffer(round, round->count * sizeof *nearest);
    fw_bit_set(bits, random_below(round->count));
    kernels->scan(bits, round->count, 1U << 30, 1U << 30, steps);
    kernels->locate(steps, round->count, 1000, 7, nearest);
    for (size_t at = 0; at < round->count; at++) {
        bool left = steps[at] <= at && fw_bit(bits, at - steps[at]);
        REQUIRE(nearest[at] == 1000 + 7 * (left ? at - steps[at] : at + steps[at]));
    }
}

/* Whole numbers of up to 90 bits, in units of 2^40, that are often equal or nearly so. */
static fw_sum_row random_sums(trial *round, bool nearest, bool labels) {
    size_t count = round->count;
    double *coarse = buffer(round, 4 * count * sizeof *coarse);
    fw_sum_row row = {coarse, coarse + count, coarse + 2 * count, (uint64_t *)coarse + 3 * count};
    for (size_t at = 0; at < count; at++) {
        row.coarse[at] = random_below(5) ? 0x1p89 + 0x1p40 * (double)random_below(3) : FW_FAR;
        row.fine[at] = (0x1p39 - (double)random_below(2)) * (random_below(2) ? 1 : -1);
        row.nearest[at] = (double)random_below(2000);
        row.labels[at] = (uint64_t)!random_below(5) << random_below(64);
    }
    return (fw_sum_row){row.coarse, row.fine, nearest ? row.nearest : NULL,
                        labels ? row.labels : NULL};
}

__extension__ typedef __int128 int128;

static int128 exact_sum(fw_sum_row row, size_t at) {
    return row.coarse[at] < FW_FAR ? (int128)row.coarse[at] + (int128)row.fine[at]
                                   : (int128)1 << 120;
}

static void sums_are_relaxed_exactly(trial *round) {
    const fw_chamfer_kernels *kernels = fw_kernels_for(round->cpu)->chamfer;
    bool nearest = random_below(2);
    bool labels = random_below(2);
    fw_sum_step step = {.to = random_sums(round, nearest, labels),
                        .from = random_sums(round, nearest, labels),
                        .length = {0, 1 + (double)random_below(2)},
                        .rounder = 0x1.8p92,
                        .first_index = 5,
                        .index_step = 3};
    double *held = copy_of(round, step.to.coarse, 3 * round->count * sizeof *held);
    fw_sum_row old = {held, held + round->count, held + 2 * round->count, NULL};
    double *rounded = buffer(round, round->count * sizeof *rounded);
    kernels->relax_sums(&step, round->count);
    kernels->round_sums(step.to.coarse, step.to.fine, round->count, 3, rounded);
    for (size_t at = 0; at < round->count; at++) {
        bool border = labels && step.to.labels[at] != step.from.labels[at];
        int128 made = (border ? 0 : exact_sum(step.from, at)) + (int128)step.length.fine;
        int128 least = FW_MIN(made, exact_sum(old, at));
        bool reached = least >> 120 == 0;
        REQUIRE(exact_sum(step.to, at) == least && fabs(step.to.fine[at]) <= 0x1p39);
        REQUIRE(rounded[at] == (reached ? (double)least * 3 : INFINITY));
        if (nearest && reached) {
            double offered = border ? 5 + 3 * (double)at : step.from.nearest[at];
            REQUIRE(step.to.nearest[at] ==
                    fmin(made == least ? offered : INFINITY,
                         exact_sum(old, at) == least ? old.nearest[at] : INFINITY));
        }
    }
}

static void relax_takes_one_step(trial *round) {
    const fw_chamfer_kernels *kernels = fw_kernels_for(round->cpu)->chamfer;
    size_t count = round->count + (random_below(4) ? 0 : 1000 * (1 + random_below(2)));
    size_t wide = count > 1 && random_below(4);
    size_t rows = wide ? 1 + random_below(3) : 1;
    round->count = rows * count;
    const uint32_t *from = random_steps(round);
    round->count = count;
    uint32_t *steps = random_steps(round);
    const uint32_t *old = copy_of(round, steps, count * sizeof *steps);
    if (wide) {
        kernels->relax_wide(steps, from, rows, count);
    } else {
        kernels->relax(steps, from, count);
    }
    for (size_t at = 0; at < count; at++) {
        uint64_t least = old[at];
        for (size_t by = at - FW_MIN(at, wide); by <= at + wide && by < count; by++) {
            for (size_t row = 0; row < rows; row++) {
                least = FW_MIN(least, (uint64_t)from[row * count + by] + 1);
            }
        }
        REQUIRE(steps[at] == least);
    }
}

static void relax_by_takes_many_steps(trial *round) {
    uint32_t *steps = random_steps(round);
    const uint32_t *from = random_steps(round);
    const uint32_t *old = copy_of(round, steps, round->count * sizeof *steps);
    uint32_t more = (uint32_t)random_bits() >> random_below(32);
    fw_kernels_for(round->cpu)->chamfer->relax_by(steps, from, round->count, more);
    for (size_t at = 0; at < round->count; at++) {
        REQUIRE(steps[at] == FW_MIN(old[at], (uint64_t)from[at] + more));
    }
}

static void relax_keeps_the_lower_source_on_a_tie(trial *round) {
    size_t size = round->count * sizeof(uint32_t);
    uint32_t *steps = random_steps(round);
    uint32_t *nearest = buffer(round, size);
    const uint32_t *from = random_steps(round);
    const uint32_t *from_nearest = buffer(round, size);
    const uint32_t *old = copy_of(round, steps, size);
    const uint32_t *old_nearest = copy_of(round, nearest, size);
    fw_kernels_for(round->cpu)
        ->chamfer->relax_nearest(steps, nearest, from, from_nearest, round->count);
    for (size_t at = 0; at < round->count; at++) {
        uint64_t offer = FW_MIN((uint64_t)from[at] + 1, UINT32_MAX) << 32 | from_nearest[at];
        uint64_t held = (uint64_t)old[at] << 32 | old_nearest[at];
        REQUIRE(((uint64_t)steps[at] << 32 | nearest[at]) == FW_MIN(offer, held));
    }
}

/* Only a very large field is streamed, so test_bands.c never gets there. */
static void streamed_rows_join_up_at_any_alignment(trial *round) {
    fw_step_output output = {.lane = FW_LANE_8,
                             .rows = 1 + random_below(4),
                             .width = 16 + round->count,
                             .most = 200,
                             .size = FW_LANE_32,
                             .streamed = true};
    output.pitch = output.width + FW_WIDEST_VECTOR;
    output.steps = buffer(round, output.rows * output.pitch);
    output.cells = buffer(round, output.rows * output.width * sizeof(uint32_t));
    fw_kernels_for(round->cpu)->steps->write(&output);
    for (size_t at = 0; at < output.rows * output.width; at++) {
        uint8_t steps = (uint8_t)output.steps[at / output.width * output.pitch + at % output.width];
        REQUIRE(((uint32_t *)output.cells)[at] == (steps > output.most ? UINT32_MAX : steps));
    }
}

static void set_marks_adds_one_mark(trial *round) {
    const uint64_t *bits = random_row_of_bits(round);
    uint32_t *marks = buffer(round, round->count * sizeof *marks);
    const uint32_t *old = copy_of(round, marks, round->count * sizeof *marks);
    uint32_t mark = 1U << random_below(FW_BAND);
    fw_kernels_for(round->cpu)->edt->set_marks(bits, round->count, mark, marks);
    for (size_t at = 0; at < round->count; at++) {
        REQUIRE(marks[at] == (old[at] | (fw_bit(bits, at) ? mark : 0)));
    }
}

static fw_band_row random_band(trial *round) {
    uint32_t *marks = buffer(round, round->count * sizeof *marks);
    uint32_t *before = buffer(round, round->count * sizeof *before);
    uint32_t *after = buffer(round, round->count * sizeof *after);
    for (size_t at = 0; at < round->count; at++) {
        marks[at] = random_below(2) ? 0 : marks[at] >> 1 >> random_below(31);
        before[at] = random_below(2) ? FW_NO_MARK : 1 + before[at] % 90000;
        after[at] = random_below(2) ? FW_NO_MARK : FW_BAND + after[at] % 90000;
    }
    return (fw_band_row){marks, before, after, random_below(FW_BAND), random_below(2)};
}

static void carries_reach_the_neighbouring_bands(trial *round) {
    const fw_edt_kernels *kernels = fw_kernels_for(round->cpu)->edt;
    fw_band_row band = random_band(round);
    uint32_t *next = buffer(round, round->count * sizeof *next);
    uint32_t *previous = buffer(round, round->count * sizeof *previous);
    kernels->carry_before(band.marks, band.before, round->count, FW_BAND, next);
    kernels->carry_after(band.marks, band.after, round->count, FW_BAND, previous);
    for (size_t at = 0; at < round->count; at++) {
        uint32_t marks = band.marks[at];
        uint32_t back = marks ? (uint32_t)__builtin_clz(marks) : band.before[at] + FW_BAND;
        uint32_t ahead = FW_BAND + (marks ? fw_lowest_bit(marks) : band.after[at]);
        REQUIRE(next[at] == FW_MIN(back, FW_NO_MARK) && previous[at] == FW_MIN(ahead, FW_NO_MARK));
    }
}

static void gaps_are_squared_and_rooted(trial *round) {
    const fw_edt_kernels *kernels = fw_kernels_for(round->cpu)->edt;
    fw_band_row band = random_band(round);
    double *squares = buffer(round, round->count * sizeof *squares);
    kernels->square_gaps(&band, round->count, 4, squares);
    kernels->roots(squares, round->count, 0.5);
    for (size_t at = 0; at < round->count; at++) {
        uint32_t gap =
            FW_MIN(band.before[at] + band.slice + band.bias, band.after[at] - band.slice);
        for (uint32_t slice = 0; slice < FW_BAND; slice++) {
            uint32_t apart =
                slice > band.slice ? slice - band.slice : band.slice - slice + band.bias;
            gap = band.marks[at] >> slice & 1 ? FW_MIN(gap, apart) : gap;
        }
        REQUIRE(squares[at] == (gap >> 30 ? INFINITY : (double)gap));
    }
}

static double least_in_window(const double *cell, ptrdiff_t step, double weight) {
    double least = INFINITY;
    for (ptrdiff_t reach = -FW_WINDOW; reach <= FW_WINDOW; reach++) {
        least = FW_MIN(least, cell[reach * step] + weight * (double)(reach * reach));
    }
    return least;
}

static void the_window_stops_at_the_first_cell_out_of_reach(trial *round) {
    size_t blocks = 1 + round->count / FW_BLOCK;
    size_t step = random_below(2) ? 1 : FW_BLOCK;
    size_t cells = blocks * FW_BLOCK + 2 * step * FW_WINDOW;
    double *from = buffer(round, cells * sizeof *from);
    double *to = buffer(round, blocks * FW_BLOCK * sizeof *to);
    double weight = random_below(2) ? 1 : 0.7;
    size_t odds = 1 + random_below(30);
    for (size_t at = 0; at < cells; at++) {
        from[at] = random_below(odds) ? INFINITY : (double)random_below(900);
    }
    from += step * FW_WINDOW;
    size_t settled =
        fw_kernels_for(round->cpu)->edt->window(from, blocks, step, weight, SIZE_MAX, to);
    size_t at = 0;
    for (; at < blocks * FW_BLOCK; at++) {
        double least = least_in_window(from + at, (ptrdiff_t)step, weight);
        if (least > weight * ((FW_WINDOW + 1) * (FW_WINDOW + 1))) {
            break;
        }
        REQUIRE(at >= settled * FW_BLOCK || to[at] == least);
    }
    REQUIRE(settled == at / FW_BLOCK);
}

static void the_window_settles_a_short_line_however_far_its_sources(trial *round) {
    size_t length = 1 + random_below(FW_WINDOW + 1);
    size_t cells = (length + 2 * FW_WINDOW) * FW_BLOCK;
    double *from = buffer(round, cells * sizeof *from);
    double *to = buffer(round, length * FW_BLOCK * sizeof *to);
    for (size_t at = 0; at < cells; at++) {
        bool inside = at / FW_BLOCK - FW_WINDOW < length;
        from[at] = inside && random_below(3) ? (double)random_below(100000) : INFINITY;
    }
    from += FW_WINDOW * FW_BLOCK;
    const fw_edt_kernels *kernels = fw_kernels_for(round->cpu)->edt;
    REQUIRE(kernels->window(from, length, FW_BLOCK, 0.7, length, to) == length);
    for (size_t at = 0; at < length * FW_BLOCK; at++) {
        REQUIRE(to[at] == least_in_window(from + at, FW_BLOCK, 0.7));
    }
}

static void check_set(fw_cpu cpu) {
    static void (*const CHECKS[])(trial *) = {
        compare_gives_a_bit_for_each_cell,
        scan_finds_the_nearest_bit_or_end,
        locate_prefers_the_left,
        sums_are_relaxed_exactly,
        relax_takes_one_step,
        relax_by_takes_many_steps,
        relax_keeps_the_lower_source_on_a_tie,
        streamed_rows_join_up_at_any_alignment,
        set_marks_adds_one_mark,
        carries_reach_the_neighbouring_bands,
        gaps_are_squared_and_rooted,
        the_window_stops_at_the_first_cell_out_of_reach,
        the_window_settles_a_short_line_however_far_its_sources,
    };
    for (size_t at = 0; at < ROUNDS * FW_COUNT_OF(CHECKS); at++) {
        trial round = {.cpu = cpu,
                       .count = 1 + random_below(random_below(2) ? 40 : 300),
                       .at_end = random_below(2)};
        CHECKS[at % FW_COUNT_OF(CHECKS)](&round);
        while (round.buffer_count > 0) {
            guarded_free(round.buffers[--round.buffer_count]);
        }
    }
}

int main(void) {
    check_each_instruction_set(check_set);
    return 0;
}
