#include "puzzle/deep/passes.h"

#include <math.h>

enum {
    FIRST_PAUSE = 1 << 14,
    ENTRIES_PER_NODE = 4, /* that are built in the same time */
    NODES_PER_PASS = 100  /* what it costs to start one */
};

static void close_pass(fw_passes *self) {
    fw_pool_clear(&self->pool);
    self->ida = NULL;
}

/* Work that was done with the present tables counts too, since more like it is likely to come. */
static fw_status offer_growth(fw_passes *self, double nodes) {
    fw_puzzle_guide *guide = self->guide;
    uint64_t version = guide->version;
    FW_TRY(guide->ops->grow ? guide->ops->grow(guide, guide->searched + nodes) : FW_OK);
    for (size_t at = 0; guide->version != version && at < guide->table_count; at++) {
        self->effort +=
            guide->figures[at].loaded ? 0 : (double)guide->figures[at].entries / ENTRIES_PER_NODE;
    }
    return FW_OK;
}

static fw_status skip_hopeless_lengths(fw_passes *self, const fw_tree *tree) {
    void *node;
    void *scratch;
    FW_TRY(fw_allocate(&self->pool, &node, 1, tree->node_size, false));
    FW_TRY(fw_allocate(&self->pool, &scratch, 1, tree->scratch_size, false));
    while (self->length <= FW_LONGEST_PASS &&
           !tree->root(tree->self, (uint32_t)self->length, node, scratch)) {
        FW_TRY(fw_spend(self->pool.context, tree->node_size + FW_PROBE_WORK));
        self->length++;
        self->given = 0;
    }
    return self->length <= FW_LONGEST_PASS || fw_passes_ended(self)
               ? FW_OK
               : FW_FAIL(self->pool.context, FW_ERROR_LIMIT,
                         "a depth-first search goes no further than %d moves", FW_LONGEST_PASS);
}

static fw_status open_pass(fw_passes *self) {
    const fw_puzzle_guide *guide = self->guide;
    fw_tree tree;
    FW_TRY(offer_growth(self, self->foreseen));
    FW_TRY(guide->ops->plant(guide, &self->pool, self->position, self->every_order, &tree));
    self->impossible = !tree.root;
    FW_TRY(tree.root ? skip_hopeless_lengths(self, &tree) : FW_OK);
    if (fw_passes_ended(self)) {
        return FW_OK;
    }
    self->nodes_before = self->version == guide->version ? self->nodes_before : 0;
    self->version = guide->version;
    self->growth = fmax(0.75 * (double)tree.most_children, 6);
    self->skipped = 0;
    self->pause_at = (uint64_t)fmin(2 * self->foreseen + FIRST_PAUSE, 1e18);
    self->effort += NODES_PER_PASS + (double)self->length;
    FW_TRY(fw_poll(self->pool.context, NULL, 0, 0));
    return fw_ida_open(&self->pool, &tree, (uint32_t)self->length, &self->ida);
}

static void end_pass(fw_passes *self, double nodes) {
    double growth = self->nodes_before > 0 ? nodes / self->nodes_before : self->growth;
    self->foreseen = nodes * fmin(fmax(growth, 2), self->growth);
    self->nodes_before = nodes;
    self->length++;
    self->given = self->skipped = 0;
    close_pass(self);
}

static fw_status advance(fw_passes *self, const uint32_t **moves) {
    uint64_t before = self->ida ? fw_ida_nodes(self->ida) : 0;
    FW_TRY(self->ida ? FW_OK : open_pass(self));
    if (!self->ida) {
        return FW_OK;
    }
    fw_status status = fw_ida_next(self->ida, self->pause_at, moves);
    self->last = (fw_iteration){self->length, fw_ida_nodes(self->ida)};
    self->effort += (double)(self->last.nodes - before);
    self->guide->searched += (double)(self->last.nodes - before);
    FW_TRY(status);
    double nodes = (double)self->last.nodes;
    double share = fw_ida_share_done(self->ida);
    if (*moves) {
        *moves = self->skipped++ < self->given ? NULL : *moves;
        self->given = FW_MAX(self->given, self->skipped);
    } else if (share == 1) {
        end_pass(self, nodes);
    } else {
        /* A few tasks say little about the rest, so the figure grows by steps. */
        self->foreseen = nodes / fmax(share, 1.0 / 16);
        self->pause_at = 2 * self->last.nodes;
        FW_TRY(offer_growth(self, self->foreseen - nodes));
    }
    return FW_OK;
}

fw_status fw_passes_step(fw_passes *passes, const uint32_t **moves) {
    *moves = NULL;
    passes->last = (fw_iteration){0};
    if (passes->ida && passes->version != passes->guide->version) {
        close_pass(passes);
        passes->foreseen /= 4;
    }
    fw_status status = advance(passes, moves);
    if (status != FW_OK) {
        close_pass(passes);
    }
    return status;
}

void fw_passes_take_back(fw_passes *passes) {
    passes->given--;
    close_pass(passes);
}
