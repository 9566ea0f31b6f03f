/* The playground's lock: wheels of ten digits, opened from all zeros. */
#include "fewest/lock.h"

#include "fewest/distance.h"
#include "wasm/page.h"

/* FW_METHOD_AUTO counts the shortest paths; the other methods report their layers. */
EXPORT(fw_status, web_lock, size_t wheels, const char *target, const char *const *dead,
       size_t dead_count, fw_method method) {
    fw_lock_options rules = {
        .struct_size = sizeof rules, .wheels = wheels, .dead = dead, .dead_count = dead_count};
    fw_search_options options = {.struct_size = sizeof options,
                                 .method = method,
                                 .count = method == FW_METHOD_AUTO,
                                 .layers = method != FW_METHOD_AUTO};
    fw_lock *lock;
    fw_result *result;
    FW_TRY(fw_lock_create(web_context, &rules, &lock));
    fw_status status = fw_lock_search(web_context, lock, NULL, target, &options, &result);
    status = status == FW_OK ? report_result(result) : status;
    fw_result_free(result);
    fw_lock_free(lock);
    return status;
}

/* Each code's moves from one code, so that the page can colour the layers. A lock is a grid with an
 * axis for each wheel, which wraps round and has the dead codes as walls. */
EXPORT(fw_status, web_lock_depths, size_t wheels, const uint8_t *is_dead, const size_t *digits,
       uint32_t *depths) {
    size_t shape[FW_MAX_DIMS];
    for (size_t at = 0; at < FW_MAX_DIMS; at++) {
        shape[at] = 10;
    }
    fw_array grid = fw_array_packed(is_dead, FW_U8, wheels, shape);
    fw_array output = fw_array_packed(depths, FW_U32, wheels, shape);
    fw_distance_options options = {.struct_size = sizeof options,
                                   .from = digits,
                                   .from_count = 1,
                                   .walls = {.pick = FW_PICK_NONZERO},
                                   .wrap = true};
    return fw_distance(web_context, &grid, &options, &output);
}
