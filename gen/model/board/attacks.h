// Attacks on a square, and check.
#pragma once

#include "model/board/board.h"

// Whether `side` could capture a `victim` that stood on the square, whatever is there now.
bool position_attacks(const Position *position, int side, int square, int victim);

// Those of the pieces that the other side could capture.
SquareSet position_threatened(const Position *position, SquareSet pieces);

bool position_in_check(const Position *position, int side);

// The empty squares on which one more piece might end every check on the side to move.
SquareSet position_check_blocks(const Position *position);

// Whether the move just made, which ended a turn, has left a royal piece of its side attacked.
bool move_left_check(const Position *position, Move move);
