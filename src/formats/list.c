#include <stdarg.h>
#include <string.h>
#include <utf8proc.h>

#include "base/utf8.h"
#include "formats/json.h"
#include "formats/list_parts.h"

enum {
    POLL_EVERY = 1 << 16,
    NOTE_SIZE = 256
};

fw_status fw_list_add(fw_pool *pool, fw_list *list, const char *item, size_t line) {
    if (*item == '\0') {
        return FW_OK;
    }
    FW_TRY(FW_RESERVE(pool, list->items, list->count + 1));
    if (line > 0) {
        FW_TRY(FW_RESERVE(pool, list->lines, list->count + 1));
        list->lines[list->count] = line;
    }
    list->items[list->count++] = item;
    return list->count % POLL_EVERY ? FW_OK : fw_poll(pool->context, "items read", list->count, 0);
}

fw_status fw_list_note(fw_pool *pool, fw_list *list, const char *format, ...) {
    char *note;
    FW_TRY(FW_NEW(pool, note, NOTE_SIZE));
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(note, NOTE_SIZE, format, arguments);
    va_end(arguments);
    list->note = note;
    return FW_OK;
}

void fw_list_locate(fw_context *context, const fw_list *list, size_t item) {
    if (list->lines) {
        fw_locate_error(context, "%s:%zu", list->name, list->lines[item]);
    } else {
        fw_locate_error(context, "%s: item %zu", list->name, item + 1);
    }
}

char *fw_next_list_line(fw_text *text) {
    char *line = fw_next_line(text);
    while (line && (*fw_skip_space(line) == '\0' || (line[0] == '#' && line[1] == ' '))) {
        line = fw_next_line(text);
    }
    return line;
}

static fw_status add_copy(fw_pool *pool, fw_list *list, const char *item) {
    char *copy;
    FW_TRY(fw_copy_text(pool, item, strlen(item), &copy));
    return fw_list_add(pool, list, fw_trim(copy), 0);
}

static fw_status take_json(fw_pool *pool, json_t *root, fw_list *list) {
    size_t index;
    const char *key;
    json_t *value;
    json_array_foreach(root, index, value) {
        if (!json_is_string(value)) {
            return FW_FAIL(pool->context, FW_ERROR_ARGUMENT,
                           "%s: item %zu is not a string; put it in quotes", list->name, index + 1);
        }
        FW_TRY(add_copy(pool, list, json_string_value(value)));
    }
    json_object_foreach(root, key, value) {
        if (!json_is_number(value)) {
            return FW_FAIL(pool->context, FW_ERROR_ARGUMENT,
                           "%s: the value of '%.60s' is no frequency; give an array of strings",
                           list->name, key);
        }
        FW_TRY(FW_RESERVE(pool, list->frequencies, list->count + 1));
        list->frequencies[list->count] = json_number_value(value);
        FW_TRY(add_copy(pool, list, key));
    }
    return FW_OK;
}

/* The one array of an object such as {"words": [...]}; else the value itself. */
static json_t *unwrap(json_t *root) {
    json_t *only =
        json_object_size(root) == 1 ? json_object_iter_value(json_object_iter(root)) : root;
    return json_is_array(only) ? only : root;
}

fw_status fw_list_from_json(fw_pool *pool, fw_text *text, fw_list *list, bool *done) {
    char *start = fw_skip_space(text->rest);
    *done = *start == '[' || *start == '{';
    if (!*done) {
        return FW_OK;
    }
    char *last = start + strlen(fw_trim(start)) - 1;
    char first_item = *fw_skip_space(start + 1);
    if (*start == '[' && *last == ']' && first_item != '"' && first_item != '[' &&
        first_item != '{') {
        *start = *last = ' ';
        *done = false;
        return FW_OK;
    }
    json_t *root;
    FW_TRY(fw_json_parse(text, text->rest, NULL, &root));
    fw_status status = take_json(pool, unwrap(root), list);
    json_decref(root);
    return status;
}

static bool is_name(const char *word) {
    uint32_t first = (unsigned char)*word;
    if (first >= 0x80 && fw_utf8_decode(word, &first) ? utf8proc_isupper((int32_t)first)
                                                      : first >= 'A' && first <= 'Z') {
        return true;
    }
    size_t size = strlen(word);
    return (size > 2 && memcmp(word + size - 2, "'s", 2) == 0) ||
           (size > 4 && memcmp(word + size - 4, "’s", 4) == 0);
}

void fw_drop_names(fw_list *list) {
    size_t kept = 0;
    for (size_t at = 0; at < list->count; at++) {
        list->items[kept] = list->items[at];
        if (list->lines) {
            list->lines[kept] = list->lines[at];
        }
        if (list->frequencies) {
            list->frequencies[kept] = list->frequencies[at];
        }
        kept += !is_name(list->items[at]);
    }
    list->count = kept;
}
