/* Bitsets as arrays of 64-bit words, lowest bit first, and small operations on one word. */
#ifndef FW_BASE_BITS_H
#define FW_BASE_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline uint32_t fw_min_u32(uint32_t one, uint32_t other) {
    return one < other ? one : other;
}

static inline size_t fw_bits_words(size_t bits) {
    return bits / 64 + (bits % 64 != 0);
}

static inline bool fw_bit(const uint64_t *set, size_t index) {
    return set[index / 64] >> (index % 64) & 1;
}

static inline void fw_bit_set(uint64_t *set, size_t index) {
    set[index / 64] |= UINT64_C(1) << (index % 64);
}

static inline void fw_bit_clear(uint64_t *set, size_t index) {
    set[index / 64] &= ~(UINT64_C(1) << index % 64);
}

static inline unsigned fw_bit_count(uint64_t word) {
    return (unsigned)__builtin_popcountll(word);
}

/* The index of the lowest set bit of a word that is not zero. */
static inline unsigned fw_lowest_bit(uint64_t word) {
    return (unsigned)__builtin_ctzll(word);
}

#endif
