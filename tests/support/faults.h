/* Running a script of calls again and again, with a fault at each point in turn.
 *
 * A script wraps its calls in the macros below and notes their answers. The call that a fault
 * strikes must report it, and is then made again with the same context and handles. So a script has
 * no error paths of its own, and it must note what it notes when there is no fault. */
#ifndef TESTS_FAULTS_H
#define TESTS_FAULTS_H

#include "fewest/space.h"

typedef void script(fw_context *context, const void *user);

typedef enum fault {
    REFUSED_BLOCK,  /* the context's allocator returns NULL */
    REFUSED_MALLOC, /* there is no context, and the program's own malloc asks fault_strikes */
    CANCELLED_POLL  /* the context's cancel callback returns true */
} fault;

typedef struct trial {
    script *run;
    const void *user;
    fw_context_options settings;
    size_t thinning;    /* if not 0, the points tried lie ever further apart, by one part in this */
    bool among_workers; /* the fault strikes only while the library's threads run */
} trial;

/* A digest of what the script notes. Any number of threads may call it. */
uint64_t answer_of(script *run, fw_context *context, const void *user);

/* Aborts on a fault that is not reported, a changed answer or a leak. Returns the faults tried. */
size_t try_each_fault(fault kind, trial plan);

/* Counts a point at which such a fault could strike, and says whether it does. */
bool fault_strikes(fault kind);

/* Whether the function with that name has been refused memory in this program. */
bool was_refused(const char *function);

void note(const void *bytes, size_t size);
void note_text(const char *text);
void note_result(const fw_result *result);

/* The call must succeed, unless the fault strikes it. */
#define SURVIVE(call) SURVIVE_AS(#call, call)

/* The same for a call that makes a handle, which must be NULL after a failure. A result or an
 * exploration may report a cancel as its outcome. */
#define MAKE(handle, call) \
    SURVIVE_AS(#call, CHECK_OF(handle)(((handle) = spoilt(), call), &(handle)))

/* What the macros are made of. */
#define SURVIVE_AS(text, call)                                                                \
    for (uint64_t noted = call_begins(); call_was_struck(text, call, noted); call_begins()) { \
    }
#define CHECK_OF(handle)                      \
    _Generic(handle, fw_result *              \
             : check_result, fw_exploration * \
             : check_exploration, default     \
             : check_handle)
uint64_t call_begins(void);
bool call_was_struck(const char *text, fw_status status, uint64_t noted);
void *spoilt(void);
fw_status check_handle(fw_status status, void *handle_address);
fw_status check_result(fw_status status, fw_result **result);
fw_status check_exploration(fw_status status, fw_exploration **exploration);

#endif
