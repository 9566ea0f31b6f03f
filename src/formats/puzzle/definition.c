/* Reads a .tws puzzle. Pieces keep the file's own numbers, so that answers show them as it does. */

#include "formats/puzzle/blocks.h"

enum {
    LAST_ILLEGAL_PIECE = 64 /* in twsearch */
};

typedef struct tws_reader {
    fw_puzzle_text in;
    fw_notes *notes;
    size_t statements;
    fw_puzzle_set *sets;
    uint8_t *solved;
    fw_puzzle_move *moves;
    size_t move_count;
    fw_puzzle_illegal *illegal;
    size_t illegal_count;
} tws_reader;

typedef struct tws_statement {
    const char *word;
    const char *usage;
    fw_status (*read)(tws_reader *self, const struct tws_statement *kind);
    bool after_solved;
    unsigned first_number;
} tws_statement;

/* Nothing uses the name, so it may be any text. */
static fw_status skip_name(tws_reader *self, const tws_statement *kind) {
    (void)kind;
    self->in.rest += strlen(self->in.rest);
    return FW_OK;
}

#define NOTE(self, format, ...)                                                                   \
    ((self)->notes->count < FW_MOST_PUZZLE_NOTES                                                  \
         ? fw_add_note((self)->in.pool, (self)->notes, "line %zu: " format, (self)->in.text.line, \
                       __VA_ARGS__)                                                               \
         : FW_OK)

static fw_status take_number(tws_reader *self, const tws_statement *kind, const char *what,
                             size_t most, size_t *number) {
    char *word;
    FW_TRY(fw_take_word(&self->in, kind->usage, &word));
    return fw_take_number(&self->in, word, what, 1, most, number);
}

static fw_status read_set(tws_reader *self, const tws_statement *kind) {
    fw_puzzle_text *in = &self->in;
    char *name;
    size_t first;
    FW_TRY(fw_take_word(in, kind->usage, &name));
    if (fw_find_set(in, name, &first)) {
        FW_TRY(NOTE(self, "set %.60s is defined twice; blocks mean the first", name));
    }
    fw_puzzle_set set = {.name = name};
    FW_TRY(take_number(self, kind, "a set's size", FW_MAX_SET_SLOTS, &set.slots));
    FW_TRY(take_number(self, kind, "the count of orientations", FW_MAX_TWISTS, &set.twists));
    in->slots += set.slots;
    if (in->slots > FW_MAX_PUZZLE_SLOTS) {
        return FW_TEXT_FAIL(&in->text, "a puzzle may have at most %d slots", FW_MAX_PUZZLE_SLOTS);
    }
    FW_TRY(FW_RESERVE(in->pool, self->sets, in->set_count + 1));
    self->sets[in->set_count++] = set;
    in->sets = self->sets;
    return FW_OK;
}

static fw_status check_identical_pieces(void *user, const fw_puzzle_set *set, size_t first,
                                        bool had_twists) {
    const tws_reader *self = user;
    const uint8_t *pieces = self->solved + first;
    uint8_t *twists = self->solved + self->in.slots + first;
    for (size_t slot = 0; had_twists && slot < set->slots; slot++) {
        size_t twin = (size_t)((const uint8_t *)memchr(pieces, pieces[slot], set->slots) - pieces);
        if (set->twists == 1) { /* then 0 and '?' are the same */
            twists[slot] = twists[twin];
        } else if ((twists[slot] == FW_ANY_TWIST) != (twists[twin] == FW_ANY_TWIST)) {
            return FW_REFUSE(self->in.text.context,
                             "the pieces in slots %zu and %zu are identical, so both need '?' or "
                             "neither",
                             twin + 1, slot + 1);
        }
    }
    return FW_OK;
}

static fw_status read_solved(tws_reader *self, const tws_statement *kind) {
    if (self->in.set_count == 0) {
        return FW_TEXT_FAIL(&self->in.text, "a Set must come before %s", kind->word);
    }
    FW_TRY(fw_take_end_of_line(&self->in, kind->usage));
    FW_TRY(fw_make_identity(&self->in, &self->solved));
    fw_block_form form = {kind->first_number, false, check_identical_pieces, self};
    return fw_read_block(&self->in, &form, self->solved);
}

static bool is_defined(const tws_reader *self, const char *name) {
    for (size_t at = 0; at < self->move_count; at++) {
        if (strcmp(self->moves[at].name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* twsearch searches both moves of one name, and means the first by it. So that a solution can be
 * followed, the second gets its line's number, as in R@12_. Its powers are R@12_2 and so on. */
static fw_status rename_repeat(tws_reader *self, char **name) {
    char renamed[240];
    if (!is_defined(self, *name)) {
        return FW_OK;
    }
    (void)snprintf(renamed, sizeof renamed, "%.200s@%zu_", *name, self->in.text.line);
    FW_TRY(NOTE(self, "move %.60s is defined twice; this one is called %s", *name, renamed));
    return fw_copy_text(self->in.pool, renamed, strlen(renamed), name);
}

static fw_status add_move(tws_reader *self, const tws_statement *kind, fw_puzzle_move **move) {
    fw_puzzle_text *in = &self->in;
    char *name;
    char *origin;
    char place[300];
    FW_TRY(fw_take_word(in, kind->usage, &name));
    if (self->move_count == FW_MAX_PUZZLE_MOVES) {
        return FW_TEXT_FAIL(&in->text, "a puzzle may have at most %d moves", FW_MAX_PUZZLE_MOVES);
    }
    bool rotation = fw_is_rotation(name);
    FW_TRY(rename_repeat(self, &name));
    (void)snprintf(place, sizeof place, "%.256s:%zu", in->text.name, in->text.line);
    FW_TRY(fw_copy_text(in->pool, place, strlen(place), &origin));
    FW_TRY(FW_RESERVE(in->pool, self->moves, self->move_count + 1));
    *move = &self->moves[self->move_count++];
    **move = (fw_puzzle_move){.name = name, .hidden = rotation, .origin = origin};
    return FW_OK;
}

/* A Move block lists twists by the slot that a piece leaves. The library wants the slot entered. */
static void list_by_slot_entered(const fw_puzzle_text *in, uint8_t *effect) {
    const fw_puzzle_set *set = in->sets;
    for (size_t first = 0; first < in->slots; first += set++->slots) {
        uint8_t left[FW_MAX_SET_SLOTS];
        memcpy(left, effect + in->slots + first, set->slots);
        for (size_t slot = first; slot < first + set->slots; slot++) {
            effect[in->slots + slot] = left[effect[slot]];
        }
    }
}

static fw_status read_move(tws_reader *self, const tws_statement *kind) {
    fw_puzzle_move *move;
    uint8_t *effect;
    FW_TRY(add_move(self, kind, &move));
    FW_TRY(fw_take_end_of_line(&self->in, kind->usage));
    FW_TRY(fw_make_identity(&self->in, &effect));
    FW_TRY(fw_read_block(
        &self->in, &(fw_block_form){.first_number = kind->first_number, .move = true}, effect));
    if (kind->first_number == 1) {
        list_by_slot_entered(&self->in, effect);
    }
    move->effect = effect;
    return FW_OK;
}

/* The words are joined again in place, with plain spaces. */
static fw_status read_sequence(tws_reader *self, const tws_statement *kind) {
    fw_puzzle_move *move;
    char *first;
    FW_TRY(add_move(self, kind, &move));
    FW_TRY(fw_take_word(&self->in, kind->usage, &first));
    char *end = first + strlen(first);
    for (char *word = fw_next_word(&self->in.rest); word; word = fw_next_word(&self->in.rest)) {
        end = fw_join_word(end, word);
    }
    move->sequence = first;
    return FW_OK;
}

static fw_status read_alias(tws_reader *self, const tws_statement *kind) {
    fw_puzzle_move *move;
    char *other;
    FW_TRY(add_move(self, kind, &move));
    FW_TRY(fw_take_word(&self->in, kind->usage, &other));
    move->sequence = other;
    move->hidden = true;
    return FW_OK;
}

/* `slot` counts from 1 in the set that starts at `first`. */
static fw_status forbid_piece(tws_reader *self, const tws_statement *kind, const fw_puzzle_set *set,
                              size_t first, size_t slot) {
    uint8_t pieces[UINT8_MAX + 1];
    size_t count = fw_list_pieces(self->solved + first, set->slots, pieces);
    size_t piece;
    FW_TRY(take_number(self, kind, "a piece, counted without gaps,",
                       FW_MAX(count, LAST_ILLEGAL_PIECE), &piece));
    if (piece > count) {
        return NOTE(self,
                    "%.60s has no piece %zu, counting from 1 without gaps, so that forbids nothing",
                    set->name, piece);
    }
    if (self->solved[first + slot - 1] == pieces[piece - 1]) {
        FW_TRY(NOTE(
            self, "this rule forbids the solved position, which has piece %zu in slot %zu of %.60s",
            piece, slot, set->name));
    }
    FW_TRY(FW_RESERVE(self->in.pool, self->illegal, self->illegal_count + 1));
    self->illegal[self->illegal_count++] = (fw_puzzle_illegal){first + slot - 1, pieces[piece - 1]};
    return FW_OK;
}

static fw_status read_illegal(tws_reader *self, const tws_statement *kind) {
    fw_puzzle_text *in = &self->in;
    const char *name = fw_next_word(&in->rest);
    const char *slot_word = fw_next_word(&in->rest);
    if (!*in->rest) {
        return NOTE(self, "this rule names no piece, so it forbids nothing; write '%s'",
                    kind->usage);
    }
    size_t first;
    size_t slot;
    const fw_puzzle_set *set = fw_find_set(in, name, &first);
    if (!set) {
        return FW_TEXT_FAIL(&in->text, "there is no set %.60s", name);
    }
    FW_TRY(fw_take_number(in, slot_word, "the slot", 1, set->slots, &slot));
    while (*in->rest) {
        FW_TRY(forbid_piece(self, kind, set, first, slot));
    }
    return FW_OK;
}

static const tws_statement STATEMENTS[] = {
    {"Name", "Name TEXT", skip_name, false, 0},
    {"Set", "Set NAME SLOTS ORIENTATIONS", read_set, false, 0},
    {"Solved", "Solved", read_solved, false, 1},
    {"StartState", "StartState", read_solved, false, 0},
    {"Move", "Move NAME", read_move, true, 1},
    {"MoveTransformation", "MoveTransformation NAME", read_move, true, 0},
    {"MoveSequence", "MoveSequence NAME MOVE...", read_sequence, true, 0},
    {"MoveAlias", "MoveAlias NAME MOVE", read_alias, true, 0},
    {"Illegal", "Illegal SET SLOT PIECE...", read_illegal, true, 0},
};

static fw_status read_statement(tws_reader *self) {
    fw_puzzle_text *in = &self->in;
    for (const tws_statement *kind = STATEMENTS; kind < STATEMENTS + FW_COUNT_OF(STATEMENTS);
         kind++) {
        if (!fw_word_is(in, kind->word)) {
            continue;
        }
        if (kind->read != skip_name && kind->after_solved != (self->solved != NULL)) {
            return FW_TEXT_FAIL(&in->text, "%s cannot come %s the Solved block", kind->word,
                                self->solved ? "after" : "before");
        }
        FW_TRY(kind->read(self, kind));
        return fw_take_end_of_line(in, kind->usage);
    }
    if (self->statements == 0 && strstr(in->text.rest, "\"orbits\"")) {
        return FW_TEXT_FAIL(&in->text, "KPuzzle JSON must have nothing before its '{'");
    }
    return FW_TEXT_FAIL(&in->text,
                        "'%.40s' starts no statement of a puzzle, as Set, Solved and Move do%s",
                        in->word, fw_statement_hint(in->word, self->statements == 0));
}

/* Commas may part the moves of a sequence. In square brackets they make a commutator, unless such
 * brackets are part of the moves' names. */
static void blank_commas(const tws_reader *self) {
    bool in_names = false;
    for (size_t move = 0; move < self->move_count; move++) {
        in_names |= strpbrk(self->moves[move].name, "[]") != NULL;
    }
    for (size_t move = 0; move < self->move_count; move++) {
        ptrdiff_t depth = 0;
        for (char *at = (char *)self->moves[move].sequence; at && *at; at++) {
            depth += (*at == '[') - (*at == ']');
            *at = (char)(*at == ',' && (in_names || depth <= 0) ? ' ' : *at);
        }
    }
}

static fw_status parse_tws(fw_pool *pool, const fw_text *text, fw_puzzle_options *options,
                           fw_notes *notes) {
    tws_reader self = {.in = {.pool = pool, .text = *text}, .notes = notes};
    FW_TRY(fw_prepare_statements(text));
    for (fw_next_statement(&self.in); self.in.word; fw_next_statement(&self.in)) {
        FW_TRY(read_statement(&self));
        self.statements++;
    }
    if (self.move_count == 0) {
        return FW_TEXT_FAIL(&self.in.text, "the puzzle has no %s",
                            self.solved ? "Move"
                            : self.sets ? "Solved block"
                                        : "Set");
    }
    blank_commas(&self);
    options->sets = self.sets;
    options->set_count = self.in.set_count;
    options->solved = self.solved;
    options->moves = self.moves;
    options->move_count = self.move_count;
    options->illegal = self.illegal;
    options->illegal_count = self.illegal_count;
    return FW_OK;
}

fw_status fw_parse_puzzle(fw_pool *pool, const fw_text *text, fw_puzzle_options *options,
                          fw_notes *notes) {
    options->struct_size = sizeof *options;
    options->builtin = NULL;
    options->illegal_count = 0;
    bool json = *fw_skip_space(text->rest) == '{';
    return (json ? fw_parse_kpuzzle : parse_tws)(pool, text, options, notes);
}
