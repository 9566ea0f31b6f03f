/* A rank is cut into three groups of digits, each of which fits 16 bits, so that only the first
 * division and the last sum need wide numbers. */
#include "kernels/lehmer.h"

#include "kernels/vector.h"

#define EACH_PERMUTATION(lane) for (size_t lane = 0; lane < FW_LEHMER_LANES; lane++) /* NOLINT */
#define EACH_VECTOR(at) for (size_t at = 0; at < VECTORS; at++)                      /* NOLINT */

enum {
    MIDDLE_PLACE = 8,
    HIGH_PLACE = 12,
    LOW_VALUES = 40320,              /* 8! */
    MIDDLE_VALUES = 9 * 10 * 11 * 12 /* and 13 * 14 * 15 * 16 high ones */
};

enum {
    VECTORS = FW_LEHMER_LANES / VECTOR_BYTES,
    HIGH_BYTE_FIRST = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
};

typedef uint16_t group[FW_LEHMER_LANES];

/* Nested loops are not reliably vectorised, so those use the compiler's own vector types. */
typedef int8_t bytes __attribute__((vector_size(VECTOR_BYTES)));

/* A group for the even lanes and one for the odd lanes, each in the place of a pair of bytes. */
typedef struct halves {
    u16_vector low[VECTORS];
    u16_vector high[VECTORS];
} halves;

static inline bytes load_nth(const void *row, size_t nth) {
    return (bytes)load((const char *)row + nth * VECTOR_BYTES);
}

static inline void store_nth(void *row, size_t nth, bytes stored) {
    store((char *)row + nth * VECTOR_BYTES, (vector)stored);
}

/* Cuts a group into the digits of places `first` to `end`. It is inlined and unrolled, so that each
 * division is by a constant. */
INLINE void split_digits(const uint16_t *joined, unsigned first, unsigned end,
                         fw_lehmer_block *block) {
    uint16_t apart[2][FW_LEHMER_LANES / 2];
    for (size_t pair = 0; pair < FW_LEHMER_LANES / 2; pair++) {
        apart[HIGH_BYTE_FIRST][pair] = joined[2 * pair];
        apart[!HIGH_BYTE_FIRST][pair] = joined[2 * pair + 1];
    }
    EACH_VECTOR(at) {
        u16_vector low = (u16_vector)load_nth(apart[0], at);
        u16_vector high = (u16_vector)load_nth(apart[1], at);
#pragma GCC unroll 8
        for (unsigned place = first; place < end - 1; place++) {
            uint16_t radix = (uint16_t)(place + 1);
            u16_vector both = low + (high << 8);
            low /= radix;
            high /= radix;
            store_nth(block->digits[place], at, (bytes)(both - (low + (high << 8)) * radix));
        }
        store_nth(block->digits[end - 1], at, (bytes)(low + (high << 8)));
    }
}

static inline void split_narrow(const uint64_t *restrict ranks, unsigned doubling,
                                uint16_t *restrict low, uint16_t *restrict middle) {
    EACH_PERMUTATION(lane) {
        uint32_t rank = (uint32_t)ranks[lane] << doubling;
        middle[lane] = (uint16_t)(rank / LOW_VALUES);
        low[lane] = (uint16_t)(rank % LOW_VALUES);
    }
}

static inline void split_wide(const uint64_t *ranks, unsigned doubling, group groups[3]) {
    EACH_PERMUTATION(lane) {
        uint64_t rank = ranks[lane] << doubling;
        uint32_t above = (uint32_t)(rank / LOW_VALUES);
        groups[0][lane] = (uint16_t)(rank % LOW_VALUES);
        groups[1][lane] = (uint16_t)(above % MIDDLE_VALUES);
        groups[2][lane] = (uint16_t)(above / MIDDLE_VALUES);
    }
}

static inline void find_digits(const uint64_t *ranks, fw_lehmer_block *block) {
    group groups[3];
    if (block->count > HIGH_PLACE) {
        split_wide(ranks, block->halved, groups);
        split_digits(groups[2], HIGH_PLACE, FW_LEHMER_ITEMS, block);
    } else {
        split_narrow(ranks, block->halved, groups[0], groups[1]);
    }
    split_digits(groups[0], 0, MIDDLE_PLACE, block);
    split_digits(groups[1], MIDDLE_PLACE, HIGH_PLACE, block);
}

static inline void restore_parity(fw_parity parity, fw_lehmer_block *block) {
    EACH_VECTOR(at) {
        bytes sum = (bytes){0} + (int8_t)parity;
        for (size_t place = 2; place < block->count; place++) {
            sum ^= load_nth(block->digits[place], at);
        }
        store_nth(block->digits[1], at, sum & 1);
    }
}

/* An item's order from the top, counted from 1, starts as its digit plus one. Each later item with
 * a digit below that is greater, and pushes it down. A comparison gives -1 where it holds. */
static inline void find_items(fw_lehmer_block *block) {
    size_t count = block->count;
    for (size_t place = 0; place < count; place++) {
        bytes order[VECTORS];
        EACH_VECTOR(at) {
            order[at] = load_nth(block->digits[place], at) + 1;
        }
        for (size_t later = place + 1; later < count; later++) {
            EACH_VECTOR(at) {
                order[at] -= order[at] > load_nth(block->digits[later], at);
            }
        }
        EACH_VECTOR(at) {
            store_nth(block->items[place], at, (int8_t)count - order[at]);
        }
    }
}

static inline void unrank(const uint64_t *ranks, size_t count, fw_parity parity,
                          fw_lehmer_block *block) {
    block->count = count;
    block->halved = parity != FW_EITHER;
    find_digits(ranks, block);
    if (block->halved) {
        restore_parity(parity, block);
    }
    find_items(block);
}

static inline void count_greater(const fw_lehmer_block *block, const uint8_t *from, size_t place,
                                 bytes digit[VECTORS]) {
    const int8_t *item = block->items[from[place]];
    for (size_t before = 0; before < place; before++) {
        const int8_t *other = block->items[from[before]];
        EACH_VECTOR(at) {
            digit[at] -= load_nth(other, at) > load_nth(item, at);
        }
    }
}

/* Joins the digits of places `first` to `end`; from `moved` on they are the block's own. */
INLINE void join(const fw_lehmer_block *block, const uint8_t *from, size_t first, size_t end,
                 size_t moved, uint16_t *joined) {
    halves sum = {0};
    for (size_t place = end < block->count ? end : block->count; place-- > first;) {
        bytes digit[VECTORS] = {0};
        if (place < moved) {
            count_greater(block, from, place, digit);
        }
        EACH_VECTOR(at) {
            u16_vector both =
                (u16_vector)(place < moved ? digit[at] : load_nth(block->digits[place], at));
            sum.low[at] = sum.low[at] * (uint16_t)(place + 1) + (both & UINT8_MAX);
            sum.high[at] = sum.high[at] * (uint16_t)(place + 1) + (both >> 8);
        }
    }
    uint16_t apart[2][FW_LEHMER_LANES / 2];
    memcpy(apart, &sum, sizeof apart);
    for (size_t pair = 0; pair < FW_LEHMER_LANES / 2; pair++) {
        joined[2 * pair] = apart[HIGH_BYTE_FIRST][pair];
        joined[2 * pair + 1] = apart[!HIGH_BYTE_FIRST][pair];
    }
}

static inline void rank(const fw_lehmer_block *block, const uint8_t *from,
                        uint64_t *restrict ranks) {
    size_t moved = block->count;
    while (moved > 0 && from[moved - 1] == moved - 1) {
        moved--;
    }
    group low;
    group middle;
    join(block, from, block->halved ? 2 : 1, MIDDLE_PLACE, moved, low);
    join(block, from, MIDDLE_PLACE, HIGH_PLACE, moved, middle);
    uint16_t low_values = (uint16_t)(LOW_VALUES >> block->halved);
    EACH_PERMUTATION(lane) {
        ranks[lane] = (uint32_t)middle[lane] * low_values + low[lane];
    }
    if (block->count > HIGH_PLACE) {
        group high;
        uint32_t weight = (uint32_t)low_values * MIDDLE_VALUES;
        join(block, from, HIGH_PLACE, FW_LEHMER_ITEMS, moved, high);
        EACH_PERMUTATION(lane) {
            ranks[lane] += (uint64_t)high[lane] * weight;
        }
    }
}

const fw_lehmer_kernels FOR_THIS_SET(fw_lehmer) = {unrank, rank};
