#include "model/eval/accumulators.h"

#include <stdlib.h>
#include <string.h>

#include "base/inline.h"
#include "base/memory.h"

// White's sums, and then Black's. They are unsigned, since they may wrap.
typedef uint16_t Sum;
enum { MAX_SUMS = SIDES * MAX_NETWORK_WIDTH };

typedef struct {
    Sum sums[MAX_SUMS];
    int pieces;
    bool is_current;
    Effects effects; // that led here
} Level;

struct Accumulators {
    Level levels[STACK_PLIES + 1];
    const Game *game;
    const Network *network;
    Sum *rows;                    // each as both sides see it
    const Sum *first[MAX_PIECES]; // a piece's row for square 0
};

Accumulators *accumulators_new(const Design *design) {
    const Game *game = design->game;
    const Network *network = design_network(design);
    if (!network)
        return NULL;
    Accumulators *a = allocate(1, sizeof *a);
    a->game = game;
    a->network = network;
    a->rows =
        allocate((size_t)network_input_count(game) * SIDES * (size_t)network->width, sizeof(Sum));
    Sum *next = a->rows;
    for (int piece = 0; piece < SIDES * game->type_count; piece++) {
        int side = piece % SIDES, type = piece / SIDES + 1;
        a->first[piece_of(side, type)] = next;
        for (int place = 0; place < network_places(game); place++) {
            for (int viewer = WHITE; viewer < SIDES; viewer++) {
                const int8_t *row = network_row(game, network, viewer, side, type, place);
                for (int unit = 0; unit < network->width; unit++)
                    *next++ = (Sum)row[unit];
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

// These are compiled for each width, whose loops then become vector instructions.
SPECIALIZED const Sum *row_of(int width, const Accumulators *a, int piece, int place) {
    return a->first[piece] + (ptrdiff_t)place * SIDES * width;
}

static void add_to_root(Accumulators *a, int piece, int place, int times) {
    const Sum *row = row_of(a->network->width, a, piece, place);
    for (int i = 0; i < SIDES * a->network->width; i++)
        a->levels->sums[i] = (Sum)(a->levels->sums[i] + row[i] * times);
}

void accumulators_start(Accumulators *a, const Position *position) {
    if (!a)
        return;
    const Game *game = a->game;
    Level *root = a->levels;
    root->is_current = true;
    root->pieces = squares_count(position_occupied(position));
    for (int side = WHITE; side < SIDES; side++)
        memcpy(root->sums + (ptrdiff_t)side * a->network->width, a->network->biases[side],
               (size_t)a->network->width * sizeof(Sum));
    for (int square = 0; square < game->square_count; square++)
        if (position->board[square])
            add_to_root(a, position->board[square], square, 1);
    for (int side = WHITE; side < SIDES; side++)
        for (int type = 1; type <= game->type_count; type++)
            if (hand_counter_bits(game, type) && position->hands[side][type])
                add_to_root(a, piece_of(side, type), game->square_count,
                            position->hands[side][type]);
}

void accumulators_follow(Accumulators *a, int ply, const Effects *effects) {
    if (!a)
        return;
    effects_copy(&a->levels[ply].effects, effects);
    a->levels[ply].is_current = false;
}

SPECIALIZED void add_rows(int width, Sum *restrict to, const Sum *restrict from,
                          const Sum *const *added, const Sum *const *removed) {
    for (int i = 0; i < SIDES * width; i++)
        to[i] = (Sum)(from[i] + added[0][i] + added[1][i] - removed[0][i] - removed[1][i]);
}

// Most moves add at most two rows and remove at most two, and so take one pass.
SPECIALIZED void catch_up(int width, const Accumulators *a, Level *level) {
    enum { REMOVED, ADDED, ROOM = MAX_SQUARE_CHANGES + MAX_HAND_CHANGES + 2 };
    static const Sum zeros[MAX_SUMS];
    const Effects *effects = &level->effects;
    const Sum *rows[2][ROOM];
    int counts[2] = {0};
    rows[ADDED][0] = rows[ADDED][1] = rows[REMOVED][0] = rows[REMOVED][1] = zeros;
    for (const SquareChange *at = effects->squares; at < effects->squares + effects->square_count;
         at++)
        rows[at->change > 0][counts[at->change > 0]++] = row_of(width, a, at->piece, at->square);
    level->pieces = level[-1].pieces + counts[ADDED] - counts[REMOVED];
    for (const HandChange *at = effects->hands; at < effects->hands + effects->hand_count; at++)
        rows[at->change > 0][counts[at->change > 0]++] =
            row_of(width, a, at->piece, a->game->square_count);
    add_rows(width, level->sums, level[-1].sums, rows[ADDED], rows[REMOVED]);

    for (int done = 2; done < counts[ADDED] || done < counts[REMOVED]; done += 2) {
        for (int way = REMOVED; way <= ADDED; way++)
            while (counts[way] < done + 2)
                rows[way][counts[way]++] = zeros;
        Sum so_far[MAX_SUMS];
        memcpy(so_far, level->sums, sizeof(Sum) * SIDES * (size_t)width);
        add_rows(width, level->sums, so_far, rows[ADDED] + done, rows[REMOVED] + done);
    }
    level->is_current = true;
}

static inline int16_t within(int16_t value, int16_t least, int16_t most) {
    value = (int16_t)(value > least ? value : least);
    return (int16_t)(value < most ? value : most);
}

SPECIALIZED int weighed(int width, const Sum *sums, const int16_t *outputs) {
    int16_t products[MAX_NETWORK_WIDTH / 2], groups[NETWORK_GROUPS] = {0};
    for (int i = 0; i < width / 2; i++)
        products[i] =
            (int16_t)((int16_t)(within((int16_t)sums[i], 0, MAX_ACTIVATION) *
                                within((int16_t)sums[width / 2 + i], 0, MAX_ACTIVATION)) >>
                      PRODUCT_SHIFT);
    for (int first = 0; first < width / 2; first += NETWORK_GROUPS)
        for (int group = 0; group < NETWORK_GROUPS; group++)
            groups[group] = (int16_t)(groups[group] + products[first + group]);
    int sum = 0;
    for (int group = 0; group < NETWORK_GROUPS; group++)
        sum += groups[group] * outputs[group];
    return sum;
}

SPECIALIZED int correction(int width, const Accumulators *a, Level *level, int side) {
    Level *current = level;
    while (!current->is_current)
        current--;
    while (current < level)
        catch_up(width, a, ++current);
    int bucket = network_bucket(a->network, level->pieces), sum = 0;
    for (int viewer = WHITE; viewer < SIDES; viewer++)
        sum += weighed(width, level->sums + (ptrdiff_t)viewer * width,
                       a->network->outputs[bucket][viewer != side]);
    return a->network->offsets[bucket] + (sum >> OUTPUT_SHIFT);
}

int accumulators_correct(Accumulators *a, int ply, int side, int tables) {
    enum { LIMIT = 1 << (NETWORK_SCORE_BITS - 1), WIDEST = MAX_NETWORK_WIDTH };
    if (!a)
        return tables;
    Level *level = &a->levels[ply];
    int width = a->network->width;
    int score = tables + (width == WIDEST       ? correction(WIDEST, a, level, side)
                          : width == WIDEST / 2 ? correction(WIDEST / 2, a, level, side)
                                                : correction(MIN_NETWORK_WIDTH, a, level, side));
    return score < -LIMIT ? -LIMIT : score < LIMIT ? score : LIMIT - 1;
}
