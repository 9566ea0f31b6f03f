#include "cli/output/print.h"

#include <stdarg.h>
#include <string.h>

#include "base/utf8.h"
#include "cli/process.h"

/* Controls, and the characters that reorder or break a line of text. */
static bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069) || code == 0x200E || code == 0x200F || code == 0x61C;
}

/* How one kind of output escapes characters. */
typedef struct escape_rules {
    bool quotes;      /* a quote or a backslash gets a backslash */
    const char *byte; /* before the digits of a byte that is not UTF-8 */
    const char *code; /* before the digits of a control */
    bool entities;    /* escape &, and a leading %, which Graphviz takes for no name */
} escape_rules;

static const escape_rules TERMINAL = {false, "\\x", "\\u", false};
static const escape_rules JSON = {true, "\\\\x", "\\u", false};
/* Graphviz draws \\\x as it draws \\x. So an escaped byte looks like the same characters typed out,
 * and still names a different node. */
static const escape_rules DOT = {true, "\\\\\\x", "\\\\\\u", true};

/* JSON's escapes are written here rather than by Jansson, which needs an allocation for each string
 * of a stream, refuses bad UTF-8 and leaves the controls from 0x7F up as they are. */
static void print_escaped(FILE *stream, const char *text, const escape_rules *rules) {
    if (*text == '%' && rules->entities) {
        fputs("&#37;", stream);
        text++;
    }
    const char *plain = text;
    while (*text) {
        uint32_t code;
        size_t size = fw_utf8_decode(text, &code);
        bool quoted = (code == '"' || code == '\\') && rules->quotes;
        bool entity = code == '&' && rules->entities;
        if (size > 0 && !quoted && !entity && !is_control(code)) {
            text += size;
            continue;
        }
        fwrite(plain, 1, (size_t)(text - plain), stream);
        if (size == 0) {
            fprintf(stream, "%s%02x", rules->byte, (unsigned char)*text);
        } else if (quoted || entity) {
            fputs(entity ? "&amp;" : code == '"' ? "\\\"" : "\\\\", stream);
        } else {
            fprintf(stream, "%s%04x", rules->code, code);
        }
        text += FW_MAX(size, 1);
        plain = text;
    }
    fwrite(plain, 1, (size_t)(text - plain), stream);
}

static void print_quoted(const char *text, const escape_rules *rules) {
    putchar('"');
    print_escaped(stdout, text, rules);
    putchar('"');
}

void cli_print_text(FILE *stream, const char *text) {
    print_escaped(stream, text, &TERMINAL);
}

void cli_print_json_string(const char *text) {
    print_quoted(text, &JSON);
}

void cli_print_dot_string(const char *text) {
    print_quoted(text, &DOT);
}

void cli_print_string(bool json, const char *text) {
    if (json) {
        cli_print_json_string(text);
    } else {
        cli_print_text(stdout, text);
    }
}

void cli_note(const char *format, ...) {
    char note[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    cli_clear_progress();
    fflush(stdout);
    fputs("fewest: ", stderr);
    cli_print_text(stderr, note);
    fputc('\n', stderr);
}

void cli_note_cause(const char *prefix, const char *cause) {
    cli_note("%s%s%s", prefix, cause,
             strstr(cause, "more than the memory budget of ") ? "; --memory sets the budget" : "");
}
