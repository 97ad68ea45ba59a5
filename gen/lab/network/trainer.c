#include "lab/network/trainer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/dialogue.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "base/random_stream.h"
#include "lab/network/gradient.h"
#include "lab/symmetry.h"
#include "spec/design.h"

enum { BATCH_SAMPLES = 4096, WARM_UP_STEPS = 50, MOST_SHARDS = 16 };

// In the chip's units: how far a step can move a weight.
static const float RATE = 0.2F;

// A weight decays by as much in a pass whatever the number of samples, or else it would learn few
// games by heart. The parts that rows share decay more slowly.
static const float DECAY_A_PASS = 14, GREATEST_DECAY = 0.15F, SHARED_DECAY = 0.3F;
static const float SPARSE_INPUTS = 30; // that is the decay if one input in so many is present

static const float MOMENTUM = 0.9F, VARIANCE_MOMENTUM = 0.995F;

// A low bias lets each unit start as the detector of something rare.
static const float FIRST_ROW = 8, FIRST_BIAS = 12, FIRST_OUTPUT = 24;

// What is learnt, as Adam keeps it.
typedef struct {
    float *values, *gradients, *means, *variances;
    size_t count;
} Tensor;

// A row is the sum of its own part and of parts that it shares with the piece's other squares: all
// of them, those of its rank, and those of its file. So a rare square learns from the others.
enum { BY_PIECE, BY_RANK, BY_FILE, FACTORS };

typedef struct {
    const Samples *samples;
    const Game *game;
    Network *network;
    int inputs, shards, batch_families;
    size_t layer_floats;
    bool same_biases;
    Lenses lenses;
    int (*factor_rows)[FACTORS]; // by input

    Tensor own;     // shaped as Layers
    Tensor factors; // rows
    Tensor outputs; // what the buckets share
    Layers *rounded;
    Layers *gradients[MOST_SHARDS];
    uint64_t seed; // of this step
    double done;   // the share of the training before it
} Trainer;

static Tensor tensor_new(size_t count) {
    float *all = allocate(4 * count, sizeof(float));
    return (Tensor){all, all + count, all + 2 * count, all + 3 * count, count};
}

static void tensor_step(Tensor *tensor, float rate, float decay) {
    const float tiny = 1e-20F; // keeps idle weights' moments from becoming slow subnormal numbers
    for (size_t i = 0; i < tensor->count; i++) {
        float gradient = tensor->gradients[i];
        float mean = MOMENTUM * tensor->means[i] + (1 - MOMENTUM) * gradient + tiny;
        float variance = VARIANCE_MOMENTUM * tensor->variances[i] +
                         (1 - VARIANCE_MOMENTUM) * gradient * gradient + tiny;
        tensor->values[i] -= rate * (mean / sqrtf(variance) + decay * tensor->values[i]);
        tensor->means[i] = mean;
        tensor->variances[i] = variance;
    }
    memset(tensor->gradients, 0, tensor->count * sizeof(float));
}

// ---- Setting up

// The reflection under which Black's game is White's. Without one, the sides share what they can.
static bool find_black_view(const Game *game, Reflection *view) {
    static const Reflection likeliest[] = {REFLECT_RANKS, REFLECT_BOTH, REFLECT_FILES,
                                           REFLECT_NONE};
    *view = REFLECT_RANKS;
    for (int i = 0; i < COUNT_OF(likeliest); i++) {
        if (symmetry_holds(game, (Symmetry){likeliest[i], true})) {
            *view = likeliest[i];
            return true;
        }
    }
    return false;
}

// Returns how many rows they take. A hand has a rank and a file of its own.
static int place_factors(Trainer *t) {
    const Game *game = t->game;
    int each = 1 + (game->ranks + 1) + (game->files + 1);
    t->factor_rows = allocate((size_t)t->inputs, sizeof *t->factor_rows);
    for (int input = 0; input < t->inputs; input++) {
        int place = input % network_places(game), first = input / network_places(game) * each;
        int file = place < game->square_count ? square_file(game, place) : game->files;
        t->factor_rows[input][BY_PIECE] = first;
        t->factor_rows[input][BY_RANK] = first + 1 + square_rank(game, place);
        t->factor_rows[input][BY_FILE] = first + each - 1 - file;
    }
    return game->type_count * SIDES * each;
}

static float random_within(uint64_t *random, float most) {
    enum { STEPS = 1000 };
    return most * (float)(random_below(random, 2 * STEPS + 1) - STEPS) / STEPS;
}

static void start_weights(Trainer *t, uint64_t random) {
    Layers *own = (Layers *)t->own.values;
    for (int i = 0; i < t->inputs * t->network->width; i++)
        own->rows[i] = random_within(&random, FIRST_ROW);
    for (int unit = 0; unit < t->network->width; unit++)
        own->biases[WHITE][unit] = own->biases[BLACK][unit] = FIRST_BIAS;
    for (int group = 0; group < NETWORK_GROUPS; group++) {
        t->outputs.values[group] = group % 2 ? FIRST_OUTPUT : -FIRST_OUTPUT;
        t->outputs.values[NETWORK_GROUPS + group] = -t->outputs.values[group];
    }
}

static Trainer trainer_new(const Samples *samples, const TrainingPlan *plan) {
    const Game *game = samples->game;
    int threads = parallel_threads(plan->threads);
    size_t families = samples->training.count + samples->validation.count;
    Trainer t = {
        .samples = samples,
        .game = game,
        .network = network_new(game, plan->width),
        .inputs = network_input_count(game),
        .shards = threads < MOST_SHARDS ? threads : MOST_SHARDS,
        .batch_families = (int)((size_t)BATCH_SAMPLES * families / samples->sample_count),
    };
    t.same_biases = find_black_view(game, &t.network->black_view);
    while (samples->most_pieces > NETWORK_BUCKETS << t.network->bucket_shift)
        t.network->bucket_shift++;
    t.lenses = lenses_new(samples, t.network->black_view);

    t.layer_floats = sizeof(Layers) / sizeof(float) + (size_t)t.inputs * (size_t)plan->width;
    t.own = tensor_new(t.layer_floats);
    t.factors = tensor_new((size_t)place_factors(&t) * (size_t)plan->width);
    t.outputs = tensor_new((size_t)SIDES * NETWORK_GROUPS);
    t.rounded = allocate(t.layer_floats, sizeof(float));
    t.gradients[0] = (Layers *)t.own.gradients;
    for (int shard = 1; shard < t.shards; shard++)
        t.gradients[shard] = allocate(t.layer_floats, sizeof(float));
    start_weights(&t, random_stream(plan->seed, 0));
    return t;
}

static void trainer_free(Trainer *t) {
    lenses_free(&t->lenses);
    for (int shard = 1; shard < t->shards; shard++)
        free(t->gradients[shard]);
    free(t->factor_rows);
    free(t->own.values);
    free(t->factors.values);
    free(t->outputs.values);
    free(t->rounded);
}

// ---- A step

// The nearest whole number that the chip can hold. The own part gives up what lies beyond.
static inline float settle(float *own, float shared, float most) {
    float sum = *own + shared, held = sum < most ? sum : most;
    held = held > -most ? held : -most;
    *own += held - sum;
    return (float)(int)(held + most + 0.5F) - most;
}

static float *factor_row(const Trainer *t, float *rows, int input, int factor) {
    return rows + (ptrdiff_t)t->factor_rows[input][factor] * t->network->width;
}

// The loss is that of the rounded weights, and its gradient moves the exact ones.
static void round_weights(Trainer *t) {
    Layers *own = (Layers *)t->own.values, *rounded = t->rounded;
    int width = t->network->width;
    for (int input = 0; input < t->inputs; input++) {
        const float *piece = factor_row(t, t->factors.values, input, BY_PIECE);
        const float *rank = factor_row(t, t->factors.values, input, BY_RANK);
        const float *file = factor_row(t, t->factors.values, input, BY_FILE);
        for (int unit = 0, at = input * width; unit < width; unit++, at++)
            rounded->rows[at] =
                settle(&own->rows[at], piece[unit] + rank[unit] + file[unit], MAX_NETWORK_WEIGHT);
    }
    for (int side = WHITE; side < SIDES; side++)
        for (int unit = 0; unit < width; unit++)
            rounded->biases[side][unit] = settle(&own->biases[side][unit], 0, MAX_NETWORK_BIAS);
    for (int bucket = 0; bucket < NETWORK_BUCKETS; bucket++) {
        rounded->offsets[bucket] = settle(&own->offsets[bucket], 0, MAX_NETWORK_BIAS);
        for (int view = 0; view < SIDES; view++)
            for (int group = 0; group < NETWORK_GROUPS; group++)
                rounded->outputs[bucket][view][group] =
                    settle(&own->outputs[bucket][view][group],
                           t->outputs.values[view * NETWORK_GROUPS + group], MAX_NETWORK_WEIGHT);
    }
}

static const SampleFamily *family_in_batch(const Trainer *t, int index) {
    const FamilyList *training = &t->samples->training;
    return &training->families[random_stream(t->seed, (uint64_t)index) % training->count];
}

static bool find_gradient(void *context, int thread, int shard, void *result) {
    (void)thread, (void)result;
    const Trainer *t = context;
    Model model = {t->samples, t->network, t->rounded};
    for (int i = shard; i < t->batch_families; i += t->shards) {
        // The samples are far larger than any cache.
        const SampleFamily *next = family_in_batch(t, i + t->shards);
        __builtin_prefetch(family_in_batch(t, i + 2 * t->shards));
        __builtin_prefetch(t->samples->inputs + next->first_input);
        for (int sample = 0; sample < next->sample_count; sample += 2)
            __builtin_prefetch(t->samples->samples + next->first_sample + sample);

        uint64_t random = random_stream(t->seed, (uint64_t)i);
        family_loss(&model, family_in_batch(t, i), lenses_pick(&t->lenses, t->done, &random),
                    t->gradients[shard]);
    }
    return true;
}

static void add_floats(float *restrict sum, const float *restrict more, size_t count) {
    for (size_t i = 0; i < count; i++)
        sum[i] += more[i];
}

static void share_gradient(Trainer *t) {
    for (int shard = 1; shard < t->shards; shard++) {
        add_floats(t->own.gradients, (float *)t->gradients[shard], t->layer_floats);
        memset(t->gradients[shard], 0, t->layer_floats * sizeof(float));
    }
    Layers *own = t->gradients[0];
    size_t width = (size_t)t->network->width;
    for (int input = 0; input < t->inputs; input++)
        for (int factor = 0; factor < FACTORS; factor++)
            add_floats(factor_row(t, t->factors.gradients, input, factor),
                       own->rows + (size_t)input * width, width);
    for (int bucket = 0; bucket < NETWORK_BUCKETS; bucket++)
        add_floats(t->outputs.gradients, (float *)own->outputs[bucket], t->outputs.count);
    if (t->same_biases) {
        add_floats(own->biases[WHITE], own->biases[BLACK], width);
        memcpy(own->biases[BLACK], own->biases[WHITE], sizeof own->biases[BLACK]);
    }
}

// Where most inputs are often present, as with stones, each row has far more samples to learn from.
static float decay_of_a_pass(const Trainer *t) {
    const Samples *all = t->samples;
    float present = (float)all->input_count / (float)(all->training.count + all->validation.count);
    return DECAY_A_PASS * fminf((float)t->inputs / fmaxf(present, 1) / SPARSE_INPUTS, 1);
}

static void take_step(Trainer *t, float rate) {
    parallel_run(
        &(Jobs){.threads = t->shards, .end = t->shards, .context = t, .work = find_gradient});
    share_gradient(t);
    float steps = (float)t->samples->sample_count / BATCH_SAMPLES;
    float decay = fminf(decay_of_a_pass(t) / steps, GREATEST_DECAY);
    tensor_step(&t->own, rate, decay);
    tensor_step(&t->factors, rate / 2, decay * SHARED_DECAY);
    tensor_step(&t->outputs, rate / 2, 0);
    round_weights(t);
}

// ---- The whole

static double validation_loss(const Trainer *t) {
    const FamilyList *list = &t->samples->validation;
    Model model = {t->samples, t->network, t->rounded};
    double loss = 0, count = 0;
    for (const SampleFamily *family = list->families; family < list->families + list->count;
         family++) {
        loss += family_loss(&model, family, &t->lenses.all[0], NULL);
        count += family->sample_count;
    }
    return loss / fmax(count, 1);
}

// Inputs that no sample has keep a row of zeros.
static void export_weights(const Trainer *t) {
    const Game *game = t->game;
    Network *network = t->network;
    for (int i = 0; i < t->inputs * network->width; i++) {
        int input = i / network->width, type = input / network_places(game) / SIDES + 1;
        bool in_hand = input % network_places(game) == game->square_count;
        if (!in_hand || network_sees_hand(game, type))
            network->rows[i] = (int8_t)t->rounded->rows[i];
    }
    for (int side = WHITE; side < SIDES; side++)
        for (int unit = 0; unit < network->width; unit++)
            network->biases[side][unit] = (int16_t)t->rounded->biases[side][unit];
    // With a bare king, every label is a sure win or a draw, and says nothing of how to mate. So
    // the emptiest boards are left to the tables.
    bool has_bare_kings = game->royal && has_captures(game) && !game_returns_captures(game);
    for (int bucket = has_bare_kings; bucket < NETWORK_BUCKETS; bucket++) {
        network->offsets[bucket] = (int16_t)t->rounded->offsets[bucket];
        for (int view = 0; view < SIDES; view++)
            for (int group = 0; group < NETWORK_GROUPS; group++)
                network->outputs[bucket][view][group] =
                    (int16_t)t->rounded->outputs[bucket][view][group];
    }
}

Network *network_train(const Samples *samples, const TrainingPlan *plan, Losses *losses) {
    double began = seconds_now();
    Trainer t = trainer_new(samples, plan);
    losses->tables = validation_loss(&t); // the rounded weights are still zero
    round_weights(&t);
    double steps = plan->epochs * (double)samples->sample_count / BATCH_SAMPLES + WARM_UP_STEPS;
    for (int step = 1;; step++) {
        double done = fmax(step / steps, (seconds_now() - began) / fmax(plan->seconds, 1e-9));
        if (done >= 1)
            break;
        t.done = done;
        t.seed = random_stream(plan->seed, (uint64_t)step);
        take_step(&t, RATE * (float)(fmin((double)step / WARM_UP_STEPS, 1) * (1 - done)));
    }
    losses->network = validation_loss(&t);
    export_weights(&t);
    trainer_free(&t);
    return t.network;
}
