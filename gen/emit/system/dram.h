// The Verilog for a board's DRAM. All of these add nothing for a zeroed plan.
#pragma once

#include "base/files.h"
#include "spec/design.h"

// Adds cm_dram.vh and the templates of every kind of DRAM, for hierarchy_prune to choose from.
void emit_dram(const DramPlan *plan, FileSet *files);

// Adds cm_dram_chip, the pin-level model for Icarus, to a folder.
void emit_dram_chip(const DramPlan *plan, FileSet *files, const char *folder);

// Names those files, in sim/, for the Makefile.
void emit_dram_chip_list(const DramPlan *plan, Text *settings);

// After emit_dram: puts the fast model, for Verilator, in place of the PHY.
void emit_dram_fast_model(FileSet *files);

// For a simulator, which keeps the engine's clock and the DRAM's in proportion.
void emit_dram_pace(const DramPlan *plan, FileSet *files);
