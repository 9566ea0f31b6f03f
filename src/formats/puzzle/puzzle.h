/* Puzzle definitions (.tws or KPuzzle JSON) and scrambles (.scr or a plain list), which
 * docs/puzzle-files.md describes.
 * The text is read as records, so that a comment may be in any encoding. It is used up, and what is
 * read lies in it and in the pool. */
#ifndef FW_FORMATS_PUZZLE_PUZZLE_H
#define FW_FORMATS_PUZZLE_PUZZLE_H

#include "fewest/puzzle.h"
#include "formats/notes.h"
#include "formats/text/text.h"

/* Fills in the definition for fw_puzzle_create, whose errors about a move then name its line too.
 * The choice of moves is left as it is. What twsearch loads but is probably a slip gets a note. */
fw_status fw_parse_puzzle(fw_pool *pool, const fw_text *text, fw_puzzle_options *options,
                          fw_notes *notes);

typedef struct fw_scramble {
    const char *name;
    uint8_t *position; /* it has passed fw_puzzle_check */
} fw_scramble;

fw_status fw_parse_scrambles(fw_pool *pool, const fw_text *text, const fw_puzzle *puzzle,
                             fw_scramble **scrambles, size_t *count);

/* fw_puzzle_parse for a position that may have been pasted, such as "board = [[1,2],[3,0]]". */
fw_status fw_parse_position(fw_pool *pool, const fw_puzzle *puzzle, const char *text,
                            uint8_t *position);

/* fw_puzzle_apply for moves separated by any of Unicode's spaces. Those become plain ones in place.
 */
fw_status fw_apply_words(fw_context *context, const fw_puzzle *puzzle, char *moves,
                         uint8_t *position);

#endif
