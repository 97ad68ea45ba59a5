// xboard's commands.
#include "gui/xboard.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/diag.h"
#include "base/memory.h"
#include "gui/dialect.h"
#include "gui/xboard_teach.h"

// xboard's own time control, until it names another.
enum { USUAL_SESSION_MOVES = 40, USUAL_BASE_MS = 5 * 60 * 1000 };

#define LONGEST_SECONDS 1e9

void xboard_send_errors(Xboard *xboard) {
    gui_send_errors(xboard->gui, "tellusererror ");
}

static Position *position_of(const Xboard *xboard) {
    return record_position(&xboard->player->record);
}

// ---- Games

static bool is_offered(const Xboard *xboard, int index) {
    // An engine that does not offer the usual game has xboard start with the first that it does.
    if (index && !xboard->gui->variants.all[index].file &&
        strcmp(xboard->names[0].name, XBOARD_USUAL) != 0)
        return false;
    for (int i = 0; i < index; i++)
        if (strcmp(xboard->names[i].name, xboard->names[index].name) == 0)
            return false;
    return true;
}

static void send_features(Xboard *xboard) {
    puts("feature done=0");
    puts("feature myname=\"" PLAYER_NAME "\" ping=1 setboard=1 usermove=1 playother=1 analyze=1 "
         "nps=1 highlight=1 colors=0 draw=0 sigint=0 sigterm=0");
    printf("feature option=\"MoveOverhead -spin %" PRId64 " 0 %d\"\n", xboard->player->overhead_ms,
           MOST_OVERHEAD_MS);
    printf("feature variants=\"");
    for (int i = 0; i < xboard->gui->variants.count; i++)
        if (is_offered(xboard, i))
            printf("%s%s", i ? "," : "", xboard->names[i].name);
    puts("\"");
    player_wake(xboard->player);
    xboard_send_errors(xboard);
    puts("feature done=1");
}

static void change_position(Xboard *xboard, bool ok) {
    xboard->position_refused = !ok;
    xboard->expected = (Move){0};
    xboard->session_start = 0;
    xboard->on_move = false;
}

static void start_game(Xboard *xboard, const Variant *variant) {
    xboard->game_is_pending = false;
    change_position(xboard, variant && gui_choose_variant(xboard->gui, variant) &&
                                player_set_position(xboard->player, NULL));
    player_forget(xboard->player);
}

void xboard_settle_game(Xboard *xboard) {
    if (xboard->game_is_pending)
        start_game(xboard, &xboard->gui->variants.all[0]);
}

static void start_anew(Xboard *xboard) {
    change_position(xboard, true);
    xboard->game_is_pending = true;
    xboard->side = xboard->analyzing ? NOBODY : BLACK;
    xboard->against_engine = false;
    xboard->depth = 0;
    xboard->time.remaining = xboard->base_time;
    xboard->player->nodes_per_second = 0;
}

static bool choose_variant(Xboard *xboard, const char *name) {
    const Variants *variants = &xboard->gui->variants;
    int index = 0;
    while (index < variants->count && strcasecmp(xboard->names[index].name, name) != 0)
        index++;
    const Variant *variant =
        index < variants->count ? &variants->all[index] : variants_find(variants, name);
    start_game(xboard, variant);
    if (!xboard->position_refused && !xboard->names[variant - variants->all].known)
        xboard_teach(position_of(xboard));
    return variant != NULL;
}

static bool set_board(Xboard *xboard, const char *fen) {
    change_position(xboard, player_set_position(xboard->player, fen));
    if (xboard->position_refused)
        gui_send_errors(xboard->gui, "tellusererror Illegal position: ");
    return true;
}

// ---- Moves

bool xboard_claim_result(Xboard *xboard) {
    Verdict verdict = record_verdict(&xboard->player->record);
    if (!verdict.reason)
        return false;
    // Between two engines xboard forfeits a claim that it cannot check, as in a game that it was
    // taught. There the loser owns up, and a draw is agreed.
    const Gui *gui = xboard->gui;
    if (xboard->against_engine && !xboard->names[gui->variant - gui->variants.all].known &&
        verdict.winner != !xboard->side) {
        if (verdict.winner == NOBODY)
            puts("offer draw");
        return true;
    }
    Text reason = {0};
    verdict_explain(&reason, verdict);
    printf("%s {%s}\n", verdict_score(verdict), text_string(&reason));
    text_free(&reason);
    return true;
}

bool xboard_parse_move(Position *position, const char *text, Move *move) {
    if (line_is(text, "usermove"))
        text += strlen("usermove") + (text[strlen("usermove")] == ' ');
    // A promotion that is declined ends in =.
    size_t length = strlen(text);
    char *name = format_string("%.*s", (int)length - (length && text[length - 1] == '='), text);
    bool found = dialect_parse(DIALECT_XBOARD, position, name, move);
    free(name);
    return found;
}

static bool play_move(Xboard *xboard, const char *name) {
    Move move;
    if (xboard->position_refused || !game_has_room(xboard->player->record.count) ||
        !xboard_parse_move(position_of(xboard), name, &move)) {
        printf("Illegal move: %.80s\n", name);
        return true;
    }
    record_play(&xboard->player->record, move);
    xboard->expected = (Move){0};
    xboard->on_move = xboard->side != NOBODY && !xboard_claim_result(xboard) &&
                      position_of(xboard)->side == xboard->side;
    return true;
}

static void take_back(Xboard *xboard, int plies, const char *command) {
    if (xboard->player->record.count < plies) {
        printf("Error (command not legal now): %s\n", command);
        return;
    }
    record_take_back(&xboard->player->record, plies);
    xboard->expected = (Move){0};
    xboard->on_move = false;
}

static void undo(Xboard *xboard) {
    take_back(xboard, 1, "undo");
}

static void remove_moves(Xboard *xboard) {
    take_back(xboard, 2, "remove");
}

static bool lift(Xboard *xboard, const char *name) {
    const Game *game = xboard->player->game;
    for (int square = 0; square < game->square_count && !xboard->position_refused; square++) {
        char text[SQUARE_TEXT_SIZE];
        if (strcmp(name, dialect_square(DIALECT_XBOARD, game, square, text)) == 0)
            xboard_highlight(position_of(xboard), square);
    }
    return true;
}

// ---- Modes

static void force(Xboard *xboard) {
    xboard->side = NOBODY;
    xboard->on_move = false;
    xboard->expected = (Move){0};
}

static void go(Xboard *xboard) {
    xboard->side = position_of(xboard)->side;
    xboard->on_move = true;
    xboard->analyzing = false;
}

static void play_other(Xboard *xboard) {
    force(xboard);
    xboard->side = !position_of(xboard)->side;
}

static void analyze(Xboard *xboard) {
    force(xboard);
    xboard->analyzing = true;
}

static void end_analysis(Xboard *xboard) {
    xboard->analyzing = false;
}

static void meet_engine(Xboard *xboard) {
    xboard->against_engine = true;
}

static void hard(Xboard *xboard) {
    xboard->may_ponder = true;
}

static void easy(Xboard *xboard) {
    xboard->may_ponder = false;
}

static void post(Xboard *xboard) {
    xboard->posting = true;
}

static void no_post(Xboard *xboard) {
    xboard->posting = false;
}

static void quit(Xboard *xboard) {
    xboard->gui->quitting = true;
}

// xboard starts the clocks after the answer, so this is the time to build a simulator.
static bool ping(Xboard *xboard, const char *number) {
    player_wake(xboard->player);
    xboard_send_errors(xboard);
    printf("pong %s\n", number);
    return true;
}

// ---- Limits

// Seconds, which may have a fraction.
static bool read_seconds(const char **text, double scale, int64_t *milliseconds) {
    char *end;
    double seconds = strtod(*text, &end);
    if (end == *text || !(seconds >= 0 && seconds < LONGEST_SECONDS))
        return false;
    *text = end;
    *milliseconds += llround(seconds * scale * 1000);
    return true;
}

// MOVES MINUTES[:SECONDS] INCREMENT
static bool set_level(Xboard *xboard, const char *arguments) {
    char *end;
    int64_t moves = strtoll(arguments, &end, 10), base = 0, increment = 0;
    const char *rest = end;
    if (moves < 0 || !read_seconds(&rest, 60, &base))
        return false;
    if (*rest == ':') {
        rest++;
        read_seconds(&rest, 1, &base);
    }
    rest += strcspn(rest, " ");
    if (!read_seconds(&rest, 1, &increment))
        return false;
    xboard->time = (TimeControl){.has_clock = true, .remaining = base, .increment = increment};
    xboard->base_time = base;
    xboard->session_moves = moves;
    xboard->session_start = xboard->player->record.count;
    return true;
}

static bool set_move_time(Xboard *xboard, const char *seconds) {
    TimeControl time = {.has_move_time = true};
    if (!read_seconds(&seconds, 1, &time.move_time))
        return false;
    xboard->time = time;
    return true;
}

static bool set_clock(Xboard *xboard, const char *text) {
    int64_t centiseconds;
    if (!parse_number(text, &centiseconds))
        return false;
    xboard->time.remaining = 10 * centiseconds;
    return true;
}

static bool set_depth(Xboard *xboard, const char *text) {
    return parse_within(text, 1, INT32_MAX, &xboard->depth);
}

static bool set_rate(Xboard *xboard, const char *text) {
    return parse_within(text, 0, MOST_NODES_PER_SECOND, &xboard->player->nodes_per_second);
}

static bool set_option(Xboard *xboard, const char *text) {
    static const char name[] = "MoveOverhead=";
    return strncmp(text, name, strlen(name)) == 0 &&
           parse_within(text + strlen(name), 0, MOST_OVERHEAD_MS, &xboard->player->overhead_ms);
}

// ---- The commands

// One with neither handler needs no action outside a search.
typedef struct {
    const char *name;
    Urgency urgency;
    void (*plain)(Xboard *xboard);
    bool (*with_arguments)(Xboard *xboard, const char *arguments); // false if they are wrong
} XboardCommand;

static const XboardCommand commands[] = {
    {"protover", COMMAND_WAITS, send_features, NULL},
    {"new", COMMAND_ABORTS, start_anew, NULL},
    {"variant", COMMAND_ABORTS, NULL, choose_variant},
    {"setboard", COMMAND_ABORTS, NULL, set_board},
    {"usermove", COMMAND_WAITS, NULL, play_move},
    {"undo", COMMAND_ABORTS, undo, NULL},
    {"remove", COMMAND_ABORTS, remove_moves, NULL},
    {"force", COMMAND_ABORTS, force, NULL},
    {"result", COMMAND_ABORTS, force, NULL},
    {"go", COMMAND_WAITS, go, NULL},
    {"playother", COMMAND_ABORTS, play_other, NULL},
    {"analyze", COMMAND_ABORTS, analyze, NULL},
    {"exit", COMMAND_WAITS, end_analysis, NULL},
    {"quit", COMMAND_ABORTS, quit, NULL},
    {"ping", COMMAND_WAITS, NULL, ping},
    {"hint", COMMAND_WAITS, xboard_hint, NULL},
    {"lift", COMMAND_WAITS, NULL, lift},
    {"level", COMMAND_WAITS, NULL, set_level},
    {"st", COMMAND_WAITS, NULL, set_move_time},
    {"sd", COMMAND_WAITS, NULL, set_depth},
    {"nps", COMMAND_WAITS, NULL, set_rate},
    {"easy", COMMAND_WAITS, easy, NULL},
    {"?", COMMAND_WAITS, NULL, NULL},
    {"computer", COMMAND_IS_ASIDE, meet_engine, NULL},
    {"hard", COMMAND_IS_ASIDE, hard, NULL},
    {"time", COMMAND_IS_ASIDE, NULL, set_clock},
    {"option", COMMAND_IS_ASIDE, NULL, set_option},
    {"post", COMMAND_IS_ASIDE, post, NULL},
    {"nopost", COMMAND_IS_ASIDE, no_post, NULL},
};

static bool is_ignored(const char *line) {
    static const char *const names[] = {
        "xboard", "accepted", "rejected", "random", "otim",   "name",  "rating", "ics",
        "draw",   "bk",       "put",      "hover",  "memory", "cores", ".",
    };
    for (int i = 0; i < COUNT_OF(names); i++)
        if (line_is(line, names[i]))
            return true;
    return false;
}

static const XboardCommand *find_command(const char *line) {
    for (int i = 0; i < COUNT_OF(commands); i++)
        if (line_is(line, commands[i].name))
            return &commands[i];
    return NULL;
}

// Moves come without `usermove` from a GUI that has not read the features.
static bool is_bare_move(const char *line) {
    return !strchr(line, ' ') && (strpbrk(line, "0123456789") || strncmp(line, "O-O", 3) == 0);
}

Urgency xboard_urgency(const char *line) {
    const XboardCommand *command = find_command(line);
    return command ? command->urgency : is_bare_move(line) ? COMMAND_WAITS : COMMAND_IS_ASIDE;
}

void xboard_obey(Xboard *xboard, int index) {
    char *line = input_take(&xboard->gui->input, index);
    if (xboard_urgency(line) != COMMAND_IS_ASIDE) {
        xboard->idle = false;
        if (!line_is(line, "variant"))
            xboard_settle_game(xboard);
    }
    const XboardCommand *command = find_command(line);
    const char *space = strchr(line, ' ');
    if (command && command->plain)
        command->plain(xboard);
    else if (command && command->with_arguments &&
             !command->with_arguments(xboard, space ? space + 1 : ""))
        printf("Error (bad arguments): %.80s\n", line);
    else if (!command && is_bare_move(line))
        play_move(xboard, line);
    else if (!command && !is_ignored(line))
        printf("Error (unknown command): %.80s\n", line);
    xboard_send_errors(xboard);
    free(line);
}

void xboard_serve(Gui *gui) {
    Xboard xboard = {
        .gui = gui,
        .player = gui->player,
        .side = BLACK,
        .time = {.has_clock = true, .remaining = USUAL_BASE_MS},
        .base_time = USUAL_BASE_MS,
        .session_moves = USUAL_SESSION_MOVES,
    };
    start_game(&xboard, &gui->variants.all[0]);
    xboard.names = xboard_names(&gui->variants, gui->player->game);
    while (!gui->quitting) {
        if (xboard_work(&xboard))
            continue;
        if (!input_peek(&gui->input))
            break;
        xboard_obey(&xboard, 0);
    }
    xboard_names_free(xboard.names, gui->variants.count);
}
