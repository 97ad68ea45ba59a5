// What follows from a Design, for the emitter and the model alike.
#include "spec/design.h"

#include <stdlib.h>

#include "game/evasions.h"
#include "game/queries.h"
#include "spec/search_parameters.h"

int bits_for(int count) {
    int bits = 1;
    while (1 << bits < count)
        bits++;
    return bits;
}

int move_bits(const Game *game) {
    return bits_for(game->type_count + 1) + 2 * bits_for(game->square_count);
}

Weight design_weight(const Design *design, int opening, int endgame) {
    if (design_has(design, SEARCH_TAPER))
        return (Weight){endgame, opening - endgame};
    return (Weight){(opening + endgame) / 2, 0};
}

Weight design_square_weight(const Design *design, int side, int type, int square) {
    const int *material = design->game->weights.material[type];
    const int16_t *bonus = design->game->weights.squares[side][type][square];
    return design_weight(design, material[OPENING] + bonus[OPENING],
                         material[ENDGAME] + bonus[ENDGAME]);
}

Weight design_hand_weight(const Design *design, int type) {
    if (!hand_counter_bits(design->game, type))
        return (Weight){0};
    const int *value = design->game->weights.in_hand[type];
    return design_weight(design, value[OPENING], value[ENDGAME]);
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

int design_capture_value(const Design *design, int type) {
    const Game *game = design->game;
    int value = 0;
    for (int rank = 1; rank <= game->type_count && game->order[rank - 1] != type; rank++) {
        const int *material = game->weights.material[game->order[rank]];
        int held = design_hand_weight(design, game->types[game->order[rank]].captured_as).endgame;
        value = larger(value, larger(material[OPENING], material[ENDGAME]) + held);
    }
    return value;
}

TypeSet design_cheap_victims(const Design *design, int mover) {
    if (!design_has(design, SEARCH_LOSING_CAPTURES) || mover == EMPTY)
        return 0;
    int least_worthwhile =
        design_capture_value(design, mover) - design->game->search_values[LOSING_MARGIN];
    TypeSet victims = 0;
    for (int type = 1; type <= design->game->type_count; type++)
        if (design_capture_value(design, type) < least_worthwhile)
            victims |= type_bit(type);
    return victims;
}

int design_feature_count(const Design *design) {
    bool counts = design_has(design, SEARCH_FEATURES) && !design_network(design);
    return counts ? design->game->weights.feature_count : 0;
}

int feature_count_bits(const Feature *feature) {
    return feature->kind == FEATURE_SHADOW && !feature->plentiful ? 2 : 4;
}

static int magnitude(Weight weight) {
    return larger(abs(weight.endgame), abs(weight.endgame + weight.swing));
}

// No position, however it is filled, evaluates to more than this.
static int evaluation_bound(const Design *design) {
    const Game *game = design->game;
    int bound = abs(game->weights.tempo);
    for (int square = 0; square < game->square_count; square++) {
        int most = 0;
        for (int side = WHITE; side < SIDES; side++)
            for (int type = 1; type <= game->type_count; type++)
                most = larger(most, magnitude(design_square_weight(design, side, type, square)));
        bound += most;
    }
    for (int type = 1; type <= game->type_count; type++)
        bound += SIDES * game->types[type].hand_limit * magnitude(design_hand_weight(design, type));
    for (int i = 0; i < design_feature_count(design); i++) {
        const Feature *feature = &game->weights.features[i];
        int weight = larger(abs(feature->weight[OPENING]), abs(feature->weight[ENDGAME]));
        bound += weight << feature_count_bits(feature);
    }
    return bound;
}

int design_score_bits(const Design *design) {
    enum { FULL = 16, FEWEST = 9, MATE_BAND = 128 };
    unsigned need_room = SEARCH_REPETITION | SEARCH_TAPER;
    for (int i = 0; i < SEARCH_PARAMETER_COUNT; i++)
        if (search_parameter_facts[i].unit == IN_CENTIPAWNS)
            need_room |= search_parameter_facts[i].parts;
    if (!design->small || design->hash_index_bits || (design->search_parts & need_room))
        return FULL;
    int bound = evaluation_bound(design), bits = FEWEST;
    while (bits < FULL && bound >= (1 << (bits - 1)) - MATE_BAND)
        bits++;
    return bits;
}

int hand_counter_bits(const Game *game, int type) {
    const PieceType *piece = &game->types[type];
    return piece->hand_limit && !piece->hand_unlimited ? bits_for(piece->hand_limit + 1) : 0;
}

// A large supply, times even the smallest weight, would drive every unit out of its range.
bool network_sees_hand(const Game *game, int type) {
    enum { MOST_SUPPLY_BITS = 3 };
    int bits = hand_counter_bits(game, type);
    return bits && (bits <= MOST_SUPPLY_BITS || game_returns_captures(game));
}

bool design_weighs_hands(const Design *design) {
    const Game *game = design->game;
    const Network *network = design_network(design);
    for (int type = 1; network && type <= game->type_count; type++)
        for (int side = WHITE; side < SIDES && hand_counter_bits(game, type); side++)
            for (int unit = 0; unit < network->width; unit++)
                if (network_row(game, network, WHITE, side, type, game->square_count)[unit])
                    return true;
    return false;
}

bool uses_check_lines(const Design *design) {
    const Game *game = design->game;
    for (int i = 0; i < game->move_rule_count; i++) {
        const MoveRule *rule = &game->move_rules[i];
        if ((rule->targets & game->royal) && (rule->screens || rule->blocker_count))
            return false;
    }
    return evasions_are_plain(game) && !design->small;
}

bool counts_hands(const Game *game) {
    for (int type = 1; type <= game->type_count; type++)
        if (hand_counter_bits(game, type))
            return true;
    return false;
}

int design_table_weight(const Design *design, int side, int type, int square, bool swing) {
    Weight weight = design_square_weight(design, side, type, square);
    return swing ? weight.swing : weight.endgame;
}

int design_table_bits(const Design *design, bool swing) {
    int largest = 0;
    for (int side = WHITE; side < SIDES; side++) {
        for (int type = 1; type <= design->game->type_count; type++) {
            for (int square = 0; square < design->game->square_count; square++) {
                int size = abs(design_table_weight(design, side, type, square, swing));
                largest = size > largest ? size : largest;
            }
        }
    }
    return bits_for(largest + 1) + 1;
}
