/* The passes of IDA* for one position, each a move longer than the last.
 *
 * Before a pass the guide hears how many nodes it is likely to take, and may build larger tables. A
 * pass that runs far past that figure pauses, so that the guide can think again; with new tables it
 * starts afresh. */
#ifndef FW_PUZZLE_DEEP_PASSES_H
#define FW_PUZZLE_DEEP_PASSES_H

#include "puzzle/deep/guide.h"

enum {
    FW_LONGEST_PASS = 1 << 20,
    FW_DEEP_SECONDS = 600 /* the time limit, unless one is given */
};

/* The caller sets the first five fields, zeroes the rest, and at the end clears the pool. */
typedef struct fw_passes {
    fw_pool pool; /* holds the present pass */
    fw_puzzle_guide *guide;
    const uint8_t *position;
    bool every_order;
    uint64_t longest;

    uint64_t length;   /* of the present pass; the shorter ones have ended */
    bool impossible;   /* there is no solution of any length */
    fw_iteration last; /* the figures of the pass that the last step worked on, or zeros */
    double foreseen;   /* the nodes that the present pass is likely to take */
    double effort;     /* the nodes of all passes so far, with the tables counted as nodes */

    fw_ida *ida;
    uint64_t version; /* of the tables that it has */
    uint64_t given;   /* the solutions of this length so far */
    uint64_t skipped; /* of those, the ones that a fresh start has passed again */
    uint64_t pause_at;
    double growth;       /* the most that one pass is likely to multiply the nodes by */
    double nodes_before; /* of the last pass, if it had the same tables */
} fw_passes;

static inline bool fw_passes_ended(const fw_passes *passes) {
    return passes->impossible || passes->length > passes->longest;
}

/* Searches on, up to the next solution, pause or end of a pass. `moves` is NULL but for a solution.
 * After a failure it may be called again. */
fw_status fw_passes_step(fw_passes *passes, const uint32_t **moves);

/* Makes the last solution come again, for a caller that could not use it. */
void fw_passes_take_back(fw_passes *passes);

#endif
