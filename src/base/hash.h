/* Hashing for in-memory tables. It is written here so that the library needs only a compiler. */
#ifndef FW_BASE_HASH_H
#define FW_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* A bijection in which every bit of the input reaches every bit of the output. */
static inline uint64_t fw_mix(uint64_t value) {
    value = (value ^ (value >> 32)) * UINT64_C(0x9E3779B97F4A7C15);
    value = (value ^ (value >> 29)) * UINT64_C(0xBF58476D1CE4E5B9);
    return value ^ (value >> 32);
}

static inline uint64_t fw_hash_bytes(const void *data, size_t size) {
    const unsigned char *bytes = data;
    uint64_t hash = size;
    uint64_t word = 0;
    for (; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = fw_mix(hash ^ word);
    }
    for (word = 0; size > 0; size--) {
        word = word << 8 | bytes[size - 1];
    }
    return fw_mix(hash ^ word << 8);
}

/* The next number of a repeatable sequence; any seed will do. */
static inline uint64_t fw_random(uint64_t *state) {
    *state += UINT64_C(0x9E3779B97F4A7C15);
    return fw_mix(*state);
}

#endif
