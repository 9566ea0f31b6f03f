/* The boundary between the library and the page's worker, whose side is worker/library.js.
 *
 * The worker calls the functions marked EXPORT with numbers and pointers. They return a status, and
 * give their answer by reporting values, each of which the worker appends to the list of its key.
 */
#ifndef FW_WEB_PAGE_H
#define FW_WEB_PAGE_H

#include "base/context.h"
#include "fewest/search.h"

/* Declares a function that the worker calls, and starts its definition. */
#define EXPORT(type, name, ...)                                 \
    __attribute__((export_name(#name))) type name(__VA_ARGS__); \
    type name(__VA_ARGS__)

/* Declares a function that the worker provides. */
#define IMPORT(type, name, ...) \
    __attribute__((import_module("page"), import_name(#name))) type name(__VA_ARGS__)

IMPORT(void, report_text, const char *key, const char *text);
IMPORT(void, report_number, const char *key, double number);

/* The context of every call, which web_start makes. */
extern fw_context *web_context;

/* Reports a search's path, count, reason and layers. A search that the memory budget stopped is a
 * failure here, since the page shows only exact answers. */
fw_status report_result(const fw_result *result);

#endif
