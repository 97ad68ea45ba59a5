// The time manager: how long one move may take.
#pragma once

#include "model/search/search.h"

// The mover's, in milliseconds. A zeroed one sets no limit.
typedef struct {
    bool has_clock, has_move_time;
    int64_t remaining;
    int64_t increment;   // added after the move
    int64_t byoyomi;     // for each move, once `remaining` is spent
    int64_t moves_to_go; // until more time is added; 0 for never
    int64_t move_time;
} TimeControl;

static inline bool is_timed(const TimeControl *control) {
    return control->has_clock || control->has_move_time;
}

// The most that the search may take, in milliseconds, for a control that is timed. `overhead` is
// what a move costs outside the search.
double timing_budget(const TimeControl *control, int64_t overhead);

// The nodes that a chip of this speed searches within the budget, and at least 1.
uint64_t timing_nodes(const TimeControl *control, int64_t nodes_per_second);

// How a search's result has held up over its iterations. It starts zeroed.
typedef struct {
    Move best;
    int depth;
    int lasted; // iterations since the best move changed
    int score, last_score;
    int fall; // of the score, over two iterations
} Stability;

// For each report that has a move and a new depth.
void stability_note(Stability *stability, const SearchReport *report);

// The time after which another iteration is not worth beginning.
double timing_soft_budget(const TimeControl *control, const Stability *stability, int64_t overhead);
