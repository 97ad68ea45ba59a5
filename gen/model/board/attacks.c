#include "model/board/attacks.h"

#include "model/board/area.h"
#include "model/board/pseudo_royals.h"
#include "model/board/rays.h"

// Of those in one word of a SquareSet.
static bool any_suspect_attacks(const Position *position, int word, uint64_t suspects, int side,
                                int square, int victim) {
    const MoveTables *tables = position->tables;
    bool found = false;
    for (; suspects; suspects &= suspects - 1) {
        int from = 64 * word + __builtin_ctzll(suspects), type = piece_type(position->board[from]);
        const Route *route = &tables->routes[*first_route(tables, side, type, from, square)];
        found |= route_is_open(position, route, square, victim);
    }
    return found;
}

// The suspects would attack the square if nothing were in their way. Most squares have none.
static inline uint64_t find_suspects(const Position *position, int word, int side, int square) {
    const MoveTables *tables = position->tables;
    const uint64_t *threats = &tables->threats_to[word][piece_square(tables, side, 1, square)];
    uint64_t suspects = 0;
    for (int i = 0; i < tables->types; i++)
        suspects |= position->of_type[i + 1].words[word] & threats[i];
    return suspects & position->occupied[side].words[word];
}

static inline bool attacks(const Position *position, int side, int square, int victim) {
    for (int word = 0; word < position->tables->words; word++) {
        uint64_t suspects = find_suspects(position, word, side, square);
        if (suspects && any_suspect_attacks(position, word, suspects, side, square, victim))
            return true;
    }
    return false;
}

bool position_attacks(const Position *position, int side, int square, int victim) {
    return attacks(position, side, square, victim);
}

SquareSet position_threatened(const Position *position, SquareSet pieces) {
    SquareSet threatened = {0};
    for (int word = 0; word < position->tables->words; word++)
        for (uint64_t bits = pieces.words[word]; bits; bits &= bits - 1) {
            int square = 64 * word + __builtin_ctzll(bits), piece = position->board[square];
            if (attacks(position, !piece_side(piece), square, piece_type(piece)))
                squares_add(&threatened, square);
        }
    return threatened;
}

// Narrows `blocks` to the way of each attack on the square, unless that attack needs a screen.
static SquareSet blocks_before(const Position *position, int square, SquareSet blocks) {
    const MoveTables *tables = position->tables;
    int enemy = !position->side;
    for (int word = 0; word < tables->words; word++)
        for (uint64_t bits = find_suspects(position, word, enemy, square); bits; bits &= bits - 1) {
            int from = 64 * word + __builtin_ctzll(bits), type = piece_type(position->board[from]);
            const Route *route = &tables->routes[*first_route(tables, enemy, type, from, square)];
            if (!route->screened && types_have(route->targets, tables->lowest_royal) &&
                is_clear(position, &route->between))
                blocks = squares_and(blocks, route->between);
        }
    return blocks;
}

SquareSet position_check_blocks(const Position *position) {
    SquareSet blocks = position->game->squares;
    SquareSet royals = position_pieces(position, position->side, position->game->royal);
    for (int word = 0; word < position->tables->words; word++)
        for (uint64_t bits = royals.words[word]; bits; bits &= bits - 1)
            blocks = blocks_before(position, 64 * word + __builtin_ctzll(bits), blocks);
    return blocks;
}

static bool wards_in_check(const Position *position, Wards wards) {
    return !squares_empty(position_threatened(position, wards.royals)) ||
           (!squares_empty(wards.candidates) &&
            squares_equal(position_threatened(position, wards.candidates), wards.candidates));
}

bool move_left_check(const Position *position, Move move) {
    return position->game->pseudo_royals.types
               ? wards_in_check(position, wards_of_move(position, move))
               : position_in_check(position, !position->side);
}

bool position_in_check(const Position *position, int side) {
    if (position->game->pseudo_royals.types)
        return wards_in_check(position, position_wards(position, side));
    RoyalFate fate =
        position->game->area.has_royals ? area_royal_fate(position, side) : ROYAL_EXPOSED;
    if (fate != ROYAL_EXPOSED)
        return fate == ROYAL_LOST;
    const MoveTables *tables = position->tables;
    for (TypeSet royals = position->game->royal; royals; royals &= royals - 1) {
        const SquareSet *of_type = &position->of_type[__builtin_ctzll(royals)];
        for (int word = 0; word < tables->words; word++)
            for (uint64_t bits = of_type->words[word] & position->occupied[side].words[word]; bits;
                 bits &= bits - 1)
                if (attacks(position, !side, 64 * word + __builtin_ctzll(bits),
                            tables->lowest_royal))
                    return true;
    }
    return false;
}
