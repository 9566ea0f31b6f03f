/* What the readers of lists share. */
#ifndef FW_FORMATS_LIST_PARTS_H
#define FW_FORMATS_LIST_PARTS_H

#include "formats/list.h"

/* Appends an item unless it is empty. Line 0 is for JSON. */
fw_status fw_list_add(fw_pool *pool, fw_list *list, const char *item, size_t line);

fw_status fw_list_note(fw_pool *pool, fw_list *list, const char *format, ...) FW_PRINTF(3);

/* Reads the text if it is JSON: an array of strings, or an object of words and their frequencies.
 * A list in the brackets of some other language loses them and is left to be read as cells. */
fw_status fw_list_from_json(fw_pool *pool, fw_text *text, fw_list *list, bool *done);

/* The next line that is neither blank nor a comment, untrimmed; NULL at the end. */
char *fw_next_list_line(fw_text *text);

/* Reads the text if it is a table of words and numbers. */
fw_status fw_list_from_table(fw_pool *pool, fw_text *text, char separator, fw_list *list,
                             bool *done);

#endif
