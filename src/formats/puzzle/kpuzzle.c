/* Reads a KPuzzle definition, the JSON of cubing.js and twips. Its orbits are sets, and a move's
 * `permutation` and `orientationDelta` are laid out as the library's effects are. */
#include "formats/puzzle/blocks.h"
#include "formats/text/json.h"

typedef struct kpuzzle_reader {
    fw_puzzle_text in;
    fw_notes *notes;
    fw_puzzle_set *sets;
    size_t *orientations; /* of each orbit in the file; orientationMod may leave its set fewer */
    uint8_t *solved;
    fw_puzzle_move *moves;
    size_t move_count;
    json_t *defined; /* the objects "moves" and "derivedMoves" */
    json_t *derived;
    const char *ignored; /* the last orbit that got a note, which every move may have */
} kpuzzle_reader;

/* One of the arrays that a pattern or a move has for an orbit. */
typedef struct orbit_row {
    const char *key;
    size_t most;
    uint8_t *numbers; /* they hold the defaults */
} orbit_row;

#define FAIL(self, ...) FW_REFUSE((self)->in.text.context, __VA_ARGS__)
#define NOTE(self, ...)                                             \
    ((self)->notes->count < FW_MOST_PUZZLE_NOTES                    \
         ? fw_add_note((self)->in.pool, (self)->notes, __VA_ARGS__) \
         : FW_OK)

/* Puts a place in the document before the cause of a refusal. */
static fw_status within(const kpuzzle_reader *self, const char *place, fw_status status) {
    if (status == FW_ERROR_ARGUMENT) {
        fw_locate_error(self->in.text.context, "%.256s", place);
    }
    return status;
}

static fw_status copy(const kpuzzle_reader *self, const char *text, const char **kept) {
    char *made;
    FW_TRY(fw_copy_text(self->in.pool, text, strlen(text), &made));
    *kept = made;
    return FW_OK;
}

static fw_status read_number(const kpuzzle_reader *self, const json_t *value, const char *key,
                             size_t least, size_t most, size_t *number) {
    double given = json_is_number(value) ? json_number_value(value) : -1;
    if (given < (double)least || given > (double)most || given != (double)(size_t)given) {
        return FAIL(self, "\"%s\" takes whole numbers from %zu to %zu", key, least, most);
    }
    *number = (size_t)given;
    return FW_OK;
}

static fw_status read_orbit(kpuzzle_reader *self, const json_t *orbit) {
    fw_puzzle_text *in = &self->in;
    fw_puzzle_set *set = &self->sets[in->set_count];
    const char *name = json_string_value(json_object_get(orbit, "orbitName"));
    size_t first;
    if (!name || fw_find_set(in, name, &first)) {
        return FAIL(self, "orbit %zu needs an \"orbitName\" of its own", in->set_count + 1);
    }
    FW_TRY(copy(self, name, &set->name));
    FW_TRY(within(self, name,
                  read_number(self, json_object_get(orbit, "numPieces"), "numPieces", 1,
                              FW_MAX_SET_SLOTS, &set->slots)));
    FW_TRY(within(self, name,
                  read_number(self, json_object_get(orbit, "numOrientations"), "numOrientations", 1,
                              FW_MAX_TWISTS, &set->twists)));
    self->orientations[in->set_count++] = set->twists;
    in->slots += set->slots;
    return in->slots <= FW_MAX_PUZZLE_SLOTS
               ? FW_OK
               : FAIL(self, "a puzzle may have at most %d slots", FW_MAX_PUZZLE_SLOTS);
}

static fw_status read_orbits(kpuzzle_reader *self, const json_t *orbits) {
    size_t count = json_array_size(orbits);
    if (count == 0) {
        return FAIL(self, "a KPuzzle definition needs \"orbits\", an array of at least one%s",
                    json_is_object(orbits) ? "; an object there is the format's old form" : "");
    }
    FW_TRY(FW_NEW(self->in.pool, self->sets, count));
    FW_TRY(FW_NEW(self->in.pool, self->orientations, count));
    self->in.sets = self->sets;
    for (size_t at = 0; at < count; at++) {
        FW_TRY(read_orbit(self, json_array_get(orbits, at)));
    }
    return FW_OK;
}

static fw_status read_row(const kpuzzle_reader *self, const json_t *array, size_t slots,
                          const orbit_row *row) {
    if (json_array_size(array) != slots) {
        return FAIL(self, "\"%s\" must be an array of %zu numbers", row->key, slots);
    }
    for (size_t slot = 0; slot < slots; slot++) {
        size_t number;
        FW_TRY(read_number(self, json_array_get(array, slot), row->key, 0, row->most, &number));
        row->numbers[slot] = (uint8_t)number;
    }
    return FW_OK;
}

/* A row may be left out. So any other key is refused: it may be that row, misspelt. */
static fw_status read_rows(const kpuzzle_reader *self, json_t *object, size_t slots,
                           const orbit_row *rows, size_t count) {
    const char *key;
    json_t *array;
    if (object && !json_is_object(object)) {
        return FAIL(self, "this must be an object with \"%s\" and \"%s\"", rows[0].key,
                    rows[1].key);
    }
    json_object_foreach(object, key, array) {
        const orbit_row *row = rows;
        while (row < rows + count && strcmp(row->key, key) != 0) {
            row++;
        }
        if (row == rows + count) {
            return FAIL(self, "\"%.60s\" is not a key here, as \"%s\" and \"%s\" are", key,
                        rows[0].key, rows[1].key);
        }
        FW_TRY(json_is_null(array) ? FW_OK : read_row(self, array, slots, row));
    }
    return FW_OK;
}

/* cubing.js ignores an orbit that "orbits" does not list. Where a listed one is missing too, the
 * name is probably misspelt. */
static fw_status check_orbit_names(kpuzzle_reader *self, json_t *object) {
    const char *key;
    const char *unknown = NULL;
    json_t *value;
    size_t known = 0;
    if (!json_is_object(object)) {
        return FAIL(self, "this must be an object with a key for each orbit");
    }
    json_object_foreach(object, key, value) {
        size_t first;
        bool listed = fw_find_set(&self->in, key, &first) != NULL;
        known += listed;
        unknown = listed ? unknown : key;
    }
    if (unknown && known < self->in.set_count) {
        return FAIL(self, "\"orbits\" has no %.60s", unknown);
    }
    if (!unknown || (self->ignored && strcmp(self->ignored, unknown) == 0)) {
        return FW_OK;
    }
    self->ignored = unknown;
    return NOTE(self, "\"orbits\" has no %.60s, so that is ignored", unknown);
}

/* A piece's orientation counts modulo its orientationMod, where 0 is the orbit's own number. A set
 * has one modulus, and pieces whose twist is ignored, so it can hold 1 and one other value. */
static fw_status apply_moduli(const kpuzzle_reader *self, fw_puzzle_set *set, size_t first,
                              const uint8_t *moduli) {
    const uint8_t *pieces = self->solved + first;
    uint8_t *twists = self->solved + self->in.slots + first;
    size_t shared = 0;
    for (size_t slot = 0; set->twists > 1 && slot < set->slots; slot++) {
        size_t modulus = moduli[slot] ? moduli[slot] : set->twists;
        size_t twin = (size_t)((const uint8_t *)memchr(pieces, pieces[slot], set->slots) - pieces);
        if (set->twists % modulus != 0) {
            return FAIL(self, "an \"orientationMod\" of %zu does not divide the %zu orientations",
                        modulus, set->twists);
        }
        if (modulus > 1 && shared && modulus != shared) {
            return FAIL(self,
                        "fewest cannot count orientations modulo both %zu and %zu in one orbit",
                        shared, modulus);
        }
        if ((modulus == 1) != (moduli[twin] == 1)) {
            return FAIL(self, "the pieces numbered %u need the same \"orientationMod\"",
                        pieces[slot]);
        }
        shared = modulus > 1 ? modulus : shared;
        twists[slot] = (uint8_t)(modulus > 1 ? twists[slot] % modulus : FW_ANY_TWIST);
    }
    set->twists = shared ? shared : set->twists;
    return FW_OK;
}

static fw_status read_pattern(kpuzzle_reader *self, json_t *pattern) {
    FW_TRY(check_orbit_names(self, pattern));
    FW_TRY(fw_make_identity(&self->in, &self->solved));
    fw_puzzle_set *set = self->sets;
    for (size_t first = 0; first < self->in.slots; first += set++->slots) {
        uint8_t moduli[FW_MAX_SET_SLOTS] = {0};
        orbit_row rows[] = {{"pieces", UINT8_MAX, self->solved + first},
                            {"orientation", set->twists - 1, self->solved + self->in.slots + first},
                            {"orientationMod", set->twists, moduli}};
        json_t *orbit = json_object_get(pattern, set->name);
        FW_TRY(within(self, set->name, read_rows(self, orbit, set->slots, rows, 3)));
        FW_TRY(within(self, set->name, apply_moduli(self, set, first, moduli)));
    }
    return FW_OK;
}

static fw_status read_effect(kpuzzle_reader *self, json_t *given, fw_puzzle_move *move) {
    uint8_t *effect;
    FW_TRY(check_orbit_names(self, given));
    FW_TRY(fw_make_identity(&self->in, &effect));
    const fw_puzzle_set *set = self->sets;
    for (size_t first = 0; first < self->in.slots; first += set++->slots) {
        uint8_t *twists = effect + self->in.slots + first;
        orbit_row rows[] = {{"permutation", set->slots - 1, effect + first},
                            {"orientationDelta", self->orientations[set - self->sets] - 1, twists}};
        json_t *orbit = json_object_get(given, set->name);
        FW_TRY(within(self, set->name, read_rows(self, orbit, set->slots, rows, 2)));
        for (size_t slot = 0; slot < set->slots; slot++) {
            twists[slot] = (uint8_t)(twists[slot] % set->twists);
        }
    }
    move->effect = effect;
    return FW_OK;
}

static fw_status read_sequence(const kpuzzle_reader *self, const json_t *given,
                               fw_puzzle_move *move) {
    if (!json_is_string(given)) {
        return FAIL(self, "this must be moves in quotes, such as \"[x: U]\"");
    }
    return copy(self, json_string_value(given), &move->sequence);
}

static fw_status add_move(kpuzzle_reader *self, const char *name, json_t *given, bool derived) {
    char origin[400];
    FW_TRY(fw_poll(self->in.text.context, NULL, 0, 0));
    if (self->move_count == FW_MAX_PUZZLE_MOVES) {
        return FAIL(self, "a puzzle may have at most %d moves", FW_MAX_PUZZLE_MOVES);
    }
    FW_TRY(FW_RESERVE(self->in.pool, self->moves, self->move_count + 1));
    fw_puzzle_move *move = &self->moves[self->move_count++];
    *move = (fw_puzzle_move){.hidden = fw_is_rotation(name)};
    (void)snprintf(origin, sizeof origin, "%.256s: %s: %.60s", self->in.text.name,
                   derived ? "derivedMoves" : "moves", name);
    FW_TRY(copy(self, origin, &move->origin));
    FW_TRY(copy(self, name, &move->name));
    return within(self, name,
                  derived ? read_sequence(self, given, move) : read_effect(self, given, move));
}

/* Whether a name is another's with a count or a prime, as y2 is where there is a y. */
static bool names_power(const kpuzzle_reader *self, const char *name) {
    char base[256];
    size_t size = FW_MIN(strlen(name), sizeof base - 1);
    while (size > 0 && strchr("0123456789'", name[size - 1])) {
        size--;
    }
    (void)snprintf(base, sizeof base, "%.*s", (int)size, name);
    return name[size] &&
           (json_object_get(self->defined, base) || json_object_get(self->derived, base));
}

/* As in cubing.js, a name means first a power of another move, then an entry of "moves". */
static fw_status read_moves(kpuzzle_reader *self, bool derived) {
    json_t *moves = derived ? self->derived : self->defined;
    const char *name;
    json_t *given;
    if (!json_is_object(moves) || (!derived && json_object_size(moves) == 0)) {
        return FAIL(self, "this must be an object with a key for each move");
    }
    json_object_foreach(moves, name, given) {
        if (names_power(self, name)) {
            FW_TRY(
                NOTE(self, "%.60s means a power of another move, so its entry is ignored", name));
        } else if (!derived || !json_object_get(self->defined, name)) {
            FW_TRY(add_move(self, name, given, derived));
        }
    }
    return FW_OK;
}

static fw_status read_definition(kpuzzle_reader *self, const json_t *root) {
    json_t *pattern = json_object_get(root, "defaultPattern");
    self->defined = json_object_get(root, "moves");
    self->derived = json_object_get(root, "derivedMoves");
    FW_TRY(read_orbits(self, json_object_get(root, "orbits")));
    if (!pattern || !self->defined) {
        return FAIL(self, "a KPuzzle definition needs \"%s\"",
                    pattern ? "moves" : "defaultPattern");
    }
    FW_TRY(within(self, "defaultPattern", read_pattern(self, pattern)));
    FW_TRY(within(self, "moves", read_moves(self, false)));
    return self->derived && !json_is_null(self->derived)
               ? within(self, "derivedMoves", read_moves(self, true))
               : FW_OK;
}

fw_status fw_parse_kpuzzle(fw_pool *pool, const fw_text *text, fw_puzzle_options *options,
                           fw_notes *notes) {
    kpuzzle_reader self = {.in = {.pool = pool, .text = *text}, .notes = notes};
    json_t *root;
    FW_TRY(fw_json_parse(&self.in.text, text->rest + strlen(text->rest), &root));
    fw_status status = within(&self, text->name, read_definition(&self, root));
    json_decref(root);
    options->sets = self.sets;
    options->set_count = self.in.set_count;
    options->solved = self.solved;
    options->moves = self.moves;
    options->move_count = self.move_count;
    return status;
}
