// A search that prunes more than the usual one, as a network's evaluation often allows.
#pragma once

#include "game/game.h"

// Changes the game's settings, except those that its description or its rules decide. False if
// that changes nothing, or if a weights file has settings already, which are left as they are.
bool bold_search_apply(Game *game);
