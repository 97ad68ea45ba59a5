// A Searcher's life, and iterative deepening: the twin of cm_root.
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "model/search/aspiration.h"
#include "model/search/node.h"

Searcher *searcher_new(const Design *design) {
    Searcher *searcher = allocate(1, sizeof *searcher);
    searcher->design = design;
    searcher->tables = search_tables(design->game);
    searcher->game = design->game;
    searcher->has_drops = droppable_types(design->game);
    searcher->only_captures = only_captures(design->game);
    searcher->evaluator = evaluator_new(design);
    searcher->accumulators = accumulators_new(design);
    searcher->zobrist = zobrist_new(design);
    searcher->table = tt_new(design);
    for (int type = 1; type <= design->game->type_count; type++) {
        searcher->victim_values[type] = design_capture_value(design, type);
        searcher->cheap_victims[type] = design_cheap_victims(design, type);
    }
    return searcher;
}

void searcher_free(Searcher *searcher) {
    for (int ply = 0; ply < STACK_PLIES; ply++)
        move_list_free(&searcher->lists[ply]);
    evaluator_free(searcher->evaluator);
    accumulators_free(searcher->accumulators);
    free(searcher->zobrist);
    free(searcher->table);
    free(searcher);
}

void searcher_forget(Searcher *searcher) {
    tt_clear(searcher->table);
    memset(&searcher->quiet_history, 0, sizeof searcher->quiet_history);
    memset(searcher->counter_moves, 0, sizeof searcher->counter_moves);
}

static Node replay_history(Searcher *s) {
    s->position = s->request->start;
    while (s->history.count)
        repetition_pop(&s->history);
    Node root = {.sums = sums_of(s->evaluator, &s->position),
                 .squares_key = squares_key_of(s->zobrist, &s->position),
                 .pv_node = true};
    judge(s, &root);
    for (int i = 0; i < s->request->move_count; i++) {
        Move move = s->request->moves[i];
        Undo undo;
        remember(s, &root, move);
        position_make(&s->position, move, &undo);
        follow(s, &root, &root, &undo.effects);
        judge(s, &root);
    }
    accumulators_start(s->accumulators, &s->position);
    return root;
}

void searcher_run(Searcher *s, const SearchRequest *request, SearchWatcher *watcher, void *context,
                  SearchReport *report) {
    *report = (SearchReport){0};
    s->request = request;
    s->watcher = watcher;
    s->context = context;
    s->report = report;
    s->stop_wanted = s->stopping = false;
    memset(s->killers, 0, sizeof s->killers);

    Node root = replay_history(s);
    bool windowed = design_score_bits(s->design) == 16;
    bool is_open = request->alpha == -SCORE_INFINITE && request->beta == SCORE_INFINITE;
    Aspiration aspiration = {.below = ASPIRATION_OPEN, .above = ASPIRATION_OPEN};
    for (int depth = 1; depth <= request->depth; depth++) {
        s->iteration =
            iteration_at(s->design, &s->tables, depth, request->full_width, request->inner);
        do {
            root.depth = depth;
            root.alpha = windowed ? request->alpha : -SCORE_INFINITE;
            root.beta = windowed ? request->beta : SCORE_INFINITE;
            aspiration_narrow(&aspiration, &s->iteration, &root);
            search_node(s, &root);
        } while (!s->stopping && aspiration_widen(&aspiration, root.bound));
        if (root.ended) {
            report->finished = true;
            report->score = score_of(root.result, 0);
        }
        if (root.ended || s->stopping)
            break;
        report->depth = depth;
        report->score = root.alpha;
        aspiration = aspiration_after(&s->iteration, root.alpha, is_open);
        if (watcher && !s->stop_wanted)
            s->stop_wanted = watcher(report, context);
    }
}
