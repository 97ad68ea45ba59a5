// Preset: a game's moves as the table that cm_walker follows.
//
// Each piece has lists of rows. A row is a direction, and a manner of going along
// it. Lists that end alike share their rows.
#pragma once

#include "spec/design.h"

// A list starts at the row {list, side, type}. LIST_SIGHTS has one for each side, under EMPTY: the
// enemy's captures of a royal, seen backwards from their target.
typedef enum { LIST_SURVEY, LIST_MOVES, LIST_CAPTURES, LIST_SIGHTS, LISTS } ListKind;

enum { END_OF_LIST = 0 };

typedef struct {
    TypeSet targets, screens; // as for a move rule; a sight's targets are the attackers
    TypeSet near_targets;     // and these too, at the first step
    SquareSet from, to;
    int approach, range; // most steps to the screen, and to the target; 0 for no limit
    bool slides;
    bool exact; // ends only at its full range
    bool gate;  // only looks: if the square is occupied, the next row that is no gate is skipped
    bool sight, passant;
} Manner;

typedef struct {
    bool used;
    int direction, manner, next;
} Row;

typedef struct {
    int direction_count, manner_count, row_count;
    Direction *directions;
    Manner *manners; // the first finds nothing
    Row *rows;
} Preset;

Preset preset_make(const Game *game);
void preset_free(Preset *preset);

int preset_head(const Game *game, ListKind list, int side, int type);

// The bits of a row in memory.
int preset_row_bits(const Preset *preset);
