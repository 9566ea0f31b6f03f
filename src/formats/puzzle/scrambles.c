/* Reads a .scr file, whose entries give a position by moves, piece by piece, or as CPOS text. */
#include "formats/puzzle/blocks.h"
#include "puzzle/model.h"

static const char BASE_62[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

typedef struct scr_reader {
    fw_puzzle_text in;
    const fw_puzzle *puzzle;
    const uint8_t *solved;
    uint8_t *position; /* of the entry being read */
} scr_reader;

/* Joins the first word to the rest of its line again, since a bracket may span them. */
static char *whole_line(const fw_puzzle_text *in) {
    if (*in->rest) {
        fw_join_word(in->word + strlen(in->word), in->rest);
    }
    return in->word;
}

static fw_status read_moves(scr_reader *self) {
    fw_puzzle_text *in = &self->in;
    size_t opened = in->text.line;
    memcpy(self->position, fw_puzzle_start(self->puzzle), 2 * in->slots);
    for (fw_next_statement(in); !fw_word_is(in, "End"); fw_next_statement(in)) {
        fw_status status = in->word ? fw_apply_words(in->text.context, self->puzzle, whole_line(in),
                                                     self->position)
                                    : FW_ERROR_ARGUMENT;
        if (status == FW_ERROR_ARGUMENT && in->word) {
            in->word[strcspn(in->word, " ")] = '\0';
        }
        FW_TRY(status == FW_ERROR_ARGUMENT ? fw_expect_more(in, opened) : FW_OK);
        FW_TRY(fw_on_this_line(in, status));
    }
    return FW_OK;
}

/* Gives '?' to the pieces of a set that have it when solved. */
static void mark_ignored(scr_reader *self, const fw_puzzle_set *set, size_t first) {
    for (size_t slot = first; slot < first + set->slots; slot++) {
        const uint8_t *home = memchr(self->solved + first, self->position[slot], set->slots);
        if (home && home[self->in.slots] == FW_ANY_TWIST) {
            self->position[self->in.slots + slot] = FW_ANY_TWIST;
        }
    }
}

/* If the solved pieces are 2, 5 and 9, a scramble may call them 0, 1 and 2. This maps them back. */
static void ranks_to_pieces(scr_reader *self, const fw_puzzle_set *set, size_t first) {
    uint8_t *given = self->position + first;
    uint8_t own[UINT8_MAX + 1];
    uint8_t pieces[UINT8_MAX + 1];
    size_t count = fw_list_pieces(self->solved + first, set->slots, pieces);
    if (fw_list_pieces(given, set->slots, own) == count && own[count - 1] == count - 1) {
        for (size_t slot = 0; slot < set->slots; slot++) {
            given[slot] = pieces[given[slot]];
        }
    }
}

static fw_status check_set(void *user, const fw_puzzle_set *set, size_t first, bool had_twists) {
    scr_reader *self = user;
    ranks_to_pieces(self, set, first);
    if (!had_twists || set->twists == 1) {
        memset(self->position + self->in.slots + first, 0, set->slots);
        mark_ignored(self, set, first);
    }
    return fw_puzzle_check(self->in.text.context, self->puzzle, self->position);
}

static fw_status read_state(scr_reader *self, unsigned first_number) {
    size_t slots = self->in.slots;
    for (size_t slot = 0; slot < slots; slot++) {
        self->position[slot] = self->solved[slot];
        self->position[slots + slot] =
            self->solved[slots + slot] == FW_ANY_TWIST ? FW_ANY_TWIST : 0;
    }
    fw_block_form form = {first_number, false, check_set, self};
    return fw_read_block(&self->in, &form, self->position);
}

static fw_status read_digits(scr_reader *self, const char **text, size_t count, size_t *value) {
    for (*value = 0; count > 0; count--, ++*text) {
        const char *digit = **text ? strchr(BASE_62, **text) : NULL;
        if (!digit) {
            return FW_TEXT_FAIL(&self->in.text, "the CPOS text %s",
                                **text ? "has a character other than 0-9, A-Z and a-z"
                                       : "is too short for this puzzle");
        }
        *value = *value * 62 + (size_t)(digit - BASE_62);
    }
    return FW_OK;
}

static fw_status read_compact_set(scr_reader *self, const char **text, const fw_puzzle_set *set,
                                  size_t first) {
    uint8_t pieces[UINT8_MAX + 1];
    size_t count = fw_list_pieces(self->solved + first, set->slots, pieces);
    for (size_t slot = first; slot < first + set->slots; slot++) {
        size_t value;
        FW_TRY(read_digits(self, text, set->slots * set->twists > 62 ? 2 : 1, &value));
        if (value / set->twists >= count) {
            return FW_TEXT_FAIL(&self->in.text, "%.60s has no piece %zu, counting from 1",
                                set->name, value / set->twists + 1);
        }
        self->position[slot] = pieces[value / set->twists];
        self->position[self->in.slots + slot] = (uint8_t)(value % set->twists);
    }
    mark_ignored(self, set, first);
    return FW_OK;
}

static fw_status read_compact(scr_reader *self, const char *text) {
    fw_puzzle_text *in = &self->in;
    const fw_puzzle_set *set = in->sets;
    for (size_t first = 0; first < in->slots; first += set++->slots) {
        FW_TRY(read_compact_set(self, &text, set, first));
    }
    if (*text) {
        return FW_TEXT_FAIL(&in->text, "the CPOS text is too long for this puzzle");
    }
    return fw_on_this_line(in, fw_puzzle_check(in->text.context, self->puzzle, self->position));
}

/* Pancakes, tiles and Hanoi have a set that no file could name, such as "the tower". */
static bool has_named_sets(const fw_puzzle_text *in) {
    return !strchr(in->sets->name, ' ');
}

/* Only a defined move or a power of one counts, since a name such as "case B" or "(1)" may well
 * read as a cube's notation. */
static bool is_move(const scr_reader *self, const char *word) {
    uint8_t position[8 * FW_MAX_PUZZLE_SLOTS];
    char copy[256];
    (void)snprintf(copy, sizeof copy, "%s", word);
    memcpy(position, fw_puzzle_start(self->puzzle), 2 * self->in.slots);
    return self->puzzle->ops->play(self->in.text.context, self->puzzle,
                                   fw_next_move_name(&(char *){copy}), position,
                                   position + 2 * self->in.slots) == FW_OK;
}

/* A name may have several words, which are joined again in place. A move among them is refused,
 * since it was probably meant to be made. */
static fw_status take_rest_of_name(scr_reader *self, const char *usage, char *name) {
    char *end = name + strlen(name);
    for (char *word; (word = fw_next_word(&self->in.rest));) {
        if (is_move(self, word)) {
            return FW_TEXT_FAIL(&self->in.text,
                                "'%.40s' is too much; the line is '%s', and moves go below it",
                                word, usage);
        }
        end = fw_join_word(end, word);
    }
    return FW_OK;
}

static fw_status read_entry(scr_reader *self, bool first, fw_scramble *entry) {
    fw_puzzle_text *in = &self->in;
    bool compact = fw_word_is(in, "CPOS");
    bool moves = fw_word_is(in, "ScrambleAlg");
    bool from_one = fw_word_is(in, "Scramble");
    if (!compact && !moves && !from_one && !fw_word_is(in, "ScrambleState") &&
        !fw_word_is(in, "StartState")) {
        return FW_TEXT_FAIL(&in->text,
                            "'%.40s' starts no entry, as ScrambleAlg, Scramble, ScrambleState and "
                            "CPOS do%s",
                            in->word,
                            is_move(self, in->word)
                                ? "; put moves between the lines 'ScrambleAlg NAME' and 'End'"
                                : fw_statement_hint(in->word, first));
    }
    if (!moves && !has_named_sets(in)) {
        return FW_TEXT_FAIL(
            &in->text,
            "this puzzle takes ScrambleAlg entries, not %s; give a position with --state",
            in->word);
    }
    const char *usage = compact ? "CPOS TEXT" : moves ? "ScrambleAlg NAME" : "Scramble NAME";
    char *name;
    FW_TRY(fw_take_word(in, usage, &name));
    FW_TRY(compact ? fw_take_end_of_line(in, usage) : take_rest_of_name(self, usage, name));
    FW_TRY(FW_NEW(in->pool, self->position, 2 * in->slots));
    *entry = (fw_scramble){name, self->position};
    return compact ? read_compact(self, name)
           : moves ? read_moves(self)
                   : read_state(self, from_one);
}

/* A file is a .scr file if any of its lines starts an entry. That may be in a spreadsheet's cells,
 * which its reader then refuses by name. */
static bool has_entries(const char *text) {
    static const char *const WORDS[] = {"ScrambleAlg", "Scramble", "ScrambleState", "StartState",
                                        "CPOS"};
    for (text = fw_skip_space(text); *text; text = fw_skip_space(fw_line_after(text))) {
        const char *word = text + strspn(text, "0123456789,;\"");
        for (size_t at = 0; at < FW_COUNT_OF(WORDS); at++) {
            size_t size = strlen(WORDS[at]);
            if (strncmp(word, WORDS[at], size) == 0 &&
                (strchr(",;\"", word[size]) || fw_is_space(word + size))) {
                return true;
            }
        }
    }
    return false;
}

static fw_status read_entries(scr_reader *self, fw_scramble **scrambles, size_t *count) {
    for (fw_next_statement(&self->in); self->in.word; fw_next_statement(&self->in)) {
        FW_TRY(FW_RESERVE(self->in.pool, *scrambles, *count + 1));
        FW_TRY(read_entry(self, *count == 0, &(*scrambles)[*count]));
        ++*count;
    }
    return FW_OK;
}

fw_status fw_parse_scrambles(fw_pool *pool, const fw_text *text, const fw_puzzle *puzzle,
                             fw_scramble **scrambles, size_t *count) {
    scr_reader self = {.in = {.pool = pool, .text = *text, .slots = fw_puzzle_slots(puzzle)},
                       .puzzle = puzzle,
                       .solved = fw_puzzle_solved(puzzle)};
    self.in.sets = fw_puzzle_sets(puzzle, &self.in.set_count);
    *scrambles = NULL;
    *count = 0;
    FW_TRY(fw_prepare_statements(text));
    FW_TRY(has_entries(text->rest) ? read_entries(&self, scrambles, count)
                                   : fw_read_scramble_list(&self.in, puzzle, scrambles, count));
    return *count ? FW_OK : FW_TEXT_FAIL(&self.in.text, "the file has no scramble");
}
