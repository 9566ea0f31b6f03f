/* Another goal, or a partial one. Either makes another puzzle, with the same moves and that goal as
 * its solved position, so every method of search serves it unchanged. */
#include <stdio.h>
#include <stdlib.h>

#include "base/message.h"
#include "puzzle/deep/solver.h"

static const char SEPARATORS[] = ", \t";

static char lower(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

/* Case does not matter, nor does a final s: "edges" is EDGE. */
static bool is_roughly(const char *given, size_t size, const char *name) {
    size_t at = 0;
    while (at < size && name[at] && lower(given[at]) == lower(name[at])) {
        at++;
    }
    return (at == size && (!name[at] || (lower(name[at]) == 's' && !name[at + 1]))) ||
           (!name[at] && at + 1 == size && lower(given[at]) == 's');
}

/* An exact name wins. Returns `set_count` if no set, or more than one, has the name. */
static size_t find_set(const fw_puzzle *puzzle, const char *given, size_t size) {
    size_t found = puzzle->set_count;
    size_t matches = 0;
    for (size_t at = 0; at < puzzle->set_count; at++) {
        const char *name = puzzle->sets[at].name;
        if (strlen(name) == size && memcmp(name, given, size) == 0) {
            return at;
        }
        found = is_roughly(given, size, name) && matches++ == 0 ? at : found;
    }
    return matches == 1 ? found : puzzle->set_count;
}

static fw_status refuse_set(fw_context *context, const fw_puzzle *puzzle, const char *given,
                            size_t size) {
    char names[200] = "";
    for (size_t at = 0, used = 0; at < puzzle->set_count && used < sizeof names; at++) {
        used += (size_t)snprintf(names + used, sizeof names - used, "%s%s", at ? ", " : "",
                                 puzzle->sets[at].name);
    }
    return FW_REFUSE(context, "there is no set '%.*s' to ignore%s; the sets are %s",
                     (int)FW_MIN(size, 60), given, fw_did_you_mean(given, names).text, names);
}

/* The faces of a piece may come in any order: FU is UF. */
static bool names_piece(const char *given, size_t size, const char *name) {
    for (size_t at = 0; name[at]; at++) {
        if (!memchr(given, name[at], size) && !memchr(given, lower(name[at]), size)) {
            return false;
        }
    }
    return strlen(name) == size;
}

/* Marks the pieces that one item means: a name, a number, or a range such as 5-8. */
static bool mark_item(const fw_puzzle *puzzle, size_t first, size_t slots, const char *item,
                      size_t size, uint16_t *marks) {
    const uint8_t *pieces = puzzle->solved + first;
    for (size_t slot = 0; puzzle->piece_names && slot < slots; slot++) {
        if (names_piece(item, size, puzzle->piece_names[first + slot])) {
            marks[pieces[slot]] = true;
            return true;
        }
    }
    char *end;
    long low = strtol(item, &end, 10);
    long high = *end == '-' ? strtol(end + 1, &end, 10) : low;
    long shift = (long)puzzle->ops->first_number;
    if (end != item + size || low < shift || low > high || high >= FW_PIECE_NUMBERS + shift) {
        return false;
    }
    for (long piece = low - shift; piece <= high - shift; piece++) {
        if (!memchr(pieces, (int)piece, slots)) {
            return false;
        }
        marks[piece] = true;
    }
    return true;
}

static fw_status mark_pieces(fw_solver *self, size_t set, const char *list) {
    const fw_puzzle *puzzle = self->original;
    uint16_t *marks = self->stand_ins + set * FW_PIECE_NUMBERS;
    size_t slots = puzzle->sets[set].slots;
    size_t first = 0;
    for (size_t at = 0; at < set; at++) {
        first += puzzle->sets[at].slots;
    }
    for (size_t slot = 0; !list && slot < slots; slot++) {
        marks[puzzle->solved[first + slot]] = true;
    }
    for (bool more = list != NULL; more; more = list[strspn(list, SEPARATORS)] != '\0') {
        list += strspn(list, SEPARATORS);
        size_t size = strcspn(list, SEPARATORS);
        if (size == 0 || !mark_item(puzzle, first, slots, list, size, marks)) {
            return FW_REFUSE(self->pool.context,
                             "%.60s has no piece '%.*s' to ignore; pieces are numbered as in a "
                             "position%s%s",
                             puzzle->sets[set].name, (int)FW_MIN(size, 60), list,
                             puzzle->piece_names ? ", or named like " : "",
                             puzzle->piece_names ? puzzle->piece_names[first] : "");
        }
        list += size;
    }
    return FW_OK;
}

static fw_status mark_text(fw_solver *self, const char *text) {
    const fw_puzzle *puzzle = self->original;
    FW_TRY(fw_require(self->pool.context, text, "a text of pieces to ignore"));
    size_t set = find_set(puzzle, text, strlen(text));
    if (set < puzzle->set_count) {
        return mark_pieces(self, set, NULL);
    }
    const char *colon = strrchr(text, ':');
    if (!colon && puzzle->set_count == 1) {
        return mark_pieces(self, 0, text);
    }
    size_t size = colon ? (size_t)(colon - text) : strlen(text);
    set = find_set(puzzle, text, size);
    return set < puzzle->set_count && colon ? mark_pieces(self, set, colon + 1)
                                            : refuse_set(self->pool.context, puzzle, text, size);
}

static fw_status check_marks(const fw_solver *self) {
    const fw_puzzle *puzzle = self->original;
    fw_context *context = self->pool.context;
    if (puzzle->ops->has_blank && self->stand_ins[0]) {
        return FW_REFUSE(context, "the blank cannot be ignored; name the tiles, as in 9-15");
    }
    for (size_t at = 0; at < puzzle->illegal_count; at++) {
        fw_puzzle_illegal rule = puzzle->illegal[at];
        const fw_puzzle_set *set = fw_puzzle_set_of(puzzle, &rule.slot);
        if (self->stand_ins[(size_t)(set - puzzle->sets) * FW_PIECE_NUMBERS + rule.piece]) {
            return FW_REFUSE(context,
                             "piece %u of %.60s cannot be ignored, since an Illegal rule names it",
                             rule.piece + 1U, set->name);
        }
    }
    return FW_OK;
}

static fw_status find_stand_ins(fw_solver *self, const fw_solver_options *options) {
    fw_context *context = self->pool.context;
    size_t count = self->original->set_count * FW_PIECE_NUMBERS;
    FW_TRY(fw_require(context, options->ignore, "the list of pieces to ignore"));
    if (self->original->pegs) {
        return FW_REFUSE(context, "disks cannot be ignored, since their sizes decide the moves");
    }
    FW_TRY(FW_NEW_ZEROED(&self->pool, self->stand_ins, count));
    for (size_t at = 0; at < options->ignore_count; at++) {
        FW_TRY(mark_text(self, options->ignore[at]));
    }
    for (size_t at = 0, stand_in = 0; at < count; at++) {
        stand_in = at % FW_PIECE_NUMBERS ? stand_in : 0;
        if (self->stand_ins[at]) {
            stand_in = stand_in ? stand_in : at % FW_PIECE_NUMBERS + 1;
            self->stand_ins[at] = (uint16_t)stand_in;
        }
    }
    return check_marks(self);
}

fw_status fw_solver_translate(fw_pool *pool, const fw_solver *solver, const uint8_t *position,
                              uint8_t **translated) {
    const fw_puzzle *puzzle = solver->original;
    FW_TRY(fw_puzzle_check(pool->context, puzzle, position));
    FW_TRY(FW_NEW(pool, *translated, 2 * puzzle->slots));
    uint8_t *piece = memcpy(*translated, position, 2 * puzzle->slots);
    for (size_t set = 0; solver->stand_ins && set < puzzle->set_count; set++) {
        for (const uint8_t *end = piece + puzzle->sets[set].slots; piece < end; piece++) {
            uint16_t stand_in = solver->stand_ins[set * FW_PIECE_NUMBERS + *piece];
            if (stand_in) {
                *piece = (uint8_t)(stand_in - 1);
                piece[puzzle->slots] = puzzle->ops->has_blank ? 0 : FW_ANY_TWIST;
            }
        }
    }
    return FW_OK;
}

fw_status fw_solver_set_goal(fw_solver *solver, const fw_solver_options *options) {
    const fw_puzzle *puzzle = solver->original;
    if (!options->goal && options->ignore_count == 0) {
        return FW_OK;
    }
    uint8_t *goal;
    FW_TRY(options->ignore_count ? find_stand_ins(solver, options) : FW_OK);
    FW_TRY(fw_solver_translate(&solver->pool, solver,
                               options->goal ? options->goal : puzzle->solved, &goal));
    return fw_puzzle_retarget(solver->pool.context, puzzle, goal, &solver->retargeted);
}
