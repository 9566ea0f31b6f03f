#include "search/layers.h"

static fw_status record(fw_result *result, fw_reach *reach, fw_side side, uint64_t size) {
    reach->states[side] += size;
    result->visited += size;
    if (result->options.layers) {
        FW_TRY(FW_RESERVE(&result->pool, result->layers, result->layer_count + 1));
        result->layers[result->layer_count++] = (fw_layer){side, reach->depth[side], size};
    }
    return FW_OK;
}

static uint64_t cost_of(const fw_growth *layer) {
    return layer->cost ? layer->cost : layer->size;
}

static fw_side side_to_grow(fw_strategy strategy, const fw_growth newest[2]) {
    bool backward =
        strategy == FW_GROW_CHEAPER && cost_of(&newest[FW_BACKWARD]) < cost_of(&newest[FW_FORWARD]);
    return backward ? FW_BACKWARD : FW_FORWARD;
}

fw_status fw_grow_layers(fw_result *result, const fw_stepper *stepper, fw_strategy strategy,
                         fw_reach *reach) {
    fw_growth newest[2] = {stepper->seeds[FW_FORWARD], stepper->seeds[FW_BACKWARD]};
    *reach = (fw_reach){.last = FW_FORWARD};
    FW_TRY(record(result, reach, FW_FORWARD, newest[FW_FORWARD].size));
    if (strategy == FW_GROW_CHEAPER) {
        FW_TRY(record(result, reach, FW_BACKWARD, newest[FW_BACKWARD].size));
    }
    uint64_t moves = 0;
    while (!newest[FW_FORWARD].met && !newest[FW_BACKWARD].met) {
        FW_TRY(fw_result_raise_bound(result, moves + 1));
        FW_TRY(fw_poll(result->pool.context, "states", result->visited, 0));
        fw_side side = side_to_grow(strategy, newest);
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
        newest[side] = layer;
        reach->depth[side]++;
        moves++;
        FW_TRY(record(result, reach, side, layer.size));
    }
    result->outcome = FW_FOUND;
    result->at_least = moves;
    return FW_OK;
}
