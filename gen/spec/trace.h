// The trace record: all that sim/cm_watch.v sees of a core. It is one vector, `trace` in cm_worker,
// and exists only where CM_WATCHED is defined. A row gives the range CM_TRACE_name.
#pragma once

// X(name, its bits as a Verilog expression, what it is)

// What cm_search_trace drives.
#define TRACE_OF_SEARCH(X)                                                                         \
    X(STATE, "4", "cm_node's state")                                                               \
    X(RUNNING, "1", "a command is at work, and the link does not hold it up")                      \
    X(SEARCHING, "1", "that command is a search")                                                  \
    X(MAKE, "1", "a move is made")                                                                 \
    X(UNMAKE, "1", "a move is taken back")                                                         \
    X(RESTART, "1", "this position is judged anew")                                                \
    X(COUNTED, "1", "this position adds to the count of nodes")                                    \
    X(PLY, "6", "moves from the root")                                                             \
    X(DEPTH, "6", "plies left before quiescence")                                                  \
    X(ALPHA, "`CM_SCORE_BITS", "the window's lower end")                                           \
    X(MINUS_BETA, "`CM_SCORE_BITS", "its upper end, negated")                                      \
    X(LEAVING, "1", "the node ends")                                                               \
    X(BOUND, "2", "what it returns")                                                               \
    X(VERDICT, "`CM_WORD_BITS", "a word for what the parent makes of that")                        \
    X(CAUSE, "`CM_WORD_BITS", "a word for what settled its value, if its children did not")        \
    X(HASH, "`CM_WORD_BITS", "a word for the hash table's access")

// What cm_worker adds, from the position and the move generator.
#define TRACE_OF_BOARD(X)                                                                          \
    X(SIDE, "1", "the side to move")                                                               \
    X(BLACK, "`CM_SQUARES", "the squares of black's pieces")                                       \
    X(PLANES, "`CM_TYPE_BITS*`CM_SQUARES", "each square's type")                                   \
    X(KEY, "`CM_KEY_BITS", "the Zobrist key")                                                      \
    X(EVAL, "`CM_SCORE_BITS", "the evaluation")                                                    \
    X(IN_CHECK, "1", "the side to move is in check")                                               \
    X(DEAD, "1", "neither side can win")                                                           \
    X(MOVEGEN_STATE, "4", "the move generator's state")                                            \
    X(OFFER, "1", "it offers the move in hand")                                                    \
    X(MOVE, "`CM_MOVE_BITS", "the move in hand")                                                   \
    X(KIND, "3", "its kind")                                                                       \
    X(MOVER, "`CM_TYPE_BITS", "the type that moves")                                               \
    X(VICTIM, "`CM_TYPE_BITS", "the type on its target")                                           \
    X(TARGETS, "`CM_SQUARES", "the cell array's targets not yet tried")                            \
    X(AGGRESSORS, "`CM_SQUARES", "and this target's aggressors")
