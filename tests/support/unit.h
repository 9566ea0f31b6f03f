/* cmocka, with what it needs included first. */
#ifndef TESTS_UNIT_H
#define TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include "support.h"

#include <cmocka.h>

#define TEST(name) static void name(void **cmocka_state __attribute__((unused)))
#define assert_ok(call) assert_int_equal(call, FW_OK)

/* The call fails with that status, and the context's error holds that text. */
#define assert_fails(context, call, status, text)                             \
    do {                                                                      \
        assert_int_equal(call, status);                                       \
        if (!strstr(fw_context_error(context), text)) {                       \
            fail_msg("'%s' is not in '%s'", text, fw_context_error(context)); \
        }                                                                     \
    } while (0)

#endif
