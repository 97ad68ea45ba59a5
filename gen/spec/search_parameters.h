// The numbers that steer the search. The model reads them from Game.search_values, and the RTL
// has a constant `CM_NAME` for each.
#pragma once

#include "game/game.h"

// Hundredths and bands shape the tables of search_tables.h, and only those reach the chip.
typedef enum { IN_CENTIPAWNS, IN_PLIES, IN_MOVES, IN_HUNDREDTHS, IN_POINTS, IN_BANDS } Unit;

// X(NAME, name for users, unit, default, least, most, the parts that use it or 0, what it means)
#define SEARCH_PARAMETERS(X)                                                                       \
    X(SELECTIVE_ITERATION, "selectiveIteration", IN_PLIES, 4, 2, 8, SELECTIVE_PARTS,               \
      "The first iteration that prunes and reduces")                                               \
    X(NULL_MOVE_DEPTH, "nullMoveDepth", IN_PLIES, 2, 2, 8, SEARCH_NULL_MOVE,                       \
      "The least depth for a null move")                                                           \
    X(NULL_MOVE_REDUCTION, "nullMoveReduction", IN_PLIES, 2, 1, 6, SEARCH_NULL_MOVE,               \
      "How much less deep a null move is searched")                                                \
    X(NULL_MOVE_MARGIN, "nullMoveMargin", IN_CENTIPAWNS, 200, 20, 600, SEARCH_ADAPTIVE_NULL_MOVE,  \
      "How far above beta it loses another ply")                                                   \
    X(REVERSE_FUTILITY_DEPTH, "reverseFutilityDepth", IN_PLIES, 3, 1, 7, SEARCH_FUTILITY,          \
      "The greatest depth for a cut-off by the static evaluation")                                 \
    X(REVERSE_FUTILITY_MARGIN, "reverseFutilityMargin", IN_CENTIPAWNS, 160, 20, 600,               \
      SEARCH_FUTILITY, "How far above beta that must be, for each ply of depth")                   \
    X(FUTILITY_DEPTH, "futilityDepth", IN_PLIES, 4, 1, 7, SEARCH_FUTILITY,                         \
      "The greatest depth at which a node far below alpha tries only captures")                    \
    X(FUTILITY_BASE, "futilityBase", IN_CENTIPAWNS, 60, 0, 600, SEARCH_FUTILITY,                   \
      "How far below alpha that must be")                                                          \
    X(FUTILITY_MARGIN, "futilityMargin", IN_CENTIPAWNS, 90, 20, 600, SEARCH_FUTILITY,              \
      "And how much further, for each ply of depth")                                               \
    X(DELTA_MARGIN, "deltaMargin", IN_CENTIPAWNS, 128, 0, 600, SEARCH_DELTA,                       \
      "What a capture might gain beyond its victim")                                               \
    X(REDUCTION_MOVES, "reductionMoves", IN_MOVES, 2, 1, 30, SEARCH_REDUCTIONS,                    \
      "How many moves come before the first reduced one")                                          \
    X(REDUCTION_PV_MOVES, "reductionPvMoves", IN_MOVES, 4, 1, 30, SEARCH_REDUCTIONS,               \
      "The same, on the principal variation")                                                      \
    X(REDUCTION_BASE, "reductionBase", IN_HUNDREDTHS, 75, 0, 200, SEARCH_REDUCTIONS,               \
      "A late move is reduced by this many plies")                                                 \
    X(REDUCTION_SLOPE, "reductionSlope", IN_HUNDREDTHS, 45, 10, 100, SEARCH_REDUCTIONS,            \
      "And by this many times ln(depth) x ln(the move's number), rounded down")                    \
    X(DROP_RELIEF, "dropRelief", IN_PLIES, 1, 0, 2, SEARCH_REDUCTIONS,                             \
      "The drop of a captured piece is reduced this much less, since drops come last")             \
    X(HISTORY_GAIN_SHIFT, "historyGainShift", IN_POINTS, 2, 1, 5, SEARCH_HISTORY_HEURISTIC,        \
      "A success moves the history 1 / 2^this of the way to 127")                                  \
    X(HISTORY_LOSS_SHIFT, "historyLossShift", IN_POINTS, 5, 1, 7, SEARCH_HISTORY_HEURISTIC,        \
      "A failure moves it 1 / 2^this of the way to -128")                                          \
    X(GOOD_HISTORY, "goodHistory", IN_BANDS, 0, 0, 126, SEARCH_HISTORY_HEURISTIC,                  \
      "Above this, a move is reduced a ply less")                                                  \
    X(BAD_HISTORY, "badHistory", IN_BANDS, 48, 0, 127, SEARCH_HISTORY_HEURISTIC,                   \
      "Below minus this, a ply more")                                                              \
    X(HISTORY_STEP, "historyStep", IN_BANDS, 48, 16, 255, SEARCH_HISTORY_HEURISTIC,                \
      "This far beyond either, a second ply")                                                      \
    X(COLD_HISTORY, "coldHistory", IN_POINTS, 20, 0, 127, SEARCH_HOT_SQUARES,                      \
      "A square is hot if its last move's history is above minus this")                            \
    X(ASPIRATION_WINDOW, "aspirationWindow", IN_CENTIPAWNS, 50, 10, 300, SEARCH_ASPIRATION,        \
      "How far the first window reaches to each side. The second reaches four times as far")       \
    X(SINGULAR_DEPTH, "singularDepth", IN_PLIES, 6, 4, 12, SEARCH_SINGULAR,                        \
      "The least depth at which a hash move is tested")                                            \
    X(SINGULAR_MARGIN, "singularMargin", IN_CENTIPAWNS, 3, 1, 20, SEARCH_SINGULAR,                 \
      "How much worse the other moves must be, for each ply of depth")                             \
    X(LATE_MOVE_DEPTH, "lateMoveDepth", IN_PLIES, 4, 1, 7, SEARCH_LATE_MOVE_PRUNING,               \
      "The greatest depth at which late quiet moves are left out")                                 \
    X(LATE_MOVE_BASE, "lateMoveBase", IN_HUNDREDTHS, 400, 100, 3000, SEARCH_LATE_MOVE_PRUNING,     \
      "That begins after this many moves")                                                         \
    X(LATE_MOVE_SLOPE, "lateMoveSlope", IN_HUNDREDTHS, 200, 25, 800, SEARCH_LATE_MOVE_PRUNING,     \
      "And this many times the square of the depth, up to 32 in all")                              \
    X(LOSING_MARGIN, "losingMargin", IN_CENTIPAWNS, 100, 0, 600, SEARCH_LOSING_CAPTURES,           \
      "How much cheaper a defended victim must be for its capture to lose")                        \
    X(INTERNAL_REDUCTION_DEPTH, "internalReductionDepth", IN_PLIES, 4, 2, 12,                      \
      SEARCH_INTERNAL_REDUCTION,                                                                   \
      "The least depth at which a node without a hash move loses a ply")                           \
    X(TT_PROTECTION_PLIES, "hashProtectionPlies", IN_PLIES, 3, 1, 7, 0,                            \
      "Another position's entry stays in the hash table if it is this much deeper")

enum {
    SELECTIVE_PARTS =
        SEARCH_NULL_MOVE | SEARCH_FUTILITY | SEARCH_REDUCTIONS | SEARCH_LATE_MOVE_PRUNING
};

// For a singular extension, the hash table's entry may be this much less deep than the node.
// Greater depths leave no room to grow.
enum { SINGULAR_SLACK = 3, SINGULAR_DEPTHS = 48 };

#define AS_NUMBER(name, ...) name,
typedef enum { SEARCH_PARAMETERS(AS_NUMBER) SEARCH_PARAMETER_COUNT } SearchParameter;
#undef AS_NUMBER

_Static_assert((int)SEARCH_PARAMETER_COUNT <= MAX_SEARCH_VALUES, "a Game holds them all");

typedef struct {
    const char *macro, *name;
    Unit unit;
    int preset, least, most;
    unsigned parts;
    const char *about;
} SearchParameterFacts;

extern const SearchParameterFacts search_parameter_facts[SEARCH_PARAMETER_COUNT];
