#include "cli/print.h"

#include <stdarg.h>

#include "base/utf8.h"
#include "cli/process.h"

/* Controls, and the characters that reorder or break a line of text. */
static bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

/* Escapes are written here rather than by Jansson, which needs an allocation for each string of a
 * stream, refuses bad UTF-8 and leaves the controls from 0x7F up as they are. */
static void print_escaped(FILE *stream, const char *text, bool json) {
    const char *plain = text;
    while (*text) {
        uint32_t code;
        size_t size = fw_utf8_decode(text, &code);
        bool special = json && (code == '"' || code == '\\');
        if (size > 0 && !special && !is_control(code)) {
            text += size;
            continue;
        }
        fwrite(plain, 1, (size_t)(text - plain), stream);
        if (size == 0) {
            fprintf(stream, json ? "\\\\x%02x" : "\\x%02x", (unsigned char)*text);
        } else {
            fprintf(stream, special ? "\\%c" : "\\u%04x", code);
        }
        text += FW_MAX(size, 1);
        plain = text;
    }
    fwrite(plain, 1, (size_t)(text - plain), stream);
}

void cli_print_text(FILE *stream, const char *text) {
    print_escaped(stream, text, false);
}

void cli_print_json_string(const char *text) {
    putchar('"');
    print_escaped(stdout, text, true);
    putchar('"');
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
