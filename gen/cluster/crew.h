// Crew: a cluster's members at work, a thread each, and the clock that orders what they report.
//
// With a serial port among them that is the wall clock. Otherwise it is a virtual one, on which a
// job takes its cycles plus the time of its bytes on a serial line. Events then come in that
// order, however fast each simulator happens to run.
#pragma once

#include "cluster/member.h"

typedef struct Crew Crew;

typedef enum { MEMBER_IDLE, MEMBER_WORKING, MEMBER_STOPPING, MEMBER_LOST } MemberState;

typedef enum {
    EVENT_NONE, // only time has passed
    EVENT_PROGRESS,
    EVENT_DONE,
    EVENT_STOPPED, // after crew_stop: the report's counters hold, but not its result
    EVENT_LOST,    // the member has failed, and takes no more jobs
} EventKind;

typedef struct {
    EventKind kind;
    int member;
    SearchReport report;
    uint64_t duration; // of the job so far
} Event;

// Takes over the members, which are an allocated array. All times are in cycles of `mhz`.
Crew *crew_new(Member *members, int count, double mhz);
void crew_free(Crew *crew);

int crew_size(const Crew *crew);
const Member *crew_member(const Crew *crew, int member);
MemberState crew_state(const Crew *crew, int member);
BoardTally crew_tally(const Crew *crew, int member);
bool crew_is_simulated(const Crew *crew);
uint64_t crew_cycles_of(const Crew *crew, int milliseconds);

// Whether any member is left. If not, after an error message.
bool crew_can_work(const Crew *crew);

// Each member empties its hash table before its next job.
void crew_forget(Crew *crew);

// Sets the clock to 0. Unless `in_order`, simulators report as they finish, and the virtual clock
// means nothing.
void crew_begin(Crew *crew, bool in_order);
uint64_t crew_now(const Crew *crew);

void crew_start(Crew *crew, int member, const Job *job); // it must be idle
void crew_stop(Crew *crew, int member);

// Waits a few milliseconds at most, so that a silent board cannot hold up the caller.
Event crew_next(Crew *crew);

// Stops all jobs, and drops what they still report.
void crew_end(Crew *crew);
