// Text in a page.
#pragma once

#include "base/text.h"

// Appends a string so that it stays text, in an element or in a quoted attribute.
void html_text(Text *page, const char *string);

// Appends <tag>string</tag>.
void html_element(Text *page, const char *tag, const char *string);
