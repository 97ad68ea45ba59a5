// The inside of a Searcher, which the files of the search share.
#pragma once

#include <string.h>

#include "base/debug.h"
#include "model/board/drops.h"
#include "model/board/key.h"
#include "model/board/moves.h"
#include "model/eval/accumulators.h"
#include "model/search/frame.h"
#include "model/search/history.h"
#include "model/search/repetition.h"
#include "model/search/search.h"
#include "model/search/tt.h"

enum { KILLERS = 2 };

typedef struct {
    int length;
    Move moves[MAX_PV];
} Line;

struct Searcher {
    const Design *design;
    const Game *game;
    Evaluator *evaluator;
    Accumulators *accumulators;
    Zobrist *zobrist;
    HashTable *table;
    int victim_values[MAX_TYPES];
    TypeSet cheap_victims[MAX_TYPES]; // by the capturing type
    bool has_drops, only_captures;

    const SearchRequest *request;
    SearchWatcher *watcher;
    void *context;
    SearchReport *report;

    Position position;
    Iteration iteration;
    bool stop_wanted, stopping;
    SearchTables tables;
    History quiet_history;
    RepetitionStack history;
    MoveList lists[STACK_PLIES];
    Move killers[STACK_PLIES + 1][KILLERS]; // by ply: what cut off the earlier siblings
    Line lines[STACK_PLIES];
    SquareSet hot[STACK_PLIES];                        // as each node was entered
    Move counter_moves[SIDES][MAX_TYPES][MAX_SQUARES]; // by the move that they answer
};

static inline MoveList *empty_list(Searcher *s, int ply) {
    s->lists[ply].count = 0;
    return &s->lists[ply];
}

// Call before the move is made. Only positions between turns can repeat.
static inline void remember(Searcher *s, const Node *node, Move move) {
    if (node->mid_turn)
        return;
    bool barrier = is_null_move(move) || (is_capture(move) && !s->has_drops);
    repetition_push(&s->history, (Past){node->key, node->in_check, barrier});
}

static inline bool sums_are_fresh(const Searcher *s, Sums sums) {
    Sums fresh = sums_of(s->evaluator, &s->position);
    return memcmp(&sums, &fresh, sizeof sums) == 0;
}

// Carries the incremental values over a move just made.
static inline void follow(const Searcher *s, const Node *parent, Node *child,
                          const Effects *effects) {
    child->squares_key = squares_key_after(s->zobrist, parent->squares_key, effects);
    child->sums = sums_after(s->evaluator, parent->sums, effects);
    child->leads = leads_after(s->evaluator, parent->leads, effects);
    if (child->ply)
        accumulators_follow(s->accumulators, child->ply, effects);
    debug_assert(child->squares_key == squares_key_of(s->zobrist, &s->position));
    debug_assert(sums_are_fresh(s, child->sums));
}

// Fills in what the position tells of the node.
static inline void judge(const Searcher *s, Node *node) {
    node->key = position_key(s->zobrist, &s->position, node->squares_key);
    node->in_check = position_in_check(&s->position, s->position.side);
    node->mid_turn = s->position.step != STEP_FIRST;
    node->ended = !node->mid_turn && position_ended(&s->position, &node->result);
    node->obliged = node->mid_turn || (s->game->must_capture && has_jumps(s->game) &&
                                       !drops_forced(&s->position) && jumps_exist(&s->position));
}
