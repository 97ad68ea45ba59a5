#include "plan/configure.h"

#include "base/diag.h"
#include "plan/cores.h"
#include "plan/fit.h"
#include "plan/luts.h"
#include "plan/names.h"
#include "plan/spram.h"
#include "plan/system.h"
#include "plan/tiers.h"

enum { GENERIC_MHZ = 50, FORCED_HASH_BITS = 8 };

static Design adjust_design(Design design, const HardwareRequest *request) {
    design.search_parts &= ~request->without;
    if (request->hash == HASH_NONE)
        design.hash_index_bits = 0;
    else if (request->hash_bits)
        design.hash_index_bits = request->hash_bits;
    else if (request->hash == HASH_SPRAM)
        design.hash_index_bits = spram_index_bits(&design);
    else if (request->hash != HASH_BEST && (!design.hash_index_bits || design.hash_in_spram))
        design.hash_index_bits = FORCED_HASH_BITS;
    if (request->hash != HASH_BEST)
        design.hash_in_spram = request->hash == HASH_SPRAM;
    return design;
}

static Clock default_clock(const Plan *plan) {
    Clock clock = clock_direct(GENERIC_MHZ);
    if (plan->has_board) // when the aim is out of the PLL's reach, the slowest clock will do
        clock_choose(&clock, &plan->board,
                     system_clock_mhz(plan, fit_clock_mhz(&plan->design, &plan->board)) /
                         clock_spread(&plan->board));
    return clock;
}

static bool choose_clock(Plan *plan, double mhz) {
    if (mhz == 0)
        plan->clock = default_clock(plan);
    else if (!plan->has_board)
        plan->clock = clock_direct(mhz);
    else if (!clock_choose(&plan->clock, &plan->board, mhz) && plan->clock.pll) {
        diag_error((Place){0}, "%s cannot run at %g MHz: its slowest clock is %.2f MHz",
                   plan->board.name, mhz, plan->clock.mhz);
        return false;
    }
    return clock_exists(&plan->clock, &plan->board);
}

// A console and an SoC count time by their clock, so theirs is fixed. A link that can follow the
// clock is a little larger.
static void allow_retiming(Plan *plan) {
    enum { RETIMING_LUTS = 50 };
    Clock clock;
    plan->retimed = plan->has_board &&
                    design_luts(&plan->design).most + RETIMING_LUTS <= plan->board.luts &&
                    plan->request.clock_mhz == 0 && !system_has_terminal(plan->system) &&
                    clock_choose_retimable(&clock, &plan->board, plan->clock.mhz);
    if (plan->retimed) {
        plan->clock = clock;
        plan->design.dram.engine_mhz = clock.mhz;
    }
}

// What the user has chosen gets the benefit of the doubt. A default must be sure to fit.
static FitVerdict judge(const Plan *plan, const FpgaBoard *room) {
    const HardwareRequest *request = &plan->request;
    FpgaBoard beside = request->hash == HASH_DRAM ? room_beside_dram(room) : *room;
    bool chosen = request->movegen || request->cores > 1 || request->hash_bits ||
                  (request->hash != HASH_BEST && request->hash != HASH_NONE);
    if (fit_is_sure(&plan->design, &beside))
        return FIT_SURE;
    return chosen && fit_is_possible(&plan->design, &beside) ? FIT_DOUBTFUL : FIT_TOO_LARGE;
}

FitVerdict plan_configure(Plan *plan, const Game *game, const HardwareRequest *request,
                          unsigned *shed) {
    *plan = (Plan){
        .request = *request,
        .system = request->system,
        .has_board = request->board != NULL,
        .board = {.name = "generic", .leds.count = 2, .leds_lit_high = true},
    };
    if (plan->has_board && !fpga_board_load(&plan->board, request->board))
        return FIT_REFUSED;
    if (!system_check(request, &plan->board))
        return FIT_REFUSED;

    FpgaBoard left = system_room(plan->system, game, &plan->board);
    const FpgaBoard *room = plan->has_board ? &left : NULL;
    bool readout = system_has_terminal(plan->system);
    Design usual = fit_with_readout(game, room, readout);
    bool other_movegen =
        request->movegen && (request->movegen == MOVEGEN_TABLE) != usual.table_movegen;
    if (other_movegen)
        usual = fit_with_movegen(game, room, readout, !usual.table_movegen);
    if (!back_end_check(usual.table_movegen ? BACK_END_TABLE : BACK_END_CELLS, game))
        return FIT_REFUSED;
    plan->design = adjust_design(usual, request);
    *shed = room && request->cores <= 1 ? fit_shed_parts(&plan->design, room) : 0;
    if (!cores_add(&plan->design, request, room) ||
        !spram_check(&plan->design, room ? &plan->board : NULL) || !tiers_check(plan))
        return FIT_REFUSED;

    FitVerdict verdict = room ? judge(plan, room) : FIT_SURE;
    bool unplayable = readout && back_end_lacks(system_back_end(plan->system), game);
    if (verdict == FIT_TOO_LARGE && !unplayable) // or else more room would not help
        return verdict;
    if (!system_check_rules(plan, request) || !choose_clock(plan, request->clock_mhz) ||
        !tiers_choose(plan))
        return FIT_REFUSED;
    plan_name(plan, request, &usual, default_clock(plan).mhz, other_movegen);
    allow_retiming(plan);
    if (plan->design.dram.index_bits)
        left = room_beside_dram(&left);
    fit_add_root_list(&plan->design, room);
    return verdict;
}
