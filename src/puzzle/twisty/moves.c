/* The moves of a twisty puzzle: their definitions, the names of their powers, and which of them
 * are searched. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "puzzle/twisty/notation.h"
#include "search/states.h"

enum {
    MOST_NAME = 200
};

typedef struct move_power {
    const fw_base_move *base;
    uint64_t times;
} move_power;

typedef struct move_builder {
    fw_puzzle *puzzle;
    fw_twisty *twisty;
    const fw_puzzle_options *options;
    fw_pool *work;
    uint8_t *scratch; /* four effects */
    fw_state_set searched;
} move_builder;

static const fw_base_move *find_base(const fw_twisty *twisty, const char *name, size_t size) {
    for (const fw_base_move *base = twisty->bases; base < twisty->bases + twisty->base_count;
         base++) {
        if (strncmp(base->name, name, size) == 0 && base->name[size] == '\0') {
            return base;
        }
    }
    return NULL;
}

/* Splits a name into a base, a count and a mark of inversion; the longest base wins. The count may
 * follow a ^. A base that is not yet worked out has order 0, and passes with any count. */
static move_power find_power(const fw_twisty *twisty, const char *name) {
    size_t size = strlen(name);
    move_power found = {find_base(twisty, name, size), 1};
    if (found.base || size == 0) {
        return found;
    }
    bool inverse = name[size - 1] == '\'';
    size_t end = size - inverse;
    for (size_t split = end; split > 0 && end - split < 19; split--) {
        const fw_base_move *base = find_base(twisty, name, split);
        if (!base && split < end && name[split - 1] == '^') {
            base = find_base(twisty, name, split - 1);
        }
        uint64_t times = split == end ? 1 : strtoull(name + split, NULL, 10);
        if (base && (split == end ||
                     (name[split] != '0' && times > 1 && (times < base->order || !base->order)))) {
            return (move_power){base, inverse ? base->order - times : times};
        }
        if (name[split - 1] < '0' || name[split - 1] > '9') {
            break;
        }
    }
    return found;
}

static fw_status require_power(fw_context *context, const fw_twisty *twisty, const char *name,
                               move_power *found) {
    *found = find_power(twisty, name);
    if (found->base) {
        return FW_OK;
    }
    char known[120] = "";
    size_t listed = 0;
    for (size_t size = 0; listed < twisty->base_count && size < 80; size = strlen(known)) {
        (void)snprintf(known + size, sizeof known - size, " %.20s", twisty->bases[listed++].name);
    }
    return FW_REFUSE(context, "unknown move '%.60s'; the moves are%s%s and their powers", name,
                     known, listed < twisty->base_count ? " ..." : "");
}

fw_status fw_twisty_play(fw_context *context, const fw_puzzle *puzzle, const char *name,
                         uint8_t *position, uint8_t *scratch) {
    move_power found;
    FW_TRY(require_power(context, puzzle->self, name, &found));
    fw_effect_apply(puzzle->self, found.base->effect, found.times, position, scratch);
    return FW_OK;
}

static bool is_move(const fw_notation *notation, const char *word) {
    return find_power(notation->twisty, word).base != NULL;
}

/* Stops with RANGE at a move that is not yet worked out. */
static fw_status play_power(const fw_notation *notation, move_power move, uint8_t *position,
                            uint8_t *scratch) {
    if (move.base->order == 0) {
        return FW_ERROR_RANGE;
    }
    fw_effect_apply(notation->twisty, move.base->effect, move.times, position, scratch);
    return FW_OK;
}

static fw_status play_word(const fw_notation *notation, const char *word, uint8_t *position,
                           uint8_t *scratch) {
    move_power found;
    FW_TRY(require_power(notation->context, notation->twisty, word, &found));
    return play_power(notation, found, position, scratch);
}

fw_status fw_twisty_apply(fw_context *context, const fw_puzzle *puzzle, const char *moves,
                          uint8_t *position) {
    fw_notation notation = {context, puzzle->self, is_move, play_word, NULL};
    return fw_play_notation(&notation, moves, position);
}

/* Puts a move's origin before the cause of a failure to define it. */
static fw_status locate_error(const move_builder *self, size_t index, fw_status status) {
    const char *origin = self->options->moves[index].origin;
    if (status == FW_ERROR_ARGUMENT && origin) {
        fw_locate_error(self->work->context, "%s", origin);
    }
    return status;
}

static fw_status name_base(move_builder *self, const fw_puzzle_move *move) {
    fw_context *context = self->work->context;
    FW_TRY(fw_require(context, move->name, "a move's name"));
    size_t size = strlen(move->name);
    if (size == 0 || size > MOST_NAME || strpbrk(move->name, " \t\r\n")) {
        return FW_REFUSE(context, "a move's name has 1 to %d bytes and no space, unlike '%.60s'",
                         MOST_NAME, move->name);
    }
    fw_base_move *base = &self->twisty->bases[self->twisty->base_count];
    FW_TRY(fw_copy_text(&self->puzzle->pool, move->name, size, &base->name));
    size = strlen(fw_next_move_name(&(char *){base->name}));
    if (find_base(self->twisty, base->name, size)) {
        return FW_REFUSE(context, "move %.60s is defined twice", move->name);
    }
    if (!move->effect == !move->sequence) {
        return FW_REFUSE(context, "move %.60s needs an effect or a sequence", move->name);
    }
    self->twisty->base_count++;
    return FW_NEW(&self->puzzle->pool, base->effect, 2 * self->twisty->slot_count);
}

static fw_status check_effect(const move_builder *self, const fw_puzzle_move *move) {
    const fw_puzzle *puzzle = self->puzzle;
    const fw_puzzle_set *set = puzzle->sets;
    for (size_t first = 0; first < puzzle->slots; first += set++->slots) {
        bool taken[FW_PIECE_NUMBERS] = {false};
        for (size_t slot = first; slot < first + set->slots; slot++) {
            uint8_t source = move->effect[slot];
            bool permutes = source < set->slots && !taken[source];
            if (!permutes || move->effect[puzzle->slots + slot] >= set->twists) {
                return FW_REFUSE(self->work->context, "move %.60s %s of %.60s", move->name,
                                 permutes ? "has a twist outside the range" : "is no permutation",
                                 set->name);
            }
            taken[source] = true;
        }
    }
    return FW_OK;
}

/* A sequence may also count 0, 1, or past a move's order, as cubing.js allows: y2 does nothing in a
 * puzzle whose y has order 2. The move's name must not end in a digit. */
static fw_status play_in_sequence(const fw_notation *notation, const char *word, uint8_t *effect,
                                  uint8_t *scratch) {
    const char *count = word + strlen(word);
    while (count > word && strchr("0123456789'", count[-1])) {
        count--;
    }
    const fw_base_move *base = find_base(notation->twisty, word, (size_t)(count - word));
    fw_amount amount;
    if (!base || is_move(notation, word) ||
        fw_take_amount(notation->context, &count, &amount) != FW_OK || *count) {
        return play_word(notation, word, effect, scratch);
    }
    uint64_t times = base->order ? amount.times % base->order : 0;
    move_power power = {base, amount.inverse ? base->order - times : times};
    return play_power(notation, power, effect, scratch);
}

/* Clears `ready` if the sequence uses a move that is not yet worked out. */
static fw_status compose(move_builder *self, const char *sequence, uint8_t *effect, bool *ready) {
    fw_notation notation = {self->work->context, self->twisty, is_move, play_in_sequence, NULL};
    fw_effect_identity(self->twisty, effect);
    fw_status status = fw_play_notation(&notation, sequence, effect);
    *ready = status != FW_ERROR_RANGE;
    return *ready ? status : FW_OK;
}

static fw_status compute_effect(move_builder *self, const fw_puzzle_move *move,
                                fw_base_move *base) {
    bool ready = true;
    FW_TRY(fw_poll(self->work->context, NULL, 0, 0));
    if (move->effect) {
        FW_TRY(check_effect(self, move));
        memcpy(base->effect, move->effect, 2 * self->twisty->slot_count);
    } else {
        FW_TRY(compose(self, move->sequence, base->effect, &ready));
    }
    base->order = ready ? fw_effect_order(self->twisty, base->effect) : 0;
    if (ready && base->order == 0) {
        return FW_REFUSE(self->work->context, "the order of move %.60s passes 2^62", move->name);
    }
    return FW_OK;
}

/* A sequence may use later moves, so passes go on while they work anything out. */
static fw_status compute_effects(move_builder *self) {
    fw_base_move *bases = self->twisty->bases;
    for (bool progress = true; progress;) {
        progress = false;
        for (size_t at = 0; at < self->twisty->base_count; at++) {
            if (bases[at].order == 0) {
                FW_TRY(locate_error(self, at,
                                    compute_effect(self, &self->options->moves[at], &bases[at])));
                progress |= bases[at].order != 0;
            }
        }
    }
    for (size_t at = 0; at < self->twisty->base_count; at++) {
        if (bases[at].order == 0) {
            fw_set_error(self->work->context, "move %.60s rests on a sequence that uses itself",
                         bases[at].name);
            return locate_error(self, at, FW_ERROR_ARGUMENT);
        }
    }
    return FW_OK;
}

static void name_power(move_power move, char *name, size_t room) {
    uint64_t back = move.base->order - move.times;
    uint64_t count = FW_MIN(move.times, back);
    /* With a precision of 0, the number 0 is printed as nothing. */
    (void)snprintf(name, room, "%s%.0" PRIu64 "%s", move.base->name, count > 1 ? count : 0,
                   back < move.times ? "'" : "");
}

static uint8_t *effect_of(const move_builder *self, move_power move, size_t place) {
    uint8_t *effect = self->scratch + place * 2 * self->twisty->slot_count;
    fw_effect_identity(self->twisty, effect);
    fw_effect_apply(self->twisty, move.base->effect, move.times, effect, self->scratch);
    return effect;
}

static bool names_effect(const move_builder *self, const char *name, const uint8_t *effect) {
    move_power named = find_power(self->twisty, name);
    return named.base &&
           memcmp(effect_of(self, named, 3), effect, 2 * self->twisty->slot_count) == 0;
}

/* A move that does what an earlier one does is left out. */
static fw_status add_searched(move_builder *self, move_power move) {
    const uint8_t *effect = effect_of(self, move, 2);
    if (fw_state_find(&self->searched, effect) != FW_ABSENT) {
        return FW_OK;
    }
    char name[MOST_NAME + 32];
    name_power(move, name, sizeof name);
    if (!names_effect(self, name, effect)) { /* another move has that name */
        (void)snprintf(name, sizeof name, "%s^%" PRIu64, move.base->name, move.times);
    }
    if (!names_effect(self, name, effect)) {
        fw_set_error(self->work->context,
                     "%.60s names both a power of %.60s and another move; rename one", name,
                     move.base->name);
        return locate_error(self, (size_t)(move.base - self->twisty->bases), FW_ERROR_ARGUMENT);
    }
    FW_TRY(fw_puzzle_add_move(self->puzzle, name));
    return fw_state_add(&self->searched, effect, NULL);
}

/* Every power of the move, or in the quarter-turn metric only the move and its inverse. */
static fw_status add_powers(move_builder *self, move_power move) {
    uint64_t order = move.base->order;
    FW_TRY(fw_poll(self->work->context, NULL, 0, 0));
    if (self->options->quarter && move.times % order != 0) {
        uint64_t least = FW_MIN(move.times, order - move.times);
        FW_TRY(add_searched(self, (move_power){move.base, least}));
        return add_searched(self, (move_power){move.base, order - least});
    }
    uint64_t step = fw_gcd(order, move.times);
    for (uint64_t times = step; times < order; times += step) {
        FW_TRY(add_searched(self, (move_power){move.base, times}));
    }
    return FW_OK;
}

static fw_status choose_searched(move_builder *self) {
    const fw_puzzle_options *options = self->options;
    for (size_t at = 0; at < options->chosen_count; at++) {
        move_power move;
        FW_TRY(fw_require(self->work->context, options->chosen[at], "a chosen move"));
        FW_TRY(require_power(self->work->context, self->twisty, options->chosen[at], &move));
        FW_TRY(add_powers(self, move));
    }
    for (size_t at = 0; options->chosen_count == 0 && at < options->move_count; at++) {
        if (!options->moves[at].hidden) {
            FW_TRY(add_powers(self, (move_power){&self->twisty->bases[at], 1}));
        }
    }
    return FW_OK;
}

static fw_status keep_effects(move_builder *self) {
    fw_twisty *twisty = self->twisty;
    twisty->move_count = self->searched.list.count;
    size_t size = twisty->move_count * 2 * twisty->slot_count;
    FW_TRY(FW_NEW(&self->puzzle->pool, twisty->effects, size));
    if (size > 0) {
        memcpy(twisty->effects, self->searched.list.states, size);
    }
    fw_puzzle_hash_bytes(self->puzzle, twisty->effects, size);
    return FW_OK;
}

static fw_status define(move_builder *self) {
    size_t count = self->options->move_count;
    if (count == 0 || count > FW_MAX_PUZZLE_MOVES) {
        return FW_REFUSE(self->work->context, "a puzzle needs 1 to %d moves", FW_MAX_PUZZLE_MOVES);
    }
    FW_TRY(FW_NEW(self->work, self->scratch, 8 * self->twisty->slot_count));
    FW_TRY(FW_NEW_ZEROED(&self->puzzle->pool, self->twisty->bases, count));
    for (size_t at = 0; at < count; at++) {
        FW_TRY(locate_error(self, at, name_base(self, &self->options->moves[at])));
    }
    FW_TRY(compute_effects(self));
    FW_TRY(choose_searched(self));
    return keep_effects(self);
}

fw_status fw_define_moves(fw_puzzle *puzzle, fw_twisty *twisty, const fw_puzzle_options *options) {
    fw_pool work = fw_pool_make(puzzle->pool.context);
    fw_state_set searched = fw_state_set_make(&work, 2 * puzzle->slots);
    move_builder self = {puzzle, twisty, options, &work, .searched = searched};
    return fw_pool_finish(&work, define(&self));
}
