// A node's best score, even outside its window: the twin of cm_fail_soft. It only makes the hash
// table's bounds tighter. An extreme score stands for the window's own end, so that no mate is
// claimed beyond the window, where moves may have been pruned.
#pragma once

#include "model/search/frame.h"

enum { SOFT_NONE = -SCORE_INFINITE, SOFT_UNKNOWN = SCORE_INFINITE };

static inline void soft_take(Node *node, const Node *child, bool improves) {
    int score = is_extreme_score(child->score) ? SOFT_UNKNOWN
                : child->mid_turn              ? child->score
                                               : -child->score;
    node->score = improves || score > node->score ? score : node->score;
}

static inline int score_to_store(const Iteration *it, const Node *node) {
    return uses(it, SEARCH_FAIL_SOFT) && !is_extreme_score(node->score) ? node->score : node->alpha;
}
