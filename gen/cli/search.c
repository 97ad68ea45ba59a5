#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/textfile.h"
#include "cli/commands.h"
#include "cli/session.h"
#include "cli/suite.h"
#include "model/notation.h"

static bool is_mate(int score) {
    return abs(score) > SCORE_MATE_BOUND;
}

static int mate_plies(int score) {
    return score > 0 ? SCORE_MATE - score : -(SCORE_MATE + score);
}

static const char *result_name(int score) {
    return score > 0 ? "win" : score < 0 ? "loss" : "draw";
}

static json_t *variation_json(const SearchRequest *request, const SearchReport *report) {
    json_t *names = json_array();
    Position position = request_position(request);
    for (int i = 0; i < report->pv_length; i++) {
        char name[MOVE_TEXT_SIZE];
        Undo undo;
        json_array_append_new(names, json_string(move_name(&position, report->pv[i], name)));
        position_make(&position, report->pv[i], &undo);
    }
    return names;
}

static void print_as_json(const Session *session, const SearchReport *report, json_t *variation,
                          const SuiteLine *line) {
    json_t *result = json_object(), *best = json_array_get(variation, 0);
    if (line)
        json_object_set_new(result, "fen", json_string(line->fen));
    json_object_set(result, "best", best ? best : json_null());
    json_object_set(result, "pv", variation);
    json_object_set_new(result, "score", json_integer(report->score));
    json_object_set_new(result, "mate_plies",
                        is_mate(report->score) ? json_integer(mate_plies(report->score))
                                               : json_null());
    json_object_set_new(result, "depth", json_integer(report->depth));
    json_object_set_new(result, "nodes", count_json(report->nodes));
    json_object_set_new(result, "cycles", session_cycles_json(session, report->cycles));
    if (report->finished)
        json_object_set_new(result, "result", json_string(result_name(report->score)));
    json_object_set_new(result, "hardware", session_hardware_json(session));
    print_json(result);
}

// One field to a line, or all on one line in a suite.
static void print_as_text(const Session *session, const SearchReport *report, json_t *variation,
                          const SuiteLine *line) {
    const char *between = line ? "  " : "\n";
    int width = line ? 0 : 7;
    if (line)
        printf("line %d: ", line->place.line);
    if (report->finished) {
        printf("the game is over: a %s for the side to move\n", result_name(report->score));
        return;
    }
    const char *best = json_string_value(json_array_get(variation, 0));
    printf("%-*s %s%s%-*s ", width, "best", best ? best : "none", between, width, "score");
    int plies = abs(mate_plies(report->score));
    if (is_mate(report->score))
        printf("%s in %d %s", result_name(report->score), plies, plies == 1 ? "ply" : "plies");
    else
        printf("%+d", report->score);
    printf("%s%-*s %d", between, width, "depth", report->depth);
    printf("%s%-*s %" PRIu64, between, width, "nodes", report->nodes);
    if (session->kind != ON_MODEL)
        printf("%s%-*s %" PRIu64, between, width, "cycles", report->cycles);
    printf("%s%-*s", between, width, "pv");
    for (size_t i = 0; i < json_array_size(variation); i++)
        printf(" %s", json_string_value(json_array_get(variation, i)));
    putchar('\n');
}

static bool past_deadline(const SearchReport *report, void *deadline) {
    (void)report;
    return milliseconds_now() >= *(const int64_t *)deadline;
}

// `line` is null outside a suite.
static bool search(Session *session, SearchRequest request, const SuiteLine *line) {
    const Options *options = session->options;
    if (options->depth)
        request.depth = options->depth;
    request.nodes = options->nodes;
    request.full_width = options->full_width;

    // A board's time is the wall clock's, whatever clock its bitstream has.
    int64_t deadline = milliseconds_now() + (int64_t)options->time_ms;
    bool by_wall_clock = options->time_ms && session->kind == ON_SERIAL;
    if (!by_wall_clock)
        request.cycles =
            (uint64_t)llround((double)options->time_ms * session->plan.clock.mhz * 1e3);

    SearchReport report;
    if (!engine_search(session->engine, &request, by_wall_clock ? past_deadline : NULL, &deadline,
                       &report))
        return false;
    json_t *variation = variation_json(&request, &report);
    if (options->json)
        print_as_json(session, &report, variation, line);
    else
        print_as_text(session, &report, variation, line);
    json_decref(variation);
    return true;
}

static bool search_position(Session *session) {
    SearchRequest request;
    MoveList history = {0};
    bool ok = session_read_position(session, &request, &history) && session_start_engine(session) &&
              search(session, request, NULL);
    move_list_free(&history);
    return ok;
}

static bool search_suite(Session *session) {
    const char *path = session->options->suite;
    Suite suite;
    bool ok = suite_parse(&suite, session->game, session->tables, path, textfile_read(path)) &&
              session_start_engine(session);
    for (int i = 0; ok && i < suite.count; i++) {
        Position start = suite_position(&suite, i);
        ok = engine_forget(session->engine) &&
             search(session, request_from(&start), &suite.lines[i]);
    }
    suite_free(&suite);
    return ok;
}

int command_search(const Options *options) {
    if (!options->depth && !options->nodes && !options->time_ms)
        return usage_error("search needs --depth N, --nodes N or --time MS");
    if (options->nodes && options->time_ms)
        return usage_error("--nodes does not go with --time");
    if (options->time_ms && engine_kind_of(options->on) == ON_MODEL)
        return usage_error("--time is the chip's time, and the model has no clock: use --nodes");
    return session_run(options, options->suite ? search_suite : search_position);
}
