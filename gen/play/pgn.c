#include "play/pgn.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/diag.h"
#include "base/disk.h"
#include "base/memory.h"
#include "gui/xboard_names.h"
#include "model/fen.h"
#include "play/san.h"

enum { LINE_WIDTH = 79 };

#define FIRST_TAG "[Event \""

bool pgn_open(PgnFile *file, const char *path, const Game *game) {
    if (file->path && strcmp(file->path, path) == 0)
        return true;
    Text earlier = {0};
    disk_read(path, &earlier);
    if (earlier.length && !strstr(earlier.data, FIRST_TAG)) {
        diag_error((Place){.file = path}, "it exists and is not PGN, so it is left alone");
        text_free(&earlier);
        return false;
    }
    pgn_close(file);
    *file = (PgnFile){copy_string(path), xboard_name_by_rules(game), earlier};
    return true;
}

void pgn_close(PgnFile *file) {
    free(file->path);
    free(file->variant);
    text_free(&file->earlier);
    *file = (PgnFile){0};
}

void pgn_keep(PgnFile *file) {
    text_free(&file->earlier);
    if (file->path)
        disk_read(file->path, &file->earlier);
}

static void append_tag(Text *text, const char *name, const char *value) {
    text_printf(text, "[%s \"", name);
    for (; *value; value++)
        text_printf(text, "%s%c", strchr("\"\\", *value) ? "\\" : "",
                    iscntrl((unsigned char)*value) ? ' ' : *value);
    text_printf(text, "\"]\n");
}

// Readers take a record without the Variant tag for the usual game.
static void append_rules(Text *text, const Position *start, const char *known) {
    const Game *game = start->game;
    if (!known || strcmp(known, XBOARD_USUAL) != 0)
        append_tag(text, "Variant", known ? known : game->name);

    Position usual;
    fen_read_start(&usual, game, start->tables);
    Text fen = {0}, usual_fen = {0};
    fen_write(&fen, start);
    fen_write(&usual_fen, &usual);
    if (!known || game->shuffled_castling || strcmp(fen.data, usual_fen.data) != 0) {
        append_tag(text, "SetUp", "1");
        append_tag(text, "FEN", fen.data);
    }
    text_free(&fen);
    text_free(&usual_fen);
}

// Appends the words, which it empties, on a new line if they do not fit on the last.
static void append_wrapped(Text *text, Text *words) {
    size_t column = strlen(strrchr(text->data, '\n') + 1);
    const char *gap = !column ? "" : column + 1 + words->length > LINE_WIDTH ? "\n" : " ";
    text_printf(text, "%s%s", gap, words->data);
    text_free(words);
}

static void append_moves(Text *text, const Record *record, Verdict verdict) {
    Text words = {0};
    for (int ply = 0; ply < record->count; ply++) {
        Position *position = &record->positions[ply];
        char name[MOVE_TEXT_SIZE];
        if (position->side == WHITE || ply == 0)
            text_printf(&words, "%d%s ", position->move_number,
                        position->side == WHITE ? "." : "...");
        text_printf(&words, "%s", san_name(position, record->moves[ply], name));
        append_wrapped(text, &words);
    }
    if (verdict.reason) {
        text_printf(&words, "{");
        verdict_explain(&words, verdict);
        text_printf(&words, "} ");
    }
    text_printf(&words, "%s", verdict_score(verdict));
    append_wrapped(text, &words);
    text_printf(text, "\n");
}

bool pgn_save(const PgnFile *file, const Record *record, const char *const players[SIDES],
              Verdict verdict) {
    char date[sizeof "yyyy.mm.dd"];
    time_t now = time(NULL);
    strftime(date, sizeof date, "%Y.%m.%d", localtime(&now));

    Text text = {0};
    text_append(&text, text_string(&file->earlier), file->earlier.length);
    text_printf(&text, "%s" FIRST_TAG "Casual game\"]\n", text.length ? "\n" : "");
    append_tag(&text, "Site", "?");
    append_tag(&text, "Date", date);
    append_tag(&text, "Round", "-");
    append_tag(&text, "White", players[WHITE]);
    append_tag(&text, "Black", players[BLACK]);
    append_tag(&text, "Result", verdict_score(verdict));
    append_rules(&text, &record->positions[0], file->variant);
    text_printf(&text, "\n");
    append_moves(&text, record, verdict);
    bool ok = disk_write(file->path, &text);
    text_free(&text);
    return ok;
}
