// What the search leaves out: the twin of cm_pruning.
#pragma once

#include "game/queries.h"
#include "model/search/frame.h"

// The rest read the node's static_eval only where this holds, or in quiescence.
static inline bool may_prune(const Iteration *it, const Node *node) {
    return is_selective(it, node) && !node->pv_node && !node->mid_turn;
}

// Mate distance pruning: nothing here can beat a mate that is known.
static inline Bound prune_by_mate_distance(const Iteration *it, const Node *node) {
    const Game *game = it->design->game;
    if (!uses(it, SEARCH_MATE_DISTANCE) || node->ply == 0 || node->mid_turn)
        return BOUND_NONE;
    if (node->alpha >= score_of(RESULT_WIN, node->turn + !stuck_can_win(game)))
        return BOUND_UPPER;
    return node->beta <= score_of(RESULT_LOSS, node->turn) ? BOUND_LOWER : BOUND_NONE;
}

// Reverse futility pruning: far above beta near the horizon is a cut-off.
static inline bool prune_by_reverse_futility(const Iteration *it, const Node *node) {
    return uses(it, SEARCH_FUTILITY) && may_prune(it, node) &&
           node->depth <= it->values[REVERSE_FUTILITY_DEPTH] &&
           node->static_eval - node->depth * it->values[REVERSE_FUTILITY_MARGIN] >= node->beta;
}

// BOUND_NONE unless the node ends before it asks the hash table.
static inline Bound prune_node(const Iteration *it, Node *node) {
    Bound bound = prune_by_mate_distance(it, node);
    if (bound != BOUND_NONE || !prune_by_reverse_futility(it, node))
        return bound;
    node->score = node->static_eval;
    return BOUND_LOWER;
}

// Null move pruning: at or above beta, see whether even a pass would do.
static inline bool tries_null_move(const Iteration *it, const Node *node,
                                   const Evaluator *evaluator) {
    return uses(it, SEARCH_NULL_MOVE) && may_prune(it, node) &&
           node->depth >= it->values[NULL_MOVE_DEPTH] && !node->after_null_move &&
           !evaluator_sparse(evaluator, node->sums) && node->static_eval >= node->beta;
}

// Futility pruning: far below alpha near the horizon, only a capture can help.
static inline bool tries_only_captures(const Iteration *it, const Node *node) {
    return uses(it, SEARCH_FUTILITY) && may_prune(it, node) &&
           node->depth <= it->values[FUTILITY_DEPTH] && !node->has_initiative &&
           node->static_eval + it->values[FUTILITY_BASE] +
                   node->depth * it->values[FUTILITY_MARGIN] <=
               node->alpha;
}

// Delta pruning: only the dearest promotion is tried, ...
static inline bool skips_capture(const Iteration *it, const Node *node, Move move) {
    return uses(it, SEARCH_DELTA) && node->captures_only && move.alternative;
}

// ... and captures end at a victim too small to reach alpha.
static inline bool skips_other_captures(const Iteration *it, const Node *node, int victim_value) {
    return uses(it, SEARCH_DELTA) && node->captures_only &&
           node->static_eval + victim_value + it->values[DELTA_MARGIN] <= node->alpha;
}

// Late move pruning: near the horizon, quiet moves are left out ...
static inline bool prunes_late_moves(const Iteration *it, const Node *node) {
    return uses(it, SEARCH_LATE_MOVE_PRUNING) && may_prune(it, node) &&
           node->depth <= it->values[LATE_MOVE_DEPTH];
}

// ... after this move, which is yet to be counted.
static inline bool is_last_quiet_move(const Iteration *it, const Node *node) {
    return node->prunes_late && node->move_count >= it->tables->last_quiet_move[node->depth];
}

// Where a capture of a cheaper piece is dropped or reduced, if it turns out to be defended.
static inline bool doubts_captures(const Iteration *it, const Node *node) {
    return !node->in_check && (node->depth == 0 || (node->depth > 1 && is_selective(it, node)));
}

// Whether the quiet moves that are left need no search.
static inline bool skips_quiet_moves(const Node *node) {
    return node->captures_only || node->skips_quiets;
}
