// Player: a game in progress and the engine that plays it. All the protocols and the terminal game
// are built on it.
#pragma once

#include "host/engine.h"
#include "model/board/adjudicator.h"
#include "plan/plan.h"

#define PLAYER_NAME "cellmate"

enum { MOST_OVERHEAD_MS = 60000, MOST_NODES_PER_SECOND = 2000000000 };

typedef struct {
    const OnList *on; // null if its owner has given it a model
    HardwareRequest hardware;
    const char *design_folder; // whose Verilog plays the first game; or null
    bool hash_is_free;         // the model, with no board or option that decides its table
    int64_t overhead_ms;       // what a move costs outside the search
    int64_t nodes_per_second;  // if not 0, time passes by nodes and not by the wall clock

    Game *game;
    MoveTables *tables;
    Plan plan;
    Engine *engine;  // null until it is needed, and after it has failed
    Engine *pacer;   // a model that keeps a chip's time, when that passes by nodes; or null
    int64_t poll_ms; // how long its searches have lately gone between two reports
    Record record;
} Player;

// Without a game yet. `on` must outlive it.
Player player_new(const OnList *on, const HardwareRequest *hardware);
void player_free(Player *player);

// Takes the game over, and sets up its start. The game may be null, from a load that failed. False
// after error messages, and then nothing has changed.
bool player_set_game(Player *player, Game *game);

// Sets up a FEN or SFEN, or with null the game's start. False after an error message, and then
// nothing has changed.
bool player_set_position(Player *player, const char *fen);

// Gives the turn away, as analysis GUIs do. The record then begins anew, since no repetition counts
// across a null move. False, with nothing changed, in check or with the game over.
bool player_play_null_move(Player *player);

// A table of another size takes a new engine.
void player_set_hash_bits(Player *player, int bits);

// Starts the engine unless it runs, which is slow when a simulator has to be built. False after
// error messages.
bool player_wake(Player *player);

// Ends an engine that has failed, so that player_wake starts another.
void player_drop_engine(Player *player);

// Empties the hash table.
void player_forget(Player *player);

// For the position as it stands, with the whole game as its history. It points into the record.
SearchRequest player_request(const Player *player);
