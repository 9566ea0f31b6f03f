#include "base/message.h"

#include <stdio.h>
#include <string.h>

#include "base/context.h"

#define SEPARATORS " ,|"

enum {
    LONGEST_NAME = 40,
    SHORTEST_PREFIX = 3
};

fw_phrase fw_size_text(size_t bytes) {
    static const char *const UNITS[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    double size = (double)bytes;
    size_t unit = 0;
    for (; size >= 1024; unit++) {
        size /= 1024;
    }
    fw_phrase phrase;
    (void)snprintf(phrase.text, sizeof phrase.text, "%.4g %s", size,
                   bytes == 1 ? "byte" : UNITS[unit]);
    return phrase;
}

/* The part of a name that is compared, in lower case. */
typedef struct name_stem {
    char letters[LONGEST_NAME];
    size_t size;
} name_stem;

static name_stem stem_of(const char *name, const char *stops) {
    name += strspn(name, "-");
    name_stem stem = {.size = FW_MIN(strcspn(name, stops), LONGEST_NAME)};
    for (size_t at = 0; at < stem.size; at++) {
        stem.letters[at] = (char)(name[at] >= 'A' && name[at] <= 'Z' ? name[at] | ' ' : name[at]);
    }
    return stem;
}

/* The fewest letters to add, drop, change or swap: the optimal string alignment distance. */
static size_t edit_distance(const name_stem *a, const name_stem *b) {
    uint8_t table[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    for (size_t i = 0; i <= a->size; i++) {
        for (size_t j = 0; j <= b->size; j++) {
            int best = (int)(i + j);
            if (i > 0 && j > 0) {
                best = FW_MIN(table[i - 1][j], table[i][j - 1]) + 1;
                best = FW_MIN(best, table[i - 1][j - 1] + (a->letters[i - 1] != b->letters[j - 1]));
            }
            if (i > 1 && j > 1 && a->letters[i - 1] == b->letters[j - 2] &&
                a->letters[i - 2] == b->letters[j - 1]) {
                best = FW_MIN(best, table[i - 2][j - 2] + 1);
            }
            table[i][j] = (uint8_t)best;
        }
    }
    return table[a->size][b->size];
}

/* Lower is closer, and SIZE_MAX is not close. One edit is allowed for every three letters. A name
 * that was cut short ranks after one edit and before two. */
static size_t rank_of(const name_stem *typed, const name_stem *name) {
    size_t edits = edit_distance(typed, name);
    if (edits > 1 && typed->size >= SHORTEST_PREFIX && typed->size < name->size &&
        memcmp(typed->letters, name->letters, typed->size) == 0) {
        return 3;
    }
    return edits <= FW_MAX(typed->size, name->size) / 3 ? 2 * edits : SIZE_MAX;
}

fw_phrase fw_did_you_mean(const char *typed, const char *names) {
    name_stem given = stem_of(typed, "=:");
    fw_phrase phrase = {""};
    size_t best = SIZE_MAX;
    while (*(names += strspn(names, SEPARATORS))) {
        size_t size = strcspn(names, SEPARATORS);
        name_stem name = stem_of(names, SEPARATORS ":");
        size_t rank = rank_of(&given, &name);
        if (rank < best) {
            best = rank;
            (void)snprintf(phrase.text, sizeof phrase.text, " (did you mean '%.*s'?)",
                           (int)FW_MIN(size, LONGEST_NAME), names);
        }
        names += size;
    }
    return phrase;
}
