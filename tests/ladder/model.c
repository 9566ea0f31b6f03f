#include "model.h"

#include <string.h>

#include "support.h"

/* A letter is a byte from 1. Some are spelt with several bytes, and one is "a" with a mark that the
 * key function joins to it. In text and in keys, they sort alike. */
static const char *spelling_of(char letter) {
    static const char *const ODD[] = {"a", "b", "中", "a\xF3\xA0\x84\x80", "é"};
    static const char PLAIN[] =
        "c\0d\0e\0f\0g\0h\0i\0j\0k\0l\0m\0n\0o\0p\0q\0r\0s\0t\0u\0v\0w\0x\0y\0z\0{";
    return letter <= 5 ? ODD[letter - 1] : PLAIN + 2 * (letter - 6);
}

static size_t join_marks(void *user, const char *word, char *key) {
    (void)user;
    size_t size = 0;
    for (; *word; word++) {
        if (*word == '\xF3') {
            key[size++] = FW_JOIN;
        }
        key[size++] = *word;
    }
    return size;
}

static bool is_deletion(const char *longer, const char *shorter) {
    for (size_t gap = 0; strlen(longer) == strlen(shorter) + 1 && longer[gap]; gap++) {
        if (strncmp(longer, shorter, gap) == 0 && strcmp(longer + gap + 1, shorter + gap) == 0) {
            return true;
        }
    }
    return false;
}

bool is_move(const model *list, size_t from, size_t to) {
    const char *a = list->letters[from];
    const char *b = list->letters[to];
    if (strlen(a) != strlen(b)) {
        return ((list->edits & FW_DELETE) && is_deletion(a, b)) ||
               ((list->edits & FW_INSERT) && is_deletion(b, a));
    }
    int surplus[32] = {0};
    size_t differences = 0;
    size_t last = 0;
    for (size_t at = 0; a[at]; at++) {
        surplus[(size_t)a[at]]++;
        surplus[(size_t)b[at]]--;
        differences += a[at] != b[at];
        last = a[at] != b[at] ? at : last;
    }
    bool anagram = differences > 0 && memcmp(surplus, (int[32]){0}, sizeof surplus) == 0;
    return ((list->edits & FW_SUBSTITUTE) && differences == 1) ||
           ((list->edits & FW_ANAGRAM) && anagram) ||
           ((list->edits & FW_SWAP) && anagram && differences == 2 && a[last - 1] != b[last - 1]);
}

static size_t moves_from(const void *user, size_t word, size_t *out) {
    const model *list = user;
    size_t count = 0;
    for (size_t other = 0; other < list->graph.count; other++) {
        out[count] = other;
        count += !list->closed[other] && is_move(list, word, other);
    }
    return count;
}

static void add_if_new(model *list, size_t shortest, size_t longest, size_t alphabet) {
    size_t word = list->graph.count;
    size_t length = shortest + random_below(longest - shortest + 1);
    char *end = list->spelt[word];
    memset(list->letters[word], 0, sizeof list->letters[word]);
    for (size_t at = 0; at < length; at++) {
        size_t choices = alphabet > 8 && at > 0 && random_below(8) ? 2 : alphabet;
        list->letters[word][at] = (char)(1 + random_below(choices));
        end = stpcpy(end, spelling_of(list->letters[word][at]));
    }
    size_t same = 0;
    while (strcmp(list->letters[same], list->letters[word]) != 0) {
        same++;
    }
    list->texts[word] = list->spelt[word];
    list->graph.count += same == word;
}

/* A wide alphabet makes groups large enough for hubs. */
void make_model(model *list, size_t unlisted) {
    *list = (model){.edits = random_below(3) ? 1 + (unsigned)random_below(31) : FW_SUBSTITUTE,
                    .graph = {0, list->texts, moves_from, list}};
    bool wide = random_below(3) == 0;
    size_t alphabet = wide ? 30 : 2 + random_below(6);
    size_t longest = wide ? 2 : 2 + random_below(MOST_LETTERS - 1);
    size_t shortest = 1 + random_below(longest);
    for (size_t tries = 1 + random_below(wide ? 600 : 200); tries > 0; tries--) {
        if (list->graph.count < MOST_WORDS) {
            add_if_new(list, shortest, longest, alphabet);
        }
    }
    list->listed = list->graph.count - (unlisted < list->graph.count ? unlisted : 0);
    for (size_t word = list->listed; word < list->graph.count; word++) {
        list->closed[word] = true;
    }
}

fw_words *index_model(fw_context *context, const model *list, const double *frequencies) {
    fw_words_options options = {sizeof options, list->edits, join_marks,
                                .frequencies = frequencies};
    fw_words *words;
    REQUIRE(fw_words_create(context, list->texts, list->listed, &options, &words) == FW_OK);
    REQUIRE(fw_words_count(words) == list->listed);
    return words;
}
