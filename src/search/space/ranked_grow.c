/* Makes a layer of a ranked flood: forwards from the newest layer, or, once that is dearer,
 * backwards from the states not yet reached, each of which needs only one neighbour in the newest
 * layer. */
#include "search/space/ranked.h"

enum {
    AHEAD = 48,       /* places between a prefetch and its use */
    MOST_MOVES = 32,  /* asked for at once */
    USUAL_DEGREE = 4, /* assumed where moves are not numbered */
};

static size_t degree_of(const fw_space *space) {
    return space->move_ranks ? space->move_count : USUAL_DEGREE;
}

static inline const fw_cell *cell_at(const fw_cell *cells, uint64_t place) {
    return &cells[place / 64];
}

static void prefetch_first(const fw_cell *cells, const uint64_t *places, size_t count) {
    for (size_t at = 0; at < FW_MIN(count, AHEAD); at++) {
        __builtin_prefetch(cell_at(cells, places[at]));
    }
}

static inline void prefetch_ahead(const fw_cell *cells, const uint64_t *places, size_t at,
                                  size_t count) {
    if (at + AHEAD < count) {
        __builtin_prefetch(cell_at(cells, places[at + AHEAD]));
    }
}

static void note_any(fw_ranked *self, bool any) {
    if (any && !atomic_load_explicit(&self->any, memory_order_relaxed)) {
        atomic_store(&self->any, true);
    }
}

/* With one worker and no list, nothing depends on what a cell held, so there is no branch. */
static bool mark_blindly(fw_cell *cells, const uint64_t *places, size_t count) {
    uint64_t any = 0;
    for (size_t at = 0; at < count; at++) {
        prefetch_ahead(cells, places, at, count);
        fw_cell *cell = &cells[places[at] / 64];
        uint64_t bit = fw_place_bit(places[at]) & ~cell->seen;
        cell->mark |= bit;
        any |= bit;
    }
    return any != 0;
}

/* Keeps the places that are not reached; `alone`, it marks them too. */
static inline size_t keep_unseen(fw_cell *cells, uint64_t *places, size_t count, bool alone) {
    size_t kept = 0;
    for (size_t at = 0; at < count; at++) {
        prefetch_ahead(cells, places, at, count);
        uint64_t place = places[at];
        fw_cell *cell = &cells[place / 64];
        uint64_t bit = fw_place_bit(place) & ~(cell->seen | fw_cell_marks(cell));
        if (alone) {
            cell->mark |= bit;
        }
        places[kept] = place;
        kept += bit != 0;
    }
    return kept;
}

/* Marks the places, and keeps those that no other worker marked first. */
static size_t claim(fw_cell *cells, uint64_t *places, size_t count) {
    size_t kept = 0;
    for (size_t at = 0; at < count; at++) {
        uint64_t place = places[at];
        uint64_t bit = fw_place_bit(place);
        places[kept] = place;
        kept += !(__atomic_fetch_or(&cells[place / 64].mark, bit, __ATOMIC_RELAXED) & bit);
    }
    return kept;
}

static void list_fresh(fw_ranked *self, const uint64_t *places, size_t count) {
    size_t first = atomic_fetch_add(&self->fresh_count, count);
    if (first + count <= self->list_capacity) {
        memcpy(self->fresh + first, places, count * sizeof *places);
    }
}

void fw_ranked_mark(fw_ranked *self, uint64_t *places, size_t count) {
    fw_cell *cells = self->cells;
    bool listing = fw_ranked_fresh_listed(self);
    prefetch_first(cells, places, count);
    if (!self->threaded && !listing) {
        note_any(self, mark_blindly(cells, places, count));
        return;
    }
    count = self->threaded ? keep_unseen(cells, places, count, false)
                           : keep_unseen(cells, places, count, true);
    note_any(self, count > 0);
    if (listing) {
        list_fresh(self, places, self->threaded ? claim(cells, places, count) : count);
        return;
    }
    for (size_t at = 0; at < count; at++) {
        __atomic_fetch_or(&cells[places[at] / 64].mark, fw_place_bit(places[at]), __ATOMIC_RELAXED);
    }
}

fw_status fw_ranked_deliver(void *self, const void *places, size_t count) {
    fw_ranked_mark(self, (uint64_t *)places, count); /* a mailbox may be overwritten */
    return FW_OK;
}

/* Fills the worker's words with what some moves make of the ranks; rank_count stands for none. */
static fw_status move(fw_model *model, size_t worker, const uint64_t *ranks, size_t count,
                      size_t first, size_t moves) {
    const fw_space *space = &model->space;
    size_t total = count * moves;
    FW_TRY(FW_RESERVE(model->pool, model->desks[worker].words, total));
    uint64_t *next = model->desks[worker].words;
    FW_TRY(
        fw_model_called(model, "move_ranks",
                        space->move_ranks(space->user, worker, ranks, count, first, moves, next)));
    uint64_t limit = space->rank_count;
    uint64_t outside = 0; /* the top bit tells, in a loop that any compiler can vectorise */
    for (size_t at = 0; at < total; at++) {
        outside |= next[at] | (limit - 1 - next[at]);
    }
    bool bad = false;
    for (size_t at = 0; outside >> 63 && at < total; at++) {
        bad |= (next[at] >= limit) & (next[at] != FW_NO_RANK);
        next[at] = FW_MIN(next[at], limit);
    }
    return bad ? fw_model_bad_rank(model, "move_ranks") : FW_OK;
}

/* Fills the worker's words with the ranks of the states' neighbours, and gives their number. */
static fw_status neighbours(fw_model *model, size_t worker, fw_side side, const void *states,
                            size_t count, size_t *total) {
    fw_state_list *yield = fw_model_yield(model, worker);
    yield->count = 0;
    FW_TRY(fw_model_expand(model, worker, side, states, count));
    *total = yield->count;
    return fw_model_rank(model, worker, yield->states, yield->count);
}

/* Marks the ranks in the worker's words, or posts them to their owners. */
static fw_status reach(fw_ranked *self, size_t worker, size_t count) {
    fw_post *post = self->flood.post;
    uint64_t *ranks = self->flood.model->desks[worker].words;
    if (!post) {
        fw_ranked_mark(self, ranks, count);
        return FW_OK;
    }
    for (size_t at = 0; at < count; at++) {
        size_t owner;
        uint64_t place = fw_place_of(ranks[at], post->peers.count, &owner);
        if (ranks[at] < self->flood.model->space.rank_count) {
            FW_TRY(fw_post_send(post, owner, &place, sizeof place));
        }
    }
    return FW_OK;
}

static fw_status push(void *user, size_t worker, uint64_t *ranks, size_t count) {
    fw_ranked *self = user;
    fw_model *model = self->flood.model;
    fw_ranked_ranks(self, ranks, count);
    if (!model->space.move_ranks) {
        FW_TRY(fw_model_unrank(model, worker, ranks, count));
        FW_TRY(neighbours(model, worker, FW_FORWARD, model->desks[worker].states, count, &count));
        return reach(self, worker, count);
    }
    for (size_t first = 0; first < model->space.move_count; first += MOST_MOVES) {
        size_t moves = FW_MIN(model->space.move_count - first, MOST_MOVES);
        FW_TRY(move(model, worker, ranks, count, first, moves));
        FW_TRY(reach(self, worker, count * moves));
    }
    return FW_OK;
}

/* An older state of a traced flood may pass too, but none borders a state that is not reached. */
static inline uint64_t is_newest(const fw_cell *cells, uint64_t place) {
    const fw_cell *cell = cell_at(cells, place);
    return (cell->seen & fw_cell_marks(cell)) >> place % 64 & 1;
}

/* Marks the places that have a hit, in cells that are this worker's, and keeps the others. */
static size_t settle(fw_ranked *self, uint64_t *places, const uint8_t *hits, size_t count) {
    fw_cell *cells = self->cells;
    size_t kept = 0;
    for (size_t at = 0; at < count; at++) {
        uint64_t place = places[at];
        fw_cell *cell = &cells[place / 64];
        __atomic_store_n(&cell->mark, fw_cell_marks(cell) | (uint64_t)hits[at] << place % 64,
                         __ATOMIC_RELAXED);
        places[kept] = place;
        kept += !hits[at];
    }
    note_any(self, kept < count);
    return kept;
}

/* The moves that a state not yet reached is likely to try before it meets the newest layer. */
static size_t likely_tries(const fw_ranked *self) {
    return (size_t)FW_MIN(self->unseen / self->flood.size + 2, self->flood.model->space.move_count);
}

static fw_status pull_by_moves(void *user, size_t worker, uint64_t *ranks, size_t count) {
    fw_ranked *self = user;
    fw_model *model = self->flood.model;
    const fw_cell *cells = self->cells;
    size_t moves = likely_tries(self);
    for (size_t first = 0; count > 0 && first < model->space.move_count; first += moves) {
        moves = FW_MIN(FW_MIN(moves, MOST_MOVES), model->space.move_count - first);
        FW_TRY(move(model, worker, ranks, count, first, moves));
        const uint64_t *next = model->desks[worker].words;
        size_t total = count * moves;
        uint8_t hits[FW_MAX_BATCH] = {0};
        prefetch_first(cells, next, total);
        for (size_t row = 0; row < total; row += count) {
            for (size_t at = 0; at < count; at++) {
                prefetch_ahead(cells, next, row + at, total);
                hits[at] |= (uint8_t)is_newest(cells, next[row + at]);
            }
        }
        count = settle(self, ranks, hits, count);
    }
    return FW_OK;
}

static fw_status pull_by_states(void *user, size_t worker, uint64_t *ranks, size_t count) {
    fw_ranked *self = user;
    fw_model *model = self->flood.model;
    const fw_desk *desk = &model->desks[worker];
    uint8_t hits[FW_MAX_BATCH] = {0};
    FW_TRY(fw_model_unrank(model, worker, ranks, count));
    for (size_t at = 0; at < count; at++) {
        size_t total;
        FW_TRY(neighbours(model, worker, FW_BACKWARD, desk->states + at * model->space.state_size,
                          1, &total));
        for (size_t other = 0; other < total; other++) {
            hits[at] |= (uint8_t)is_newest(self->cells, desk->words[other]);
        }
    }
    settle(self, ranks, hits, count);
    return FW_OK;
}

/* The way to make this layer backwards, if that is cheaper than forwards. */
static fw_take_places *choose_pull(const fw_ranked *self) {
    const fw_space *space = &self->flood.model->space;
    uint64_t size = self->flood.size;
    if (self->flood.post || self->listed || !space->reversible) {
        return NULL;
    }
    if (!space->move_ranks) {
        return self->unseen < size / 2 ? pull_by_states : NULL;
    }
    double tries = (double)likely_tries(self) + 1;
    return (double)self->unseen * tries < (double)size * (double)space->move_count ? pull_by_moves
                                                                                   : NULL;
}

/* Takes the forbidden states out of the layer being made, for good. */
static fw_status censor(void *user, size_t worker, uint64_t *places, size_t count) {
    fw_ranked *self = user;
    fw_model *model = self->flood.model;
    uint64_t ranks[FW_MAX_BATCH];
    bool forbidden[FW_MAX_BATCH];
    fw_ranked_ranks(self, memcpy(ranks, places, count * sizeof *ranks), count);
    FW_TRY(fw_model_unrank(model, worker, ranks, count));
    FW_TRY(fw_model_called(model, "forbidden",
                           model->space.forbidden(model->space.user, worker,
                                                  model->desks[worker].states, count, forbidden)));
    for (size_t at = 0; at < count; at++) {
        if (forbidden[at]) {
            fw_cell *cell = &self->cells[places[at] / 64];
            __atomic_fetch_or(&cell->seen, fw_place_bit(places[at]), __ATOMIC_RELAXED);
            __atomic_fetch_and(&cell->mark, ~fw_place_bit(places[at]), __ATOMIC_RELAXED);
        }
        note_any(self, !forbidden[at]);
    }
    return FW_OK;
}

fw_status fw_ranked_grow(fw_flood *flood, bool *any) {
    fw_ranked *self = (fw_ranked *)flood;
    const fw_space *space = &flood->model->space;
    fw_take_places *pull = choose_pull(self);
    uint64_t work = flood->size * degree_of(space) + (self->listed ? 0 : self->cell_count / 4);
    size_t workers = flood->post ? 1 : fw_model_workers(flood->model, work);
    self->threaded = workers > 1;
    self->listing = self->listed;
    atomic_store(&self->fresh_count, 0);
    atomic_store(&self->any, false);
    if (self->unseen > 0 || flood->post) {
        FW_TRY(fw_ranked_walk(self, pull ? FW_UNSEEN_PLACES : FW_NEWEST_PLACES, workers,
                              pull ? pull : push, self));
    }
    FW_TRY(flood->post ? fw_post_sum(flood->post, &(uint64_t){0}) : FW_OK);
    if (space->forbidden && (pull || space->move_ranks) && atomic_exchange(&self->any, false)) {
        FW_TRY(fw_ranked_walk(self, FW_FRESH_PLACES, workers, censor, self));
    }
    *any = atomic_load(&self->any);
    return FW_OK;
}
