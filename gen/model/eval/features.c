#include "model/eval/features.h"

#include "base/inline.h"
#include "base/memory.h"
#include "spec/design.h"

struct FeatureCounter {
    const Game *game;
    const Feature *feature;
    int words, most;
    SquareSet shaded_from[SIDES][MAX_SQUARES]; // where a caster would put this square in shadow
};

static void cast_shadow(FeatureCounter *counter, int side, int caster, int start) {
    const Feature *feature = counter->feature;
    squares_add(&counter->shaded_from[side][start], caster);
    for (int i = 0; i < feature->fill_count; i++) {
        const int16_t *next = counter->game->directions[feature->fills[side][i]].to;
        for (int square = next[start]; square != NO_SQUARE && square != start;
             square = next[square])
            squares_add(&counter->shaded_from[side][square], caster);
    }
}

FeatureCounter *feature_counter_new(const Game *game, const Feature *feature) {
    FeatureCounter *counter = allocate(1, sizeof *counter);
    counter->game = game;
    counter->feature = feature;
    counter->words = (game->square_count + 63) / 64;
    counter->most = (1 << feature_count_bits(feature)) - 1;
    for (int side = WHITE; side < SIDES && feature->kind == FEATURE_SHADOW; side++) {
        for (int caster = 0; caster < game->square_count; caster++) {
            for (int i = 0; i < feature->step_count; i++) {
                int direction = feature->steps[side][i];
                int start =
                    direction == NO_DIRECTION ? caster : game->directions[direction].to[caster];
                if (start != NO_SQUARE)
                    cast_shadow(counter, side, caster, start);
            }
        }
    }
    return counter;
}

static inline uint64_t pieces_word(const Position *position, int side, TypeSet types, int word) {
    uint64_t bits = 0;
    for (; types; types &= types - 1)
        bits |= position->of_type[__builtin_ctzll(types)].words[word];
    return bits & ~position->occupied[!side].words[word]; // a wall may be named with either's
}

// A board of one word gets a copy with no loop over words.
SPECIALIZED int count_shadowed(const FeatureCounter *counter, const Position *position, int side,
                               int words) {
    const Feature *feature = counter->feature;
    uint64_t casters[SQUARE_WORDS];
    for (int word = 0; word < words; word++)
        casters[word] = pieces_word(position, side, feature->own_casters, word) |
                        pieces_word(position, !side, feature->enemy_casters, word);

    int count = 0;
    for (int word = 0; word < words; word++) {
        uint64_t bits =
            pieces_word(position, side, feature->types, word) & feature->region[side].words[word];
        for (; bits; bits &= bits - 1) {
            const SquareSet *shaded_from =
                &counter->shaded_from[side][64 * word + __builtin_ctzll(bits)];
            uint64_t shading = 0;
            for (int i = 0; i < words; i++)
                shading |= shaded_from->words[i] & casters[i];
            count += (shading != 0) != feature->absent;
        }
    }
    return count;
}

// 64 squares of a set, from `first` up.
static uint64_t window(const SquareSet *set, int first) {
    int word = first / 64, shift = first % 64;
    uint64_t bits = word < SQUARE_WORDS ? set->words[word] >> shift : 0;
    if (shift && word + 1 < SQUARE_WORDS)
        bits |= set->words[word + 1] << (64 - shift);
    return bits;
}

static int count_open_shapes(const FeatureCounter *counter, const Position *position, int side) {
    const Feature *feature = counter->feature;
    SquareSet stones = {0}, occupied = position_occupied(position);
    for (int word = 0; word < counter->words; word++)
        stones.words[word] = pieces_word(position, side, feature->types, word);

    int count = 0;
    for (int i = 0; i < counter->game->shape_count; i++) {
        const Shape *shape = &counter->game->shapes[i];
        for (int word = 0; word < counter->words; word++) {
            // holding[k]: the shapes whose squares so far are k stones and nothing else.
            uint64_t holding[MAX_SHAPE + 1] = {shape->anchors.words[word]};
            for (int j = 0; j < shape->size; j++) {
                uint64_t stone = window(&stones, 64 * word + shape->offsets[j]);
                uint64_t empty = ~window(&occupied, 64 * word + shape->offsets[j]);
                for (int k = feature->stones; k > 0; k--)
                    holding[k] = (holding[k] & empty) | (holding[k - 1] & stone);
                holding[0] &= empty;
            }
            count += __builtin_popcountll(holding[feature->stones]);
        }
    }
    return count;
}

int feature_count(const FeatureCounter *counter, const Position *position, int side) {
    int count = counter->feature->kind != FEATURE_SHADOW
                    ? count_open_shapes(counter, position, side)
                : counter->words == 1 ? count_shadowed(counter, position, side, 1)
                : counter->words == 2 ? count_shadowed(counter, position, side, 2)
                                      : count_shadowed(counter, position, side, counter->words);
    return count < counter->most ? count : counter->most;
}
