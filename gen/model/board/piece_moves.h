// The pieces' steps, slides and leaps: the twin of cm_array. Each finds the victims, then each
// victim's aggressors.
#pragma once

#include "model/board/attack_tables.h"
#include "model/board/move_list.h"

// Only of the enemies on these squares.
void piece_moves_add_captures(const Position *position, const SquareSet *victims, MoveList *list);
void piece_moves_add_quiet(const Position *position, MoveList *list);

// Where the piece on this square, which is to move, can go without capturing.
SquareSet piece_moves_quiet_targets(const Position *position, int from);

// The step by which the piece on `from` gets to `to` as `kind` says, or null.
const Step *piece_moves_find(const Position *position, int from, int to, MoveKind kind);

// Whether any piece of the side to move has a target, whatever its promotions say.
bool piece_moves_exist(const Position *position);
