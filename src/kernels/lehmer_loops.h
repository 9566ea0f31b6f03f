/* The Lehmer kernels as loops over lanes, which each instruction set's file compiles for itself.
 *
 * A rank is cut into three groups of digits, each of which fits 16 bits, so that only the first
 * division and the last sum need wide numbers. */
#ifndef FW_KERNELS_LEHMER_LOOPS_H
#define FW_KERNELS_LEHMER_LOOPS_H

#include <string.h>

#include "kernels/lehmer.h"

#define EACH_LANE(lane) for (size_t lane = 0; lane < FW_LEHMER_LANES; lane++) /* NOLINT */

enum {
    MIDDLE_PLACE = 8,
    HIGH_PLACE = 12,
    LOW_VALUES = 40320,              /* 8! */
    MIDDLE_VALUES = 9 * 10 * 11 * 12 /* and 13 * 14 * 15 * 16 high ones */
};

typedef uint16_t group[FW_LEHMER_LANES];

/* It is inlined with a constant place, so the division becomes a multiplication. */
static inline __attribute__((always_inline)) void peel(uint16_t *restrict rest, unsigned place,
                                                       fw_lehmer_block *restrict block) {
    EACH_LANE(lane) {
        uint16_t above = (uint16_t)(rest[lane] / (uint16_t)(place + 1));
        block->digits[place][lane] = (uint8_t)(rest[lane] - above * (place + 1));
        rest[lane] = above;
    }
}

static inline __attribute__((always_inline)) void peel_four(uint16_t *rest, unsigned first,
                                                            fw_lehmer_block *block) {
    peel(rest, first, block);
    peel(rest, first + 1, block);
    peel(rest, first + 2, block);
    peel(rest, first + 3, block);
}

static inline void split_narrow(const uint64_t *restrict ranks, unsigned doubling,
                                uint16_t *restrict low, uint16_t *restrict middle) {
    EACH_LANE(lane) {
        uint32_t rank = (uint32_t)ranks[lane] << doubling;
        middle[lane] = (uint16_t)(rank / LOW_VALUES);
        low[lane] = (uint16_t)(rank % LOW_VALUES);
    }
}

static inline void split_wide(const uint64_t *ranks, unsigned doubling, group groups[3]) {
    EACH_LANE(lane) {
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
        peel_four(groups[2], HIGH_PLACE, block);
    } else {
        split_narrow(ranks, block->halved, groups[0], groups[1]);
    }
    peel_four(groups[0], 0, block);
    peel_four(groups[0], 4, block);
    peel_four(groups[1], MIDDLE_PLACE, block);
}

static inline void restore_parity(fw_parity parity, fw_lehmer_block *block) {
    uint8_t sums[FW_LEHMER_LANES];
    memset(sums, (int)parity, sizeof sums);
    for (size_t place = 2; place < block->count; place++) {
        EACH_LANE(lane) {
            sums[lane] ^= block->digits[place][lane];
        }
    }
    EACH_LANE(lane) {
        block->digits[1][lane] = sums[lane] & 1;
    }
}

/* An item starts as its order among those up to its place, and each later one that is not greater
 * pushes it up. */
static inline void unrank(const uint64_t *ranks, size_t count, fw_parity parity,
                          fw_lehmer_block *block) {
    block->count = count;
    block->halved = parity != FW_EITHER;
    find_digits(ranks, block);
    if (block->halved) {
        restore_parity(parity, block);
    }
    for (size_t place = 0; place < count; place++) {
        EACH_LANE(lane) {
            block->items[place][lane] = (int8_t)((int8_t)place - block->digits[place][lane]);
        }
    }
    for (size_t place = 0; place < count; place++) {
        int8_t item[FW_LEHMER_LANES];
        memcpy(item, block->items[place], sizeof item);
        for (size_t later = place + 1; later < count; later++) {
            EACH_LANE(lane) {
                item[lane] = (int8_t)(item[lane] + 1 - (block->items[later][lane] > item[lane]));
            }
        }
        memcpy(block->items[place], item, sizeof item);
    }
}

static inline void count_greater(const fw_lehmer_block *block, const uint8_t *from, size_t place,
                                 uint8_t *restrict digit) {
    const int8_t *item = block->items[from[place]];
    memset(digit, 0, FW_LEHMER_LANES);
    for (size_t before = 0; before < place; before++) {
        const int8_t *other = block->items[from[before]];
        EACH_LANE(lane) {
            digit[lane] = (uint8_t)(digit[lane] + (other[lane] > item[lane]));
        }
    }
}

/* Joins the digits of places `first` to `end`; from `moved` on they are the block's own. */
static inline void join(const fw_lehmer_block *block, const uint8_t *from, size_t first, size_t end,
                        size_t moved, uint16_t *restrict sum) {
    memset(sum, 0, sizeof(group));
    for (size_t place = end < block->count ? end : block->count; place-- > first;) {
        uint8_t digit[FW_LEHMER_LANES];
        if (place < moved) {
            count_greater(block, from, place, digit);
        } else {
            memcpy(digit, block->digits[place], sizeof digit);
        }
        EACH_LANE(lane) {
            sum[lane] = (uint16_t)(sum[lane] * (uint16_t)(place + 1) + digit[lane]);
        }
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
    EACH_LANE(lane) {
        ranks[lane] = (uint32_t)middle[lane] * low_values + low[lane];
    }
    if (block->count > HIGH_PLACE) {
        group high;
        uint32_t weight = (uint32_t)low_values * MIDDLE_VALUES;
        join(block, from, HIGH_PLACE, FW_LEHMER_ITEMS, moved, high);
        EACH_LANE(lane) {
            ranks[lane] += (uint64_t)high[lane] * weight;
        }
    }
}

#endif
