#include "host/choices.h"

#include "base/memory.h"
#include "model/search/repetition.h"
#include "model/search/request.h"
#include "model/search/score.h"
#include "spec/protocol.h"

// What an engine knows when it searches the position at ply `root` of a record.
typedef struct {
    const Design *design;
    int root, depth;
    int first; // the ply at which its history begins
    int clock; // at the root
} Sight;

typedef struct {
    bool settled, final, misjudged;
    int score; // for the side to move, if settled
} Ruling;

// An engine's clock counts every quiet ply that it is sent. Where the rules count fewer, it must be
// sent no more than that.
static int plies_sent(const Record *record) {
    int clock = record_clock(record),
        plies = record->count < MAX_PLAYED ? record->count : MAX_PLAYED;
    return clock < record_position(record)->clock && clock < plies ? clock : plies;
}

SearchRequest choices_request(const Record *record, const SearchRequest *limits) {
    SearchRequest request = *limits;
    request.searchmoves = NULL;
    request.move_count = plies_sent(record);
    request.start = record->positions[record->count - request.move_count];
    request.moves = record->moves + record->count - request.move_count;
    int clock = record_clock(record);
    if (clock < record_position(record)->clock)
        request.start.clock = clock - request.move_count;
    return request;
}

// ---- The engine's cheaper rules

static bool engine_draws(const Sight *sight, const Record *record) {
    const Position *position = record_position(record);
    int plies = record->count - sight->root, limit = position->game->move_clock_plies;
    int clock = position->clock < plies ? position->clock : sight->clock + plies;
    return (design_has(sight->design, SEARCH_REPETITION) && limit && clock >= limit) ||
           (design_sees_dead(sight->design) && position_is_dead(position));
}

// Whether it gives this result to the last position, which last stood at ply `since`.
static bool engine_repeats(const Sight *sight, const Record *record, int since, Result result) {
    if (!design_has(sight->design, SEARCH_REPETITION) || since < sight->first)
        return false;
    RepetitionStack history = {0};
    for (const Position *old = record->positions + since; old < record_position(record); old++) {
        Past past = {.key = history.count > 0, .in_check = position_in_check(old, old->side)};
        repetition_push(&history, past);
    }
    const Position *position = record_position(record);
    Result seen;
    return repetition_find(&history, position, 0, position_in_check(position, position->side),
                           &seen) &&
           seen == result;
}

// ---- One position

static bool misjudges_end(const Sight *sight, const Record *record, Verdict verdict) {
    const Position *position = record_position(record);
    Result ending;
    if (!verdict.has_moves) // only a stalemate can pass for a draw by the clock
        return verdict.winner != NOBODY && engine_draws(sight, record) &&
               !position_ended(position, &ending) && !position_in_check(position, position->side);
    int plies = record->count - sight->root;
    if (verdict.winner != NOBODY || plies > sight->depth)
        return true;
    if (engine_draws(sight, record))
        return false;
    // At the root a real draw must go before one that is only foretold, and both score 0.
    return plies == 1 || !engine_repeats(sight, record, record_last_seen(record), RESULT_DRAW);
}

static Ruling rule_on_end(const Sight *sight, const Record *record) {
    Verdict verdict = record_verdict(record);
    if (!verdict.reason)
        return (Ruling){.misjudged = engine_draws(sight, record)};
    return (Ruling){
        .settled = true,
        .final = true,
        .misjudged = misjudges_end(sight, record, verdict),
        .score = verdict_result(verdict, record_position(record)->side) * SCORE_MATE,
    };
}

// A position that comes back scores as its last repetition would, so that a side steers away from
// that end while it still can.
static Ruling rule_on(const Sight *sight, const Record *record) {
    Ruling ruling = rule_on_end(sight, record);
    int since = ruling.settled ? -1 : record_last_seen(record);
    if (since < 0)
        return ruling;
    Result result =
        verdict_result(record_judge_repetition(record, since), record_position(record)->side);
    return (Ruling){
        .settled = true,
        .misjudged = engine_draws(sight, record) ? result != RESULT_DRAW
                                                 : !engine_repeats(sight, record, since, result),
        .score = result * SCORE_KNOWN_WIN,
    };
}

// ---- Whether a reply may end the game by a rule. Judging every reply would slow self-play.

// A reply moves none of the other side's pieces.
static bool reply_may_repeat(const Record *record) {
    const Position *now = record_position(record);
    int times = 1, waiting = !now->side;
    for (int ply = record->count - 1; ply >= 0; ply -= 2)
        times += squares_empty(
            squares_without(record->positions[ply].occupied[waiting], now->occupied[waiting]));
    return now->game->repetition_count && times >= now->game->repetition_count;
}

// A capture that promotes takes two pieces off the list of those that can win.
static bool reply_may_kill(const Position *position) {
    const DeadMaterial *dead = &position->game->dead;
    int strong = 0;
    for (int type = 1; type <= position->game->type_count; type++)
        if (!types_have(dead->harmless | dead->lone | dead->colour_bound, type))
            strong += squares_count(position->of_type[type]);
    return dead->harmless && strong <= 2;
}

// A bare king's count may be over as it begins.
static bool reply_may_end_count(const Position *position) {
    return position->game->counting.largest_army &&
           ((position->count.limit && position->count.plies >= position->count.limit) ||
            squares_count(position->occupied[WHITE]) <= 2 ||
            squares_count(position->occupied[BLACK]) <= 2);
}

static bool reply_may_leave_impasse(const Position *position) {
    if (!position->game->impasse.pieces)
        return false;
    Position turned = *position;
    turned.side = !turned.side;
    return position_can_declare(&turned);
}

// The side to move has gone back and forth before its last turn, or in it.
static bool reply_may_shuttle(const Record *record) {
    enum { EARLIEST_TRIP = 6 };
    if (!record_position(record)->game->shuttling_loses || record->count < EARLIEST_TRIP)
        return false;
    const Move *first = &record->moves[record->count - EARLIEST_TRIP], *second = first + 2;
    return first->from == second->to && first->to == second->from;
}

static bool reply_may_end(const Sight *sight, const Record *record) {
    const Position *position = record_position(record);
    int limit = position->game->move_clock_plies;
    bool sees_dead = design_sees_dead(sight->design) && sight->depth > 1;
    return (limit && position->clock + 1 >= limit) || record->count + 1 >= LONGEST_GAME_PLIES ||
           (!sees_dead && reply_may_kill(position)) || reply_may_end_count(position) ||
           reply_may_leave_impasse(position) || reply_may_shuttle(record) ||
           reply_may_repeat(record);
}

// ---- The moves

static void weigh_replies(const Sight *sight, Record *record, Choice *choice) {
    MoveList replies = {0};
    moves_add_legal(record_position(record), &replies);
    for (int i = 0; i < replies.count; i++) {
        record_play(record, replies.moves[i]);
        Ruling ruling = rule_on_end(sight, record);
        record_take_back(record, 1);
        int score = score_for_parent(score_for_parent(ruling.score));
        if (ruling.settled && score < choice->ceiling) {
            choice->ceiling = score;
            choice->misjudged |= choice->settled; // the engine looks no further than a repetition
        }
        choice->hides_end |= ruling.misjudged && !choice->settled;
    }
    move_list_free(&replies);
}

Choices choices_new(Record *record, const Design *design, int depth, bool with_replies) {
    Sight sight = {design, record->count, depth, record->count - plies_sent(record),
                   record_clock(record)};
    MoveList legal = {0};
    moves_add_legal(record_position(record), &legal);
    Choices choices = {allocate((size_t)legal.count, sizeof(Choice)), legal.count};
    for (int i = 0; i < legal.count; i++) {
        record_play(record, legal.moves[i]);
        Ruling ruling = rule_on(&sight, record);
        choices.all[i] = (Choice){
            .move = legal.moves[i],
            .ceiling = ruling.settled ? score_for_parent(ruling.score) : SCORE_INFINITE,
            .settled = ruling.settled,
            .final = ruling.final,
            .misjudged = ruling.misjudged,
        };
        if (with_replies && !ruling.final && (ruling.settled || reply_may_end(&sight, record)))
            weigh_replies(&sight, record, &choices.all[i]);
        record_take_back(record, 1);
    }
    move_list_free(&legal);
    return choices;
}
