#include "lab/parameters.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "lab/symmetry.h"
#include "model/eval/accumulators.h"
#include "model/eval/eval.h"

// A piece on a square is worth no more than this, so that the tables' words have 12 bits.
enum { MOST_ON_SQUARE = 2000 };

// The stiffness of the springs. A position at even odds pulls with 1/4.
static const double VALUE_TO_GROUND = 4, VALUE_ACROSS_STAGES = 20;
static const double SQUARE_TO_GROUND = 15, SQUARE_ACROSS_STAGES = 30, SQUARE_TO_NEIGHBOUR = 60;
static const double RIGID = 1e6;

// The parameters in order: tempo, material and hand by type, the features, then the squares.
enum { TEMPO };

struct Parameters {
    const Design *design;
    const Game *game;
    Evaluator *evaluator;
    Accumulators *accumulators;
    bool tapered;
    int count, first_square;
    int of_square[SIDES][MAX_TYPES][MAX_SQUARES]; // symmetric squares share one
    double visits[SIDES][MAX_TYPES][MAX_SQUARES];
    int *counts; // by parameter; all 0 between samples
    Factor *factors;
};

static int material_of(int type) {
    return 2 * type - 1;
}

static int hand_of(int type) {
    return 2 * type;
}

static int feature_of(const Parameters *p, int feature) {
    return hand_of(p->game->type_count) + 1 + feature;
}

// The symmetries that hold form a group, so one pass over them reaches every image of a square.
static void number_squares(Parameters *p) {
    const Game *game = p->game;
    Symmetry group[REFLECTIONS * SIDES];
    int size = 0;
    for (int i = 0; i < COUNT_OF(group); i++) {
        group[size] = (Symmetry){(Reflection)(i % REFLECTIONS), i >= REFLECTIONS};
        size += symmetry_holds(game, group[size]);
    }
    for (int side = WHITE; side < SIDES; side++) {
        for (int type = 1; type <= game->type_count; type++) {
            for (int square = 0; square < game->square_count; square++) {
                if (p->of_square[side][type][square])
                    continue;
                for (int i = 0; i < size; i++)
                    p->of_square[side ^ group[i].swaps_sides][type]
                                [reflect(game, group[i].reflection, square)] = p->count;
                p->count++;
            }
        }
    }
}

Parameters *parameters_new(const Design *design) {
    Parameters *p = allocate(1, sizeof *p);
    p->design = design;
    p->game = design->game;
    p->evaluator = evaluator_new(design);
    p->accumulators = accumulators_new(design);
    for (int type = 1; type <= p->game->type_count; type++)
        p->tapered |= design_has(design, SEARCH_TAPER) && p->game->weights.phase[type];
    p->count = p->first_square = feature_of(p, design_feature_count(design));
    number_squares(p);
    p->counts = allocate((size_t)p->count, sizeof *p->counts);
    p->factors = allocate((size_t)p->count, sizeof *p->factors);
    return p;
}

void parameters_free(Parameters *p) {
    evaluator_free(p->evaluator);
    accumulators_free(p->accumulators);
    free(p->counts);
    free(p->factors);
    free(p);
}

static void join(Regression *regression, int from, int to, double stiffness) {
    for (int stage = OPENING; stage < STAGES && from != to; stage++)
        regression_add_spring(regression,
                              (Spring){unknown_of(from, stage),
                                       to == GROUND ? GROUND : unknown_of(to, stage), stiffness});
}

// A shared parameter has the springs of all its squares, so each is that much weaker.
static void join_neighbours(const Parameters *p, Regression *regression) {
    const Game *game = p->game;
    int squares = SIDES * game->type_count * game->square_count;
    double stiffness = SQUARE_TO_NEIGHBOUR * (p->count - p->first_square) / squares;
    for (int side = WHITE; side < SIDES; side++) {
        for (int type = 1; type <= game->type_count; type++) {
            const int *table = p->of_square[side][type];
            for (int square = 0; square < game->square_count; square++) {
                if (square % game->files)
                    join(regression, table[square], table[square - 1], stiffness);
                if (square >= game->files)
                    join(regression, table[square], table[square - game->files], stiffness);
            }
        }
    }
}

// Games say little of how to mate a bare king, since they are adjudicated long before. So a royal
// keeps its endgame table, whose slope is what drives it to the edge.
static void hold_royals(const Parameters *p, Regression *regression) {
    const Game *game = p->game;
    for (int type = 1; type <= game->type_count; type++) {
        for (int place = 0; types_have(game->royal, type) && place < SIDES * game->square_count;
             place++) {
            int parameter = p->of_square[place % SIDES][type][place / SIDES];
            regression_add_spring(regression,
                                  (Spring){unknown_of(parameter, ENDGAME), GROUND, RIGID});
        }
    }
}

Regression parameters_regression(const Parameters *p) {
    Regression regression = regression_new(p->count);
    for (int i = 0; i < p->count; i++) {
        bool square = i >= p->first_square;
        double across = i == TEMPO ? RIGID : square ? SQUARE_ACROSS_STAGES : VALUE_ACROSS_STAGES;
        join(&regression, i, GROUND, square ? SQUARE_TO_GROUND : VALUE_TO_GROUND);
        regression_add_spring(&regression,
                              (Spring){unknown_of(i, OPENING), unknown_of(i, ENDGAME), across});
    }
    if (!p->game->is_graph)
        join_neighbours(p, &regression);
    if (p->tapered && !game_returns_captures(p->game))
        hold_royals(p, &regression);
    return regression;
}

// Moves a parameter's count, if it has one, to the end of the factors.
static void collect(Parameters *p, Sample *sample, int parameter) {
    if (p->counts[parameter])
        p->factors[sample->factor_count++] =
            (Factor){(uint16_t)parameter, (int16_t)p->counts[parameter]};
    p->counts[parameter] = 0;
}

void parameters_add_sample(Parameters *p, Regression *regression, const Position *position,
                           double target, double scale) {
    const Game *game = p->game;
    int standing[MAX_SQUARES], pieces = 0;
    for (int square = 0; square < game->square_count; square++) {
        int type = piece_type(position->board[square]), side = piece_side(position->board[square]);
        if (type == EMPTY)
            continue;
        standing[pieces] = p->of_square[side][type][square];
        p->counts[standing[pieces++]] += side == WHITE ? 1 : -1;
        p->counts[material_of(type)] += side == WHITE ? 1 : -1;
        p->visits[side][type][square]++;
    }
    // A tempo or hand value of 0 costs the chip no adder, and so it stays 0.
    int sign = position->side == WHITE ? 1 : -1;
    p->counts[TEMPO] = game->weights.tempo ? sign : 0;
    for (int type = 1; type <= game->type_count; type++)
        if (design_hand_weight(p->design, type).endgame)
            p->counts[hand_of(type)] = position->hands[WHITE][type] - position->hands[BLACK][type];
    for (int i = 0; i < design_feature_count(p->design); i++)
        p->counts[feature_of(p, i)] = evaluator_feature_lead(p->evaluator, position, i);

    Sums sums = sums_of(p->evaluator, position);
    accumulators_start(p->accumulators, position);
    int score = accumulators_correct(p->accumulators, 0, position->side,
                                     evaluate(p->evaluator, position, sums, &(Leads){0}));
    Sample sample = {
        .base = (float)(sign * score / scale),
        .opening = p->tapered ? (float)sums_phase(sums) / OPENING_PHASE : 0.5F,
        .target = (float)target,
        .weight = 1,
    };
    for (int i = 0; i < p->first_square; i++)
        collect(p, &sample, i);
    for (int i = 0; i < pieces; i++)
        collect(p, &sample, standing[i]);
    regression_add_sample(regression, sample, p->factors);
}

// The regression's answer, in centipawns.
typedef struct {
    const double *unknowns;
    double scale;
    int stage;
} Changes;

static int changed(Changes changes, int parameter, int first) {
    return first +
           (int)lround(changes.unknowns[unknown_of(parameter, changes.stage)] * changes.scale);
}

static int held_within(int value, int limit) {
    return value > limit ? limit : value < -limit ? -limit : value;
}

// What a piece's table adds, on average, where the piece was seen. The search prunes by material
// alone, so that much is moved there.
static int usual_bonus(const Parameters *p, Changes changes, int type) {
    double sum = 0, visits = 0;
    for (int side = WHITE; side < SIDES; side++) {
        for (int square = 0; square < p->game->square_count; square++) {
            int first = p->game->weights.squares[side][type][square][changes.stage];
            sum += p->visits[side][type][square] *
                   changed(changes, p->of_square[side][type][square], first);
            visits += p->visits[side][type][square];
        }
    }
    return visits > 0 ? (int)lround(sum / visits) : 0;
}

static void apply_to_piece(const Parameters *p, Changes changes, int type, Weights *weights) {
    const Weights *first = &p->game->weights;
    int stage = changes.stage, described = abs(first->material[type][stage]);
    int most = described > MOST_ON_SQUARE ? described : MOST_ON_SQUARE;
    int fitted = changed(changes, material_of(type), first->material[type][stage]);
    int bonus = types_have(p->game->royal, type) ? 0 : usual_bonus(p, changes, type);
    int material = weights->material[type][stage] = held_within(fitted + bonus, most);
    weights->in_hand[type][stage] =
        held_within(changed(changes, hand_of(type), first->in_hand[type][stage]), most);
    for (int side = WHITE; side < SIDES; side++) {
        for (int square = 0; square < p->game->square_count; square++) {
            int total = fitted + changed(changes, p->of_square[side][type][square],
                                         first->squares[side][type][square][stage]);
            weights->squares[side][type][square][stage] =
                (int16_t)held_within(held_within(total, most) - material, MAX_WEIGHT);
        }
    }
}

void parameters_apply(const Parameters *p, const Regression *regression, double scale, Game *game) {
    const Weights *first = &p->game->weights;
    Weights *weights = &game->weights;
    Changes changes = {regression->unknowns, scale, OPENING};
    weights->tempo = held_within(changed(changes, TEMPO, first->tempo), MOST_ON_SQUARE);
    for (; changes.stage < STAGES; changes.stage++) {
        for (int type = 1; type <= game->type_count; type++)
            apply_to_piece(p, changes, type, weights);
        for (int i = 0; i < design_feature_count(p->design); i++)
            weights->features[i].weight[changes.stage] = held_within(
                changed(changes, feature_of(p, i), first->features[i].weight[changes.stage]),
                MOST_ON_SQUARE);
    }
}
