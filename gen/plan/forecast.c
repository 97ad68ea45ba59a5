// Curves through the clocks of routed designs. Larger ones are slower, but less and less so.
#include "plan/forecast.h"

#include <math.h>
#include <string.h>

#include "plan/luts.h"

// A game with more types than this has routed about a tenth slower.
enum { FEW_TYPES = 12 };
static const double MANY_TYPES_SHARE = 0.9;

// By an ECP5's speed grade, from 6 on.
static const double GRADE_SPEEDUPS[] = {1, 1.2, 1.45};

// Each core is placed by itself, so only its own size counts.
static double ecp5_mhz(const Plan *plan, double luts) {
    int grade = plan->board.speed[0] == '8' ? 2 : plan->board.speed[0] == '7';
    double mhz = fmin(48 + 80000 * design_cores(&plan->design) / luts, 76) * GRADE_SPEEDUPS[grade];
    return plan->design.game->type_count > FEW_TYPES ? mhz * MANY_TYPES_SHARE : mhz;
}

static double ice40_mhz(const Plan *plan, double luts) {
    bool is_fast = strncmp(plan->board.device, "hx", 2) == 0;
    return is_fast ? 23 + 60000 / luts : 23 + 5000 / luts;
}

double fastest_clock_mhz(const Plan *plan) {
    return plan->clock.mhz * (plan->retimed ? 2.5 : 1);
}

double forecast_mhz(const Plan *plan) {
    if (!plan->retimed)
        return plan->clock.mhz;
    double luts = design_luts(&plan->design).likely;
    double mhz = (plan->board.family == FAMILY_ECP5 ? ecp5_mhz : ice40_mhz)(plan, luts);
    return fmin(round(mhz), fastest_clock_mhz(plan));
}
