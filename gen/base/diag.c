#include "base/diag.h"

#include <ctype.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { EXCERPT_BYTES = 160, MESSAGE_BYTES = 600 };

static _Thread_local int error_count;
static _Thread_local Text *captured;

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

static int count_characters(const char *bytes, size_t length) {
    int count = 0;
    for (size_t i = 0; i < length; i++)
        count += !continues_character(bytes[i]);
    return count;
}

// Control characters would move the caret, or drive the terminal.
static void append_printable(Text *text, const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++)
        text_append(text, iscntrl((unsigned char)bytes[i]) ? " " : &bytes[i], 1);
}

static void append_excerpt(Text *text, const char *source, size_t caret) {
    size_t length = strlen(source);
    size_t start = caret > EXCERPT_BYTES * 3 / 4 ? caret - EXCERPT_BYTES / 2 : 0;
    size_t end = length - start > EXCERPT_BYTES ? start + EXCERPT_BYTES : length;
    while (start < caret && continues_character(source[start]))
        start++;
    while (continues_character(source[end]))
        end++;
    const char *indent = start ? "    ..." : "    ";
    text_printf(text, "%s", indent);
    append_printable(text, source + start, end - start);
    int blanks = (int)strlen(indent) + count_characters(source + start, caret - start);
    text_printf(text, "%s\n%*s^\n", end < length ? "..." : "", blanks, "");
}

PRINTF_LIKE(3, 0)
static void report(Place place, const char *severity, const char *format, va_list arguments) {
    Text text = {0};
    const char *file = place.file ? place.file : "cellmate";
    append_printable(&text, file, strlen(file));
    size_t caret = 0;
    if (place.source) {
        caret = strnlen(place.source, place.column > 0 ? (size_t)place.column - 1 : 0);
        text_printf(&text, ":%d:%d", place.line, count_characters(place.source, caret) + 1);
    } else if (place.line) {
        text_printf(&text, ":%d", place.line);
    }
    text_printf(&text, ": %s: ", severity);
    char message[MESSAGE_BYTES];
    vsnprintf(message, sizeof message, format, arguments);
    append_printable(&text, message, strlen(message));
    text_printf(&text, "\n");
    if (place.source)
        append_excerpt(&text, place.source, caret);

    if (captured)
        text_append(captured, text.data, text.length);
    else
        fputs(text.data, stderr);
    text_free(&text);
}

void diag_error(Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(place, "error", format, arguments);
    va_end(arguments);
    error_count++;
}

void diag_note(Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(place, "note", format, arguments);
    va_end(arguments);
}

int diag_error_count(void) {
    return error_count;
}

Text *diag_capture(Text *text) {
    Text *before = captured;
    captured = text;
    return before;
}

char *diag_first_cause(const Text *messages) {
    static const char mark[] = ": error: ";
    const char *found = strstr(text_string(messages), mark);
    const char *cause = found ? found + strlen(mark) : text_string(messages);
    return format_string("%.*s", (int)strcspn(cause, "\n"), cause);
}

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

enum { WORD_SIZE = sizeof((Nearest){0}).best };

// Insertions, deletions, replacements and swaps of neighbours, whatever the letter case.
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    int cost[WORD_SIZE][WORD_SIZE] = {{0}};
    for (int i = 0; i <= a_length; i++)
        for (int j = 0; j <= b_length; j++) {
            int best = i + j;
            if (i && j)
                best = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                best = smaller(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    return cost[a_length][b_length];
}

// Each letter that the longer word does not share takes an edit. This is far quicker to count.
static int least_distance(const char *a, int a_length, const char *b, int b_length) {
    unsigned char spare[UCHAR_MAX + 1] = {0};
    int shared = 0;
    for (int i = 0; i < a_length; i++)
        spare[tolower((unsigned char)a[i])]++;
    for (int j = 0; j < b_length; j++) {
        unsigned char *count = &spare[tolower((unsigned char)b[j])];
        if (*count) {
            --*count;
            shared++;
        }
    }
    return (a_length > b_length ? a_length : b_length) - shared;
}

void nearest_offer(Nearest *nearest, const char *known) {
    int length = (int)strnlen(nearest->word, WORD_SIZE);
    int known_length = (int)strnlen(known, WORD_SIZE);
    if (length == WORD_SIZE || known_length == WORD_SIZE)
        return;
    int limit = nearest->best[0] ? nearest->distance - 1 : (length + 1) / 2;
    if (least_distance(nearest->word, length, known, known_length) > limit)
        return;
    int distance = edit_distance(nearest->word, length, known, known_length);
    if (distance > limit)
        return;
    snprintf(nearest->best, sizeof nearest->best, "%s", known);
    nearest->distance = distance;
}

void diag_unknown(Place place, const char *what, const Nearest *nearest) {
    if (nearest->best[0])
        diag_error(place, "unknown %s '%s'; did you mean '%s'?", what, nearest->word,
                   nearest->best);
    else
        diag_error(place, "unknown %s '%.80s'", what, nearest->word);
}
