#include "player/timing.h"

#include <math.h>

#include "base/memory.h"

// A move's share is this fraction of the clock, so the clock never runs out however long the game.
// A search that is in doubt may take several shares.
enum { MOVES_AHEAD = 24, MOST_SHARES = 4 };

// The shares after which no iteration is begun, by the iterations that the best move has lasted.
static const double SHARES_BY_STABILITY[] = {1.2, 0.8, 0.8, 0.5, 0.5, 0.5, 0.4};

// Beyond what any engine's counters hold.
#define MOST_NODES 1e18

// The last move before more time is added has nothing to save for.
static bool saves_time(const TimeControl *control) {
    return control->has_clock && control->moves_to_go != 1;
}

static double budget_of(const TimeControl *control, double shares, int64_t overhead) {
    double budget = INFINITY;
    if (control->has_clock) {
        double remaining = fmax((double)control->remaining, 0);
        double moves = control->moves_to_go > 0 ? fmin((double)control->moves_to_go, MOVES_AHEAD)
                                                : MOVES_AHEAD;
        double share = remaining / moves + 0.8 * (double)control->increment;
        budget = saves_time(control) ? fmin(shares * share, 0.5 * remaining) : 0.8 * remaining;
        budget += (double)control->byoyomi;
    }
    if (control->has_move_time)
        budget = fmin(budget, (double)control->move_time);
    // A short budget keeps a part for the search, or the move would be a blind one.
    return fmax(fmax(budget - (double)overhead, budget / 4), 0);
}

double timing_budget(const TimeControl *control, int64_t overhead) {
    return budget_of(control, MOST_SHARES, overhead);
}

uint64_t timing_nodes(const TimeControl *control, int64_t nodes_per_second) {
    double nodes = timing_budget(control, 0) * (double)nodes_per_second / 1000;
    return (uint64_t)fmin(fmax(nodes, 1), MOST_NODES);
}

void stability_note(Stability *stability, const SearchReport *report) {
    bool same = stability->depth && same_move(report->pv[0], stability->best);
    *stability = (Stability){
        .best = report->pv[0],
        .depth = report->depth,
        .lasted = same ? stability->lasted + report->depth - stability->depth : 0,
        .score = report->score,
        .last_score = stability->depth ? stability->score : report->score,
        .fall = stability->depth ? stability->last_score - report->score : 0,
    };
}

double timing_soft_budget(const TimeControl *control, const Stability *stability,
                          int64_t overhead) {
    enum { LAST = COUNT_OF(SHARES_BY_STABILITY) - 1 };
    int fall = stability->fall;
    double worry = fall > 40 ? 1.6 : fall > 15 ? 1.25 : fall >= -10 ? 0.92 : 0.8;
    double shares = SHARES_BY_STABILITY[stability->lasted < LAST ? stability->lasted : LAST];
    return budget_of(control, shares * worry, overhead);
}
