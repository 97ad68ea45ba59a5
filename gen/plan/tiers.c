#include "plan/tiers.h"

#include "base/diag.h"
#include "plan/fit.h"
#include "plan/system.h"

enum { DRAM_LUTS = 1400 }; // controller, PHY, test and tiers

static bool can_have_dram(const Plan *plan, const HardwareRequest *request) {
    Board room = plan->board;
    room.luts -= DRAM_LUTS;
    if (!plan->has_board)
        diag_error((Place){0}, "--hash dram needs a --board that has DRAM");
    else if (plan->board.dram.kind == DRAM_NONE)
        diag_error((Place){0}, "%s has no DRAM: use --hash bram or none", plan->board.name);
    else if (system_has_terminal(plan->system) || request->cores > 1)
        diag_error((Place){0}, "--hash dram goes only with --system link and one core");
    else
        return fit_check(&plan->design, &room);
    return false;
}

bool tiers_choose(Plan *plan, const HardwareRequest *request) {
    return request->hash != HASH_DRAM ||
           (can_have_dram(plan, request) &&
            dram_plan(&plan->design.dram, &plan->board, plan->clock.mhz));
}
