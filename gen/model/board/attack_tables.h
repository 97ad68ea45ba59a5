// The inside of MoveTables, for the model's moves and attacks.
#pragma once

#include <stddef.h>

#include "model/board/board.h"

enum { QUIET, CAPTURE, MODES };

// A set of squares with its words laid over each other. Two sets whose folds do not meet have no
// square in common, which rules out most rays at the cost of one AND.
typedef uint64_t Fold;

static inline Fold fold_of(SquareSet set) {
    return set.words[0] | set.words[1] | set.words[2] | set.words[3];
}

// What a move may place, dearest first.
typedef struct {
    TypeSet types;
    bool limited; // some of them have a limit
    int count;
    uint8_t placed[MAX_TYPES];
} Choices;

typedef struct {
    uint8_t square;
    bool allowed;     // the move rule may end here
    uint16_t choices; // an index
} Step;

// One move rule from one square.
typedef struct {
    const MoveRule *rule;
    Fold reach;
    int first_step;
    uint8_t from, mover, length;
    bool unconditional; // without blockers or screens
} Ray;

// One way for a piece to capture from one square on another.
typedef struct {
    SquareSet between; // these must be empty
    TypeSet targets;
    int ray, next;    // the next route between the same squares, or 0
    uint16_t choices; // an index
    bool screened;    // it needs a screen too, which only a walk along the ray can find
} Route;

typedef struct {
    int first, end;
} Span;

struct MoveTables {
    int words;           // of a SquareSet, that the board uses
    int rank[MAX_TYPES]; // the inverse of Game.order
    int lowest_royal;
    bool rights_vary;
    TypeSet takes_en_passant[SIDES];
    int held_count;
    uint8_t held[MAX_TYPES];      // the types that can be dropped, dearest first
    SquareSet files[MAX_SQUARES]; // the file through each square
    uint32_t rights_at[MAX_SQUARES], rights_of_mover[SIDES][MAX_TYPES];

    Span rays_from[SIDES][MAX_TYPES][MAX_SQUARES][MODES];
    Ray *rays;
    Step *steps;
    Choices *choices;

    // The rest are by piece and square, as piece_square has it.
    int squares, types;
    uint64_t *attacks_from[SQUARE_WORDS]; // where it might capture
    uint64_t *threats_to[SQUARE_WORDS];   // from where it might capture on that square
    int *first_routes;                    // and then by target; 0 for none
    Route *routes;
};

// The types of one side on one square are neighbours.
static inline size_t piece_square(const MoveTables *tables, int side, int type, int square) {
    return (size_t)((side * tables->squares + square) * tables->types + type - 1);
}

static inline int *first_route(const MoveTables *tables, int side, int type, int from, int to) {
    return &tables->first_routes[piece_square(tables, side, type, from) * (size_t)tables->squares +
                                 (size_t)to];
}
