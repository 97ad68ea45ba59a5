#include "plan/fit.h"

#include <math.h>

#include "base/diag.h"

enum { DEFAULT_HASH_BITS = 14, HASH_ENTRY_BITS = 64 };

// The size of game for which a board's file states its clock.
enum { REFERENCE_SQUARES = 64 };

// How far above a device's LUTs an estimate must be before it is believed.
static const double HOPELESS = 1.3;

// What is kept when room is short, and when it is very short.
static const unsigned LEAN_PARTS = SEARCH_SCOUT | SEARCH_CHECK_EXTENSION | SEARCH_EVASIONS;
static const unsigned BARE_PARTS = 0;

static int estimate_luts(const Design *design) {
    enum { FIXED = 1000, PER_SQUARE = 6, PER_SQUARE_AND_TYPE = 8, PER_PART = 130, HASH = 600 };
    const Game *game = design->game;
    return FIXED + game->square_count * (PER_SQUARE + PER_SQUARE_AND_TYPE * game->type_count) +
           PER_PART * __builtin_popcount(design->search_parts) +
           (design->hash_index_bits ? HASH : 0);
}

static int hash_block_rams(int index_bits, Family family) {
    int block_bits = family == FAMILY_ICE40 ? 4096 : 16384;
    return index_bits ? ((HASH_ENTRY_BITS << index_bits) + block_bits - 1) / block_bits : 0;
}

// The largest table that leaves block RAM for the stack, the evaluator and the command port.
static int largest_hash_bits(const Board *board) {
    int spare = board->block_rams - (board->family == FAMILY_ICE40 ? 22 : 16);
    int bits = DEFAULT_HASH_BITS;
    while (bits >= MIN_HASH_BITS && hash_block_rams(bits, board->family) > spare)
        bits--;
    return bits >= MIN_HASH_BITS ? bits : 0;
}

static bool roomy(const Design *design, const Board *board) {
    return estimate_luts(design) <= board->luts * 4 / 5;
}

Design fit_design(const Game *game, const Board *board) {
    Design design = {
        .game = game,
        .search_parts = game->search_parts,
        .hash_index_bits = board ? largest_hash_bits(board) : DEFAULT_HASH_BITS,
        .pv_plies = MAX_PV,
        .counter_bits = 40,
    };
    if (!board || board->family != FAMILY_ICE40)
        return design;

    design.small = true;
    design.pv_plies = 16;
    design.counter_bits = board->luts < 2000 ? 24 : 32;
    if (!roomy(&design, board)) {
        design.hash_index_bits = 0;
        design.search_parts &= LEAN_PARTS;
    }
    if (!roomy(&design, board))
        design.search_parts &= BARE_PARTS;
    return design;
}

// Rays, arbiters and wires all lengthen with the side of the board.
double fit_clock_mhz(const Design *design, const Board *board) {
    double scale = sqrt((double)REFERENCE_SQUARES / design->game->square_count);
    return board->clock_mhz * fmin(scale, 1);
}

bool fit_check(const Design *design, const Board *board) {
    int luts = estimate_luts(design);
    int rams = hash_block_rams(design->hash_index_bits, board->family);
    if (rams >= board->block_rams) {
        diag_error((Place){0},
                   "a hash table of 2^%d entries needs %d block RAMs, and %s has %d in all: "
                   "lower --hash-bits, or use --hash none",
                   design->hash_index_bits, rams, board->name, board->block_rams);
        return false;
    }
    if (luts > HOPELESS * board->luts) {
        diag_error((Place){0},
                   "this game needs about %d LUT4, and %s has %d: choose a larger --board, or "
                   "shrink the game's %d squares and %d kinds of piece%s",
                   luts, board->name, board->luts, design->game->square_count,
                   design->game->type_count,
                   design->hash_index_bits ? ", or use --hash none and --without" : "");
        return false;
    }
    return true;
}
