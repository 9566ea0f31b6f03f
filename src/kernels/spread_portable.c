#include <string.h>

#include "base/bits.h"
#include "kernels/spread.h"

static void gather(const fw_spread *spread, uint64_t *restrict out) {
    size_t words = spread->words;
    memset(out, 0, words * sizeof *out);
    for (size_t other = 0; other < spread->other_count; other++) {
        for (size_t word = 0; word < words; word++) {
            out[word] |= spread->others[other][word];
        }
    }
    for (size_t at = 0; at < spread->shift_count; at++) {
        fw_shift shift = spread->shifts[at];
        const uint64_t *in = spread->row + shift.words;
        for (size_t word = 0; word < words; word++) {
            out[word] |= fw_shifted_word(in, word, shift);
        }
    }
}

static uint64_t claim(uint64_t *row, const uint64_t *dead, uint64_t *low, uint64_t *high,
                      unsigned label, size_t words) {
    uint64_t count = 0;
    for (size_t word = 0; word < words; word++) {
        uint64_t fresh = row[word] & ~(dead[word] | low[word] | high[word]);
        row[word] = fresh;
        low[word] |= fresh & fw_label_plane(label, 0);
        high[word] |= fresh & fw_label_plane(label, 1);
        count += fw_bit_count(fresh);
    }
    return count;
}

const fw_spread_kernels fw_spread_portable = {gather, claim};
