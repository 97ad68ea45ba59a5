// The commands. Each returns the program's exit status.
#pragma once

#include "cli/options.h"

int command_check(const Options *options);
int command_list(const Options *options);
int command_tune(const Options *options);
int command_match(const Options *options);
int command_gen(const Options *options);
int command_perft(const Options *options);
int command_search(const Options *options);
int command_verify(const Options *options);
int command_bench(const Options *options);
int command_engine(const Options *options);
int command_play(const Options *options);
int command_console(const Options *options);
