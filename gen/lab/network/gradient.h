// The network in floating point, forwards and backwards. With whole numbers for weights, it gives
// the chip's score to within a centipawn.
#pragma once

#include "lab/network/lenses.h"

// A network's weights, or a loss's gradient by them. It is nothing but floats.
typedef struct {
    float outputs[NETWORK_BUCKETS][SIDES][NETWORK_GROUPS];
    float offsets[NETWORK_BUCKETS];
    float biases[SIDES][MAX_NETWORK_WIDTH];
    float rows[]; // as a Network's
} Layers;

typedef struct {
    const Samples *samples;
    const Network *shape; // gives the width and the buckets
    const Layers *weights;
} Model;

// Returns the sum of the family's squared errors. Adds to `gradient`, unless that is null.
double family_loss(const Model *model, const SampleFamily *family, const Lens *lens,
                   Layers *gradient);
