/* The little of utf8proc's interface that the list reader uses. The browser has the Unicode tables,
 * so the page need not download them. */
#ifndef FW_WEB_UTF8PROC_H
#define FW_WEB_UTF8PROC_H

#include "wasm/page.h"

typedef int32_t utf8proc_int32_t;
typedef uint8_t utf8proc_uint8_t;

/* The reader asks only for two ranges of categories, so each range is one value here. */
typedef enum utf8proc_category_t {
    UTF8PROC_CATEGORY_LU = 1, /* letters */
    UTF8PROC_CATEGORY_LO = 1,
    UTF8PROC_CATEGORY_ND = 2, /* numbers, punctuation and symbols */
    UTF8PROC_CATEGORY_SO = 2
} utf8proc_category_t;

IMPORT(utf8proc_category_t, utf8proc_category, int32_t code);
IMPORT(int, utf8proc_isupper, int32_t code);
IMPORT(bool, utf8proc_codepoint_valid, int32_t code);
IMPORT(ptrdiff_t, utf8proc_encode_char, int32_t code, uint8_t *bytes);

#endif
