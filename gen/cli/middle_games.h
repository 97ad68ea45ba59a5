// The positions that `cellmate bench` searches.
#pragma once

#include "cli/session.h"
#include "cli/suite.h"

// A shipped game's own file in boards/bench, if it has one; those do not move when the search
// changes. Otherwise a dozen positions from seeded self-play. False after error messages.
bool middle_games_load(Suite *suite, const Session *session);
