/* Tells a program's declarations from their values, and rewrites each statement of a case. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "formats/text/pasted.h"

#define TYPES "str string int char list set tuple vec vector array sequence any"

enum {
    LONGEST_DECLARATION = 400,
    MOST_FAILURES = 1000 /* brackets in a case that open no literal */
};

/* Whether a bracket opens a list, and so is no part of a type: after a label, as in
 * "Input: [] target =", or before a row of numbers, as in "assert f([[0, 1]]) == 1". */
static bool opens_list(const char *start, const char *at) {
    bool labelled = at == start || at[-1] == ':' || (at > start + 1 && at[-2] == ':');
    return *at == '[' && (labelled || at[1 + strspn(at + 1, " ")] == '[') &&
           strchr("]-0123456789", at[strspn(at, "[ ")]);
}

/* The mark that ends a declaration such as "int a[2][3] =", or NULL. */
static char *find_assignment(char *start) {
    size_t depth = 0;
    for (char *at = start; at < start + LONGEST_DECLARATION && !strchr("\"'{#/\n", *at); at++) {
        if ((depth == 0 && strchr(",;", *at)) || opens_list(start, at)) {
            return NULL;
        }
        if (*at == '=' || (*at == '<' && at[1] == '-')) {
            return depth == 0 && at > start ? at + (*at == '<') : NULL;
        }
        depth += (size_t)(*at == '[' || *at == '<');
        depth -= (size_t)(depth > 0 && (*at == ']' || *at == '>'));
    }
    return NULL;
}

char *fw_find_value(char *start, bool *assigned) {
    char *mark = find_assignment(start);
    *assigned = mark != NULL;
    if (mark) {
        return mark + 1;
    }
    char *at = start;
    for (; at < start + LONGEST_DECLARATION && !strchr(",;\n", *at);
         at = FW_MAX(fw_skip_type(at), at + 1)) {
        char *open = fw_literal_opening(at);
        bool variable = open && *open == '{' && at > start && at[-1] == ' ' &&
                        !memchr(at, '[', (size_t)(open - at)) && at[strcspn(at, "<{")] == '{';
        if (open || *at == '"') {
            return variable ? open : at; /* C++: vector<string> dead{"0201"} */
        }
    }
    return NULL;
}

/* Leaves the labels and the name of a declaration, and drops the marks of its type. The name is its
 * last word that is no type, so "dead: List[str] =" and "char *dead[] =" both become "dead =". */
static void keep_name(char *start, char *end) {
    char *name_end = NULL;
    size_t depth = 0;
    for (char *at = start; at < end;) {
        char word[16] = "";
        size_t size = 0;
        while (at + size < end && (isalnum((unsigned char)at[size]) || at[size] == '_' ||
                                   (unsigned char)at[size] >= 0x80)) {
            size++;
        }
        strncat(word, at, FW_MIN(size, sizeof word - 1));
        if (size > 0 && depth == 0 && (!name_end || !fw_is_one_of(TYPES, word))) {
            name_end = at + size;
        }
        depth += (size_t)(*at == '[' || *at == '<');
        depth -= (size_t)(depth > 0 && (*at == ']' || *at == '>'));
        if (depth > 0 || strchr("]>*&.($", *at) || strncmp(at, "::", 2) == 0) {
            fw_blank_out(at, at + FW_MAX(size, 1U + (*at == ':' && at[1] == ':')));
        }
        at += FW_MAX(size, 1);
    }
    if (name_end && end[-1] != ' ' && strchr("=-", end[-1])) {
        fw_blank_out(name_end, end);
        end[-1] = '=';
    }
}

bool fw_is_missized(const char *start, const fw_literal *found) {
    const char *open = found->opening;
    const char *between = found->whole && open && *open == '{' && !found->strings
                              ? memmem(start, (size_t)(open - start), "][", 2)
                              : NULL;
    if (!between) {
        return false;
    }
    const char *rows = between;
    while (rows > start && isdigit((unsigned char)rows[-1])) {
        rows--;
    }
    const char *declared[] = {rows, between + 2};
    bool differs = found->depth == 1;
    for (size_t axis = 0; axis < FW_COUNT_OF(declared); axis++) {
        char *end;
        size_t size = strtoul(declared[axis], &end, 10);
        differs |= declared[axis] > start && declared[axis][-1] == '[' && size > 0 && *end == ']' &&
                   size != found->sizes[axis];
    }
    return differs;
}

char *fw_find_input_label(const char *text) {
    char *label = strstr(text, "Input:");
    return label ? label : strstr(text, "输入:");
}

/* Whether some value stands outside the comments. If none does, the case is in them. */
static bool has_code(const char *text) {
    for (text = fw_skip_space(text); *text; text = fw_skip_space(text)) {
        const char *end = fw_skip_comment(text);
        if (end == text && strcspn(text, "\"[{\n") < strcspn(text, "\n")) {
            return true;
        }
        text = end > text ? end : fw_line_after(text);
    }
    return false;
}

/* Rewrites one statement's value, and returns where to go on. */
static char *rewrite_statement(char *start, size_t *failures, fw_pasted_form *form) {
    bool assigned;
    char *value = fw_find_value(start, &assigned);
    if (!value) {
        char *end = start + FW_MAX(strcspn(start, ",;\n"), 1);
        char *sizes = memmem(start, (size_t)(end - start), "[]", 2); /* as in String[] args */
        if (sizes && sizes > start && isalpha((unsigned char)sizes[-1])) {
            fw_blank_out(sizes, sizes + 2);
        }
        return end;
    }
    fw_literal found = fw_scan_literal(value, FW_PASTED_CASE);
    char *open = found.opening;
    bool aside = open && *open == '(' && !assigned && !found.strings && found.depth == 1;
    bool block = open && *open == '{' && !assigned && !found.whole && fw_ends_line(open + 1) &&
                 (open > start || !strchr("\"'[{-0123456789", *fw_skip_space(open + 1)));
    *failures += !found.whole;
    if (open && (aside || block || (!found.whole && *open == '('))) {
        if (assigned || block || open[1] == '"') { /* as in string target("0202") */
            fw_blank_out(assigned || block ? start : open, open + 1);
        }
        return open + 1;
    }
    form->missized |= fw_is_missized(start, &found);
    keep_name(start, value);
    bool call = found.whole && found.end > value && found.end[-1] == ')';
    fw_rewrite_literal(value, FW_PASTED_CASE, &found);
    if (call && found.end[-1] == ' ' && found.end[strspn(found.end, ", ")] == '[') {
        found.end[-1] = ';'; /* in assertEqual(f([[0]]), [[0]]) the second is no further row */
    }
    return found.whole || !open ? FW_MAX(found.end, value + !assigned) : fw_json_value_end(open);
}

/* Python's guard of a script, and what a test compares a call with, hold no part of the case. */
static bool is_comparison(const char *at, bool after_value) {
    const char *mark = strncmp(at, "if ", 3) == 0 ? at + strcspn(at, "=[{\"\n") : NULL;
    return mark ? strncmp(mark, "==", 2) == 0 : after_value && strncmp(at, "==", 2) == 0;
}

fw_pasted_form fw_rewrite_case(char *text) {
    fw_pasted_form form = {0};
    char *label = fw_find_input_label(text);
    bool code = !label && has_code(text);
    size_t failures = 0;
    bool after_value = false;
    for (char *at = label ? label : text; *at && failures < MOST_FAILURES;) {
        size_t filler = strspn(at, " \t\n,;");
        after_value &= !memchr(at, '\n', filler);
        at += filler;
        char *end = code || after_value ? fw_skip_comment(at) : at;
        end = is_comparison(at, after_value) ? at + strcspn(at, "\n") : end;
        if (end > at) {
            fw_blank_out(at, end);
        } else if (*at == ')') {
            end = at + 1 + strspn(at + 1, " ");
            fw_blank_out(end, end + (*end == '{')); /* a function's body */
        } else if (isdigit((unsigned char)*at)) {
            end = at + strspn(at, "0123456789.,;- \t");
        } else if (*at) {
            end = rewrite_statement(at, &failures, &form);
            after_value = true;
        }
        at = end;
    }
    return form;
}
