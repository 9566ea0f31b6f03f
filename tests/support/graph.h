/* The plain reference for paths: a small graph as lists of successors, searched with a queue. */
#ifndef TESTS_GRAPH_H
#define TESTS_GRAPH_H

#include "fewest/search.h"

typedef struct plain_graph {
    size_t count;
    const char **texts;
    /* Lists the nodes one move from a node, in any order, and returns their number. */
    size_t (*successors)(const void *user, size_t node, size_t *out);
    const void *user;
} plain_graph;

/* Each node's moves from `from`, or -1, in an array that the caller frees. */
int *plain_distances(const plain_graph *graph, size_t from);

/* Aborts unless the result has the right outcome and moves, and the first path in the order of the
 * texts; and, if the options asked, the right count, paths in order, and edges. */
void check_against_graph(const plain_graph *graph, size_t from, size_t to,
                         const fw_search_options *options, const fw_result *result);

#endif
