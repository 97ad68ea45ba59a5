#include "cluster/split_search.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "model/board/key.h"
#include "model/eval/eval.h"
#include "model/search/draws.h"
#include "model/search/pruning.h"
#include "model/search/reductions.h"

// In centipawns: a bound that is this far under the guess usually holds for the real score too.
enum { GUESS_MARGIN = 24 };

// A later move's window is this wide. On a board that costs little more than a null window, and a
// move that turns out better then seldom needs a second search, for which all would have to wait.
enum { NARROW_WINDOW = 100 };

// The chip does not reduce its two killers. The host has none, and spares its first quiet moves.
enum { UNREDUCED_QUIET_MOVES = 2 };

enum { SPECULATION_GUESSED = 1, SPECULATION_RACING = 4, PROBE_ONLY = INT_MAX / 2 };

struct SplitSearch {
    const Design *design;
    const SearchRequest *request;
    Evaluator *evaluator;
    Zobrist *zobrist;
    SplitNodes *split_nodes;
    SplitNode narrowed; // the root without its barred moves, which it has again if it recurs

    // During a walk.
    SearchTables tables;
    Iteration iteration;
    Position position;
    RepetitionStack history;
    Path path;
    Subtree *subtrees;
    int subtree_count, subtree_capacity;
};

typedef struct {
    Window window;
    int speculation;
    bool pv_node, expects_cutoff, guessed;
    bool inherits_size; // it is nearly all of a parent that was too big for one board
} NodeParams;

typedef struct {
    SplitNode *split;
    Past past;
    NodeParams params;
    ScoredLine best; // its score is alpha so far
    bool has_move;
    int pending_researches; // moves that have beaten alpha, and wait for their score
} HostNode;

static int clamp(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

static Past past_of(const SplitSearch *search) {
    const Position *position = &search->position;
    return (Past){
        .key = position_key(search->zobrist, position, squares_key_of(search->zobrist, position)),
        .in_check = position_in_check(position, position->side),
    };
}

// The node as the model's rules see it, so that a depth means as much on several boards as on one.
static Node model_node(const SplitSearch *search, const HostNode *node) {
    int ply = search->path.length;
    return (Node){
        .alpha = node->best.score,
        .beta = node->params.window.beta,
        .depth = node->params.window.depth,
        .pv_node = node->params.pv_node,
        .after_null_move = ply && is_null_move(search->path.moves[ply - 1]),
        .ply = ply,
        .turn = ply,
        .parent_depth = node->params.window.depth + 1,
        .key = node->past.key,
        .in_check = node->past.in_check,
    };
}

static void make(SplitSearch *search, Past past, Move move, Undo *undo) {
    past.barrier = is_null_move(move);
    repetition_push(&search->history, past);
    position_make(&search->position, move, undo);
}

SplitSearch *split_search_new(const Design *design, const SearchRequest *request,
                              SplitNodes *split_nodes) {
    SplitSearch *search = allocate(1, sizeof *search);
    search->design = design;
    search->request = request;
    search->tables = search_tables(design->game);
    search->evaluator = evaluator_new(design);
    search->zobrist = zobrist_new(design);
    search->split_nodes = split_nodes;
    search->subtrees = allocate(0, sizeof(Subtree));
    search->position = request->start;
    for (int i = 0; i < request->move_count; i++)
        make(search, past_of(search), request->moves[i], &(Undo){0});
    return search;
}

void split_search_free(SplitSearch *search) {
    evaluator_free(search->evaluator);
    free(search->zobrist);
    free(search->subtrees);
    move_list_free(&search->narrowed.moves);
    free(search);
}

// ---- The order of moves

static SplitNode *split_node_after(SplitSearch *search, Move move) {
    Undo undo;
    position_make(&search->position, move, &undo);
    SplitNode *split = split_nodes_find(search->split_nodes, &search->position);
    position_unmake(&search->position, &undo);
    return split;
}

// The best move, then the hardest to refute. The order stands until the depth grows, since the
// reductions depend on it.
static void order_moves(SplitSearch *search, SplitNode *split, int depth) {
    if (depth <= split->ordered_depth)
        return;
    split->ordered_depth = depth;
    Move *moves = split->moves.moves;
    uint64_t *efforts = allocate((size_t)split->moves.count, sizeof *efforts);
    for (int i = 0; i < split->moves.count; i++) {
        Move move = moves[i];
        uint64_t effort =
            same_move(move, split->best) ? UINT64_MAX : split_node_after(search, move)->effort;
        int at = i;
        for (; at > 0 && efforts[at - 1] < effort; at--) {
            moves[at] = moves[at - 1];
            efforts[at] = efforts[at - 1];
        }
        moves[at] = move;
        efforts[at] = effort;
    }
    free(efforts);
}

// ---- One move. These return false while the answer is not known.

static bool search_node(SplitSearch *search, NodeParams params, int reduction, ScoredLine *found);

// `params` and `found` are the parent's: the child's depth, but the parent's scores and line.
static bool search_move(SplitSearch *search, const HostNode *node, Move move, NodeParams params,
                        int reduction, ScoredLine *found) {
    Window *window = &params.window;
    *window =
        (Window){window->depth, score_for_child(window->beta), score_for_child(window->alpha)};
    Undo undo;
    ScoredLine reply = {0};
    make(search, node->past, move, &undo);
    search->path.moves[search->path.length++] = move;
    bool known = search_node(search, params, reduction, &reply);
    search->path.length--;
    repetition_pop(&search->history);
    position_unmake(&search->position, &undo);

    found->score = score_for_parent(reply.score);
    found->length = clamp(reply.length + 1, 1, search->design->pv_plies);
    found->line[0] = move;
    memcpy(found->line + 1, reply.line, (size_t)(found->length - 1) * sizeof(Move));
    return known;
}

static bool expects_cutoff(const HostNode *node) {
    return node->split->fails_high && !node->params.pv_node;
}

static NodeParams zero_window_at(const HostNode *node, int alpha) {
    return (NodeParams){
        .window = {node->params.window.depth - 1, alpha, alpha + 1},
        .speculation = node->params.speculation,
        .expects_cutoff = true,
        .guessed = node->params.guessed,
    };
}

static int reduction_of(const SplitSearch *search, const HostNode *node, int index) {
    const Move *moves = node->split->moves.moves;
    int quiet_before = 0;
    for (int i = 1; i < index; i++)
        quiet_before += moves[i].captured == EMPTY;
    if (moves[index].captured != EMPTY || quiet_before < UNREDUCED_QUIET_MOVES)
        return 0;
    Node model = model_node(search, node);
    model.move_count = index;
    return late_move_reduction(&search->iteration, &model, moves[index], 0);
}

// A late move must first beat alpha at a reduced depth.
static bool search_narrow(SplitSearch *search, const HostNode *node, int index, NodeParams *params,
                          ScoredLine *found) {
    Move move = node->split->moves.moves[index];
    Window *window = &params->window;
    int reduction = reduction_of(search, node, index);
    if (reduction && !search_move(search, node, move, *params, reduction, found))
        return false;
    if (reduction && found->score <= window->alpha)
        return true;
    window->beta = clamp(window->alpha + NARROW_WINDOW, window->beta, node->params.window.beta);
    return search_move(search, node, move, *params, 0, found);
}

static bool search_first_move(SplitSearch *search, const HostNode *node, ScoredLine *found) {
    NodeParams params = node->params;
    params.window.depth--;
    params.expects_cutoff = !params.pv_node && !node->split->fails_high;
    params.inherits_size = expects_cutoff(node);
    return search_move(search, node, node->split->moves.moves[0], params, 0, found);
}

static bool search_later_move(SplitSearch *search, HostNode *node, int index, ScoredLine *found) {
    NodeParams params = zero_window_at(node, node->best.score);
    if (!search_narrow(search, node, index, &params, found))
        return false;
    if (found->score < params.window.beta || found->score >= node->params.window.beta)
        return true;
    params.window.beta = node->params.window.beta;
    params.pv_node = true;
    params.expects_cutoff = false;
    params.speculation += node->pending_researches * SPECULATION_RACING;
    bool known = search_move(search, node, node->split->moves.moves[index], params, 0, found);
    node->pending_researches += !known;
    return known;
}

// ---- One node

// While the first move is searched, idle boards try to refute the others at a guess of its
// score.
static void speculate(SplitSearch *search, const HostNode *node) {
    const SplitNode *split = node->split, *first = split_node_after(search, split->moves.moves[0]);
    Window window = node->params.window;
    int guess = first->has_guess   ? score_for_parent(first->guess)
                : split->has_guess ? split->guess
                                   : window.alpha;
    guess = clamp(guess, window.alpha, window.beta - 1);
    if (guess <= -SCORE_MATE)
        return;
    int safe = is_mate_score(guess) ? guess : clamp(guess - GUESS_MARGIN, window.alpha, guess);

    for (int i = 1; i < split->moves.count; i++) {
        NodeParams probe = zero_window_at(node, guess), safely = zero_window_at(node, safe);
        probe.speculation = PROBE_ONLY;
        safely.speculation += SPECULATION_GUESSED;
        safely.guessed = true;
        ScoredLine found;
        if (!search_narrow(search, node, i, &probe, &found))
            search_narrow(search, node, i, &safely, &found);
    }
}

static bool search_moves(SplitSearch *search, HostNode *node) {
    SplitNode *split = node->split;
    Window window = node->params.window;
    order_moves(search, split, window.depth);
    bool complete = true;
    for (int i = 0; i < split->moves.count; i++) {
        ScoredLine found;
        bool known = i ? search_later_move(search, node, i, &found)
                       : search_first_move(search, node, &found);
        if (!known && i == 0 && window_is_open(window) && !expects_cutoff(node))
            speculate(search, node);
        if (!known && i == 0 && (window_is_open(window) || split->fails_high))
            return false;
        complete &= known;
        if (!known || found.score <= node->best.score)
            continue;
        node->best = found;
        node->has_move = true;
        split->best = found.line[0];
        if (found.score >= window.beta) {
            node->best.score = window.beta;
            return true;
        }
        split->guess = found.score;
        split->has_guess = true;
    }
    return complete;
}

static bool is_decided_by_rule(SplitSearch *search, const HostNode *node, int *score) {
    Window window = node->params.window;
    Node model = model_node(search, node);
    Result result;
    if (node->split->moves.count == 0 && moves_game_over(&search->position, &result)) {
        *score = result * SCORE_MATE;
    } else if (find_draw_score(&search->iteration, &model, &search->position, &search->history,
                               score)) {
        return true;
    } else if (window.alpha >= SCORE_MATE - 1) {
        *score = window.alpha;
    } else if (window.beta <= 1 - SCORE_MATE) {
        *score = window.beta;
    } else {
        return false;
    }
    return true;
}

static bool search_split(SplitSearch *search, HostNode *node) {
    Window window = node->params.window;
    Node model = model_node(search, node);
    model.sums = sums_of(search->evaluator, &search->position);
    model.static_eval = evaluate(search->evaluator, &search->position, model.sums, &model.leads);
    if (tries_null_move(&search->iteration, &model, search->evaluator)) {
        NodeParams params = zero_window_at(node, window.beta - 1);
        params.window.depth = child_depth(&search->iteration, &model, true);
        params.expects_cutoff = false;
        ScoredLine found;
        if (!search_move(search, node, (Move){.kind = MOVE_NULL}, params, 0, &found))
            return false;
        if (found.score >= window.beta) {
            node->best.score = window.beta;
            return true;
        }
    }
    return search_moves(search, node);
}

static void add_subtree(SplitSearch *search, const HostNode *node) {
    if (node->params.speculation >= PROBE_ONLY)
        return;
    if (search->subtree_count == search->subtree_capacity) {
        search->subtree_capacity = 2 * search->subtree_capacity + 1;
        search->subtrees =
            reallocate(search->subtrees, (size_t)search->subtree_capacity, sizeof(Subtree));
    }
    const NodeParams *params = &node->params;
    search->subtrees[search->subtree_count++] =
        (Subtree){node->split,     search->path,       params->window, params->expects_cutoff,
                  params->guessed, params->speculation};
}

// As a job, by its moves, or both: idle boards race one that is slow.
static bool search_subtree(SplitSearch *search, HostNode *node) {
    Window window = node->params.window;
    bool may_split = window.depth >= MIN_SPLIT_DEPTH && search->path.length < MAX_SPLIT_PLIES;
    int split_depth = node->split->split_depth;
    if (may_split && (node->params.inherits_size || (split_depth && window.depth >= split_depth)))
        return search_split(search, node);

    add_subtree(search, node);
    if (!may_split || node->split->slow_depth != window.depth)
        return false;
    node->params.speculation += SPECULATION_RACING;
    return search_split(search, node);
}

static HostNode node_here(SplitSearch *search, NodeParams params) {
    return (HostNode){
        .split = split_nodes_find(search->split_nodes, &search->position),
        .past = past_of(search),
        .params = params,
        .best.score = params.window.alpha,
    };
}

static bool search_node(SplitSearch *search, NodeParams params, int reduction, ScoredLine *found) {
    HostNode node = node_here(search, params);
    if (is_decided_by_rule(search, &node, &found->score))
        return true;

    Window *window = &node.params.window;
    Node model = model_node(search, &node);
    model.reduction = reduction;
    adjust_depth(&search->iteration, &model, &search->position);
    window->depth = clamp(model.depth, 1, MAX_DEPTH); // a board cannot search less
    if (split_node_probe(node.split, *window, found))
        return true;

    int listed_before = search->subtree_count;
    if (!search_subtree(search, &node))
        return false;
    search->subtree_count = listed_before; // a cut-off makes its siblings needless
    *found = node.best;
    split_node_store(node.split, *window, found);
    return true;
}

static SplitNode *narrow_root(SplitSearch *search, SplitNode *whole) {
    const RootList *list = &search->request->root_list;
    SplitNode *root = &search->narrowed;
    if (!list->count)
        return whole;
    if (!root->moves.count) {
        *root =
            (SplitNode){.best = whole->best, .guess = whole->guess, .has_guess = whole->has_guess};
        for (int i = 0; i < whole->moves.count; i++)
            if (!root_list_bars(list, whole->moves.moves[i]))
                move_list_append(&root->moves, whole->moves.moves[i]);
    }
    return root;
}

Walk split_search_walk(SplitSearch *search, int depth) {
    search->iteration =
        iteration_at(search->design, &search->tables, depth, search->request->full_width, false);
    search->subtree_count = 0;
    HostNode root =
        node_here(search, (NodeParams){{depth, search->request->alpha, search->request->beta},
                                       .pv_node = true});
    root.split = narrow_root(search, root.split);
    bool complete = search_moves(search, &root);
    return (Walk){complete, root.has_move, root.best, search->subtrees, search->subtree_count};
}
