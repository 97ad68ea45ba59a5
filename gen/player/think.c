#include "player/think.h"

#include <stdlib.h>

#include "base/diag.h"
#include "model/search/score.h"

// A forced move is searched this deep, for a score and a move to ponder on.
enum { FORCED_DEPTH = 3 };

// A selective search may see a slow mate first. This many more plies let it find a quicker one.
enum { PLIES_PAST_MATE = 4 };

int score_mate_plies(int score) {
    return score > 0 ? SCORE_MATE - score : -(SCORE_MATE + score);
}

int score_mate_moves(int score) {
    int plies = score_mate_plies(score);
    return (plies > 0 ? plies + 1 : plies - 1) / 2;
}

void thought_start_clock(Thought *thought) {
    thought->limits.pondering = false;
    thought->clock_started_at = milliseconds_now();
}

int64_t thought_milliseconds(const Thought *thought) {
    int64_t rate = thought->player->nodes_per_second;
    return rate ? (int64_t)thought->report.nodes * 1000 / rate
                : milliseconds_now() - thought->started_at;
}

// The search does not count repetitions, and runs on past the move clock if it was built without
// it.
static void cut_variation(const Record *record, SearchReport *report) {
    Record line = record_copy(record); // the request points into the original
    for (int i = 0; i + 1 < report->pv_length; i++) {
        record_play(&line, report->pv[i]);
        if (record_verdict(&line).reason)
            report->pv_length = i + 1;
    }
    record_free(&line);
}

static void publish(Thought *thought, const SearchReport *report) {
    thought->report = *report;
    cut_variation(&thought->player->record, &thought->report);
    thought->multipv = thought->found;
    for (int i = 0; i < thought->multipv.count; i++)
        cut_variation(&thought->player->record, &thought->multipv.lines[i]);
    if (thought->show)
        thought->show(thought);
}

static bool is_news(const SearchReport *report, const SearchReport *last) {
    return report->depth && report->pv_length &&
           (report->depth != last->depth || report->score != last->score);
}

// A chip is polled at the wall clock's whim. So where time passes by nodes, a model searches first,
// and the chip gets as many nodes as that took. All engines then play the same moves.
static bool needs_pacer(const Thought *thought) {
    const Player *player = thought->player;
    return player->nodes_per_second && thought->limits.time.has_clock && player->on &&
           (player->on->count > 1 || engine_kind_of(player->on->leader) != ON_MODEL);
}

static bool is_time_to_move(const Thought *thought, bool deepened) {
    const Player *player = thought->player;
    const TimeControl *time = &thought->limits.time;
    const SearchReport *report = &thought->report;
    if (!is_timed(time) || thought->limits.pondering || needs_pacer(thought))
        return false;
    if (player->nodes_per_second)
        return deepened && 1e3 * (double)report->nodes / (double)player->nodes_per_second >=
                               timing_soft_budget(time, &thought->stability, 0);
    bool decided = is_mate_score(report->score) &&
                   report->depth >= abs(score_mate_plies(report->score)) + PLIES_PAST_MATE;
    // Going on costs one more wait for the engine, and stopping it then costs another.
    int64_t poll_ms = thought->poll_ms > player->poll_ms ? thought->poll_ms : player->poll_ms;
    double spent = (double)(thought->polled_at - thought->clock_started_at + 2 * poll_ms);
    return decided ||
           spent >= (deepened ? timing_soft_budget(time, &thought->stability, player->overhead_ms)
                              : timing_budget(time, player->overhead_ms));
}

static bool has_wanted_mate(const Thought *thought) {
    int score = thought->report.score;
    return score > SCORE_MATE_BOUND && score_mate_plies(score) <= thought->limits.mate_plies;
}

static bool watch(const SearchReport *report, void *context) {
    Thought *thought = context;
    int64_t now = milliseconds_now();
    if (now - thought->polled_at > thought->poll_ms)
        thought->poll_ms = now - thought->polled_at;
    thought->polled_at = now;
    if (is_news(report, &thought->report))
        publish(thought, report);
    thought->report.nodes = report->nodes;
    thought->report.cycles = report->cycles;
    bool deepened = report->pv_length && report->depth > thought->stability.depth;
    if (deepened)
        stability_note(&thought->stability, report);
    return (thought->interrupted && thought->interrupted(thought)) ||
           is_time_to_move(thought, deepened) || has_wanted_mate(thought);
}

static int count_choices(const Thought *thought) {
    if (thought->limits.searchmoves)
        return thought->limits.searchmoves->count;
    MoveList legal = {0};
    moves_add_legal(record_position(&thought->player->record), &legal);
    int count = legal.count;
    move_list_free(&legal);
    return count;
}

// The smaller of two limits, of which the second may be 0 for none.
static int64_t tighter(int64_t limit, int64_t other) {
    return other > 0 && other < limit ? other : limit;
}

static SearchRequest make_request(const Thought *thought) {
    const Player *player = thought->player;
    const Limits *limits = &thought->limits;
    SearchRequest request = player_request(player);
    request.full_width = limits->mate_plies > 0;
    // It takes a ply more to see that the loser has no move.
    int64_t depth = tighter(MAX_DEPTH, request.full_width ? limits->mate_plies + 1 : 0);
    if (limits->time.has_clock && count_choices(thought) == 1)
        depth = tighter(depth, FORCED_DEPTH);
    request.depth = (int)tighter(depth, limits->depth);

    int64_t nodes = limits->nodes;
    if (player->nodes_per_second && is_timed(&limits->time))
        nodes = tighter((int64_t)timing_nodes(&limits->time, player->nodes_per_second), nodes);
    int64_t countable = (INT64_C(1) << engine_design(player->engine)->counter_bits) - 1;
    request.nodes = nodes > 0 ? (uint64_t)tighter(countable, nodes) : 0;
    return request;
}

static bool run(Thought *thought, SearchRequest request, SearchReport *report) {
    thought->polled_at = milliseconds_now();
    thought->stability = (Stability){0};
    request.searchmoves = thought->limits.searchmoves;
    return engine_search_multipv(thought->player->engine, &request, (int)thought->limits.multipv,
                                 watch, thought, report, &thought->found);
}

// Lowers the request's limit to the nodes after which the pacer stops.
static void pace(const Thought *thought, SearchRequest *request) {
    Player *player = thought->player;
    Design design = *engine_design(player->engine);
    design.helper_cores = 0;
    if (!player->pacer)
        player->pacer = engine_open(&design, "model");
    Player model = *player;
    model.on = NULL;
    model.engine = player->pacer;
    SearchReport report;
    if (run(&(Thought){.player = &model, .limits = thought->limits}, *request, &report))
        request->nodes = (uint64_t)tighter((int64_t)request->nodes, (int64_t)report.nodes);
}

static bool search(Thought *thought, SearchReport *report) {
    Player *player = thought->player;
    SearchRequest request = make_request(thought);
    if (needs_pacer(thought))
        pace(thought, &request);
    bool ok = run(thought, request, report);
    if (ok && !report->finished && !report->pv_length) {
        diag_error((Place){0}, "the engine stopped without a move");
        ok = false;
    }
    if (!ok)
        player_drop_engine(player);
    return ok;
}

bool think(Thought *thought) {
    Player *player = thought->player;
    thought->report = (SearchReport){0};
    thought->multipv.count = 0;
    if (!player_wake(player))
        return false;
    thought->started_at = thought->clock_started_at = milliseconds_now();

    // A board may have been reset, or a simulator ended, since the last move.
    SearchReport report;
    if (!search(thought, &report) && !(player_wake(player) && search(thought, &report))) {
        thought->report = (SearchReport){0};
        thought->multipv.count = 0;
        return false;
    }
    // A search that was stopped at once has measured little, so the estimate only falls by halves.
    player->poll_ms =
        thought->poll_ms > player->poll_ms / 2 ? thought->poll_ms : player->poll_ms / 2;
    publish(thought, &report);
    return true;
}
