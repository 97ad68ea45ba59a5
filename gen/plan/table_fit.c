#include "plan/table_fit.h"

#include <stdlib.h>

#include "plan/preset.h"

// The squares that rules read from cells, which synthesis therefore keeps. Castling's are few.
static int watched_squares(const Design *design) {
    const Game *game = design->game;
    bool all = game->shape_count || design_feature_count(design) ||
               (droppable_types(game) && (game->drops_fall || stuck_is_final(game)));
    for (int type = 1; type <= game->type_count; type++)
        all |= game->types[type].limit || game->types[type].drop_barred_by;
    SquareSet watched = {0};
    for (int i = 0; i < game->ending_count; i++)
        for (int j = 0; j < game->endings[i].test_count; j++)
            watched = squares_or(watched, game->endings[i].tests[j].region);
    return all ? game->square_count : squares_count(watched);
}

int table_generator_luts(const Design *design) {
    enum { FIXED = 250, PER_TYPE = 25, PER_HAND = 40, PER_CELL = 4 };
    const Game *game = design->game;
    return FIXED + PER_TYPE * game->type_count +
           PER_HAND * __builtin_popcountll(droppable_types(game)) +
           watched_squares(design) * (PER_CELL + bits_for(game->type_count + 1));
}

static int divide_up(int above, int below) {
    return (above + below - 1) / below;
}

// A block is deeper as it is narrower.
static int blocks(Family family, int words, int width) {
    int fewest = words * width, block_bits = family == FAMILY_ICE40 ? 4096 : 18432;
    for (int lane = family == FAMILY_ICE40 ? 16 : 36; lane >= 2; lane /= 2) {
        int count = divide_up(words, block_bits / lane) * divide_up(width, lane);
        fewest = count < fewest ? count : fewest;
    }
    return fewest;
}

static int weight_bits(const Design *design, bool swing) {
    int largest = 0;
    for (int type = 1; type <= design->game->type_count; type++) {
        for (int square = 0; square < design->game->square_count; square++) {
            Weight weight = design_square_weight(design, WHITE, type, square);
            int size = abs(swing ? weight.swing : weight.endgame);
            largest = size > largest ? size : largest;
        }
    }
    return bits_for(largest + 1) + 1;
}

// The widths are those of the stacks in cm_search, cm_ordering, cm_movegen and cm_position.
static int stack_blocks(const Design *design, Family family, int move_bits) {
    const Game *game = design->game;
    int scores = 2 + design_has(design, SEARCH_DELTA);
    int moves = (design->hash_index_bits > 0) + 2 * design_has(design, SEARCH_KILLERS);
    int state = game->right_count + 16 * game->counts_checks +
                (game->double_steps[WHITE].types ? 1 + bits_for(game->square_count) : 0) +
                (game->move_clock_plies && design_has(design, SEARCH_REPETITION) ? 8 : 0);
    return blocks(family, STACK_PLIES, scores * design_score_bits(design) + move_bits + 21) +
           blocks(family, STACK_PLIES, 4 + moves * move_bits) +
           blocks(family, STACK_PLIES, 11 + move_bits + 2 * bits_for(game->type_count + 1)) +
           blocks(family, STACK_PLIES, state);
}

int table_block_rams(const Design *design, Family family) {
    enum { BOARD = 1, LINK_BUFFER = 1, FILTER = 1 };
    const Game *game = design->game;
    int type_bits = bits_for(game->type_count + 1), square_bits = bits_for(game->square_count);
    int move_bits = type_bits + 2 * square_bits, entries = SIDES << (type_bits + square_bits);
    bool repeats = design_has(design, SEARCH_REPETITION) && game->repetition_count;

    Preset preset = preset_make(game);
    int count = BOARD + LINK_BUFFER + stack_blocks(design, family, move_bits) +
                blocks(family, preset.row_count, preset_row_bits(&preset)) +
                blocks(family, preset.link_count << square_bits, square_bits + 1) +
                blocks(family, design->pv_plies * design->pv_plies, move_bits) +
                blocks(family, entries, weight_bits(design, false));
    preset_free(&preset);
    if (design_has(design, SEARCH_TAPER))
        count += blocks(family, entries, weight_bits(design, true));
    if (repeats || design->hash_index_bits)
        count += blocks(family, entries, KEY_DIGIT_BITS);
    if (repeats)
        count += FILTER + blocks(family, HISTORY_PLIES, KEY_BITS + 3);
    return count;
}
