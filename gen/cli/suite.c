#include "cli/suite.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "model/fen.h"

#define BLANKS " \t"

// The FEN ends at a semicolon, or at a word after its fourth field: those that follow are numbers.
static size_t fen_length(const char *line) {
    enum { WORDY_FIELDS = 4 };
    size_t end = 0;
    for (int field = 0;; field++) {
        size_t start = end + strspn(line + end, BLANKS);
        size_t length = strcspn(line + start, BLANKS ";");
        if (length == 0 || (field >= WORDY_FIELDS && isalpha((unsigned char)line[start])))
            return end;
        end = start + length;
    }
}

static bool add_line(Suite *suite, Place place) {
    size_t length = fen_length(place.source);
    SuiteLine *line = &suite->lines[suite->count++];
    *line =
        (SuiteLine){place, format_string("%.*s", (int)length, place.source), place.source + length};
    Position position;
    FenError error;
    if (fen_read(&position, suite->game, suite->tables, line->fen, &error))
        return true;
    place.column = error.column;
    diag_error(place, "invalid FEN: %s", error.cause);
    return false;
}

bool suite_parse(Suite *suite, const Game *game, const MoveTables *tables, const char *path,
                 char *text) {
    *suite = (Suite){.game = game, .tables = tables, .text = text};
    if (!text)
        return false;
    size_t most = 1;
    for (const char *letter = text; *letter; letter++)
        most += *letter == '\n';
    suite->lines = allocate(most, sizeof(SuiteLine));

    bool ok = true;
    for (int number = 1; text; number++) {
        const char *line = strsep(&text, "\n");
        char first = line[strspn(line, BLANKS)];
        if (first && first != '#')
            ok &= add_line(suite, (Place){path, line, number, 1});
    }
    if (suite->count == 0)
        diag_error((Place){.file = path}, "there is no position in this file");
    return ok && suite->count > 0;
}

void suite_free(Suite *suite) {
    for (int i = 0; i < suite->count; i++)
        free(suite->lines[i].fen);
    free(suite->lines);
    free(suite->text);
}

Position suite_position(const Suite *suite, int index) {
    Position position;
    FenError error;
    fen_read(&position, suite->game, suite->tables, suite->lines[index].fen, &error);
    return position;
}
