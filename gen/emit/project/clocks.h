// clocks.txt: the clocks among which the flow chooses, once a design is routed.
#pragma once

#include "base/text.h"
#include "plan/plan.h"

void emit_clocks(const Plan *plan, Text *text);
