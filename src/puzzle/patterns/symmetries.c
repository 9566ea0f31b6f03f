/* Finds a puzzle's rotations and reflections from its moves alone, so a file need not name them.
 *
 * A symmetry renames the moves. Backtracking tries the renamings under which each product of two
 * moves keeps its cycle lengths. For each, the image of one point then fixes its whole orbit, and
 * the renaming is a symmetry if that works out in every orbit. The search has a limit of steps: to
 * miss a symmetry costs only speed. */
#include "puzzle/patterns/stickers.h"

enum {
    MOST_WORK = 1 << 24, /* in points visited, for the cycle lengths and again for the search */
    MOST_SYMMETRIC_POINTS = 1 << 16, /* the symmetries times the points */
    UNMAPPED = UINT16_MAX
};

typedef struct symmetry_search {
    fw_pool work;
    fw_pool *kept;
    fw_sticker_puzzle *stickers;
    uint64_t *shapes; /* [move][move]: a hash of the cycle lengths of their product */
    fw_symmetry trial;
    bool *move_taken;
    bool *point_taken;
    bool *orbit_taken;
    fw_point *queue;
    size_t steps;
} symmetry_search;

static uint64_t shape_of(symmetry_search *self, size_t first, size_t second) {
    const fw_action *action = &self->stickers->action;
    const fw_point *one = fw_map_of(action, first);
    const fw_point *other = fw_map_of(action, second);
    uint64_t shape = 0;
    memset(self->point_taken, false, action->point_count);
    for (size_t start = 0; start < action->point_count; start++) {
        uint64_t length = 0;
        for (size_t point = start; !self->point_taken[point]; point = other[one[point]]) {
            self->point_taken[point] = true;
            length++;
        }
        shape += length * length * length;
    }
    return shape;
}

/* Maps an orbit so that its first point goes to `image`. */
static bool map_orbit(symmetry_search *self, const fw_sticker_orbit *orbit, size_t image) {
    const fw_sticker_puzzle *stickers = self->stickers;
    const fw_action *action = &stickers->action;
    fw_point *points = self->trial.points;
    memset(points + orbit->first_point, UINT8_MAX, orbit->points * sizeof *points);
    self->steps += orbit->points / 8 + 1;
    points[orbit->first_point] = (fw_point)image;
    self->queue[0] = (fw_point)orbit->first_point;
    for (size_t at = 0, count = 1; at < count; at++) {
        for (size_t move = 0; move < action->move_count; move++, self->steps++) {
            if (action->facts[move].is_product) {
                continue;
            }
            fw_point next = fw_map_of(action, move)[self->queue[at]];
            fw_point wanted = fw_map_of(action, self->trial.moves[move])[points[self->queue[at]]];
            if (points[next] == UNMAPPED) {
                points[next] = wanted;
                self->queue[count++] = next;
            } else if (points[next] != wanted) {
                return false;
            }
        }
    }
    /* The map is onto an orbit of the same size, so it is one to one. */
    for (size_t point = orbit->first_point; point < orbit->first_point + orbit->points; point++) {
        fw_point first = stickers->home[stickers->stickers[point].piece];
        if (stickers->stickers[points[point]].piece != stickers->stickers[points[first]].piece) {
            return false;
        }
    }
    return true;
}

/* An orbit tries itself first, so the identity renames no point. */
static bool place_orbit(symmetry_search *self, size_t index) {
    const fw_sticker_puzzle *stickers = self->stickers;
    const fw_sticker_orbit *orbit = &stickers->orbits[index];
    for (size_t turn = 0; turn < stickers->orbit_count; turn++) {
        size_t other = (index + turn) % stickers->orbit_count;
        const fw_sticker_orbit *target = &stickers->orbits[other];
        bool fits = !self->orbit_taken[other] && target->pieces == orbit->pieces &&
                    target->twists == orbit->twists;
        for (size_t at = 0; fits && at < target->points; at++) {
            if (map_orbit(self, orbit, target->first_point + at)) {
                return self->orbit_taken[other] = true;
            }
        }
    }
    return false;
}

static fw_status keep_trial(symmetry_search *self) {
    fw_sticker_puzzle *stickers = self->stickers;
    const fw_action *action = &stickers->action;
    fw_symmetry *added = &stickers->symmetries[stickers->symmetry_count++];
    FW_TRY(FW_NEW(self->kept, added->points, action->point_count));
    FW_TRY(FW_NEW(self->kept, added->moves, action->move_count));
    memcpy(added->points, self->trial.points, action->point_count * sizeof *added->points);
    memcpy(added->moves, self->trial.moves, action->move_count * sizeof *added->moves);
    return FW_OK;
}

static fw_status try_renaming(symmetry_search *self) {
    memset(self->orbit_taken, false, self->stickers->orbit_count);
    for (size_t at = 0; at < self->stickers->orbit_count; at++) {
        if (!place_orbit(self, at)) {
            return FW_OK;
        }
    }
    return keep_trial(self);
}

/* The image of a product is the product of the images. */
static bool keeps_product(const symmetry_search *self, size_t move, size_t image) {
    const fw_action *action = &self->stickers->action;
    const fw_move_facts *facts = &action->facts[move];
    for (size_t point = 0; facts->is_product && point < action->point_count; point++) {
        fw_point between = fw_map_of(action, self->trial.moves[facts->factors[0]])[point];
        if (fw_map_of(action, self->trial.moves[facts->factors[1]])[between] !=
            fw_map_of(action, image)[point]) {
            return false;
        }
    }
    return true;
}

static bool keeps_shapes(symmetry_search *self, size_t move, size_t image) {
    size_t moves = self->stickers->action.move_count;
    self->trial.moves[move] = (uint16_t)image;
    for (size_t other = 0; other <= move; other++, self->steps++) {
        if (self->shapes[move * moves + other] !=
            self->shapes[image * moves + self->trial.moves[other]]) {
            return false;
        }
    }
    return true;
}

static bool may_go_on(const symmetry_search *self) {
    size_t count = self->stickers->symmetry_count;
    return count == 0 || (self->steps < MOST_WORK && count < FW_MOST_SYMMETRIES &&
                          count * self->stickers->action.point_count < MOST_SYMMETRIC_POINTS);
}

/* NOLINTNEXTLINE(misc-no-recursion): a level for each move, and MOST_WORK bounds those */
static fw_status rename_from(symmetry_search *self, size_t move) {
    size_t moves = self->stickers->action.move_count;
    FW_TRY(fw_spend(self->work.context, 16 * moves));
    if (move == moves) {
        return try_renaming(self);
    }
    for (size_t image = 0; image < moves && may_go_on(self); image++, self->steps++) {
        if (!self->move_taken[image] && keeps_shapes(self, move, image) &&
            keeps_product(self, move, image)) {
            self->move_taken[image] = true;
            FW_TRY(rename_from(self, move + 1));
            self->move_taken[image] = false;
        }
    }
    return FW_OK;
}

/* Renamings are found in sorted order. Of a list that was cut short, those are a group that leave
 * alone the first move that the last one renames. */
static void keep_a_group(fw_sticker_puzzle *stickers) {
    const fw_symmetry *last = &stickers->symmetries[stickers->symmetry_count - 1];
    size_t move = 0;
    while (move < stickers->action.move_count && last->moves[move] == move) {
        move++;
    }
    for (; move < stickers->action.move_count && last->moves[move] != move; last--) {
        stickers->symmetry_count--;
    }
}

static fw_status search(symmetry_search *self) {
    const fw_action *action = &self->stickers->action;
    size_t moves = action->move_count;
    FW_TRY(FW_NEW(&self->work, self->trial.points, action->point_count));
    FW_TRY(FW_NEW(&self->work, self->trial.moves, moves));
    FW_TRY(FW_NEW(&self->work, self->queue, action->point_count));
    FW_TRY(FW_NEW(&self->work, self->point_taken, action->point_count));
    FW_TRY(FW_NEW(&self->work, self->orbit_taken, self->stickers->orbit_count));
    FW_TRY(FW_NEW_ZEROED(&self->work, self->move_taken, moves));
    if (moves * moves * FW_MAX(action->point_count, 256) > MOST_WORK) {
        for (size_t move = 0; move < moves; move++) {
            self->trial.moves[move] = (uint16_t)move;
        }
        return try_renaming(self);
    }
    FW_TRY(FW_NEW(&self->work, self->shapes, moves * moves));
    for (size_t first = 0; first < moves; first++) {
        FW_TRY(fw_spend(self->work.context, moves * action->point_count));
        for (size_t second = 0; second <= first; second++) {
            self->shapes[first * moves + second] = self->shapes[second * moves + first] =
                shape_of(self, first, second);
        }
    }
    FW_TRY(rename_from(self, 0));
    if (!may_go_on(self)) {
        keep_a_group(self->stickers);
    }
    return FW_OK;
}

fw_status fw_find_symmetries(fw_pool *pool, fw_sticker_puzzle *self) {
    symmetry_search finder = {.work = fw_pool_make(pool->context), .kept = pool, .stickers = self};
    FW_TRY(FW_NEW(pool, self->symmetries, FW_MOST_SYMMETRIES));
    return fw_pool_finish(&finder.work, search(&finder));
}
