/* Lists of words or codes, as people keep them. docs/ladder.md and docs/lock.md give the forms. */
#ifndef FW_FORMATS_LIST_H
#define FW_FORMATS_LIST_H

#include "formats/text.h"

typedef struct fw_list {
    const char *name;
    const char **items;  /* none is empty */
    size_t *lines;       /* where each stood; NULL for JSON */
    double *frequencies; /* or NULL */
    size_t count;
    const char *note; /* what the user should know about how it was read, or NULL */
} fw_list;

fw_status fw_parse_words(fw_pool *pool, fw_text *text, fw_list *list);

/* With `digits`, the codes are numbers, so lines above them that have no digit are a heading. */
fw_status fw_parse_codes(fw_pool *pool, fw_text *text, bool digits, fw_list *list);

/* Drops the words that start with a capital or end in 's. */
void fw_drop_names(fw_list *list);

/* Puts an item's file and line before the recorded cause. */
void fw_list_locate(fw_context *context, const fw_list *list, size_t item);

#endif
