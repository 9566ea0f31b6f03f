/* A twisty puzzle's states: a field of bits for each slot that can change.
 *
 * A move is compiled for each word of the state. Fields that travel the same distance from the same
 * word go in one masked rotation, and then the twisted ones are corrected. */
#include "puzzle/twisty.h"

typedef struct carry {
    uint64_t mask; /* in the word that is read */
    uint32_t word;
    uint32_t rotation;
} carry;

typedef struct turn {
    uint8_t shift;
    uint8_t twist;
    uint8_t twists;
    uint8_t twist_mask;
    uint16_t field_mask;
    uint16_t ignored; /* fields from this value on have no twist */
} turn;

/* One word of one move. */
typedef struct fw_packed_move {
    carry *carries;
    turn *turns;
    size_t carry_count;
    size_t turn_count;
} fw_packed_move;

static inline uint64_t moved_word(const fw_packed_move *plan, const uint64_t *state) {
    uint64_t word = 0;
    for (const carry *at = plan->carries; at < plan->carries + plan->carry_count; at++) {
        uint64_t fields = state[at->word] & at->mask;
        word |= fields << at->rotation | fields >> (-at->rotation & 63);
    }
    uint64_t change = 0;
    for (const turn *at = plan->turns; at < plan->turns + plan->turn_count; at++) {
        uint64_t field = word >> at->shift & at->field_mask;
        uint64_t wraps = 0 - (uint64_t)((field & at->twist_mask) + at->twist >= at->twists);
        uint64_t counts = 0 - (uint64_t)(field < at->ignored);
        change += ((at->twist - (at->twists & wraps)) & counts) << at->shift;
    }
    return word + change;
}

bool fw_twisty_step(const fw_puzzle *puzzle, const uint64_t *state, size_t move, uint64_t *next) {
    const fw_twisty *twisty = puzzle->self;
    size_t words = puzzle->words;
    for (size_t word = 0; word < words; word++) {
        next[word] = moved_word(&twisty->packed_moves[move * words + word], state);
    }
    return true;
}

static fw_status expand(void *user, size_t worker, const void *states, size_t count,
                        fw_sink *sink) {
    (void)worker;
    return fw_expand_by(fw_twisty_step, user, states, count, sink);
}

static fw_status forbidden(void *user, size_t worker, const void *states, size_t count,
                           bool *answers) {
    (void)worker;
    const fw_puzzle *puzzle = user;
    const fw_twisty *twisty = puzzle->self;
    memset(answers, 0, count * sizeof *answers);
    for (size_t rule = 0; rule < puzzle->illegal_count; rule++) {
        const fw_slot *slot = &twisty->slots[puzzle->illegal[rule].slot];
        for (size_t at = 0; at < count; at++) {
            size_t kind = fw_kind_at(slot, (const uint64_t *)states + at * puzzle->words);
            answers[at] |= slot->orbit->kinds[kind] == puzzle->illegal[rule].piece;
        }
    }
    return FW_OK;
}

void fw_twisty_pack(const fw_puzzle *puzzle, const uint8_t *position, uint64_t *state) {
    const fw_twisty *twisty = puzzle->self;
    for (size_t at = 0; at < puzzle->slots; at++) {
        const fw_slot *slot = &twisty->slots[at];
        uint64_t kind = slot->orbit->kind_of[position[at]];
        uint64_t twist = kind < slot->orbit->twistable ? position[puzzle->slots + at] : 0;
        unsigned bits = slot->orbit->twist_bits;
        state[slot->word] |= (kind << bits | (twist & fw_low_bits(bits))) << slot->shift;
    }
}

void fw_twisty_unpack(const fw_puzzle *puzzle, const uint64_t *state, uint8_t *position) {
    const fw_twisty *twisty = puzzle->self;
    for (size_t at = 0; at < puzzle->slots; at++) {
        const fw_slot *slot = &twisty->slots[at];
        const fw_orbit *orbit = slot->orbit;
        size_t kind = fw_kind_at(slot, state);
        uint8_t twist =
            (uint8_t)(state[slot->word] >> slot->shift & fw_low_bits(orbit->twist_bits));
        position[at] = orbit->kinds[kind];
        position[puzzle->slots + at] = kind >= orbit->twistable ? FW_ANY_TWIST
                                       : orbit->twist_bits      ? twist
                                                                : orbit->still_twist;
    }
}

static unsigned field_bits(const fw_slot *slot) {
    return slot->orbit->kind_bits + slot->orbit->twist_bits;
}

/* No field lies across two words. Returns the number of words. */
static size_t place_fields(fw_twisty *twisty) {
    uint16_t word = 0;
    unsigned used = 0;
    for (fw_slot *slot = twisty->slots; slot < twisty->slots + twisty->slot_count; slot++) {
        if (used + field_bits(slot) > 64) {
            word++;
            used = 0;
        }
        slot->word = word;
        slot->shift = (uint8_t)(field_bits(slot) ? used : 0);
        used += field_bits(slot);
    }
    return (size_t)word + 1;
}

static void add_carry(fw_packed_move *plan, const fw_slot *from, const fw_slot *to) {
    uint32_t rotation = (uint32_t)(to->shift - from->shift) & 63;
    carry *at = plan->carries;
    carry *end = at + plan->carry_count;
    while (at < end && (at->word != from->word || at->rotation != rotation)) {
        at++;
    }
    if (at == end) {
        plan->carries[plan->carry_count++] = (carry){0, from->word, rotation};
    }
    at->mask |= fw_low_bits(field_bits(from)) << from->shift;
}

static void add_turn(fw_packed_move *plan, const fw_slot *slot, uint8_t twist) {
    const fw_orbit *orbit = slot->orbit;
    plan->turns[plan->turn_count++] =
        (turn){.shift = slot->shift,
               .twist = twist,
               .twists = slot->twists,
               .twist_mask = (uint8_t)fw_low_bits(orbit->twist_bits),
               .field_mask = (uint16_t)fw_low_bits(field_bits(slot)),
               .ignored = (uint16_t)(orbit->twistable << orbit->twist_bits)};
}

/* The slots come in the order of their words, so each word's lists follow the last one's. */
static fw_status compile(fw_pool *pool, const fw_twisty *twisty, const uint8_t *effect,
                         fw_packed_move *plans) {
    FW_TRY(FW_NEW(pool, plans->carries, twisty->slot_count));
    FW_TRY(FW_NEW(pool, plans->turns, twisty->slot_count));
    for (size_t at = 0; at < twisty->slot_count; at++) {
        const fw_slot *slot = &twisty->slots[at];
        fw_packed_move *plan = &plans[slot->word];
        if (!plan->carries) {
            plan->carries = plan[-1].carries + plan[-1].carry_count;
            plan->turns = plan[-1].turns + plan[-1].turn_count;
        }
        if (field_bits(slot) > 0) {
            add_carry(plan, &twisty->slots[fw_source_of(twisty, effect, at)], slot);
        }
        if (slot->orbit->twist_bits > 0 && effect[twisty->slot_count + at] != 0) {
            add_turn(plan, slot, effect[twisty->slot_count + at]);
        }
    }
    return FW_OK;
}

fw_status fw_plan_packing(fw_puzzle *puzzle, fw_twisty *twisty) {
    puzzle->words = place_fields(twisty);
    FW_TRY(FW_NEW_ZEROED(&puzzle->pool, twisty->packed_moves, twisty->move_count * puzzle->words));
    for (size_t move = 0; move < twisty->move_count; move++) {
        FW_TRY(compile(&puzzle->pool, twisty, fw_effect_of(twisty, move),
                       twisty->packed_moves + move * puzzle->words));
    }
    puzzle->space.expand = expand;
    puzzle->space.forbidden = puzzle->illegal_count ? forbidden : NULL;
    return FW_OK;
}
