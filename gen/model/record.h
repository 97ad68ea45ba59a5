// A game so far, and its result by the rules that need its history.
#pragma once

#include "base/text.h"
#include "model/moves.h"

// A zeroed Record is ready for record_begin.
typedef struct {
    Position *positions; // one more than there are moves
    Move *moves;
    int count, capacity; // of moves
} Record;

void record_begin(Record *record, const Position *start);
void record_play(Record *record, Move move);
void record_take_back(Record *record, int plies); // at most `count`
Record record_copy(const Record *record);
void record_free(Record *record);

static inline Position *record_position(const Record *record) {
    return &record->positions[record->count];
}

typedef struct {
    const char *reason; // "checkmate"; null while the game goes on
    int winner;         // NOBODY in a draw
    bool has_moves;     // it ended by repetition or the move clock, which a GUI may not enforce
} Verdict;

enum { NOBODY = -1 };

Verdict record_verdict(const Record *record);

// As in PGN: "1-0", "0-1", "1/2-1/2" or "*".
const char *verdict_score(Verdict verdict);

// Appends "White wins by checkmate" or "Draw by repetition".
void verdict_explain(Text *text, Verdict verdict);
