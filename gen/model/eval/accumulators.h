// The network along a line of the search, with the same arithmetic as cm_network.
#pragma once

#include "model/board/effects.h"
#include "spec/design.h"

typedef struct Accumulators Accumulators;

// Null if the design has no network. The functions below accept that, and correct nothing.
Accumulators *accumulators_new(const Design *design);
void accumulators_free(Accumulators *accumulators);

// Makes this the position of ply 0.
void accumulators_start(Accumulators *accumulators, const Position *position);

// Notes the move that led to a ply above 0. The sums wait until they are asked for.
void accumulators_follow(Accumulators *accumulators, int ply, const Effects *effects);

// The score of the side to move, given that of the square tables.
int accumulators_correct(Accumulators *accumulators, int ply, int side, int tables);
