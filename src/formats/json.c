#include "formats/json.h"

fw_status fw_json_parse(fw_text *text, char *start, char **end, json_t **value) {
    json_error_t error;
    size_t flags = JSON_DECODE_ANY | JSON_REJECT_DUPLICATES;
    *value = json_loads(start, flags | (end ? JSON_DISABLE_EOF_CHECK : 0), &error);
    if (*value && end) {
        *end = start + error.position;
    }
    if (*value) {
        return FW_OK;
    }
    if (json_error_code(&error) == json_error_out_of_memory || error.text[0] == '\0') {
        return FW_FAIL(text->context, FW_ERROR_MEMORY, "%s: out of memory", text->name);
    }
    text->line = FW_MAX(text->line, 1) + (size_t)FW_MAX(error.line, 1) - 1;
    return FW_TEXT_FAIL(text, "this is not JSON: %s", error.text);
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
                 : FW_FAIL(pool->context, FW_ERROR_ARGUMENT,
                           "%s must be an array of strings, each in quotes", name);
}
