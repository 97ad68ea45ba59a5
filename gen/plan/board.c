#include "plan/board.h"

#include <ctype.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/embedded.h"
#include "base/ini.h"
#include "base/memory.h"

#define FOLDER "boards/fpga/"

typedef enum { TITLE, WORD, PIN, PINS, COUNT, MHZ, FLAG, LEVEL, FAMILY } ValueKind;

typedef struct {
    const char *name;
    size_t offset;
    ValueKind kind;
    bool required;
} Key;

static const Key keys[] = {
    {"title", offsetof(Board, title), TITLE, false},
    {"family", offsetof(Board, family), FAMILY, true},
    {"device", offsetof(Board, device), WORD, true},
    {"package", offsetof(Board, package), WORD, true},
    {"speed", offsetof(Board, speed), WORD, false},
    {"luts", offsetof(Board, luts), COUNT, true},
    {"blockRams", offsetof(Board, block_rams), COUNT, true},
    {"oscillator", offsetof(Board, oscillator), PIN, true},
    {"oscillatorMHz", offsetof(Board, oscillator_mhz), MHZ, true},
    {"oscillatorOnPllPad", offsetof(Board, oscillator_on_pll_pad), FLAG, false},
    {"clockMHz", offsetof(Board, clock_mhz), MHZ, true},
    {"uartRx", offsetof(Board, uart_rx), PIN, true},
    {"uartTx", offsetof(Board, uart_tx), PIN, true},
    {"leds", offsetof(Board, leds), PINS, false},
    {"ledsLit", offsetof(Board, leds_lit_high), LEVEL, false},
    {"button", offsetof(Board, button), PIN, false},
    {"buttonPressed", offsetof(Board, button_pressed_high), LEVEL, false},
    {"ioType", offsetof(Board, io_type), WORD, false},
    {"buttonIoType", offsetof(Board, button_io_type), WORD, false},
    {"reserved", offsetof(Board, reserved), PINS, false},
    {"loader", offsetof(Board, loader), WORD, true},
    {"flashMHz", offsetof(Board, flash_mhz), WORD, false},
};

static const char *const family_names[] = {"ice40", "ecp5"};

const char *family_name(Family family) {
    return family_names[family];
}

bool board_shipped_name(int index, Word name) {
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        if (strncmp(file->path, FOLDER, strlen(FOLDER)) != 0 || index-- > 0)
            continue;
        const char *base = file->path + strlen(FOLDER);
        snprintf(name, WORD_SIZE, "%.*s", (int)strcspn(base, "."), base);
        return true;
    }
    return false;
}

static bool read_word(Word word, const char *text, size_t length, Place place) {
    for (size_t i = 0; i < length; i++) {
        if (!isalnum((unsigned char)text[i]) && (i == 0 || !strchr("_.-", text[i]))) {
            diag_error(place_after(place, (ptrdiff_t)i),
                       "expected a letter or digit, followed by letters, digits, _ . or -");
            return false;
        }
    }
    if (length >= WORD_SIZE) {
        diag_error(place, "this is longer than %d characters", WORD_SIZE - 1);
        return false;
    }
    snprintf(word, WORD_SIZE, "%.*s", (int)length, text);
    return true;
}

static void read_pins(PinList *list, const IniEntry *entry) {
    list->count = 0;
    for (const char *pin = entry->value; *pin; pin += strspn(pin, " \t")) {
        Place place = place_after(entry->value_place, pin - entry->value);
        if (list->count == MAX_PINS) {
            diag_error(place, "more than %d pins", MAX_PINS);
            return;
        }
        size_t length = strcspn(pin, " \t");
        read_word(list->pins[list->count++], pin, length, place);
        pin += length;
    }
}

static void read_mhz(double *mhz, const IniEntry *entry) {
    char *end;
    *mhz = strtod(entry->value, &end);
    if (*end || !(*mhz >= 1 && *mhz <= 400))
        diag_error(entry->value_place, "expected a frequency in MHz, from 1 to 400");
}

static void read_value(Board *board, const Key *key, const IniEntry *entry) {
    static const char *const levels[] = {"low", "high"};
    void *field = (char *)board + key->offset;
    int choice = 0;
    switch (key->kind) {
    case TITLE:
        snprintf(field, TITLE_SIZE, "%s", entry->value);
        break;
    case WORD:
    case PIN:
        if (key->required && !*entry->value)
            diag_error(entry->value_place, "'%s' needs a value", key->name);
        read_word(field, entry->value, strlen(entry->value), entry->value_place);
        break;
    case PINS:
        read_pins(field, entry);
        break;
    case COUNT:
        ini_int(entry, 1, 1000000, field);
        break;
    case MHZ:
        read_mhz(field, entry);
        break;
    case FLAG:
        ini_bool(entry, field);
        break;
    case LEVEL:
        ini_choice(entry, levels, COUNT_OF(levels), &choice);
        *(bool *)field = choice;
        break;
    case FAMILY:
        ini_choice(entry, family_names, COUNT_OF(family_names), &choice);
        *(Family *)field = (Family)choice;
        break;
    }
}

static void read_entry(Board *board, const IniEntry *entry) {
    const char *names[COUNT_OF(keys)];
    for (int i = 0; i < COUNT_OF(keys); i++) {
        if (strcasecmp(keys[i].name, entry->key) == 0) {
            read_value(board, &keys[i], entry);
            return;
        }
        names[i] = keys[i].name;
    }
    ini_unknown_key(entry, names, COUNT_OF(keys));
}

// Reports a pin that has two uses, being reserved among them.
static void check_pins(const Board *board, Place place) {
    const char *pins[COUNT_OF(keys) + 2 * MAX_PINS], *uses[COUNT_OF(pins)];
    int count = 0;
    for (const Key *key = keys; key < keys + COUNT_OF(keys); key++) {
        const void *field = (const char *)board + key->offset;
        const PinList *list = key->kind == PINS ? field : NULL;
        int listed = list ? list->count : key->kind == PIN && *(const char *)field;
        for (int i = 0; i < listed; i++, count++) {
            pins[count] = list ? list->pins[i] : field;
            uses[count] = key->name;
        }
    }
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++)
            if (strcasecmp(pins[i], pins[j]) == 0)
                diag_error(place, "pin %s is in both '%s' and '%s'", pins[i], uses[j], uses[i]);
}

static Ini *open_shipped(const char *name, Place place) {
    char *path = format_string(FOLDER "%s.ini", name);
    const EmbeddedFile *file = embedded_find(path);
    free(path);
    if (file)
        return ini_parse(file->path, file->text, file->size);

    Nearest nearest = {.word = name};
    Word known;
    for (int i = 0; board_shipped_name(i, known); i++)
        nearest_offer(&nearest, known);
    diag_unknown(place, "board", &nearest);
    return NULL;
}

// Frees `ini`. A parent is always a shipped board, so there can be no cycle.
static bool read_board(Board *board, Ini *ini) {
    if (!ini)
        return false;
    int errors = diag_error_count();
    const IniSection *section = ini->sections;
    if (ini->section_count != 1) {
        diag_error((Place){.file = ini->path}, "a board's file has exactly one [section]");
    } else if (ini_section_ok(section) &&
               (!section->parent ||
                read_board(board, open_shipped(section->parent, section->parent_place)))) {
        read_word(board->name, section->name, strlen(section->name), section->place);
        for (int i = 0; i < section->entry_count; i++)
            read_entry(board, &section->entries[i]);
        for (int i = 0; i < COUNT_OF(keys); i++)
            if (keys[i].required && !section->parent && !ini_entry(section, keys[i].name))
                diag_error(section->place, "this board has no '%s'", keys[i].name);
        if (diag_error_count() == errors)
            check_pins(board, section->place);
    }
    ini_free(ini);
    return diag_error_count() == errors;
}

bool board_load(Board *board, const char *spec) {
    *board = (Board){.io_type = "LVCMOS33", .leds_lit_high = true};
    return read_board(board, strpbrk(spec, "./") ? ini_read(spec) : open_shipped(spec, (Place){0}));
}
