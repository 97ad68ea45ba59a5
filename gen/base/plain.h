// Text that was pasted from a web page or a word processor, or saved in a Windows code page.
#pragma once

#include <stdint.h>

#include "base/text.h"

void text_append_utf8(Text *text, uint32_t code);

// Appends valid UTF-8, in which the look-alikes of blanks, dashes, quotes, letters and digits are
// ASCII, and invisible marks are left out. A byte that is not UTF-8 is read as Windows-1252.
void text_append_plain(Text *text, const char *bytes, size_t size);

// The same as a new string, which the caller frees.
char *plain_string(const char *string);
