#include "kernels/bitset.h"

#include "kernels/vector.h"

enum {
    LANES = VECTOR_BYTES / sizeof(uint64_t),
    VECTORS = FW_BITSET_CHUNK / LANES
};

static void gather(const fw_row_moves *moves, uint64_t *out) {
    for (size_t chunk = 0; chunk < moves->words; chunk += FW_BITSET_CHUNK) {
        vector sum[VECTORS] = {0};
        for (size_t other = 0; other < moves->other_count; other++) {
            for (size_t at = 0; at < VECTORS; at++) {
                sum[at] |= load(moves->others[other] + chunk + at * LANES);
            }
        }
        for (size_t nth = 0; nth < moves->shift_count; nth++) {
            const fw_shift *shift = &moves->shifts[nth];
            const uint64_t *in = moves->row + shift->words + chunk;
            vector right = repeated(shift->bits);
            for (size_t at = 0; at < VECTORS; at++) {
                vector moved = load(in + at * LANES) >> right;
                vector entered = load(in + at * LANES + 1) << 1 << (63 - right);
                sum[at] |= (moved | entered) & load(shift->mask + chunk + at * LANES);
            }
        }
        for (size_t at = 0; at < VECTORS; at++) {
            store(out + chunk + at * LANES, sum[at]);
        }
    }
}

static uint64_t keep_new(uint64_t *row, const uint64_t *dead, uint64_t *low, uint64_t *high,
                         unsigned label, size_t words) {
    vector to_low = repeated(fw_label_plane(label, 0));
    vector to_high = repeated(fw_label_plane(label, 1));
    vector counts = {0};
    for (size_t word = 0; word < words; word += LANES) {
        vector old_low = load(low + word);
        vector old_high = load(high + word);
        vector fresh = load(row + word) & ~(load(dead + word) | old_low | old_high);
        store(row + word, fresh);
        store(low + word, old_low | (fresh & to_low));
        store(high + word, old_high | (fresh & to_high));
        counts += count_bits(fresh);
    }
    uint64_t count = 0;
    for (size_t at = 0; at < LANES; at++) {
        count += counts[at];
    }
    return count;
}

const fw_bitset_kernels FOR_THIS_SET(fw_bitset) = {gather, keep_new};
