#include "grid/distance/edt/strip.h"

#include <math.h>

#include "grid/distance/edt/window_sources.h"
#include "grid/distance/offsets.h"
#include "kernels/table.h"

#define INDEX_UNIT 0x1p-40

enum {
    LEAST_MARGIN = FW_WINDOW + FW_BLOCK,
    LONGEST_BISECTED = 1 << 16 /* the kernel does not poll */
};

fw_status fw_squares_make(fw_request *request, size_t count, fw_squares *made) {
    *made = (fw_squares){0};
    if (request->options.nearest) {
        FW_TRY(FW_NEW_ZEROED(request->pool, made->nearest, count));
    }
    if (request->by_label) {
        FW_TRY(FW_NEW(request->pool, made->labels, count));
    }
    return FW_NEW(request->pool, made->squares, count);
}

static fw_status prepare_bisection(fw_request *request, fw_strip *strip) {
    size_t size = request->grid.shape[strip->axis];
    bool chessboard = request->options.metric == FW_CHESSBOARD;
    double weight = request->spacing[strip->axis] * request->spacing[strip->axis];
    double farthest = 2 * fw_length_across(request);
    if (strip->lanes == 1 || request->options.nearest || size > LONGEST_BISECTED ||
        (size <= FW_WINDOW && !chessboard) ||
        (strip->rounded && !fw_bisects_rounded(weight, farthest * farthest))) {
        return FW_OK;
    }
    size_t reach = fw_costs_reach(size, request->options.wrap);
    uint64_t *costs;
    FW_TRY(FW_NEW(request->pool, costs, 2 * reach + 1));
    strip->costs = fw_list_costs(FW_LANE_REAL, chessboard, weight, reach, costs);
    return fw_allocate(request->pool, &strip->bisection,
                       fw_bisection_scratch(size, request->options.wrap), 1, false);
}

fw_status fw_strip_make(fw_request *request, size_t axis, fw_strip *strip) {
    size_t size = request->grid.shape[axis];
    size_t lanes = axis == request->grid.dims - 1 ? 1 : FW_BLOCK;
    size_t margin = FW_MAX(LEAST_MARGIN, request->options.wrap ? size / 2 : 0);
    *strip = (fw_strip){.request = request, .axis = axis, .lanes = lanes, .margin = margin};
    strip->second = axis == 1;
    strip->rounded = fw_squares_are_rounded(request);
    fw_squares whole;
    FW_TRY(fw_squares_make(request, (size + 2 * margin) * lanes, &whole));
    strip->from = fw_squares_at(&whole, margin * lanes);
    for (size_t at = 0; at < margin * lanes; at++) {
        whole.squares[at] = strip->from.squares[size * lanes + at] = INFINITY;
    }
    if (whole.nearest && request->isotropic && (double)request->cells * INDEX_UNIT < 1) {
        FW_TRY(FW_NEW(request->pool, strip->keys, (size + 2 * margin) * lanes));
        memcpy(strip->keys, whole.squares, margin * lanes * sizeof *strip->keys);
        memcpy(strip->keys + (margin + size) * lanes, whole.squares,
               margin * lanes * sizeof *strip->keys);
        strip->keys += margin * lanes;
    }
    FW_TRY(fw_squares_make(request, size * lanes + FW_BLOCK, &strip->to));
    FW_TRY(prepare_bisection(request, strip));
    return strip->costs ? FW_OK : FW_NEW(request->pool, strip->stack, size + 2 * margin + 1);
}

/* Half a lap each way brings every place, so the rest of a margin stays "not reached". */
static void wrap_margins(void *cells, size_t size, size_t lanes) {
    char *start = cells;
    size_t bytes = 8 * lanes * (size / 2);
    if (start) {
        memcpy(start + 8 * lanes * size, start, bytes);
        memcpy(start - bytes, start + 8 * lanes * size - bytes, bytes);
    }
}

/* A square that the window settles is a small whole number, so the index of its source fits in its
 * fraction, where it also breaks ties. */
static void make_keys(const fw_strip *strip, ptrdiff_t first, ptrdiff_t end) {
    for (ptrdiff_t at = first; at < end; at++) {
        strip->keys[at] = strip->from.squares[at] + strip->from.nearest[at] * INDEX_UNIT;
    }
}

static void split_keys(const fw_strip *strip, size_t count) {
    for (size_t at = 0; at < count; at++) {
        double square = (int32_t)strip->to.squares[at];
        strip->to.nearest[at] = (strip->to.squares[at] - square) / INDEX_UNIT;
        strip->to.squares[at] = square;
    }
}

/* Unused lanes are made sources, or they would keep the window from settling their block. */
static fw_status clear_idle_lanes(const fw_strip *strip, size_t used, size_t size) {
    for (size_t at = 0; at < size; at++) {
        memset(strip->from.squares + at * FW_BLOCK + used, 0, (FW_BLOCK - used) * sizeof(double));
        FW_TRY(strip->polled ? fw_poll_row(strip->polled, at + 1, FW_BLOCK) : FW_OK);
    }
    return FW_OK;
}

/* Moves the start of `wanted` past the places that the window settles. */
static fw_status try_window(const fw_strip *strip, size_t size, double weight, fw_span *wanted) {
    const fw_edt_kernels *kernels = fw_kernels_for(strip->request->context->cpu)->edt;
    size_t blocks = (size * strip->lanes + FW_BLOCK - 1) / FW_BLOCK;
    if (strip->from.nearest) {
        size_t margin =
            strip->request->options.wrap ? FW_MIN(LEAST_MARGIN, size / 2) * strip->lanes : 0;
        make_keys(strip, -(ptrdiff_t)margin, (ptrdiff_t)(size * strip->lanes + margin));
    }
    /* Trying every place settles a short line, but may leave squares too great for keys. */
    size_t length = strip->keys ? SIZE_MAX : size;
    const double *from = strip->keys ? strip->keys : strip->from.squares;
    size_t done = 0;
    for (size_t end = 0; done == end && end < blocks;) {
        end = FW_MIN(done + FW_LONG_ROW / FW_BLOCK, blocks);
        done += kernels->window(from + done * FW_BLOCK, end - done, strip->lanes, weight, length,
                                strip->to.squares + done * FW_BLOCK);
        FW_TRY(fw_poll_between(strip->polled, (ptrdiff_t)end, (ptrdiff_t)blocks));
    }
    if (strip->to.nearest) {
        split_keys(strip, done * FW_BLOCK);
    }
    wanted->first = (ptrdiff_t)(done * (FW_BLOCK / strip->lanes));
    return FW_OK;
}

static fw_envelope line_of(const fw_strip *strip, size_t lane) {
    const fw_request *request = strip->request;
    fw_squares from = fw_squares_at(&strip->from, lane);
    fw_squares to = fw_squares_at(&strip->to, lane);
    return (fw_envelope){.weight = request->spacing[strip->axis] * request->spacing[strip->axis],
                         .step = (ptrdiff_t)strip->lanes,
                         .from = from.squares,
                         .to = to.squares,
                         .from_nearest = from.nearest,
                         .to_nearest = to.nearest,
                         .stack = strip->stack,
                         .rounded = strip->rounded,
                         .request = request,
                         .axis = strip->axis,
                         .second = strip->second,
                         .polled = strip->polled,
                         .first_index = strip->first_index[lane]};
}

/* Makes a cell of the line the nearest source of the one `at`, if it beats the one held. */
static void offer_border(const fw_envelope *line, ptrdiff_t at, ptrdiff_t border, double square) {
    const fw_request *request = line->request;
    ptrdiff_t size = (ptrdiff_t)request->grid.shape[line->axis];
    size_t step = request->index_step[line->axis];
    size_t place = (size_t)(border < 0 ? border + size : border >= size ? border - size : border);
    double index = (double)(line->first_index + step * place);
    double held = line->to[at * line->step];
    double *nearest = &line->to_nearest[at * line->step];
    bool wins = square < held || (square == held && index < *nearest);
    if (line->rounded && fw_too_close(square, held)) {
        size_t offset = fw_offset_along(request, line->axis, line->first_index + step * (size_t)at,
                                        (size_t)*nearest);
        wins = fw_compare_sources(
                   line, (fw_parabola){.place = (double)(at - border), .nearest = index},
                   (fw_parabola){.place = (double)offset, .nearest = *nearest}, 0) < 0;
    }
    *nearest = wins ? index : *nearest;
}

/* Going one way, lowers each cell to its distance from the last cell of another label. That cell is
 * a source for it, and so beats whatever the strip brought from there or from beyond. */
static void lower_to_borders(const fw_envelope *line, const uint64_t *labels, ptrdiff_t direction) {
    const fw_request *request = line->request;
    ptrdiff_t size = (ptrdiff_t)request->grid.shape[line->axis];
    ptrdiff_t step = line->step;
    ptrdiff_t early = request->options.wrap ? size / 2 : 0;
    double weight = line->weight;
    ptrdiff_t at = direction > 0 ? -early : size - 1 + early;
    ptrdiff_t left = size + early - 1;
    for (; left > 0 && labels[(at + direction) * step] == labels[at * step]; left--) {
        at += direction;
    }
    for (ptrdiff_t border = at; left > 0; left--) {
        ptrdiff_t same = -(ptrdiff_t)(labels[(at + direction) * step] == labels[at * step]);
        border = (border & same) | (at & ~same);
        at += direction;
        if (left > size) {
            continue;
        }
        double *square = &line->to[at * step];
        double candidate = weight * ((double)(at - border) * (double)(at - border));
        if (line->to_nearest && candidate * (1 - 0x1p-46) <= *square) {
            offer_border(line, at, border, candidate);
        }
        *square = FW_MIN(candidate, *square);
    }
}

/* Chessboard distances have had no window yet. */
static void bisect(const fw_strip *strip, size_t used) {
    const fw_request *request = strip->request;
    const fw_parabolas_kernels *kernels = fw_kernels_for(request->context->cpu)->parabolas;
    fw_parabolas problem = {.lines = {FW_LANE_REAL, used, request->grid.shape[strip->axis],
                                      FW_BLOCK * sizeof(double), request->options.wrap},
                            .from = (char *)strip->from.squares,
                            .to = (char *)strip->to.squares,
                            .limit = FW_WINDOW / 2.0,
                            .costs = strip->costs,
                            .scratch = strip->bisection,
                            .chessboard = request->options.metric == FW_CHESSBOARD};
    if (!problem.chessboard || kernels->window(&problem) > problem.limit) {
        problem.limit = INFINITY;
        (void)kernels->bisect(&problem);
    }
}

fw_status fw_strip_solve(const fw_strip *strip, size_t used) {
    const fw_request *request = strip->request;
    size_t size = request->grid.shape[strip->axis];
    double spacing = request->spacing[strip->axis];
    fw_span wanted = {0, (ptrdiff_t)size};
    fw_span read = wanted;
    if (request->options.metric == FW_CHESSBOARD) {
        bisect(strip, used);
        return FW_OK;
    }
    if (used < strip->lanes) {
        FW_TRY(clear_idle_lanes(strip, used, size));
    }
    if (request->options.wrap) {
        wrap_margins(strip->from.squares, size, strip->lanes);
        wrap_margins(strip->from.nearest, size, strip->lanes);
        wrap_margins(strip->from.labels, size, strip->lanes);
        read = (fw_span){-wanted.end / 2, wanted.end + wanted.end / 2};
    }
    if (!strip->from.nearest || strip->keys) {
        FW_TRY(try_window(strip, size, spacing * spacing, &wanted));
    } else if (strip->rounded && size * strip->lanes >= FW_BLOCK) {
        wanted.first = (ptrdiff_t)fw_window_sources(strip, line_of(strip, 0), size);
    }
    if (strip->costs && wanted.first < wanted.end) {
        bisect(strip, used);
        wanted.first = wanted.end;
    }
    /* The best place never moves back, and the last cell settled found its own in its window. */
    if (wanted.first > 0) {
        read.first = FW_MAX(read.first, wanted.first - 1 - FW_WINDOW);
    }
    for (size_t lane = 0; lane < used && wanted.first < wanted.end; lane++) {
        fw_envelope line = line_of(strip, lane);
        FW_TRY(fw_lower_envelope(&line, read, wanted));
    }
    for (size_t lane = 0; lane < used && strip->from.labels; lane++) {
        fw_envelope line = line_of(strip, lane);
        lower_to_borders(&line, strip->from.labels + lane, 1);
        lower_to_borders(&line, strip->from.labels + lane, -1);
    }
    return FW_OK;
}
