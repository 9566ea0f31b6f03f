/* A plain IDA* for the 15 puzzle, under additive tables of 6, 6 and 3 tiles that ignore the blank.
 * The goal has the blank first.
 *
 * It reads positions of 16 numbers from standard input, and prints their lengths and the seconds
 * taken, tables included. */
#include <string.h>

#include "timing.h"

enum {
    SIDE = 4,
    CELLS = 16,
    GROUPS = 3,
    UNSEEN = 255
};

static const int GROUP_OF[CELLS] = {0, 0, 0, 0, 1, 1, 2, 2, 1, 1, 2, 2, 1, 1, 2, 2};

/* A table's index has four bits for the cell of each of its tiles. */
typedef struct fifteen {
    uint8_t *tables[GROUPS];
    int shifts[CELLS]; /* by tile */
    int neighbours[CELLS][SIDE + 1];
    int board[CELLS];
    int indexes[GROUPS];
} fifteen;

static void find_neighbours(fifteen *self) {
    for (int cell = 0; cell < CELLS; cell++) {
        int *next = self->neighbours[cell];
        const int steps[] = {cell >= SIDE ? -SIDE : 0, cell < CELLS - SIDE ? SIDE : 0,
                             cell % SIDE > 0 ? -1 : 0, cell % SIDE < SIDE - 1};
        for (int at = 0; at < SIDE; at++) {
            *next = cell + steps[at];
            next += steps[at] != 0;
        }
        *next = -1;
    }
}

static void build_table(fifteen *self, int group) {
    int bits = 0;
    int goal = 0;
    for (int tile = 1; tile < CELLS; tile++) {
        if (GROUP_OF[tile] == group) {
            self->shifts[tile] = bits;
            goal |= tile << bits;
            bits += 4;
        }
    }
    size_t size = (size_t)1 << bits;
    uint8_t *table = self->tables[group] = memset(zeroed(size, 1), UNSEEN, size);
    int *queue = zeroed(size, sizeof *queue);
    table[queue[0] = goal] = 0;
    for (size_t at = 0, count = 1; at < count; at++) {
        int taken = 0;
        for (int shift = 0; shift < bits; shift += 4) {
            taken |= 1 << (queue[at] >> shift & 15);
        }
        for (int shift = 0; shift < bits; shift += 4) {
            int cell = queue[at] >> shift & 15;
            for (const int *to = self->neighbours[cell]; *to >= 0; to++) {
                int next = queue[at] ^ (cell ^ *to) << shift;
                if (!(taken >> *to & 1) && table[next] == UNSEEN) {
                    table[queue[count++] = next] = (uint8_t)(table[queue[at]] + 1);
                }
            }
        }
    }
    free(queue);
}

/* NOLINTNEXTLINE(misc-no-recursion): a level for each move */
static bool descend(fifteen *self, int blank, int came_from, int bound, int left) {
    for (const int *cell = self->neighbours[blank]; bound > 0 && *cell >= 0; cell++) {
        if (*cell == came_from) {
            continue;
        }
        int tile = self->board[*cell];
        int group = GROUP_OF[tile];
        int before = self->indexes[group];
        int after = before ^ (blank ^ *cell) << self->shifts[tile];
        int next_bound = bound - self->tables[group][before] + self->tables[group][after];
        if (next_bound < left) {
            self->board[blank] = tile;
            self->indexes[group] = after;
            if (descend(self, *cell, blank, next_bound, left - 1)) {
                return true;
            }
            self->indexes[group] = before;
            self->board[*cell] = tile;
        }
    }
    return bound == 0;
}

static int solve(fifteen *self) {
    int blank = 0;
    memset(self->indexes, 0, sizeof self->indexes);
    for (int cell = 0; cell < CELLS; cell++) {
        int tile = self->board[cell];
        self->indexes[GROUP_OF[tile]] |= tile ? cell << self->shifts[tile] : 0;
        blank = tile ? blank : cell;
    }
    int bound = 0;
    for (int group = 0; group < GROUPS; group++) {
        bound += self->tables[group][self->indexes[group]];
    }
    int length = bound;
    while (!descend(self, blank, -1, bound, length)) {
        length += 2;
    }
    return length;
}

int main(void) {
    fifteen self = {0};
    double start = seconds_now();
    find_neighbours(&self);
    for (int group = 0; group < GROUPS; group++) {
        build_table(&self, group);
    }
    printf("{\"moves\":[");
    for (int count = 0; read_numbers(self.board, CELLS) == CELLS; count++) {
        printf("%s%d", count ? "," : "", solve(&self));
    }
    printf("],\"seconds\":%g}\n", seconds_now() - start);
    for (int group = 0; group < GROUPS; group++) {
        free(self.tables[group]);
    }
    return 0;
}
