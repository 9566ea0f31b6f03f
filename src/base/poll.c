/* Calls the caller's progress and cancel functions, and watches the time limit. */
#include "base/context.h"

fw_deadline fw_limit_time(fw_context *context, double seconds) {
    fw_deadline old = context->deadline;
    double time = seconds > 0 ? fw_clock() + seconds : 0;
    if (time != 0 && (old.time == 0 || time < old.time)) {
        context->deadline = (fw_deadline){time, seconds};
    }
    return old;
}

fw_status fw_check_deadline(fw_context *context) {
    double seconds = context->deadline.seconds;
    return fw_past_deadline(context)
               ? FW_FAIL(context, FW_ERROR_LIMIT, "the time limit of %g second%s has passed",
                         seconds, seconds == 1 ? "" : "s")
               : FW_OK;
}

fw_status fw_poll(fw_context *context, const char *task, uint64_t done, uint64_t total) {
    const fw_context_options *options = &context->options;
    if (task && options->progress) {
        options->progress(options->user, &(fw_progress){task, done, total});
    }
    if (options->cancel && options->cancel(options->user)) {
        return FW_FAIL(context, FW_ERROR_CANCELLED, "cancelled");
    }
    return fw_check_deadline(context);
}
