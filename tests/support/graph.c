#include "graph.h"

#include <string.h>

#include "fewest/paths.h"
#include "support.h"

enum {
    MOST_SUCCESSORS = 4096,
    PATHS_CHECKED = 50,
    MOST_MOVES = 1024
};

typedef struct reference {
    const plain_graph *graph;
    int *distances;
    double *counts; /* of the shortest paths' ends that go on from each node */
    size_t edges;
    int moves;
    size_t path[MOST_MOVES];
} reference;

int *plain_distances(const plain_graph *graph, size_t from) {
    int *distances = malloc(graph->count * sizeof *distances);
    size_t *queue = malloc(graph->count * sizeof *queue);
    REQUIRE(distances && queue);
    memset(distances, -1, graph->count * sizeof *distances);
    distances[queue[0] = from] = 0;
    for (size_t head = 0, tail = 1; head < tail; head++) {
        size_t next[MOST_SUCCESSORS];
        for (size_t left = graph->successors(graph->user, queue[head], next); left-- > 0;) {
            if (distances[next[left]] < 0) {
                distances[queue[tail++] = next[left]] = distances[queue[head]] + 1;
            }
        }
    }
    free(queue);
    return distances;
}

static void count_paths(reference *self, size_t to) {
    self->counts[to] = 1;
    for (int step = self->moves - 1; step >= 0; step--) {
        for (size_t node = 0; node < self->graph->count; node++) {
            size_t next[MOST_SUCCESSORS];
            size_t left = self->distances[node] == step
                              ? self->graph->successors(self->graph->user, node, next)
                              : 0;
            while (left-- > 0) {
                if (self->distances[next[left]] == step + 1 && self->counts[next[left]] > 0) {
                    self->counts[node] += self->counts[next[left]];
                    self->edges++;
                }
            }
        }
    }
}

/* Puts at `step` the least node on a shortest path whose text is after `above`. */
static bool choose(reference *self, int step, const char *above) {
    const char **texts = self->graph->texts;
    size_t next[MOST_SUCCESSORS];
    bool chosen = false;
    for (size_t left = self->graph->successors(self->graph->user, self->path[step - 1], next);
         left-- > 0;) {
        size_t node = next[left];
        if (self->distances[node] == step && self->counts[node] > 0 &&
            strcmp(texts[node], above) > 0 &&
            (!chosen || strcmp(texts[node], texts[self->path[step]]) < 0)) {
            self->path[step] = node;
            chosen = true;
        }
    }
    return chosen;
}

static void complete(reference *self, int step) {
    for (; step <= self->moves; step++) {
        REQUIRE(choose(self, step, ""));
    }
}

static bool next_path(reference *self) {
    for (int step = self->moves; step > 0; step--) {
        if (choose(self, step, self->graph->texts[self->path[step]])) {
            complete(self, step + 1);
            return true;
        }
    }
    return false;
}

static bool count_edge(void *user, const fw_edge *edge) {
    REQUIRE(strcmp(edge->from_text, edge->to_text) != 0);
    ++*(size_t *)user;
    return true;
}

static void check_all(reference *self, const fw_result *result) {
    fw_paths *paths;
    REQUIRE(fw_paths_create(NULL, result, &paths) == FW_OK);
    bool expected = self->moves >= 0;
    bool more = true;
    for (size_t nth = 0; more && nth < PATHS_CHECKED; nth++) {
        REQUIRE(fw_paths_next(NULL, paths, &more) == FW_OK);
        REQUIRE(more == expected);
        for (int step = 0; more && step <= self->moves; step++) {
            REQUIRE(strcmp(fw_paths_text(paths, step), self->graph->texts[self->path[step]]) == 0);
        }
        expected = more && next_path(self);
    }
    fw_paths_free(paths);
    size_t edges = 0;
    REQUIRE(fw_result_edges(NULL, result, count_edge, &edges) == FW_OK);
    REQUIRE(edges == self->edges);
}

void check_against_graph(const plain_graph *graph, size_t from, size_t to,
                         const fw_search_options *options, const fw_result *result) {
    reference self = {.graph = graph, .distances = plain_distances(graph, from), .path = {from}};
    self.counts = calloc(graph->count, sizeof *self.counts);
    self.moves = self.distances[to];
    REQUIRE(self.counts && self.moves < MOST_MOVES);
    REQUIRE((int)fw_result_outcome(result) == (self.moves < 0 ? FW_NONE : FW_FOUND));
    REQUIRE(fw_result_moves(result) == self.moves);
    count_paths(&self, to);
    complete(&self, 1);
    for (int step = 0; step <= self.moves; step++) {
        REQUIRE(strcmp(fw_result_text(result, step), graph->texts[self.path[step]]) == 0);
    }
    REQUIRE(fw_result_text(result, self.moves + 1) == NULL);
    if (options->count) {
        double count = strtod(fw_result_count(result), NULL);
        double slack = count > 0x1p53 ? count * 1e-12 : 0;
        REQUIRE(count >= self.counts[from] - slack && count <= self.counts[from] + slack);
    }
    if (options->all) {
        check_all(&self, result);
    }
    free(self.counts);
    free(self.distances);
}
