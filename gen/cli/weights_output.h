// How the tuners write a game's weights file.
#pragma once

#include <stdbool.h>

#include "base/text.h"
#include "game/game.h"

// How the `origin` of tuned tables begins.
#define FITTED_TABLES "Fitted to the model's own games"

// Appends the whole file. `spec` is what the game was loaded from, and `origin` is one line on how
// the weights were made.
void weights_compose(Text *text, const Game *game, const char *spec, const char *origin);

// `earlier` is what the file held as the tuning began. This is that as text, or else the weights
// that are built in, or null. The caller frees it.
char *weights_old_text(const Game *game, const char *spec, const Text *earlier);

// The `origin` that such a text was composed with, or null. The caller frees it.
char *weights_old_origin(const char *old_text);

// If the file has changed since `earlier`, it is kept and the text goes beside it. False after an
// error message, in that case too.
bool weights_save(const char *path, const Text *text, const Text *earlier);
