#include "rules/weights/search.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "rules/parse/keys.h"
#include "spec/search_parameters.h"

#define ORIGIN_KEY "origin"

// Settings are numbered: the parameters, and then the parts.
enum { FIRST_PART = SEARCH_PARAMETER_COUNT, SETTINGS = FIRST_PART + SEARCH_PART_COUNT, NONE = -1 };

bool search_uses(unsigned parts, int parameter) {
    unsigned users = search_parameter_facts[parameter].parts;
    return !users || users & parts;
}

static const char *name_of(int setting) {
    return setting < FIRST_PART ? search_parameter_facts[setting].name
                                : search_part_facts[setting - FIRST_PART].name;
}

// A part answers to its key in descriptions too.
static int find_setting(const IniEntry *entry) {
    Nearest nearest = {.word = entry->key};
    for (int setting = 0; setting < SETTINGS; setting++) {
        if (strcasecmp(entry->key, name_of(setting)) == 0 ||
            (setting >= FIRST_PART &&
             strcasecmp(entry->key, KEYS[KEY_FIRST_SEARCH_PART + setting - FIRST_PART].name) == 0))
            return setting;
        nearest_offer(&nearest, name_of(setting));
    }
    diag_unknown(entry->key_place, "setting of the search", &nearest);
    return NONE;
}

static bool read_value(const IniEntry *entry, int setting, int *value) {
    if (setting < FIRST_PART)
        return ini_int(entry, search_parameter_facts[setting].least,
                       search_parameter_facts[setting].most, value);
    bool on = false, ok = ini_bool(entry, &on);
    *value = on;
    return ok;
}

static unsigned part_of(int setting) {
    return setting < FIRST_PART ? 0 : 1U << (setting - FIRST_PART);
}

static void apply(Game *game, int setting, int value) {
    if (setting < FIRST_PART)
        game->search_values[setting] = value;
    else if (value)
        game->search_parts |= part_of(setting) & game->allowed_parts;
    else
        game->search_parts &= ~part_of(setting);
}

static bool change(Game *game, char *words) {
    IniEntry entry = {.key = strsep(&words, "=")};
    entry.value = words ? words : "";
    int setting = find_setting(&entry), value = 0;
    if (setting == NONE || !read_value(&entry, setting, &value))
        return false;
    if (setting < FIRST_PART ? !search_uses(game->allowed_parts, setting)
                             : value && !(part_of(setting) & game->allowed_parts)) {
        diag_error((Place){0}, "the rules or the description of %s leave no use for %s", game->name,
                   entry.key);
        return false;
    }
    apply(game, setting, value);
    return true;
}

bool search_settings_change(Game *game, const char *settings) {
    char *copy = copy_string(settings), *rest = copy;
    bool ok = true;
    while (ok && rest)
        ok = change(game, strsep(&rest, ","));
    free(copy);
    return ok;
}

bool search_section_read(Game *game, const IniSection *section) {
    bool seen[SETTINGS] = {false};
    for (int i = 0; i < section->entry_count; i++) {
        const IniEntry *entry = &section->entries[i];
        if (strcasecmp(entry->key, ORIGIN_KEY) == 0) {
            snprintf(game->search_origin, sizeof game->search_origin, "%s", entry->value);
            continue;
        }
        int setting = find_setting(entry), value = 0;
        if (setting == NONE || !read_value(entry, setting, &value))
            return false;
        if (seen[setting]) {
            diag_error(entry->key_place, "repeated key '%s'", entry->key);
            return false;
        }
        seen[setting] = true;
        if (setting >= FIRST_PART || !game->states_value[setting])
            apply(game, setting, value);
    }
    return true;
}

static bool is_changed(const Game *game, int setting) {
    if (setting < FIRST_PART)
        return !game->states_value[setting] &&
               game->search_values[setting] != search_parameter_facts[setting].preset;
    unsigned unusual = game->search_parts ^ (game->allowed_parts & ~(unsigned)SEARCH_OPTIONAL);
    return part_of(setting) & game->allowed_parts & unusual;
}

bool search_settings_changed(const Game *game) {
    for (int setting = 0; setting < SETTINGS; setting++)
        if (is_changed(game, setting))
            return true;
    return false;
}

void search_section_write(Text *text, const Game *game) {
    if (!search_settings_changed(game))
        return;
    text_printf(text, "\n[" SEARCH_SECTION "]\n");
    if (*game->search_origin)
        text_printf(text, ORIGIN_KEY " = %s\n", game->search_origin);
    for (int setting = 0; setting < SETTINGS; setting++) {
        if (!is_changed(game, setting))
            continue;
        if (setting < FIRST_PART)
            text_printf(text, "%s = %d\n", name_of(setting), game->search_values[setting]);
        else
            text_printf(text, "%s = %s\n", name_of(setting),
                        part_of(setting) & game->search_parts ? "true" : "false");
    }
}

static bool is_comment(const char *line) {
    char first = line[strspn(line, " \t")];
    return first == '#' || first == ';';
}

// The user's comments stay, even those within the old section.
void search_section_replace(Text *text, const char *file, const Game *game) {
    Ini *ini = ini_parse("weights", file, strlen(file));
    bool within = false;
    for (int number = 1, next = 0; *file; number++) {
        if (ini && next < ini->section_count && ini->sections[next].place.line == number)
            within = strcasecmp(ini->sections[next++].name, SEARCH_SECTION) == 0;
        int length = (int)strcspn(file, "\n");
        if (!within || is_comment(file))
            text_printf(text, "%.*s\n", length, file);
        file += length + (file[length] == '\n');
    }
    ini_free(ini);
    while (text->length > 1 && strcmp(text->data + text->length - 2, "\n\n") == 0)
        text->data[--text->length] = '\0';
    search_section_write(text, game);
}
