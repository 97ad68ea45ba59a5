// What fits a device, and how fast it runs: rough rules, calibrated against routed designs.
#pragma once

#include "plan/board.h"
#include "plan/design.h"

enum { MIN_HASH_BITS = 6, DEFAULT_HASH_BITS = 14, MAX_HASH_BITS = 20 };

// The best engine that is expected to fit. `board` may be null.
Design fit_design(const Game *game, const Board *board);
Design fit_with_movegen(const Game *game, const Board *board, bool table);

// Whether the design is expected to fit with some room to spare.
bool fit_is_roomy(const Design *design, const Board *board);

// Whether it leaves enough of the wires free for nextpnr to finish in good time.
bool fit_is_routable(const Design *design, const Board *board);

// The clock to aim at.
double fit_clock_mhz(const Design *design, const Board *board);

// Refuses, saying what to shrink, a design that has no hope of fitting. Near misses pass, since
// only synthesis can tell.
bool fit_check(const Design *design, const Board *board);
