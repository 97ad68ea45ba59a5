#include "lab/network/gradient.h"

#include <math.h>
#include <string.h>

#include "base/inline.h"

enum { LANES = 4, MAX_VECTORS = MAX_NETWORK_WIDTH / LANES, GROUP_VECTORS = NETWORK_GROUPS / LANES };

typedef float Floats __attribute__((vector_size(LANES * sizeof(float)), aligned(4), may_alias));
typedef int32_t Mask __attribute__((vector_size(LANES * sizeof(int32_t))));

// The positions of a family share much of their error, and that part says less than it seems to.
static const float SHARED_ERROR_WEIGHT = 0.2F;

static const float PRODUCT_UNIT = 1.0F / (1 << PRODUCT_SHIFT);
static const float OUTPUT_UNIT = 1.0F / (1 << OUTPUT_SHIFT);

typedef struct {
    Floats of[SIDES][MAX_VECTORS];
} Units;

// What the backward pass needs of the forward one.
typedef struct {
    Units active;
    Floats groups[SIDES][GROUP_VECTORS];
    float error, slope; // of the predicted share, and of that by the score
} Pass;

// Each function is compiled for each width, whose loops then unroll.

SPECIALIZED Floats where(Mask mask, Floats value) {
    return (Floats)(mask & (Mask)value);
}

SPECIALIZED Floats clipped(Floats value) {
    Floats most = (Floats){0} + MAX_ACTIVATION;
    return where(value > 0, most + where(value < most, value - most));
}

SPECIALIZED Floats floored(Floats value) {
    return __builtin_convertvector(__builtin_convertvector(value, Mask), Floats);
}

SPECIALIZED void gather(int vectors, const Layers *weights, const Lens *lens, int input, float sign,
                        Units *units) {
    for (int viewer = WHITE; viewer < SIDES; viewer++) {
        const Floats *row =
            (const Floats *)weights->rows + (ptrdiff_t)lens->inputs[viewer][input] * vectors;
#pragma GCC unroll 16
        for (int i = 0; i < vectors; i++)
            units->of[viewer][i] += sign * row[i];
    }
}

SPECIALIZED void scatter(int vectors, Layers *gradient, const Lens *lens, int input, float sign,
                         const Units *units) {
    for (int viewer = WHITE; viewer < SIDES; viewer++) {
        Floats *row = (Floats *)gradient->rows + (ptrdiff_t)lens->inputs[viewer][input] * vectors;
#pragma GCC unroll 16
        for (int i = 0; i < vectors; i++)
            row[i] += sign * units->of[viewer][i];
    }
}

SPECIALIZED void forward(int vectors, const Model *model, const Sample *sample, const Lens *lens,
                         Pass *pass) {
    for (int i = 0; i < sample->change_count; i++)
        gather(vectors, model->weights, lens, sample->changes[i], i < sample->removed ? -1 : 1,
               &pass->active);
    int bucket = network_bucket(model->shape, sample->pieces), half = vectors / 2;
    Floats sum = {0};
    memset(pass->groups, 0, sizeof pass->groups);
    for (int viewer = WHITE; viewer < SIDES; viewer++) {
        Floats *active = pass->active.of[viewer], *groups = pass->groups[viewer];
        for (int i = 0; i < vectors; i++)
            active[i] = clipped(active[i]);
        for (int i = 0; i < half; i++)
            groups[i % GROUP_VECTORS] += floored(active[i] * active[half + i] * PRODUCT_UNIT);
        const Floats *outputs =
            (const Floats *)model->weights->outputs[bucket][viewer != sample->side];
        for (int i = 0; i < GROUP_VECTORS; i++)
            sum += groups[i] * outputs[i];
    }
    float score = (float)sample->tables + model->weights->offsets[bucket] +
                  (sum[0] + sum[1] + sum[2] + sum[3]) * OUTPUT_UNIT;
    float share = 1 / (1 + expf(-score / model->samples->scale));
    pass->error = share - sample->label;
    pass->slope = share * (1 - share) / model->samples->scale;
}

SPECIALIZED Mask is_free(Floats active) {
    return (active > 0) & (active < MAX_ACTIVATION);
}

// `by_score` is the loss's gradient by the sample's score. Adds that by its units to `total`.
SPECIALIZED void backward(int vectors, const Model *model, const Sample *sample, const Lens *lens,
                          const Pass *pass, float by_score, Layers *gradient, Units *total) {
    int bucket = network_bucket(model->shape, sample->pieces), half = vectors / 2;
    gradient->offsets[bucket] += by_score;
    Units units;
    for (int viewer = WHITE; viewer < SIDES; viewer++) {
        int view = viewer != sample->side;
        const Floats *outputs = (const Floats *)model->weights->outputs[bucket][view];
        const Floats *active = pass->active.of[viewer];
        for (int i = 0; i < GROUP_VECTORS; i++)
            ((Floats *)gradient->outputs[bucket][view])[i] +=
                by_score * OUTPUT_UNIT * pass->groups[viewer][i];
        for (int i = 0; i < half; i++) {
            Floats by_product = by_score * OUTPUT_UNIT * PRODUCT_UNIT * outputs[i % GROUP_VECTORS];
            units.of[viewer][i] = where(is_free(active[i]), by_product * active[half + i]);
            units.of[viewer][half + i] = where(is_free(active[half + i]), by_product * active[i]);
        }
        for (int i = 0; i < vectors; i++)
            total->of[viewer][i] += units.of[viewer][i];
    }
    for (int i = 0; i < sample->change_count; i++)
        scatter(vectors, gradient, lens, sample->changes[i], i < sample->removed ? -1 : 1, &units);
}

// The inputs that the samples share are gathered once, and their gradient is scattered once.
SPECIALIZED double loss_of(int vectors, const Model *model, const SampleFamily *family,
                           const Lens *lens, Layers *gradient) {
    const uint16_t *inputs = model->samples->inputs + family->first_input;
    const Sample *samples = model->samples->samples + family->first_sample;
    Units shared;
    memcpy(&shared, model->weights->biases, sizeof shared);
    for (int i = 0; i < family->input_count; i++)
        gather(vectors, model->weights, lens, inputs[i], 1, &shared);

    Pass passes[MAX_FAMILY_SAMPLES];
    float loss = 0, mean_error = 0;
    for (int i = 0; i < family->sample_count; i++) {
        passes[i].active = shared;
        forward(vectors, model, &samples[i], lens, &passes[i]);
        loss += passes[i].error * passes[i].error;
        mean_error += passes[i].error / (float)family->sample_count;
    }
    if (!gradient)
        return loss;

    Units total = {0};
    for (int i = 0; i < family->sample_count; i++) {
        float error = passes[i].error - (1 - SHARED_ERROR_WEIGHT) * mean_error;
        backward(vectors, model, &samples[i], lens, &passes[i], error * passes[i].slope, gradient,
                 &total);
    }
    for (int i = 0; i < family->input_count; i++)
        scatter(vectors, gradient, lens, inputs[i], 1, &total);
    for (int viewer = WHITE; viewer < SIDES; viewer++)
        for (int i = 0; i < vectors; i++)
            ((Floats *)gradient->biases[viewer])[i] += total.of[viewer][i];
    return loss;
}

double family_loss(const Model *model, const SampleFamily *family, const Lens *lens,
                   Layers *gradient) {
    switch (model->shape->width) {
    case MAX_NETWORK_WIDTH:
        return loss_of(MAX_VECTORS, model, family, lens, gradient);
    case MAX_NETWORK_WIDTH / 2:
        return loss_of(MAX_VECTORS / 2, model, family, lens, gradient);
    default:
        return loss_of(MIN_NETWORK_WIDTH / LANES, model, family, lens, gradient);
    }
}
