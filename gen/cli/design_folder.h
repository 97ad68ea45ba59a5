// A folder that `gen` wrote remembers its game and its hardware, so it can be given as the GAME.
#pragma once

#include "base/files.h"
#include "cli/commands.h"

// Adds .cellmate-source/: the arguments of `gen`, and copies of the user's files that they name.
void design_folder_add_source(const Options *options, const Game *game, FileSet *files);

// Runs the command. If its operand is such a folder, it runs on that game and that hardware.
int design_folder_run(const Subcommand *command, const Options *options);
