#include "model/search/repetition.h"

#include "model/board/material.h"

bool repetition_find(const RepetitionStack *history, const Position *position, uint64_t key,
                     bool in_check, Result *result) {
    if (!history->keys_in[key % REPETITION_BUCKETS])
        return false;
    const Game *game = position->game;
    bool checked[2] = {in_check, true}; // at every turn since: we were, they were
    for (int i = history->count - 1; i >= 0 && !history->past[i].barrier; i--) {
        checked[(history->count - i) % 2] &= history->past[i].in_check;
        if (history->past[i].key == key) {
            *result = position_repetition(position);
            if (game->perpetual_check_loses && checked[0] != checked[1])
                *result = checked[0] ? RESULT_WIN : RESULT_LOSS;
            return true;
        }
    }
    return false;
}
