// Squares and moves as text: e2e4, e7e8q, b2h8+, P@e5, and on a graph 2-3.
#pragma once

#include "model/position.h"

enum { SQUARE_TEXT_SIZE = 8, MOVE_TEXT_SIZE = 24 };

// Both return `text`.
const char *square_name(const Game *game, int square, char text[SQUARE_TEXT_SIZE]);
// `position` is the one before the move. Castling is written as the king's move, or as king takes
// rook where the game is shuffled or the king's move alone could be another move.
const char *move_name(const Position *position, Move move, char text[MOVE_TEXT_SIZE]);

// Reads a square's name at *text and steps over it. NO_SQUARE if there is none.
int square_parse(const Game *game, const char **text);

// Finds the legal move with this name, in any letter case. King takes rook is always accepted for
// castling. Leaves the position as it was.
bool move_parse(Position *position, const char *text, Move *move);
