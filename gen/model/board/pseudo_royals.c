#include "model/board/pseudo_royals.h"

#include "game/queries.h"

// The types of which the side would have few, with one piece put back and another taken off.
static TypeSet few_types(const Position *position, int side, int restored, int removed) {
    const PseudoRoyals *pseudo = &position->game->pseudo_royals;
    TypeSet few = 0;
    for (TypeSet left = pseudo->types; left;) {
        TypeSet kind = pseudo->kinds[__builtin_ctzll(left)];
        left &= ~kind;
        int count = squares_count(position_pieces(position, side, kind));
        if (count + types_have(kind, restored) - types_have(kind, removed) <= pseudo->few)
            few |= kind;
    }
    return few;
}

TypeSet position_royal_types(const Position *position, int side) {
    return plain_royals(position->game) | few_types(position, side, EMPTY, EMPTY);
}

static Wards wards_of_types(const Position *position, int side, TypeSet royal) {
    const PseudoRoyals *pseudo = &position->game->pseudo_royals;
    return (Wards){position_pieces(position, side, royal),
                   position_pieces(position, side, pseudo->duple ? pseudo->types : 0)};
}

Wards position_wards(const Position *position, int side) {
    return wards_of_types(position, side, position_royal_types(position, side));
}

static void set_square(SquareSet *set, int square, bool wanted) {
    (wanted ? squares_add : squares_remove)(set, square);
}

// A piece that has changed its type stays what it was, unless it was a pawn.
Wards wards_of_move(const Position *position, Move move) {
    const PseudoRoyals *pseudo = &position->game->pseudo_royals;
    TypeSet plain = plain_royals(position->game);
    int side = !position->side;
    if (!moves_a_piece(move))
        return position_wards(position, side);
    TypeSet few = few_types(position, side, move.mover, move.placed);
    bool dropped = move.kind == MOVE_DROP, lands_royal = types_have(few, move.mover);
    bool raised = !dropped && move.placed != move.mover && types_have(pseudo->raised, move.placed);
    if (raised && types_have(few_types(position, side, move.mover, EMPTY), move.placed))
        lands_royal = true;
    else if (raised)
        few &= ~pseudo->kinds[move.placed];
    lands_royal |= dropped && types_have(pseudo->types, move.placed);

    Wards wards = wards_of_types(position, side, plain | few);
    if (move.placed != move.mover && !types_have(plain, move.placed)) {
        set_square(&wards.royals, move.to, lands_royal);
        set_square(&wards.candidates, move.to,
                   pseudo->duple && (raised || types_have(pseudo->types, move.mover)));
    }
    return wards;
}
