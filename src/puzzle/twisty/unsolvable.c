/* Reasons why no moves solve a position of a twisty puzzle.
 *
 * First, a piece must stay in its orbit, with a twist that the orbit allows. Second, each orbit has
 * up to two sums: the parity of its pieces, and the total of their twists. A move adds a fixed
 * vector to the sums, so the position's vector must lie in the lattice that the moves span. That
 * also catches sums that are tied together, as the parities of a cube's corners and edges are.
 * Last, a ranked puzzle knows each arrangement that a part of it can take. */
#include "puzzle/cube/cube.h"
#include "puzzle/twisty/twisty.h"

typedef struct orbit_sum {
    const fw_orbit *orbit;
    bool parity;
    int modulus;
    int step;     /* the moves change this sum by multiples of it */
    bool changed; /* in the position that is checked, from the solved one */
} orbit_sum;

/* A triangular basis: row i starts at column i, with a divisor of that sum's modulus. */
typedef struct sum_lattice {
    orbit_sum *sums;
    size_t count;
    uint8_t *rows;
    uint8_t *vector;
} sum_lattice;

static unsigned twist_class(const fw_twisty *twisty, const uint8_t *position, size_t slot) {
    const fw_slot *place = &twisty->slots[slot];
    unsigned twist = position[twisty->slot_count + slot];
    return twist == FW_ANY_TWIST
               ? 0
               : (twist + place->twists - place->twist_offset) % place->orbit->twist_step;
}

/* How many of an orbit's slots hold the piece that `position` has in `slot`. */
static size_t count_alike(const fw_twisty *twisty, const uint8_t *among, const uint8_t *position,
                          size_t slot, bool by_twist) {
    const fw_orbit *orbit = twisty->slots[slot].orbit;
    size_t count = 0;
    for (const uint16_t *other = orbit->slots; other < orbit->slots + orbit->size; other++) {
        count += among[*other] == position[slot] &&
                 (!by_twist ||
                  twist_class(twisty, among, *other) == twist_class(twisty, position, slot));
    }
    return count;
}

static bool find_misplaced(fw_result *result, const fw_puzzle *puzzle, const uint8_t *position,
                           bool by_twist) {
    const fw_twisty *twisty = puzzle->self;
    for (size_t slot = 0; slot < puzzle->slots; slot++) {
        bool at_home = position[slot] == puzzle->solved[slot] &&
                       position[puzzle->slots + slot] == puzzle->solved[puzzle->slots + slot];
        if (!at_home && count_alike(twisty, position, position, slot, by_twist) >
                            count_alike(twisty, puzzle->solved, position, slot, by_twist)) {
            (void)fw_result_none(
                result, "piece %u in slot %zu of %.60s %s", position[slot] + 1U,
                slot - twisty->slots[slot].set_start + 1, twisty->slots[slot].orbit->set->name,
                by_twist ? "has a twist that these moves cannot undo"
                         : "is outside its orbit: these moves cannot take it home");
            return true;
        }
    }
    return false;
}

/* It serves positions and effects alike: the pieces are all different in both. */
static int sum_of(const fw_twisty *twisty, const orbit_sum *sum, const uint8_t *position) {
    const uint16_t *slots = sum->orbit->slots;
    int total = 0;
    for (size_t at = 0; at < sum->orbit->size; at++) {
        for (size_t before = 0; sum->parity && before < at; before++) {
            total += position[slots[before]] > position[slots[at]];
        }
        total += sum->parity ? 0 : position[twisty->slot_count + slots[at]];
    }
    return total;
}

static uint8_t residue(int value, int modulus) {
    return (uint8_t)((value % modulus + modulus) % modulus);
}

static void measure(const fw_twisty *twisty, sum_lattice *self, const uint8_t *from,
                    const uint8_t *to) {
    for (size_t at = 0; at < self->count; at++) {
        const orbit_sum *sum = &self->sums[at];
        self->vector[at] =
            residue(sum_of(twisty, sum, to) - sum_of(twisty, sum, from), sum->modulus);
    }
}

/* Subtracts row `column` from the vector as many times as fit. */
static void reduce(sum_lattice *self, size_t column) {
    const uint8_t *row = self->rows + column * self->count;
    int times = self->vector[column] / row[column];
    self->vector[column] %= row[column];
    for (size_t at = column + 1; times > 0 && at < self->count; at++) {
        self->vector[at] = residue(self->vector[at] - times * row[at], self->sums[at].modulus);
    }
}

/* Adds the vector to the lattice, by Euclid's algorithm on each column in turn. */
static void add_to_basis(sum_lattice *self) {
    for (size_t column = 0; column < self->count; column++) {
        uint8_t *row = self->rows + column * self->count;
        for (reduce(self, column); self->vector[column] != 0; reduce(self, column)) {
            for (size_t at = column; at < self->count; at++) {
                uint8_t kept = row[at];
                row[at] = self->vector[at];
                self->vector[at] = kept;
            }
        }
    }
}

static fw_status list_sums(fw_pool *work, const fw_twisty *twisty, sum_lattice *self) {
    FW_TRY(FW_NEW(work, self->sums, 2 * twisty->orbit_count));
    for (size_t at = 0; at < twisty->orbit_count; at++) {
        const fw_orbit *orbit = &twisty->orbits[at];
        int twists = (int)orbit->set->twists;
        if (orbit->size > 1 && orbit->kind_count == orbit->size) {
            self->sums[self->count++] = (orbit_sum){orbit, true, 2, 2, false};
        }
        if (orbit->twist_bits > 0 && orbit->twistable == orbit->kind_count) {
            self->sums[self->count++] = (orbit_sum){orbit, false, twists, twists, false};
        }
    }
    FW_TRY(FW_NEW(work, self->vector, self->count));
    FW_TRY(FW_NEW_ZEROED(work, self->rows, self->count * self->count));
    for (size_t at = 0; at < self->count; at++) {
        self->rows[at * self->count + at] = (uint8_t)self->sums[at].modulus;
    }
    return FW_OK;
}

static fw_status span_moves(fw_pool *work, const fw_twisty *twisty, sum_lattice *self) {
    uint8_t *identity;
    FW_TRY(list_sums(work, twisty, self));
    FW_TRY(FW_NEW(work, identity, 2 * twisty->slot_count));
    fw_effect_identity(twisty, identity);
    for (size_t move = 0; move < twisty->move_count; move++) {
        FW_TRY(fw_poll(work->context, NULL, 0, 0));
        measure(twisty, self, identity, fw_effect_of(twisty, move));
        for (size_t at = 0; at < self->count; at++) {
            orbit_sum *sum = &self->sums[at];
            sum->step = (int)fw_gcd((uint64_t)sum->step, self->vector[at]);
        }
        add_to_basis(self);
    }
    return FW_OK;
}

static fw_status explain_sum(fw_result *result, const orbit_sum *sum, int value) {
    const char *name = sum->orbit->set->name;
    if (sum->parity) {
        return fw_result_none(result,
                              "the parity of %.60s is odd, as when two pieces are swapped, and "
                              "every move is even",
                              name);
    }
    return fw_result_none(result,
                          "the orientation sum of %.60s is off by %d modulo %d, as when one piece "
                          "is twisted, and no move changes it",
                          name, value % sum->step, sum->step);
}

/* The sum to name when `column` cannot be cleared. If that one is as in the solved position, the
 * fault lies in an earlier one that is not, and that the moves tie to it. */
static const orbit_sum *find_culprit(const sum_lattice *self, size_t column) {
    const orbit_sum *culprit = NULL;
    for (size_t at = column + 1; at-- > 0;) {
        bool tied = at == column || self->rows[at * self->count + column] != 0;
        if (self->sums[at].changed && tied) {
            return &self->sums[at];
        }
        culprit = self->sums[at].changed ? &self->sums[at] : culprit;
    }
    return culprit ? culprit : &self->sums[column];
}

static fw_status check_sums(fw_result *result, sum_lattice *self) {
    for (size_t at = 0; at < self->count; at++) {
        self->sums[at].changed = self->vector[at] != 0;
        if (self->vector[at] % self->sums[at].step != 0) {
            return explain_sum(result, &self->sums[at], self->vector[at]);
        }
    }
    for (size_t at = 0; at < self->count; at++) {
        reduce(self, at);
        if (self->vector[at] != 0) {
            const orbit_sum *blamed = find_culprit(self, at);
            return fw_result_none(result,
                                  "the %s of %.60s does not match the rest of the puzzle, to which "
                                  "every move ties it",
                                  blamed->parity ? "parity" : "orientation sum",
                                  blamed->orbit->set->name);
        }
    }
    return FW_OK;
}

static fw_status check_ranking(fw_result *result, const fw_puzzle *puzzle,
                               const uint8_t *position) {
    uint64_t state[FW_MOST_WORDS];
    fw_puzzle_pack(puzzle, position, state);
    const fw_orbit *orbit = fw_unranked_orbit(puzzle, state);
    return orbit ? fw_result_none(result,
                                  "these moves never give %.60s this arrangement, with the rest of "
                                  "the puzzle as it is",
                                  orbit->set->name)
                 : FW_OK;
}

fw_status fw_detect_unsolvable(fw_result *result, fw_pool *work, const fw_puzzle *puzzle,
                               const uint8_t *position) {
    if (fw_breaks_cube_laws(result, puzzle, position) ||
        find_misplaced(result, puzzle, position, false) ||
        find_misplaced(result, puzzle, position, true)) {
        return FW_OK;
    }
    sum_lattice sums = {0};
    FW_TRY(span_moves(work, puzzle->self, &sums));
    measure(puzzle->self, &sums, puzzle->solved, position);
    FW_TRY(check_sums(result, &sums));
    return result->outcome == FW_NONE ? FW_OK : check_ranking(result, puzzle, position);
}
