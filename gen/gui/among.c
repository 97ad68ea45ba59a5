#include "gui/among.h"

#include <string.h>

typedef struct {
    Engine *engine;
    const SearchRequest *request;
    SearchWatcher *watcher;
    void *context;
    SearchReport *report;
    Record record;
    bool stopped;
} Root;

static bool watch_reply(const SearchReport *reply, void *context) {
    Root *root = context;
    SearchReport so_far = *root->report;
    so_far.nodes += reply->nodes;
    root->stopped = root->stopped || root->watcher(&so_far, root->context);
    return root->stopped;
}

// Searches the position that the record has reached.
static bool search_reply(Root *root, int depth, SearchReport *reply) {
    Verdict verdict = record_verdict(&root->record);
    if (verdict.reason) {
        int score = verdict.has_moves ? SCORE_KNOWN_WIN : SCORE_MATE;
        bool wins = verdict.winner == record_position(&root->record)->side;
        *reply = (SearchReport){.score = verdict.winner == NOBODY ? 0 : wins ? score : -score};
        return true;
    }
    SearchRequest request = *root->request;
    request.moves = root->record.moves;
    request.move_count = root->record.count;
    request.depth = depth;
    if (request.nodes)
        request.nodes -= root->report->nodes;
    if (!engine_search(root->engine, &request, watch_reply, root, reply))
        return false;
    root->report->nodes += reply->nodes;
    root->report->cycles += reply->cycles;
    root->stopped |= request.nodes && reply->nodes >= request.nodes;
    return true;
}

static int score_before(int reply) {
    return reply > SCORE_MATE_BOUND ? 1 - reply : reply < -SCORE_MATE_BOUND ? -1 - reply : -reply;
}

// The report changes only if every move gets its turn.
static bool search_iteration(Root *root, const MoveList *among, int depth) {
    SearchReport best = {.score = -SCORE_INFINITE, .depth = depth};
    for (int i = 0; i < among->count; i++) {
        SearchReport reply;
        record_play(&root->record, among->moves[i]);
        bool ok = search_reply(root, depth > 1 ? depth - 1 : 1, &reply);
        record_take_back(&root->record, 1);
        if (!ok || root->stopped)
            return ok;
        if (score_before(reply.score) > best.score) {
            best.score = score_before(reply.score);
            best.pv_length = reply.pv_length < MAX_PV ? reply.pv_length + 1 : MAX_PV;
            best.pv[0] = among->moves[i];
            memcpy(best.pv + 1, reply.pv, (size_t)(best.pv_length - 1) * sizeof(Move));
        }
    }
    best.nodes = root->report->nodes;
    best.cycles = root->report->cycles;
    *root->report = best;
    root->stopped = root->watcher(root->report, root->context);
    return true;
}

bool search_among(const Player *player, const SearchRequest *request, const MoveList *among,
                  SearchWatcher *watcher, void *context, SearchReport *report) {
    if (!among->count) {
        *report = (SearchReport){.finished = true, .score = -SCORE_MATE};
        return true;
    }
    *report = (SearchReport){.pv_length = 1, .pv = {among->moves[0]}};
    Root root = {player->engine, request, watcher, context, report, record_copy(&player->record),
                 false};
    bool ok = true;
    for (int depth = 1; ok && !root.stopped && depth <= request->depth; depth++)
        ok = search_iteration(&root, among, depth);
    record_free(&root.record);
    return ok;
}
