#include "formats/puzzle/blocks.h"

#include <stdlib.h>

static const char *const STATEMENTS[] = {
    "Name",         "Set",       "Solved",  "StartState", "Move",        "MoveTransformation",
    "MoveSequence", "MoveAlias", "Illegal", "Scramble",   "ScrambleAlg", "ScrambleState",
    "CPOS"};

char *fw_next_word(char **rest) {
    char *word = fw_skip_space(*rest);
    char *end = word;
    while (*end && !fw_is_space(end)) {
        end++;
    }
    *rest = fw_skip_space(end);
    *end = '\0';
    return *word ? word : NULL;
}

static void blank_control_words(char *line, const char *end) {
    while (line < end) {
        size_t size = strcspn(line, " \t\n");
        size_t controls = 0;
        while (controls < size && (unsigned char)line[controls] < ' ') {
            controls++;
        }
        memset(line, ' ', controls == size ? size : 0);
        line += size + (line + size < end);
    }
}

fw_status fw_prepare_statements(const fw_text *text) {
    fw_text place = *text;
    for (char *at = text->rest; *at; at += *at == '\n') {
        char *line = at;
        bool unused = *at == '#' || (strncmp(at, "Name", 4) == 0 && fw_is_space(at + 4));
        for (place.line++; *at && *at != '\n'; at++) {
            if (*at == FW_STRAY_BYTE && !unused) {
                return FW_TEXT_FAIL(
                    &place, "this is neither UTF-8 nor Latin-1; name its encoding with --encoding");
            }
            *at =
                (char)(*at == '\x1A' ? ' ' : *at); /* DOS's end of file, left in by joining files */
        }
        blank_control_words(line, at);
    }
    return FW_OK;
}

void fw_next_statement(fw_puzzle_text *self) {
    self->word = NULL;
    while (!self->word && (self->rest = fw_next_line(&self->text))) {
        self->word = *self->rest == '#' ? NULL : fw_next_word(&self->rest);
    }
}

const char *fw_comment_hint(const char *word) {
    return *word == '#' ? "; '#' starts a comment only in the first column" : "";
}

const char *fw_statement_hint(const char *word, bool first) {
    if (*word != '#' && (strpbrk(word, ",;\"") || strstr(word, "“"))) {
        return "; part words by spaces, without commas, semicolons or quotes";
    }
    return first && *word != '#' ? "; a title needs '#' before it" : fw_comment_hint(word);
}

fw_status fw_take_word(fw_puzzle_text *self, const char *usage, char **word) {
    *word = fw_next_word(&self->rest);
    return *word ? FW_OK : FW_TEXT_FAIL(&self->text, "the line ends early; write '%s'", usage);
}

fw_status fw_take_end_of_line(fw_puzzle_text *self, const char *usage) {
    const char *word = fw_next_word(&self->rest);
    return word ? FW_TEXT_FAIL(&self->text, "'%.40s' is too much; the line is '%.60s'%s", word,
                               usage, fw_comment_hint(word))
                : FW_OK;
}

static const char *number_hint(const char *word) {
    bool plain = fw_only_digits(word);
    bool joined = plain && strlen(word) > 3;
    return *word == '#' || (plain && !joined) || !strpbrk(word, "0123456789")
               ? fw_comment_hint(word)
               : "; write digits alone, with spaces between the numbers";
}

fw_status fw_take_number(fw_puzzle_text *self, const char *word, const char *what, size_t least,
                         size_t most, size_t *number) {
    *number = strtoul(word, NULL, 10);
    if (!fw_only_digits(word) || *number < least || *number > most) {
        return FW_TEXT_FAIL(&self->text, "%s must be a number from %zu to %zu, not '%.40s'%s", what,
                            least, most, word, number_hint(word));
    }
    return FW_OK;
}

const fw_puzzle_set *fw_find_set(const fw_puzzle_text *self, const char *name, size_t *first) {
    *first = 0;
    for (size_t at = 0; at < self->set_count; *first += self->sets[at++].slots) {
        if (strcmp(self->sets[at].name, name) == 0) {
            return &self->sets[at];
        }
    }
    return NULL;
}

fw_status fw_expect_more(fw_puzzle_text *self, size_t opened) {
    bool over = !self->word;
    for (size_t at = 0; at < FW_COUNT_OF(STATEMENTS); at++) {
        over |= fw_word_is(self, STATEMENTS[at]);
    }
    return over ? FW_TEXT_FAIL(&self->text, "End is missing from the block that line %zu opens",
                               opened)
                : FW_OK;
}

static fw_status read_item(fw_puzzle_text *self, const fw_block_form *form,
                           const fw_puzzle_set *set, bool twists, const char *word, uint8_t *item) {
    size_t least = twists ? 0 : form->first_number;
    size_t most = twists ? set->twists - 1 : form->move ? least + set->slots - 1 : UINT8_MAX;
    const char *piece = form->move ? "the move is no permutation: a piece" : "a piece";
    size_t number = FW_ANY_TWIST;
    if (!twists || form->move || strcmp(word, "?") != 0) {
        FW_TRY(fw_take_number(self, word, twists ? "an orientation" : piece, least, most, &number));
    }
    *item = (uint8_t)(number - least);
    return FW_OK;
}

static fw_status read_row(fw_puzzle_text *self, const fw_block_form *form, const fw_puzzle_set *set,
                          bool twists, uint8_t *row) {
    size_t count = 0;
    for (const char *word = self->word; word; word = fw_next_word(&self->rest), count++) {
        uint8_t spare;
        FW_TRY(read_item(self, form, set, twists, word, count < set->slots ? &row[count] : &spare));
    }
    if (count != set->slots) {
        return FW_TEXT_FAIL(&self->text, "%.60s needs %zu %s on one line, not %zu", set->name,
                            set->slots, twists ? "orientations" : "pieces", count);
    }
    for (size_t slot = 1; form->move && !twists && slot < count; slot++) {
        if (memchr(row, row[slot], slot)) {
            return FW_TEXT_FAIL(&self->text, "the move is no permutation of %.60s: %u comes twice",
                                set->name, row[slot] + form->first_number);
        }
    }
    return FW_OK;
}

/* A set's name may be a number, but then it stands alone on its line. */
static bool starts_twists(const fw_puzzle_text *self, const fw_puzzle_set *set) {
    size_t first;
    if (!self->word || !strchr("0123456789?-", *self->word)) {
        return false;
    }
    return *self->rest || !fw_find_set(self, self->word, &first) ||
           (set->slots == 1 && self->word[strspn(self->word, "0123456789?")] == '\0');
}

/* Starts on a set's name, and ends on the line after its numbers. */
static fw_status read_set(fw_puzzle_text *self, const fw_block_form *form, const fw_puzzle_set *set,
                          size_t first, uint8_t *position) {
    FW_TRY(fw_take_end_of_line(self, set->name));
    fw_next_statement(self);
    if (!self->word || fw_word_is(self, "End")) {
        return FW_TEXT_FAIL(&self->text, "the line of pieces of %.60s is missing", set->name);
    }
    FW_TRY(read_row(self, form, set, false, position + first));
    memset(position + self->slots + first, 0, set->slots);
    size_t pieces_line = self->text.line;
    fw_next_statement(self);
    bool twists = starts_twists(self, set);
    FW_TRY(twists ? read_row(self, form, set, true, position + self->slots + first) : FW_OK);
    fw_status status = form->check ? form->check(form->user, set, first, twists) : FW_OK;
    if (status != FW_OK) {
        self->text.line = pieces_line;
        return fw_on_this_line(self, status);
    }
    if (twists) {
        fw_next_statement(self);
    }
    return FW_OK;
}

fw_status fw_read_block(fw_puzzle_text *self, const fw_block_form *form, uint8_t *position) {
    size_t opened = self->text.line;
    bool seen[FW_MAX_PUZZLE_SLOTS] = {false};
    FW_TRY(fw_poll(self->text.context, NULL, 0, 0));
    for (fw_next_statement(self); !fw_word_is(self, "End");) {
        size_t first;
        const fw_puzzle_set *set = self->word ? fw_find_set(self, self->word, &first) : NULL;
        if (!set) {
            FW_TRY(fw_expect_more(self, opened));
            return FW_TEXT_FAIL(&self->text, "'%.40s' is neither End nor a set such as %.60s%s",
                                self->word, self->sets->name, fw_comment_hint(self->word));
        }
        if (seen[first]) {
            return FW_TEXT_FAIL(&self->text, "%.60s comes twice in one block; is End missing?",
                                set->name);
        }
        seen[first] = true;
        FW_TRY(read_set(self, form, set, first, position));
    }
    return fw_take_end_of_line(self, "End");
}

size_t fw_list_pieces(const uint8_t *solved, size_t slots, uint8_t pieces[UINT8_MAX + 1]) {
    size_t count = 0;
    for (int piece = 0; piece <= UINT8_MAX; piece++) {
        if (memchr(solved, piece, slots)) {
            pieces[count++] = (uint8_t)piece;
        }
    }
    return count;
}

fw_status fw_make_identity(const fw_puzzle_text *in, uint8_t **position) {
    FW_TRY(FW_NEW_ZEROED(in->pool, *position, 2 * in->slots));
    uint8_t *piece = *position;
    for (const fw_puzzle_set *set = in->sets; set < in->sets + in->set_count; set++) {
        for (size_t slot = 0; slot < set->slots; slot++) {
            *piece++ = (uint8_t)slot;
        }
    }
    return FW_OK;
}

bool fw_is_rotation(const char *name) {
    if (*name && strchr("xyz", *name)) {
        return name[1] == '\0' || strcmp(name + 1, "2") == 0 || strcmp(name + 1, "'") == 0;
    }
    size_t capitals = strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
    return capitals > 0 && strcmp(name + capitals, "v") == 0;
}
