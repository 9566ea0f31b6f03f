#include "base/big.h"

#include <string.h>

#include "base/context.h"

enum {
    GROUP = 1000000000,
    GROUP_DIGITS = 9,
    DIGITS_PER_LIMB = 20
};

/* These go by half limbs, so that no step needs more than 64 bits. */
uint32_t fw_big_divide(uint64_t *number, size_t limbs, uint32_t divisor) {
    uint64_t remainder = 0;
    while (limbs-- > 0) {
        uint64_t high = remainder << 32 | number[limbs] >> 32;
        uint64_t low = high % divisor << 32 | (number[limbs] & UINT32_MAX);
        number[limbs] = high / divisor << 32 | low / divisor;
        remainder = low % divisor;
    }
    return (uint32_t)remainder;
}

void fw_big_multiply(uint64_t *number, size_t limbs, uint32_t factor) {
    uint64_t carry = 0;
    for (size_t at = 0; at < limbs; at++) {
        uint64_t low = (number[at] & UINT32_MAX) * factor + carry;
        uint64_t high = (number[at] >> 32) * factor + (low >> 32);
        number[at] = high << 32 | (low & UINT32_MAX);
        carry = high >> 32;
    }
}

void fw_big_subtract(uint64_t *number, const uint64_t *smaller, size_t limbs) {
    bool borrow = false;
    for (size_t at = 0; at < limbs; at++) {
        bool first = __builtin_sub_overflow(number[at], smaller[at], &number[at]);
        borrow = __builtin_sub_overflow(number[at], (uint64_t)borrow, &number[at]) || first;
    }
}

fw_status fw_big_total(fw_pool *pool, const uint64_t *numbers, size_t count, size_t limbs,
                       uint64_t **total, size_t *total_limbs) {
    FW_TRY(FW_NEW_ZEROED(pool, *total, limbs + 1));
    for (size_t at = 0; at < count; at++) {
        fw_big_add(*total, limbs + 1, numbers + at * limbs, limbs);
    }
    *total_limbs = limbs + ((*total)[limbs] != 0);
    return FW_OK;
}

fw_status fw_big_decimal(fw_pool *pool, const uint64_t *number, size_t limbs, char **text) {
    uint64_t *rest;
    size_t room = limbs * DIGITS_PER_LIMB + GROUP_DIGITS + 1;
    FW_TRY(FW_NEW(pool, rest, limbs));
    FW_TRY(FW_NEW(pool, *text, room));
    memcpy(rest, number, limbs * sizeof *rest);
    char *first = *text + room;
    *--first = '\0';
    do {
        uint32_t group = fw_big_divide(rest, limbs, GROUP);
        for (int digit = 0; digit < GROUP_DIGITS; digit++, group /= 10) {
            *--first = (char)('0' + group % 10);
        }
        while (limbs > 0 && rest[limbs - 1] == 0) {
            limbs--;
        }
    } while (limbs > 0);
    while (first[0] == '0' && first[1]) {
        first++;
    }
    memmove(*text, first, strlen(first) + 1);
    fw_free(pool, rest);
    return FW_OK;
}
