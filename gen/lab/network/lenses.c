#include "lab/network/lenses.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/random.h"
#include "lab/symmetry.h"

// The share of the samples' inputs that would have to move, for them to look like their images.
static const double UNLIKELY = 0.06;

static Lens lens_new(const Game *game, Reflection black_view, Reflection reflection) {
    int inputs = network_input_count(game);
    Lens lens;
    for (int viewer = WHITE; viewer < SIDES; viewer++) {
        lens.inputs[viewer] = allocate((size_t)inputs, sizeof(uint16_t));
        for (int input = 0; input < inputs; input++) {
            int place = input % network_places(game), piece = input / network_places(game);
            place = place < game->square_count ? reflect(game, reflection, place) : place;
            lens.inputs[viewer][input] = (uint16_t)network_seen_input(
                game, black_view, viewer, piece % SIDES, piece / SIDES + 1, place);
        }
    }
    return lens;
}

static bool is_unlikely(const Samples *samples, const double *counts, const Lens *lens) {
    double difference = 0;
    for (int input = 0; input < network_input_count(samples->game); input++)
        difference += fabs(counts[input] - counts[lens->inputs[WHITE][input]]);
    return difference / 2 > UNLIKELY * (double)samples->input_count;
}

Lenses lenses_new(const Samples *samples, Reflection black_view) {
    const Game *game = samples->game;
    double *counts = allocate((size_t)network_input_count(game), sizeof *counts);
    for (size_t i = 0; i < samples->input_count; i++)
        counts[samples->inputs[i]]++;
    Lenses lenses = {0};
    for (Reflection reflection = REFLECT_NONE; reflection < REFLECTIONS; reflection++) {
        if (reflection != REFLECT_NONE && !symmetry_holds(game, (Symmetry){reflection, false}))
            continue;
        Lens lens = lens_new(game, black_view, reflection);
        lenses.unlikely[lenses.count] = is_unlikely(samples, counts, &lens);
        lenses.all[lenses.count++] = lens;
    }
    free(counts);
    return lenses;
}

void lenses_free(Lenses *lenses) {
    for (Lens *lens = lenses->all; lens < lenses->all + lenses->count; lens++) {
        free(lens->inputs[WHITE]);
        free(lens->inputs[BLACK]);
    }
}

const Lens *lenses_pick(const Lenses *lenses, double done, uint64_t *random) {
    enum { STEPS = 1000 };
    int index = random_below(random, lenses->count);
    bool fades = lenses->unlikely[index] && random_below(random, STEPS) >= STEPS * (1 - done) / 2;
    return &lenses->all[fades ? 0 : index];
}
