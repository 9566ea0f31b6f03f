#include "puzzle/patterns/stickers.h"

#include "base/bits.h"
#include "search/states.h"

enum {
    MOST_TABLE_ITEMS = 1 << 22
};

/* What is in a slot. A twist has a part that no move changes, which belongs to the piece's kind,
 * and a part that does. */
typedef struct slot_content {
    unsigned kind;
    size_t twist;
    bool twist_counts;
} slot_content;

static size_t twists_of(const fw_orbit *orbit) {
    return orbit->twistable ? orbit->set->twists / orbit->twist_step : 1;
}

static size_t offset_of(const fw_slot *slot) {
    return slot->twist_offset % slot->orbit->twist_step;
}

static slot_content content_of(const fw_puzzle *puzzle, const uint8_t *position, size_t index) {
    const fw_slot *slot = &((const fw_twisty *)puzzle->self)->slots[index];
    size_t twist = position[puzzle->slots + index];
    if (twist == FW_ANY_TWIST) {
        return (slot_content){.kind = position[index]};
    }
    twist = (twist + slot->twists - offset_of(slot)) % slot->twists;
    unsigned step = slot->orbit->twist_step;
    return (slot_content){position[index] + (unsigned)(twist % step) * FW_PIECE_NUMBERS,
                          twist / step, true};
}

static bool can_be_wrong(const fw_puzzle *puzzle, const fw_orbit *orbit) {
    unsigned first = content_of(puzzle, puzzle->solved, orbit->slots[0]).kind;
    bool varied = twists_of(orbit) > 1;
    for (size_t at = 1; at < orbit->size; at++) {
        varied |= content_of(puzzle, puzzle->solved, orbit->slots[at]).kind != first;
    }
    return varied;
}

static size_t count_points(const fw_twisty *twisty) {
    size_t points = 0;
    for (size_t at = 0; at < twisty->orbit_count; at++) {
        points += twisty->orbits[at].size * twists_of(&twisty->orbits[at]);
    }
    return points;
}

bool fw_stickers_suit(const fw_puzzle *puzzle) {
    const fw_twisty *twisty = puzzle->self;
    size_t points = count_points(twisty);
    return points <= UINT16_MAX &&
           points * FW_MAX(twisty->move_count, puzzle->slots) <= MOST_TABLE_ITEMS;
}

/* The colour of a sticker of the piece in a slot, among the pieces of that orbit added so far. */
static fw_point colour_for(const fw_sticker_puzzle *self, const fw_orbit *orbit, size_t slot,
                           size_t twist) {
    slot_content own = content_of(self->puzzle, self->puzzle->solved, slot);
    size_t twists = twists_of(orbit);
    for (const uint16_t *other = orbit->slots;; other++) {
        slot_content first = content_of(self->puzzle, self->puzzle->solved, *other);
        if (first.kind == own.kind) {
            size_t turn =
                own.twist_counts ? (twist + twists - own.twist + first.twist) % twists : 0;
            return (fw_point)(self->home[self->piece_of_slot[*other]] + turn);
        }
    }
}

static void add_orbit(fw_sticker_puzzle *self, const fw_orbit *orbit) {
    fw_sticker_orbit *added = &self->orbits[self->orbit_count];
    size_t *point = &self->action.point_count;
    *added = (fw_sticker_orbit){.set_name = orbit->set->name,
                                .first_piece = self->piece_count,
                                .pieces = orbit->size,
                                .first_point = *point,
                                .points = orbit->size * twists_of(orbit),
                                .twists = twists_of(orbit),
                                .keeps_twist_sum = true,
                                .keeps_parity = true,
                                .is_group = true};
    for (size_t at = 0; at < orbit->size; at++, self->piece_count++) {
        self->piece_of_slot[orbit->slots[at]] = (uint16_t)self->piece_count;
        self->home[self->piece_count] = (fw_point)*point;
        for (size_t twist = 0; twist < added->twists; twist++, ++*point) {
            self->stickers[*point] =
                (fw_sticker){(uint16_t)self->orbit_count, (uint16_t)self->piece_count,
                             (uint8_t)twist, (uint8_t)((added->twists - twist) % added->twists)};
            self->goal[*point] = colour_for(self, orbit, orbit->slots[at], twist);
            added->is_group &= self->goal[*point] == *point;
        }
    }
    self->orbit_count++;
}

static void make_map(const fw_sticker_puzzle *self, const uint8_t *effect, fw_point *map) {
    const fw_twisty *twisty = self->puzzle->self;
    for (size_t index = 0; index < twisty->slot_count; index++) {
        if (self->piece_of_slot[index] == FW_NO_PIECE) {
            continue;
        }
        const fw_slot *slot = &twisty->slots[index];
        size_t source = fw_source_of(twisty, effect, index);
        size_t added = offset_of(&twisty->slots[source]) + effect[twisty->slot_count + index];
        size_t turn = (added + slot->twists - offset_of(slot)) / slot->orbit->twist_step;
        size_t twists = twists_of(slot->orbit);
        for (size_t twist = 0; twist < twists; twist++) {
            map[self->home[self->piece_of_slot[source]] + twist] =
                (fw_point)(self->home[self->piece_of_slot[index]] + (twist + turn) % twists);
        }
    }
}

static void note_invariants(const fw_sticker_puzzle *self, const fw_point *map,
                            fw_sticker_orbit *orbit) {
    bool seen[FW_MAX_SET_SLOTS] = {false};
    size_t twist_sum = 0;
    size_t cycles = 0;
    for (size_t first = 0; first < orbit->pieces; first++) {
        cycles += !seen[first];
        for (size_t at = first; !seen[at];) {
            fw_sticker next = self->stickers[map[self->home[orbit->first_piece + at]]];
            seen[at] = true;
            twist_sum += next.twist;
            at = next.piece - orbit->first_piece;
        }
    }
    orbit->keeps_twist_sum &= twist_sum % orbit->twists == 0;
    orbit->keeps_parity &= (orbit->pieces - cycles) % 2 == 0;
}

/* The set of maps starts with the identity. */
static fw_status add_moves(fw_pool *pool, fw_sticker_puzzle *self) {
    const fw_twisty *twisty = self->puzzle->self;
    fw_action *action = &self->action;
    fw_state_set maps = fw_state_set_make(pool, action->point_count * sizeof(fw_point));
    fw_point *map;
    FW_TRY(FW_NEW(pool, map, action->point_count));
    FW_TRY(FW_NEW(pool, self->puzzle_moves, twisty->move_count));
    for (size_t point = 0; point < action->point_count; point++) {
        map[point] = (fw_point)point;
    }
    FW_TRY(fw_state_add(&maps, map, NULL));
    for (size_t move = 0; move < twisty->move_count; move++) {
        FW_TRY(fw_spend(pool->context, 16 * action->point_count));
        make_map(self, fw_effect_of(twisty, move), map);
        FW_TRY(fw_state_add(&maps, map, NULL));
        self->puzzle_moves[action->move_count] = (uint32_t)move;
        action->move_count = maps.list.count - 1;
    }
    action->maps = fw_state_at(&maps.list, 1);
    self->mask_words = fw_bits_words(action->move_count);
    FW_TRY(FW_NEW_ZEROED(pool, self->moving, action->point_count * self->mask_words));
    for (size_t move = 0; move < action->move_count; move++) {
        for (size_t at = 0; at < self->orbit_count; at++) {
            note_invariants(self, fw_map_of(action, move), &self->orbits[at]);
        }
        for (size_t point = 0; point < action->point_count; point++) {
            if (fw_map_of(action, move)[point] != point) {
                fw_bit_set(self->moving + point * self->mask_words, move);
            }
        }
    }
    return FW_OK;
}

static fw_status add_rules(fw_pool *pool, fw_sticker_puzzle *self) {
    const fw_puzzle *puzzle = self->puzzle;
    const fw_twisty *twisty = puzzle->self;
    size_t points = self->action.point_count;
    FW_TRY(FW_NEW_ZEROED(pool, self->illegal, self->piece_count * points));
    for (size_t at = 0; at < puzzle->illegal_count; at++) {
        fw_puzzle_illegal rule = puzzle->illegal[at];
        const fw_orbit *orbit = twisty->slots[rule.slot].orbit;
        size_t place = self->piece_of_slot[rule.slot];
        for (size_t member = 0; place != FW_NO_PIECE && member < orbit->size; member++) {
            size_t piece = self->piece_of_slot[orbit->slots[member]];
            if (puzzle->solved[orbit->slots[member]] == rule.piece) {
                memset(self->illegal + piece * points + self->home[place], true, twists_of(orbit));
            }
        }
    }
    return FW_OK;
}

fw_status fw_stickers_make(fw_pool *pool, const fw_puzzle *puzzle, fw_sticker_puzzle *self) {
    const fw_twisty *twisty = puzzle->self;
    size_t points = count_points(twisty);
    *self = (fw_sticker_puzzle){.puzzle = puzzle};
    FW_TRY(FW_NEW(pool, self->orbits, twisty->orbit_count));
    FW_TRY(FW_NEW(pool, self->stickers, points));
    FW_TRY(FW_NEW(pool, self->goal, points));
    FW_TRY(FW_NEW(pool, self->home, puzzle->slots));
    FW_TRY(FW_NEW(pool, self->piece_of_slot, puzzle->slots));
    memset(self->piece_of_slot, UINT8_MAX, puzzle->slots * sizeof *self->piece_of_slot);
    for (size_t at = 0; at < twisty->orbit_count; at++) {
        if (can_be_wrong(puzzle, &twisty->orbits[at])) {
            add_orbit(self, &twisty->orbits[at]);
        }
    }
    FW_TRY(self->piece_count ? add_moves(pool, self) : FW_OK);
    return puzzle->illegal_count ? add_rules(pool, self) : FW_OK;
}

/* Pieces that are alike are matched to their homes in order; any other way would do as well. */
static bool locate_in_orbit(const fw_sticker_puzzle *self, const fw_orbit *orbit,
                            const uint8_t *position, fw_point *where) {
    bool taken[FW_MAX_SET_SLOTS] = {false};
    size_t twists = twists_of(orbit);
    for (size_t at = 0; at < orbit->size; at++) {
        slot_content found = content_of(self->puzzle, position, orbit->slots[at]);
        slot_content wanted = {0};
        size_t home = 0;
        for (; home < orbit->size; home++) {
            wanted = content_of(self->puzzle, self->puzzle->solved, orbit->slots[home]);
            if (!taken[home] && wanted.kind == found.kind) {
                break;
            }
        }
        if (home == orbit->size) {
            return false;
        }
        taken[home] = true;
        if (self->piece_of_slot[orbit->slots[at]] != FW_NO_PIECE) {
            where[self->piece_of_slot[orbit->slots[home]]] =
                (fw_point)(self->home[self->piece_of_slot[orbit->slots[at]]] +
                           (found.twist + twists - wanted.twist) % twists);
        }
    }
    return true;
}

bool fw_locate_pieces(const fw_sticker_puzzle *self, const uint8_t *position, fw_point *where) {
    const fw_twisty *twisty = self->puzzle->self;
    for (size_t at = 0; at < twisty->orbit_count; at++) {
        if (!locate_in_orbit(self, &twisty->orbits[at], position, where)) {
            return false;
        }
    }
    return true;
}
