// What the search looks up by depth and by the count of moves, worked out from its parameters.
#pragma once

#include "game/game.h"

// Greater depths and counts take a table's last entry.
enum { REDUCTION_DEPTHS = 16, PRUNING_DEPTHS = 8, MOVE_COUNTS = 32, MAX_REDUCTION = 7 };
enum { HISTORY_BANDS = 16, HISTORY_BAND_SHIFT = 4 };

typedef struct {
    // Late move reductions, by the number of moves that came before.
    uint8_t reductions[REDUCTION_DEPTHS][MOVE_COUNTS];
    // Late move pruning begins after the move that has this many before it.
    uint8_t last_quiet_move[PRUNING_DEPTHS];
    // What a move's history adds to its reduction, by the top bits of that byte.
    int8_t history_plies[HISTORY_BANDS];
    // What a drop takes off its reduction. It is 0 unless drops are of captured pieces.
    int drop_relief;
} SearchTables;

SearchTables search_tables(const Game *game);

// Nodes with at least this many plies to go are kept in DRAM too, if the design has that.
int dram_depth(const Game *game);
