#include "model/search/move_picker.h"

#include <string.h>

#include "model/board/passes.h"
#include "model/search/pruning.h"
#include "model/search/table_movegen.h"

static bool was_tt_move(const MovePicker *picker, Move move) {
    return picker->tt_move_made && same_move(move, picker->tt_move);
}

// Until it has tried the drops, the chip cannot tell whether other moves are allowed. So it takes
// none of those out of turn, has no killers, and treats all moves as it does quiet ones.
static bool drops_are_in_doubt(const Searcher *s) {
    return s->game->must_drop_lapses && drops_due(&s->position);
}

// Where captures are forced, only at the root is a quiet move known to be allowed out of turn.
static bool pick_tt_move(Searcher *s, const Node *node, MovePicker *picker, Move *move) {
    *move = picker->tt_move;
    picker->tt_move_made = is_move(*move) && moves_complete(&s->position, move) &&
                           !(drops_are_in_doubt(s) && move->kind != MOVE_DROP) &&
                           !is_last_resort(&s->position, *move) &&
                           !(s->game->must_capture && node->ply && !is_capture(*move));
    return picker->tt_move_made;
}

// The cheapest victims, which delta pruning would skip, are not worth listing.
static void list_captures(Searcher *s, const Node *node) {
    const Position *position = &s->position;
    SquareSet victims = position->occupied[!position->side];
    for (int rank = 1; rank <= s->game->type_count; rank++) {
        int type = s->game->order[rank];
        if (!skips_other_captures(&s->iteration, node, s->victim_values[type]))
            break;
        victims = squares_without(victims, position->of_type[type]);
    }
    moves_add_captures_among(position, &victims, empty_list(s, node->ply));
    moves_order(s->design, position, &s->lists[node->ply]);
}

static bool pick_capture(Searcher *s, const Node *node, MovePicker *picker, Move *move) {
    const MoveList *list = &s->lists[node->ply];
    while (picker->next < list->count && !(skips_quiet_moves(node) && drops_are_in_doubt(s))) {
        *move = list->moves[picker->next++];
        if (move->kind != MOVE_EN_PASSANT &&
            skips_other_captures(&s->iteration, node, s->victim_values[move->captured]))
            return false;
        if (!skips_capture(&s->iteration, node, *move) && !was_tt_move(picker, *move))
            return true;
    }
    return false;
}

static bool pick_killer(Searcher *s, MovePicker *picker, Move *move) {
    while (picker->next < KILLERS) {
        *move = picker->killers[picker->next++];
        if (is_move(*move) && !was_tt_move(picker, *move) && moves_complete(&s->position, move) &&
            !is_capture(*move))
            return true;
    }
    return false;
}

static bool pick_late_move(Searcher *s, const Node *node, MovePicker *picker, Move *move) {
    const MoveList *list = &s->lists[node->ply];
    while (picker->next < list->count && !skips_quiet_moves(node)) {
        *move = list->moves[picker->next++];
        if (node->move_count && is_last_resort(&s->position, *move))
            return false;
        if (!was_tt_move(picker, *move) && !same_move(*move, picker->killers[0]) &&
            !same_move(*move, picker->killers[1]))
            return true;
    }
    return false;
}

// Each phase's moves to hot squares come first, lowest square first. Castling keeps its order.
static void put_hot_first(MoveList *list, const SquareSet *hot) {
    Move *moves = list->moves;
    for (int i = 0, first = 0, end = 0; i < list->count; i++) {
        Move move = moves[i];
        if (move.kind != moves[first].kind)
            first = end = i;
        if (move.kind == MOVE_CASTLE || (move.kind != MOVE_DROP && move.from == move.to) ||
            !squares_have(hot, move.to))
            continue;
        int place = end++;
        while (place > first && moves[place - 1].to > move.to)
            place--;
        memmove(moves + place + 1, moves + place, (size_t)(i - place) * sizeof *moves);
        moves[place] = move;
    }
}

static void begin(MovePicker *picker, Stage stage) {
    picker->stage = stage;
    picker->next = 0;
}

bool pick_move(Searcher *s, const Node *node, MovePicker *picker, Move *move) {
    if (picker->stage == PICK_NULL_MOVE) {
        begin(picker, PICK_TT_MOVE);
        *move = (Move){.kind = MOVE_NULL};
        return true;
    }
    if (picker->stage == PICK_TT_MOVE) {
        begin(picker, LIST_CAPTURES);
        if (pick_tt_move(s, node, picker, move))
            return true;
    }
    if (picker->stage == LIST_CAPTURES) {
        begin(picker, PICK_CAPTURES);
        list_captures(s, node);
    }
    if (picker->stage == PICK_CAPTURES) {
        if (pick_capture(s, node, picker, move))
            return true;
        if (skips_quiet_moves(node) || (s->game->must_capture && node->can_capture))
            return false;
        begin(picker, PICK_KILLERS);
        if (uses(&s->iteration, SEARCH_KILLERS) && !drops_are_in_doubt(s) && node->depth &&
            !s->game->must_capture)
            memcpy(picker->killers, s->killers[node->ply], sizeof picker->killers);
    }
    if (picker->stage == PICK_KILLERS) {
        if (pick_killer(s, picker, move))
            return true;
        begin(picker, PICK_LATE_MOVES);
        moves_add_quiet(&s->position, empty_list(s, node->ply));
        if (node->in_check)
            moves_keep_evasions(&s->position, &s->lists[node->ply]);
        moves_order(s->design, &s->position, &s->lists[node->ply]);
        if (design_has_hot_squares(s->design))
            put_hot_first(&s->lists[node->ply], &s->hot[node->ply]);
    }
    return pick_late_move(s, node, picker, move);
}

// Null at the root and after the null move.
static Move *counter_move(Searcher *s, const Node *node) {
    if (!design_has_counter_moves(s->design) || !node->ply || node->after_null_move)
        return NULL;
    return &s->counter_moves[s->position.side == node->mid_turn][node->last.placed][node->last.to];
}

void picker_take_counter_move(Searcher *s, const Node *node) {
    const Move *counter = counter_move(s, node);
    if (counter && is_move(*counter) && !same_move(*counter, s->killers[node->ply][0]))
        s->killers[node->ply][1] = *counter;
}

void picker_note_cutoff(Searcher *s, const Node *node, Move move) {
    if (is_capture(move) || is_pass(move) || !node->depth || node->excluding)
        return;
    Move *killers = s->killers[node->ply], *counter = counter_move(s, node);
    if (!same_move(move, killers[0])) {
        killers[1] = killers[0];
        killers[0] = move;
    }
    if (counter)
        *counter = move;
}
