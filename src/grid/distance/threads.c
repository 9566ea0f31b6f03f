#include "grid/distance/threads.h"

#include <math.h>

#include "grid/distance/axis_order.h"

enum {
    WORKER_BYTES = 2 * sizeof(fw_request) + 2048 /* with small fields and the headers of blocks */
};

bool fw_scratch_fits(const fw_request *request, size_t bytes) {
    return fw_size_add(request->pool->size, bytes) <= fw_scratch_allowance(request) &&
           fw_memory_allows(request->context, bytes);
}

size_t fw_workers_that_fit(const fw_request *request, size_t workers, size_t shared, size_t each) {
    while (workers > 1 && !fw_scratch_fits(request, shared + workers * (each + WORKER_BYTES))) {
        workers--;
    }
    return workers;
}

void fw_link_stretches(fw_stretch *stretches, size_t count, size_t lap) {
    double behind = -INFINITY;
    double ahead = INFINITY;
    for (size_t at = 0; at < count && lap > 0; at++) {
        behind = FW_MAX(behind, stretches[at].last - (double)lap);
        ahead = FW_MIN(ahead, stretches[at].first + (double)lap);
    }
    for (size_t low = 0, high = count - 1; low < count; low++, high--) {
        stretches[low].behind = behind;
        stretches[high].ahead = ahead;
        behind = FW_MAX(behind, stretches[low].last);
        ahead = FW_MIN(ahead, stretches[high].first);
    }
}
