// Fits a network to samples, by Adam.
#pragma once

#include "lab/network/samples.h"

typedef struct {
    int width, epochs, threads;
    uint64_t seed;
    double seconds; // it hurries through its schedule if it must, to end within these
} TrainingPlan;

// Mean squared errors of the predicted share of a point, on the validation samples.
typedef struct {
    double tables, network;
} Losses;

// The samples must have a family for training.
Network *network_train(const Samples *samples, const TrainingPlan *plan, Losses *losses);
