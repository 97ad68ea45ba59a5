// The root's window: the twin of cm_aspiration. It starts near the last iteration's score, and an
// end that the score passes is moved out twice, the second time all the way.
#pragma once

#include "model/search/frame.h"

enum { ASPIRATION_NARROW, ASPIRATION_WIDE, ASPIRATION_OPEN };

typedef struct {
    int centre, below, above;
} Aspiration;

// After an iteration that has ended with this score. A caller's own window is left as it is.
static inline Aspiration aspiration_after(const Iteration *it, int score, bool window_is_open) {
    bool aspires =
        uses(it, SEARCH_ASPIRATION) && it->deep && window_is_open && !is_extreme_score(score);
    int width = aspires ? ASPIRATION_NARROW : ASPIRATION_OPEN;
    return (Aspiration){score, width, width};
}

static inline void aspiration_narrow(const Aspiration *aspiration, const Iteration *it,
                                     Node *root) {
    int margin = it->values[ASPIRATION_WINDOW];
    if (aspiration->below != ASPIRATION_OPEN)
        root->alpha = aspiration->centre - (margin << 2 * aspiration->below);
    if (aspiration->above != ASPIRATION_OPEN)
        root->beta = aspiration->centre + (margin << 2 * aspiration->above);
}

// Whether the iteration must be searched again.
static inline bool aspiration_widen(Aspiration *aspiration, Bound bound) {
    int *end = bound == BOUND_UPPER ? &aspiration->below : &aspiration->above;
    bool failed = bound != BOUND_EXACT && *end != ASPIRATION_OPEN;
    *end += failed;
    return failed;
}
