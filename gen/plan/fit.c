#include "plan/fit.h"

#include <math.h>

#include "base/diag.h"
#include "base/memory.h"
#include "plan/spram.h"
#include "plan/table_fit.h"

enum { HASH_ENTRY_BITS = 68 };

// The size of game for which a board's file states its clock.
enum { REFERENCE_SQUARES = 64, REFERENCE_TYPES = 7 };

// How far above a device's LUTs an estimate must be before it is believed.
static const double HOPELESS = 1.2;

// How much faster than a cell array the table generator lets an iCE40 run.
static const double TABLE_SPEEDUP = 1.5;

// Counting the open lines of a board larger than this takes longer than anything in chess.
enum { FEW_LINES_SQUARES = 16 };
static const double CLOCK_FOR_OPEN_LINES = 0.85;

// Several cores leave each other less room, and are routed in the quick way. Helpers that filled
// the device would take this share off the clock.
static const double CLOCK_FOR_A_CROWD = 0.34;

// Cells need far more wires than most logic, so a device is full at this share of its LUTs.
static const double ROUTABLE = 0.64;

// What is kept when room is short, and when it is very short.
static const unsigned LEAN_PARTS = SEARCH_SCOUT | SEARCH_CHECK_EXTENSION | SEARCH_EVASIONS;
static const unsigned BARE_PARTS = 0;

// Fitted to routed designs of tic-tac-toe, ox-horn chess, chess and shogi.
static int core_luts(const Design *design) {
    enum { FIXED = 1000, PER_SQUARE = 12, PER_PART = 130, PER_FEATURE = 250, HASH = 500 };
    // Each of the first few types brings new links to every cell; later ones mostly reuse them.
    enum { FIRST_TYPES = 6, PER_FIRST_TYPE = 8, PER_TYPE = 4, OVERLAP = 14 };
    const Game *game = design->game;
    int first_types = game->type_count < FIRST_TYPES ? game->type_count : FIRST_TYPES;
    int cell = PER_SQUARE + PER_FIRST_TYPE * first_types + PER_TYPE * game->type_count +
               (design->small ? 0 : OVERLAP);
    int movegen = design->table_movegen ? table_generator_luts(design) : game->square_count * cell;
    return FIXED + movegen + PER_PART * __builtin_popcount(design->search_parts) +
           PER_FEATURE * design_feature_count(design) + (design->hash_index_bits ? HASH : 0);
}

static int estimate_luts(const Design *design) {
    return design_cores(design) * core_luts(design);
}

static int blocks_for(int bits, Family family) {
    int block_bits = family == FAMILY_ICE40 ? 4096 : 16384;
    return (bits + block_bits - 1) / block_bits;
}

static int hash_block_rams(const Design *design, Family family) {
    int index_bits = design->hash_in_spram ? 0 : design->hash_index_bits;
    return index_bits ? blocks_for(HASH_ENTRY_BITS << index_bits, family) : 0;
}

// A table packs into the ECP5's ninth bits too.
static int table_blocks(int bits, Family family) {
    return blocks_for(family == FAMILY_ICE40 ? bits : bits / 9 * 8, family);
}

static bool is_tapered(const Design *design) {
    for (int type = 1; type <= design->game->type_count; type++)
        for (int square = 0; square < design->game->square_count; square++)
            if (design_square_weight(design, WHITE, type, square).swing)
                return true;
    return false;
}

// A stack takes blocks by its width, a table by its size.
static int core_block_rams(const Design *design, Family family) {
    enum { FIXED = 14, CASTLING = 2, WEIGHT_BITS = 12 };
    if (design->table_movegen)
        return table_block_rams(design, family);
    const Game *game = design->game;
    bool ice40 = family == FAMILY_ICE40;
    int stack_width = ice40 ? 16 : 36, copies = ice40 ? 3 : 2, sets = design->small ? 2 : 3;
    int entries = SIDES << (bits_for(game->type_count + 1) + bits_for(game->square_count));
    int tables = table_blocks(entries * WEIGHT_BITS, family) * (is_tapered(design) ? 2 : 1);
    int blocks = FIXED + sets * game->square_count / stack_width + copies * tables;
    if (!ice40 && game->square_count > 2 * stack_width) // the sets and the frame each spill over
        blocks += 2;
    if (!ice40 && !game->castle_count)
        blocks -= CASTLING;
    int key_stacks = ice40 ? 8 : 5; // its journal, and the history with its filter
    if (design->hash_index_bits || design_has(design, SEARCH_REPETITION))
        blocks += key_stacks + copies * table_blocks(entries * KEY_BITS, family);
    return blocks;
}

// All but the hash table. The first core's count has the command port's buffer in it.
static int other_block_rams(const Design *design, Family family) {
    return 1 + design_cores(design) * (core_block_rams(design, family) - 1);
}

bool fit_is_roomy(const Design *design, const Board *board) {
    int rams = other_block_rams(design, board->family) + hash_block_rams(design, board->family);
    return estimate_luts(design) <= board->luts * 9 / 10 && rams <= board->block_rams;
}

bool fit_is_routable(const Design *design, const Board *board) {
    return estimate_luts(design) <= ROUTABLE * board->luts;
}

// The table generator runs short of block RAM first. That goes to a hash table, and then to the
// parts that need any, best first. Features would bring back the cells that it does without.
static void ration_block_ram(Design *design, const Board *board) {
    static const unsigned COSTLY[] = {SEARCH_REPETITION, SEARCH_DELTA, SEARCH_KILLERS,
                                      SEARCH_TAPER};
    Design trial = *design;
    trial.hash_index_bits = MIN_HASH_BITS;
    if (fit_is_roomy(&trial, board))
        return;
    trial.search_parts &= ~(unsigned)SEARCH_FEATURES;
    for (int i = 0; i < COUNT_OF(COSTLY); i++)
        trial.search_parts &= ~COSTLY[i];
    if (!fit_is_roomy(&trial, board))
        trial.hash_index_bits = 0;
    for (int i = 0; i < COUNT_OF(COSTLY); i++) {
        trial.search_parts |= design->search_parts & COSTLY[i];
        if (!fit_is_roomy(&trial, board))
            trial.search_parts &= ~COSTLY[i];
    }
    design->search_parts = trial.search_parts;
}

Design fit_with_movegen(const Game *game, const Board *board, bool table) {
    enum { TINY_LUTS = 2000 };
    Design design = {
        .game = game,
        .search_parts = game->search_parts,
        .hash_index_bits = DEFAULT_HASH_BITS,
        .pv_plies = MAX_PV,
        .counter_bits = 32,
        .table_movegen = table,
    };
    if (!board)
        return design;
    if (board->family == FAMILY_ICE40) {
        design.small = true;
        design.pv_plies = 16;
        if (board->luts < TINY_LUTS) {
            design.counter_bits = 24;
            design.sole_types = sole_type(game, WHITE) && sole_type(game, BLACK);
        }
    }

    design.hash_in_spram = board_has_spram(board);
    if (design.hash_in_spram)
        design.hash_index_bits = spram_index_bits(&design);
    if (table)
        ration_block_ram(&design, board);
    while (design.hash_index_bits && !fit_is_roomy(&design, board))
        design.hash_index_bits =
            design.hash_index_bits > MIN_HASH_BITS ? design.hash_index_bits - 1 : 0;
    design.hash_in_spram &= design.hash_index_bits > 0;
    if (!fit_is_roomy(&design, board))
        design.search_parts &= LEAN_PARTS;
    if (!fit_is_roomy(&design, board))
        design.search_parts &= BARE_PARTS;
    return design;
}

Design fit_design(const Game *game, const Board *board) {
    Design cells = fit_with_movegen(game, board, false);
    if (!board || estimate_luts(&cells) <= board->luts)
        return cells;
    Design table = fit_with_movegen(game, board, true);
    return fit_is_roomy(&table, board) ? table : cells;
}

static bool counts_many_lines(const Design *design) {
    for (int i = 0; i < design_feature_count(design); i++)
        if (design->game->weights.features[i].kind == FEATURE_OPEN_SHAPES)
            return design->game->square_count > FEW_LINES_SQUARES;
    return false;
}

// Rays, arbiters and wires all lengthen with the board, and a fourth bit of type adds a level of
// logic to most paths.
double fit_clock_mhz(const Design *design, const Board *board) {
    if (design->table_movegen && board->family == FAMILY_ICE40)
        return board->clock_mhz * TABLE_SPEEDUP;
    double scale = pow((double)REFERENCE_SQUARES / design->game->square_count, 0.75);
    if (design->game->type_count > REFERENCE_TYPES)
        scale *= 0.9;
    double crowd = 1 - CLOCK_FOR_A_CROWD * design->helper_cores * core_luts(design) / board->luts;
    return board->clock_mhz * fmin(scale, counts_many_lines(design) ? CLOCK_FOR_OPEN_LINES : 1) *
           crowd;
}

bool fit_check(const Design *design, const Board *board) {
    int luts = estimate_luts(design);
    int rams = hash_block_rams(design, board->family);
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
