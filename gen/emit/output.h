// Brings a folder up to date with a set of generated files, without harm to anything else in it.
#pragma once

#include <stdbool.h>

#include "base/files.h"

// A list in the folder records what was written. A file that is not on it, or has been edited
// since, is never replaced or removed. Files that are already right keep their times, and those no
// longer generated go. False after error messages, with the earlier files as they were.
bool output_update(const char *folder, const FileSet *files);
