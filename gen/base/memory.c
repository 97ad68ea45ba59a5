#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void out_of_memory(void) {
    fputs("cellmate: error: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

static void *checked(void *block) {
    if (!block)
        out_of_memory();
    return block;
}

void *allocate(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size));
}

void *reallocate(void *block, size_t count, size_t size) {
    return checked(reallocarray(block, count ? count : 1, size));
}

char *copy_string(const char *string) {
    return checked(strdup(string));
}
