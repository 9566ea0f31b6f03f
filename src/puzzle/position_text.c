/* Reads a position as people type it, and writes one. */
#include <stdio.h>

#include "base/utf8.h"
#include "puzzle/cube/cube.h"

/* What stands for the blank of sliding tiles, besides 0 and the number after the last tile. */
static const char *const BLANKS[] = {"_", "__", "-",  "--",    ".",     "..",   "*",
                                     "#", "?",  "x",  "xx",    "b",     "e",    "o",
                                     "□", "·",  "-1", "blank", "empty", "none", "null"};

typedef struct position_text {
    const char *rest;
    bool run_together; /* each character is a number */
    bool letters;      /* A is 10, B is 11 and so on, since no number has two digits */
    size_t tiles;      /* the slots of a puzzle that has a blank, or 0 */
} position_text;

/* Finds the next word, and returns its size; 0 after the last. */
static size_t next_word(position_text *text, const char **word) {
    *word = text->rest + strspn(text->rest, FW_POSITION_SPACES);
    size_t size = strcspn(*word, FW_POSITION_SPACES);
    if (text->run_together && size > 0) {
        for (size = 1; fw_utf8_continues((*word)[size]);) {
            size++;
        }
    }
    text->rest = *word + size;
    return size;
}

static bool is_blank(const char *word, size_t size) {
    char small[8] = "";
    for (size_t at = 0; at < size && size < sizeof small; at++) {
        small[at] = (char)(word[at] >= 'A' && word[at] <= 'Z' ? word[at] - 'A' + 'a' : word[at]);
    }
    return fw_find_name(BLANKS, FW_COUNT_OF(BLANKS), small) < FW_COUNT_OF(BLANKS);
}

/* A word's number, or SIZE_MAX. */
static size_t number_of(const position_text *text, const char *word, size_t size) {
    size_t number = 0;
    size_t digits = 0;
    for (; digits < FW_MIN(size, 4) && word[digits] >= '0' && word[digits] <= '9'; digits++) {
        number = number * 10 + (size_t)(word[digits] - '0');
    }
    int letter = *word | 0x20;
    if (digits < size) {
        bool counts = text->letters && size == 1 && letter >= 'a' && letter <= 'z';
        number = counts ? (size_t)(letter - 'a' + 10) : SIZE_MAX;
    }
    bool blank = text->tiles && number >= text->tiles &&
                 ((digits == size && number == text->tiles) || is_blank(word, size));
    return blank ? 0 : number;
}

/* Reads `count` numbers that start at `least`, or with `twists` question marks too. */
static fw_status read_numbers(fw_context *context, position_text *text, unsigned least, bool twists,
                              size_t count, uint8_t *numbers) {
    for (size_t at = 0; at < count; at++) {
        const char *word;
        size_t size = next_word(text, &word);
        size_t number = number_of(text, word, size);
        bool any = twists && size == 1 && *word == '?';
        if (!any && number - least > (twists ? FW_MAX_TWISTS : UINT8_MAX)) {
            return FW_REFUSE(context, "'%.*s' is not a %s, counting from %u", (int)FW_MIN(size, 40),
                             word, twists ? "twist" : "piece", least);
        }
        numbers[at] = any ? FW_ANY_TWIST : (uint8_t)(number - least);
    }
    return FW_OK;
}

static fw_status read_set(fw_context *context, const fw_puzzle *puzzle, const fw_puzzle_set *set,
                          size_t first, position_text *text, bool with_twists, uint8_t *position) {
    uint8_t *pieces = position + first;
    uint8_t *twists = memset(pieces + puzzle->slots, 0, set->slots);
    FW_TRY(read_numbers(context, text, puzzle->ops->first_number, false, set->slots, pieces));
    if (with_twists && set->twists > 1) {
        FW_TRY(read_numbers(context, text, 0, true, set->slots, twists));
    }
    bool untwistable[FW_PIECE_NUMBERS];
    fw_mark_untwistable(puzzle, set, first, untwistable);
    for (size_t slot = 0; slot < set->slots; slot++) {
        twists[slot] = untwistable[pieces[slot]] ? FW_ANY_TWIST : twists[slot];
    }
    return FW_OK;
}

typedef struct word_count {
    size_t words;
    size_t shortest;
    size_t longest;
} word_count;

static word_count count_words(position_text text) {
    word_count count = {.shortest = SIZE_MAX};
    const char *word;
    for (size_t size; (size = next_word(&text, &word)); count.words++) {
        count.shortest = FW_MIN(count.shortest, size);
        count.longest = FW_MAX(count.longest, size);
    }
    return count;
}

/* The greatest number that a position's text can hold. */
static size_t greatest_number(const fw_puzzle *puzzle) {
    size_t greatest = puzzle->pegs;
    for (size_t slot = 0; slot < puzzle->slots; slot++) {
        greatest = FW_MAX(greatest, puzzle->solved[slot] + (size_t)puzzle->ops->first_number);
    }
    for (size_t at = 0; at < puzzle->set_count; at++) {
        greatest = FW_MAX(greatest, puzzle->sets[at].twists - 1);
    }
    return greatest;
}

/* Decides what a word is, so that there are as many as the puzzle needs. Where a number may have
 * two digits, only words of one length, such as rows, are taken apart. */
static fw_status find_words(fw_context *context, const fw_puzzle *puzzle, position_text *text,
                            size_t *count) {
    size_t with_twists = puzzle->slots;
    for (size_t at = 0; at < puzzle->set_count; at++) {
        with_twists += puzzle->sets[at].twists > 1 ? puzzle->sets[at].slots : 0;
    }
    bool large = greatest_number(puzzle) > 9;
    word_count spaced = count_words(*text);
    text->run_together = spaced.words != puzzle->slots && spaced.words != with_twists &&
                         (!large || spaced.shortest == spaced.longest);
    text->letters = large && (text->run_together || spaced.longest == 1);
    *count = count_words(*text).words;
    if (*count == puzzle->slots || *count == with_twists) {
        return FW_OK;
    }
    char other[80] = "";
    if (with_twists > puzzle->slots) {
        (void)snprintf(other, sizeof other, ", or %zu with each set's twists after its pieces",
                       with_twists);
    }
    return FW_REFUSE(context, "the position needs %zu numbers%s, but has %zu", puzzle->slots, other,
                     large ? spaced.words : *count);
}

/* For a text that has not as many numbers as a position. Digits may be colours too. */
static bool is_facelets(const fw_puzzle *puzzle, const char *text) {
    return puzzle->cube && (text[strspn(text, FW_POSITION_SPACES "0123456789")] != '\0' ||
                            fw_count_facelets(text) == fw_facelet_count(puzzle->cube));
}

fw_status fw_puzzle_parse(fw_context *context, const fw_puzzle *puzzle, const char *text,
                          uint8_t *position) {
    fw_context fallback;
    context = fw_enter(context, &fallback);
    FW_TRY(fw_require(context, puzzle, "the puzzle"));
    FW_TRY(fw_require(context, text, "the text"));
    FW_TRY(fw_require(context, position, "the place for the position"));
    position_text words = {.rest = text, .tiles = puzzle->ops->has_blank ? puzzle->slots : 0};
    size_t count;
    fw_status status = find_words(context, puzzle, &words, &count);
    if (status != FW_OK) {
        return is_facelets(puzzle, text) ? fw_read_facelets(context, puzzle->cube, text, position)
                                         : status;
    }
    const fw_puzzle_set *set = puzzle->sets;
    for (size_t first = 0; first < puzzle->slots; first += set++->slots) {
        FW_TRY(read_set(context, puzzle, set, first, &words, count > puzzle->slots, position));
    }
    return fw_puzzle_check(context, puzzle, position);
}

static char *write_number(char *text, unsigned number) {
    return text + snprintf(text, sizeof "256 ", "%u ", number);
}

static char *write_sign(char *text, char sign) {
    text[0] = sign;
    text[1] = ' ';
    return text + 2;
}

void fw_puzzle_spell(const fw_puzzle *puzzle, const uint8_t *position, char *text) {
    const fw_puzzle_set *set = puzzle->sets;
    for (size_t first = 0; first < puzzle->slots; first += set++->slots) {
        text = first > 0 ? write_sign(text, '|') : text;
        for (size_t slot = 0; slot < set->slots; slot++) {
            text = write_number(text, position[first + slot] + puzzle->ops->first_number);
        }
        for (size_t slot = 0; set->twists > 1 && slot < set->slots; slot++) {
            uint8_t twist = position[puzzle->slots + first + slot];
            text = slot == 0 ? write_sign(text, '/') : text;
            text = twist == FW_ANY_TWIST ? write_sign(text, '?') : write_number(text, twist);
        }
    }
    text[-1] = '\0';
}
