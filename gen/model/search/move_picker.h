// The order in which a node tries its moves: the twin of cm_move_picker.
#pragma once

#include "model/search/searcher.h"

typedef enum {
    PICK_NULL_MOVE,
    PICK_TT_MOVE,
    LIST_CAPTURES,
    PICK_CAPTURES,
    PICK_KILLERS,
    PICK_LATE_MOVES,
} Stage;

typedef struct {
    Stage stage; // a capture or a late move that is picked in turn leaves its own stage here
    int next;
    bool tt_move_made;
    Move tt_move, killers[KILLERS];
} MovePicker;

static inline MovePicker move_picker(bool null_move_first, Move tt_move) {
    return (MovePicker){.stage = null_move_first ? PICK_NULL_MOVE : PICK_TT_MOVE,
                        .tt_move = tt_move};
}

// For all moves but the hash move.
static inline MovePicker move_picker_without(Move tt_move) {
    return (MovePicker){.stage = LIST_CAPTURES, .tt_move = tt_move, .tt_move_made = true};
}

// The next pseudo-legal move that is worth a search. False if there is none.
bool pick_move(Searcher *s, const Node *node, MovePicker *picker, Move *move);

// Makes it the second killer of a node that is about to try its moves.
void picker_take_counter_move(Searcher *s, const Node *node);

// Learns from a move that failed high.
void picker_note_cutoff(Searcher *s, const Node *node, Move move);
