/* What the puzzle formats share: lines of words, and blocks of pieces and twists. */
#ifndef FW_FORMATS_PUZZLE_BLOCKS_H
#define FW_FORMATS_PUZZLE_BLOCKS_H

#include <string.h>

#include "formats/puzzle/puzzle.h"
#include "formats/text/text.h"

/* Only the first few are kept, since a faulty generator may make thousands. */
enum {
    FW_MOST_PUZZLE_NOTES = 5
};

typedef struct fw_puzzle_text {
    fw_pool *pool;
    fw_text text;
    char *word; /* the first of the current line; NULL at the end */
    char *rest; /* of that line */
    const fw_puzzle_set *sets;
    size_t set_count;
    size_t slots;
} fw_puzzle_text;

typedef struct fw_block_form {
    unsigned first_number; /* of a piece: 0 or 1 */
    bool move;             /* each set must be a permutation, and has no '?' */
    /* Called for each set that is read, unless NULL. Its errors get the line of the pieces. */
    fw_status (*check)(void *user, const fw_puzzle_set *set, size_t first, bool had_twists);
    void *user;
} fw_block_form;

/* Cuts the next word off a text; NULL after the last. */
char *fw_next_word(char **rest);

/* Moves a later word of a line back to `end`, after one plain space, and returns the new end. */
static inline char *fw_join_word(char *end, const char *word) {
    size_t size = strlen(word);
    *end++ = ' ';
    return (char *)memmove(end, word, size + 1) + size;
}

/* Turns words of control characters into spaces, as twsearch reads them, and refuses a byte of an
 * unknown encoding outside the comments and the puzzle's name. */
fw_status fw_prepare_statements(const fw_text *text);

/* Moves on to the next line that is neither blank nor a comment. */
void fw_next_statement(fw_puzzle_text *self);

/* What to add to an error about a word, in case it was meant as a comment. */
const char *fw_comment_hint(const char *word);

/* The same for a word that starts a line, which may be a title or a row of CSV. */
const char *fw_statement_hint(const char *word, bool first);

/* Takes the next word of the line, which `usage` shows in full for the error. */
fw_status fw_take_word(fw_puzzle_text *self, const char *usage, char **word);
fw_status fw_take_end_of_line(fw_puzzle_text *self, const char *usage);

/* Reads a decimal from `least` to `most`. */
fw_status fw_take_number(fw_puzzle_text *self, const char *word, const char *what, size_t least,
                         size_t most, size_t *number);

/* The set of that name, or NULL; `first` becomes the number of its first slot. */
const fw_puzzle_set *fw_find_set(const fw_puzzle_text *self, const char *name, size_t *first);

/* Fails if the file has ended, or a new statement begun, inside the block opened on that line. */
fw_status fw_expect_more(fw_puzzle_text *self, size_t opened);

/* Reads from the line after the current one to End, over a position that holds the defaults. */
fw_status fw_read_block(fw_puzzle_text *self, const fw_block_form *form, uint8_t *position);

/* Lists the distinct pieces of a set in increasing order, and returns how many there are. */
size_t fw_list_pieces(const uint8_t *solved, size_t slots, uint8_t pieces[UINT8_MAX + 1]);

/* Makes the position, or effect, in which every piece is in its own slot. */
fw_status fw_make_identity(const fw_puzzle_text *in, uint8_t **position);

/* Whether a move's name is that of a rotation, such as x, y2 or Uv, which is not searched. */
bool fw_is_rotation(const char *name);

/* The forms that fw_parse_puzzle and fw_parse_scrambles hand on: JSON, and a plain list. */
fw_status fw_parse_kpuzzle(fw_pool *pool, const fw_text *text, fw_puzzle_options *options,
                           fw_notes *notes);
fw_status fw_read_scramble_list(fw_puzzle_text *in, const fw_puzzle *puzzle,
                                fw_scramble **scrambles, size_t *count);

/* Passes on a status, and if it is bad input puts "file:line: " before the cause. */
static inline fw_status fw_on_this_line(const fw_puzzle_text *self, fw_status status) {
    if (status == FW_ERROR_ARGUMENT) {
        fw_text_locate(&self->text);
    }
    return status;
}

static inline bool fw_word_is(const fw_puzzle_text *self, const char *word) {
    return self->word && strcmp(self->word, word) == 0;
}

#endif
