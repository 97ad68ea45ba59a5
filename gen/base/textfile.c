#include "base/textfile.h"

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "base/diag.h"
#include "base/plain.h"

static uint32_t utf16_unit(const char *bytes, bool big_endian) {
    return (uint32_t)(uint8_t)bytes[!big_endian] << 8 | (uint8_t)bytes[big_endian];
}

static void append_utf16(Text *text, const char *bytes, size_t size, bool big_endian) {
    for (size_t i = 0; i + 1 < size; i += 2) {
        uint32_t code = utf16_unit(bytes + i, big_endian);
        if ((code & 0xfc00) == 0xd800 && i + 3 < size) {
            i += 2;
            code = 0x10000 + ((code & 0x3ff) << 10 | (utf16_unit(bytes + i, big_endian) & 0x3ff));
        }
        text_append_utf8(text, code);
    }
}

// Without a byte-order mark, UTF-16 shows by the zero half of its first character.
static void append_as_utf8(Text *text, const char *bytes, size_t size) {
    bool even = size >= 2 && size % 2 == 0;
    if (even && (utf16_unit(bytes, false) == 0xfeff || (bytes[0] && !bytes[1])))
        append_utf16(text, bytes, size, false);
    else if (even && (utf16_unit(bytes, true) == 0xfeff || (!bytes[0] && bytes[1])))
        append_utf16(text, bytes, size, true);
    else
        text_append(text, bytes, size);
}

static bool append_lines(Text *lines, const char *name, const char *next, const char *end) {
    for (int line = 1; next < end; line++) {
        size_t length = strcspn(next, "\r\n");
        Place place = {.file = name, .line = line};
        if (next + length < end && !next[length]) {
            diag_error(place, "not a text file: it holds a zero byte");
            return false;
        }
        if (length > MAX_LINE_BYTES) {
            diag_error(place, "the line is longer than the limit of %d bytes", MAX_LINE_BYTES);
            return false;
        }
        text_append_plain(lines, next, length);
        text_append(lines, "\n", 1);
        next += length;
        if (next < end)
            next += strncmp(next, "\r\n", 2) == 0 ? 2 : 1;
    }
    return true;
}

char *textfile_decode(const char *name, const char *bytes, size_t size) {
    if (size > MAX_FILE_BYTES) {
        diag_error((Place){.file = name}, "the file is larger than the limit of %d MiB",
                   MAX_FILE_BYTES >> 20);
        return NULL;
    }
    Text utf8 = {0};
    append_as_utf8(&utf8, bytes, size);
    const char *start = text_string(&utf8);

    Text lines = {0};
    text_append(&lines, "", 0);
    if (!append_lines(&lines, name, start, start + utf8.length))
        text_free(&lines);
    text_free(&utf8);
    return lines.data;
}

char *textfile_read(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        diag_error((Place){.file = path}, "cannot open the file: %s", strerror(errno));
        return NULL;
    }
    Text bytes = {0};
    while (bytes.length <= MAX_FILE_BYTES && !feof(file) && !ferror(file)) {
        char block[1 << 14];
        text_append(&bytes, block, fread(block, 1, sizeof block, file));
    }
    char *text = NULL;
    if (ferror(file))
        diag_error((Place){.file = path}, "cannot read the file: %s", strerror(errno));
    else
        text = textfile_decode(path, text_string(&bytes), bytes.length);
    fclose(file);
    text_free(&bytes);
    return text;
}
