#include "kernels/squares.h"

#include "kernels/vector.h"

typedef float half_f32_vector __attribute__((vector_size(VECTOR_BYTES / 2)));
typedef uint32_t half_u32_vector __attribute__((vector_size(VECTOR_BYTES / 2)));

INLINE bool square_rows(fw_lane lane, fw_lane gap_lane, const fw_gap_rows gaps) {
    vector weight = splat(lane, gaps.weighing.weight);
    vector longest = splat(lane, gaps.weighing.longest);
    vector bias = splat(lane, (double)gaps.bias);
    size_t words = fw_bits_words(gaps.width);
    vector nearest = all_far(lane);
    for (size_t row = 0; row < gaps.rows; row++) {
        for (size_t at = 0; at < gaps.width; at += lanes_of(lane)) {
            size_t offset = row * gaps.gap_pitch + at * gap_lane;
            vector gap = load_widened(lane, gap_lane, gaps.gaps + offset);
            vector squares = gaps.weighing.unsquared
                                 ? choose_above(lane, gap, longest, all_far(lane), gap)
                                 : weigh(lane, plus(lane, gap, bias), weight, longest);
            if (gaps.sources) {
                uint64_t sources = bits_from(gaps.sources + row * words, at);
                squares = choose_by_bits(lane, sources, (vector){0}, squares);
            }
            store(gaps.squares + row * gaps.pitch + at * lane, squares);
            nearest = least(lane, nearest, squares);
        }
    }
    return any_above(lane, all_far(lane), nearest);
}

INLINE bool square_rows_into(fw_lane lane, const fw_gap_rows *gaps) {
    if (lane == FW_LANE_16 && gaps->gap_lane == FW_LANE_8) {
        return square_rows(lane, FW_LANE_8, *gaps);
    }
    return lane == FW_LANE_16 || gaps->gap_lane == FW_LANE_16
               ? square_rows(lane, FW_LANE_16, *gaps)
               : square_rows(lane, FW_LANE_32, *gaps);
}

static bool square_gaps(const fw_gap_rows *gaps) {
    return WITH_SQUARE_LANE(gaps->lane, square_rows_into, gaps);
}

INLINE void spread_rows(fw_lane lane, const uint64_t *bits, size_t rows, size_t width, char *lanes,
                        size_t pitch) {
    for (size_t row = 0; row < rows; row++, bits += fw_bits_words(width), lanes += pitch) {
        for (size_t at = 0; at < width; at += lanes_of(lane)) {
            store(lanes + at * lane,
                  choose_by_bits(lane, bits_from(bits, at), ~(vector){0}, (vector){0}));
        }
    }
}

static void spread_bits(fw_lane lane, const uint64_t *bits, size_t rows, size_t width, char *lanes,
                        size_t pitch) {
    WITH_SQUARE_LANE(lane, spread_rows, bits, rows, width, lanes, pitch);
}

/* The gap ahead is counted backwards, and is 1 just before a border. So it also tells where to
 * start counting the gap behind. A wrapped line takes a lap first, to bring both gaps round. */
INLINE void square_line_borders(fw_lane lane, const fw_lines lines, fw_weighing weighing,
                                char *lanes) {
    vector one = splat(lane, 1);
    vector weight = splat(lane, weighing.weight);
    vector longest = splat(lane, weighing.longest);
    for (size_t line = 0; line < lines.count; line += lanes_of(lane)) {
        char *cells = lanes + line * lane;
        vector ahead = all_far(lane);
        vector behind = all_far(lane);
        for (size_t at = lines.wrap ? lines.length : 0, on = 0; at-- > 0; on++) {
            ahead = plus(lane, ahead & ~load(cells + at * lines.pitch), one);
            behind = plus(lane, behind & ~load(cells + on * lines.pitch), one);
        }
        for (size_t at = lines.length; at-- > 0;) {
            ahead = plus(lane, ahead & ~load(cells + at * lines.pitch), one);
            store(cells + at * lines.pitch, ahead);
        }
        for (size_t at = 0; at < lines.length; at++) {
            ahead = load(cells + at * lines.pitch);
            store(cells + at * lines.pitch,
                  weigh(lane, least(lane, ahead, behind), weight, longest));
            behind = plus(lane, choose_above(lane, ahead, one, behind, (vector){0}), one);
        }
    }
}

static void square_borders(const fw_lines *lines, fw_weighing weighing, char *lanes) {
    WITH_SQUARE_LANE(lines->lane, square_line_borders, *lines, weighing, lanes);
}

/* Stores the first `count` of `lanes` numbers. */
INLINE void store_some(char *to, vector values, size_t size, size_t lanes, size_t count) {
    if (count >= lanes) {
        memcpy(to, &values, lanes * size);
    } else {
        store_part(to, values, count * size);
    }
}

INLINE vector from_half(const void *half) {
    vector whole = {0};
    memcpy(&whole, half, VECTOR_BYTES / 2);
    return whole;
}

INLINE void write_single_roots(fw_lane lane, const fw_root_rows roots) {
    const fw_lane wide = FW_LANE_32;
    vector limit = splat(wide, roots.limit);
    for (size_t row = 0; row < roots.rows; row++) {
        const char *from = roots.squares + row * roots.pitch;
        char *cells = roots.cells + (ptrdiff_t)row * roots.stride;
        for (size_t at = 0; at < roots.width; at += lanes_of(wide)) {
            vector squares = load_widened(wide, lane, from + at * lane);
            f32_vector reals = __builtin_convertvector((i32_vector)squares, f32_vector);
            vector values = {0};
            if (!roots.bounded || any_above(wide, limit, (vector)((u32_vector)squares - 1))) {
                values = (vector)(single_roots(reals * (float)roots.unit) * (float)roots.scale);
            }
            values =
                choose_above(wide, squares, limit, (vector)((f32_vector){0} + INFINITY), values);
            if (roots.negated) {
                uint64_t bits = bits_from(roots.negated + row * fw_bits_words(roots.width), at);
                values = choose_by_bits(wide, bits, (vector)(-(f32_vector)values), values);
            }
            store_some(cells + at * wide, values, wide, lanes_of(wide), roots.width - at);
        }
    }
}

/* Adding 2^52 to a whole number below it leaves that number in the double's low bits. Writes the
 * indices, and returns the squares, which are still multiplied by the key's unit. */
INLINE vector split_keys(const fw_root_rows *roots, size_t row, size_t at, vector keys) {
    const fw_lane real = FW_LANE_REAL;
    char *cells =
        roots->nearest + (ptrdiff_t)row * roots->nearest_stride + at * roots->nearest_size;
    vector low_bits = repeated((uint64_t)roots->key_unit - 1);
    vector bits = (vector)((f64_vector)keys + 0x1p52);
    vector indices =
        choose_above(real, keys, splat(real, roots->limit), ~(vector){0}, bits & low_bits);
    if (roots->nearest_size == FW_LANE_32) {
        half_u32_vector narrow = __builtin_convertvector(indices, half_u32_vector);
        store_some(cells, from_half(&narrow), FW_LANE_32, lanes_of(real), roots->width - at);
    } else {
        store_some(cells, indices, real, lanes_of(real), roots->width - at);
    }
    return (vector)((f64_vector)(bits & ~low_bits) - 0x1p52);
}

INLINE void write_double_roots(fw_lane lane, const fw_root_rows roots) {
    const fw_lane real = FW_LANE_REAL;
    vector limit = splat(real, roots.limit);
    for (size_t row = 0; row < roots.rows; row++) {
        const char *from = roots.squares + row * roots.pitch;
        char *cells = roots.cells + (ptrdiff_t)row * roots.stride;
        for (size_t at = 0; at < roots.width; at += lanes_of(real)) {
            vector keys = load_widened(real, lane, from + at * lane);
            vector squares =
                lane == real && roots.nearest ? split_keys(&roots, row, at, keys) : keys;
            f64_vector values = (f64_vector)squares * roots.unit;
            vector within = choose_above(real, keys, limit, (vector){0}, keys);
            if (!roots.squared && (!roots.bounded || any_above(real, within, (vector){0}))) {
                values = double_roots(values);
            }
            values *= roots.scale;
            values = (f64_vector)choose_above(real, keys, limit, all_far(real), (vector)values);
            if (roots.negated) {
                uint64_t bits = bits_from(roots.negated + row * fw_bits_words(roots.width), at);
                values = (f64_vector)choose_by_bits(real, bits, (vector)-values, (vector)values);
            }
            if (roots.single) {
                half_f32_vector narrow = __builtin_convertvector(values, half_f32_vector);
                store_some(cells + at * sizeof(float), from_half(&narrow), sizeof(float),
                           lanes_of(real), roots.width - at);
            } else {
                store_some(cells + at * real, (vector)values, real, lanes_of(real),
                           roots.width - at);
            }
        }
    }
}

INLINE void write_roots_from(fw_lane lane, const fw_root_rows *roots) {
    lane != FW_LANE_REAL && roots->exact_in_f32 ? write_single_roots(lane, *roots)
                                                : write_double_roots(lane, *roots);
}

static void write_roots(const fw_root_rows *roots) {
    WITH_SQUARE_LANE(roots->lane, write_roots_from, roots);
}

const fw_squares_kernels FOR_THIS_SET(fw_squares) = {square_gaps, spread_bits, square_borders,
                                                     write_roots};
