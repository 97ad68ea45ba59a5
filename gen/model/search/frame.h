// What the parts of the search know: the node's frame, and the iteration that it belongs to.
#pragma once

#include "model/board/position.h"
#include "model/eval/eval.h"
#include "model/search/score.h"
#include "spec/frame.h"
#include "spec/search_parameters.h"
#include "spec/search_tables.h"

#define TYPE_FLAG                 bool
#define TYPE_SCORE                int
#define TYPE_NEGATED_SCORE        int
#define TYPE_PLIES                int
#define TYPE_MOVE_COUNT           int
#define TYPE_MOVE                 Move
#define TYPE_BOUND                Bound
#define TYPE_HISTORY              int
#define AS_FIELD(name, type, ...) TYPE_##type name;

typedef struct {
    FRAME_LOCALS(AS_FIELD)

    // What the chip has on the wires of its other modules.
    int ply, parent_depth;
    int reduction; // from the parent, until the node is entered
    bool losing;   // a losing capture led here
    Sums sums;
    Leads leads;
    uint64_t squares_key, key;
    bool in_check, ended;
    bool obliged; // it may not stand pat: the turn goes on, or a jump is forced
    Result result;
    Move last; // that led here
    int score; // see fail_soft.h
} Node;

#undef AS_FIELD

typedef struct {
    const Design *design;
    unsigned parts;
    const int *values; // by SearchParameter
    const SearchTables *tables;
    int depth;
    bool deep;  // it may prune and reduce
    bool inner; // the root lies inside a larger search
} Iteration;

static inline Iteration iteration_at(const Design *design, const SearchTables *tables, int depth,
                                     bool full_width, bool inner) {
    const int *values = design->game->search_values;
    bool deep = depth >= values[SELECTIVE_ITERATION] && !full_width;
    return (Iteration){design, design->search_parts, values, tables, depth, deep, inner};
}

static inline int at_most(int value, int limit) {
    return value < limit ? value : limit;
}

static inline bool uses(const Iteration *iteration, SearchPart part) {
    return iteration->parts & part;
}

// Guesses are for deep searches, and never for the window of a mate.
static inline bool is_selective(const Iteration *iteration, const Node *node) {
    return iteration->deep && !is_mate_score(node->alpha) && !node->in_check;
}
