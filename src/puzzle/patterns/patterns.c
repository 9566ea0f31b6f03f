/* Decides when larger tables pay, and builds them. */
#include "puzzle/patterns/patterns.h"

#include <math.h>
#include <stdio.h>

#include "base/bits.h"

enum {
    FIRST_RUNG_NANOSECONDS = 1000000,
    TOP_RUNG = 10
};

typedef struct table_job {
    fw_pool work;
    fw_puzzle_guide *guide;
    const fw_sticker_puzzle *stickers;
    const fw_table_plan *plan;
    fw_pattern_source source;
    fw_pattern_table *table;
} table_job;

static fw_status open_guide(fw_puzzle_guide *guide) {
    if (guide->puzzle->ops->step != fw_twisty_step || !fw_stickers_suit(guide->puzzle)) {
        return FW_OK;
    }
    fw_patterns *self;
    FW_TRY(FW_NEW_ZEROED(&guide->pool, self, 1));
    FW_TRY(fw_stickers_make(&guide->pool, guide->puzzle, &self->stickers));
    if (self->stickers.action.move_count > 0) {
        FW_TRY(fw_find_sequence_rules(&guide->pool, &self->stickers));
        FW_TRY(fw_find_symmetries(&guide->pool, &self->stickers));
        guide->self = self;
    }
    return FW_OK;
}

static fw_status enumerate(table_job *job, const fw_abstraction *candidate, fw_slot_groups groups,
                           fw_coordinate_tables *coordinate) {
    const fw_sticker_puzzle *stickers = job->stickers;
    const uint16_t *renamings[FW_MOST_SYMMETRIES];
    for (size_t at = 0; at < job->plan->symmetry_count; at++) {
        renamings[at] = stickers->symmetries[job->plan->symmetries[at]].moves;
    }
    fw_coordinate_key key;
    FW_TRY(
        fw_make_key(&job->work, stickers, candidate->colours, stickers->symmetries->points, &key));
    fw_coordinate_request request = {
        &stickers->action, &key, stickers->home, {job->plan->symmetry_count, renamings}, groups};
    return fw_coordinate_enumerate(&job->guide->tables, &job->work, &request, coordinate);
}

static fw_status fill(void *user) {
    table_job *job = user;
    return fw_pattern_fill(&job->work, &job->source, job->table);
}

/* Appends such as "EDGE 4*2,4,4": the size of each class, with its twists if it has any. */
static void describe_orbit(const fw_sticker_orbit *orbit, const fw_classes *classes, char *text,
                           size_t size) {
    size_t used = strlen(text);
    used +=
        (size_t)snprintf(text + used, size - used, "%s%.20s", used ? "; " : "", orbit->set_name);
    for (size_t at = 0; at < orbit->pieces && used < size; at++) {
        if (classes->sizes[at] > 0) {
            used += (size_t)snprintf(text + used, size - used, "%c%u%s", at ? '+' : ' ',
                                     classes->sizes[at], classes->twists[at] > 1 ? "t" : "");
        }
    }
}

static void describe(const table_job *job, fw_table_figures *figures) {
    const fw_abstraction *both[] = {job->plan->row, job->plan->column};
    for (size_t at = 0; at < 2 * job->stickers->orbit_count; at++) {
        const fw_sticker_orbit *orbit = &job->stickers->orbits[at / 2];
        fw_classes classes;
        fw_find_classes(job->stickers, orbit, both[at % 2]->colours, &classes);
        if (classes.blank != 0 || classes.sizes[0] < orbit->pieces) {
            describe_orbit(orbit, &classes, figures->pattern, sizeof figures->pattern);
        }
    }
    figures->entries = (uint64_t)job->table->row_count * job->table->column_count;
    figures->bytes = fw_depths_size(job->table);
    figures->mean_depth = job->table->depths->mean;
    figures->lookups = job->source.lookups;
}

static fw_status find_still_moves(table_job *job, const fw_point *view, const uint64_t **mask) {
    const fw_sticker_puzzle *stickers = job->stickers;
    uint64_t *still;
    FW_TRY(FW_NEW_ZEROED(&job->guide->tables, still, stickers->mask_words));
    for (size_t move = 0; move < stickers->action.move_count; move++) {
        const fw_point *map = fw_map_of(&stickers->action, move);
        const fw_point *row = job->plan->row->colours;
        const fw_point *column = job->plan->column->colours;
        size_t point = 0;
        while (point < stickers->action.point_count && row[view[map[point]]] == row[view[point]] &&
               column[view[map[point]]] == column[view[point]]) {
            point++;
        }
        if (point == stickers->action.point_count) {
            fw_bit_set(still, move);
        }
    }
    *mask = still;
    return FW_OK;
}

static fw_status make_lookup(table_job *job, const fw_point *view, fw_lookup *lookup) {
    const fw_sticker_puzzle *stickers = job->stickers;
    fw_pool *kept = &job->guide->tables;
    fw_coordinate_key *keys;
    fw_point *map;
    FW_TRY(FW_NEW(kept, keys, job->plan->symmetry_count + 1));
    FW_TRY(FW_NEW(&job->work, map, stickers->action.point_count));
    FW_TRY(fw_make_key(kept, stickers, job->plan->row->colours, view, keys));
    for (size_t at = 0; at < job->plan->symmetry_count; at++) {
        FW_TRY(fw_spend(kept->context, 64 * stickers->action.point_count));
        for (size_t point = 0; point < stickers->action.point_count; point++) {
            map[point] = stickers->symmetries[job->plan->symmetries[at]].points[view[point]];
        }
        FW_TRY(fw_make_key(kept, stickers, job->plan->column->colours, map, &keys[at + 1]));
    }
    *lookup = (fw_lookup){.table = job->table,
                          .row_key = keys,
                          .column_keys = keys + 1,
                          .sparse = 3 * (keys[0].term_count + keys[1].term_count) <=
                                    stickers->piece_count};
    return find_still_moves(job, view, &lookup->still);
}

static fw_status add_lookups(table_job *job, fw_patterns *self) {
    size_t views = job->plan->view_count;
    FW_TRY(
        FW_RESERVE(&job->guide->tables, self->lookups, self->lookup_count + job->source.lookups));
    fw_lookup *added = self->lookups + self->lookup_count;
    for (size_t at = 0; at < views; at++) {
        FW_TRY(
            make_lookup(job, job->stickers->symmetries[job->plan->views[at]].points, &added[at]));
    }
    for (size_t at = views; at < job->source.lookups; at++) {
        added[at] = added[at - views];
        added[at].inverted = true;
    }
    self->lookup_count += job->source.lookups;
    return FW_OK;
}

static fw_status add_table(table_job *job) {
    fw_puzzle_guide *guide = job->guide;
    const fw_table_plan *plan = job->plan;
    job->source = (fw_pattern_source){.action = &job->stickers->action,
                                      .symmetry_count = plan->symmetry_count,
                                      .lookups = plan->view_count * (1U + plan->invertible)};
    FW_TRY(FW_NEW_ZEROED(&guide->tables, job->table, 1));
    job->table->bits = plan->bits;
    FW_TRY(enumerate(job, plan->row, (fw_slot_groups){1, 0}, &job->source.row));
    FW_TRY(enumerate(job, plan->column, fw_column_groups(plan->bits), &job->source.column));
    FW_TRY(fw_pattern_lay_out(&guide->tables, &job->work, &job->source, job->table));
    FW_TRY(fw_allocate(&guide->tables, &job->table->depths, fw_depths_size(job->table), 1, false));
    fw_table_figures *figures = &guide->figures[guide->table_count];
    FW_TRY(fw_guide_fill(guide, plan->key, job->table->depths, fill, job, &figures->loaded));
    describe(job, figures);
    /* A row stands for several values, though not all rows for equally many. */
    double shared = (double)job->source.row.value_count / (double)job->table->row_count;
    guide->least_states =
        fmax(guide->least_states, (double)job->table->depths->reached * shared / 2);
    FW_TRY(add_lookups(job, guide->self));
    guide->table_count++;
    return FW_OK;
}

fw_status fw_build_patterns(fw_puzzle_guide *guide, const fw_plan *plan) {
    fw_patterns *self = guide->self;
    fw_guide_drop_tables(guide);
    self->lookups = NULL;
    self->lookup_count = 0;
    self->strength = plan->strength;
    FW_TRY(FW_NEW_ZEROED(&guide->tables, guide->figures, plan->count));
    for (size_t at = 0; at < plan->count; at++) {
        table_job job = {.work = fw_pool_make(guide->pool.context),
                         .guide = guide,
                         .stickers = &self->stickers,
                         .plan = &plan->tables[at]};
        fw_status status = fw_pool_finish(&job.work, add_table(&job));
        if (status != FW_OK) {
            fw_guide_drop_tables(guide);
            return status;
        }
    }
    return FW_OK;
}

static double time_of_rung(unsigned rung) {
    return ldexp(FIRST_RUNG_NANOSECONDS, 2 * (int)rung);
}

static fw_status plan_rung(const fw_puzzle_guide *guide, unsigned rung, size_t room,
                           fw_plan *plan) {
    const fw_patterns *self = guide->self;
    return fw_plan_tables(guide->pool.context, &self->stickers, &self->candidates,
                          time_of_rung(rung), room, plan);
}

/* Tables that take k times as long to build make a search about k times as fast, so the sum of both
 * times is least when they are equal. Later passes will gain too, so it leans towards the tables,
 * and more so if they are stored for later runs. The times are a quick machine's, and not the
 * clock's. */
static unsigned rung_for(const fw_puzzle_guide *guide, double search_time) {
    const fw_patterns *self = guide->self;
    const fw_deadline *deadline = &guide->pool.context->deadline;
    unsigned rung = guide->table_count ? self->rung : 0;
    double wanted = sqrt((guide->store.save ? 16 : 4) * search_time * time_of_rung(rung));
    if (deadline->time != 0) {
        wanted = fmin(wanted, (deadline->time - fw_clock()) * 1e9 / 4);
    }
    while (rung < TOP_RUNG && time_of_rung(rung + 1) <= wanted) {
        rung++;
    }
    return rung;
}

/* Raises the rung to the highest whose tables are in the store, if they are worth the loading. */
static fw_status prefer_stored(const fw_puzzle_guide *guide, double search_time, unsigned *rung) {
    for (unsigned higher = TOP_RUNG; guide->store.has && higher > *rung; higher--) {
        fw_plan plan;
        FW_TRY(plan_rung(guide, higher, fw_guide_room(guide), &plan));
        if (plan.count > 0 && plan.load_time <= 4 * search_time &&
            fw_guide_has_stored(guide, plan.tables[0].key)) {
            *rung = higher;
        }
    }
    return FW_OK;
}

static fw_status grow(fw_puzzle_guide *guide, double nodes) {
    fw_patterns *self = guide->self;
    double lookups = guide->table_count ? (double)self->lookup_count : 0;
    double search_time = nodes * (25 + lookups);
    if (!self->candidates.items) {
        fw_candidates candidates;
        FW_TRY(fw_list_candidates(&guide->pool, &self->stickers, &candidates));
        self->candidates = candidates;
    }
    unsigned rung = rung_for(guide, search_time);
    FW_TRY(search_time > time_of_rung(2) ? prefer_stored(guide, search_time, &rung) : FW_OK);
    if (guide->table_count > 0 && rung == self->rung) {
        return FW_OK;
    }
    self->rung = rung;
    for (size_t room = fw_guide_room(guide);; room = room / 3 * 2) {
        fw_plan plan;
        FW_TRY(plan_rung(guide, rung, room, &plan));
        if (plan.count == 0 || (guide->table_count > 0 && plan.strength < 2 * self->strength)) {
            return FW_OK;
        }
        fw_status status = fw_build_patterns(guide, &plan);
        if (!fw_lacked_memory(guide->pool.context, status)) {
            return status;
        }
    }
}

const fw_guide_ops fw_pattern_guide = {.method = "IDA* under pattern tables",
                                       .open = open_guide,
                                       .grow = grow,
                                       .plant = fw_plant_twisty};
