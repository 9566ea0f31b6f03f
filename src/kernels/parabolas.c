#include "kernels/parabolas.h"

#include "kernels/vector.h"

enum {
    WINDOW_PLACES = 4, /* that share their loads; also the steps between two tests */
    FAIR_STEPS = 48,   /* for each of its blocks; in wide lanes, bisection takes over beyond that */
    BLOCK_PLACES = 8,  /* from one place of the bisection to the next */
    GROUP = 4,         /* of candidates, while ranges are long */
    CACHED_BLOCKS = 32 /* that are finished together */
};

/* `chessboard` is a constant wherever this is used. */
INLINE vector with_cost(fw_lane lane, bool chessboard, vector values, uint64_t cost) {
    return chessboard ? greatest(lane, values, repeated(cost)) : plus(lane, values, repeated(cost));
}

/* The first and the last candidate that is best in any lane, at some place. */
typedef struct candidate_range {
    uint32_t first;
    uint32_t last;
} candidate_range;

/* One vector of lines. */
typedef struct bisection {
    vector used; /* all bits set in the lanes that have a line */
    const char *from;
    const uint64_t *costs;
    fw_candidate *candidates;
    candidate_range *ranges; /* at the first place of each block, and at the end */
    bool chessboard;
    bool split; /* the other lanes are solved apart */
} bisection;

/* Lists the places that are within the limit in some lane, and returns their number. The last is
 * repeated, to fill a group. */
INLINE uint32_t list_candidates(fw_lane lane, const fw_parabolas *problem, const bisection *own) {
    ptrdiff_t length = (ptrdiff_t)problem->lines.length;
    ptrdiff_t margin = problem->lines.wrap ? length / 2 : 0;
    double beyond = lane == FW_LANE_REAL ? nextafter(problem->limit, INFINITY) : problem->limit + 1;
    vector bound = splat(lane, beyond) & own->used;
    uint32_t count = 0;
    for (ptrdiff_t place = -margin; place < length + margin; place++) {
        ptrdiff_t on_line = place < 0 ? place + length : place < length ? place : place - length;
        size_t offset = (size_t)on_line * problem->lines.pitch;
        own->candidates[count] = (fw_candidate){place, offset};
        count += any_above(lane, bound, load(own->from + offset) & own->used);
    }
    for (size_t at = count; count > 0 && at < count + GROUP; at++) {
        own->candidates[at] = own->candidates[count - 1];
    }
    return count;
}

/* Gives each lane the end of the group of candidates that holds its best; 0 if it has no source at
 * all. Larger groups are quicker. */
INLINE u32_vector best_groups(fw_lane lane, uint32_t group, const bisection *own,
                              candidate_range range, ptrdiff_t place) {
    const uint64_t *costs = own->costs - place;
    vector best = all_far(lane);
    u32_vector end = (u32_vector){0} + range.first; /* of the group */
    vector winner = {0};                            /* its group's end */
    for (size_t first = range.first; first <= range.last; first += group) {
        vector square = {0};
        UNROLLED
        for (size_t at = 0; at < group; at++) {
            fw_candidate tried = own->candidates[first + at];
            vector sum = with_cost(lane, own->chessboard, load(own->from + tried.offset),
                                   costs[tried.place]);
            square = at > 0 ? least(lane, square, sum) : sum;
        }
        end += group;
        winner = choose_above(lane, best, square, (vector)end, winner);
        best = least(lane, square, best);
    }
    return (u32_vector)(winner & own->used);
}

INLINE candidate_range narrow_range(fw_lane lane, uint32_t group, const bisection *own,
                                    candidate_range range, ptrdiff_t place) {
    u32_vector ends = best_groups(lane, group, own, range, place);
    return (candidate_range){0 - greatest_word(0 - ends) - group,
                             fw_min_u32(greatest_word(ends) - 1, range.last)};
}

INLINE vector fill_block(fw_lane lane, const fw_parabolas *problem, const bisection *own, char *to,
                         size_t first, size_t end, size_t place) {
    size_t pitch = problem->lines.pitch;
    size_t count = problem->lines.length - place;
    vector best[BLOCK_PLACES];
    UNROLLED
    for (size_t at = 0; at < BLOCK_PLACES; at++) {
        best[at] = problem->lowers && at < count ? load(to + (place + at) * pitch) : all_far(lane);
    }
    for (size_t number = first; number < end; number++) {
        fw_candidate tried = own->candidates[number];
        vector height = load(own->from + tried.offset);
        const uint64_t *costs = own->costs + (tried.place - (ptrdiff_t)place);
        UNROLLED
        for (size_t at = 0; at < BLOCK_PLACES; at++) {
            best[at] =
                least(lane, best[at], with_cost(lane, own->chessboard, height, *(costs - at)));
        }
    }
    vector most = {0};
    UNROLLED
    for (size_t at = 0; at < BLOCK_PLACES; at++) {
        if (at < count) {
            char *cells = to + (place + at) * pitch;
            store(cells,
                  own->split ? (best[at] & own->used) | (load(cells) & ~own->used) : best[at]);
            most = greatest(lane, most, best[at] & own->used);
        }
    }
    return most;
}

/* Fills the ranges of the blocks first + step, first + 3 * step and so on, from those beside them.
 */
INLINE void narrow_ranges(fw_lane lane, const bisection *own, size_t first, size_t end,
                          size_t step) {
    candidate_range *ranges = own->ranges;
    for (size_t at = first + step; at < end; at += 2 * step) {
        candidate_range range = {ranges[at - step].first,
                                 ranges[at + step < end ? at + step : end].last};
        ptrdiff_t place = (ptrdiff_t)(at * BLOCK_PLACES);
        ranges[at] = range.first == range.last ? range
                     : range.last - range.first >= 8 * GROUP
                         ? narrow_range(lane, GROUP, own, range, place)
                         : narrow_range(lane, 1, own, range, place);
    }
}

/* Lanes whose best candidates lie far apart keep the ranges wide, and would make the work
 * quadratic. If the ranges at multiples of `step` show that, this returns the lanes on one side of
 * the widest; otherwise none. One wide range is normal, as at the centre of a disc. */
INLINE vector straying_lanes(fw_lane lane, const bisection *own, size_t blocks, size_t step) {
    size_t total = 0;
    size_t most = 0;
    size_t widest = 0;
    for (size_t at = step; at < blocks; at += step) {
        size_t width = own->ranges[at].last - own->ranges[at].first;
        total += width;
        widest = width > most ? at : widest;
        most = width > most ? width : most;
    }
    if (total - most <= blocks * BLOCK_PLACES / 2) {
        return (vector){0};
    }
    candidate_range range = own->ranges[widest];
    u32_vector ends = best_groups(lane, 1, own, range, (ptrdiff_t)(widest * BLOCK_PLACES));
    return (vector)(ends > range.first + (uint32_t)most / 2);
}

INLINE bool has_any(vector mask) {
    return any_above(FW_LANE_32, mask, (vector){0});
}

/* Narrows the ranges at multiples of CACHED_BLOCKS. It stops if some lanes, but not all, are better
 * solved apart, and returns those. */
INLINE vector narrow_coarsely(fw_lane lane, const bisection *own, size_t blocks) {
    for (size_t step = (size_t)1 << (63 - __builtin_clzll(blocks)); step >= CACHED_BLOCKS;
         step /= 2) {
        narrow_ranges(lane, own, 0, blocks, step);
        vector straying = straying_lanes(lane, own, blocks, step);
        if (has_any(straying) && has_any(own->used & ~straying)) {
            return straying;
        }
    }
    return (vector){0};
}

INLINE vector fill_blocks(fw_lane lane, const fw_parabolas *problem, const bisection *own, char *to,
                          size_t blocks, uint32_t candidates) {
    vector most = {0};
    for (size_t first = 0, end; first < blocks; first = end) {
        end = first + CACHED_BLOCKS < blocks ? first + CACHED_BLOCKS : blocks;
        for (size_t step = CACHED_BLOCKS / 2; step > 0; step /= 2) {
            narrow_ranges(lane, own, first, end, step);
        }
        for (size_t at = first; at < end; at++) {
            size_t beyond = candidates > 0 ? own->ranges[at + 1].last + 1 : 0;
            most = greatest(lane, most,
                            fill_block(lane, problem, own, to, own->ranges[at].first, beyond,
                                       at * BLOCK_PLACES));
        }
    }
    return most;
}

/* Solves one vector of lines, in as many parts as its lanes need. */
INLINE vector bisect_parts(fw_lane lane, bool chessboard, const fw_parabolas problem, size_t line) {
    size_t blocks = (problem.lines.length - 1) / BLOCK_PLACES + 1;
    candidate_range *ranges = problem.scratch;
    bisection own = {.from = problem.from + line * lane,
                     .costs = problem.costs,
                     .ranges = ranges,
                     .candidates = (void *)(ranges + blocks + 1),
                     .chessboard = chessboard};
    vector parts[VECTOR_BYTES / FW_LANE_32];
    vector most = {0};
    parts[0] = first_lanes(lane, problem.lines.count - line);
    for (size_t left = 1; left > 0;) {
        own.used = parts[--left];
        uint32_t count = list_candidates(lane, &problem, &own);
        ranges[0] = ranges[blocks] = (candidate_range){0, count > 0 ? count - 1 : 0};
        vector straying = narrow_coarsely(lane, &own, blocks);
        if (has_any(straying)) {
            own.split = true;
            parts[left++] = straying;
            parts[left++] = own.used & ~straying;
        } else {
            most = greatest(
                lane, most,
                fill_blocks(lane, &problem, &own, problem.to + line * lane, blocks, count));
        }
    }
    return most;
}

INLINE double bisect_in(fw_lane lane, const fw_parabolas *problem, size_t line) {
    return greatest_lane(lane, problem->chessboard ? bisect_parts(lane, true, *problem, line)
                                                   : bisect_parts(lane, false, *problem, line));
}

static double bisect_vector(const fw_parabolas *problem, size_t line) {
    return problem->lines.lane == FW_LANE_32 ? bisect_in(FW_LANE_32, problem, line)
                                             : bisect_in(FW_LANE_REAL, problem, line);
}

static double bisect(const fw_parabolas *problem) {
    double most = 0;
    for (size_t line = 0; line < problem->lines.count; line += lanes_of(problem->lines.lane)) {
        double own = bisect_vector(problem, line);
        most = own > most ? own : most;
    }
    return most;
}

/* A walk along a line, in bytes. At an end it wraps round, or else stays: the end cell is then
 * tried again at a greater cost, which does no harm. */
typedef struct line_walk {
    size_t offset;
    size_t step; /* negative steps wrap round as unsigned numbers */
    size_t end;
    size_t after_end;
} line_walk;

INLINE size_t walk_on(line_walk *walk) {
    walk->offset = walk->offset == walk->end ? walk->after_end : walk->offset + walk->step;
    return walk->offset;
}

INLINE vector greatest_of(fw_lane lane, const vector best[WINDOW_PLACES]) {
    return greatest(lane, greatest(lane, best[0], best[1]), greatest(lane, best[2], best[3]));
}

/* Solves WINDOW_PLACES places of one vector of lines. The cells k behind and k ahead of them are
 * kept in two rings of registers, so that each step loads only one more of each. */
INLINE vector window_block(fw_lane lane, const fw_parabolas *problem, size_t line, size_t place,
                           size_t reach, vector used, size_t *steps) {
    const char *from = problem->from + line * lane;
    char *to = problem->to + line * lane;
    size_t pitch = problem->lines.pitch;
    size_t last = (problem->lines.length - 1) * pitch;
    bool wrap = problem->lines.wrap;
    line_walk back = {place * pitch, 0 - pitch, 0, wrap ? last : 0};
    line_walk on = {place * pitch, pitch, last, wrap ? 0 : last};
    vector behind[WINDOW_PLACES];
    vector ahead[WINDOW_PLACES];
    vector best[WINDOW_PLACES];
    vector side = repeated(lane == FW_LANE_32 ? problem->costs[1] - problem->costs[-1] : 0);
    UNROLLED
    for (size_t at = 0; at < WINDOW_PLACES; at++) {
        size_t offset = at > 0 ? walk_on(&on) : on.offset;
        best[at] = behind[at] = load(from + offset);
        ahead[at] = behind[at] + side;
        best[at] = problem->lowers ? least(lane, best[at], load(to + offset)) : best[at];
        best[at] = place + at < problem->lines.length ? best[at] & used : (vector){0};
    }
    const uint64_t *cost = problem->costs - 1;
    for (const uint64_t *end = cost - reach;
         cost > end && any_above(lane, greatest_of(lane, best), repeated(*cost));
         cost -= WINDOW_PLACES) {
        UNROLLED
        for (size_t step = 0; step < WINDOW_PLACES; step++) {
            behind[WINDOW_PLACES - 1 - step] = load(from + walk_on(&back));
            ahead[step] = load(from + walk_on(&on)) + side;
            UNROLLED
            for (size_t at = 0; at < WINDOW_PLACES; at++) {
                vector nearer = least(lane, behind[(at + WINDOW_PLACES - 1 - step) % WINDOW_PLACES],
                                      ahead[(at + 1 + step) % WINDOW_PLACES]);
                best[at] = least(lane, with_cost(lane, problem->chessboard, nearer, *(cost - step)),
                                 best[at]);
            }
        }
    }
    *steps += (size_t)(problem->costs - cost) - 1;
    UNROLLED
    for (size_t at = 0; at < WINDOW_PLACES; at++) {
        if (place + at < problem->lines.length) {
            store(to + (place + at) * pitch, best[at]);
        }
    }
    return greatest_of(lane, best) & used;
}

/* The last k that may give a square within the limit. */
INLINE size_t reach_of(fw_lane lane, const fw_parabolas *problem) {
    size_t longest = problem->lines.wrap ? problem->lines.length / 2 : problem->lines.length - 1;
    double reach = sqrt(problem->limit / fw_lane_value(lane, problem->costs - 1)) * (1 + 0x1p-40);
    reach = problem->chessboard ? problem->limit : reach;
    return reach < (double)longest ? (size_t)reach : longest;
}

/* What the window has written when it gives up is an upper bound, so bisection may lower that. */
INLINE double window_lines(fw_lane lane, bool chessboard, const fw_parabolas *given) {
    fw_parabolas problem = *given;
    problem.chessboard = chessboard;
    size_t reach = reach_of(lane, &problem);
    size_t length = problem.lines.length;
    vector most = {0};
    for (size_t line = 0; line < problem.lines.count; line += lanes_of(lane)) {
        vector used = first_lanes(lane, problem.lines.count - line);
        for (size_t place = 0, steps = 0; place < length; place += WINDOW_PLACES) {
            if (lane != FW_LANE_16 && steps > FAIR_STEPS * place / WINDOW_PLACES + 2 * length) {
                most = greatest(lane, most, splat(lane, bisect_vector(given, line)));
                break;
            }
            most = greatest(lane, most,
                            window_block(lane, &problem, line, place, reach, used, &steps));
        }
    }
    return greatest_lane(lane, most);
}

static double window(const fw_parabolas *problem) {
    return problem->chessboard
               ? WITH_SQUARE_LANE(problem->lines.lane, window_lines, true, problem)
               : WITH_SQUARE_LANE(problem->lines.lane, window_lines, false, problem);
}

const fw_parabolas_kernels FOR_THIS_SET(fw_parabolas) = {window, bisect};
