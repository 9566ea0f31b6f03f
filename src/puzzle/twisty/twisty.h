/* Twisty puzzles, such as Rubik's cube: every move permutes the pieces and twists them (changes
 * their orientation) in the same way in any position.
 *
 * They are built in stages. moves.c works out the moves and their powers; orbits.c finds where the
 * searched moves can take a piece; packing.c gives the slots that can change their bits in a state;
 * coordinates.c and ranking.c number the states. unsolvable.c refuses positions by invariants. */
#ifndef FW_PUZZLE_TWISTY_TWISTY_H
#define FW_PUZZLE_TWISTY_TWISTY_H

#include "puzzle/model.h"

/* A move as it was defined. An effect is laid out as fw_puzzle_move describes. */
typedef struct fw_base_move {
    char *name;
    uint8_t *effect;
    uint64_t order;
} fw_base_move;

/* Slots among which the searched moves carry pieces. */
typedef struct fw_orbit {
    const fw_puzzle_set *set;
    size_t size;
    uint16_t *slots; /* those that most moves disturb come first */
    /* A piece's twist less its slot's twist_offset changes only by multiples of this. */
    unsigned twist_step; /* divides the set's twists */
    /* The distinct pieces here when solved. Those from index `twistable` on ignore their twist. */
    uint8_t *kinds;
    size_t kind_count;
    size_t twistable;
    uint8_t kind_of[FW_PIECE_NUMBERS];
    /* A slot's field in a state is its kind above its twist. Without twist bits, each twist that is
     * not ignored is `fixed_twist`. */
    unsigned kind_bits;
    unsigned twist_bits;
    uint8_t fixed_twist;
} fw_orbit;

typedef struct fw_slot {
    const fw_orbit *orbit;
    uint16_t set_start; /* the first slot of its set */
    uint8_t twists;     /* of its set */
    uint8_t twist_offset;
    uint16_t word; /* where its field lies in a state */
    uint8_t shift;
} fw_slot;

typedef struct fw_twisty {
    size_t slot_count;
    fw_slot *slots;
    fw_base_move *bases;
    size_t base_count;
    uint8_t *effects; /* of the searched moves */
    size_t move_count;
    fw_orbit *orbits;
    size_t orbit_count;
    struct fw_packed_move *packed_moves;
    struct fw_coordinate *coordinates;
    size_t coordinate_count;
    const struct fw_lehmer_kernels *kernels;
} fw_twisty;

static inline const uint8_t *fw_effect_of(const fw_twisty *twisty, size_t move) {
    return twisty->effects + move * 2 * twisty->slot_count;
}

/* The slot whose piece an effect brings to `slot`. */
static inline size_t fw_source_of(const fw_twisty *twisty, const uint8_t *effect, size_t slot) {
    return (size_t)twisty->slots[slot].set_start + effect[slot];
}

static inline uint64_t fw_low_bits(unsigned count) {
    return (UINT64_C(1) << count) - 1;
}

static inline uint64_t fw_gcd(uint64_t a, uint64_t b) {
    while (b != 0) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* The index of the kind of piece in a slot of a state. */
static inline size_t fw_kind_at(const fw_slot *slot, const uint64_t *state) {
    return (size_t)(state[slot->word] >> slot->shift >> slot->orbit->twist_bits &
                    fw_low_bits(slot->orbit->kind_bits));
}

/* effects.c. A move's effect is the position that it makes of the identity, so these serve both. */
void fw_effect_identity(const fw_twisty *twisty, uint8_t *effect);
/* Applies an effect `times` times in place. `scratch` has room for two. */
void fw_effect_apply(const fw_twisty *twisty, const uint8_t *effect, uint64_t times,
                     uint8_t *position, uint8_t *scratch);
void fw_effect_invert(const fw_twisty *twisty, const uint8_t *effect, uint8_t *inverse);
/* The least power that is the identity, or 0 if that passes 2^62. */
uint64_t fw_effect_order(const fw_twisty *twisty, const uint8_t *effect);

/* moves.c */
fw_status fw_define_moves(fw_puzzle *puzzle, fw_twisty *twisty, const fw_puzzle_options *options);
fw_status fw_twisty_play(fw_context *context, const fw_puzzle *puzzle, const char *name,
                         uint8_t *position, uint8_t *scratch);
fw_status fw_twisty_apply(fw_context *context, const fw_puzzle *puzzle, const char *moves,
                          uint8_t *position);

/* orbits.c */
fw_status fw_find_orbits(fw_puzzle *puzzle, fw_twisty *twisty);

/* packing.c, which also sets the space's `expand` and `forbidden` */
fw_status fw_plan_packing(fw_puzzle *puzzle, fw_twisty *twisty);
bool fw_twisty_step(const fw_puzzle *puzzle, const uint64_t *state, size_t move, uint64_t *next);
void fw_twisty_pack(const fw_puzzle *puzzle, const uint8_t *position, uint64_t *state);
void fw_twisty_unpack(const fw_puzzle *puzzle, const uint64_t *state, uint8_t *position);

/* ranking.c, which sets the space's ranking if there is one */
fw_status fw_plan_ranking(fw_puzzle *puzzle, fw_twisty *twisty);
/* An orbit whose arrangement in the state has no rank, or NULL. */
const fw_orbit *fw_unranked_orbit(const fw_puzzle *puzzle, const uint64_t *state);

/* unsolvable.c */
fw_status fw_detect_unsolvable(fw_result *result, fw_pool *work, const fw_puzzle *puzzle,
                               const uint8_t *position);

#endif
