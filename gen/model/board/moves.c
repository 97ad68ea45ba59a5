// The phases of a position's pseudo-legal moves: the twin of cm_phases.
#include "model/board/moves.h"

#include <stddef.h>

#include "game/evasions.h"
#include "model/board/attacks.h"
#include "model/board/bans.h"
#include "model/board/castles.h"
#include "model/board/drops.h"
#include "model/board/en_passant.h"
#include "model/board/gating.h"
#include "model/board/jump_moves.h"
#include "model/board/jumps.h"
#include "model/board/later_steps.h"
#include "model/board/passes.h"
#include "model/board/piece_moves.h"
#include "model/board/special_moves.h"
#include "model/board/stones.h"

void moves_add_captures(const Position *position, MoveList *list) {
    moves_add_captures_among(position, &position->occupied[!position->side], list);
}

void moves_add_captures_among(const Position *position, const SquareSet *victims, MoveList *list) {
    if (position->step != STEP_FIRST) {
        later_steps_add_captures(position, list);
        return;
    }
    if (drops_forced(position))
        return;
    if (has_jumps(position->game))
        jump_moves_add(position, list);
    if (position->en_passant != NO_SQUARE)
        en_passant_add(position, list);
    int first = list->count;
    piece_moves_add_captures(position, victims, list);
    contact_filter(position, list, first);
    if (position->game->gating.stand_in)
        gating_expand(position, list, first);
    if (has_bans(position->game))
        bans_apply(position, list, first);
}

void moves_add_quiet(const Position *position, MoveList *list) {
    if (position->step != STEP_FIRST) {
        later_steps_add_quiet(position, list);
        return;
    }
    const Game *game = position->game;
    int first = list->count;
    bool forced = drops_forced(position);
    if (!forced) {
        if (side_flies(position))
            flying_moves_add(position, list);
        else
            piece_moves_add_quiet(position, list);
        contact_filter(position, list, first);
        castles_add(position, list);
    }
    if (game->gating.stand_in) {
        gating_expand(position, list, first);
        castles_add_by_rook(position, list);
    }
    drops_add(position, list);
    if (game->promotion_move.pawn && !forced)
        promotions_in_place_add(position, list);
    if (has_bans(game))
        bans_apply(position, list, first);
    if (may_pass(position))
        move_list_append(list, pass_move(position->game));
}

void moves_keep_evasions(const Position *position, MoveList *quiet) {
    const Game *game = position->game;
    // In a later step or a gating move, the listed squares and types are not the whole move's.
    if (!evasions_are_plain(game) || game->later_steps || game->gating.stand_in)
        return;
    SquareSet blocks = position_check_blocks(position);
    int kept = 0;
    for (const Move *move = quiet->moves; move < quiet->moves + quiet->count; move++) {
        bool must_block = (move->kind == MOVE_NORMAL || move->kind == MOVE_DROP) &&
                          !types_have(game->royal, move->mover);
        quiet->moves[kept] = *move;
        kept += !must_block || squares_have(&blocks, move->to);
    }
    quiet->count = kept;
}

bool moves_stuck(const Position *position) {
    if (side_flies(position) && !squares_empty(position->occupied[position->side]) &&
        !squares_empty(position_empty_squares(position)))
        return false;
    return !piece_moves_exist(position) && !drops_exist(position) &&
           !en_passant_add(position, NULL) && !jumps_exist(position);
}
