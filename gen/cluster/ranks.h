// Other processes that lend their boards. ranks.c has none. In the optional build, mpi/ranks.c
// stands in its place, and they are the ranks that mpirun has started.
#pragma once

#include "cluster/member.h"

// The first and last things that the program does. ranks_start gives this process's number: 0 runs
// the command, and the others call ranks_serve.
int ranks_start(void);
void ranks_finish(void);

// Does the jobs that rank 0 sends, until that finishes.
void ranks_serve(const Design *design, const OnList *on, const SimulatorExtras *extras);

bool ranks_exist(void);

// Opens the other ranks' boards, and appends them to an allocated array. False after error
// messages, and then those that were appended must still be closed.
bool ranks_add_members(const Design *design, Member **members, int *count);
