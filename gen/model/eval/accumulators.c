#include "model/eval/accumulators.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

// One vector holds a unit of each group. The sums are unsigned, since they may wrap.
enum { MAX_VECTORS = MAX_NETWORK_WIDTH / NETWORK_GROUPS };
typedef uint16_t Vector __attribute__((vector_size(NETWORK_GROUPS * sizeof(uint16_t))));

typedef struct {
    Vector sums[SIDES * MAX_VECTORS]; // White's, and then Black's
    int pieces;
    bool is_current;
    Effects effects; // that led here
} Level;

struct Accumulators {
    Level levels[STACK_PLIES + 1];
    const Game *game;
    const Network *network;
    int vectors;                     // of one side
    Vector *rows;                    // each as both sides see it
    const Vector *first[MAX_PIECES]; // a piece's row for square 0
};

Accumulators *accumulators_new(const Design *design) {
    const Game *game = design->game;
    const Network *network = design_network(design);
    if (!network)
        return NULL;
    Accumulators *a = allocate(1, sizeof *a);
    a->game = game;
    a->network = network;
    a->vectors = network->width / NETWORK_GROUPS;
    a->rows =
        allocate((size_t)network_input_count(game) * SIDES * (size_t)a->vectors, sizeof(Vector));
    Vector *next = a->rows;
    for (int piece = 0; piece < SIDES * game->type_count; piece++) {
        int side = piece % SIDES, type = piece / SIDES + 1;
        a->first[piece_of(side, type)] = next;
        for (int place = 0; place < network_places(game); place++) {
            for (int viewer = WHITE; viewer < SIDES; viewer++, next += a->vectors) {
                const int8_t *row = network_row(game, network, viewer, side, type, place);
                for (int unit = 0; unit < network->width; unit++)
                    next[unit / NETWORK_GROUPS][unit % NETWORK_GROUPS] = (uint16_t)row[unit];
            }
        }
    }
    return a;
}

void accumulators_free(Accumulators *a) {
    if (a)
        free(a->rows);
    free(a);
}

static inline void add_row(const Accumulators *a, const Vector *from, Vector *to, int piece,
                           int place, int times) {
    int count = SIDES * a->vectors;
    const Vector *row = a->first[piece] + (ptrdiff_t)place * count;
    for (int i = 0; i < count; i += 4) {
#pragma GCC unroll 4
        for (int j = i; j < i + 4; j++)
            to[j] = from[j] + row[j] * (uint16_t)times;
    }
}

void accumulators_start(Accumulators *a, const Position *position) {
    if (!a)
        return;
    const Game *game = a->game;
    Level *root = a->levels;
    *root = (Level){.is_current = true};
    for (int side = WHITE; side < SIDES; side++)
        memcpy(root->sums + (ptrdiff_t)side * a->vectors, a->network->biases[side],
               (size_t)a->vectors * sizeof(Vector));
    for (int square = 0; square < game->square_count; square++) {
        if (position->board[square]) {
            add_row(a, root->sums, root->sums, position->board[square], square, 1);
            root->pieces++;
        }
    }
    for (int side = WHITE; side < SIDES; side++)
        for (int type = 1; type <= game->type_count; type++)
            if (hand_counter_bits(game, type))
                add_row(a, root->sums, root->sums, piece_of(side, type), game->square_count,
                        position->hands[side][type]);
}

void accumulators_follow(Accumulators *a, int ply, const Effects *effects) {
    if (!a)
        return;
    effects_copy(&a->levels[ply].effects, effects);
    a->levels[ply].is_current = false;
}

static void catch_up(const Accumulators *a, Level *level) {
    Level *parent = level - 1;
    if (!parent->is_current)
        catch_up(a, parent);
    const Effects *effects = &level->effects;
    const Vector *from = parent->sums;
    level->pieces = parent->pieces;
    for (int i = 0; i < effects->square_count; i++, from = level->sums) {
        const SquareChange *at = &effects->squares[i];
        add_row(a, from, level->sums, at->piece, at->square, at->change);
        level->pieces += at->change;
    }
    for (int i = 0; i < effects->hand_count; i++, from = level->sums)
        add_row(a, from, level->sums, effects->hands[i].piece, a->game->square_count,
                effects->hands[i].change);
    if (from != level->sums)
        memcpy(level->sums, from, sizeof level->sums);
    level->is_current = true;
}

static inline int16_t within(int16_t value, int16_t least, int16_t most) {
    value = (int16_t)(value > least ? value : least);
    return (int16_t)(value < most ? value : most);
}

// Plain loops over the lanes, for which the compiler knows better instructions than C can name.
static inline int weighed(const Vector *sums, int half, const int16_t *outputs) {
    int16_t groups[NETWORK_GROUPS] = {0};
    for (int i = 0; i < half; i++) {
        int16_t first[NETWORK_GROUPS], second[NETWORK_GROUPS];
        memcpy(first, &sums[i], sizeof first);
        memcpy(second, &sums[half + i], sizeof second);
        for (int lane = 0; lane < NETWORK_GROUPS; lane++) {
            int16_t product = (int16_t)(within(first[lane], 0, MAX_ACTIVATION) *
                                        within(second[lane], 0, MAX_ACTIVATION));
            groups[lane] = (int16_t)(groups[lane] + (product >> PRODUCT_SHIFT));
        }
    }
    int sum = 0;
    for (int lane = 0; lane < NETWORK_GROUPS; lane++)
        sum += groups[lane] * outputs[lane];
    return sum;
}

int accumulators_correct(Accumulators *a, int ply, int side, int tables) {
    enum { LIMIT = 1 << (NETWORK_SCORE_BITS - 1) };
    if (!a)
        return tables;
    Level *level = &a->levels[ply];
    if (!level->is_current)
        catch_up(a, level);
    int bucket = network_bucket(a->network, level->pieces), sum = 0;
    for (int viewer = WHITE; viewer < SIDES; viewer++)
        sum += weighed(level->sums + (ptrdiff_t)viewer * a->vectors, a->vectors / 2,
                       a->network->outputs[bucket][viewer != side]);
    int score = tables + a->network->offsets[bucket] + (sum >> OUTPUT_SHIFT);
    return score < -LIMIT ? -LIMIT : score < LIMIT ? score : LIMIT - 1;
}
