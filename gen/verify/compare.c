#include "verify/compare.h"

#include <inttypes.h>
#include <string.h>

#include "base/diag.h"
#include "base/random.h"
#include "model/board/moves.h"
#include "notation/fen.h"
#include "notation/notation.h"

enum { LONGEST_GAME = 120, PLIES_BETWEEN_SEARCHES = 4 };

// Random play alone seldom reaches the rarer rules, so some moves are chosen for their kind.
typedef enum { ANY_MOVE, FORCING, SPECIAL, RETURNING, WISHES } Wish;

static bool grants(Wish wish, Move move, const SearchRequest *game) {
    if (wish == FORCING)
        return move.captured != EMPTY;
    if (wish == SPECIAL)
        return move.kind != MOVE_NORMAL || move.placed != move.mover;
    if (wish == RETURNING && game->move_count >= 2) {
        Move earlier = game->moves[game->move_count - 2];
        return move.from == earlier.to && move.to == earlier.from;
    }
    return false;
}

static Move choose_move(const MoveList *legal, const SearchRequest *game, uint64_t *random) {
    Move chosen = legal->moves[random_below(random, legal->count)];
    Wish wish = (Wish)random_below(random, WISHES);
    for (int i = 0, granted = 0; i < legal->count; i++)
        if (grants(wish, legal->moves[i], game) && random_below(random, ++granted) == 0)
            chosen = legal->moves[i];
    return chosen;
}

static void write_moves(Text *text, Position position, const Move *moves, int count) {
    for (int i = 0; i < count; i++) {
        char name[MOVE_TEXT_SIZE];
        Undo undo;
        text_printf(text, "%s%s", i ? " " : "", move_name(&position, moves[i], name));
        position_make(&position, moves[i], &undo);
    }
}

static void show_position(const SearchRequest *request) {
    Text fen = {0}, moves = {0};
    Position position = request_position(request);
    fen_write(&fen, &position);
    write_moves(&moves, request->start, request->moves, request->move_count);
    diag_note((Place){0}, "the position is %s", text_string(&fen));
    diag_note((Place){0}, "it is reached by --moves \"%s\"", text_string(&moves));
    text_free(&fen);
    text_free(&moves);
}

// Each job describes its result in words, and two results agree if their words do.
typedef bool Job(Engine *engine, const SearchRequest *request, Text *result, SearchReport *work);

static bool count_moves(Engine *engine, const SearchRequest *request, Text *result,
                        SearchReport *work) {
    if (!engine_perft(engine, request, &work->nodes, &work->cycles))
        return false;
    text_printf(result, "%" PRIu64 " at perft depth %d", work->nodes, request->depth);
    return true;
}

static bool search(Engine *engine, const SearchRequest *request, Text *result, SearchReport *work) {
    if (!engine_search_unguarded(engine, request, NULL, NULL, work))
        return false;
    text_printf(result, "%sscore %d at depth %d, after %" PRIu64 " nodes, with the line \"",
                work->finished ? "a finished game, " : "", work->score, work->depth, work->nodes);
    write_moves(result, request_position(request), work->pv, work->pv_length);
    text_printf(result, "\"");
    return true;
}

// Several cores walk the tree in no set order. That their line is legal, the host has seen.
static bool find_move(Engine *engine, const SearchRequest *request, Text *result,
                      SearchReport *work) {
    if (!engine_search_unguarded(engine, request, NULL, NULL, work))
        return false;
    text_printf(result, work->finished    ? "a finished game"
                        : work->pv_length ? "a move"
                                          : "no move");
    return true;
}

typedef struct {
    const Comparison *comparison;
    Compared *compared;
    int search_depth; // the limit of the next search
    int last_depth;   // what the last job completed
} Run;

static bool agree(Run *run, Job *job, const SearchRequest *request) {
    const Comparison *comparison = run->comparison;
    const Witness *witnesses[] = {&comparison->tested, &comparison->reference};
    Text results[2] = {0};
    SearchReport work = {0};
    bool ok = true;
    for (int i = 0; ok && i < 2; i++) {
        ok = job(witnesses[i]->engine, request, &results[i], &work);
        if (comparison->same_cycles)
            text_printf(&results[i], " in %" PRIu64 " cycles", work.cycles);
    }
    if (ok && strcmp(text_string(&results[0]), text_string(&results[1])) != 0) {
        diag_error((Place){0}, "%s gives %s, but %s gives %s", witnesses[0]->name,
                   text_string(&results[0]), witnesses[1]->name, text_string(&results[1]));
        ok = false;
    }
    if (!ok)
        show_position(request);
    run->compared->nodes += work.nodes;
    run->last_depth = work.depth;
    text_free(&results[0]);
    text_free(&results[1]);
    return ok;
}

// A search that runs out of nodes reports the same count whatever its tree was. So every other one
// stops at the depth that the last one completed, where the count tells two trees apart.
static bool compare_search(Run *run, SearchRequest request) {
    request.depth = run->search_depth;
    request.nodes = run->comparison->nodes;
    bool repeatable = !engine_design(run->comparison->tested.engine)->helper_cores;
    if (!agree(run, repeatable ? search : find_move, &request))
        return false;
    run->search_depth = request.depth == MAX_DEPTH && run->last_depth ? run->last_depth : MAX_DEPTH;
    return true;
}

static bool compare_position(Run *run, SearchRequest request, int legal_moves, bool in_depth) {
    run->compared->positions++;
    request.depth = 1;
    if (!agree(run, count_moves, &request))
        return false;
    if (!in_depth)
        return true;

    request.depth = 2;
    bool affordable = (uint64_t)legal_moves * (uint64_t)legal_moves <= run->comparison->nodes;
    if (affordable && !agree(run, count_moves, &request))
        return false;
    return compare_search(run, request);
}

static bool compare_game(Run *run, const Position *start, uint64_t *random) {
    const Comparison *comparison = run->comparison;
    Move moves[LONGEST_GAME];
    SearchRequest game = request_from(start);
    game.moves = moves;
    MoveList legal = {0};
    bool ok =
        engine_forget(comparison->tested.engine) && engine_forget(comparison->reference.engine);
    for (; ok; game.move_count++) {
        Position position = request_position(&game);
        legal.count = 0;
        moves_add_legal(&position, &legal);
        bool in_depth = legal.count == 0 || random_below(random, PLIES_BETWEEN_SEARCHES) == 0;
        ok = compare_position(run, game, legal.count, in_depth);
        if (legal.count == 0 || game.move_count == LONGEST_GAME)
            break;
        moves[game.move_count] = choose_move(&legal, &game, random);
    }
    move_list_free(&legal);
    return ok;
}

bool compare_engines(const Comparison *comparison, const Position *start, Compared *compared) {
    uint64_t random = comparison->seed;
    *compared = (Compared){0};
    Run run = {.comparison = comparison, .compared = compared, .search_depth = MAX_DEPTH};
    for (int game = 0; game < comparison->games; game++) {
        if (!compare_game(&run, start, &random))
            return false;
        progress_step(comparison->progress);
    }
    return true;
}
