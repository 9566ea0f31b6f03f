/* Parses JSON with Jansson, within the memory budget and with "file:line" in its errors. */
#ifndef FW_FORMATS_TEXT_JSON_H
#define FW_FORMATS_TEXT_JSON_H

#include <jansson.h>

#include "formats/text/text.h"

/* Parses the text from its current place, which is on the line `text->line`, up to `end`. The
 * caller releases the value with json_decref. */
fw_status fw_json_parse(fw_text *text, char *end, json_t **value);

/* Sees one member of an object: the text stands at its value, which reaches to `end`. A long key is
 * cut short. */
typedef fw_status fw_json_visitor(void *user, fw_text *text, const char *key, char *end);

/* Visits the members of the object at which the text stands, and moves past it. No value is parsed,
 * so one that is not used cannot spoil the rest, be it NaN, 1e999 or a lone surrogate. */
fw_status fw_json_visit(fw_text *text, fw_json_visitor *visit, void *user);

/* The same for an object that is all of the text. */
fw_status fw_json_visit_only(fw_text *text, fw_json_visitor *visit, void *user);

/* The members of one kind that a visitor has seen, and the value of the last. */
typedef struct fw_json_matches {
    size_t count;
    fw_text value;
    char *end;
} fw_json_matches;

static inline void fw_json_match(fw_json_matches *matches, bool matched, const fw_text *value,
                                 char *end) {
    if (matched) {
        *matches = (fw_json_matches){matches->count + 1, *value, end};
    }
}

/* The strings of an array, which they borrow, in a block of the pool. NULL is an empty array. */
fw_status fw_json_strings(fw_pool *pool, const json_t *array, const char *name,
                          const char ***strings, size_t *count);

#endif
