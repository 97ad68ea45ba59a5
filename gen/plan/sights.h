// Sights: how far from a royal piece a move can change what attacks it. The table generator looks
// outwards only from the royal pieces that the last move came near enough to.
#pragma once

#include "plan/preset.h"

typedef enum {
    SIGHT_OPENS,   // a piece that leaves the square may uncover an attack
    SIGHT_CHECKS,  // an enemy that lands there may give one, or be the screen of one
    SIGHT_EXPOSES, // a friend that lands there may be such a screen, or the royal piece itself
    SIGHT_KINDS,
} SightKind;

// A distance is {ranks, files} between two squares, without signs.
enum { MAX_DISTANCES = 4 * MAX_SQUARES };

typedef struct {
    int rank_bits, file_bits;
    bool at[SIGHT_KINDS][MAX_DISTANCES]; // from any square, for either side
} Sights;

Sights sights_find(const Game *game, const Preset *preset);
