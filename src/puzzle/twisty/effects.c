/* Products, powers and orders of moves, on plain positions. */
#include "puzzle/twisty/twisty.h"

void fw_effect_identity(const fw_twisty *twisty, uint8_t *effect) {
    for (size_t slot = 0; slot < twisty->slot_count; slot++) {
        effect[slot] = (uint8_t)(slot - twisty->slots[slot].set_start);
        effect[twisty->slot_count + slot] = 0;
    }
}

/* The effect may be the position itself. */
static void apply_once(const fw_twisty *twisty, const uint8_t *effect, uint8_t *position,
                       uint8_t *next) {
    size_t count = twisty->slot_count;
    for (size_t slot = 0; slot < count; slot++) {
        size_t source = fw_source_of(twisty, effect, slot);
        uint8_t twist = position[count + source];
        next[slot] = position[source];
        int turned = (twist + effect[count + slot]) % twisty->slots[slot].twists;
        next[count + slot] = (uint8_t)(twist == FW_ANY_TWIST ? twist : turned);
    }
    memcpy(position, next, 2 * count);
}

void fw_effect_apply(const fw_twisty *twisty, const uint8_t *effect, uint64_t times,
                     uint8_t *position, uint8_t *scratch) {
    uint8_t *square = memcpy(scratch + 2 * twisty->slot_count, effect, 2 * twisty->slot_count);
    for (; times > 0; times /= 2) {
        if (times % 2) {
            apply_once(twisty, square, position, scratch);
        }
        if (times > 1) {
            apply_once(twisty, square, square, scratch);
        }
    }
}

void fw_effect_invert(const fw_twisty *twisty, const uint8_t *effect, uint8_t *inverse) {
    size_t count = twisty->slot_count;
    for (size_t slot = 0; slot < count; slot++) {
        const fw_slot *place = &twisty->slots[slot];
        size_t source = fw_source_of(twisty, effect, slot);
        inverse[source] = (uint8_t)(slot - place->set_start);
        inverse[count + source] = (uint8_t)((place->twists - effect[count + slot]) % place->twists);
    }
}

/* A piece is home after one turn of its cycle, and untwisted after enough such turns. */
static uint64_t cycle_order(const fw_twisty *twisty, const uint8_t *effect, size_t start) {
    uint64_t length = 0;
    uint64_t twist = 0;
    size_t slot = start;
    do {
        twist += effect[twisty->slot_count + slot];
        slot = fw_source_of(twisty, effect, slot);
        length++;
    } while (slot != start);
    uint64_t twists = twisty->slots[start].twists;
    return length * (twists / fw_gcd(twists, twist));
}

uint64_t fw_effect_order(const fw_twisty *twisty, const uint8_t *effect) {
    uint64_t order = 1;
    for (size_t slot = 0; slot < twisty->slot_count; slot++) {
        uint64_t own = cycle_order(twisty, effect, slot);
        if (__builtin_mul_overflow(order, own / fw_gcd(own, order), &order) || order >> 62) {
            return 0;
        }
    }
    return order;
}
