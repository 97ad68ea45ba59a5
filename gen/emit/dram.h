// The Verilog for a board's DRAM. All of these add nothing for a zeroed plan.
#pragma once

#include "base/files.h"
#include "plan/dram.h"

// Adds cm_dram and all below it, and the hash table's use of it if there is one.
void emit_dram(const DramPlan *plan, FileSet *files);

// Adds cm_dram_chip, the pin-level model for Icarus, to a folder.
void emit_dram_chip(const DramPlan *plan, FileSet *files, const char *folder);

// Names those files, in sim/, for the Makefile.
void emit_dram_chip_list(const DramPlan *plan, Text *settings);

// After emit_dram: puts the fast model, for Verilator, in place of the PHY.
void emit_dram_fast_model(FileSet *files);
