// The core as Yosys synthesizes it, in a form that a simulator can run.
#pragma once

#include "base/files.h"
#include "plan/design.h"

// Adds netlist.ys, a script that turns the sources' RTL into the files of NETLIST_FILES.
void netlist_add_script(const Design *design, FileSet *sources);

#define NETLIST_SCRIPT "netlist.ys"
#define NETLIST_FILES  "cell_options.v\ncells.v\nnetlist.v\n"
