// `go`: its limits, what is heard during the search, and the one answer that ends it.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/diag.h"
#include "base/memory.h"
#include "gui/think.h"
#include "gui/uci.h"

typedef struct {
    Uci *uci;
    Thought thought;
    MoveList among;
    bool infinite, stopped;
    int64_t perft_depth;
} Go;

// ---- Limits

static int64_t at_least(int64_t least, int64_t number) {
    return number < least ? least : number;
}

// False if this is no word for a time.
static bool set_time(const Uci *uci, TimeControl *time, const char *word, int64_t number) {
    // The side that moves first is Black in USI.
    bool is_white = record_position(&uci->player->record)->side == WHITE;
    bool is_w = is_white != (uci->dialect == DIALECT_USI);
    int64_t scaled = uci->dialect == DIALECT_UCCI && !uci->in_milliseconds ? 1000 * number : number;
    if (strcmp(word, is_w ? "wtime" : "btime") == 0 || strcmp(word, "time") == 0) {
        time->has_clock = true;
        time->remaining = scaled;
    } else if (strcmp(word, is_w ? "btime" : "wtime") == 0) {
        // A GUI that gives only the other clock still expects a move.
        time->remaining = time->has_clock ? time->remaining : scaled;
        time->has_clock = true;
    } else if (strcmp(word, is_w ? "winc" : "binc") == 0 || strcmp(word, "increment") == 0) {
        time->has_clock = true;
        time->increment = at_least(0, scaled);
    } else if (strcmp(word, "byoyomi") == 0) {
        time->has_clock = true;
        time->byoyomi = at_least(0, number);
    } else if (strcmp(word, "movetime") == 0) {
        time->has_move_time = true;
        time->move_time = number;
    } else if (strcmp(word, "movestogo") == 0) {
        time->moves_to_go = number;
    } else {
        return strcmp(word, is_w ? "binc" : "winc") == 0 || strncmp(word, "opp", 3) == 0;
    }
    return true;
}

static bool set_limit(Go *go, const char *word, int64_t number) {
    Limits *limits = &go->thought.limits;
    if (strcmp(word, "depth") == 0)
        limits->depth = at_least(1, number);
    else if (strcmp(word, "nodes") == 0)
        limits->nodes = at_least(1, number);
    else if (strcmp(word, "mate") == 0)
        limits->mate_plies = 2 * at_least(1, number) - 1;
    else if (strcmp(word, "perft") == 0)
        go->perft_depth = at_least(1, number);
    else
        return set_time(go->uci, &limits->time, word, number);
    return true;
}

// Reads moves up to the first word that is not one, and keeps only them, or only the others.
static void restrict_moves(Go *go, char **rest, bool keep_named) {
    Position *position = record_position(&go->uci->player->record);
    MoveList *among = &go->among;
    among->count = 0;
    moves_add_legal(position, among);
    bool *named = allocate((size_t)among->count + 1, sizeof *named), any = false;
    // A move has a digit, and a keyword has none.
    while (strcspn(*rest, "0123456789") < strcspn(*rest, " ")) {
        const char *name = next_word(rest);
        Move move;
        if (!dialect_parse(go->uci->dialect, position, name, &move)) {
            diag_error((Place){0}, "'%.40s' is not a legal move", name);
            continue;
        }
        any = true;
        for (int i = 0; i < among->count; i++)
            named[i] |= same_move(among->moves[i], move);
    }
    int kept = 0;
    for (int i = 0; i < among->count; i++)
        if (named[i] == keep_named)
            among->moves[kept++] = among->moves[i];
    among->count = kept;
    go->thought.limits.among = any ? among : NULL;
    free(named);
}

static void read_limits(Go *go, char *rest) {
    const Uci *uci = go->uci;
    Limits *limits = &go->thought.limits;
    if (uci->banned) {
        char *names = copy_string(uci->banned), *cursor = names;
        restrict_moves(go, &cursor, false);
        free(names);
    }
    for (const char *previous = ""; *rest;) {
        const char *word = next_word(&rest);
        int64_t number;
        if (strcmp(word, "infinite") == 0)
            go->infinite = true;
        else if (strcmp(word, "ponder") == 0)
            limits->pondering = true;
        else if (strcmp(word, "searchmoves") == 0)
            restrict_moves(go, &rest, true);
        else if (parse_number(word, &number) && !set_limit(go, previous, number))
            diag_error((Place){0}, "go: '%.40s %.40s' is ignored", previous, word);
        previous = word;
    }
    // USI's increment is there to be spent on this move.
    if (uci->dialect == DIALECT_USI)
        limits->time.remaining += limits->time.increment;
    if (go->infinite)
        limits->time = (TimeControl){0};
}

// ---- During the search

static bool must_wait(const Go *go) {
    return go->infinite || go->thought.limits.pondering;
}

static bool is_endless(const Go *go) {
    const Limits *limits = &go->thought.limits;
    return must_wait(go) ||
           !(is_timed(&limits->time) || limits->depth || limits->nodes || limits->mate_plies);
}

// Obeys the lines that concern this search, and leaves the others for when it is over.
static bool hear(Thought *thought) {
    Go *go = thought->context;
    Input *input = &go->uci->gui->input;
    input_read(input, false);
    bool for_later_search = false;
    for (int i = 0; i < input->count && !go->stopped; i++) {
        const char *line = input->lines[i];
        if (line_is(line, "stop") || line_is(line, "quit") || line_is(line, "gameover")) {
            go->stopped = true;
        } else if (line_is(line, "go")) {
            for_later_search = true;
            go->stopped = is_endless(go);
        } else if (line_is(line, "isready")) {
            puts("readyok");
            free(input_take(input, i--));
        } else if (line_is(line, "ponderhit") && !for_later_search) {
            if (thought->limits.pondering)
                thought_start_clock(thought);
            free(input_take(input, i--));
        }
    }
    go->stopped |= input_abandoned(input) || (input->ended && is_endless(go));
    return go->stopped;
}

static void append_score(Text *text, Dialect dialect, const SearchReport *report) {
    int score = report->score;
    if (dialect == DIALECT_UCCI)
        text_printf(text, "%d", score);
    else if (!score_is_mate(score) || score == SCORE_MATE) // `mate 0` would read as a loss
        text_printf(text, "cp %d", score);
    else if (dialect == DIALECT_USI)
        text_printf(text, "mate %d", score_mate_plies(score));
    else
        text_printf(text, "mate %d", score_mate_moves(score));
}

static void show(const Thought *thought) {
    const Go *go = thought->context;
    const SearchReport *report = &thought->report;
    Dialect dialect = go->uci->dialect;
    int64_t elapsed = thought_milliseconds(thought), rate = thought->player->nodes_per_second;
    Text line = {0};
    if (dialect == DIALECT_UCCI)
        text_printf(&line, "info time %" PRId64 " nodes %" PRIu64 "\n", elapsed, report->nodes);
    text_printf(&line, "info depth %d score ", report->depth);
    append_score(&line, dialect, report);
    if (dialect != DIALECT_UCCI)
        text_printf(&line, " nodes %" PRIu64 " nps %" PRId64 " time %" PRId64, report->nodes,
                    rate ? rate : (int64_t)report->nodes * 1000 / at_least(1, elapsed), elapsed);
    if (report->pv_length)
        text_printf(&line, " pv");
    dialect_line(&line, dialect, *record_position(&thought->player->record), report->pv,
                 report->pv_length);
    puts(text_string(&line));
    text_free(&line);
}

// ---- The answer

static void send_best_move(const Uci *uci, const SearchReport *report) {
    static const char *const no_move[] = {
        [DIALECT_UCI] = "bestmove (none)",
        [DIALECT_USI] = "bestmove resign",
        [DIALECT_UCCI] = "nobestmove",
    };
    if (!report->pv_length) {
        puts(no_move[uci->dialect]);
        return;
    }
    Position position = *record_position(&uci->player->record);
    char name[MOVE_TEXT_SIZE];
    printf("bestmove %s", dialect_move(uci->dialect, &position, report->pv[0], name));
    if (report->pv_length > 1) {
        Undo undo;
        position_make(&position, report->pv[0], &undo);
        printf(" ponder %s", dialect_move(uci->dialect, &position, report->pv[1], name));
    }
    putchar('\n');
}

static void search(Go *go) {
    Uci *uci = go->uci;
    if (uci->position_refused)
        diag_error((Place){0}, "there is no position to search: the last one was refused");
    uci_send_errors(uci);
    if (!uci->position_refused)
        think(&go->thought);
    uci_send_errors(uci);
    while (!hear(&go->thought) && must_wait(go))
        input_read(&uci->gui->input, true);
    send_best_move(uci, &go->thought.report);
}

// As Stockfish prints it. The engine counts below each of the root's moves.
static void count_moves(Go *go) {
    Player *player = go->uci->player;
    if (go->uci->position_refused || go->perft_depth > MAX_DEPTH) {
        diag_error((Place){0}, "go perft needs a position, and a depth up to %d", MAX_DEPTH);
        return;
    }
    Position *position = record_position(&player->record);
    MoveList legal = {0};
    moves_add_legal(position, &legal);
    uint64_t total = 0, nodes = 0, cycles;
    bool ok = player_wake(player);
    for (int i = 0; ok && i < legal.count; i++) {
        SearchRequest request = request_from(position);
        request.moves = &legal.moves[i];
        request.move_count = 1;
        request.depth = (int)go->perft_depth - 1;
        char name[MOVE_TEXT_SIZE];
        ok = engine_perft(player->engine, &request, &nodes, &cycles);
        if (ok)
            printf("%s: %" PRIu64 "\n",
                   dialect_move(go->uci->dialect, position, legal.moves[i], name), nodes);
        total += nodes;
    }
    if (ok)
        printf("\nNodes searched: %" PRIu64 "\n", total);
    else
        player_drop_engine(player);
    move_list_free(&legal);
}

void uci_go(Uci *uci, char *arguments) {
    // USI asks for a mate by checks alone, which is not what the engine looks for.
    if (uci->dialect == DIALECT_USI && line_is(arguments, "mate")) {
        puts("checkmate notimplemented");
        return;
    }
    Go go = {
        .uci = uci,
        .thought = {.player = uci->player, .show = show, .interrupted = hear, .context = &go},
    };
    read_limits(&go, arguments);
    if (go.perft_depth)
        count_moves(&go);
    else
        search(&go);
    move_list_free(&go.among);
}
