#include "puzzle/twisty/notation.h"

#include <stdlib.h>

#define MARKS "()[],:"

enum {
    MOST_DEPTH = 100,
    MOST_DIGITS = 9
};

/* An open bracket. A commutator or a conjugate has two parts, and a group one. */
typedef struct open_bracket {
    char mark;
    char separator; /* the , or : once it has been read */
    uint8_t *first;
    uint8_t *second;
} open_bracket;

typedef struct notation_reader {
    const fw_notation *notation;
    fw_pool *work;
    size_t size; /* of an effect */
    uint8_t *position;
    uint8_t *scratch; /* three effects */
    open_bracket open[MOST_DEPTH];
    size_t depth;
} notation_reader;

fw_status fw_take_amount(fw_context *context, const char **text, fw_amount *amount) {
    bool before = **text == '\'';
    const char *number = *text + before;
    size_t digits = strspn(number, "0123456789");
    if (digits > MOST_DIGITS) {
        return FW_REFUSE(context, "a repeat has at most %d digits, unlike '%.20s'", MOST_DIGITS,
                         number);
    }
    bool after = !before && number[digits] == '\'';
    *amount = (fw_amount){digits ? strtoull(number, NULL, 10) : 1, before || after};
    *text = number + digits + after;
    return FW_OK;
}

/* What the next move is applied to. */
static uint8_t *current(const notation_reader *self) {
    if (self->depth == 0) {
        return self->position;
    }
    const open_bracket *bracket = &self->open[self->depth - 1];
    return bracket->separator ? bracket->second : bracket->first;
}

static void apply(const notation_reader *self, const uint8_t *effect, fw_amount amount,
                  uint8_t *position) {
    const fw_twisty *twisty = self->notation->twisty;
    uint8_t *inverse = self->scratch + 2 * self->size;
    if (amount.inverse) {
        fw_effect_invert(twisty, effect, inverse);
    }
    fw_effect_apply(twisty, amount.inverse ? inverse : effect, amount.times, position,
                    self->scratch);
}

static fw_status read_opening(notation_reader *self, char mark) {
    if (self->depth == MOST_DEPTH) {
        return FW_REFUSE(self->work->context, "brackets may nest at most %d deep", MOST_DEPTH);
    }
    open_bracket *bracket = &self->open[self->depth++];
    FW_TRY(bracket->first ? FW_OK : FW_NEW(self->work, bracket->first, 2 * self->size));
    *bracket = (open_bracket){mark, '\0', bracket->first, bracket->first + self->size};
    fw_effect_identity(self->notation->twisty, bracket->first);
    fw_effect_identity(self->notation->twisty, bracket->second);
    return FW_OK;
}

static fw_status read_separator(notation_reader *self, char mark) {
    open_bracket *bracket = self->depth ? &self->open[self->depth - 1] : NULL;
    if (!bracket || bracket->mark != '[' || bracket->separator) {
        return FW_REFUSE(self->work->context,
                         "'%c' is out of place: spaces part moves, and each pair of square "
                         "brackets has one ',' or ':', as in [F: [R, U]]",
                         mark);
    }
    bracket->separator = mark;
    return FW_OK;
}

/* Makes the bracket's first part into the whole: A B A', and for a commutator B' after that. */
static void join_parts(const notation_reader *self, const open_bracket *bracket) {
    uint8_t *undo = self->scratch + 2 * self->size;
    fw_effect_invert(self->notation->twisty, bracket->first, undo);
    apply(self, bracket->second, (fw_amount){1, false}, bracket->first);
    apply(self, undo, (fw_amount){1, false}, bracket->first);
    if (bracket->separator == ',') {
        apply(self, bracket->second, (fw_amount){1, true}, bracket->first);
    }
}

static fw_status read_closing(notation_reader *self, char mark, const char **rest) {
    fw_context *context = self->work->context;
    char opening = mark == ')' ? '(' : '[';
    if (self->depth == 0 || self->open[self->depth - 1].mark != opening) {
        return FW_REFUSE(context, "'%c' closes no '%c'", mark, opening);
    }
    const open_bracket *bracket = &self->open[--self->depth];
    if (mark == ']' && !bracket->separator) { /* some write [r] for a rotation */
        return FW_REFUSE(context, "square brackets need a ',' or a ':', as in [R, U] and [R: U]; "
                                  "group moves with round ones");
    }
    if (**rest == 'x' && strspn(*rest + 1, "0123456789") > 0) {
        return FW_REFUSE(context,
                         "'%c%.2s' may be a repeat or a rotation; leave the x out, or put a space "
                         "before it",
                         mark, *rest);
    }
    fw_amount amount;
    FW_TRY(fw_take_amount(context, rest, &amount));
    if (bracket->separator) {
        join_parts(self, bracket);
    }
    apply(self, bracket->first, amount, current(self));
    return FW_OK;
}

static fw_status read_mark(notation_reader *self, char **word) {
    char mark = *(*word)++;
    const char *rest = *word;
    FW_TRY(strchr("([", mark)   ? read_opening(self, mark)
           : strchr(",:", mark) ? read_separator(self, mark)
                                : read_closing(self, mark, &rest));
    *word += rest - *word;
    return FW_OK;
}

/* Plays the word up to its next mark. */
static fw_status read_moves(notation_reader *self, char **word) {
    char *end = *word + strcspn(*word, MARKS);
    char mark = *end;
    *end = '\0';
    FW_TRY(self->notation->play(self->notation, *word, current(self), self->scratch));
    *end = mark;
    *word = end;
    return FW_OK;
}

/* Keyboards and word processors have many marks that pass for an apostrophe. */
static void straighten_primes(char *word) {
    static const char *const PRIMES[] = {"’", "‘", "′", "´", "ʼ", "＇", "`"};
    char *out = word;
    while (*word) {
        size_t size = 0;
        for (size_t at = 0; at < FW_COUNT_OF(PRIMES) && size == 0; at++) {
            size = strncmp(word, PRIMES[at], strlen(PRIMES[at])) == 0 ? strlen(PRIMES[at]) : 0;
        }
        *out++ = (char)(size ? '\'' : *word);
        word += FW_MAX(size, 1);
    }
    *out = '\0';
}

static fw_status read_line(notation_reader *self, char *line) {
    const fw_notation *notation = self->notation;
    char *comment = NULL;
    for (char *word; !comment && (word = fw_next_move_name(&line));) {
        FW_TRY(fw_spend(notation->context, FW_PROBE_WORK * self->size));
        if (notation->is_move && notation->is_move(notation, word)) {
            FW_TRY(notation->play(notation, word, current(self), self->scratch));
            continue;
        }
        comment = strstr(word, "//");
        if (comment) {
            *comment = '\0';
        }
        for (straighten_primes(word); *word;) {
            FW_TRY(fw_spend(notation->context, FW_PROBE_WORK * self->size));
            FW_TRY(strchr(MARKS, *word) ? read_mark(self, &word) : read_moves(self, &word));
        }
    }
    return FW_OK;
}

static fw_status read_text(notation_reader *self, const char *text) {
    char *rest;
    FW_TRY(fw_copy_text(self->work, text, strlen(text), &rest));
    FW_TRY(FW_NEW(self->work, self->scratch, 3 * self->size));
    while (*rest) {
        FW_TRY(read_line(self, fw_next_move_line(&rest)));
    }
    return self->depth == 0 ? FW_OK
                            : FW_REFUSE(self->work->context, "a '%c' is not closed",
                                        self->open[self->depth - 1].mark);
}

fw_status fw_play_notation(const fw_notation *notation, const char *text, uint8_t *position) {
    fw_pool work = fw_pool_make(notation->context);
    notation_reader self = {notation, &work, .size = 2 * notation->twisty->slot_count};
    self.position = position;
    return fw_pool_finish(&work, read_text(&self, text));
}
