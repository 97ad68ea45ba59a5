#include "plan/luts.h"

#include <math.h>

#include "game/queries.h"
#include "game/rule_table.h"
#include "plan/preset.h"

// What logic grows with.
typedef enum {
    PER_CORE,
    PER_SCORE_BIT,
    PER_MOVE_BIT,
    PER_COUNTER_BIT,
    PER_HAND_BIT,
    FOR_MOVES,
    FOR_CAPTURES,
    FOR_COMPOUND_MOVES,
    PER_CHOICE,
    PER_SHAPE_SQUARE,
    PER_COUNTED_SQUARE,
    PER_DEAD_SQUARE,

    FOR_KEY,
    FOR_REPETITION,
    FOR_HASH,
    PER_KILLER_BIT,
    FOR_TAPER,
    PER_PRUNING_PART,
    PER_OTHER_PART,
    PER_FEATURE,
    PER_SHADOW_SQUARE,
    PER_OPEN_SHAPE_SQUARE,
    FOR_NETWORK,
    PER_UNIT,
    PER_STACKED_UNIT,
    PER_UNIT_WITH_HANDS,
    PER_UNIT_AND_TYPE_WITH_HANDS,
    FOR_ROOT_LIST,

    PER_CELL,
    PER_CELL_BIT,
    PER_MOVING_CELL,
    PER_CELL_TYPE,
    PER_WIRE,
    PER_OVERLAPPED_CELL,

    FOR_TABLE,
    PER_MANNER,
    PER_ROYAL_SQUARE,
    PER_WATCHED_BIT,
    DRIVERS,
} Driver;

static const double LUTS[DRIVERS] = {
    [PER_CORE] = 226,
    [PER_SCORE_BIT] = 31.1,
    [PER_MOVE_BIT] = 6.93,
    [PER_COUNTER_BIT] = 4.94,
    [PER_HAND_BIT] = 10.8,
    [FOR_MOVES] = 13.5,
    [FOR_CAPTURES] = 146,
    [FOR_COMPOUND_MOVES] = 149,
    [PER_CHOICE] = 7.02,
    [PER_SHAPE_SQUARE] = 0.627,
    [PER_COUNTED_SQUARE] = 1.57,
    [PER_DEAD_SQUARE] = 2.48,
    [FOR_KEY] = 134,
    [FOR_REPETITION] = 186,
    [FOR_HASH] = 328,
    [PER_KILLER_BIT] = 17.1,
    [FOR_TAPER] = 387,
    [PER_PRUNING_PART] = 82.9,
    [PER_OTHER_PART] = 23.2,
    [PER_FEATURE] = 82.7,
    [PER_SHADOW_SQUARE] = 4.64,
    [PER_OPEN_SHAPE_SQUARE] = 3.08,
    [FOR_NETWORK] = 800,
    [PER_UNIT] = 133,
    [PER_STACKED_UNIT] = 24,
    [PER_UNIT_WITH_HANDS] = 70,
    [PER_UNIT_AND_TYPE_WITH_HANDS] = 5.9,
    [FOR_ROOT_LIST] = 80,
    [PER_CELL] = 12.9,
    [PER_CELL_BIT] = 0,
    [PER_MOVING_CELL] = 6.75,
    [PER_CELL_TYPE] = 5.85,
    [PER_WIRE] = 0.658,
    [PER_OVERLAPPED_CELL] = 13.4,
    [FOR_TABLE] = 300,
    [PER_MANNER] = 10.3,
    [PER_ROYAL_SQUARE] = 1.5,
    [PER_WATCHED_BIT] = 1.17,
};

// The link and its UART, which further cores share.
enum { LINK_LUTS = 300 };

// How far synthesis may stray from the estimate.
static const double MARGIN = 0.08, PLAIN_MARGIN = 0.0045;

static int shape_squares(const Game *game) {
    int squares = 0;
    for (int i = 0; i < game->shape_count; i++)
        squares += game->shapes[i].size * squares_count(game->shapes[i].anchors);
    return squares;
}

// The squares that endings and limits count pieces on. To find one piece is cheaper.
static double counted_squares(const Game *game) {
    double squares = 0;
    for (const Ending *ending = game->endings; ending < game->endings + game->ending_count;
         ending++)
        for (const Test *test = ending->tests; test < ending->tests + ending->test_count; test++)
            if (test->kind == TEST_COUNT || test->kind == TEST_TOTAL)
                squares += squares_count(test->region) * (test->count > 1 ? 1 : 0.25);
    if (game->joining.types) // a flood costs about as much as four counts
        squares += SIDES * 4 * game->square_count;
    // Finding the squares for a wall, or the kings' line, costs about as much as two counts.
    squares += 2 * game->square_count * ((game->walling != WALLING_NONE) + game->bikjang);
    squares += 6 * game->square_count * __builtin_popcountll(game->pseudo_royals.types);
    unsigned amounts = game->stalemate_by_count ? 1U << 1 : 0; // of points: each has two counters
    for (int type = 1; type <= game->type_count; type++)
        amounts |= 1U << game->tie_break.points[type];
    squares += 2 * game->square_count * __builtin_popcount(amounts >> 1);
    for (int type = 1; type <= game->type_count; type++)
        if (game->types[type].limit || game->types[type].drop_barred_by)
            squares += game->square_count;
    return squares;
}

// In LUT4 a square: finding a move's area, changing its cells and telling of it, and drop sites.
static int area_luts(const Game *game) {
    static const int effects[] = {
        [AREA_BLAST] = 16,          [AREA_CUSTODY] = 12,        [AREA_FLIP_LINES] = 18,
        [AREA_FLIP_NEIGHBOURS] = 8, [AREA_FLIP_SUPPORTED] = 11,
    };
    static const int sites[] = {
        [DROP_OUTFLANKING] = 10, [DROP_BESIDE_OWN] = 4, [DROP_APART] = 3, [DROP_SLIDING] = 8};
    return game->square_count * (effects[game->area.kind] + sites[game->drop_site]);
}

static void count_rules(const Design *design, double *counts) {
    const Game *game = design->game;
    counts[PER_CORE] = 1;
    counts[PER_SCORE_BIT] = design_score_bits(design);
    counts[PER_MOVE_BIT] = move_bits(game);
    counts[PER_COUNTER_BIT] = design->counter_bits;
    for (int type = 1; type <= game->type_count; type++)
        counts[PER_HAND_BIT] += hand_counter_bits(game, type);
    counts[PER_HAND_BIT] += 8 * game->counts_checks;
    counts[FOR_MOVES] = game->move_rule_count > 0;
    counts[FOR_CAPTURES] = has_captures(game);
    counts[FOR_COMPOUND_MOVES] = (game->castle_count > 0) + has_en_passant(game) + has_jumps(game) +
                                 (game->later_steps != 0);
    counts[PER_CHOICE] = has_choices(game) ? game->type_count : 0;
    counts[PER_SHAPE_SQUARE] = shape_squares(game);
    counts[PER_COUNTED_SQUARE] = counted_squares(game);
    counts[PER_DEAD_SQUARE] = design_sees_dead(design) ? game->square_count : 0;
}

static void count_search(const Design *design, double *counts) {
    const unsigned other =
        SEARCH_SCOUT | SEARCH_CHECK_EXTENSION | SEARCH_EVASIONS | SEARCH_MATE_DISTANCE;
    const unsigned named =
        SEARCH_REPETITION | SEARCH_KILLERS | SEARCH_TAPER | SEARCH_FEATURES | SEARCH_NETWORK;
    const unsigned pruning = ~(named | other);
    const Game *game = design->game;
    counts[FOR_ROOT_LIST] = design->root_moves > 0;
    counts[FOR_KEY] = design_has_key(design);
    counts[FOR_REPETITION] = design_has(design, SEARCH_REPETITION);
    counts[FOR_HASH] = design->hash_index_bits > 0;
    counts[PER_KILLER_BIT] = design_has(design, SEARCH_KILLERS) ? move_bits(game) : 0;
    counts[FOR_TAPER] = design_has(design, SEARCH_TAPER);
    counts[PER_PRUNING_PART] = __builtin_popcount(design->search_parts & pruning);
    counts[PER_OTHER_PART] = __builtin_popcount(design->search_parts & other);
    if (design_network(design)) {
        counts[FOR_NETWORK] = 1;
        counts[PER_UNIT] = design->network_width;
        counts[PER_STACKED_UNIT] = game->area.kind ? design->network_width : 0;
        counts[PER_UNIT_WITH_HANDS] = design_weighs_hands(design) ? design->network_width : 0;
        counts[PER_UNIT_AND_TYPE_WITH_HANDS] = counts[PER_UNIT_WITH_HANDS] * game->type_count;
    }
    counts[PER_FEATURE] = design_feature_count(design);
    for (int i = 0; i < design_feature_count(design); i++) {
        if (game->weights.features[i].kind == FEATURE_SHADOW)
            counts[PER_SHADOW_SQUARE] += game->square_count;
        else
            counts[PER_OPEN_SHAPE_SQUARE] += shape_squares(game);
    }
}

static bool share_wires(const MoveRule *a, const MoveRule *b) {
    return a->direction == b->direction && a->range == b->range && a->screens == b->screens &&
           a->blocker_count == b->blocker_count;
}

// The wires between cells that carry a signal. Slides and hops take more gates than leaps.
static int wires(const Game *game) {
    int count = 0;
    for (const MoveRule *rule = game->move_rules; rule < game->move_rules + game->move_rule_count;
         rule++) {
        const MoveRule *first = game->move_rules;
        while (!share_wires(first, rule))
            first++;
        if (first != rule)
            continue;
        int gates = rule->screens ? 4 : rule->range > 1 || rule->blocker_count ? 2 : 1;
        for (int square = 0; square < game->square_count; square++)
            count += game->directions[rule->direction].to[square] == NO_SQUARE ? 0 : gates;
    }
    return count;
}

// A jump has three times the signals of a move.
static int jump_wires(const Game *game) {
    const Jumping *jumping = &game->jumping;
    int count = 0;
    for (int direction = 0; direction < game->direction_count; direction++) {
        int gates[2] = {0, 0};
        for (const JumpRule *rule = jumping->rules; rule < jumping->rules + jumping->rule_count;
             rule++)
            if (rule->direction == direction)
                gates[rule->flies] = rule->flies ? 6 : 3;
        count += (gates[0] + gates[1]) * squares_count(game->squares);
    }
    return count;
}

static void count_cell_array(const Design *design, double *counts) {
    const Game *game = design->game;
    int squares = game->square_count;
    bool typeless = design->sole_types || game->type_count == 1;
    counts[PER_CELL] = squares;
    counts[PER_CELL_BIT] = typeless ? 0 : squares * bits_for(game->type_count + 1);
    counts[PER_MOVING_CELL] = game->move_rule_count ? squares : 0;
    counts[PER_CELL_TYPE] = typeless ? 0 : squares * game->type_count;
    counts[PER_WIRE] = wires(game) + jump_wires(game);
    if (game->pseudo_royals.types || (game_rules(game) & RULE(SAFE_GOALS)))
        counts[PER_WIRE] *= 1.5; // cm_threats is the forward half of the cells again
    counts[PER_OVERLAPPED_CELL] = design->small ? 0 : squares;
}

// The squares that rules read from cells, which synthesis therefore keeps. Castling's are few.
static int watched_squares(const Design *design) {
    const Game *game = design->game;
    bool all = game->shape_count || design_feature_count(design) || design_sees_dead(design) ||
               (droppable_types(game) && (game->drops_fall || stuck_is_final(game)));
    for (int type = 1; type <= game->type_count; type++)
        all |= game->types[type].limit || game->types[type].drop_barred_by;
    SquareSet watched = {0};
    for (int i = 0; i < game->ending_count; i++)
        for (int j = 0; j < game->endings[i].test_count; j++)
            watched = squares_or(watched, game->endings[i].tests[j].region);
    return all ? game->square_count : squares_count(watched);
}

static void count_table_generator(const Design *design, double *counts) {
    Preset preset = preset_make(design->game);
    counts[FOR_TABLE] = 1;
    counts[PER_MANNER] = preset.manner_count;
    counts[PER_ROYAL_SQUARE] = design->game->royal ? design->game->square_count : 0;
    counts[PER_WATCHED_BIT] =
        watched_squares(design) * (2 + bits_for(design->game->type_count + 1));
    preset_free(&preset);
}

int core_luts(const Design *design) {
    double counts[DRIVERS] = {0}, luts = 0;
    count_rules(design, counts);
    count_search(design, counts);
    (design->table_movegen ? count_table_generator : count_cell_array)(design, counts);
    for (int driver = 0; driver < DRIVERS; driver++)
        luts += LUTS[driver] * counts[driver];
    luts += area_luts(design->game);
    return (int)lround(luts);
}

// One kind of piece a side, no captures and plain alpha-beta: such designs are much alike.
static bool is_plain(const Design *design) {
    const Game *game = design->game;
    return design->sole_types && !design->table_movegen && !design->search_parts &&
           !design->hash_index_bits && !design->has_readout && !has_captures(game) &&
           !game->royal && !(game->move_rule_count && (droppable_types(game) || game->shape_count));
}

LutEstimate design_luts(const Design *design) {
    int likely = LINK_LUTS + design_cores(design) * core_luts(design);
    // The fit has no tiny table generator that walks directions. One that only drops takes 1,222.
    enum { LEAST_WALKING = 1400 };
    if (design->table_movegen && design->game->move_rule_count && likely < LEAST_WALKING)
        likely = LEAST_WALKING;
    return (LutEstimate){
        .least = (int)(likely * (1 - MARGIN)),
        .likely = likely,
        .most = (int)(likely * (1 + (is_plain(design) ? PLAIN_MARGIN : MARGIN))),
    };
}
