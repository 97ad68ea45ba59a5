// Singular extensions: the twin of cm_singular. A shallow search leaves out the hash move. If no
// other move comes near its score, it is searched a ply deeper.
#pragma once

#include "model/search/frame.h"
#include "model/search/tt.h"

static inline bool may_be_singular(const Iteration *it, const Node *node, const TtEntry *entry) {
    return uses(it, SEARCH_SINGULAR) && it->deep && !node->tested && is_move(entry->move) &&
           node->depth >= it->values[SINGULAR_DEPTH] && node->depth < SINGULAR_DEPTHS &&
           node->turn < 2 * it->depth && !is_mate_score(node->alpha) &&
           (entry->bound & BOUND_LOWER) && entry->depth + SINGULAR_SLACK >= node->depth &&
           !is_extreme_score(entry->score);
}

// The node as that search sees it.
static inline Node without_hash_move(const Iteration *it, const Node *node, const TtEntry *entry) {
    Node trial = *node;
    trial.beta = entry->score - it->values[SINGULAR_MARGIN] * node->depth;
    trial.alpha = trial.beta - 1;
    trial.depth = (node->depth - 1) / 2;
    trial.pv_node = false;
    trial.excluding = true;
    return trial;
}
