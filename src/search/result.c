#include "search/result.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

fw_status fw_result_settle(fw_result *result, fw_status status) {
    if (status == FW_ERROR_LIMIT || status == FW_ERROR_CANCELLED) {
        result->outcome = status == FW_ERROR_LIMIT ? FW_LIMIT : FW_CANCELLED;
        result->timed_out = status == FW_ERROR_LIMIT && fw_past_deadline(result->pool.context);
        result->states = NULL;
        result->count = NULL;
        (void)snprintf(result->reason, sizeof result->reason, "%.200s",
                       result->pool.context->error);
        return FW_OK;
    }
    if (status == FW_OK && result->outcome == FW_NONE && result->options.count) {
        result->count = "0";
    }
    return status;
}

fw_status fw_search_run(fw_context *context, const fw_search_options *options, fw_search_body *body,
                        const void *query, fw_result **result) {
    fw_context fallback;
    context = fw_enter(context, &fallback);
    FW_TRY(fw_require(context, result, "the place for the result"));
    *result = NULL;
    fw_search_options settings;
    FW_TRY(fw_read_options(context, options, &settings, sizeof settings));
    if ((unsigned)settings.method > FW_METHOD_GUIDED) {
        return FW_REFUSE(context, "there is no method %d", (int)settings.method);
    }
    FW_TRY(fw_check_time_limit(context, settings.time_limit));
    fw_result *made;
    FW_TRY(fw_handle_create(context, sizeof *made, &made));
    made->options = settings;
    made->method = "no search was needed";
    fw_pool work = fw_pool_make(context);
    fw_deadline outer = fw_limit_time(context, settings.time_limit);
    fw_status status =
        fw_result_settle(made, body(made, settings.all ? &made->pool : &work, query));
    context->deadline = outer;
    fw_pool_clear(&work);
    *result = made;
    return fw_handle_finish(result, status);
}

fw_status fw_result_none(fw_result *result, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(result->reason, sizeof result->reason, format, arguments);
    va_end(arguments);
    result->outcome = FW_NONE;
    return FW_OK;
}

fw_status fw_result_raise_bound(fw_result *result, uint64_t at_least) {
    uint64_t max_moves = result->options.max_moves;
    result->at_least = FW_MAX(result->at_least, at_least);
    if (max_moves != 0 && at_least > max_moves) {
        return FW_FAIL(result->pool.context, FW_ERROR_LIMIT,
                       "the search may go no further than %" PRIu64 " move%s", max_moves,
                       max_moves == 1 ? "" : "s");
    }
    return FW_OK;
}

void fw_result_free(fw_result *result) {
    if (result) {
        fw_pool_clear(&result->pool);
    }
}

fw_outcome fw_result_outcome(const fw_result *result) {
    return result->outcome;
}

int64_t fw_result_moves(const fw_result *result) {
    return result->outcome == FW_FOUND ? (int64_t)result->at_least : -1;
}

uint64_t fw_result_at_least(const fw_result *result) {
    return result->at_least;
}

const void *fw_result_state(const fw_result *result, uint64_t step) {
    if (!result->states || step > result->at_least) {
        return NULL;
    }
    return result->states + step * result->shortest.state_size;
}

const char *fw_result_text(const fw_result *result, uint64_t step) {
    if (!result->texts || !fw_result_state(result, step)) {
        return NULL;
    }
    return result->texts + step * result->shortest.text_size;
}

const char *fw_result_count(const fw_result *result) {
    return result->count;
}

const char *fw_result_reason(const fw_result *result) {
    return result->reason;
}

bool fw_result_timed_out(const fw_result *result) {
    return result->timed_out;
}

const char *fw_result_method(const fw_result *result) {
    return result->method;
}

uint64_t fw_result_visited(const fw_result *result) {
    return result->visited;
}

const fw_layer *fw_result_layers(const fw_result *result, size_t *count) {
    *count = result->layer_count;
    return result->layers;
}

const fw_iteration *fw_result_iterations(const fw_result *result, size_t *count) {
    *count = result->iteration_count;
    return result->iterations;
}

const fw_table_figures *fw_result_tables(const fw_result *result, size_t *count) {
    *count = result->table_count;
    return result->tables;
}
