// Design: one engine for one game. The emitter builds it and the model imitates it.
#pragma once

#include "rules/game.h"

enum { PROTOCOL_VERSION = 1 };
enum { STACK_PLIES = 64, MAX_DEPTH = 56, MAX_PV = 32, HISTORY_PLIES = 256 };
enum { SCORE_MATE = 32000, SCORE_INFINITE = 32001, SCORE_MATE_BOUND = SCORE_MATE - 256 };

typedef struct {
    const Game *game;
    unsigned search_parts; // a subset of the game's
    int hash_index_bits;   // the table has 2^this entries; 0 for no table
    int pv_plies;          // 16 or MAX_PV
    int counter_bits;      // of the node and cycle counters: 32 or 48
    bool small;            // spend cycles to save logic; no result changes
} Design;
