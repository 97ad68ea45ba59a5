#include "game/queries.h"

SquareSet rule_reach(const Game *game, const MoveRule *rule, int from) {
    SquareSet reach = {0};
    if (!squares_have(&rule->from, from))
        return reach;
    const int16_t *next = game->directions[rule->direction].to;
    int steps = !rule->screens   ? rule->range
                : rule->approach ? rule->approach + rule->range - 1
                                 : MAX_SQUARES;
    int at = rule->screens ? next[from] : from;
    for (; steps > 0 && at != NO_SQUARE && (at = next[at]) != NO_SQUARE; steps--)
        squares_add(&reach, at);
    return squares_and(reach, rule->to);
}

SquareSet jump_reach(const Game *game, const JumpRule *rule, int from) {
    SquareSet reach = {0};
    const int16_t *next = game->directions[rule->direction].to;
    if (!squares_have(&rule->from, from) || next[from] == NO_SQUARE)
        return reach;
    for (int to = next[next[from]]; to != NO_SQUARE; to = rule->flies ? next[to] : NO_SQUARE)
        squares_add(&reach, to);
    return reach;
}

SquareSet rule_attacks(const Game *game, const MoveRule *rule, int from,
                       const SquareSet *occupied) {
    SquareSet attacks = {0};
    const int16_t *next = game->directions[rule->direction].to;
    if (!rule_captures(rule) || !squares_have(&rule->from, from) || next[from] == NO_SQUARE)
        return attacks;
    for (int i = 0; i < rule->blocker_count; i++)
        if (squares_have(occupied, game->directions[rule->blockers[i]].to[from]))
            return attacks;
    int at = from;
    if (rule->screens)
        do
            at = next[at];
        while (at != NO_SQUARE && at != from && !squares_have(occupied, at));
    for (int step = 0; step < rule->range && at != NO_SQUARE && (at = next[at]) != NO_SQUARE;
         step++) {
        squares_add(&attacks, at);
        if (squares_have(occupied, at))
            break;
    }
    return squares_and(attacks, rule->approach ? rule_reach(game, rule, from) : rule->to);
}

SquareSet piece_attacks(const Game *game, int side, int type, int from, const SquareSet *occupied) {
    SquareSet attacks = {0};
    for (const MoveRule *rule = game->move_rules; rule < game->move_rules + game->move_rule_count;
         rule++)
        if (rule->side == side && rule->type == type)
            attacks = squares_or(attacks, rule_attacks(game, rule, from, occupied));
    return attacks;
}

TypeSet promotion_choices(const Game *game, int side, int type, int from, int to, bool capture) {
    if (type == game->promotion_move.pawn && !capture && (to - from) % game->files)
        return type_bit(game->promotion_move.becomes);
    TypeSet choices = 0;
    for (int i = 0; i < game->promotion_rule_count; i++) {
        const PromotionRule *row = &game->promotion_rules[i];
        if (row->side == side && row->type == type && (capture ? row->capture : row->quiet) &&
            squares_have(&row->from, from) && squares_have(&row->to, to))
            choices |= row->becomes;
    }
    return choices;
}

bool game_has_captures(const Game *game) {
    for (int i = 0; i < game->move_rule_count; i++)
        if (game->move_rules[i].targets & ~type_bit(EMPTY) & ~plain_royals(game))
            return true;
    return has_jumps(game) || game_has_step(game, STEP_REMOVE);
}

bool game_returns_captures(const Game *game) {
    for (int type = 1; type <= game->type_count; type++)
        if (game->types[type].captured_as)
            return true;
    return false;
}

TypeSet droppable_types(const Game *game) {
    TypeSet types = 0;
    for (int type = 1; type <= game->type_count; type++)
        if (game->types[type].hand_limit || game->types[type].hand_unlimited ||
            game->types[type].dropped_from)
            types |= type_bit(type);
    return types;
}

SquareSet rim_squares(const Game *game) {
    SquareSet rim = {0};
    for (int square = 0; square < game->square_count; square++)
        if (square < game->files || square >= game->square_count - game->files ||
            square % game->files == 0 || square % game->files == game->files - 1)
            squares_add(&rim, square);
    return rim;
}

int sole_type(const Game *game, int side) {
    if (game->wall)
        return EMPTY;
    bool shared = area_flips(&game->area); // pieces change sides
    TypeSet types =
        game->start_types[side] | game->start_types[side ^ shared] | droppable_types(game);
    for (int i = 0; i < game->promotion_rule_count; i++)
        if ((shared || game->promotion_rules[i].side == side) &&
            types_have(types, game->promotion_rules[i].type))
            types |= game->promotion_rules[i].becomes;
    return __builtin_popcountll(types) == 1 ? __builtin_ctzll(types) : EMPTY;
}

bool stuck_is_final(const Game *game) {
    return squares_empty(game->contact_squares) && !has_passes(game) && !game->royal &&
           !game->castle_count && !game->must_drop && !game->promotion_move.pawn &&
           !game->paired_type;
}

bool stuck_can_win(const Game *game) {
    return game->checkmate == RESULT_WIN || game->stalemate == RESULT_WIN ||
           game->stalemate_by_count || (game->stalemate == RESULT_DRAW && game->tie_break.applies);
}

bool only_captures(const Game *game) {
    for (int i = 0; i < game->move_rule_count; i++)
        if (types_have(game->move_rules[i].targets, EMPTY))
            return false;
    return !droppable_types(game);
}

bool has_en_passant(const Game *game) {
    return game->double_steps[WHITE].types || game->double_steps[BLACK].types || has_runs(game);
}

SquareSet en_passant_origins(const Game *game, int side) {
    SquareSet origins = game->double_steps[side].from;
    for (int i = 0; i < game->run_counts[side]; i++)
        origins = squares_or(origins, game->runs[side][i].from);
    return origins;
}

SquareSet en_passant_squares(const Game *game, int side) {
    SquareSet passed = game->double_steps[side].passed;
    for (const PassantRun *run = game->runs[side]; run < game->runs[side] + game->run_counts[side];
         run++)
        for (int from = 0; from < game->square_count; from++)
            if (squares_have(&run->from, from)) {
                squares_add(&passed, from + run->first);
                squares_add(&passed, from + run->second);
            }
    return passed;
}

bool has_right(const Game *game, RightUse use) {
    for (int i = 0; i < game->right_count; i++)
        if (game->rights[i].use == use)
            return true;
    return false;
}

bool rights_vary(const Game *game) {
    return game->opposite_castling || game->castles_after_drops || game->gating.stand_in ||
           has_right(game, RIGHT_TO_LEAP);
}

bool captures_by_moving(const Game *game) {
    for (int i = 0; i < game->move_rule_count; i++)
        if (game->move_rules[i].targets > type_bit(EMPTY) || game->move_rules[i].en_passant)
            return true;
    return false;
}

bool has_captures(const Game *game) {
    return captures_by_moving(game) || has_jumps(game) || game_has_step(game, STEP_REMOVE);
}

static void survey_move(const Game *game, const MoveRule *rule, int from, int to,
                        PromotionSurvey *survey) {
    for (int capture = 0; capture < 2; capture++) {
        bool happens = capture ? rule->targets > type_bit(EMPTY) || rule->en_passant
                               : types_have(rule->targets, EMPTY);
        if (happens) {
            TypeSet choices = promotion_choices(game, rule->side, rule->type, from, to, capture);
            survey->can_fail |= !choices;
            survey->can_vary |= __builtin_popcountll(choices) > 1;
        }
    }
}

PromotionSurvey survey_promotions(const Game *game) {
    PromotionSurvey survey = {0};
    for (int type = 1; type <= game->type_count; type++)
        survey.can_fail |= game->types[type].limit > 0;
    for (int i = 0; i < game->move_rule_count; i++) {
        const MoveRule *rule = &game->move_rules[i];
        const int16_t *next = game->directions[rule->direction].to;
        int range = rule->screens ? MAX_SQUARES : rule->range;
        for (int from = 0; from < game->square_count; from++) {
            if (!squares_have(&rule->from, from))
                continue;
            int to = next[from];
            for (int steps = 0; steps < range && to != NO_SQUARE && to != from;
                 steps++, to = next[to])
                if (squares_have(&rule->to, to))
                    survey_move(game, rule, from, to, &survey);
        }
    }
    return survey;
}

TypeSet only_drop(const Game *game) {
    bool plain = !game->move_rule_count && !has_jumps(game) && !game->later_steps &&
                 !game->promotion_move.pawn && !has_choices(game);
    return plain ? droppable_types(game) : 0;
}

bool has_choices(const Game *game) {
    return game->gating.stand_in || __builtin_popcountll(droppable_types(game)) > 1 ||
           survey_promotions(game).can_vary;
}
