/* Ranking permutations, many at once.
 *
 * Digit i of a permutation counts the greater items before place i, and its rank is the sum of
 * digit i times i!. So the identity has rank 0, the digits add up to the parity, and shuffling the
 * first k places leaves the digits from k on alone. Digit 1 follows from the rest and the parity;
 * leaving it out halves the ranks of permutations whose parity is known.
 *
 * A block holds each place as a row with one lane a permutation. A shuffle then only chooses rows,
 * and one comparison serves a vector of permutations. */
#ifndef FW_KERNELS_LEHMER_H
#define FW_KERNELS_LEHMER_H

#include <string.h>

#include "base/bits.h"

enum {
    FW_LEHMER_ITEMS = 16,
    FW_LEHMER_LANES = 64
};

typedef enum fw_parity {
    FW_EVEN,
    FW_ODD,
    FW_EITHER
} fw_parity;

typedef struct fw_lehmer_block {
    size_t count; /* of items, at least 2 */
    bool halved;
    _Alignas(64) int8_t items[FW_LEHMER_ITEMS][FW_LEHMER_LANES];
    uint8_t digits[FW_LEHMER_ITEMS][FW_LEHMER_LANES];
} fw_lehmer_block;

/* Both work on all FW_LEHMER_LANES lanes. */
typedef struct fw_lehmer_kernels {
    void (*unrank)(const uint64_t *ranks, size_t count, fw_parity parity, fw_lehmer_block *block);
    /* The ranks after each place i has taken the item of place from[i]. */
    void (*rank)(const fw_lehmer_block *block, const uint8_t *from, uint64_t *ranks);
} fw_lehmer_kernels;

/* The rank of one permutation, not halved, and its parity. Only the items' order matters. */
static inline uint64_t fw_lehmer_rank(const uint8_t *items, size_t count, fw_parity *parity) {
    uint64_t rank = 0;
    unsigned inversions = 0;
    for (size_t place = count; place-- > 0;) {
        unsigned digit = 0;
        for (size_t before = 0; before < place; before++) {
            digit += items[before] > items[place];
        }
        rank = rank * (place + 1) + digit;
        inversions += digit;
    }
    *parity = inversions % 2 ? FW_ODD : FW_EVEN;
    return rank;
}

/* Unranks up to a block's worth; the lanes that are left over get the identity's rank. */
static inline void fw_lehmer_load(const fw_lehmer_kernels *kernels, const uint64_t *ranks,
                                  size_t lanes, size_t count, fw_parity parity,
                                  fw_lehmer_block *block) {
    uint64_t padded[FW_LEHMER_LANES];
    for (size_t lane = 0; lanes < FW_LEHMER_LANES && lane < FW_LEHMER_LANES; lane++) {
        padded[lane] = lane < lanes ? ranks[lane] : 0;
    }
    kernels->unrank(lanes < FW_LEHMER_LANES ? padded : ranks, count, parity, block);
}

/* Ranks the first `lanes` lanes of a block after a shuffle. */
static inline void fw_lehmer_store(const fw_lehmer_kernels *kernels, const fw_lehmer_block *block,
                                   const uint8_t *from, size_t lanes, uint64_t *ranks) {
    uint64_t padded[FW_LEHMER_LANES];
    kernels->rank(block, from, lanes < FW_LEHMER_LANES ? padded : ranks);
    if (lanes < FW_LEHMER_LANES) {
        memcpy(ranks, padded, lanes * sizeof *ranks);
    }
}

#endif
