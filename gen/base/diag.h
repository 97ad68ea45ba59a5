// Messages about a user's input: `file:line:column: error: cause`, the line, and a caret.
#pragma once

#include "base/text.h"

// A zeroed Place is nowhere, and one with line 0 is a whole file.
typedef struct {
    const char *file;
    const char *source; // the text of the line
    int line;
    int column; // in bytes, from 1
} Place;

static inline Place place_after(Place place, ptrdiff_t bytes) {
    place.column += (int)bytes;
    return place;
}

void diag_error(Place place, const char *format, ...) PRINTF_LIKE(2, 3);
void diag_note(Place place, const char *format, ...) PRINTF_LIKE(2, 3);

// Errors so far in this thread. Compare two readings to learn whether a step failed.
int diag_error_count(void);

// Sends this thread's messages to `text`, or with null to standard error. Returns where they went
// before.
Text *diag_capture(Text *text);

// What the first of some captured errors says, without its place. The caller frees it.
char *diag_first_cause(const Text *messages);

// Finds the known word that is nearest to a mistyped one: set `word`, offer each known word, and
// read `best`, which stays empty while none is near enough to suggest.
typedef struct {
    const char *word;
    char best[64];
    int distance;
} Nearest;

void nearest_offer(Nearest *nearest, const char *known);

// Reports "unknown WHAT 'word'", with the suggestion if there is one.
void diag_unknown(Place place, const char *what, const Nearest *nearest);
