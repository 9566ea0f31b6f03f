/* A word list as a graph: its components, its diameter, and pairs of words for setting puzzles.
 * Words are given by their numbers (see fw_words_text), and an array has fw_words_count items. */
#ifndef FEWEST_SURVEY_H
#define FEWEST_SURVEY_H

#include "fewest/ladder.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FW_UNREACHED UINT32_MAX

/* Two words are joined when a move leads from either to the other. */
typedef struct fw_survey {
    uint64_t words;
    uint64_t edges; /* pairs of joined words */
    uint64_t components;
    uint64_t isolated; /* words joined to none */
    uint64_t largest;  /* words in the largest component */
} fw_survey;

typedef struct fw_word_pair {
    size_t from;
    size_t to;
    uint64_t moves;
} fw_word_pair;

typedef struct fw_pairs_options {
    size_t struct_size;
    bool unique; /* only pairs with exactly one shortest ladder */
    uint64_t seed;
    uint64_t most_moves; /* accept pairs from `moves` to this many apart; default: `moves` */
    /* Take both words of each pair from these, such as a list of common words; default: any word.
     * Moves are still counted in the whole list. Words that the list lacks are skipped. */
    const char *const *ends;
    size_t end_count;
} fw_pairs_options;

/* Counts words, edges and components. For each word, `degrees` gets its number of neighbours, and
 * `components` gets the lowest word number in its component. Either array may be NULL.
 * Errors: ARGUMENT, MEMORY, LIMIT, CANCELLED. Cost: about linear in the index. */
FW_API fw_status fw_words_survey(fw_context *context, const fw_words *words, fw_survey *survey,
                                 uint32_t *degrees, uint32_t *components);

/* Fills `distances` with the fewest moves from a word to each listed word, or FW_UNREACHED where
 * there is no ladder. The word itself need not be in the list.
 * Errors: ARGUMENT, MEMORY, LIMIT, CANCELLED. Cost: linear in the index. */
FW_API fw_status fw_words_distances(fw_context *context, const fw_words *words, const char *from,
                                    uint32_t *distances);

/* Finds the longest of all shortest ladders, and gives its moves and its two ends. The same list
 * always gives the same pair. Errors: ARGUMENT (an empty list), MEMORY, LIMIT, CANCELLED.
 * Cost: a few searches on a real dictionary. At worst, and always with one-way edits, it takes one
 * search for every 64 words. */
FW_API fw_status fw_words_diameter(fw_context *context, const fw_words *words, fw_word_pair *ends);

/* Picks up to `most` random pairs of words whose shortest ladder has `moves` moves, and sets
 * `count`. The options can widen that to a range, and restrict the words. No pair is repeated, and
 * as many as possible start from different words. It finds fewer than `most` only if there are no
 * more. The same seed gives the same pairs, whatever the order of `ends`.
 * Errors: ARGUMENT, MEMORY, LIMIT, CANCELLED. Cost: a search for each start tried. */
FW_API fw_status fw_words_pairs(fw_context *context, const fw_words *words, uint64_t moves,
                                const fw_pairs_options *options, fw_word_pair *pairs, size_t most,
                                size_t *count);

#ifdef __cplusplus
}
#endif
#endif
