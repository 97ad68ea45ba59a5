// The clock that a design's bitstream will get, as far as that is known before it is routed.
#pragma once

#include "plan/plan.h"

// It runs no faster than this.
double fastest_clock_mhz(const Plan *plan);

// The planned clock, or where the flow takes it from the route, the likeliest.
double forecast_mhz(const Plan *plan);
