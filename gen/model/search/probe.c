#include "model/search/probe.h"

#include "model/board/en_passant.h"
#include "model/search/fail_soft.h"

bool probe_is_possible(const Searcher *s, const Node *node) {
    if (!s->design->hash_index_bits || node->ply == 0)
        return false;
    if (node->mid_turn)
        return !step_is_in_chain(s->position.step) && s->position.en_passant == NO_SQUARE;
    // The chip asks only whether a piece reaches the square, even if a drop is due instead.
    return !en_passant_add(&s->position, NULL);
}

Bound probe(const Searcher *s, Node *node, TtEntry *entry) {
    bool hit = tt_find(s->table, node->key, node->turn, node->depth, entry);
    // One position in eight replaces even a far deeper entry, so that old ones go in the end.
    node->tt_protected = !hit &&
                         entry->depth >= node->depth + s->iteration.values[TT_PROTECTION_PLIES] &&
                         node->key >> (KEY_BITS - 3);
    if (!hit) {
        *entry = (TtEntry){0};
        return BOUND_NONE;
    }
    node->best = entry->move;
    // The root's turn is searched to its end, so that the best move is whole.
    if (node->pv_node || node->turn == 0 || entry->depth < node->depth)
        return BOUND_NONE;
    Bound bound = (entry->bound & BOUND_LOWER) && entry->score >= node->beta    ? BOUND_LOWER
                  : (entry->bound & BOUND_UPPER) && entry->score <= node->alpha ? BOUND_UPPER
                                                                                : BOUND_NONE;
    node->score = bound == BOUND_NONE ? node->score : entry->score;
    return bound;
}

void probe_store(Searcher *s, const Node *node) {
    if (!node->tt_protected)
        tt_store(
            s->table, node->key, node->turn,
            (TtEntry){node->bound, node->depth, score_to_store(&s->iteration, node), node->best});
}
