/* A table prunes in step with the number of positions that it tells apart (Korf, 1997), so the plan
 * takes the pair of colourings with the most that it can afford. Symmetric pairs win, since they
 * need fewer entries. Further, smaller tables then cover the pieces that the first does not see. */
#include "puzzle/patterns/plan.h"

#include <math.h>

#include "base/bits.h"
#include "base/hash.h"

enum {
    LAYOUT_VERSION = 1,         /* part of a key: raise it whenever a table would get other bytes */
    VALUE_TIME = 80,            /* the least nanoseconds that a coordinate's value takes */
    LEAST_COLUMNS = 64,         /* shorter rows waste their last word, and are slow to fill */
    LEAST_MOVES_FOR_2_BITS = 10 /* with fewer, the depths spread too widely */
};

typedef struct table_estimate {
    const fw_abstraction *row;
    const fw_abstraction *column;
    unsigned bits;
    double strength;
    double score;
    double bytes;
    double coordinate_time;
} table_estimate;

typedef struct table_planner {
    fw_pool work;
    const fw_sticker_puzzle *stickers;
    const fw_candidates *candidates;
    double nanoseconds;
    double bytes;
    double generators;
    double entry_time;
    bool *covered;    /* by piece */
    double *novelty;  /* by candidate: 0, or more the more it adds to the tables so far */
    uint16_t *labels; /* by point */
} table_planner;

static size_t shared_symmetries(const fw_abstraction *one, const fw_abstraction *other) {
    size_t count = 0;
    for (size_t word = 0; word < FW_SYMMETRY_WORDS; word++) {
        count += fw_bit_count(one->symmetries[word] & other->symmetries[word]);
    }
    return count;
}

/* The share of pairs of values that can occur; 0 unless the two are about different pieces. */
static double share_of_pairs(const fw_sticker_puzzle *stickers, const fw_abstraction *one,
                             const fw_abstraction *other) {
    if ((one->orbits & other->orbits) == 0) {
        return 1;
    }
    if (!one->run.end || !other->run.end || one->run.orbit != other->run.orbit ||
        (one->run.end != other->run.first && other->run.end != one->run.first)) {
        return 0;
    }
    double share = 1;
    for (size_t at = 0, slots = stickers->orbits[one->run.orbit].pieces; at < other->run.pieces;
         at++) {
        share *= (double)(slots - one->run.pieces - at) / (double)(slots - at);
    }
    return share;
}

/* The times are those of one quick thread, and need only be in proportion. False if it is too dear.
 */
static bool estimate(const table_planner *self, table_estimate *table) {
    const fw_sticker_puzzle *stickers = self->stickers;
    double moves = (double)stickers->action.move_count;
    double symmetries = (double)shared_symmetries(table->row, table->column);
    double rows = table->row->values / symmetries + (symmetries > 1) * sqrt(table->row->values);
    double entries = rows * table->column->values;
    double values = table->row->values + table->column->values;
    double work_bytes = values * (4 * (moves + symmetries) + 8 * self->generators + 48);
    double per_bit = rows * (table->column->values * 1.021 + 30) * 64 / 60 / 8;
    table->bits = work_bytes + 4 * per_bit <= self->bytes || moves < LEAST_MOVES_FOR_2_BITS ? 4 : 2;
    table->bytes = per_bit * table->bits;
    table->coordinate_time =
        values * (VALUE_TIME + 25 * self->generators + 2 * (moves + symmetries));
    double time = table->coordinate_time + entries * self->entry_time + rows * moves * 100;
    /* Moves that leave a pattern solved make fewer entries near the goal. */
    double still = fw_bit_count(table->row->still_moves & table->column->still_moves);
    double views = (double)stickers->symmetry_count / symmetries;
    table->strength = table->row->values * table->column->values * sqrt(views) * moves /
                      FW_MAX(moves - still, 1) / (table->bits == 2 ? 1.25 : 1);
    return time <= self->nanoseconds && work_bytes + table->bytes <= self->bytes;
}

static void consider(const table_planner *self, size_t one, size_t other, table_estimate *best) {
    const fw_abstraction *larger = &self->candidates->items[one];
    const fw_abstraction *smaller = &self->candidates->items[other];
    double pairs = larger->values * smaller->values;
    double symmetries = (double)FW_MIN(larger->symmetry_count, smaller->symmetry_count);
    if (self->novelty[one] + self->novelty[other] == 0 ||
        pairs * self->entry_time > self->nanoseconds * symmetries) {
        return;
    }
    double share = share_of_pairs(self->stickers, larger, smaller);
    bool swap = smaller->values < LEAST_COLUMNS;
    table_estimate table = {.row = swap ? smaller : larger, .column = swap ? larger : smaller};
    if (share > 0 && estimate(self, &table)) {
        table.strength *= share;
        table.score =
            table.strength * FW_MAX(self->novelty[one], 1) * FW_MAX(self->novelty[other], 1);
        *best = table.score > best->score ? table : *best;
    }
}

/* Tries the smaller candidates, largest first, while the pair could still be the best. */
static void find_partner(const table_planner *self, size_t one, bool first_table,
                         table_estimate *best) {
    const fw_abstraction *items = self->candidates->items;
    double moves = (double)self->stickers->action.move_count;
    double most = items[one].values * FW_MAX(self->novelty[one], 1) *
                  sqrt((double)self->stickers->symmetry_count) * moves /
                  FW_MAX(moves - fw_bit_count(items[one].still_moves), 1);
    for (size_t other = one + 1; other-- > 0;) {
        double values = items[other].values;
        if (most * values * (first_table ? 1 : sqrt(values)) <= best->score) {
            return;
        }
        consider(self, one, other, best);
    }
}

static bool is_shown(const fw_sticker_puzzle *stickers, const fw_point *colours,
                     const fw_classes *classes, size_t point) {
    const fw_sticker_orbit *orbit = &stickers->orbits[stickers->stickers[point].orbit];
    return stickers->stickers[colours[point]].piece != orbit->first_piece + classes->blank;
}

/* A candidate is new if most of the pieces that it shows are in no table yet. */
static double novelty_of(const table_planner *self, const fw_abstraction *candidate) {
    const fw_sticker_puzzle *stickers = self->stickers;
    ptrdiff_t balance = 0;
    for (size_t at = 0; at < stickers->orbit_count; at++) {
        const fw_sticker_orbit *orbit = &stickers->orbits[at];
        fw_classes classes;
        fw_find_classes(stickers, orbit, candidate->colours, &classes);
        for (size_t piece = orbit->first_piece; piece < orbit->first_piece + orbit->pieces;
             piece++) {
            if (is_shown(stickers, candidate->colours, &classes, stickers->home[piece])) {
                balance += self->covered[piece] ? -1 : 1;
            }
        }
    }
    return balance > 0 ? sqrt(candidate->values) : 0;
}

static void cover(table_planner *self, const fw_point *colours, const fw_point *symmetry) {
    const fw_sticker_puzzle *stickers = self->stickers;
    for (size_t at = 0; at < stickers->orbit_count; at++) {
        fw_classes classes;
        fw_find_classes(stickers, &stickers->orbits[at], colours, &classes);
        for (size_t piece = 0; piece < stickers->piece_count; piece++) {
            size_t point = symmetry[stickers->home[piece]];
            self->covered[piece] |= stickers->stickers[point].orbit == at &&
                                    is_shown(stickers, colours, &classes, point);
        }
    }
}

/* A hash of which points are alike after a symmetry, whatever the colours are called. */
static uint64_t hash_view(table_planner *self, const fw_point *colours, const fw_point *symmetry) {
    size_t points = self->stickers->action.point_count;
    uint64_t hash = 0;
    memset(self->labels, UINT8_MAX, points * sizeof *self->labels);
    for (size_t point = 0; point < points; point++) {
        uint16_t *label = &self->labels[colours[symmetry[point]]];
        *label = FW_MIN(*label, (uint16_t)point);
        hash = fw_mix(hash + *label + 1);
    }
    return hash;
}

static bool may_invert(const fw_sticker_puzzle *stickers, const fw_point *colours,
                       const fw_point *symmetry) {
    for (size_t point = 0; point < stickers->action.point_count; point++) {
        const fw_sticker_orbit *orbit = &stickers->orbits[stickers->stickers[point].orbit];
        if (!orbit->is_group && colours[symmetry[point]] != colours[symmetry[orbit->first_point]]) {
            return false;
        }
    }
    return true;
}

/* A view must not tell apart stickers that are alike in the goal. */
static void list_views(table_planner *self, fw_table_plan *table) {
    const fw_sticker_puzzle *stickers = self->stickers;
    const fw_point *row = table->row->colours;
    const fw_point *column = table->column->colours;
    uint64_t seen[FW_MOST_SYMMETRIES];
    table->invertible = true;
    for (size_t at = 0; at < stickers->symmetry_count; at++) {
        const fw_point *map = stickers->symmetries[at].points;
        seen[table->view_count] = hash_view(self, row, map) + 3 * hash_view(self, column, map);
        size_t first = 0;
        while (seen[first] != seen[table->view_count]) {
            first++;
        }
        if (first == table->view_count &&
            fw_keeps_colours_together(stickers, stickers->goal, map, row) &&
            fw_keeps_colours_together(stickers, stickers->goal, map, column)) {
            table->views[table->view_count++] = (uint8_t)at;
            table->invertible &=
                may_invert(stickers, row, map) && may_invert(stickers, column, map);
            cover(self, row, map);
            cover(self, column, map);
        }
    }
}

static bool has_product(const fw_sticker_puzzle *stickers, const fw_table_plan *table,
                        size_t pair) {
    const uint16_t *one =
        stickers->symmetries[table->symmetries[pair / table->symmetry_count]].moves;
    const uint16_t *other =
        stickers->symmetries[table->symmetries[pair % table->symmetry_count]].moves;
    for (size_t at = 0; at < table->symmetry_count; at++) {
        const uint16_t *product = stickers->symmetries[table->symmetries[at]].moves;
        size_t move = 0;
        while (move < stickers->action.move_count && product[move] == one[other[move]]) {
            move++;
        }
        if (move == stickers->action.move_count) {
            return true;
        }
    }
    return false;
}

/* Where one renaming of the moves has several maps of the points, only one was kept. So the
 * symmetries that suit a pair may fall short of a group, and the table then does without them. */
static void list_symmetries(const fw_sticker_puzzle *stickers, fw_table_plan *table) {
    for (size_t at = 0; at < stickers->symmetry_count; at++) {
        if (fw_bit(table->row->symmetries, at) && fw_bit(table->column->symmetries, at)) {
            table->symmetries[table->symmetry_count++] = (uint8_t)at;
        }
    }
    for (size_t pair = 0; pair < table->symmetry_count * table->symmetry_count; pair++) {
        table->symmetry_count = has_product(stickers, table, pair) ? table->symmetry_count : 1;
    }
}

static uint64_t key_of(const fw_sticker_puzzle *stickers, const fw_table_plan *table) {
    size_t size = stickers->action.point_count * sizeof(fw_point);
    uint64_t parts[] = {LAYOUT_VERSION,
                        table->bits,
                        table->view_count * (1U + table->invertible),
                        fw_hash_bytes(stickers->action.maps, size * stickers->action.move_count),
                        fw_hash_bytes(stickers->home, stickers->piece_count * sizeof(fw_point)),
                        fw_hash_bytes(table->row->colours, size),
                        fw_hash_bytes(table->column->colours, size),
                        fw_hash_bytes(table->symmetries, table->symmetry_count)};
    return fw_hash_bytes(parts, sizeof parts);
}

static fw_status add_table(table_planner *self, fw_plan *plan, bool *added) {
    size_t count = self->candidates->count;
    table_estimate best = {0};
    for (size_t at = 0; at < count; at++) {
        self->novelty[at] = plan->count ? novelty_of(self, &self->candidates->items[at]) : at > 0;
    }
    for (size_t one = 0;
         one < count && self->candidates->items[one].values * VALUE_TIME < self->nanoseconds;
         one++) {
        FW_TRY(fw_spend(self->work.context, 8 * count));
        find_partner(self, one, plan->count == 0, &best);
    }
    *added = best.row != NULL;
    if (best.row) {
        plan->strength = plan->count ? plan->strength : best.strength;
        plan->load_time += best.coordinate_time + best.bytes;
        self->bytes -= best.bytes;
        self->nanoseconds /= plan->count ? 1 : 4;
        fw_table_plan *table = &plan->tables[plan->count++];
        *table = (fw_table_plan){.row = best.row, .column = best.column, .bits = best.bits};
        list_symmetries(self->stickers, table);
        list_views(self, table);
        table->key = key_of(self->stickers, table);
    }
    return FW_OK;
}

static fw_status make_plan(table_planner *self, fw_plan *plan) {
    const fw_sticker_puzzle *stickers = self->stickers;
    FW_TRY(FW_NEW_ZEROED(&self->work, self->covered, stickers->piece_count));
    FW_TRY(FW_NEW(&self->work, self->novelty, self->candidates->count));
    FW_TRY(FW_NEW(&self->work, self->labels, stickers->action.point_count));
    for (size_t move = 0; move < stickers->action.move_count; move++) {
        self->generators += !stickers->action.facts[move].is_product;
    }
    for (bool more = true; more && plan->count < FW_MOST_PATTERNS;) {
        FW_TRY(add_table(self, plan, &more));
        more &= memchr(self->covered, false, stickers->piece_count) != NULL;
    }
    return FW_OK;
}

fw_status fw_plan_tables(fw_context *context, const fw_sticker_puzzle *stickers,
                         const fw_candidates *candidates, double nanoseconds, size_t bytes,
                         fw_plan *plan) {
    table_planner self = {.work = fw_pool_make(context),
                          .stickers = stickers,
                          .candidates = candidates,
                          .nanoseconds = nanoseconds,
                          .entry_time = 4 + (double)stickers->action.move_count / 4,
                          .bytes = (double)bytes};
    *plan = (fw_plan){0};
    return fw_pool_finish(&self.work, make_plan(&self, plan));
}
