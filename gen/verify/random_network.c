#include "verify/random_network.h"

#include "base/memory.h"
#include "base/random_stream.h"

static int16_t within(uint64_t *random, int most) {
    return (int16_t)(random_below(random, 2 * most + 1) - most);
}

// In half of the buckets all pull one way, so that a wide network reaches both ends of its range.
static int16_t output_weight(uint64_t *random, int bucket) {
    static const int pulls[] = {0, -1, 1, 0};
    int pull = pulls[bucket % COUNT_OF(pulls)];
    int spread = pull ? MAX_NETWORK_WEIGHT / 16 : MAX_NETWORK_WEIGHT;
    return (int16_t)(pull * (MAX_NETWORK_WEIGHT - spread) + within(random, spread));
}

// Most units stay near the range of the activation, and some go far beyond it on both sides.
Network *random_network(const Game *game, int width, uint64_t seed) {
    enum { USUAL_WEIGHT = 16, WILD_ONE_IN = 5 };
    uint64_t random = random_stream(seed, game->rules_hash);
    Network *network = network_new(game, width);
    network->black_view = (Reflection)random_below(&random, REFLECTIONS);
    while (game->square_count > 2 * NETWORK_BUCKETS << network->bucket_shift)
        network->bucket_shift++;
    for (int i = 0; i < network_input_count(game) * width; i++)
        network->rows[i] =
            (int8_t)within(&random, i % width % WILD_ONE_IN ? USUAL_WEIGHT : MAX_NETWORK_WEIGHT);
    for (int side = WHITE; side < SIDES; side++) {
        for (int unit = 0; unit < width; unit++)
            network->biases[side][unit] = (int16_t)random_below(&random, MAX_ACTIVATION);
        for (int i = 0; i < NETWORK_BUCKETS * NETWORK_GROUPS; i++)
            network->outputs[i / NETWORK_GROUPS][side][i % NETWORK_GROUPS] =
                output_weight(&random, i / NETWORK_GROUPS);
    }
    for (int bucket = 0; bucket < NETWORK_BUCKETS; bucket++)
        network->offsets[bucket] = within(&random, MAX_NETWORK_BIAS);
    return network;
}
