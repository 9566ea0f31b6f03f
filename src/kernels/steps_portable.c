#include "kernels/steps_loops.h"

#define BELOW(byte, bit)                                                    \
    ((byte) & ((2 << (bit)) - 1)                                            \
         ? __builtin_clz((((byte) & ((2U << (bit)) - 1)) | 1)) - 31 + (bit) \
         : -1)
#define ABOVE(byte, bit) ((byte) >> (bit) ? __builtin_ctz((byte) >> (bit) | 256) : -1)
#define BYTE(f, n) \
    { f(n, 0), f(n, 1), f(n, 2), f(n, 3), f(n, 4), f(n, 5), f(n, 6), f(n, 7) }
#define BYTES_4(f, n) BYTE(f, n), BYTE(f, (n) + 1), BYTE(f, (n) + 2), BYTE(f, (n) + 3)
#define BYTES_16(f, n) BYTES_4(f, n), BYTES_4(f, (n) + 4), BYTES_4(f, (n) + 8), BYTES_4(f, (n) + 12)
#define BYTES_64(f, n) \
    BYTES_16(f, n), BYTES_16(f, (n) + 16), BYTES_16(f, (n) + 32), BYTES_16(f, (n) + 48)
#define EVERY_BYTE(f) BYTES_64(f, 0), BYTES_64(f, 64), BYTES_64(f, 128), BYTES_64(f, 192)

const int8_t fw_bit_below[256][8] = {EVERY_BYTE(BELOW)};
const int8_t fw_bit_above[256][8] = {EVERY_BYTE(ABOVE)};

void fw_scan_from(const uint64_t *bits, size_t start, size_t count, uint32_t before, uint32_t after,
                  uint32_t *steps) {
    for (size_t at = start; at < count; at++) {
        before = (before + 1) & ((uint32_t)fw_bit(bits, at) - 1);
        steps[at] = before;
    }
    for (size_t at = count; at-- > start;) {
        after = after + 1 < steps[at] ? after + 1 : steps[at];
        steps[at] = after;
    }
}

static void scan(const uint64_t *bits, size_t count, uint32_t before, uint32_t after,
                 uint32_t *steps) {
    fw_scan_from(bits, 0, count, before, after, steps);
}

const fw_step_kernels fw_steps_portable = {scan, locate, relax, relax_wide, relax_nearest};
