/* The lock's public calls, and the choice of method. The rule itself is in wheels.h. */
#include <inttypes.h>

#include "base/utf8.h"
#include "lock/dead.h"
#include "lock/methods.h"
#include "search/count.h"

enum {
    FEW_IN_THE_WAY = 1000
};

static const char *const END_NAMES[] = {"start", "target"};

typedef struct request {
    const fw_lock *lock;
    const char *ends[2];
} request;

static fw_status build(fw_lock *lock, const fw_lock_options *options) {
    if (options->base) {
        lock->base = options->base;
        lock->wheel_count = options->base->wheel_count;
        lock->wheels = options->base->wheels;
        lock->layout = options->base->layout;
    } else {
        FW_TRY(fw_lock_set_wheels(lock, options));
    }
    return fw_lock_set_dead(lock, options->dead, options->dead_count);
}

fw_status fw_lock_create(fw_context *context, const fw_lock_options *options, fw_lock **lock) {
    fw_context fallback;
    context = fw_enter(context, &fallback);
    FW_TRY(fw_require(context, lock, "the place for the lock"));
    *lock = NULL;
    fw_lock_options settings;
    FW_TRY(fw_read_options(context, options, &settings, sizeof settings));
    FW_TRY(fw_handle_create(context, sizeof **lock, lock));
    return fw_handle_finish(lock, build(*lock, &settings));
}

void fw_lock_free(fw_lock *lock) {
    if (lock) {
        fw_pool_clear(&lock->pool);
    }
}

fw_status fw_lock_check(fw_context *context, const fw_lock *lock, const char *code) {
    fw_context fallback;
    context = fw_enter(context, &fallback);
    FW_TRY(fw_require(context, lock, "the lock"));
    uint8_t notches[FW_MAX_WHEELS];
    return fw_code_parse(context, lock, code, notches);
}

static fw_status read_query(fw_pool *work, const request *asked, fw_lock_query **query) {
    FW_TRY(fw_require(work->context, asked->lock, "the lock"));
    size_t width = asked->lock->wheel_count;
    FW_TRY(fw_allocate(work, query, 1, sizeof **query + 2 * width, false));
    uint8_t *codes = memset(*query + 1, 0, 2 * width);
    **query = (fw_lock_query){asked->lock, {codes, codes + width}};
    for (size_t side = asked->ends[FW_FORWARD] ? 0 : 1; side < 2; side++) {
        if (fw_code_parse(work->context, asked->lock, asked->ends[side], codes + side * width) !=
            FW_OK) {
            fw_locate_error(work->context, "the %s", END_NAMES[side]);
            return FW_ERROR_ARGUMENT;
        }
    }
    return FW_OK;
}

fw_status fw_lock_grow(fw_result *result, const fw_lock_query *query, void *self,
                       fw_status (*grow)(void *, fw_side, uint64_t, fw_growth *)) {
    bool same = memcmp(query->ends[0], query->ends[1], query->lock->wheel_count) == 0;
    fw_stepper stepper = {
        .self = self, .seeds = {{.size = 1, .met = same}, {.size = 1}}, .grow = grow};
    fw_reach reach;
    FW_TRY(fw_grow_layers(result, &stepper, fw_strategy_for(result->options.method), &reach));
    uint64_t codes = reach.states[reach.last];
    return result->outcome == FW_FOUND
               ? FW_OK
               : fw_result_none(result,
                                "dead codes wall in the %s, in a region of %" PRIu64 " code%s",
                                END_NAMES[reach.last], codes, codes == 1 ? "" : "s");
}

static fw_status search_by(fw_method method, fw_result *result, fw_pool *work,
                           const fw_lock_query *query) {
    if (method != FW_METHOD_GUIDED && fw_lock_is_dense(query->lock) &&
        fw_memory_allows(work->context, fw_lock_bitset_bytes(query->lock))) {
        return fw_lock_by_bitsets(result, work, query);
    }
    if (method == FW_METHOD_AUTO || method == FW_METHOD_GUIDED) {
        return fw_lock_by_guide(result, work, query);
    }
    result->method = method == FW_METHOD_ONE_SIDED ? "one-sided, layers in a hash set"
                                                   : "two-sided, layers in hash sets";
    FW_TRY(fw_lock_flood(result, query, UINT64_MAX));
    return fw_lock_trace_by_probes(result, work, query);
}

/* The descent leaves neither layers nor a graph, so it is for those who ask for no more. A lock
 * with bitsets is counted from their graph unless the formula is cheap. Any other has no cheap
 * graph, so there the formula is worth its cost, once the path is known to be straight. */
static fw_status search_unasked(fw_result *result, fw_pool *work, const fw_lock_query *query) {
    fw_search_options *options = &result->options;
    bool count = options->count;
    uint64_t straight = result->at_least;
    FW_TRY(count ? fw_lock_count_by_formula(result, query, FEW_IN_THE_WAY) : FW_OK);
    options->count = count && !result->count && fw_lock_is_dense(query->lock);
    bool found = false;
    if (!options->layers && !options->count && !options->all) {
        FW_TRY(fw_lock_descend(result, work, query, &found));
    }
    FW_TRY(found ? FW_OK : search_by(FW_METHOD_AUTO, result, work, query));
    options->count = count;
    if (!count || result->count || result->outcome != FW_FOUND) {
        return FW_OK;
    }
    return result->at_least == straight ? fw_lock_count_by_formula(result, query, SIZE_MAX)
                                        : fw_count_paths(result);
}

static fw_status search(fw_result *result, fw_pool *work, const void *asked) {
    const fw_search_options *options = &result->options;
    fw_lock_query *query;
    FW_TRY(read_query(work, asked, &query));
    for (size_t side = 0; side < 2; side++) {
        if (fw_is_dead(query->lock, query->ends[side])) {
            return fw_result_none(result, "the %s is a dead code", END_NAMES[side]);
        }
    }
    FW_TRY(fw_result_raise_bound(result,
                                 fw_code_distance(query->lock, query->ends[0], query->ends[1])));
    return options->method == FW_METHOD_AUTO ? search_unasked(result, work, query)
                                             : search_by(options->method, result, work, query);
}

fw_status fw_lock_search(fw_context *context, const fw_lock *lock, const char *from, const char *to,
                         const fw_search_options *options, fw_result **result) {
    return fw_search_run(context, options, search, &(request){lock, {from, to}}, result);
}

fw_status fw_open_lock(fw_context *context, const char *const *dead, size_t dead_count,
                       const char *target, fw_result **result) {
    size_t wheels = target ? fw_utf8_length(target) : 0;
    fw_lock_options options = {.struct_size = sizeof options,
                               .wheels = wheels == SIZE_MAX ? 0 : wheels,
                               .dead = dead,
                               .dead_count = dead_count};
    fw_lock *lock;
    fw_status status = fw_lock_create(context, &options, &lock);
    if (status == FW_OK) {
        status = fw_lock_search(context, lock, NULL, target, NULL, result);
    } else if (result) {
        *result = NULL;
    }
    fw_lock_free(lock);
    return status;
}
