/* A pattern table (Culberson and Schaeffer, 1998): for each pair of values of two coordinates, the
 * fewest moves that bring both home. No state that has those values can be solved in fewer.
 *
 * Values of the first coordinate that a symmetry maps to each other share a row, which makes the
 * table smaller by about the number of symmetries. The second coordinate, seen through that same
 * symmetry, picks the entry in the row.
 *
 * An entry has 4 bits or 2, and holds a depth above `base`, since the deepest entries are the most
 * common and prune the most. An entry of 0 means "base or less". The top 4 bits of each word then
 * give a floor: the least depth of the entries in that word. */
#ifndef FW_SEARCH_PATTERN_TABLE_H
#define FW_SEARCH_PATTERN_TABLE_H

#include "search/pattern/coordinate.h"

enum {
    FW_FLOOR_SHIFT = 60,
    FW_SYMMETRY_BITS = 8
};

/* One block, so that it can be stored as it is. */
typedef struct fw_depths {
    uint64_t base;
    uint64_t deepest; /* no entry gives more */
    double mean;
    uint64_t reached;   /* the entries that a layer has */
    uint64_t unused[4]; /* the words start on a cache line */
    uint64_t words[];
} fw_depths;

typedef struct fw_pattern_table {
    unsigned bits;
    fw_perfect_hash row_hash;
    uint32_t *rows; /* by slot: the row, above the symmetry that leads to the row's own value */
    size_t row_count;
    fw_perfect_hash column_hash;
    size_t column_count;
    size_t row_words;
    fw_depths *depths;
} fw_pattern_table;

/* The slots of the second coordinate, which must avoid the floors. */
static inline fw_slot_groups fw_column_groups(unsigned bits) {
    return (fw_slot_groups){64 / bits, (64 - FW_FLOOR_SHIFT) / bits};
}

static inline size_t fw_depths_size(const fw_pattern_table *table) {
    return fw_size_add(sizeof(fw_depths),
                       fw_size_mul(table->row_count, table->row_words * sizeof(uint64_t)));
}

/* The number of an entry's first bit. `row` is an item of `rows`. */
static inline uint64_t fw_entry_place(const fw_pattern_table *table, uint32_t row,
                                      uint64_t column) {
    return (uint64_t)(row >> FW_SYMMETRY_BITS) * table->row_words * 64 + column * table->bits;
}

static inline uint32_t fw_entry_depth(const fw_pattern_table *table, uint64_t place) {
    const fw_depths *depths = table->depths;
    uint64_t word = depths->words[place / 64];
    uint64_t entry = word >> place % 64 & ((1U << table->bits) - 1);
    return (uint32_t)(entry ? FW_MIN(depths->base + entry, depths->deepest)
                            : word >> FW_FLOOR_SHIFT);
}

/* What a table is built from. */
typedef struct fw_pattern_source {
    const fw_action *action;
    size_t symmetry_count;
    fw_coordinate_tables row;
    fw_coordinate_tables column;
    uint32_t *row_values; /* each row's own */
    size_t lookups;       /* that a search will make for one state */
} fw_pattern_source;

/* Sets all of a table but `bits` and `depths`. What the table needs goes in `kept`. */
fw_status fw_pattern_lay_out(fw_pool *kept, fw_pool *work, fw_pattern_source *source,
                             fw_pattern_table *table);

/* Fills `depths`, which has fw_depths_size bytes, on all threads. */
fw_status fw_pattern_fill(fw_pool *work, const fw_pattern_source *source,
                          const fw_pattern_table *table);

#endif
