// The clock of a bitstream that has been built.
#pragma once

#include "cli/session.h"

// Whether the flow has met timing with the very files that the session runs. If so, its plan takes
// the bitstream's clock. Call it before the engine is started.
bool take_routed_clock(Session *session);
