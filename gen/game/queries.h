// Questions about a Game.
#pragma once

#include "game/game.h"

static inline bool rule_is_quiet(const MoveRule *rule) {
    return types_have(rule->targets, EMPTY);
}

static inline bool rule_captures(const MoveRule *rule) {
    return rule->targets & ~type_bit(EMPTY);
}

// The types that are always royal, and so are never captured.
static inline TypeSet plain_royals(const Game *game) {
    return game->royal & ~game->pseudo_royals.types;
}

// Where a move rule can end from this square, with the board as suits it best.
SquareSet rule_reach(const Game *game, const MoveRule *rule, int from);

SquareSet jump_reach(const Game *game, const JumpRule *rule, int from); // likewise

// The squares that a piece attacks or defends, if those others are occupied. Any piece will do as a
// screen.
SquareSet piece_attacks(const Game *game, int side, int type, int from, const SquareSet *occupied);
SquareSet rule_attacks(const Game *game, const MoveRule *rule, int from, const SquareSet *occupied);

// The union of the promotion rules that match a move, before any limits.
TypeSet promotion_choices(const Game *game, int side, int type, int from, int to, bool capture);

bool game_has_captures(const Game *game);     // of a piece that is not royal
bool game_returns_captures(const Game *game); // to the captor's hand

// Whether a position with no target at all is sure to be stalemate.
bool stuck_is_final(const Game *game);

// Whether a side can win by having no move.
bool stuck_can_win(const Game *game);

// The one type that a side has in every position of a game from the start, or else EMPTY.
int sole_type(const Game *game, int side);

// All but the wall.
static inline TypeSet piece_types(const Game *game) {
    return ~(TypeSet)0 >> (MAX_TYPES - 1 - game->type_count) & ~type_bit(EMPTY) &
           ~type_bit(game->wall);
}

// The first and last files and ranks.
SquareSet rim_squares(const Game *game);

TypeSet droppable_types(const Game *game);

static inline bool game_has_hands(const Game *game) {
    return droppable_types(game) != 0;
}

// Whether every move captures. Quiescence would then be the whole game, so there is none.
bool only_captures(const Game *game);

static inline bool has_passes(const Game *game) {
    return game->passing[WHITE] || game->passing[BLACK];
}

static inline bool has_jumps(const Game *game) {
    return game->jumping.rule_count;
}

bool captures_by_moving(const Game *game); // onto a piece, even a royal one, or en passant
static inline bool has_runs(const Game *game) {
    return game->run_counts[WHITE] || game->run_counts[BLACK];
}

// Where this side's double steps and runs start, and where they can be answered en passant.
SquareSet en_passant_origins(const Game *game, int side);
SquareSet en_passant_squares(const Game *game, int side);

bool has_right(const Game *game, RightUse use);

static inline bool has_special_moves(const Game *game) {
    return game->promotion_move.pawn || has_right(game, RIGHT_TO_LEAP);
}

// Whether a move does more to rights than lose those of its squares and its mover.
bool rights_vary(const Game *game);

// The type that a drop of this one takes from the hand.
static inline int held_type(const Game *game, int type) {
    return game->types[type].dropped_from ? game->types[type].dropped_from : type;
}

bool has_en_passant(const Game *game);
bool has_captures(const Game *game); // of any piece, even a royal one

typedef struct {
    bool can_fail; // some move has nothing to place
    bool can_vary; // some move has a choice
} PromotionSurvey;

PromotionSurvey survey_promotions(const Game *game);

// Whether some move or drop has a choice of what to place.
bool has_choices(const Game *game);

// If every move but the pass drops one and the same type, as in games of stones: the set of that.
TypeSet only_drop(const Game *game);

static inline const char *side_name(int side) {
    return side == WHITE ? "White" : "Black";
}
