#include "base/big.h"

#include <string.h>

#include "base/context.h"

enum {
    GROUP = 1000000000,
    GROUP_DIGITS = 9,
    DIGITS_PER_LIMB = 20
};

/* Divides in place by half limbs, so that no step needs more than 64 bits. */
static uint32_t divide_by_group(uint64_t *number, size_t limbs) {
    uint64_t remainder = 0;
    while (limbs-- > 0) {
        uint64_t high = remainder << 32 | number[limbs] >> 32;
        uint64_t low = high % GROUP << 32 | (number[limbs] & UINT32_MAX);
        number[limbs] = high / GROUP << 32 | low / GROUP;
        remainder = low % GROUP;
    }
    return (uint32_t)remainder;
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
        uint32_t group = divide_by_group(rest, limbs);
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
