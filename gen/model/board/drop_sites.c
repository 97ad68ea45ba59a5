#include "model/board/drop_sites.h"

#include "base/inline.h"
#include "model/board/attack_tables.h"

// Each function takes the number of words in use, so that a board of one word gets its own copy.

// Moves the set one step, and keeps what lands on `onto`.
SPECIALIZED SquareSet step(const Bearing *bearing, SquareSet set, SquareSet onto, int words) {
    SquareSet moved = {0};
    int shift = bearing->shift;
    for (int i = 0; i < words; i++) {
        uint64_t bits = set.words[i] & bearing->starts.words[i];
        moved.words[i] |= shift > 0 ? bits << shift : bits >> -shift;
        if (shift > 0 && i + 1 < words)
            moved.words[i + 1] |= bits >> (64 - shift);
        if (shift < 0 && i > 0)
            moved.words[i - 1] |= bits << (64 + shift);
    }
    return squares_and(moved, onto);
}

// The unbroken rows of `open` squares that begin one step from the sources.
SPECIALIZED SquareSet rows_from(const Bearing *bearing, SquareSet sources, SquareSet open,
                                int words) {
    SquareSet rows = {0};
    while (!squares_empty(sources = step(bearing, sources, open, words)))
        rows = squares_or(rows, sources);
    return rows;
}

SPECIALIZED SquareSet beside(const Position *position, int side, int bearings, SquareSet empty,
                             int words) {
    SquareSet sites = {0};
    for (int i = 0; i < bearings; i++)
        sites = squares_or(
            sites, step(&position->game->compass[i], position->occupied[side], empty, words));
    return sites;
}

// As in Fairy-Stockfish, holes and walls count as enemies in the row, if the drop touches a real
// one.
SPECIALIZED SquareSet outflanking(const Position *position, SquareSet empty, int words) {
    const Game *game = position->game;
    SquareSet sites = {0}, passable = position->occupied[!position->side];
    for (int i = 0; i < words; i++)
        passable.words[i] |= ~game->squares.words[i] | position->occupied[NEUTRAL].words[i];
    empty = beside(position, !position->side, BEARINGS, empty, words);
    for (int i = 0; i < BEARINGS; i++) {
        const Bearing *bearing = &game->compass[i];
        SquareSet rows = rows_from(bearing, position->occupied[position->side], passable, words);
        sites = squares_or(sites, step(bearing, rows, empty, words));
    }
    return sites;
}

// A line takes a piece from an end that is empty. It stops on a square that has the edge or a piece
// beyond it: the lowest such square of the line, as in Fairy-Stockfish, whichever end it came from.
static SquareSet sliding(const Game *game, SquareSet empty, int words) {
    SquareSet sites = {0}, all = game->squares;
    for (int i = 0; i < STRAIGHT_BEARINGS; i++) {
        const Bearing *on = &game->compass[i], *back = &game->compass[i ^ 1];
        SquareSet entries = squares_without(empty, back->starts);
        SquareSet lines = squares_or(entries, rows_from(on, entries, all, words));
        SquareSet rests = squares_without(empty, step(back, empty, all, words));
        rests = squares_without(rests, rows_from(&game->compass[i & ~1], rests, all, words));
        sites = squares_or(sites, squares_and(rests, lines));
    }
    return sites;
}

SPECIALIZED SquareSet find_sites(const Position *position, SquareSet empty, int words) {
    switch (position->game->drop_site) {
    case DROP_OUTFLANKING:
        return outflanking(position, empty, words);
    case DROP_BESIDE_OWN:
        return beside(position, position->side, BEARINGS, empty, words);
    case DROP_APART:
        return squares_without(empty,
                               beside(position, !position->side, STRAIGHT_BEARINGS, empty, words));
    case DROP_SLIDING:
        return sliding(position->game, empty, words);
    case DROP_ANYWHERE:
        break;
    }
    return empty;
}

SquareSet drop_sites(const Position *position, SquareSet empty) {
    return position->tables->words == 1 ? find_sites(position, empty, 1)
                                        : find_sites(position, empty, SQUARE_WORDS);
}
