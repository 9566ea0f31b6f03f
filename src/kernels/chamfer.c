/* Compilers vectorise these loops as well as a hand could. */
#include "kernels/chamfer.h"

#include "kernels/vector.h"

enum {
    CHUNK = 64, /* cells between requests for the next row */
    PIECE = 1024
};

static inline uint32_t one_step_more(uint32_t steps) {
    return fw_min_u32(steps, UINT32_MAX - 1) + 1;
}

/* Both are 8 or more where there is no such bit. */
#define BELOW(byte, bit) __builtin_clz((unsigned)(byte) << (31 - (bit)) | 1)
#define ABOVE(byte, bit) __builtin_ctz((byte) >> (bit) | 256)
#define AROUND(byte, bit) \
    ((byte) == 0          \
         ? UINT32_MAX     \
         : (uint32_t)(BELOW(byte, bit) < ABOVE(byte, bit) ? BELOW(byte, bit) : ABOVE(byte, bit)))
#define BYTE(f, n) \
    { f(n, 0), f(n, 1), f(n, 2), f(n, 3), f(n, 4), f(n, 5), f(n, 6), f(n, 7) }
#define BYTES_4(f, n) BYTE(f, n), BYTE(f, (n) + 1), BYTE(f, (n) + 2), BYTE(f, (n) + 3)
#define BYTES_16(f, n) BYTES_4(f, n), BYTES_4(f, (n) + 4), BYTES_4(f, (n) + 8), BYTES_4(f, (n) + 12)
#define BYTES_64(f, n) \
    BYTES_16(f, n), BYTES_16(f, (n) + 16), BYTES_16(f, (n) + 32), BYTES_16(f, (n) + 48)
#define EVERY_BYTE(f) BYTES_64(f, 0), BYTES_64(f, 64), BYTES_64(f, 128), BYTES_64(f, 192)

/* For each byte and each of its 8 bits, the distance to the byte's nearest set bit. It replaces a
 * vector scan's chain of shifts. */
static const _Alignas(32) uint32_t DISTANCE_IN_BYTE[256][8] = {EVERY_BYTE(AROUND)};

static inline void scan_cells(uint64_t word, size_t count, uint32_t before, uint32_t after,
                              uint32_t *steps) {
    for (size_t at = 0; at < count; at++) {
        steps[at] = before = (before + 1) & ((uint32_t)(word >> at & 1) - 1);
    }
    for (size_t at = count; at-- > 0;) {
        steps[at] = after = fw_min_u32(after + 1, steps[at]);
    }
}

/* The scan of 64 cells without a source. */
static inline void fill_empty(uint32_t before, uint32_t after, uint32_t *steps) {
    for (uint32_t at = 0; at < 64; at++) {
        steps[at] = fw_min_u32(before + at + 1, after + 64 - at);
    }
}

/* The scan of a word's first bytes. The carries, the distances at the last cell passed, stay in
 * plain registers, where their chain from byte to byte is shortest. */
static inline void fill_word(uint64_t word, size_t bytes, uint32_t before, uint32_t after,
                             uint32_t *restrict steps) {
    uint32_t afters[8];
    for (size_t at = bytes; at-- > 0;) {
        afters[at] = after;
        after = fw_min_u32(DISTANCE_IN_BYTE[word >> 8 * at & 255][0], after + 8);
    }
    for (size_t at = 0; at < bytes; at++) {
        const uint32_t *own = DISTANCE_IN_BYTE[word >> 8 * at & 255];
/* Unrolled, it would not be vectorised. */
#pragma GCC unroll 1
        for (uint32_t bit = 0; bit < 8; bit++) {
            uint32_t outside = fw_min_u32(before + bit + 1, afters[at] + 8 - bit);
            steps[8 * at + bit] = fw_min_u32(own[bit], outside);
        }
        before = fw_min_u32(own[7], before + 8);
    }
}

/* The sources on both sides of a word are known from the bits, so each cell is written once. */
static void scan(const uint64_t *bits, size_t count, uint32_t before, uint32_t after,
                 uint32_t *steps) {
    size_t words = fw_bits_words(count);
    size_t next = 0; /* the first word ahead that has a source */
    for (size_t word = 0; word < count / 64; word++, steps += 64) {
        while (next <= word || (next < words && bits[next] == 0)) {
            next++;
        }
        size_t source = next < words ? next * 64 + fw_lowest_bit(bits[next]) : count + after;
        uint32_t ahead = (uint32_t)(source - word * 64 - 64);
        if (bits[word] == 0) {
            fill_empty(before, ahead, steps);
            before += 64;
        } else {
            fill_word(bits[word], 8, before, ahead, steps);
            before = (uint32_t)__builtin_clzll(bits[word]);
        }
    }
    if (count % 64 != 0) {
        size_t whole = count % 64 / 8 * 8;
        uint64_t rest = bits[words - 1] >> whole;
        fill_word(bits[words - 1], whole / 8, before,
                  rest ? fw_lowest_bit(rest) : after + count % 8, steps);
        if (count % 8 != 0) {
            scan_cells(rest, count % 8, whole ? steps[whole - 1] : before, after, steps + whole);
        }
    }
}

/* The distance falls towards the left exactly where a nearest source lies on the left. */
static inline void locate(const uint32_t *restrict steps, size_t count, uint32_t first,
                          uint32_t stride, uint32_t *restrict nearest) {
    nearest[0] = first + stride * steps[0];
    for (size_t at = 1; at < count; at++) {
        uint32_t offset = steps[at - 1] < steps[at] ? 0 - steps[at] : steps[at];
        nearest[at] = first + stride * ((uint32_t)at + offset);
    }
}

static inline void relax_straight(uint32_t *restrict steps, const uint32_t *restrict from,
                                  size_t count) {
    for (size_t at = 0; at < count; at++) {
        steps[at] = fw_min_u32(steps[at], one_step_more(from[at]));
    }
}

/* A sweep's next row lies as far beyond this one as `from` lies behind it. The processor's own
 * prefetcher stops at each page, and when rows are taken in falling order. */
static inline void fetch_ahead(const uint32_t *steps, const uint32_t *from) {
    for (size_t at = 0; at < CHUNK * sizeof *steps; at += 64) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie outside the array */
        __builtin_prefetch((const void *)(2 * (uintptr_t)steps - (uintptr_t)from + at));
    }
}

static inline void relax(uint32_t *steps, const uint32_t *from, size_t count) {
    size_t at = 0;
    for (; at + CHUNK <= count; at += CHUNK) {
        fetch_ahead(steps + at, from + at);
        relax_straight(steps + at, from + at, CHUNK);
    }
    relax_straight(steps + at, from + at, count - at);
}

static inline void relax_by(uint32_t *restrict steps, const uint32_t *from, size_t count,
                            uint32_t more) {
    for (size_t at = 0; at < count; at++) {
        steps[at] = fw_min_u32(steps[at], fw_min_u32(from[at], UINT32_MAX - more) + more);
    }
}

static inline void relax_inner(uint32_t *restrict steps, const uint32_t *restrict from,
                               size_t count) {
    for (size_t at = 0; at < count; at++) {
        uint32_t fewest = fw_min_u32(fw_min_u32((from - 1)[at], from[at]), (from + 1)[at]);
        steps[at] = fw_min_u32(steps[at], one_step_more(fewest));
    }
}

/* `lead` is the row whose place shows where the sweep goes next. Relaxing a cell twice does no
 * harm, so the rest is rounded up to whole vectors. */
static inline void relax_row(uint32_t *steps, const uint32_t *from, const uint32_t *lead,
                             size_t count) {
    size_t last = count - 1;
    size_t at = 1;
    for (; at + CHUNK <= last; at += CHUNK) {
        fetch_ahead(steps + at, lead + at);
        relax_inner(steps + at, from + at, CHUNK);
    }
    size_t rest = (last - at + 7) / 8 * 8;
    rest = rest < last ? rest : last - 1;
    relax_inner(steps + last - rest, from + last - rest, rest);
    steps[0] = fw_min_u32(steps[0], one_step_more(fw_min_u32(from[0], from[1])));
    steps[last] = fw_min_u32(steps[last], one_step_more(fw_min_u32(from[last - 1], from[last])));
}

/* Several rows are first merged into one, a piece at a time. Pieces overlap by two cells, so that
 * each cell meets both its neighbours in one of them. */
static inline void relax_wide(uint32_t *steps, const uint32_t *from, size_t rows, size_t count) {
    if (count < 2) {
        __builtin_unreachable();
    }
    if (rows == 1) {
        relax_row(steps, from, from, count);
        return;
    }
    _Alignas(64) uint32_t merged[PIECE];
    for (size_t first = 0; first + 2 < count || first == 0; first += PIECE - 2) {
        const uint32_t *top = from + first;
        size_t width = count - first < PIECE ? count - first : PIECE;
        for (size_t at = 0; at < width; at++) {
            merged[at] =
                fw_min_u32(fw_min_u32(top[at], top[count + at]), top[(rows - 1) * count + at]);
        }
        relax_row(steps + first, merged, top, width);
    }
}

static inline void relax_nearest(uint32_t *restrict steps, uint32_t *restrict nearest,
                                 const uint32_t *restrict from,
                                 const uint32_t *restrict from_nearest, size_t count) {
    for (size_t at = 0; at < count; at++) {
        uint32_t offer = one_step_more(from[at]);
        uint32_t fewest = fw_min_u32(offer, steps[at]);
        uint32_t offered = from_nearest[at] | (0 - (uint32_t)(offer != fewest));
        uint32_t held = nearest[at] | (0 - (uint32_t)(steps[at] != fewest));
        steps[at] = fewest;
        nearest[at] = fw_min_u32(offered, held);
    }
}

/* Masks take the place of comparisons, which not every compiler would vectorise. */
static inline uint64_t bits_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline double either(uint64_t top_bit, double set, double clear) {
    uint64_t bits = bits_of(clear) ^ ((bits_of(clear) ^ bits_of(set)) & (0 - (top_bit >> 63)));
    memcpy(&set, &bits, sizeof set);
    return set;
}

/* The flags are constants wherever it is used. The difference of two indices is scaled far below
 * that of any two lengths, so it decides ties only. */
INLINE void take_sum_step(const fw_sum_step step, int32_t count, double *restrict coarse,
                          double *restrict fine, double *restrict nearest, bool labels,
                          bool locates) {
    for (int32_t at = 0; at < count; at++) {
        uint64_t differs = labels ? step.to.labels[at] ^ step.from.labels[at] : 0;
        differs |= 0 - differs;
        fw_sum made = {either(differs, 0, step.from.coarse[at]) + step.length.coarse,
                       either(differs, 0, step.from.fine[at]) + step.length.fine};
        made = fw_sum_carried(made, step.rounder);
        double excess = fw_sum_excess(made, (fw_sum){coarse[at], fine[at]});
        if (locates) {
            double source =
                either(differs, step.first_index + at * step.index_step, step.from.nearest[at]);
            excess += (source - nearest[at]) * 0x1p-500;
            nearest[at] = either(bits_of(excess), source, nearest[at]);
        }
        coarse[at] = either(bits_of(excess), made.coarse, coarse[at]);
        fine[at] = either(bits_of(excess), made.fine, fine[at]);
    }
}

static void relax_sums(const fw_sum_step *step, size_t count) {
    fw_sum_row to = step->to;
    if (to.labels && to.nearest) {
        take_sum_step(*step, (int32_t)count, to.coarse, to.fine, to.nearest, true, true);
    } else if (to.labels) {
        take_sum_step(*step, (int32_t)count, to.coarse, to.fine, NULL, true, false);
    } else if (to.nearest) {
        take_sum_step(*step, (int32_t)count, to.coarse, to.fine, to.nearest, false, true);
    } else {
        take_sum_step(*step, (int32_t)count, to.coarse, to.fine, NULL, false, false);
    }
}

/* The powers of two change no digit, but make FW_FAR overflow. */
static void round_sums(const double *coarse, const double *fine, size_t count, double scale,
                       double *restrict distances) {
    for (size_t at = 0; at < count; at++) {
        distances[at] = (coarse[at] + fine[at]) * 0x1p100 * (scale * 0x1p-100);
    }
}

const fw_chamfer_kernels FOR_THIS_SET(fw_chamfer) = {
    scan, locate, relax, relax_by, relax_wide, relax_nearest, relax_sums, round_sums};
