// Plays random games, and holds an engine to a reference at every position.
#pragma once

#include "base/progress.h"
#include "host/engine.h"

typedef struct {
    Engine *engine;
    const char *name; // for messages: "the model"
} Witness;

typedef struct {
    Witness tested, reference;
    bool same_cycles; // both count cycles, and must agree on those too
    int games;
    uint64_t nodes; // of each search
    uint64_t seed;
    Progress *progress; // a step for each game, or null
} Comparison;

typedef struct {
    int positions;
    uint64_t nodes;
} Compared;

// False after a message that names the first difference, and how to see it again.
bool compare_engines(const Comparison *comparison, const Position *start, Compared *compared);
