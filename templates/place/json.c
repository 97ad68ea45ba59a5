#include "json.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support.h"

enum { MAX_DEPTH = 32 };

typedef struct {
    char *at;
} Reader;

static char *read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (size < 0 || fseek(file, 0, SEEK_SET) != 0)
        fail("cannot read ", path);
    char *text = ALLOCATE(char, size);
    if (fread(text, 1, (size_t)size, file) != (size_t)size || fclose(file) != 0)
        fail("cannot read ", path);
    return text;
}

static Json *new_value(const char *key, JsonKind kind) {
    Json *value = allocate(0, sizeof(Json));
    *value = (Json){.kind = kind, .key = key, .text = ""};
    return value;
}

static char peek(Reader *reader) {
    reader->at += strspn(reader->at, " \t\r\n");
    return *reader->at;
}

static void expect(Reader *reader, char wanted) {
    if (peek(reader) != wanted)
        fail("the netlist is damaged or cut short", "");
    reader->at++;
}

static const char *read_string(Reader *reader) {
    expect(reader, '"');
    char *text = reader->at;
    while (*reader->at && *reader->at != '"')
        reader->at += reader->at[0] == '\\' && reader->at[1] ? 2 : 1;
    expect(reader, '"');
    reader->at[-1] = '\0';
    return text;
}

static Json *read_value(Reader *reader, int depth);

static Json *read_members(Reader *reader, char closing, int depth) {
    Json *first = NULL, **last = &first;
    reader->at++;
    while (peek(reader) != closing) {
        if (first)
            expect(reader, ',');
        const char *key = "";
        if (closing == '}') {
            key = read_string(reader);
            expect(reader, ':');
        }
        Json *member = read_value(reader, depth + 1);
        member->key = key;
        *last = member;
        last = &member->next;
    }
    reader->at++;
    return first;
}

static Json *read_value(Reader *reader, int depth) {
    if (depth > MAX_DEPTH)
        fail("the netlist is nested too deeply", "");
    char opening = peek(reader);
    Json *value = new_value("", JSON_STRING);
    if (opening == '{' || opening == '[') {
        value->kind = opening == '{' ? JSON_OBJECT : JSON_ARRAY;
        value->first = read_members(reader, opening == '{' ? '}' : ']', depth);
    } else if (opening == '-' || (opening >= '0' && opening <= '9')) {
        value->kind = JSON_NUMBER;
        value->number = strtol(reader->at, &reader->at, 10);
    } else {
        value->text = read_string(reader);
    }
    return value;
}

Json *json_read(const char *path) {
    return read_value(&(Reader){read_file(path)}, 0);
}

static void write_value(const Json *value, FILE *file) {
    if (value->kind == JSON_STRING) {
        fprintf(file, "\"%s\"", value->text);
    } else if (value->kind == JSON_NUMBER) {
        fprintf(file, "%ld", value->number);
    } else {
        bool keyed = value->kind == JSON_OBJECT;
        fputc(keyed ? '{' : '[', file);
        JSON_EACH(member, value) {
            if (keyed)
                fprintf(file, "\n\"%s\":", member->key);
            write_value(member, file);
            if (member->next)
                fputc(',', file);
        }
        fputc(keyed ? '}' : ']', file);
    }
}

void json_write(const Json *value, const char *path) {
    FILE *file = fopen(path, "wb");
    if (file)
        write_value(value, file);
    if (!file || ferror(file) || fclose(file) != 0)
        fail("cannot write ", path);
}

Json *json_get(const Json *object, const char *key) {
    static Json missing = {.key = "", .text = ""};
    JSON_EACH(member, object) {
        if (strcmp(member->key, key) == 0)
            return member;
    }
    return &missing;
}

Json *json_add(Json *parent, const char *key, JsonKind kind) {
    if (parent->kind != JSON_OBJECT && parent->kind != JSON_ARRAY)
        fail("the netlist has no place for ", key);
    Json *member = new_value(key, kind);
    member->next = parent->first;
    parent->first = member;
    return member;
}
