/* Explorations of random graphs, against plain breadth-first search. */
#include "base/hash.h"
#include "maze.h"
#include "unit.h"

static const unsigned STORES[] = {0, WITH_RANKS, WITH_MOVES};

typedef struct trip {
    maze *graph;
    fw_space space;
    node_list starts;
    uint32_t *depths;
    fw_context *context;
    uint64_t depth;   /* of the next layer that the visitor expects */
    uint64_t taken;   /* states of the layer being read */
    uint64_t digest;  /* of every state read, in order */
    uint64_t stop_at; /* the visitor saves this layer and stops, if it is not 0 */
    tape saved;
} trip;

static trip trip_make(maze_shape shape) {
    trip self = {.graph = maze_make(shape)};
    self.starts = random_nodes(self.graph, shape.nodes > 1000 ? MOST_ENDS : 1 + random_below(3));
    self.depths = plain_depths(self.graph, &self.starts, false);
    return self;
}

static void trip_free(trip *self) {
    maze_free(self->graph);
    free(self->depths);
    free(self->saved.bytes);
}

static fw_status take(void *user, const void *states, size_t count) {
    trip *self = user;
    for (size_t at = 0; at < count; at++) {
        uint32_t node = node_of(self->graph, states, at);
        REQUIRE(self->depths[node] == self->depth);
        self->digest = fw_mix(self->digest + node + 1);
    }
    self->taken += count;
    return FW_OK;
}

static fw_status visit(void *user, fw_exploration *exploration, const fw_layer *layer) {
    trip *self = user;
    REQUIRE(layer->depth == self->depth);
    self->taken = 0;
    fw_status status = fw_exploration_states(self->context, exploration, take, self);
    REQUIRE(status != FW_OK || self->taken == layer->size);
    self->depth++;
    if (status == FW_OK && self->stop_at != 0 && layer->depth == self->stop_at) {
        status = fw_exploration_save(self->context, exploration, tape_write, &self->saved);
        return status == FW_OK ? FW_ERROR_CANCELLED : status;
    }
    return status;
}

static fw_status read_saved(void *user, void *bytes, size_t size) {
    return tape_read(&((trip *)user)->saved, bytes, size);
}

static fw_status explore(trip *self, fw_explore_options options, fw_exploration **exploration) {
    options.struct_size = sizeof options;
    options.user = self;
    self->saved.read = 0;
    return fw_explore(self->context, &self->space, self->starts.states, self->starts.count,
                      &options, exploration);
}

/* Checks the layers and the last one's states, frees the exploration, and gives their number. */
static size_t check(trip *self, fw_exploration *exploration, fw_outcome outcome) {
    const fw_result *result = fw_exploration_result(exploration);
    size_t count = require_layers(self->graph, self->depths, result);
    assert_int_equal(fw_result_outcome(result), count || outcome != FW_FOUND ? outcome : FW_NONE);
    self->depth = count - 1;
    self->taken = 0;
    assert_ok(fw_exploration_states(NULL, exploration, take, self));
    assert_int_equal(self->taken, count ? fw_result_layers(result, &count)[self->depth].size : 0);
    fw_exploration_free(exploration);
    return count;
}

static size_t run(trip *self, fw_context_options settings, fw_explore_options options,
                  fw_outcome outcome) {
    fw_exploration *exploration;
    self->context = context_with(settings);
    assert_ok(explore(self, options, &exploration));
    fw_context_free(self->context);
    return check(self, exploration, outcome);
}

static uint64_t digest_of_whole(trip *self, size_t threads) {
    fw_store store = self->space.rank ? FW_STORE_RANKED : FW_STORE_HASHED;
    self->depth = self->digest = 0;
    assert_int_equal(run(self, (fw_context_options){.threads = threads},
                         (fw_explore_options){.store = store, .visit = visit}, FW_FOUND),
                     layers_in(self->graph, self->depths));
    return self->digest;
}

static maze_shape large_shape(size_t nodes, bool undirected) {
    maze_shape shape = random_shape(nodes);
    shape.degree = 6;
    shape.span = nodes;
    shape.undirected = undirected;
    return shape;
}

TEST(every_store_finds_the_plain_layers) {
    for (int round = 0; round < 200; round++) {
        trip self = trip_make(random_shape(1 + random_below(round % 10 ? 200 : 20000)));
        for (size_t way = 0; way < 6; way++) {
            self.space = maze_space(self.graph, STORES[way / 2] | way % 2);
            digest_of_whole(&self, 1);
        }
        trip_free(&self);
    }
}

TEST(threads_change_neither_layers_nor_their_order) {
    for (size_t round = 0; round < 4; round++) {
        maze_shape shape = large_shape(150000, round > 0);
        shape.walls = round % 2;
        shape.shifts = round % 3 == 0;
        trip self = trip_make(shape);
        self.graph->max_workers = round == 2 ? 1 : round;
        for (size_t way = 0; way < 3; way++) {
            self.space = maze_space(self.graph, STORES[way] | WITH_BACK);
            assert_int_equal(digest_of_whole(&self, 1), digest_of_whole(&self, 2 + round));
        }
        trip_free(&self);
    }
}

TEST(threads_list_thin_layers_of_a_vast_ranking) {
    trip self = trip_make(large_shape(100000, false));
    self.space = maze_space(self.graph, WITH_MOVES);
    uint64_t dense = digest_of_whole(&self, 1);
    self.space.rank_count = 1 << 26;
    assert_int_equal(digest_of_whole(&self, 3), dense);
    trip_free(&self);
}

TEST(a_bound_stops_after_its_layer_even_at_zero) {
    for (size_t round = 0; round < 90; round++) {
        trip self = trip_make(random_shape(100));
        size_t layers = layers_in(self.graph, self.depths);
        fw_explore_options options = {.bounded = true, .max_depth = round / 3 % 6};
        self.space = maze_space(self.graph, STORES[round % 3] | WITH_BACK);
        assert_int_equal(run(&self, (fw_context_options){0}, options, FW_FOUND),
                         layers < options.max_depth + 1 ? layers : options.max_depth + 1);
        trip_free(&self);
    }
}

TEST(a_resumed_exploration_goes_on_as_if_never_stopped) {
    for (size_t round = 0; round < 66; round++) {
        trip self = trip_make(round < 6 ? large_shape(50000, round % 2) : random_shape(500));
        self.space = maze_space(self.graph, STORES[round % 3] | WITH_BACK);
        size_t layers = layers_in(self.graph, self.depths);
        uint64_t whole = digest_of_whole(&self, 1);
        if (layers > 4) {
            self.depth = self.digest = 0;
            self.stop_at = round < 6 ? layers - 4 : 1 + random_below(layers - 1);
            fw_exploration *exploration;
            assert_ok(explore((self.context = NULL, &self), (fw_explore_options){.visit = visit},
                              &exploration));
            assert_int_equal(fw_result_outcome(fw_exploration_result(exploration)), FW_CANCELLED);
            fw_exploration_free(exploration);
            fw_explore_options options = {.visit = visit, .resume = read_saved};
            assert_int_equal(run(&self, (fw_context_options){0}, options, FW_FOUND), layers);
            assert_int_equal(self.digest, whole);
            assert_int_equal(self.saved.read, self.saved.size);
        }
        trip_free(&self);
    }
}

TEST(cancelled_anywhere_it_keeps_a_whole_layer_and_can_be_resumed) {
    trip self = trip_make(large_shape(20000, true));
    for (size_t way = 0; way < 3; way++) {
        self.space = maze_space(self.graph, STORES[way] | WITH_BACK);
        bool cancelled = true;
        for (long limit = 0; cancelled; limit += 1 + limit / 4) {
            long polls = limit;
            fw_exploration *exploration;
            self.context = context_with(
                (fw_context_options){.cancel = cancel_later, .user = &polls, .threads = 2});
            assert_ok(explore(&self, (fw_explore_options){0}, &exploration));
            fw_context_free(self.context);
            cancelled = polls < 0;
            self.saved.size = 0;
            fw_status saved = fw_exploration_save(NULL, exploration, tape_write, &self.saved);
            size_t layers = check(&self, exploration, cancelled ? FW_CANCELLED : FW_FOUND);
            assert_int_equal(saved, layers ? FW_OK : FW_ERROR_ARGUMENT);
            if (layers) {
                assert_int_equal(run(&self, (fw_context_options){0},
                                     (fw_explore_options){.resume = read_saved}, FW_FOUND),
                                 layers_in(self.graph, self.depths));
            }
        }
    }
    trip_free(&self);
}

TEST(a_small_budget_stops_at_the_same_layer_on_any_threads) {
    trip self = trip_make(large_shape(100000, false));
    self.space = maze_space(self.graph, 0);
    size_t need = 100000 * (self.space.state_size + 7);
    for (size_t memory = 500; memory < need; memory *= 3) {
        fw_context_options one = {.memory = memory + 1500, .threads = 1};
        fw_context_options many = {.memory = memory + 1500, .threads = 3};
        assert_int_equal(run(&self, one, (fw_explore_options){0}, FW_LIMIT),
                         run(&self, many, (fw_explore_options){0}, FW_LIMIT));
    }
    run(&self, (fw_context_options){.memory = need / 10 * 14}, (fw_explore_options){0}, FW_FOUND);
    trip_free(&self);
}

TEST(saved_bytes_that_are_short_or_of_another_space_are_refused) {
    trip self = trip_make(large_shape(300, true));
    for (size_t way = 0; way < 2; way++) {
        fw_exploration *exploration;
        fw_explore_options options = {.resume = read_saved};
        self.context = context_with((fw_context_options){0});
        self.space = maze_space(self.graph, STORES[way] | WITH_BACK);
        self.space.forbidden = NULL;
        self.saved.size = 0;
        assert_ok(explore(&self, (fw_explore_options){0}, &exploration));
        assert_ok(fw_exploration_save(NULL, exploration, tape_write, &self.saved));
        fw_exploration_free(exploration);
        self.space.reversible = false;
        assert_fails(self.context, explore(&self, options, &exploration), FW_ERROR_ARGUMENT,
                     "not of this space");
        self.space.reversible = true;
        while (self.saved.size-- > 0) {
            assert_fails(self.context, explore(&self, options, &exploration), FW_ERROR_IO,
                         "cannot resume");
            assert_null(exploration);
        }
        fw_context_free(self.context);
    }
    trip_free(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_store_finds_the_plain_layers),
        cmocka_unit_test(threads_change_neither_layers_nor_their_order),
        cmocka_unit_test(threads_list_thin_layers_of_a_vast_ranking),
        cmocka_unit_test(a_bound_stops_after_its_layer_even_at_zero),
        cmocka_unit_test(a_resumed_exploration_goes_on_as_if_never_stopped),
        cmocka_unit_test(cancelled_anywhere_it_keeps_a_whole_layer_and_can_be_resumed),
        cmocka_unit_test(a_small_budget_stops_at_the_same_layer_on_any_threads),
        cmocka_unit_test(saved_bytes_that_are_short_or_of_another_space_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
