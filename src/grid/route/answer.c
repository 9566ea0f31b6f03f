#include "grid/route/answer.h"

/* It lies in the result's pool, and is fw_shortest's `self`. */
typedef struct route_answer {
    const fw_goal_search *search; /* whose blocks outlive the call only with options.all */
    size_t dims;
    double length;
    double cost;
    double height;
    int64_t summit;
} route_answer;

static void spell(const void *self, const void *cell, char *text) {
    fw_spell_cell(((const route_answer *)self)->dims, cell, text);
}

static fw_status next_cells(const void *self, const void *cell, uint64_t step, size_t most,
                            fw_state_list *out) {
    (void)step;
    return fw_next_route_cells(((const route_answer *)self)->search, cell, most, out);
}

static fw_length step_between(const fw_padded_grid *padded, const size_t *from, const size_t *to) {
    unsigned axes = 0;
    for (size_t axis = 0; axis < padded->grid.dims; axis++) {
        axes |= (unsigned)(from[axis] != to[axis]) << axis;
    }
    const fw_move *move = padded->moves;
    while (move->axes != axes) {
        move++;
    }
    return padded->step_lengths[move->kind];
}

static fw_status measure(fw_context *context, const fw_map *map, const fw_state_list *route,
                         route_answer *answer) {
    fw_length length = {0};
    for (size_t step = 1; step < route->count; step++) {
        length = fw_length_sum(length, step_between(&map->padded, fw_state_at(route, step - 1),
                                                    fw_state_at(route, step)));
        FW_TRY(fw_spend_in_loop(context, step, map->padded.move_count));
    }
    answer->length = fw_length_value(length) * map->scale;
    return FW_OK;
}

static fw_status find_summit(fw_context *context, const fw_map *map, const fw_state_list *route,
                             route_answer *answer) {
    uint64_t highest = 0;
    answer->summit = 0;
    for (size_t step = 0; step < route->count; step++) {
        uint64_t rank = map->ranks[fw_padded_place(&map->padded, fw_state_at(route, step))];
        answer->summit = rank > highest ? (int64_t)step : answer->summit;
        highest = FW_MAX(highest, rank);
        FW_TRY(fw_poll_piece(context, step + 1, 1));
    }
    answer->height = fw_height_of_rank(map, highest);
    return FW_OK;
}

fw_status fw_answer_route(fw_result *result, const fw_map *map, const fw_state_list *route,
                          double cost, const fw_goal_search *search) {
    fw_context *context = result->pool.context;
    if (route->count == 0) {
        return map->clearances
                   ? fw_result_none(result, "no way from the start to the goal is wide enough for "
                                            "the radius, or walls block every way")
                   : fw_result_none(result, "walls part the start from the goal");
    }
    route_answer *answer;
    FW_TRY(fw_result_raise_bound(result, route->count - 1));
    FW_TRY(FW_NEW(&result->pool, answer, 1));
    *answer = (route_answer){
        .search = search, .dims = map->padded.grid.dims, .cost = cost, .height = NAN, .summit = -1};
    FW_TRY(measure(context, map, route, answer));
    FW_TRY(map->ranks ? find_summit(context, map, route, answer) : FW_OK);
    fw_shortest shortest = {.self = answer,
                            .state_size = route->state_size,
                            .starts = route->states,
                            .start_count = 1,
                            .next = search ? next_cells : NULL,
                            .spell = spell,
                            .text_size = answer->dims * FW_CELL_TEXT};
    return fw_result_adopt_path(result, &shortest, route->states);
}

/* NULL for the result of another domain, too. */
static const route_answer *answer_of(const fw_result *result) {
    bool holds = result->outcome == FW_FOUND && result->shortest.spell == spell;
    return holds ? result->shortest.self : NULL;
}

double fw_route_length(const fw_result *result) {
    return answer_of(result) ? answer_of(result)->length : NAN;
}

double fw_route_cost(const fw_result *result) {
    return answer_of(result) ? answer_of(result)->cost : NAN;
}

double fw_route_height(const fw_result *result) {
    return answer_of(result) ? answer_of(result)->height : NAN;
}

int64_t fw_route_summit(const fw_result *result) {
    return answer_of(result) ? answer_of(result)->summit : -1;
}
