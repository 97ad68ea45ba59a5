// The history heuristic: how often quiet moves of a piece to a square have succeeded of late. The
// twin of cm_history.
#pragma once

#include "model/search/frame.h"

enum { BEST_HISTORY = 127, WORST_HISTORY = -128 };

typedef struct {
    int16_t of[SIDES][MAX_TYPES][MAX_SQUARES];
    SquareSet hot[SIDES]; // as in cm_hot_squares
} History;

static inline int16_t *history_entry(History *history, int side, Move move) {
    return &history->of[side][move.placed][move.to];
}

// A moving average. `before` was read as the move was made, since the chip reads it only then.
static inline void history_learn(History *history, const Iteration *it, int side, Move move,
                                 int before, bool succeeded) {
    int step = succeeded ? (BEST_HISTORY - before) >> it->values[HISTORY_GAIN_SHIFT]
                         : (WORST_HISTORY - before) >> it->values[HISTORY_LOSS_SHIFT];
    *history_entry(history, side, move) = (int16_t)(before + step);
    if (before + step > -it->values[COLD_HISTORY])
        squares_add(&history->hot[side], move.to);
    else
        squares_remove(&history->hot[side], move.to);
}
