// The rules beside which pseudo-royal pieces and the rarer goals are exact. Others are refused.
#include <string.h>

#include "game/queries.h"
#include "game/rule_table.h"
#include "rules/lower/lowering.h"

#define BOARD_RULES                                                                                \
    (RULE(GRAPH) | RULE(ROYALS) | RULE(PROMOTION) | RULE(CASTLING) | RULE(EN_PASSANT) |            \
     RULE(LAME_LEAPS) | RULE(HOPPERS) | RULE(PROMOTION_LIMITS) | RULE(FORCED_CAPTURES) |           \
     RULE(CHECK_BAN) | RULE(PIECE_GOALS) | RULE(MOVE_CLOCK) | RULE(REPETITION) |                   \
     RULE(PERPETUAL_CHECK) | RULE(TIE_BREAK) | RULE(COUNTED_STALEMATE) | RULE(PSEUDO_ROYALS) |     \
     RULE(SAFE_GOALS) | RULE(LAST_MOVE))

#define WIDER_RULES                                                                                \
    (BOARD_RULES | RULE(DROPS) | RULE(ENDLESS_HANDS) | RULE(CAPTURES_TO_HAND) |                    \
     RULE(FALLING_DROPS) | RULE(BARRED_FILES) | RULE(FIRST_DROPS) | RULE(FORCED_DROPS) |           \
     RULE(DROP_CHECK_BAN) | RULE(DROP_MATE_BAN) | RULE(CHECK_COUNTING) | RULE(SHAPES) |            \
     RULE(FULL_REGIONS) | RULE(JOINING) | RULE(CASTLING_GOALS))

static void refuse_beside(const Lowering *lowering, RuleId id, KeyId key, RuleSet allowed) {
    const Rule *other = game_rule_outside(lowering->game, allowed);
    if (other && (game_rules(lowering->game) >> id & 1))
        refuse(lowering, entry_of(lowering, key), "%s: %s cannot be combined with %s (%s)",
               KEYS[key].name, rule_table[id].words, other->words, other->key);
}

// Fairy-Stockfish takes a piece for attacked even where a rule forbids that very capture.
static void check_threats(const Lowering *lowering) {
    const Game *game = lowering->game;
    for (const MoveRule *rule = game->move_rules; rule < game->move_rules + game->move_rule_count;
         rule++)
        if (rule_captures(rule) &&
            types_of_key(lowering, KEY_FLAG_PIECE, !rule->side) & ~rule->targets) {
            refuse(lowering, entry_of(lowering, KEY_FLAG_PIECE_SAFE),
                   "flagPieceSafe is not supported with the %s, which captures only some pieces",
                   game->types[rule->type].name);
            return;
        }
}

// Such pieces may be left with no capture at all, which the move rules would then not show.
static void check_immunity(const Lowering *lowering) {
    TypeSet runners = types_of_key(lowering, KEY_FLAG_PIECE, WHITE) |
                      types_of_key(lowering, KEY_FLAG_PIECE, BLACK);
    if (number_of(lowering, KEY_FLAG_PIECE_SAFE) &&
        runners & types_of_key(lowering, KEY_MUTUALLY_IMMUNE_TYPES, WHITE))
        refuse(lowering, entry_of(lowering, KEY_FLAG_PIECE_SAFE),
               "flagPieceSafe is not supported for a flagPiece among the mutuallyImmuneTypes");
}

void check_goal_limits(Lowering *lowering) {
    const Game *game = lowering->game;
    refuse_beside(lowering, RULE_PSEUDO_ROYALS, KEY_EXTINCTION_PSEUDO_ROYAL, WIDER_RULES);
    refuse_beside(lowering, RULE_SAFE_GOALS, KEY_FLAG_PIECE_SAFE, WIDER_RULES);
    refuse_beside(lowering, RULE_CASTLING_GOALS, KEY_CASTLING_WINS, WIDER_RULES);
    refuse_beside(lowering, RULE_LAST_MOVE, KEY_FLAG_MOVE, BOARD_RULES);
    check_immunity(lowering);
    if (game_rules(game) & RULE(SAFE_GOALS))
        check_threats(lowering);
    TypeSet steppers = game->double_steps[WHITE].types | game->double_steps[BLACK].types;
    if (steppers & game->pseudo_royals.types)
        refuse(lowering, entry_of(lowering, KEY_EXTINCTION_PSEUDO_ROYAL),
               "extinctionPseudoRoyal is not supported for a piece that can be taken en passant");
    for (int i = 0; game->last_move_draws && i < game->ending_count; i++)
        if (strcmp(game->endings[i].name, "goal") != 0) {
            refuse(lowering, entry_of(lowering, KEY_FLAG_MOVE),
                   "flagMove: a race of kings cannot be combined with another ending (%s)",
                   game->endings[i].name);
            return;
        }
}
