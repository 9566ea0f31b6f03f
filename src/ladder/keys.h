/* The rule of the ladder: what a letter is, and when two words are one move apart. */
#ifndef FW_LADDER_KEYS_H
#define FW_LADDER_KEYS_H

#include <string.h>

#include "base/hash.h"
#include "base/utf8.h"
#include "fewest/ladder.h"

/* A word in the form in which it is compared. A zero byte follows its `size` bytes. */
typedef struct fw_key {
    const char *bytes;
    uint16_t size;
    uint16_t length; /* in letters */
} fw_key;

static inline size_t fw_letter_size(const char *letter) {
    size_t size = 1;
    while (fw_utf8_continues(letter[size]) || letter[size] == FW_JOIN ||
           letter[size - 1] == FW_JOIN) {
        size++;
    }
    return size;
}

/* A word's hash is the sum of a term for each letter and place, so that blanking a letter is one
 * subtraction. With every place taken as 0, the sum is the same for anagrams. */
static inline uint64_t fw_letter_term(const char *letter, size_t size, size_t place) {
    uint64_t value = size == 1 ? (unsigned char)*letter : fw_hash_bytes(letter, size);
    return fw_mix(value + ((uint64_t)(place + 1) << 32));
}

/* The first letter is at `place`, and each next one `step` further: 1, or 0 for anagrams. */
uint64_t fw_key_hash(fw_key key, size_t place, size_t step);

static inline bool fw_key_equal(fw_key a, fw_key b) {
    return a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0;
}

/* Whether two keys are the same but for `a_gap` and `b_gap` bytes at byte `at` of both. */
static inline bool fw_equal_around(fw_key a, size_t a_gap, fw_key b, size_t b_gap, size_t at) {
    return a.size - a_gap == b.size - b_gap && memcmp(a.bytes, b.bytes, at) == 0 &&
           memcmp(a.bytes + at + a_gap, b.bytes + at + b_gap, a.size - at - a_gap) == 0;
}

bool fw_is_anagram(fw_key a, fw_key b);

/* Whether one of the edits turns the first word into the second, which is another word. */
bool fw_one_move(unsigned edits, fw_key from, fw_key to);

/* The edits that undo these. */
static inline unsigned fw_edits_reversed(unsigned edits) {
    bool one_way = !(edits & FW_INSERT) != !(edits & FW_DELETE);
    return one_way ? edits ^ (FW_INSERT | FW_DELETE) : edits;
}

/* Whether the edits allow a word of one length to become a word of the other, in many moves. */
static inline bool fw_length_reachable(unsigned edits, size_t from, size_t to) {
    return to == from || (edits & (to > from ? FW_INSERT : FW_DELETE));
}

/* Makes a word's key, in `buffer` (FW_MAX_WORD + 1 bytes) unless the word is its own key. */
fw_status fw_key_make(fw_context *context, const fw_words_options *options, const char *word,
                      char *buffer, fw_key *key);

/* The key without the letter at byte `at`, or with that letter after the next, in `buffer`. */
fw_key fw_key_without(fw_key key, size_t at, char *buffer);
fw_key fw_key_swapped(fw_key key, size_t at, char *buffer);

#endif
