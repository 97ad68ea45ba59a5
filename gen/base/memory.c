#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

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

void *allocate_in_huge_pages(size_t size) {
    enum { HUGE_PAGE = 2 << 20 };
    char *block = allocate(1, size);
    size_t skipped = -(uintptr_t)block % HUGE_PAGE;
    if (size > skipped)
        madvise(block + skipped, size - skipped, MADV_HUGEPAGE);
    return block;
}

void *reallocate(void *block, size_t count, size_t size) {
    return checked(reallocarray(block, count ? count : 1, size));
}

char *copy_string(const char *string) {
    return checked(strdup(string));
}
