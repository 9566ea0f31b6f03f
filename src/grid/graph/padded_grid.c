#include "grid/graph/padded_grid.h"

#include <string.h>

static void lay_out(fw_padded_grid *padded) {
    size_t size = 1;
    for (size_t axis = padded->grid.dims; axis-- > 0;) {
        bool is_long = padded->grid.shape[axis] > 1;
        bool is_padded = is_long && !padded->rules.packed;
        padded->pitch[axis] = size;
        padded->origin = fw_size_add(padded->origin, is_padded ? size : 0);
        padded->long_axes += is_long;
        size = fw_size_mul(size, padded->grid.shape[axis] + is_padded);
    }
    padded->size = fw_size_add(size, padded->origin);
}

/* For each 4 bits of walls, their cells. */
#define CELL(walls, bit) ((walls) >> (bit)&1 ? FW_WALL : FW_UNSEEN)
#define CELLS(walls) \
    { CELL(walls, 0), CELL(walls, 1), CELL(walls, 2), CELL(walls, 3) }
#define ROWS(walls) CELLS(walls), CELLS((walls) + 1), CELLS((walls) + 2), CELLS((walls) + 3)
static const uint8_t NIBBLES[16][4] = {ROWS(0), ROWS(4), ROWS(8), ROWS(12)};

static void open_row(const uint64_t *walls, size_t length, uint8_t *cells) {
    size_t at = 0;
    for (; at + 64 <= length; at += 64) {
        uint64_t word = walls[at / 64];
        if (word == 0) {
            memset(cells + at, FW_UNSEEN, 64);
            continue;
        }
        for (size_t bit = 0; bit < 64; bit += 4) {
            memcpy(cells + at + bit, NIBBLES[word >> bit & 15], 4);
        }
    }
    for (; at < length; at++) {
        cells[at] = fw_bit(walls, at) ? FW_WALL : FW_UNSEEN;
    }
}

/* Opens `count` cells from a row-major index on, which lie in one row. */
static void open_piece(const fw_selector *walls, size_t selectors, size_t first, size_t count,
                       uint64_t *bits, fw_padded_grid *padded) {
    size_t length = fw_row_length(&padded->grid);
    size_t words = fw_bits_words(count);
    fw_select_piece(walls, first / length, first % length, count, bits);
    for (size_t other = 1; other < selectors; other++) {
        fw_select_piece(walls + other, first / length, first % length, count, bits + words);
        for (size_t word = 0; word < words; word++) {
            bits[word] |= bits[words + word];
        }
    }
    open_row(bits, count, padded->cells + fw_place_of_index(padded, first));
}

static fw_status open_cells(fw_pool *pool, const fw_selector *walls, size_t selectors,
                            fw_padded_grid *padded) {
    size_t length = fw_row_length(&padded->grid);
    size_t cells = fw_cell_count(&padded->grid);
    uint64_t *bits;
    FW_TRY(FW_NEW(pool, bits, 2 * fw_bits_words(FW_MIN(length, FW_LONG_ROW))));
    for (size_t first = 0, count; first < cells; first += count) {
        count = fw_piece_at(first, length);
        open_piece(walls, selectors, first, count, bits, padded);
        FW_TRY(fw_poll_piece(pool->context, first, count));
    }
    fw_free(pool, bits);
    return FW_OK;
}

fw_status fw_padded_make(fw_pool *pool, const fw_selector *walls, size_t selectors,
                         fw_step_rules rules, fw_padded_grid *padded) {
    *padded = (fw_padded_grid){.rules = rules, .grid = *walls->cells};
    padded->grid.data = NULL;
    lay_out(padded);
    FW_TRY(fw_padded_list_moves(pool, padded));
    bool has_padding = !rules.packed; /* whose cells are walls, and so zero */
    FW_TRY(fw_allocate(pool, &padded->cells, padded->size, 1, has_padding));
    return open_cells(pool, walls, selectors, padded);
}

size_t fw_padded_place(const fw_padded_grid *padded, const size_t *cell) {
    size_t place = padded->origin;
    for (size_t axis = 0; axis < padded->grid.dims; axis++) {
        place += cell[axis] * padded->pitch[axis];
    }
    return place;
}

void fw_padded_cell(const fw_padded_grid *padded, size_t place, size_t *cell) {
    place -= padded->origin;
    for (size_t axis = 0; axis < padded->grid.dims; axis++) {
        cell[axis] = place / padded->pitch[axis];
        place %= padded->pitch[axis];
    }
}

/* Every cell of every route is spelled, and snprintf would take longer than the search. */
void fw_spell_cell(size_t dims, const size_t *cell, char *text) {
    for (size_t axis = 0; axis < dims; axis++) {
        char digits[FW_CELL_TEXT];
        size_t count = 0;
        for (size_t rest = cell[axis]; count == 0 || rest > 0; rest /= 10) {
            digits[count++] = (char)('0' + rest % 10);
        }
        while (count > 0) {
            *text++ = digits[--count];
        }
        *text++ = axis + 1 < dims ? ',' : '\0';
    }
}

fw_status fw_padded_check_cell(fw_context *context, const fw_padded_grid *padded,
                               const size_t *cell, const char *name) {
    FW_TRY(fw_require(context, cell, name));
    FW_TRY(fw_check_cell(context, &padded->grid, cell, name));
    if (padded->cells[fw_padded_place(padded, cell)] == FW_WALL) {
        char text[FW_MAX_DIMS * FW_CELL_TEXT];
        fw_spell_cell(padded->grid.dims, cell, text);
        return FW_REFUSE(context, "%s %s is on a wall%s; choose an open cell, or other walls", name,
                         text, padded->has_no_data ? " or has no data" : "");
    }
    return FW_OK;
}

size_t fw_place_of_index(const fw_padded_grid *padded, size_t index) {
    size_t cell[FW_MAX_DIMS];
    fw_cell_coordinates(&padded->grid, index, cell);
    return fw_padded_place(padded, cell);
}

fw_vertex fw_wrapping_vertex(const fw_padded_grid *padded, size_t place) {
    size_t cell[FW_MAX_DIMS];
    fw_vertex vertex = {.place = place};
    fw_padded_cell(padded, place, cell);
    for (size_t axis = 0; axis < padded->grid.dims; axis++) {
        vertex.first |= (unsigned)(cell[axis] == 0) << axis;
        vertex.last |= (unsigned)(cell[axis] == padded->grid.shape[axis] - 1) << axis;
    }
    return vertex;
}

size_t fw_step_along(const fw_padded_grid *padded, fw_vertex vertex, const fw_move *move,
                     unsigned axes) {
    for (; axes != 0; axes &= axes - 1) {
        unsigned axis = fw_lowest_bit(axes);
        bool backward = move->backward >> axis & 1;
        bool wraps = (backward ? vertex.first : vertex.last) >> axis & 1;
        size_t span = padded->pitch[axis] * (wraps ? padded->grid.shape[axis] - 1 : 1);
        vertex.place += backward == wraps ? span : 0 - span;
    }
    return vertex.place;
}
