#include "host/netlist.h"

#include <stdlib.h>
#include <string.h>

#include "base/disk.h"
#include "base/process.h"

#define NETLIST_SCRIPT "netlist.ys"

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

// Newer Yosys spreads the ECP5's models over several files, which cells.v includes.
static bool copy_included_models(const char *yosys, const char *folder) {
    static const char DIRECTIVE[] = "`include \"";
    char *path = format_string("%s/cells.v", folder);
    Text cells = {0}, script = {0};
    disk_read(path, &cells);
    for (const char *name = text_string(&cells); (name = strstr(name, DIRECTIVE));) {
        name += strlen(DIRECTIVE);
        int length = (int)strcspn(name, "\"");
        text_printf(&script, "write_file %.*s +/ecp5/%.*s; ", length, name, length, name);
    }
    const char *copy[] = {yosys, "-q", "-p", text_string(&script), NULL};
    bool ok = !script.length || process_run(copy, folder, NULL);
    free(path);
    text_free(&cells);
    text_free(&script);
    return ok;
}

bool netlist_synthesize(const char *yosys, const char *folder) {
    const char *synthesize[] = {yosys, "-q", "-s", NETLIST_SCRIPT, NULL};
    return process_run(synthesize, folder, NULL) && copy_included_models(yosys, folder);
}
