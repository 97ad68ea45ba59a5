// A ply's frame: the locals of a node that outlive its children. Each row is a field of the
// model's Node, and a register NAME_q of cm_node that make and unmake push and pop.
#pragma once

#include "spec/design.h"

enum { HISTORY_BITS = 8 };

typedef enum {
    LOCAL_FLAG,
    LOCAL_SCORE,
    LOCAL_NEGATED_SCORE, // the chip keeps minus_NAME, so that make only swaps alpha and beta
    LOCAL_PLIES,
    LOCAL_MOVE_COUNT, // the chip's stops at the greatest count that the search asks about
    LOCAL_MOVE,
    LOCAL_BOUND,
    LOCAL_HISTORY,
} LocalType;

// X(name, type, whether this `design` needs it on the chip's stack, what it is)
#define FRAME_LOCALS(X)                                                                            \
    X(alpha, SCORE, true, "the window's lower end; in the end, the node's score")                  \
    X(beta, NEGATED_SCORE, true, "the window's upper end")                                         \
    X(static_eval, SCORE, HAS(DELTA), "the evaluation")                                            \
    X(depth, PLIES, true, "plies left before quiescence")                                          \
    X(turn, PLIES, design->game->later_steps, "whole turns since the root")                        \
    X(mid_turn, FLAG, design->game->later_steps, "the parent's side is still to move")             \
    X(best, MOVE, true, "the best move so far")                                                    \
    X(move_count, MOVE_COUNT, true, "legal moves so far")                                          \
    X(bound, BOUND, true, "what alpha says of the true score")                                     \
    X(pv_node, FLAG, HAS(SCOUT) || design_has(design, SELECTIVE_PARTS) || design->hash_index_bits, \
      "each move to here was a first move, or searched again")                                     \
    X(zero_window, FLAG, HAS(SCOUT), "the parent narrowed the window")                             \
    X(reduced, FLAG, HAS(REDUCTIONS), "the parent took plies off")                                 \
    X(late, FLAG, HAS(LOSING_CHECKS), "a late move to an empty square led here")                   \
    X(after_null_move, FLAG, HAS(NULL_MOVE), "the parent passed")                                  \
    X(has_initiative, FLAG, HAS(FUTILITY),                                                         \
      "the parent passed or escaped a check, so a quiet move may mate")                            \
    X(captures_only, FLAG, has_captures(design->game) || !design->small || HAS(FUTILITY),          \
      "quiet moves are left out")                                                                  \
    X(can_capture, FLAG, design->game->must_capture, "a legal capture has been made")              \
    X(prunes_late, FLAG, HAS(LATE_MOVE_PRUNING), "late quiet moves may be left out")               \
    X(skips_quiets, FLAG, HAS(LATE_MOVE_PRUNING), "from now on they are")                          \
    X(history, HISTORY, HAS(HISTORY_HEURISTIC), "of the move that led here, as it was made")       \
    X(excluding, FLAG, HAS(SINGULAR), "a shallow search is trying all moves but the hash move")    \
    X(whole_depth, PLIES, HAS(SINGULAR), "the depth to come back to after that")                   \
    X(was_pv_node, FLAG, HAS(SINGULAR), "and pv_node")                                             \
    X(tested, FLAG, HAS(SINGULAR), "that search is over")                                          \
    X(singular, FLAG, HAS(SINGULAR), "and it failed low, so the first move is extended")           \
    X(tt_protected, FLAG, design->hash_index_bits,                                                 \
      "the hash table keeps what it has in this node's place")

// What the model keeps in its calls instead.
#define FRAME_CHIP_LOCALS(X)                                                                       \
    X(uncounted, FLAG, design_proves_replies(design), "not yet counted as a node")                 \
    X(witness, FLAG, design_proves_replies(design), "the parent only asks whether it is legal")    \
    X(proving, FLAG, design_proves_replies(design),                                                \
      "only finding out whether there is a legal move")

typedef struct {
    const char *name;
    LocalType type;
    bool stacked;
    const char *about;
    int bits; // on the chip
} Local;

#define AS_NUMBER(name, ...) LOCAL_NUMBER_##name,
enum { FRAME_LOCALS(AS_NUMBER) FRAME_CHIP_LOCALS(AS_NUMBER) LOCAL_COUNT };
#undef AS_NUMBER

typedef struct {
    Local locals[LOCAL_COUNT];
    int stacked_bits;
} Frame;

// A node this many steps from the root is only evaluated. That leaves room for the rest of the turn
// that leads to it and, where the search must prove that there is a reply, for that too.
static inline int search_last_ply(const Game *game) {
    bool proves = game->royal || game->pass_needs_reply;
    return STACK_PLIES - 2 - (proves ? 2 : 1) * game->most_later_steps;
}

Frame frame_of(const Design *design);
