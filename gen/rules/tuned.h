// Where tuned weights are kept, and which of them a game takes.
#pragma once

#include "rules/game.h"

// For a game of this description, or with null for a shipped game. The caller frees it.
char *tuned_path(const char *description, const char *name);

bool tuned_is_shipped(const char *name);

// Gives the game the weights in its own file, or else the shipped ones that fit it, if there are
// any. Takes over the game, which may be null. Null after error messages.
Game *tuned_apply(Game *game);
