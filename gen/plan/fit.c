#include "plan/fit.h"

#include <math.h>

#include "base/memory.h"
#include "plan/luts.h"
#include "plan/memories.h"
#include "plan/network.h"
#include "plan/spram.h"
#include "spec/back_ends.h"

// The size of game for which a board's file states its clock.
enum { REFERENCE_SQUARES = 64, REFERENCE_TYPES = 7 };

// How much faster than a cell array the table generator lets an iCE40 run.
static const double TABLE_SPEEDUP = 1.5;

// Counting the open lines of a board larger than this takes longer than anything in chess.
enum { FEW_LINES_SQUARES = 16 };
static const double CLOCK_FOR_OPEN_LINES = 0.85;

// Several cores leave each other less room, which tells in the quick route for a fixed clock.
// Helpers that filled the device would take this share off it.
static const double CLOCK_FOR_A_CROWD = 0.33;

// Cells need far more wires than most logic, so a device is full at this share of its LUTs.
static const double ROUTABLE = 0.66;

// One core can be routed in a fuller device, but slowly. Beyond this share of the LUTs, a design
// gets only the parts that it cannot play soundly without. The table generator needs less wire.
static bool has_luts_to_spare(const Design *design, const FpgaBoard *board) {
    return design_luts(design).likely <= (design->table_movegen ? 0.82 : 0.8) * board->luts;
}

static const unsigned VITAL_PARTS =
    SEARCH_REPETITION | SEARCH_EVASIONS | SEARCH_CHECK_EXTENSION | SEARCH_SCOUT;

// The order in which parts get what room there is. Repetition is a rule, so it comes first.
// Any other parts follow, in the order of their table.
enum { HASH_TABLE = 0 };
static const SearchPart PRIORITIES[] = {
    SEARCH_REPETITION,      SEARCH_EVASIONS,  SEARCH_CHECK_EXTENSION, SEARCH_SCOUT,
    (SearchPart)HASH_TABLE, SEARCH_NULL_MOVE, SEARCH_REDUCTIONS,      SEARCH_FUTILITY,
    SEARCH_DELTA,           SEARCH_KILLERS,   SEARCH_MATE_DISTANCE,   SEARCH_TAPER,
    SEARCH_FEATURES,
};

enum { PRIORITY_COUNT = 1 + SEARCH_PART_COUNT };

static SearchPart part_by_priority(int rank) {
    if (rank < COUNT_OF(PRIORITIES))
        return PRIORITIES[rank];
    unsigned others = SEARCH_ALL;
    for (int i = 0; i < rank; i++)
        others &= i < COUNT_OF(PRIORITIES) ? ~(unsigned)PRIORITIES[i] : others - 1;
    return (SearchPart)(others & -others);
}

static bool has_blocks(const Design *design, const FpgaBoard *board) {
    return design_block_rams(design, board->family) <= board->block_rams &&
           design_cores(design) * network_multipliers(design) <= board->multipliers;
}

bool fit_is_sure(const Design *design, const FpgaBoard *board) {
    return design_luts(design).most <= board->luts && has_blocks(design, board);
}

bool fit_is_possible(const Design *design, const FpgaBoard *board) {
    return design_luts(design).least <= board->luts && has_blocks(design, board);
}

bool fit_is_routable(const Design *design, const FpgaBoard *board) {
    return design_luts(design).likely <= ROUTABLE * board->luts && has_blocks(design, board);
}

bool fit_is_crowded(const Design *design, const FpgaBoard *board) {
    const double most_share = design->table_movegen ? 0.87 : 0.7; // cells need far more wire
    return design_luts(design).likely > most_share * board->luts;
}

static Design bare_design(const Game *game, const FpgaBoard *board, bool table) {
    enum { TINY_LUTS = 2000, SHORT_PV = 16 };
    Design design = {.game = game, .pv_plies = MAX_PV, .counter_bits = 32, .table_movegen = table};
    if (board && board->family == FAMILY_ICE40) {
        design.small = true;
        design.pv_plies = game_longest_turn(game) > SHORT_PV ? MAX_PV : SHORT_PV;
        if (board->luts < TINY_LUTS) {
            design.counter_bits = 24;
            design.sole_types = sole_type(game, WHITE) && sole_type(game, BLACK);
        }
    }
    return design;
}

// Some parts are work for the cells. A small chip's searches are too shallow to pay for others.
static unsigned possible_parts(const Design *design) {
    const unsigned of_cells = SEARCH_LOSING_CAPTURES | SEARCH_LOSING_CHECKS | SEARCH_HOT_SQUARES;
    const unsigned for_depth =
        SEARCH_HISTORY_HEURISTIC | SEARCH_ADAPTIVE_NULL_MOVE | SEARCH_INTERNAL_REDUCTION |
        SEARCH_COUNTER_MOVE | SEARCH_HOT_SQUARES | SEARCH_ASPIRATION | SEARCH_FAIL_SOFT |
        SEARCH_QUIESCENCE_HASH | SEARCH_SINGULAR | SEARCH_ROOT_REDUCTIONS | SEARCH_LOSING_CHECKS;
    return design->game->search_parts & ~(design->table_movegen ? of_cells : 0) &
           ~(design->small ? for_depth : 0);
}

static Design with_part(Design design, SearchPart part, const FpgaBoard *board) {
    design.search_parts |= part & possible_parts(&design) & ~(unsigned)SEARCH_NETWORK;
    if (part == (SearchPart)HASH_TABLE) {
        design.hash_in_spram = fpga_board_has_spram(board);
        design.hash_index_bits = design.hash_in_spram ? spram_index_bits(&design) : MIN_HASH_BITS;
    }
    return design;
}

static bool can_afford(const Design *design, SearchPart part, const FpgaBoard *board) {
    // Features would bring back the cells that the table generator does without, and their clock.
    if (part == SEARCH_FEATURES && design->table_movegen && design->small)
        return false;
    return (has_luts_to_spare(design, board) || (part & VITAL_PARTS)) && fit_is_sure(design, board);
}

// A network is worth more than a larger table than this. It must leave the design easy to route.
static void add_network(Design *design, const FpgaBoard *board) {
    enum { HASH_BITS_BEFORE_NETWORK = 12 };
    Design trial = *design;
    trial.hash_index_bits = HASH_BITS_BEFORE_NETWORK;
    network_choose_widest(&trial);
    while (!fit_is_routable(&trial, board) && network_narrow(&trial))
        continue;
    design->search_parts = trial.search_parts;
    design->network_width = trial.network_width;
}

// The table takes the block RAM that is left.
static void grow_hash_table(Design *design, const FpgaBoard *board) {
    if (!design->hash_index_bits || design->hash_in_spram)
        return;
    design->hash_index_bits = DEFAULT_HASH_BITS;
    while (!has_blocks(design, board))
        design->hash_index_bits--;
}

Design fit_with_movegen(const Game *game, const FpgaBoard *board, bool readout, bool table) {
    Design design = bare_design(game, board, table);
    design.has_readout = readout;
    if (!board) {
        design.search_parts = possible_parts(&design);
        design.hash_index_bits = DEFAULT_HASH_BITS;
        network_choose_widest(&design);
        return design;
    }
    for (int i = 0; i < PRIORITY_COUNT; i++) {
        Design trial = with_part(design, part_by_priority(i), board);
        if (can_afford(&trial, part_by_priority(i), board))
            design = trial;
    }
    add_network(&design, board);
    grow_hash_table(&design, board);
    return design;
}

// The larger of the shares that it takes of the LUTs and of the block RAMs.
static double load(const Design *design, const FpgaBoard *board) {
    return fmax(design_luts(design).most / fmax(board->luts, 1),
                design_block_rams(design, board->family) / fmax(board->block_rams, 1));
}

Design fit_with_readout(const Game *game, const FpgaBoard *board, bool readout) {
    bool no_table = back_end_lacks(BACK_END_TABLE, game);
    if (no_table || back_end_lacks(BACK_END_CELLS, game))
        return fit_with_movegen(game, board, readout, !no_table);
    Design cells = fit_with_movegen(game, board, readout, false);
    // A readout is for a chip that plays alone, with no host to keep its root clear of repetitions.
    bool blind = readout && (game->search_parts & ~cells.search_parts & SEARCH_REPETITION);
    bool fits = !board || fit_is_sure(&cells, board);
    if (fits && !blind)
        return cells;
    Design table = fit_with_movegen(game, board, readout, true);
    if (fits)
        return design_has(&table, SEARCH_REPETITION) ? table : cells;
    return load(&table, board) < load(&cells, board) ? table : cells;
}

Design fit_design(const Game *game, const FpgaBoard *board) {
    return fit_with_readout(game, board, false);
}

bool fit_network_suits_a_board(const Game *game, int width) {
    Word name;
    FpgaBoard board;
    for (int i = 0; fpga_board_shipped_name(i, name) && fpga_board_load(&board, name); i++)
        if (fit_design(game, &board).network_width == width)
            return true;
    return false;
}

unsigned fit_shed_parts(Design *design, const FpgaBoard *board) {
    Design lean = *design;
    lean.search_parts = 0;
    if (fit_is_sure(design, board) || !fit_is_possible(&lean, board))
        return 0;
    Design narrow = *design;
    while (!fit_is_sure(&narrow, board) && network_narrow(&narrow))
        continue;
    lean.network_width = narrow.network_width;
    for (int i = 0; i < PRIORITY_COUNT; i++) {
        Design trial = lean;
        trial.search_parts |= narrow.search_parts & part_by_priority(i);
        if (fit_is_sure(&trial, board))
            lean = trial;
    }
    unsigned shed = design->search_parts & ~lean.search_parts;
    *design = lean;
    return shed;
}

// A console or an SoC has no use for it.
void fit_add_root_list(Design *design, const FpgaBoard *board) {
    Design trial = *design;
    // A root that left out some of its jumps would not know its longest capture.
    trial.root_moves = trial.game->jumping.longest ? 0 : MAX_ROOT_MOVES;
    if (!design->has_readout &&
        (!board || (fit_is_sure(&trial, board) && has_luts_to_spare(&trial, board))))
        *design = trial;
}

static bool counts_many_lines(const Design *design) {
    for (int i = 0; i < design_feature_count(design); i++)
        if (design->game->weights.features[i].kind == FEATURE_OPEN_SHAPES)
            return design->game->square_count > FEW_LINES_SQUARES;
    return false;
}

// Rays, arbiters and wires all lengthen with the board, and a fourth bit of type adds a level of
// logic to most paths.
double fit_clock_mhz(const Design *design, const FpgaBoard *board) {
    if (design->table_movegen && board->family == FAMILY_ICE40)
        return board->clock_mhz * TABLE_SPEEDUP;
    double scale = pow((double)REFERENCE_SQUARES / design->game->square_count, 0.75);
    if (design->game->type_count > REFERENCE_TYPES)
        scale *= 0.9;
    double crowd = 1 - CLOCK_FOR_A_CROWD * design->helper_cores * core_luts(design) / board->luts;
    return board->clock_mhz * fmin(scale, counts_many_lines(design) ? CLOCK_FOR_OPEN_LINES : 1) *
           crowd;
}
