/* Opening a combination lock past dead codes.
 *
 * One move turns one wheel one notch, wrapping round. A path may not contain a dead code, so there
 * is no path if the start or the target is dead, even when they are the same code. Of several
 * shortest paths the result holds the first when their codes are compared as text.
 *
 * A code has one symbol (one Unicode code point) a wheel. In a result, fw_result_text is the code
 * and fw_result_state is one byte a wheel: the symbol's place in its alphabet. */
#ifndef FEWEST_LOCK_H
#define FEWEST_LOCK_H

#include "fewest/search.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FW_MAX_WHEELS 4096
#define FW_MAX_SYMBOLS 255

/* Wheels and dead codes. It is immutable, and may be searched from many threads. */
typedef struct fw_lock fw_lock;

typedef struct fw_lock_options {
    size_t struct_size;
    size_t wheels; /* default: 4 */
    /* Each alphabet lists a wheel's symbols in order. Give none for the digits 0-9, one for all the
     * wheels, or one for each wheel. */
    const char *const *alphabets;
    size_t alphabet_count;
    const char *const *dead; /* repeats are allowed */
    size_t dead_count;
    /* Take the wheels from this lock instead, and add `dead` to its dead codes. It must outlive the
     * new lock. */
    const fw_lock *base;
} fw_lock_options;

/* The one-call form: a lock of as many digit wheels as `target` has, opened from all zeros. The
 * caller frees the result. Errors and cost: those of fw_lock_create and fw_lock_search. */
FW_API fw_status fw_open_lock(fw_context *context, const char *const *dead, size_t dead_count,
                              const char *target, fw_result **result);

/* Makes a lock, which the caller frees with fw_lock_free.
 * Errors: ARGUMENT (an empty alphabet, a repeated symbol, a bad code), MEMORY, LIMIT, CANCELLED.
 * Cost: linear in the dead codes; a small lock takes a bit for every possible code, and a large one
 * a table of the dead codes. */
FW_API fw_status fw_lock_create(fw_context *context, const fw_lock_options *options,
                                fw_lock **lock);

/* Frees a lock. NULL is allowed. */
FW_API void fw_lock_free(fw_lock *lock);

/* Fails with ARGUMENT, naming the cause, unless the text is one of the lock's codes. */
FW_API fw_status fw_lock_check(fw_context *context, const fw_lock *lock, const char *code);

/* Finds the fewest moves between two codes; `from` may be NULL for each wheel's first symbol. The
 * caller frees the result. Errors: ARGUMENT (a bad code), MEMORY.
 * Cost: about the length of the path if dead codes force no detour. Otherwise breadth-first search
 * takes 7 bits for every possible code, and FW_METHOD_GUIDED a few bytes a wheel for each code
 * that it visits, which is at most a few times the codes that the ends can reach. */
FW_API fw_status fw_lock_search(fw_context *context, const fw_lock *lock, const char *from,
                                const char *to, const fw_search_options *options,
                                fw_result **result);

#ifdef __cplusplus
}
#endif
#endif
