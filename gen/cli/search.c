#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/textfile.h"
#include "cli/commands.h"
#include "cli/routed_clock.h"
#include "cli/search_output.h"
#include "trace/observer.h"

static bool past_deadline(const SearchReport *report, void *deadline) {
    (void)report;
    return milliseconds_now() >= *(const int64_t *)deadline;
}

static bool follow_observer(const SearchReport *report, void *observer) {
    (void)report;
    return !observer_follow(observer);
}

// A game that is over has its result for a score, whatever playing on would bring.
static Verdict judge(const SearchRequest *request, SearchReport *report) {
    Record record = record_of(&request->start, request->moves, request->move_count);
    Verdict verdict = record_verdict(&record);
    if (verdict.reason)
        report->score = verdict_result(verdict, record_position(&record)->side) *
                        (verdict.has_moves ? SCORE_KNOWN_WIN : SCORE_MATE);
    record_free(&record);
    return verdict;
}

// `observer` is null unless the search is traced or recorded.
static bool search(Session *session, SearchRequest request, Searched *searched,
                   Observer *observer) {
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

    SearchWatcher *watcher = observer ? follow_observer : by_wall_clock ? past_deadline : NULL;
    if (!engine_search_multipv(session->engine, &request, options->multipv, watcher,
                               observer ? (void *)observer : &deadline, &searched->report,
                               &searched->multipv) ||
        (observer && !observer_finish(observer, session->engine, searched->report.cycles)))
        return false;
    searched->position = request_position(&request);
    searched->verdict = judge(&request, &searched->report);
    searched->trace = observer ? observer->nodes : NULL;
    searched_print(session, searched);
    return true;
}

// FIRST-LAST, of which either may be left out.
static bool read_window(const char *text, Observation *wanted) {
    wanted->last_cycle = INT64_MAX;
    if (!text)
        return true;
    static const char DIGITS[] = "0123456789";
    enum { MAX_DIGITS = 15 };
    size_t first = strspn(text, DIGITS);
    if (text[first] != '-' && text[first] != ':')
        return false;
    const char *rest = text + first + 1;
    size_t last = strspn(rest, DIGITS);
    if (first)
        wanted->first_cycle = strtoull(text, NULL, 10);
    if (last)
        wanted->last_cycle = strtoull(rest, NULL, 10);
    return !rest[last] && first <= MAX_DIGITS && last <= MAX_DIGITS &&
           wanted->first_cycle <= wanted->last_cycle;
}

static bool search_observed(Session *session, const SearchRequest *request) {
    const Options *options = session->options;
    Observation wanted = {.trace = options->trace, .json = options->json, .wave = options->wave};
    read_window(options->cycles, &wanted);
    Observer observer;
    bool ok = observer_start(&observer, &wanted, &session->extras) &&
              session_start_engine(session) && search(session, *request, &(Searched){0}, &observer);
    observer_free(&observer);
    return ok;
}

static bool search_position(Session *session) {
    SearchRequest request;
    MoveList history = {0};
    take_routed_clock(session);
    bool ok = session_read_position(session, &request, &history);
    if (session->options->trace || session->options->wave)
        ok = ok && search_observed(session, &request);
    else
        ok = ok && session_start_engine(session) && search(session, request, &(Searched){0}, NULL);
    move_list_free(&history);
    return ok;
}

static bool read_answers(const Suite *suite, Answers *answers) {
    int bad_lines = 0;
    for (int i = 0; i < suite->count && bad_lines < MAX_BAD_LINES; i++)
        bad_lines += !answers_read(&answers[i], suite, i);
    return bad_lines == 0;
}

static bool search_each(Session *session, const Suite *suite, const Answers *answers) {
    int judged = 0, solved = 0;
    for (int i = 0; i < suite->count; i++) {
        Position start = suite_position(suite, i);
        Searched searched = {.line = &suite->lines[i], .answers = &answers[i]};
        if (!engine_forget(session->engine) ||
            !search(session, request_from(&start), &searched, NULL))
            return false;
        judged += answers_judge_a_move(&answers[i]);
        solved += searched_is_solved(&searched);
    }
    if (judged && !session->options->json)
        printf("solved %d of %d\n", solved, judged);
    return true;
}

static bool search_suite(Session *session) {
    const char *path = session->options->suite;
    Suite suite;
    take_routed_clock(session);
    bool ok = suite_parse(&suite, session->game, session->tables, path, textfile_read(path));
    Answers *answers = allocate((size_t)suite.count, sizeof *answers);
    ok = ok && read_answers(&suite, answers) && session_start_engine(session) &&
         search_each(session, &suite, answers);
    for (int i = 0; i < suite.count; i++)
        answers_free(&answers[i]);
    free(answers);
    suite_free(&suite);
    return ok;
}

// Null if the options that look inside the chip make sense.
static const char *observation_fault(const Options *options) {
    EngineKind kind = engine_kind_of(options->on);
    if (!options->trace && !options->wave)
        return options->cycles ? "--cycles goes only with --trace or --wave" : NULL;
    if (options->suite || options->multipv)
        return "--trace and --wave do not go with --suite or --multipv";
    if (options->hardware.cores && options->hardware.cores != 1)
        return "--trace and --wave follow one core: leave out --cores";
    if (options->wave && kind != ON_VERILATOR)
        return "--wave needs --on verilator";
    if (kind != ON_VERILATOR && kind != ON_ICARUS)
        return "--trace watches the Verilog, so it needs --on verilator or --on icarus";
    if (options->wave && wave_format_of(options->wave) == WAVE_UNKNOWN)
        return "--wave takes a file whose name ends in .fst or .vcd";
    if (!read_window(options->cycles, &(Observation){0}))
        return "--cycles takes FIRST-LAST, in that order, as in 1000-2000, 1000- or -2000";
    return NULL;
}

int command_search(const Options *options) {
    if (!options->depth && !options->nodes && !options->time_ms)
        return usage_error("search needs --depth N, --nodes N or --time MS");
    if (options->nodes && options->time_ms)
        return usage_error("--nodes does not go with --time");
    if (options->time_ms && engine_kind_of(options->on) == ON_MODEL)
        return usage_error("--time is the chip's time, and the model has no clock: use --nodes");
    const char *fault = observation_fault(options);
    if (fault)
        return usage_error(fault);
    return session_run(options, options->suite ? search_suite : search_position);
}
