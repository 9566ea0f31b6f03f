/* Random graphs as state spaces, and plain breadth-first search on them. */
#ifndef TESTS_MAZE_H
#define TESTS_MAZE_H

#include <pthread.h>

#include "fewest/space.h"
#include "support.h"

#define NOWHERE UINT32_MAX

enum {
    MOST_STATE_BYTES = 27,
    MOST_ENDS = 4
};

typedef struct maze_shape {
    size_t nodes;
    size_t degree;
    size_t span; /* moves go no further than this in node number; small makes the graph deep */
    bool undirected;
    bool shifts;       /* the first four moves add or subtract a constant, so successors cluster */
    bool walls;        /* some nodes are forbidden */
    size_t state_size; /* at least 3, unless the nodes fit in less */
} maze_shape;

typedef struct maze {
    maze_shape shape;
    uint32_t *next;       /* nodes x degree, or NOWHERE */
    uint32_t *first_back; /* node n's predecessors are back[first_back[n]] up to that of n + 1 */
    uint32_t *back;
    bool *wall;
    uint64_t *bounds;   /* what the heuristic gives; all 0 at first */
    size_t max_workers; /* checked by the callbacks */
    pthread_t caller;
} maze;

/* What a space tells the engine. */
enum {
    WITH_BACK = 1, /* reversible if the graph is undirected, else predecessors */
    WITH_RANKS = 2,
    WITH_MOVES = 4, /* implies ranks */
    WITH_HEURISTIC = 8
};

typedef struct node_list {
    size_t count;
    uint32_t nodes[MOST_ENDS];
    char states[MOST_ENDS * MOST_STATE_BYTES];
} node_list;

maze_shape random_shape(size_t nodes);
maze *maze_make(maze_shape shape);
void maze_free(maze *graph);
fw_space maze_space(maze *graph, unsigned with);
node_list random_nodes(const maze *graph, size_t count);
void write_node(const maze *graph, void *states, size_t index, uint64_t node);
uint32_t node_of(const maze *graph, const void *states, size_t index);

/* Each node's distance from (or, `backward`, to) the nearest end, or NOWHERE. The caller frees it.
 */
uint32_t *plain_depths(const maze *graph, const node_list *ends, bool backward);

/* Sets each node's bound at random, to no more than its moves `left`. So they are not consistent.
 */
void draw_bounds(maze *graph, const uint32_t *left);

/* Requires that the result's layers are the first ones of those depths, and gives their number. */
size_t require_layers(const maze *graph, const uint32_t *depths, const fw_result *result);

/* The number of layers that those depths make. */
size_t layers_in(const maze *graph, const uint32_t *depths);

/* Bytes in memory, as a place to save an exploration. */
typedef struct tape {
    char *bytes;
    size_t size;
    size_t read;
} tape;

fw_status tape_write(void *user, const void *bytes, size_t size);
fw_status tape_read(void *user, void *bytes, size_t size);

#endif
