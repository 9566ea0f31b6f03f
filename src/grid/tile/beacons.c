#include "grid/tile/beacons.h"

#include <math.h>

/* A relative error that no rounded cost has. */
static const double MARGIN = 0x1p-49;

static inline double cost_of(fw_gap_rule rule, double gap, double value) {
    return rule.metric == FW_EUCLIDEAN ? value + rule.weight * (gap * gap) : FW_MAX(gap, value);
}

double fw_beacon_cost(fw_gap_rule rule, fw_beacon beacon, size_t depth) {
    return cost_of(rule, (double)(int64_t)(beacon.gap + depth), beacon.value);
}

/* The first depth at which the nearer of two beacons may cost no more than the farther, and the
 * last at which the farther may cost less. */
typedef struct handover {
    int64_t near_from;
    int64_t far_until;
} handover;

static inline handover handover_of(fw_gap_rule rule, fw_beacon near, fw_beacon far) {
    double lead = fw_beacon_cost(rule, near, 0) - fw_beacon_cost(rule, far, 0);
    int64_t slope = 2 * ((int64_t)far.gap - near.gap);
    if (!rule.rounded) {
        int64_t depth = rule.metric == FW_CHESSBOARD ? (int64_t)near.value - far.gap
                                                     : ((int64_t)lead + slope - 1) / slope;
        return (handover){depth, depth - 1};
    }
    double rise = rule.weight * (double)slope;
    double depth = fmin(fmax(lead / rise, -1), FW_MOST_GAP);
    double unsure =
        fmin(MARGIN * cost_of(rule, near.gap + depth + 1, near.value) / rise, FW_MOST_GAP);
    return (handover){(int64_t)ceil(depth - unsure), (int64_t)floor(depth + unsure)};
}

/* Whether a list's last beacon is of no use, between a farther one and the one before it. */
static bool is_hidden(const fw_beacon_list *list, const fw_beacon *last, fw_beacon far) {
    int64_t until = last > list->items && last[-1].line == far.line
                        ? handover_of(list->rule, last[-1], *last).far_until
                        : INT64_MAX;
    return handover_of(list->rule, *last, far).near_from > FW_MIN(until, (int64_t)list->reach - 1);
}

fw_status fw_beacons_check(fw_context *context, fw_beacons beacons, size_t lines) {
    FW_TRY(beacons.count ? fw_require(context, beacons.items, "a list of beacons") : FW_OK);
    uint64_t previous = 0;
    for (size_t at = 0; at < beacons.count; at++) {
        fw_beacon beacon = beacons.items[at];
        uint64_t order = (uint64_t)beacon.line << 32 | beacon.gap;
        if (order <= previous || beacon.line >= lines || beacon.gap - 1 >= FW_MOST_GAP ||
            !(beacon.value >= 0 && beacon.value <= 0x1p60)) {
            return FW_REFUSE(context,
                             "beacon %zu is out of order or range; pass lists on as they came", at);
        }
        previous = order;
        FW_TRY(fw_poll_piece(context, at + 1, 1));
    }
    return FW_OK;
}

fw_status fw_beacons_add(fw_beacon_list *list, fw_beacon beacon) {
    FW_TRY(FW_RESERVE(list->pool, list->items, list->count + 1));
    fw_gap_rule rule = list->rule;
    fw_beacon *end = list->items + list->count;
    if (list->count > 0 && end[-1].line == beacon.line &&
        fw_beacon_cost(rule, end[-1], 0) <= fw_beacon_cost(rule, beacon, 0)) {
        return FW_OK;
    }
    while (end > list->items && end[-1].line == beacon.line && is_hidden(list, end - 1, beacon)) {
        end--;
    }
    *end++ = beacon;
    list->count = (size_t)(end - list->items);
    return FW_OK;
}

fw_status fw_beacons_collect(fw_beacon_list *list, size_t line, fw_ray ray, fw_span part) {
    const fw_gap_rule rule = list->rule;
    double least = INFINITY;
    for (ptrdiff_t at = part.first; at < part.end; at++) {
        FW_TRY(fw_poll_piece(list->pool->context, (size_t)at + 1, 1));
        double value = *fw_real_at(ray, at);
        if (value >= least) {
            continue;
        }
        double gap = (double)(at + 1);
        if (cost_of(rule, gap, 0) >= least) {
            break;
        }
        if (cost_of(rule, gap, value) < least) {
            least = cost_of(rule, gap, value);
            FW_TRY(fw_beacons_add(list, (fw_beacon){(uint32_t)line, (uint32_t)at + 1, value}));
        }
    }
    return FW_OK;
}

/* Each lane gets a loop of its own. */
static inline __attribute__((always_inline)) void lower_cells(fw_lane lane, fw_gap_rule rule,
                                                              fw_beacon beacon, fw_ray ray,
                                                              int32_t first, int32_t end) {
    for (int32_t at = first; at < end; at++) {
        char *cell = ray.cells + at * ray.step;
        double cost = cost_of(rule, at + (int32_t)beacon.gap, beacon.value);
        fw_lane_set(lane, cell, FW_MIN(cost, fw_lane_value(lane, cell)));
    }
}

static void lower_run(fw_gap_rule rule, fw_beacon beacon, fw_ray ray, int32_t first, int32_t end) {
    if (ray.lane == FW_LANE_REAL) {
        lower_cells(FW_LANE_REAL, rule, beacon, ray, first, end);
    } else if (ray.lane == FW_LANE_32) {
        lower_cells(FW_LANE_32, rule, beacon, ray, first, end);
    } else {
        lower_cells(FW_LANE_16, rule, beacon, ray, first, end);
    }
}

/* Once the line's own value has won it wins at every greater depth, which is tested at depths that
 * double, so that the runs between are plain loops. */
static fw_status lower_ray(fw_context *context, fw_gap_rule rule, const fw_beacon *nearest,
                           const fw_beacon *best, fw_ray ray) {
    double slack = 1 + MARGIN * rule.rounded;
    for (size_t depth = 0, end; depth < ray.count; depth = end) {
        while (best > nearest && fw_beacon_cost(rule, best[-1], depth) * slack <=
                                     fw_beacon_cost(rule, *best, depth)) {
            best--;
        }
        if (fw_beacon_cost(rule, *best, depth) >=
            fw_lane_value(ray.lane, ray.cells + (ptrdiff_t)depth * ray.step) * slack * slack) {
            break;
        }
        end = FW_MIN(depth + FW_MIN(depth + 4, FW_LONG_ROW), ray.count);
        if (best > nearest) {
            int64_t next = handover_of(rule, best[-1], *best).near_from;
            end = (size_t)FW_MAX(FW_MIN((int64_t)end, next), (int64_t)depth + 1);
        }
        lower_run(rule, *best, ray, (int32_t)depth, (int32_t)end);
        for (const fw_beacon *tied = best;
             rule.rounded && tied > nearest &&
             handover_of(rule, tied[-1], *tied).near_from <= (int64_t)depth;
             tied--) {
            lower_run(rule, tied[-1], ray, (int32_t)depth, (int32_t)depth + 1);
        }
        FW_TRY(fw_poll_piece(context, end, end - depth));
    }
    return FW_OK;
}

fw_status fw_beacons_apply(fw_context *context, fw_gap_rule rule, fw_beacons seen[2], size_t line,
                           fw_ray ray) {
    for (fw_beacons *side = seen; side < seen + 2; side++, ray = fw_ray_reversed(ray)) {
        size_t count = 0;
        while (count < side->count && side->items[count].line == line) {
            count++;
        }
        if (count > 0) {
            FW_TRY(lower_ray(context, rule, side->items, side->items + count - 1, ray));
            *side = (fw_beacons){side->items + count, side->count - count};
        }
    }
    return FW_OK;
}

fw_status fw_beacons_hand_over(const fw_beacon_list *list, fw_beacon_receiver *receive,
                               void *user) {
    fw_context *context = list->pool->context;
    if (!receive) {
        return FW_REFUSE(context, "the receiver of the beacons is NULL");
    }
    if (!receive(user, (fw_beacons){list->items, list->count})) {
        return FW_FAIL(context, FW_ERROR_CALLBACK, "the receiver of the beacons failed");
    }
    return FW_OK;
}

static fw_status merge(fw_beacon_list *list, fw_beacons shown, size_t length, fw_beacons behind) {
    fw_context *context = list->pool->context;
    FW_TRY(fw_check_metric(context, list->rule.metric, FW_FOR_BEACONS));
    FW_TRY(fw_beacons_check(context, shown, SIZE_MAX));
    FW_TRY(fw_beacons_check(context, behind, SIZE_MAX));
    for (size_t near = 0, far = 0; near < shown.count || far < behind.count;) {
        bool own = far == behind.count ||
                   (near < shown.count && shown.items[near].line <= behind.items[far].line);
        fw_beacon beacon = own ? shown.items[near++] : behind.items[far++];
        if (own ? beacon.gap > length : length > FW_MOST_GAP - beacon.gap) {
            return FW_REFUSE(context, "a tile of length %zu cannot relay a beacon at a gap of %u",
                             length, (unsigned)beacon.gap);
        }
        beacon.gap += own ? 0 : (uint32_t)length;
        FW_TRY(fw_beacons_add(list, beacon));
    }
    return FW_OK;
}

fw_status fw_spaced_tile_relay(fw_context *context, fw_metric metric, const double *size,
                               fw_beacons shown, size_t length, fw_beacons behind, size_t reach,
                               fw_beacon_receiver *receive, void *user) {
    fw_context fallback;
    fw_pool pool = fw_pool_make(fw_enter(context, &fallback));
    fw_beacon_list list = {&pool, {metric, size ? *size * *size : 1, size != NULL}, .reach = reach};
    fw_status status = merge(&list, shown, length, behind);
    return fw_pool_finish(&pool,
                          status == FW_OK ? fw_beacons_hand_over(&list, receive, user) : status);
}

fw_status fw_tile_relay(fw_context *context, fw_metric metric, fw_beacons shown, size_t length,
                        fw_beacons behind, fw_beacon_receiver *receive, void *user) {
    return fw_spaced_tile_relay(context, metric, NULL, shown, length, behind, FW_MOST_GAP, receive,
                                user);
}
