// Pin constraints for cm_top.
#pragma once

#include "base/files.h"
#include "plan/board.h"

// Adds pins.pcf for an iCE40, or pins.lpf for an ECP5.
void emit_pins(const Board *board, FileSet *files);
