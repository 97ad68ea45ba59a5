// Scores, and what a search knows of one.
#pragma once

#include "spec/design.h"

// A node returns a bound, and alpha if that is exact. BOUND_EXACT has the bits of both others.
typedef enum { BOUND_NONE, BOUND_UPPER, BOUND_LOWER, BOUND_EXACT } Bound;

static inline bool is_mate_score(int score) {
    return score >= SCORE_MATE_BOUND || score < -SCORE_MATE_BOUND;
}

// A mate, a foretold win, or too near to those for sums.
static inline bool is_extreme_score(int score) {
    enum { LIMIT = 1 << 14 };
    return score < -LIMIT || score >= LIMIT;
}

// Of a game that ends at this ply.
static inline int score_of(Result result, int ply) {
    return result * (SCORE_MATE - ply);
}

// For the bounds of a window, so it may be infinite.
static inline int score_for_child(int score) {
    if (!is_mate_score(score))
        return -score;
    if (score > 0)
        return score < SCORE_INFINITE ? -1 - score : -SCORE_INFINITE;
    return score > -SCORE_INFINITE ? 1 - score : SCORE_INFINITE;
}

static inline int score_for_parent(int score) {
    return !is_mate_score(score) ? -score : score > 0 ? 1 - score : -1 - score;
}
