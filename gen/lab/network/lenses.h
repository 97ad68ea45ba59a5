// The symmetries of the rules, which give the trainer more positions than were played.
#pragma once

#include "lab/network/samples.h"

// By viewer: the input that it sees for each of a sample's, under one symmetry.
typedef struct {
    uint16_t *inputs[SIDES];
} Lens;

typedef struct {
    int count;
    Lens all[REFLECTIONS];      // the first changes nothing
    bool unlikely[REFLECTIONS]; // its positions are unlike those that were played
} Lenses;

Lenses lenses_new(const Samples *samples, Reflection black_view);
void lenses_free(Lenses *lenses);

// Chess is seldom played with both kings on the queen's side, and a small network has no units to
// spare for that. So an unlikely lens fades out, as `done` goes from 0 to 1.
const Lens *lenses_pick(const Lenses *lenses, double done, uint64_t *random);
