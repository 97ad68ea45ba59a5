// Files and folders. Those that return false have reported why, unless they say otherwise.
#pragma once

#include <stdbool.h>

#include "base/files.h"

bool disk_make_folder(const char *path); // with its parents
bool disk_make_parent(const char *path);
bool disk_write(const char *path, const Text *text);
bool disk_write_files(const char *folder, const FileSet *files);
bool disk_rename(const char *from, const char *to);

// Writes a file, and its folder, so that a reader or a failure finds the old text or all of the
// new.
bool disk_replace(const char *path, const Text *text);
bool disk_can_replace(const char *path);

// Appends a file's bytes. Silent: false if it cannot be read.
bool disk_read(const char *path, Text *text);

// A new, empty folder inside `parent`. The caller frees the path. Null after an error message.
char *disk_make_scratch(const char *parent);
void disk_remove_tree(const char *path);
