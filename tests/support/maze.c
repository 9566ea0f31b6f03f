#include "maze.h"

#include <string.h>

static void *zeroed(size_t count, size_t size) {
    void *block = calloc(count + 1, size);
    REQUIRE(block);
    return block;
}

maze_shape random_shape(size_t nodes) {
    size_t least = nodes <= 256 ? 1 : nodes <= 65536 ? 2 : 3;
    return (maze_shape){.nodes = nodes,
                        .degree = random_below(16) == 0 ? 35 : 1 + random_below(6),
                        .span = random_below(3) == 0 ? 2 + nodes / 50 : nodes,
                        .undirected = random_below(2),
                        .walls = random_below(2),
                        .state_size = least + random_below(MOST_STATE_BYTES - least + 1)};
}

static void add_shifts(maze *graph) {
    size_t nodes = graph->shape.nodes;
    for (size_t move = 0; move < 4; move += 2) {
        size_t shift = random_below(nodes);
        for (size_t node = 0; node < nodes; node++) {
            graph->next[node * graph->shape.degree + move] = (node + shift) % nodes;
            graph->next[node * graph->shape.degree + move + 1] = (node + nodes - shift) % nodes;
        }
    }
}

static void add_moves(maze *graph) {
    maze_shape shape = graph->shape;
    memset(graph->next, 0xFF, shape.nodes * shape.degree * sizeof *graph->next);
    if (shape.shifts) {
        add_shifts(graph);
    }
    for (size_t slot = 0; slot < shape.nodes * shape.degree; slot++) {
        size_t from = slot / shape.degree;
        size_t to =
            (from + shape.nodes - shape.span / 2 % shape.nodes + random_below(shape.span + 1)) %
            shape.nodes;
        uint32_t *reply = &graph->next[to * shape.degree + random_below(shape.degree)];
        if (!shape.undirected && graph->next[slot] == NOWHERE) {
            graph->next[slot] = random_below(8) ? (uint32_t)to : NOWHERE;
        } else if (graph->next[slot] == NOWHERE && *reply == NOWHERE) {
            graph->next[slot] = (uint32_t)to;
            *reply = (uint32_t)from;
        }
    }
}

static void add_predecessors(maze *graph) {
    size_t slots = graph->shape.nodes * graph->shape.degree;
    for (size_t slot = 0; slot < slots; slot++) {
        if (graph->next[slot] != NOWHERE) {
            graph->first_back[graph->next[slot]]++;
        }
    }
    for (size_t node = 0; node < graph->shape.nodes; node++) {
        graph->first_back[node + 1] += graph->first_back[node];
    }
    for (size_t slot = 0; slot < slots; slot++) {
        if (graph->next[slot] != NOWHERE) {
            graph->back[--graph->first_back[graph->next[slot]]] = slot / graph->shape.degree;
        }
    }
}

maze *maze_make(maze_shape shape) {
    maze *graph = zeroed(1, sizeof *graph);
    *graph = (maze){.shape = shape,
                    .next = zeroed(shape.nodes * shape.degree, sizeof(uint32_t)),
                    .first_back = zeroed(shape.nodes, sizeof(uint32_t)),
                    .back = zeroed(shape.nodes * shape.degree, sizeof(uint32_t)),
                    .wall = zeroed(shape.nodes, sizeof(bool)),
                    .bounds = zeroed(shape.nodes, sizeof(uint64_t)),
                    .caller = pthread_self()};
    add_moves(graph);
    add_predecessors(graph);
    for (size_t node = 0; shape.walls && node < shape.nodes; node++) {
        graph->wall[node] = random_below(8) == 0;
    }
    return graph;
}

void maze_free(maze *graph) {
    free(graph->next);
    free(graph->first_back);
    free(graph->back);
    free(graph->wall);
    free(graph->bounds);
    free(graph);
}

/* A node's bytes stand at the start, middle and end of its state, so that each part is compared. */
static size_t place_of_byte(size_t state_size, size_t byte) {
    return state_size < 3 ? byte : byte * (state_size - 1) / 2;
}

void write_node(const maze *graph, void *states, size_t index, uint64_t node) {
    size_t size = graph->shape.state_size;
    unsigned char *state = memset((char *)states + index * size, 0, size);
    for (size_t byte = 0; byte < 3 && byte < size; byte++) {
        state[place_of_byte(size, byte)] = (unsigned char)(node >> 8 * byte);
    }
}

uint32_t node_of(const maze *graph, const void *states, size_t index) {
    size_t size = graph->shape.state_size;
    const unsigned char *state = (const unsigned char *)states + index * size;
    uint32_t node = 0;
    for (size_t byte = 0; byte < 3 && byte < size; byte++) {
        node |= (uint32_t)state[place_of_byte(size, byte)] << 8 * byte;
    }
    REQUIRE(node < graph->shape.nodes);
    return node;
}

static const maze *called(const void *user, size_t worker, size_t count) {
    const maze *graph = user;
    REQUIRE(count > 0 && count <= FW_MAX_BATCH);
    REQUIRE(graph->max_workers == 0 || worker < graph->max_workers);
    REQUIRE(graph->max_workers != 1 || pthread_equal(pthread_self(), graph->caller));
    return graph;
}

static void yield(const maze *graph, const uint32_t *nodes, size_t count, fw_sink *sink) {
    for (size_t at = 0; at < count; at++) {
        void *state = nodes[at] == NOWHERE ? NULL : fw_sink_extend(sink, 1);
        if (state) {
            write_node(graph, state, 0, nodes[at]);
        }
    }
}

static fw_status expand(void *user, size_t worker, const void *states, size_t count,
                        fw_sink *sink) {
    const maze *graph = called(user, worker, count);
    size_t degree = graph->shape.degree;
    for (size_t at = 0; at < count; at++) {
        yield(graph, graph->next + node_of(graph, states, at) * degree, degree, sink);
    }
    return FW_OK;
}

static fw_status expand_back(void *user, size_t worker, const void *states, size_t count,
                             fw_sink *sink) {
    const maze *graph = called(user, worker, count);
    for (size_t at = 0; at < count; at++) {
        const uint32_t *first = graph->first_back + node_of(graph, states, at);
        yield(graph, graph->back + first[0], first[1] - first[0], sink);
    }
    return FW_OK;
}

static fw_status forbidden(void *user, size_t worker, const void *states, size_t count,
                           bool *answers) {
    const maze *graph = called(user, worker, count);
    for (size_t at = 0; at < count; at++) {
        answers[at] = graph->wall[node_of(graph, states, at)];
    }
    return FW_OK;
}

static fw_status rank(void *user, size_t worker, const void *states, size_t count,
                      uint64_t *ranks) {
    const maze *graph = called(user, worker, count);
    for (size_t at = 0; at < count; at++) {
        ranks[at] = node_of(graph, states, at);
    }
    return FW_OK;
}

static fw_status unrank(void *user, size_t worker, const uint64_t *ranks, size_t count,
                        void *states) {
    const maze *graph = called(user, worker, count);
    for (size_t at = 0; at < count; at++) {
        REQUIRE(ranks[at] < graph->shape.nodes);
        write_node(graph, states, at, ranks[at]);
    }
    return FW_OK;
}

static fw_status move_ranks(void *user, size_t worker, const uint64_t *ranks, size_t count,
                            size_t first, size_t moves, uint64_t *next) {
    const maze *graph = called(user, worker, count);
    REQUIRE(moves > 0 && first + moves <= graph->shape.degree);
    for (size_t at = 0; at < count; at++) {
        REQUIRE(ranks[at] < graph->shape.nodes);
        for (size_t move = 0; move < moves; move++) {
            uint32_t node = graph->next[ranks[at] * graph->shape.degree + first + move];
            next[move * count + at] = node == NOWHERE ? FW_NO_RANK : node;
        }
    }
    return FW_OK;
}

static fw_status heuristic(void *user, size_t worker, const void *states, size_t count,
                           uint64_t *bounds) {
    const maze *graph = called(user, worker, count);
    for (size_t at = 0; at < count; at++) {
        bounds[at] = graph->bounds[node_of(graph, states, at)];
    }
    return FW_OK;
}

void draw_bounds(maze *graph, const uint32_t *left) {
    size_t exact_in_four = random_below(5);
    for (size_t node = 0; node < graph->shape.nodes; node++) {
        bool exact = random_below(4) < exact_in_four;
        if (left[node] == NOWHERE) {
            graph->bounds[node] = exact ? FW_DEAD_END : random_bits() >> random_below(64);
        } else {
            graph->bounds[node] = exact ? left[node] : random_below(left[node] + 1);
        }
    }
}

fw_space maze_space(maze *graph, unsigned with) {
    bool ranked = with & (WITH_RANKS | WITH_MOVES);
    return (fw_space){.struct_size = sizeof(fw_space),
                      .state_size = graph->shape.state_size,
                      .heuristic = with & WITH_HEURISTIC ? heuristic : NULL,
                      .user = graph,
                      .expand = expand,
                      .expand_back =
                          with & WITH_BACK && !graph->shape.undirected ? expand_back : NULL,
                      .reversible = with & WITH_BACK && graph->shape.undirected,
                      .forbidden = graph->shape.walls ? forbidden : NULL,
                      .max_workers = graph->max_workers,
                      .rank_count = ranked ? graph->shape.nodes : 0,
                      .rank = ranked ? rank : NULL,
                      .unrank = ranked ? unrank : NULL,
                      .move_count = graph->shape.degree,
                      .move_ranks = with & WITH_MOVES ? move_ranks : NULL};
}

node_list random_nodes(const maze *graph, size_t count) {
    node_list list = {.count = count};
    for (size_t at = 0; at < count; at++) {
        list.nodes[at] = (uint32_t)random_below(graph->shape.nodes);
        write_node(graph, list.states, at, list.nodes[at]);
    }
    return list;
}

uint32_t *plain_depths(const maze *graph, const node_list *ends, bool backward) {
    size_t degree = graph->shape.degree;
    uint32_t *depths = zeroed(graph->shape.nodes, sizeof *depths);
    uint32_t *queue = zeroed(graph->shape.nodes, sizeof *queue);
    memset(depths, 0xFF, graph->shape.nodes * sizeof *depths);
    const uint32_t *near = ends->nodes;
    size_t near_count = ends->count;
    for (uint32_t head = 0, tail = 0, depth = 0;; head++) {
        for (size_t at = 0; at < near_count; at++) {
            if (near[at] != NOWHERE && !graph->wall[near[at]] && depths[near[at]] == NOWHERE) {
                depths[near[at]] = depth;
                queue[tail++] = near[at];
            }
        }
        if (head == tail) {
            free(queue);
            return depths;
        }
        const uint32_t *first = graph->first_back + queue[head];
        near = backward ? graph->back + first[0] : graph->next + queue[head] * degree;
        near_count = backward ? first[1] - first[0] : degree;
        depth = depths[queue[head]] + 1;
    }
}

size_t layers_in(const maze *graph, const uint32_t *depths) {
    uint32_t layers = 0;
    for (size_t node = 0; node < graph->shape.nodes; node++) {
        layers = depths[node] != NOWHERE && depths[node] >= layers ? depths[node] + 1 : layers;
    }
    return layers;
}

size_t require_layers(const maze *graph, const uint32_t *depths, const fw_result *result) {
    size_t count;
    const fw_layer *layers = fw_result_layers(result, &count);
    uint64_t *sizes = zeroed(count, sizeof *sizes);
    uint64_t total = 0;
    for (size_t node = 0; node < graph->shape.nodes; node++) {
        if (depths[node] < count) {
            sizes[depths[node]]++;
            total++;
        }
    }
    for (size_t depth = 0; depth < count; depth++) {
        REQUIRE(layers[depth].depth == depth && layers[depth].size == sizes[depth]);
    }
    REQUIRE(fw_result_visited(result) == total);
    REQUIRE(fw_result_at_least(result) == count - (count > 0));
    free(sizes);
    return count;
}

fw_status tape_write(void *user, const void *bytes, size_t size) {
    tape *self = user;
    self->bytes =
        realloc(self->bytes, self->size + size); /* NOLINT(bugprone-suspicious-realloc-usage) */
    REQUIRE(self->bytes);
    memcpy(self->bytes + self->size, bytes, size);
    self->size += size;
    return FW_OK;
}

fw_status tape_read(void *user, void *bytes, size_t size) {
    tape *self = user;
    if (size > self->size - self->read) {
        return FW_ERROR_IO;
    }
    memcpy(bytes, self->bytes + self->read, size);
    self->read += size;
    return FW_OK;
}
