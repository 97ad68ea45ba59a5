// A game's record in Portable Game Notation.
#pragma once

#include "model/record.h"

// A file that games are added to. A zeroed one has no path yet.
typedef struct {
    char *path;
    char *variant; // xboard's name for the rules, by which readers know them; or null
    Text earlier;  // what it holds before the game in progress
} PgnFile;

// Keeps the games that are in the file already. False after an error message, if it holds anything
// else, and then nothing has changed.
bool pgn_open(PgnFile *file, const char *path, const Game *game);
void pgn_close(PgnFile *file);

// Writes the game in progress, in place of what was last written of it. False after an error
// message.
bool pgn_save(const PgnFile *file, const Record *record, const char *const players[SIDES],
              Verdict verdict);

// What has been written stays, and the next game goes after it.
void pgn_keep(PgnFile *file);
