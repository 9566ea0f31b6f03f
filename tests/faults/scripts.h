/* A script for each domain, which makes its public calls on the case that `user` points to. */
#ifndef TESTS_FAULTS_SCRIPTS_H
#define TESTS_FAULTS_SCRIPTS_H

#include "faults.h"
#include "fewest/fewest.h"
#include "maze.h"

/* Sets struct_size, which a table of cases leaves out. */
#define SIZED(options) ((options).struct_size = sizeof(options), &(options))

/* Notes a result and frees it. With `all` it first lists some of its paths, and its edges. */
void finish_result(fw_context *context, fw_result *result, bool all);
void list_paths(fw_context *context, const void *result);

typedef struct lock_case {
    const char *target;
    const char *dead[24]; /* up to a NULL */
    bool stacked;         /* the first dead code is in a base */
    fw_search_options options;
} lock_case;

script lock_script;

typedef struct ladder_case {
    unsigned edits;
    bool frequencies;
    const char *from;
    const char *to;
    fw_search_options options;
} ladder_case;

/* Some words of the list have enough neighbours for a hub. */
fw_words *make_words(fw_context *context, const ladder_case *chosen);
script ladder_script;
script survey_script; /* `user` is a list of make_words */

typedef struct field_case {
    size_t shape[3]; /* a plane has 0 for the last */
    fw_type type;
    bool walls;
    bool nearest;
    fw_distance_options options;
    bool costs; /* the grid's own values */
    bool directions;
    bool values; /* in place of the distances */
} field_case;

typedef struct route_case {
    size_t side;
    size_t pairs;
    fw_map_options rules;
    fw_search_options options;
    bool costs;
} route_case;

/* Scattered zeros among ones, with nines that never wall a cell in. The caller frees its data. */
fw_array make_grid(const size_t shape[3]);
#define NINES ((fw_selection){FW_PICK_VALUES, &(double){9}, 1})

script field_script;
script plain_field_script; /* the calls without options; it takes no case */
script route_script;
script tile_script; /* `user` is a fw_metric */

typedef struct puzzle_case {
    fw_puzzle_options puzzle;
    const char *scramble;
    fw_search_options options;
    fw_store store;
    const char *ignore;
} puzzle_case;

script puzzle_script;
script solver_script; /* it lists some solutions too */

typedef struct space_case {
    fw_space space;
    node_list ends; /* the start, then the goal */
    fw_store store;
    fw_search_options options;
} space_case;

/* From an open node of the maze to one that is as far from it as any. */
space_case space_in(maze *graph, unsigned with, fw_store store);
script path_script;
script explore_script;
script resume_script;

#endif
