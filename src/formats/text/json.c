#include "formats/text/json.h"

#include <errno.h>
#include <string.h>

#include "base/message.h"

#define BARE_KEY "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"

/* Upper bounds for Jansson on a 64-bit malloc. A string is held twice while it is scanned, in a
 * buffer that doubles. */
enum {
    BYTES_PER_BYTE = 4,
    BYTES_PER_ITEM = 112,
    BYTES_PER_CONTAINER = 256
};

/* Jansson allocates outside the pools. This refuses a text whose tree might not fit the budget. */
static fw_status check_room(const fw_text *text, const char *start) {
    size_t room = fw_size_mul(strlen(start), BYTES_PER_BYTE);
    for (const char *at = strpbrk(start, ",:[{"); at; at = strpbrk(at + 1, ",:[{")) {
        room = fw_size_add(room, *at == ',' || *at == ':' ? BYTES_PER_ITEM : BYTES_PER_CONTAINER);
    }
    return fw_memory_allows(text->context, room)
               ? FW_OK
               : FW_FAIL(text->context, FW_ERROR_LIMIT,
                         "%s: as JSON it needs more than the memory budget of %s", text->name,
                         fw_size_text(fw_memory_budget(text->context)).text);
}

static fw_status load(fw_text *text, json_t **value) {
    json_error_t error;
    FW_TRY(check_room(text, text->rest));
    errno = 0; /* Jansson reports some failed allocations as bad tokens */
    *value = json_loads(text->rest,
                        JSON_DECODE_ANY | JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &error);
    if (*value) {
        return FW_OK;
    }
    if (errno == ENOMEM || json_error_code(&error) == json_error_out_of_memory ||
        error.text[0] == '\0') {
        return FW_FAIL(text->context, FW_ERROR_MEMORY, "%s: out of memory", text->name);
    }
    text->line = FW_MAX(text->line, 1) + (size_t)FW_MAX(error.line, 1) - 1;
    if (json_error_code(&error) == json_error_stack_overflow) {
        return FW_TEXT_FAIL(text, "JSON may nest at most %d deep", JSON_PARSER_MAX_DEPTH);
    }
    return FW_TEXT_FAIL(text, "this is not JSON: %s", error.text);
}

fw_status fw_json_parse(fw_text *text, char *end, json_t **value) {
    char after = *end;
    *end = '\0';
    fw_status status = load(text, value);
    *end = after;
    return status;
}

/* Moves to the next token, past the mark if it is there. */
static bool take(fw_text *text, char mark) {
    fw_move_to(text, fw_skip_space(text->rest));
    bool there = *text->rest == mark;
    fw_move_to(text, fw_skip_space(text->rest + there));
    return there;
}

static fw_status expect(fw_text *text, char mark) {
    if (take(text, mark)) {
        return FW_OK;
    }
    return *text->rest
               ? FW_TEXT_FAIL(text, "this is not JSON: '%c' is missing before '%.20s'", mark,
                              text->rest)
               : FW_TEXT_FAIL(text, "the text ends before the last '}'; it may be cut short");
}

/* A key that Jansson refuses is none of ours, and stays as it is written. */
static void read_key(fw_text *text, char *key, size_t room) {
    if (*text->rest != '"') { /* as JavaScript writes one */
        char *colon = text->rest + strspn(text->rest, BARE_KEY);
        strncat(key, text->rest, FW_MIN((size_t)(colon - text->rest), room - 1));
        text->rest = colon;
        return;
    }
    char *end = fw_json_value_end(text->rest);
    size_t size = (size_t)(end - text->rest);
    bool escaped = size < 6 * room && memchr(text->rest, '\\', size);
    json_t *plain = escaped ? json_loadb(text->rest, size, JSON_DECODE_ANY, NULL) : NULL;
    strncat(key, plain ? json_string_value(plain) : text->rest + 1,
            FW_MIN(FW_MAX(size, 2) - 2, room - 1));
    json_decref(plain);
    text->rest = end;
}

fw_status fw_json_visit(fw_text *text, fw_json_visitor *visit, void *user) {
    FW_TRY(expect(text, '{'));
    for (bool more = true; more && *text->rest != '}'; more = take(text, ',')) {
        char key[64] = "";
        if (*text->rest != '"' && strspn(text->rest, BARE_KEY) == 0) {
            return expect(text, '"');
        }
        read_key(text, key, sizeof key);
        FW_TRY(expect(text, ':'));
        char *end = fw_json_value_end(text->rest);
        if (end == text->rest && *end) {
            return FW_TEXT_FAIL(text, "this is not JSON: '%s' has no value", key);
        }
        fw_text member = *text;
        FW_TRY(visit(user, &member, key, end));
        fw_move_to(text, end);
        FW_TRY(fw_poll(text->context, NULL, 0, 0));
    }
    return expect(text, *text->rest == '"' ? ',' : '}');
}

fw_status fw_json_visit_only(fw_text *text, fw_json_visitor *visit, void *user) {
    FW_TRY(fw_json_visit(text, visit, user));
    return *text->rest ? FW_TEXT_FAIL(text, "'%.20s' follows the object; give one", text->rest)
                       : FW_OK;
}

fw_status fw_json_strings(fw_pool *pool, const json_t *array, const char *name,
                          const char ***strings, size_t *count) {
    *count = json_array_size(array);
    FW_TRY(FW_NEW(pool, *strings, *count));
    bool valid = !array || json_is_array(array);
    for (size_t at = 0; valid && at < *count; at++) {
        (*strings)[at] = json_string_value(json_array_get(array, at));
        valid = (*strings)[at] != NULL;
    }
    return valid ? FW_OK
                 : FW_REFUSE(pool->context, "%s must be an array of strings, each in quotes", name);
}
