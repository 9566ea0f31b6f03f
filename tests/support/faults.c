#include "faults.h"

#include <string.h>

#include "base/hash.h"
#include "search/result.h"
#include "support.h"

typedef struct ledger {
    fault kind;
    fw_context *context;
    bool among_workers;
    size_t chosen; /* the point at which the fault strikes */
    size_t points;
    size_t calls; /* under way */
    bool struck;  /* and no call has yet reported it */
    size_t live_blocks;
} ledger;

static ledger *books; /* NULL unless a fault is planned */
static _Thread_local uint64_t digest;
static char refused[4096]; /* each function's name, between a space and a bracket */

void note(const void *bytes, size_t size) {
    digest = fw_mix(digest + 1) ^ fw_hash_bytes(bytes, size);
}

void note_text(const char *text) {
    note(text, text ? strlen(text) + 1 : 0);
}

void note_result(const fw_result *result) {
    note((uint64_t[]){result->outcome, result->at_least, result->visited}, 3 * sizeof(uint64_t));
    note_text(result->count);
    note_text(result->reason);
    note_text(result->method);
    for (size_t at = 0; at < result->layer_count; at++) {
        note(&result->layers[at].size, sizeof(uint64_t));
    }
    for (uint64_t step = 0; fw_result_state(result, step); step++) {
        note(fw_result_state(result, step), result->shortest.state_size);
        note_text(fw_result_text(result, step));
    }
}

uint64_t answer_of(script *run, fw_context *context, const void *user) {
    digest = 0;
    run(context, user);
    return digest;
}

bool fault_strikes(fault kind) {
    if (!books || books->kind != kind || books->calls == 0 ||
        (books->among_workers && !books->context->lock) || books->points++ != books->chosen) {
        return false;
    }
    books->struck = true;
    return true;
}

static const char *entry_for(const char *call, char entry[80]) {
    (void)snprintf(entry, 80, " %.*s(", (int)strcspn(call, "("), call);
    return entry;
}

bool was_refused(const char *function) {
    return strstr(refused, entry_for(function, (char[80]){0})) != NULL;
}

uint64_t call_begins(void) {
    if (books && books->calls++ == 0 && books->context) {
        books->context->error[0] = '\0';
    }
    return digest;
}

bool call_was_struck(const char *text, fw_status status, uint64_t noted) {
    bool struck = books && books->struck;
    bool cancel = books && books->kind == CANCELLED_POLL;
    const char *error = fw_context_error(books ? books->context : NULL);
    if (status != (!struck  ? FW_OK
                   : cancel ? FW_ERROR_CANCELLED
                            : FW_ERROR_MEMORY) ||
        (struck && books->context && !strstr(error, cancel ? "cancelled" : "out of memory"))) {
        fprintf(stderr, "%s: %s (%s), %s fault %zu\n", text, fw_status_text(status), error,
                struck ? "at" : "with no", books ? books->chosen : 0);
        abort();
    }
    if (books) {
        books->calls--;
        books->struck = false;
    }
    if (struck && !cancel && !was_refused(text)) {
        REQUIRE(strlen(refused) + 80 < sizeof refused);
        entry_for(text, refused + strlen(refused));
    }
    digest = struck ? noted : digest;
    return struck;
}

void *spoilt(void) {
    static max_align_t not_a_handle;
    return &not_a_handle;
}

fw_status check_handle(fw_status status, void *handle_address) {
    void *handle;
    memcpy(&handle, handle_address, sizeof handle);
    REQUIRE(handle != spoilt() && (status == FW_OK) == (handle != NULL));
    return status;
}

fw_status check_result(fw_status status, fw_result **result) {
    if (check_handle(status, result) != FW_OK || fw_result_outcome(*result) != FW_CANCELLED) {
        return status;
    }
    REQUIRE(!fw_result_state(*result, 0) && !fw_result_count(*result));
    fw_result_free(*result);
    return FW_ERROR_CANCELLED;
}

fw_status check_exploration(fw_status status, fw_exploration **exploration) {
    if (check_handle(status, exploration) != FW_OK ||
        fw_result_outcome(fw_exploration_result(*exploration)) != FW_CANCELLED) {
        return status;
    }
    fw_exploration_free(*exploration);
    return FW_ERROR_CANCELLED;
}

static void *allocate(void *user, size_t size) {
    if (fault_strikes(REFUSED_BLOCK)) {
        return NULL;
    }
    ((ledger *)user)->live_blocks++;
    return malloc(size);
}

static void release(void *user, void *block) {
    ((ledger *)user)->live_blocks--;
    free(block);
}

static bool cancel(void *user) {
    (void)user;
    return fault_strikes(CANCELLED_POLL);
}

/* False if the script ended before the chosen point. */
static bool run_with_fault(fault kind, trial plan, size_t chosen, uint64_t *answer) {
    ledger own = {.kind = kind, .among_workers = plan.among_workers, .chosen = chosen};
    plan.settings.allocator = (fw_allocator){allocate, release, &own};
    plan.settings.cancel = cancel;
    own.context = kind == REFUSED_MALLOC ? NULL : context_with(plan.settings);
    books = &own;
    *answer = answer_of(plan.run, own.context, plan.user);
    books = NULL;
    REQUIRE(!own.context || own.context->used == own.context->pool.size);
    fw_context_free(own.context);
    REQUIRE(own.live_blocks == 0);
    return own.points > chosen;
}

size_t try_each_fault(fault kind, trial plan) {
    uint64_t expected;
    uint64_t answer;
    size_t tried = 0;
    run_with_fault(kind, plan, SIZE_MAX, &expected);
    for (size_t chosen = 0; run_with_fault(kind, plan, chosen, &answer); tried++) {
        REQUIRE(answer == expected);
        chosen += 1 + (plan.thinning ? chosen / plan.thinning : 0);
    }
    return tried;
}

typedef struct single_call {
    fw_status (*attempt)(fw_context *context, void *user);
    void *user;
} single_call;

static void attempt_once(fw_context *context, const void *user) {
    const single_call *call = user;
    SURVIVE(call->attempt(context, call->user));
}

void fail_each_allocation(fw_status (*attempt)(fw_context *context, void *user), void *user) {
    trial plan = {.run = attempt_once, .user = &(single_call){attempt, user}};
    REQUIRE(try_each_fault(REFUSED_BLOCK, plan) > 0);
}
