#include "games.h"

#include <stdlib.h>
#include <string.h>

#include "base/diag.h"

static Game *parse_last(const char *text) {
    const char *header = text;
    for (const char *at = text; (at = strstr(at, "\n[")) != NULL;)
        header = ++at;
    char *name = format_string("%.*s", (int)strcspn(header + 1, ":]\n"), header + 1);
    Game *game = game_parse("test.ini", text, strlen(text), name);
    free(name);
    return game;
}

Game *game_for_test(const char *game) {
    Game *loaded = game[0] == '[' ? parse_last(game) : game_load_untuned(game);
    if (!loaded) {
        fail_msg("cannot load %s", game);
        abort();
    }
    return loaded;
}

Table table_open(const char *game, const char *fen) {
    Table table = {.game = game_for_test(game)};
    table.tables = move_tables_new(table.game);
    FenError error;
    if (!fen)
        fen_read_start(&table.position, table.game, table.tables);
    else if (!fen_read(&table.position, table.game, table.tables, fen, &error))
        fail_msg("%s: %s", fen, error.cause);
    return table;
}

void table_close(Table *table) {
    move_tables_free(table->tables);
    game_free(table->game);
}

void table_play(Table *table, const char *moves) {
    char *copy = copy_string(moves);
    for (char *name = strtok(copy, " "); name; name = strtok(NULL, " ")) {
        Move move = {0};
        Undo undo;
        if (!move_parse(&table->position, name, &move))
            fail_msg("%s is not legal", name);
        position_make(&table->position, move, &undo);
    }
    free(copy);
}

void assert_fen(const Table *table, const char *expected) {
    Text fen = {0};
    fen_write(&fen, &table->position);
    assert_string_equal(fen.data, expected);
    text_free(&fen);
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("expected \"%s\" in:\n%s", part, text);
}

void assert_moves(const char *game, const char *fen, const char *prefix, const char *expected) {
    Table table = table_open(game, fen);
    MoveList list = {0};
    moves_add_legal(&table.position, &list);
    char *wanted = format_string(" %s ", expected);
    Text found = {0};
    bool all_wanted = true;
    for (int i = 0; i < list.count; i++) {
        char name[MOVE_TEXT_SIZE];
        if (strncmp(move_name(&table.position, list.moves[i], name), prefix, strlen(prefix)) != 0)
            continue;
        char *word = format_string(" %s ", name);
        all_wanted &= strstr(wanted, word) != NULL;
        text_printf(&found, "%s%s", found.length ? " " : "", name);
        free(word);
    }
    if (!all_wanted || found.length != strlen(expected))
        fail_msg("%s\nexpected: %s\nfound:    %s", game, expected, text_string(&found));
    free(wanted);
    text_free(&found);
    move_list_free(&list);
    table_close(&table);
}

void assert_refused(const char *text, const char *part) {
    Text messages = {0};
    Text *before = diag_capture(&messages);
    Game *game = parse_last(text);
    diag_capture(before);
    if (game)
        fail_msg("accepted:\n%s", text);
    assert_contains(text_string(&messages), part);
    text_free(&messages);
}

int type_named(const Game *game, const char *name) {
    for (int type = 1; type <= game->type_count; type++)
        if (strcmp(game->types[type].name, name) == 0)
            return type;
    fail_msg("no type is named %s", name);
    return EMPTY;
}

int square_named(const Game *game, const char *name) {
    int square = square_parse(game, &name);
    assert_int_not_equal(square, NO_SQUARE);
    return square;
}

uint32_t next_random(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 33);
}
