/* The layer under every text reader: encodings, line ends, cells and quotes.
 * Lines and cells are cut out of the text in place, as zero-ended strings. */
#ifndef FW_FORMATS_TEXT_TEXT_H
#define FW_FORMATS_TEXT_TEXT_H

#include "formats/file.h"

typedef struct fw_text {
    fw_context *context;
    const char *name;
    char *rest;  /* what is not yet read: valid UTF-8 with LF line ends and no zero byte */
    size_t line; /* of the line last read, from 1 */
    bool latin1; /* the bytes were not UTF-8, and were read as Windows-1252 */
} fw_text;

/* Decodes text in the encoding with that iconv name, or for NULL in UTF-8, UTF-16, marked UTF-32 or
 * Latin-1. Lines may end in LF, CRLF or CR. The bytes are used up. Binary data, and bytes that are
 * not of the encoding, are refused. */
fw_status fw_text_decode(fw_pool *pool, fw_bytes *bytes, const char *encoding, fw_text *text);

/* fw_read_file, then fw_text_decode. */
fw_status fw_text_read(fw_pool *pool, const char *path, const char *encoding, fw_text *text);

/* The same for a file with one record a line. If no encoding is named, invalid bytes become
 * FW_STRAY_BYTE, so that only their lines fail and not the whole file. */
fw_status fw_text_read_records(fw_pool *pool, const char *path, const char *encoding,
                               fw_text *text);

#define FW_STRAY_BYTE '\x15'

/* The next line as it stands, or NULL at the end. */
char *fw_next_line(fw_text *text);

/* The start of the line after the one that holds this place. */
char *fw_line_after(const char *place);

/* The next line that is not blank, trimmed, or NULL at the end. */
char *fw_next_filled_line(fw_text *text);

/* Moves forward to a place in the text, and counts the lines on the way. */
void fw_move_to(fw_text *text, const char *place);

/* Test, skip or drop white space, which includes no-break, zero-width and ideographic spaces. */
bool fw_is_space(const char *text);
char *fw_skip_space(const char *text);
char *fw_trim(char *text);

/* Whether the text has nothing but the digits 0 to 9, which is true of an empty one. */
bool fw_only_digits(const char *text);

/* Whether nothing but white space is left of the line. */
bool fw_ends_line(const char *text);

/* The separator of the text's first line: the first of tab, semicolon and comma that
 * it has outside quotes, else ' ', which stands for any run of white space. Tabs at its end do not
 * count. */
char fw_guess_separator(const char *text);

/* Cuts the next cell off a line, trimmed and without its straight or curly quotes; NULL after the
 * last. With a separator other than ' ', a cell may be empty. */
char *fw_next_cell(char **rest, char separator);

/* Whether a word is in a list of lower-case names with spaces between them. The word's case and
 * underscores are ignored. */
bool fw_is_one_of(const char *names, const char *word);

/* The end of the string that starts at a quote, past its closing quote; NULL if its line has none.
 */
char *fw_string_end(const char *quote);

/* The end of the JSON value that starts at `at`, judged only by its quotes and brackets. */
char *fw_json_value_end(char *at);

/* The most bytes, up to `most`, that cut no character of the text in two. */
size_t fw_text_prefix(const char *text, size_t most);

/* Overwrites all but the line ends with spaces. */
void fw_blank_out(char *from, const char *to);

/* Fails as bad input, with "file:line: " before the cause. */
#define FW_TEXT_FAIL(text, ...) \
    (fw_set_error((text)->context, __VA_ARGS__), fw_text_locate(text), FW_ERROR_ARGUMENT)
#define FW_TEXT_FAIL_AT(text, at_line, ...) \
    ((text)->line = (at_line), FW_TEXT_FAIL(text, __VA_ARGS__))

/* Puts "file:line: " before the recorded cause. */
void fw_text_locate(const fw_text *text);

#endif
