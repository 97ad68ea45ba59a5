#include "cluster/ranks.h"

int ranks_start(void) {
    return 0;
}

void ranks_finish(void) {
}

void ranks_serve(const Design *design, const OnList *on, const SimulatorExtras *extras) {
    (void)design, (void)on, (void)extras;
}

bool ranks_exist(void) {
    return false;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the MPI build writes to it
bool ranks_add_members(const Design *design, Member **members, int *count) {
    (void)design, (void)members, (void)count;
    return true;
}
