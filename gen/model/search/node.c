#include "model/search/node.h"

#include <string.h>

#include "model/board/bikjang.h"
#include "model/board/passes.h"
#include "model/board/turns.h"
#include "model/search/draws.h"
#include "model/search/fail_soft.h"
#include "model/search/move_picker.h"
#include "model/search/probe.h"
#include "model/search/pruning.h"
#include "model/search/reductions.h"
#include "model/search/singular.h"

enum { WATCH_INTERVAL = 1 << 14 };

// What a position returns if the move to it was.
#define ILLEGAL BOUND_NONE

static Bound take_score(Node *node, int score) {
    node->score = score;
    if (score >= node->beta)
        return BOUND_LOWER;
    if (score <= node->alpha)
        return BOUND_UPPER;
    node->alpha = score;
    return BOUND_EXACT;
}

static int evaluate_node(const Searcher *s, Node *node) {
    int tables = evaluate(s->evaluator, &s->position, node->sums, &node->leads);
    return accumulators_correct(s->accumulators, node->ply, s->position.side, tables);
}

// ---- One move

// For a move just made. In the middle of a turn, the side in check is the one that made it.
static bool breaks_rules(const Searcher *s, Move move, bool gives_check) {
    if (s->position.step != STEP_FIRST)
        return gives_check;
    bool banned = s->game->checks_banned || (s->game->drop_checks_banned && move.kind == MOVE_DROP);
    return (gives_check && banned) || mover_is_exposed(&s->position, !s->position.side, move);
}

static bool has_reply(Searcher *s, int ply) {
    MoveList *list = empty_list(s, ply);
    moves_add_captures(&s->position, list);
    moves_add_quiet(&s->position, list);
    bool found = false;
    for (int i = 0; i < list->count && !found; i++) {
        Undo undo;
        position_make(&s->position, list->moves[i], &undo);
        found =
            !breaks_rules(s, list->moves[i], position_in_check(&s->position, s->position.side)) &&
            (s->position.step == STEP_FIRST || has_reply(s, ply + 1));
        position_unmake(&s->position, &undo);
    }
    return found;
}

static bool count_node(Searcher *s, const Node *node) {
    SearchReport *report = s->report;
    if (report->nodes &&
        (s->stop_wanted || report->nodes == s->request->nodes || is_cramped(&s->iteration, node))) {
        s->stopping = true;
        return false;
    }
    if (++report->nodes % WATCH_INTERVAL == 0 && s->watcher)
        s->stop_wanted = s->watcher(report, s->context);
    return true;
}

static bool is_good_for_parent(Bound bound) {
    return bound == BOUND_UPPER || bound == BOUND_EXACT;
}

// The child that child_of set up is still in its parent's turn.
static void carry_on(const Node *parent, Node *child) {
    int alpha = child->alpha;
    child->alpha = -child->beta;
    child->beta = -alpha;
    child->depth = parent->depth;
    child->turn = parent->turn;
}

// The bound is as the parent's opponent sees it, whoever is to move.
static Bound search_for_parent(Searcher *s, Node *child) {
    Bound bound = search_node(s, child);
    if (!child->mid_turn || bound == ILLEGAL || bound == BOUND_EXACT)
        return bound;
    return bound == BOUND_UPPER ? BOUND_LOWER : BOUND_UPPER;
}

// A move that does better than expected is searched again: first at full depth, and then with the
// full window.
static Bound search_child(Searcher *s, const Node *parent, Node *child, Move move, bool risky) {
    judge(s, child);
    tt_prefetch(s->table, child->key, child->depth);
    s->lines[child->ply].length = 0;
    if (child->mid_turn)
        carry_on(parent, child);
    if (breaks_rules(s, move, child->in_check) ||
        (child->ply == 1 && root_list_bars(&s->request->root_list, move)))
        return ILLEGAL;
    if (is_pass(move) && s->game->pass_needs_reply && !child->ended) {
        if (!has_reply(s, child->ply))
            return ILLEGAL;
        child->reduction = 0; // the chip does not keep it while it finds the reply
    }

    bool mate_banned = move.kind == MOVE_DROP && types_have(s->game->drop_mate_banned, move.placed);
    bool needs_reply =
        child->in_check && !child->ended && (mate_banned || is_drawn(&s->iteration, &s->position));
    if (needs_reply)
        child->reduction = 0; // likewise
    if (needs_reply && !has_reply(s, child->ply)) {
        if (mate_banned)
            return ILLEGAL;
        child->ended = true;
        child->result = s->game->checkmate;
    } else if (!child->after_null_move && !child->mid_turn && !count_node(s, child)) {
        return BOUND_LOWER;
    }

    child->losing = risky && !child->in_check && !child->mid_turn &&
                    position_attacks(&s->position, s->position.side, move.to, move.placed);
    Bound bound = search_for_parent(s, child);
    while ((child->reduced || child->zero_window) && is_good_for_parent(bound) && !s->stopping) {
        bool widens = !(child->reduced && child->zero_window);
        if (child->mid_turn) {
            child->alpha = parent->alpha;
            child->beta = widens ? parent->beta : child->beta;
        } else if (widens) {
            child->alpha = -parent->beta;
        }
        if (!child->reduced) {
            child->zero_window = false;
            child->pv_node = true;
        }
        child->reduced = child->losing = false;
        child->reduction = 0;
        child->depth = parent->depth - !child->mid_turn;
        bound = search_for_parent(s, child);
    }
    return bound;
}

static void extend_line(Searcher *s, Node *node, Move move) {
    Line *line = &s->lines[node->ply];
    const Line *next = line + 1;
    int room = s->design->pv_plies - node->ply;
    node->best = line->moves[0] = move;
    for (line->length = 1; line->length < room && line->length <= next->length; line->length++)
        line->moves[line->length] = next->moves[line->length - 1];
    if (node->ply == 0) {
        s->report->pv_length =
            turns_of_line(&s->position, line->moves, line->length, s->report->pv);
        if (!s->stopping)
            s->report->score = node->alpha;
    }
}

static void cut_off(Searcher *s, Node *node, Move move) {
    node->bound = BOUND_LOWER;
    node->alpha = node->beta;
    if (is_null_move(move))
        return;
    node->best = move;
    if (node->turn == 0)
        extend_line(s, node, move);
    if (node->ply)
        picker_note_cutoff(s, node, move);
}

static Node child_of(Searcher *s, const Node *node, Move move, bool late) {
    const Iteration *it = &s->iteration;
    int history = *history_entry(&s->quiet_history, s->position.side, move);
    bool zero_window = uses(it, SEARCH_SCOUT) && node->pv_node && node->depth && node->move_count;
    return (Node){
        .alpha = zero_window ? -node->alpha - 1 : -node->beta,
        .beta = -node->alpha,
        .depth = child_depth(it, node, is_null_move(move)),
        .pv_node = node->pv_node && (!node->move_count || !node->depth),
        .zero_window = zero_window,
        .after_null_move = is_null_move(move),
        .has_initiative = is_null_move(move) || node->in_check,
        .ply = node->ply + 1,
        .turn = node->turn + 1,
        .parent_depth = node->depth,
        .reduction = late ? late_move_reduction(it, node, move, history) : 0,
        .late = late && doubts_check(it, node, move),
        .history = history,
        .last = move,
    };
}

static void try_move(Searcher *s, Node *node, Move move, Stage stage) {
    const Iteration *it = &s->iteration;
    bool risky = stage == PICK_CAPTURES && move.kind == MOVE_NORMAL && doubts_captures(it, node) &&
                 types_have(s->cheap_victims[move.mover], move.captured);
    Node child = child_of(s, node, move, stage == PICK_LATE_MOVES);
    memset(s->killers[child.ply + 1], 0, sizeof s->killers[0]);

    Undo undo;
    remember(s, node, move);
    position_make(&s->position, move, &undo);
    follow(s, node, &child, &undo.effects);
    Bound bound = search_child(s, node, &child, move, risky);
    position_unmake(&s->position, &undo);
    if (!node->mid_turn)
        repetition_pop(&s->history);
    if (bound == ILLEGAL)
        return;

    if (uses(it, SEARCH_HISTORY_HEURISTIC) && node->depth && !is_capture(move) &&
        !is_null_move(move) && !s->stopping)
        history_learn(&s->quiet_history, it, s->position.side, move, child.history,
                      is_good_for_parent(bound));
    if (!is_null_move(move) || bound == BOUND_UPPER)
        soft_take(node, &child, is_good_for_parent(bound));
    node->skips_quiets |= !is_null_move(move) && is_last_quiet_move(it, node);
    node->can_capture |= is_capture(move);
    node->move_count += !is_null_move(move);
    if (bound == BOUND_UPPER && !s->stopping) {
        cut_off(s, node, move);
    } else if (bound == BOUND_EXACT && !s->stopping && !is_null_move(move)) {
        node->alpha = child.mid_turn ? child.alpha : -child.alpha;
        node->bound = BOUND_EXACT;
        extend_line(s, node, move);
    } else if (node->turn == 0 && !s->report->pv_length && node->bound != BOUND_EXACT) {
        extend_line(s, node, move);
    }
}

// ---- One node

static Bound search_moves(Searcher *s, Node *node, MovePicker picker, bool storing) {
    Move move;
    while (node->bound != BOUND_LOWER && !s->stopping && pick_move(s, node, &picker, &move))
        try_move(s, node, move, picker.stage);
    if (s->stopping)
        return node->bound;
    if (node->mid_turn && !node->move_count)
        return ILLEGAL;
    if (node->bound != BOUND_LOWER && !node->move_count && !node->captures_only &&
        !node->excluding) {
        node->ended = node->ply == 0; // below the root, a second search starts afresh
        node->result = node->in_check ? s->game->checkmate : position_stalemate(&s->position);
        return take_score(node, score_of(node->result, node->turn));
    }
    if (storing)
        probe_store(s, node);
    return node->bound;
}

// As the chip does each time that it enters a node.
static void start_afresh(Searcher *s, Node *node) {
    node->bound = BOUND_UPPER;
    node->move_count = 0;
    node->captures_only = node->can_capture = node->prunes_late = node->skips_quiets = false;
    node->score = SOFT_NONE;
    s->hot[node->ply] = s->quiet_history.hot[s->position.side];
}

// True if another move is good enough to cut the node off too: a multi-cut.
static bool test_singularity(Searcher *s, Node *node, const TtEntry *entry) {
    Node trial = without_hash_move(&s->iteration, node, entry);
    Bound bound = search_moves(s, &trial, move_picker_without(entry->move), false);
    start_afresh(s, node);
    node->losing = false;
    node->tested = true;
    node->singular = bound != BOUND_LOWER;
    return bound == BOUND_LOWER && !node->pv_node && trial.beta >= node->beta;
}

static Bound search_full_width(Searcher *s, Node *node) {
    const Iteration *it = &s->iteration;
    if (may_prune(it, node))
        node->static_eval = evaluate_node(s, node);
    Bound decided = prune_node(it, node);
    if (decided != BOUND_NONE)
        return decided;

    // The root begins with the last iteration's best move.
    if (node->ply)
        node->best = NO_MOVE;
    TtEntry entry = {0};
    bool hashing = probe_is_possible(s, node);
    decided = hashing ? probe(s, node, &entry) : BOUND_NONE;
    if (decided != BOUND_NONE)
        return decided;
    picker_take_counter_move(s, node);
    if (may_be_singular(it, node, &entry))
        return test_singularity(s, node, &entry) || s->stopping ? BOUND_LOWER
                                                                : search_full_width(s, node);

    node->captures_only = tries_only_captures(it, node);
    node->score = node->captures_only ? SOFT_UNKNOWN : SOFT_NONE;
    node->prunes_late = prunes_late_moves(it, node);
    MovePicker picker = move_picker(tries_null_move(it, node, s->evaluator), node->best);
    shorten(it, node, hashing && !is_move(node->best));
    return search_moves(s, node, picker, hashing);
}

// For a node whose evaluation is at most alpha.
static Bound probe_in_quiescence(Searcher *s, Node *node) {
    if (!uses(&s->iteration, SEARCH_QUIESCENCE_HASH) || node->pv_node ||
        !probe_is_possible(s, node))
        return BOUND_NONE;
    return probe(s, node, &(TtEntry){0});
}

static Bound search_quiescence(Searcher *s, Node *node) {
    if (!node->obliged && !(node->in_check && uses(&s->iteration, SEARCH_EVASIONS))) {
        node->static_eval = evaluate_node(s, node);
        node->captures_only = true;
        node->bound = take_score(node, node->static_eval); // stand pat
        if (node->bound == BOUND_LOWER || s->only_captures)
            return node->bound;
        Bound decided = node->bound == BOUND_UPPER ? probe_in_quiescence(s, node) : BOUND_NONE;
        if (decided != BOUND_NONE)
            return decided;
    }
    return search_moves(s, node, move_picker(false, NO_MOVE), false);
}

Bound search_node(Searcher *s, Node *node) {
    const Iteration *it = &s->iteration;
    start_afresh(s, node);
    node->tested = node->singular = false;
    s->lines[node->ply].length = 0;
    if (node->ended)
        return take_score(node, score_of(node->result, node->turn));
    if (node->ply == 0)
        return search_full_width(s, node);

    if (node->mid_turn) {
        adjust_depth(it, node, &s->position);
        return node->depth ? search_full_width(s, node) : search_quiescence(s, node);
    }

    int score;
    if (find_draw_score(it, node, &s->position, &s->history, &score))
        return take_score(node, score);
    if (stuck_is_final(s->game) && moves_stuck(&s->position))
        return take_score(node, score_of(position_stalemate(&s->position), node->turn));
    if (node->losing && node->depth == 0)
        return BOUND_LOWER;
    if (is_last_ply(it, node))
        return take_score(node, evaluate_node(s, node));

    adjust_depth(it, node, &s->position);
    return node->depth ? search_full_width(s, node) : search_quiescence(s, node);
}
