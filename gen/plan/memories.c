// Each width is that of a memory in the templates, less the bits that this design holds constant,
// which synthesis drops. tests/plan/test_fit.py holds the sum to Yosys's.
#include "plan/memories.h"

#include "plan/blocks.h"
#include "plan/network.h"
#include "plan/preset.h"
#include "spec/frame.h"
#include "spec/state_fields.h"

enum { PLY_BITS = 6, KIND_BITS = 3, PHASE_BITS = 3, OUTCOME_BITS = 2 };

static int type_bits(const Game *game) {
    return bits_for(game->type_count + 1);
}

static int square_bits(const Game *game) {
    return bits_for(game->square_count);
}

static int square_table_entries(const Game *game) {
    return SIDES << (type_bits(game) + square_bits(game));
}

static bool has_victims(const Game *game) {
    return has_captures(game) || game->castle_count;
}

// Castling and en passant take several entries of a journal.
static bool has_compound_moves(const Game *game) {
    return game->castle_count || has_en_passant(game) || has_jumps(game);
}

// cm_move_picker
static int ordering_frame_bits(const Design *design) {
    enum { STAGE_BITS = 4 };
    int moves = (design->hash_index_bits > 0) + 2 * design_has(design, SEARCH_KILLERS);
    return STAGE_BITS + moves * move_bits(design->game);
}

// What a journal keeps of cm_state: all but the side to move.
static int state_bits(const Design *design) {
    return state_layout(design).used_bits - 1;
}

// The cell array's cm_movegen
static int cell_frame_bits(const Design *design) {
    enum { STATE_BITS = 4, WING = 1, PEEK_FLAGS = 3 };
    const Game *game = design->game;
    bool moves = game->move_rule_count > 0, drops = droppable_types(game) != 0;
    bool kinds = moves == drops || has_compound_moves(game) || design_has(design, SEARCH_NULL_MOVE);
    int flags = WING + has_victims(game) + (game->royal != 0) + has_en_passant(game) +
                uses_check_lines(design) + drops;
    int bits = STATE_BITS + PHASE_BITS + KIND_BITS * kinds + flags + move_bits(game) +
               (moves + has_victims(game)) * type_bits(game);
    if (has_choices(game))
        bits += 1 << type_bits(game);
    return design->small ? bits : bits + square_bits(game) + PEEK_FLAGS + move_bits(game);
}

// The cell array's cm_position
static int transfer_bits(const Design *design) {
    enum { OWNERS = 2 };
    const Game *game = design->game;
    bool drops = droppable_types(game) != 0;
    int flags = OWNERS + has_compound_moves(game) + design_has(design, SEARCH_NULL_MOVE) + drops;
    int types = (game->move_rule_count > 0) + has_victims(game) + drops;
    return flags + 2 * square_bits(game) + types * type_bits(game) + state_bits(design);
}

// cm_eval
static int sums_bits(const Design *design) {
    enum { MATERIAL_BITS = 12 };
    bool phases = false;
    for (int type = 1; type <= design->game->type_count; type++)
        phases |= design->game->weights.phase[type] != 0;
    return (1 + design_has(design, SEARCH_TAPER)) * design_score_bits(design) +
           (phases && design_has(design, SEARCH_TAPER | SEARCH_NULL_MOVE) ? MATERIAL_BITS : 0);
}

// cm_weights, where Black's entries are negated
static int weight_bits(const Design *design, bool swing) {
    unsigned ever_set = 0;
    for (int type = 1; type <= design->game->type_count; type++)
        for (int square = 0; square < design->game->square_count; square++)
            ever_set |= (unsigned)design_table_weight(design, WHITE, type, square, swing) |
                        (unsigned)-design_table_weight(design, BLACK, type, square, swing);
    return __builtin_popcount(ever_set & ((1U << design_table_bits(design, swing)) - 1));
}

static int weight_blocks(const Design *design, Family family, int ports) {
    int entries = square_table_entries(design->game);
    int blocks = blocks_for_rom(family, entries, weight_bits(design, false), ports);
    if (design_has(design, SEARCH_TAPER))
        blocks += blocks_for_rom(family, entries, weight_bits(design, true), ports);
    return blocks;
}

// cm_network and cm_network_rows. Each entry of a transfer is read for both sides.
static int network_blocks(const Design *design, Family family, int entries, int journal) {
    enum { HAND_FLAGS = 2 };
    const Game *game = design->game;
    const Network *network = design_network(design);
    if (!network)
        return 0;
    int rows = network_row_layout(game).rows;
    if (area_spreads(&game->area)) { // a stack of accumulators, in place of the journal
        enum { COUNT_ROOM = 4 };
        int bits = SIDES * network->width * network_accumulator_bits(game, network);
        return blocks_for_rom(family, rows, 8 * network->width, SIDES * entries) +
               blocks_for_ram(family, journal, bits + square_bits(game) + COUNT_ROOM);
    }
    int hand_bits = design_weighs_hands(design) ? type_bits(game) + HAND_FLAGS : 0;
    return blocks_for_rom(family, rows, 8 * network->width, SIDES * entries) +
           blocks_for_ram(family, journal,
                          entries * (type_bits(game) + 1 + square_bits(game)) + hand_bits);
}

// cm_flips or cm_removals, and the journal of cm_hands
static int area_blocks(const Game *game, Family family, int journal) {
    enum { LANES = 9 };
    if (!area_removes(&game->area))
        return area_flips(&game->area) ? blocks_for_ram(family, journal, game->square_count) : 0;
    int blocks =
        blocks_for_ram(family, journal, game->square_count + LANES * (type_bits(game) + 1));
    if (game->walling)
        blocks += blocks_for_ram(family, journal, game->square_count);
    int hand_bits = 0;
    for (int type = 1; type <= game->type_count; type++)
        hand_bits += SIDES * hand_counter_bits(game, type);
    return blocks + (game_returns_captures(game) ? blocks_for_ram(family, journal, hand_bits) : 0);
}

static int cell_array_blocks(const Design *design, Family family) {
    const Game *game = design->game;
    bool moves = game->move_rule_count > 0;
    bool lifts = moves || area_spreads(&game->area);
    int ports = 1 + lifts + has_victims(game); // placed, lifted and taken
    // An unused port of the weights goes only after mapping, when it may have split up the others.
    int weight_ports = family == FAMILY_ECP5 && ports == 2 ? 3 : ports;
    int journal = has_compound_moves(game) ? 4 * STACK_PLIES : STACK_PLIES;
    int blocks = blocks_for_ram(family, STACK_PLIES,
                                (1 + moves + design_has_hot_squares(design)) * game->square_count) +
                 blocks_for_ram(family, STACK_PLIES, cell_frame_bits(design)) +
                 blocks_for_ram(family, journal, transfer_bits(design)) +
                 blocks_for_ram(family, journal, sums_bits(design)) +
                 weight_blocks(design, family, weight_ports) +
                 network_blocks(design, family, ports, journal) +
                 area_blocks(game, family, journal);
    for (int side = WHITE; side < SIDES; side++)
        if (!squares_empty(game->joining.regions[side][0]))
            blocks += blocks_for_ram(family, STACK_PLIES, game->square_count);
    if (game->jumping.captured_stay)
        blocks += blocks_for_ram(family, STACK_PLIES, squares_count(game->squares));
    blocks += game->jumping.longest;
    if (uses_check_lines(design))
        blocks += blocks_for_ram(family, STACK_PLIES, game->square_count);
    if (design_has_key(design))
        blocks += blocks_for_ram(family, journal, KEY_BITS) +
                  blocks_for_rom(family, square_table_entries(game), KEY_BITS, ports);
    return blocks;
}

// The table generator's cm_movegen
static int table_frame_bits(const Game *game) {
    int flags = 1 + has_victims(game) + (game->castle_count > 0) + (game->royal != 0) +
                has_en_passant(game);
    return PHASE_BITS + KIND_BITS + flags + move_bits(game) +
           (1 + has_victims(game)) * type_bits(game);
}

static int table_generator_blocks(const Design *design, Family family) {
    enum { BOARD_WORD_BITS = 16 };
    const Game *game = design->game;
    TypeSet steppers = game->double_steps[WHITE].types | game->double_steps[BLACK].types;
    int passed_bits = __builtin_popcountll(steppers) > 1 ? type_bits(game) : 0;
    Preset preset = preset_make(game);
    int directions = (preset.direction_count > 1 ? preset.direction_count : 2) << square_bits(game);
    int blocks = blocks_for_ram(family, 2 << square_bits(game), BOARD_WORD_BITS) +
                 blocks_for_ram(family, STACK_PLIES, table_frame_bits(game)) +
                 blocks_for_ram(family, STACK_PLIES, state_bits(design) + passed_bits) +
                 weight_blocks(design, family, 1);
    if (game->move_rule_count)
        blocks += blocks_for_rom(family, preset.row_count, preset_row_bits(&preset), 1) +
                  blocks_for_rom(family, directions, square_bits(game) + 1, 1);
    preset_free(&preset);
    if (design_has_key(design))
        blocks += blocks_for_rom(family, square_table_entries(game), KEY_DIGIT_BITS, 1);
    return blocks;
}

static int core_blocks(const Design *design, Family family) {
    enum { FILTER = 1, HISTORY_FLAGS = 3 };
    int blocks =
        (design->table_movegen ? table_generator_blocks : cell_array_blocks)(design, family) +
        blocks_for_ram(family, STACK_PLIES, frame_of(design).stacked_bits) +
        blocks_for_ram(family, STACK_PLIES, ordering_frame_bits(design)) +
        blocks_for_ram(family, design->pv_plies * design->pv_plies, move_bits(design->game));
    if (design_has(design, SEARCH_HISTORY_HEURISTIC))
        blocks += blocks_for_ram(family, square_table_entries(design->game), HISTORY_BITS);
    if (design_has_counter_moves(design))
        blocks +=
            blocks_for_ram(family, square_table_entries(design->game), move_bits(design->game));
    if (design_fails_soft(design))
        blocks += blocks_for_ram(family, STACK_PLIES, design_score_bits(design));
    if (design->root_moves && design->small)
        blocks += blocks_for_ram(family, design->root_moves, move_bits(design->game));
    if (design_finds_repetitions(design))
        blocks += FILTER + blocks_for_ram(family, HISTORY_PLIES, KEY_BITS + HISTORY_FLAGS);
    return blocks;
}

static int hash_blocks(const Design *design, Family family) {
    if (!design->hash_index_bits || design->hash_in_spram)
        return 0;
    int entry_bits = KEY_BITS - design->hash_index_bits + OUTCOME_BITS + PLY_BITS +
                     design_score_bits(design) + move_bits(design->game);
    return blocks_for_ram(family, 1 << design->hash_index_bits, entry_bits);
}

int design_block_rams(const Design *design, Family family) {
    enum { LINK_BUFFER = 1 };
    return LINK_BUFFER + design_cores(design) * core_blocks(design, family) +
           hash_blocks(design, family);
}
