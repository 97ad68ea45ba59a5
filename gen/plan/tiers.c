#include "plan/tiers.h"

#include "base/diag.h"
#include "plan/system.h"

bool tiers_choose(Plan *plan, const HardwareRequest *request) {
    if (request->hash != HASH_DRAM)
        return true;
    if (!plan->has_board)
        diag_error((Place){0}, "--hash dram needs a --board that has DRAM");
    else if (plan->board.dram.kind == DRAM_NONE)
        diag_error((Place){0}, "%s has no DRAM: use --hash bram or none", plan->board.name);
    else if (system_has_terminal(plan->system))
        diag_error((Place){0}, "--hash dram goes only with --system link");
    else
        return dram_plan(&plan->design.dram, &plan->board, plan->clock.mhz);
    return false;
}

const char *tiers_suffix(const Plan *plan) {
    return plan->design.dram.index_bits ? "-dram" : "";
}
