// Just enough JSON for netlists, so that the placer needs nothing but a C compiler.
#pragma once

typedef enum { JSON_STRING, JSON_NUMBER, JSON_ARRAY, JSON_OBJECT } JsonKind;

typedef struct Json {
    JsonKind kind;
    const char *key;  // within an object
    const char *text; // of a string, with its escapes as they were written; otherwise empty
    long number;
    struct Json *first, *next;
} Json;

Json *json_read(const char *path);
void json_write(const Json *value, const char *path);

// What is missing reads as an empty string.
Json *json_get(const Json *object, const char *key);

// Puts a new first member into an object or an array.
Json *json_add(Json *parent, const char *key, JsonKind kind);

#define JSON_EACH(member, parent)                                                                  \
    for (Json * (member) = (parent)->first; (member); (member) = (member)->next)
