// What a console or an SoC takes from a board, and asks of the engine.
#pragma once

#include "plan/plan.h"

enum { TERMINAL_BAUD = 115200 };

static inline bool system_has_terminal(SystemKind system) {
    return system == SYSTEM_CONSOLE || system == SYSTEM_SOC;
}

const char *system_name(SystemKind system); // as --system spells it

// The board, less what the system takes beyond the link's share.
Board system_room(SystemKind system, const Game *game, const Board *board);
