/* Puzzles and their positions, as Python holds them. */
#ifndef FW_EXTENSION_PUZZLE_H
#define FW_EXTENSION_PUZZLE_H

#include "extension/handle.h"
#include "fewest/puzzle.h"

extern const py_kind py_puzzle_kind;

/* The text of one of the states of a puzzle's space. */
PyObject *py_spell_state(const fw_puzzle *puzzle, const void *state);

/* Applies moves to a position given as text, or for NULL to fw_puzzle_start. */
fw_status py_apply_moves(py_call *call, const fw_puzzle *puzzle, const char *state,
                         const char *moves, uint8_t *position);

#endif
