// The best engine that a device has room for, and how fast it runs.
#pragma once

#include "plan/fpga_board.h"
#include "spec/design.h"

enum { MIN_HASH_BITS = 6, DEFAULT_HASH_BITS = 14, MAX_HASH_BITS = 20 };

// `board` may be null. If no engine fits, these give the one that comes nearest.
Design fit_design(const Game *game, const FpgaBoard *board);
Design fit_with_readout(const Game *game, const FpgaBoard *board, bool readout);
Design fit_with_movegen(const Game *game, const FpgaBoard *board, bool readout, bool table);

// Leaves out the parts of the search that there is no room for beside the design's hash table, and
// returns them. It changes nothing if that would not make it fit.
unsigned fit_shed_parts(Design *design, const FpgaBoard *board);

// Whether it fits even if it takes the most LUTs that are expected.
bool fit_is_sure(const Design *design, const FpgaBoard *board);

// Whether it could fit, with the fewest.
bool fit_is_possible(const Design *design, const FpgaBoard *board);

// Whether it fits, and leaves enough of the wires free for nextpnr to finish in good time.
bool fit_is_routable(const Design *design, const FpgaBoard *board);

// Whether an iCE40 would run short of wire if the design were placed for speed.
bool fit_is_crowded(const Design *design, const FpgaBoard *board);

// Whether any shipped board has room for the game's network of this width.
bool fit_network_suits_a_board(const Game *game, int width);

// The clock to aim at.
double fit_clock_mhz(const Design *design, const FpgaBoard *board);

// The list of root moves only speeds up analysis, so it comes last, and only into room to spare.
// `board` may be null.
void fit_add_root_list(Design *design, const FpgaBoard *board);
