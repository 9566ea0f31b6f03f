/* Fills a pattern table by breadth-first layers, a row at a time.
 *
 * A move takes all of a row to one other row, so a step reads one row and one column of the move
 * tables, which stay in the cache. Small layers go top-down, from the last layer to its neighbours,
 * and large ones bottom-up, from each entry not yet reached to the last layer (Beamer, 2012). */
#include "search/pattern/table.h"

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "base/bits.h"
#include "base/workers.h"

enum {
    WORDS_PER_TASK = 1 << 11,
    DEEPEST_FLOOR = 15
};
#define ENTRY_MASK ((UINT64_C(1) << FW_FLOOR_SHIFT) - 1)

typedef struct row_state {
    atomic_bool locked;
    bool reached;
    bool in_layer[2]; /* has entries of the latest even and odd depth */
} row_state;

typedef struct table_worker {
    uint64_t added;
    uint32_t *columns;
    uint32_t *hits;
    char apart[FW_CACHE_LINE]; /* keeps workers off each other's cache lines */
} table_worker;

typedef struct table_builder {
    const fw_pattern_source *source;
    const fw_pattern_table *table;
    row_state *rows;
    table_worker *workers;
    size_t worker_count;
    size_t rows_per_task;
    uint64_t unseen_code; /* an entry with all its bits set */
    uint64_t lowest_bits; /* of each entry of a word */
    uint64_t *in_use;     /* those of the entries of a row that have a value */
    uint64_t depth;       /* of the layer being made */
    void (*step)(struct table_builder *self, table_worker *worker, size_t row);
} table_builder;

fw_status fw_pattern_lay_out(fw_pool *kept, fw_pool *work, fw_pattern_source *source,
                             fw_pattern_table *table) {
    const fw_coordinate_tables *row = &source->row;
    size_t slots = (size_t)row->hash.slot_count;
    table->row_hash = row->hash;
    table->column_hash = source->column.hash;
    table->column_count = source->column.value_count;
    table->row_words = (size_t)table->column_hash.slot_count * table->bits / 64;
    table->row_count = 0;
    FW_TRY(FW_NEW_ZEROED(kept, table->rows, slots));
    FW_TRY(FW_NEW(work, source->row_values, row->value_count));
    /* A row's own value is the lowest of those that share it, so it is numbered before them. */
    for (size_t own = 2; own-- > 0;) {
        for (size_t at = 0; at < row->value_count; at++) {
            FW_TRY(fw_spend_in_loop(work->context, at, source->symmetry_count * FW_PROBE_WORK / 4));
            uint32_t value = row->values[at];
            uint32_t lowest = value;
            uint32_t symmetry = 0;
            for (uint32_t next = 1; next < source->symmetry_count && (!own || !symmetry); next++) {
                uint32_t image = row->mirrored[next * slots + value];
                symmetry = image < lowest ? next : symmetry;
                lowest = FW_MIN(lowest, image);
            }
            if (own && !symmetry) {
                source->row_values[table->row_count] = value;
                table->rows[value] = (uint32_t)table->row_count++ << FW_SYMMETRY_BITS;
            } else if (!own) {
                table->rows[value] = table->rows[lowest] | symmetry;
            }
        }
    }
    return FW_OK;
}

static uint64_t *words_of(const table_builder *self, size_t row) {
    return self->table->depths->words + row * self->table->row_words;
}

static uint64_t *lock_row(table_builder *self, size_t row) {
    for (size_t tries = 0;
         self->worker_count > 1 &&
         atomic_exchange_explicit(&self->rows[row].locked, true, memory_order_acquire);
         tries++) {
        fw_thread_pause(tries);
    }
    return words_of(self, row);
}

static void unlock_row(table_builder *self, size_t row) {
    atomic_store_explicit(&self->rows[row].locked, false, memory_order_release);
}

/* The lowest bit of each entry of a word that holds this code. */
static inline uint64_t entries_with(const table_builder *self, uint64_t word, uint64_t code) {
    uint64_t differs = word ^ code * self->lowest_bits;
    differs |= differs >> 1;
    differs |= self->table->bits == 4 ? differs >> 2 : 0;
    return ~differs & self->lowest_bits;
}

static size_t list_columns(table_builder *self, size_t row, uint64_t code, uint32_t *columns) {
    unsigned shift = self->table->bits / 2;
    const uint64_t *words = lock_row(self, row);
    size_t count = 0;
    for (size_t at = 0; at < self->table->row_words; at++) {
        for (uint64_t found = entries_with(self, words[at], code) & self->in_use[at]; found;
             found &= found - 1) {
            columns[count++] = (uint32_t)((at * 64 + fw_lowest_bit(found)) >> shift);
        }
    }
    unlock_row(self, row);
    return count;
}

/* A row is read at random, so it pays to fetch it all first if much of it will be. */
static void prefetch_row(const table_builder *self, const uint64_t *words, size_t reads) {
    size_t step = FW_CACHE_LINE / sizeof *words;
    for (size_t at = 0; reads * step > self->table->row_words && at < self->table->row_words;
         at += step) {
        __builtin_prefetch(words + at, 1, 2);
    }
}

static const uint32_t *column_map(const table_builder *self, const uint32_t *maps, size_t index) {
    return maps + index * (size_t)self->table->column_hash.slot_count;
}

static uint32_t row_map(const table_builder *self, const uint32_t *maps, size_t index,
                        uint32_t value) {
    return maps[index * (size_t)self->table->row_hash.slot_count + value];
}

/* The columns that some lead to, by a move and then a symmetry. */
static void find_places(const table_builder *self, const uint32_t *columns, size_t count,
                        size_t move, size_t symmetry, uint32_t *places) {
    const uint32_t *moved = column_map(self, self->source->column.moved, move);
    const uint32_t *mirror = column_map(self, self->source->column.mirrored, symmetry);
    for (size_t at = 0; at < count; at++) {
        places[at] = moved[columns[at]];
    }
    for (size_t at = 0; symmetry > 0 && at < count; at++) {
        places[at] = mirror[places[at]];
    }
}

/* Adds to the new layer those of some entries of a row that no layer has yet. */
static void mark(table_builder *self, table_worker *worker, size_t row, const uint32_t *columns,
                 size_t count) {
    uint64_t unseen = self->unseen_code;
    uint64_t change = unseen - (self->depth - self->table->depths->base);
    size_t bits = self->table->bits;
    uint64_t *words = lock_row(self, row);
    uint64_t added = 0;
    prefetch_row(self, words, count);
    for (size_t at = 0; at < count; at++) {
        size_t place = columns[at] * bits;
        uint64_t is_new = (words[place / 64] >> place % 64 & unseen) == unseen;
        words[place / 64] -= (change & (0 - is_new)) << place % 64;
        added += is_new;
    }
    self->rows[row].reached |= added > 0;
    self->rows[row].in_layer[self->depth % 2] |= added > 0;
    unlock_row(self, row);
    worker->added += added;
}

static uint64_t last_code(const table_builder *self) {
    return self->depth - 1 - self->table->depths->base;
}

/* Where several symmetries lead to a row's own value, each gives another entry of that row. */
static void step_top_down(table_builder *self, table_worker *worker, size_t row) {
    const fw_pattern_source *source = self->source;
    if (!self->rows[row].in_layer[(self->depth - 1) % 2]) {
        return;
    }
    size_t count = list_columns(self, row, last_code(self), worker->columns);
    for (size_t move = 0; move < source->action->move_count; move++) {
        uint32_t value = row_map(self, source->row.moved, move, source->row_values[row]);
        size_t target = self->table->rows[value] >> FW_SYMMETRY_BITS;
        for (size_t symmetry = 0; symmetry < source->symmetry_count; symmetry++) {
            if (row_map(self, source->row.mirrored, symmetry, value) ==
                source->row_values[target]) {
                find_places(self, worker->columns, count, move, symmetry, worker->hits);
                mark(self, worker, target, worker->hits, count);
            }
        }
    }
}

static void step_bottom_up(table_builder *self, table_worker *worker, size_t row) {
    const fw_pattern_source *source = self->source;
    uint64_t unseen = self->unseen_code;
    uint64_t wanted = last_code(self);
    size_t bits = self->table->bits;
    size_t count = list_columns(self, row, unseen, worker->columns);
    size_t hit_count = 0;
    for (size_t move = 0; count > 0 && move < source->action->move_count; move++) {
        uint32_t next =
            self->table->rows[row_map(self, source->row.moved, move, source->row_values[row])];
        uint32_t *places = worker->hits + hit_count; /* each is read before a hit replaces it */
        find_places(self, worker->columns, count, move, (uint8_t)next, places);
        const uint64_t *words = lock_row(self, next >> FW_SYMMETRY_BITS);
        prefetch_row(self, words, count);
        for (size_t at = 0; at < count; at++) {
            size_t place = places[at] * bits;
            places[at] = (words[place / 64] >> place % 64 & unseen) == wanted;
        }
        unlock_row(self, next >> FW_SYMMETRY_BITS);
        size_t missed = 0;
        for (size_t at = 0; at < count; at++) {
            size_t hit = places[at];
            worker->hits[hit_count] = worker->columns[missed] = worker->columns[at];
            hit_count += hit;
            missed += 1 - hit;
        }
        count = missed;
    }
    mark(self, worker, row, worker->hits, hit_count);
}

/* Makes room for another depth, by taking one from each entry but 0 and the unseen. */
static void step_raise_base(table_builder *self, table_worker *worker, size_t row) {
    (void)worker;
    uint64_t *words = words_of(self, row);
    uint64_t floor = FW_MIN(self->table->depths->base + 1, DEEPEST_FLOOR) << FW_FLOOR_SHIFT;
    for (size_t at = 0; self->rows[row].reached && at < self->table->row_words; at++) {
        uint64_t word = words[at];
        uint64_t fixed = entries_with(self, word, 0) | entries_with(self, word, self->unseen_code);
        uint64_t lowered = word - (self->lowest_bits & ~fixed);
        words[at] =
            entries_with(self, word, 1) ? FW_MIN(lowered, (lowered & ENTRY_MASK) | floor) : lowered;
    }
}

static void step_clear(table_builder *self, table_worker *worker, size_t row) {
    (void)worker;
    memset(words_of(self, row), UINT8_MAX, self->table->row_words * sizeof(uint64_t));
}

static fw_status run_rows(void *user, size_t worker, size_t task) {
    table_builder *self = user;
    size_t end = FW_MIN((task + 1) * self->rows_per_task, self->table->row_count);
    for (size_t row = task * self->rows_per_task; row < end; row++) {
        self->step(self, &self->workers[worker], row);
    }
    return FW_OK;
}

static fw_status for_each_row(fw_context *context, table_builder *self,
                              void (*step)(table_builder *, table_worker *, size_t)) {
    char progress[48];
    (void)snprintf(progress, sizeof progress, "pruning table, depth %u", (unsigned)self->depth);
    self->step = step;
    return fw_run_tasks(
        context, &(fw_tasks){.run = run_rows,
                             .user = self,
                             .count = fw_divide_up(self->table->row_count, self->rows_per_task),
                             .workers = self->worker_count,
                             .name = progress});
}

static fw_status prepare(fw_pool *work, table_builder *self) {
    const fw_pattern_table *table = self->table;
    const fw_coordinate_tables *column = &self->source->column;
    self->unseen_code = (1U << table->bits) - 1;
    self->lowest_bits = ENTRY_MASK / self->unseen_code;
    self->rows_per_task = fw_divide_up(WORDS_PER_TASK, table->row_words);
    self->worker_count = fw_workers_for(work->context, table->row_count * table->row_words,
                                        16 * (uint64_t)WORDS_PER_TASK);
    FW_TRY(FW_NEW_ZEROED(work, self->rows, table->row_count));
    FW_TRY(FW_NEW_ZEROED(work, self->in_use, table->row_words));
    FW_TRY(FW_NEW_ZEROED(work, self->workers, self->worker_count));
    for (size_t at = 0; at < self->worker_count; at++) {
        FW_TRY(FW_NEW(work, self->workers[at].columns, column->value_count));
        FW_TRY(FW_NEW(work, self->workers[at].hits, column->value_count));
    }
    for (size_t at = 0; at < column->value_count; at++) {
        fw_bit_set(self->in_use, (size_t)column->values[at] * table->bits);
    }
    *table->depths = (fw_depths){0};
    FW_TRY(for_each_row(work->context, self, step_clear));
    size_t goal_row = table->rows[self->source->row.values[0]] >> FW_SYMMETRY_BITS;
    mark(self, self->workers, goal_row, column->values, 1);
    words_of(self, goal_row)[column->values[0] * table->bits / 64] &= ENTRY_MASK;
    self->workers->added = 0;
    return FW_OK;
}

static fw_status add_layer(fw_context *context, table_builder *self, bool bottom_up, double *size) {
    self->depth++;
    if (self->depth - self->table->depths->base == self->unseen_code) {
        FW_TRY(for_each_row(context, self, step_raise_base));
        self->table->depths->base++;
    }
    for (size_t row = 0; row < self->table->row_count; row++) {
        self->rows[row].in_layer[self->depth % 2] = false;
    }
    FW_TRY(for_each_row(context, self, bottom_up ? step_bottom_up : step_top_down));
    *size = 0;
    for (size_t at = 0; at < self->worker_count; at++) {
        *size += (double)self->workers[at].added;
        self->workers[at].added = 0;
    }
    return FW_OK;
}

/* Entries that no layer has reached count as one deeper than the last. Another layer would raise
 * only those that it misses too, so it is not worth its cost once a state's lookups will hardly
 * ever meet one. The logarithm of the share missed grows by about the same factor with each layer.
 */
static bool is_worth_a_layer(const table_builder *self, double missed, double missed_before) {
    double foreseen = exp(log(missed) * log(missed) / log(missed_before));
    return missed > 0.5 || foreseen * (double)self->source->lookups > 0.1;
}

fw_status fw_pattern_fill(fw_pool *work, const fw_pattern_source *source,
                          const fw_pattern_table *table) {
    table_builder self = {.source = source, .table = table};
    FW_TRY(prepare(work, &self));
    double entries = (double)table->row_count * (double)table->column_count;
    double unseen = entries - 1;
    double last = 1;
    double sum = 0;
    for (bool more = unseen > 0; more;) {
        double size;
        /* Bottom-up, an entry stops at its first neighbour in the last layer. */
        double tries = FW_MIN((double)source->action->move_count, 1.5 * entries / last);
        FW_TRY(add_layer(work->context, &self,
                         unseen * tries < last * (double)source->action->move_count, &size));
        sum += size * (double)self.depth;
        unseen -= size;
        /* With 2 bits, each layer past the widest costs the widest its place. */
        more = size > 0 && unseen > 0 && (table->bits > 2 || size >= last) &&
               is_worth_a_layer(&self, unseen / entries, (unseen + size) / entries);
        last = size;
    }
    table->depths->reached = (uint64_t)(entries - unseen);
    bool complete = last == 0 || unseen == 0;
    table->depths->deepest = self.depth - (last == 0) + !complete;
    table->depths->mean =
        complete ? sum / (entries - unseen) : (sum + unseen * (double)(self.depth + 1)) / entries;
    return FW_OK;
}
