/* Dead codes: one a line, or parted by anything usual, or a JSON array. */
#include <string.h>

#include "formats/list_parts.h"

static fw_status add_cells(fw_pool *pool, fw_list *list, char *rest, size_t line, bool indexed) {
    char separator = fw_guess_separator(rest);
    if (indexed) {
        fw_next_cell(&rest, separator);
    }
    for (char *cell = fw_next_cell(&rest, separator); cell; cell = fw_next_cell(&rest, separator)) {
        FW_TRY(fw_list_add(pool, list, cell, line));
    }
    return FW_OK;
}

/* pandas heads its column of row numbers with an empty cell. */
static bool heads_an_index(const char *line) {
    return strchr(",;\t", line[0]) && line[1] && !strchr(",;\t", line[1]);
}

fw_status fw_parse_codes(fw_pool *pool, fw_text *text, bool digits, fw_list *list) {
    *list = (fw_list){.name = text->name};
    bool done;
    FW_TRY(fw_list_from_json(pool, text, list, &done));
    bool indexed = false;
    bool headed = false;
    char *line = done ? NULL : fw_next_list_line(text);
    for (; line; line = fw_next_list_line(text)) {
        if (list->count == 0 && digits &&
            (!strpbrk(line, "0123456789") || strcmp(line, ",0") == 0)) {
            indexed = heads_an_index(line);
            headed = true;
            list->note = "the lines above the first code are taken as a heading";
        } else {
            FW_TRY(add_cells(pool, list, line, text->line, indexed));
        }
    }
    if (headed && list->count == 0) {
        return FW_TEXT_FAIL(text,
                            "there are no codes of digits; for other symbols give --alphabet");
    }
    return FW_OK;
}
