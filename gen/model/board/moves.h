// Move generation, in the order of the cell array:
//   1. en passant, or jumps: squares as for quiet moves
//   2. captures: dearest victim first (Game.order), then lowest square
//   3. quiet moves: to Game.focus first, then lowest square
//   4. castling: wing 0, then wing 1; then both again for the rook's gate
//   5. drops: squares as for quiet moves; then promotions in place
//   6. the pass
// For one target the cheapest mover comes first, then the lowest square. For one pair of squares
// the dearest piece to place comes first.
#pragma once

#include "model/board/move_list.h"
#include "model/board/position.h"

// These append pseudo-legal moves: a royal may be left attacked, though never by castling out of
// or through an attack. They obey must_drop, but not must_capture, the bans on checks and mates,
// or the end of the game.
void moves_add_captures(const Position *position, MoveList *list); // 1 and 2
void moves_add_quiet(const Position *position, MoveList *list);    // 3 to 6

// Removes most of the quiet moves that would leave a check as it is, and no legal one.
void moves_keep_evasions(const Position *position, MoveList *quiet);

// As moves_add_captures, but it may leave out those of the enemies that are not on these squares.
void moves_add_captures_among(const Position *position, const SquareSet *victims, MoveList *list);

// Fills in the rest of a move from `to`, `from` and `placed`, which may be any values. False if it
// is not one of the pseudo-legal moves.
bool moves_complete(const Position *position, Move *move);

// Whether the side to move has no target at all: no move rule reaches a square (whatever its
// promotion rules say), en passant included, and no drop is possible. Castling and must_drop are
// not looked at.
bool moves_stuck(const Position *position);

// Appends the moves that are legal by every rule; none in a finished game. Leaves the position as
// it was.
void moves_add_legal(Position *position, MoveList *list);

// Whether the game is over by an ending, or by its count of checks.
bool position_ended(const Position *position, Result *result);

// Whether the game is over by an ending, mate or stalemate.
bool moves_game_over(Position *position, Result *result);

uint64_t moves_perft(Position *position, int depth);
