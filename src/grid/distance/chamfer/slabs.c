#include "grid/distance/chamfer/slabs.h"

#include <math.h>

#include "grid/distance/chamfer/pair.h"
#include "grid/distance/threads.h"

/* The slices that a lead-in passes, up to a mark and after it. */
typedef struct lead_in {
    double before;
    double after;
} lead_in;

typedef struct slab_plan {
    const fw_request *request;
    lead_in lead;
    size_t count;
    fw_stretch *slabs;
    uint64_t *rows; /* for each worker of the survey: a row of bits, then one of labels */
    size_t row_words;
} slab_plan;

static lead_in lead_in_of(const fw_request *request) {
    double across = 0;
    size_t longest = 0;
    for (size_t axis = 1; axis < request->grid.dims; axis++) {
        across += (double)request->grid.shape[axis] * request->spacing[axis];
        longest = FW_MAX(longest, request->grid.shape[axis]);
    }
    /* A mark may show a label of the slice before it, and a tie may lie one slice further. */
    return (lead_in){ceil(across / request->spacing[0]) + 2,
                     request->options.metric == FW_TAXICAB ? 1 : (double)longest};
}

/* The most slabs that are each so many lead-ins long. */
static size_t slabs_of(const fw_request *request, double lead_ins) {
    lead_in lead = lead_in_of(request);
    return (size_t)((double)request->grid.shape[0] / (lead_ins * (lead.before + lead.after)));
}

static size_t workers_of(const fw_request *request, const fw_sweep_rules *rules) {
    size_t table = (request->cells / FW_SWEEP_SHARE + rules->workers) * sizeof(fw_stretch);
    size_t survey = 9 * request->width + 64;
    return fw_workers_that_fit(request, rules->workers, table,
                               fw_pair_bytes(rules, request->width) + survey);
}

bool fw_slabs_suit(const fw_request *request, const fw_sweep_rules *rules) {
    return slabs_of(request, 2) >= rules->workers && workers_of(request, rules) > 2;
}

static size_t start_of(const slab_plan *plan, size_t slab) {
    size_t slices = plan->request->grid.shape[0];
    return slab * (slices / plan->count) + FW_MIN(slab, slices % plan->count);
}

/* With labels: whether any cell differs from the first of the slice before. */
static bool is_mark(const fw_request *request, size_t slice, uint64_t *bits) {
    size_t width = request->width;
    size_t rows = fw_slice_cells(request) / width;
    uint64_t *labels = bits + fw_bits_words(width);
    uint64_t label = 0;
    if (request->by_label) {
        size_t last = request->options.wrap ? request->grid.shape[0] - 1 : 0;
        fw_request_labels(request, (slice > 0 ? slice - 1 : last) * rows, bits, labels);
        label = labels[0];
    }
    uint64_t found = 0;
    for (size_t row = slice * rows; row < (slice + 1) * rows && found == 0; row++) {
        if (request->by_label) {
            fw_request_labels(request, row, bits, labels);
            for (size_t at = 0; at < width; at++) {
                found |= labels[at] ^ label;
            }
        } else {
            fw_request_sources(request, row, bits);
            found = fw_next_bit(bits, 0, width) < width;
        }
    }
    return found != 0;
}

static fw_status survey_slab(void *user, size_t worker, size_t slab) {
    const slab_plan *plan = user;
    uint64_t *bits = plan->rows + worker * plan->row_words;
    size_t first = start_of(plan, slab);
    size_t end = start_of(plan, slab + 1);
    while (first < end && !is_mark(plan->request, first, bits)) {
        first++;
    }
    while (first + 1 < end && !is_mark(plan->request, end - 1, bits)) {
        end--;
    }
    plan->slabs[slab].first = first < end ? (double)first : INFINITY;
    plan->slabs[slab].last = first < end ? (double)(end - 1) : -INFINITY;
    return FW_OK;
}

/* Passes the slices from `first` to before `end`, which may lie off the axis. */
static fw_status pass_slices(fw_cursor *cursor, double first, double end) {
    const fw_request *request = cursor->sweeper.output.request;
    int64_t slices = (int64_t)request->grid.shape[0];
    for (int64_t at = (int64_t)first; at < (int64_t)end; at++) {
        if (at >= 0 || request->options.wrap) {
            cursor->next = (size_t)((at + 2 * slices) % slices);
            FW_TRY(fw_cursor_pass(cursor));
        }
    }
    return FW_OK;
}

/* Brings a sweep up to the slice `start`; places are counted in its own direction. The slice just
 * before is always passed, since a label on either side may be the other's source. */
static fw_status lead_up_to(fw_cursor *cursor, lead_in lead, double mark, double start) {
    fw_cursor_restart(cursor);
    if (mark > -INFINITY) {
        double end = FW_MIN(mark + 1 + lead.after, start - 1);
        FW_TRY(pass_slices(cursor, mark - lead.before, end));
        if (end < start - 1) {
            cursor->sweeper.rules->lengthen(&cursor->sweeper, (size_t)(start - 1 - end));
        }
    }
    return pass_slices(cursor, start - 1, start);
}

static fw_status solve_slab(void *user, fw_pair *pair, size_t slab) {
    const slab_plan *plan = user;
    double slices = (double)plan->request->grid.shape[0];
    size_t first = start_of(plan, slab);
    size_t end = start_of(plan, slab + 1);
    FW_TRY(lead_up_to(&pair->sweeps[0], plan->lead, plan->slabs[slab].behind, (double)first));
    FW_TRY(lead_up_to(&pair->sweeps[1], plan->lead, slices - 1 - plan->slabs[slab].ahead,
                      slices - (double)end));
    return fw_pair_cross(pair, first, end);
}

fw_status fw_sweep_in_slabs(fw_request *request, const fw_sweep_rules *rules) {
    size_t workers = workers_of(request, rules);
    size_t wanted = FW_MIN(slabs_of(request, 16), request->cells / FW_SWEEP_SHARE);
    slab_plan plan = {request, lead_in_of(request), FW_MAX(wanted / workers, 1) * workers,
                      .row_words = (fw_bits_words(request->width) + request->width + 7) / 8 * 8};
    FW_TRY(FW_NEW(request->pool, plan.slabs, plan.count));
    FW_TRY(FW_NEW(request->pool, plan.rows, workers * plan.row_words));
    FW_TRY(fw_run_tasks(request->context,
                        &(fw_tasks){survey_slab, &plan, plan.count, workers, .name = NULL}));
    fw_link_stretches(plan.slabs, plan.count, request->options.wrap ? request->grid.shape[0] : 0);
    return fw_sweep_parts(request, rules, &(fw_parts){solve_slab, &plan, plan.count, workers});
}
