/* The operations of vector.h that are alike in all instruction sets without mask registers. */
#ifndef FW_KERNELS_VECTOR_UNMASKED_H
#define FW_KERNELS_VECTOR_UNMASKED_H

INLINE vector choose_by_mask(vector mask, vector set, vector clear) {
    return (set & mask) | (clear & ~mask);
}

INLINE vector choose_above(fw_lane lane, vector values, vector bound, vector above,
                           vector otherwise) {
    return choose_by_mask(EACH_LANE(lane, values, >, bound), above, otherwise);
}

/* Each lane gets a copy of the bits that include its own, and tests that one. `spread` has done the
 * copying for bytes. */
INLINE vector choose_by_spread_bits(fw_lane lane, uint64_t bits, vector spread, vector set,
                                    vector clear) {
    static const uint8_t BYTES[] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128,
                                    1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    static const uint16_t PAIRS[] = {1,   2,   4,    8,    16,   32,   64,    128,
                                     256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    static const uint32_t WORDS[][8] = {{1, 2, 4, 8, 16, 32, 64, 128}, {1, 1, 2, 2, 4, 4, 8, 8}};
    vector own = lane == FW_LANE_8    ? load(BYTES)
                 : lane == FW_LANE_16 ? load(PAIRS)
                                      : load(WORDS[lane == FW_LANE_REAL]);
    vector copies = lane == FW_LANE_8    ? spread
                    : lane == FW_LANE_16 ? (vector)((u16_vector){0} + (uint16_t)bits)
                                         : (vector)((u32_vector){0} + (uint32_t)bits);
    fw_lane tested = lane == FW_LANE_REAL ? FW_LANE_32 : lane;
    return choose_by_mask(EACH_LANE(tested, copies & own, ==, own), set, clear);
}

INLINE vector load_part(const void *from, size_t size) {
    vector values = {0};
    memcpy(&values, from, size);
    return values;
}

INLINE void store_part(void *to, vector values, size_t size) {
    memcpy(to, &values, size);
}

#endif
