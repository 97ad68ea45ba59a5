// How deep each move is searched: the twin of cm_reductions.
#pragma once

#include "model/search/frame.h"

// The null move may be reduced more at great depth, and far above beta.
static inline int child_depth(const Iteration *it, const Node *node, bool null_move) {
    int depth = node->depth - 1 + (node->singular && !null_move && !node->move_count);
    if (null_move)
        depth -= it->values[NULL_MOVE_REDUCTION];
    if (null_move && uses(it, SEARCH_ADAPTIVE_NULL_MOVE))
        depth -= node->depth / 4 + (node->static_eval - it->values[NULL_MOVE_MARGIN] >= node->beta);
    return depth > 0 ? depth : 0;
}

// For a quiet move after the killers. It applies unless the move gives a sound check.
static inline int late_move_reduction(const Iteration *it, const Node *node, Move move,
                                      int history) {
    const int *values = it->values;
    if (!uses(it, SEARCH_REDUCTIONS) || !is_selective(it, node) || node->depth == 0 ||
        (node->ply == 0 && !it->inner && !uses(it, SEARCH_ROOT_REDUCTIONS)) ||
        node->move_count < values[node->pv_node ? REDUCTION_PV_MOVES : REDUCTION_MOVES])
        return 0;
    int plies = it->tables->reductions[at_most(node->depth, REDUCTION_DEPTHS - 1)]
                                      [at_most(node->move_count, MOVE_COUNTS - 1)] -
                node->pv_node - (move.mover == EMPTY ? it->tables->drop_relief : 0);
    if (uses(it, SEARCH_HISTORY_HEURISTIC))
        plies += it->tables->history_plies[(history >> HISTORY_BAND_SHIFT) & (HISTORY_BANDS - 1)];
    return plies < 0 ? 0 : at_most(plies, at_most(node->depth - 1, MAX_REDUCTION));
}

// Whether a check by this late move is worth nothing if the piece can be captured.
static inline bool doubts_check(const Iteration *it, const Node *node, Move move) {
    return uses(it, SEARCH_LOSING_CHECKS) && is_selective(it, node) && node->depth &&
           move.kind != MOVE_CASTLE;
}

static inline bool follows_losing_check(const Node *node, const Position *position) {
    int to = node->last.to;
    return node->late &&
           position_attacks(position, position->side, to, piece_type(position->board[to]));
}

// A node that is entered takes its parent's reduction or, in check, an extension.
static inline void adjust_depth(const Iteration *it, Node *node, const Position *position) {
    if (node->in_check && !follows_losing_check(node, position)) {
        node->depth +=
            uses(it, SEARCH_CHECK_EXTENSION) && node->parent_depth && node->turn < 2 * it->depth;
    } else {
        node->depth -= node->reduction;
        node->reduced = node->reduction > 0;
    }
}

// Before a node's first move, it loses a ply after a losing capture, or without a hash move. Only
// the first gets it back if the node fails low.
static inline void shorten(const Iteration *it, Node *node, bool no_tt_move) {
    bool reduced = node->losing && node->depth > 1;
    node->reduced |= reduced;
    node->depth -= reduced || (uses(it, SEARCH_INTERNAL_REDUCTION) && it->deep && no_tt_move &&
                               node->depth >= it->values[INTERNAL_REDUCTION_DEPTH]);
}

// Each iteration lets quiescence go four plies further, so that the first always ends soon.
static inline bool is_last_ply(const Iteration *it, const Node *node) {
    return node->ply >= search_last_ply(it->design->game) || node->turn == 4 * it->depth;
}

// Long turns may fill the stacks before the iteration's depth. The search then stops.
static inline bool is_cramped(const Iteration *it, const Node *node) {
    return node->ply >= search_last_ply(it->design->game) && node->turn < it->depth;
}
