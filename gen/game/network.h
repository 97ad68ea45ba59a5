// A small network that corrects the square tables' score. docs/internals/network.md explains it.
#pragma once

#include <stddef.h>

#include "game/geometry.h"

enum { MIN_NETWORK_WIDTH = 16, MAX_NETWORK_WIDTH = 64 }; // and the powers of two between
enum { NETWORK_GROUPS = 8, NETWORK_BUCKETS = 8, MAX_BUCKET_SHIFT = 5 };

// The arithmetic, which the trainer, the model and cm_network share.
enum { MAX_NETWORK_WEIGHT = 127, MAX_NETWORK_BIAS = 1000, MAX_ACTIVATION = 127 };
enum { PRODUCT_SHIFT = 7, OUTPUT_SHIFT = 4, NETWORK_SCORE_BITS = 15 };

enum { VIEW_OWN, VIEW_ENEMY };

// Each side has `width` accumulators: a bias, plus the row of every input as that side sees it.
struct Network {
    int width;
    Reflection black_view; // how Black sees the board
    int bucket_shift;      // the pieces on the board, shifted down by this, choose the bucket
    int8_t *rows;          // by input, then by unit
    int16_t biases[SIDES][MAX_NETWORK_WIDTH];
    int16_t outputs[NETWORK_BUCKETS][SIDES][NETWORK_GROUPS]; // the side to move's first
    int16_t offsets[NETWORK_BUCKETS];                        // in centipawns
    char origin[ORIGIN_SIZE];                                // how it was made
};

// A piece in hand counts as standing on the square after the last.
static inline int network_places(const Game *game) {
    return game->square_count + 1;
}

static inline int network_input_count(const Game *game) {
    return game->type_count * SIDES * network_places(game);
}

static inline int network_input(const Game *game, int view, int type, int place) {
    return ((type - 1) * SIDES + view) * network_places(game) + place;
}

static inline int network_bucket(const Network *network, int pieces) {
    int bucket = pieces >> network->bucket_shift;
    return bucket < NETWORK_BUCKETS ? bucket : NETWORK_BUCKETS - 1;
}

Network *network_new(const Game *game, int width); // all zero
void network_free(Network *network);               // accepts null

// The input that `viewer` sees for a side's piece.
int network_seen_input(const Game *game, Reflection black_view, int viewer, int side, int type,
                       int place);
const int8_t *network_row(const Game *game, const Network *network, int viewer, int side, int type,
                          int place);

// Enough for the accumulators in any position, or else 16, and they wrap.
int network_accumulator_bits(const Game *game, const Network *network);

// Null if it has none of that width.
const Network *game_network(const Game *game, int width);

// The game takes it over, in place of any of that width.
void game_add_network(Game *game, Network *network);
void game_drop_networks(Game *game);
