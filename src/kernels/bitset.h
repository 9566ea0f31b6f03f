/* One step of breadth-first search on a row of a bitset, where a move is a masked shift. */
#ifndef FW_KERNELS_BITSET_H
#define FW_KERNELS_BITSET_H

#include "base/bits.h"

enum {
    FW_BITSET_CHUNK = 16 /* a row is a multiple of this many words */
};

/* Bit i of the output takes bit i + 64 * words + bits of the row, where the mask has bit i.
 * Words from `words` to `words` + the row's length are read, whatever the mask. */
typedef struct fw_shift {
    ptrdiff_t words;
    unsigned bits; /* below 64 */
    const uint64_t *mask;
} fw_shift;

/* Every move that ends in one row of the bitset. */
typedef struct fw_row_moves {
    size_t words;
    const uint64_t *row; /* shifted */
    const fw_shift *shifts;
    size_t shift_count;
    const uint64_t *const *others; /* taken as they are */
    size_t other_count;
} fw_row_moves;

typedef struct fw_bitset_kernels {
    /* The union of the shifts of the row and of the other rows. */
    void (*gather)(const fw_row_moves *moves, uint64_t *out);
    /* Keeps the bits of `row` that are not dead and have label 0, gives them `label` (1 to 3) in
     * the two planes, and counts them. */
    uint64_t (*keep_new)(uint64_t *row, const uint64_t *dead, uint64_t *low, uint64_t *high,
                         unsigned label, size_t words);
} fw_bitset_kernels;

/* One word of a shift's output; `in` is the row plus the shift's words. */
static inline uint64_t fw_shifted_word(const uint64_t *in, size_t word, fw_shift shift) {
    return (in[word] >> shift.bits | in[word + 1] << 1 << (63 - shift.bits)) & shift.mask[word];
}

/* A word of one plane of a label: all ones or all zeros. */
static inline uint64_t fw_label_plane(unsigned label, unsigned plane) {
    return 0 - (uint64_t)(label >> plane & 1);
}

#endif
