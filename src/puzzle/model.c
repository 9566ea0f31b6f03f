/* Sets, move names and the identity: the parts that every kind of puzzle builds in the same way. */
#include "puzzle/model.h"

#include "base/hash.h"

static fw_status copy_set(fw_puzzle *puzzle, const fw_puzzle_set *given, fw_puzzle_set *set) {
    fw_context *context = puzzle->pool.context;
    FW_TRY(fw_require(context, given->name, "a set's name"));
    if (given->slots == 0 || given->slots > FW_MAX_SET_SLOTS || given->twists > FW_MAX_TWISTS) {
        return FW_REFUSE(context, "set %.60s must have 1 to %d slots and at most %d twists",
                         given->name, FW_MAX_SET_SLOTS, FW_MAX_TWISTS);
    }
    char *name;
    FW_TRY(fw_copy_text(&puzzle->pool, given->name, strlen(given->name), &name));
    *set = (fw_puzzle_set){name, given->slots, FW_MAX(given->twists, 1)};
    fw_puzzle_hash(puzzle, set->slots << 8 | set->twists);
    puzzle->slots += set->slots;
    if (puzzle->slots > FW_MAX_PUZZLE_SLOTS) {
        return FW_REFUSE(context, "a puzzle may have at most %d slots", FW_MAX_PUZZLE_SLOTS);
    }
    return FW_OK;
}

fw_status fw_puzzle_set_sets(fw_puzzle *puzzle, const fw_puzzle_set *sets, size_t count) {
    if (!sets || count == 0) {
        return FW_REFUSE(puzzle->pool.context,
                         "a puzzle needs a set, or the name of a built-in one");
    }
    FW_TRY(FW_NEW(&puzzle->pool, puzzle->sets, count));
    puzzle->set_count = count;
    for (size_t at = 0; at < count; at++) {
        FW_TRY(copy_set(puzzle, &sets[at], &puzzle->sets[at]));
    }
    FW_TRY(FW_NEW_ZEROED(&puzzle->pool, puzzle->solved, 2 * puzzle->slots));
    uint8_t *piece = puzzle->start = puzzle->solved;
    for (size_t at = 0; at < count; at++) {
        for (size_t slot = 0; slot < sets[at].slots; slot++) {
            *piece++ = (uint8_t)slot;
        }
    }
    return FW_OK;
}

fw_status fw_puzzle_add_move(fw_puzzle *puzzle, const char *name) {
    size_t count = puzzle->space.move_count;
    if (count == FW_MAX_PUZZLE_MOVES) {
        return FW_REFUSE(puzzle->pool.context,
                         "with their powers there are more than %d moves; choose fewer, or the "
                         "quarter-turn metric",
                         FW_MAX_PUZZLE_MOVES);
    }
    FW_TRY(FW_RESERVE(&puzzle->pool, puzzle->move_names, count + 1));
    FW_TRY(fw_copy_text(&puzzle->pool, name, strlen(name), &puzzle->move_names[count]));
    puzzle->space.move_count++;
    return FW_OK;
}

size_t fw_find_name(const char *const *names, size_t count, const char *name) {
    size_t at = 0;
    while (at < count && strcmp(names[at], name) != 0) {
        at++;
    }
    return at;
}

/* Word processors turn an apostrophe into one of these marks, each of three bytes. */
static void normalise_apostrophe(char *name) {
    size_t size = strlen(name);
    if (size > 3 && (strcmp(name + size - 3, "’") == 0 || strcmp(name + size - 3, "′") == 0)) {
        memcpy(name + size - 3, "'", 2);
    }
}

char *fw_next_move_name(char **rest) {
    char *name = *rest + strspn(*rest, " \t\r\n");
    char *end = name + strcspn(name, " \t\r\n");
    *rest = end + (*end != '\0');
    *end = '\0';
    normalise_apostrophe(name);
    return *name ? name : NULL;
}

char *fw_next_move_line(char **rest) {
    char *line = *rest;
    char *end = line + strcspn(line, "\r\n");
    *rest = end + (*end != '\0');
    *end = '\0';
    return line;
}

fw_status fw_puzzle_choose_moves(fw_puzzle *puzzle, const char *const *names, size_t count,
                                 const fw_puzzle_options *options, uint8_t *kept) {
    bool pairs[(UINT8_MAX + 1) / 2] = {false};
    for (size_t at = 0; at < options->chosen_count; at++) {
        const char *name = options->chosen[at];
        FW_TRY(fw_require(puzzle->pool.context, name, "a chosen move"));
        size_t move = fw_find_name(names, count, name);
        if (move == count) {
            return FW_REFUSE(puzzle->pool.context,
                             "unknown move '%.60s'; the moves are like %s and %s", name, names[0],
                             names[count - 1]);
        }
        pairs[move / 2] = true;
    }
    for (size_t at = 0; at < count; at++) {
        if (options->chosen_count == 0 || pairs[at / 2]) {
            kept[puzzle->space.move_count] = (uint8_t)at;
            fw_puzzle_hash(puzzle, at);
            FW_TRY(fw_puzzle_add_move(puzzle, names[at]));
        }
    }
    return FW_OK;
}

void fw_puzzle_hash(fw_puzzle *puzzle, uint64_t number) {
    puzzle->identity = fw_mix(puzzle->identity + 1) ^ number;
}

void fw_puzzle_hash_bytes(fw_puzzle *puzzle, const uint8_t *bytes, size_t count) {
    for (size_t at = 0; at < count; at++) {
        fw_puzzle_hash(puzzle, bytes[at]);
    }
}

const fw_puzzle_illegal *fw_puzzle_broken_rule(const fw_puzzle *puzzle, const uint8_t *position) {
    for (size_t at = 0; at < puzzle->illegal_count; at++) {
        if (position[puzzle->illegal[at].slot] == puzzle->illegal[at].piece) {
            return &puzzle->illegal[at];
        }
    }
    return NULL;
}

const fw_puzzle_set *fw_puzzle_set_of(const fw_puzzle *puzzle, size_t *slot) {
    const fw_puzzle_set *set = puzzle->sets;
    for (; *slot >= set->slots; set++) {
        *slot -= set->slots;
    }
    return set;
}
