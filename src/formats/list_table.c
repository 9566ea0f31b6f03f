/* Word lists in columns: a word and its frequency a row, perhaps with a heading and row numbers. */
#include <math.h>
#include <string.h>

#include "formats/list_parts.h"
#include "formats/raster/number.h"

enum {
    MOST_COLUMNS = 32,
    SAMPLE_BYTES = 4096,
    MOST_HEADINGS = 4,
    SAMPLE_ROWS = 16
};

typedef struct row {
    char *cells[MOST_COLUMNS];
    double values[MOST_COLUMNS]; /* NaN where the cell is no number */
    size_t count;                /* without the empty cells at its end */
    size_t numbers;
    size_t words;
} row;

enum {
    NO_COLUMN = MOST_COLUMNS
};

typedef struct layout {
    char separator;
    size_t headings;
    size_t columns;
    size_t word;
    size_t frequency;
    bool evident; /* nothing was passed over that could have been meant */
} layout;

#define WORD_NAMES "word words lemma term token entry"
#define FREQUENCY_NAMES "count counts freq frequency occurrences n share zipf"
#define OTHER_NAMES "rank length len id index no number"

static double value_of(char *cell, char separator) {
    size_t size = strlen(cell);
    double value;
    if (!fw_is_digit(cell[0]) && !(size > 1 && strchr("+-.", cell[0]))) {
        return NAN; /* "true" and "nan" are words here */
    }
    char decimal = separator == ';' ? ',' : '.';
    return fw_parse_number(cell, decimal, &value) ||
                   fw_parse_number(cell, decimal == ',' ? '.' : ',', &value)
               ? value
               : NAN;
}

/* The next row that has anything in it. */
static bool next_row(fw_text *text, char separator, row *out) {
    out->count = 0;
    while (out->count == 0) {
        char *rest = fw_next_list_line(text);
        if (!rest) {
            return false;
        }
        out->numbers = out->words = 0;
        char *cell = fw_next_cell(&rest, separator);
        for (size_t at = 0; cell && at < MOST_COLUMNS;
             at++, cell = fw_next_cell(&rest, separator)) {
            out->cells[at] = cell;
            out->values[at] = value_of(cell, separator);
            out->count = *cell ? at + 1 : out->count;
            out->numbers += isnan(out->values[at]) ? 0U : 1U;
            out->words += *cell && isnan(out->values[at]) ? 1U : 0U;
        }
    }
    return true;
}

static bool counts_rows(const row *rows, size_t count, size_t column) {
    for (size_t at = 0; at < count; at++) {
        if (rows[at].count <= column ||
            rows[at].values[column] != rows[0].values[column] + (double)at) {
            return false;
        }
    }
    return rows[0].values[column] <= 1;
}

static bool is_named(const row *heading, size_t column, const char *names) {
    return heading && column < heading->count && fw_is_one_of(names, heading->cells[column]);
}

/* A heading may name the columns. Failing that, the word is in the first column of text, and the
 * frequency in the first column of numbers that does not just count the rows. */
static void choose_columns(const row *heading, const row *rows, size_t count, layout *found) {
    size_t named[2] = {NO_COLUMN, NO_COLUMN};
    size_t candidates[2] = {0, 0};
    size_t *chosen[2] = {&found->word, &found->frequency};
    for (size_t column = found->columns; column-- > 0;) {
        bool numeric = !isnan(rows[0].values[column]);
        if (is_named(heading, column, numeric ? FREQUENCY_NAMES : WORD_NAMES)) {
            named[numeric] = column;
        }
        bool idle = !*rows[0].cells[column] ||
                    (numeric &&
                     (is_named(heading, column, OTHER_NAMES) ||
                      ((column == 0 || rows[0].numbers > 1) && counts_rows(rows, count, column))));
        if (!idle) {
            *chosen[numeric] = column;
            candidates[numeric]++;
        }
    }
    found->evident = found->headings == 0 || named[0] != NO_COLUMN;
    for (size_t kind = 0; kind < 2; kind++) {
        *chosen[kind] = named[kind] != NO_COLUMN ? named[kind] : *chosen[kind];
        found->evident &= named[kind] != NO_COLUMN || candidates[kind] == 1;
    }
}

/* Titles, then at most one heading as wide as the table. A row with a number in it is neither. */
static size_t count_headings(const row *rows, size_t top) {
    size_t headings = 0;
    while (headings < top && rows[headings].numbers == 0 &&
           (headings == 0 || rows[headings - 1].count != rows[top].count)) {
        headings++;
    }
    return headings;
}

/* A table has a row with one word and some numbers near its top; or, under a heading, rows of one
 * shape with both. */
static bool find_layout(const fw_text *text, layout *found) {
    char copy[SAMPLE_BYTES + 1] = "";
    fw_text sample = {.rest = strncat(copy, text->rest, SAMPLE_BYTES)};
    char *cut = strlen(copy) == SAMPLE_BYTES ? strrchr(copy, '\n') : NULL;
    if (cut) {
        *cut = '\0';
    }
    row rows[SAMPLE_ROWS];
    size_t count = 0;
    while (count < SAMPLE_ROWS && next_row(&sample, found->separator, &rows[count])) {
        count++;
    }
    for (size_t top = 0; top < FW_MIN(count, MOST_HEADINGS); top++) {
        size_t alike = 0;
        for (size_t at = top; at < count; at++) {
            alike += rows[at].count == rows[top].count && rows[at].numbers > 0;
        }
        if (rows[top].numbers > 0 && rows[top].words > 0 && alike * 2 > count - top &&
            (rows[top].words == 1 || alike > 1)) {
            found->headings = count_headings(rows, top);
            found->columns = rows[top].count;
            choose_columns(found->headings ? &rows[found->headings - 1] : NULL, rows + top,
                           count - top, found);
            return true;
        }
    }
    return false;
}

static fw_status take_row(fw_pool *pool, fw_text *text, const layout *table, const row *cells,
                          fw_list *list) {
    bool counted = table->frequency != NO_COLUMN;
    if (cells->count <= (counted ? FW_MAX(table->word, table->frequency) : table->word) ||
        cells->count > table->columns) {
        return FW_TEXT_FAIL(text, "this row has %zu column%s, but the table has %zu", cells->count,
                            cells->count == 1 ? "" : "s", table->columns);
    }
    if (counted) {
        FW_TRY(FW_RESERVE(pool, list->frequencies, list->count + 1));
        list->frequencies[list->count] = cells->values[table->frequency];
        if (!isfinite(list->frequencies[list->count])) {
            return FW_TEXT_FAIL(text, "the frequency '%.60s' is not a number",
                                cells->cells[table->frequency]);
        }
    }
    return fw_list_add(pool, list, cells->cells[table->word], text->line);
}

fw_status fw_list_from_table(fw_pool *pool, fw_text *text, char separator, fw_list *list,
                             bool *done) {
    layout table = {.separator = separator, .frequency = NO_COLUMN};
    *done = find_layout(text, &table);
    row cells;
    for (size_t number = 0; *done && next_row(text, separator, &cells); number++) {
        if (number >= table.headings) {
            FW_TRY(take_row(pool, text, &table, &cells, list));
        }
    }
    if (!*done || table.evident) {
        return FW_OK;
    }
    char frequencies[64] = "no frequencies";
    if (table.frequency != NO_COLUMN) {
        (void)snprintf(frequencies, sizeof frequencies, "frequencies from column %zu",
                       table.frequency + 1);
    }
    return fw_list_note(pool, list,
                        "read as a table from line %zu on: words from column %zu, and %s",
                        list->count ? list->lines[0] : text->line, table.word + 1, frequencies);
}
