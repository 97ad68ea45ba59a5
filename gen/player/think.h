// One search for a move, within a GUI's or a person's limits.
#pragma once

#include "host/multipv.h"
#include "player/player.h"
#include "player/timing.h"

// What is zero sets no limit.
typedef struct {
    TimeControl time;
    int64_t depth, nodes;
    int64_t mate_plies;          // look at every move, until a win this near is found
    const MoveList *searchmoves; // choose among these legal moves only
    int64_t multipv;             // find so many lines; 0 is 1
    bool pondering;              // the clock waits for thought_start_clock
} Limits;

static inline bool has_limit(const Limits *limits) {
    return is_timed(&limits->time) || limits->depth || limits->nodes || limits->mate_plies;
}

typedef struct Thought Thought;

struct Thought {
    Player *player;
    Limits limits;

    // Either may be null. `show` gets each new variation, and the last one again with its final
    // counts. `interrupted` is asked every few milliseconds whether to stop.
    void (*show)(const Thought *thought);
    bool (*interrupted)(Thought *thought);
    void *context;

    SearchReport report; // its variation ends where the game would
    MultiPv multipv;     // so do these, of which the first is the report's

    // For think.c.
    MultiPv found;
    Stability stability;
    int64_t started_at, clock_started_at, polled_at, poll_ms;
};

// False after error messages. Otherwise the report has a move, unless there is none to choose.
bool think(Thought *thought);

// Ends pondering: the move that was expected has been played.
void thought_start_clock(Thought *thought);

// By the wall clock, or by the player's nodes_per_second.
int64_t thought_milliseconds(const Thought *thought);

// Whether the score is a win or a loss at a known distance.

// That distance: negative for a loss.
int score_mate_plies(int score);
int score_mate_moves(int score);
