#include "host/netlist.h"

#include <string.h>

// LUTs stay as Yosys's own tables, which are the same logic and far quicker to simulate.
static const char ICE40_STEPS[] = "synth_ice40 -top cm_core -run :map_cells\n"
                                  "write_file cells.v +/ice40/cells_sim.v\n";

// Yosys has no model of the ECP5's block RAM or multiplier, so memories stay as it inferred them.
static const char ECP5_STEPS[] = "synth_ecp5 -nowidelut -nodsp -top cm_core -run :map_ram\n"
                                 "opt -fast -mux_undef -undriven -fine\n"
                                 "synth_ecp5 -nowidelut -top cm_core -run map_gates:map_cells\n"
                                 "write_file cells.v +/ecp5/cells_sim.v\n";

void netlist_add_script(const Design *design, FileSet *sources) {
    Text script = {0};
    text_printf(&script, "read_verilog -Irtl");
    for (int i = 0; i < sources->count; i++) {
        const char *path = sources->files[i]->path;
        if (strncmp(path, "rtl/", strlen("rtl/")) == 0 && strcmp(strrchr(path, '.'), ".v") == 0)
            text_printf(&script, " %s", path);
    }
    // Whole vectors would look like loops to Verilator, so they are split into bits.
    text_printf(&script,
                "\n%sdelete t:$scopeinfo\nsetundef -zero -params\nsplitnets\nopt_clean -purge\n"
                "rename -hide w:* c:*\nwrite_verilog -noattr rtl/cm_core.v\n",
                design->small ? ICE40_STEPS : ECP5_STEPS);
    *files_add(sources, NETLIST_SCRIPT) = script;
    text_printf(files_add(sources, "cell_options.v"),
                "`define NO_ICE40_DEFAULT_ASSIGNMENTS\n`define NO_INCLUDES\n");
    files_add(sources, "cells.v");
}
