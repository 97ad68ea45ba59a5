// The files of boards/, templates/ and sim/, built into the program.
#pragma once

#include <stddef.h>

typedef struct {
    const char *path; // as in the repository: "boards/fpga/hx8k.ini"
    const char *text; // ends in a zero byte that size does not count
    size_t size;
} EmbeddedFile;

// Sorted by path. The entry after the last has a null path.
extern const EmbeddedFile embedded_files[];

// Null if there is no such file.
const EmbeddedFile *embedded_find(const char *path);
