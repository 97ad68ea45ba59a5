#pragma once

#include "base/files.h"
#include "plan/preset.h"

// cm_sights
void emit_sights(const Design *design, const Preset *preset, FileSet *files);
