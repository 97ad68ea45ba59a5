// Allocation that ends the program, with a message, when memory runs out.
#pragma once

#include <stddef.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

void *allocate(size_t count, size_t size); // zeroed
void *reallocate(void *block, size_t count, size_t size);
char *copy_string(const char *string);

_Noreturn void out_of_memory(void);
