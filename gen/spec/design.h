// Design: one engine for one game. The emitter builds it and the model imitates it.
#pragma once

#include "game/network.h"
#include "game/queries.h"
#include "spec/dram.h"

enum { PROTOCOL_VERSION = 1 };
enum { STACK_PLIES = 64, MAX_DEPTH = 56, MAX_PV = 32, HISTORY_PLIES = 256 };
enum { MAX_ROOT_MOVES = 32 };
enum { SCORE_MATE = 32000, SCORE_INFINITE = 32001, SCORE_MATE_BOUND = SCORE_MATE - 256 };
enum { SCORE_KNOWN_WIN = 31000 };           // by repetition, at no known distance
enum { KEY_BITS = 40, KEY_DIGIT_BITS = 8 }; // with the table generator, a digit takes a cycle

typedef struct {
    const Game *game;
    unsigned search_parts; // a subset of the game's
    int hash_index_bits;   // the table has 2^this entries; 0 for no table
    bool hash_in_spram;    // only with a table
    DramPlan dram;         // a second tier of the table
    int pv_plies;          // 16 or MAX_PV
    int counter_bits;      // of the node and cycle counters: whole bytes, up to 48
    int helper_cores;      // beside the first; they need a table
    int root_moves;        // how many a search can be told to leave out: 0 or MAX_ROOT_MOVES
    int network_width;     // which of the game's networks SEARCH_NETWORK means
    bool table_movegen;    // or else cells
    bool small;            // spend cycles to save logic
    bool sole_types;       // a cell holds only its piece's side, which tells the type
    bool has_readout;      // registers that show the position
    bool misses_dead;      // a bitstream whose search plays on in dead positions
} Design;

static inline bool design_sees_dead(const Design *design) {
    return design->game->dead.harmless && !design->misses_dead;
}

static inline bool design_has(const Design *design, unsigned any_parts) {
    return design->search_parts & any_parts;
}

// Null if it evaluates by square tables and features.
static inline const Network *design_network(const Design *design) {
    return design_has(design, SEARCH_NETWORK) ? game_network(design->game, design->network_width)
                                              : NULL;
}

static inline int design_cores(const Design *design) {
    return 1 + design->helper_cores;
}

static inline bool design_finds_repetitions(const Design *design) {
    return design_has(design, SEARCH_REPETITION) && design->game->repetition_count;
}

// These parts build on others, and do nothing without them.
static inline bool design_has_counter_moves(const Design *design) {
    return design_has(design, SEARCH_COUNTER_MOVE) && design_has(design, SEARCH_KILLERS);
}

static inline bool design_has_hot_squares(const Design *design) {
    return design_has(design, SEARCH_HOT_SQUARES) && design_has(design, SEARCH_HISTORY_HEURISTIC);
}

static inline bool design_fails_soft(const Design *design) {
    return design_has(design, SEARCH_FAIL_SOFT) && design->hash_index_bits;
}

// Whether the search heeds the move clock.
static inline bool design_counts_moves(const Design *design) {
    return design_has(design, SEARCH_REPETITION) && design->game->move_clock_plies;
}

// Whether some positions must be shown to have a legal move before they count.
static inline bool design_proves_replies(const Design *design) {
    return design->game->drop_mate_banned || design->game->pass_needs_reply ||
           design->game->jumping.longest || (design_counts_moves(design) && design->game->royal);
}

static inline bool design_has_key(const Design *design) {
    return design->hash_index_bits || design_finds_repetitions(design);
}

// The number of bits that can tell `count` things apart, at least 1.
int bits_for(int count);

int move_bits(const Game *game);

// A weight as the engine holds it: the endgame's value, and what the opening adds to that.
typedef struct {
    int endgame, swing;
} Weight;

Weight design_weight(const Design *design, int opening, int endgame);
Weight design_square_weight(const Design *design, int side, int type, int square);
Weight design_hand_weight(const Design *design, int type);

// An entry of the endgame's or the swing's square table, and the bits that hold every entry and its
// negative.
int design_table_weight(const Design *design, int side, int type, int square, bool swing);
int design_table_bits(const Design *design, bool swing);

// What capturing a piece is worth, for pruning. It never falls along Game.order, so a capture that
// is too small to matter ends the list.
int design_capture_value(const Design *design, int type);

// The victims whose capture by this type loses material, if they are defended.
TypeSet design_cheap_victims(const Design *design, int mover);

int design_feature_count(const Design *design);
int feature_count_bits(const Feature *feature); // its count is held at the most that these can show

// 16, or fewer for a small design whose evaluation allows it. Such an engine ignores the root's
// window.
int design_score_bits(const Design *design);

// The width of the counter for this type in hand; 0 if it has none.
int hand_counter_bits(const Game *game, int type);
bool counts_hands(const Game *game); // whether any type has one

// Whether a network is trained with pieces of this type as inputs while they are in hand.
bool network_sees_hand(const Game *game, int type);

// Whether the design's network has a weight for any piece in hand.
bool design_weighs_hands(const Design *design);

// Whether a side in check tries only moves by its royals and moves onto the check's line. That
// needs every check to be a plain leap or slide.
bool uses_check_lines(const Design *design);
