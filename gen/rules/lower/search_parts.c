// Which parts of the search are sound for the game.
#include "game/queries.h"
#include "game/rule_table.h"
#include "rules/lower/lowering.h"
#include "rules/weights/derived.h"
#include "spec/search_parameters.h"

// On a smaller board, having to move is too often a burden.
enum { ROOMY_BOARD = 25 };

// Pruning takes it that a move is an asset, and that material is what decides.
static bool can_prune(const Lowering *lowering) {
    const Game *game = lowering->game;
    bool can_wait[SIDES] = {false, false};
    for (int side = WHITE; side < SIDES; side++)
        for (int type = 1; type <= game->type_count; type++)
            can_wait[side] |= lowering->makeups[type].can_retrace[side];
    return can_wait[WHITE] && can_wait[BLACK] && game_has_captures(game) && !game->must_capture &&
           (!game->must_drop || (game->must_drop_lapses && !game_returns_captures(game))) &&
           !game->shape_count && !game_rewards_losses(game) && game->stalemate != RESULT_WIN &&
           squares_count(game->squares) >= ROOMY_BOARD;
}

// Where stones are only placed to join regions, one more never hurts, so a null move is exact.
static bool stones_only_help(const Game *game) {
    const RuleSet plain = RULE(GRAPH) | RULE(DROPS) | RULE(ENDLESS_HANDS) | RULE(JOINING) |
                          RULE(MOVE_CLOCK) | RULE(REPETITION);
    return game->joining.types && !game_rule_outside(game, plain) && !game->move_rule_count &&
           game->endings[0].result == RESULT_LOSS;
}

// Where flips or custody win the pieces, having to move may hurt, so there is no null move. But the
// evaluation and the order of moves tell as much as they do elsewhere.
static unsigned parts_for_area(const Game *game) {
    if (!area_spreads(&game->area) || game_has_captures(game) || game->shape_count ||
        game_rewards_losses(game) || squares_count(game->squares) < ROOMY_BOARD)
        return 0;
    unsigned parts = SEARCH_REDUCTIONS | SEARCH_HISTORY_HEURISTIC | SEARCH_INTERNAL_REDUCTION |
                     SEARCH_COUNTER_MOVE | SEARCH_ASPIRATION | SEARCH_FAIL_SOFT;
    return area_flips(&game->area) ? parts | SEARCH_FUTILITY | SEARCH_LATE_MOVE_PRUNING : parts;
}

static void find_premises(const Lowering *lowering, bool holds[PREMISES]) {
    const Game *game = lowering->game;
    bool quiet_moves_win = game->counts_checks;
    bool captures_win = has_jumps(game) || game->counts_checks;
    // A move may gain more than its victim, or lose its mover.
    captures_win |= game->area.kind != AREA_NONE;
    quiet_moves_win |= area_spreads(&game->area) && game->area.kind != AREA_BLAST;
    for (int i = 0; i < game->ending_count; i++) {
        if (game->endings[i].tests[0].kind == TEST_PASSES) // which takes both sides' consent
            continue;
        bool is_extinction = game->endings[i].tests[0].negated;
        quiet_moves_win |= !is_extinction;
        captures_win |= !is_extinction || game->endings[i].tests[0].count == 1;
    }
    holds[GIVEN_NOTHING] = true;
    holds[GIVEN_CHECKS] = game->royal && !game->checks_banned;
    holds[GIVEN_MOVES_HELP] = can_prune(lowering) || stones_only_help(game);
    holds[GIVEN_NO_QUIET_WINS] = holds[GIVEN_MOVES_HELP] && !quiet_moves_win;
    holds[GIVEN_NO_CAPTURE_WINS] = holds[GIVEN_MOVES_HELP] && !captures_win;
    holds[GIVEN_FREE_CHOICE] = holds[GIVEN_MOVES_HELP] && !game->later_steps && !has_jumps(game) &&
                               !game->must_drop && !has_passes(game);
    holds[GIVEN_PLAIN_CHECKS] = holds[GIVEN_CHECKS] && holds[GIVEN_NO_CAPTURE_WINS] &&
                                holds[GIVEN_FREE_CHOICE] && !game->promotion_move.pawn;
    holds[GIVEN_DRAW_RULES] = game->repetition_count || game->move_clock_plies;
    for (int type = 1; type <= game->type_count; type++)
        holds[GIVEN_PHASES] |= game->weights.phase[type] != 0;
    holds[GIVEN_FEATURES] = game->weights.feature_count;
}

void lower_search_parts(Lowering *lowering) {
    Game *game = lowering->game;
    bool holds[PREMISES] = {false};
    find_premises(lowering, holds);
    game->search_parts = 0;
    for (int i = 0; i < SEARCH_PART_COUNT; i++)
        if ((holds[search_part_facts[i].premise] || parts_for_area(game) >> i & 1) &&
            number_of(lowering, (KeyId)(KEY_FIRST_SEARCH_PART + i)))
            game->search_parts |= 1U << i;
    game->allowed_parts = game->search_parts;
    for (int i = 0; i < SEARCH_PART_COUNT; i++)
        if (!entry_of(lowering, (KeyId)(KEY_FIRST_SEARCH_PART + i)))
            game->search_parts &= ~(SEARCH_OPTIONAL & 1U << i);
    game->allows_network = number_of(lowering, (KeyId)(KEY_FIRST_SEARCH_PART + SEARCH_BIT_NETWORK));
    for (int i = 0; i < SEARCH_PARAMETER_COUNT; i++) {
        KeyId key = (KeyId)(KEY_FIRST_SEARCH_PARAMETER + i);
        game->states_value[i] = entry_of(lowering, key);
        game->search_values[i] =
            game->states_value[i] ? number_of(lowering, key) : search_parameter_facts[i].preset;
    }
}
