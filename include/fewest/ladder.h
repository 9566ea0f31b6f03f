/* Word ladders.
 *
 * One move makes one edit, by default changing one letter. The words between the ends must be in
 * the list; the ends need not be. Of several shortest ladders the result holds the first when their
 * words' keys are compared as bytes.
 *
 * In a result, fw_result_text is a word as the list spells it (an unlisted end, as it was given),
 * and fw_result_state is a uint32_t that only tells the words of that result apart. */
#ifndef FEWEST_LADDER_H
#define FEWEST_LADDER_H

#include "fewest/search.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FW_MAX_WORD 1024 /* bytes in a word, and in its key */
#define FW_JOIN '\xFF'   /* see fw_key_function */

enum {
    FW_SUBSTITUTE = 1, /* change one letter */
    FW_INSERT = 2,     /* add one letter */
    FW_DELETE = 4,     /* drop one letter */
    FW_SWAP = 8,       /* exchange two neighbouring letters */
    FW_ANAGRAM = 16    /* rearrange the letters */
};

/* Writes a word's key and returns its size. The key is the form in which the word is compared, such
 * as its lower case. The buffer has FW_MAX_WORD bytes; return a larger size to refuse the word. A
 * key is UTF-8, and each code point is a letter, unless the byte FW_JOIN ties it to the letter
 * before, as for an accent. Threads that query one list call it at the same time. */
typedef size_t fw_key_function(void *user, const char *word, char *key);

typedef struct fw_words_options {
    size_t struct_size;
    unsigned edits;       /* any of the above; default: FW_SUBSTITUTE */
    fw_key_function *key; /* default: the word itself; it and `user` must outlive the list */
    void *user;
    size_t length; /* keep only the words of this many letters; default: all */
    /* Keep only the words that a ladder from this word could use, judging by their length. With
     * substitution alone, those are the words of the same length. */
    const char *like;
    /* One frequency for each word. Of several shortest ladders, the search then prefers those whose
     * rarest word, not counting the ends, is the most frequent. */
    const double *frequencies;
} fw_words_options;

typedef struct fw_ladder_options {
    size_t struct_size;
    bool strict;              /* the last word must be in the list too */
    const char *const *avoid; /* words that no ladder may contain, even as an end */
    size_t avoid_count;
} fw_ladder_options;

/* An indexed word list. It is immutable, and may be queried from many threads. */
typedef struct fw_words fw_words;

/* The one-call form, with every default. The caller frees the result.
 * Errors and cost: those of fw_words_create and fw_words_ladder. */
FW_API fw_status fw_word_ladder(fw_context *context, const char *const *list, size_t count,
                                const char *from, const char *to, fw_result **result);

/* Copies and indexes a list, which the caller frees with fw_words_free. Words with the same key are
 * one word, with the sum of their frequencies; it is spelt as its key if the list has that
 * spelling, else as it first appears. Empty words are left out.
 * Errors: ARGUMENT (a word that is NULL, too long or not UTF-8), MEMORY, LIMIT, CANCELLED.
 * Cost: time and memory proportional to the number of letters. */
FW_API fw_status fw_words_create(fw_context *context, const char *const *list, size_t count,
                                 const fw_words_options *options, fw_words **words);

/* Frees a list. NULL is allowed. */
FW_API void fw_words_free(fw_words *words);

/* The number of distinct words. */
FW_API size_t fw_words_count(const fw_words *words);

/* The word with that number, or NULL past the last; it belongs to the list. Words are numbered by
 * their length, then as they were given. */
FW_API const char *fw_words_text(const fw_words *words, size_t number);

/* Gives a word's number, or SIZE_MAX if it is not listed.
 * Errors: ARGUMENT (too long, or not UTF-8). Cost: one look-up. */
FW_API fw_status fw_words_find(fw_context *context, const fw_words *words, const char *word,
                               size_t *number);

/* Finds the fewest moves from one word to another. The caller frees the result. When there is no
 * ladder, fw_result_reason says which end is cut off and how large its component is.
 * Errors: ARGUMENT (an empty, too long or badly encoded word; FW_METHOD_GUIDED), MEMORY.
 * Cost: proportional to the words visited. A query also needs one byte for each word of the list. A
 * context keeps those bytes between queries; without one, each query allocates them. */
FW_API fw_status fw_words_ladder(fw_context *context, const fw_words *words, const char *from,
                                 const char *to, const fw_ladder_options *rules,
                                 const fw_search_options *options, fw_result **result);

#ifdef __cplusplus
}
#endif
#endif
