/* Moves and positions as people type or paste them, on the command line or in a file. */
#include "base/utf8.h"
#include "formats/puzzle/blocks.h"
#include "formats/text/pasted.h"

fw_status fw_apply_words(fw_context *context, const fw_puzzle *puzzle, char *moves,
                         uint8_t *position) {
    FW_TRY(fw_poll(context, NULL, 0, 0));
    for (char *at = moves; *at;) {
        char *end = fw_skip_space(at);
        for (; at < end; at++) {
            *at = (char)(*at == '\n' || *at == '\r' ? '\n' : ' ');
        }
        at += *at != '\0';
    }
    return fw_puzzle_apply(context, puzzle, moves, position);
}

fw_status fw_parse_position(fw_pool *pool, const fw_puzzle *puzzle, const char *text,
                            uint8_t *position) {
    size_t size = strlen(text);
    /* As typed first: a blank's mark, such as #, means something else in code. */
    fw_status status = fw_puzzle_parse(pool->context, puzzle, text, position);
    if (status != FW_ERROR_ARGUMENT || fw_utf8_span(text, size) < size) {
        return status;
    }
    char *copy;
    FW_TRY(fw_copy_text(pool, text, size, &copy));
    fw_normalise_pasted(copy, FW_PASTED_GRID);
    fw_ascii_punctuation(copy);
    for (char *at = copy; (at = strpbrk(at, "\"'")); at += 1 + strcspn(at + 1, ",]\n")) {
        if (at[1] == *at || (at[1] == ' ' && at[2] == *at)) { /* a program's blank */
            at[1] = '_';
        }
    }
    return fw_puzzle_parse(pool->context, puzzle, copy, position);
}
