// Allocation that ends the program, with a message, when memory runs out.
#pragma once

#include <stddef.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

void *allocate(size_t count, size_t size); // zeroed
void *reallocate(void *block, size_t count, size_t size);
void *allocate_in_huge_pages(size_t size); // zeroed; for a table that is read at random
char *copy_string(const char *string);

_Noreturn void out_of_memory(void);
