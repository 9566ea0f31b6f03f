/* Sliding tiles, such as the 15 puzzle.
 *
 * Read the tiles in order, skipping the blank. A move along a row leaves that sequence alone, and a
 * move along a column carries one tile past `columns - 1` others. So the blank's row fixes the
 * sequence's parity (Johnson and Story, 1879), and a rank has two digits: the blank's cell, and
 * below it the sequence's Lehmer code, halved since the parity is known. */
#include "puzzle/tiles/tiles.h"

#include <inttypes.h>
#include <stdio.h>

static const char *const NAMES[FW_DIRECTIONS] = {"U", "D", "L", "R"};

static fw_parity parity_for(const fw_tile_board *self, size_t blank) {
    size_t passed = (self->rows - 1 - blank / self->columns) * (self->columns - 1);
    return (passed + self->odd_goal) % 2 ? FW_ODD : FW_EVEN;
}

static size_t find_blank(const fw_puzzle *puzzle, const uint8_t *position) {
    return (size_t)((const uint8_t *)memchr(position, 0, puzzle->slots) - position);
}

/* Writes the sequence, and returns the blank's cell. */
static size_t read_sequence(const fw_puzzle *puzzle, const uint8_t *position, uint8_t *sequence) {
    size_t blank = find_blank(puzzle, position);
    memcpy(sequence, position, blank);
    memcpy(sequence + blank, position + blank + 1, puzzle->slots - blank - 1);
    return blank;
}

static fw_status play(fw_context *context, const fw_puzzle *puzzle, const char *name,
                      uint8_t *position, uint8_t *scratch) {
    (void)scratch;
    const fw_tile_board *self = puzzle->self;
    size_t blank = find_blank(puzzle, position);
    size_t direction = fw_find_name(NAMES, FW_DIRECTIONS, name);
    if (direction == FW_DIRECTIONS) {
        return FW_REFUSE(context, "unknown move '%.60s'; U, D, L and R say where the blank goes",
                         name);
    }
    size_t cell = self->neighbours[blank][direction];
    if (cell == FW_OFF_BOARD) {
        return FW_REFUSE(context,
                         "move %s would take the blank off the board from row %zu, column %zu",
                         name, blank / self->columns + 1, blank % self->columns + 1);
    }
    position[blank] = position[cell];
    position[cell] = 0;
    return FW_OK;
}

static bool slide(const fw_puzzle *puzzle, const uint64_t *state, size_t move, uint64_t *next) {
    const fw_tile_board *self = puzzle->self;
    size_t blank = 0;
    while (fw_cell(&self->cells, state, blank) != 0) {
        blank++;
    }
    size_t cell = self->neighbours[blank][self->cells.kept[move]];
    if (cell == FW_OFF_BOARD) {
        return false;
    }
    unsigned tile = fw_cell(&self->cells, state, cell);
    fw_cells_copy(puzzle, state, next);
    fw_cell_toggle(&self->cells, next, cell, tile);
    fw_cell_toggle(&self->cells, next, blank, tile);
    return true;
}

static fw_status expand(void *user, size_t worker, const void *states, size_t count,
                        fw_sink *sink) {
    (void)worker;
    return fw_expand_by(slide, user, states, count, sink);
}

static bool has_goal_parity(const fw_puzzle *puzzle, const uint8_t *position) {
    uint8_t sequence[FW_MAX_SET_SLOTS];
    size_t blank = read_sequence(puzzle, position, sequence);
    fw_parity parity;
    fw_lehmer_rank(sequence, puzzle->slots - 1, &parity);
    return parity == parity_for(puzzle->self, blank);
}

static fw_status presolve(fw_result *result, fw_pool *work, const fw_puzzle *puzzle,
                          const uint8_t *position) {
    (void)work;
    const fw_tile_board *self = puzzle->self;
    uint8_t sequences[2][FW_MAX_SET_SLOTS];
    read_sequence(puzzle, position, sequences[0]);
    read_sequence(puzzle, puzzle->solved, sequences[1]);
    if ((self->rows == 1 || self->columns == 1) &&
        memcmp(sequences[0], sequences[1], puzzle->slots - 1) != 0) {
        return fw_result_none(result, "tiles in one line cannot pass each other");
    }
    if (self->has_alike_tiles || has_goal_parity(puzzle, position)) {
        return FW_OK;
    }
    uint8_t blank_first[FW_MAX_SET_SLOTS];
    for (size_t cell = 0; cell < puzzle->slots; cell++) {
        blank_first[cell] = (uint8_t)cell;
    }
    return fw_result_none(
        result,
        "the parity of the tiles is wrong, as when two are swapped, and no move changes that%s",
        has_goal_parity(puzzle, blank_first) ? ""
                                             : "; it can be solved with the blank first, if that "
                                               "is given as the goal: --to \"0 1 2 ...\"");
}

static fw_status rank(void *user, size_t worker, const void *states, size_t count,
                      uint64_t *ranks) {
    (void)worker;
    const fw_puzzle *puzzle = user;
    const fw_tile_board *self = puzzle->self;
    for (size_t at = 0; at < count; at++) {
        uint8_t position[2 * (FW_LEHMER_ITEMS + 1)];
        uint8_t sequence[FW_LEHMER_ITEMS];
        fw_parity parity;
        fw_cells_unpack(puzzle, (const uint64_t *)states + at * puzzle->words, position);
        size_t blank = read_sequence(puzzle, position, sequence);
        ranks[at] =
            blank * self->sequences + fw_lehmer_rank(sequence, puzzle->slots - 1, &parity) / 2;
    }
    return FW_OK;
}

/* The leading ranks of a batch that have the blank in one cell, as far as a block holds them. */
typedef struct blank_run {
    size_t blank;
    size_t lanes;
    uint64_t values[FW_LEHMER_LANES];
    fw_lehmer_block block;
} blank_run;

static void load_run(const fw_puzzle *puzzle, const uint64_t *ranks, size_t count,
                     blank_run *loaded) {
    const fw_tile_board *self = puzzle->self;
    loaded->blank = (size_t)(ranks[0] / self->sequences);
    uint64_t base = loaded->blank * self->sequences;
    size_t lanes = 0;
    for (; lanes < FW_MIN(count, FW_LEHMER_LANES) && ranks[lanes] - base < self->sequences;
         lanes++) {
        loaded->values[lanes] = ranks[lanes] - base;
    }
    loaded->lanes = lanes;
    fw_lehmer_load(self->kernels, loaded->values, lanes, puzzle->slots - 1,
                   parity_for(self, loaded->blank), &loaded->block);
}

static fw_status unrank(void *user, size_t worker, const uint64_t *ranks, size_t count,
                        void *states) {
    (void)worker;
    const fw_puzzle *puzzle = user;
    uint64_t *state = memset(states, 0, count * puzzle->space.state_size);
    blank_run loaded;
    for (size_t at = 0; at < count; at += loaded.lanes) {
        load_run(puzzle, ranks + at, count - at, &loaded);
        for (size_t lane = 0; lane < loaded.lanes; lane++, state += puzzle->words) {
            for (size_t place = 0; place + 1 < puzzle->slots; place++) {
                fw_cell_toggle(puzzle->self, state, place + (place >= loaded.blank),
                               (unsigned)loaded.block.items[place][lane] + 1);
            }
        }
    }
    return FW_OK;
}

/* The shuffle of the sequence when the tile in `cell` slides into the blank. */
static void make_shuffle(size_t blank, size_t cell, uint8_t from[FW_LEHMER_ITEMS]) {
    size_t leaves = cell - (cell > blank);
    size_t enters = blank - (blank > cell);
    for (size_t place = 0; place < FW_LEHMER_ITEMS; place++) {
        from[place] = (uint8_t)(place + (place >= leaves && place < enters) -
                                (place > enters && place <= leaves));
    }
    from[enters] = (uint8_t)leaves;
}

static void move_run(const fw_tile_board *self, const blank_run *loaded, size_t direction,
                     uint64_t *next) {
    size_t cell = self->neighbours[loaded->blank][direction];
    if (cell == FW_OFF_BOARD) {
        memset(next, UINT8_MAX, loaded->lanes * sizeof *next); /* FW_NO_RANK */
        return;
    }
    uint64_t moved[FW_LEHMER_LANES];
    const uint64_t *values = loaded->values;
    if (direction == FW_BLANK_UP || direction == FW_BLANK_DOWN) {
        uint8_t from[FW_LEHMER_ITEMS];
        make_shuffle(loaded->blank, cell, from);
        self->kernels->rank(&loaded->block, from, moved);
        values = moved;
    }
    uint64_t base = cell * self->sequences;
    for (size_t lane = 0, lanes = loaded->lanes; lane < lanes; lane++) {
        next[lane] = base + values[lane];
    }
}

static fw_status move_ranks(void *user, size_t worker, const uint64_t *ranks, size_t count,
                            size_t first, size_t moves, uint64_t *next) {
    (void)worker;
    const fw_puzzle *puzzle = user;
    const fw_tile_board *self = puzzle->self;
    blank_run loaded;
    for (size_t at = 0; at < count; at += loaded.lanes) {
        load_run(puzzle, ranks + at, count - at, &loaded);
        for (size_t move = 0; move < moves; move++) {
            move_run(self, &loaded, self->cells.kept[first + move], next + move * count + at);
        }
    }
    return FW_OK;
}

static void plan_ranking(fw_puzzle *puzzle, fw_tile_board *self) {
    bool line = self->rows == 1 || self->columns == 1;
    if (self->has_alike_tiles) {
        (void)snprintf(puzzle->ranking, sizeof puzzle->ranking, "not ranked: some tiles are alike");
        return;
    }
    if (line || puzzle->slots > FW_LEHMER_ITEMS) {
        (void)snprintf(puzzle->ranking, sizeof puzzle->ranking,
                       "not ranked: there are too %s positions", line ? "few" : "many");
        return;
    }
    self->kernels = fw_kernels_for(puzzle->pool.context->cpu)->lehmer;
    self->sequences = 1;
    for (size_t tiles = 3; tiles < puzzle->slots; tiles++) {
        self->sequences *= tiles;
    }
    puzzle->space.rank_count = puzzle->slots * self->sequences;
    puzzle->space.rank = rank;
    puzzle->space.unrank = unrank;
    puzzle->space.move_ranks = move_ranks;
    (void)snprintf(puzzle->ranking, sizeof puzzle->ranking,
                   "%" PRIu64 " ranks: the blank's cell x %" PRIu64 " by Lehmer code",
                   puzzle->space.rank_count, self->sequences);
}

static void init_board(fw_puzzle *puzzle, fw_tile_board *self) {
    for (size_t row = 0, cell = 0; row < self->rows; row++) {
        for (size_t column = 0; column < self->columns; column++, cell++) {
            uint8_t *neighbours = self->neighbours[cell];
            neighbours[FW_BLANK_UP] = (uint8_t)(row > 0 ? cell - self->columns : FW_OFF_BOARD);
            neighbours[FW_BLANK_DOWN] =
                (uint8_t)(row + 1 < self->rows ? cell + self->columns : FW_OFF_BOARD);
            neighbours[FW_BLANK_LEFT] = (uint8_t)(column > 0 ? cell - 1 : FW_OFF_BOARD);
            neighbours[FW_BLANK_RIGHT] =
                (uint8_t)(column + 1 < self->columns ? cell + 1 : FW_OFF_BOARD);
            puzzle->solved[cell] = (uint8_t)(cell + 1 < puzzle->slots ? cell + 1 : 0);
        }
    }
}

static fw_status retarget(fw_puzzle *puzzle) {
    fw_tile_board *self;
    FW_TRY(FW_NEW(&puzzle->pool, self, 1));
    *self = *(const fw_tile_board *)puzzle->self;
    puzzle->self = self;
    for (size_t cell = 0; cell < puzzle->slots; cell++) {
        self->has_alike_tiles |= memchr(puzzle->solved, puzzle->solved[cell], cell) != NULL;
    }
    self->odd_goal ^= !self->has_alike_tiles && !has_goal_parity(puzzle, puzzle->solved);
    plan_ranking(puzzle, self);
    return FW_OK;
}

fw_status fw_tiles_build(fw_puzzle *puzzle, size_t rows, size_t columns,
                         const fw_puzzle_options *options) {
    static const fw_puzzle_ops OPS = {play,
                                      slide,
                                      fw_cells_pack,
                                      fw_cells_unpack,
                                      presolve,
                                      .has_blank = true,
                                      .retarget = retarget};
    fw_tile_board *self;
    FW_TRY(FW_NEW_ZEROED(&puzzle->pool, self, 1));
    self->rows = rows;
    self->columns = columns;
    puzzle->ops = &OPS;
    puzzle->space.expand = expand;
    FW_TRY(fw_cells_init(puzzle, &self->cells, "the board", rows * columns, rows * columns));
    fw_puzzle_hash(puzzle, columns);
    init_board(puzzle, self);
    plan_ranking(puzzle, self);
    return fw_puzzle_choose_moves(puzzle, NAMES, FW_DIRECTIONS, options, self->cells.kept);
}
