// How a check can be ended, for the model and the RTL, which both leave out moves that cannot.
#pragma once

#include "game/rule_table.h"

_Static_assert(RULE_NUMBERED_SQUARES == RULE_COUNT - 1,
               "if the new rule can end a check, say so in evasions_are_plain; then name it here");

// Whether a move ends a check only by what it does on its own two squares.
static inline bool evasions_are_plain(const Game *game) {
    return game->royal && !game->pseudo_royals.types && !game->area.has_royals;
}
