/* Choosing cells as sources or walls: from any type and strides to rows of bits. */
#ifndef FW_GRID_ARRAY_SELECT_H
#define FW_GRID_ARRAY_SELECT_H

#include "base/bits.h"
#include "grid/array/view.h"

/* It borrows everything, holds no state, and may be shared by workers. */
typedef struct fw_selector {
    fw_cpu cpu;
    const fw_array *cells;
    fw_selection selection; /* never FW_PICK_DEFAULT */
    const double *no_data;  /* cells of this value are left out; or NULL */
} fw_selector;

/* Checks a caller's selection, and puts `fallback` for the default. `name` is as in "sources". */
fw_status fw_selector_make(fw_context *context, const fw_array *cells, fw_selection selection,
                           fw_pick fallback, const char *name, fw_selector *selector);

/* Writes the fw_bits_words(length) words of so many cells of a row. Bits past their end are 0. */
void fw_select_piece(const fw_selector *selector, size_t row, size_t column, size_t length,
                     uint64_t *bits);

static inline void fw_select_row(const fw_selector *selector, size_t row, uint64_t *bits) {
    fw_select_piece(selector, row, 0, fw_row_length(selector->cells), bits);
}

/* Writes so many whole rows, one after another. */
void fw_select_some_rows(const fw_selector *selector, size_t row, size_t count, uint64_t *bits);

/* Writes every row, each `pitch` words after the one before, and polls as it goes. */
fw_status fw_select_rows(fw_context *context, const fw_selector *selector, uint64_t *bits,
                         size_t pitch);

#endif
