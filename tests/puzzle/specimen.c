#include "specimen.h"

#include "unit.h"

position turned(const specimen *self, position from, const position *effect) {
    position to = {{0}};
    for (size_t slot = 0; slot < self->slots; slot++) {
        size_t source = self->starts[slot] + effect->bytes[slot];
        unsigned twist = from.bytes[self->slots + source];
        to.bytes[slot] = from.bytes[source];
        to.bytes[self->slots + slot] =
            twist == FW_ANY_TWIST
                ? twist
                : (twist + effect->bytes[self->slots + slot]) % self->set_of[slot]->twists;
    }
    return to;
}

static position identity(const specimen *self) {
    position made = {{0}};
    for (size_t slot = 0; slot < self->slots; slot++) {
        made.bytes[slot] = slot - self->starts[slot];
    }
    return made;
}

position random_effect(const specimen *self, size_t swaps, size_t twists) {
    position effect = identity(self);
    for (size_t at = 0; at < swaps + twists; at++) {
        size_t a = random_below(self->slots);
        size_t b = self->starts[a] + random_below(self->set_of[a]->slots);
        size_t modulus = self->set_of[a]->twists;
        uint8_t *twist = effect.bytes + self->slots;
        if (at < swaps) {
            uint8_t kept = effect.bytes[a];
            effect.bytes[a] = effect.bytes[b];
            effect.bytes[b] = kept;
        } else {
            size_t by = random_below(modulus);
            twist[a] = (twist[a] + by) % modulus;
            twist[b] = (twist[b] + (random_below(4) ? modulus - by : 0)) % modulus;
        }
    }
    return effect;
}

static void make_sets(specimen *self) {
    self->options.set_count = 1 + random_below(MOST_SETS);
    for (fw_puzzle_set *set = self->sets; set < self->sets + self->options.set_count; set++) {
        *set = (fw_puzzle_set){"S", 1 + random_below(9), random_below(2) ? 1 : 2 + random_below(5)};
        size_t kinds = random_below(3) ? 0 : 1 + random_below(set->slots);
        for (size_t at = 0, first = self->slots; at < set->slots; at++, self->slots++) {
            self->starts[self->slots] = first;
            self->set_of[self->slots] = set;
            self->solved.bytes[self->slots] = kinds ? 7 * random_below(kinds) : at;
        }
    }
    size_t ignored = random_below(4) ? 0 : 1 + random_below(3);
    for (size_t slot = 0; ignored && slot < self->slots; slot++) {
        self->solved.bytes[self->slots + slot] =
            self->solved.bytes[slot] % ignored ? 0 : FW_ANY_TWIST;
    }
    position mixing = random_effect(self, random_below(3), random_below(3));
    self->solved = turned(self, self->solved, &mixing);
}

static bool add_powers(specimen *self, const position *effect) {
    position none = identity(self);
    for (position power = *effect; memcmp(&power, &none, sizeof none) != 0;) {
        position next = turned(self, power, effect);
        bool quarter = !memcmp(&power, effect, sizeof none) || !memcmp(&next, &none, sizeof none);
        if (self->power_count == MOST_POWERS) {
            return false;
        }
        self->powers[self->power_count] = power;
        self->power_count += quarter || !self->options.quarter;
        power = next;
    }
    return true;
}

static bool is_legal(const specimen *self, const position *given) {
    for (size_t at = 0; at < self->options.illegal_count; at++) {
        if (given->bytes[self->illegal[at].slot] == self->illegal[at].piece) {
            return false;
        }
    }
    return true;
}

/* The same move after each set is turned as a ring by a `parts`th, if its size allows. A mirror
 * also reverses the twists. */
static position image_of(const specimen *self, const position *effect, size_t parts, bool mirror) {
    position image = {{0}};
    for (size_t slot = 0; slot < self->slots; slot++) {
        const fw_puzzle_set *set = self->set_of[slot];
        size_t shift = set->slots % parts ? 0 : set->slots / parts;
        size_t to = self->starts[slot] + (slot - self->starts[slot] + shift) % set->slots;
        size_t twist = effect->bytes[self->slots + slot];
        image.bytes[to] = (effect->bytes[slot] + shift) % set->slots;
        image.bytes[self->slots + to] = mirror ? (set->twists - twist) % set->twists : twist;
    }
    return image;
}

bool make_specimen(specimen *self, bool symmetric) {
    static const char *const NAMES[] = {"A", "B", "C", "D"};
    memset(self, 0, sizeof *self);
    self->options = (fw_puzzle_options){.struct_size = sizeof self->options,
                                        .sets = self->sets,
                                        .solved = self->solved.bytes,
                                        .moves = self->moves,
                                        .move_count = 1 + random_below(MOST_MOVES),
                                        .illegal = self->illegal,
                                        .illegal_count = random_below(3) ? 0 : 1 + random_below(2),
                                        .quarter = random_below(2)};
    make_sets(self);
    bool usable = true;
    size_t parts = self->options.move_count;
    bool mirror = symmetric && parts % 2 == 0 && random_below(2);
    for (size_t at = 0; at < self->options.move_count; at++) {
        self->effects[at] = random_effect(self, random_below(7), random_below(2) * random_below(3));
        if (symmetric && at > 0) {
            self->effects[at] = image_of(self, &self->effects[at - 1], parts, mirror);
        }
        self->moves[at] = (fw_puzzle_move){.name = NAMES[at], .effect = self->effects[at].bytes};
        usable &= add_powers(self, &self->effects[at]);
    }
    for (size_t at = 0; at < 2; at++) {
        self->illegal[at] = (fw_puzzle_illegal){random_below(self->slots),
                                                self->solved.bytes[random_below(self->slots)]};
    }
    return usable && self->power_count < 30 && is_legal(self, &self->solved);
}

void search_plainly(specimen *self, fw_pool *pool) {
    self->seen = fw_state_set_make(pool, sizeof(position));
    assert_ok(fw_state_add(&self->seen, &self->solved, NULL));
    size_t at = 0;
    for (; at < self->seen.list.count && self->seen.list.count < MOST_STATES; at++) {
        self->depth = self->depths[at];
        for (size_t move = 0; move < self->power_count; move++) {
            position next =
                turned(self, *(position *)fw_state_at(&self->seen.list, at), &self->powers[move]);
            self->depths[self->seen.list.count] = self->depth + 1;
            assert_ok(is_legal(self, &next) ? fw_state_add(&self->seen, &next, NULL) : FW_OK);
        }
    }
    self->whole = at == self->seen.list.count;
}
