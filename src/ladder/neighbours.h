/* The listed words that are one move from a word, listed or not. */
#ifndef FW_LADDER_NEIGHBOURS_H
#define FW_LADDER_NEIGHBOURS_H

#include "ladder/moves.h"

/* Appends the words that a listed word leads to (forward) or comes from (backward), each once. */
fw_status fw_linked_words(fw_pool *pool, const fw_words *words, fw_side side, uint32_t word,
                          fw_numbers *out);

/* Replaces `out` by the same for a word that is not in the list. */
fw_status fw_words_near(fw_pool *pool, const fw_words *words, fw_side side, fw_key key,
                        fw_numbers *out);

#endif
