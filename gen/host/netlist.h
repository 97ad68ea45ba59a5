// The core as Yosys synthesizes it, in a form that a simulator can run.
#pragma once

#include "base/files.h"
#include "plan/design.h"

// Adds a script for Yosys, which writes the netlist over rtl/cm_core.v, and its cells' models too.
void netlist_add_script(const Design *design, FileSet *sources);

#define NETLIST_SCRIPT "netlist.ys"
