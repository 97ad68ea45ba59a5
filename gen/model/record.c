#include "model/record.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "model/request.h"

enum { FIRST_CAPACITY = 64 };

static void reserve(Record *record, int capacity) {
    record->capacity = capacity;
    record->moves = reallocate(record->moves, (size_t)capacity, sizeof(Move));
    record->positions = reallocate(record->positions, (size_t)capacity + 1, sizeof(Position));
}

void record_begin(Record *record, const Position *start) {
    if (!record->capacity)
        reserve(record, FIRST_CAPACITY);
    record->count = 0;
    record->positions[0] = *start;
}

void record_play(Record *record, Move move) {
    if (record->count == record->capacity)
        reserve(record, 2 * record->capacity);
    record->positions[record->count + 1] = *record_position(record);
    record->moves[record->count++] = move;
    Undo undo;
    position_make(record_position(record), move, &undo);
}

void record_take_back(Record *record, int plies) {
    record->count -= plies;
}

Record record_copy(const Record *record) {
    Record copy = {.count = record->count};
    reserve(&copy, record->capacity);
    memcpy(copy.moves, record->moves, (size_t)record->count * sizeof(Move));
    memcpy(copy.positions, record->positions, ((size_t)record->count + 1) * sizeof(Position));
    return copy;
}

void record_free(Record *record) {
    free(record->positions);
    free(record->moves);
    *record = (Record){0};
}

// The en passant square tells positions apart only if the capture is legal.
static int usable_en_passant(Position *position) {
    if (position->en_passant == NO_SQUARE)
        return NO_SQUARE;
    MoveList legal = {0};
    moves_add_legal(position, &legal);
    bool usable = legal.count && legal.moves[0].kind == MOVE_EN_PASSANT;
    move_list_free(&legal);
    return usable ? position->en_passant : NO_SQUARE;
}

// For two positions with the same side to move.
static bool same_position(Position *a, Position *b) {
    return memcmp(a->board, b->board, (size_t)a->game->square_count) == 0 &&
           memcmp(a->hands, b->hands, sizeof a->hands) == 0 && a->rights == b->rights &&
           memcmp(a->checks_left, b->checks_left, sizeof a->checks_left) == 0 &&
           usable_en_passant(a) == usable_en_passant(b);
}

// The ply from which the position has stood as often as the rules allow, or -1.
static int repeated_since(const Record *record) {
    Position *now = record_position(record);
    int times = 1;
    for (int ply = record->count - 2; ply >= 0; ply -= 2)
        if (same_position(&record->positions[ply], now) && ++times == now->game->repetition_count)
            return ply;
    return -1;
}

static bool always_in_check(const Record *record, int side, int since) {
    for (int ply = since; ply <= record->count; ply++) {
        const Position *position = &record->positions[ply];
        if (position->side == side && !position_in_check(position, side))
            return false;
    }
    return true;
}

static Verdict verdict_of(const Position *position, Result result, const char *reason,
                          bool has_moves) {
    int winner = result == RESULT_DRAW  ? NOBODY
                 : result == RESULT_WIN ? position->side
                                        : !position->side;
    return (Verdict){reason, winner, has_moves};
}

static const char *why_no_moves(const Position *position) {
    Result result;
    if (position_ended(position, &result))
        return "the game's rules";
    return position_in_check(position, position->side) ? "checkmate" : "stalemate";
}

Verdict record_verdict(const Record *record) {
    Position *position = record_position(record);
    const Game *game = position->game;
    Result result;
    if (moves_game_over(position, &result))
        return verdict_of(position, result, why_no_moves(position), false);

    int since = repeated_since(record);
    if (since >= 0) {
        bool checked = always_in_check(record, position->side, since);
        if (game->perpetual_check_loses &&
            checked != always_in_check(record, !position->side, since))
            return verdict_of(position, checked ? RESULT_WIN : RESULT_LOSS,
                              "the ban on perpetual check", true);
        return verdict_of(position, game->repetition[position->side], "repetition", true);
    }
    if (game->move_clock_plies && position->clock >= game->move_clock_plies)
        return verdict_of(position, RESULT_DRAW, "the move clock", true);
    if (record->count >= LONGEST_GAME_PLIES)
        return verdict_of(position, RESULT_DRAW, "the limit on a game's length", true);
    return (Verdict){.winner = NOBODY, .has_moves = true};
}

const char *verdict_score(Verdict verdict) {
    if (!verdict.reason)
        return "*";
    return verdict.winner == NOBODY ? "1/2-1/2" : verdict.winner == WHITE ? "1-0" : "0-1";
}

void verdict_explain(Text *text, Verdict verdict) {
    const char *outcome = verdict.winner == NOBODY  ? "Draw"
                          : verdict.winner == WHITE ? "White wins"
                                                    : "Black wins";
    text_printf(text, "%s by %s", outcome, verdict.reason);
}
