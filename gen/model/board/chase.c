#include "model/board/chase.h"

#include <stdlib.h>

#include "game/queries.h"
#include "model/board/attack_tables.h"

// Some of the tests look at a piece's way of moving, whether or not a palace or river holds it
// back.
typedef enum { WITHIN_BOUNDS, ANYWHERE } Bounds;

typedef struct {
    const Position *position;
    const Chasing *chasing;
    int hunter, hunted; // sides
    SquareSet occupied;
    SquareSet fair_game; // the hunted side's pieces, but for its king and its soldiers at home
    SquareSet pinned;
    SquareSet chased;
} Hunt;

#define FOR_SQUARES(square, set)                                                                   \
    for (int(square) = next_square(set, 0); (square) != NO_SQUARE;                                 \
         (square) = next_square(set, (square) + 1))

static int next_square(SquareSet set, int first) {
    for (int word = first / 64; word < SQUARE_WORDS; word++) {
        uint64_t bits = set.words[word] & UINT64_MAX << (word == first / 64 ? first % 64 : 0);
        if (bits)
            return 64 * word + __builtin_ctzll(bits);
    }
    return NO_SQUARE;
}

static bool has(SquareSet set, int square) {
    return squares_have(&set, square);
}

static SquareSet less(SquareSet set, int square) {
    squares_remove(&set, square);
    return set;
}

static SquareSet all_pieces(const Position *position) {
    return position_occupied(position);
}

static bool is_a(const Position *position, int square, TypeSet types) {
    return types_have(types, piece_type(position->board[square]));
}

static int king_of(const Position *position, int side) {
    return next_square(position_pieces(position, side, position->game->royal), 0);
}

// Kings that face each other are left out.
static SquareSet attacks_from(const Position *position, int from, SquareSet occupied,
                              Bounds bounds) {
    const Game *game = position->game;
    int piece = position->board[from];
    SquareSet attacks = {0};
    for (const MoveRule *own = game->move_rules; own < game->move_rules + game->move_rule_count;
         own++) {
        if (piece_of(own->side, own->type) != piece || own->targets == game->royal)
            continue;
        MoveRule rule = *own;
        if (bounds == ANYWHERE)
            rule.to = game->squares;
        if (bounds == ANYWHERE && types_have(game->chasing.soldiers, rule.type))
            rule.from = game->squares;
        attacks = squares_or(attacks, rule_attacks(game, &rule, from, &occupied));
    }
    return attacks;
}

static SquareSet attackers_of(const Position *position, int side, int square, SquareSet occupied) {
    SquareSet attackers = {0};
    FOR_SQUARES (from, position->occupied[side])
        if (has(attacks_from(position, from, occupied, WITHIN_BOUNDS), square))
            squares_add(&attackers, from);
    return attackers;
}

// The pieces of either side without which this side's king would suffer a new attack.
static SquareSet shields_of(const Position *position, int side) {
    SquareSet shields = {0}, occupied = all_pieces(position);
    int king = king_of(position, side);
    if (king == NO_SQUARE)
        return shields;
    FOR_SQUARES (from, position->occupied[!side]) {
        if (!*first_route(position->tables, !side, piece_type(position->board[from]), from, king) ||
            has(attacks_from(position, from, occupied, WITHIN_BOUNDS), king))
            continue;
        FOR_SQUARES (square, less(less(occupied, from), king))
            if (has(attacks_from(position, from, less(occupied, square), WITHIN_BOUNDS), king))
                squares_add(&shields, square);
    }
    return shields;
}

// The squares of the file, or else the rank, that both of these are on.
static SquareSet line_through(const Game *game, int a, int b) {
    SquareSet line = {0};
    int files = game->files;
    for (int square = 0; a != b && square < game->square_count; square++)
        if ((a % files == b % files && square % files == a % files) ||
            (a / files == b / files && square / files == a / files))
            squares_add(&line, square);
    return line;
}

static bool face_each_other(const Game *game, int a, int b, SquareSet occupied) {
    SquareSet line = line_through(game, a, b);
    FOR_SQUARES (square, squares_and(line, occupied))
        if ((square > a) != (square > b) && square != a && square != b)
            return false;
    return !squares_empty(line);
}

// A side's only piece on the file of both kings counts as pinned.
static SquareSet pinned_by_king(const Hunt *hunt) {
    const Position *position = hunt->position;
    int king = king_of(position, hunt->hunted), rival = king_of(position, hunt->hunter);
    if (!hunt->chasing->flying_general || king == NO_SQUARE || rival == NO_SQUARE ||
        !has(position->tables->files[rival], king))
        return (SquareSet){0};
    SquareSet others =
        less(squares_and(position->tables->files[king], position->occupied[hunt->hunted]), king);
    return squares_count(others) == 1 ? others : (SquareSet){0};
}

static bool is_protected(const Hunt *hunt, int prey, int attacker) {
    const Position *position = hunt->position;
    SquareSet occupied = less(hunt->occupied, attacker);
    SquareSet guards =
        squares_without(attackers_of(position, hunt->hunted, prey, occupied), hunt->pinned);
    int rival = king_of(position, hunt->hunter);
    if (hunt->chasing->flying_general && rival != NO_SQUARE &&
        face_each_other(position->game, rival, prey, occupied))
        guards =
            squares_without(guards, position_pieces(position, hunt->hunted, position->game->royal));
    return !squares_empty(guards);
}

// Whether a leg that leads back to the horse may be blocked.
static bool has_diagonal_neighbour(const Hunt *hunt, int square) {
    int files = hunt->position->game->files;
    FOR_SQUARES (other, hunt->occupied)
        if (abs(other % files - square % files) == 1 && abs(other / files - square / files) == 1)
            return true;
    return false;
}

// An attack on a piece that can strike first is an offer to trade.
static bool offers_trade(const Hunt *hunt, int attacker, int prey) {
    const Position *position = hunt->position;
    if (piece_type(position->board[attacker]) != piece_type(position->board[prey]))
        return false;
    if (is_a(position, attacker, hunt->chasing->horses) && has_diagonal_neighbour(hunt, attacker))
        return has(attacks_from(position, prey, hunt->occupied, ANYWHERE), attacker);
    return !has(hunt->pinned, prey);
}

// Pieces that are worth more than this one, even if it is lost for them.
static TypeSet betters_of(const Hunt *hunt, int attacker) {
    const Chasing *chasing = hunt->chasing;
    TypeSet middling = chasing->horses | chasing->cannons;
    if (is_a(hunt->position, attacker, chasing->advisors | chasing->elephants))
        return chasing->rooks | middling;
    return is_a(hunt->position, attacker, middling) ? chasing->rooks : 0;
}

static void judge_attacks(Hunt *hunt, int attacker, SquareSet attacks) {
    FOR_SQUARES (prey, squares_and(attacks, hunt->fair_game))
        if (is_a(hunt->position, prey, betters_of(hunt, attacker)) ||
            (!offers_trade(hunt, attacker, prey) && !is_protected(hunt, prey, attacker)))
            squares_add(&hunt->chased, prey);
}

// Kings and soldiers may chase. A piece that slid along a line attacked along it before.
static void judge_mover(Hunt *hunt, Move move) {
    const Position *position = hunt->position;
    const Chasing *chasing = hunt->chasing;
    if (!position->board[move.to] ||
        is_a(position, move.to, position->game->royal | chasing->soldiers))
        return;
    SquareSet attacks = attacks_from(position, move.to, hunt->occupied, WITHIN_BOUNDS);
    if (is_a(position, move.to, chasing->rooks | chasing->cannons))
        attacks = squares_without(attacks, line_through(position->game, move.from, move.to));
    judge_attacks(hunt, move.to, attacks);
}

static void judge_discoveries(Hunt *hunt, const Position *before) {
    const Position *position = hunt->position;
    const Chasing *chasing = hunt->chasing;
    TypeSet blockable = chasing->rooks | chasing->cannons | chasing->horses | chasing->elephants;
    FOR_SQUARES (from, position_pieces(position, hunt->hunter, blockable))
        judge_attacks(hunt, from,
                      squares_without(attacks_from(position, from, hunt->occupied, ANYWHERE),
                                      attacks_from(position, from, all_pieces(before), ANYWHERE)));
}

// A piece that has just been pinned protects nothing any more.
static void judge_new_pin(Hunt *hunt, int guard) {
    const Position *position = hunt->position;
    SquareSet wards = attacks_from(position, guard, hunt->occupied, ANYWHERE);
    SquareSet tied = shields_of(position, hunt->hunter);
    FOR_SQUARES (prey, squares_and(wards, hunt->fair_game))
        if (!squares_empty(
                squares_without(attackers_of(position, hunt->hunter, prey, hunt->occupied), tied)))
            squares_add(&hunt->chased, prey);
}

// A piece that would capture with a discovered check can be taken back only by the king.
static void judge_new_battery(Hunt *hunt, int attacker) {
    const Position *position = hunt->position;
    int king = king_of(position, hunt->hunted);
    SquareSet guarded = attacks_from(position, king, hunt->occupied, WITHIN_BOUNDS);
    SquareSet attacks = attacks_from(position, attacker, hunt->occupied, WITHIN_BOUNDS);
    SquareSet afterwards = less(less(hunt->occupied, attacker), king);
    FOR_SQUARES (prey, squares_and(attacks, position->occupied[hunt->hunted]))
        if (!has(guarded, prey) ||
            !squares_empty(less(attackers_of(position, hunt->hunter, prey, afterwards), attacker)))
            squares_add(&hunt->chased, prey);
}

SquareSet chased_pieces(const Position *before, Move move, const Position *after) {
    if (!moves_a_piece(move))
        return (SquareSet){0};
    const Chasing *chasing = &after->game->chasing;
    int side = after->side;
    Hunt hunt = {after, chasing, !side, side, .occupied = all_pieces(after)};
    SquareSet exempt = squares_or(position_pieces(after, side, after->game->royal),
                                  squares_without(position_pieces(after, side, chasing->soldiers),
                                                  chasing->across_river[side]));
    hunt.fair_game = squares_without(after->occupied[side], exempt);
    SquareSet shields = shields_of(after, side);
    hunt.pinned = squares_or(shields, pinned_by_king(&hunt));

    judge_mover(&hunt, move);
    judge_discoveries(&hunt, before);
    SquareSet new_shields = squares_without(shields, shields_of(before, side));
    FOR_SQUARES (square, new_shields)
        (has(after->occupied[side], square) ? judge_new_pin : judge_new_battery)(&hunt, square);
    return hunt.chased;
}
