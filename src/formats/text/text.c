/* Splits text into lines and cells, and removes the cells' quotes. */
#include "formats/text/text.h"

#include <ctype.h>
#include <string.h>

#include "base/utf8.h"

typedef struct quote_pair {
    const char *open;
    const char *close;
} quote_pair;

static const quote_pair QUOTES[] = {{"\"", "\""}, {"'", "'"}, {"“", "”"},
                                    {"‘", "’"},   {"„", "“"}, {"«", "»"}};

void fw_text_locate(const fw_text *text) {
    fw_locate_error(text->context, "%s:%zu", text->name, FW_MAX(text->line, 1));
}

/* The bytes of the white space character that starts here, or 0. */
static inline size_t space_size(const char *text) {
    unsigned char first = (unsigned char)*text;
    if (first < 0x80) {
        return first == ' ' || (first >= '\t' && first <= '\r');
    }
    uint32_t code;
    size_t size = fw_utf8_decode(text, &code);
    bool space = code == 0xA0 || (code >= 0x2000 && code <= 0x200B) || code == 0x202F ||
                 code == 0x3000 || code == 0xFEFF;
    return space ? size : 0;
}

bool fw_is_space(const char *text) {
    return space_size(text) > 0;
}

char *fw_skip_space(const char *text) {
    for (size_t size = space_size(text); size > 0; size = space_size(text)) {
        text += size;
    }
    return (char *)text;
}

static void trim_end(const char *start, char *end) {
    while (end > start) {
        char *last = end - 1;
        while (last > start && fw_utf8_continues(*last)) {
            last--;
        }
        if (space_size(last) == 0) {
            break;
        }
        end = last;
    }
    *end = '\0';
}

char *fw_trim(char *text) {
    text = fw_skip_space(text);
    trim_end(text, text + strlen(text));
    return text;
}

char *fw_next_line(fw_text *text) {
    char *line = text->rest;
    if (*line == '\0') {
        return NULL;
    }
    char *end = strchr(line, '\n');
    text->rest = end ? end + 1 : line + strlen(line);
    if (end) {
        *end = '\0';
    }
    text->line++;
    return line;
}

char *fw_line_after(const char *place) {
    place += strcspn(place, "\n");
    return (char *)place + (*place == '\n');
}

char *fw_next_filled_line(fw_text *text) {
    for (char *line = fw_next_line(text); line; line = fw_next_line(text)) {
        line = fw_trim(line);
        if (*line) {
            return line;
        }
    }
    return NULL;
}

void fw_move_to(fw_text *text, const char *place) {
    for (; text->rest < place; text->rest++) {
        text->line += *text->rest == '\n';
    }
}

bool fw_only_digits(const char *text) {
    return text[strspn(text, "0123456789")] == '\0';
}

bool fw_ends_line(const char *text) {
    while (*text != '\n' && space_size(text) > 0) {
        text += space_size(text);
    }
    return *text == '\n' || *text == '\0';
}

char fw_guess_separator(const char *text) {
    bool seen[128] = {false};
    bool quoted = false;
    for (; *text && *text != '\n'; text++) {
        if (*text == '\t' && !quoted && !seen['\t'] && fw_ends_line(text)) {
            break;
        }
        quoted = quoted != (*text == '"');
        if (!quoted && (unsigned char)*text < sizeof seen) {
            seen[(unsigned char)*text] = true;
        }
    }
    return (char)(seen['\t'] ? '\t' : seen[';'] ? ';' : seen[','] ? ',' : ' ');
}

static bool ends_cell(const char *at, char separator) {
    return *at == '\0' || (separator == ' ' ? space_size(at) > 0 : *at == separator);
}

static inline char *skip_padding(char *at, char separator) {
    while (space_size(at) > 0 && (separator == ' ' || *at != separator)) {
        at += space_size(at);
    }
    return at;
}

static bool starts_with(const char *text, const char *prefix) {
    return *text == *prefix && strncmp(text, prefix, strlen(prefix)) == 0;
}

/* The closing quote of a quoted cell. NULL if the first mark is only part of a word, as in 'tis. */
static char *closing_quote(char *content, const char *mark, char separator) {
    size_t size = strlen(mark);
    char *at = strstr(content, mark);
    while (at && starts_with(at + size, mark)) {
        at = strstr(at + 2 * size, mark);
    }
    if (!at) {
        return NULL;
    }
    char *after = separator == ' ' ? at + size : skip_padding(at + size, separator);
    return ends_cell(after, separator) ? at : NULL;
}

static void unescape_quotes(char *content, const char *mark) {
    size_t size = strlen(mark);
    char *out = content;
    for (const char *in = content; *in;) {
        in += starts_with(in, mark) && starts_with(in + size, mark) ? size : 0;
        *out++ = *in++;
    }
    *out = '\0';
}

/* Ends the cell that reaches at least to `from`, and moves on past its separator. */
static inline char *cut_cell(char **rest, char *from, char separator) {
    if (separator != ' ') {
        char *end = strchr(from, separator);
        from = end ? end : from + strlen(from);
    }
    while (!ends_cell(from, separator)) {
        from++;
    }
    *rest = *from ? from + FW_MAX(space_size(from), 1) : NULL;
    return from;
}

char *fw_next_cell(char **rest, char separator) {
    char *cell = *rest ? skip_padding(*rest, separator) : NULL;
    if (!cell || (separator == ' ' && *cell == '\0')) {
        return NULL;
    }
    /* No opening quote starts with an ASCII character after the apostrophe. */
    bool plain = (unsigned char)*cell > '\'' && (unsigned char)*cell < 0x80;
    for (const quote_pair *kind = QUOTES; !plain && kind < QUOTES + FW_COUNT_OF(QUOTES); kind++) {
        char *content = starts_with(cell, kind->open) ? cell + strlen(kind->open) : NULL;
        char *close = content ? closing_quote(content, kind->close, separator) : NULL;
        if (close) {
            cut_cell(rest, close, separator);
            *close = '\0';
            unescape_quotes(content, kind->close);
            return fw_trim(content);
        }
    }
    trim_end(cell, cut_cell(rest, cell, separator));
    return cell;
}

bool fw_is_one_of(const char *names, const char *word) {
    while (*names) {
        const char *rest = word + strspn(word, "_");
        while (*rest && *names != ' ' && tolower((unsigned char)*rest) == (unsigned char)*names) {
            names++;
            rest += 1 + strspn(rest + 1, "_");
        }
        if (*rest == '\0' && (*names == ' ' || *names == '\0')) {
            return true;
        }
        names += strcspn(names, " ");
        names += *names == ' ';
    }
    return false;
}

char *fw_string_end(const char *quote) {
    const char *at = quote + 1;
    while (*at && *at != *quote && *at != '\n') {
        at += 1 + (*at == '\\' && at[1] && at[1] != '\n');
    }
    return *at == *quote ? (char *)at + 1 : NULL;
}

/* A string that lacks its closing quote ends with its line. */
static char *string_end(char *quote) {
    char *end = fw_string_end(quote);
    return end ? end : quote + strcspn(quote, "\n");
}

char *fw_json_value_end(char *at) {
    if (*at != '[' && *at != '{') {
        return *at == '"' ? string_end(at) : at + strcspn(at, ",]}\"");
    }
    at++;
    for (size_t depth = 1; depth > 0 && *(at += strcspn(at, "[]{}\""));) {
        depth += *at == '[' || *at == '{';
        depth -= *at == ']' || *at == '}';
        at = *at == '"' ? string_end(at) : at + 1;
    }
    return at;
}

void fw_blank_out(char *from, const char *to) {
    for (; from < to; from++) {
        *from = *from == '\n' ? '\n' : ' ';
    }
}

size_t fw_text_prefix(const char *text, size_t most) {
    size_t size = strnlen(text, most);
    while (size > 0 && fw_utf8_continues(text[size])) {
        size--;
    }
    return size;
}
