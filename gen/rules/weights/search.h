// A game's search settings by name: the value of each parameter, and whether each part is on.
#pragma once

#include "base/ini.h"
#include "game/game.h"

#define SEARCH_SECTION "search"

// Applies NAME=VALUE, or several with commas between, over whatever the game has. False after an
// error message.
bool search_settings_change(Game *game, const char *settings);

// Applies a weights file's section, except where the description has decided. False after error
// messages.
bool search_section_read(Game *game, const IniSection *section);

// Whether any is not as the description leaves it.
bool search_settings_changed(const Game *game);

// Appends the section, after a blank line, if so.
void search_section_write(Text *text, const Game *game);

// Appends a weights file's text, with the game's section in place of the one that it had.
void search_section_replace(Text *text, const char *file, const Game *game);

// Whether a search with these parts reads the parameter.
bool search_uses(unsigned parts, int parameter);
