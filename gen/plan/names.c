#include "plan/names.h"

#include <ctype.h>
#include <stdio.h>

#include "base/text.h"
#include "plan/system.h"
#include "plan/tiers.h"

static void name_game(Plan *plan) {
    snprintf(plan->game_name, sizeof plan->game_name, "%s", plan->design.game->name);
    for (char *letter = plan->game_name; *letter; letter++)
        if (!isalnum((unsigned char)*letter) && (letter == plan->game_name || *letter != '-'))
            *letter = '_';
}

static void name_hardware(Plan *plan, const HardwareRequest *request, const Design *usual,
                          double usual_mhz, bool other_movegen) {
    const Design *design = &plan->design;
    // Several cores take the table that they leave room for, so only a size asked for is unusual.
    bool other_table = design->helper_cores ? request->hash_bits != 0
                                            : design->hash_index_bits != usual->hash_index_bits ||
                                                  design->hash_in_spram != usual->hash_in_spram;
    Text name = {0};
    text_printf(&name, "%s", plan->board.name);
    if (system_has_terminal(plan->system))
        text_printf(&name, "-%s", system_name(plan->system));
    if (design->helper_cores)
        text_printf(&name, "-%dcores", design_cores(design));
    if (other_movegen)
        text_printf(&name, design->table_movegen ? "-table" : "-cells");
    if (other_table) {
        if (design->hash_index_bits)
            text_printf(&name, "-%s%d", design->hash_in_spram ? "spram" : "hash",
                        design->hash_index_bits);
        else
            text_printf(&name, "-nohash");
    }
    if ((design->dram.index_bits > 0) != tiers_are_usual(plan))
        text_printf(&name, design->dram.index_bits ? "-dram" : "-bram");
    if (design->helper_cores ? usual->search_parts & request->without // likewise
                             : design->search_parts != usual->search_parts)
        text_printf(&name, "-parts%04x", design->search_parts);
    if (plan->clock.mhz != usual_mhz)
        text_printf(&name, "-%.4gmhz", plan->clock.mhz);
    snprintf(plan->hardware_name, sizeof plan->hardware_name, "%s", text_string(&name));
    text_free(&name);
}

void plan_name(Plan *plan, const HardwareRequest *request, const Design *usual, double usual_mhz,
               bool other_movegen) {
    name_game(plan);
    name_hardware(plan, request, usual, usual_mhz, other_movegen);
}
