#include "kernels/edt.h"

#include "kernels/vector.h"

enum {
    LANES = VECTOR_BYTES / sizeof(double),
    VECTORS = FW_BLOCK / LANES,
    STRIDE = VECTOR_BYTES > 16 ? 4 : 2 /* the reaches tried between tests */
};

static inline void set_marks(const uint64_t *bits, size_t count, uint32_t mark, uint32_t *marks) {
    for (size_t start = 0; start < count; start += 32) {
        uint32_t half = (uint32_t)(bits[start / 64] >> start % 64);
        if (count - start >= 32) {
            for (uint32_t at = 0; at < 32; at++) {
                marks[start + at] |= mark & (0 - (half >> at & 1));
            }
            continue;
        }
        for (; half != 0; half &= half - 1) {
            marks[start + fw_lowest_bit(half)] |= mark;
        }
    }
}

static inline void carry_before(const uint32_t *marks, const uint32_t *before, size_t count,
                                uint32_t height, uint32_t *next) {
    for (size_t at = 0; at < count; at++) {
        uint32_t back = fw_select_word(marks[at], 0 - fw_top_bit(marks[at]), before[at]);
        next[at] = fw_min_u32(height + back, FW_NO_MARK);
    }
}

static inline void carry_after(const uint32_t *marks, const uint32_t *after, size_t count,
                               uint32_t height, uint32_t *previous) {
    for (size_t at = 0; at < count; at++) {
        uint32_t ahead =
            fw_select_word(marks[at], fw_top_bit(marks[at] & (0 - marks[at])), after[at]);
        previous[at] = fw_min_u32(height + ahead, FW_NO_MARK);
    }
}

/* Adding +inf, made from bits, keeps the loop free of branches. */
static inline void square_gaps(const fw_band_row *band, size_t count, double weight,
                               double *restrict squares) {
    const fw_band_row row = *band;
    for (size_t at = 0; at < count; at++) {
        uint32_t gap = fw_min_u32(fw_gap_back(&row, at), fw_gap_ahead(&row, at));
        uint32_t bits = fw_select_word(gap >> 30, UINT32_C(0x7F800000), 0);
        float penalty;
        memcpy(&penalty, &bits, sizeof bits);
        double size = (int32_t)(gap & INT32_MAX);
        squares[at] = weight * (size * size) + penalty;
    }
}

static inline bool all_within(const vector best[VECTORS], double square) {
    vector worst = best[0];
    for (size_t at = 1; at < VECTORS; at++) {
        worst = greatest(FW_LANE_REAL, worst, best[at]);
    }
    return !any_above(FW_LANE_REAL, worst, splat(FW_LANE_REAL, square));
}

static inline void try_reach(const double *from, size_t offset, double square, vector *best) {
    for (size_t at = 0; at < VECTORS; at++) {
        vector nearer =
            least(FW_LANE_REAL, load(from + LANES * at - offset), load(from + LANES * at + offset));
        best[at] = least(FW_LANE_REAL, best[at], (vector)((f64_vector)nearer + square));
    }
}

/* False if it does not reach far enough. `squares` holds weight * k^2 for each k from 0 to
 * FW_WINDOW + 1. */
static inline bool window_block(const double *from, size_t step, const double *squares,
                                double *to) {
    vector best[VECTORS];
    for (size_t at = 0; at < VECTORS; at++) {
        best[at] = load(from + LANES * at);
    }
    for (size_t reach = 1; !all_within(best, squares[reach]); reach += STRIDE) {
        if (reach > FW_WINDOW) {
            return false;
        }
        for (size_t more = 0; more < STRIDE; more++) {
            try_reach(from, (reach + more) * step, squares[reach + more], best);
        }
    }
    for (size_t at = 0; at < VECTORS; at++) {
        store(to + LANES * at, best[at]);
    }
    return true;
}

static size_t window(const double *from, size_t blocks, size_t step, double weight, size_t length,
                     double *to) {
    double squares[FW_WINDOW + 2];
    for (int reach = 0; reach < FW_WINDOW + 2; reach++) {
        squares[reach] = weight * (reach * reach);
    }
    for (size_t reach = length; reach < FW_WINDOW + 2; reach++) {
        squares[reach] = INFINITY;
    }
    size_t done = 0;
    while (done < blocks &&
           window_block(from + done * FW_BLOCK, step, squares, to + done * FW_BLOCK)) {
        done++;
    }
    return done;
}

static inline void roots(double *squares, size_t count, double scale) {
    for (size_t at = 0; at < count; at++) {
        squares[at] = sqrt(squares[at]) * scale;
    }
}

const fw_edt_kernels FOR_THIS_SET(fw_edt) = {set_marks,   carry_before, carry_after,
                                             square_gaps, window,       roots};
