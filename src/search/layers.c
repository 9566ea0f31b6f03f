#include "search/layers.h"

static fw_status record_layer(fw_result *result, const fw_stepper *stepper, const fw_watch *watch,
                              fw_reach *reach, fw_side side, uint64_t size) {
    fw_layer layer = {side, reach->depth[side], size};
    reach->states[side] += size;
    result->visited += size;
    if (result->options.layers) {
        FW_TRY(FW_RESERVE(&result->pool, result->layers, result->layer_count + 1));
        result->layers[result->layer_count++] = layer;
    }
    return watch->report ? watch->report(stepper->self, &layer) : FW_OK;
}

static fw_side side_to_grow(fw_strategy strategy, const fw_growth newest[2]) {
    bool backward =
        strategy == FW_GROW_CHEAPER && newest[FW_BACKWARD].size < newest[FW_FORWARD].size;
    return backward ? FW_BACKWARD : FW_FORWARD;
}

/* Expects a side's next layer to grow as its newest did. */
static fw_status check_next_layer(fw_context *context, uint64_t newest, uint64_t before) {
    double likely = before ? (double)newest * (double)newest / (double)before : 0;
    return context->largest_layer && likely > (double)context->largest_layer
               ? FW_FAIL(context, FW_ERROR_LIMIT, "the next layer is likely to be too large")
               : FW_OK;
}

fw_status fw_grow_watched_layers(fw_result *result, const fw_stepper *stepper,
                                 const fw_watch *watch, fw_strategy strategy, fw_reach *reach) {
    fw_growth newest[2] = {stepper->seeds[FW_FORWARD], stepper->seeds[FW_BACKWARD]};
    uint64_t before[2] = {0};
    *reach = (fw_reach){.depth = {watch->first_depth}, .last = FW_FORWARD};
    FW_TRY(record_layer(result, stepper, watch, reach, FW_FORWARD, newest[FW_FORWARD].size));
    if (strategy == FW_GROW_CHEAPER) {
        FW_TRY(record_layer(result, stepper, watch, reach, FW_BACKWARD, newest[FW_BACKWARD].size));
    }
    uint64_t moves = watch->first_depth;
    while (!newest[FW_FORWARD].met && !newest[FW_BACKWARD].met) {
        FW_TRY(fw_result_raise_bound(result, moves + 1));
        FW_TRY(fw_poll(result->pool.context, "states", result->visited, 0));
        fw_side side = side_to_grow(strategy, newest);
        FW_TRY(check_next_layer(result->pool.context, newest[side].size, before[side]));
        fw_growth layer = {0};
        FW_TRY(stepper->grow(stepper->self, side, reach->depth[side] + 1, &layer));
        reach->last = side;
        if (layer.size == 0 && strategy != FW_GROW_ALL) {
            result->outcome = FW_NONE;
            return FW_OK;
        }
        if (layer.size == 0) {
            break;
        }
        before[side] = newest[side].size;
        newest[side] = layer;
        reach->depth[side]++;
        moves++;
        FW_TRY(record_layer(result, stepper, watch, reach, side, layer.size));
    }
    result->outcome = FW_FOUND;
    result->at_least = moves;
    return FW_OK;
}

fw_status fw_grow_layers(fw_result *result, const fw_stepper *stepper, fw_strategy strategy,
                         fw_reach *reach) {
    return fw_grow_watched_layers(result, stepper, &(fw_watch){0}, strategy, reach);
}
