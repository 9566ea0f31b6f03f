#include "kernels/relax.h"

/* A row has four lanes, so a wider vector would only touch more memory. */
#if defined(FW_SET_AVX512)
#undef FW_SET_AVX512
#define FW_SET_AVX2
#endif
#include "kernels/vector.h"

enum {
    LANES = VECTOR_BYTES / sizeof(double),
    WORD_BITS = 64,
    ALL_KEPT = 15, /* the bits of a row in which no lane fell */
    AHEAD = 16     /* cells between a prefetch and its use */
};

#if VECTOR_BYTES == 32
#define EACH(value) ((f64_vector){value(0), value(1), value(2), value(3)})
#else
#define EACH(value) ((f64_vector){value(0), value(1)})
#endif

typedef uint32_t four_cells __attribute__((vector_size(16)));

/* By a bit for each of three lanes that kept its value: the other lanes, and last their number. */
static const four_cells CHANGED[8] = {{0, 1, 2, 3}, {1, 2, 0, 2}, {0, 2, 0, 2}, {2, 0, 0, 1},
                                      {0, 1, 0, 2}, {1, 0, 0, 1}, {0, 0, 0, 1}, {0, 0, 0, 0}};

INLINE double cost_of(bool wide, const fw_relaxation *step, size_t cell) {
    return wide ? step->doubles[cell] : step->singles[cell];
}

/* A row may lie across two cache lines. */
INLINE void prefetch_row(bool wide, const fw_relaxation *step, size_t first) {
    UNROLLED for (size_t lane = 0; lane < 4; lane += 3) {
        size_t cell = first + lane;
        __builtin_prefetch(step->distances + cell);
        __builtin_prefetch(wide ? (const void *)(step->doubles + cell) : step->singles + cell);
    }
}

/* Returns a bit for each of the first three lanes that kept its value. */
INLINE uint8_t relax_row(bool wide, const fw_relaxation *step, const fw_neighbour_row *row,
                         size_t cell, double distance, double own) {
    uint64_t kept = 0;
    UNROLLED for (size_t lane = 0; lane < 4; lane += LANES) {
        size_t first = cell + (size_t)row->offset + lane;
#define COST(at) (step->singles + first)[at]
        f64_vector costs = wide ? (f64_vector)load(step->doubles + first) : EACH(COST);
#undef COST
        f64_vector offered = distance + (f64_vector)load(row->weights + lane) * (own + costs);
        vector known = load(step->distances + first);
        vector lowered = least(FW_LANE_REAL, (vector)offered, known);
        store(step->distances + first, lowered);
        kept |= equal_bits(FW_LANE_REAL, lowered, known) << lane;
    }
    return (uint8_t)kept;
}

/* Appends the neighbours that fell. `kept` has a byte for each row of each cell, and room for
 * WORD_BITS more. Most rows keep all their values, and are passed over in vectors. */
INLINE uint32_t *list_changed(uint32_t rows, const fw_relaxation *step, uint8_t *kept,
                              const uint32_t *cells, size_t count, uint32_t *list) {
    memset(kept + count * rows, ALL_KEPT, WORD_BITS);
    for (uint32_t first = 0; first < count * rows; first += WORD_BITS) {
        uint64_t same = 0;
        UNROLLED for (size_t at = 0; at < WORD_BITS; at += VECTOR_BYTES) {
            same |= equal_bits(FW_LANE_8, load(kept + first + at), splat(FW_LANE_8, ALL_KEPT))
                    << at;
        }
        for (uint64_t left = ~same; left != 0; left &= left - 1) {
            uint32_t at = first + fw_lowest_bit(left);
            const four_cells *lanes = &CHANGED[kept[at] % 8];
            uint32_t row = cells[at / rows] + (uint32_t)step->rows[at % rows].offset;
            four_cells changed = row + *lanes;
            __builtin_prefetch(step->marks + row + 1);
            memcpy(list, &changed, sizeof changed);
            list += (*lanes)[3];
        }
    }
    return list;
}

/* The list is written in a loop of its own. Until a store's place is known, later loads of
 * distances would wait for it. */
INLINE uint32_t *relax_cells(bool wide, size_t rows, const fw_relaxation step, double now,
                             const uint32_t *cells, size_t count, uint32_t *list) {
    uint8_t kept[FW_RELAX_BATCH * FW_MOST_ROWS + WORD_BITS];
    for (size_t at = 0; at < count; at++) {
        size_t cell = cells[at];
        size_t coming = cells[at + AHEAD < count ? at + AHEAD : at];
        double distance = step.distances[cell];
        double cost = cost_of(wide, &step, cell);
        if (__builtin_expect(distance - step.early * cost > now, 0)) {
            memset(kept + at * rows, ALL_KEPT, rows);
            *list++ = (uint32_t)cell;
            continue;
        }
        UNROLLED for (size_t row = 0; row < rows; row++) {
            prefetch_row(wide, &step, coming + (size_t)step.rows[row].offset);
            kept[at * rows + row] =
                relax_row(wide, &step, &step.rows[row], cell, distance, step.own_share * cost);
        }
    }
    return list_changed((uint32_t)rows, &step, kept, cells, count, list);
}

INLINE uint32_t *relax_rows(bool wide, const fw_relaxation *step, double now, const uint32_t *cells,
                            size_t count, uint32_t *list) {
    if (step->row_count == 9) {
        return relax_cells(wide, 9, *step, now, cells, count, list);
    }
    if (step->row_count != 3) {
        return relax_cells(wide, step->row_count, *step, now, cells, count, list);
    }
    fw_neighbour_row rows[3] = {step->rows[0], step->rows[1], step->rows[2]};
    fw_relaxation plane = *step;
    plane.rows = rows; /* which no store can change */
    return relax_cells(wide, 3, plane, now, cells, count, list);
}

static uint32_t *relax(const fw_relaxation *step, double now, const uint32_t *cells, size_t count,
                       uint32_t *list) {
    return step->doubles ? relax_rows(true, step, now, cells, count, list)
                         : relax_rows(false, step, now, cells, count, list);
}

/* A sum with 2^52 times a power of two keeps no bits below that power. */
INLINE vector keys_of(f64_vector distances, f64_vector early) {
    f64_vector grain = (f64_vector)((vector)early & splat(FW_LANE_REAL, INFINITY));
    f64_vector large = grain * 0x1p52;
    return (vector)(distances - grain * 0.5 + large - large);
}

/* The place of each lane's highest set bit, or 0: the exponent of the lane as a double. Each half
 * becomes one by taking the place of the fraction in a power of two. */
INLINE vector highest_bits(vector words) {
    f64_vector low = (f64_vector)((words & UINT32_MAX) | 1 | splat(FW_LANE_REAL, 0x1p52)) - 0x1p52;
    f64_vector high = (f64_vector)(words >> 32 | splat(FW_LANE_REAL, 0x1p84)) - 0x1p84;
    return (greatest(FW_LANE_REAL, (vector)low, (vector)high) >> 52) - 1023;
}

INLINE void find_for_costs(bool wide, const fw_relaxation step, double base, double bound,
                           const uint32_t *cells, size_t count, uint64_t *buckets) {
    vector bases = splat(FW_LANE_REAL, base);
    for (size_t first = 0; first < count; first += LANES) {
#define DISTANCE(at) step.distances[cells[first + (at)]]
#define COST(at) cost_of(wide, &step, cells[first + (at)])
        f64_vector distances = EACH(DISTANCE);
        vector keys = greatest(FW_LANE_REAL, keys_of(distances, step.early * EACH(COST)), bases);
#undef DISTANCE
#undef COST
        /* Below 64, a product with 43 / 256 is a sixth. */
        vector levels = (vector)((u16_vector)highest_bits(keys ^ bases) * 43) >> 8;
        vector digits = keys >> (vector)((u16_vector)levels * FW_RADIX_BITS) & (FW_RADIX - 1);
        store(buckets + first,
              choose_above(FW_LANE_REAL, (vector)distances, splat(FW_LANE_REAL, bound),
                           repeated(FW_NO_BUCKET), levels << FW_RADIX_BITS | digits));
    }
}

static void find_buckets(const fw_relaxation *step, double base, double bound,
                         const uint32_t *cells, size_t count, uint64_t *buckets) {
    if (step->doubles) {
        find_for_costs(true, *step, base, bound, cells, count, buckets);
    } else {
        find_for_costs(false, *step, base, bound, cells, count, buckets);
    }
}

const fw_relax_kernels FOR_THIS_SET(fw_relax) = {relax, find_buckets};
