#include "cluster/crew.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

#include "base/diag.h"
#include "base/memory.h"

enum { BITS_PER_LINK_BYTE = 10, WAIT_NANOSECONDS = 5000000, NANOSECONDS = 1000000000 };

// A worker posts an event and goes on, but cannot post another until the first has been acted on.
// So simulators run side by side, each at most one poll ahead of the virtual clock.
typedef struct {
    Crew *crew;
    Member *member;
    pthread_t thread;
    pthread_cond_t wake;

    // The scheduler's.
    MemberState state;
    bool must_forget;
    uint64_t began;
    BoardTally tally;

    // Shared, under the crew's lock.
    Job job;
    bool has_job, has_event, must_stop;
    bool disowned; // nobody waits for this job's progress
    Event event;
    Text messages;
} Worker;

struct Crew {
    Member *members;
    Worker *workers;
    int count;
    double mhz;
    bool simulated, in_order, closing;
    uint64_t now;
    int64_t began_ms;
    Worker *heard; // whose event the scheduler is acting on
    pthread_mutex_t lock;
    pthread_cond_t posted;
};

// ---- A worker's thread

static bool post(Worker *worker, EventKind kind, const Progress *progress) {
    Crew *crew = worker->crew;
    double byte_cycles = crew->mhz * 1e6 * BITS_PER_LINK_BYTE / LINK_BAUD;
    pthread_mutex_lock(&crew->lock);
    while (worker->has_event && !worker->disowned)
        pthread_cond_wait(&worker->wake, &crew->lock);
    if (kind != EVENT_PROGRESS || !worker->disowned) {
        worker->event = (Event){
            .kind = kind,
            .member = (int)(worker - crew->workers),
            .report = progress->report,
            .duration =
                progress->report.cycles + (uint64_t)((double)progress->link_bytes * byte_cycles),
        };
        worker->has_event = true;
        pthread_cond_signal(&crew->posted);
    }
    bool must_stop = worker->must_stop;
    pthread_mutex_unlock(&crew->lock);
    return must_stop;
}

static bool post_progress(const Progress *progress, void *worker) {
    return post(worker, EVENT_PROGRESS, progress);
}

static bool await_job(Worker *worker) {
    Crew *crew = worker->crew;
    pthread_mutex_lock(&crew->lock);
    while (!worker->has_job && !crew->closing)
        pthread_cond_wait(&worker->wake, &crew->lock);
    bool has_job = worker->has_job;
    worker->has_job = false;
    pthread_mutex_unlock(&crew->lock);
    return has_job;
}

static void *work(void *argument) {
    Worker *worker = argument;
    diag_capture(&worker->messages);
    while (await_job(worker)) {
        Progress result = {0};
        bool ok = worker->member->run(worker->member, &worker->job, post_progress, worker, &result);
        post(worker, ok ? EVENT_DONE : EVENT_LOST, &result);
    }
    return NULL;
}

// ---- The scheduler's thread

Crew *crew_new(Member *members, int count, double mhz) {
    Crew *crew = allocate(1, sizeof *crew);
    *crew = (Crew){members, allocate((size_t)count, sizeof(Worker)), count, mhz, .simulated = true};
    pthread_condattr_t steady;
    pthread_condattr_init(&steady);
    pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
    pthread_cond_init(&crew->posted, &steady);
    pthread_condattr_destroy(&steady);
    pthread_mutex_init(&crew->lock, NULL);

    for (int i = 0; i < count; i++) {
        Worker *worker = &crew->workers[i];
        *worker = (Worker){.crew = crew, .member = &members[i], .tally.name = members[i].name};
        crew->simulated &= members[i].kind != ON_SERIAL;
        pthread_cond_init(&worker->wake, NULL);
        if (pthread_create(&worker->thread, NULL, work, worker) != 0)
            out_of_memory();
    }
    return crew;
}

static bool is_busy(const Worker *worker) {
    return worker->state == MEMBER_WORKING || worker->state == MEMBER_STOPPING;
}

static void drain(Crew *crew) {
    for (int i = 0; i < crew->count; i++)
        while (is_busy(&crew->workers[i]))
            crew_next(crew);
}

void crew_free(Crew *crew) {
    drain(crew);
    pthread_mutex_lock(&crew->lock);
    crew->closing = true;
    pthread_mutex_unlock(&crew->lock);
    for (Worker *worker = crew->workers; worker < crew->workers + crew->count; worker++) {
        pthread_cond_signal(&worker->wake);
        pthread_join(worker->thread, NULL);
        pthread_cond_destroy(&worker->wake);
        text_free(&worker->messages);
    }
    members_close(crew->members, crew->count);
    pthread_cond_destroy(&crew->posted);
    pthread_mutex_destroy(&crew->lock);
    free(crew->workers);
    free(crew->members);
    free(crew);
}

int crew_size(const Crew *crew) {
    return crew->count;
}

const Member *crew_member(const Crew *crew, int member) {
    return &crew->members[member];
}

MemberState crew_state(const Crew *crew, int member) {
    return crew->workers[member].state;
}

BoardTally crew_tally(const Crew *crew, int member) {
    return crew->workers[member].tally;
}

bool crew_is_simulated(const Crew *crew) {
    return crew->simulated;
}

uint64_t crew_cycles_of(const Crew *crew, int milliseconds) {
    return (uint64_t)(crew->mhz * 1e3 * milliseconds);
}

bool crew_can_work(const Crew *crew) {
    for (int i = 0; i < crew->count; i++)
        if (crew->workers[i].state != MEMBER_LOST)
            return true;
    diag_error((Place){0}, "all %d boards are lost", crew->count);
    return false;
}

void crew_forget(Crew *crew) {
    for (int i = 0; i < crew->count; i++)
        crew->workers[i].must_forget = true;
}

void crew_begin(Crew *crew, bool in_order) {
    crew->in_order = in_order && crew->simulated;
    crew->now = 0;
    crew->began_ms = milliseconds_now();
}

uint64_t crew_now(const Crew *crew) {
    return crew->now;
}

void crew_start(Crew *crew, int member, const Job *job) {
    Worker *worker = &crew->workers[member];
    pthread_mutex_lock(&crew->lock);
    worker->job = *job;
    worker->job.forget_first = worker->must_forget;
    worker->has_job = true;
    worker->must_stop = worker->disowned = false;
    pthread_cond_signal(&worker->wake);
    pthread_mutex_unlock(&crew->lock);
    worker->must_forget = false;
    worker->state = MEMBER_WORKING;
    worker->began = crew->now;
}

// The worker hears of it when its next event has been acted on, which is the same moment of the
// virtual clock in every run.
void crew_stop(Crew *crew, int member) {
    if (crew->workers[member].state == MEMBER_WORKING)
        crew->workers[member].state = MEMBER_STOPPING;
}

static void release(Worker *worker) {
    worker->has_event = false;
    worker->must_stop = worker->state == MEMBER_STOPPING;
    pthread_cond_signal(&worker->wake);
}

static uint64_t event_time(const Worker *worker) {
    return worker->began + worker->event.duration;
}

// Null while an event that has not been posted yet could be the earliest.
static Worker *earliest(const Crew *crew) {
    Worker *first = NULL;
    for (Worker *worker = crew->workers; worker < crew->workers + crew->count; worker++) {
        if (!worker->has_event && is_busy(worker) && crew->in_order)
            return NULL;
        if (worker->has_event && (!first || event_time(worker) < event_time(first)))
            first = worker;
    }
    return first;
}

static Worker *await_event(Crew *crew) {
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_nsec += WAIT_NANOSECONDS;
    deadline.tv_sec += deadline.tv_nsec / NANOSECONDS;
    deadline.tv_nsec %= NANOSECONDS;
    while (!earliest(crew) && pthread_cond_timedwait(&crew->posted, &crew->lock, &deadline) == 0)
        continue;
    return earliest(crew);
}

static void close_job(Worker *worker, Event *event) {
    bool lost = event->kind == EVENT_LOST;
    if (lost) {
        char *cause = diag_first_cause(&worker->messages);
        diag_note((Place){.file = worker->member->name}, "board %d of %d is left out: %s",
                  event->member + 1, worker->crew->count, cause);
        free(cause);
    } else if (worker->state == MEMBER_STOPPING) {
        event->kind = EVENT_STOPPED;
    }
    worker->tally.lost = lost;
    worker->tally.jobs += !lost;
    worker->tally.nodes += lost ? 0 : event->report.nodes;
    worker->state = lost ? MEMBER_LOST : MEMBER_IDLE;
    if (worker->disowned)
        event->kind = EVENT_NONE;
}

Event crew_next(Crew *crew) {
    pthread_mutex_lock(&crew->lock);
    if (crew->heard)
        release(crew->heard);
    Worker *worker = await_event(crew);
    Event event = worker ? worker->event : (Event){EVENT_NONE};
    crew->heard = event.kind == EVENT_PROGRESS ? worker : NULL;
    if (worker && !crew->heard)
        worker->has_event = false;
    if (worker && crew->simulated && event_time(worker) > crew->now)
        crew->now = event_time(worker);
    pthread_mutex_unlock(&crew->lock);

    if (!crew->simulated)
        crew->now = (uint64_t)((double)(milliseconds_now() - crew->began_ms) * crew->mhz * 1e3);
    if (worker && !crew->heard)
        close_job(worker, &event);
    return event;
}

// Real boards are not waited for: a silent one would cost a game seconds of its time.
void crew_end(Crew *crew) {
    for (int i = 0; i < crew->count; i++)
        crew_stop(crew, i);
    if (crew->simulated) {
        drain(crew);
        return;
    }
    pthread_mutex_lock(&crew->lock);
    crew->heard = NULL;
    for (Worker *worker = crew->workers; worker < crew->workers + crew->count; worker++) {
        worker->disowned = worker->must_stop = true;
        if (worker->event.kind == EVENT_PROGRESS)
            worker->has_event = false;
        pthread_cond_signal(&worker->wake);
    }
    pthread_mutex_unlock(&crew->lock);
}
