// The INI syntax of game and FPGA descriptions: `[name]` or `[name:parent]`, then `key = value`
// lines. `#` or `;` starts a comment at the start of a line or after a blank.
#pragma once

#include <stdbool.h>

#include "base/diag.h"

typedef struct {
    const char *key;
    const char *value; // without blanks or quotes around it; null if there is no `=`
    Place key_place, value_place;
} IniEntry;

typedef struct {
    const char *name;
    const char *parent; // or null
    Place place, parent_place;
    int entry_count;
    const IniEntry *entries; // in the file's order, repeated keys included
} IniSection;

typedef struct {
    char *path;
    int section_count;
    IniSection *sections;

    // Storage for the above.
    IniEntry *entries;
    char *lines, *words;
} Ini;

// Null after error messages. A faulty line within a section is left to ini_section_ok, so that it
// does not spoil the other sections.
Ini *ini_read(const char *path);
Ini *ini_parse(const char *path, const char *bytes, size_t size);
void ini_free(Ini *ini);

// Reports the section's lines that are not `key = value`.
bool ini_section_ok(const IniSection *section);

// These ignore letter case, and give the last match or null.
const IniSection *ini_section(const Ini *ini, const char *name);
const IniEntry *ini_entry(const IniSection *section, const char *key);

// Reports the entry's key as unknown, and suggests the nearest of `known`.
void ini_unknown_key(const IniEntry *entry, const char *const *known, int known_count);

// These report a bad value, leave the result alone and return false.
bool ini_bool(const IniEntry *entry, bool *result);
bool ini_int(const IniEntry *entry, int low, int high, int *result);
bool ini_choice(const IniEntry *entry, const char *const *choices, int count, int *result);
