// A search begins as one job, the whole tree. A job that takes long is split: the host takes over
// its root, and its moves become jobs.
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cluster/schedule.h"
#include "cluster/split_search.h"

// Sending a node's moves out as jobs takes about this long, so no shorter job is split.
enum { MIN_PATIENCE_MS = 20 };

// A slow job with fewer iterations left goes on, since starting again would lose too much.
enum { PLIES_WORTH_RESTARTING = 3 };

// A board deepens each subtree itself, so the host can skip iterations on its way to a depth.
enum { ITERATION_STEP = 3 };

// A board that takes longer to stop may have gone silent.
enum { MOST_WAIT_MS = 10 };

typedef struct {
    bool active; // its answer is awaited
    bool slow, needed;
    Subtree subtree; // with no node for the whole tree
    uint64_t began, stopped_at, nodes;
    int completed;
} Task;

typedef struct {
    WorkerPool *pool;
    const SearchRequest *request;
    SearchReport *report;
    Position root;
    SplitNodes *split_nodes;
    SplitSearch *split_search;
    Task *tasks;   // by member
    int iteration; // 0 until the root is split
    bool done;
} Search;

static bool is_whole_tree(const Task *task) {
    return !task->subtree.split;
}

static void retire(Task *task) {
    if (task->active && task->slow && !is_whole_tree(task))
        task->subtree.split->slow_depth = 0;
    task->active = false;
}

static void cancel(Search *search, int member) {
    Task *task = &search->tasks[member];
    if (!task->active)
        return;
    retire(task);
    task->stopped_at = pool_now(search->pool);
    pool_stop(search->pool, member);
}

static void start(Search *search, int member, const Subtree *subtree, const Job *job) {
    search->tasks[member] =
        (Task){.active = true, .subtree = *subtree, .began = pool_now(search->pool)};
    pool_start(search->pool, member, job);
}

static int find_idle(const Search *search) {
    for (int member = 0; member < pool_size(search->pool); member++)
        if (pool_state(search->pool, member) == MEMBER_IDLE)
            return member;
    return NO_MEMBER;
}

// ---- Handing out work

// A limit that the board can count is left to it as well, which makes a short search exact.
static void start_whole_tree(Search *search, int member) {
    const SearchRequest *request = search->request;
    Job job = job_new(JOB_SEARCH, request);
    if ((request->nodes | request->cycles) >>
        pool_member(search->pool, member)->design.counter_bits)
        job.request.nodes = job.request.cycles = 0;
    start(search, member, &(Subtree){.window = {request->depth, request->alpha, request->beta}},
          &job);
}

// Whether a running job is likely to settle this subtree too.
static bool serves(const Task *task, const Subtree *subtree) {
    Window asked = task->subtree.window, wanted = subtree->window;
    if (!task->active || task->subtree.split != subtree->split || asked.depth != wanted.depth)
        return false;
    bool covers_beta = asked.beta >= wanted.beta, covers_alpha = asked.alpha <= wanted.alpha;
    return subtree->guessed ||
           (subtree->expects_cutoff ? covers_beta
                                    : covers_alpha && (covers_beta || !window_is_open(wanted)));
}

static bool is_served(Search *search, const Subtree *subtree) {
    for (Task *task = search->tasks; task < search->tasks + pool_size(search->pool); task++)
        if (serves(task, subtree))
            return task->needed = true;
    return false;
}

// The board that last searched this subtree, if it is free. One that was cut short to split it is
// worth a short wait too.
static int member_for(const Search *search, const Subtree *subtree, bool or_any) {
    int known = subtree->split->member;
    MemberState state = known == NO_MEMBER ? MEMBER_LOST : pool_state(search->pool, known);
    if (state == MEMBER_IDLE)
        return known;
    bool awaited = state == MEMBER_STOPPING && search->tasks[known].slow &&
                   pool_now(search->pool) - search->tasks[known].stopped_at <
                       pool_cycles_of(search->pool, MOST_WAIT_MS);
    return or_any && !awaited ? find_idle(search) : NO_MEMBER;
}

static void start_subtrees(Search *search, const Walk *walk, int speculation, bool on_any_board) {
    for (const Subtree *subtree = walk->subtrees; subtree < walk->subtrees + walk->subtree_count;
         subtree++) {
        int member = subtree->speculation == speculation ? member_for(search, subtree, on_any_board)
                                                         : NO_MEMBER;
        if (member != NO_MEMBER && !is_served(search, subtree)) {
            Job job = subtree_job(subtree, search->request);
            start(search, member, subtree, &job);
        }
    }
}

static void hand_out(Search *search, const Walk *walk) {
    int size = pool_size(search->pool), most_speculation = 0;
    for (int member = 0; member < size; member++)
        search->tasks[member].needed = is_whole_tree(&search->tasks[member]);
    for (const Subtree *subtree = walk->subtrees; subtree < walk->subtrees + walk->subtree_count;
         subtree++) {
        is_served(search, subtree);
        if (subtree->speculation > most_speculation)
            most_speculation = subtree->speculation;
    }
    for (int member = 0; member < size; member++)
        if (!search->tasks[member].needed)
            cancel(search, member);

    for (int speculation = 0; speculation <= most_speculation; speculation++) {
        start_subtrees(search, walk, speculation, false);
        start_subtrees(search, walk, speculation, true);
    }
}

// A search that may be stopped at any time skips none, or most of its work could be lost.
static void deepen(Search *search) {
    const SearchRequest *request = search->request;
    int last = request->depth;
    bool skips = last < MAX_DEPTH && !request->nodes && !request->cycles;
    int next = search->report->depth + (skips ? 2 : 1);
    search->iteration = next >= last ? last : skips ? next + (last - next) % ITERATION_STEP : next;
}

static void plan(Search *search) {
    SearchReport *report = search->report;
    if (!search->iteration) {
        for (int member = 0; member < pool_size(search->pool); member++)
            if (search->tasks[member].active)
                return;
        if (find_idle(search) != NO_MEMBER)
            start_whole_tree(search, find_idle(search));
        return;
    }

    if (report->depth >= search->iteration) // the whole tree's job has got there first
        deepen(search);
    Walk walk = split_search_walk(search->split_search, search->iteration);
    if (walk.has_move || walk.complete)
        report->score = walk.best.score;
    if (walk.has_move) {
        report->pv_length = walk.best.length;
        memcpy(report->pv, walk.best.line, sizeof report->pv);
    }
    if (!walk.complete) {
        hand_out(search, &walk);
        return;
    }
    report->depth = search->iteration;
    search->done = report->depth == search->request->depth;
    if (!search->done)
        plan(search);
}

// ---- News from the boards

static void adopt(SearchReport *report, const SearchReport *whole_tree) {
    uint64_t nodes = report->nodes;
    *report = *whole_tree;
    report->nodes = nodes;
}

// True if the walk may now go differently.
static bool take_event(Search *search, const Event *event) {
    Task *task = &search->tasks[event->member];
    const SearchReport *news = &event->report;
    if (news->nodes > task->nodes) {
        search->report->nodes += news->nodes - task->nodes;
        task->nodes = news->nodes;
    }
    if (!task->active || event->kind == EVENT_LOST) {
        retire(task);
        return event->kind != EVENT_PROGRESS;
    }

    bool finished = event->kind == EVENT_DONE, deeper = news->depth > task->completed;
    task->completed = news->depth;
    subtree_note_report(&task->subtree, search->split_nodes, &search->root, news, event->member);
    if (is_whole_tree(task)) {
        if (news->depth > search->report->depth || !search->iteration)
            adopt(search->report, news);
        search->done = finished;
    } else if (finished) {
        ScoredLine found = {.score = news->score, .length = news->pv_length};
        memcpy(found.line, news->pv, sizeof found.line);
        split_node_store(task->subtree.split, task->subtree.window, &found);
    }
    if (finished)
        retire(task);
    return finished || deeper;
}

// Jobs may grow with the search, so that the top of the tree stays small.
static uint64_t patience(const Search *search) {
    uint64_t least = pool_cycles_of(search->pool, MIN_PATIENCE_MS);
    uint64_t share = pool_now(search->pool) / (uint64_t)pool_size(search->pool);
    return share > least ? share : least;
}

// A board that reduces late moves often gets to a depth before several that share no hash table. So
// it goes on with the whole tree, and the others race it.
static bool may_outrun_the_rest(const Search *search, int member) {
    return design_has(&pool_member(search->pool, member)->design, SEARCH_REDUCTIONS) &&
           !search->request->full_width;
}

static bool split_if_slow(Search *search, int member) {
    Task *task = &search->tasks[member];
    Window window = task->subtree.window;
    if (!task->active || task->slow || pool_now(search->pool) - task->began < patience(search) ||
        window.depth < MIN_SPLIT_DEPTH || (is_whole_tree(task) && !search->report->pv_length))
        return false;
    task->slow = true;
    bool restart = window.depth - task->completed >= PLIES_WORTH_RESTARTING;
    if (is_whole_tree(task)) {
        restart &= !may_outrun_the_rest(search, member);
        deepen(search);
    } else {
        task->subtree.split->split_depth = window.depth + !restart;
        task->subtree.split->slow_depth = window.depth;
    }
    if (restart)
        cancel(search, member);
    return true;
}

static bool is_past_limit(const Search *search) {
    const SearchRequest *request = search->request;
    const SearchReport *report = search->report;
    return search->iteration && ((request->nodes && report->nodes >= request->nodes) ||
                                 (request->cycles && report->cycles >= request->cycles));
}

bool schedule_search(WorkerPool *pool, const SearchRequest *request, SearchWatcher *watcher,
                     void *context, SearchReport *report) {
    *report = (SearchReport){0};
    SplitNodes *split_nodes = split_nodes_new();
    Search search = {
        .pool = pool,
        .request = request,
        .report = report,
        .root = request_position(request),
        .split_nodes = split_nodes,
        .split_search = split_search_new(&pool_member(pool, 0)->design, request, split_nodes),
        .tasks = allocate((size_t)pool_size(pool), sizeof(Task)),
    };
    pool_begin(pool, true);
    plan(&search);
    bool stop_wanted = false;
    while (!search.done && pool_can_work(pool)) {
        Event event = pool_next(pool);
        bool changed =
            event.kind == EVENT_NONE ? !pool_is_simulated(pool) : take_event(&search, &event);
        for (int member = 0; !search.done && member < pool_size(pool); member++)
            changed |= split_if_slow(&search, member);
        if (changed && !search.done)
            plan(&search);
        report->cycles = pool_now(pool);
        stop_wanted = stop_wanted || (!search.done && watcher && watcher(report, context));
        search.done |= (stop_wanted && report->pv_length) || is_past_limit(&search);
    }
    pool_end(pool);
    split_search_free(search.split_search);
    split_nodes_free(split_nodes);
    free(search.tasks);
    return search.done;
}
