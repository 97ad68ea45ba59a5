#include "base/ini.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/textfile.h"

// Bounds the memory that a file of very short lines can take.
enum { MAX_ITEMS = 200000, MAX_SECTIONS = 10000, MAX_REPORTS = 10 };

static const char BLANKS[] = " \t";

static char *trim(char *text) {
    text += strspn(text, BLANKS);
    size_t length = strlen(text);
    while (length && strchr(BLANKS, text[length - 1]))
        length--;
    text[length] = '\0';
    return text;
}

static char *unquote(char *value) {
    size_t length = strlen(value);
    if (length < 2 || !strchr("\"'", value[0]) || value[length - 1] != value[0])
        return value;
    value[length - 1] = '\0';
    return trim(value + 1);
}

static void cut_comment(char *line) {
    for (char *at = line; *at; at++)
        if (strchr("#;", *at) && (at == line || strchr(" \t]", at[-1]))) {
            *at = '\0';
            return;
        }
}

// header = "[" name [":" parent] "]"
static void parse_header(IniSection *section, char *text, Place place) {
    *section = (IniSection){.place = place};
    char *close = strchr(text, ']');
    if (!close) {
        diag_error(place_after(place, (ptrdiff_t)strlen(text)), "expected ']'");
        return;
    }
    if (close[1])
        diag_error(place_after(place, close + 1 - text), "unexpected text after ']'");
    *close = '\0';
    char *colon = strchr(text, ':');
    if (colon) {
        *colon = '\0';
        section->parent = trim(colon + 1);
        section->parent_place = place_after(place, section->parent - text);
        if (!*section->parent)
            diag_error(section->parent_place, "expected the parent's name after ':'");
    }
    section->name = trim(text + 1);
    section->place = place_after(place, section->name - text);
    if (!*section->name)
        diag_error(section->place, "expected a name after '['");
}

// entry = key "=" value
static IniEntry parse_entry(char *text, Place place) {
    IniEntry entry = {.key = text, .key_place = place, .value_place = place};
    char *equals = strchr(text, '=');
    if (!equals || equals == text) {
        entry.value_place = place_after(place, (ptrdiff_t)strcspn(text, " \t:="));
        return entry;
    }
    *equals = '\0';
    entry.key = trim(text);
    entry.value = unquote(trim(equals + 1));
    entry.value_place = place_after(place, entry.value - text);
    return entry;
}

static size_t count_items(const char *lines, bool headers) {
    size_t count = 0;
    for (const char *line = lines; *line; line = strchr(line, '\n') + 1) {
        char first = line[strspn(line, BLANKS)];
        count += !strchr("#;\n", first) && (first == '[') == headers;
    }
    return count;
}

static void parse_lines(Ini *ini) {
    int errors = diag_error_count();
    IniEntry *next_entry = ini->entries;
    Place place = {.file = ini->path};
    for (size_t start = 0; ini->lines[start];) {
        size_t end = start + strcspn(ini->lines + start, "\n");
        ini->lines[end] = ini->words[end] = '\0';
        cut_comment(ini->words + start);
        char *text = trim(ini->words + start);
        place.source = ini->lines + start;
        place.line++;
        place.column = (int)(text - (ini->words + start)) + 1;
        start = end + 1;

        if (*text == '[') {
            IniSection *section = &ini->sections[ini->section_count++];
            parse_header(section, text, place);
            section->entries = next_entry;
        } else if (*text && ini->section_count) {
            *next_entry++ = parse_entry(text, place);
            ini->sections[ini->section_count - 1].entry_count++;
        } else if (*text) {
            diag_error(place, "expected a section, such as [name], before this line");
            return;
        }
        if (diag_error_count() - errors >= MAX_REPORTS)
            return;
    }
}

// Takes over `lines`.
static Ini *parse(const char *path, char *lines) {
    if (!lines)
        return NULL;
    int errors = diag_error_count();
    Ini *ini = allocate(1, sizeof *ini);
    ini->path = copy_string(path);
    ini->lines = lines;
    size_t sections = count_items(lines, true);
    size_t entries = count_items(lines, false);
    if (sections + entries > MAX_ITEMS) {
        diag_error((Place){.file = path}, "more than the limit of %d sections and keys", MAX_ITEMS);
    } else if (sections > MAX_SECTIONS) {
        diag_error((Place){.file = path}, "more than the limit of %d sections", MAX_SECTIONS);
    } else {
        ini->words = copy_string(lines);
        ini->sections = allocate(sections, sizeof *ini->sections);
        ini->entries = allocate(entries, sizeof *ini->entries);
        parse_lines(ini);
    }
    if (diag_error_count() == errors)
        return ini;
    ini_free(ini);
    return NULL;
}

Ini *ini_read(const char *path) {
    return parse(path, textfile_read(path));
}

Ini *ini_parse(const char *path, const char *bytes, size_t size) {
    return parse(path, textfile_decode(path, bytes, size));
}

void ini_free(Ini *ini) {
    if (!ini)
        return;
    free(ini->path);
    free(ini->sections);
    free(ini->entries);
    free(ini->lines);
    free(ini->words);
    free(ini);
}

bool ini_section_ok(const IniSection *section) {
    int faults = 0;
    for (int i = 0; i < section->entry_count && faults < MAX_REPORTS; i++)
        if (!section->entries[i].value) {
            diag_error(section->entries[i].value_place, "expected 'key = value'");
            faults++;
        }
    return faults == 0;
}

const IniSection *ini_section(const Ini *ini, const char *name) {
    for (int i = ini->section_count - 1; i >= 0; i--)
        if (strcasecmp(ini->sections[i].name, name) == 0)
            return &ini->sections[i];
    return NULL;
}

const IniEntry *ini_entry(const IniSection *section, const char *key) {
    for (int i = section->entry_count - 1; i >= 0; i--)
        if (section->entries[i].value && strcasecmp(section->entries[i].key, key) == 0)
            return &section->entries[i];
    return NULL;
}

void ini_unknown_key(const IniEntry *entry, const char *const *known, int known_count) {
    Nearest nearest = {.word = entry->key};
    for (int i = 0; i < known_count; i++)
        nearest_offer(&nearest, known[i]);
    diag_unknown(entry->key_place, "key", &nearest);
}

bool ini_bool(const IniEntry *entry, bool *result) {
    static const char *const words[] = {"true", "false"};
    int choice = 0;
    if (!ini_choice(entry, words, COUNT_OF(words), &choice))
        return false;
    *result = choice == 0;
    return true;
}

bool ini_int(const IniEntry *entry, int low, int high, int *result) {
    char *end = NULL;
    long long value = strtoll(entry->value, &end, 10);
    if (end == entry->value || *end || value < low || value > high) {
        diag_error(entry->value_place, "%s must be a whole number from %d to %d", entry->key, low,
                   high);
        return false;
    }
    *result = (int)value;
    return true;
}

bool ini_choice(const IniEntry *entry, const char *const *choices, int count, int *result) {
    for (int i = 0; i < count; i++)
        if (strcasecmp(entry->value, choices[i]) == 0) {
            *result = i;
            return true;
        }
    Text list = {0};
    for (int i = 0; i < count; i++) {
        if (i)
            text_printf(&list, "%s", i + 1 < count ? ", " : " or ");
        text_printf(&list, "%s", choices[i]);
    }
    diag_error(entry->value_place, "%s must be %s", entry->key, text_string(&list));
    text_free(&list);
    return false;
}
