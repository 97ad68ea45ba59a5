#include "plan/tiers.h"

#include <math.h>

#include "base/diag.h"
#include "plan/fit.h"
#include "plan/system.h"

enum { DRAM_LUTS = 1400 }; // controller, PHY, test and tiers

static Board room_beside_dram(const Board *board) {
    Board room = *board;
    room.luts -= DRAM_LUTS;
    return room;
}

// Block RAM holds all that a search of so small a game will meet.
static bool has_few_positions(const Game *game) {
    enum { FEW_BITS = 16 };
    return game->square_count * log2(SIDES * game->type_count + 1) <= FEW_BITS;
}

// Whether the board's usual design has the tier: only if that costs the engine nothing else.
static bool dram_is_usual(const Plan *plan) {
    const Game *game = plan->design.game;
    if (plan->board.dram.kind == DRAM_NONE || system_has_terminal(plan->system) ||
        has_few_positions(game))
        return false;
    Board room = room_beside_dram(&plan->board);
    return fit_design(game, &room).hash_index_bits > 0;
}

static bool can_have_dram(const Plan *plan, const HardwareRequest *request) {
    Board room = room_beside_dram(&plan->board);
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
    bool left_to_us = request->hash == HASH_BEST && !request->hash_bits &&
                      (request->cores == 0 || request->cores == 1);
    if (request->hash == HASH_DRAM && !can_have_dram(plan, request))
        return false;
    if (request->hash == HASH_DRAM || (left_to_us && dram_is_usual(plan)))
        return dram_plan(&plan->design.dram, &plan->board, plan->clock.mhz);
    return true;
}

const char *tiers_suffix(const Plan *plan, const Design *usual) {
    const Design *design = &plan->design;
    bool implied = design->hash_index_bits == usual->hash_index_bits && dram_is_usual(plan);
    if (design->dram.index_bits)
        return implied ? "" : "-dram";
    return implied ? "-bram" : "";
}
