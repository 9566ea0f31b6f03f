#include "formats/judge.h"

#include <ctype.h>
#include <string.h>

#include "base/utf8.h"
#include "formats/json.h"

typedef struct scanner {
    fw_pool *pool;
    fw_text *text; /* its `rest` and `line` follow the scan */
    const fw_judge_field *fields;
    fw_judge_value *values;
} scanner;

/* The ASCII mark that a character stands for, or 0. */
static char plain_mark(uint32_t code) {
    static const struct {
        uint32_t code;
        char mark;
    } MARKS[] = {{'\'', '"'},   {0x2018, '"'}, {0x2019, '"'}, {0x201C, '"'},
                 {0x201D, '"'}, {0x201E, '"'}, {0xFF07, '"'}, {0x3001, ','},
                 {0x3010, '['}, {0x3011, ']'}, {0x3002, ' '}, {0x2212, '-'}};
    for (size_t at = 0; at < FW_COUNT_OF(MARKS); at++) {
        if (MARKS[at].code == code) {
            return MARKS[at].mark;
        }
    }
    return (char)(code >= 0xFF01 && code <= 0xFF5E ? code - 0xFEE0 : 0);
}

/* Rewrites punctuation as JSON has it. An apostrophe inside a word is no quote. */
static void plain_punctuation(char *text) {
    char *out = text;
    bool after_letter = false;
    while (*text) {
        uint32_t code;
        size_t size = fw_utf8_decode(text, &code);
        char mark = (char)(code >= 0x80 && fw_skip_space(text) != text ? ' ' : plain_mark(code));
        bool apostrophe =
            (code == '\'' || code == 0x2019) && after_letter && isalpha((unsigned char)text[size]);
        after_letter = !mark && (code >= 0x80 || isalpha((int)code));
        if (mark && !apostrophe) {
            *out++ = mark;
        } else {
            out = (char *)memmove(out, text, size) + size;
        }
        text += size;
    }
    *out = '\0';
}

static void move_to(fw_text *text, char *place) {
    for (; text->rest < place; text->rest++) {
        text->line += *text->rest == '\n';
    }
}

/* Passes over a problem's title and statement, if an "Input:" marks their end. */
static void begin_case(fw_text *text) {
    plain_punctuation(text->rest);
    text->line = 1;
    char *label = strstr(text->rest, "Input:");
    label = label ? label : strstr(text->rest, "输入:");
    move_to(text, label ? label : text->rest);
}

/* Skips what parts values, and Markdown's stars and backticks. False at the end. */
static bool skip_filler(fw_text *text) {
    move_to(text, text->rest + strspn(text->rest, " \t\n\v\f,;*`"));
    return *text->rest != '\0';
}

static bool starts_value(const char *text) {
    return strchr("\"[{-", *text) || isdigit((unsigned char)*text);
}

/* Passes the words before a value and gives the last, with the mark after it: '=', ':' or 0. */
static fw_status take_label(fw_pool *pool, fw_text *text, const char **word, char *mark) {
    size_t size = strcspn(text->rest, "=:\"[{\n");
    char *label;
    FW_TRY(fw_copy_text(pool, text->rest, size, &label));
    *mark = (char)(strchr("=:", text->rest[size]) ? text->rest[size] : 0);
    move_to(text, text->rest + size + (*mark != 0));
    label = fw_trim(label);
    *word = strrchr(label, ' ') ? strrchr(label, ' ') + 1 : label;
    return FW_OK;
}

static const fw_judge_field *field_named(const scanner *self, const char *name) {
    const fw_judge_field *field = self->fields;
    while (field->names && !fw_is_one_of(field->names, name)) {
        field++;
    }
    return field->names ? field : NULL;
}

static const fw_judge_field *first_unread(const scanner *self, const bool *list) {
    const fw_judge_field *field = self->fields;
    while (field->names &&
           (self->values[field - self->fields].strings || (list && field->list != *list))) {
        field++;
    }
    return field->names ? field : NULL;
}

static fw_status copy_strings(fw_pool *pool, fw_judge_value *value) {
    for (size_t at = 0; at < value->count; at++) {
        char *copy;
        FW_TRY(fw_copy_text(pool, value->strings[at], strlen(value->strings[at]), &copy));
        value->strings[at] = copy;
    }
    return FW_OK;
}

static fw_status store(const scanner *self, const char *name, const json_t *json) {
    bool list = json_is_array(json);
    const fw_judge_field *field = field_named(self, name);
    if (!field && *name && !list) { /* a job has one list, but strings could be mixed up */
        return FW_TEXT_FAIL(self->text, "this job takes no value named '%.60s'", name);
    }
    field = field ? field : first_unread(self, &list);
    if (!field || self->values[field - self->fields].strings) {
        return FW_TEXT_FAIL(self->text, "there is one %s too many; give one case at a time",
                            list ? "list" : "value");
    }
    if (field->list != list || (!list && !json_is_string(json))) {
        return FW_TEXT_FAIL(self->text, "%.*s must be %s", (int)strcspn(field->names, " "),
                            field->names, field->list ? "a list of strings" : "a string in quotes");
    }
    fw_judge_value *value = &self->values[field - self->fields];
    *value = (fw_judge_value){.count = 1};
    char *copy;
    FW_TRY(fw_copy_text(self->pool, name, strlen(name), &copy));
    value->name = copy;
    if (!list) {
        FW_TRY(FW_NEW(self->pool, value->strings, 1));
        value->strings[0] = json_string_value(json);
    } else {
        fw_status status =
            fw_json_strings(self->pool, json, "a list", &value->strings, &value->count);
        if (status != FW_OK) {
            fw_text_locate(self->text);
            return status;
        }
    }
    return copy_strings(self->pool, value);
}

/* An object gives its members as named values; those that the job does not take are passed over. */
static fw_status store_all(const scanner *self, const char *name, json_t *json) {
    const char *key;
    json_t *member;
    json_object_foreach(json, key, member) {
        FW_TRY(field_named(self, key) ? store(self, key, member) : FW_OK);
    }
    return json_is_object(json) ? FW_OK : store(self, name, json);
}

/* Some judges write a set of words in braces. */
static void braces_to_brackets(char *value) {
    char *close = *value == '{' ? value + strcspn(value, ":}") : NULL;
    if (close && *close == '}') {
        *value = '[';
        *close = ']';
    }
}

static fw_status read_value(const scanner *self, const char *name) {
    fw_text *text = self->text;
    json_t *json = NULL;
    char *end = text->rest + strcspn(text->rest, " \t\n,;");
    braces_to_brackets(text->rest);
    if (strchr("\"[{", *text->rest)) {
        FW_TRY(fw_json_parse(text, text->rest, &end, &json));
    } else if (!(json = json_stringn(text->rest, (size_t)(end - text->rest)))) {
        return FW_FAIL(text->context, FW_ERROR_MEMORY, "out of memory");
    }
    fw_status status = store_all(self, name, json);
    json_decref(json);
    move_to(text, end);
    return status;
}

/* A label such as "Input:" is passed over until the case is whole; one after it ends the case. */
static fw_status read_values(const scanner *self) {
    fw_text *text = self->text;
    while (skip_filler(text)) {
        char mark = 0;
        const char *name = "";
        FW_TRY(starts_value(text->rest) ? FW_OK : take_label(self->pool, text, &name, &mark));
        bool named = mark == '=' || (mark == ':' && field_named(self, name));
        if (named || (!*name && !mark)) {
            FW_TRY(skip_filler(text) ? read_value(self, name) : FW_OK);
        } else if (!first_unread(self, NULL) && fw_is_one_of("input 输入", name)) {
            return FW_TEXT_FAIL(text, "a second case starts here; give one case at a time");
        } else if (!first_unread(self, NULL) || fw_is_one_of("output 输出", name)) {
            break;
        }
    }
    return FW_OK;
}

fw_status fw_judge_values(fw_pool *pool, fw_text *text, const fw_judge_field *fields,
                          fw_judge_value *values) {
    scanner self = {pool, text, fields, memset(values, 0, FW_MOST_VALUES * sizeof *values)};
    begin_case(text);
    FW_TRY(read_values(&self));
    const fw_judge_field *missing = first_unread(&self, NULL);
    if (missing) {
        return FW_FAIL(text->context, FW_ERROR_ARGUMENT, "%s: the case lacks %.*s, %s", text->name,
                       (int)strcspn(missing->names, " "), missing->names,
                       missing->list ? "a list of strings" : "a string in quotes");
    }
    return FW_OK;
}

/* Where a matrix ends: at its closing bracket, or before the next line that has a label. */
static char *end_of_matrix(char *start) {
    char *at = start;
    for (size_t depth = 0; *start == '[' && *at; at++) {
        depth += (size_t)(*at == '[') - (size_t)(*at == ']');
        if (depth == 0 && *at == ']' && at[1 + strspn(at + 1, " \t\n,")] != '[') {
            return at + 1;
        }
    }
    while (*at) {
        char *line = fw_skip_space(at);
        size_t size = strcspn(line, "\n");
        bool worded = isalpha((unsigned char)*line) || (unsigned char)*line >= 0x80;
        if (*line == '`' || *line == '*' ||
            (worded && (memchr(line, ':', size) || strcspn(line, "0123456789") >= size))) {
            break;
        }
        at = line + size;
    }
    return at;
}

fw_status fw_judge_grid(fw_pool *pool, fw_text *text, fw_raster *raster, bool *bracketed) {
    begin_case(text);
    while (skip_filler(text) && !starts_value(text->rest)) {
        FW_TRY(take_label(pool, text, &(const char *){NULL}, &(char){0}));
    }
    *bracketed = *text->rest == '[' || *text->rest == '{';
    if (*text->rest != '{') {
        *end_of_matrix(text->rest) = '\0';
    }
    text->line--;
    fw_raster_options bare = {.header_known = true, .index = FW_HINT_NO, .planes = FW_HINT_NO};
    FW_TRY(fw_raster_parse(pool, text, &bare, raster));
    if (raster->cells.dims != 2) {
        return FW_FAIL(text->context, FW_ERROR_ARGUMENT,
                       "%s: the judge's matrix has 2 dimensions, not %zu", text->name,
                       raster->cells.dims);
    }
    return FW_OK;
}
