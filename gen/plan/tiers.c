#include "plan/tiers.h"

#include "base/diag.h"
#include "plan/fit.h"
#include "plan/system.h"

enum { DRAM_LUTS = 1400 }; // controller, PHY, test and tiers

static Board room_beside_dram(const Plan *plan) {
    Board room = plan->board;
    room.luts -= DRAM_LUTS;
    return room;
}

static bool can_have_dram(const Plan *plan) {
    Board room = room_beside_dram(plan);
    if (!plan->has_board)
        diag_error((Place){0}, "--hash dram needs a --board that has DRAM");
    else if (plan->board.dram.kind == DRAM_NONE)
        diag_error((Place){0}, "%s has no DRAM: use --hash bram or none", plan->board.name);
    else if (system_has_terminal(plan->system))
        diag_error((Place){0}, "--hash dram goes only with --system link");
    else
        return fit_check(&plan->design, &room);
    return false;
}

bool tiers_are_usual(const Plan *plan) {
    Board room = room_beside_dram(plan);
    return plan->board.dram.kind != DRAM_NONE && !system_has_terminal(plan->system) &&
           plan->design.hash_index_bits && fit_is_roomy(&plan->design, &room);
}

bool tiers_choose(Plan *plan, const HardwareRequest *request) {
    if (request->hash == HASH_BEST ? !tiers_are_usual(plan) : request->hash != HASH_DRAM)
        return true;
    return can_have_dram(plan) && dram_plan(&plan->design.dram, &plan->board, plan->clock.mhz);
}
