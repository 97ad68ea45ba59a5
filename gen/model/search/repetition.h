// The positions of the game and of the line being searched, as cm_repetition keeps them.
#pragma once

#include "model/board/position.h"
#include "spec/design.h"

typedef struct {
    uint64_t key;
    bool in_check;
    bool barrier; // after the move from here, no earlier position can come back
} Past;

enum { REPETITION_BUCKETS = 2048 };

typedef struct {
    int count;
    Past past[HISTORY_PLIES];
    uint16_t keys_in[REPETITION_BUCKETS]; // an empty bucket spares the search of `past`
} RepetitionStack;

static inline void repetition_push(RepetitionStack *history, Past past) {
    history->past[history->count++] = past;
    history->keys_in[past.key % REPETITION_BUCKETS]++;
}

static inline void repetition_pop(RepetitionStack *history) {
    history->keys_in[history->past[--history->count].key % REPETITION_BUCKETS]--;
}

// Whether a position has come before, and if so what repeating it leads to.
bool repetition_find(const RepetitionStack *history, const Position *position, uint64_t key,
                     bool in_check, Result *result);
