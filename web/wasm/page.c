#include "wasm/page.h"

#include <stdlib.h>

fw_context *web_context;

EXPORT(fw_status, web_start, void) {
    fw_context_options options = {.struct_size = sizeof options, .memory = (size_t)1 << 30};
    return fw_context_create(&options, &web_context);
}

EXPORT(const char *, web_error, void) {
    return fw_context_error(web_context);
}

EXPORT(void *, web_allocate, size_t size) {
    return malloc(size);
}

EXPORT(void, web_free, void *block) {
    free(block);
}

fw_status report_result(const fw_result *result) {
    if (fw_result_outcome(result) == FW_LIMIT) {
        return FW_FAIL(web_context, FW_ERROR_LIMIT, "%s", fw_result_reason(result));
    }
    for (int64_t step = 0; step <= fw_result_moves(result); step++) {
        report_text("path", fw_result_text(result, (uint64_t)step));
    }
    if (fw_result_count(result)) {
        report_text("count", fw_result_count(result));
    }
    report_text("reason", fw_result_reason(result));
    size_t count;
    const fw_layer *layers = fw_result_layers(result, &count);
    for (size_t at = 0; at < count; at++) {
        report_number("side", layers[at].side);
        report_number("depth", (double)layers[at].depth);
        report_number("size", (double)layers[at].size);
    }
    return FW_OK;
}
