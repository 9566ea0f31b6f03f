/* Random word lists, with the rule of the ladder written out plainly on arrays of letters. */
#ifndef TESTS_LADDER_MODEL_H
#define TESTS_LADDER_MODEL_H

#include "fewest/ladder.h"
#include "graph.h"

enum {
    MOST_WORDS = 160,
    MOST_LETTERS = 5
};

/* The first `listed` words are in the list, and all are distinct. */
typedef struct model {
    unsigned edits;
    size_t listed;
    char letters[MOST_WORDS][MOST_LETTERS + 1];
    char spelt[MOST_WORDS][5 * MOST_LETTERS + 1];
    const char *texts[MOST_WORDS];
    bool closed[MOST_WORDS]; /* no move leads there */
    plain_graph graph;
} model;

void make_model(model *list, size_t unlisted);
bool is_move(const model *list, size_t from, size_t to);
fw_words *index_model(fw_context *context, const model *list, const double *frequencies);

#endif
