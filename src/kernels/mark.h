/* From bytes to bits. */
#ifndef FW_KERNELS_MARK_H
#define FW_KERNELS_MARK_H

#include "base/bits.h"
#include "kernels/dispatch.h"

/* Sets the bit of each byte that equals `value`, or with `clear` clears it. Other bits stay. */
typedef void fw_mark_kernel(const uint8_t *bytes, size_t count, uint8_t value, bool clear,
                            uint64_t *bits);

fw_mark_kernel fw_mark_portable, fw_mark_avx2, fw_mark_neon;

static inline void fw_mark_word(uint64_t *word, uint64_t matches, bool clear) {
    *word = clear ? *word & ~matches : *word | matches;
}

#endif
