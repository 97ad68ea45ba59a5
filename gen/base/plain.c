#include "base/plain.h"

#include <stdbool.h>
#include <string.h>

#include "base/memory.h"

enum { INVISIBLE = -1, REPLACEMENT = 0xfffd, LAST_CODE = 0x10ffff };
enum { FIRST_FULL_WIDTH = 0xff01, LAST_FULL_WIDTH = 0xff5e };

// In order. Those below 0xa0 are where Windows-1252 has its punctuation.
static const struct {
    uint32_t first, last;
    int plain;
} LOOK_ALIKES[] = {
    {0x0091, 0x0092, '\''},      {0x0093, 0x0094, '"'},       {0x0096, 0x0097, '-'},
    {0x00a0, 0x00a0, ' '},       {0x00ad, 0x00ad, INVISIBLE}, {0x2000, 0x200a, ' '},
    {0x200b, 0x200f, INVISIBLE}, {0x2010, 0x2015, '-'},       {0x2018, 0x2019, '\''},
    {0x201c, 0x201e, '"'},       {0x202a, 0x202e, INVISIBLE}, {0x202f, 0x202f, ' '},
    {0x2060, 0x2069, INVISIBLE}, {0x2212, 0x2212, '-'},       {0x3000, 0x3000, ' '},
    {0xfeff, 0xfeff, INVISIBLE},
};

void text_append_utf8(Text *text, uint32_t code) {
    static const uint8_t lead[] = {0x00, 0xc0, 0xe0, 0xf0};
    int extra = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    char bytes[4] = {(char)(lead[extra] | code >> 6 * extra)};
    for (int i = 1; i <= extra; i++)
        bytes[i] = (char)(0x80 | (code >> 6 * (extra - i) & 0x3f));
    text_append(text, bytes, (size_t)extra + 1);
}

// Returns how many bytes the character takes. One that is not well formed is its first byte alone.
static size_t read_character(const uint8_t *bytes, size_t size, uint32_t *code) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    size_t extra = (size_t)(bytes[0] >= 0xc0) + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t whole = bytes[0] & (0x7fU >> extra);
    bool sound = extra > 0 && extra < size;
    for (size_t i = 1; sound && i <= extra; i++) {
        sound = (bytes[i] & 0xc0) == 0x80;
        whole = whole << 6 | (bytes[i] & 0x3f);
    }
    sound = sound && whole >= least[extra] && whole <= LAST_CODE;
    *code = sound ? whole : bytes[0];
    return sound ? extra + 1 : 1;
}

static void append_character(Text *text, uint32_t code) {
    for (int i = 0; i < COUNT_OF(LOOK_ALIKES) && code >= LOOK_ALIKES[i].first; i++) {
        if (code <= LOOK_ALIKES[i].last) {
            if (LOOK_ALIKES[i].plain != INVISIBLE)
                text_append_utf8(text, (uint32_t)LOOK_ALIKES[i].plain);
            return;
        }
    }
    bool is_control = code < 0xa0, is_surrogate = code >> 11 == 0xd800 >> 11;
    if (code >= FIRST_FULL_WIDTH && code <= LAST_FULL_WIDTH)
        text_append_utf8(text, code - FIRST_FULL_WIDTH + '!');
    else
        text_append_utf8(text, is_control || is_surrogate ? REPLACEMENT : code);
}

void text_append_plain(Text *text, const char *bytes, size_t size) {
    const uint8_t *next = (const uint8_t *)bytes, *end = next + size;
    while (next < end) {
        size_t length = 0;
        while (next + length < end && next[length] < 0x80)
            length++;
        if (length) {
            text_append(text, (const char *)next, length);
        } else {
            uint32_t code;
            length = read_character(next, (size_t)(end - next), &code);
            append_character(text, code);
        }
        next += length;
    }
}

char *plain_string(const char *string) {
    Text text = {0};
    text_append(&text, "", 0);
    text_append_plain(&text, string, strlen(string));
    return text.data;
}
