/* Lists colourings of three sorts, each merged with the goal's so that it is a true simplification.
 *
 * - A few pieces that lie close together, with all others blank.
 * - Several small orbits, whole.
 * - Symmetric ones: stickers are alike if some rotations or reflections exchange them. On a cube
 *   this finds the coordinates that solvers have used since Kociemba's and Reid's, such as the
 *   corners' twists and which slice each edge belongs to. */
#include "puzzle/patterns/candidates.h"

#include <stdlib.h>

#include "base/bits.h"
#include "search/states.h"

enum {
    MOST_CANDIDATES = 4096,
    MOST_COLOURED_POINTS = 1 << 21, /* in all candidates */
    MOST_RUN_STARTS = 24,
    MOST_VARIED_CLASSES = 4,
    MOST_PAIRED_SYMMETRIES = 80
};

/* What a variant does with a class of pieces. */
typedef enum class_fate {
    BLANKED,
    UNTWISTED,
    KEPT,
    TOLD_APART,
    FATES
} class_fate;

typedef struct candidate_lister {
    fw_pool work;
    fw_pool *kept;
    const fw_sticker_puzzle *stickers;
    fw_candidates *made;
    fw_state_set seen;
    fw_point *blank; /* the colouring with one colour an orbit */
    fw_point *colours;
    size_t *nearness; /* each piece's place in an order that starts with a close cluster */
} candidate_lister;

static bool is_full(const candidate_lister *self) {
    size_t count = self->made->count;
    return count >= MOST_CANDIDATES ||
           count * self->stickers->action.point_count >= MOST_COLOURED_POINTS;
}

static void describe(const fw_sticker_puzzle *stickers, const fw_point *blank,
                     fw_abstraction *candidate) {
    const fw_point *colours = candidate->colours;
    for (size_t at = 0; at < stickers->symmetry_count; at++) {
        if (fw_keeps_colours_together(stickers, colours, stickers->symmetries[at].points,
                                      colours)) {
            fw_bit_set(candidate->symmetries, at);
            candidate->symmetry_count++;
        }
    }
    for (size_t move = 0; move < FW_MIN(stickers->action.move_count, 64); move++) {
        if (fw_keeps_colours(stickers, colours, fw_map_of(&stickers->action, move))) {
            fw_bit_set(&candidate->still_moves, move);
        }
    }
    for (size_t point = 0; point < stickers->action.point_count; point++) {
        if (colours[point] != blank[point]) {
            fw_bit_set(&candidate->orbits, stickers->stickers[point].orbit % 64U);
        }
    }
}

/* Adds `colours` if it is new and small enough. `fits` may be NULL. */
static fw_status offer(candidate_lister *self, fw_class_run run, bool *fits) {
    const fw_sticker_puzzle *stickers = self->stickers;
    FW_TRY(fw_spend(self->work.context, 64 * stickers->action.point_count));
    bool is_new = fw_state_find(&self->seen, self->colours) == FW_ABSENT;
    double values = is_new ? fw_count_values(stickers, self->colours) : 1;
    bool small = values <= FW_MOST_VALUES && !is_full(self);
    if (fits) {
        *fits = small;
    }
    if (!small || !is_new) {
        return FW_OK;
    }
    fw_point *colours;
    FW_TRY(fw_state_add(&self->seen, self->colours, NULL));
    FW_TRY(FW_NEW(self->kept, colours, stickers->action.point_count));
    FW_TRY(FW_RESERVE(self->kept, self->made->items, self->made->count + 1));
    memcpy(colours, self->colours, self->seen.list.state_size);
    fw_abstraction *added = &self->made->items[self->made->count++];
    *added = (fw_abstraction){
        .colours = colours, .number = self->made->count, .values = values, .run = run};
    describe(stickers, self->blank, added);
    return FW_OK;
}

/* Makes `colours` the goal's in some orbits, and blank elsewhere. */
static void start_from_goal(candidate_lister *self, const fw_sticker_orbit *first,
                            const fw_sticker_orbit *last) {
    size_t points = last->first_point + last->points - first->first_point;
    memcpy(self->colours, self->blank, self->seen.list.state_size);
    memcpy(self->colours + first->first_point, self->stickers->goal + first->first_point,
           points * sizeof(fw_point));
}

/* Paints an orbit. `fates` is by class of `base`. Blank pieces may keep their twists. */
static void paint(candidate_lister *self, const fw_sticker_orbit *orbit, const fw_point *base,
                  const class_fate *fates, bool twisted_blanks) {
    const fw_sticker_puzzle *stickers = self->stickers;
    size_t blank = SIZE_MAX;
    start_from_goal(self, orbit, orbit);
    for (size_t piece = orbit->first_piece; piece < orbit->first_piece + orbit->pieces; piece++) {
        class_fate fate = fates[fw_class_of(stickers, base, piece) - orbit->first_piece];
        size_t home = stickers->home[piece];
        size_t twisted = fw_twist_point(stickers, home, 1);
        if (fate == BLANKED) {
            blank = FW_MIN(blank, home);
            fw_paint_alike(stickers, self->colours, home, blank);
        }
        if (fate == UNTWISTED || (fate == BLANKED && !twisted_blanks)) {
            fw_paint_alike(stickers, self->colours, home, twisted);
        }
        for (size_t at = home; (fate == UNTWISTED || fate == KEPT) && at < home + orbit->twists;
             at++) {
            fw_paint_alike(stickers, self->colours, at, base[at]);
        }
    }
    fw_settle_colours(orbit, self->colours);
}

/* Each next piece is the one that most often moves with those before it. */
static fw_status order_by_nearness(candidate_lister *self) {
    const fw_sticker_puzzle *stickers = self->stickers;
    size_t count = stickers->piece_count;
    size_t *shared;
    FW_TRY(FW_NEW_ZEROED(&self->work, shared, count));
    FW_TRY(FW_NEW(&self->work, self->nearness, count));
    memset(self->nearness, UINT8_MAX, count * sizeof *self->nearness);
    for (size_t place = 0, next = 0; place < count; place++) {
        FW_TRY(fw_spend(self->work.context, 8 * count));
        uint64_t moves = *fw_mask_at(stickers, stickers->moving, stickers->home[next]);
        self->nearness[next] = place;
        for (size_t piece = 0, best = 0; piece < count; piece++) {
            size_t both = fw_bit_count(
                moves & *fw_mask_at(stickers, stickers->moving, stickers->home[piece]));
            shared[piece] += both * both;
            if (self->nearness[piece] == SIZE_MAX && shared[piece] + 1 > best) {
                best = shared[piece] + 1;
                next = piece;
            }
        }
    }
    return FW_OK;
}

static int compare_sizes(const void *one, const void *other) {
    return FW_COMPARE(*(const size_t *)one, *(const size_t *)other);
}

/* The goal's classes in an orbit: the smallest first, and then by nearness. */
static size_t order_classes(const candidate_lister *self, const fw_sticker_orbit *orbit,
                            const fw_classes *classes, size_t *order) {
    size_t count = 0;
    for (size_t at = 0; at < orbit->pieces; at++) {
        size_t rank = classes->sizes[at] * (size_t)FW_MAX_PUZZLE_SLOTS +
                      self->nearness[orbit->first_piece + at];
        order[count] = rank * FW_PIECE_NUMBERS + at;
        count += classes->sizes[at] > 0;
    }
    qsort(order, count, sizeof *order, compare_sizes);
    for (size_t at = 0; at < count; at++) {
        order[at] %= FW_PIECE_NUMBERS;
    }
    return count;
}

static fw_status offer_runs(candidate_lister *self, size_t index, class_fate fate,
                            bool twisted_blanks) {
    const fw_sticker_orbit *orbit = &self->stickers->orbits[index];
    fw_classes classes;
    size_t order[FW_MAX_SET_SLOTS];
    fw_find_classes(self->stickers, orbit, self->stickers->goal, &classes);
    size_t count = order_classes(self, orbit, &classes, order);
    for (size_t first = 0; first < FW_MIN(count, twisted_blanks ? 1 : MOST_RUN_STARTS); first++) {
        class_fate fates[FW_MAX_SET_SLOTS] = {BLANKED};
        fw_class_run run = {.orbit = index, .first = first, .end = first};
        for (bool fits = true; fits;) {
            paint(self, orbit, self->stickers->goal, fates, twisted_blanks);
            FW_TRY(offer(self, twisted_blanks ? (fw_class_run){0} : run, &fits));
            fits &= run.end < count;
            if (fits) {
                run.pieces += classes.sizes[order[run.end]];
                fates[order[run.end++]] = fate;
            }
        }
    }
    return FW_OK;
}

static fw_status offer_whole_orbits(candidate_lister *self) {
    const fw_sticker_puzzle *stickers = self->stickers;
    size_t step = fw_divide_up(stickers->orbit_count, MOST_RUN_STARTS);
    for (size_t first = 0; first < stickers->orbit_count; first += step) {
        bool fits = true;
        for (size_t last = first; fits && last < stickers->orbit_count; last++) {
            start_from_goal(self, &stickers->orbits[first], &stickers->orbits[last]);
            FW_TRY(offer(self, (fw_class_run){0}, &fits));
        }
    }
    return FW_OK;
}

/* With few classes, each may have its own fate, though only one is told apart. */
static fw_status offer_variants(candidate_lister *self, const fw_sticker_orbit *orbit,
                                const fw_point *base) {
    fw_classes classes;
    fw_find_classes(self->stickers, orbit, base, &classes);
    size_t count = 0;
    for (size_t at = 0; at < orbit->pieces; at++) {
        count += classes.sizes[at] > 0;
    }
    bool varied = count <= MOST_VARIED_CLASSES;
    for (size_t variant = 0; variant < (varied ? (size_t)1 << 2 * count : FATES); variant++) {
        class_fate fates[FW_MAX_SET_SLOTS];
        size_t told_apart = 0;
        bool repeats = false;
        for (size_t at = 0, rest = variant; at < orbit->pieces; at++) {
            if (classes.sizes[at] > 0) {
                fates[at] = (class_fate)(rest % FATES);
                rest /= varied ? FATES : 1;
                told_apart += fates[at] == TOLD_APART;
                repeats |= varied && fates[at] == UNTWISTED && classes.twists[at] == 1;
            }
        }
        if (told_apart <= 1 && !repeats) {
            paint(self, orbit, base, fates, false);
            FW_TRY(offer(self, (fw_class_run){0}, NULL));
        }
    }
    return FW_OK;
}

/* Adds to `bases` a colouring, merged so that every `step`th point is like its image under a map.
 */
static fw_status add_base(candidate_lister *self, const fw_sticker_orbit *orbit,
                          fw_state_set *bases, const fw_point *colours, const fw_point *map,
                          size_t step) {
    FW_TRY(fw_spend(self->work.context, 16 * self->stickers->action.point_count));
    memmove(self->colours, colours, bases->list.state_size);
    for (size_t point = orbit->first_point; point < orbit->first_point + orbit->points;
         point += step) {
        fw_paint_alike(self->stickers, self->colours, point, map[point]);
    }
    fw_settle_colours(orbit, self->colours);
    return fw_state_add(bases, self->colours, NULL);
}

static fw_status offer_symmetric(candidate_lister *self, size_t index) {
    const fw_sticker_puzzle *stickers = self->stickers;
    const fw_sticker_orbit *orbit = &stickers->orbits[index];
    fw_state_set bases = fw_state_set_make(&self->work, self->seen.list.state_size);
    for (size_t at = 1; at < stickers->symmetry_count; at++) {
        const fw_point *map = stickers->symmetries[at].points;
        if (stickers->stickers[map[orbit->first_point]].orbit == index) {
            start_from_goal(self, orbit, orbit);
            FW_TRY(add_base(self, orbit, &bases, self->colours, map, 1));
        }
    }
    size_t paired = FW_MIN(bases.list.count, MOST_PAIRED_SYMMETRIES);
    for (size_t first = 0; first < paired; first++) {
        for (size_t second = 0; second < first; second++) {
            FW_TRY(add_base(self, orbit, &bases, fw_state_at(&bases.list, first),
                            fw_state_at(&bases.list, second), orbit->twists));
        }
    }
    for (size_t at = 0; at < bases.list.count && !is_full(self); at++) {
        FW_TRY(offer_variants(self, orbit, fw_state_at(&bases.list, at)));
    }
    fw_state_set_clear(&bases);
    return FW_OK;
}

static int compare_candidates(const void *one, const void *other) {
    const fw_abstraction *both[] = {one, other};
    return both[0]->values != both[1]->values ? FW_COMPARE(both[0]->values, both[1]->values)
                                              : FW_COMPARE(both[0]->number, both[1]->number);
}

static fw_status list_all(candidate_lister *self) {
    const fw_sticker_puzzle *stickers = self->stickers;
    FW_TRY(FW_NEW(&self->work, self->blank, stickers->action.point_count));
    FW_TRY(FW_NEW(&self->work, self->colours, stickers->action.point_count));
    for (size_t point = 0; point < stickers->action.point_count; point++) {
        self->colours[point] = self->blank[point] =
            (fw_point)stickers->orbits[stickers->stickers[point].orbit].first_point;
    }
    FW_TRY(offer(self, (fw_class_run){0}, NULL));
    FW_TRY(order_by_nearness(self));
    FW_TRY(offer_whole_orbits(self));
    for (size_t index = 0; index < stickers->orbit_count && !is_full(self); index++) {
        FW_TRY(offer_runs(self, index, KEPT, false));
        if (stickers->orbits[index].twists > 1) {
            FW_TRY(offer_runs(self, index, KEPT, true));
            FW_TRY(offer_runs(self, index, UNTWISTED, false));
        }
    }
    for (size_t index = 0; index < stickers->orbit_count && !is_full(self); index++) {
        FW_TRY(stickers->orbits[index].pieces > 2 ? offer_symmetric(self, index) : FW_OK);
    }
    qsort(self->made->items, self->made->count, sizeof(fw_abstraction), compare_candidates);
    return FW_OK;
}

fw_status fw_list_candidates(fw_pool *pool, const fw_sticker_puzzle *stickers,
                             fw_candidates *candidates) {
    candidate_lister self = {.work = fw_pool_make(pool->context),
                             .kept = pool,
                             .stickers = stickers,
                             .made = candidates};
    self.seen = fw_state_set_make(&self.work, stickers->action.point_count * sizeof(fw_point));
    *candidates = (fw_candidates){0};
    return fw_pool_finish(&self.work, list_all(&self));
}
