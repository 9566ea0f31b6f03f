#include "grid/envelope.h"

#include <math.h>

typedef struct stack {
    fw_parabola *base;
    fw_parabola *end;
    double weight;
    double first; /* the places wanted */
    double last;
} stack;

static inline double height_at(const fw_parabola *curve, double place, double weight) {
    double offset = place - curve->place;
    return curve->height + weight * (offset * offset);
}

/* Adds a parabola that lies to the right of all the others. */
static inline void push(stack *lowest, fw_parabola curve, bool ties) {
    curve.start = lowest->first;
    for (; lowest->end > lowest->base; lowest->end--) {
        const fw_parabola *top = lowest->end - 1;
        double apart = curve.place - top->place;
        double slope = 2 * lowest->weight * apart;
        double lead =
            curve.height - top->height + lowest->weight * apart * (curve.place + top->place);
        bool wins_ties = ties && curve.nearest < top->nearest;
        /* At x it is below the top by slope * x - lead. */
        if (wins_ties ? slope * top->start < lead : slope * top->start <= lead) {
            if (wins_ties ? slope * lowest->last < lead : slope * lowest->last <= lead) {
                return;
            }
            double before = (double)(int64_t)(lead / slope);
            curve.start = before + (wins_ties && before * slope == lead ? 0 : 1);
            break;
        }
    }
    *lowest->end++ = curve;
}

static void write_span(const fw_envelope *line, const fw_parabola *curve, ptrdiff_t first,
                       ptrdiff_t end) {
    const fw_parabola own = *curve;
    double weight = line->weight;
    double place = (double)first;
    for (ptrdiff_t at = first, step = line->step; at < end; at++) {
        line->to[at * step] = height_at(&own, place++, weight);
    }
    for (ptrdiff_t at = first; line->to_nearest && at < end; at++) {
        line->to_nearest[at * line->step] = own.nearest;
    }
}

static void write_out(const fw_envelope *line, stack *lowest, fw_span wanted) {
    if (lowest->end == lowest->base) {
        *lowest->end++ = (fw_parabola){.height = INFINITY, .start = lowest->first};
    }
    lowest->end->start = (double)wanted.end;
    for (const fw_parabola *curve = lowest->base; curve < lowest->end; curve++) {
        write_span(line, curve, (ptrdiff_t)curve->start,
                   FW_MIN((ptrdiff_t)curve[1].start, wanted.end));
    }
}

static inline void push_span(const fw_envelope *line, stack *lowest, fw_span read, bool ties) {
    for (ptrdiff_t at = read.first; at < read.end; at++) {
        double height = line->from[at * line->step];
        if (height < INFINITY) {
            double nearest = ties ? line->from_nearest[at * line->step] : 0;
            push(lowest, (fw_parabola){(double)at, height, nearest, 0}, ties);
        }
    }
}

static void push_border(const fw_envelope *line, stack *lowest, ptrdiff_t at) {
    fw_parabola source = {.place = (double)at};
    if (line->to_nearest) {
        size_t place = (size_t)((at % line->size + line->size) % line->size);
        source.nearest = (double)(line->first_index + line->index_step * place);
    }
    push(lowest, source, line->to_nearest != NULL);
}

/* A run has one label, and the cells just beyond it, if they may be read, have another. */
static void solve_run(const fw_envelope *line, fw_span read, fw_span run, fw_span wanted) {
    stack lowest = {line->stack, line->stack, line->weight, (double)wanted.first,
                    (double)(wanted.end - 1)};
    if (run.first > read.first) {
        push_border(line, &lowest, run.first - 1);
    }
    if (line->to_nearest) {
        push_span(line, &lowest, run, true);
    } else {
        push_span(line, &lowest, run, false);
    }
    if (run.end < read.end) {
        push_border(line, &lowest, run.end);
    }
    write_out(line, &lowest, wanted);
}

static ptrdiff_t end_of_run(const fw_envelope *line, ptrdiff_t first, ptrdiff_t end) {
    if (!line->labels) {
        return end;
    }
    ptrdiff_t at = first + 1;
    while (at < end && line->labels[at * line->step] == line->labels[first * line->step]) {
        at++;
    }
    return at;
}

void fw_lower_envelope(const fw_envelope *line, fw_span read, fw_span wanted) {
    for (fw_span run = {read.first, 0}; run.first < wanted.end; run.first = run.end) {
        run.end = end_of_run(line, run.first, read.end);
        fw_span part = {FW_MAX(run.first, wanted.first), FW_MIN(run.end, wanted.end)};
        if (part.first < part.end) {
            solve_run(line, read, run, part);
        }
    }
}
