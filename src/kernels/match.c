#include "kernels/match.h"

#include "kernels/vector.h"

INLINE vector each_lane_of(fw_lane size, uint64_t value) {
    uint64_t full = UINT64_MAX >> (64 - 8 * size);
    return repeated((value & full) * (UINT64_MAX / full));
}

/* Compares up to a vector of cells, from a byte `offset` on. */
INLINE uint64_t compare_vector(fw_lane size, bool pairs, const fw_match *match, ptrdiff_t offset,
                               size_t count) {
    bool whole = count == lanes_of(size);
    vector cells =
        whole ? load(match->cells + offset) : load_part(match->cells + offset, count * size);
    if (!pairs) {
        return equal_bits(size, cells & ~each_lane_of(size, match->ignored),
                          each_lane_of(size, match->value));
    }
    const char *others = match->others + offset;
    return equal_bits(size, cells, whole ? load(others) : load_part(others, count * size));
}

/* The last word of a row, of `count` cells. Its last vector overlaps the one before. */
INLINE uint64_t compare_rest(fw_lane size, bool pairs, const fw_match *match, ptrdiff_t offset,
                             size_t count) {
    size_t lanes = lanes_of(size);
    if (match->width < lanes) {
        return compare_vector(size, pairs, match, offset, count);
    }
    uint64_t equal = 0;
    size_t at = 0;
    for (; at + lanes < count; at += lanes) {
        equal |= compare_vector(size, pairs, match, offset + (ptrdiff_t)(at * size), lanes) << at;
    }
    offset += (ptrdiff_t)(count * size) - VECTOR_BYTES;
    return equal | compare_vector(size, pairs, match, offset, lanes) >> (at + lanes - count) << at;
}

INLINE void apply(fw_match_effect effect, uint64_t equal, uint64_t cells, uint64_t *word) {
    if (effect <= FW_ONLY_UNEQUAL) {
        *word = (equal ^ (0 - (uint64_t)(effect == FW_ONLY_UNEQUAL))) & cells;
    } else {
        *word = effect == FW_ADD_EQUAL ? *word | (equal & cells) : *word & ~(equal & cells);
    }
}

INLINE void compare_rows(fw_lane size, bool pairs, const fw_match match) {
    size_t rest = match.width % 64;
    for (size_t row = 0; row < match.rows; row++) {
        ptrdiff_t offset = (ptrdiff_t)row * match.stride;
        uint64_t *word = match.bits + row * match.words;
        for (size_t left = match.width / 64; left > 0; left--) {
            uint64_t equal = 0;
            UNROLLED
            for (size_t at = 0; at < 64; at += lanes_of(size), offset += VECTOR_BYTES) {
                equal |= compare_vector(size, pairs, &match, offset, lanes_of(size)) << at;
            }
            apply(match.effect, equal, UINT64_MAX, word++);
        }
        if (rest > 0) {
            apply(match.effect, compare_rest(size, pairs, &match, offset, rest),
                  UINT64_MAX >> (64 - rest), word);
        }
    }
}

static void compare(const fw_match *match) {
    match->others ? WITH_ANY_LANE(match->size, compare_rows, true, *match)
                  : WITH_ANY_LANE(match->size, compare_rows, false, *match);
}

const fw_match_kernels FOR_THIS_SET(fw_match) = {compare};
