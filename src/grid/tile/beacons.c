#include "grid/tile/beacons.h"

#include <math.h>

static inline double cost_of(fw_metric metric, double gap, double value) {
    return metric == FW_EUCLIDEAN ? value + gap * gap : FW_MAX(gap, value);
}

double fw_beacon_cost(fw_metric metric, fw_beacon beacon, size_t depth) {
    return cost_of(metric, (double)(int64_t)(beacon.gap + depth), beacon.value);
}

/* The first depth at which the nearer of two beacons costs no more than the farther. */
static int64_t takeover(fw_metric metric, fw_beacon near, fw_beacon far) {
    if (metric == FW_CHESSBOARD) {
        return (int64_t)near.value - far.gap;
    }
    int64_t lead = (int64_t)(fw_beacon_cost(metric, near, 0) - fw_beacon_cost(metric, far, 0));
    int64_t slope = 2 * ((int64_t)far.gap - near.gap);
    return (lead + slope - 1) / slope;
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
    fw_metric metric = list->metric;
    fw_beacon *end = list->items + list->count;
    if (list->count > 0 && end[-1].line == beacon.line &&
        fw_beacon_cost(metric, end[-1], 0) <= fw_beacon_cost(metric, beacon, 0)) {
        return FW_OK;
    }
    while (end - list->items >= 2 && end[-2].line == beacon.line &&
           takeover(metric, end[-1], beacon) >= takeover(metric, end[-2], end[-1])) {
        end--;
    }
    *end++ = beacon;
    list->count = (size_t)(end - list->items);
    return FW_OK;
}

fw_status fw_beacons_collect(fw_beacon_list *list, size_t line, fw_ray ray, fw_span part) {
    const fw_metric metric = list->metric;
    double least = INFINITY;
    for (ptrdiff_t at = part.first; at < part.end; at++) {
        FW_TRY(fw_poll_piece(list->pool->context, (size_t)at + 1, 1));
        double value = *fw_real_at(ray, at);
        if (value >= least) {
            continue;
        }
        double gap = (double)(at + 1);
        if (cost_of(metric, gap, 0) >= least) {
            break;
        }
        if (cost_of(metric, gap, value) < least) {
            least = cost_of(metric, gap, value);
            FW_TRY(fw_beacons_add(list, (fw_beacon){(uint32_t)line, (uint32_t)at + 1, value}));
        }
    }
    return FW_OK;
}

/* Each lane gets a loop of its own. */
static inline __attribute__((always_inline)) void lower_cells(fw_lane lane, fw_metric metric,
                                                              fw_beacon beacon, fw_ray ray,
                                                              int32_t first, int32_t end) {
    for (int32_t at = first; at < end; at++) {
        char *cell = ray.cells + at * ray.step;
        double cost = cost_of(metric, at + (int32_t)beacon.gap, beacon.value);
        fw_lane_set(lane, cell, FW_MIN(cost, fw_lane_value(lane, cell)));
    }
}

static void lower_run(fw_metric metric, fw_beacon beacon, fw_ray ray, int32_t first, int32_t end) {
    if (ray.lane == FW_LANE_REAL) {
        lower_cells(FW_LANE_REAL, metric, beacon, ray, first, end);
    } else if (ray.lane == FW_LANE_32) {
        lower_cells(FW_LANE_32, metric, beacon, ray, first, end);
    } else {
        lower_cells(FW_LANE_16, metric, beacon, ray, first, end);
    }
}

/* Once the line's own value has won it wins at every greater depth, which is tested at depths that
 * double, so that the runs between are plain loops. */
static fw_status lower_ray(fw_context *context, fw_metric metric, const fw_beacon *nearest,
                           const fw_beacon *best, fw_ray ray) {
    for (size_t depth = 0, end; depth < ray.count; depth = end) {
        while (best > nearest &&
               fw_beacon_cost(metric, best[-1], depth) <= fw_beacon_cost(metric, *best, depth)) {
            best--;
        }
        if (fw_beacon_cost(metric, *best, depth) >=
            fw_lane_value(ray.lane, ray.cells + (ptrdiff_t)depth * ray.step)) {
            break;
        }
        end = FW_MIN(depth + FW_MIN(depth + 4, FW_LONG_ROW), ray.count);
        if (best > nearest) {
            end = FW_MIN(end, (size_t)takeover(metric, best[-1], *best));
            end = FW_MAX(end, depth + 1);
        }
        lower_run(metric, *best, ray, (int32_t)depth, (int32_t)end);
        FW_TRY(fw_poll_piece(context, end, end - depth));
    }
    return FW_OK;
}

fw_status fw_beacons_apply(fw_context *context, fw_metric metric, fw_beacons seen[2], size_t line,
                           fw_ray ray) {
    for (fw_beacons *side = seen; side < seen + 2; side++, ray = fw_ray_reversed(ray)) {
        size_t count = 0;
        while (count < side->count && side->items[count].line == line) {
            count++;
        }
        if (count > 0) {
            FW_TRY(lower_ray(context, metric, side->items, side->items + count - 1, ray));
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
    FW_TRY(fw_check_metric(context, list->metric, FW_FOR_BEACONS));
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

fw_status fw_tile_relay(fw_context *context, fw_metric metric, fw_beacons shown, size_t length,
                        fw_beacons behind, fw_beacon_receiver *receive, void *user) {
    fw_context fallback;
    fw_pool pool = fw_pool_make(fw_enter(context, &fallback));
    fw_beacon_list list = {.pool = &pool, .metric = metric};
    fw_status status = merge(&list, shown, length, behind);
    return fw_pool_finish(&pool,
                          status == FW_OK ? fw_beacons_hand_over(&list, receive, user) : status);
}
